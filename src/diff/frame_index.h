/* Finding rows in a frame by their x values, a whole table at a time. A look-up in a large index
 * waits for memory three times. Here the next rows' look-ups are under way meanwhile, which one at
 * a time in a GHashTable they cannot be. */
#ifndef PR_DIFF_FRAME_INDEX_H
#define PR_DIFF_FRAME_INDEX_H

#include "results/table.h"

typedef struct {
    guint hash;
    guint row; /* plus one; 0 in an empty slot */
} pr_frame_slot;

/* Starts with a frame that has no rows, and the rest zero. */
typedef struct {
    pr_table *frame;
    pr_frame_slot *slots;
    size_t slot_count; /* a power of two */
} pr_frame_index;

void pr_frame_index_clear(pr_frame_index *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_frame_index, pr_frame_index_clear)

/* Returns the frame's row for each of the table's, and appends those that are new. For an x that
 * the table lacks, its argument of that name stands in. The caller frees the array. */
guint *pr_frame_index_place(pr_frame_index *index, const pr_table *table);

#endif
