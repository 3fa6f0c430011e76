/* A column such as `provider` names a chart's lines only if it has a few values that share their
 * x. So a provider's arrival or removal can turn it from a constant or an x into lines. */
#ifndef PR_DIFF_REPORT_LINES_ALIKE_H
#define PR_DIFF_REPORT_LINES_ALIKE_H

#include "diff/comparison.h"

/* Where one run has lines that another has as the values of a column, gives both the lines. */
void pr_runs_make_lines_alike(const pr_diff_run *runs, size_t count);

#endif
