/* A time or a rate that no work can have: zero, negative or infinite. It shows that the benchmark
 * or its timer has failed, and is never an improvement. A count or a size may really be zero. */
#ifndef PR_DIFF_IMPOSSIBLE_H
#define PR_DIFF_IMPOSSIBLE_H

#include "diff/match.h"

/* Gives a verdict to the points of the line that are on both sides and have such a figure. */
void pr_judge_impossible(const pr_match *match, size_t index);

/* Adds a caution for the points that have one on both sides, and so say nothing. */
void pr_impossible_caution(pr_diff *diff);

#endif
