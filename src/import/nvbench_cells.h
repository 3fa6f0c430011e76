/* The cells of nvbench's Markdown tables, as its JSON has them. For this folder only. */
#ifndef PR_IMPORT_NVBENCH_CELLS_H
#define PR_IMPORT_NVBENCH_CELLS_H

#include "record/json_in.h"

/* A row's cells, without their padding. */
char **pr_nvbench_split_row(const char *text);

/* Appends an axis' value to a state's. `2^10 = 1024` and `2^10` are 1024. */
void pr_nvbench_add_axis(json_t *state, const char *name, const char *cell);

/* Appends a row's times, noise and rates to a state's summaries. There are as many cells as names.
 * Returns a cell that should be such a figure and is not, or else NULL. */
const char *pr_nvbench_add_summaries(json_t *state, char *const *names, char *const *cells);

/* The tag of the mean time in the column of this name; for any other name, that name. */
char *pr_nvbench_column_tag(const char *name);

#endif
