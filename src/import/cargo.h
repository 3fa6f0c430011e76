/* The text of cargo bench, from Rust's own harness or from Criterion. */
#ifndef PR_IMPORT_CARGO_H
#define PR_IMPORT_CARGO_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_cargo_is(const char *text);
bool pr_cargo_read(const char *text, pr_input_file *input, GError **error);

#endif
