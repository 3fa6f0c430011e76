/* Where each row of a table goes: its panel, its curve, and its place along the x axis.
 * results/x_plan.h says how the rows hang together, and division.h shares out the curves. */
#ifndef PR_PLOT_X_AXIS_H
#define PR_PLOT_X_AXIS_H

#include "plot/division.h"
#include "plot/figure.h"

typedef struct {
    double x;
    guint row;
    guint panel;
    guint curve; /* rows of one panel with the same one make a series */
} pr_position;

typedef struct {
    GArray *positions; /* of pr_position: the rows drawn, by panel, curve and ascending x */
    pr_division division;
    GPtrArray *titles; /* the division's */
    size_t unnamed;    /* x columns that vary, but that the labels have no room for */
    bool is_ordered;   /* the categories are ascending numbers, whose labels may be thinned */
    bool has_families; /* see families.h */
} pr_x_axis;

/* With one panel and no positions. */
pr_x_axis pr_x_axis_new(const pr_table *table);
/* Sets the figure's x axis, categories and arrangement, and says where each row goes. Bars need
 * categories, and lines run along the bottom. */
pr_x_axis pr_x_axis_of_kind(const pr_table *table, pr_figure *figure, pr_chart_kind kind);
/* The same for a figure that has one series for each line in each panel, and no tints. Where that
 * would join different curves, the figure is unjoined. */
pr_x_axis pr_x_axis_choose(const pr_table *table, pr_figure *figure);
/* How many categories may run down the left. An image grows taller for them, except on paper. */
size_t pr_most_listed(const pr_table *table, pr_chart_kind kind);
/* True if, with no kind asked for, the table is to be a heatmap. */
bool pr_x_axis_wants_heatmap(const pr_table *table);
void pr_x_axis_clear(pr_x_axis *x_axis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_x_axis, pr_x_axis_clear)

/* How the chart spells each x column, for pr_x_spell. The caller frees the array. */
pr_x_spelling *pr_x_spellings_of(const pr_table *table);

#endif
