/* A diff in each format that it is printed in. Each function appends a whole file to `out`. */
#ifndef PR_DIFF_REPORT_WRITE_H
#define PR_DIFF_REPORT_WRITE_H

#include "diff/diff.h"
#include <stdio.h>

/* For readers: the worst first, and long lists shortened. The Markdown stays within a GitHub
 * comment's 65,536 bytes. */
void pr_diff_text_write(const pr_diff *diff, GString *out);
void pr_diff_markdown_write(const pr_diff *diff, GString *out);

/* As data: every point, in the order of the results. */
void pr_diff_json_write(const pr_diff *diff, GString *out);
void pr_diff_csv_write(const pr_diff *diff, GString *out);

/* The JSON may be far larger than the diff. This moves the text on from `out` to `file` as it
 * grows, and leaves only its end in `out`. */
void pr_diff_json_stream(const pr_diff *diff, GString *out, FILE *file);

#endif
