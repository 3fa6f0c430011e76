#include "diff_report/output.h"

#include "base/suggest.h"
#include "diff_report/write.h"

pr_diff_writer *pr_diff_writer_find(const char *option, const char *format, GError **error) {
    static const char *const formats[] = {"text", "markdown", "csv", "json", NULL};
    static pr_diff_writer *const writers[] = {pr_diff_text_write, pr_diff_markdown_write,
                                              pr_diff_csv_write, pr_diff_json_write};
    unsigned index = 0;
    return pr_choose(option, format, formats, &index, error) ? writers[index] : NULL;
}

bool pr_diff_print(const pr_diff *diff, pr_diff_writer *write, FILE *file) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (write == pr_diff_json_write) {
        pr_diff_json_stream(diff, text, file);
    } else {
        write(diff, text);
    }
    fwrite(text->str, 1, text->len, file);
    return fflush(file) == 0 && !ferror(file);
}
