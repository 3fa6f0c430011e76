/* A figure as people and programs print it for reading: "12.5 ms", "900.5 ± 4.1", "1.8x". */
#ifndef PR_ROLES_FIGURE_CELL_H
#define PR_ROLES_FIGURE_CELL_H

#include "base/unit.h"
#include "sheet/digits.h"

enum { PR_LONGEST_SUFFIX = 23 };

typedef struct {
    pr_digits digits;
    double deviation;                   /* in the figure's unit; NaN for none */
    char suffix[PR_LONGEST_SUFFIX + 1]; /* "ms", "%", "tok/s"; empty for none */
    const pr_unit *unit;                /* where the suffix is one */
} pr_figure_cell;

/* Reads a number whose decimal mark is `mark`, and after it any of a unit, a deviation, and a
 * remark in brackets. False for any other text. */
bool pr_figure_cell_parse(const char *cell, char mark, pr_figure_cell *figure);

/* What a word in place of a figure, or in a column of statuses, says of the run. */
typedef enum { PR_SAYS_NOTHING, PR_SAYS_FINE, PR_SAYS_SKIPPED, PR_SAYS_FAILED } pr_cell_says;
pr_cell_says pr_cell_outcome(const char *cell);

#endif
