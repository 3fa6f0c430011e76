/* A table as the cells of a heatmap. `plot_x`, or else the first x name that varies, runs along the
 * bottom. The other names make the rows; where there are none, the lines do. */
#ifndef PR_PLOT_CELLS_H
#define PR_PLOT_CELLS_H

#include "plot/x_axis.h"

/* Fails if there would be too many cells or panels. */
bool pr_cells_check(const pr_table *table, GError **error);

/* Gives the figure its cells, and a category for each row of the table. */
pr_x_axis pr_cells_place(const pr_table *table, pr_figure *figure);

#endif
