/* One benchmark's tables from all the runs, with their lines and rows side by side. Private to
 * src/diff. */
#ifndef PR_DIFF_MATCH_H
#define PR_DIFF_MATCH_H

#include "diff/comparison.h"

/* One run's table of a benchmark. */
typedef struct {
    pr_side side;
    const char *run;        /* its name */
    pr_table *table;        /* whose figures are compared */
    const pr_table *record; /* the same, or the table of which that is a view */
    guint *rows;            /* for each row of the frame, the table's row plus one, or 0 */
    GArray *lines;          /* guint: the same for each line of the chart */
} pr_member;

/* What a figure was timed by, which decides how far it strays from run to run. */
typedef enum { PR_BY_TIMER, PR_BY_HOST_CLOCK, PR_NOT_TIMED } pr_timed_by;

typedef struct pr_match {
    pr_diff_chart *chart;       /* not owned */
    GArray *members;            /* of pr_member, the new side first */
    guint *order;               /* the frame's rows by ascending x, whichever side is which */
    const char *const *sources; /* the readings that its figures are worked out from */
    pr_timed_by timed_by;
    bool is_of_lines;            /* it is the main figure of two lines of one run */
    double host_share;           /* of a host clock's assumed noise: see steady.h */
    bool is_bare;                /* no point of any member has a detail, as in most CSVs */
    bool is_aside;               /* only its failed points get a verdict */
    const char *stopped;         /* why a new run that failed part-way lacks the whole chart */
    const pr_table *namesake;    /* another run's table of this name, whose x columns differ */
    const struct pr_match *main; /* for a measure, its benchmark's main figure; else NULL */
    GPtrArray *earlier; /* of the benchmark's matches that are judged before it; not owned */
} pr_match;

/* A match with no members, and its chart, which the caller is to add to a diff. */
pr_match *pr_match_new(const char *benchmark);
/* An empty array that owns the matches added to it. */
GPtrArray *pr_matches_new(void);

static inline pr_member *pr_match_member(const pr_match *match, size_t index) {
    return &g_array_index(match->members, pr_member, index);
}

/* The member's index for a line of the chart, or -1. */
static inline int pr_member_line(const pr_member *member, size_t line) {
    return line < member->lines->len ? (int)g_array_index(member->lines, guint, line) - 1 : -1;
}

/* NULL if the member lacks the line or the row. */
static inline const pr_point *pr_member_point(const pr_member *member, size_t row, size_t line) {
    int own = pr_member_line(member, line);
    return own < 0 || !member->rows[row]
               ? NULL
               : pr_table_point(member->table, member->rows[row] - 1, (size_t)own);
}

/* The same point in the member's record, which has its time, its settings and its readings. */
static inline const pr_point *pr_member_whole_point(const pr_member *member, size_t row,
                                                    size_t line) {
    int own = pr_member_line(member, line);
    return own < 0 || !member->rows[row]
               ? NULL
               : pr_table_point(member->record, member->rows[row] - 1, (size_t)own);
}

/* A reading of one of the program's own measures, in seconds or bytes, with no rounds. Its value
 * is NaN if the member lacks it. */
pr_reading pr_member_reading(const pr_member *member, size_t row, size_t line, const char *name);

/* Its mean over a side's runs that have it; NaN if none has. */
double pr_side_reading(const pr_match *match, size_t row, size_t line, pr_side side,
                       const char *name);

/* Large files whose rows are in different orders are read all over memory. Asking for a row this
 * many steps before it is needed hides most of the wait. */
enum { PR_AHEAD = 8 };

/* Without `always_inline`, GCC takes this for a function that does nothing, and drops the call. */
__attribute__((always_inline)) static inline void pr_match_prefetch(const pr_match *match,
                                                                    size_t row, size_t line) {
    for (guint i = 0; i < match->members->len; i++) {
        const pr_point *point = pr_member_point(pr_match_member(match, i), row, line);
        __builtin_prefetch(point);
        __builtin_prefetch(point ? &point->detail : NULL);
    }
}

/* The value of a point on one side, over the runs that have one; NaN if none has. */
double pr_side_value(const pr_match *match, size_t row, size_t line, pr_side side);

#endif
