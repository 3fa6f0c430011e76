/* Summaries of samples. Every function needs at least one sample. */
#ifndef PR_BASE_STATS_H
#define PR_BASE_STATS_H

#include <stddef.h>

/* Sorts ascending. The samples hold no NaN. */
void pr_sort(double *samples, size_t count);

/* The quantile `q` (0 to 1) of sorted samples, by linear interpolation: numpy's default. */
double pr_quantile(const double *sorted, size_t count, double q);

/* Half the width of a 95% confidence interval for that quantile, from the order statistics on
 * either side of it. It assumes independent samples and no particular distribution. */
double pr_quantile_margin(const double *sorted, size_t count, double q);

/* The median of samples in any order. */
double pr_median(const double *samples, size_t count);

double pr_mean(const double *samples, size_t count);

/* The sample standard deviation; 0 for a single sample. */
double pr_deviation(const double *samples, size_t count);

/* The same as estimated from the median distance to the median, which outliers do not move. */
double pr_robust_deviation(const double *samples, size_t count);

#endif
