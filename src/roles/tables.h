/* The charts of one axis, once every column has its role. For this folder only. */
#ifndef PR_ROLES_TABLES_H
#define PR_ROLES_TABLES_H

#include "roles/axes.h"

/* What the two ways to fill a table share. The arrays hold pr_sheet_column. */
typedef struct {
    const pr_roles *roles;
    const pr_shared_axis *axis;
    const GPtrArray *x, *statuses;
    const char *const *x_names;
    bool is_last; /* no cell is read after this axis */
} pr_table_plan;

/* For a table with a row for each x. Appends one chart to `tables`. */
bool pr_tables_fill_wide(const pr_table_plan *plan, GPtrArray *tables, GError **error);
/* For one whose rows have a line, a chart, a unit or repetitions. */
bool pr_tables_fill_long(const pr_table_plan *plan, GPtrArray *tables, GError **error);

#endif
