/* Which measures share a y axis, and what each such chart and its lines are called. For this folder
 * only. */
#ifndef PR_ROLES_AXES_H
#define PR_ROLES_AXES_H

#include "roles/column.h"

/* Everything but the columns is owned. */
typedef struct {
    GPtrArray *columns; /* pr_sheet_column; one, where a column names the lines */
    char **line_names;  /* for each column; ends with NULL */
    char *suffix;       /* for the chart's name, or NULL */
    char *ylabel;       /* may be NULL */
    pr_better better;
    bool is_aside; /* as a table's */
} pr_shared_axis;

/* An array that owns pr_shared_axis. Also settles whether the table is simple. */
GPtrArray *pr_roles_share_axes(pr_roles *roles);

#endif
