/* A plain table, which no tool's importer knows, as charts. Each column gets a role from the
 * options, its name and its cells, and each quantity gets a chart. */
#ifndef PR_ROLES_READ_H
#define PR_ROLES_READ_H

#include "sheet/sheet.h"

/* Appends the charts to the input file's, each with its direction, which may be unknown. */
bool pr_roles_read(const pr_sheet *sheet, pr_input_file *input, GError **error);

/* True if a column is named for a time, a rate or the like, and holds numbers. */
bool pr_roles_sees_results(const pr_sheet *sheet);

#endif
