/* The x columns by which a benchmark's rows are matched. A column that has one value throughout a
 * file, such as the build, tells no rows apart. It describes the run. */
#ifndef PR_DIFF_COLUMNS_H
#define PR_DIFF_COLUMNS_H

#include "diff/match.h"

/* True if the tables share an x, and any x that one lacks is constant or is among its `args`.
 * For files from elsewhere, it is also enough that one has all the other's. */
bool pr_columns_fit(const pr_table *a, const pr_table *b);

/* True if the table has this neither as an x nor as an argument. */
bool pr_columns_lack(const pr_table *table, const char *name);

/* The x names of the match's frame. The caller frees the list. */
char **pr_columns_choose(const pr_match *match);

/* The one value that a table has of a name, as an x that the frame lacks or as an argument; NULL if
 * it has neither. */
const pr_value *pr_column_constant(const pr_table *table, const char *name);

#endif
