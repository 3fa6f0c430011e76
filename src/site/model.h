/* A site's whole history in memory: what its pages are drawn from.
 *
 *   history.ini       the releases                        history.csv  every figure, for users
 *   history.d/        each release's figures, for us      steps.json   the steps, for users
 *   FOLDER/           a release's report, if `has_pages`  FOLDER/diff/ its diff, if `has_diff`
 *   index.html and trends/   the pages, and all that they load
 *
 * A publish loads this and hands it to pr_site_page_write (page.h), which writes index.html and
 * trends/ into the stage. The staged trends/ replaces the site's whole. */
#ifndef PR_SITE_MODEL_H
#define PR_SITE_MODEL_H

#include "site/history.h"

typedef struct {
    guint point, release;
} pr_track_place;

/* One line of one benchmark's main figure or measure, over the releases of a series. A line that
 * was renamed is one track. One whose unit changed to another that it cannot be converted to is
 * two, with the same names. */
typedef struct {
    char *benchmark, *line; /* the latest names; the line's has no unit in brackets */
    char *measure;          /* NULL for the main figure */
    char *unit;             /* of all its values: the latest. Empty for none */
    pr_better better;       /* the latest that is known */
    pr_better *betters;     /* as each release of the series had it */
    bool is_judged;         /* false where steps would repeat another track's, or mean nothing */
    bool is_counted;        /* not timed */
    bool is_host;           /* timed on a CPU, whose speed varies more */
    double threshold;       /* the least step, as a fraction */
    GPtrArray *x;           /* each point's name, "M=4096, N=512", in the order first seen */
    GPtrArray *values;      /* for each point, a double for each release of the series, or NaN */
    bool *undecided;        /* for each release of the series: see undecided.h */
    GArray *preempted;      /* pr_track_place: the values that hold waits for a core */
} pr_track;

static inline double pr_track_value(const pr_track *track, guint point, guint release) {
    return ((const double *)track->values->pdata[point])[release];
}

typedef struct {
    const pr_track *track;
    const pr_release *release; /* the first after the change; where a drift passed the threshold */
    const pr_release *before;  /* the last before the change that had the figure */
    const pr_release *until;   /* the last that a drift has reached; for a step, `release` */
    bool is_drift;             /* then it is reckoned from `before` */
    double ratio;              /* after over before; NaN from or to zero, or across it */
    pr_verdict verdict;        /* worse, better or changed */
    GArray *points;            /* guint: the track's points that moved; NULL for the whole line */
    bool is_new;               /* this publish brought it to light */
    bool is_early;             /* its track has few releases yet */
} pr_history_step;

typedef struct {
    const char *name;
    GPtrArray *releases; /* borrowed, oldest first; a release's `index` is its place here */
    GPtrArray *tracks;   /* of pr_track, in the order first seen */
    GPtrArray *steps;    /* of pr_history_step, the largest loss first and the largest gain last */
} pr_history_series;

typedef struct {
    GPtrArray *releases; /* of pr_release: all of them, oldest first. It may be empty */
    GPtrArray *series;   /* of pr_history_series, in the order first seen; none is empty */
} pr_site;

#endif
