#include "report/grid.h"

#include "plot/caption.h"
#include "plot/x_axis.h"
#include "results/gain.h"
#include "results/speedup.h"
#include "results/x_columns.h"
#include <math.h>

enum { MOST_EXTRA_DECIMALS = 3, LINES_COMPARED = 8, MOST_ROWS_COMPARED = 10000 };

bool pr_table_is_large(const pr_table *table) {
    size_t count = table->row_count * table->line_count;
    for (size_t i = 0; count > PR_LARGE_TABLE && i < count; i++) {
        const pr_point *point = &table->points[i];
        if (point->detail || point->flags || point->status >= PR_FAILED) {
            return false;
        }
    }
    return count > PR_LARGE_TABLE && table->measures->len == 0;
}

static void clear_column(void *column) {
    g_free(((pr_grid_column *)column)->title);
}

static int decimals_of(const pr_table *table, size_t line) {
    double least = NAN;
    double most = NAN;
    for (size_t row = 0; row < table->row_count; row++) {
        double size = fabs(pr_table_point(table, row, line)->y);
        if (size > 0 && isfinite(size)) {
            least = fmin(least, size);
            most = fmax(most, size);
        }
    }
    return pr_numeral_decimals(least, most);
}

pr_numeral pr_grid_figure(const pr_grid_column *column, double y) {
    if (column->extra_decimals == 0) {
        return pr_numeral_fixed(y, column->decimals);
    }
    int own = column->decimals < 0 ? pr_numeral_decimals(fabs(y), fabs(y)) : column->decimals;
    return pr_numeral_fixed(y, own < 0 ? own : own + column->extra_decimals);
}

/* The extra decimals that it takes for two figures to read differently. None are spent on figures
 * whose bands meet, or that are too close for MOST_EXTRA_DECIMALS. */
static int extra_for(pr_grid_column column, const pr_point *a, const pr_point *b) {
    bool bands_meet = a->y_min <= b->y_max && b->y_min <= a->y_max;
    bool are_close = a->y != b->y && fabs(a->y - b->y) < fabs(a->y) / 100;
    int least = column.extra_decimals;
    for (; are_close && !bands_meet && column.extra_decimals <= MOST_EXTRA_DECIMALS;
         column.extra_decimals++) {
        if (!g_str_equal(pr_grid_figure(&column, a->y).text, pr_grid_figure(&column, b->y).text)) {
            return column.extra_decimals;
        }
    }
    return least;
}

/* A reader compares a figure with those above it and beside it. */
static void tell_apart(const pr_table *table, pr_grid_column *column) {
    size_t line = column->index;
    size_t first = line > LINES_COMPARED ? line - LINES_COMPARED : 0;
    size_t end = MIN(line + LINES_COMPARED + 1, table->line_count);
    for (size_t row = 0; table->row_count <= MOST_ROWS_COMPARED && row < table->row_count; row++) {
        const pr_point *point = pr_table_point(table, row, line);
        if (row > 0) {
            column->extra_decimals = extra_for(*column, point, point - table->line_count);
        }
        for (size_t other = first; other < end; other++) {
            column->extra_decimals = extra_for(*column, point, pr_table_point(table, row, other));
        }
    }
}

GArray *pr_grid_x_columns(const pr_table *table) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(pr_grid_column));
    g_array_set_clear_func(columns, clear_column);
    g_autofree pr_x_spelling *spellings = pr_x_spellings_of(table);
    for (size_t i = 0; i < table->x_count; i++) {
        if (!pr_x_is_fixed(table, i) && !pr_x_repeats_names(table, i)) {
            pr_grid_column column = {.kind = PR_COLUMN_X,
                                     .index = i,
                                     .title = g_strdup(table->x_names[i]),
                                     .is_text = table->row_count &&
                                                !pr_value_is_number(pr_table_x(table, 0)[i]),
                                     .spelling = spellings[i]};
            g_array_append_val(columns, column);
        }
    }
    return columns;
}

GArray *pr_grid_columns(const pr_table *table) {
    GArray *columns = pr_grid_x_columns(table);
    for (size_t i = 0; i < table->line_count; i++) {
        pr_grid_column column = {.kind = PR_COLUMN_VALUE,
                                 .index = i,
                                 .title = g_strdup(table->lines[i].name),
                                 .decimals = decimals_of(table, i)};
        tell_apart(table, &column);
        g_array_append_val(columns, column);
    }
    int baseline = pr_table_find_line(table, table->baseline);
    for (size_t i = 0; baseline >= 0 && i < table->line_count; i++) {
        if (i != (size_t)baseline) {
            const char *word = pr_table_gain_word(table);
            pr_grid_column column = {.kind = PR_COLUMN_SPEEDUP,
                                     .index = i,
                                     .title = g_strdup_printf("%s %s", table->lines[i].name, word)};
            g_array_append_val(columns, column);
        }
    }
    return columns;
}

GArray *pr_grid_shown_columns(const pr_table *table) {
    GArray *columns = pr_grid_columns(table);
    for (guint i = columns->len; i-- > 0;) {
        const pr_grid_column *column = &g_array_index(columns, pr_grid_column, i);
        if (column->kind == PR_COLUMN_SPEEDUP && pr_table_is_guide(table, column->index)) {
            g_array_remove_index(columns, i);
        }
    }
    return columns;
}

bool pr_grid_needs_own_table(const pr_table *table, const pr_measure *measure) {
    bool is_a_column =
        g_str_equal(measure->name, PR_SPEEDUP) && pr_table_find_line(table, table->baseline) >= 0;
    return measure->is_charted && !is_a_column;
}

const char *pr_grid_unit(const pr_table *table, const pr_measure *measure) {
    bool is_known = !measure || pr_unit_find(measure->unit);
    const pr_unit *unit = is_known ? pr_unit_find(table->ylabel) : NULL;
    if (unit) {
        return unit->name;
    }
    return measure ? measure->unit : table->ylabel;
}

char *pr_grid_place(const pr_table *table, const GArray *columns, size_t row) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        const pr_grid_column *column = &g_array_index(columns, pr_grid_column, i);
        if (column->kind == PR_COLUMN_X) {
            g_auto(pr_cell) cell = pr_grid_shown_cell(table, column, row);
            pr_append_item(out, ", ", "%s=%s", column->title, cell.text);
        }
    }
    return g_string_free(out, FALSE);
}

bool pr_grid_is_best(const pr_rivals *rivals, const pr_standing *standing,
                     const pr_grid_column *column, size_t row) {
    return column->kind == PR_COLUMN_VALUE && pr_is_unbeaten(rivals, standing, row, column->index);
}

char *pr_point_doubts(const pr_point *point) {
    GString *out = g_string_new(NULL);
    for (pr_flag flag = 0; flag < PR_FLAG_COUNT; flag++) {
        if (pr_point_has(point, flag)) {
            pr_append_item(out, ", ", "%s", pr_flag_name(flag));
        }
    }
    char **unmet = pr_point_detail(point)->unmet;
    if (unmet && *unmet) {
        pr_append_item(out, ", ", "unmet");
    }
    return g_strdelimit(g_string_free(out, FALSE), "_", ' ');
}

static pr_cell value_cell(const pr_point *point, const pr_grid_column *column) {
    pr_cell cell = {.number = point->y, .failed = point->status >= PR_FAILED};
    if (isnan(point->y)) {
        bool empty = point->status == PR_SKIPPED || point->status == PR_OK;
        cell.text = g_strdup(empty ? "-" : pr_status_name(point->status));
        return cell;
    }
    cell.text = g_strdup(pr_grid_figure(column, point->y).text);
    if (!isnan(point->y_min) && !isnan(point->y_max)) {
        cell.band = g_strconcat(pr_grid_figure(column, point->y_min).text, " to ",
                                pr_grid_figure(column, point->y_max).text, NULL);
    }
    char **unmet = pr_point_detail(point)->unmet;
    cell.doubts = point->flags || (unmet && *unmet) ? pr_point_doubts(point) : NULL;
    return cell;
}

pr_cell pr_grid_cell(const pr_table *table, const pr_grid_column *column, size_t row) {
    if (column->kind == PR_COLUMN_VALUE) {
        return value_cell(pr_table_point(table, row, column->index), column);
    }
    if (column->kind == PR_COLUMN_X) {
        const pr_value *value = pr_table_x(table, row)[column->index];
        return (pr_cell){.text = pr_caption_value(value), .number = pr_value_number(value)};
    }
    double ratio = pr_speedup(table, row, column->index);
    return (pr_cell){.text = g_strdup(isnan(ratio) ? "-" : pr_numeral_ratio(ratio).text),
                     .number = ratio};
}

pr_cell pr_grid_shown_cell(const pr_table *table, const pr_grid_column *column, size_t row) {
    if (column->kind != PR_COLUMN_X) {
        return pr_grid_cell(table, column, row);
    }
    const pr_value *value = pr_table_x(table, row)[column->index];
    return (pr_cell){.text = pr_x_spell(column->spelling, value), .number = pr_value_number(value)};
}

void pr_cell_clear(pr_cell *cell) {
    g_free(cell->text);
    g_free(cell->band);
    g_free(cell->doubts);
}

size_t pr_grid_next_row(const pr_table *table, size_t row, size_t most) {
    bool jumps = table->row_count > most && row + 1 == most / 2;
    return jumps ? table->row_count - (most - most / 2) : row + 1;
}

double pr_speedup(const pr_table *table, size_t row, size_t line) {
    int baseline = pr_table_find_line(table, table->baseline);
    if (baseline < 0 || (size_t)baseline == line) {
        return NAN;
    }
    double y = pr_table_point(table, row, line)->y;
    double base = pr_table_point(table, row, (size_t)baseline)->y;
    return pr_speedup_over(y, base, table->better);
}

char *pr_speedup_summary(const pr_table *table, size_t line) {
    double logs = 0;
    size_t count = 0;
    for (size_t row = 0; table->baseline && row < table->row_count; row++) {
        double ratio = pr_speedup(table, row, line);
        logs += isnan(ratio) ? 0 : log(ratio);
        count += !isnan(ratio);
    }
    if (count == 0 || pr_table_is_guide(table, line)) {
        return NULL;
    }
    GString *out = g_string_new(pr_numeral_ratio(exp(logs / count)).text);
    if (table->better == PR_BETTER_UNKNOWN) {
        g_string_append_printf(out, " the value of %s", table->baseline);
    } else {
        g_string_append_printf(out, " %s over %s", pr_table_gain_word(table), table->baseline);
    }
    if (count > 1) {
        g_string_append_printf(out, " (geometric mean of %zu points)", count);
    }
    return g_string_free(out, FALSE);
}

static double counted(int64_t count) {
    return count > 0 ? (double)count : NAN;
}

// clang-format off
static double call_time(const pr_detail *detail) { return detail->seconds * 1e6; }
static double span(const pr_detail *detail) { return detail->span * 1e6; }
static double margin(const pr_detail *detail) { return detail->precision * 100; }
static double samples(const pr_detail *detail) { return counted(detail->samples); }
static double of_peak(const pr_detail *detail) { return detail->percent_of_peak; }
static double kernels(const pr_detail *detail) { return counted(detail->kernels); }
static double sm_clock(const pr_detail *detail) { return detail->sensors.sm_mhz; }
static double memory_clock(const pr_detail *detail) { return detail->sensors.memory_mhz; }
static double power(const pr_detail *detail) { return detail->sensors.power_w; }
static double temperature(const pr_detail *detail) { return detail->sensors.temperature_c; }
static double host_growth(const pr_detail *detail) { return detail->host_growth; }
static double device_growth(const pr_detail *detail) { return detail->device_growth; }
static double trials(const pr_detail *detail) { return counted(detail->trials); }
// clang-format on

const pr_detail_column pr_detail_columns[] = {
    {"time", "µs", call_time, false},
    {"span", "µs", span, false},
    {"95% margin", "%", margin, false},
    {"samples", "", samples, false},
    {"share of peak", "%", of_peak, true},
    {"kernels", "", kernels, true},
    {"SM clock", "MHz", sm_clock, true},
    {"memory clock", "MHz", memory_clock, true},
    {"power", "W", power, true},
    {"temperature", "°C", temperature, true},
    {"host growth", "bytes/100 calls", host_growth, true},
    {"device growth", "bytes/100 calls", device_growth, true},
    {"tuning trials", "", trials, true},
    {0},
};
