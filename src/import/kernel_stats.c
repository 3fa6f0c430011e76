#include "import/kernel_stats.h"

#include "import/kernel_name.h"
#include "import/listing.h"
#include "sheet/cell.h"
#include <math.h>

/* The calls, their mean time and its extremes, in nanoseconds. */
enum { CALLS, MEAN, LEAST, MOST, FIELDS };
static const char *const layouts[][FIELDS] = {
    {"Instances", "Avg (ns)", "Min (ns)", "Max (ns)"},
    {"Calls", "AverageNs", "MinNs", "MaxNs"},
};

static const char *const *layout_of(const pr_sheet *sheet) {
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (pr_sheet_has(sheet,
                         (const char *[]){"Name", layouts[i][CALLS], layouts[i][MEAN], NULL})) {
            return layouts[i];
        }
    }
    return NULL;
}

bool pr_kernel_stats_is(const pr_sheet *sheet) {
    return layout_of(sheet) != NULL;
}

static const char *signature_at(const pr_sheet *sheet, size_t row) {
    return pr_cell_text(pr_sheet_cell(sheet, row, (size_t)pr_sheet_find(sheet, "Name")));
}

/* The rows are sorted by their times, so kernels of one short name cannot go by their order. */
static GHashTable *shared_names(const pr_sheet *sheet) {
    GHashTable *shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = 0; row < sheet->row_count; row++) {
        if (!g_hash_table_add(seen, pr_kernel_without_arguments(signature_at(sheet, row)))) {
            g_hash_table_add(shared, pr_kernel_without_arguments(signature_at(sheet, row)));
        }
    }
    return shared;
}

bool pr_kernel_stats_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    static const pr_listed_measure calls = {.label = "calls"};
    const char *const *names = layout_of(sheet);
    pr_figure_columns columns = {pr_sheet_find(sheet, names[MEAN]),
                                 pr_sheet_find(sheet, names[LEAST]),
                                 pr_sheet_find(sheet, names[MOST])};
    columns.lower = columns.upper < 0 ? -1 : columns.lower;
    size_t calls_column = (size_t)pr_sheet_find(sheet, names[CALLS]);
    g_autoptr(GHashTable) shared = shared_names(sheet);
    g_autoptr(pr_listing) listing =
        pr_listing_new(input, (pr_listing_rules){.x_name = "kernel", .chooses_unit = true});
    pr_map *timing = pr_listing_model(listing)->timing;
    pr_map_set(timing, "statistic", pr_value_text("mean"));
    pr_map_set(timing, "band", pr_value_text("from the fastest call to the slowest"));
    for (size_t row = 0; row < sheet->row_count; row++) {
        g_autofree char *name = pr_kernel_without_arguments(signature_at(sheet, row));
        pr_listed result = {.group = "kernels", .name = name, .unit = pr_listed_time_unit("ns")};
        double count = NAN;
        if (!pr_sheet_number(sheet, row, calls_column, &count, NULL, error) ||
            !pr_sheet_point(sheet, row, columns, &result.point, NULL, error)) {
            return false;
        }
        result.name = g_hash_table_contains(shared, name) ? signature_at(sheet, row) : name;
        pr_listing_add_reading(listing, &result.point, &calls, count, NAN);
        pr_listing_add(listing, &result);
    }
    pr_input_file_role(input, "Name", PR_ROLE_X, "without its arguments");
    pr_input_file_role(input, names[MEAN], PR_ROLE_MEASURE, "the mean time of a call");
    pr_input_file_role(input, names[CALLS], PR_ROLE_MEASURE, "with a chart of its own");
    return pr_listing_finish(listing, error);
}
