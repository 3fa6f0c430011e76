#include "diff/explain.h"

#include "diff/points.h"
#include "diff/shift.h"
#include "diff/sources.h"
#include <math.h>

/* A host that spends less than this share of the call's time in the call is not waiting for it. */
static const double WAITING = 0.5;

/* Two ratios that are this close are taken for one change, printed with a few digits. */
static const double SAME_FACTOR = 0.01;

static bool has_finding(const pr_diff_line *line) {
    return pr_verdict_is_real(line->verdict) || line->counts[PR_WORSE] || line->counts[PR_BETTER] ||
           line->counts[PR_CHANGED];
}

/* A counter that moves with the main figure is one more view of the same change. */
static bool is_counter_of(const pr_match *match, const pr_match *other) {
    return other == match->main && pr_sources_are_profile(match->sources);
}

/* The earlier matches that have a finding on this line, and may have moved it. */
static GPtrArray *causes_of(const pr_match *match, size_t index) {
    GPtrArray *causes = g_ptr_array_new();
    for (guint i = 0; i < match->earlier->len; i++) {
        pr_match *other = match->earlier->pdata[i];
        /* A workload may have worked a time or a rate out from its main figure. */
        bool may_follow = other == match->main && match->timed_by == PR_BY_HOST_CLOCK;
        if ((may_follow || is_counter_of(match, other) ||
             pr_sources_related(match->sources, other->sources)) &&
            has_finding(&other->chart->lines[index])) {
            g_ptr_array_add(causes, other);
        }
    }
    return causes;
}

/* A clock's mean reading on each side; NaN where there is none. */
typedef struct {
    double old, new;
} seconds;

static seconds read_clock(const pr_match *match, size_t row, size_t index, pr_clock clock) {
    if (clock == PR_NO_CLOCK) {
        return (seconds){NAN, NAN};
    }
    return (seconds){pr_side_reading(match, row, index, PR_OLD, pr_clock_name(clock)),
                     pr_side_reading(match, row, index, PR_NEW, pr_clock_name(clock))};
}

/* True if the cause has a finding at the point, or on its whole line, that goes this one's way. */
static bool moves_alike(const pr_diff_line *line, const pr_diff_line *cause, size_t row) {
    const pr_diff_point *point = &line->points[row];
    pr_verdict way = pr_verdict_of(point->y[PR_NEW] - point->y[PR_OLD], 0, 0, line->better);
    pr_verdict found = cause->points[row].verdict;
    if (!pr_verdict_is_real(found) && !cause->is_part) {
        found = cause->verdict;
    }
    return found == PR_CHANGED || (found == way && pr_verdict_is_real(found));
}

static bool moves_as_far(const pr_diff_point *point, const pr_diff_point *cause) {
    return fabs(fabs(log(pr_diff_ratio(point))) - fabs(log(pr_diff_ratio(cause)))) <= SAME_FACTOR;
}

/* The share of a point's change that is left to explain, from 0 to 1. A clock that includes
 * another moves by at most as many seconds. Of any other cause, only the direction is known. */
static double share_left(const pr_match *match, const GPtrArray *causes, size_t row, size_t index) {
    pr_clock clock = pr_sources_clock(match->sources);
    seconds own = read_clock(match, row, index, clock);
    double moved = own.new - own.old;
    double explained = 0;
    for (guint i = 0; i < causes->len; i++) {
        const pr_match *cause = causes->pdata[i];
        pr_clock its_clock = pr_sources_clock(cause->sources);
        seconds its = read_clock(cause, row, index, its_clock);
        double its_move = its.new - its.old;
        if (its_clock >= clock || isnan(moved) || isnan(its_move)) {
            const pr_diff_line *line = &match->chart->lines[index];
            const pr_diff_line *its_line = &cause->chart->lines[index];
            bool is_tied = is_counter_of(match, cause) ||
                           pr_sources_related(match->sources, cause->sources) ||
                           moves_as_far(&line->points[row], &its_line->points[row]);
            if (is_tied && moves_alike(line, its_line, row)) {
                return 0;
            }
            continue;
        }
        bool waits = fmin(own.old / its.old, own.new / its.new) >= WAITING;
        bool includes = clock == PR_LOOP_CLOCK || waits;
        if (includes && (its_move > 0) == (moved > 0)) {
            explained += fabs(its_move);
        }
    }
    if (explained == 0 || moved == 0) {
        return 1;
    }
    double longer = fmax(own.old, own.new);
    return log1p(-fmax(fabs(moved) - explained, 0) / longer) / log1p(-fabs(moved) / longer);
}

static bool has_moved(pr_verdict verdict) {
    return pr_verdict_is_real(verdict) || verdict == PR_UNCLEAR;
}

void pr_explain(const pr_match *match, size_t index, pr_changes changes, double threshold,
                const pr_limits *limits) {
    g_autoptr(GPtrArray) causes = causes_of(match, index);
    if (causes->len == 0) {
        return;
    }
    pr_diff_line *line = &match->chart->lines[index];
    size_t rows = match->chart->frame->row_count;
    g_autofree double *shares = g_new(double, rows);
    for (size_t row = 0; row < rows; row++) {
        shares[row] = share_left(match, causes, row, index);
    }
    /* What is left of each change is judged again, by the same rules. */
    g_autofree pr_diff_point *points = g_memdup2(line->points, rows * sizeof *points);
    pr_diff_line rest = *line;
    rest.points = points;
    for (size_t i = 0; i < changes.count; i++) {
        pr_change *change = &changes.items[i];
        change->change *= shares[change->row];
    }
    if (changes.count) {
        pr_judge_ratios(&rest, changes, threshold, limits);
        pr_judge_shift(&rest, changes, threshold, limits);
    }
    bool any_explained = false;
    for (size_t row = 0; row < rows; row++) {
        bool stands = shares[row] > 0 && pr_verdict_is_real(points[row].verdict);
        any_explained |= shares[row] < 1;
        if (has_moved(line->points[row].verdict) && !stands) {
            line->points[row].verdict = shares[row] < 1 ? PR_EXPLAINED : PR_UNCLEAR;
        }
    }
    if (any_explained && has_moved(line->verdict) && !pr_verdict_is_real(rest.verdict)) {
        line->verdict = PR_EXPLAINED;
    }
}
