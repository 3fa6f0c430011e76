#include "diff/interleaved.h"

#include "base/stats.h"
#include "base/timing.h"
#include "diff/scatter.h"
#include "diff/timers.h"
#include <math.h>

enum { LEAST_TURNS = 3 };

/* Two lines have their own code and buffers, and do not respond alike to a busy machine. So this
 * share of a timer's drift from run to run is taken to remain in their ratio. */
static const double REMAINING_DRIFT = 0.5;

static bool was_interleaved(const pr_member *member, size_t row, size_t line) {
    const pr_value *order = pr_table_timing_at(member->record, member->rows[row] - 1,
                                               (size_t)pr_member_line(member, line), "order");
    /* A program that prints its own figure is run by itself, whatever the order. */
    bool was_timed = pr_point_detail(pr_member_point(member, row, line))->seconds > 0;
    return was_timed && order && order->kind == PR_TEXT &&
           g_str_equal(order->text, pr_order_names[PR_INTERLEAVED]);
}

/* One line's value in each of the turns that the lines took, and in all of them together. */
typedef struct {
    const double *values;
    size_t count;
    double whole;
} turns;

static turns rounds_of(const pr_point *point) {
    const pr_detail *detail = pr_point_detail(point);
    return (turns){detail->rounds, detail->round_count, point->y};
}

static turns processes_of(const pr_point *point) {
    const pr_detail *detail = pr_point_detail(point);
    const GArray *seconds = detail->process_seconds;
    return seconds ? (turns){(const double *)seconds->data, seconds->len, detail->seconds}
                   : (turns){0};
}

/* The variance of the log of the lines' ratio; NaN if there are too few turns to tell. Two medians
 * can fall on different sides of a disturbance, so their distance from the turns' ratio counts. */
static double variance_of_ratio(turns old, turns new) {
    size_t count = MIN(old.count, new.count);
    if (count < LEAST_TURNS) {
        return NAN;
    }
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(new.values[i] / old.values[i]);
        if (!isfinite(logs[i])) {
            return NAN;
        }
    }
    double gap = log(new.whole / old.whole) - pr_median(logs, count);
    return pow(pr_deviation(logs, count), 2) / (double)count + gap * gap;
}

static double tick_variance(const pr_point *point) {
    double tick = pr_point_detail(point)->tick / pr_point_detail(point)->seconds;
    return isfinite(tick) ? tick * tick : 0;
}

static void revise(pr_change *change, const pr_match *match, size_t line) {
    const pr_member *new_side = pr_match_member(match, 0);
    const pr_member *old_side = pr_match_member(match, 1);
    if (!was_interleaved(old_side, change->row, line) ||
        !was_interleaved(new_side, change->row, line)) {
        return;
    }
    const pr_point *old = pr_member_point(old_side, change->row, line);
    const pr_point *new = pr_member_point(new_side, change->row, line);
    size_t processes = MIN(processes_of(old).count, processes_of(new).count);
    double measured = processes >= LEAST_TURNS
                          ? variance_of_ratio(processes_of(old), processes_of(new))
                          : variance_of_ratio(rounds_of(old), rounds_of(new));
    if (isnan(measured)) {
        return;
    }
    /* Each process has a bias of its own, which its rounds cannot show. */
    const pr_timer_noise *timer = pr_timer_noise_at(match, new_side, change->row, line);
    double bias = 2 * pow(timer->own, 2) / (double)MAX(processes, 1);
    change->own =
        pr_spread_of(measured + bias + tick_variance(old) + tick_variance(new), PR_ASSUMED_FREEDOM);
    change->drift = pr_spread_of(2 * pow(REMAINING_DRIFT * timer->drift, 2), PR_ASSUMED_FREEDOM);
}

void pr_interleaved_revise(pr_changes changes, const pr_match *match, size_t line) {
    if (!match->is_of_lines || match->timed_by != PR_BY_TIMER ||
        match->chart->lines[line].evidence < PR_BY_ROUNDS) {
        return;
    }
    for (size_t i = 0; i < changes.count; i++) {
        revise(&changes.items[i], match, line);
    }
    pr_scatter_measure(changes.items, changes.count, false);
}
