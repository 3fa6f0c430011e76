#include "device/heap_size.h"

#include <dlfcn.h>
#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glibc's struct mallinfo2, which older headers lack. */
typedef struct {
    size_t arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keepcost;
} heap_figures;

/* The size in the last such element, which is the total of all arenas. */
static double total_in(const char *report, const char *element) {
    const char *last = g_strrstr(report, element);
    const char *size = last ? strstr(last, "size=\"") : NULL;
    return size ? g_ascii_strtod(size + strlen("size=\""), NULL) : 0;
}

static double bytes_from_system(void) {
    char *report = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&report, &length);
    malloc_info(0, stream);
    fclose(stream);
    double bytes =
        total_in(report, "<system type=\"current\"") + total_in(report, "<total type=\"mmap\"");
    free(report);
    return bytes;
}

/* mallinfo is exact, but starts again from 0 at 4 GiB. malloc_info tells how often it has. */
double pr_heap_bytes_on_old_glibc(void) {
    const double turn = 0x1p32;
    double held = bytes_from_system();
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    struct mallinfo heap = mallinfo();
    G_GNUC_END_IGNORE_DEPRECATIONS
    double rest = (unsigned)heap.uordblks + (unsigned)heap.hblkhd;
    return rest + turn * round((held - (unsigned)heap.fordblks - rest) / turn);
}

static void *find_mallinfo2(void *unused G_GNUC_UNUSED) {
    return dlsym(RTLD_DEFAULT, "mallinfo2");
}

/* It is looked up when running, since the wheel is built for a glibc that lacks it. */
double pr_heap_bytes(void) {
    static GOnce found = G_ONCE_INIT;
    heap_figures (*read_figures)(void) = g_once(&found, find_mallinfo2, NULL);
    if (!read_figures) {
        return pr_heap_bytes_on_old_glibc();
    }
    heap_figures heap = read_figures();
    return (double)(heap.uordblks + heap.hblkhd);
}
