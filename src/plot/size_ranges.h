/* Sorting a table's rows into a few ranges of size, for a legend. */
#ifndef PR_PLOT_SIZE_RANGES_H
#define PR_PLOT_SIZE_RANGES_H

#include "results/grouping.h"

/* Regroups the rows by the product of the columns `factors`, into ranges of about as many rows
 * each, from the least. Adds a name for each, such as "N × K: 5.2M to 26M". */
void pr_size_ranges(const pr_table *table, const GArray *factors, pr_grouping *ranges,
                    GPtrArray *names);

#endif
