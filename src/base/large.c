#include "base/large.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE = 8 << 20 };

/* Advice on only a part of the block's mapping would split it, and realloc would have to copy. */
void pr_large_advise(void *block) {
    size_t size = malloc_usable_size(block);
    if (size >= LARGE) {
        size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - lead, lead + size, MADV_HUGEPAGE);
    }
}

void *pr_large_renew(void *block, size_t count, size_t size) {
    void *renewed = g_realloc_n(block, count, size);
    pr_large_advise(renewed);
    return renewed;
}
