/* Tables from files that list one point at a time. A reader names the chart that a point belongs to
 * and adds the point; lines and rows come out in the order first seen. For this folder only. */
#ifndef PR_SHEET_PIVOT_H
#define PR_SHEET_PIVOT_H

#include "sheet/sheet.h"

/* A table has a cell for every line at every x. Past both of these, it is split by line. */
enum { PR_SMALL_TABLE = 10000, PR_MOST_CELLS_FOR_A_POINT = 16 };

typedef struct pr_pivot pr_pivot;
typedef struct pr_pivot_chart pr_pivot_chart;

pr_pivot *pr_pivot_new(void);
void pr_pivot_free(pr_pivot *pivot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_pivot, pr_pivot_free)

/* The chart with this name, these x names and these qualifiers, which is made if it is new. Charts
 * with one name get the qualifiers that differ appended to it. Both lists end with NULL.
 * `*heading` is set to NULL, or for a new chart to a table that takes its labels and provenance. */
pr_pivot_chart *pr_pivot_chart_for(pr_pivot *pivot, const char *name, const char *const *x_names,
                                   const char *const *qualifiers, pr_table **heading);

/* Takes `point`, and adds a reference to each x. */
void pr_pivot_add(pr_pivot_chart *chart, const char *line, pr_value *const *x, pr_point point);
/* The same for the point in a sheet's row. */
bool pr_pivot_add_row(pr_pivot_chart *chart, const char *line, pr_value *const *x,
                      const pr_sheet *sheet, size_t row, pr_figure_columns columns, GError **error);

/* Where the digits of a line's figures are to be noted, by a reader that makes its own points. */
pr_rounding *pr_pivot_rounding(pr_pivot_chart *chart, const char *line);

/* pr_pivot_chart_for and pr_pivot_add, for an x that is a map of names and values. */
pr_pivot_chart *pr_pivot_chart_at(pr_pivot *pivot, const char *name, const pr_map *x,
                                  const char *const *qualifiers, pr_table **heading);
void pr_pivot_add_at(pr_pivot_chart *chart, const char *line, const pr_map *x, pr_point point);

/* Says that a figure of this line was printed in steps of `step`. The finest counts. */
void pr_pivot_add_step(pr_pivot_chart *chart, const char *line, double step);

/* Appends the tables to the input file's. Points with one x and line are repetitions: they become
 * their median, with their extremes as the band and themselves as the rounds. Unless the format
 * `has_repetitions`, the user is told of any. A large chart whose lines seldom share an x becomes a
 * chart for each line. */
bool pr_pivot_finish(pr_pivot *pivot, const pr_input_file *input, bool has_repetitions,
                     GError **error);

/* The name of such a line's chart. The caller frees it. */
char *pr_pivot_part_name(const char *chart, const char *line);
/* A table with no rows and these lines, and otherwise like `model`, with its measures. */
pr_table *pr_pivot_table_like(const pr_table *model, const char *const *line_names);

/* For a table whose figures are in `from`, a unit of time: records them as the points' seconds,
 * and converts them to `to`, or with NULL to the unit that suits them. */
void pr_pivot_set_time_unit(pr_table *table, const pr_unit *from, const pr_unit *to);

/* Says in the table's timing what the line is, and which quantiles the band's edges are. */
void pr_pivot_set_median(pr_table *table, double lower, double upper);
/* The same for a mean with a standard deviation on either side. */
void pr_pivot_set_mean(pr_table *table);
/* A point of such a table; `deviation` may be NaN. */
pr_point pr_pivot_mean_point(double mean, double deviation);

#endif
