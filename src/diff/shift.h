/* The rule for a line: whether all its points, or those at one end, have moved together. */
#ifndef PR_DIFF_SHIFT_H
#define PR_DIFF_SHIFT_H

#include "diff/change.h"
#include "diff/comparison.h"
#include "diff/limits.h"

/* Gives the line its verdict from `changes`, of which there is at least one. Its points
 * have their own verdicts by now, and the unclear ones that moved with it take the line's. Returns
 * the noise of the whole line's shift. */
pr_doubt pr_judge_shift(pr_diff_line *line, pr_changes changes, double threshold,
                        const pr_limits *limits);

#endif
