/* When a chart gets a log y axis without being asked. */
#ifndef PR_PLOT_LOG_Y_H
#define PR_PLOT_LOG_Y_H

#include "plot/division.h"
#include "plot/figure.h"

/* True if, on a linear axis, many of the figures would lie flat on zero, or have one colour. The
 * figure has its x axis already. */
bool pr_wants_log_y(const pr_table *table, const pr_figure *figure, const pr_division *division);

#endif
