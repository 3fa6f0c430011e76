/* The globs of --only and --threshold. One that matches a benchmark's name stands for its main
 * figure and its measures; one that matches only NAME-MEASURE stands for that measure. */
#ifndef PR_DIFF_GLOBS_H
#define PR_DIFF_GLOBS_H

#include "diff/comparison.h"

bool pr_glob_fits(const char *glob, const char *name);

/* True if the glob matches the benchmark of a main figure's chart, or one of its measures that has
 * a direction. */
bool pr_glob_fits_benchmark(const char *glob, const pr_diff_chart *chart);

/* `only` is a list of globs that ends with NULL, or is NULL to keep everything. */
bool pr_only_keeps(const char *const *only, const char *benchmark);
/* True if a glob singles out the measure. */
bool pr_only_names(const char *const *only, const char *benchmark, const char *measure);
/* Fails with PR_ERROR_MISSING on a glob that fits none of the main figures' charts. */
bool pr_only_check(const char *const *only, const GPtrArray *charts, GError **error);

/* The end of a message on a glob that matches none of the charts. The caller frees it. */
char *pr_glob_suggest(const char *glob, const GPtrArray *charts);

#endif
