/* One spelling for an x value, on the axis, in tooltips and in tables. pr_x_spellings_of, in
 * x_axis.h, says which a column has. */
#ifndef PR_PLOT_X_SPELLING_H
#define PR_PLOT_X_SPELLING_H

#include "plot/numeral.h"
#include "results/table.h"

typedef struct {
    pr_tick_style style;
    bool is_on_scale; /* with PR_TICKS_AUTO: as on a numeric axis (6,656 and 200k), not as typed */
} pr_x_spelling;

/* "4Ki", "6,656", "4 KiB", or a text as it is. No digit is lost. The caller frees it. */
char *pr_x_spell(pr_x_spelling spelling, const pr_value *value);

/* A finite number in a style. */
pr_numeral pr_x_spell_number(pr_tick_style style, double number);

/* `plot_x`, or else the first column that varies: the one that `x_ticks` speaks of where no numeric
 * axis shows which. */
size_t pr_x_main_column(const pr_table *table);

/* Binary for powers of two under `x_log`; else auto. */
pr_tick_style pr_x_own_style(const pr_table *table, size_t column);

#endif
