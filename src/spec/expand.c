#include "spec/expand.h"

#include "base/suggest.h"
#include "spec/lines.h"
#include "spec/look_keys.h"
#include "spec/measure_keys.h"
#include "spec/names.h"
#include <string.h>

enum { MOST_HELD_VALUES = 10000000, TEXT_BYTES_A_VALUE = 64 };

typedef struct {
    const char *xlabel, *ylabel, *plot_x;
    const char *const *line_names;
    bool x_log, y_log;
    unsigned better;
} labels;

static const pr_key label_keys[] = {
    {"xlabel", pr_read_text, .offset = offsetof(labels, xlabel)},
    {"ylabel", pr_read_text, .offset = offsetof(labels, ylabel)},
    {"plot_x", pr_read_text, .offset = offsetof(labels, plot_x)},
    {"line_names", pr_read_texts, .offset = offsetof(labels, line_names)},
    {"x_log", pr_read_bool, .offset = offsetof(labels, x_log)},
    {"y_log", pr_read_bool, .offset = offsetof(labels, y_log)},
    {"better", pr_read_choice, offsetof(labels, better), .choices = pr_better_choices},
    {0},
};

static void chart_free(void *pointer) {
    pr_chart *chart = pointer;
    pr_table_free(chart->table);
    g_ptr_array_unref(chart->line_values);
    pr_measure_plan_clear(&chart->plan);
    g_free(chart);
}

GPtrArray *pr_charts_new(void) {
    return g_ptr_array_new_with_free_func(chart_free);
}

static char *file_stem(const char *path) {
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    g_autofree char *raw = name;
    return g_utf8_make_valid(raw, -1);
}

static char *read_plot_name(const pr_benchmark *benchmark, pr_reader reader, GError **error) {
    const pr_node *node = pr_key_value(benchmark->node, "plot_name");
    const pr_node *matrix = pr_key_value(benchmark->node, "matrix");
    g_autoptr(GHashTable) used = reader.used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *stem = file_stem(benchmark->spec->path);
    const char *text = node ? pr_reader_text(&reader, node, error) : stem;
    if (!text) {
        return NULL;
    }
    GString *name = g_string_new(*text ? text : stem);
    for (size_t i = 0; matrix && i < matrix->count; i++) {
        const char *key = matrix->keys[i]->text;
        if (!g_hash_table_contains(used, key)) {
            g_string_append_printf(name, "-%s=", key);
            pr_value_append(name, pr_map_get(reader.scope->names, key));
        }
    }
    return g_string_free(name, FALSE);
}

static bool read_line_values(pr_chart *chart, const pr_reader *reader, const char *plot_name,
                             GError **error) {
    const pr_node *node = chart->benchmark->node;
    const pr_node *values = pr_key_value(node, "line_vals");
    if (!values != !chart->benchmark->line_arg) {
        return pr_fail_at(error, (values ? values : pr_node_get(node, "line_arg"))->origin,
                          "line_arg and line_vals go together; add %s",
                          values ? "line_arg" : "line_vals");
    }
    if (!values) {
        g_ptr_array_add(chart->line_values, pr_value_text(plot_name));
        return true;
    }
    const pr_value *list = pr_reader_sweep(reader, values, error);
    if (list && list->count > PR_MOST_LINES) {
        return pr_fail_at(error, values->origin, "more than the limit of %d lines", PR_MOST_LINES);
    }
    for (size_t i = 0; list && i < list->count; i++) {
        g_ptr_array_add(chart->line_values, pr_value_ref(list->items[i]));
    }
    return list != NULL;
}

static bool make_table(pr_chart *chart, const char *plot_name, const labels *given,
                       GError **error) {
    const pr_node *node = chart->benchmark->node;
    const pr_node *named = pr_key_value(node, given->line_names ? "line_names" : "line_vals");
    guint count = chart->line_values->len;
    if (given->line_names && g_strv_length((char **)given->line_names) != count) {
        return pr_fail_at(error, named->origin,
                          "there are %u line names for %u lines; give one "
                          "for each",
                          g_strv_length((char **)given->line_names), count);
    }
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = given->line_names ? g_strdup(given->line_names[i])
                                                  : pr_value_format(chart->line_values->pdata[i]);
        if (!*name || g_strv_contains((const char *const *)names, name)) {
            return pr_fail_at(error, named->origin,
                              "the line name '%s' is %s; give each line its own in line_names",
                              name, *name ? "repeated" : "empty");
        }
        names[i] = g_steal_pointer(&name);
    }
    pr_table *table = chart->table = pr_table_new(
        plot_name, (const char *const *)chart->benchmark->x_names, (const char *const *)names);
    table->xlabel = given->xlabel && *given->xlabel ? g_strdup(given->xlabel) : NULL;
    table->ylabel = given->ylabel && *given->ylabel ? g_strdup(given->ylabel) : NULL;
    table->plot_x = g_strdup(given->plot_x);
    table->x_log = given->x_log;
    table->y_log = given->y_log;
    table->better = pr_key_value(node, "better") ? PR_BETTER_HIGHER + given->better
                                                 : pr_label_better(table->ylabel);
    if (table->plot_x && pr_table_find_x(table, table->plot_x) < 0) {
        g_autofree char *hint = pr_suggest(table->plot_x, (const char *const *)table->x_names);
        return pr_fail_at(error, pr_node_get(node, "plot_x")->origin,
                          "plot_x '%s' is not an x name; %s", table->plot_x, hint);
    }
    return true;
}

static bool add_row(pr_table *table, const pr_node *node, const pr_value *entry, GError **error) {
    bool is_list = entry->kind == PR_LIST;
    if (is_list && entry->count != table->x_count) {
        g_autofree char *shown = pr_value_format(entry);
        return pr_fail_at(error, node->origin,
                          "the x row %.80s has %zu values for %zu x names; give one for each, or a "
                          "single value for all",
                          shown, entry->count, table->x_count);
    }
    g_autofree pr_value **x = g_new(pr_value *, table->x_count);
    for (size_t i = 0; i < table->x_count; i++) {
        x[i] = is_list ? entry->items[i] : (pr_value *)entry;
    }
    pr_table_add_row(table, x);
    return true;
}

static bool read_rows(pr_chart *chart, const pr_reader *reader, size_t room, GError **error) {
    pr_table *table = chart->table;
    const pr_node *node = pr_key_value(chart->benchmark->node, "x_vals");
    if (!node) {
        return pr_fail_at(error, chart->benchmark->node->origin,
                          "the benchmark needs x_vals, as in x_vals: [1024, 2048]");
    }
    const pr_value *rows = pr_reader_sweep(reader, node, error);
    if (!rows) {
        return false;
    }
    if (rows->count * table->line_count > room) {
        return pr_fail_at(error, node->origin,
                          "more than the limit of 1,000,000 points in a description; split it");
    }
    for (size_t i = 0; i < rows->count; i++) {
        if (!add_row(table, node, rows->items[i], error)) {
            return false;
        }
    }
    size_t earlier = 0;
    size_t later = 0;
    if (pr_table_find_repeat(table, &earlier, &later)) {
        g_autofree char *shown = pr_table_format_x(table, later);
        return pr_fail_at(error, node->origin,
                          "x_vals repeats %s (entries %zu and %zu); remove one", shown, earlier + 1,
                          later + 1);
    }
    return true;
}

static bool read_measures(pr_chart *chart, const pr_reader *reader, GError **error) {
    if (!pr_measure_plan_read(&chart->plan, chart->benchmark, reader, error)) {
        return false;
    }
    for (guint i = 0; i < chart->plan.measures->len; i++) {
        const pr_planned_measure *planned = chart->plan.measures->pdata[i];
        g_ptr_array_add(chart->table->measures, pr_measure_copy(planned->measure));
    }
    return true;
}

/* `names` holds the matrix values, and gains the fixed args. */
static bool read_chart(pr_chart *chart, pr_map *names, size_t room, GError **error) {
    const pr_benchmark *benchmark = chart->benchmark;
    g_auto(pr_context) context;
    pr_context_init(&context, benchmark, chart->target, names);
    const pr_reader *reader = &context.reader;
    if (!pr_names_add_args(benchmark, chart->target, true, names, error)) {
        return false;
    }
    labels given = {0};
    g_autofree char *plot_name = read_plot_name(benchmark, *reader, error);
    if (!plot_name || !pr_keys_read(reader, benchmark->node, label_keys, &given, error) ||
        !read_line_values(chart, reader, plot_name, error) ||
        !make_table(chart, plot_name, &given, error)) {
        return false;
    }
    pr_map_update(chart->table->args, names);
    if (!pr_lines_read(chart, reader, error) || !read_measures(chart, reader, error)) {
        return false;
    }
    return pr_look_keys_read(reader, benchmark->node, &chart->table->looks, error) &&
           read_rows(chart, reader, room, error);
}

/* The values of each matrix key. They may use the args that use no matrix value themselves. */
static GPtrArray *read_matrix(const pr_benchmark *benchmark, const pr_target *target,
                              GError **error) {
    const pr_node *matrix = pr_key_value(benchmark->node, "matrix");
    g_autoptr(pr_map) args = pr_names_plain_args(benchmark, target);
    g_auto(pr_context) context;
    pr_context_init(&context, benchmark, target, args);
    g_autoptr(GPtrArray) axes = pr_values_new();
    for (size_t i = 0; matrix && i < matrix->count; i++) {
        const pr_value *values = pr_reader_sweep(&context.reader, matrix->items[i], error);
        if (!values) {
            return NULL;
        }
        g_ptr_array_add(axes, pr_value_ref(values));
    }
    return g_steal_pointer(&axes);
}

static size_t points_in(const pr_chart *chart) {
    return chart->table->row_count * chart->table->line_count;
}

static size_t count_values(const pr_value *value) {
    size_t count = 1;
    for (size_t i = 0; value->kind == PR_LIST && i < value->count && count <= MOST_HELD_VALUES;
         i++) {
        count += count_values(value->items[i]);
    }
    return count + (value->kind == PR_TEXT ? strlen(value->text) / TEXT_BYTES_A_VALUE : 0);
}

/* The values that a chart keeps in its args and inside its lines and x values. */
static size_t values_in(const pr_chart *chart) {
    const pr_table *table = chart->table;
    size_t count = 0;
    for (size_t i = 0; i < table->args->count && count <= MOST_HELD_VALUES; i++) {
        count += count_values(table->args->entries[i].value);
    }
    for (guint i = 0; i < chart->line_values->len && count <= MOST_HELD_VALUES; i++) {
        count += count_values(chart->line_values->pdata[i]) - 1;
    }
    for (size_t i = 0; i < table->row_count * table->x_count && count <= MOST_HELD_VALUES; i++) {
        count += count_values(table->x[i]) - 1;
    }
    return count;
}

bool pr_charts_expand(const pr_benchmark *benchmark, const pr_target *target, GPtrArray *charts,
                      GError **error) {
    const pr_node *matrix = pr_key_value(benchmark->node, "matrix");
    g_autoptr(GPtrArray) axes = read_matrix(benchmark, target, error);
    if (!axes) {
        return false;
    }
    size_t total = 1;
    for (guint i = 0; i < axes->len; i++) {
        total = MIN(total * ((pr_value *)axes->pdata[i])->count, PR_MOST_CHARTS + 1);
    }
    if (charts->len + total > PR_MOST_CHARTS) {
        return pr_fail_at(error, (matrix ? matrix : benchmark->node)->origin,
                          "more than the limit of 10,000 charts; split the description");
    }
    size_t room = PR_MOST_POINTS;
    for (guint i = 0; i < charts->len; i++) {
        const pr_chart *earlier = charts->pdata[i];
        room -= earlier->benchmark->spec == benchmark->spec ? points_in(earlier) : 0;
    }
    for (size_t combination = 0; combination < total; combination++) {
        g_autoptr(pr_map) names = pr_map_new();
        for (size_t i = 0, period = total; i < axes->len; i++) {
            const pr_value *axis = axes->pdata[i];
            period /= axis->count;
            pr_map_set(names, matrix->keys[i]->text,
                       pr_value_ref(axis->items[combination / period % axis->count]));
        }
        pr_chart *chart = g_new(pr_chart, 1);
        *chart = (pr_chart){benchmark, target, NULL, pr_values_new(), .reference = -1};
        g_ptr_array_add(charts, chart);
        if (!read_chart(chart, names, room, error)) {
            return false;
        }
        room -= points_in(chart);
        benchmark->spec->held_values += values_in(chart);
        if (benchmark->spec->held_values > MOST_HELD_VALUES) {
            return pr_fail_at(error, (matrix ? matrix : benchmark->node)->origin,
                              "the charts' args hold more than the limit of 10,000,000 values in "
                              "all; shorten the lists, or split the description");
        }
    }
    return true;
}
