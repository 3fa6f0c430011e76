/* The Markdown that nvbench prints, which gives the charts that its JSON does. */
#ifndef PR_IMPORT_NVBENCH_MARKDOWN_H
#define PR_IMPORT_NVBENCH_MARKDOWN_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_nvbench_markdown_is(const char *text);
bool pr_nvbench_markdown_read(const char *text, pr_input_file *input, GError **error);

#endif
