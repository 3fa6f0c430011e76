#include "roles/labels.h"

#include "sheet/cell.h"
#include "sheet/spelt.h"
#include <string.h>

/* Longer text is a command or a remark. */
enum { LONGEST_CONSTANT = 80 };

static bool is_constant(pr_sheet_column *column) {
    return pr_column_distinct(column) == 1 && column->cells.gaps == 0;
}

void pr_roles_find_constants(pr_roles *roles) {
    g_autoptr(GPtrArray) settings = pr_roles_all(roles, PR_ROLE_X);
    bool varies = false;
    for (guint i = 0; !roles->is_simple && !varies && i < settings->len; i++) {
        varies = !is_constant(settings->pdata[i]);
    }
    for (guint i = 0; varies && i < settings->len; i++) {
        pr_sheet_column *column = settings->pdata[i];
        bool is_remark = pr_column_is_text(column) || pr_hint_is_aside(column->heading.hint);
        if (!column->is_given && is_remark && is_constant(column)) {
            pr_column_decide(column, PR_ROLE_LABEL, "is the same in every row");
        }
    }
}

pr_map *pr_roles_constants(const pr_roles *roles) {
    pr_map *constants = pr_map_new();
    g_autoptr(GPtrArray) labels = pr_roles_all(roles, PR_ROLE_LABEL);
    for (guint i = 0; i < labels->len; i++) {
        pr_sheet_column *column = labels->pdata[i];
        const char *cell = pr_column_cell(column, 0);
        bool changes_each_run = column->heading.hint >= PR_HINT_INDEX;
        if (changes_each_run || !is_constant(column) || strlen(cell) > LONGEST_CONSTANT) {
            continue;
        }
        column->reason = column->is_given ? column->reason : "is the same in every row";
        pr_map_set(constants, column->heading.header,
                   pr_cells_keep_spelling(column->heading.header, &cell, 1)
                       ? pr_value_text(cell)
                       : pr_cell_x(cell, true));
    }
    return constants;
}
