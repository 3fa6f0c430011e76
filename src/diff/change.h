/* A point's change, and its noise. Everything is in natural logarithms of ratios, which for small
 * sizes are fractions. */
#ifndef PR_DIFF_CHANGE_H
#define PR_DIFF_CHANGE_H

#include "diff/spread.h"
#include <stddef.h>

/* The degrees of freedom of a figure that is assumed, or comes from many samples. They are few
 * enough to allow for timings having longer tails than the normal distribution. */
#define PR_ASSUMED_FREEDOM 30.0

/* A point that has a ratio. */
typedef struct {
    unsigned row;
    double change;   /* log(new / old) */
    double rounding; /* the most of it that printed digits can explain */
    /* The variance that the line shows here, over that first expected. Along a line the point
     * counts too, or an outlier would weigh most; by itself it is held against the others alone. */
    double roughness, roughness_around;
    pr_spread own;      /* the noise that is the point's alone */
    pr_spread alone;    /* the same, for judging it with no help from its line */
    pr_spread drift;    /* the noise that it shares with its line, and that averaging leaves */
    double least_alone; /* the variance that its neighbours' processes show; 0 without any */
} pr_change;

/* What a change is held against. */
typedef struct {
    pr_spread spread;
    double rounding;
} pr_doubt;

/* Those of a line, in order of x. */
typedef struct {
    pr_change *items;
    size_t count;
} pr_changes;

#endif
