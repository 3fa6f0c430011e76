#include "site/line_levels.h"

#include "base/stats.h"
#include <math.h>

/* What is assumed of a line and of a point until their history shows better. */
static const double LINE_GUESS = 0.01, POINT_GUESS = 0.015, HOST_GUESS = 0.05, COUNTED_GUESS = 1e-3;
/* No point weighs more than one that is this steady. */
static const double STEADIEST = 0.003;
/* The deviation of a figure that flips between two values, over the distance between them. */
static const double SWING_DEVIATION = 0.45;
static const double SWING_PER_ROUGHNESS = 25, LARGEST_UNSEEN_SWING = 0.13;
/* Waiting for a core can move a figure by this factor. */
static const double PREEMPTED_REACH = 4;
enum { FEW_POINTS = 3, NEIGHBOURS = 2, FIRST_RELEASES = 12 };

/* Rises with the value, whatever its sign. */
static double log_of(double value) {
    if (value == 0) {
        return -2 * PR_LARGEST_LOG_RATIO;
    }
    return value < 0 ? -4 * PR_LARGEST_LOG_RATIO - log(-value) : log(value);
}

/* A row for each point, and a column for each release. */
typedef struct {
    double *cells;
    guint points, length;
} grid;

static double *row_of(const grid *logs, guint point) {
    return logs->cells + (size_t)point * logs->length;
}

static double jump_at(const grid *logs, guint point, guint release) {
    return row_of(logs, point)[release] - row_of(logs, point)[release - 1];
}

/* Each is held against the last value that was kept, or else against the first sound one. */
static void drop_preempted_values(double *row, const bool *is_preempted, guint length) {
    double reference = NAN;
    for (guint i = 0; i < length && isnan(reference); i++) {
        reference = is_preempted[i] ? NAN : row[i];
    }
    for (guint i = 0; i < length; i++) {
        if (is_preempted[i] && fabs(row[i] - reference) < log(PREEMPTED_REACH)) {
            row[i] = NAN;
        }
        reference = isnan(row[i]) ? reference : row[i];
    }
}

static void drop_preempted(const grid *logs, const pr_track *track, const GPtrArray *path) {
    if (track->preempted->len == 0) {
        return;
    }
    g_autoptr(GHashTable) columns = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < path->len; i++) {
        const pr_release *release = path->pdata[i];
        g_hash_table_insert(columns, GUINT_TO_POINTER(release->index), GUINT_TO_POINTER(i + 1));
    }
    g_autofree bool *marks = g_new0(bool, (size_t)logs->points * logs->length);
    for (guint i = 0; i < track->preempted->len; i++) {
        pr_track_place place = g_array_index(track->preempted, pr_track_place, i);
        guint column =
            GPOINTER_TO_UINT(g_hash_table_lookup(columns, GUINT_TO_POINTER(place.release)));
        if (column) {
            marks[(size_t)place.point * logs->length + column - 1] = true;
        }
    }
    for (guint point = 0; point < logs->points; point++) {
        drop_preempted_values(row_of(logs, point), marks + (size_t)point * logs->length,
                              logs->length);
    }
}

/* A real change moves neighbouring points alike, so what differs between their jumps is noise. This
 * stands in for a history while there is little of it. */
static double roughness(const grid *logs, guint from, guint to) {
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = logs->length; i-- > 1 && i + FIRST_RELEASES > logs->length;) {
        for (guint point = from + 1; point < to; point++) {
            double gap = fabs(jump_at(logs, point, i) - jump_at(logs, point - 1, i));
            if (!isnan(gap)) {
                g_array_append_val(gaps, gap);
            }
        }
    }
    if (gaps->len < 5) {
        return 0;
    }
    pr_sort((double *)gaps->data, gaps->len);
    return g_array_index(gaps, double, MIN(gaps->len * 2 / 3, gaps->len - 3)) / 2;
}

/* One release's change at a point, from where the point started. */
typedef struct {
    double change, deviation, weight;
} vote;

/* A weighted mean, in which no point counts as far from the weighted median. */
static double level_of(vote *votes, guint count) {
    double total = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (guint i = 0; i < count; i++) {
        total += votes[i].weight;
        low = MIN(low, votes[i].change);
        high = MAX(high, votes[i].change);
    }
    while (high - low > STEADIEST / 4) {
        double middle = (low + high) / 2;
        double below = 0;
        for (guint i = 0; i < count; i++) {
            below += votes[i].change < middle ? votes[i].weight : 0;
        }
        *(below < total / 2 ? &low : &high) = middle;
    }
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        double reach = 2.5 * votes[i].deviation;
        sum += votes[i].weight * CLAMP(votes[i].change - low, -reach, reach);
    }
    return count ? low + sum / total : NAN;
}

/* A point is reckoned from its first few values, each less the line's level then, so one that joins
 * or leaves the line does not move it. */
static void find_levels(const grid *logs, const double *deviations, double *levels) {
    g_autofree vote *votes = g_new(vote, logs->points);
    g_autofree double *starts = g_new0(double, (size_t)logs->points *FIRST_RELEASES);
    g_autofree double *origins = g_new0(double, logs->points);
    g_autofree guint *seen = g_new0(guint, logs->points);
    double level = 0;
    for (guint i = 0; i < logs->length; i++) {
        guint count = 0;
        bool has_value = false;
        for (guint point = 0; point < logs->points; point++) {
            double value = row_of(logs, point)[i];
            double deviation = MAX(deviations[point], STEADIEST);
            has_value |= !isnan(value);
            if (seen[point] && !isnan(value)) {
                votes[count++] =
                    (vote){value - origins[point], deviation, 1 / (deviation * deviation)};
            }
        }
        level = count ? level_of(votes, count) : level;
        levels[i] = has_value ? level : NAN;
        for (guint point = 0; point < logs->points; point++) {
            double *own = starts + (size_t)point * FIRST_RELEASES;
            if (seen[point] < FIRST_RELEASES && !isnan(row_of(logs, point)[i])) {
                own[seen[point]++] = row_of(logs, point)[i] - level;
                origins[point] = pr_median(own, seen[point]);
            }
        }
    }
}

/* A timer's figure often flips between two values, and what one size does the next may do. */
static void find_swings(const grid *logs, const double *levels, pr_sequence *points) {
    g_autofree double *own = g_new(double, logs->length);
    for (guint point = 0; point < logs->points; point++) {
        for (guint i = 0; i < logs->length; i++) {
            own[i] = row_of(logs, point)[i] - levels[i];
        }
        g_auto(pr_sequence) apart = pr_sequence_of(own, logs->length);
        double swing = pr_sequence_swing(&apart, &points[point]);
        points[point].deviation = fmax(points[point].deviation, SWING_DEVIATION * swing);
        for (guint k = point - MIN(point, NEIGHBOURS); k <= point + NEIGHBOURS && k < logs->points;
             k++) {
            points[k].swing = fmax(points[k].swing, swing);
        }
    }
}

/* A short history may not have shown a point's flips yet. They are then guessed from the roughness
 * of the whole line. */
static double unseen_swing(const pr_sequence *point, double rough) {
    double youth = CLAMP(2 - (double)point->count / FIRST_RELEASES, 0, 1);
    return youth * fmin(SWING_PER_ROUGHNESS * rough, LARGEST_UNSEEN_SWING);
}

static double guess_for(const pr_track *track, double usual) {
    if (track->is_counted) {
        return COUNTED_GUESS;
    }
    return track->is_host ? HOST_GUESS : usual;
}

/* A count that is otherwise constant has no noise, so each of its changes is real. */
static void steady(const pr_track *track, pr_sequence *sequence) {
    if (!track->is_counted || sequence->deviation > COUNTED_GUESS) {
        pr_sequence_drop_spikes(sequence);
    }
}

pr_line_levels pr_line_levels_of(const pr_track *track, const GPtrArray *path) {
    g_autofree double *cells = g_new(double, (size_t)track->x->len * path->len);
    grid logs = {cells, track->x->len, path->len};
    pr_line_levels found = {logs.points, logs.length, .points = g_new(pr_sequence, logs.points)};
    g_autofree double *deviations = g_new(double, logs.points);
    for (guint point = 0; point < logs.points; point++) {
        for (guint i = 0; i < logs.length; i++) {
            const pr_release *release = path->pdata[i];
            row_of(&logs, point)[i] = log_of(pr_track_value(track, point, release->index));
        }
    }
    drop_preempted(&logs, track, path);
    double weight = 0;
    double all_rough = track->is_counted ? 0 : roughness(&logs, 0, logs.points);
    for (guint point = 0; point < logs.points; point++) {
        pr_sequence *own = &found.points[point];
        *own = pr_sequence_of(row_of(&logs, point), logs.length);
        guint from = MIN(point - MIN(point, 4), logs.points - MIN(logs.points, 9));
        double rough = track->is_counted ? 0 : roughness(&logs, from, MIN(from + 9, logs.points));
        double guess = guess_for(track, POINT_GUESS);
        own->deviation = pr_sequence_deviation(own, fmax(guess, 2 * rough));
        deviations[point] = pr_sequence_deviation(own, fmax(guess / 2, rough));
        own->swing = unseen_swing(own, all_rough);
        weight += 1 / (own->deviation * own->deviation);
    }
    g_autofree double *levels = g_new(double, logs.length);
    find_levels(&logs, deviations, levels);
    if (!track->is_counted) {
        find_swings(&logs, levels, found.points);
    }
    for (guint point = 0; point < logs.points; point++) {
        steady(track, &found.points[point]);
    }
    found.line = pr_sequence_of(levels, logs.length);
    found.line.deviation =
        pr_sequence_deviation(&found.line, fmax(guess_for(track, LINE_GUESS), 1 / sqrt(weight)));
    steady(track, &found.line);
    bool may_flip = !track->is_counted && logs.points <= FEW_POINTS;
    found.line.swing = may_flip ? pr_sequence_swing(&found.line, &found.line) : 0;
    return found;
}

void pr_line_levels_clear(pr_line_levels *levels) {
    for (guint i = 0; i < levels->point_count; i++) {
        pr_sequence_clear(&levels->points[i]);
    }
    g_free(levels->points);
    pr_sequence_clear(&levels->line);
}
