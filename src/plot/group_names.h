/* Naming and ordering groups of a table's rows by the x columns that have one value in each. Every
 * `columns` is an array of pr_x_column. */
#ifndef PR_PLOT_GROUP_NAMES_H
#define PR_PLOT_GROUP_NAMES_H

#include "plot/x_spelling.h"
#include "results/x_columns.h"

/* Sets `names` to one for each group: "dtype=fp16, K=4Ki". A brief one has only the columns that
 * tell the groups apart, and no name or shared prefix in front of a text: "fp16, K=4Ki". */
void pr_name_groups(const pr_table *table, const pr_x_spelling *spellings, GArray *columns,
                    const pr_grouping *groups, bool is_brief, GPtrArray *names);

/* Replaces the names by the groups' values alone: "4, 2, pinned". Returns the names of the columns
 * that these are from, for the caller to free. */
char *pr_name_groups_by_values(const pr_table *table, const pr_x_spelling *spellings,
                               GArray *columns, const pr_grouping *groups, GPtrArray *names);

/* Renumbers the groups in the order of the columns: numbers ascending, text as it first appears. */
void pr_sort_groups(const pr_table *table, GArray *columns, pr_grouping *groups);

/* "N, K", or NULL if there are none. */
char *pr_name_columns(const pr_table *table, GArray *columns);

#endif
