/* Tables in Markdown, each read as a plain table. */
#ifndef PR_IMPORT_MARKDOWN_TABLES_H
#define PR_IMPORT_MARKDOWN_TABLES_H

#include "sheet/input_file.h"

bool pr_markdown_is(const char *text);

/* Of several tables, each is named after the heading above it, and one that holds no results is
 * left out with a note. */
bool pr_markdown_read(const char *text, pr_input_file *input, GError **error);

#endif
