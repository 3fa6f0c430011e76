/* What a diff compares, and what it finds. A diff borrows the tables it was made from. */
#ifndef PR_DIFF_COMPARISON_H
#define PR_DIFF_COMPARISON_H

#include "diff/verdict.h"
#include "results/table.h"

typedef enum { PR_OLD, PR_NEW, PR_SIDES } pr_side;

/* What the noise was judged from, the weakest first. */
typedef enum {
    PR_BY_NEIGHBOURS,
    PR_BY_BANDS,
    PR_BY_ROUNDS,
    PR_BY_PROCESSES,
    PR_BY_RUNS,
    PR_BY_PAIRS, /* of processes that took turns, one of each side */
    PR_BY_COUNTING
} pr_evidence;

/* What few points have. */
typedef struct {
    double low, high; /* the interval of new / old; NaN unless it was measured in pairs */
    size_t pairs;     /* that the interval rests on */
    /* Why it is broken or unclear, as a clause with no full stop; NULL if nothing says. The diff's
     * `texts` or its tables own it. It may have several lines, of which readers get the first. */
    const char *reason;
    /* What else differs where it moved: a clause a line, or NULL. The diff's `texts` own it. */
    const char *why;
} pr_diff_detail;

typedef struct {
    double y[PR_SIDES];     /* in the line's unit; NaN where a side has no value */
    double noise;           /* the largest |log ratio| that noise explains; NaN without a ratio */
    pr_diff_detail *detail; /* owned; NULL where there is none, which keeps a large diff small */
    pr_verdict verdict;
    pr_status status : 8; /* the new side's, for a broken point */
    bool by_line;         /* the verdict rests on its line's shift */
    bool by_rounding;     /* unclear because too few digits were printed */
} pr_diff_point;

typedef struct {
    const char *name;
    const char *old_name; /* of the lone line that it is paired with, if that differs; else NULL */
    const char *unit;     /* the y label, or the unit in the line's name; NULL for none */
    pr_better better;
    pr_verdict verdict;
    pr_evidence evidence;
    double geomean; /* of new / old; NaN if no point has a ratio */
    /* What the verdict rests on: a robust new / old, and the |log ratio| that noise explains, of
     * the whole line or, where `is_part`, of the rows from `first` to `last` in order of x. */
    double shift, noise;
    double low, high; /* the interval of `shift`; NaN unless it was measured in pairs */
    bool is_part;
    bool is_unsteady; /* its machine may have moved every line at once, and far */
    size_t first, last;
    size_t counts[PR_ABSENT];
    size_t rounded;        /* unclear points that are `by_rounding` */
    size_t impossible;     /* unclear points whose time or rate is impossible on both sides */
    size_t zeros;          /* points whose time or rate was rounded to zero on both sides */
    pr_diff_point *points; /* one for each row of the chart's frame */
} pr_diff_line;

/* A benchmark's main figure, or one of its measures. */
typedef struct {
    const char *name;          /* the benchmark's */
    const pr_measure *measure; /* NULL for the main figure */
    char *title;               /* the name, or for a measure NAME-MEASURE */
    bool is_lone;              /* it is the only chart of each file, so its name does not matter */
    bool is_memory;            /* it is worked out from peak_memory alone */
    bool is_counted;           /* that, or from exact values that were reported */
    /* Each side's first run; NULL if it lacks the benchmark or the measure. For a measure they are
     * among `views`, in the unit of the new side's readings. */
    const pr_table *tables[PR_SIDES];
    GPtrArray *views;
    pr_table *frame; /* the rows of both sides; its points mean nothing. The main figure owns it. */
    double threshold;   /* a fraction */
    pr_verdict verdict; /* the most serious of its lines and points */
    pr_diff_line *lines;
    size_t line_count;
} pr_diff_chart;

/* One way in which the sides were not measured alike. */
typedef struct {
    char *what; /* "device", "timer", "cache", "args.BLOCK" */
    char *values[PR_SIDES];
    GPtrArray *benchmarks; /* of borrowed names */
    bool stops_judging;    /* it is a measure's unit or direction, so the measure has no chart */
} pr_mismatch;

/* An old row and a new one that differ only in an x column that may really be a result. */
typedef struct {
    const pr_diff_chart *chart; /* NULL for none */
    const pr_diff_line *line;
    size_t rows[PR_SIDES], column; /* of the chart's frame */
    double ratio;                  /* new / old, as pr_diff_ratio has it */
} pr_near_pair;

typedef struct {
    char *names[PR_SIDES]; /* the results' label, else the operand */
    size_t runs[PR_SIDES];
    double threshold; /* for benchmarks without one of their own */
    /* Of pr_diff_chart: the new side's benchmarks in their order, then those that were removed.
     * Each is followed by its measures. */
    GPtrArray *charts;
    GPtrArray *all_charts;      /* owns those, and the main figures that --only leaves out */
    size_t benchmark_count;     /* among `charts` */
    GPtrArray *mismatches;      /* of pr_mismatch */
    GHashTable *mismatch_index; /* the same, as a set */
    /* If most points have no partner, or there is a near pair, the likely cause; else NULL. */
    char *unpaired;
    pr_near_pair near_pair; /* the one that matters most */
    bool cards_differ;      /* for some benchmark, no card measured both sides */
    /* The sides took turns, as in `compare`. Then `unclear` is any point whose interval is too wide
     * for another verdict, even if the change measured is within the threshold. */
    bool is_paired;
    GPtrArray
        *cautions; /* owned sentences: what the verdicts do not say, and a reader should know */
    bool misses_expect;         /* the new side fails an `expect` that the old side meets */
    bool is_of_lines;           /* the sides are two lines of one report */
    bool needs_compare;         /* one run a side of host work has left verdicts open */
    GStringChunk *texts;        /* owns what is written for the points */
    size_t rounded, impossible; /* the unclear points that are so for these reasons */
    size_t counts[PR_ABSENT], line_counts[PR_ABSENT];
} pr_diff;

/* One file or folder. */
typedef struct {
    pr_side side;
    const char *name;
    bool is_file;
    GPtrArray *tables; /* with different names; their figures may be converted in place */
    bool is_label;     /* `name` is no path, and is shown as it is */
    bool is_line;      /* it is one line of a report, and the other side is another */
    /* If the sides took turns, the number of points at which they did: see paired.h. Else 0. */
    size_t paired_points;
} pr_diff_run;

/* Two files are compared whatever they are called, and charts may be named after them. This is the
 * rest of such a name; any other is given back whole. */
const char *pr_name_past_stem(const char *name, const pr_diff_run *run);

/* The number of points that have an old value and are on both sides. */
size_t pr_diff_shared(const pr_diff *diff);

const char *pr_evidence_name(pr_evidence evidence);

/* True if any chart is of a measure. */
bool pr_diff_has_measures(const pr_diff *diff);

/* NULL for the main figure. */
static inline const char *pr_diff_measure_name(const pr_diff_chart *chart) {
    return chart->measure ? chart->measure->name : NULL;
}

/* The point's detail for reading; never NULL. */
const pr_diff_detail *pr_diff_point_detail(const pr_diff_point *point);
/* The same for writing; makes an empty one if it has none. */
pr_diff_detail *pr_diff_point_edit(pr_diff_point *point);

/* new / old; 1 for two zeros, and NaN for any other pair that has no finite, positive ratio. */
double pr_diff_ratio(const pr_diff_point *point);

/* A ratio of new / old, turned so that above 1 is better. With no direction it stays as it is. */
static inline double pr_diff_speedup(pr_better better, double ratio) {
    return better == PR_BETTER_LOWER ? 1 / ratio : ratio;
}

#endif
