#include "results/x_columns.h"

#include <math.h>

enum { LEAST_LARGE_SIZE = 16, MOST_FACTORS = 4 };

static bool is_size(const pr_table *table, size_t column) {
    double largest = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        double value = pr_value_number(pr_table_x(table, row)[column]);
        if (!(value >= 1 && value < 0x1p63 && value == floor(value))) {
            return false;
        }
        largest = MAX(largest, value);
    }
    return largest >= LEAST_LARGE_SIZE;
}

static int by_values(const void *first, const void *second) {
    const pr_x_column *a = first;
    const pr_x_column *b = second;
    return (a->values > b->values) - (a->values < b->values);
}

GArray *pr_x_columns_by_values(const pr_table *table) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(pr_x_column));
    g_auto(pr_grouping) all = pr_one_group(table);
    for (size_t i = 0; i < table->x_count; i++) {
        pr_x_column column = {i, pr_grouping_count_split(table, &all, i), pr_x_is_numeric(table, i),
                              is_size(table, i)};
        if (column.values > 1) {
            g_array_append_val(columns, column);
        }
    }
    g_array_sort(columns, by_values);
    return columns;
}

static int ascending(const void *first, const void *second) {
    size_t a = *(const size_t *)first;
    size_t b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static int most_values_first(const void *first, const void *second) {
    return by_values(second, first);
}

GArray *pr_x_size_factors(const GArray *columns) {
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(pr_x_column));
    g_array_append_vals(ranked, columns->data, columns->len);
    g_array_sort(ranked, most_values_first);
    GArray *factors = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < ranked->len && factors->len < MOST_FACTORS; i++) {
        /* Two values beside many are two cases, such as two cards, and no dimension. */
        bool is_case = pr_x_column_at(ranked, i)->values == 2 && factors->len >= 2;
        if (pr_x_column_at(ranked, i)->is_size && !is_case) {
            g_array_append_vals(factors, &pr_x_column_at(ranked, i)->index, 1);
        }
    }
    for (guint i = 0; i < ranked->len && factors->len == 0; i++) {
        if (pr_x_column_at(ranked, i)->is_numeric) {
            g_array_append_vals(factors, &pr_x_column_at(ranked, i)->index, 1);
        }
    }
    g_array_sort(factors, ascending);
    return factors;
}

double pr_x_product(const pr_table *table, const GArray *factors, size_t row) {
    double product = 1;
    for (guint i = 0; i < factors->len; i++) {
        product *= pr_value_number(pr_table_x(table, row)[g_array_index(factors, size_t, i)]);
    }
    return product;
}

char *pr_x_product_name(const pr_table *table, const GArray *factors) {
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < factors->len; i++) {
        g_string_append(name, i ? " × " : "");
        g_string_append(name, table->x_names[g_array_index(factors, size_t, i)]);
    }
    return g_string_free(name, FALSE);
}

size_t pr_x_named_column(const pr_table *table) {
    return (size_t)MAX(pr_table_find_x(table, table->plot_x), 0);
}

bool pr_x_are_equal(const pr_table *table, size_t a, size_t b) {
    for (size_t row = 0; a != b && row < table->row_count; row++) {
        if (!pr_value_equal(pr_table_x(table, row)[a], pr_table_x(table, row)[b])) {
            return false;
        }
    }
    return true;
}

bool pr_x_repeats_names(const pr_table *table, size_t column) {
    if (table->version || table->row_count < 2 || pr_table_x(table, 0)[column]->kind != PR_TEXT) {
        return false;
    }
    for (size_t earlier = 0; earlier < column; earlier++) {
        if (pr_x_are_equal(table, earlier, column)) {
            return true;
        }
    }
    return false;
}
