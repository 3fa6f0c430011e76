/* A table with a time, a rate and percentiles has a chart for each, named STEM-LABEL. One slowdown
 * is then a finding in every one of them. */
#ifndef PR_DIFF_REPORT_ECHOES_H
#define PR_DIFF_REPORT_ECHOES_H

#include "diff_report/findings.h"

/* Of the findings in such charts that have one verdict, line and place, keeps only the first, and
 * counts the others as its `echoes`. */
void pr_findings_fold(GArray *findings);

#endif
