/* A release's diff against the one that it follows. */
#ifndef PR_SITE_RELEASE_DIFF_H
#define PR_SITE_RELEASE_DIFF_H

#include "site/history.h"
#include "site/publication.h"

typedef struct {
    const pr_publication *what;
    const pr_release *published; /* NULL when one is withdrawn */
    const char *staged;          /* where its report is for now */
    GPtrArray *notes;
    GHashTable *undecided; /* gets the diff's lines that are so; may be NULL */
} pr_diff_setting;

/* Writes the diff into `target` and records it in `release`. `old` may be NULL. A pair that cannot
 * be compared is recorded as such: it must not stop this release, or the next. */
bool pr_release_diff(const pr_diff_setting *setting, const pr_release *old, pr_release *release,
                     const char *target, GError **error);

#endif
