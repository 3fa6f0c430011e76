/* How far a line's points would move between two runs with nothing changed. Everything is in
 * natural logarithms of ratios, which for small sizes are fractions. Private to src/diff. */
#ifndef PR_DIFF_NOISE_H
#define PR_DIFF_NOISE_H

#include "diff/match.h"
#include "diff/spread.h"

/* The degrees of freedom of a figure that is assumed, or comes from many samples. They are few
 * enough to allow for timings having longer tails than the normal distribution. */
#define PR_ASSUMED_FREEDOM 30.0

/* A point that has a ratio. */
typedef struct {
    guint row;
    double change;   /* log(new / old) */
    double rounding; /* the most of it that printed digits can explain */
    /* The variance that the line shows here, over that first expected. Along a line the point
     * counts too, or an outlier would weigh most; by itself it is held against the others alone. */
    double roughness, roughness_around;
    pr_spread own;   /* the noise that is the point's alone */
    pr_spread alone; /* the same, for judging it with no help from its line */
    pr_spread drift; /* the noise that it shares with its line, and that averaging leaves */
} pr_change;

/* The value of a point on one side, over the runs that have one; NaN if none has. */
double pr_side_value(const pr_match *match, size_t row, size_t line, pr_side side);

/* The changes of a line whose points have their values, as an array of pr_change in order of x.
 * Also sets the line's evidence. Unless that is PR_BY_RUNS, pr_scatter_revise is still to come. */
GArray *pr_line_changes(const pr_match *match, size_t line);

/* scatter.c. Sets `roughness` from how far each change is from the next. With `is_guess`, `own` is
 * only an assumption, which quiet neighbours may lower. */
void pr_scatter_measure(pr_change *changes, size_t count, bool is_guess);
/* Revises `own` and sets `alone`. `typical` is the median roughness of all the diff's guesses. */
void pr_scatter_revise(pr_change *changes, size_t count, bool is_guess, double typical);

/* repeats.c. Revises `own` and `drift`, and sets `alone`, from how runs of one side differ. False,
 * with nothing changed, if no point was run twice on a side. */
bool pr_repeats_revise(pr_change *changes, size_t count, const pr_match *match, size_t line);

/* cards.c. True if the records name their cards, and no card measured both sides. */
bool pr_cards_differ(const pr_match *match);
/* Adds to `own` and `alone` what two such cards differ by. */
void pr_cards_widen(pr_change *changes, size_t count, const pr_match *match, size_t line);

#endif
