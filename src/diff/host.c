#include "diff/host.h"

#include "base/stats.h"
#include "diff/timers.h"
#include <math.h>

enum { MOST_BESIDE = 8, NEIGHBOURS = 3 };

/* The processes of one run meet the same machine, so this many count as one observation. */
static const double ALIKE = 2.5;
/* The standard deviation of a figure that holds waits for a core. */
static const double PREEMPTED = 0.35;
/* Lines do not feel a busy machine alike: one can move several times as far as the others. */
static const double SENSITIVITY = 2;
/* What a machine can do between two runs, as a standard deviation: so many times the scatter within
 * one, up to a limit. Processes that are spread over a run have met some of it already. */
static const double REACH = 4, MOST_MOVE = 0.2, MOST_MOVE_OF_PROCESSES = 0.1;

static double deviation_of_logs(const double *values, size_t count) {
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(fabs(values[i]));
    }
    double deviation = count > 1 ? pr_deviation(logs, count) : 0;
    return isfinite(deviation) ? deviation : 0;
}

size_t pr_host_processes(const pr_point *whole) {
    const GArray *seconds = pr_point_detail(whole)->process_seconds;
    return seconds ? seconds->len : 0;
}

static double variance_of_processes(const pr_point *whole) {
    size_t count = pr_host_processes(whole);
    if (count < 2) {
        return 0;
    }
    const double *seconds = (const double *)pr_point_detail(whole)->process_seconds->data;
    return pow(deviation_of_logs(seconds, count), 2) * fmin(ALIKE / (double)count, 1);
}

double pr_host_variance(const pr_point *whole) {
    return variance_of_processes(whole) +
           (pr_point_has(whole, PR_PREEMPTED) ? PREEMPTED * PREEMPTED : 0);
}

/* Code that has a fast and a slow mode may fall into the same one in all of a point's processes.
 * Its neighbours then show that it has two. */
static void note_neighbours(pr_change *changes, size_t count, const pr_match *match, size_t line) {
    g_autofree double *shown = g_new0(double, count);
    for (size_t i = 0; i < count; i++) {
        for (guint m = 0; m < match->members->len; m++) {
            const pr_point *whole =
                pr_member_whole_point(pr_match_member(match, m), changes[i].row, line);
            shown[i] += whole ? variance_of_processes(whole) : 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t first = i - MIN(i, NEIGHBOURS);
        changes[i].least_alone = pr_mean(shown + first, MIN(i + NEIGHBOURS + 1, count) - first);
    }
}

static bool ran_on_cpu(const pr_match *match, const pr_member *member, size_t row, size_t line) {
    const pr_point *whole = pr_member_whole_point(member, row, line);
    if (!whole || !pr_timer_noise_at(match, member, row, line)->is_host) {
        return false;
    }
    const pr_table *record = member->record;
    const pr_value *place = pr_table_timing_at(record, member->rows[row] - 1,
                                               (size_t)pr_member_line(member, line), "runs_on");
    const char *backend =
        place && place->kind == PR_TEXT ? place->text : pr_map_text(record->device, "backend");
    return backend ? g_str_equal(backend, "cpu") : record->device->count == 0;
}

static bool is_host_work(const pr_match *match, size_t row, size_t line) {
    for (guint i = 0; i < match->members->len; i++) {
        if (ran_on_cpu(match, pr_match_member(match, i), row, line)) {
            return true;
        }
    }
    return false;
}

static double most_move(const pr_match *match, size_t row, size_t line) {
    for (guint i = 0; i < match->members->len; i++) {
        const pr_point *whole = pr_member_whole_point(pr_match_member(match, i), row, line);
        if (whole && pr_host_processes(whole) < 2) {
            return MOST_MOVE;
        }
    }
    return MOST_MOVE_OF_PROCESSES;
}

/* A line and those nearest to it in the chart. */
typedef struct {
    size_t first, end;
} span;

static span lines_around(const pr_match *match, size_t line) {
    size_t width = MIN(match->chart->line_count, MOST_BESIDE + 1);
    size_t first = MIN(line - MIN(line, MOST_BESIDE / 2), match->chart->line_count - width);
    return (span){first, first + width};
}

/* How far the rounds of these lines' points scatter on average, in the less steady run. */
static double unsteadiness(const pr_match *match, span lines) {
    double most = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        double sum = 0;
        size_t count = 0;
        for (size_t line = lines.first; line < lines.end; line++) {
            for (size_t row = 0; row < match->chart->frame->row_count; row++) {
                const pr_point *point = pr_member_point(member, row, line);
                const pr_detail *detail = point ? pr_point_detail(point) : NULL;
                if (detail && detail->round_count > 1 && ran_on_cpu(match, member, row, line)) {
                    sum += deviation_of_logs(detail->rounds, detail->round_count);
                    count++;
                }
            }
        }
        most = fmax(most, sum / (double)MAX(count, 1));
    }
    return most;
}

/* The median change of the other lines, at a point's x and on either side of it; NaN for none. */
static double move_beside(const pr_change *changes, size_t count, size_t index,
                          const pr_match *match, size_t line) {
    double moves[3 * MOST_BESIDE];
    size_t found = 0;
    span lines = lines_around(match, line);
    const pr_diff_line *all = match->chart->lines;
    for (size_t other = lines.first; other < lines.end; other++) {
        if (other == line || all[other].better != all[line].better) {
            continue;
        }
        for (size_t i = index - MIN(index, 1); i < MIN(index + 2, count); i++) {
            size_t row = changes[i].row;
            moves[found] = log(pr_side_value(match, row, other, PR_NEW) /
                               pr_side_value(match, row, other, PR_OLD));
            found += isfinite(moves[found]) && is_host_work(match, row, other);
        }
    }
    return found ? pr_median(moves, found) : NAN;
}

/* The lines of a chart were measured at the same time. If the others stayed, or went the other way,
 * it was not the machine that moved this one. */
void pr_host_widen(pr_change *changes, size_t count, const pr_match *match, size_t line) {
    if (count == 0 || match->is_of_lines || match->is_bare) {
        return;
    }
    double unsteady = unsteadiness(match, lines_around(match, line));
    if (unsteady == 0) {
        return;
    }
    if (match->timed_by == PR_BY_TIMER) {
        note_neighbours(changes, count, match, line);
    }
    for (size_t i = 0; i < count; i++) {
        pr_change *change = &changes[i];
        if (!is_host_work(match, change->row, line)) {
            continue;
        }
        double beside = move_beside(changes, count, i, match, line);
        double along = change->change > 0 ? beside : -beside;
        double move = isnan(beside) ? unsteady : SENSITIVITY * fmax(along, 0);
        double most = most_move(match, change->row, line);
        match->chart->lines[line].is_unsteady |= REACH * unsteady > most;
        move = fmin(move, fmin(REACH * unsteady, most));
        change->drift = pr_spread_of(change->drift.variance + move * move, PR_ASSUMED_FREEDOM);
    }
}

static bool leaves_host_work_open(const pr_match *match, size_t index) {
    const pr_diff_line *line = &match->chart->lines[index];
    bool has_doubt = line->counts[PR_UNCLEAR] > line->rounded + line->impossible;
    for (size_t row = 0; has_doubt && row < match->chart->frame->row_count; row++) {
        const pr_diff_point *point = &line->points[row];
        if (point->verdict != PR_UNCLEAR || point->by_rounding) {
            continue;
        }
        if (match->is_bare || is_host_work(match, row, index)) {
            return is_host_work(match, row, index);
        }
    }
    return false;
}

bool pr_host_needs_compare(const pr_diff *diff, const GPtrArray *matches) {
    if (diff->is_paired || diff->is_of_lines || MIN(diff->runs[PR_OLD], diff->runs[PR_NEW]) > 1) {
        return false;
    }
    for (guint i = 0; i < matches->len; i++) {
        const pr_match *match = matches->pdata[i];
        for (size_t line = 0; line < match->chart->line_count; line++) {
            if (leaves_host_work_open(match, line)) {
                return true;
            }
        }
    }
    return false;
}
