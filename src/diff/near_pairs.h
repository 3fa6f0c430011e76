/* A result that was taken for an x, such as a count of registers, keeps a row from its partner just
 * when it changes. This finds such rows, whatever the column is called. */
#ifndef PR_DIFF_NEAR_PAIRS_H
#define PR_DIFF_NEAR_PAIRS_H

#include "diff/match.h"

/* Sets the diff's `near_pair`, and adds to its `unpaired`. The matches have been judged. */
void pr_near_pairs_find(pr_diff *diff, const GPtrArray *matches, const pr_diff_run *runs,
                        size_t run_count);

#endif
