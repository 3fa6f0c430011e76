/* What was read as what, for `plot --explain`. */
#ifndef PR_SHEET_EXPLANATION_H
#define PR_SHEET_EXPLANATION_H

#include <glib.h>
#include <stdbool.h>

/* What a column, or a field of a tool's file, is to the charts. */
typedef enum {
    PR_ROLE_UNDECIDED,
    PR_ROLE_X,
    PR_ROLE_LINE,  /* its cells name the lines */
    PR_ROLE_CHART, /* its cells tell charts apart */
    PR_ROLE_LABEL, /* describes a row or the run, and is not used to pair points */
    PR_ROLE_MEASURE,
    PR_ROLE_SPREAD, /* gives a measure's band */
    PR_ROLE_UNIT,
    PR_ROLE_STATUS,     /* says whether the row's run worked */
    PR_ROLE_ROW_NUMBER, /* counts rows or repetitions */
    PR_ROLE_IGNORED,
    PR_ROLE_COUNT
} pr_column_role;

/* As --role spells it: "x", "row-number". */
const char *pr_column_role_name(pr_column_role role);
bool pr_column_role_parse(const char *name, pr_column_role *role);

/* One fact: a file's format where `column` is NULL, or else a column's role. All owned. */
typedef struct {
    char *path;
    char *column;
    pr_column_role role;
    char *text; /* the format's name, or the reason for the role */
} pr_explained;

/* An empty array that owns the pr_explained added to it. */
GPtrArray *pr_explanation_new(void);

#endif
