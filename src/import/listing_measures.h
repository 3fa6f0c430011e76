/* The measures that a listing's points have readings of. For this folder only. */
#ifndef PR_IMPORT_LISTING_MEASURES_H
#define PR_IMPORT_LISTING_MEASURES_H

#include "results/table.h"

/* A quantity beside the main figure. It becomes a measure, named by what `label` has of letters
 * and digits. */
typedef struct {
    const char *label;
    const char *unit; /* may be NULL */
    pr_better better;
    pr_exactness exactness;
    bool follows_time; /* it is the main figure over again, so `diff` leaves it out */
    bool is_hidden;    /* recorded, and charted only on request */
} pr_listed_measure;

typedef struct {
    GPtrArray *all;       /* pr_measure */
    GHashTable *by_label; /* the same, by label and unit */
    bool is_full;         /* some were left out */
} pr_listing_measures;

pr_listing_measures pr_listing_measures_new(void);
void pr_listing_measures_clear(pr_listing_measures *measures);

/* The measure, which is made if it is new. NULL past PR_MOST_MEASURES. */
const pr_measure *pr_listing_measures_get(pr_listing_measures *measures,
                                          const pr_listed_measure *wanted);

/* Gives a table the measures that the point has readings of. */
void pr_listing_measures_declare(const pr_listing_measures *measures, const pr_point *point,
                                 pr_table *table);

#endif
