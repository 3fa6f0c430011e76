/* The text of go test -bench. The line is the median time of the repetitions, and each other unit
 * is a measure. */
#ifndef PR_IMPORT_GO_H
#define PR_IMPORT_GO_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_go_is(const char *text);
bool pr_go_read(const char *text, pr_input_file *input, GError **error);

#endif
