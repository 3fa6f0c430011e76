#include "roles/row.h"

#include "results/convert.h"
#include "sheet/cell.h"
#include <math.h>
#include <string.h>

bool pr_row_read_x(const GPtrArray *columns, size_t row, GPtrArray *x, GError **error) {
    g_ptr_array_set_size(x, 0);
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        const char *cell = pr_column_cell(column, row);
        bool is_needed = columns->len == 1 || (column->cells.numbers > 0 && column->index == 0);
        if (!*cell && is_needed) {
            return pr_fail_at(error, pr_sheet_at(column->sheet, row),
                              "the x column '%s' is empty here; fill it in, or remove the row",
                              column->heading.header);
        }
        g_ptr_array_add(x, column->keeps_spelling ? pr_value_text(pr_cell_text(cell))
                                                  : pr_cell_x(cell, pr_column_is_whole(column)));
    }
    return true;
}

static bool refuse(const pr_sheet_column *column, size_t row, const char *why, GError **error) {
    return pr_fail_at(error, pr_sheet_at(column->sheet, row), "'%s' in column '%s' %s",
                      pr_column_cell(column, row), column->heading.header, why);
}

/* What a cell's figure is multiplied by to be in the column's unit; NaN if it cannot be. */
static double scale_of(const pr_sheet_column *column, const pr_figure_cell *figure) {
    const pr_unit *unit = pr_unit_find(column->heading.unit);
    if (figure->unit && unit) {
        return figure->unit->quantity == unit->quantity ? figure->unit->scale / unit->scale : NAN;
    }
    bool is_same = !*figure->suffix || g_str_equal(figure->suffix, column->cells.suffix);
    return is_same && (!unit || !*figure->suffix) ? 1 : NAN;
}

/* A bare number among "1.2 ms" and "900 us" could be in either. */
static bool needs_unit(const pr_sheet_column *column, const pr_figure_cell *figure) {
    return *column->cells.suffix && !*figure->suffix && figure->digits.number != 0 &&
           pr_unit_find(column->cells.suffix) && !pr_unit_in_name(column->heading.header);
}

/* The number is NaN for a gap, and for a word such as FAILED. */
static bool read_figure(const pr_sheet_column *column, size_t row, pr_figure_cell *figure,
                        GError **error) {
    const char *cell = pr_column_cell(column, row);
    figure->deviation = NAN;
    *figure->suffix = '\0';
    /* A spreadsheet may hold a number as text, which it marks as our escape does. */
    bool is_bare = pr_cell_number(cell + (*cell == '\''), &figure->digits);
    if (is_bare && !*column->cells.suffix) {
        return true;
    }
    if (!is_bare && (pr_cell_is_gap(cell) || pr_cell_outcome(cell) >= PR_SAYS_SKIPPED)) {
        figure->digits.number = NAN;
        return true;
    }
    if (!is_bare && !column->cells.mark && strchr(cell, ',')) {
        return refuse(column, row,
                      "may have a decimal mark or a thousands mark; remove thousands "
                      "marks, or write decimal points",
                      error);
    }
    if (!is_bare && !pr_figure_cell_parse(cell, column->cells.mark == ',' ? ',' : '.', figure)) {
        return refuse(column, row,
                      "is not a number; correct it or empty the cell, or if that "
                      "column holds no results, give it another role with --x, --line or --role",
                      error);
    }
    if (isfinite(figure->digits.number) && needs_unit(column, figure)) {
        return refuse(column, row, "has no unit, and other cells have; give it one", error);
    }
    double scale = is_bare ? 1 : scale_of(column, figure);
    if (isnan(scale)) {
        return refuse(column, row,
                      "measures something else than the rest of the column; move it "
                      "to a column of its own",
                      error);
    }
    figure->digits.number *= scale;
    figure->digits.last_place += (int)lround(log10(scale));
    figure->deviation *= scale;
    return true;
}

/* A spread's number in the unit of its measure, whose figure is `y`. */
static bool read_spread(const pr_sheet_column *spread, const pr_sheet_column *measure, size_t row,
                        double y, double *number, GError **error) {
    pr_figure_cell figure;
    if (!read_figure(spread, row, &figure, error)) {
        return false;
    }
    const pr_heading *heading = &spread->heading;
    *number = heading->statistic == PR_OF_VARIANCE && spread == measure->deviation
                  ? sqrt(figure.digits.number)
                  : figure.digits.number;
    if (g_str_equal(heading->quantity.key, "percent") &&
        !g_str_equal(measure->heading.quantity.key, "percent") && spread == measure->deviation) {
        *number *= fabs(y) / 100;
    } else if (heading->unit && g_strcmp0(heading->unit, measure->heading.unit) != 0) {
        const pr_unit *own = pr_unit_find(heading->unit);
        const pr_unit *other = pr_unit_find(measure->heading.unit);
        *number *= own && other && own->quantity == other->quantity ? own->scale / other->scale : 1;
    }
    return true;
}

static bool read_band(const pr_sheet_column *measure, size_t row, double deviation, pr_point *point,
                      GError **error) {
    if (measure->lower) {
        return read_spread(measure->lower, measure, row, point->y, &point->y_min, error) &&
               read_spread(measure->upper, measure, row, point->y, &point->y_max, error);
    }
    if (measure->deviation &&
        !read_spread(measure->deviation, measure, row, point->y, &deviation, error)) {
        return false;
    }
    point->y_min = point->y >= 0 && point->y < deviation ? 0 : point->y - deviation;
    point->y_max = point->y + deviation;
    return true;
}

/* Takes the figure away if the cell says that there is none. */
static void heed(const pr_sheet_column *column, size_t row, pr_point *point) {
    const char *cell = pr_column_cell(column, row);
    pr_cell_says outcome = pr_cell_outcome(cell);
    bool is_status = column->role == PR_ROLE_STATUS;
    if (is_status && outcome == PR_SAYS_NOTHING && !pr_cell_is_gap(cell)) {
        g_autofree char *remark = g_strdup_printf("its %s is %s", column->heading.header, cell);
        pr_detail_add_remark(pr_point_edit(point), remark);
    }
    if (outcome < PR_SAYS_SKIPPED && (is_status || !isinf(point->y))) {
        return;
    }
    bool has_failed = outcome == PR_SAYS_FAILED && (is_status || g_ascii_strcasecmp(cell, "oom"));
    g_autofree char *message = is_status
                                   ? g_strdup_printf("its %s is %s", column->heading.header, cell)
                                   : g_strdup_printf("the file has %s here", cell);
    pr_point_fail(point, has_failed ? PR_FAILED : PR_SKIPPED, message);
}

bool pr_row_read_point(const pr_sheet_column *measure, const GPtrArray *statuses, size_t row,
                       double scale, pr_point *point, pr_rounding *rounding, GError **error) {
    pr_figure_cell figure;
    *point = pr_point_empty(PR_OK);
    if (!read_figure(measure, row, &figure, error)) {
        return false;
    }
    point->y = figure.digits.number;
    if (!read_band(measure, row, figure.deviation, point, error)) {
        return false;
    }
    if (isfinite(point->y)) {
        figure.digits.last_place += scale == 1 ? 0 : (int)lround(log10(scale));
        pr_rounding_note(rounding, &figure.digits);
        point->y *= scale;
        point->y_min *= scale;
        point->y_max *= scale;
        pr_point_sort_band(point);
    } else {
        heed(measure, row, point);
        *point = point->status == PR_OK ? pr_point_empty(PR_SKIPPED) : *point;
    }
    for (guint i = 0; i < statuses->len; i++) {
        heed(statuses->pdata[i], row, point);
    }
    return true;
}
