#include "diff/scatter.h"

#include "base/stats.h"
#include "diff/blocks.h"
#include <glib.h>
#include <math.h>

enum { REACH = 4, FEWEST_GAPS = 3 };

/* A gap counts as at most this many times the usual one: a larger one may be a real change. */
static const double CLIP = 3;
static const double GUESS_WEIGHT = 0.5;
/* A variance from a handful of gaps is often this many times too small, or too large. */
static const double LEEWAY = 2.5;
/* How many times the typical variance a point is given, where that range allows it. */
static const double CAUTION = 2;
/* The most by which neighbours can multiply the variance that a point's own rounds show. Beyond it,
 * the changes are more likely uneven than the rounds wrong. */
static const double MOST_INFLATION = 9;
/* The largest standard deviation of a change that neighbours can vouch for where there are values
 * alone. With more, a few real changes of several times would explain one another away. */
static const double MOST_SCATTER = 0.2;

static double gap(const pr_change *a, const pr_change *b) {
    return fabs(a->change - b->change) / sqrt(a->own.variance + b->own.variance);
}

typedef struct {
    double sizes[2 * REACH];
    double weights[2 * REACH]; /* 1 for a gap beside the point, and less further away */
    size_t count;
    const pr_change *points; /* those that the gaps lie among */
    size_t point_count;
} gaps;

typedef struct {
    pr_change *changes;
    size_t count;
    double *next; /* each point's gap to the one after it */
    bool is_guess;
} line;

/* The gaps among the points nearest to `index`; unless it `counts`, as if it were not there. */
static void find_gaps(gaps *found, const line *all, size_t index, bool counts) {
    size_t width = MIN(all->count, 2 * REACH + 1);
    size_t first = MIN(index - MIN(index, REACH), all->count - width);
    size_t count = 0;
    for (size_t i = first; i + 1 < first + width; i++) {
        bool bridged = !counts && i + 1 == index;
        if ((!counts && i == index) || (bridged && index + 1 == all->count)) {
            continue;
        }
        size_t distance = i < index ? index - i - 1 : i - index;
        found->weights[count] = distance <= REACH ? 1 : 0.25;
        found->sizes[count++] =
            bridged ? gap(&all->changes[i], &all->changes[i + 2]) : all->next[i];
    }
    found->count = count;
    found->points = all->changes + first;
    found->point_count = width;
}

/* One changed point makes two wide gaps, so a few make most gaps wide. If half of the points have
 * stayed where they were, they show that such gaps are not usual. */
static double usual_gap(const gaps *near) {
    double moves[2 * REACH + 2] = {0};
    for (size_t i = 0; i < near->point_count; i++) {
        moves[i] = fabs(near->points[i].change) / sqrt(near->points[i].own.variance);
    }
    /* An even number of points gets a zero more, which makes this the lower median. */
    double move = pr_median(moves, near->point_count | 1);
    return 1.4826 * fmin(pr_median(near->sizes, near->count), LEEWAY * move);
}

/* What to multiply the expected variance by. A guess counts as GUESS_WEIGHT of a gap. */
static double roughness_of(const gaps *near, bool is_guess) {
    if (near->count < (is_guess ? 1 : FEWEST_GAPS)) {
        return 1;
    }
    double largest = 0;
    for (size_t i = 0; i < near->count; i++) {
        largest = MAX(largest, near->sizes[i]);
    }
    double usual = largest > CLIP ? usual_gap(near) : 0;
    double most = CLIP * MAX(usual, 1);
    double sum = is_guess ? GUESS_WEIGHT : 0;
    double weight = sum;
    for (size_t i = 0; i < near->count; i++) {
        sum += near->weights[i] * MIN(near->sizes[i], most) * MIN(near->sizes[i], most);
        weight += near->weights[i];
    }
    return is_guess ? sum / weight : MAX(sum / weight, 1);
}

static void measure_gaps(size_t first, size_t end, void *data) {
    const line *all = data;
    for (size_t i = first; i < end && i + 1 < all->count; i++) {
        all->next[i] = gap(&all->changes[i], &all->changes[i + 1]);
    }
}

static void measure_roughness(size_t first, size_t end, void *data) {
    const line *all = data;
    gaps near;
    for (size_t i = first; i < end; i++) {
        find_gaps(&near, all, i, true);
        all->changes[i].roughness = roughness_of(&near, all->is_guess);
        find_gaps(&near, all, i, false);
        all->changes[i].roughness_around = roughness_of(&near, all->is_guess);
    }
}

void pr_scatter_measure(pr_change *changes, size_t count, bool is_guess) {
    g_autofree double *next = g_new(double, count);
    line all = {changes, count, next, is_guess};
    pr_in_blocks(count, measure_gaps, &all);
    pr_in_blocks(count, measure_roughness, &all);
}

/* Along a line the errors of a guess's roughness average out. A point by itself gets the high end
 * of their range, as far as that is not well above what is typical of all the points. */
void pr_scatter_revise(pr_change *changes, size_t count, bool is_guess, double typical) {
    double cautious = CAUTION * fmax(typical, 1);
    for (pr_change *each = changes; each < changes + count; each++) {
        double most =
            is_guess ? fmax(MOST_SCATTER * MOST_SCATTER / each->own.variance, 1) : MOST_INFLATION;
        double around = each->roughness_around;
        bool has_range = is_guess && count > FEWEST_GAPS;
        double alone = has_range ? CLAMP(cautious, around / LEEWAY, around * LEEWAY) : around;
        each->alone = pr_spread_times(each->own, fmin(alone, most));
        if (each->least_alone > each->alone.variance) {
            each->alone = pr_spread_of(each->least_alone, PR_ASSUMED_FREEDOM);
        }
        each->own = pr_spread_times(each->own, fmin(each->roughness, most));
    }
}
