#include "import/stopped.h"

#include "import/text_lines.h"
#include <string.h>

/* From a shell, the C++ library, a sanitizer, mpirun and Slurm. */
static const char deaths[] =
    "Segmentation fault|(core dumped)|Illegal instruction|Bus error|^Killed|^Aborted|^Terminated|"
    " Killed  |^terminate called|ERROR: AddressSanitizer|exited on signal|DUE TO TIME LIMIT";

static bool shows(const char *line, char *const *signs) {
    for (; *signs; signs++) {
        if (**signs == '^' ? g_str_has_prefix(line, *signs + 1) : strstr(line, *signs) != NULL) {
            return true;
        }
    }
    return false;
}

void pr_stopped_find(const char *text, const char *signs, const pr_input_file *input) {
    g_auto(GStrv) own = g_strsplit(signs, "|", -1);
    g_auto(GStrv) common = g_strsplit(deaths, "|", -1);
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        if (!shows(line.text, own) && !shows(line.text, common)) {
            continue;
        }
        g_autofree char *said = pr_text_shorten(pr_text_lines_from(&line, 0));
        pr_input_file_note(input, "line %d: the run failed, so results may be missing: %s",
                           line.number, said);
        for (guint i = 0; i < input->tables->len; i++) {
            pr_table *table = input->tables->pdata[i];
            table->stopped = g_strconcat("the run left no result here, and says: ", said, NULL);
        }
        return;
    }
}
