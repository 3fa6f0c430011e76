/* How far a line's points would move between two runs with nothing changed. */
#ifndef PR_DIFF_NOISE_H
#define PR_DIFF_NOISE_H

#include "diff/change.h"
#include "diff/match.h"

/* The changes of a line whose points have their values, which the caller frees.
 * Also sets the line's evidence. Unless that is PR_BY_RUNS, pr_scatter_revise is still to come.
 * It takes `spare`, the items of a line that is done with, or NULL. */
pr_changes pr_line_changes(const pr_match *match, size_t line, pr_change *spare);

#endif
