/* BenchmarkDotNet's JSON. The line is the mean, with one standard deviation either side. */
#ifndef PR_IMPORT_DOTNET_H
#define PR_IMPORT_DOTNET_H

#include "record/json_in.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_dotnet_is(const json_t *root);
bool pr_dotnet_read(const json_t *root, pr_input_file *input, GError **error);

#endif
