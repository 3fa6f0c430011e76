/* Collects the start and end of every kernel, copy and fill from CUPTI. */
#include "base/stats.h"
#include "device/activity.h"
#include "device/gpu/cupti_client.h"

enum { KEPT_MARKS = 64 };

/* The durations of the latest end marks under one kind of trace, in nanoseconds. */
typedef struct {
    double durations[KEPT_MARKS];
    size_t count;
} marks;

static const CUpti_ActivityKind transfers[] = {
    CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET,
    CUPTI_ACTIVITY_KIND_INVALID};

static GArray *collected[2]; /* pr_activity: from the concurrent trace, and from the serial one */
static GArray *runs;         /* pr_kernel_run: those of the last read */
static marks empty_kernels[2];
static bool tracing, is_serial;
static const gpu *card;

static CUpti_ActivityKind kernel_kind(void) {
    return is_serial ? CUPTI_ACTIVITY_KIND_KERNEL : CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
}

/* Each version of a record starts as the one before, so the oldest with these fields reads all. */
#if CUPTI_API_VERSION >= 130100
G_STATIC_ASSERT(offsetof(CUpti_ActivityKernel4, sharedMemoryExecuted) ==
                offsetof(CUpti_ActivityKernel11, sharedMemoryExecuted));
#endif
#if CUPTI_API_VERSION >= 130000
G_STATIC_ASSERT(offsetof(CUpti_ActivityKernel4, sharedMemoryExecuted) ==
                offsetof(CUpti_ActivityKernel10, sharedMemoryExecuted));
#endif
#if CUDART_VERSION >= 12080
G_STATIC_ASSERT(offsetof(CUpti_ActivityKernel4, sharedMemoryExecuted) ==
                offsetof(CUpti_ActivityKernel9, sharedMemoryExecuted));
G_STATIC_ASSERT(offsetof(CUpti_ActivityMemcpy, correlationId) ==
                offsetof(CUpti_ActivityMemcpy6, correlationId));
G_STATIC_ASSERT(offsetof(CUpti_ActivityMemcpyPtoP, correlationId) ==
                offsetof(CUpti_ActivityMemcpyPtoP4, correlationId));
G_STATIC_ASSERT(offsetof(CUpti_ActivityMemset, correlationId) ==
                offsetof(CUpti_ActivityMemset4, correlationId));
#endif

/* Every kind of record has these fields, each in a place of its own. */
#define ACTIVITY_OF(record)                                                                        \
    ((pr_activity){.kind = PR_ACTIVITY_TRANSFER,                                                   \
                   .correlation = (record)->correlationId,                                         \
                   .start = (record)->start,                                                       \
                   .end = (record)->end,                                                           \
                   .stream = (record)->streamId,                                                   \
                   .device = (record)->deviceId,                                                   \
                   .peer = (record)->deviceId})

static pr_activity read_kernel(const CUpti_ActivityKernel4 *kernel) {
    pr_activity activity = ACTIVITY_OF(kernel);
    activity.kind = g_strcmp0(kernel->name, "pr_gate") == 0       ? PR_ACTIVITY_START
                    : g_strcmp0(kernel->name, "pr_mark_end") == 0 ? PR_ACTIVITY_END
                                                                  : PR_ACTIVITY_KERNEL;
    activity.blocks = (double)kernel->gridX * kernel->gridY * kernel->gridZ / card->sm_count;
    activity.kernel = gpu_traced_kernel(card, kernel);
    return activity;
}

static pr_activity read_peer_copy(const CUpti_ActivityMemcpyPtoP *copy) {
    pr_activity activity = ACTIVITY_OF(copy);
    activity.device = copy->srcDeviceId;
    activity.peer = copy->dstDeviceId;
    return activity;
}

static void take_record(const CUpti_Activity *record) {
    pr_activity activity;
    switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
    case CUPTI_ACTIVITY_KIND_KERNEL:
        activity = read_kernel((const void *)record);
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        activity = ACTIVITY_OF((const CUpti_ActivityMemcpy *)record);
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        activity = read_peer_copy((const void *)record);
        break;
    case CUPTI_ACTIVITY_KIND_MEMSET:
        activity = ACTIVITY_OF((const CUpti_ActivityMemset *)record);
        break;
    default:
        return;
    }
    g_array_append_val(collected[record->kind == CUPTI_ACTIVITY_KIND_KERNEL], activity);
}

static const gpu_listener listener = {.take_record = take_record};

/* What the latest empty kernels read under one kind of trace; NaN if there were none. */
static double read_empty_kernels(size_t serially) {
    marks *kept = &empty_kernels[serially];
    for (guint i = 0; i < collected[serially]->len; i++) {
        const pr_activity *item = &g_array_index(collected[serially], pr_activity, i);
        if (item->kind == PR_ACTIVITY_END && pr_activity_is_timed(item)) {
            kept->durations[kept->count++ % KEPT_MARKS] = (double)(item->end - item->start);
        }
    }
    return kept->count ? pr_median(kept->durations, MIN(kept->count, KEPT_MARKS)) : NAN;
}

static void forget_records(void) {
    g_array_set_size(collected[false], 0);
    g_array_set_size(collected[true], 0);
}

bool gpu_read_trace(GArray *intervals, GError **error) {
    if (!tracing) {
        return true;
    }
    gpu_cupti_flush();
    g_mutex_lock(gpu_cupti_lock());
    /* The serial trace reads every kernel some 2 us longer. Our empty marks show by how much. */
    double excess = read_empty_kernels(true) - read_empty_kernels(false);
    uint64_t offset = excess > 0 ? (uint64_t)excess : 0;
    for (guint i = 0; i < collected[true]->len; i++) {
        pr_activity item = g_array_index(collected[true], pr_activity, i);
        item.end -= item.end > item.start + offset ? offset : 0;
        g_array_append_val(collected[false], item);
    }
    bool is_whole = pr_activity_to_intervals(collected[false], intervals, runs, error);
    forget_records();
    g_mutex_unlock(gpu_cupti_lock());
    return is_whole;
}

static void stop(void) {
    gpu_cupti_disable(kernel_kind());
    gpu_cupti_disable_all(transfers);
    gpu_cupti_leave(&listener);
    forget_records();
    tracing = is_serial = false;
}

static bool start(const gpu *self, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(collected); i++) {
        if (!collected[i]) {
            collected[i] = g_array_new(FALSE, FALSE, sizeof(pr_activity));
        }
    }
    runs = runs ? runs : g_array_new(FALSE, FALSE, sizeof(pr_kernel_run));
    card = self;
    if (!gpu_cupti_listen(&listener, error)) {
        return false;
    }
    if (!gpu_cupti_enable_all(transfers, error)) {
        gpu_cupti_leave(&listener);
        return false;
    }
    if (!gpu_cupti_enable(kernel_kind(), error)) {
        stop();
        return false;
    }
    tracing = true;
    return true;
}

bool gpu_set_tracing(pr_device *device, bool on, GError **error) {
    if (on == tracing) {
        return true;
    }
    if (!device->ops->synchronise(device, error)) {
        return false;
    }
    if (on) {
        return start((gpu *)device, error);
    }
    stop();
    return true;
}

bool gpu_trace_serially(gpu *self, bool serially, GError **error) {
    if (serially == is_serial || !tracing) {
        return true;
    }
    if (!self->device.ops->synchronise(&self->device, error)) {
        return false;
    }
    gpu_cupti_disable(kernel_kind());
    gpu_cupti_flush();
    is_serial = serially;
    if (!gpu_cupti_enable(kernel_kind(), error)) {
        stop();
        return false;
    }
    return true;
}
