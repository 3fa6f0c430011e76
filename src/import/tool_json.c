#include "import/tool_json.h"

#include "import/text_lines.h"
#include <string.h>

enum { MOST_STRAY_LINES = 1000 };

static bool starts_as_gbench(const char *text) {
    text += strspn(text, "{ \t\r\n");
    return g_str_has_prefix(text, "\"context\"");
}

/* The text from `start` up to what the program printed after the JSON, on the lines that it had. */
static char *json_alone(const char *start, int lines_above) {
    const char *brace = strrchr(start, *(start + strspn(start, " \t\r\n")) == '[' ? ']' : '}');
    const char *rest = brace ? brace + 1 : "";
    bool is_stray = strspn(rest, "\r\n") > 0 && !strpbrk(rest, "{[\"");
    g_autofree char *above = g_strnfill((size_t)lines_above, '\n');
    GString *text = g_string_new(above);
    return g_string_free(g_string_append_len(text, start, is_stray ? rest - start : -1), FALSE);
}

static json_t *parse_gbench(const char *start, int lines_above, const char *path, GError **error) {
    json_t *root = pr_json_parse(start, path, NULL);
    if (root) {
        return root;
    }
    g_autofree char *alone = json_alone(start, lines_above);
    g_autofree char *numbered = pr_json_number_repeats(alone);
    g_autoptr(GError) cause = NULL;
    root = pr_json_parse(numbered, path, &cause);
    if (!root) {
        pr_fail(error, PR_ERROR_INPUT,
                "%s. With --benchmark_out=FILE, what the benchmarks print stays out of the JSON",
                cause->message);
    }
    return root;
}

json_t *pr_tool_json_parse(const char *text, const char *path, GError **error) {
    return starts_as_gbench(text) ? parse_gbench(text, 0, path, error)
                                  : pr_json_parse(text, path, error);
}

bool pr_tool_json_find(const char *text, const char *path, json_t **root, int *first_line,
                       GError **error) {
    g_auto(pr_text_lines) line = {.rest = text};
    while (line.number < MOST_STRAY_LINES && pr_text_lines_next(&line)) {
        *first_line = line.number;
        if (*line.text == '{' && starts_as_gbench(line.start)) {
            *root = parse_gbench(line.start, line.number - 1, path, error);
            return *root != NULL;
        }
        if (*line.text == '{' || g_str_equal(line.text, "[") || g_str_has_prefix(line.text, "[{")) {
            g_autofree char *alone = json_alone(line.start, 0);
            *root = pr_json_parse(alone, NULL, NULL);
            break;
        }
    }
    return true;
}
