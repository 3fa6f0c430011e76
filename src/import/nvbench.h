/* nvbench's JSON: a chart for each benchmark, with its axes as x and a line for each device. */
#ifndef PR_IMPORT_NVBENCH_H
#define PR_IMPORT_NVBENCH_H

#include "record/json_in.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_nvbench_is(const json_t *root);
bool pr_nvbench_read(const json_t *root, pr_input_file *input, GError **error);
/* The same for the time with this tag, or with NULL the usual one. */
bool pr_nvbench_read_time(const json_t *root, const char *tag, pr_input_file *input,
                          GError **error);

#endif
