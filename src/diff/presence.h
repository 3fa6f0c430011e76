/* What was added, removed or broken. */
#ifndef PR_DIFF_PRESENCE_H
#define PR_DIFF_PRESENCE_H

#include "diff/match.h"

/* Gives the lines their points, with their values. Those on one side only get their verdicts; the
 * others are PR_SAME for now. */
void pr_judge_presence(const pr_match *match);

#endif
