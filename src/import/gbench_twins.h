/* Google Benchmark lets two benchmarks have one name, which is also how it lists repetitions. For
 * gbench.c only. */
#ifndef PR_IMPORT_GBENCH_TWINS_H
#define PR_IMPORT_GBENCH_TWINS_H

#include "record/json_in.h"

/* The runs, with the second benchmark of a name renamed: "copy/8" to "copy #2/8". Each run has a
 * name. The caller owns the result. */
json_t *pr_gbench_number_twins(const json_t *runs, const pr_input_file *input);

#endif
