/* The lines in which a release's diff found something unclear, and nothing sure. A short history
 * knows no more than that diff, and so finds no step there. */
#ifndef PR_SITE_UNDECIDED_H
#define PR_SITE_UNDECIDED_H

#include "diff/comparison.h"

/* A history of this many releases has begun to show its own noise. */
enum { PR_ENOUGH_RELEASES = 6 };

/* An empty set of them. */
GHashTable *pr_undecided_new(void);
void pr_undecided_add(GHashTable *lines, const pr_diff *diff);
/* `title` is a benchmark's name, or NAME-MEASURE. `lines` may be NULL. */
bool pr_undecided_has(GHashTable *lines, const char *title, const char *line);

#endif
