#include "spec/look_file.h"

#include "base/suggest.h"
#include "results/restyle.h"
#include "spec/lines.h"
#include "spec/load.h"
#include "spec/look_keys.h"
#include "spec/measure_keys.h"
#include "spec/yaml.h"
#include <fnmatch.h>

typedef struct {
    const char *plot_name, *xlabel, *ylabel, *plot_x;
    const char *const *line_vals, *const *line_names;
    bool x_log, y_log;
    unsigned better;
} labels;

static const pr_key label_keys[] = {
    {"plot_name", pr_read_text, .offset = offsetof(labels, plot_name)},
    {"xlabel", pr_read_text, .offset = offsetof(labels, xlabel)},
    {"ylabel", pr_read_text, .offset = offsetof(labels, ylabel)},
    {"plot_x", pr_read_text, .offset = offsetof(labels, plot_x)},
    {"line_vals", pr_read_texts, .offset = offsetof(labels, line_vals)},
    {"line_names", pr_read_texts, .offset = offsetof(labels, line_names)},
    {"x_log", pr_read_bool, .offset = offsetof(labels, x_log)},
    {"y_log", pr_read_bool, .offset = offsetof(labels, y_log)},
    {"better", pr_read_choice, offsetof(labels, better), .choices = pr_better_choices},
    {.name = "styles"},
    {.name = "baseline"},
    {.name = "guides"},
    {0},
};

static GPtrArray *read_documents(const char *path, GError **error) {
    g_autofree char *text = pr_yaml_read(path, error);
    return text ? pr_yaml_parse(text, path, error) : NULL;
}

bool pr_is_look_file(const char *path) {
    g_autoptr(GPtrArray) documents = read_documents(path, NULL);
    bool is_one = documents && documents->len > 0;
    for (guint i = 0; is_one && i < documents->len; i++) {
        const pr_node *map = documents->pdata[i];
        is_one = map->kind == PR_NODE_MAP && !pr_node_key(map, "x_names") &&
                 !pr_node_key(map, "x_vals") && !pr_node_key(map, "benchmarks");
    }
    return is_one;
}

static bool check_keys(const pr_node *map, GError **error) {
    if (!pr_keys_check(map, pr_benchmark_keys, error)) {
        return false;
    }
    for (size_t i = 0; i < map->count; i++) {
        const char *name = map->keys[i]->text;
        if (name[0] != '.' && !pr_keys_find(label_keys, name) && !pr_look_key_find(name)) {
            return pr_fail_at(error, map->keys[i]->origin,
                              "'%s' is no label or look; remove it, or add x_names and x_vals to "
                              "make this a whole description",
                              name);
        }
    }
    return true;
}

static bool is_for(const pr_node *map, const pr_table *table) {
    const pr_node *name = pr_key_value(map, "plot_name");
    return !name || !name->text || g_str_equal(name->text, table->plot_name) ||
           fnmatch(name->text, table->plot_name, 0) == 0;
}

static void add_name(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        g_ptr_array_add(names, g_strdup(name));
    }
}

/* The lines that `styles` counts through: those that the file lists, or else the table's. Those of
 * the other tables follow, so that `baseline` and `guides` may name a line that only some have. */
static GPtrArray *line_list(const char *const *listed, const pr_table *table,
                            const GPtrArray *tables) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (; listed && *listed; listed++) {
        add_name(names, *listed);
    }
    for (guint i = 0; i <= tables->len; i++) {
        const pr_table *each = i ? tables->pdata[i - 1] : table;
        for (size_t line = 0; line < each->line_count && names->len < PR_MOST_LINES; line++) {
            add_name(names, each->lines[line].name);
        }
    }
    return names;
}

/* With line_vals, line_names gives those lines of the results their new names. */
static bool rename_lines(const pr_node *map, const labels *given, pr_table *table, GError **error) {
    if (!given->line_vals || !given->line_names) {
        return true;
    }
    pr_origin origin = pr_node_get(map, "line_names")->origin;
    if (g_strv_length((char **)given->line_vals) != g_strv_length((char **)given->line_names)) {
        return pr_fail_at(error, origin, "give one name for each of line_vals");
    }
    int baseline = pr_table_find_line(table, table->baseline);
    for (pr_line *line = table->lines; line < table->lines + table->line_count; line++) {
        size_t i = 0;
        while (given->line_vals[i] && !g_str_equal(given->line_vals[i], line->name)) {
            i++;
        }
        if (given->line_vals[i]) {
            g_free(line->name);
            line->name = g_strdup(given->line_names[i]);
        }
        if (!*line->name || pr_table_find_line(table, line->name) < line - table->lines) {
            return pr_fail_at(error, origin,
                              "the line name '%s' is empty or repeated; give each line its own",
                              line->name);
        }
    }
    g_free(table->baseline);
    table->baseline = baseline < 0 ? NULL : g_strdup(table->lines[baseline].name);
    return true;
}

static bool has_line(const GPtrArray *tables, const char *name) {
    for (guint i = 0; i < tables->len; i++) {
        if (pr_table_find_line(tables->pdata[i], name) >= 0) {
            return true;
        }
    }
    return false;
}

static bool check_names(const pr_node *map, const labels *given, const pr_table *table,
                        const GPtrArray *tables, GError **error) {
    const char *const *listed = given->line_vals ? given->line_vals : given->line_names;
    for (size_t i = 0; listed && listed[i]; i++) {
        if (!has_line(tables, listed[i])) {
            return pr_fail_at(
                error, pr_node_get(map, given->line_vals ? "line_vals" : "line_names")->origin,
                "the results have no line '%s'; list their own names in line_vals, and any new "
                "ones in line_names",
                listed[i]);
        }
    }
    g_autofree char *hint =
        given->plot_x ? pr_suggest(given->plot_x, (const char *const *)table->x_names) : NULL;
    return !given->plot_x || pr_table_find_x(table, given->plot_x) >= 0 ||
           pr_fail_at(error, pr_node_get(map, "plot_x")->origin,
                      "plot_x '%s' is not an x name of '%s'; %s", given->plot_x, table->plot_name,
                      hint);
}

/* What the file leaves out stays as the table has it. */
static pr_table *new_outline(const pr_node *map, const labels *given, const pr_table *table,
                             GPtrArray *names) {
    g_ptr_array_add(names, NULL);
    pr_table *outline = pr_table_new(table->plot_name, (const char *const *)table->x_names,
                                     (const char *const *)names->pdata);
    outline->xlabel = g_strdup(given->xlabel);
    outline->ylabel = g_strdup(given->ylabel ? given->ylabel : table->ylabel);
    outline->plot_x = g_strdup(given->plot_x);
    outline->x_log = given->x_log;
    outline->y_log = given->y_log;
    outline->better =
        pr_key_value(map, "better") ? PR_BETTER_HIGHER + given->better : PR_BETTER_UNKNOWN;
    for (size_t i = 0; !pr_key_value(map, "styles") && i < table->line_count; i++) {
        int line = pr_table_find_line(outline, table->lines[i].name);
        if (line >= 0) {
            outline->lines[line].style = table->lines[i].style;
        }
    }
    return outline;
}

static bool restyle(const pr_benchmark *benchmark, const pr_reader *reader, const labels *given,
                    pr_table *table, const GPtrArray *tables, GError **error) {
    g_autoptr(GPtrArray) names =
        line_list(given->line_vals ? given->line_vals : given->line_names, table, tables);
    g_autoptr(pr_table) outline = new_outline(benchmark->node, given, table, names);
    g_autoptr(GPtrArray) values = pr_values_new();
    for (size_t i = 0; i < outline->line_count; i++) {
        g_ptr_array_add(values, pr_value_text(outline->lines[i].name));
    }
    pr_chart chart = {.benchmark = benchmark, .table = outline, .line_values = values};
    if (!pr_lines_read(&chart, reader, error) ||
        !pr_look_keys_read(reader, benchmark->node, &outline->looks, error)) {
        return false;
    }
    if (!pr_restyle(table, outline, error)) {
        return pr_locate(error, benchmark->node->origin);
    }
    table->better = outline->better ? outline->better : table->better;
    return true;
}

/* Every table is checked before any has its lines renamed. */
typedef enum { CHECK, RESTYLE, RENAME, STEPS } step;

static bool take_step(step which, const pr_benchmark *benchmark, pr_table *table,
                      const GPtrArray *tables, GError **error) {
    g_autoptr(pr_target) target = pr_target_new(table->device);
    g_auto(pr_context) context;
    pr_context_init(&context, benchmark, target, table->args);
    labels given = {.x_log = table->x_log, .y_log = table->y_log};
    if (!pr_keys_read(&context.reader, benchmark->node, label_keys, &given, error)) {
        return false;
    }
    switch (which) {
    case CHECK:
        return check_names(benchmark->node, &given, table, tables, error);
    case RESTYLE:
        return restyle(benchmark, &context.reader, &given, table, tables, error);
    default:
        return rename_lines(benchmark->node, &given, table, error);
    }
}

static bool apply_document(const pr_benchmark *benchmark, const GPtrArray *tables, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        if (is_for(benchmark->node, tables->pdata[i])) {
            g_ptr_array_add(chosen, tables->pdata[i]);
        }
    }
    if (chosen->len == 0) {
        const pr_node *name = pr_node_get(benchmark->node, "plot_name");
        return pr_fail_at(
            error, name->origin,
            "no chart of the results is named '%s'; leave plot_name out to style them all",
            name->text);
    }
    for (step which = CHECK; which < STEPS; which++) {
        for (guint i = 0; i < chosen->len; i++) {
            if (!take_step(which, benchmark, chosen->pdata[i], chosen, error)) {
                return false;
            }
        }
    }
    return true;
}

bool pr_look_file_apply(const char *path, const GPtrArray *tables, GError **error) {
    g_autoptr(GPtrArray) documents = read_documents(path, error);
    pr_spec spec = {0};
    pr_reader_cache_init(&spec.cache, path, NULL);
    bool fine = documents != NULL;
    for (guint i = 0; fine && i < documents->len; i++) {
        pr_benchmark benchmark = {.spec = &spec, .node = documents->pdata[i]};
        fine = check_keys(benchmark.node, error) && apply_document(&benchmark, tables, error);
    }
    pr_reader_cache_clear(&spec.cache);
    return fine;
}
