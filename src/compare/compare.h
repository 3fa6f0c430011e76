/* Compares two builds by measuring both at the same time. Each point is first run once on each
 * side, as `run` would. Then fresh pairs of processes take turns at the points whose verdict is
 * still open. docs/compare-method.md explains the method. */
#ifndef PR_COMPARE_COMPARE_H
#define PR_COMPARE_COMPARE_H

#include "diff/diff.h"
#include "run/run.h"

/* All zero compares everything in the default way. Everything is borrowed. */
typedef struct {
    const char *names[PR_SIDES];
    const char *const *only;  /* as for pr_diff_new_only */
    const GArray *thresholds; /* of pr_threshold; may be NULL */
    double budget;            /* seconds of measuring; 0 to choose it by the number of points */
    /* Above 0, a point is measured until it is clear on which side of this its new / old lies, in
     * place of its verdict. The interval of its pr_diff_point then tells. */
    double pivot;
    void *self; /* for the next two, which may be NULL */
    /* Chooses points. The others are skipped on both sides. */
    bool (*wants)(void *self, const pr_table *table, size_t row, size_t line);
    /* Says what starts now: with `pair` 0 the first run of a row, and else that pair. */
    void (*progress)(void *self, size_t pair, size_t open_points, size_t points);
    GPtrArray *notes; /* gets remarks as owned strings; may be NULL */
} pr_compare_options;

/* Of two runs of the same descriptions that are planned and not yet measured. The diff borrows
 * their tables, so a run is compared once. NULL with no error if it was interrupted. */
pr_diff *pr_compare_run(pr_run *old_run, pr_run *new_run, const pr_compare_options *options,
                        GError **error);

#endif
