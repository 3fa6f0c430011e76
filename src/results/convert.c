#include "results/convert.h"

#include <math.h>
#include <string.h>

/* Dividing by 1000 is rounded once, where multiplying by 0.001 is rounded twice. */
static double scaled(double value, double factor) {
    double ratio = factor < 1 ? 1 / factor : factor;
    if (fabs(ratio - round(ratio)) > 1e-13 * ratio) {
        return value * factor;
    }
    return factor < 1 ? value / round(ratio) : value * round(ratio);
}

void pr_point_scale(pr_point *point, double factor) {
    point->y = scaled(point->y, factor);
    point->y_min = scaled(point->y_min, factor);
    point->y_max = scaled(point->y_max, factor);
    for (size_t i = 0; point->detail && i < point->detail->round_count; i++) {
        point->detail->rounds[i] = scaled(point->detail->rounds[i], factor);
    }
}

void pr_point_sort_band(pr_point *point) {
    double a = point->y_min;
    double b = point->y_max;
    bool whole = isfinite(a) && isfinite(b);
    point->y_min = whole ? MIN(a, b) : NAN;
    point->y_max = whole ? MAX(a, b) : NAN;
}

static void scale_table(pr_table *table, double factor) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_point_scale(&table->points[i], factor);
    }
    for (size_t i = 0; i < table->line_count; i++) {
        table->lines[i].y_step = scaled(table->lines[i].y_step, factor);
    }
    if (table->looks.kind != PR_CHART_ROOFLINE) {
        table->looks.y_lim.low = scaled(table->looks.y_lim.low, factor);
        table->looks.y_lim.high = scaled(table->looks.y_lim.high, factor);
    }
}

static bool follows_time(const pr_unit *unit) {
    return unit && unit->quantity != PR_SIZE;
}

static double work_in(const pr_point *point, const pr_unit *unit) {
    const pr_detail *detail = pr_point_detail(point);
    const double work[] = {[PR_TIME] = 1,
                           [PR_BYTE_RATE] = detail->bytes,
                           [PR_FLOP_RATE] = detail->flops,
                           [PR_ITEM_RATE] = detail->items,
                           [PR_SIZE] = NAN};
    return work[unit->quantity];
}

/* A formula's point has no time of its own, but its figure may imply one. */
static double seconds_of(const pr_point *point, const pr_unit *from) {
    double seconds = pr_point_detail(point)->seconds;
    if (!isnan(seconds) || !follows_time(from)) {
        return seconds;
    }
    double base = point->y * from->scale;
    return from->quantity == PR_TIME ? base : work_in(point, from) / base;
}

/* The time behind another figure of the point: an edge of its band, or a round. */
static double seconds_behind(const pr_point *point, const pr_unit *from, double figure) {
    if (!follows_time(from)) {
        return NAN;
    }
    double ratio = from->quantity == PR_TIME ? figure / point->y : point->y / figure;
    return seconds_of(point, from) * ratio;
}

static void redo_point(pr_point *point, const pr_unit *from, const pr_unit *to) {
    double work = work_in(point, to);
    double y = pr_unit_from_seconds(to, seconds_of(point, from), work);
    if (!isfinite(y)) {
        pr_point_fail(point, PR_SKIPPED, "a time or a rate of zero has no value in this unit");
        return;
    }
    pr_detail *detail = pr_point_edit(point);
    bool timed = !isnan(detail->seconds_min) && !isnan(detail->seconds_max);
    double lower = timed ? detail->seconds_min : seconds_behind(point, from, point->y_min);
    double upper = timed ? detail->seconds_max : seconds_behind(point, from, point->y_max);
    size_t kept = 0;
    for (size_t i = 0; i < detail->round_count; i++) {
        double seconds = seconds_behind(point, from, detail->rounds[i]);
        detail->rounds[kept] = pr_unit_from_seconds(to, seconds, work);
        kept += isfinite(detail->rounds[kept]) != 0;
    }
    detail->round_count = kept;
    point->y = y;
    point->y_min = pr_unit_from_seconds(to, lower, work);
    point->y_max = pr_unit_from_seconds(to, upper, work);
    pr_point_sort_band(point);
}

static bool fail_to_convert(const pr_table *table, const char *ylabel, const char *cause,
                            GError **error) {
    return pr_fail(error, PR_ERROR_INPUT, "chart '%s' cannot go from '%s' to '%s': %s",
                   table->plot_name, table->ylabel ? table->ylabel : "no label", ylabel, cause);
}

static bool check_points(const pr_table *table, const char *ylabel, const pr_unit *from,
                         const pr_unit *to, GError **error) {
    static const char *const work_names[] = {
        [PR_BYTE_RATE] = "bytes", [PR_FLOP_RATE] = "flops", [PR_ITEM_RATE] = "items"};
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        const pr_point *point = &table->points[i];
        bool untimed = isnan(seconds_of(point, from));
        if (point->status == PR_OK && (untimed || isnan(work_in(point, to)))) {
            g_autofree char *x = pr_table_format_x(table, i / table->line_count);
            bool is_guide = pr_table_is_guide(table, i % table->line_count);
            const char *run = untimed ? "the JSON of a run that records it"
                                      : "the JSON of a run that records them";
            g_autofree char *cause = g_strdup_printf(
                "the file has no %s for '%s' at %s; use %s, or a unit of the same quantity",
                untimed ? "time" : work_names[to->quantity],
                table->lines[i % table->line_count].name, x,
                is_guide ? "plot --ylabel, which leaves such a guide out" : run);
            return fail_to_convert(table, ylabel, cause, error);
        }
    }
    return true;
}

static void redo_table(pr_table *table, const pr_unit *from, const pr_unit *to) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (table->points[i].status == PR_OK) {
            redo_point(&table->points[i], from, to);
        }
    }
    for (size_t i = 0; i < table->line_count; i++) {
        table->lines[i].y_step = 0;
    }
    table->better = pr_unit_better(to);
    pr_looks_forget_y(&table->looks);
}

/* True if each figure that was timed is just that time in ms, as do_bench returns it. Any other
 * figure, such as that time over a count, is the user's own. */
static bool are_own_times(const pr_table *table) {
    size_t timed = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        double ms = 1e3 * pr_point_detail(&table->points[i])->seconds;
        if (fabs(table->points[i].y - ms) > 1e-6 * ms) {
            return false;
        }
        timed += !isnan(ms);
    }
    return timed > 0;
}

/* "Decoding (tokens/s)" says of the figures what "tokens/s" does. */
static bool restates(const char *ylabel, const char *old) {
    g_autofree char *bracketed = g_strdup_printf("(%s)", old);
    return g_str_equal(ylabel, old) || g_str_has_suffix(ylabel, bracketed);
}

/* "median_time" says what the figures are, and leaves their unit to be told. */
static bool only_lacks_unit(const pr_table *table, const pr_unit *to) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (!isnan(pr_point_detail(&table->points[i])->seconds)) {
            return false;
        }
    }
    return to && to->quantity == PR_TIME && !pr_unit_find(table->ylabel) &&
           g_regex_match_simple("^[a-z_ ]*(time|latency|duration)(_mean|_median)?$", table->ylabel,
                                G_REGEX_CASELESS, 0);
}

bool pr_table_convert(pr_table *table, const char *ylabel, GError **error) {
    const pr_unit *from = pr_unit_find(table->ylabel);
    const pr_unit *to = pr_unit_find(ylabel);
    bool labelled = table->ylabel && *table->ylabel && !only_lacks_unit(table, to);
    if (from && to && from->quantity == to->quantity) {
        scale_table(table, from->scale / to->scale);
    } else if (follows_time(to) && (labelled || are_own_times(table))) {
        if (!check_points(table, ylabel, from, to, error)) {
            return false;
        }
        redo_table(table, from, to);
    } else if (labelled && !restates(ylabel, table->ylabel)) {
        return fail_to_convert(table, ylabel,
                               to ? "they measure different things; choose a unit of the same "
                                    "quantity"
                                  : "the new label names no known unit; put one in brackets, as "
                                    "in 'Latency (ms)'",
                               error);
    }
    table->better = table->better ? table->better : pr_unit_better(to);
    char *label = g_strdup(ylabel);
    g_free(table->ylabel);
    table->ylabel = label;
    return true;
}
