/* Telling apart charts that came with one name. */
#ifndef PR_RESULTS_NAMES_H
#define PR_RESULTS_NAMES_H

#include "results/table.h"

/* Between the parts of a full name. */
#define PR_NAME_JOINT "\x1F"

/* Renames tables that share a name. `qualifiers` holds for each table a NULL-ended list of words,
 * the most telling first. The first words are appended where they differ between such tables, then
 * the second words where names are still shared, and so on. Names may still be shared after it.
 *
 * So a table's name depends on its neighbours. Its `full_name` does not: that is the name that it
 * came with, and all its words. */
void pr_tables_name_apart(GPtrArray *tables, const GPtrArray *qualifiers);

/* Replaces a table's name, and takes `name`. What that adds to the end is added to its full name
 * too. After any other change it has no full name. */
void pr_table_rename(pr_table *table, char *name);

#endif
