/* The rows of another tool's table that shape its chart. nvbench lists every combination of its
 * axes and skips most; those rows must not choose the axis, the panels or the colours. */
#ifndef PR_PLOT_SHOWN_ROWS_H
#define PR_PLOT_SHOWN_ROWS_H

#include "results/table.h"

enum { PR_FEW_ROWS = 12 }; /* so few that a list has room for the skipped ones */

typedef struct {
    pr_table table; /* a shallow copy with those rows */
    GArray *rows;   /* guint: each one's place in the whole table; NULL if none was left out */
} pr_shown_rows;

/* A row that every line skipped is shown only as a gap within a sweep, or in a short list. */
pr_shown_rows pr_shown_rows_of(const pr_table *table);
void pr_shown_rows_clear(pr_shown_rows *shown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_shown_rows, pr_shown_rows_clear)

bool pr_row_is_skipped(const pr_table *table, size_t row);

#endif
