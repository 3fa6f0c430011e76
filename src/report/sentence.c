#include "report/sentence.h"

#include "plot/caption.h"
#include "plot/numeral.h"
#include "report/grid.h"
#include "report/sentence_leads.h"
#include "report/standing.h"
#include <math.h>

enum { RANGES_LISTED = 4, GAPS_LISTED = 2, MOST_DIGITS = 7 };
enum { LEAST_ROWS_TO_SEARCH = 49, MOST_COLUMNS_NAMED = 8 };

/* "16.8 ms" for 16,780,116 ns. */
static void append_time(GString *out, double seconds) {
    const pr_unit *unit = pr_unit_for_time(seconds);
    g_string_append_printf(out, "%s %s", pr_numeral_short(seconds / unit->scale, 3).text,
                           unit->name);
}

/* With as many digits as it takes to tell the two ends apart. */
static void append_range(GString *out, const pr_table *table, size_t line) {
    double least = NAN;
    double most = NAN;
    for (size_t row = 0; row < table->row_count; row++) {
        least = fmin(least, pr_table_point(table, row, line)->y);
        most = fmax(most, pr_table_point(table, row, line)->y);
    }
    const pr_unit *unit = pr_unit_find(table->ylabel);
    const char *name = table->lines[line].name;
    if (isnan(least) || !unit || table->line_count > 1 ||
        g_ascii_strcasecmp(name, unit->name) != 0) {
        pr_append_item(out, "; ", "%s: ", name);
    }
    if (isnan(least)) {
        g_string_append(out, "no values");
        return;
    }
    if (unit && unit->quantity == PR_TIME && least > 0 && most >= 1e5 && most > 2 * least &&
        isfinite(most)) {
        append_time(out, least * unit->scale);
        append_time(g_string_append(out, " to "), most * unit->scale);
        return;
    }
    g_autofree char *ending = unit ? g_strconcat(" ", unit->name, NULL) : g_strdup("");
    for (int digits = 3; most > least && digits <= MOST_DIGITS; digits++) {
        pr_numeral from = pr_numeral_short(least, digits);
        pr_numeral to = pr_numeral_short(most, digits);
        if (!g_str_equal(from.text, to.text)) {
            g_string_append_printf(out, "%s to %s%s", from.text, to.text, ending);
            return;
        }
    }
    g_string_append_printf(out, "%s%s", pr_numeral_short(least, 4).text, ending);
}

char *pr_table_ranges(const pr_table *table) {
    GString *out = g_string_new(NULL);
    g_auto(pr_rivals) rivals = pr_rivals_of(table);
    bool has_rivals = false;
    for (size_t line = 0; line < table->line_count; line++) {
        has_rivals |= !rivals.is_guide[line];
    }
    size_t count = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        if (has_rivals && rivals.is_guide[line]) {
            continue;
        }
        if (++count <= RANGES_LISTED) {
            append_range(out, table, line);
        }
    }
    if (count > RANGES_LISTED) {
        g_string_append_printf(out, "; and %zu more", count - RANGES_LISTED);
    }
    if (table->ylabel && *table->ylabel && !pr_unit_find(table->ylabel)) {
        g_string_append_printf(out, ", in %s", table->ylabel);
    }
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

/* A row that every line skips, as `where` makes them, is not one of the chart's points. But
 * speed-ups are all missing wherever the baseline is, which the reader must know. */
static bool is_point(const pr_rivals *rivals, size_t row) {
    const pr_table *table = rivals->table;
    for (size_t line = 0; line < table->line_count; line++) {
        bool is_skipped = pr_table_point(table, row, line)->status == PR_SKIPPED;
        if (!is_skipped && !rivals->is_guide[line]) {
            return true;
        }
    }
    return table->looks.is_speedup;
}

/* The table's one guide, if it has figures to be measured against; otherwise -1. */
static int sole_guide(const pr_rivals *rivals) {
    const pr_table *table = rivals->table;
    int guide = -1;
    size_t count = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        if (rivals->is_guide[line]) {
            guide = (int)line;
            count++;
        }
    }
    return count == 1 && table->better == PR_BETTER_HIGHER ? guide : -1;
}

static void append_peak(GString *out, const pr_rivals *rivals) {
    const pr_table *table = rivals->table;
    int guide = sole_guide(rivals);
    double most = 0;
    size_t holder = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        double ceiling = guide < 0 ? NAN : pr_table_point(table, row, (size_t)guide)->y;
        for (size_t line = 0; line < table->line_count; line++) {
            const pr_point *point = pr_table_point(table, row, line);
            double of_guide = ceiling > 0 ? 100 * point->y / ceiling : NAN;
            double percent = guide < 0 ? pr_point_detail(point)->percent_of_peak : of_guide;
            if (percent > most && pr_is_entrant(rivals, row, line)) {
                most = percent;
                holder = line;
            }
        }
    }
    if (most > 0) {
        /* 99.7% is not the peak. */
        pr_numeral share = pr_numeral_short(most, most > 99 && most < 101 ? 4 : 2);
        g_string_append_printf(out, " %s reaches %s%% of %s.", table->lines[holder].name,
                               share.text,
                               guide < 0 ? "the device's peak" : table->lines[guide].name);
    }
}

/* The number of the chart's points at which the line has no figure, and why. */
static size_t count_gaps(const pr_rivals *rivals, size_t line, const bool *points, GString *why) {
    const pr_table *table = rivals->table;
    static const char *const reasons[PR_STATUS_COUNT] = {
        [PR_PENDING] = "not measured", [PR_OK] = "not finite", [PR_SKIPPED] = "skipped",
        [PR_FAILED] = "failed",        [PR_WRONG] = "wrong",   [PR_TIMEOUT] = "timed out"};
    bool seen[PR_STATUS_COUNT] = {0};
    size_t count = 0;
    for (size_t row = 0; !rivals->is_guide[line] && row < table->row_count; row++) {
        if (points[row] && !pr_is_entrant(rivals, row, line)) {
            seen[pr_table_point(table, row, line)->status] = true;
            count++;
        }
    }
    for (pr_status status = 0; status < PR_STATUS_COUNT; status++) {
        if (seen[status]) {
            pr_append_item(why, ", ", "%s", reasons[status]);
        }
    }
    return count;
}

static void append_gaps(GString *out, const pr_rivals *rivals, const bool *points, size_t total) {
    const pr_table *table = rivals->table;
    size_t lines = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        g_autoptr(GString) why = g_string_new(NULL);
        size_t count = count_gaps(rivals, line, points, why);
        lines += count > 0;
        if (count == 0 || lines > GAPS_LISTED) {
            continue;
        }
        g_string_append_printf(out, "%s%s has no figure", lines > 1 ? "; " : " ",
                               table->lines[line].name);
        if (count < total) {
            g_string_append_printf(out, " at %zu of %zu points", count, total);
        }
        g_string_append_printf(out, " (%s)", why->str);
    }
    if (lines > GAPS_LISTED) {
        size_t more = lines - GAPS_LISTED;
        g_string_append_printf(out, "; %zu more %s gaps", more,
                               more > 1 ? "lines have" : "line has");
    }
    g_string_append(out, lines ? "." : "");
}

static void append_flags(GString *out, const pr_rivals *rivals) {
    const pr_table *table = rivals->table;
    size_t figures = 0;
    size_t flagged = 0;
    unsigned flags = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t line = 0; line < table->line_count; line++) {
            if (pr_is_entrant(rivals, row, line)) {
                figures++;
                flagged += pr_table_point(table, row, line)->flags != 0;
                flags |= pr_table_point(table, row, line)->flags;
            }
        }
    }
    if (flagged == 0) {
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (pr_flag flag = 0; flag < PR_FLAG_COUNT; flag++) {
        if (flags & 1U << flag) {
            pr_append_item(names, ", ", "%s", pr_flag_name(flag));
        }
    }
    g_string_append_printf(out, " %zu of %zu figure%s %s flagged (%s).", flagged, figures,
                           pr_plural(figures), flagged > 1 ? "are" : "is",
                           g_strdelimit(names->str, "_", ' '));
}

/* In a long table of shapes or settings, a lone line's extremes are hard to find by eye. */
static void append_extremes(GString *out, const pr_table *table) {
    if (table->line_count > 1 || table->row_count < LEAST_ROWS_TO_SEARCH) {
        return;
    }
    const pr_point *lowest = NULL;
    const pr_point *highest = NULL;
    for (const pr_point *point = table->points; point < table->points + table->row_count; point++) {
        if (isfinite(point->y)) {
            lowest = !lowest || point->y < lowest->y ? point : lowest;
            highest = !highest || point->y > highest->y ? point : highest;
        }
    }
    g_autoptr(GArray) columns = pr_grid_x_columns(table);
    bool is_one_number = columns->len == 1 && !g_array_index(columns, pr_grid_column, 0).is_text;
    if (lowest == highest || is_one_number || columns->len > MOST_COLUMNS_NAMED) {
        return;
    }
    g_autofree char *low = pr_grid_place(table, columns, (size_t)(lowest - table->points));
    g_autofree char *high = pr_grid_place(table, columns, (size_t)(highest - table->points));
    g_string_append_printf(out, " It is lowest at %s, and highest at %s.", low, high);
}

char *pr_table_sentence(const pr_table *table) {
    g_auto(pr_rivals) rivals = pr_rivals_of(table);
    g_autofree bool *points = g_new(bool, table->row_count);
    size_t total = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        points[row] = is_point(&rivals, row);
        total += points[row];
    }
    GString *out = g_string_new(NULL);
    if (!pr_sentence_append_leads(out, &rivals, total)) {
        g_autofree char *ranges = pr_table_ranges(table);
        g_string_append(out, ranges);
        append_extremes(out, table);
    }
    append_peak(out, &rivals);
    append_gaps(out, &rivals, points, total);
    append_flags(out, &rivals);
    return g_string_free(out, FALSE);
}
