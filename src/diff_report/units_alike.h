/* A table with times in us and in ms has a chart for each. So a line that changes its unit moves to
 * another chart. */
#ifndef PR_DIFF_REPORT_UNITS_ALIKE_H
#define PR_DIFF_REPORT_UNITS_ALIKE_H

#include "diff/comparison.h"

/* Where that has happened, joins each run's charts of the quantity into one. */
void pr_runs_join_units(const pr_diff_run *runs, size_t count);

#endif
