#include "import/gbench_console.h"

#include "import/gbench.h"
#include "import/text_lines.h"
#include <math.h>
#include <string.h>

static bool is_header(const pr_text_lines *line) {
    return line->count >= 4 && g_str_equal(line->words[0], "Benchmark") &&
           g_str_equal(line->words[1], "Time") && g_str_equal(line->words[2], "CPU") &&
           g_str_equal(line->words[3], "Iterations");
}

bool pr_gbench_console_is(const char *text) {
    return pr_text_find_line(text, "Iterations", is_header) != NULL;
}

static bool is_time(char *const *words) {
    static const char *const units[] = {"ns", "us", "ms", "s", NULL};
    return !isnan(pr_word_number(words[0])) && g_strv_contains(units, words[1]);
}

/* A name may hold spaces, as in "BM_sum<int, 2>". NULL for a line that is no run. */
static json_t *read_run(const pr_text_lines *line) {
    for (size_t i = 1; i + 1 < line->count; i++) {
        char *const *words = line->words + i;
        bool has_failed = g_str_equal(words[0], "ERROR") && g_str_equal(words[1], "OCCURRED:");
        bool is_skipped = g_str_equal(words[0], "SKIPPED:");
        if (!has_failed && !is_skipped &&
            !(i + 4 < line->count && is_time(words) && is_time(words + 2))) {
            continue;
        }
        const char *start = pr_text_lines_from(line, 0);
        g_autofree char *name =
            g_strchomp(g_strndup(start, (size_t)(pr_text_lines_from(line, i) - start)));
        if (has_failed || is_skipped) {
            return json_pack("{ss sb ss}", "name", name, "error_occurred", has_failed,
                             "error_message", pr_text_lines_from(line, i + 1 + has_failed));
        }
        return json_pack("{ss ss ss ss ss}", "name", name, "real_time", words[0], "time_unit",
                         words[1], "cpu_time", words[2], "iterations", words[4]);
    }
    return NULL;
}

bool pr_gbench_console_read(const char *text, pr_input_file *input, GError **error) {
    const char *value = input->options->value;
    if (value && !g_str_equal(value, "real_time") && !g_str_equal(value, "cpu_time")) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "the console's text gives only real_time and cpu_time; for '%s', run it "
                          "with --benchmark_out=FILE, and read that",
                          value);
    }
    json_t *runs = json_array();
    g_autoptr(json_t) root = json_pack("{so}", "benchmarks", runs);
    bool is_in_table = false;
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        json_t *run = is_in_table ? read_run(&line) : NULL;
        if (run) {
            json_array_append_new(runs, run);
        }
        is_in_table |= is_header(&line);
    }
    pr_input_file_note(input, "the console's times have as few as three digits; "
                              "--benchmark_out=FILE saves them in full, with the counters");
    return pr_gbench_read(root, input, error);
}
