/* What kind of values a table's x columns hold. */
#ifndef PR_RESULTS_X_COLUMNS_H
#define PR_RESULTS_X_COLUMNS_H

#include "results/grouping.h"

typedef struct {
    size_t index;
    guint values; /* how many different ones */
    bool is_numeric;
    bool is_size; /* whole numbers from 1 up, some of them large: M, but not num_warps */
} pr_x_column;

/* The columns that vary, as pr_x_column: those with the fewest values first. */
GArray *pr_x_columns_by_values(const pr_table *table);

static inline const pr_x_column *pr_x_column_at(const GArray *columns, guint index) {
    return &g_array_index(columns, pr_x_column, index);
}

/* The indices, as size_t, of the few sizes among `columns` that have the most values, in the
 * table's order. If none is a size, that of the number with the most values, if there is one. */
GArray *pr_x_size_factors(const GArray *columns);
/* The product of a row's values in those columns, and its name: "M × N × K". */
double pr_x_product(const pr_table *table, const GArray *factors, size_t row);
char *pr_x_product_name(const pr_table *table, const GArray *factors);

/* The column that the user's xlabel and x_log speak of: `plot_x`, or else the first. */
size_t pr_x_named_column(const pr_table *table);
bool pr_x_are_equal(const pr_table *table, size_t a, size_t b);
/* True for a column of another tool's table whose names an earlier column has too. */
bool pr_x_repeats_names(const pr_table *table, size_t column);

#endif
