/* Who leads at one x. Each figure stands for a range, its noise, and one line beats another only
 * where their ranges are apart. A guide takes no part. */
#ifndef PR_REPORT_STANDING_H
#define PR_REPORT_STANDING_H

#include "results/table.h"

/* A table, with its guides found once. */
typedef struct {
    const pr_table *table;
    bool *is_guide;   /* for each line */
    bool are_aspects; /* of one thing, as p50 and p99 are: no row is contested */
    double step; /* the last digit that was printed: the finest, as zeros may have been dropped */
} pr_rivals;

pr_rivals pr_rivals_of(const pr_table *table);
void pr_rivals_clear(pr_rivals *rivals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_rivals, pr_rivals_clear)

typedef struct {
    size_t entrants; /* the lines that have a figure here */
    size_t unbeaten; /* those of them that no other beats; 0 unless the row is contested */
    size_t best, second;
    double bar; /* the score that a line's range must reach to be unbeaten */
} pr_standing;

/* True if the line is no guide and has a finite figure at that row. */
bool pr_is_entrant(const pr_rivals *rivals, size_t row, size_t line);

pr_standing pr_standing_at(const pr_rivals *rivals, size_t row);

/* A row is contested if it has two entrants and the table has a direction. */
static inline bool pr_standing_is_contested(const pr_standing *standing) {
    return standing->unbeaten > 0;
}

/* True if the row is contested and the line is its best, or within noise of that. */
bool pr_is_unbeaten(const pr_rivals *rivals, const pr_standing *standing, size_t row, size_t line);

#endif
