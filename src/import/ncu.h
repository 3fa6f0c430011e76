/* Nsight Compute's CSV, of the details page or the raw page: each kernel's duration, with other
 * metrics as measures. */
#ifndef PR_IMPORT_NCU_H
#define PR_IMPORT_NCU_H

#include "sheet/input_file.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_ncu_is(const char *text);
bool pr_ncu_read(const char *text, pr_input_file *input, GError **error);

#endif
