#include "roles/column.h"

#include "sheet/cell.h"
#include <math.h>

GPtrArray *pr_roles_all(const pr_roles *roles, pr_column_role role) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < roles->columns->len; i++) {
        if (pr_roles_column(roles, i)->role == role) {
            g_ptr_array_add(found, pr_roles_column(roles, i));
        }
    }
    return found;
}

pr_sheet_column *pr_roles_first(const pr_roles *roles, pr_column_role role) {
    g_autoptr(GPtrArray) found = pr_roles_all(roles, role);
    return found->len ? found->pdata[0] : NULL;
}

const char *pr_column_name(const pr_sheet_column *column) {
    return *column->heading.header ? column->heading.header : "x";
}

double pr_column_number(const pr_sheet_column *column, size_t row) {
    pr_figure_cell figure;
    const char *cell = pr_column_cell(column, row);
    bool is_number = pr_cell_number(cell, &figure.digits) ||
                     pr_figure_cell_parse(cell, column->cells.mark == ',' ? ',' : '.', &figure);
    return is_number ? figure.digits.number : NAN;
}

size_t pr_column_distinct(pr_sheet_column *column) {
    if (column->cells.distinct) {
        return column->cells.distinct;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        if (*pr_column_cell(column, row)) {
            g_hash_table_add(seen, (char *)pr_column_cell(column, row));
        }
    }
    column->cells.distinct = g_hash_table_size(seen);
    return column->cells.distinct;
}

bool pr_column_repeats_often(pr_sheet_column *column) {
    return 2 * pr_column_distinct(column) <= column->sheet->row_count - column->cells.gaps;
}

bool pr_column_holds_sizes(const pr_sheet_column *column) {
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        int exponent = 0;
        double number = pr_column_number(column, row);
        if (number < 1 || (fmod(number, 8) > 0 && frexp(number, &exponent) != 0.5)) {
            return false;
        }
    }
    return true;
}

bool pr_column_holds_tens(const pr_sheet_column *column) {
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        if (fabs(fmod(pr_column_number(column, row), 10)) > 0) {
            return false;
        }
    }
    return true;
}

char *pr_columns_as_option(const GPtrArray *columns) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        g_autoptr(GString) name = g_string_new(pr_column_name(columns->pdata[i]));
        g_string_replace(name, ",", "\\,", 0);
        g_string_append(g_string_append(names, i ? "," : ""), name->str);
    }
    return g_shell_quote(names->str);
}
