#include "plot/log_y.h"

#include "plot/ticks.h"

static bool are_most_flat(const pr_table *table, const pr_extent *extent, double share) {
    size_t flat = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        flat += table->points[i].y < share * extent->high;
    }
    return 2 * flat > extent->count;
}

bool pr_wants_log_y(const pr_table *table, const pr_figure *figure) {
    if (table->looks.y_linear || pr_limits_any(&table->looks.y_lim)) {
        return false;
    }
    pr_extent extent = {0};
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_extent_add(&extent, PR_LINEAR, table->points[i].y);
    }
    if (!(extent.low > 0 && extent.high > 100 * extent.low)) {
        return false;
    }
    const pr_unit *unit = pr_unit_find(table->ylabel);
    if (unit && unit->quantity == PR_TIME && (figure->x.kind == PR_LOG || figure->cells)) {
        return true;
    }
    if (table->version) { /* whoever ran a description chose its axes */
        return false;
    }
    if (figure->is_crowded) {
        return are_most_flat(table, &extent, 0.1);
    }
    /* GB/s and FLOPS are read against a peak. */
    bool has_peak = unit && (unit->quantity == PR_BYTE_RATE || unit->quantity == PR_FLOP_RATE);
    return !has_peak && are_most_flat(table, &extent, 0.02);
}
