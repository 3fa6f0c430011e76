/* nvbench's CSV, which gives the charts that its JSON does. */
#ifndef PR_IMPORT_NVBENCH_CSV_H
#define PR_IMPORT_NVBENCH_CSV_H

#include "sheet/sheet.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_nvbench_csv_is(const pr_sheet *sheet);
bool pr_nvbench_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error);

#endif
