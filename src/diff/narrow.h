/* A table that lacks some of the frame's x columns, and has no argument in their place. */
#ifndef PR_DIFF_NARROW_H
#define PR_DIFF_NARROW_H

#include "diff/frame_index.h"

bool pr_is_narrow(const pr_table *table, const pr_table *frame);

/* As pr_frame_index_place. If just one row of the frame agrees with a row in the columns that the
 * table has, that is its place. Otherwise the columns that it lacks are taken to be empty. */
guint *pr_narrow_place(pr_frame_index *index, const pr_table *table);

#endif
