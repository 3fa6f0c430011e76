/* How the rows of a table with several x columns hang together: as sweeps along one column, as
 * scattered shapes, or as a plain list. It looks at the x values alone, so every measure of a table
 * gets the same answer. */
#ifndef PR_RESULTS_X_PLAN_H
#define PR_RESULTS_X_PLAN_H

#include "results/grouping.h"

typedef enum {
    PR_ROWS_LISTED,    /* no number orders them: a category for each */
    PR_ROWS_SWEPT,     /* they form curves along `axis` */
    PR_ROWS_SCATTERED, /* too many to list, and on no curves: each is a dot at its size */
} pr_rows_form;

/* A list of this many rows can name them all, and this many curves can have a panel each. */
enum { PR_MOST_LISTED_ROWS = 48, PR_MOST_PANELS = 12 };

typedef struct {
    pr_rows_form form;
    GArray *axis;       /* of size_t: one column, or several to multiply; empty for a list */
    pr_grouping curves; /* of a sweep: the rows that may be joined by a line */
} pr_x_plan;

pr_x_plan pr_x_plan_of(const pr_table *table);
void pr_x_plan_clear(pr_x_plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_x_plan, pr_x_plan_clear)

/* The column on the axis; -1 for a list, or for a product of columns. */
int pr_x_plan_column(const pr_x_plan *plan);

/* True if a linear axis would squeeze many of the rows into its start, as with 1, 3, 10, 50, 4096;
 * or if many curves run over powers of two.
 */
bool pr_x_plan_suits_log_x(const pr_table *table);

#endif
