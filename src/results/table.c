#include "results/table.h"

#include "base/large.h"
#include <math.h>

pr_table *pr_table_new(const char *plot_name, const char *const *x_names,
                       const char *const *line_names) {
    pr_table *table = g_new0(pr_table, 1);
    table->plot_name = g_strdup(plot_name);
    table->args = pr_map_new();
    table->machine = pr_map_new();
    table->device = pr_map_new();
    table->timing = pr_map_new();
    table->env = pr_map_new();
    table->measures = pr_measures_new();
    table->x_names = g_strdupv((char **)x_names);
    table->x_count = g_strv_length(table->x_names);
    table->line_count = g_strv_length((char **)line_names);
    table->lines = g_new0(pr_line, table->line_count);
    for (size_t i = 0; i < table->line_count; i++) {
        table->lines[i].name = g_strdup(line_names[i]);
        table->lines[i].timing = pr_map_new();
    }
    return table;
}

void pr_table_free(pr_table *table) {
    if (!table) {
        return;
    }
    for (size_t i = 0; i < table->row_count * table->x_count; i++) {
        pr_value_unref(table->x[i]);
    }
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_detail_free(table->points[i].detail);
    }
    for (size_t i = 0; i < table->line_count; i++) {
        g_free(table->lines[i].name);
        pr_map_free(table->lines[i].timing);
    }
    pr_map *maps[] = {table->args, table->machine, table->device, table->timing, table->env};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        pr_map_free(maps[i]);
    }
    void *blocks[] = {table->plot_name, table->xlabel, table->ylabel, table->plot_x,
                      table->baseline,  table->label,  table->commit, table->date,
                      table->version,   table->lines,  table->x,      table->points,
                      table->full_name, table->stopped};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        g_free(blocks[i]);
    }
    g_ptr_array_unref(table->measures);
    g_strfreev(table->y_sources);
    g_strfreev(table->x_names);
    g_free(table);
}

GPtrArray *pr_tables_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)pr_table_free);
}

void pr_table_reserve(pr_table *table, size_t rows) {
    if (rows > table->row_capacity) {
        table->row_capacity = rows;
        table->x = pr_large_renew(table->x, rows * table->x_count, sizeof(pr_value *));
        table->points = pr_large_renew(table->points, rows * table->line_count, sizeof(pr_point));
    }
}

size_t pr_table_add_row(pr_table *table, pr_value *const *x) {
    if (table->row_count == table->row_capacity) {
        pr_table_reserve(table, MAX(16, table->row_capacity * 2));
    }
    size_t row = table->row_count++;
    for (size_t i = 0; i < table->x_count; i++) {
        table->x[row * table->x_count + i] = pr_value_ref(x[i]);
    }
    for (size_t line = 0; line < table->line_count; line++) {
        *pr_table_point(table, row, line) = pr_point_empty(PR_PENDING);
    }
    return row;
}

int pr_table_find_line(const pr_table *table, const char *name) {
    for (size_t i = 0; i < table->line_count; i++) {
        if (g_strcmp0(table->lines[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int pr_table_find_x(const pr_table *table, const char *name) {
    for (size_t i = 0; i < table->x_count; i++) {
        if (g_strcmp0(table->x_names[i], name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

const pr_value *pr_table_timing_at(const pr_table *table, size_t row, size_t line,
                                   const char *name) {
    const pr_value *value =
        pr_map_get(pr_point_detail(pr_table_point(table, row, line))->timing, name);
    value = value ? value : pr_map_get(table->lines[line].timing, name);
    return value ? value : pr_map_get(table->timing, name);
}

const pr_value *pr_table_env_at(const pr_table *table, size_t row, size_t line, const char *name) {
    const pr_value *value =
        pr_map_get(pr_point_detail(pr_table_point(table, row, line))->env, name);
    return value ? value : pr_map_get(table->env, name);
}

const char *pr_table_device(const pr_table *table) {
    const char *name = pr_map_text(table->device, "name");
    return name ? name : pr_map_text(table->machine, "cpu");
}

void pr_table_band_quantiles(const pr_table *table, double *low, double *high) {
    const pr_value *quantiles = pr_map_get(table->timing, "quantiles");
    *low = *high = NAN;
    if (quantiles && quantiles->kind == PR_LIST && quantiles->count == 3) {
        *low = fmin(pr_value_number(quantiles->items[1]), pr_value_number(quantiles->items[2]));
        *high = fmax(pr_value_number(quantiles->items[1]), pr_value_number(quantiles->items[2]));
    }
}

bool pr_table_has_band(const pr_table *table, size_t line) {
    for (size_t row = 0; row < table->row_count; row++) {
        const pr_point *point = pr_table_point(table, row, line);
        if (!isnan(point->y_min) && !isnan(point->y_max)) {
            return true;
        }
    }
    return false;
}

char *pr_table_format_x(const pr_table *table, size_t row) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < table->x_count; i++) {
        g_string_append_printf(out, "%s%s=", i ? ", " : "", table->x_names[i]);
        pr_value_append(out, pr_table_x(table, row)[i]);
    }
    return g_string_free(out, FALSE);
}

static pr_value row_as_list(const pr_table *table, size_t row) {
    return (pr_value){
        .kind = PR_LIST, .items = (pr_value **)pr_table_x(table, row), .count = table->x_count};
}

bool pr_table_find_repeat(const pr_table *table, size_t *earlier, size_t *later) {
    g_autofree guint *hashes = g_new(guint, table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        pr_value key = row_as_list(table, row);
        hashes[row] = pr_value_hash(&key);
    }
    /* Open addressing over row numbers (plus one), which needs no allocation for each row. */
    size_t mask = ((size_t)2 << g_bit_storage(table->row_count)) - 1;
    g_autofree guint *slots = g_new0(guint, mask + 1);
    pr_large_advise(slots);
    for (size_t row = 0; row < table->row_count; row++) {
        __builtin_prefetch(&slots[hashes[MIN(row + 16, table->row_count - 1)] & mask]);
        pr_value key = row_as_list(table, row);
        size_t slot = hashes[row] & mask;
        for (; slots[slot]; slot = (slot + 1) & mask) {
            pr_value other = row_as_list(table, slots[slot] - 1);
            if (hashes[slots[slot] - 1] == hashes[row] && pr_value_equal(&key, &other)) {
                *earlier = slots[slot] - 1;
                *later = row;
                return true;
            }
        }
        slots[slot] = (guint)row + 1;
    }
    return false;
}
