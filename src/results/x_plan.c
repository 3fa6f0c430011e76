#include "results/x_plan.h"

#include "results/curves.h"
#include <math.h>

enum {
    LEAST_CURVE = 3,     /* points, on average */
    FEW_SHAPES = 12,     /* rows */
    MOST_AXES_TRIED = 8, /* so that the cost follows the number of columns, not its square */
    MOST_CURVES = 400,   /* more would be one solid patch */
    LEAST_SCATTER_VALUES = 8,
    MOST_ROWS_FOR_LOG_X = 20000,
};

typedef struct {
    const pr_table *table;
    GArray *columns;
} survey;

static bool may_be_axis(const pr_table *table, const pr_x_column *column) {
    return column->is_numeric && (!table->plot_x || column->index == pr_x_named_column(table));
}

static pr_x_plan listed(const pr_table *table) {
    return (pr_x_plan){PR_ROWS_LISTED, g_array_new(FALSE, FALSE, sizeof(size_t)),
                       pr_one_group(table)};
}

static pr_x_plan one_curve(const pr_table *table, size_t axis) {
    pr_x_plan plan = listed(table);
    plan.form = PR_ROWS_SWEPT;
    g_array_append_val(plan.axis, axis);
    return plan;
}

/* Among many curves, a size makes a better axis than a setting such as num_stages, even if holes in
 * the grid give it a few more. */
static double cost_of(const pr_x_column *axis, guint curves) {
    return curves > PR_MOST_PANELS && !axis->is_size ? 1.3 * curves : curves;
}

/* The sweep with the fewest curves, if that is at most `most`. Of equals, the one whose curves
 * share the most x values, and then the first. */
static pr_x_plan longest_curves(const survey *in, guint most) {
    pr_x_plan best = listed(in->table);
    double least_cost = INFINITY;
    for (guint i = in->columns->len, tried = 0; i-- > 0 && tried < MOST_AXES_TRIED;) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        most = (guint)MIN(most, least_cost);
        if (!may_be_axis(in->table, column) ||
            (size_t)column->values * most < in->table->row_count) {
            continue;
        }
        tried++;
        pr_x_plan plan = one_curve(in->table, column->index);
        bool is_found = pr_curves_along(in->table, in->columns, column->index, most, &plan.curves);
        if (is_found && cost_of(column, plan.curves.count) <= least_cost) {
            least_cost = cost_of(column, plan.curves.count);
            pr_x_plan_clear(&best);
            best = plan;
        } else {
            pr_x_plan_clear(&plan);
        }
    }
    return best;
}

static double number_at(const pr_table *table, size_t row, size_t column) {
    return pr_value_number(pr_table_x(table, row)[column]);
}

static bool is_in_order(const pr_table *table, size_t axis) {
    bool rises = false;
    bool falls = false;
    for (size_t row = 1; row < table->row_count; row++) {
        bool up = number_at(table, row, axis) > number_at(table, row - 1, axis);
        rises |= up;
        falls |= !up;
    }
    return !rises || !falls;
}

/* True for a short list of shapes: a later column happens to tell the rows apart, but they are not
 * in its order and others change too, so a line along it would show a trend that is not there. */
static bool is_incidental(const survey *in, size_t axis) {
    if (in->table->row_count > FEW_SHAPES || axis == pr_x_named_column(in->table)) {
        return false;
    }
    size_t others = 0;
    for (guint i = 0; i < in->columns->len; i++) {
        others += !pr_x_are_equal(in->table, axis, pr_x_column_at(in->columns, i)->index);
    }
    return others >= 2 && !is_in_order(in->table, axis);
}

/* The first number that tells the rows apart; -1 if there is none, or if text names series. */
static int telling_column(const survey *in) {
    int telling = -1;
    for (guint i = 0; i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (pr_text_names_series(column, in->table->row_count)) {
            return -1;
        }
        if (telling < 0 && may_be_axis(in->table, column) &&
            column->values == in->table->row_count) {
            telling = (int)column->index;
        }
    }
    return telling;
}

/* One line through shapes that differ in other numbers too needs a sign that it is meant. */
static bool is_meant_as_line(const survey *in, size_t axis) {
    size_t rows = in->table->row_count;
    if (in->table->plot_x || (rows <= PR_MOST_LISTED_ROWS && is_in_order(in->table, axis))) {
        return true;
    }
    return in->table->version && rows <= FEW_SHAPES && !is_incidental(in, axis);
}

/* Names that the user put first are not traded for a number, while there is room to show them. */
static bool is_list_of_names(const survey *in) {
    bool has_names = false;
    guint numbers = 0;
    for (guint i = 0; i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        numbers += column->is_numeric;
        has_names |= column->index == pr_x_named_column(in->table) && !column->is_numeric &&
                     column->values == in->table->row_count;
    }
    return has_names && (in->table->row_count <= PR_MOST_LISTED_ROWS || numbers < 2);
}

static pr_x_plan scattered(const survey *in) {
    g_autoptr(GArray) usable = g_array_new(FALSE, FALSE, sizeof(pr_x_column));
    double places = 1;
    for (guint i = 0; i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (may_be_axis(in->table, column)) {
            g_array_append_vals(usable, column, 1);
            places *= column->values;
        }
    }
    if (in->table->row_count <= PR_MOST_LISTED_ROWS || places < LEAST_SCATTER_VALUES) {
        return listed(in->table);
    }
    return (pr_x_plan){PR_ROWS_SCATTERED, pr_x_size_factors(usable), pr_one_group(in->table)};
}

/* How many curves are worth drawing. Where a list can name every row, each needs its own panel. */
static guint most_curves(const pr_table *table) {
    guint most = MAX((guint)table->row_count / LEAST_CURVE, 1);
    return table->row_count <= PR_MOST_LISTED_ROWS ? MIN(most, PR_MOST_PANELS)
                                                   : MIN(most, MOST_CURVES);
}

/* The columns without the small numbers that come after the rows are already told apart. In a
 * tuning table those are what the tuner chose for each shape, such as splitK. */
static GArray *without_choices(const survey *in) {
    g_auto(pr_grouping) groups = pr_one_group(in->table);
    size_t needed = 0;
    while (needed < in->table->x_count && groups.count < in->table->row_count) {
        pr_grouping_split(in->table, &groups, needed++);
    }
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(pr_x_column));
    for (guint i = 0; i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (column->index < needed || !column->is_numeric || column->is_size) {
            g_array_append_vals(kept, column, 1);
        }
    }
    return kept;
}

/* Another tool's one sweep is along the number that its rows rise in, if the first falls: where
 * batch halves as length doubles, length is the subject. */
static size_t rising_column(const survey *in, size_t axis) {
    const pr_table *table = in->table;
    size_t last = table->row_count - 1;
    if (table->version || table->xlabel || table->row_count < LEAST_CURVE ||
        !is_in_order(table, axis) || number_at(table, 0, axis) < number_at(table, last, axis)) {
        return axis;
    }
    for (guint i = 0; i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (may_be_axis(table, column) && column->values == table->row_count &&
            number_at(table, 0, column->index) < number_at(table, last, column->index)) {
            return column->index;
        }
    }
    return axis;
}

static pr_x_plan without_long_curves(const survey *in) {
    int telling = telling_column(in);
    if (telling >= 0 && is_meant_as_line(in, (size_t)telling)) {
        return one_curve(in->table, (size_t)telling);
    }
    if (in->table->plot_x) {
        pr_x_plan asked = one_curve(in->table, pr_x_named_column(in->table));
        size_t axis = pr_x_named_column(in->table);
        if (pr_x_is_numeric(in->table, axis) &&
            pr_curves_along(in->table, in->columns, axis, PR_MOST_PANELS, &asked.curves)) {
            return asked;
        }
        pr_x_plan_clear(&asked);
    }
    return scattered(in);
}

pr_x_plan pr_x_plan_of(const pr_table *table) {
    if (table->x_count == 1 || table->row_count <= 1) {
        size_t named = pr_x_named_column(table);
        return pr_x_is_numeric(table, named) ? one_curve(table, named) : listed(table);
    }
    g_autoptr(GArray) columns = pr_x_columns_by_values(table);
    survey in = {table, columns};
    if (is_list_of_names(&in)) {
        return listed(table);
    }
    pr_x_plan plan = longest_curves(&in, most_curves(table));
    if (plan.form == PR_ROWS_LISTED && table->row_count > PR_MOST_LISTED_ROWS) {
        g_autoptr(GArray) kept = without_choices(&in);
        pr_x_plan_clear(&plan);
        plan = kept->len < columns->len ? longest_curves(&(survey){table, kept}, most_curves(table))
                                        : listed(table);
    }
    if (plan.form == PR_ROWS_LISTED) {
        pr_x_plan_clear(&plan);
        return without_long_curves(&in);
    }
    if (plan.curves.count == 1 && is_incidental(&in, (size_t)pr_x_plan_column(&plan))) {
        pr_x_plan_clear(&plan);
        return listed(table);
    }
    if (plan.curves.count == 1) {
        g_array_index(plan.axis, size_t, 0) = rising_column(&in, (size_t)pr_x_plan_column(&plan));
    }
    return plan;
}

void pr_x_plan_clear(pr_x_plan *plan) {
    g_array_unref(plan->axis);
    pr_grouping_clear(&plan->curves);
}

int pr_x_plan_column(const pr_x_plan *plan) {
    return plan->axis->len == 1 ? (int)g_array_index(plan->axis, size_t, 0) : -1;
}

/* A huge table is judged by its start, so that reading it stays fast. That is only safe for a
 * product of sizes, as the whole might have another column on its axis. */
static bool starts_as_product(const pr_table *table) {
    pr_table start = *table;
    start.row_count = MOST_ROWS_FOR_LOG_X;
    g_auto(pr_x_plan) plan = pr_x_plan_of(&start);
    return plan.axis->len > 1;
}

bool pr_x_plan_suits_log_x(const pr_table *table) {
    if (table->row_count < 5) {
        return false;
    }
    if (table->row_count > MOST_ROWS_FOR_LOG_X) {
        return starts_as_product(table);
    }
    g_auto(pr_x_plan) plan = pr_x_plan_of(table);
    double low = INFINITY;
    double high = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        low = MIN(low, pr_x_product(table, plan.axis, row));
        high = MAX(high, pr_x_product(table, plan.axis, row));
    }
    size_t squeezed = 0;
    bool doubles = plan.curves.count > PR_MOST_PANELS;
    for (size_t row = 0; row < table->row_count; row++) {
        double x = pr_x_product(table, plan.axis, row);
        squeezed += x < high / 10;
        doubles &= x > 0 && x == exp2(round(log2(x)));
    }
    return doubles || (low > 0 && high >= 50 * low && 5 * squeezed >= 2 * table->row_count);
}
