/* The rules for a single point. */
#ifndef PR_DIFF_POINTS_H
#define PR_DIFF_POINTS_H

#include "diff/change.h"
#include "diff/limits.h"
#include "diff/match.h"

/* Judges each point of `changes`, of which there is at least one, against its own noise.
 * Also sets the line's geometric mean. */
void pr_judge_ratios(pr_diff_line *line, pr_changes changes, double threshold,
                     const pr_limits *limits);

/* A pair with a zero, an infinity or two signs has no ratio. Its difference is held against the
 * last printed digit, the bands and the distance between runs. */
void pr_judge_difference(const pr_match *match, size_t row, size_t index);

#endif
