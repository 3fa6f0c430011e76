/* Which tables of the runs are one benchmark. */
#ifndef PR_DIFF_PARTNERS_H
#define PR_DIFF_PARTNERS_H

#include "diff/match.h"

/* Returns an array that owns a match for each benchmark, which has its members and nothing more.
 * The new side's benchmarks come first. Their charts are the caller's. `notes` may be NULL. */
GPtrArray *pr_partners_find(const pr_diff_run *runs, size_t count, GPtrArray *notes);

#endif
