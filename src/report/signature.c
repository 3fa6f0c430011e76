#include "report/signature.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

/* Looking no further spares us reading other tools' large files. */
enum { SHORT_LOOK = 1024, LONGEST_HEADING = 1 << 16 };

/* Text up to the first NUL; empty if the file cannot be read. */
static char *start_of(const char *path, size_t size) {
    char *start = g_malloc0(size);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (file) {
        start[fread(start, 1, size - 1, file)] = '\0';
        fclose(file);
    }
    return start;
}

static bool starts_with_both(const char *path, const char *first, const char *second) {
    g_autofree char *start = start_of(path, SHORT_LOOK);
    return strstr(start, first) && strstr(start, second);
}

bool pr_file_is_record(const char *path) {
    return g_str_has_suffix(path, ".json") && starts_with_both(path, "\"format\"", "\"plot_name\"");
}

bool pr_file_is_own_page(const char *path) {
    return g_str_has_suffix(path, ".html") &&
           starts_with_both(path, "name=\"generator\"", "content=\"perf_report");
}

bool pr_file_may_be_ours(const char *path) {
    static const char *const signs[][3] = {
        {".png", "\x89PNG", ""},
        {".svg", "<svg xmlns=", "',Helvetica,Arial,sans-serif\""},
        {".pdf", "%PDF-", "%\xb5\xed\xae\xfb"}, /* cairo's second line */
        {".json", "{", "\"format\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (g_str_has_suffix(path, signs[i][0])) {
            return starts_with_both(path, signs[i][1], signs[i][2]);
        }
    }
    return true;
}

bool pr_file_heading_has(const char *path, const char *const *words) {
    g_autofree char *heading = start_of(path, LONGEST_HEADING);
    heading[strcspn(heading, "\n")] = '\0';
    for (; *words; words++) {
        if (!strstr(heading, *words)) {
            return false;
        }
    }
    return *heading != '\0';
}
