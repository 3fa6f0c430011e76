/* Estimates of noise that remember how well they are known, so that one from few samples gets a
 * wider margin. */
#ifndef PR_DIFF_SPREAD_H
#define PR_DIFF_SPREAD_H

typedef struct {
    double variance;
    double doubt; /* the sum over its parts of variance squared over degrees of freedom */
} pr_spread;

static inline pr_spread pr_spread_of(double variance, double freedom) {
    return (pr_spread){variance, variance * variance / freedom};
}

/* Of the sum of two independent errors. */
static inline pr_spread pr_spread_add(pr_spread a, pr_spread b) {
    return (pr_spread){a.variance + b.variance, a.doubt + b.doubt};
}

static inline pr_spread pr_spread_times(pr_spread spread, double factor) {
    return (pr_spread){spread.variance * factor, spread.doubt * factor * factor};
}

/* The size that a standard normal value exceeds, in either direction, with this chance. */
double pr_normal_limit(double chance);

/* The size that an error of this spread exceeds as rarely as a normal value exceeds `limit`:
 * Student's t, with the degrees of freedom of Welch and Satterthwaite. */
double pr_spread_margin(pr_spread spread, double limit);

/* The reverse: the chance that an error of this spread exceeds `size`, in either direction. */
double pr_spread_chance(pr_spread spread, double size);

#endif
