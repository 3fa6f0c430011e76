#include "plot/shown_rows.h"

#include "results/x_columns.h"
#include "results/x_plan.h"
#include <math.h>
#include <string.h>

bool pr_row_is_skipped(const pr_table *table, size_t row) {
    for (size_t line = 0; line < table->line_count; line++) {
        if (pr_table_point(table, row, line)->status != PR_SKIPPED) {
            return false;
        }
    }
    return true;
}

static pr_shown_rows choose(const pr_table *table, const bool *is_shown) {
    pr_shown_rows shown = {*table, g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint row = 0; row < table->row_count; row++) {
        if (is_shown[row]) {
            g_array_append_val(shown.rows, row);
        }
    }
    pr_table *part = &shown.table;
    part->row_count = part->row_capacity = shown.rows->len;
    part->x = g_new(pr_value *, part->row_count * part->x_count);
    part->points = g_new(pr_point, part->row_count * part->line_count);
    for (size_t i = 0; i < part->row_count; i++) {
        guint row = g_array_index(shown.rows, guint, i);
        for (size_t column = 0; column < part->x_count; column++) {
            part->x[i * part->x_count + column] = pr_table_x(table, row)[column];
        }
        memcpy(pr_table_point(part, i, 0), pr_table_point(table, row, 0),
               part->line_count * sizeof(pr_point));
    }
    return shown;
}

static double number_at(const pr_table *table, size_t row, size_t column) {
    return pr_value_number(pr_table_x(table, row)[column]);
}

/* Marks the skipped rows that lie on a sweep of the measured ones, between its ends. */
static void show_gaps(const pr_table *table, const pr_table *measured, const pr_x_plan *plan,
                      bool *is_shown) {
    size_t axis = (size_t)pr_x_plan_column(plan);
    g_auto(pr_grouping) sweeps = pr_one_group(table);
    g_autofree bool *is_astray = g_new0(bool, table->row_count);
    for (size_t i = 0; i < table->x_count; i++) {
        if (i != axis &&
            pr_grouping_count_split(measured, &plan->curves, i) == plan->curves.count) {
            pr_grouping_split(table, &sweeps, i);
        } else if (pr_x_are_equal(measured, axis, i)) {
            for (size_t row = 0; row < table->row_count; row++) {
                is_astray[row] |= number_at(table, row, i) != number_at(table, row, axis);
            }
        }
    }
    g_auto(pr_grouping) places = pr_one_group(table);
    memcpy(places.of_row, sweeps.of_row, table->row_count * sizeof *places.of_row);
    places.count = sweeps.count;
    pr_grouping_split(table, &places, axis);
    g_autofree bool *is_taken = g_new0(bool, places.count);
    typedef struct {
        double low, high;
        bool is_begun;
    } span;
    g_autofree span *spans = g_new0(span, sweeps.count);
    for (size_t row = 0; row < table->row_count; row++) {
        span *own = &spans[sweeps.of_row[row]];
        double x = number_at(table, row, axis);
        if (is_shown[row]) {
            *own = own->is_begun ? (span){fmin(own->low, x), fmax(own->high, x), true}
                                 : (span){x, x, true};
            is_taken[places.of_row[row]] = true;
        }
    }
    for (size_t row = 0; row < table->row_count; row++) {
        const span *own = &spans[sweeps.of_row[row]];
        double x = number_at(table, row, axis);
        if (!is_astray[row] && !is_taken[places.of_row[row]] && x > own->low && x < own->high) {
            is_shown[row] = is_taken[places.of_row[row]] = true;
        }
    }
}

pr_shown_rows pr_shown_rows_of(const pr_table *table) {
    pr_shown_rows whole = {*table, NULL};
    pr_chart_kind kind = table->looks.kind;
    if (table->version || kind == PR_CHART_HEATMAP || kind == PR_CHART_BARS) {
        return whole;
    }
    g_autofree bool *is_shown = g_new(bool, table->row_count);
    size_t count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        is_shown[row] = !pr_row_is_skipped(table, row);
        count += is_shown[row];
    }
    if (count == 0 || count == table->row_count) {
        return whole;
    }
    g_auto(pr_shown_rows) measured = choose(table, is_shown);
    g_auto(pr_x_plan) plan = pr_x_plan_of(&measured.table);
    if (plan.form == PR_ROWS_SWEPT && count > 1) {
        show_gaps(table, &measured.table, &plan, is_shown);
    } else if (table->row_count <= PR_FEW_ROWS) {
        return whole;
    }
    return choose(table, is_shown);
}

void pr_shown_rows_clear(pr_shown_rows *shown) {
    if (shown->rows) {
        g_array_unref(shown->rows);
        g_free(shown->table.x);
        g_free(shown->table.points);
    }
}
