#include "report/standing.h"

#include "report/aspects.h"
#include <math.h>

/* On each side of every figure, so that a lead of 3% or less is a tie. Two runs of the same code
 * often differ by that much, however steady each is. */
static const double LEAST_NOISE = 0.015;
/* Figures one step apart, of the timer or of their last digit, may be all but equal. */
static const double OF_A_STEP = 0.51;

/* A figure and its noise, with the sign that makes higher better. */
typedef struct {
    double value, low, high;
} score;

pr_rivals pr_rivals_of(const pr_table *table) {
    pr_rivals rivals = {table, g_new(bool, table->line_count), false, NAN};
    for (size_t line = 0; line < table->line_count; line++) {
        rivals.is_guide[line] = pr_table_is_guide(table, line);
        rivals.step = fmin(rivals.step, table->lines[line].y_step);
    }
    rivals.are_aspects = pr_lines_are_aspects(table, rivals.is_guide);
    return rivals;
}

void pr_rivals_clear(pr_rivals *rivals) {
    g_free(rivals->is_guide);
}

bool pr_is_entrant(const pr_rivals *rivals, size_t row, size_t line) {
    return isfinite(pr_table_point(rivals->table, row, line)->y) && !rivals->is_guide[line];
}

static bool rests_on_time(const pr_table *table) {
    return !table->y_sources ||
           g_strv_contains((const char *const *)table->y_sources, PR_TIME_READING);
}

/* The band says how samples scatter, which overstates the doubt about their median. It serves only
 * where that doubt, `precision`, was not recorded. */
static score score_of(const pr_rivals *rivals, size_t row, size_t line) {
    const pr_table *table = rivals->table;
    const pr_point *point = pr_table_point(table, row, line);
    const pr_detail *detail = pr_point_detail(point);
    bool is_timed = point->detail && rests_on_time(table);
    double precision = is_timed ? detail->precision : NAN;
    double tick = is_timed && detail->seconds > 0 ? detail->tick / detail->seconds : NAN;
    double share = fmax(LEAST_NOISE, fmax(precision, OF_A_STEP * tick));
    double noise = fmax(share * fabs(point->y), OF_A_STEP * rivals->step);
    double low = fmin(point->y - noise, isnan(precision) ? point->y_min : NAN);
    double high = fmax(point->y + noise, isnan(precision) ? point->y_max : NAN);
    return table->better == PR_BETTER_LOWER ? (score){-point->y, -high, -low}
                                            : (score){point->y, low, high};
}

pr_standing pr_standing_at(const pr_rivals *rivals, size_t row) {
    const pr_table *table = rivals->table;
    pr_standing standing = {.bar = -INFINITY};
    double best = -INFINITY;
    double second = -INFINITY;
    for (size_t line = 0; line < table->line_count; line++) {
        if (!pr_is_entrant(rivals, row, line)) {
            continue;
        }
        score own = score_of(rivals, row, line);
        standing.entrants++;
        standing.bar = fmax(standing.bar, own.low);
        if (own.value > best) {
            second = best;
            standing.second = standing.best;
            best = own.value;
            standing.best = line;
        } else if (own.value > second) {
            second = own.value;
            standing.second = line;
        }
    }
    bool is_contested =
        standing.entrants > 1 && table->better != PR_BETTER_UNKNOWN && !rivals->are_aspects;
    for (size_t line = 0; is_contested && line < table->line_count; line++) {
        standing.unbeaten +=
            pr_is_entrant(rivals, row, line) && score_of(rivals, row, line).high >= standing.bar;
    }
    return standing;
}

bool pr_is_unbeaten(const pr_rivals *rivals, const pr_standing *standing, size_t row, size_t line) {
    return pr_standing_is_contested(standing) && pr_is_entrant(rivals, row, line) &&
           score_of(rivals, row, line).high >= standing->bar;
}
