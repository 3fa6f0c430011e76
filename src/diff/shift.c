#include "diff/shift.h"

#include "base/parallel.h"
#include "diff/blocks.h"
#include <math.h>
#include <stdlib.h>

/* Neighbours share disturbances, so a part of a line counts as at most PART_WORTH points. */
enum { SHORTEST_PART = 3, PART_WORTH = 3, MOST_SAMPLED = 2048 };

/* In a mean, a point counts as at most this many standard deviations from the median. */
static const double CLIP = 2;

/* Neighbouring changes, judged together. */
typedef struct {
    const pr_change *changes;
    size_t count;
    double worth, limit; /* the most points that it counts as; see limits.h */
    double shift, noise;
    pr_doubt doubt; /* what `noise` is made of */
    pr_verdict verdict;
} stretch;

static double variance_of(const pr_change *change) {
    return change->own.variance + change->drift.variance + change->rounding * change->rounding;
}

typedef struct {
    double size, weight;
} weighted;

static int by_size(const void *a, const void *b) {
    double first = ((const weighted *)a)->size;
    double second = ((const weighted *)b)->size;
    return (first > second) - (first < second);
}

/* The median by weight, of an even sample where the points are many. */
static double median_change(const stretch *part) {
    weighted sample[MOST_SAMPLED];
    size_t count = 0;
    double total = 0;
    for (size_t i = 0; i < part->count; i += part->count / MOST_SAMPLED + 1) {
        sample[count] =
            (weighted){part->changes[i].change, 1 / sqrt(variance_of(&part->changes[i]))};
        total += sample[count++].weight;
    }
    qsort(sample, count, sizeof *sample, by_size);
    double sum = 0;
    double found = 0;
    double before = 0;
    /* The mean of the middle tenth, which unlike one point is the same from either end. */
    for (size_t i = 0; i < count; i++) {
        double after = before + sample[i].weight / total;
        double share = fmax(fmin(after, 0.55) - fmax(before, 0.45), 0);
        sum += share * sample[i].size;
        found += share;
        before = after;
    }
    return sum / found;
}

/* A mean in which steady points weigh more and no point can count for much. */
static void measure(size_t index, void *all) {
    stretch copy = ((stretch *)all)[index]; /* other threads write beside it */
    stretch *part = &copy;
    double middle = median_change(part);
    double total = 0;
    for (size_t i = 0; i < part->count; i++) {
        total += 1 / variance_of(&part->changes[i]);
    }
    pr_spread own = {0};
    double drift = 0;
    double drift_doubt = 0;
    double rounding = 0;
    for (const pr_change *each = part->changes; each < part->changes + part->count; each++) {
        double weight = 1 / variance_of(each) / total;
        double most = CLIP * sqrt(variance_of(each));
        part->shift += weight * CLAMP(each->change, middle - most, middle + most);
        own = pr_spread_add(own, pr_spread_times(each->own, weight * weight));
        drift += weight * sqrt(each->drift.variance);
        drift_doubt += weight * sqrt(sqrt(each->drift.doubt));
        rounding += weight * each->rounding;
    }
    /* The points' spreads were told from one another, so together they are known no better. */
    own.doubt = fmax(own.doubt, pr_spread_of(own.variance, fmax((double)part->count / 2, 8)).doubt);
    own = pr_spread_times(own, fmax(1, (double)part->count / part->worth));
    pr_spread shared = {drift * drift, pow(drift_doubt, 4)};
    part->doubt = (pr_doubt){pr_spread_add(own, shared), rounding};
    part->noise = pr_spread_margin(part->doubt.spread, part->limit) + rounding;
    ((stretch *)all)[index] = copy;
}

/* The whole line, and then its parts. Returns how many there are. */
static size_t judge_stretches(pr_changes changes, double threshold, const pr_diff_line *line,
                              const pr_limits *limits, stretch *all) {
    const pr_change *items = changes.items;
    size_t count = 0;
    all[count++] = (stretch){items, .count = changes.count};
    for (size_t divisor = 2; divisor <= 4 && changes.count / divisor >= SHORTEST_PART;
         divisor *= 2) {
        size_t length = changes.count / divisor;
        all[count++] = (stretch){items, .count = length};
        all[count++] = (stretch){items + changes.count - length, .count = length};
    }
    /* Gaps between neighbours cannot show a disturbance that they share. */
    double worth = line->evidence == PR_BY_NEIGHBOURS ? 1 : PART_WORTH;
    for (size_t i = 0; i < count; i++) {
        all[i].worth = i ? worth : INFINITY;
        all[i].limit = i ? limits->part : limits->line;
    }
    pr_parallel(count, changes.count > PR_BLOCK ? PR_MOST_THREADS : 1, measure, all);
    for (size_t i = 0; i < count; i++) {
        all[i].verdict = pr_verdict_of(all[i].shift, all[i].noise, threshold, line->better);
    }
    return count;
}

/* The whole line if it has changed; else the part that is furthest beyond its noise. */
static const stretch *deciding(const stretch *all, size_t count) {
    const stretch *best = all;
    for (size_t i = 1; !pr_verdict_is_real(all->verdict) && i < count; i++) {
        bool clearer =
            best == all || fabs(all[i].shift) / all[i].noise > fabs(best->shift) / best->noise;
        best = pr_verdict_is_real(all[i].verdict) && clearer ? &all[i] : best;
    }
    return best;
}

/* A point that is past the threshold in the direction of a stretch's real shift belongs to it. */
static void extend_to_points(pr_diff_line *line, const stretch *part) {
    for (size_t i = 0; pr_verdict_is_real(part->verdict) && i < part->count; i++) {
        const pr_change *change = &part->changes[i];
        pr_diff_point *point = &line->points[change->row];
        if (point->verdict == PR_UNCLEAR && !point->by_rounding &&
            (change->change > 0) == (part->shift > 0)) {
            point->verdict = part->verdict;
            point->by_line = true;
        }
    }
}

pr_doubt pr_judge_shift(pr_diff_line *line, pr_changes changes, double threshold,
                        const pr_limits *limits) {
    stretch all[1 + PR_PART_COUNT];
    size_t count = judge_stretches(changes, threshold, line, limits, all);
    for (size_t i = 0; i < count; i++) {
        extend_to_points(line, &all[i]);
    }
    const stretch *part = deciding(all, count);
    line->verdict = part->verdict;
    line->shift = exp(line->points[part->changes->row].y[PR_OLD] > 0 ? part->shift : -part->shift);
    line->noise = part->noise;
    line->is_part = part != all;
    line->first = part->changes[0].row;
    line->last = part->changes[part->count - 1].row;
    return all->doubt;
}
