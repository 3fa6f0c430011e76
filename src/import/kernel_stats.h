/* The summary of kernels that Nsight Systems and rocprof write as CSV: each kernel's mean time,
 * within its extremes. */
#ifndef PR_IMPORT_KERNEL_STATS_H
#define PR_IMPORT_KERNEL_STATS_H

#include "sheet/sheet.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_kernel_stats_is(const pr_sheet *sheet);
bool pr_kernel_stats_read(const pr_sheet *sheet, pr_input_file *input, GError **error);

#endif
