#include "sheet/input_file.h"

void pr_input_file_note(const pr_input_file *input, const char *format, ...) {
    if (!input->notes) {
        return;
    }
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(input->notes, g_strdup_printf("%s: %s", input->path, text));
}

void pr_input_file_role(const pr_input_file *input, const char *column, pr_column_role role,
                        const char *reason) {
    if (!input->options || !input->options->explanation) {
        return;
    }
    pr_explained *fact = g_new(pr_explained, 1);
    *fact = (pr_explained){g_strdup(input->path), g_strdup(column), role, g_strdup(reason)};
    g_ptr_array_add(input->options->explanation, fact);
}

void pr_input_file_format(const pr_input_file *input, const char *name) {
    pr_input_file_role(input, NULL, PR_ROLE_UNDECIDED, name);
}

bool pr_check_point_count(size_t points, GError **error) {
    return points <= PR_MOST_POINTS ||
           pr_fail(error, PR_ERROR_INPUT,
                   "its rows times its lines pass the limit of %d points; split the file, or "
                   "check which columns are x and which names the line",
                   PR_MOST_POINTS);
}
