/* Our own JSON: the whole record of a table. */
#include "record/record.h"
#include "record/fields.h"
#include "record/looks_json.h"
#include "record/measures.h"
#include "record/point_json.h"
#include "record/write.h"
#include "results/label.h"
#include "results/rows.h"
#include <math.h>

/* Raised only by a change that an older reader would misread: it passes over unknown keys. */
enum { FORMAT = 1 };

#define TABLE(name) .key = #name, .offset = offsetof(pr_table, name), .always = true

static const pr_field table_fields[] = {
    {TABLE(plot_name), .kind = PR_FIELD_TEXT},
    {TABLE(xlabel), .kind = PR_FIELD_TEXT},
    {TABLE(ylabel), .kind = PR_FIELD_TEXT},
    {TABLE(plot_x), .kind = PR_FIELD_TEXT},
    {TABLE(baseline), .kind = PR_FIELD_TEXT},
    {TABLE(x_log), .kind = PR_FIELD_BOOL},
    {TABLE(y_log), .kind = PR_FIELD_BOOL},
    {.key = "aside", .offset = offsetof(pr_table, is_aside), .kind = PR_FIELD_BOOL},
    {.key = "stopped", .offset = offsetof(pr_table, stopped), .kind = PR_FIELD_TEXT},
    {TABLE(label), .kind = PR_FIELD_TEXT},
    {TABLE(commit), .kind = PR_FIELD_TEXT},
    {TABLE(date), .kind = PR_FIELD_TEXT},
    {TABLE(version), .kind = PR_FIELD_TEXT},
    {TABLE(args), .kind = PR_FIELD_MAP},
    {TABLE(machine), .kind = PR_FIELD_MAP},
    {TABLE(device), .kind = PR_FIELD_MAP},
    {TABLE(timing), .kind = PR_FIELD_MAP},
    {TABLE(env), .kind = PR_FIELD_MAP},
    {0},
};

static const pr_field line_fields[] = {
    {.key = "timing", .offset = offsetof(pr_line, timing), .kind = PR_FIELD_MAP, .always = true},
    {.key = "y_step", .offset = offsetof(pr_line, y_step), .kind = PR_FIELD_NUMBER},
    {.key = "guide", .offset = offsetof(pr_line, is_guide), .kind = PR_FIELD_BOOL},
    {0},
};

static void write_lines(pr_json_out *json, const pr_table *table) {
    pr_json_begin_array(json, "line_names");
    for (size_t i = 0; i < table->line_count; i++) {
        pr_json_put_text(json, NULL, table->lines[i].name);
    }
    pr_json_end_array(json);
    pr_json_begin_array(json, "lines");
    for (const pr_line *line = table->lines; line < table->lines + table->line_count; line++) {
        char colour[16];
        g_snprintf(colour, sizeof colour, "#%06x", line->style.rgb);
        pr_json_begin_object(json, NULL);
        pr_json_put_text(json, "name", line->name);
        pr_json_put_text(json, "colour", line->style.has_colour ? colour : NULL);
        pr_json_put_text(json, "dash", pr_dash_name(line->style.dash));
        pr_fields_write(json, line_fields, line);
        if (line->peak_tflops > 0) {
            pr_json_put_number(json, "peak_tflops", line->peak_tflops);
        }
        pr_json_end_object(json);
    }
    pr_json_end_array(json);
}

void pr_json_write(const pr_table *table, GString *out) {
    pr_json_out json = {.out = out, .broken_depth = 2};
    pr_json_begin_object(&json, NULL);
    pr_json_put_int(&json, "format", FORMAT);
    pr_fields_write(&json, table_fields, table);
    pr_json_put_text(&json, "better", pr_better_name(table->better));
    pr_looks_write(&json, &table->looks);
    pr_measures_write(&json, table);
    pr_json_put_texts(&json, "x_names", table->x_names);
    write_lines(&json, table);
    pr_json_begin_array(&json, "points");
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t line = 0; line < table->line_count; line++) {
            pr_json_begin_object(&json, NULL);
            pr_json_put_x(&json, "x", table, row);
            pr_json_put_text(&json, "line", table->lines[line].name);
            pr_point_write_members(&json, pr_table_point(table, row, line));
            pr_json_end_object(&json);
        }
    }
    pr_json_end_array(&json);
    pr_json_end_object(&json);
}

bool pr_record_is(const json_t *root) {
    const json_t *format = json_object_get(root, "format");
    bool newer = json_number_value(format) > FORMAT;
    bool comparison = json_object_get(root, "summary") != NULL;
    return json_is_number(format) && !comparison &&
           (newer || json_object_get(root, "points") || json_object_get(root, "x_names"));
}

static bool check_format(const json_t *root, GError **error) {
    double format = pr_json_number(root, "format");
    if (format > FORMAT) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "it is in format %g, and this perf_report reads up to format %d; use a "
                       "newer perf_report, or read the CSV beside it",
                       format, FORMAT);
    }
    return format == FORMAT || pr_json_expected(error, "format", "1");
}

/* The list's names, borrowed from it, in an array that the caller frees. */
static const char **read_names(const json_t *root, const char *key, GError **error) {
    const json_t *list = json_object_get(root, key);
    size_t count = json_array_size(list);
    g_autofree const char **names = g_new0(const char *, count + 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool valid = count > 0 && count <= PR_MOST_COLUMNS;
    for (size_t i = 0; valid && i < count; i++) {
        names[i] = json_string_value(json_array_get(list, i));
        valid = names[i] && g_hash_table_add(seen, (char *)names[i]);
    }
    if (!valid) {
        pr_json_expected(error, key, "a list of 1 to 10,000 names, all different");
        return NULL;
    }
    return g_steal_pointer(&names);
}

static bool read_line(const json_t *object, pr_line *line, GError **error) {
    const char *colour = pr_json_text(object, "colour");
    const char *dash = pr_json_text(object, "dash");
    line->style.has_colour = colour != NULL;
    line->peak_tflops = fmax(pr_json_number(object, "peak_tflops"), 0);
    return (!colour || pr_colour_parse(colour, &line->style.rgb, error)) &&
           (!dash || pr_dash_parse(dash, &line->style.dash, error)) &&
           pr_fields_read(object, line_fields, line, error);
}

static bool read_heading(const json_t *root, pr_table *table, GError **error) {
    const json_t *better = json_object_get(root, "better");
    if (!pr_json_read_better(root, &table->better, error)) {
        return false;
    }
    const json_t *lines = json_object_get(root, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *object = json_array_get(lines, i);
        int line = pr_table_find_line(table, pr_json_text(object, "name"));
        if (line >= 0 && !read_line(object, &table->lines[line], error)) {
            g_prefix_error(error, "lines[%zu]: ", i);
            return false;
        }
    }
    if (!pr_fields_read(root, table_fields, table, error) ||
        !pr_looks_read(root, &table->looks, error) || !pr_measures_read(root, table, error)) {
        return false;
    }
    if (!better) {
        table->better = pr_unit_better(pr_unit_find(table->ylabel));
    }
    pr_table_mend_direction(table);
    if (table->baseline && pr_table_find_line(table, table->baseline) < 0) {
        return pr_json_expected(error, "baseline", "one of line_names");
    }
    return !table->plot_x || pr_table_find_x(table, table->plot_x) >= 0 ||
           pr_json_expected(error, "plot_x", "one of x_names");
}

static GPtrArray *read_x(const json_t *object, const pr_table *table, GError **error) {
    g_autoptr(GPtrArray) x = pr_values_new();
    bool valid = json_object_size(object) == table->x_count;
    for (size_t i = 0; valid && i < table->x_count; i++) {
        g_ptr_array_add(x, pr_json_value(json_object_get(object, table->x_names[i])));
        valid = x->pdata[i] != NULL;
    }
    if (!valid) {
        pr_json_expected(error, "x", "an object with a value for each of x_names, and no other");
        return NULL;
    }
    return g_steal_pointer(&x);
}

/* `seen` holds the index of each point that the file has given so far. */
static bool read_point(const json_t *object, pr_table *table, GHashTable *rows, GHashTable *seen,
                       GError **error) {
    int line = pr_table_find_line(table, pr_json_text(object, "line"));
    if (line < 0) {
        return pr_json_expected(error, "line", "one of line_names");
    }
    g_autoptr(GPtrArray) x = read_x(json_object_get(object, "x"), table, error);
    if (!x || !pr_check_point_count(table->row_count * table->line_count, error)) {
        return false;
    }
    size_t row_count = table->row_count;
    size_t row = pr_rows_place(rows, table, (pr_value **)x->pdata);
    for (size_t i = 0; row == row_count && i < table->line_count; i++) {
        pr_table_point(table, row, i)->status = PR_SKIPPED;
    }
    pr_point *point = pr_table_point(table, row, (size_t)line);
    if (!g_hash_table_add(seen, GSIZE_TO_POINTER(point - table->points))) {
        return pr_fail(error, PR_ERROR_INPUT, "an earlier point has this x and line; remove one");
    }
    return pr_point_read_members(object, point, error) &&
           (point->status != PR_OK || !isnan(point->y) ||
            pr_json_expected(error, "y", "a number where the status is ok"));
}

static bool read_points(const json_t *list, pr_table *table, GError **error) {
    g_autoptr(GHashTable) rows = pr_rows_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_point(json_array_get(list, i), table, rows, seen, error)) {
            g_prefix_error(error, "points[%zu]: ", i);
            return false;
        }
    }
    return json_is_array(list) || pr_json_expected(error, "points", "a list");
}

bool pr_record_read(const json_t *root, pr_input_file *input, GError **error) {
    g_autofree const char **x_names =
        check_format(root, error) ? read_names(root, "x_names", error) : NULL;
    g_autofree const char **line_names = x_names ? read_names(root, "line_names", error) : NULL;
    g_autoptr(pr_table) table = line_names ? pr_table_new(input->stem, x_names, line_names) : NULL;
    if (!table || !read_heading(root, table, error) ||
        !read_points(json_object_get(root, "points"), table, error)) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    g_ptr_array_add(input->tables, g_steal_pointer(&table));
    return true;
}
