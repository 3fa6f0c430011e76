/* The tables in Markdown text, as in a README or in what llama-bench prints. */
#ifndef PR_SHEET_MARKDOWN_H
#define PR_SHEET_MARKDOWN_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *heading; /* the last one above it; may be NULL */
    char *section; /* the heading that that one is under; may be NULL */
    int line;      /* of its header */
    GString *csv;  /* for pr_sheet_parse_made, with a line for each of the file's */
} pr_markdown_table;

/* True if a line with bars has a rule under it, such as |---|--:|. */
bool pr_markdown_has_table(const char *text);

/* An array that owns pr_markdown_table. Bold, code and links are plain text in the cells. */
GPtrArray *pr_markdown_tables(const char *text);

#endif
