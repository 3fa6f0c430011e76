#include "results/grouping.h"

#include <math.h>

void pr_grouping_clear(pr_grouping *groups) {
    g_free(groups->of_row);
}

static const pr_value *cell(const pr_table *table, size_t row, size_t column) {
    return pr_table_x(table, row)[column];
}

pr_grouping pr_one_group(const pr_table *table) {
    return (pr_grouping){g_new0(guint, table->row_count + 1), 1};
}

/* Splits each group by a column's values. */
static pr_grouping refine(const pr_table *table, const pr_grouping *groups, size_t column) {
    size_t slot_count = 2 * table->row_count + 1;
    g_autofree guint *slots = g_new0(guint, slot_count); /* a group's first row, plus one */
    pr_grouping finer = {g_new0(guint, table->row_count + 1), 0};
    for (guint row = 0; row < table->row_count; row++) {
        const pr_value *value = cell(table, row, column);
        size_t slot = (pr_value_hash(value) + groups->of_row[row] * 2654435761U) % slot_count;
        while (slots[slot] && (groups->of_row[slots[slot] - 1] != groups->of_row[row] ||
                               !pr_value_equal(cell(table, slots[slot] - 1, column), value))) {
            slot = (slot + 1) % slot_count;
        }
        finer.of_row[row] = slots[slot] ? finer.of_row[slots[slot] - 1] : finer.count++;
        slots[slot] = slots[slot] ? slots[slot] : row + 1;
    }
    return finer;
}

guint pr_grouping_count_split(const pr_table *table, const pr_grouping *groups, size_t column) {
    g_auto(pr_grouping) finer = refine(table, groups, column);
    return finer.count;
}

bool pr_grouping_split(const pr_table *table, pr_grouping *groups, size_t column) {
    pr_grouping finer = refine(table, groups, column);
    bool more = finer.count > groups->count;
    pr_grouping_clear(groups);
    *groups = finer;
    return more;
}

typedef struct {
    double value;
    guint group;
} ranked;

static int by_value(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    double step = a->value != b->value ? a->value - b->value : (double)a->group - b->group;
    return (step > 0) - (step < 0);
}

void pr_grouping_sort(const pr_table *table, pr_grouping *groups, size_t column) {
    bool is_numeric = pr_x_is_numeric(table, column);
    g_auto(pr_grouping) values = pr_one_group(table);
    pr_grouping_split(table, &values, column);
    g_autofree ranked *order = g_new0(ranked, groups->count + 1);
    for (size_t row = 0; row < table->row_count; row++) {
        guint group = groups->of_row[row];
        double value = is_numeric ? pr_value_number(cell(table, row, column)) : values.of_row[row];
        order[group] = (ranked){value, group};
    }
    qsort(order, groups->count, sizeof *order, by_value);
    g_autofree guint *ranks = g_new0(guint, groups->count + 1);
    for (guint i = 0; i < groups->count; i++) {
        ranks[order[i].group] = i;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        groups->of_row[row] = ranks[groups->of_row[row]];
    }
}

bool pr_x_is_numeric(const pr_table *table, size_t column) {
    for (size_t row = 0; row < table->row_count; row++) {
        if (!isfinite(pr_value_number(cell(table, row, column)))) {
            return false;
        }
    }
    return true;
}
