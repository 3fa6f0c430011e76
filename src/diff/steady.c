#include "diff/steady.h"

#include "base/stats.h"
#include <math.h>

/* The scatter of repetitions on a machine that has all the assumed noise. A chart of few points may
 * be steady by luck, so this counts as two more repetitions. */
static const double USUAL_SCATTER = 0.01, USUAL_WEIGHT = 2;
/* Code and data lie elsewhere in each process, however quiet the machine is. */
static const double LEAST_SHARE = 2.0 / 3;
/* A band does not say how many repetitions it rests on. */
static const double BAND_WEIGHT = 2;

/* A mean, in which any one disturbed point shows. Infinite if a point was not repeated. */
static double scatter_of(const pr_table *table) {
    double sum = USUAL_SCATTER * USUAL_WEIGHT;
    double total = USUAL_WEIGHT;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        const pr_point *point = &table->points[i];
        const pr_detail *detail = pr_point_detail(point);
        if (!isnormal(point->y)) {
            continue;
        }
        bool has_rounds = detail->round_count > 1;
        if (!has_rounds && !(point->y_max > point->y_min)) {
            return INFINITY;
        }
        double weight = has_rounds ? (double)detail->round_count - 1 : BAND_WEIGHT;
        double deviation = has_rounds ? pr_deviation(detail->rounds, detail->round_count)
                                      : (point->y_max - point->y_min) / 2;
        sum += weight * deviation / fabs(point->y);
        total += weight;
    }
    return sum / total;
}

/* Our own rounds last milliseconds, which is too short to vouch for a machine. A bare table has no
 * host clock's noise to begin with. */
double pr_steady_share(const pr_match *match) {
    double most = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        bool names_clock = member->record->machine->count || member->record->timing->count ||
                           match->timed_by == PR_BY_HOST_CLOCK;
        if (member->record->version || !names_clock) {
            return 1;
        }
        most = fmax(most, scatter_of(member->table));
    }
    return fmin(fmax(most / USUAL_SCATTER, LEAST_SHARE), 1);
}
