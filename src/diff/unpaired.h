/* Why most points have no partner. */
#ifndef PR_DIFF_UNPAIRED_H
#define PR_DIFF_UNPAIRED_H

#include "diff/match.h"

/* If more of the main figures' points are on one side only than on both, a sentence that says so
 * and gives the most common cause; else NULL. `matches` are judged. The caller frees it. */
char *pr_unpaired_find(const GPtrArray *matches);

#endif
