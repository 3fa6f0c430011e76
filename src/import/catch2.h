/* The text that Catch2 prints of its benchmarks: each mean, within its confidence interval. */
#ifndef PR_IMPORT_CATCH2_H
#define PR_IMPORT_CATCH2_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_catch2_is(const char *text);
bool pr_catch2_read(const char *text, pr_input_file *input, GError **error);

#endif
