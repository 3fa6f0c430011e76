/* Lines of another tool's table that describe one thing, and so are not rivals. */
#ifndef PR_REPORT_ASPECTS_H
#define PR_REPORT_ASPECTS_H

#include "results/table.h"

/* True if the lines' names show different statistics, such as p50 and p99, or different parts, such
 * as setup and total. Never for a description's lines, or where the user chose a baseline. */
bool pr_lines_are_aspects(const pr_table *table, const bool *is_guide);

#endif
