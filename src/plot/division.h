/* How the curves or dots of a table with several x columns are shared out among panels and colours.
 */
#ifndef PR_PLOT_DIVISION_H
#define PR_PLOT_DIVISION_H

#include "plot/x_spelling.h"
#include "results/x_plan.h"

typedef struct {
    pr_grouping panels;
    GPtrArray *titles;       /* of strings, one for each panel; a lone panel's is NULL */
    GPtrArray *brief_titles; /* the same with no more than it takes to tell the panels apart */
    /* A tint is a colour that stands for values of x columns, such as "dtype=fp16". Where a table
     * has several lines, they keep their colours, and a tint is a dash and a marker. */
    pr_grouping tints;
    GPtrArray *tint_names; /* of strings; empty if there is only one tint */
    bool tints_ascend;     /* they are numbers, or ranges of them, from the least */
    char *title_columns;   /* those in the brief titles, where these have only values; else NULL */
    char *mingled; /* the columns in which curves or dots of one panel and tint differ, or NULL */
} pr_division;

/* So many lines that they leave no looks for tints. */
enum { PR_NO_TINTS = 1000 };

/* `spellings` has one for each x column. `lines` is how many of the table's are no guides. */
pr_division pr_divide(const pr_table *table, const pr_x_plan *plan, const pr_x_spelling *spellings,
                      size_t lines);
/* One panel with one tint. */
pr_division pr_undivided(const pr_table *table);
void pr_division_clear(pr_division *division);

#endif
