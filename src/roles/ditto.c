#include "roles/ditto.h"

static bool may_have_dittos(const pr_sheet_column *column) {
    bool places_row = column->role >= PR_ROLE_X && column->role <= PR_ROLE_CHART;
    return places_row && column->cells.gaps > 0 && *pr_column_cell(column, 0);
}

/* Takes `rows`, which may be NULL. */
static void set_dittos(pr_sheet_column *column, size_t *rows, pr_row_keys *keys) {
    pr_row_keys_remove(keys, column);
    g_free(column->ditto_rows);
    column->ditto_rows = rows;
    pr_row_keys_add(keys, column);
}

static size_t *rows_above(const pr_sheet_column *column) {
    size_t *rows = g_new(size_t, column->sheet->row_count);
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        rows[row] = row == 0 || *pr_column_cell(column, row) ? row : rows[row - 1];
    }
    return rows;
}

void pr_roles_find_dittos(const pr_roles *roles, pr_row_keys *keys) {
    guint count = 0;
    for (; count < roles->columns->len && may_have_dittos(pr_roles_column(roles, count)); count++) {
        if (pr_row_keys_are_unique(keys) && count == 0) {
            return;
        }
        pr_sheet_column *column = pr_roles_column(roles, count);
        set_dittos(column, rows_above(column), keys);
    }
    bool are_dittos = count > 0 && pr_row_keys_are_unique(keys);
    for (guint i = 0; i < count; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        if (are_dittos) {
            column->cells.gaps = 0;
            pr_input_file_note(roles->input, "took an empty cell of '%s' to repeat the one above",
                               pr_column_name(column));
        } else {
            set_dittos(column, NULL, keys);
        }
    }
}
