#include "plot/own_x.h"

/* A point that was tried and skipped has a reason. */
static bool is_absent(const pr_table *table, size_t row, size_t line) {
    const pr_point *point = pr_table_point(table, row, line);
    const char *reason = pr_point_detail(point)->message;
    return point->status == PR_SKIPPED && !(reason && *reason);
}

GArray *pr_own_positions(const pr_table *table, size_t line, const pr_position *positions,
                         size_t count) {
    if (table->version || table->line_count == 1) {
        return NULL;
    }
    size_t present = 0;
    size_t holes = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_absent(table, positions[i].row, line)) {
            holes += present > 0 && is_absent(table, positions[i - 1].row, line);
            present++;
        }
    }
    if (holes < 2 || 4 * holes < present) {
        return NULL;
    }
    GArray *own = g_array_sized_new(FALSE, FALSE, sizeof(pr_position), (guint)present);
    for (size_t i = 0; i < count; i++) {
        if (!is_absent(table, positions[i].row, line)) {
            g_array_append_vals(own, &positions[i], 1);
        }
    }
    return own;
}
