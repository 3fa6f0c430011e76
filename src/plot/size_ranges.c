#include "plot/size_ranges.h"

#include "plot/numeral.h"
#include "results/x_columns.h"
#include <math.h>

enum { RANGES = 5 };

typedef struct {
    double size;
    guint row;
} sized_row;

static int by_size(const void *first, const void *second) {
    const sized_row *a = first;
    const sized_row *b = second;
    return (a->size > b->size) - (a->size < b->size);
}

/* "6,656", or "26.2M". */
static pr_numeral rounded(double size) {
    int thousands = size >= 1e6 && size < 1e15 ? (int)(log10(size) / 3) : 0;
    pr_numeral out = pr_numeral_short(size / pow(1000, thousands), 3);
    g_strlcat(out.text, (const char *[]){"", "k", "M", "G", "T", "P"}[thousands], sizeof out.text);
    return out;
}

void pr_size_ranges(const pr_table *table, const GArray *factors, pr_grouping *ranges,
                    GPtrArray *names) {
    size_t count = table->row_count;
    g_autofree sized_row *rows = g_new(sized_row, count);
    for (guint row = 0; row < count; row++) {
        rows[row] = (sized_row){pr_x_product(table, factors, row), row};
    }
    qsort(rows, count, sizeof *rows, by_size);
    g_autofree char *name = pr_x_product_name(table, factors);
    ranges->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t share = MAX((count - first) / (RANGES - ranges->count), 1);
        for (; end < count && (end < first + share || rows[end].size == rows[end - 1].size);
             end++) {
            ranges->of_row[rows[end].row] = ranges->count;
        }
        ranges->count++;
        pr_numeral least = rounded(rows[first].size);
        pr_numeral most = rounded(rows[end - 1].size);
        g_ptr_array_add(names, g_str_equal(least.text, most.text)
                                   ? g_strdup_printf("%s: %s", name, least.text)
                                   : g_strdup_printf("%s: %s to %s", name, least.text, most.text));
    }
}
