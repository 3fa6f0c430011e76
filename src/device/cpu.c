/* The CPU as a device: its work is done by the time a function returns. */
#include "device/device.h"

#include "device/cblas.h"
#include "device/heap_size.h"
#include "device/host.h"
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 64 };

static void *allocate(pr_device *device G_GNUC_UNUSED, size_t bytes, GError **error) {
    /* Linux grants what it does not have, and kills a process when the pages are touched. */
    bool plausible = bytes < (size_t)256 << 20 || (double)bytes < pr_host_available_bytes();
    void *memory = NULL;
    if (!plausible || posix_memalign(&memory, LINE_BYTES, MAX(bytes, 1)) != 0) {
        g_autofree char *size = g_format_size(bytes);
        pr_fail(error, PR_ERROR_MEMORY,
                "out of memory: cannot allocate %s; leave this point out with skip_if", size);
    }
    return memory;
}

static void release(pr_device *device G_GNUC_UNUSED, void *memory) {
    free(memory);
}

static bool fill(pr_device *device G_GNUC_UNUSED, void *to, const pr_fill *pattern,
                 GError **error G_GNUC_UNUSED) {
    const pr_fill local = *pattern; /* which the stores cannot alias */
    size_t size = (size_t)local.format.size;
    if (local.kind == PR_FILL_BITS && local.dims == 0 && local.count > 0) {
        pr_fill_element(to, &local, 0);
        for (size_t done = size, all = local.count * size; done < all; done *= 2) {
            memcpy((char *)to + done, to, MIN(done, all - done));
        }
        return true;
    }
    for (pr_bits i = 0; i < local.count; i++) {
        pr_fill_element(to, &local, i);
    }
    return true;
}

static bool copy(pr_device *device G_GNUC_UNUSED, void *to, const void *from, size_t bytes,
                 GError **error G_GNUC_UNUSED) {
    memcpy(to, from, bytes);
    return true;
}

static bool clone_memory(pr_device *device G_GNUC_UNUSED, void *to, const void *from, size_t bytes,
                         size_t count, size_t stride, GError **error G_GNUC_UNUSED) {
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)to + i * stride, from, bytes);
    }
    return true;
}

static bool checksum(pr_device *device G_GNUC_UNUSED, const void *memory, size_t bytes,
                     uint64_t *sum, GError **error G_GNUC_UNUSED) {
    uint64_t total = 0;
    size_t whole = bytes / sizeof total;
    for (size_t i = 0; i < whole; i++) {
        uint64_t word = 0;
        memcpy(&word, (const char *)memory + i * sizeof word, sizeof word);
        total += pr_random(word, i);
    }
    uint64_t tail = 0;
    memcpy(&tail, (const char *)memory + whole * sizeof tail, bytes % sizeof tail);
    *sum = total + pr_random(tail, whole);
    return true;
}

static bool mark_zones(pr_device *device G_GNUC_UNUSED, const pr_zones *zones, size_t count,
                       GError **error G_GNUC_UNUSED) {
    for (const pr_zones *list = zones; list < zones + count; list++) {
        for (int i = 0; i < list->count; i++) {
            unsigned char *end = list->each[i].start + list->each[i].bytes;
            int is_blank = list->each[i].is_blank;
            for (unsigned char *at = list->each[i].start; at < end; at++) {
                *at = pr_zone_byte(at, is_blank);
            }
        }
    }
    return true;
}

static bool check_zones(pr_device *device G_GNUC_UNUSED, const pr_zones *zones, size_t count,
                        bool *are_intact, GError **error G_GNUC_UNUSED) {
    unsigned changes = 0;
    for (const pr_zones *list = zones; list < zones + count; list++) {
        for (int i = 0; i < list->count; i++) {
            const unsigned char *end = list->each[i].start + list->each[i].bytes;
            for (const unsigned char *at = list->each[i].start; at < end; at++) {
                changes |= *at ^ pr_zone_byte(at, list->each[i].is_blank);
            }
        }
    }
    *are_intact = changes == 0;
    return true;
}

static bool flush(pr_device *device, bool by_writing G_GNUC_UNUSED, GError **error) {
    static char *filler;
    size_t bytes = 2 * device->cache_bytes;
    if (!filler) {
        filler = allocate(device, bytes, error);
        if (!filler) {
            return false;
        }
        memset(filler, 1, bytes);
    }
    for (size_t i = 0; i < bytes; i += LINE_BYTES) {
        (void)((volatile char *)filler)[i];
    }
    return true;
}

static bool synchronise(pr_device *device G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return true;
}

static bool gemm(pr_device *device G_GNUC_UNUSED, const pr_gemm_call *call, GError **error) {
    return pr_cblas_gemm(call, error);
}

static bool memory_in_use(pr_device *device G_GNUC_UNUSED, double *bytes,
                          GError **error G_GNUC_UNUSED) {
#ifdef __SANITIZE_ADDRESS__
    /* AddressSanitizer replaces malloc, and keeps its own count. */
    extern size_t __sanitizer_get_current_allocated_bytes(void);
    *bytes = (double)__sanitizer_get_current_allocated_bytes();
#else
    *bytes = pr_heap_bytes();
#endif
    return true;
}

/* The least step between two readings of the clock, which is also what a reading costs. */
static double measure_tick(void) {
    double least = INFINITY;
    for (int i = 0; i < 200; i++) {
        double start = pr_host_now(NULL);
        double step = 0;
        while ((step = pr_host_now(NULL) - start) <= 0) {
        }
        least = fmin(least, step);
    }
    return least;
}

pr_device *pr_cpu(void) {
    static const pr_device_ops ops = {
        pr_host_now, pr_host_sleep, allocate,    release, fill,        copy, clone_memory,
        checksum,    mark_zones,    check_zones, flush,   synchronise, gemm, memory_in_use};
    static pr_device cpu = {.ops = &ops};
    if (!cpu.facts) {
        g_autoptr(pr_map) host = pr_host_facts();
        cpu.cache_bytes = pr_host_cache_bytes();
        cpu.tick = measure_tick();
        cpu.facts = pr_map_new();
        pr_map_set(cpu.facts, "name", pr_value_ref(pr_map_get(host, "cpu")));
        pr_map_set(cpu.facts, "backend", pr_value_text("cpu"));
        pr_map_set(cpu.facts, "arch", pr_value_ref(pr_map_get(host, "arch")));
        pr_map_set(cpu.facts, "sm_count", pr_value_ref(pr_map_get(host, "cores")));
        pr_map_set(cpu.facts, "max_shared_bytes", pr_value_int(0));
        pr_map_set(cpu.facts, "cache_bytes", pr_value_int((int64_t)cpu.cache_bytes));
    }
    return &cpu;
}
