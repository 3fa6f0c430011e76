/* A results table as text for a terminal. */
#ifndef PR_REPORT_TERMINAL_H
#define PR_REPORT_TERMINAL_H

#include "results/table.h"

/* Appends the title, the aligned table and its result; the same for each charted measure; and under
 * them what needs attention. */
void pr_terminal_table(const pr_table *table, GString *out);
/* The name, the result and what needs attention, for a table that is too large to print. */
void pr_terminal_result(const pr_table *table, GString *out);
/* What needs attention, alone. */
void pr_terminal_findings(const pr_table *table, GString *out);

/* Appends a user's text on one line, with control characters shown as \x1b. */
void pr_terminal_text(GString *out, const char *text);

/* Appends rows of `column_count` cells, aligned by their width on screen: to the right, or to the
 * left where `left`, which may be NULL, says so. The cells go through pr_terminal_text. */
void pr_terminal_columns(GString *out, const GPtrArray *cells, size_t column_count,
                         const bool *left);

#endif
