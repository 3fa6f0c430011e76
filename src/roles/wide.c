/* A chart from a table with a row for each x and a column for each line. */
#include "results/rows.h"
#include "roles/row.h"
#include "roles/tables.h"

static bool fill(pr_table *table, const pr_table_plan *plan, GError **error) {
    const GPtrArray *lines = plan->axis->columns;
    g_autofree pr_rounding *rounding = g_new0(pr_rounding, lines->len);
    g_autoptr(GPtrArray) x = pr_values_new();
    bool is_read_once = plan->is_last && !pr_roles_column(plan->roles, 0)->ditto_rows;
    for (size_t row = 0; row < plan->roles->sheet->row_count; row++) {
        if (is_read_once) {
            pr_csv_records_drop(&plan->roles->sheet->records, row);
        }
        if (!pr_row_read_x(plan->x, row, x, error)) {
            return false;
        }
        pr_table_add_row(table, (pr_value **)x->pdata);
        for (guint i = 0; i < lines->len; i++) {
            if (!pr_row_read_point(lines->pdata[i], plan->statuses, row, 1,
                                   pr_table_point(table, row, i), &rounding[i], error)) {
                return false;
            }
        }
    }
    for (guint i = 0; i < lines->len; i++) {
        table->lines[i].y_step = pr_rounding_step(&rounding[i]);
    }
    return true;
}

/* Older Triton saved only the first x column, so rows can be alike and still be different points.
 * This adds an x that counts them, and takes the points of `table`. */
static pr_table *count_repeats(pr_table *table, const char *const *line_names) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GString) name = g_string_new("repeat");
    while (pr_table_find_x(table, name->str) >= 0 || pr_table_find_line(table, name->str) >= 0) {
        g_string_append_c(name, '_');
    }
    for (size_t i = 0; i <= table->x_count; i++) {
        g_strv_builder_add(builder, i < table->x_count ? table->x_names[i] : name->str);
    }
    g_auto(GStrv) x_names = g_strv_builder_end(builder);
    pr_table *counted = pr_table_like(table, (const char *const *)x_names, line_names);
    g_autoptr(pr_table) distinct =
        pr_table_new("", (const char *const *)table->x_names, (const char *[]){"", NULL});
    g_autoptr(GHashTable) rows = pr_rows_new();
    g_autofree int64_t *counts = g_new0(int64_t, table->row_count);
    g_autofree pr_value **x = g_new(pr_value *, counted->x_count);
    for (size_t row = 0; row < table->row_count; row++) {
        g_autoptr(pr_value) count =
            pr_value_int(++counts[pr_rows_place(rows, distinct, pr_table_x(table, row))]);
        for (size_t i = 0; i < counted->x_count; i++) {
            x[i] = i < table->x_count ? pr_table_x(table, row)[i] : count;
        }
        pr_table_add_row(counted, x);
        for (size_t line = 0; line < table->line_count; line++) {
            *pr_table_point(counted, row, line) = pr_point_copy(pr_table_point(table, row, line));
            counted->lines[line].y_step = table->lines[line].y_step;
        }
    }
    return counted;
}

bool pr_tables_fill_wide(const pr_table_plan *plan, GPtrArray *tables, GError **error) {
    const pr_input_file *input = plan->roles->input;
    const char *const *line_names = (const char *const *)plan->axis->line_names;
    g_autoptr(pr_table) table = pr_table_new(input->stem, plan->x_names, line_names);
    table->ylabel = g_strdup(plan->axis->ylabel);
    table->better = plan->axis->better;
    pr_table_reserve(table, plan->roles->sheet->row_count);
    if (!fill(table, plan, error)) {
        return false;
    }
    size_t earlier = 0;
    size_t later = 0;
    if (!pr_table_find_repeat(table, &earlier, &later)) {
        g_ptr_array_add(tables, g_steal_pointer(&table));
        return true;
    }
    g_autofree char *x = pr_table_format_x(table, later);
    pr_input_file_note(input,
                       "lines %d and %d both have %s, so an x was added that counts the repeats; "
                       "if a column tells them apart, name it with --x",
                       pr_sheet_at(plan->roles->sheet, earlier).line,
                       pr_sheet_at(plan->roles->sheet, later).line, x);
    g_ptr_array_add(tables, count_repeats(table, line_names));
    return true;
}
