/* What a table says of its whole run, in columns that have one value. For this folder only. */
#ifndef PR_ROLES_LABELS_H
#define PR_ROLES_LABELS_H

#include "roles/column.h"

/* Makes labels of the x columns of text that never change, if the table is not simple. */
void pr_roles_find_constants(pr_roles *roles);

/* The labels that have one value, by name, for a chart's `args`. */
pr_map *pr_roles_constants(const pr_roles *roles);

#endif
