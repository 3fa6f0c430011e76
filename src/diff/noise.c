#include "diff/noise.h"

#include "base/large.h"
#include "base/stats.h"
#include "diff/blocks.h"
#include "diff/cards.h"
#include "diff/counted.h"
#include "diff/host.h"
#include "diff/nature.h"
#include "diff/repeats.h"
#include "diff/samples.h"
#include "diff/scatter.h"
#include "diff/timers.h"
#include <math.h>
#include <stdatomic.h>

/* For a point with nothing but its value, until its neighbours say otherwise. */
static const double BARE_POINT = 0.03;
/* Added where clocks or times were moving while a point was measured. */
static const double UNSTEADY = 0.02;
/* A host clock's own noise and drift together. */
static const double UNNAMED_CLOCK = 0.05;

static double square(double x) {
    return x * x;
}

static double normal_quantile(double q) {
    return copysign(pr_normal_limit(2 * fmin(q, 1 - q)), q - 0.5);
}

/* The width of a band. It is slow to work out, so each member keeps that of its last point. */
typedef struct {
    const pr_value *quantiles; /* line, lower, upper */
    double width;              /* in standard deviations of the samples; NaN if that is not known */
    bool has_extremes;         /* it goes from the least sample to the most, around a median */
} band;

/* A band that reaches the extremes shows outliers, and not the samples' spread. */
static double band_width_of(const pr_value *quantiles) {
    if (!quantiles || quantiles->kind != PR_LIST || quantiles->count != 3) {
        return NAN;
    }
    double low = fmin(pr_value_number(quantiles->items[1]), pr_value_number(quantiles->items[2]));
    double high = fmax(pr_value_number(quantiles->items[1]), pr_value_number(quantiles->items[2]));
    bool is_inner = low > 0.04 && high < 0.96 && high - low > 0.25;
    return is_inner ? normal_quantile(high) - normal_quantile(low) : NAN;
}

static bool has_extremes(const pr_value *quantiles) {
    return quantiles && quantiles->kind == PR_LIST && quantiles->count == 3 &&
           pr_value_number(quantiles->items[0]) == 0.5 &&
           fabs(pr_value_number(quantiles->items[2]) - pr_value_number(quantiles->items[1])) == 1;
}

static void measure_band(band *last, const pr_member *member, size_t row, size_t line) {
    const pr_value *quantiles = pr_table_timing_at(
        member->table, member->rows[row] - 1, (size_t)pr_member_line(member, line), "quantiles");
    if (!quantiles || quantiles != last->quantiles) {
        *last = (band){quantiles, band_width_of(quantiles), has_extremes(quantiles)};
    }
}

/* Rounds differ because each has few samples, which averages out, and because conditions change,
 * which does not: a run is taken to stray by all of the latter. One disturbed round counts only as
 * it does in the mean of the rounds. */
static double stray_of_rounds(const pr_point *point, double band_width) {
    const pr_detail *detail = pr_point_detail(point);
    size_t count = detail->round_count;
    double deviation = pr_deviation(detail->rounds, count);
    double usual = square(fmin(pr_robust_deviation(detail->rounds, count), deviation));
    double sampling = square((point->y_max - point->y_min) / band_width) * (double)count /
                      (double)detail->samples;
    double changing = usual - (isfinite(sampling) && sampling > 0 ? sampling : 0);
    return sqrt(fmax(changing, square(deviation) / (double)count));
}

static pr_evidence evidence_of(const pr_point *point) {
    const pr_detail *detail = point->detail;
    if (detail && detail->round_count > 1) {
        return PR_BY_ROUNDS;
    }
    bool banded = point->y_max >= point->y_min || (detail && detail->precision >= 0);
    return banded ? PR_BY_BANDS : PR_BY_NEIGHBOURS;
}

/* What the samples of another tool's run cannot show, as far as its timer does not count that
 * already. Such a run may have been timed by a host's clock, even if it does not say so. NaN for
 * our own runs, which have rounds for this. */
static double unseen_by_samples(const pr_member *member, const pr_timer_noise *timer) {
    if (member->record->version) {
        return NAN;
    }
    return timer->is_host ? 0 : UNNAMED_CLOCK;
}

/* The variance of one run's value that is the point's alone. fmax passes over what is NaN.
 * `unseen` is as unseen_by_samples gives it. */
static double own_variance(const pr_point *point, band edges, double unseen) {
    const pr_detail *detail = point->detail;
    double stray = evidence_of(point) == PR_BY_ROUNDS ? stray_of_rounds(point, edges.width)
                                                      : (point->y_max - point->y_min) / 4;
    if (detail && evidence_of(point) == PR_BY_BANDS) {
        stray = isnan(stray) ? stray : fmin(stray, pr_samples_deviation(point));
    }
    if (detail && !isnan(unseen)) {
        stray = fmin(stray, hypot(pr_samples_stray(point, edges.has_extremes), unseen * point->y));
    }
    stray =
        detail ? fmax(stray / fabs(point->y), detail->precision / 1.96) : stray / fabs(point->y);
    stray = isnan(stray) ? BARE_POINT : stray;
    return square(detail && detail->seconds > 0 ? fmax(stray, detail->tick / detail->seconds)
                                                : stray);
}

static double drift_variance(const pr_point *point, const pr_timer_noise *timer) {
    double seconds = point->detail ? point->detail->seconds : NAN;
    bool unsteady = pr_point_has(point, PR_THROTTLED) || pr_point_has(point, PR_UNSETTLED);
    return square(timer->drift) + (seconds > 0 ? square(timer->offset / seconds) : 0) +
           (unsteady ? square(UNSTEADY) : 0);
}

/* What is looked up for a member's points. Where they have no details, once is enough. */
typedef struct {
    bool is_known;
    pr_timer_noise timer;
    band band;
} setting;

static void look_up(setting *found, const pr_match *match, const pr_member *member, size_t row,
                    size_t line) {
    if (found->is_known) {
        return;
    }
    found->timer = *pr_timer_noise_at(match, member, row, line);
    if (found->timer.is_host) {
        found->timer.own *= match->host_share;
        found->timer.drift *= match->host_share;
    }
    measure_band(&found->band, member, row, line);
    found->is_known = match->is_bare;
}

/* Adds one side's noise, as that of a single run: the mean over its runs. Returns the evidence.
 * Rounds and bands are a measure's own, but what a timer adds is a share of the time, which a
 * measure has `gain` times. */
static pr_evidence add_side(pr_change *change, const pr_match *match, size_t line, pr_side side,
                            double gain, setting *settings) {
    pr_evidence evidence = PR_BY_ROUNDS;
    bool has_processes = true;
    double own = 0;
    double drift = 0;
    double rounding = 0;
    int count = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point =
            member->side == side ? pr_member_point(member, change->row, line) : NULL;
        if (!point || !isnormal(point->y)) {
            continue;
        }
        look_up(&settings[i], match, member, change->row, line);
        const pr_point *timed = match->timed_by == PR_BY_TIMER
                                    ? pr_member_whole_point(member, change->row, line)
                                    : point;
        double shown =
            own_variance(point, settings[i].band, unseen_by_samples(member, &settings[i].timer));
        if (timed->detail || timed->flags) {
            shown = fmax(shown, square(gain) * pr_host_variance(timed));
        }
        own += shown + square(gain * settings[i].timer.own);
        drift += drift_variance(timed, &settings[i].timer);
        has_processes &= timed->detail && pr_host_processes(timed) > 1;
        double step = member->table->lines[pr_member_line(member, line)].y_step;
        rounding += step > 0 ? -log1p(-fmin(step / 2 / fabs(point->y), 0.5)) : 0;
        evidence = MIN(evidence, evidence_of(point));
        count++;
    }
    double runs = MAX(count, 1);
    change->own.variance += own / runs;
    change->drift.variance += square(gain) * drift / runs;
    change->rounding += rounding / runs;
    return evidence == PR_BY_ROUNDS && has_processes ? PR_BY_PROCESSES : evidence;
}

typedef struct {
    const pr_match *match;
    size_t line;
    pr_change *changes;    /* one for each row, in order of x; NaN where there is none */
    atomic_uint evidences; /* bits: 1 << pr_evidence */
    atomic_size_t gaps;    /* the rows that have no change */
} job;

/* Returns the bits of its evidence; none if the point has no ratio. */
static unsigned find_change(pr_change *change, const job *work, guint row, setting *settings) {
    const pr_match *match = work->match;
    const pr_diff_point *point = &match->chart->lines[work->line].points[row];
    *change = (pr_change){row, .change = NAN};
    if (point->verdict != PR_SAME || isnan(pr_diff_ratio(point)) || !isnormal(point->y[PR_OLD]) ||
        !isnormal(point->y[PR_NEW])) {
        return 0;
    }
    /* Among negative values too, a rise is positive. */
    double size = log(fabs(point->y[PR_NEW])) - log(fabs(point->y[PR_OLD]));
    change->change = point->y[PR_OLD] > 0 ? size : -size;
    double gain = pr_nature_gain(match, row, work->line);
    unsigned evidences = 0;
    for (pr_side side = 0; side < PR_SIDES; side++) {
        evidences |= 1U << add_side(change, match, work->line, side, gain, settings);
    }
    if (match->main) {
        double jitter = fmin(pr_memory_jitter(match, row, work->line), fabs(size));
        change->drift.variance += square(jitter * gain);
    }
    change->own = pr_spread_of(change->own.variance, PR_ASSUMED_FREEDOM);
    change->drift = pr_spread_of(change->drift.variance, PR_ASSUMED_FREEDOM);
    return evidences;
}

static void find_changes(size_t first, size_t end, void *data) {
    job *work = data;
    const pr_match *match = work->match;
    const pr_diff_point *points = match->chart->lines[work->line].points;
    g_autofree setting *settings = g_new0(setting, match->members->len);
    unsigned evidences = 0;
    size_t gaps = 0;
    for (size_t i = first; i < end; i++) {
        if (i + (size_t)2 * PR_AHEAD < end) {
            for (guint k = 0; k < match->members->len; k++) {
                __builtin_prefetch(
                    &pr_match_member(match, k)->rows[match->order[i + (size_t)2 * PR_AHEAD]]);
            }
            pr_match_prefetch(match, match->order[i + PR_AHEAD], work->line);
            __builtin_prefetch(&points[match->order[i + PR_AHEAD]]);
            __builtin_prefetch(&points[match->order[i + PR_AHEAD]].verdict);
        }
        unsigned own = find_change(&work->changes[i], work, match->order[i], settings);
        evidences |= own;
        gaps += !own;
    }
    work->evidences |= evidences;
    work->gaps += gaps;
}

static size_t close_gaps(pr_change *changes, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(changes[i].change)) {
            changes[kept++] = changes[i];
        }
    }
    return kept;
}

pr_changes pr_line_changes(const pr_match *match, size_t line, pr_change *spare) {
    pr_diff_line *result = &match->chart->lines[line];
    size_t rows = match->chart->frame->row_count;
    job work = {match, line, .changes = pr_large_renew(spare, rows, sizeof(pr_change))};
    pr_in_blocks(rows, find_changes, &work);
    pr_changes all = {work.changes, work.gaps ? close_gaps(work.changes, rows) : rows};
    result->evidence = all.count ? (pr_evidence)g_bit_nth_lsf(work.evidences, -1) : PR_BY_ROUNDS;
    if (match->members->len > 2 && pr_repeats_revise(all.items, all.count, match, line)) {
        result->evidence = PR_BY_RUNS;
    }
    if (pr_cards_differ(match)) {
        pr_cards_widen(all.items, all.count, match, line);
    }
    if (result->evidence != PR_BY_RUNS) {
        pr_host_widen(all.items, all.count, match, line);
        pr_scatter_measure(all.items, all.count, result->evidence == PR_BY_NEIGHBOURS);
    }
    return all;
}
