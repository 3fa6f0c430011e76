#include "import/recognise.h"

#include "base/decode.h"
#include "base/file_name.h"
#include "import/cargo.h"
#include "import/catch2.h"
#include "import/dotnet.h"
#include "import/gbench.h"
#include "import/gbench_console.h"
#include "import/go.h"
#include "import/hyperfine.h"
#include "import/jmh.h"
#include "import/json_rows.h"
#include "import/kernel_stats.h"
#include "import/liger.h"
#include "import/log_read.h"
#include "import/markdown_tables.h"
#include "import/nccl.h"
#include "import/ncu.h"
#include "import/nvbench.h"
#include "import/nvbench_csv.h"
#include "import/nvbench_markdown.h"
#include "import/pytest.h"
#include "import/stopped.h"
#include "import/tool_json.h"
#include "import/unread.h"
#include "record/record.h"
#include "results/x_plan.h"
#include "roles/read.h"
#include <math.h>
#include <string.h>

/* The options that a format has a use for. */
enum { USES_X = 1, USES_LINE = 2, USES_VALUE = 4, USES_BAND = 8, USES_CHART = 16, USES_ROLE = 32 };
/* A format that is also a table is read as a plain one when an option asks for that. For some, --x
 * alone does not: it is taken to be meant for another file. */
enum { IS_TABLE = 64, IGNORES_LONE_X = 128 };

typedef struct {
    const char *name;
    bool (*is)(const json_t *root);
    bool (*read)(const json_t *root, pr_input_file *input, GError **error);
    unsigned uses;
} json_format;

static const json_format json_formats[] = {
    {"perf_report's JSON", pr_record_is, pr_record_read, 0},
    {"Google Benchmark's JSON", pr_gbench_is, pr_gbench_read, USES_VALUE | USES_CHART},
    {"nvbench's JSON", pr_nvbench_is, pr_nvbench_read, USES_VALUE},
    {"hyperfine's JSON", pr_hyperfine_is, pr_hyperfine_read, USES_VALUE},
    {"pytest-benchmark's JSON", pr_pytest_is, pr_pytest_read, USES_VALUE},
    {"JMH's JSON", pr_jmh_is, pr_jmh_read, 0},
    {"BenchmarkDotNet's JSON", pr_dotnet_is, pr_dotnet_read, 0},
};

static const struct {
    const char *name;
    pr_log_reader reader;
    unsigned uses;
    const char *failures; /* as for pr_stopped_find */
} text_formats[] = {
    {"Nsight Compute's CSV",
     {pr_ncu_is, pr_ncu_read, &pr_ncu_shape},
     USES_VALUE | IS_TABLE,
     "^==ERROR=="},
    {"nvbench's Markdown",
     {pr_nvbench_markdown_is, pr_nvbench_markdown_read, &pr_nvbench_shape},
     USES_VALUE | IS_TABLE,
     "^Fail: |NVBench encountered an"},
    {"the text of nccl-tests",
     {pr_nccl_is, pr_nccl_read, &pr_nccl_shape},
     0,
     "Test NCCL failure|Test CUDA failure|Test HIP failure|Test failure|Test timeout"},
    {"JMH's text",
     {pr_jmh_text_is, pr_jmh_text_read, &pr_jmh_shape},
     0,
     "<failure>|<forked VM failed"},
    {"Google Benchmark's text",
     {pr_gbench_console_is, pr_gbench_console_read, &pr_gbench_shape},
     USES_VALUE | USES_CHART,
     ""},
    {"Go's benchmark text",
     {pr_go_is, pr_go_read, &pr_go_shape},
     0,
     "^panic: |^fatal error: |^signal: |^exit status |^*** Test killed|^FAIL\t"},
    {"the text of cargo bench",
     {pr_cargo_is, pr_cargo_read, &pr_cargo_shape},
     0,
     " panicked at |^error: bench failed"},
    {"Catch2's text",
     {pr_catch2_is, pr_catch2_read, &pr_catch2_shape},
     0,
     ": FAILED:|due to a fatal error condition"},
};

static const struct {
    const char *name;
    bool (*is)(const pr_sheet *sheet);
    bool (*read)(const pr_sheet *sheet, pr_input_file *input, GError **error);
    unsigned uses;
} csv_layouts[] = {
    {"Google Benchmark's CSV", pr_gbench_csv_is, pr_gbench_csv_read,
     USES_VALUE | USES_CHART | IGNORES_LONE_X},
    {"hyperfine's CSV", pr_hyperfine_csv_is, pr_hyperfine_csv_read, USES_VALUE | IGNORES_LONE_X},
    {"Liger-Kernel's table", pr_liger_is, pr_liger_read, IGNORES_LONE_X},
    {"JMH's CSV", pr_jmh_csv_is, pr_jmh_csv_read, 0},
    {"pytest-benchmark's CSV", pr_pytest_csv_is, pr_pytest_csv_read, USES_VALUE},
    {"nvbench's CSV", pr_nvbench_csv_is, pr_nvbench_csv_read, USES_VALUE},
    {"a profiler's summary of kernels", pr_kernel_stats_is, pr_kernel_stats_read, 0},
};

static unsigned options_given(const pr_read_options *options) {
    return (options->x ? USES_X : 0) | (options->line ? USES_LINE : 0) |
           (options->value ? USES_VALUE : 0) | (options->band ? USES_BAND : 0) |
           (options->chart ? USES_CHART : 0) |
           (options->roles && options->roles->len ? USES_ROLE : 0);
}

/* Options may be meant for another file of the same command, so they are remarked on, not refused.
 */
static void start_format(pr_input_file *input, const char *name, unsigned uses) {
    static const char *const names[] = {"--x", "--line", "--value", "--band", "--chart", "--role"};
    pr_input_file_format(input, name);
    input->is_plain = false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (options_given(input->options) & ~uses & 1U << i) {
            pr_input_file_note(input, "its format has no use for %s", names[i]);
        }
    }
}

static bool asks_for_plain_table(const pr_input_file *input, unsigned uses) {
    unsigned given = options_given(input->options);
    return (given & ~uses) && !(given == USES_X && (uses & IGNORES_LONE_X));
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

static void finish_import(pr_table *table, bool has_direction) {
    bool uneven = false;
    for (size_t i = 0; i < table->x_count; i++) {
        int steps = geometric_steps(table, i);
        table->x_log |= steps == 3;
        uneven |= steps < 0;
    }
    table->x_log &= !uneven;
    table->x_log = table->x_log || pr_x_plan_suits_log_x(table);
    if (table->better || has_direction) {
        return;
    }
    table->better = pr_label_better(table->ylabel);
    if (!table->ylabel && table->line_count == 1 && !pr_unit_find(table->lines->name)) {
        table->better = pr_label_better(table->lines->name);
    }
}

static const json_format *json_format_of(const json_t *root) {
    for (size_t i = 0; i < G_N_ELEMENTS(json_formats); i++) {
        if (json_formats[i].is(root)) {
            return &json_formats[i];
        }
    }
    return NULL;
}

static bool read_tool_json(const json_t *root, pr_input_file *input, bool *ours, GError **error) {
    const json_format *format = json_format_of(root);
    *ours = format->read == pr_record_read;
    start_format(input, format->name, format->uses);
    return format->read(root, input, error);
}

static bool read_json(const char *text, pr_input_file *input, bool *ours, GError **error) {
    g_autoptr(json_t) root = pr_tool_json_parse(text, input->path, error);
    if (!root) {
        return false;
    }
    if (json_format_of(root)) {
        return read_tool_json(root, input, ours, error);
    }
    if (!pr_unread_check_json(root, input->path, error)) {
        return false;
    }
    if (pr_json_rows_is(root)) {
        return pr_json_rows_read(root, input, error);
    }
    return pr_fail(error, PR_ERROR_MISSING,
                   "%s: this JSON is not the results of perf_report, Google Benchmark, hyperfine, "
                   "nvbench, pytest-benchmark, JMH or BenchmarkDotNet, nor a list of rows; export "
                   "the results as CSV instead",
                   input->path);
}

static bool read_csv(char *text, size_t size, pr_input_file *input, GError **error) {
    g_autoptr(pr_sheet) sheet = pr_sheet_parse(text, size, input, error);
    for (size_t i = 0; sheet && i < G_N_ELEMENTS(csv_layouts); i++) {
        if (csv_layouts[i].is(sheet) && !asks_for_plain_table(input, csv_layouts[i].uses)) {
            start_format(input, csv_layouts[i].name, csv_layouts[i].uses);
            return csv_layouts[i].read(sheet, input, error);
        }
    }
    pr_input_file_format(input, "a plain table");
    return sheet && pr_roles_read(sheet, input, error);
}

/* A CSV may start with a bracket too, as in "[n],time". */
static bool is_json(const char *text) {
    text += strspn(text, " \t\r\n");
    const char *next = *text ? text + 1 + strspn(text + 1, " \t\r\n") : text;
    return *text == '{' || (*text == '[' && strchr("{[\"]", *next));
}

static bool read_text(char *text, size_t size, pr_input_file *input, bool *ours, GError **error) {
    if (is_json(text) && !pr_unread_check_events(text, input->path, error)) {
        return false;
    }
    if (pr_json_lines_is(text)) {
        return pr_json_lines_read(text, input, error);
    }
    if (is_json(text)) {
        return read_json(text, input, ours, error);
    }
    int first_line = 0;
    g_autoptr(json_t) root = NULL;
    if (!pr_tool_json_find(text, input->path, &root, &first_line, error)) {
        return false;
    }
    if (root && (json_format_of(root) || pr_json_rows_is(root))) {
        pr_input_file_note(input, "left out the text above line %d, where the JSON starts",
                           first_line);
        return json_format_of(root) ? read_tool_json(root, input, ours, error)
                                    : pr_json_rows_read(root, input, error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(text_formats); i++) {
        unsigned uses = text_formats[i].uses;
        if (!((uses & IS_TABLE) && asks_for_plain_table(input, uses)) &&
            text_formats[i].reader.is(text)) {
            start_format(input, text_formats[i].name, uses);
            bool is_read = pr_log_read(text, &text_formats[i].reader, input, error);
            pr_stopped_find(text, text_formats[i].failures, input);
            return is_read;
        }
    }
    if (pr_markdown_is(text)) {
        return pr_markdown_read(text, input, error);
    }
    if (!options_given(input->options) && !pr_unread_check_text(text, input->path, error)) {
        return false;
    }
    const char *spaced = pr_unread_spaced_table(text);
    bool is_read = read_csv(text, size, input, spaced ? NULL : error);
    return is_read || (spaced && pr_fail_at(error, pr_input_file_at(input, 0), "%s", spaced));
}

/* In a table of several quantities, --better is for those whose names left it open. */
static void take_given_direction(const pr_input_file *input) {
    bool is_any_open = false;
    bool is_any_known = false;
    for (guint i = 0; input->options->better && i < input->tables->len; i++) {
        const pr_table *table = input->tables->pdata[i];
        is_any_open |= input->has_directions && !table->better;
        is_any_known |= table->better != PR_BETTER_UNKNOWN;
    }
    if (is_any_open && is_any_known) {
        pr_input_file_note(input, "--better is applied only to the charts that had no direction");
    }
    for (guint i = 0; input->options->better && i < input->tables->len; i++) {
        pr_table *table = input->tables->pdata[i];
        table->better = is_any_open && table->better ? table->better : input->options->better;
    }
}

static bool names_an_x(const pr_read_options *options) {
    bool found = options->x != NULL;
    for (guint i = 0; options->roles && i < options->roles->len; i++) {
        found |= g_array_index(options->roles, pr_given_role, i).role == PR_ROLE_X;
    }
    return found;
}

bool pr_read_take(char *bytes, size_t size, const char *path, const pr_read_options *options,
                  GPtrArray *tables, GPtrArray *notes, GError **error) {
    static const pr_read_options no_options;
    if (!pr_unread_check_bytes(bytes, size, path, error)) {
        g_free(bytes);
        return false;
    }
    g_autofree char *text = pr_decode_take(bytes, &size, path, error);
    g_autofree char *stem = pr_file_stem(path);
    g_autoptr(GPtrArray) found = pr_tables_new();
    pr_input_file input = {path,  stem,  options ? options : &no_options,
                           found, notes, .is_plain = true};
    bool ours = false;
    if (!text || !read_text(text, size, &input, &ours, error)) {
        return false;
    }
    for (guint i = 0; i < found->len; i++) {
        pr_table *table = found->pdata[i];
        if (MAX(table->line_count, table->x_count) > PR_MOST_COLUMNS) {
            return pr_fail_at(error, pr_input_file_at(&input, 0),
                              "a chart passes the limit of %d lines or x columns; split the file",
                              PR_MOST_COLUMNS);
        }
        table->has_guessed_x = input.is_plain && !names_an_x(input.options);
        if (!ours) {
            finish_import(table, input.has_directions);
        }
    }
    take_given_direction(&input);
    g_ptr_array_extend_and_steal(tables, g_steal_pointer(&found));
    return true;
}
