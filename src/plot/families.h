/* Rows named FAMILY/CASE, such as `ryu/d1` to `fmt/d17`, drawn with a colour for each family over
 * the cases. Only the drawing knows of this: the table keeps its one x. */
#ifndef PR_PLOT_FAMILIES_H
#define PR_PLOT_FAMILIES_H

#include "plot/x_axis.h"

/* False unless another tool's names form such a grid. Otherwise it sets the figure's x axis,
 * categories and arrangement, and fills `out`, which has a tint for each family. The figure is to
 * have a panel for each line. */
bool pr_families_place(const pr_table *table, pr_figure *figure, pr_x_axis *out);

#endif
