#include "import/log_read.h"

#include "import/log_runs.h"
#include "results/names.h"
#include <string.h>

/* Each part is read with an empty line for every other line above it, to keep the lines' numbers.
 */
enum { MOST_EMPTY_LINES = 20000000 };

/* The runs that nothing tells apart. */
typedef struct {
    char **words; /* borrowed */
    GArray *runs; /* guint */
} part;

typedef struct {
    const pr_log_reader *reader;
    pr_input_file *input;
    GArray *runs;
    GPtrArray *parts;
    bool parts_overlap;
    int alike[2]; /* the lines of two runs of one part that have a result in common */
} survey;

static void free_part(void *data) {
    g_array_unref(((part *)data)->runs);
    g_free(data);
}

static const pr_log_run *run_at(const survey *log, guint index) {
    return &g_array_index(log->runs, pr_log_run, index);
}

static void append_run(GString *text, const survey *log, guint index) {
    const pr_log_run *run = run_at(log, index);
    if (run->header) {
        g_string_append_printf(text, "%s\n", run->header);
    }
    bool is_last = index + 1 == log->runs->len;
    g_string_append_len(text, run->start, is_last ? -1 : run[1].start - run->start);
}

/* A key for each result of a run that is read by itself. Errors are left to the real reading. */
static GPtrArray *list_results(const survey *log, const char *text) {
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tables = pr_tables_new();
    pr_read_options options = *log->input->options;
    options.explanation = NULL;
    pr_input_file quiet = {log->input->path, log->input->stem, &options, .tables = tables};
    g_autoptr(GError) ignored = NULL;
    log->reader->read(text, &quiet, &ignored);
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        for (size_t row = 0; row < table->row_count; row++) {
            g_autoptr(GString) x = g_string_new(table->plot_name);
            for (size_t k = 0; k < table->x_count; k++) {
                g_autofree char *value = pr_value_format(pr_table_x(table, row)[k]);
                g_string_append_printf(x, "\n%s", value);
            }
            for (size_t line = 0; line < table->line_count; line++) {
                if (pr_table_point(table, row, line)->status != PR_SKIPPED) {
                    g_ptr_array_add(keys, g_strjoin("\n", x->str, table->lines[line].name, NULL));
                }
            }
        }
    }
    return keys;
}

static part *part_for(survey *log, GHashTable *by_words, char **words) {
    g_autofree char *key = g_strjoinv("\n", words);
    part *found = g_hash_table_lookup(by_words, key);
    if (!found) {
        found = g_new(part, 1);
        *found = (part){words, g_array_new(FALSE, FALSE, sizeof(guint))};
        g_ptr_array_add(log->parts, found);
        g_hash_table_insert(by_words, g_steal_pointer(&key), found);
    }
    return found;
}

static void compare_runs(survey *log, const pr_log_run *earlier, const pr_log_run *run) {
    if (!g_strv_equal((const char *const *)earlier->words, (const char *const *)run->words)) {
        log->parts_overlap = true;
    } else if (earlier != run && !log->alike[0]) {
        log->alike[0] = earlier->line;
        log->alike[1] = run->line;
    }
}

/* Text with no results of its own stays with the run before it. */
static void sort_runs(survey *log) {
    g_autoptr(GHashTable) by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    part *current = NULL;
    for (guint i = 0; i < log->runs->len; i++) {
        const pr_log_run *run = run_at(log, i);
        g_autoptr(GString) text = g_string_new(NULL);
        append_run(text, log, i);
        if (log->reader->is(text->str)) {
            g_autoptr(GPtrArray) keys = list_results(log, text->str);
            current = keys->len || !current ? part_for(log, by_words, run->words) : current;
            for (guint k = 0; k < keys->len; k++) {
                const pr_log_run *earlier = g_hash_table_lookup(owners, keys->pdata[k]);
                compare_runs(log, earlier ? earlier : run, run);
                g_hash_table_insert(owners, g_strdup(keys->pdata[k]), (void *)run);
            }
        }
        if (current) {
            g_array_append_val(current->runs, i);
        }
    }
}

/* The titles join the full name, by which `diff` finds a run whose neighbours have changed. */
static void add_titles(pr_table *table, char **words) {
    GString *name = g_string_new(table->full_name ? table->full_name : table->plot_name);
    for (size_t i = 0; i < PR_RUN_TITLES; i++) {
        g_string_append_printf(name, "%s%s", *words[i] ? PR_NAME_JOINT : "", words[i]);
    }
    g_free(table->full_name);
    table->full_name = g_string_free(name, FALSE);
}

static bool read_part(const survey *log, const part *own, GPtrArray *words, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    int line = 1;
    for (guint i = 0; i < own->runs->len; i++) {
        guint index = g_array_index(own->runs, guint, i);
        for (; line < run_at(log, index)->line - (run_at(log, index)->header != NULL); line++) {
            g_string_append_c(text, '\n');
        }
        append_run(text, log, index);
        line = index + 1 < log->runs->len ? run_at(log, index + 1)->line : line;
    }
    g_autoptr(GPtrArray) tables = pr_tables_new();
    pr_read_options options = *log->input->options;
    options.explanation = words->len ? NULL : options.explanation;
    pr_input_file input = *log->input;
    input.options = &options;
    input.tables = tables;
    if (!log->reader->read(text->str, &input, error)) {
        return false;
    }
    for (guint i = 0; i < tables->len; i++) {
        add_titles(tables->pdata[i], own->words);
        g_ptr_array_add(words, own->words);
    }
    log->input->has_directions |= input.has_directions;
    g_ptr_array_extend_and_steal(log->input->tables, g_steal_pointer(&tables));
    return true;
}

static bool read_parts(const survey *log, GError **error) {
    if ((gint64)log->parts->len * run_at(log, log->runs->len - 1)->line > MOST_EMPTY_LINES) {
        return pr_fail_at(error, pr_input_file_at(log->input, 0),
                          "it has %u separate runs, too many for its length; split the file",
                          log->parts->len);
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; i < log->parts->len; i++) {
        if (!read_part(log, log->parts->pdata[i], words, error)) {
            return false;
        }
    }
    /* Naming them apart would put the machine into the full names too. */
    GPtrArray *tables = log->input->tables;
    g_autofree char **full_names = g_new0(char *, tables->len);
    for (guint i = 0; i < tables->len; i++) {
        full_names[i] = g_steal_pointer(&((pr_table *)tables->pdata[i])->full_name);
    }
    pr_tables_name_apart(tables, words);
    for (guint i = 0; i < tables->len; i++) {
        pr_table *table = tables->pdata[i];
        g_free(table->full_name);
        table->full_name = full_names[i];
    }
    return true;
}

bool pr_log_read(const char *text, const pr_log_reader *reader, pr_input_file *input,
                 GError **error) {
    g_autoptr(GArray) runs = pr_log_runs_find(text, reader->shape);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_part);
    survey log = {reader, input, runs, .parts = parts};
    if (runs->len > 1) {
        sort_runs(&log);
    }
    if (log.alike[0]) {
        pr_input_file_note(input,
                           "nothing tells the runs on lines %d and %d apart, so their results are "
                           "%s; to name them, put a line such as '## NAME' above each",
                           log.alike[0], log.alike[1], reader->shape->alike);
    }
    if (log.parts_overlap) {
        return read_parts(&log, error);
    }
    bool is_read = reader->read(text, input, error);
    char **words = parts->len ? ((part *)parts->pdata[0])->words : run_at(&log, 0)->words;
    for (guint i = 0; parts->len <= 1 && i < input->tables->len; i++) {
        add_titles(input->tables->pdata[i], words);
    }
    return is_read;
}
