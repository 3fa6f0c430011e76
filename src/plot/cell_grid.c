#include "plot/cell_grid.h"

#include "plot/figure.h"
#include "plot/x_spelling.h"

enum { MOST_PANELS_UNASKED = 6, MOST_DISTINCT_LINES = 24, MOST_WIDE = 48 };

static void add_column(const pr_table *table, pr_direction *to, size_t column) {
    g_array_append_val(to->columns, column);
    pr_grouping_split(table, &to->groups, column);
}

pr_cell_grid pr_cell_grid_of(const pr_table *table) {
    pr_cell_grid grid = {{g_array_new(FALSE, FALSE, sizeof(size_t)), pr_one_group(table)},
                         {g_array_new(FALSE, FALSE, sizeof(size_t)), pr_one_group(table)}};
    add_column(table, &grid.across, pr_x_main_column(table));
    for (size_t i = 0; i < table->x_count; i++) {
        if (pr_grouping_count_split(table, &grid.across.groups, i) > grid.across.groups.count) {
            add_column(table, &grid.down, i);
        }
    }
    return grid;
}

void pr_cell_grid_clear(pr_cell_grid *grid) {
    g_array_unref(grid->across.columns);
    g_array_unref(grid->down.columns);
    pr_grouping_clear(&grid->across.groups);
    pr_grouping_clear(&grid->down.groups);
}

double pr_cell_count(const pr_table *table, const pr_cell_grid *grid) {
    return (double)grid->across.groups.count * grid->down.groups.count * (double)table->line_count;
}

/* Whoever ran a description chose its lines and their styles. */
static bool has_too_many_lines(const pr_table *table) {
    if (table->version || table->looks.theme == PR_THEME_PAPER ||
        table->line_count <= MOST_DISTINCT_LINES || table->line_count > PR_MOST_NAMED_ROWS ||
        table->row_count < 2 || table->row_count > MOST_WIDE) {
        return false;
    }
    g_auto(pr_cell_grid) grid = pr_cell_grid_of(table);
    return grid.down.columns->len == 0;
}

bool pr_cells_suit(const pr_table *table, const pr_x_plan *plan) {
    if (has_too_many_lines(table)) {
        return true;
    }
    bool fits_panels = plan->form == PR_ROWS_SWEPT && plan->curves.count <= PR_MOST_PANELS;
    if (fits_panels || table->row_count <= PR_MOST_LISTED_ROWS) {
        return false;
    }
    g_auto(pr_cell_grid) grid = pr_cell_grid_of(table);
    double cells = pr_cell_count(table, &grid);
    return grid.down.columns->len == 1 && table->line_count <= MOST_PANELS_UNASKED &&
           cells <= PR_MOST_CELLS && (double)(table->row_count * table->line_count) >= 0.75 * cells;
}
