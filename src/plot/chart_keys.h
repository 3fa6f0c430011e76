/* How each line of a chart looks. Private to src/plot. */
#ifndef PR_PLOT_CHART_KEYS_H
#define PR_PLOT_CHART_KEYS_H

#include "plot/division.h"
#include "plot/figure.h"

/* Adds a key for each line: of this form, or a guide's where `is_guide` says so. */
void pr_chart_add_keys(pr_figure *figure, const pr_table *table, const pr_palette *palette,
                       pr_form form, const bool *is_guide, int baseline);

/* Replaces the key of each line that is no guide by one for each of the division's tints. Returns
 * the index of each line's first key, in an array that the caller frees. */
size_t *pr_chart_tint_keys(pr_figure *figure, const pr_division *division);
/* The same where each line has a panel of its own, so that all lines share the tints' keys. */
size_t *pr_chart_family_keys(pr_figure *figure, const pr_division *division);
/* Once the series are there: gives hollow markers to a tint that lies on another. */
void pr_chart_uncover_tints(pr_figure *figure);

#endif
