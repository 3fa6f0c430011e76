#include "results/rows.h"

pr_table *pr_table_like(const pr_table *model, const char *const *x_names,
                        const char *const *line_names) {
    pr_table *table = pr_table_new(model->plot_name, x_names, line_names);
    table->full_name = g_strdup(model->full_name);
    table->xlabel = g_strdup(model->xlabel);
    table->ylabel = g_strdup(model->ylabel);
    table->plot_x = pr_table_find_x(table, model->plot_x) < 0 ? NULL : g_strdup(model->plot_x);
    table->baseline =
        pr_table_find_line(table, model->baseline) < 0 ? NULL : g_strdup(model->baseline);
    table->x_log = model->x_log;
    table->y_log = model->y_log;
    table->better = model->better;
    table->is_aside = model->is_aside;
    table->has_guessed_x = model->has_guessed_x;
    table->stopped = g_strdup(model->stopped);
    table->looks = model->looks;
    table->label = g_strdup(model->label);
    table->commit = g_strdup(model->commit);
    table->date = g_strdup(model->date);
    table->version = g_strdup(model->version);
    pr_map_update(table->args, model->args);
    pr_map_update(table->machine, model->machine);
    pr_map_update(table->device, model->device);
    pr_map_update(table->timing, model->timing);
    pr_map_update(table->env, model->env);
    return table;
}

static guint hash_key(const void *key) {
    return pr_value_hash(key);
}

static gboolean equal_keys(const void *a, const void *b) {
    return pr_value_equal(a, b);
}

GHashTable *pr_rows_new(void) {
    return g_hash_table_new_full(hash_key, equal_keys, (GDestroyNotify)pr_value_unref, NULL);
}

static void index_row(GHashTable *rows, const pr_table *table, size_t row) {
    pr_value *const *x = pr_table_x(table, row);
    if (table->x_count == 1) {
        g_hash_table_insert(rows, pr_value_ref(x[0]), GSIZE_TO_POINTER(row));
        return;
    }
    GPtrArray *items = pr_values_new();
    for (size_t i = 0; i < table->x_count; i++) {
        g_ptr_array_add(items, pr_value_ref(x[i]));
    }
    g_hash_table_insert(rows, pr_value_list_take(items), GSIZE_TO_POINTER(row));
}

GHashTable *pr_rows_of(const pr_table *table) {
    GHashTable *rows = pr_rows_new();
    for (size_t row = 0; row < table->row_count; row++) {
        index_row(rows, table, row);
    }
    return rows;
}

bool pr_rows_find(GHashTable *rows, const pr_table *table, pr_value *const *x, size_t *row) {
    pr_value list = {.kind = PR_LIST, .items = (pr_value **)x, .count = table->x_count};
    void *found = NULL;
    bool is_there =
        g_hash_table_lookup_extended(rows, table->x_count == 1 ? x[0] : &list, NULL, &found);
    *row = GPOINTER_TO_SIZE(found);
    return is_there;
}

size_t pr_rows_place(GHashTable *rows, pr_table *table, pr_value *const *x) {
    size_t row = 0;
    if (!pr_rows_find(rows, table, x, &row)) {
        row = pr_table_add_row(table, x);
        index_row(rows, table, row);
    }
    return row;
}

void pr_rows_skip_pending(pr_table *table) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (table->points[i].status == PR_PENDING) {
            table->points[i].status = PR_SKIPPED;
        }
    }
}
