#include "import/nvbench_markdown.h"

#include "import/listing.h"
#include "import/nvbench.h"
#include "import/nvbench_cells.h"
#include "import/nvbench_log.h"
#include <string.h>

enum { MOST_DEVICES = 256 };

typedef struct {
    pr_input_file *input;
    pr_nvbench_log log;
    json_t *root;
    char *name;       /* the last heading that may be a benchmark's */
    json_t *states;   /* that benchmark's, once it has a table; borrowed */
    GPtrArray *runs;  /* its part of the log, or NULL */
    GPtrArray *axes;  /* its axes' names, and then NULL */
    long device;      /* of the last heading that named one */
    size_t row_count; /* in the whole file */
} reading;

static bool is_row(const char *text) {
    return text[strspn(text, " \t")] == '|';
}

static bool is_header(const pr_text_lines *line) {
    return is_row(line->text) && pr_text_lines_find(line, "Samples") >= 0 &&
           pr_text_lines_find(line, "Noise") >= 0 && strstr(line->text, "PU Time");
}

/* "### [0] NVIDIA H100". */
static bool is_device(const pr_text_lines *line) {
    return line->count > 2 && g_str_equal(line->words[0], "###") && *line->words[1] == '[' &&
           g_ascii_isdigit(line->words[1][1]);
}

static bool is_title(const pr_text_lines *line) {
    return g_str_equal(line->text, "# Benchmark Results");
}

bool pr_nvbench_markdown_is(const char *text) {
    return pr_text_find_line(text, " Noise ", is_header) &&
           (pr_text_find_line(text, "### [", is_device) ||
            pr_text_find_line(text, "# Benchmark Results", is_title));
}

static const char *cell_at(const GPtrArray *rows, guint row, size_t column) {
    return ((char **)rows->pdata[row])[column];
}

/* How many groups the rows fall into once this column divides `groups`, which it updates. */
static guint divide(const GPtrArray *rows, size_t column, guint *groups) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        char *key = g_strdup_printf("%u %s", groups[i], cell_at(rows, i, column));
        guint known = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key));
        groups[i] = known ? known : g_hash_table_size(seen) + 1;
        g_hash_table_insert(seen, key, GUINT_TO_POINTER(groups[i]));
    }
    return g_hash_table_size(seen);
}

/* The axes come first, and then figures of the benchmark's own. With no log to say where they end,
 * they go on until the rows are told apart, and past any powers of two or names after that. */
static size_t count_axes(const reading *from, char *const *names, const GPtrArray *rows) {
    g_autofree guint *groups = g_new0(guint, rows->len);
    size_t count = 0;
    for (guint apart = 1; names[count] && !g_str_equal(names[count], "Samples"); count++) {
        const char *first = cell_at(rows, 0, count);
        g_autofree char *logged =
            from->runs ? pr_nvbench_run_value(from->runs->pdata[0], names[count], NULL) : NULL;
        bool looks_so =
            apart < rows->len || g_str_has_prefix(first, "2^") || g_ascii_isalpha(*first);
        if (*names[count] != '(' && !(from->runs ? logged != NULL : looks_so)) {
            break;
        }
        apart = divide(rows, count, groups);
    }
    return count;
}

static json_t *add_state(const reading *from, long device) {
    json_t *state =
        json_pack("{sI s[] s[]}", "device", (json_int_t)device, "axis_values", "summaries");
    json_array_append_new(from->states, state);
    return state;
}

/* The tables leave them out. */
static void add_skipped_states(const reading *from) {
    char **axes = (char **)from->axes->pdata;
    for (guint i = 0; from->states && from->runs && i < from->runs->len; i++) {
        const pr_nvbench_run *run = from->runs->pdata[i];
        if (!run->reason) {
            continue;
        }
        g_autofree char *device = pr_nvbench_run_value(run, "Device", axes[0]);
        json_t *state = add_state(from, device ? strtol(device, NULL, 10) : from->device);
        json_object_set_new(state, "is_skipped", json_true());
        json_object_set_new(state, "skip_reason", json_string(run->reason));
        for (char **axis = axes; *axis; axis++) {
            g_autofree char *value = pr_nvbench_run_value(run, axis[0], axis[1]);
            pr_nvbench_add_axis(state, *axis, value ? value : "");
        }
    }
}

static void end_benchmark(reading *from) {
    add_skipped_states(from);
    if (from->states) {
        g_hash_table_remove(from->log.runs, from->name);
        from->log.last = NULL;
    }
    from->states = NULL;
    from->runs = NULL;
}

static void add_device(reading *from, const pr_text_lines *line) {
    json_t *devices = json_object_get(from->root, "devices");
    from->device = strtol(line->words[1] + 1, NULL, 10);
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (pr_json_number(json_array_get(devices, i), "id") == (double)from->device) {
            return;
        }
    }
    if (json_array_size(devices) < MOST_DEVICES) {
        json_array_append_new(devices, json_pack("{sI ss}", "id", (json_int_t)from->device, "name",
                                                 pr_text_lines_from(line, 2)));
    }
}

static bool add_rows(reading *from, char *const *names, const GPtrArray *rows, int first_line,
                     GError **error) {
    if (!from->states) {
        from->states = json_array();
        from->runs = g_hash_table_lookup(from->log.runs, from->name);
        json_array_append_new(json_object_get(from->root, "benchmarks"),
                              json_pack("{ss so}", "name", from->name, "states", from->states));
    }
    size_t count = count_axes(from, names, rows);
    g_ptr_array_set_size(from->axes, 0);
    /* Older versions repeat a power of two in digits, under "(NAME)". */
    for (size_t i = 0; i < count; i++) {
        if (*names[i] != '(') {
            g_ptr_array_add(from->axes, g_strdup(names[i]));
        }
    }
    g_ptr_array_add(from->axes, NULL);
    for (guint row = 0; row < rows->len; row++) {
        json_t *state = add_state(from, from->device);
        for (size_t i = 0; i < count; i++) {
            if (*names[i] != '(') {
                pr_nvbench_add_axis(state, names[i], cell_at(rows, row, i));
            }
        }
        const char *odd = pr_nvbench_add_summaries(state, names, rows->pdata[row]);
        if (odd) {
            return pr_fail_at(error, pr_input_file_at(from->input, first_line + (int)row),
                              "'%.40s' is not a time; correct it, or run nvbench again", odd);
        }
    }
    return true;
}

static bool read_table(reading *from, pr_text_lines *line, GError **error) {
    g_auto(GStrv) names = pr_nvbench_split_row(line->text);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    int first_line = line->number + 1;
    while (is_row(line->rest) && pr_text_lines_next(line)) {
        if (!line->text[strspn(line->text, "|-: ")]) {
            first_line++;
            continue;
        }
        char **cells = pr_nvbench_split_row(line->text);
        g_ptr_array_add(rows, cells);
        if (g_strv_length(cells) != g_strv_length(names)) {
            return pr_fail_at(error, pr_input_file_at(from->input, line->number),
                              "the row has %u cells and its header %u; if the file was cut short, "
                              "run nvbench again",
                              g_strv_length(cells), g_strv_length(names));
        }
        if (!pr_check_result_count(++from->row_count, from->input, error)) {
            return false;
        }
    }
    return rows->len == 0 || add_rows(from, names, rows, first_line, error);
}

static void skip_table(const reading *from, pr_text_lines *line) {
    pr_input_file_note(from->input, "left out the table on line %d, which is not nvbench's",
                       line->number);
    while (is_row(line->rest)) {
        pr_text_lines_next(line);
    }
}

static bool read_line(reading *from, pr_text_lines *line, GError **error) {
    if (is_header(line)) {
        return read_table(from, line, error);
    }
    if (is_row(line->text)) {
        skip_table(from, line);
    } else if (is_device(line)) {
        add_device(from, line);
    } else if (g_str_has_prefix(line->text, "## ")) {
        end_benchmark(from);
        g_free(from->name);
        from->name = pr_text_shorten(pr_text_lines_from(line, 1));
    } else if (g_str_has_prefix(line->text, "# ")) {
        end_benchmark(from);
    } else if (g_str_has_prefix(line->text, "No data")) {
        pr_input_file_note(from->input, "'%s' has no results on line %d; its log says why",
                           from->name, line->number);
    }
    pr_nvbench_log_read(&from->log, line);
    return true;
}

bool pr_nvbench_markdown_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(json_t) root = json_pack("{s[] s[]}", "devices", "benchmarks");
    g_autoptr(GPtrArray) axes = g_ptr_array_new_with_free_func(g_free);
    reading from = {input, pr_nvbench_log_new(), root, pr_text_shorten(input->stem), .axes = axes};
    g_auto(pr_text_lines) line = {.rest = text};
    bool valid = true;
    while (valid && pr_text_lines_next(&line)) {
        valid = read_line(&from, &line, error);
    }
    end_benchmark(&from);
    pr_nvbench_log_clear(&from.log);
    g_free(from.name);
    g_autofree char *tag = pr_nvbench_column_tag(input->options->value);
    return valid && pr_nvbench_read_time(root, tag, input, error);
}
