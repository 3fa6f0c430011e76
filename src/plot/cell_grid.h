/* A table's rows as the cells of a grid. */
#ifndef PR_PLOT_CELL_GRID_H
#define PR_PLOT_CELL_GRID_H

#include "results/x_plan.h"

enum { PR_MOST_CELLS = 40000 };

/* One direction of the grid: the x columns that make it, and the rows' groups along it. */
typedef struct {
    GArray *columns; /* of size_t */
    pr_grouping groups;
} pr_direction;

typedef struct {
    pr_direction across, down;
} pr_cell_grid;

pr_cell_grid pr_cell_grid_of(const pr_table *table);
void pr_cell_grid_clear(pr_cell_grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_cell_grid, pr_cell_grid_clear)

/* Of all the table's lines together. */
double pr_cell_count(const pr_table *table, const pr_cell_grid *grid);

/* True if a heatmap shows the table best: it is a well-filled grid with too many curves for panels,
 * or it has too many lines to tell apart by their looks. */
bool pr_cells_suit(const pr_table *table, const pr_x_plan *plan);

#endif
