/* Cutting a name down so that it still differs from its neighbours. */
#ifndef PR_PLOT_SHORTEN_H
#define PR_PLOT_SHORTEN_H

#include <glib.h>

/* The letters, as longs, at which `text` parts from each of `neighbours`, which may be NULL. */
GArray *pr_telling_letters(const char *text, const GPtrArray *neighbours);

/* `keep` of the text's letters, with "…" where others are left out. Those that are kept lie at its
 * ends and around the telling ones. */
char *pr_shortened(const char *text, long keep, const GArray *telling);

#endif
