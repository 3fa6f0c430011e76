#include "diff_report/lines_alike.h"

#include "diff/unit_words.h"
#include "results/names.h"
#include "results/rows.h"
#include "sheet/pivot.h"
#include <string.h>

/* Each x is tried in turn, at a cost that grows with their number. */
enum { MOST_X = 64 };

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The x names but for that of `column`, in a list that ends with NULL and borrows them. */
static const char **names_without(const pr_table *table, size_t column) {
    const char **names = g_new0(const char *, table->x_count + 1);
    for (size_t i = 0, count = 0; i < table->x_count; i++) {
        if (i != column) {
            names[count++] = table->x_names[i];
        }
    }
    return names;
}

/* What a table has in common with its partners: those x names, and in a folder its name. */
static char *shape_of(const pr_diff_run *run, const pr_table *table, size_t column) {
    g_autofree const char **names = names_without(table, column);
    qsort(names, g_strv_length((char **)names), sizeof *names, by_text);
    g_autofree char *joined = g_strjoinv("\n", (char **)names);
    return g_strconcat(run->is_file ? "" : table->plot_name, "\n", joined, NULL);
}

/* From each shape to its lines, and from each of those to the number of tables that have it. */
static GHashTable *list_lines(const pr_diff_run *runs, size_t count) {
    GHashTable *shapes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        for (guint i = 0; i < run->tables->len; i++) {
            const pr_table *table = run->tables->pdata[i];
            g_autofree char *shape = shape_of(run, table, table->x_count);
            GHashTable *lines = g_hash_table_lookup(shapes, shape);
            if (!lines) {
                lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
                g_hash_table_insert(shapes, g_steal_pointer(&shape), lines);
            }
            for (size_t k = 0; k < table->line_count; k++) {
                size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(lines, table->lines[k].name));
                g_hash_table_insert(lines, g_strdup(table->lines[k].name),
                                    GSIZE_TO_POINTER(before + 1));
            }
        }
    }
    return shapes;
}

static bool is_among(GHashTable *lines, const pr_value *value) {
    return lines && value->kind == PR_TEXT && g_hash_table_contains(lines, value->text);
}

/* An only line's name says what was measured. Among several lines the label says that, and ends
 * the chart's name if the file has other charts. */
static void label_as(pr_table *table, const char *line) {
    if (table->ylabel && pr_label_factor(line, table->ylabel) != 1) {
        return;
    }
    g_autofree char *ending = g_strconcat("-", table->ylabel, NULL);
    if (table->ylabel && g_str_has_suffix(table->plot_name, ending)) {
        int stem = (int)(strlen(table->plot_name) - strlen(ending));
        pr_table_rename(table, g_strdup_printf("%.*s-%s", stem, table->plot_name, line));
    }
    g_free(table->ylabel);
    table->ylabel = g_strdup(line);
}

/* If a constant of the table is one of `lines`, it becomes the name of its only line. */
static void name_by_constant(pr_table *table, GHashTable *lines) {
    pr_map *others = pr_map_new();
    bool is_named = false;
    for (size_t i = 0; i < table->args->count; i++) {
        const pr_entry *each = &table->args->entries[i];
        if (!is_named && is_among(lines, each->value)) {
            label_as(table, table->lines->name);
            g_free(table->lines->name);
            table->lines->name = g_strdup(each->value->text);
            is_named = true;
        } else {
            pr_map_set(others, each->name, pr_value_ref(each->value));
        }
    }
    pr_map_free(table->args);
    table->args = others;
}

/* The column's values in the order first seen, which the array borrows; none unless all are text
 * and one is among `lines`. `places` gets each row's index among them. */
static GPtrArray *values_of(const pr_table *table, size_t column, GHashTable *lines,
                            guint *places) {
    GPtrArray *values = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool any_is_line = false;
    for (size_t row = 0; row < table->row_count; row++) {
        const pr_value *value = pr_table_x(table, row)[column];
        if (value->kind != PR_TEXT) {
            any_is_line = false;
            break;
        }
        if (!g_hash_table_contains(seen, value->text)) {
            g_hash_table_insert(seen, value->text, GUINT_TO_POINTER(values->len));
            g_ptr_array_add(values, value->text);
            any_is_line |= is_among(lines, value);
        }
        places[row] = GPOINTER_TO_UINT(g_hash_table_lookup(seen, value->text));
    }
    g_ptr_array_set_size(values, any_is_line ? (int)values->len : 0);
    return values;
}

/* The table with a line for each value of the column; NULL if that would be mostly gaps. */
static pr_table *spread_out(const pr_table *table, size_t column, GHashTable *lines) {
    g_autofree guint *places = g_new(guint, table->row_count);
    g_autoptr(GPtrArray) values = values_of(table, column, lines, places);
    if (values->len == 0) {
        return NULL;
    }
    g_ptr_array_add(values, NULL);
    g_autofree const char **x_names = names_without(table, column);
    g_autoptr(pr_table) wide = pr_table_like(table, x_names, (const char *const *)values->pdata);
    label_as(wide, table->lines->name);
    g_autoptr(GHashTable) rows = pr_rows_new();
    g_autofree pr_value **x = g_new(pr_value *, wide->x_count);
    size_t most = MAX(PR_SMALL_TABLE, PR_MOST_CELLS_FOR_A_POINT * table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t i = 0; i < wide->x_count; i++) {
            x[i] = pr_table_x(table, row)[i + (i >= column)];
        }
        size_t place = pr_rows_place(rows, wide, x);
        if (wide->row_count * wide->line_count > most) {
            return NULL;
        }
        *pr_table_point(wide, place, places[row]) = pr_point_copy(pr_table_point(table, row, 0));
        wide->lines[places[row]].y_step = table->lines->y_step;
    }
    pr_rows_skip_pending(wide);
    return g_steal_pointer(&wide);
}

static void make_alike(const pr_diff_run *run, guint index, GHashTable *shapes, size_t run_count) {
    pr_table *table = run->tables->pdata[index];
    g_autofree char *shape = shape_of(run, table, table->x_count);
    GHashTable *lines = g_hash_table_lookup(shapes, shape);
    if (GPOINTER_TO_SIZE(g_hash_table_lookup(lines, table->lines->name)) >= run_count) {
        return;
    }
    name_by_constant(table, lines);
    for (size_t column = 0; table->x_count > 1 && column < table->x_count; column++) {
        g_autofree char *narrower = shape_of(run, table, column);
        GHashTable *others = g_hash_table_lookup(shapes, narrower);
        pr_table *wide = others ? spread_out(table, column, others) : NULL;
        if (wide) {
            run->tables->pdata[index] = wide;
            pr_table_free(table);
            return;
        }
    }
}

/* A description names its lines itself. */
void pr_runs_make_lines_alike(const pr_diff_run *runs, size_t count) {
    g_autoptr(GHashTable) shapes = count > 1 ? list_lines(runs, count) : NULL;
    for (const pr_diff_run *run = runs; shapes && run < runs + count; run++) {
        for (guint i = 0; i < run->tables->len; i++) {
            const pr_table *table = run->tables->pdata[i];
            if (table->line_count == 1 && !table->version && table->measures->len == 0 &&
                table->x_count <= MOST_X) {
                make_alike(run, i, shapes, count);
            }
        }
    }
}
