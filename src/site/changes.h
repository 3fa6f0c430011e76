/* Steps and drifts in one sequence of logarithms, oldest first.
 * docs/publish-method.md has the method. */
#ifndef PR_SITE_CHANGES_H
#define PR_SITE_CHANGES_H

#include "site/sequence.h"

/* Positions are places in the history. */
typedef struct {
    guint before, at, until; /* as in pr_history_step */
    guint first, last;       /* the level before starts at one; the level after ends at the other */
    double size;
    bool is_drift;
} pr_level_change;

/* An array of pr_level_change, in order. `least` is the smallest size that counts. */
GArray *pr_sequence_changes(const pr_sequence *sequence, double least);

#endif
