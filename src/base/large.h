/* Memory for arrays that may be very large. In pages of 4 KiB, a table of a million rows costs more
 * to fault in and to find than to read, so the kernel is asked for huge pages. */
#ifndef PR_BASE_LARGE_H
#define PR_BASE_LARGE_H

#include <stddef.h>

/* As g_realloc_n: `block` may be NULL, and g_free frees the result. */
void *pr_large_renew(void *block, size_t count, size_t size);

/* The same advice for a block from g_malloc that is not yet written to. */
void pr_large_advise(void *block);

#endif
