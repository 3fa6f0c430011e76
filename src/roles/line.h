/* The columns of a long table that say whose figure a row holds, and of what. For this folder
 * only. */
#ifndef PR_ROLES_LINE_H
#define PR_ROLES_LINE_H

#include "roles/keys.h"

/* Makes an x column such as `provider` the line, if the lines then share their rows. `keys` has the
 * columns that tell rows apart, and follows any change. */
void pr_roles_find_line(pr_roles *roles, pr_row_keys *keys);

/* Makes an x column such as `metric` tell charts apart, where it names what `value` measures. */
void pr_roles_find_metric(pr_roles *roles);

/* True if the column's cells name what the measure is. */
bool pr_column_names_metric(const pr_sheet_column *column);

#endif
