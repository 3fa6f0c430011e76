/* The results table: one chart's rows of x values, its lines, and a point for each pair. It is the
 * seam of the program. What fills it knows nothing of drawing; what reads it, nothing of devices.
 * Every string is UTF-8 and owned by the table. */
#ifndef PR_RESULTS_TABLE_H
#define PR_RESULTS_TABLE_H

#include "base/style.h"
#include "base/unit.h"
#include "results/looks.h"
#include "results/measure.h"
#include "results/point.h"

typedef struct {
    char *name;
    pr_style style;
    pr_map *timing;     /* the entries of the table's `timing` that differ from line to line */
    double y_step;      /* the unit of the last digit that a file printed of y; 0 when exact */
    bool is_guide;      /* marked as one; ask pr_table_is_guide */
    double peak_tflops; /* the device's, for the type that the line computes in; 0 if unknown */
} pr_line;

typedef struct {
    char *plot_name;
    char *full_name; /* see names.h; NULL if it was never told apart from others */
    char *xlabel;    /* NULL: the name of the x on the axis */
    char *ylabel;    /* NULL: none */
    char *plot_x;    /* NULL: the renderer chooses */
    char *baseline;  /* a line's name, or NULL */
    bool x_log, y_log;
    pr_better better;
    /* It stood beside the results in somebody's table, as a temperature or a speed-up does. Diff
     * remarks on it, and does not judge it. */
    bool is_aside;
    bool has_guessed_x; /* it is a plain table, and nobody named its x columns */
    char *stopped;      /* why the run that wrote it may have left out results; else NULL */
    pr_looks looks;

    GPtrArray *measures;  /* pr_measure: what its points have readings of, beside the main figure */
    char **y_sources;     /* as a measure's `sources`, of the main figure; NULL without measures */
    bool awaits_tuning;   /* its points are still to be measured, and some will be tuned */
    int64_t samples_kept; /* as read from a record: the rows of the samples' file beside it */

    /* Provenance. Text may be NULL and maps empty, as for most files from elsewhere. */
    char *label;
    char *commit;    /* of the description's repository, with "-dirty" after local changes */
    char *date;      /* ISO 8601, UTC */
    char *version;   /* of the program that measured */
    pr_map *args;    /* fixed for the whole chart: `args` and the `matrix` values */
    pr_map *machine; /* os, cpu, cores, memory_bytes */
    pr_map *device;  /* name, backend, arch, driver, runtime, sm_count, cache_bytes, peak_gbps */
    /* timer, cache, order; statistic ("median", "mean", "min", "max", "p90"); quantiles (line,
     * lower, upper); and where they apply warmup_s, rep_s, cooldown_s, calls, precision,
     * lock_clocks, and band (in words, where it is not quantiles). Empty where nothing was timed.
     */
    pr_map *timing;
    pr_map *env;

    char **x_names; /* ends with NULL */
    size_t x_count;
    pr_line *lines;
    size_t line_count;

    size_t row_count;
    size_t row_capacity;
    pr_value **x;     /* row-major: use pr_table_x */
    pr_point *points; /* row-major: use pr_table_point */
} pr_table;

/* A table with no rows. Both lists end with NULL and hold at least one name. */
pr_table *pr_table_new(const char *plot_name, const char *const *x_names,
                       const char *const *line_names);
void pr_table_free(pr_table *table); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_table, pr_table_free)

/* An empty array that owns the tables added to it. */
GPtrArray *pr_tables_new(void);

/* Appends a row of pending points and returns its index. Adds a reference to each of the
 * `x_count` values. Pointers to points do not survive this call. */
size_t pr_table_add_row(pr_table *table, pr_value *const *x);

/* Makes room for this many rows in all, which spares a large table its growth by steps. */
void pr_table_reserve(pr_table *table, size_t rows);

/* The `x_count` values of a row. */
static inline pr_value *const *pr_table_x(const pr_table *table, size_t row) {
    return table->x + row * table->x_count;
}

static inline pr_point *pr_table_point(const pr_table *table, size_t row, size_t line) {
    return table->points + row * table->line_count + line;
}

/* The index of a line or an x name, or -1. `name` may be NULL. */
int pr_table_find_line(const pr_table *table, const char *name);
int pr_table_find_x(const pr_table *table, const char *name);

/* An entry of `timing` or `env` as it was at one point: the point's own, or else its line's or the
 * table's. Where a setting varies, theirs lists the values for a reader, and only this is exact. */
const pr_value *pr_table_timing_at(const pr_table *table, size_t row, size_t line,
                                   const char *name);
const pr_value *pr_table_env_at(const pr_table *table, size_t row, size_t line, const char *name);

/* The device's `uuid` in a table whose rows come from more than one card. */
#define PR_SEVERAL_CARDS "several"

/* The name of what it was measured on: the device, or else the CPU. NULL if that is not known. */
const char *pr_table_device(const pr_table *table);

/* The quantiles at the band's edges, the lower first; NaN if the table does not say. */
void pr_table_band_quantiles(const pr_table *table, double *low, double *high);

/* True for a ceiling or a model, such as the DRAM peak: a line that `guides` names, or whose
 * formula uses a peak. It is drawn as a rule, and is never a winner. It may look at every point. */
bool pr_table_is_guide(const pr_table *table, size_t line);

/* True if any point of the line has both edges of a band. */
bool pr_table_has_band(const pr_table *table, size_t line);

/* "M=4096, N=512". The caller frees it. */
char *pr_table_format_x(const pr_table *table, size_t row);

/* Finds the first row whose x values all equal an earlier row's, in linear time. */
bool pr_table_find_repeat(const pr_table *table, size_t *earlier, size_t *later);

#endif
