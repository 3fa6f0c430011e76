/* The table that nccl-tests and rccl-tests print: time by size, out of place and in place, with the
 * two bandwidths as measures. */
#ifndef PR_IMPORT_NCCL_H
#define PR_IMPORT_NCCL_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_nccl_is(const char *text);
bool pr_nccl_read(const char *text, pr_input_file *input, GError **error);

#endif
