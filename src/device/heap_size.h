/* How much of the C library's heap is in use. */
#ifndef PR_DEVICE_HEAP_SIZE_H
#define PR_DEVICE_HEAP_SIZE_H

double pr_heap_bytes(void);
/* The same without mallinfo2, which came with glibc 2.33. */
double pr_heap_bytes_on_old_glibc(void);

#endif
