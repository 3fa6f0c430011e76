/* The formats that a diff is printed in, by name. */
#ifndef PR_DIFF_REPORT_OUTPUT_H
#define PR_DIFF_REPORT_OUTPUT_H

#include "diff/diff.h"
#include <stdio.h>

typedef void pr_diff_writer(const pr_diff *diff, GString *out);

/* The writer for text, markdown, csv or json. `option` names the setting in the error. */
pr_diff_writer *pr_diff_writer_find(const char *option, const char *format, GError **error);

/* Writes to an open file, and flushes it. Returns false, with errno set, if that fails. */
bool pr_diff_print(const pr_diff *diff, pr_diff_writer *write, FILE *file);

#endif
