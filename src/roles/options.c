/* The roles that the user gave. They come before any evidence. */
#include "roles/steps.h"

static pr_sheet_column *find(const pr_roles *roles, const char *name, const char *option,
                             GError **error) {
    bool is_unnamed =
        !*roles->sheet->names[0] && g_str_equal(name, "x") && pr_sheet_find(roles->sheet, name) < 0;
    int index = is_unnamed ? 0 : pr_sheet_need(roles->sheet, name, option, error);
    return index < 0 ? NULL : pr_roles_column(roles, (size_t)index);
}

/* A column that is given a role is no longer an edge of the band that its name suggested. */
static void leave_band(const pr_roles *roles, const pr_sheet_column *edge) {
    for (guint i = 0; edge->role == PR_ROLE_SPREAD && i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        if (column->lower == edge || column->upper == edge) {
            column->lower->role = column->upper->role = PR_ROLE_UNDECIDED;
            column->lower = column->upper = NULL;
        }
    }
}

static pr_sheet_column *give(pr_roles *roles, const char *name, const char *option,
                             pr_column_role role, GError **error) {
    pr_sheet_column *column = find(roles, name, option, error);
    if (column && column->is_given) {
        pr_fail_at(error, (pr_origin){option, 0, 0},
                   "column '%s' is named twice; give each column one part", name);
        return NULL;
    }
    if (column) {
        leave_band(roles, column);
        pr_column_decide(column, role, option);
        column->is_given = true;
    }
    return column;
}

static bool give_all(pr_roles *roles, char *const *names, const char *option, pr_column_role role,
                     GError **error) {
    for (; names && *names; names++) {
        if (!give(roles, *names, option, role, error)) {
            return false;
        }
    }
    return true;
}

static bool check_single(const pr_roles *roles, pr_column_role role, GError **error) {
    g_autoptr(GPtrArray) columns = pr_roles_all(roles, role);
    return columns->len <= 1 ||
           pr_fail_at(error, (pr_origin){"--role", 0, 0},
                      "'%s' and '%s' both have the role %s, which only one column can have",
                      pr_column_name(columns->pdata[0]), pr_column_name(columns->pdata[1]),
                      pr_column_role_name(role));
}

static bool check_status(const pr_sheet_column *column, GError **error) {
    for (size_t row = 0; column->role == PR_ROLE_STATUS && row < column->sheet->row_count; row++) {
        const char *cell = pr_column_cell(column, row);
        if (*cell && pr_cell_outcome(cell) == PR_SAYS_NOTHING) {
            return pr_fail_at(error, pr_sheet_at(column->sheet, row),
                              "'%s' in column '%s' says nothing of whether the run worked; a "
                              "status is a word such as ok, true, skipped or failed",
                              cell, pr_column_name(column));
        }
    }
    return true;
}

bool pr_roles_take_options(pr_roles *roles, GError **error) {
    const pr_read_options *options = roles->input->options;
    if (!give_all(roles, options->x, "--x", PR_ROLE_X, error) ||
        !give_all(roles, options->chart, "--chart", PR_ROLE_CHART, error) ||
        !give_all(roles, (char *[]){options->line, NULL}, "--line", PR_ROLE_LINE, error) ||
        !give_all(roles, (char *[]){options->value, NULL}, "--value", PR_ROLE_MEASURE, error) ||
        !give_all(roles, options->band, "--band", PR_ROLE_SPREAD, error)) {
        return false;
    }
    for (guint i = 0; options->roles && i < options->roles->len; i++) {
        const pr_given_role *given = &g_array_index(options->roles, pr_given_role, i);
        const pr_sheet_column *column = give(roles, given->column, "--role", given->role, error);
        if (!column || !check_status(column, error)) {
            return false;
        }
    }
    return check_single(roles, PR_ROLE_LINE, error);
}
