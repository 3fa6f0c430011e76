/* A row's cells as x values and points. For this folder only. */
#ifndef PR_ROLES_ROW_H
#define PR_ROLES_ROW_H

#include "roles/column.h"

/* Empties `x`, and fills it with the row's value for each of `columns`. */
bool pr_row_read_x(const GPtrArray *columns, size_t row, GPtrArray *x, GError **error);

/* The row's point of a measure, with its band, in the unit of the measure's column times `scale`.
 * It is skipped where the figure is a gap, and failed where the cell or a column of `statuses` says
 * so. */
bool pr_row_read_point(const pr_sheet_column *measure, const GPtrArray *statuses, size_t row,
                       double scale, pr_point *point, pr_rounding *rounding, GError **error);

#endif
