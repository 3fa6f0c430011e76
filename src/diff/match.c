#include "diff/match.h"

#include <math.h>

static void clear_member(void *data) {
    pr_member *member = data;
    g_free(member->rows);
    g_array_unref(member->lines);
}

static void free_match(void *data) {
    pr_match *match = data;
    g_array_unref(match->members);
    g_ptr_array_unref(match->earlier);
    g_free(match->order);
    g_free(match);
}

pr_match *pr_match_new(const char *benchmark) {
    pr_match *match = g_new0(pr_match, 1);
    match->chart = g_new0(pr_diff_chart, 1);
    match->chart->name = benchmark;
    match->chart->views = pr_tables_new();
    match->members = g_array_new(FALSE, FALSE, sizeof(pr_member));
    g_array_set_clear_func(match->members, clear_member);
    match->earlier = g_ptr_array_new();
    return match;
}

GPtrArray *pr_matches_new(void) {
    return g_ptr_array_new_with_free_func(free_match);
}

pr_reading pr_member_reading(const pr_member *member, size_t row, size_t line, const char *name) {
    const pr_point *point = pr_member_whole_point(member, row, line);
    if (!point || point->status != PR_OK) {
        return pr_reading_of(name, NAN);
    }
    const pr_detail *detail = pr_point_detail(point);
    const pr_reading *found = pr_readings_find(detail->readings, name);
    if (!found) {
        return pr_reading_of(name, g_str_equal(name, PR_TIME_READING) ? detail->seconds : NAN);
    }
    const pr_measure *measure = pr_measures_find(member->record->measures, name);
    const pr_unit *unit = measure ? pr_unit_find(measure->unit) : NULL;
    double scale = unit ? unit->scale : 1;
    return (pr_reading){found->name, found->value * scale, found->low * scale, found->high * scale,
                        NULL};
}

double pr_side_reading(const pr_match *match, size_t row, size_t line, pr_side side,
                       const char *name) {
    double sum = 0;
    double count = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        double value =
            member->side == side ? pr_member_reading(member, row, line, name).value : NAN;
        if (!isnan(value)) {
            sum += value;
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

double pr_side_value(const pr_match *match, size_t row, size_t line, pr_side side) {
    double first = NAN;
    double sum = 0;
    double logs = 0;
    int count = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == side ? pr_member_point(member, row, line) : NULL;
        if (point && !isnan(point->y)) {
            first = count++ ? first : point->y;
            sum += point->y;
            logs += point->y == first ? 0 : log(point->y / first);
        }
    }
    if (logs == 0) {
        return first;
    }
    return isfinite(logs) ? first * exp(logs / count) : sum / count;
}
