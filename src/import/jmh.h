/* JMH's JSON, CSV and table of text. Each mode has its own charts, the band is the score's error,
 * and secondary metrics are measures. */
#ifndef PR_IMPORT_JMH_H
#define PR_IMPORT_JMH_H

#include "record/json_in.h"

/* Whether a file is in this format; and its reader, which appends to the input file's tables. */
bool pr_jmh_is(const json_t *root);
bool pr_jmh_read(const json_t *root, pr_input_file *input, GError **error);
bool pr_jmh_csv_is(const pr_sheet *sheet);
bool pr_jmh_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error);
bool pr_jmh_text_is(const char *text);
bool pr_jmh_text_read(const char *text, pr_input_file *input, GError **error);

#endif
