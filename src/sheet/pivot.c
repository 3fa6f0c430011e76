#include "sheet/pivot.h"

#include "results/convert.h"
#include "results/names.h"
#include "results/rows.h"
#include "sheet/repetitions.h"
#include <math.h>

typedef struct {
    char *name;
    size_t index;
    pr_rounding rounding;
    double step; /* from a reader that has no sheet; NaN if it gave none */
} pivot_line;

typedef struct {
    size_t row, line;
    pr_point point;
} entry;

struct pr_pivot_chart {
    pr_table *heading; /* also holds the rows' x values, beside one unused line */
    GHashTable *rows;
    GHashTable *lines; /* pivot_line by name */
    GArray *entries;
};

struct pr_pivot {
    GPtrArray *charts;
    GPtrArray *qualifiers; /* of each chart */
    GHashTable *by_key;
};

static void free_line(void *data) {
    g_free(((pivot_line *)data)->name);
    g_free(data);
}

static void clear_entry(void *data) {
    pr_point_clear(&((entry *)data)->point);
}

static void free_chart(void *data) {
    pr_pivot_chart *chart = data;
    pr_table_free(chart->heading);
    g_hash_table_unref(chart->rows);
    g_hash_table_unref(chart->lines);
    g_array_unref(chart->entries);
    g_free(chart);
}

pr_pivot *pr_pivot_new(void) {
    pr_pivot *pivot = g_new(pr_pivot, 1);
    pivot->charts = g_ptr_array_new_with_free_func(free_chart);
    pivot->qualifiers = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    pivot->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return pivot;
}

void pr_pivot_free(pr_pivot *pivot) {
    g_ptr_array_unref(pivot->charts);
    g_ptr_array_unref(pivot->qualifiers);
    g_hash_table_unref(pivot->by_key);
    g_free(pivot);
}

/* Takes `heading`. */
static pr_pivot_chart *new_chart(pr_table *heading) {
    pr_pivot_chart *chart = g_new(pr_pivot_chart, 1);
    chart->heading = heading;
    chart->rows = pr_rows_new();
    chart->lines = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_line);
    chart->entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(chart->entries, clear_entry);
    return chart;
}

pr_pivot_chart *pr_pivot_chart_for(pr_pivot *pivot, const char *name, const char *const *x_names,
                                   const char *const *qualifiers, pr_table **heading) {
    /* No UTF-8 text holds these bytes. */
    g_autofree char *x_key = g_strjoinv("\xFF", (char **)x_names);
    g_autofree char *qualifier_key = g_strjoinv("\xFF", (char **)qualifiers);
    g_autofree char *key = g_strjoin("\xFE", name, x_key, qualifier_key, NULL);
    pr_pivot_chart *chart = g_hash_table_lookup(pivot->by_key, key);
    *heading = NULL;
    if (!chart) {
        *heading = pr_table_new(name, x_names, (const char *[]){"", NULL});
        chart = new_chart(*heading);
        g_ptr_array_add(pivot->charts, chart);
        g_ptr_array_add(pivot->qualifiers, g_strdupv((char **)qualifiers));
        g_hash_table_insert(pivot->by_key, g_steal_pointer(&key), chart);
    }
    return chart;
}

static pivot_line *line_named(pr_pivot_chart *chart, const char *line) {
    pivot_line *known = g_hash_table_lookup(chart->lines, line);
    if (!known) {
        known = g_new(pivot_line, 1);
        *known = (pivot_line){
            .name = g_strdup(line), .index = g_hash_table_size(chart->lines), .step = NAN};
        g_hash_table_insert(chart->lines, known->name, known);
    }
    return known;
}

void pr_pivot_add(pr_pivot_chart *chart, const char *line, pr_value *const *x, pr_point point) {
    entry added = {pr_rows_place(chart->rows, chart->heading, x), line_named(chart, line)->index,
                   point};
    g_array_append_val(chart->entries, added);
}

pr_rounding *pr_pivot_rounding(pr_pivot_chart *chart, const char *line) {
    return &line_named(chart, line)->rounding;
}

bool pr_pivot_add_row(pr_pivot_chart *chart, const char *line, pr_value *const *x,
                      const pr_sheet *sheet, size_t row, pr_figure_columns columns,
                      GError **error) {
    pr_point point;
    if (!pr_sheet_point(sheet, row, columns, &point, &line_named(chart, line)->rounding, error)) {
        return false;
    }
    pr_pivot_add(chart, line, x, point);
    return true;
}

pr_pivot_chart *pr_pivot_chart_at(pr_pivot *pivot, const char *name, const pr_map *x,
                                  const char *const *qualifiers, pr_table **heading) {
    g_autofree const char **x_names = g_new0(const char *, x->count + 1);
    for (size_t i = 0; i < x->count; i++) {
        x_names[i] = x->entries[i].name;
    }
    return pr_pivot_chart_for(pivot, name, x_names, qualifiers, heading);
}

void pr_pivot_add_at(pr_pivot_chart *chart, const char *line, const pr_map *x, pr_point point) {
    g_autofree pr_value **values = g_new(pr_value *, x->count);
    for (size_t i = 0; i < x->count; i++) {
        values[i] = x->entries[i].value;
    }
    pr_pivot_add(chart, line, values, point);
}

void pr_pivot_add_step(pr_pivot_chart *chart, const char *line, double step) {
    pivot_line *known = line_named(chart, line);
    known->step = fmin(known->step, step);
}

pr_table *pr_pivot_table_like(const pr_table *model, const char *const *line_names) {
    pr_table *table = pr_table_like(model, (const char *const *)model->x_names, line_names);
    for (guint i = 0; i < model->measures->len; i++) {
        g_ptr_array_add(table->measures, pr_measure_copy(model->measures->pdata[i]));
    }
    table->y_sources = g_strdupv(model->y_sources);
    return table;
}

char *pr_pivot_part_name(const char *chart, const char *line) {
    return g_strconcat(chart, "-", line, NULL);
}

/* In the order first seen. The caller frees the array. */
static const pivot_line **lines_of(const pr_pivot_chart *chart) {
    const pivot_line **lines = g_new0(const pivot_line *, g_hash_table_size(chart->lines) + 1);
    g_autoptr(GList) all = g_hash_table_get_values(chart->lines);
    for (const GList *link = all; link; link = link->next) {
        lines[((const pivot_line *)link->data)->index] = link->data;
    }
    return lines;
}

static pr_table *empty_table(const pr_pivot_chart *chart) {
    g_autofree const pivot_line **lines = lines_of(chart);
    g_autofree const char **names = g_new0(const char *, g_hash_table_size(chart->lines) + 1);
    for (size_t i = 0; lines[i]; i++) {
        names[i] = lines[i]->name;
    }
    const pr_table *heading = chart->heading;
    pr_table *table = pr_pivot_table_like(heading, names);
    for (size_t i = 0; lines[i]; i++) {
        table->lines[i].y_step = fmax(lines[i]->step, pr_rounding_step(&lines[i]->rounding));
    }
    for (size_t row = 0; row < heading->row_count; row++) {
        pr_table_add_row(table, pr_table_x(heading, row));
    }
    return table;
}

/* `gaps` has the points of which a repetition had no figure. */
static void note_gaps(const pr_table *table, GHashTable *gaps, const pr_input_file *input) {
    size_t count = 0;
    size_t first = 0;
    for (size_t i = g_hash_table_size(gaps) ? table->row_count * table->line_count : 0; i-- > 0;) {
        if (table->points[i].status == PR_OK && g_hash_table_contains(gaps, &table->points[i])) {
            count++;
            first = i;
        }
    }
    if (count > 0) {
        g_autofree char *x = pr_table_format_x(table, first / table->line_count);
        pr_input_file_note(input,
                           "some repetitions have no figure at %zu point%s, first for %s at %s; "
                           "only the others are used",
                           count, count == 1 ? "" : "s",
                           table->lines[first % table->line_count].name, x);
    }
}

static pr_table *build(pr_pivot_chart *chart, const pr_input_file *input, bool *repeated) {
    pr_table *table = empty_table(chart);
    g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) gaps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < chart->entries->len; i++) {
        entry *next = &g_array_index(chart->entries, entry, i);
        pr_point *point = pr_table_point(table, next->row, next->line);
        if (next->point.status == PR_SKIPPED) {
            g_hash_table_add(gaps, point);
        }
        if (pr_repetition_add(point, &next->point)) {
            g_hash_table_add(merged, point);
        }
    }
    g_autoptr(GList) points = g_hash_table_get_keys(merged);
    for (const GList *link = points; link; link = link->next) {
        pr_repetitions_finish(link->data);
    }
    if (points && table->timing->count == 0) {
        pr_pivot_set_median(table, 0, 1);
    }
    note_gaps(table, gaps, input);
    *repeated |= points != NULL;
    pr_rows_skip_pending(table);
    return table;
}

static size_t count_cells(const pr_pivot_chart *chart) {
    return chart->heading->row_count * g_hash_table_size(chart->lines);
}

static bool is_sparse(const pr_pivot_chart *chart) {
    return count_cells(chart) > PR_SMALL_TABLE &&
           count_cells(chart) / PR_MOST_CELLS_FOR_A_POINT > chart->entries->len;
}

/* A chart for each line, to which the points move. */
static GPtrArray *split_by_line(pr_pivot_chart *chart) {
    g_autofree const pivot_line **lines = lines_of(chart);
    GPtrArray *parts = g_ptr_array_new_with_free_func(free_chart);
    for (size_t i = 0; lines[i]; i++) {
        pr_pivot_chart *part =
            new_chart(pr_pivot_table_like(chart->heading, (const char *[]){"", NULL}));
        pr_table_rename(part->heading,
                        pr_pivot_part_name(chart->heading->plot_name, lines[i]->name));
        line_named(part, lines[i]->name)->rounding = lines[i]->rounding;
        pr_pivot_add_step(part, lines[i]->name, lines[i]->step);
        g_ptr_array_add(parts, part);
    }
    for (guint i = 0; i < chart->entries->len; i++) {
        entry *next = &g_array_index(chart->entries, entry, i);
        pr_pivot_add(parts->pdata[next->line], lines[next->line]->name,
                     pr_table_x(chart->heading, next->row), next->point);
        next->point = pr_point_empty(PR_PENDING);
    }
    return parts;
}

static void add_tables(pr_pivot_chart *chart, const pr_input_file *input, bool *repeated) {
    if (!is_sparse(chart)) {
        g_ptr_array_add(input->tables, build(chart, input, repeated));
        return;
    }
    g_autoptr(GPtrArray) parts = split_by_line(chart);
    for (guint i = 0; i < parts->len; i++) {
        g_ptr_array_add(input->tables, build(parts->pdata[i], input, repeated));
    }
    pr_input_file_note(input, "the %u lines of '%s' seldom share an x, so each has its own chart",
                       parts->len, chart->heading->plot_name);
}

static bool check_size(const pr_pivot *pivot, GError **error) {
    size_t points = 0;
    for (guint i = 0; i < pivot->charts->len; i++) {
        const pr_pivot_chart *chart = pivot->charts->pdata[i];
        if (g_hash_table_size(chart->lines) > PR_MOST_COLUMNS) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "a chart passes the limit of %d lines or x columns; split the file",
                           PR_MOST_COLUMNS);
        }
        points += is_sparse(chart) ? chart->entries->len : count_cells(chart);
    }
    if (points == 0) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "it lists no results; check the filter of the run that wrote it");
    }
    return pr_check_point_count(points, error);
}

bool pr_pivot_finish(pr_pivot *pivot, const pr_input_file *input, bool has_repetitions,
                     GError **error) {
    if (!check_size(pivot, error)) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    g_autoptr(GPtrArray) headings = g_ptr_array_new();
    for (guint i = 0; i < pivot->charts->len; i++) {
        g_ptr_array_add(headings, ((pr_pivot_chart *)pivot->charts->pdata[i])->heading);
    }
    pr_tables_name_apart(headings, pivot->qualifiers);
    bool any = false;
    for (guint i = 0; i < pivot->charts->len; i++) {
        add_tables(pivot->charts->pdata[i], input, &any);
    }
    if (any && !has_repetitions) {
        pr_input_file_note(input,
                           "rows with the same x and line were taken as repetitions: the line "
                           "is their median, and the band covers them all");
    }
    return true;
}

void pr_pivot_set_time_unit(pr_table *table, const pr_unit *from, const pr_unit *to) {
    double longest = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_point *point = &table->points[i];
        if (point->status == PR_OK) {
            pr_detail *detail = pr_point_edit(point);
            detail->seconds = point->y * from->scale;
            detail->seconds_min = point->y_min * from->scale;
            detail->seconds_max = point->y_max * from->scale;
            longest = fmax(longest, detail->seconds);
        }
    }
    g_free(table->ylabel);
    table->ylabel = g_strdup(from->name);
    /* The largest figure reads from 10 to 10,000, which leaves digits for the smaller ones. */
    pr_table_convert(table, (to ? to : pr_unit_for_time(longest / 10))->name, NULL);
}

void pr_pivot_set_median(pr_table *table, double lower, double upper) {
    GPtrArray *quantiles = pr_values_new();
    g_ptr_array_add(quantiles, pr_value_float(0.5));
    g_ptr_array_add(quantiles, pr_value_float(lower));
    g_ptr_array_add(quantiles, pr_value_float(upper));
    pr_map_set(table->timing, "statistic", pr_value_text("median"));
    pr_map_set(table->timing, "quantiles", pr_value_list_take(quantiles));
}

void pr_pivot_set_mean(pr_table *table) {
    pr_map_set(table->timing, "statistic", pr_value_text("mean"));
    pr_map_set(table->timing, "band", pr_value_text("one standard deviation either side"));
}

pr_point pr_pivot_mean_point(double mean, double deviation) {
    if (!isfinite(mean)) {
        return pr_point_empty(PR_SKIPPED);
    }
    pr_point point = {
        .y = mean, .y_min = mean - deviation, .y_max = mean + deviation, .status = PR_OK};
    point.y_min = mean >= 0 && point.y_min < 0 ? 0 : point.y_min;
    pr_point_sort_band(&point);
    return point;
}
