/* A CSV with a row for each x and a column for each line: ours, and Triton's of every age. */
#include "results/names.h"
#include "results/rows.h"
#include "sheet/cell.h"
#include "sheet/columns.h"
#include "sheet/layouts.h"
#include "sheet/spelt.h"

static GPtrArray *columns_in_role(const GArray *columns, pr_sheet_column_role role) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++) {
        if (pr_sheet_column_at(columns, i)->role == role) {
            g_ptr_array_add(found, pr_sheet_column_at(columns, i));
        }
    }
    return found;
}

static char **headers_of(const GPtrArray *columns) {
    char **names = g_new0(char *, columns->len + 1);
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        names[i] = g_strdup(*column->header ? column->header : "x");
    }
    return names;
}

/* The label that every line has, or NULL. */
static const char *shared_label(const GPtrArray *lines) {
    const char *label = ((const pr_sheet_column *)lines->pdata[0])->label;
    for (guint i = 1; i < lines->len; i++) {
        if (g_strcmp0(((const pr_sheet_column *)lines->pdata[i])->label, label) != 0) {
            return NULL;
        }
    }
    return label;
}

static bool read_x(const pr_sheet *sheet, size_t row, const GPtrArray *x_columns, GPtrArray *x,
                   GError **error) {
    g_ptr_array_set_size(x, 0);
    for (guint i = 0; i < x_columns->len; i++) {
        const pr_sheet_column *column = x_columns->pdata[i];
        const char *cell = pr_sheet_cell(sheet, row, (size_t)column->figure.y);
        if (!*cell && i == 0 && (x_columns->len == 1 || column->numbers > 0)) {
            return pr_fail_at(error, pr_sheet_at(sheet, row),
                              "the x column '%s' is empty here; fill it in, or remove the row",
                              column->header);
        }
        g_ptr_array_add(x, column->holds_versions
                               ? pr_value_text(cell)
                               : pr_cell_x(cell, column->whole == column->numbers));
    }
    return true;
}

static bool fill(pr_table *table, const pr_sheet *sheet, const GPtrArray *x_columns,
                 const GPtrArray *lines, GError **error) {
    g_autofree pr_rounding *rounding = g_new0(pr_rounding, lines->len);
    g_autoptr(GPtrArray) x = pr_values_new();
    for (size_t row = 0; row < sheet->row_count; row++) {
        if (!read_x(sheet, row, x_columns, x, error)) {
            return false;
        }
        pr_table_add_row(table, (pr_value **)x->pdata);
        for (guint i = 0; i < lines->len; i++) {
            const pr_sheet_column *line = lines->pdata[i];
            if (!pr_sheet_point(sheet, row, line->figure, pr_table_point(table, row, i),
                                &rounding[i], error)) {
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

static const pr_sheet_column *first_remark(const GArray *columns) {
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = pr_sheet_column_at(columns, i);
        if (column->role == PR_HOLDS_NO_RESULT && column->texts > 0) {
            return column;
        }
    }
    return NULL;
}

static pr_table *read_chart(const pr_sheet *sheet, const GArray *columns, const GPtrArray *lines,
                            const pr_input_file *input, GError **error) {
    const char *label = shared_label(lines);
    const char *ylabel = label ? label : ((const pr_sheet_column *)lines->pdata[0])->unit;
    g_autoptr(GPtrArray) x_columns = columns_in_role(columns, PR_HOLDS_X);
    g_auto(GStrv) x_names = headers_of(x_columns);
    g_autofree const char **line_names = g_new0(const char *, lines->len + 1);
    for (guint i = 0; i < lines->len; i++) {
        const pr_sheet_column *line = lines->pdata[i];
        line_names[i] = label ? line->name : line->header;
    }
    g_autoptr(pr_table) table = pr_table_new(input->stem, (const char *const *)x_names, line_names);
    table->ylabel = ylabel && *ylabel ? g_strdup(ylabel) : NULL;
    size_t earlier = 0;
    size_t later = 0;
    if (!fill(table, sheet, x_columns, lines, error)) {
        return NULL;
    }
    if (!pr_table_find_repeat(table, &earlier, &later)) {
        return g_steal_pointer(&table);
    }
    g_autofree char *x = pr_table_format_x(table, later);
    if (first_remark(columns)) {
        pr_fail_at(error, pr_sheet_at(sheet, later),
                   "%s is on line %d too; name all the x columns with --x, or for a table with a "
                   "row for each point give --x, --value and --line '%s'",
                   x, pr_sheet_at(sheet, earlier).line, first_remark(columns)->header);
        return NULL;
    }
    pr_input_file_note(
        input,
        "lines %d and %d both have %s, so an x was added that counts the repeats; if "
        "a column tells them apart, name it with --x",
        pr_sheet_at(sheet, earlier).line, pr_sheet_at(sheet, later).line, x);
    return count_repeats(table, line_names);
}

/* Takes from `lines` the first, and all that may share its axis. */
static GPtrArray *take_same_unit(GPtrArray *lines) {
    const char *unit = ((const pr_sheet_column *)lines->pdata[0])->unit;
    GPtrArray *taken = g_ptr_array_new();
    for (guint i = 0; i < lines->len;) {
        const char *other = ((const pr_sheet_column *)lines->pdata[i])->unit;
        if (g_strcmp0(other, unit) == 0 ||
            (pr_unit_find(unit) && pr_unit_find(unit) == pr_unit_find(other))) {
            g_ptr_array_add(taken, g_ptr_array_remove_index(lines, i));
        } else {
            i++;
        }
    }
    return taken;
}

static void note_columns(const GArray *columns, const pr_input_file *input) {
    g_autoptr(GPtrArray) x_columns = columns_in_role(columns, PR_HOLDS_X);
    g_auto(GStrv) x_names = headers_of(x_columns);
    g_autofree char *names = g_strjoinv(", ", x_names);
    if (!input->options->x) {
        pr_input_file_note(input, "took %s as x; --x names other columns", names);
    }
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = pr_sheet_column_at(columns, i);
        if (column->role == PR_HOLDS_NO_RESULT && column->texts > 0) {
            pr_input_file_note(input, "left out column '%s', which holds text", column->header);
        }
        if (column->role == PR_HOLDS_X && column->numbers > 0 && column->texts + column->gaps > 0) {
            pr_input_file_note(
                input,
                "not every cell of the x column '%s' is a number, so it is drawn as categories",
                column->header);
        }
    }
}

static void mark_versions(GArray *columns, const pr_sheet *sheet, const pr_input_file *input) {
    for (guint i = 0; i < columns->len; i++) {
        pr_sheet_column *column = pr_sheet_column_at(columns, i);
        column->holds_versions = column->role == PR_HOLDS_X && pr_column_keeps_spelling(sheet, i);
        if (column->holds_versions) {
            pr_input_file_note(input,
                               "took the x column '%s' as versions, in which 1.10 is not 1.1",
                               column->header);
        }
    }
}

bool pr_wide_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    g_autoptr(GArray) columns = pr_columns_survey(sheet);
    if (!pr_columns_choose_x(columns, sheet, input, error)) {
        return false;
    }
    g_autoptr(GPtrArray) lines = columns_in_role(columns, PR_HOLDS_LINE);
    if (lines->len == 0) {
        return pr_fail_at(error, pr_input_file_at(input, sheet->header_line),
                          "no column of numbers is left for a line after the x columns; the x "
                          "columns come first, or are named with --x");
    }
    if (!pr_check_point_count(sheet->row_count * lines->len, error)) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    for (guint i = 0; i < columns->len; i++) {
        if (sheet->first_of_name[i] != i) {
            return pr_fail_at(error, pr_input_file_at(input, sheet->header_line),
                              "two columns are named '%s'; rename one",
                              sheet->names[sheet->first_of_name[i]]);
        }
    }
    note_columns(columns, input);
    mark_versions(columns, sheet, input);
    for (bool split = false; lines->len > 0;) {
        g_autoptr(GPtrArray) taken = take_same_unit(lines);
        pr_table *table = read_chart(sheet, columns, taken, input, error);
        if (!table) {
            return false;
        }
        g_ptr_array_add(input->tables, table);
        if (!split && lines->len > 0) {
            pr_input_file_note(input, "its lines are in different units, so each unit has a chart");
            split = true;
        }
        const char *unit = ((const pr_sheet_column *)taken->pdata[0])->unit;
        if (split && unit) {
            pr_table_rename(table, g_strconcat(input->stem, "-", unit, NULL));
        }
    }
    return true;
}
