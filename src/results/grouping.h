/* A table's rows sorted into groups by their x values. */
#ifndef PR_RESULTS_GROUPING_H
#define PR_RESULTS_GROUPING_H

#include "results/table.h"

/* The groups are numbered in order of appearance. */
typedef struct {
    guint *of_row;
    guint count;
} pr_grouping;

pr_grouping pr_one_group(const pr_table *table);
void pr_grouping_clear(pr_grouping *groups);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_grouping, pr_grouping_clear)

/* Splits each group by a column's values. True if that made more groups. */
bool pr_grouping_split(const pr_table *table, pr_grouping *groups, size_t column);
/* How many groups that would give. */
guint pr_grouping_count_split(const pr_table *table, const pr_grouping *groups, size_t column);

/* Renumbers the groups by a column that has one value in each: numbers ascending, and text as it
 * first appears. Equals keep their order. */
void pr_grouping_sort(const pr_table *table, pr_grouping *groups, size_t column);

bool pr_x_is_numeric(const pr_table *table, size_t column);

#endif
