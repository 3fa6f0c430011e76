#include "report/page_cells.h"

#include "base/number.h"
#include <math.h>
#include <string.h>

enum { MANY_ROWS = 24 };

pr_data *pr_page_heading(pr_data *columns, const char *title, const char *unit, bool is_text) {
    pr_data *column = pr_data_append(columns);
    pr_data_text(column, "title", title);
    pr_data_text(column, "unit", unit && g_ascii_strcasecmp(title, unit) != 0 ? unit : NULL);
    pr_data_flag(column, "is_text", is_text);
    return column;
}

void pr_page_x_headings(pr_data *columns, const GArray *grid) {
    for (guint i = 0; i < grid->len; i++) {
        const pr_grid_column *x = &g_array_index(grid, pr_grid_column, i);
        if (x->kind == PR_COLUMN_X) {
            pr_data_flag(pr_page_heading(columns, x->title, NULL, x->is_text), "is_pinned", true);
        }
    }
}

char *pr_page_cell_number(const pr_cell *cell) {
    if (!isfinite(cell->number)) {
        return NULL;
    }
    const char *rest = cell->text + strspn(cell->text, "-0123456789.");
    if (!*rest || g_str_equal(rest, "×")) {
        return NULL;
    }
    char digits[PR_NUMBER_SIZE];
    return g_strdup(pr_number_format(digits, cell->number));
}

pr_data *pr_page_cell(pr_data *cells, pr_cell cell, bool is_text) {
    pr_data *each = pr_data_append(cells);
    pr_data_take(each, "number", pr_page_cell_number(&cell));
    pr_data_take(each, "text", cell.text);
    pr_data_take(each, "band", cell.band);
    pr_data_take(each, "doubts", cell.doubts);
    pr_data_flag(each, "failed", cell.failed);
    pr_data_flag(each, "is_text", is_text);
    return each;
}

pr_data *pr_page_text_cell(pr_data *cells, char *text) {
    return pr_page_cell(cells, (pr_cell){.text = text, .number = NAN}, true);
}

void pr_page_number_cell(pr_data *cells, double number) {
    pr_numeral text = pr_numeral_fixed(number, number == trunc(number) ? 0 : -1);
    pr_page_cell(cells,
                 (pr_cell){.text = g_strdup(isnan(number) ? "-" : text.text), .number = number},
                 false);
}

void pr_page_x_cells(pr_data *cells, const pr_table *table, const GArray *grid, size_t row) {
    for (guint i = 0; i < grid->len; i++) {
        const pr_grid_column *x = &g_array_index(grid, pr_grid_column, i);
        if (x->kind == PR_COLUMN_X) {
            pr_page_cell(cells, pr_grid_shown_cell(table, x, row), x->is_text);
        }
    }
}

void pr_page_table_finish(pr_data *record, size_t band_width, char *shortened) {
    /* For the headings and cells that do not say. */
    static const char *const defaults[] = {"is_banded", "is_pinned", "is_best",
                                           "is_prose",  "point",     "remedy"};
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
        pr_data_flag(record, defaults[i], false);
    }
    pr_data_flag(record, "is_long", pr_data_find(record, "rows")->child->count > MANY_ROWS);
    pr_data_printf(record, "band_width", "%zu", band_width);
    pr_data_take(record, "shortened", shortened);
}
