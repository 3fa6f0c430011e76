/* The rule that one change is one finding: a measure's change counts only as far as the findings
 * before it do not account for it. */
#ifndef PR_DIFF_EXPLAIN_H
#define PR_DIFF_EXPLAIN_H

#include "diff/change.h"
#include "diff/limits.h"
#include "diff/match.h"

/* Turns verdicts of a line that has been judged, and of its points, into PR_EXPLAINED. `changes`
 * is its array of pr_change, which this overwrites. The match's `earlier` have their final
 * verdicts. */
void pr_explain(const pr_match *match, size_t index, pr_changes changes, double threshold,
                const pr_limits *limits);

#endif
