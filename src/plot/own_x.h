/* Lines of another tool's table that were measured at x values of their own. */
#ifndef PR_PLOT_OWN_X_H
#define PR_PLOT_OWN_X_H

#include "plot/x_axis.h"

/* One benchmark may run at 8, 64 and 512 and another at 10 and 100. Neither has gaps, though the
 * table has no figure for it in the other's rows. For such a line, returns a new array of those of
 * `positions` that are its own. For a line with only a hole or two, which are gaps, returns NULL.
 */
GArray *pr_own_positions(const pr_table *table, size_t line, const pr_position *positions,
                         size_t count);

#endif
