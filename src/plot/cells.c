#include "plot/cells.h"

#include "plot/caption.h"
#include "plot/cell_grid.h"

bool pr_cells_check(const pr_table *table, GError **error) {
    g_auto(pr_cell_grid) both = pr_cell_grid_of(table);
    if (table->row_count == 0) {
        return pr_fail(error, PR_ERROR_INPUT, "a heatmap needs at least one row");
    }
    if (both.down.columns->len && table->line_count > PR_MOST_PANELS) {
        return pr_fail(
            error, PR_ERROR_INPUT,
            "a heatmap has a panel for each line, and at most %d; choose lines with --only",
            PR_MOST_PANELS);
    }
    return pr_cell_count(table, &both) <= PR_MOST_CELLS ||
           pr_fail(error, PR_ERROR_INPUT,
                   "a heatmap has at most 40,000 cells, and this would have %.0f; choose lines "
                   "with --only, or another kind",
                   pr_cell_count(table, &both));
}

static size_t column_at(const pr_direction *way, guint index) {
    return g_array_index(way->columns, size_t, index);
}

static bool is_ordered(const pr_table *table, const pr_direction *way) {
    return way->columns->len == 1 && pr_x_is_numeric(table, column_at(way, 0));
}

static GPtrArray *labels_of(const pr_table *table, const pr_direction *way, const guint *rows) {
    g_autofree pr_x_spelling *spellings = pr_x_spellings_of(table);
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < way->groups.count; i++) {
        GString *label = g_string_new(NULL);
        for (guint k = 0; k < way->columns->len; k++) {
            g_autofree char *value = pr_x_spell(spellings[column_at(way, k)],
                                                pr_table_x(table, rows[i])[column_at(way, k)]);
            pr_append_item(label, " / ", "%s", g_strdelimit(value, "\t", ' '));
        }
        g_ptr_array_add(labels, g_string_free(label, FALSE));
    }
    return labels;
}

/* Renumbers the groups so that numbers ascend, and returns their labels. */
static GPtrArray *order_and_label(const pr_table *table, pr_direction *way) {
    if (is_ordered(table, way)) {
        pr_grouping_sort(table, &way->groups, column_at(way, 0));
    }
    g_autofree guint *first_rows = g_new0(guint, way->groups.count + 1);
    for (guint row = (guint)table->row_count; row-- > 0;) {
        first_rows[way->groups.of_row[row]] = row;
    }
    return labels_of(table, way, first_rows);
}

static char *name_of(const pr_table *table, const pr_direction *way) {
    GString *out = g_string_new(NULL);
    for (guint k = 0; k < way->columns->len; k++) {
        bool is_named = table->xlabel &&
                        (int)column_at(way, k) == MAX(pr_table_find_x(table, table->plot_x), 0);
        pr_append_item(out, " / ", "%s",
                       is_named ? table->xlabel : table->x_names[column_at(way, k)]);
    }
    return g_string_free(out, FALSE);
}

pr_x_axis pr_cells_place(const pr_table *table, pr_figure *figure) {
    g_auto(pr_cell_grid) both = pr_cell_grid_of(table);
    pr_cells *cells = figure->cells = g_new(pr_cells, 1);
    *cells = (pr_cells){.column_label = name_of(table, &both.across),
                        .row_label = name_of(table, &both.down),
                        .columns = order_and_label(table, &both.across),
                        .rows = order_and_label(table, &both.down),
                        .places = g_array_new(FALSE, FALSE, sizeof(pr_cell_place)),
                        .rows_ascend = is_ordered(table, &both.down),
                        .rows_are_lines = both.down.columns->len == 0};
    pr_x_axis out = pr_x_axis_new(table);
    const char *tab = cells->rows_are_lines ? NULL : "\t";
    for (guint row = 0; row < table->row_count; row++) {
        pr_cell_place cell = {both.across.groups.of_row[row], both.down.groups.of_row[row]};
        pr_position at = {.x = row, .row = row};
        g_array_append_val(cells->places, cell);
        g_array_append_val(out.positions, at);
        g_ptr_array_add(figure->categories, g_strconcat(cells->columns->pdata[cell.column], tab,
                                                        cells->rows->pdata[cell.row], NULL));
    }
    figure->x = (pr_axis){PR_CATEGORY,
                          .label = g_strconcat(cells->column_label, tab, cells->row_label, NULL)};
    figure->arrangement = PR_HEATMAP;
    return out;
}
