#include "site/line_steps.h"

#include "site/line_levels.h"
#include "site/moves.h"
#include "site/undecided.h"
#include <math.h>

static const double LIMIT = PR_MOVE_LIMIT;
/* A point's step is not its line's if they differ by this much. */
static const double STANDS_OUT = 0.1;
/* A step of this many deviations leaves no doubt of its release. */
static const double SHARP = 10;
enum { WINDOW = 10, NEARBY = 2 };

static void free_step(void *data) {
    pr_history_step *step = data;
    g_clear_pointer(&step->points, g_array_unref);
    g_free(step);
}

GPtrArray *pr_history_steps_new(void) {
    return g_ptr_array_new_with_free_func(free_step);
}

/* How much of a change has happened by a place in the history. */
static double progress(const pr_level_change *change, guint place) {
    if (place <= change->before || place >= change->until) {
        return place >= change->until;
    }
    return (double)(place - change->before) / (change->until - change->before);
}

typedef struct {
    double size, error; /* NaN for a point that lacks one side */
} estimate;

/* What one point did over a change of its line, by least squares over the releases around it. */
static estimate estimate_at(const pr_sequence *point, const pr_level_change *change) {
    double count = 0;
    double sum_t = 0;
    double sum_tt = 0;
    double sum_y = 0;
    double sum_ty = 0;
    for (guint i = 0; i < point->count; i++) {
        guint place = point->place[i];
        if (place >= change->first && place + WINDOW > change->before && place <= change->last &&
            place < change->until + WINDOW) {
            double t = progress(change, place);
            count++;
            sum_t += t;
            sum_tt += t * t;
            sum_y += point->y[i];
            sum_ty += t * point->y[i];
        }
    }
    double spread = count > 0 ? sum_tt - sum_t * sum_t / count : 0;
    if (spread < 1e-9) {
        return (estimate){NAN, NAN};
    }
    return (estimate){(sum_ty - sum_t * sum_y / count) / spread, point->deviation / sqrt(spread)};
}

/* True if a point's step may be the line's change, seen a little early or late, or in pieces. */
static bool may_be_same(const pr_sequence *point, const pr_level_change *own,
                        const pr_level_change *change) {
    bool is_close = own->at + NEARBY >= change->at && own->at <= change->until + NEARBY;
    bool is_alike = fabs(own->size - change->size) < fmax(STANDS_OUT, fabs(change->size) / 2);
    bool is_sharp = fabs(own->size) > fmax(STANDS_OUT, SHARP * point->deviation);
    return !is_sharp && is_close && is_alike;
}

/* The line's change, with the releases around it cut short at the point's own other steps. */
static pr_level_change within_own_steps(const pr_sequence *point, const GArray *steps,
                                        pr_level_change change) {
    for (guint i = 0; i < steps->len; i++) {
        const pr_level_change *own = &g_array_index(steps, pr_level_change, i);
        if (own->is_drift || may_be_same(point, own, &change)) {
            continue;
        }
        if (own->at <= change.before) {
            change.first = MAX(change.first, own->at);
        } else if (own->before >= change.until) {
            change.last = MIN(change.last, own->before);
        }
    }
    return change;
}

/* True if it clearly went less than a third of the way. */
static bool stayed(estimate own, double size) {
    return own.size / size < 1.0 / 3 && fabs(own.size - size) > LIMIT * own.error;
}

static bool moved(estimate own, double size) {
    return own.size / size >= 1.0 / 3 && fabs(own.size) > (LIMIT - 1) * own.error;
}

static bool is_whole(const estimate *each, guint count, double size) {
    guint known = 0;
    guint staying = 0;
    double weights = 0;
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        known += !isnan(each[i].size);
        staying += stayed(each[i], size);
        if (!isnan(each[i].size) && !moved(each[i], size) && !stayed(each[i], size)) {
            weights += 1 / (each[i].error * each[i].error);
            sum += each[i].size / (each[i].error * each[i].error);
        }
    }
    /* Those too noisy to tell alone may still show together that they stayed. They were picked
     * for having moved little, so their error counts for more. */
    bool rest_stayed = weights > 0 && stayed((estimate){sum / weights, 1.4 / sqrt(weights)}, size);
    return staying * 10 <= known && !rest_stayed;
}

/* The size of a change that can be told as the whole line's, or else NaN. That takes a like size at
 * three points in four. */
static double size_of_whole(const estimate *each, guint count, double size) {
    guint known = 0;
    guint alike = 0;
    double weights = 0;
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        known += !isnan(each[i].size);
        if (pr_move_is_like(each[i].size, each[i].error, size)) {
            alike++;
            weights += 1 / (each[i].error * each[i].error);
            sum += each[i].size / (each[i].error * each[i].error);
        }
    }
    if (!alike || alike * 4 < known * 3 || !is_whole(each, count, size)) {
        return NAN;
    }
    return fabs(sum / weights - size) > LIMIT / sqrt(weights) ? sum / weights : size;
}

static void take_out(pr_sequence *point, const pr_level_change *change) {
    for (guint i = 0; i < point->count; i++) {
        point->y[i] -= change->size * progress(change, point->place[i]);
    }
}

/* Finds what each point did at a change of the line's level, and takes that out of it. */
static void attribute(pr_line_levels *levels, const GPtrArray *own_steps, pr_level_change change,
                      GArray *moves, GArray *findings) {
    g_autofree estimate *each = g_new(estimate, levels->point_count);
    for (guint i = 0; i < levels->point_count; i++) {
        pr_level_change around = within_own_steps(&levels->points[i], own_steps->pdata[i], change);
        each[i] = estimate_at(&levels->points[i], &around);
    }
    double whole = size_of_whole(each, levels->point_count, change.size);
    for (guint i = 0; i < levels->point_count; i++) {
        pr_move move = {change, each[i].error, i,
                        pr_move_is_like(each[i].size, each[i].error, whole)};
        if (move.is_told ? stayed(each[i], whole) : !moved(each[i], change.size)) {
            continue;
        }
        move.change.size =
            fabs(each[i].size - whole) < LIMIT * each[i].error ? whole : each[i].size;
        take_out(&levels->points[i], &move.change);
        g_array_append_val(moves, move);
    }
    if (!isnan(whole)) {
        pr_finding found = {.change = change};
        found.change.size = whole;
        g_array_append_val(findings, found);
    }
}

static void find_in_line(pr_line_levels *levels, double least, GArray *moves, GArray *findings) {
    g_autoptr(GArray) changes = pr_sequence_changes(&levels->line, least);
    g_autoptr(GPtrArray) own_steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint point = 0; changes->len && point < levels->point_count; point++) {
        g_ptr_array_add(own_steps, pr_sequence_changes(&levels->points[point], least));
    }
    for (guint i = 0; i < changes->len; i++) {
        attribute(levels, own_steps, g_array_index(changes, pr_level_change, i), moves, findings);
    }
}

static void find_in_points(const pr_line_levels *levels, double least, GArray *moves) {
    for (guint point = 0; levels->point_count > 1 && point < levels->point_count; point++) {
        g_autoptr(GArray) changes = pr_sequence_changes(&levels->points[point], least);
        for (guint i = 0; i < changes->len; i++) {
            pr_move rest = {g_array_index(changes, pr_level_change, i), .point = point};
            rest.error = estimate_at(&levels->points[point], &rest.change).error;
            pr_moves_add_rest(moves, rest);
        }
    }
}

static pr_history_step *step_of(const pr_track *track, const GPtrArray *path, pr_finding found) {
    const pr_level_change *change = &found.change;
    const pr_release *release = path->pdata[change->at];
    pr_better better = track->betters[release->index];
    better = better ? better : track->better;
    guint point = found.points ? g_array_index(found.points, guint, 0) : 0;
    double size = pr_track_value(track, point, release->index) < 0 ? -change->size : change->size;
    if (found.points && found.points->len == track->x->len) {
        g_clear_pointer(&found.points, g_array_unref);
    }
    pr_history_step *step = g_new(pr_history_step, 1);
    *step = (pr_history_step){track,
                              release,
                              path->pdata[change->before],
                              path->pdata[change->until],
                              change->is_drift,
                              fabs(size) < PR_LARGEST_LOG_RATIO ? exp(size) : NAN,
                              pr_verdict_of(change->size, 0, 0, better),
                              .points = found.points};
    return step;
}

GPtrArray *pr_line_steps(const pr_track *track, const GPtrArray *path) {
    g_auto(pr_line_levels) levels = pr_line_levels_of(track, path);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(pr_finding));
    double least = fmax(log1p(track->threshold), 1e-9);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(pr_move));
    find_in_line(&levels, least, moves, findings);
    find_in_points(&levels, least, moves);
    pr_moves_group(moves, least, findings);
    GPtrArray *steps = pr_history_steps_new();
    for (guint i = 0; i < findings->len; i++) {
        pr_history_step *step = step_of(track, path, g_array_index(findings, pr_finding, i));
        step->is_early = levels.line.count < PR_ENOUGH_RELEASES;
        if (step->is_early && !step->is_drift && track->undecided[step->release->index]) {
            free_step(step);
        } else {
            g_ptr_array_add(steps, step);
        }
    }
    return steps;
}
