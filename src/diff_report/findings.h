/* What a diff found, line by line and the most serious first: what a reader is told before any
 * table. */
#ifndef PR_DIFF_REPORT_FINDINGS_H
#define PR_DIFF_REPORT_FINDINGS_H

#include "diff/comparison.h"

/* Everything in one line that has one verdict. */
typedef struct {
    const pr_diff_chart *chart;
    const pr_diff_line *line;
    pr_verdict verdict;
    size_t count, total; /* the line's points with this verdict, and with any */
    size_t row;          /* of the point that moved most, if `count` is not 0 */
    double line_ratio;   /* new / old of the line or its part; NaN unless it has this verdict */
    bool is_at_point;    /* the point stands out from its line, so the finding is told by it */
    double ratio;        /* of the point or the line, whichever tells it; may be NaN */
    size_t echoes;       /* see echoes.h */
} pr_diff_finding;

/* An array of pr_diff_finding, by verdict and then the largest first. */
GArray *pr_diff_findings(const pr_diff *diff);

#endif
