/* Where nothing is sure, a reader should still see that something large may be there. */
#ifndef PR_DIFF_REPORT_DOUBT_H
#define PR_DIFF_REPORT_DOUBT_H

#include "diff/comparison.h"

typedef struct {
    const pr_diff_chart *chart; /* NULL if there is none */
    const pr_diff_line *line;
    size_t row;
    double ratio;
} pr_diff_doubt;

/* Of the unclear points that moved by 1.25x or more, the largest loss, or else the largest gain. */
pr_diff_doubt pr_diff_largest_doubt(const pr_diff *diff);

#endif
