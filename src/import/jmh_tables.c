/* JMH's CSV and text, rewritten as its JSON is laid out. */
#include "import/jmh.h"

#include "import/listing.h"
#include "import/text_lines.h"
#include "sheet/cell.h"
#include <math.h>
#include <string.h>

enum { LONGEST_HEADER = 4096 };

typedef struct {
    const char *name, *mode, *unit;
    double threads, score, error, step;
} result;

static void set_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, isfinite(number) ? json_real(number) : json_null());
}

/* A secondary metric is a row named "BENCHMARK:METRIC". `primaries` is an object of the runs so
 * far, by what identifies them. Takes `params`. */
static void add_row(json_t *runs, json_t *primaries, const result *row, json_t *params) {
    json_t *metric = json_pack("{ss}", "scoreUnit", row->unit);
    set_number(metric, "score", row->score);
    set_number(metric, "scoreError", row->error);
    set_number(metric, "scoreStep", row->step);
    const char *colon = strchr(row->name, ':');
    g_autofree char *name = g_strndup(row->name, strcspn(row->name, ":"));
    g_autoptr(json_t) run = json_pack("{ss ss so s{}}", "benchmark", name, "mode", row->mode,
                                      "params", params, "secondaryMetrics");
    set_number(run, "threads", row->threads);
    g_autofree char *key = json_dumps(run, JSON_COMPACT);
    json_t *primary = json_object_get(primaries, key);
    if (colon && !primary) {
        /* The rows may have been sorted, so its primary may still come. */
        json_object_set(primaries, key, primary = run);
        json_array_append(runs, run);
    }
    if (colon) {
        json_object_set_new(json_object_get(primary, "secondaryMetrics"), colon + 1, metric);
    } else if (primary && !json_object_get(primary, "primaryMetric")) {
        json_object_set_new(primary, "primaryMetric", metric);
    } else {
        json_object_set_new(run, "primaryMetric", metric);
        json_object_set(primaries, key, run);
        json_array_append(runs, run);
    }
}

static bool read_rows(const json_t *runs, pr_input_file *input, GError **error) {
    for (size_t i = 0; i < json_array_size(runs); i++) {
        if (!json_object_get(json_array_get(runs, i), "primaryMetric")) {
            return pr_fail_at(error, pr_input_file_at(input, 0),
                              "'%s' has secondary metrics but no row of its own; put that back",
                              pr_json_text(json_array_get(runs, i), "benchmark"));
        }
    }
    return pr_jmh_read(runs, input, error);
}

bool pr_jmh_csv_is(const pr_sheet *sheet) {
    return pr_sheet_has(sheet,
                        (const char *[]){"Benchmark", "Mode", "Samples", "Score", "Unit", NULL});
}

static bool starts_with(const char *name, const char *start) {
    return g_ascii_strncasecmp(name, start, strlen(start)) == 0;
}

/* Scores follow the locale, with six decimals, while a parameter of 0.5 keeps its point. */
static bool read_number(const pr_sheet *sheet, size_t row, size_t column, double *number,
                        GError **error) {
    g_autofree char *cell = g_strdelimit(g_strdup(pr_sheet_cell(sheet, row, column)), ",", '.');
    *number = pr_word_number(cell);
    return !isnan(*number) || pr_sheet_number(sheet, row, column, number, NULL, error);
}

static bool read_csv_row(const pr_sheet *sheet, size_t index, result *row, json_t *params,
                         GError **error) {
    for (size_t i = 0; i < sheet->column_count; i++) {
        const char *name = sheet->names[i];
        const char *cell = pr_sheet_cell(sheet, index, i);
        double *number = g_ascii_strcasecmp(name, "Score") == 0     ? &row->score
                         : g_ascii_strcasecmp(name, "Threads") == 0 ? &row->threads
                         : starts_with(name, "Score Error")         ? &row->error
                                                                    : NULL;
        if (number && !read_number(sheet, index, i, number, error)) {
            return false;
        }
        row->step = number == &row->score ? pr_word_step(cell) : row->step;
        row->name = g_ascii_strcasecmp(name, "Benchmark") == 0 ? pr_cell_text(cell) : row->name;
        row->mode = g_ascii_strcasecmp(name, "Mode") == 0 ? cell : row->mode;
        row->unit = g_ascii_strcasecmp(name, "Unit") == 0 ? cell : row->unit;
        if (starts_with(name, "Param:") && *cell) {
            name += strlen("Param:");
            json_object_set_new(params, name + strspn(name, " "), json_string(cell));
        }
    }
    return true;
}

bool pr_jmh_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    if (!pr_check_result_count(sheet->row_count, input, error)) {
        return false;
    }
    g_autoptr(json_t) runs = json_array();
    g_autoptr(json_t) primaries = json_object();
    for (size_t i = 0; i < sheet->row_count; i++) {
        result row = {"", "", "", NAN, NAN, NAN, 0};
        g_autoptr(json_t) params = json_object();
        if (!read_csv_row(sheet, i, &row, params, error)) {
            return false;
        }
        add_row(runs, primaries, &row, g_steal_pointer(&params));
    }
    return read_rows(runs, input, error);
}

/* A build tool may put words such as "[info]" in front of every line. */
static bool is_header(const pr_text_lines *line) {
    int name = pr_text_lines_find(line, "Benchmark");
    return name >= 0 && pr_text_lines_find(line, "Mode") > name &&
           g_str_equal(line->words[line->count - 1], "Units") && !strpbrk(line->text, "|\t");
}

bool pr_jmh_text_is(const char *text) {
    return pr_text_find_line(text, "Units", is_header) != NULL;
}

/* The place of a row's mode, or 0 for a line that is no row. */
static size_t find_mode(const pr_text_lines *line) {
    static const char *const modes[] = {"thrpt", "avgt", "sample", "ss", NULL};
    for (size_t i = line->count; i-- > 1;) {
        if (i + 2 < line->count && g_strv_contains(modes, line->words[i])) {
            return i;
        }
    }
    return 0;
}

/* In characters from the line's start. */
static long word_end(const pr_text_lines *line, size_t word) {
    return g_utf8_pointer_to_offset(line->text,
                                    pr_text_lines_from(line, word) + strlen(line->words[word]));
}

/* Values may hold spaces. Each ends under the end of its name, which is in brackets. */
static json_t *read_text_params(const pr_text_lines *header, const pr_text_lines *line,
                                size_t mode) {
    json_t *params = json_object();
    size_t first = (size_t)pr_text_lines_find(header, "Benchmark") + 1;
    size_t last = (size_t)pr_text_lines_find(header, "Mode");
    size_t word = first;
    for (size_t i = first; i < last && word < mode; i++) {
        g_autoptr(GString) value = g_string_new(NULL);
        long end = mode == last ? 0 : word_end(header, i);
        for (; word < mode && (mode == last ? word == i : word_end(line, word) <= end); word++) {
            g_string_append_printf(value, "%s%s", value->len ? " " : "", line->words[word]);
        }
        g_autofree char *key = pr_text_shorten(header->words[i]);
        if (!g_str_equal(value->str, "N/A")) {
            json_object_set_new(params, g_strstrip(g_strdelimit(key, "()", ' ')),
                                json_string(value->str));
        }
    }
    if (word < mode) {
        g_clear_pointer(&params, json_decref);
    }
    return params;
}

/* Only the score and its error have decimals. A score under 0.0005 is given as "≈ 10⁻⁴". */
static result read_text_row(const pr_text_lines *line, size_t name, size_t mode) {
    result row = {
        line->words[name], line->words[mode], line->words[line->count - 1], NAN, NAN, NAN, 0};
    for (size_t i = mode + 1; i + 1 < line->count; i++) {
        g_autofree char *word = g_strdelimit(g_strdup(line->words[i]), ",", '.');
        if (strchr(word, '.') && isnan(row.score)) {
            row.score = pr_word_number(word);
            row.step = pr_word_step(word);
        } else if (strchr(word, '.')) {
            row.error = pr_word_number(word);
        }
    }
    if (isnan(row.score) && strchr(row.name, ':') && strstr(line->text, "≈")) {
        row.score = 0;
    }
    return row;
}

bool pr_jmh_text_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(json_t) runs = json_array();
    g_autoptr(json_t) primaries = json_object();
    g_auto(pr_text_lines) header = {0};
    g_auto(pr_text_lines) line = {.rest = text};
    while (json_array_size(runs) <= PR_MOST_RESULTS && pr_text_lines_next(&line)) {
        if (is_header(&line) && strlen(line.text) < LONGEST_HEADER) {
            header.rest = line.start;
            pr_text_lines_next(&header);
            continue;
        }
        int name = pr_text_lines_find(&header, "Benchmark");
        size_t mode = name < 0 ? 0 : find_mode(&line);
        if (name < 0 || mode <= (size_t)name) {
            continue;
        }
        json_t *params = read_text_params(&header, &line, mode);
        if (!params) {
            return pr_fail_at(error, pr_input_file_at(input, line.number),
                              "this row's parameters do not stand under their names; run JMH with "
                              "-rf json, and read that file");
        }
        result row = read_text_row(&line, (size_t)name, mode);
        add_row(runs, primaries, &row, params);
    }
    return read_rows(runs, input, error);
}
