#include "import/recognise.h"

#include "base/decode.h"
#include "base/file_name.h"
#include "import/gbench.h"
#include "import/hyperfine.h"
#include "import/liger.h"
#include "import/nvbench.h"
#include "record/record.h"
#include "results/x_plan.h"
#include "sheet/layouts.h"
#include <math.h>
#include <string.h>

enum { USES_X = 1, USES_LINE = 2, USES_VALUE = 4, USES_BAND = 8, USES_CHART = 16 };

static const struct {
    bool (*is)(const json_t *root);
    bool (*read)(const json_t *root, pr_input_file *input, GError **error);
    unsigned uses;
} json_formats[] = {
    {pr_record_is, pr_record_read, 0},
    {pr_gbench_is, pr_gbench_read, USES_VALUE | USES_CHART},
    {pr_nvbench_is, pr_nvbench_read, USES_VALUE},
    {pr_hyperfine_is, pr_hyperfine_read, USES_VALUE},
};

/* An option that one of these does not use asks for the file to be read as a plain table. */
static const struct {
    bool (*is)(const pr_sheet *sheet);
    bool (*read)(const pr_sheet *sheet, pr_input_file *input, GError **error);
    unsigned uses;
} csv_layouts[] = {
    {pr_gbench_csv_is, pr_gbench_csv_read, USES_VALUE | USES_CHART},
    {pr_hyperfine_csv_is, pr_hyperfine_csv_read, USES_VALUE},
    {pr_liger_is, pr_liger_read, 0},
};

static unsigned options_given(const pr_read_options *options) {
    return (options->x ? USES_X : 0) | (options->line ? USES_LINE : 0) |
           (options->value ? USES_VALUE : 0) | (options->band ? USES_BAND : 0) |
           (options->chart ? USES_CHART : 0);
}

/* Options may be meant for another file of the same command, so they are remarked on, not refused.
 */
static void note_unused(const pr_input_file *input, unsigned uses) {
    static const char *const names[] = {"--x", "--line", "--value", "--band", "--chart"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (options_given(input->options) & ~uses & 1U << i) {
            pr_input_file_note(input, "its format has no use for %s", names[i]);
        }
    }
}

static bool is_power(double ratio, double base) {
    double exponent = log(ratio) / log(base);
    return fabs(exponent - round(exponent)) < 1e-9;
}

/* How many values, up to three, an x takes; -1 unless they are steps of doubling or of tenfold. */
static int geometric_steps(const pr_table *table, size_t column) {
    double first = pr_value_number(pr_table_x(table, 0)[column]);
    double second = first;
    int count = 1;
    bool doubling = true;
    bool tenfold = true;
    for (size_t row = 1; row < table->row_count && !isnan(first); row++) {
        double x = pr_value_number(pr_table_x(table, row)[column]);
        if (x == first || x == second) {
            continue;
        }
        doubling = doubling && is_power(x / first, 2);
        tenfold = tenfold && is_power(x / first, 10);
        if (!(x > 0 && (doubling || tenfold))) {
            return -1;
        }
        second = count == 1 ? x : second;
        count = MIN(count + 1, 3);
    }
    return count;
}

static void finish_import(pr_table *table) {
    bool uneven = false;
    for (size_t i = 0; i < table->x_count; i++) {
        int steps = geometric_steps(table, i);
        table->x_log |= steps == 3;
        uneven |= steps < 0;
    }
    table->x_log &= !uneven;
    table->x_log = table->x_log || pr_x_plan_suits_log_x(table);
    table->better = pr_label_better(table->ylabel);
    if (!table->ylabel && table->line_count == 1 && !pr_unit_find(table->lines->name)) {
        table->better = pr_label_better(table->lines->name);
    }
}

static bool read_json(const char *text, pr_input_file *input, bool *ours, GError **error) {
    g_autoptr(json_t) root = pr_json_parse(text, input->path, error);
    for (size_t i = 0; root && i < G_N_ELEMENTS(json_formats); i++) {
        if (json_formats[i].is(root)) {
            *ours = json_formats[i].read == pr_record_read;
            note_unused(input, json_formats[i].uses);
            return json_formats[i].read(root, input, error);
        }
    }
    return root && pr_fail(error, PR_ERROR_MISSING,
                           "%s: this JSON is not the results of perf_report, Google Benchmark, "
                           "hyperfine or nvbench; export the results as CSV instead",
                           input->path);
}

/* Its heading is near the top, after a few lines on the machine. */
static bool is_gbench_console(const char *text) {
    g_autofree char *start = g_strndup(text, 4096);
    return g_regex_match_simple("^Benchmark +Time +CPU +Iterations", start,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static bool read_csv(char *text, size_t size, pr_input_file *input, GError **error) {
    if (is_gbench_console(text)) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "this is Google Benchmark's text for the console; run it with "
                          "--benchmark_format=json, and save that");
    }
    g_autoptr(pr_sheet) sheet = pr_sheet_parse(text, size, input, error);
    unsigned given = options_given(input->options);
    for (size_t i = 0; sheet && i < G_N_ELEMENTS(csv_layouts); i++) {
        if (csv_layouts[i].is(sheet) && (given == USES_X || !(given & ~csv_layouts[i].uses))) {
            note_unused(input, csv_layouts[i].uses);
            return csv_layouts[i].read(sheet, input, error);
        }
    }
    return sheet && (given & ~USES_X ? pr_long_read : pr_wide_read)(sheet, input, error);
}

/* A CSV may start with a bracket too, as in "[n],time". */
static bool is_json(const char *text) {
    text += strspn(text, " \t\r\n");
    const char *next = *text ? text + 1 + strspn(text + 1, " \t\r\n") : text;
    return *text == '{' || (*text == '[' && strchr("{[\"]", *next));
}

bool pr_read_take(char *bytes, size_t size, const char *path, const pr_read_options *options,
                  GPtrArray *tables, GPtrArray *notes, GError **error) {
    static const pr_read_options no_options;
    g_autofree char *text = pr_decode_take(bytes, &size, path, error);
    g_autofree char *stem = pr_file_stem(path);
    g_autoptr(GPtrArray) found = pr_tables_new();
    pr_input_file input = {path, stem, options ? options : &no_options, found, notes};
    bool ours = false;
    if (!text || !(is_json(text) ? read_json(text, &input, &ours, error)
                                 : read_csv(text, size, &input, error))) {
        return false;
    }
    for (guint i = 0; i < found->len; i++) {
        pr_table *table = found->pdata[i];
        if (MAX(table->line_count, table->x_count) > PR_MOST_COLUMNS) {
            return pr_fail_at(error, pr_input_file_at(&input, 0),
                              "a chart passes the limit of %d lines or x columns; split the file",
                              PR_MOST_COLUMNS);
        }
        if (!ours) {
            finish_import(table);
        }
        table->better = input.options->better ? input.options->better : table->better;
    }
    g_ptr_array_extend_and_steal(tables, g_steal_pointer(&found));
    return true;
}
