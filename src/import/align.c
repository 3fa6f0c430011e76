#include "import/align.h"

#include "base/file_name.h"
#include "import/gbench_name.h"
#include "sheet/pivot.h"
#include <string.h>

static GHashTable *new_names(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static GHashTable *chart_names(const GPtrArray *tables) {
    GHashTable *names = new_names();
    for (guint i = 0; i < tables->len; i++) {
        g_hash_table_insert(names, g_strdup(((pr_table *)tables->pdata[i])->plot_name), NULL);
    }
    return names;
}

/* A chart may be named after its file, whose name differs from run to run. */
static char *part_key(const char *chart, const char *stem, const char *line) {
    bool has_stem = g_str_has_prefix(chart, stem) && strchr("-", chart[strlen(stem)]);
    g_autofree char *plain = pr_gbench_without_settings(line);
    return g_strconcat(chart + (has_stem ? strlen(stem) : 0), "\xFF", plain, NULL);
}

/* A part is named CHART-LINE, and has that one line. Adds those of a run that lacks CHART. */
static void list_parts(const pr_read_run *run, GHashTable *parts) {
    g_autoptr(GHashTable) names = chart_names(run->tables);
    g_autofree char *stem = pr_file_stem(run->path);
    for (guint i = 0; i < run->tables->len; i++) {
        const pr_table *table = run->tables->pdata[i];
        g_autofree char *ending = pr_pivot_part_name("", table->lines->name);
        if (table->line_count > 1 || !g_str_has_suffix(table->plot_name, ending)) {
            continue;
        }
        g_autofree char *chart =
            g_strndup(table->plot_name, strlen(table->plot_name) - strlen(ending));
        if (!g_hash_table_contains(names, chart)) {
            g_hash_table_insert(parts, part_key(chart, stem, table->lines->name), NULL);
        }
    }
}

/* Files have other reasons for such names, as a chart for each unit; those come in few. */
static bool is_split_elsewhere(const pr_table *table, const char *stem, GHashTable *parts) {
    size_t found = 0;
    for (size_t i = 0; i < table->line_count; i++) {
        g_autofree char *key = part_key(table->plot_name, stem, table->lines[i].name);
        found += g_hash_table_contains(parts, key) != 0;
    }
    return found > 0 && g_hash_table_size(parts) > PR_MOST_CELLS_FOR_A_POINT;
}

static pr_table *part_of(const pr_table *table, size_t line) {
    pr_table *part = pr_pivot_table_like(table, (const char *[]){table->lines[line].name, NULL});
    g_free(part->plot_name);
    part->plot_name = pr_pivot_part_name(table->plot_name, table->lines[line].name);
    part->lines->y_step = table->lines[line].y_step;
    for (size_t row = 0; row < table->row_count; row++) {
        const pr_point *point = pr_table_point(table, row, line);
        if (point->status != PR_SKIPPED || pr_point_detail(point)->message) {
            size_t place = pr_table_add_row(part, pr_table_x(table, row));
            *pr_table_point(part, place, 0) = pr_point_copy(point);
        }
    }
    return part;
}

static void split_run(const pr_read_run *run, GHashTable *parts) {
    g_autofree char *stem = pr_file_stem(run->path);
    gsize count = 0;
    g_autofree pr_table **tables = (pr_table **)g_ptr_array_steal(run->tables, &count);
    for (gsize i = 0; i < count; i++) {
        if (!is_split_elsewhere(tables[i], stem, parts)) {
            g_ptr_array_add(run->tables, tables[i]);
            continue;
        }
        for (size_t line = 0; line < tables[i]->line_count; line++) {
            g_ptr_array_add(run->tables, part_of(tables[i], line));
        }
        pr_table_free(tables[i]);
    }
}

void pr_align_split_charts(const pr_read_run *runs, size_t count) {
    g_autoptr(GHashTable) parts = new_names();
    for (size_t i = 0; i < count; i++) {
        list_parts(&runs[i], parts);
    }
    for (size_t i = 0; i < count && g_hash_table_size(parts) > 0; i++) {
        split_run(&runs[i], parts);
    }
}

/* Returns another name to take the place of this one, or NULL. */
typedef const char *name_visitor(const char *name, void *data);

static void visit_text(char **name, name_visitor *visit, void *data) {
    const char *other = visit(*name, data);
    if (other) {
        g_free(*name);
        *name = g_strdup(other);
    }
}

/* A benchmark with no arguments is a row of the x "benchmark". */
static void visit_names(const pr_read_run *run, name_visitor *visit, void *data) {
    for (guint i = 0; i < run->tables->len; i++) {
        pr_table *table = run->tables->pdata[i];
        visit_text(&table->plot_name, visit, data);
        for (size_t line = 0; line < table->line_count; line++) {
            visit_text(&table->lines[line].name, visit, data);
        }
        bool has_names = table->x_count == 1 && g_str_equal(table->x_names[0], "benchmark");
        for (size_t row = 0; has_names && row < table->row_count; row++) {
            const char *other =
                table->x[row]->kind == PR_TEXT ? visit(table->x[row]->text, data) : NULL;
            if (other) {
                pr_value_unref(table->x[row]);
                table->x[row] = pr_value_text(other);
            }
        }
    }
}

typedef struct {
    GHashTable *spellings; /* by name without settings; NULL where a run has two */
    GHashTable *own;       /* the same for one run */
    char *example;
} settings;

static const char *find_settings(const char *name, void *data) {
    char *plain = strchr(name, '/') ? pr_gbench_without_settings(name) : NULL;
    if (plain && !g_str_equal(plain, name)) {
        g_hash_table_insert(((settings *)data)->spellings, g_steal_pointer(&plain), g_strdup(name));
    }
    g_free(plain);
    return NULL;
}

static const char *choose_spelling(const char *name, void *data) {
    settings *found = data;
    g_autofree char *plain = pr_gbench_without_settings(name);
    if (g_hash_table_lookup(found->spellings, plain)) {
        const char *earlier = g_hash_table_lookup(found->own, plain);
        bool is_second = earlier && !g_str_equal(earlier, name);
        g_hash_table_insert(found->spellings, g_strdup(plain), is_second ? NULL : g_strdup(name));
        g_hash_table_insert(found->own, g_strdup(plain), g_strdup(name));
    }
    return NULL;
}

static const char *respell(const char *name, void *data) {
    settings *found = data;
    g_autofree char *plain = pr_gbench_without_settings(name);
    const char *chosen = g_hash_table_lookup(found->spellings, plain);
    if (chosen && !found->example && !g_str_equal(chosen, name)) {
        found->example = g_strdup_printf(
            "benchmarks were run with other settings, and are still compared: '%s' is now '%s'",
            name, chosen);
    }
    return chosen;
}

void pr_align_settings(const pr_read_run *runs, size_t count, GPtrArray *notes) {
    g_autoptr(GHashTable) spellings = new_names();
    g_autoptr(GHashTable) own = new_names();
    settings found = {spellings, own, NULL};
    for (size_t i = 0; i < count; i++) {
        visit_names(&runs[i], find_settings, &found);
    }
    if (g_hash_table_size(spellings) == 0) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        g_hash_table_remove_all(own);
        visit_names(&runs[i], choose_spelling, &found);
    }
    for (size_t i = 0; i < count; i++) {
        visit_names(&runs[i], respell, &found);
    }
    if (notes && found.example) {
        g_ptr_array_add(notes, g_steal_pointer(&found.example));
    }
    g_free(found.example);
}
