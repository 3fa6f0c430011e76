/* How quiet the machine was on which another tool repeated its benchmarks. */
#ifndef PR_DIFF_STEADY_H
#define PR_DIFF_STEADY_H

#include "diff/match.h"

/* The share, from two thirds to 1, of a host clock's assumed noise that is left for this chart.
 * That noise is a shared machine's, and repetitions that agree at every point show a quieter one.
 */
double pr_steady_share(const pr_match *match);

#endif
