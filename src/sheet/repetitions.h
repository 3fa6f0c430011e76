/* Making one point of the repetitions that a file lists. For this folder only. */
#ifndef PR_SHEET_REPETITIONS_H
#define PR_SHEET_REPETITIONS_H

#include "results/point.h"

/* Adds `next` to `point`, which starts as pending; clear `next` afterwards. A failure wins over any
 * figure, and a figure over a gap. True if both had figures: the point then needs finishing. */
bool pr_repetition_add(pr_point *point, pr_point *next);

/* Sets the figure, and each reading, to the median of its repetitions. */
void pr_repetitions_finish(pr_point *point);

#endif
