/* The labels of a table's rows, where each row is a category. */
#ifndef PR_PLOT_ROW_LABELS_H
#define PR_PLOT_ROW_LABELS_H

#include "results/table.h"

typedef struct {
    GPtrArray *cells; /* for each row of the table, a string with tabs between its columns */
    char *heads;      /* the columns' names, likewise */
    size_t unnamed;   /* x columns that vary, but that the labels leave out */
} pr_row_labels;

/* A label has every x column that varies or, of very many, those that it takes to tell the rows
 * apart. If those are still too many, or mostly empty, it has the first of them and then only the
 * settings that tell it from its namesakes: "rmsnorm\tbatch=32, dtype=fp16". */
pr_row_labels pr_row_labels_of(const pr_table *table);
void pr_row_labels_clear(pr_row_labels *labels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_row_labels, pr_row_labels_clear)

#endif
