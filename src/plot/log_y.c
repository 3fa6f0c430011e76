#include "plot/log_y.h"

#include "plot/ticks.h"
#include <math.h>

static bool are_most_flat(const pr_table *table, const pr_extent *extent, double share) {
    size_t flat = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        flat += table->points[i].y < share * extent->high;
    }
    return 2 * flat > extent->count;
}

/* True if a quarter of the panels, or curves, stay in the lowest tenth of their common axis. */
static bool are_groups_flat(const pr_table *table, const pr_grouping *groups, double highest) {
    g_autofree double *tops = g_new0(double, groups->count);
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t line = 0; line < table->line_count; line++) {
            double *top = &tops[groups->of_row[row]];
            *top = fmax(*top, pr_table_point(table, row, line)->y);
        }
    }
    guint flat = 0;
    for (guint i = 0; i < groups->count; i++) {
        flat += tops[i] > 0 && tops[i] < 0.1 * highest;
    }
    return 4 * flat >= groups->count;
}

/* True if most lines stay in the lowest twentieth of the axis. */
static bool are_lines_flat(const pr_table *table, double highest) {
    size_t flat = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        double top = 0;
        for (size_t row = 0; row < table->row_count; row++) {
            top = fmax(top, pr_table_point(table, row, line)->y);
        }
        flat += top > 0 && top < 0.05 * highest;
    }
    return 2 * flat > table->line_count;
}

bool pr_wants_log_y(const pr_table *table, const pr_figure *figure, const pr_division *division) {
    if (table->looks.y_linear || pr_limits_any(&table->looks.y_lim)) {
        return false;
    }
    pr_extent extent = {0};
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_extent_add(&extent, PR_LINEAR, table->points[i].y);
    }
    if (!(extent.low > 0)) {
        return false;
    }
    const pr_unit *unit = pr_unit_find(table->ylabel);
    /* GB/s and FLOPS are read against a peak. */
    bool has_peak = unit && (unit->quantity == PR_BYTE_RATE || unit->quantity == PR_FLOP_RATE);
    bool has_panels = !table->version && figure->arrangement == PR_MULTIPLES;
    if (has_panels && are_groups_flat(table, &division->panels, extent.high)) {
        return true;
    }
    bool has_named_curves = !table->version && !has_panels && table->line_count == 1 &&
                            division->tints.count > 1 && figure->x.kind != PR_CATEGORY &&
                            !figure->is_crowded;
    if (has_named_curves && are_groups_flat(table, &division->tints, extent.high)) {
        return true;
    }
    if (has_panels && !has_peak && are_most_flat(table, &extent, 0.1)) {
        return true;
    }
    if (extent.high <= 100 * extent.low) {
        return false;
    }
    if (unit && unit->quantity == PR_TIME && (figure->x.kind == PR_LOG || figure->cells)) {
        return true;
    }
    if (table->version) { /* whoever ran a description chose its axes */
        return false;
    }
    if (figure->is_crowded) {
        return are_most_flat(table, &extent, 0.1);
    }
    return are_lines_flat(table, extent.high) || (!has_peak && are_most_flat(table, &extent, 0.02));
}
