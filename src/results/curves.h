/* Which of a table's rows may be joined by a line along one x column. */
#ifndef PR_RESULTS_CURVES_H
#define PR_RESULTS_CURVES_H

#include "results/x_columns.h"

/* Groups the rows into curves along the numeric column `axis`. A curve has one row for each value
 * of the axis. Another number may change along it only in one direction, as N does in M = N, and
 * text only if it names the points. `columns` is from pr_x_columns_by_values. Returns false if that
 * takes more than `most` curves, or if rows repeat. `curves` starts as one group. */
bool pr_curves_along(const pr_table *table, const GArray *columns, size_t axis, guint most,
                     pr_grouping *curves);

/* True for text that a number of points share, such as "decode" and "prefill". */
bool pr_text_names_series(const pr_x_column *column, size_t points);

#endif
