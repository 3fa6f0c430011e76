#include "import/liger.h"

#include "record/json_in.h"
#include "sheet/cell.h"
#include "sheet/pivot.h"

static const char *const required[] = {
    "kernel_name", "kernel_provider", "metric_name", "metric_unit",
    "x_name",      "x_value",         "y_value_50",  NULL};

bool pr_liger_is(const pr_sheet *sheet) {
    return pr_sheet_has(sheet, required);
}

/* Empty where the file lacks the column. */
static const char *text_at(const pr_sheet *sheet, size_t row, const char *name) {
    int column = pr_sheet_find(sheet, name);
    return column < 0 ? "" : pr_cell_text(pr_sheet_cell(sheet, row, (size_t)column));
}

static char *text_or_null(const char *text) {
    return *text ? g_strdup(text) : NULL;
}

/* The configuration is JSON in a cell. What is not a plain value is kept as text. */
static pr_map *read_config(const char *text) {
    pr_map *config = pr_map_new();
    g_autoptr(json_t) object = pr_json_parse(text, NULL, NULL);
    if (*text && (!json_is_object(object) || json_object_size(object) > PR_MOST_COLUMNS)) {
        pr_map_set(config, "config", pr_value_text(text));
        return config;
    }
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(object, name, member) {
        pr_value *value = pr_json_value(member);
        pr_map_set(config, name,
                   value ? value : pr_value_text_take(json_dumps(member, JSON_ENCODE_ANY)));
    }
    return config;
}

static int by_name(const void *a, const void *b) {
    return g_strcmp0(((const pr_entry *)a)->name, ((const pr_entry *)b)->name);
}

/* The device comes last, so that it is in a name only where a file has several. */
static char **qualifiers_of(const pr_sheet *sheet, size_t row, const pr_map *config) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(pr_map) sorted = pr_map_copy(config);
    if (sorted->count > 1) {
        qsort(sorted->entries, sorted->count, sizeof *sorted->entries, by_name);
    }
    g_strv_builder_add(words, text_at(sheet, row, "x_name"));
    g_strv_builder_add(words, text_at(sheet, row, "metric_unit"));
    for (size_t i = 0; i < sorted->count; i++) {
        g_autofree char *word = pr_map_format(&(pr_map){&sorted->entries[i], 1});
        g_strv_builder_add(words, word);
    }
    g_strv_builder_add(words, text_at(sheet, row, "gpu_name"));
    return g_strv_builder_end(words);
}

static void fill_heading(pr_table *heading, const pr_sheet *sheet, size_t row,
                         const pr_map *config) {
    heading->xlabel = text_or_null(text_at(sheet, row, "x_label"));
    heading->ylabel = text_or_null(text_at(sheet, row, "metric_unit"));
    heading->date = text_or_null(text_at(sheet, row, "timestamp"));
    if (heading->date) {
        g_strdelimit(heading->date, " ", 'T');
    }
    if (*text_at(sheet, row, "gpu_name")) {
        pr_map_set(heading->device, "name", pr_value_text(text_at(sheet, row, "gpu_name")));
    }
    pr_map_update(heading->args, config);
    pr_pivot_set_median(heading, 0.2, 0.8);
}

static bool read_row(const pr_sheet *sheet, size_t row, pr_figure_columns figure, pr_pivot *pivot,
                     GError **error) {
    for (const char *const *name = required; name[1]; name++) {
        if (!*text_at(sheet, row, *name)) {
            return pr_fail_at(error, pr_sheet_at(sheet, row),
                              "'%s' is empty here; fill it in, or remove the row", *name);
        }
    }
    const char *mode = text_at(sheet, row, "kernel_operation_mode");
    g_autofree char *name = g_strconcat(text_at(sheet, row, "kernel_name"), *mode ? "-" : "", mode,
                                        "-", text_at(sheet, row, "metric_name"), NULL);
    g_autoptr(pr_map) config = read_config(text_at(sheet, row, "extra_benchmark_config_str"));
    g_auto(GStrv) qualifiers = qualifiers_of(sheet, row, config);
    const char *x_names[] = {text_at(sheet, row, "x_name"), NULL};
    pr_table *heading = NULL;
    pr_pivot_chart *chart =
        pr_pivot_chart_for(pivot, name, x_names, (const char *const *)qualifiers, &heading);
    if (heading) {
        fill_heading(heading, sheet, row, config);
    }
    g_autoptr(pr_value) x =
        pr_cell_x(pr_sheet_cell(sheet, row, (size_t)pr_sheet_find(sheet, "x_value")), true);
    return pr_pivot_add_row(chart, text_at(sheet, row, "kernel_provider"), &x, sheet, row, figure,
                            error);
}

bool pr_liger_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    pr_figure_columns figure = {pr_sheet_find(sheet, "y_value_50"),
                                pr_sheet_find(sheet, "y_value_20"),
                                pr_sheet_find(sheet, "y_value_80")};
    figure.lower = figure.upper < 0 ? -1 : figure.lower;
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    for (size_t row = 0; row < sheet->row_count; row++) {
        if (!read_row(sheet, row, figure, pivot, error)) {
            return false;
        }
    }
    pr_input_file_role(input, "kernel_name", PR_ROLE_CHART,
                       "with its mode, metric and configuration");
    pr_input_file_role(input, "x_value", PR_ROLE_X, "named by x_name");
    pr_input_file_role(input, "kernel_provider", PR_ROLE_LINE, "one for each");
    pr_input_file_role(input, "y_value_50", PR_ROLE_MEASURE, "the median, in metric_unit");
    pr_input_file_role(input, "y_value_20, y_value_80", PR_ROLE_SPREAD, "the band's edges");
    return pr_pivot_finish(pivot, input, false, error);
}
