/* Work on the points of a long line, shared among the cores. */
#ifndef PR_DIFF_BLOCKS_H
#define PR_DIFF_BLOCKS_H

#include <stddef.h>

/* Fewer items than this are not worth a thread. */
enum { PR_BLOCK = 1 << 14, PR_MOST_THREADS = 4 };

/* Calls `work` for ranges that together cover `count` items, some of them at the same time. */
void pr_in_blocks(size_t count, void (*work)(size_t first, size_t end, void *context),
                  void *context);

#endif
