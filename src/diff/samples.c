#include "diff/samples.h"

#include "base/stats.h"
#include <math.h>

enum { BATCHES = 5, FEWEST_SAMPLES = 4 * BATCHES };

/* Batches of samples in a row stand in for rounds: what differs between them has not averaged out,
 * and counts in full. */
static double stray_of_batches(const double *samples, size_t count) {
    double means[BATCHES];
    for (size_t i = 0; i < BATCHES; i++) {
        size_t first = i * count / BATCHES;
        means[i] = pr_mean(samples + first, (i + 1) * count / BATCHES - first);
    }
    return fmax(pr_deviation(means, BATCHES), pr_deviation(samples, count) / sqrt((double)count));
}

double pr_samples_deviation(const pr_point *point) {
    const pr_map *timing = pr_point_detail(point)->timing;
    const pr_value *share = timing ? pr_map_get(timing, "relative_deviation") : NULL;
    return share && pr_value_number(share) > 0 ? pr_value_number(share) * fabs(point->y) : NAN;
}

double pr_samples_stray(const pr_point *point, bool has_extremes) {
    const pr_detail *detail = pr_point_detail(point);
    if (detail->samples < FEWEST_SAMPLES) {
        return NAN;
    }
    if (detail->round_count == (size_t)detail->samples) {
        return stray_of_batches(detail->rounds, detail->round_count);
    }
    /* The far edge is the one sample that was disturbed most, and does not move a median. */
    bool is_band_alone = has_extremes && detail->round_count < 2;
    return is_band_alone ? fmin(point->y - point->y_min, point->y_max - point->y) : NAN;
}
