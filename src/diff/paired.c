#include "diff/paired.h"

#include "diff/pairs.h"
#include "diff/points.h"
#include <math.h>

static const pr_member *new_side(const pr_match *match) {
    return pr_match_member(match, 0);
}

static const pr_detail *new_detail(const pr_match *match, size_t row, size_t index) {
    return pr_point_detail(pr_member_point(new_side(match), row, index));
}

/* The log ratio of each pair; none if any of them has no ratio. */
static GArray *changes_at(const pr_match *match, size_t row, size_t index) {
    const pr_detail *detail = new_detail(match, row, index);
    double old = match->chart->lines[index].points[row].y[PR_OLD];
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < detail->round_count; i++) {
        double change = log(detail->rounds[i] / old);
        if (!isfinite(change)) {
            return g_array_set_size(changes, 0);
        }
        g_array_append_val(changes, change);
    }
    return changes;
}

static bool any_has_pairs(const pr_match *match, size_t index) {
    bool any = false;
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        any |= match->chart->lines[index].points[row].verdict == PR_SAME &&
               new_detail(match, row, index)->round_count > 0;
    }
    return any;
}

/* True if the figure rests on nothing that was timed, or that varied from turn to turn. */
static bool is_steady(const pr_match *match, size_t row, size_t index) {
    const pr_detail *whole = pr_point_detail(pr_member_whole_point(new_side(match), row, index));
    if (!match->chart->measure) {
        const pr_diff_point *point = &match->chart->lines[index].points[row];
        return whole->samples == 0 && point->y[PR_OLD] == point->y[PR_NEW];
    }
    bool steady = true;
    for (const char *const *name = match->sources; *name; name++) {
        const pr_reading *reading = pr_readings_find(whole->readings, *name);
        steady &= reading && !reading->rounds;
    }
    return steady;
}

static void judge_unpaired(const pr_match *match, size_t row, size_t index, double threshold) {
    pr_diff_line *line = &match->chart->lines[index];
    pr_diff_point *point = &line->points[row];
    double change = log(pr_diff_ratio(point));
    if (isnan(change)) {
        pr_judge_difference(match, row, index);
    } else if (is_steady(match, row, index)) {
        point->verdict = pr_verdict_of(change, 0, threshold, line->better);
    } else {
        point->verdict = PR_UNCLEAR;
        pr_diff_point_edit(point)->reason = "it was not measured in pairs";
    }
}

static pr_verdict verdict_of(pr_paired_change change, size_t pairs, size_t points, double threshold,
                             pr_better better) {
    return pairs < pr_least_pairs(points) ? PR_UNCLEAR
                                          : pr_paired_verdict(change, threshold, better);
}

/* No interval is finer than a step of the timer. */
static double least_margin(const pr_match *match, size_t row, size_t index) {
    const pr_detail *whole = pr_point_detail(pr_member_whole_point(new_side(match), row, index));
    return match->timed_by == PR_BY_TIMER ? fmax(whole->tick / whole->seconds, 0) : 0;
}

/* The sums over a line's paired points. */
typedef struct {
    size_t count;
    double centre, margin, least_margin;
    GArray *changes; /* for each pair that all of them had */
} line_sums;

static void add_point(line_sums *sums, pr_paired_change change, const GArray *changes) {
    if (sums->count++ == 0 || changes->len < sums->changes->len) {
        g_array_set_size(sums->changes, changes->len);
    }
    for (guint i = 0; i < sums->changes->len; i++) {
        g_array_index(sums->changes, double, i) += g_array_index(changes, double, i);
    }
    sums->centre += change.centre;
    sums->margin += change.margin;
}

static void set_interval(pr_paired_change change, double *noise, double *low, double *high) {
    bool is_known = isfinite(exp(change.margin));
    *noise = is_known ? change.margin : NAN;
    *low = exp(change.centre - *noise);
    *high = exp(change.centre + *noise);
}

static void judge_point(const pr_match *match, size_t row, size_t index, double threshold,
                        size_t points, line_sums *sums) {
    pr_diff_line *line = &match->chart->lines[index];
    pr_diff_point *point = &line->points[row];
    g_autoptr(GArray) changes = changes_at(match, row, index);
    if (changes->len == 0) {
        judge_unpaired(match, row, index, threshold);
        return;
    }
    pr_paired_change change = pr_paired_change_of((double *)changes->data, changes->len, points);
    change.centre = log(pr_diff_ratio(point));
    double least = least_margin(match, row, index);
    bool is_coarse = least > change.margin;
    change.margin = fmax(change.margin, least);
    pr_diff_detail *detail = pr_diff_point_edit(point);
    detail->pairs = changes->len;
    point->verdict = verdict_of(change, changes->len, points, threshold, line->better);
    if (detail->pairs < pr_least_pairs(points)) {
        detail->reason = "too few pairs for a verdict";
    } else if (point->verdict == PR_UNCLEAR && is_coarse) {
        detail->reason = "the call is too short for the timer's steps";
    }
    set_interval(change, &point->noise, &detail->low, &detail->high);
    add_point(sums, change, changes);
    sums->least_margin += least;
}

/* A pair's processes serve every point, so their bias may not average out along the line. The pairs
 * that all points had show how far it does. */
static void judge_whole(pr_diff_line *line, const line_sums *sums, double threshold,
                        size_t points) {
    double count = (double)sums->count;
    pr_paired_change common =
        pr_paired_change_of((double *)sums->changes->data, sums->changes->len, points);
    double by_common = fabs(common.centre - sums->centre) + common.margin;
    pr_paired_change change = {sums->centre / count,
                               fmax(fmin(sums->margin, by_common), sums->least_margin) / count};
    line->geomean = line->shift = exp(change.centre);
    line->verdict = verdict_of(change, sums->changes->len, points, threshold, line->better);
    set_interval(change, &line->noise, &line->low, &line->high);
}

bool pr_judge_paired(const pr_match *match, size_t index, double threshold, size_t points) {
    pr_diff_line *line = &match->chart->lines[index];
    if (match->chart->is_counted && !any_has_pairs(match, index)) {
        return false;
    }
    g_autoptr(GArray) changes = g_array_new(FALSE, TRUE, sizeof(double));
    line_sums sums = {.changes = changes};
    pr_verdict most_serious = PR_SAME;
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        if (line->points[row].verdict == PR_SAME) {
            judge_point(match, row, index, threshold, points, &sums);
            most_serious = MIN(most_serious, line->points[row].verdict);
        }
    }
    line->evidence = PR_BY_PAIRS;
    line->verdict = most_serious;
    if (sums.count > 0) {
        judge_whole(line, &sums, threshold, points);
    }
    return true;
}
