/* Building the model of a site from its releases. */
#ifndef PR_SITE_SITE_H
#define PR_SITE_SITE_H

#include "site/model.h"

/* From linked releases that have their figures; it keeps a reference to the array. Steps are new if
 * they would not be found without `published`, which may be NULL. */
pr_site *pr_site_new(GPtrArray *releases, const pr_release *published);
/* True if a step that rests on few releases starts at this one. */
bool pr_site_has_early_step(const pr_site *site, const pr_release *release);
void pr_site_free(pr_site *site); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_site, pr_site_free)

#endif
