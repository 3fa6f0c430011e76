#include "diff/points.h"

#include "base/stats.h"
#include "diff/blocks.h"
#include "diff/counted.h"
#include "diff/nature.h"
#include "diff/timers.h"
#include <math.h>

/* In standard deviations of one run: about three of the difference between two. */
static const double CLEAR_OF_TIMER = 4.5;

typedef struct {
    pr_diff_line *line;
    const pr_change *changes;
    double threshold, limit;
    double *logs; /* of each ratio, to be summed in one order however the work is shared */
} job;

static void judge_ratios(size_t first, size_t end, void *data) {
    const job *work = data;
    pr_diff_line *line = work->line;
    for (size_t i = first; i < end; i++) {
        const pr_change *change = &work->changes[i];
        const pr_diff_point *ahead = &line->points[work->changes[MIN(i + PR_AHEAD, end - 1)].row];
        __builtin_prefetch(ahead);
        __builtin_prefetch(&ahead->verdict);
        pr_diff_point *point = &line->points[change->row];
        pr_spread spread = pr_spread_add(change->alone, change->drift);
        point->noise = pr_spread_margin(spread, work->limit) + change->rounding;
        point->verdict = pr_verdict_of(change->change, point->noise, work->threshold, line->better);
        point->by_rounding =
            point->verdict == PR_UNCLEAR && fabs(change->change) <= change->rounding;
        work->logs[i] = log(pr_diff_ratio(point));
    }
}

void pr_judge_ratios(pr_diff_line *line, pr_changes changes, double threshold,
                     const pr_limits *limits) {
    g_autofree double *logs = g_new(double, changes.count);
    pr_in_blocks(changes.count, judge_ratios,
                 &(job){line, changes.items, threshold, limits->point, logs});
    line->geomean = exp(pr_mean(logs, changes.count));
}

/* An expression such as seconds - 1e-3 changes its sign when noise moves the time a little. */
static bool sources_moved_by_chance(const pr_match *match, size_t row, size_t index) {
    if (pr_memory_jitter(match, row, index) > 0) {
        return true;
    }
    if (!match->chart->measure || !match->chart->measure->is_disproportionate) {
        return false;
    }
    double moved = pr_nature_sources_move(match, row, index);
    for (guint i = 0; moved > 0 && i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_timer_noise *timer = pr_member_point(member, row, index)
                                          ? pr_timer_noise_at(match, member, row, index)
                                          : NULL;
        if (timer && moved <= CLEAR_OF_TIMER * hypot(timer->own, timer->drift)) {
            return true;
        }
    }
    return false;
}

void pr_judge_difference(const pr_match *match, size_t row, size_t index) {
    pr_diff_line *line = &match->chart->lines[index];
    pr_diff_point *point = &line->points[row];
    double step = 0;
    double reach[PR_SIDES] = {0};
    bool is_chance = sources_moved_by_chance(match, row, index);
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *own = pr_member_point(member, row, index);
        if (own) {
            step = fmax(step, member->table->lines[pr_member_line(member, index)].y_step);
            double stray =
                fmax((own->y_max - own->y_min) / 2, fabs(own->y - point->y[member->side]));
            reach[member->side] = fmax(reach[member->side], stray);
        }
    }
    double difference = point->y[PR_NEW] - point->y[PR_OLD];
    step *= 1 + 1e-9;
    point->verdict = pr_verdict_of(
        difference, is_chance ? INFINITY : step + reach[PR_OLD] + reach[PR_NEW], 0, line->better);
    point->by_rounding = point->verdict == PR_UNCLEAR && fabs(difference) <= step;
}
