/* Changes that vouch for one another. In a large suite noise moves some line far, so each has a
 * wide margin. But it seldom moves many of them the same way: if ten have moved, each needs only
 * the margin of a suite a tenth the size. That is the rule of Benjamini and Hochberg, and with
 * nothing changed it raises an alarm no more often than Bonferroni's. Points are treated likewise.
 */
#ifndef PR_DIFF_TOGETHER_H
#define PR_DIFF_TOGETHER_H

#include "diff/change.h"
#include "diff/comparison.h"
#include "diff/limits.h"

typedef struct pr_together pr_together;

pr_together *pr_together_new(const pr_limits *limits);
void pr_together_free(pr_together *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_together, pr_together_free)

/* Takes note of a line that has just been judged. `whole` is the noise of its shift. */
void pr_together_add(pr_together *all, pr_diff_line *line, pr_changes changes, pr_doubt whole);

/* Gives their verdicts to the unclear lines and points that enough others have moved with, and
 * corrects the lines' counts. */
void pr_together_judge(pr_together *all);

#endif
