#include "diff/blocks.h"

#include "base/parallel.h"
#include <glib.h>

typedef struct {
    size_t count;
    void (*work)(size_t first, size_t end, void *context);
    void *context;
} job;

static void do_block(size_t index, void *data) {
    const job *all = data;
    all->work(index * PR_BLOCK, MIN((index + 1) * PR_BLOCK, all->count), all->context);
}

void pr_in_blocks(size_t count, void (*work)(size_t first, size_t end, void *context),
                  void *context) {
    if (count <= PR_BLOCK) {
        work(0, count, context);
        return;
    }
    pr_parallel((count + PR_BLOCK - 1) / PR_BLOCK, PR_MOST_THREADS, do_block,
                &(job){count, work, context});
}
