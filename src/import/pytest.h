/* pytest-benchmark's JSON and CSV. The line is each test's median, and the band runs from its
 * fastest round to its slowest. */
#ifndef PR_IMPORT_PYTEST_H
#define PR_IMPORT_PYTEST_H

#include "record/json_in.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_pytest_is(const json_t *root);
bool pr_pytest_read(const json_t *root, pr_input_file *input, GError **error);
bool pr_pytest_csv_is(const pr_sheet *sheet);
bool pr_pytest_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error);

#endif
