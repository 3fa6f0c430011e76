/* The name of a Google Benchmark run, such as BM_sum<float>/rows:8/512/real_time/threads:4. */
#ifndef PR_IMPORT_GBENCH_NAME_H
#define PR_IMPORT_GBENCH_NAME_H

#include "base/map.h"

/* Puts the name's numeric arguments and thread count into `x`, and returns the rest of it, which
 * the caller frees. Unnamed arguments are `arg`, or `arg1`, `arg2` and so on. */
char *pr_gbench_split_name(const char *name, pr_map *x);

/* The name without the parts that say how it was run, such as /min_time:2 and /real_time. The
 * caller frees it. */
char *pr_gbench_without_settings(const char *name);

#endif
