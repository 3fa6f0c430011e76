/* Google Benchmark's text for the console, which gives the charts that its JSON does, to fewer
 * digits. */
#ifndef PR_IMPORT_GBENCH_CONSOLE_H
#define PR_IMPORT_GBENCH_CONSOLE_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_gbench_console_is(const char *text);
bool pr_gbench_console_read(const char *text, pr_input_file *input, GError **error);

#endif
