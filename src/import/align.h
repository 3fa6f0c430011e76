/* Before runs are compared: undoing what would keep a benchmark from meeting itself. */
#ifndef PR_IMPORT_ALIGN_H
#define PR_IMPORT_ALIGN_H

#include "results/table.h"

typedef struct {
    const char *path;
    GPtrArray *tables;
} pr_read_run;

/* Where a chart was split by line in one run, as a large sparse one is, splits it in the others. */
void pr_align_split_charts(const pr_read_run *runs, size_t count);

/* Names that differ only in Google Benchmark's settings, as BM_a/min_time:2 and BM_a/real_time do,
 * take the spelling of the last run that has them. A run with both keeps both. `notes` may be NULL.
 */
void pr_align_settings(const pr_read_run *runs, size_t count, GPtrArray *notes);

#endif
