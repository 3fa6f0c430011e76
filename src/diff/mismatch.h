/* Ways in which two runs were not measured alike. What a run does not record is never a mismatch,
 * and nor is what changes by itself: the date, the commit, the driver. */
#ifndef PR_DIFF_MISMATCH_H
#define PR_DIFF_MISMATCH_H

#include "diff/match.h"

/* An empty array that owns pr_mismatch items, and an empty index of them. */
GPtrArray *pr_mismatches_new(void);
GHashTable *pr_mismatch_index_new(void);

/* Adds the benchmark to the diff's mismatch with these words, which is made if it is new, and
 * returns it. The benchmark's name is borrowed. */
pr_mismatch *pr_mismatches_add(const pr_diff *diff, const char *benchmark, const char *what,
                               const char *old, const char *new);
void pr_mismatches_find(const pr_diff *diff, const pr_match *match);

/* A file from elsewhere may have a constant column that the other side's lacks. That is no
 * mismatch, as the other may have been measured alike, but the first such gets a note. */
void pr_note_lone_constant(const GPtrArray *charts, GPtrArray *notes);

#endif
