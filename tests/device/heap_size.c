/* The heap's size is the same with and without mallinfo2, also past 4 GiB. */
#include "device/heap_size.h"
#include "support/test.h"
#include <stdlib.h>

START_TEST(both_ways_count_the_same_bytes) {
    enum { BLOCKS = 40, BYTES = 128 << 20 };
    static void *volatile blocks[BLOCKS]; /* never touched, so they take no memory */
    pr_heap_bytes();
    double before = pr_heap_bytes_on_old_glibc();
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i] = malloc(BYTES);
        ck_assert_ptr_nonnull(blocks[i]);
    }
    double after = pr_heap_bytes_on_old_glibc();
    ck_assert_double_eq(after, pr_heap_bytes());
    ck_assert_double_eq_tol(after - before, (double)BLOCKS * BYTES, 1 << 20);
    for (int i = 0; i < BLOCKS; i++) {
        free(blocks[i]);
    }
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, both_ways_count_the_same_bytes);
}
