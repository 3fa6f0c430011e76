/* Another tool's results often come from many single samples. Much of their scatter averages out,
 * so it overstates how far two runs differ. */
#ifndef PR_DIFF_SAMPLES_H
#define PR_DIFF_SAMPLES_H

#include "results/point.h"

/* How far a run strays, as a standard deviation in the point's unit. `has_extremes` says that the
 * point is a median, with a band from the least sample to the most. NaN if the samples are few, or
 * the point says nothing of them. */
double pr_samples_stray(const pr_point *point, bool has_extremes);

/* The standard deviation of the samples, where a file gives it in their place; else NaN. */
double pr_samples_deviation(const pr_point *point);

#endif
