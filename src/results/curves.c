#include "results/curves.h"

typedef struct {
    double x;
    guint row;
} stop;

static int by_x(const void *first, const void *second) {
    const stop *a = first;
    const stop *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

static GArray *stops_along(const pr_table *table, size_t axis) {
    GArray *stops = g_array_sized_new(FALSE, FALSE, sizeof(stop), (guint)table->row_count);
    for (guint row = 0; row < table->row_count; row++) {
        stop each = {pr_value_number(pr_table_x(table, row)[axis]), row};
        g_array_append_val(stops, each);
    }
    g_array_sort(stops, by_x);
    return stops;
}

/* True if a number both rises and falls along some curve. */
static bool wanders(const pr_table *table, const pr_grouping *curves, const GArray *stops,
                    size_t column) {
    typedef struct {
        double last;
        bool is_begun, rises, falls;
    } course;
    g_autofree course *courses = g_new0(course, curves->count);
    for (guint i = 0; i < stops->len; i++) {
        guint row = g_array_index(stops, stop, i).row;
        double value = pr_value_number(pr_table_x(table, row)[column]);
        course *own = &courses[curves->of_row[row]];
        own->rises |= own->is_begun && value > own->last;
        own->falls |= own->is_begun && value < own->last;
        own->is_begun = true;
        own->last = value;
        if (own->rises && own->falls) {
            return true;
        }
    }
    return false;
}

bool pr_text_names_series(const pr_x_column *column, size_t points) {
    return !column->is_numeric && 2 * (size_t)column->values <= points;
}

bool pr_curves_along(const pr_table *table, const GArray *columns, size_t axis, guint most,
                     pr_grouping *curves) {
    g_autoptr(GArray) stops = NULL;
    g_auto(pr_grouping) points = pr_one_group(table);
    pr_grouping_split(table, &points, axis);
    for (guint i = 0; i < columns->len && curves->count <= most; i++) {
        pr_x_column column = *pr_x_column_at(columns, i);
        if (column.index == axis) {
            continue;
        }
        bool divides =
            points.count < table->row_count && pr_grouping_split(table, &points, column.index);
        if (!divides && column.is_numeric) {
            stops = stops ? stops : stops_along(table, axis);
            divides = wanders(table, curves, stops, column.index);
        } else if (!divides) {
            column.values = pr_grouping_count_split(table, curves, column.index);
            divides = pr_text_names_series(&column, points.count);
        }
        if (divides) {
            pr_grouping_split(table, curves, column.index);
        }
    }
    return curves->count <= most && points.count >= table->row_count;
}
