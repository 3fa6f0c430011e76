/* A column such as `time_s` gets no y label, since a last "s" need not be a unit. It is one if
 * another run has the column as `time_ms`. */
#ifndef PR_DIFF_REPORT_BARE_UNITS_H
#define PR_DIFF_REPORT_BARE_UNITS_H

#include "diff/comparison.h"

/* Gives the charts of such columns their unit as a label. */
void pr_runs_label_bare_units(const pr_diff_run *runs, size_t count);

#endif
