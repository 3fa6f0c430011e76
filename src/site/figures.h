/* A release's figures, as the site keeps them after its pages are gone: a little-endian GVariant in
 * history.d, which is written once. Years of them are read at each publish, so they are not text.
 */
#ifndef PR_SITE_FIGURES_H
#define PR_SITE_FIGURES_H

#include "site/history.h"

#define PR_FIGURES_FOLDER "history.d"

/* One line of a main figure or of a measure. It borrows from the release's figures. */
typedef struct {
    const char *benchmark, *measure, *line, *unit; /* the measure and the unit may be empty */
    pr_better better;
    bool is_judged, is_counted, is_host;
    double threshold;
    size_t count;
    const char *x;           /* `count` names, each followed by a NUL */
    size_t x_size;           /* their bytes */
    const double *values;    /* NaN where there is none */
    const double *seconds;   /* the times that they were worked out from; NULL if not known */
    bool is_undecided;       /* see undecided.h */
    const double *preempted; /* the indices of the values that are flagged so */
    size_t preempted_count;
} pr_figure_line;

/* `thresholds` holds pr_threshold. It and `undecided` may be NULL. The caller owns the result. */
GVariant *pr_figures_of(const GPtrArray *tables, const GArray *thresholds, GHashTable *undecided);
/* The number of lines, and an array of pr_figure_line. */
size_t pr_figures_count(GVariant *figures);
GArray *pr_figures_lines(GVariant *figures);

/* Reads the figures of each release that has none yet. Where the site has no file of them, as when
 * the first version wrote it, they are taken from the release's report. */
bool pr_figures_load(const char *site, const GPtrArray *history, GPtrArray *notes, GError **error);
/* The release's file under a site, or under a stage. The caller frees it. */
char *pr_figures_path(const char *root, const pr_release *release);
bool pr_figures_write(const char *root, const pr_release *release, GError **error);

#endif
