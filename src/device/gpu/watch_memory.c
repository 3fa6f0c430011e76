/* Collects the process's allocations of GPU memory from CUPTI. */
#include "device/allocations.h"
#include "device/gpu/cupti_client.h"

#if CUDART_VERSION >= 12080
G_STATIC_ASSERT(offsetof(CUpti_ActivityMemory3, timestamp) ==
                offsetof(CUpti_ActivityMemory4, timestamp));
#endif

static GArray *allocations; /* pr_allocation */
static bool did_work;

static void take_record(const CUpti_Activity *record) {
    if (record->kind != CUPTI_ACTIVITY_KIND_MEMORY2) {
        did_work = true; /* the trace asks only for kernels, copies and fills */
        return;
    }
    const CUpti_ActivityMemory3 *memory = (const void *)record;
    pr_allocation allocation = {memory->timestamp, memory->address, memory->bytes,
                                memory->memoryOperationType ==
                                    CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE};
    if (memory->memoryKind != CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE &&
        memory->memoryKind != CUPTI_ACTIVITY_MEMORY_KIND_PINNED) {
        g_array_append_val(allocations, allocation);
    }
}

static const gpu_listener listener = {.take_record = take_record};

/* What has been done since the last time. */
static pr_gpu_use take_use(void) {
    gpu_cupti_flush();
    g_mutex_lock(gpu_cupti_lock());
    pr_gpu_use use = {pr_allocations_peak(allocations), did_work};
    g_array_set_size(allocations, 0);
    did_work = false;
    g_mutex_unlock(gpu_cupti_lock());
    return use;
}

static void stop(pr_device *device) {
    gpu_cupti_disable(CUPTI_ACTIVITY_KIND_MEMORY2);
    gpu_cupti_leave(&listener);
    gpu_set_tracing(device, false, NULL);
}

bool gpu_watch_memory(pr_device *device, GError **error) {
    if (!allocations) {
        allocations = g_array_new(FALSE, FALSE, sizeof(pr_allocation));
    }
    if (!device->ops->synchronise(device, error)) {
        return false;
    }
    if (!gpu_set_tracing(device, true, error)) {
        return false;
    }
    if (!gpu_cupti_listen(&listener, error)) {
        return false;
    }
    if (!gpu_cupti_enable(CUPTI_ACTIVITY_KIND_MEMORY2, error)) {
        stop(device);
        return false;
    }
    take_use();
    return true;
}

/* A trace with no allocation in it is believed only if one of our own then shows. */
static bool check_allocations_show(pr_device *device, GError **error) {
    void *probe = device->ops->allocate(device, 1, error);
    if (!probe) {
        return false;
    }
    device->ops->release(device, probe);
    return take_use().peak_bytes > 0 ||
           pr_fail(error, PR_ERROR_UNAVAILABLE,
                   "CUPTI does not report allocations, so peak_memory cannot be taken; a profiler "
                   "may hold it");
}

bool gpu_read_memory(pr_device *device, pr_gpu_use *use, GError **error) {
    bool known = device->ops->synchronise(device, error);
    *use = take_use();
    if (known && use->peak_bytes == 0) {
        known = check_allocations_show(device, error);
    }
    stop(device);
    return known;
}
