/* `plot` calls a file's only chart after the file, so options may name it that way too. */
#ifndef PR_DIFF_FILE_NAMES_H
#define PR_DIFF_FILE_NAMES_H

#include "diff/comparison.h"

/* A copy of `glob` if it matches one of the charts, or no such file. Otherwise the same with the
 * chart's own name. */
char *pr_glob_with_chart_name(const char *glob, const GPtrArray *charts, const pr_diff_run *runs,
                              size_t count);

#endif
