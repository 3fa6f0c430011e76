/* The steps that give a plain table's columns their roles, in their order. Each leaves alone the
 * columns that an earlier one has decided. For this folder only. */
#ifndef PR_ROLES_STEPS_H
#define PR_ROLES_STEPS_H

#include "roles/column.h"

/* Reads each column's name, and counts its kinds of cells. An array that owns pr_sheet_column. */
GPtrArray *pr_roles_survey(const pr_sheet *sheet);

/* The roles that options give. */
bool pr_roles_take_options(pr_roles *roles, GError **error);

/* Columns that are neither settings nor figures: row numbers, units, statuses, empty ones. */
void pr_roles_find_asides(pr_roles *roles);

/* Joins each measure to the columns of its band. */
bool pr_roles_find_spreads(pr_roles *roles, GError **error);

/* Makes each column that is left a measure or, for now, an x. Fails with a question where the
 * evidence points both ways. */
bool pr_roles_find_measures(pr_roles *roles, GError **error);

/* Of those x columns, finds the one that names the lines, and those that are only labels. */
bool pr_roles_sort_settings(pr_roles *roles, GError **error);

/* Tells the user what was decided: in notes, and in full for --explain. */
void pr_roles_explain(const pr_roles *roles);
void pr_roles_note(const pr_roles *roles);

#endif
