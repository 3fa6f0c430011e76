/* Charts that took their names from their files, which differ from run to run. */
#ifndef PR_DIFF_REPORT_NAME_ALIKE_H
#define PR_DIFF_REPORT_NAME_ALIKE_H

#include "diff/comparison.h"

/* Renames such charts after those of the other runs, so that each has one name. */
void pr_runs_name_alike(const pr_diff_run *runs, size_t count);

#endif
