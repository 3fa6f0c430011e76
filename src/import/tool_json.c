#include "import/tool_json.h"

#include "import/text_lines.h"
#include <string.h>

enum { MOST_STRAY_LINES = 1000 };

static bool starts_as_gbench(const char *text) {
    text += strspn(text, "{ \t\r\n");
    return g_str_has_prefix(text, "\"context\"");
}

json_t *pr_tool_json_parse(const char *text, const char *path, GError **error) {
    if (!starts_as_gbench(text)) {
        return pr_json_parse(text, path, error);
    }
    json_t *root = pr_json_parse(text, path, NULL);
    g_autofree char *numbered = root ? NULL : pr_json_number_repeats(text);
    g_autoptr(GError) cause = NULL;
    root = root ? root : pr_json_parse(numbered, path, &cause);
    if (!root) {
        pr_fail(error, PR_ERROR_INPUT,
                "%s. With --benchmark_out=FILE, what the benchmarks print stays out of the JSON",
                cause->message);
    }
    return root;
}

json_t *pr_tool_json_find(const char *text, int *stray_lines) {
    g_auto(pr_text_lines) line = {.rest = text};
    while (line.number < MOST_STRAY_LINES && pr_text_lines_next(&line)) {
        if (*line.text == '{' || g_str_equal(line.text, "[")) {
            *stray_lines = line.number - 1;
            return pr_tool_json_parse(line.start, NULL, NULL);
        }
    }
    return NULL;
}
