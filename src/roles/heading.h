/* All that a column's name says of it. */
#ifndef PR_ROLES_HEADING_H
#define PR_ROLES_HEADING_H

#include "roles/hint.h"
#include "roles/quantity.h"

/* Which statistic of its samples a column holds. */
typedef enum {
    PR_OF_UNSAID,
    PR_OF_MEAN,
    PR_OF_MEDIAN,
    PR_OF_LOW,  /* the least, or a quantile below the median */
    PR_OF_HIGH, /* the most, or one above */
    PR_OF_DEVIATION,
    PR_OF_VARIANCE,
    PR_OF_SCATTER, /* a spread that gives no edges, such as iqr */
} pr_heading_statistic;

/* Strings are owned, but for the header. */
typedef struct {
    const char *header;
    char *name;  /* the header without its label */
    char *label; /* "ms" for "Triton (ms)"; NULL where there are no brackets at the end */
    char *unit;  /* the label if it is a unit, else a unit within the name, else NULL */
    pr_named_quantity quantity;
    pr_heading_statistic statistic;
    double quantile;      /* of an edge: 0.2 for p20, 0 for min; NaN if it is not said */
    bool starts_with_std; /* which may be C++'s library and no deviation */
    char *subject;        /* its words without statistic and unit: "ttft" of mean_ttft_ms */
    char *whose;          /* its words without the quantity too: "ck" of "ck TB/s" */
    char *line;           /* the header as typed, without the quantity at its end; or NULL */
    pr_hint hint;
} pr_heading;

/* With `is_whole_name`, brackets at the end are part of the name. */
pr_heading pr_heading_read(const char *header, bool is_whole_name);
void pr_heading_clear(pr_heading *heading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_heading, pr_heading_clear)

/* True for a keyword argument's name, which is in one case: N_CTX, head_dim. Lines are named for
 * people: Triton, cuBLAS, Hugging Face. */
bool pr_heading_is_identifier(const pr_heading *heading);

/* The direction that a unit or a metric's name gives. `text` may be NULL. */
pr_better pr_better_by_name(const char *text);

#endif
