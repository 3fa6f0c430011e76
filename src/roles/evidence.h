/* What shows that a column was measured, or set. For this folder only. */
#ifndef PR_ROLES_EVIDENCE_H
#define PR_ROLES_EVIDENCE_H

#include "roles/keys.h"

typedef struct {
    pr_roles *roles;
    GPtrArray *open;  /* the columns that are undecided, or were given as measures */
    pr_row_keys keys; /* of the settings before the first measure */
    const char *last_label;
} pr_measure_search;

/* True if its numbers have so few digits that someone may have typed them in. */
bool pr_column_is_short(const pr_sheet_column *column);

/* Triton gives every line the script's y label, which may be empty. */
bool pr_has_lines_label(const pr_measure_search *at, const pr_sheet_column *column);

/* True even for timeout_ms, size_mb and start_time, which name a quantity too. */
bool pr_is_named_as_setting(const pr_sheet_column *column);

/* True for one whole number throughout, under a name that gives no quantity. */
bool pr_column_is_fixed(const pr_sheet_column *column);

/* Why the column is surely measured, or NULL. */
const char *pr_why_measured(const pr_measure_search *at, const pr_sheet_column *column);

/* Makes the column an x. */
void pr_take_setting(pr_measure_search *at, pr_sheet_column *column, const char *reason);

#endif
