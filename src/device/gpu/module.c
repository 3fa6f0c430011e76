/* The module's entry point: finds devices, reads their facts and makes the context. */
#include "device/gpu/gpu.h"

#include <string.h>

static bool count_devices(int *count, GError **error) {
    gpu_status status = GPU(GetDeviceCount)(count);
    int driver = 0;
    if (status == GPU(Success) && *count > 0) {
        return true;
    }
    if (status == GPU(Success) || status == GPU(ErrorNoDevice) ||
        status == GPU(ErrorInvalidDevice)) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE, "no device was found");
    }
    if (GPU(DriverGetVersion)(&driver) != GPU(Success) || driver == 0) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE, "no driver was found for the GPU");
    }
#ifndef PR_GPU_HIP
    if (driver / 1000 < CUDART_VERSION / 1000) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE,
                       "the driver runs CUDA %d.%d at most, and the module is for CUDA %d; install "
                       "a newer driver",
                       driver / 1000, driver / 10 % 100, CUDART_VERSION / 1000);
    }
#endif
    return pr_fail(error, PR_ERROR_UNAVAILABLE, "the runtime does not start: %s",
                   GPU(GetErrorString)(status));
}

static int attribute(int index, int which) {
    int value = 0;
    return GPU(DeviceGetAttribute)(&value, which, index) == GPU(Success) ? value : 0;
}

static pr_value *version_text(int version) {
#ifdef PR_GPU_AMD
    int major = version / 10000000;
    int minor = version / 100000 % 100;
#else
    int major = version / 1000;
    int minor = version / 10 % 100;
#endif
    return pr_value_text_take(g_strdup_printf("%d.%d", major, minor));
}

static char *read_architecture(gpu *self, const gpu_properties *properties) {
#ifdef PR_GPU_AMD
    (void)self;
    return g_strndup(properties->gcnArchName, strcspn(properties->gcnArchName, ":"));
#else
    int opt_in = 0;
    /* Under HIP, too, this is CUDA's call: HIP's attribute is not mapped on NVIDIA's platform. */
    cudaDeviceGetAttribute(&opt_in, cudaDevAttrMaxSharedMemoryPerBlockOptin, self->index);
    self->most_shared_bytes = MAX(self->most_shared_bytes, opt_in);
    return g_strdup_printf("sm_%d%d", properties->major, properties->minor);
#endif
}

/* Tells the card from others of its model. It is left out where the runtime has none. */
static void read_uuid(gpu *self, const gpu_properties *properties G_GNUC_UNUSED) {
#if defined(PR_GPU_AMD)
    hipUUID uuid = {0};
    (void)hipDeviceGetUuid(&uuid, self->index);
#elif defined(PR_GPU_HIP)
    struct cudaDeviceProp own = {0};
    cudaGetDeviceProperties(&own, self->index);
    cudaUUID_t uuid = own.uuid;
#else
    cudaUUID_t uuid = properties->uuid;
#endif
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < sizeof uuid.bytes; i++) {
        bool starts_group = i >= 4 && i <= 10 && i % 2 == 0;
        g_string_append_printf(text, "%s%02x", starts_group ? "-" : "", (guchar)uuid.bytes[i]);
    }
    if (strspn(text->str, "0-") < text->len) {
        pr_map_set(self->device.facts, "uuid", pr_value_text(text->str));
    }
}

static void read_facts(gpu *self, const gpu_properties *properties) {
    pr_map *facts = self->device.facts = pr_map_new();
    int driver = 0;
    int runtime = 0;
    char pci[32] = "";
    (void)GPU(DriverGetVersion)(&driver);
    (void)GPU(RuntimeGetVersion)(&runtime);
    (void)GPU(DeviceGetPCIBusId)(pci, sizeof pci, self->index);
    pr_map_set(facts, "name", pr_value_text_take(g_utf8_make_valid(properties->name, -1)));
    pr_map_set(facts, "backend", pr_value_text(GPU_NAME));
    pr_map_set(facts, "arch", pr_value_text_take(read_architecture(self, properties)));
    pr_map_set(facts, "driver", version_text(driver));
    pr_map_set(facts, "runtime", version_text(runtime));
    pr_map_set(facts, "pci", pr_value_text(pci));
    read_uuid(self, properties);
    const struct {
        const char *name;
        int64_t value;
    } numbers[] = {
        {"index", self->index},
        {"sm_count", self->sm_count},
        {"max_shared_bytes", self->most_shared_bytes},
        {"cache_bytes", (int64_t)self->device.cache_bytes},
        {"memory_bytes", (int64_t)properties->totalGlobalMem},
        {"clock_mhz", attribute(self->index, GPU_ATTRIBUTE(ClockRate, ClockRate)) / 1000},
        {"memory_mhz",
         attribute(self->index, GPU_ATTRIBUTE(MemoryClockRate, MemoryClockRate)) / 1000},
        {"bus_bits", attribute(self->index, GPU_ATTRIBUTE(GlobalMemoryBusWidth, MemoryBusWidth))},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        pr_map_set(facts, numbers[i].name, pr_value_int(numbers[i].value));
    }
    self->clock_hz = pr_map_number(facts, "clock_mhz") * 1e6;
}

/* The stream is a blocking one, so that a call which uses the default stream is still in order. */
static bool connect_device(pr_device *device, GError **error) {
    gpu *self = (gpu *)device;
    const char *doing = "starting the device";
    gpu_mailbox *mailbox = NULL;
    if (!gpu_check(self, GPU(SetDevice)(self->index), doing, error) ||
        !gpu_check(self, GPU(StreamCreate)(&self->stream), doing, error) ||
        !gpu_check(self, GPU(Malloc)((void **)&self->sum, sizeof *self->sum), doing, error) ||
        !gpu_check(self, gpu_allocate_mapped((void **)&mailbox, sizeof *mailbox), doing, error) ||
        !gpu_check(self, GPU(HostGetDevicePointer)((void **)&self->mailbox_on_device, mailbox, 0),
                   doing, error)) {
        return false;
    }
    self->mailbox = mailbox;
    mailbox->opened = 0;
    device->stream = self->stream;
#ifndef PR_GPU_HIP
    gpu_note_set_aside(self);
#endif
    return gpu_bind_driver(error);
}

static void use_stream(pr_device *device, void *stream) {
    gpu *self = (gpu *)device;
    self->stream = device->stream = stream;
    self->knows_policy = self->policy.has_other_windows = false;
}

static const pr_gpu_ops ops = {
    .connect = connect_device,
    .load_helpers = gpu_load_helpers,
    .load_module = gpu_load_module,
    .find_kernel = gpu_find_kernel,
    .find_variable = gpu_find_variable,
    .launch = gpu_launch,
    .describe_launch = gpu_describe_launch,
    .count = gpu_count,
    .set_tracing = gpu_set_tracing,
    .open_interval = gpu_open_interval,
    .close_interval = gpu_close_interval,
    .read_intervals = gpu_read_intervals,
    .begin_graph = gpu_begin_graph,
    .end_graph = gpu_end_graph,
    .launch_graph = gpu_launch_graph,
    .free_graph = gpu_free_graph,
    .use_stream = use_stream,
#ifndef PR_GPU_HIP
    .read_cache_policy = gpu_read_cache_policy,
    .use_cache_policy = gpu_use_cache_policy,
#endif
#ifdef PR_GPU_CUPTI
    .watch_memory = gpu_watch_memory,
    .read_memory = gpu_read_memory,
    .watch_waits = gpu_watch_waits,
    .read_waits = gpu_read_waits,
    .list_watched_kernels = gpu_list_watched_kernels,
#endif
};

static pr_device *open_device(int index, GError **error) {
    static GSList *opened; /* devices live as long as the process */
    gpu_properties properties;
    gpu_status status = GPU(GetDeviceProperties)(&properties, index);
    if (status != GPU(Success)) {
        pr_fail(error, PR_ERROR_UNAVAILABLE, "the device does not answer: %s",
                GPU(GetErrorString)(status));
        return NULL;
    }
    gpu *self = g_new(gpu, 1);
    *self = (gpu){.device = {.ops = &gpu_device_ops,
                             .gpu = &ops,
                             .cache_bytes = MAX((size_t)properties.l2CacheSize, (size_t)1 << 20),
                             .tick = 32e-9},
                  .index = index,
                  .properties = properties,
                  .sm_count = properties.multiProcessorCount,
                  .most_threads = properties.maxThreadsPerBlock,
                  .most_shared_bytes = (int)properties.sharedMemPerBlock,
                  .events = g_array_new(FALSE, FALSE, sizeof(gpu_event)),
                  .bare_events = g_array_new(FALSE, FALSE, sizeof(gpu_event))};
    read_facts(self, &properties);
    opened = g_slist_prepend(opened, self);
    return &self->device;
}

__attribute__((visibility("default"))) const pr_backend pr_backend_module = {
    .version = PR_VERSION,
    .name = GPU_NAME,
    .count_devices = count_devices,
    .open = open_device,
    .toolkit = gpu_toolkit,
    .header_folders = gpu_header_folders,
#ifdef PR_GPU_HIP
    .major = HIP_VERSION_MAJOR,
#else
    .major = CUDART_VERSION / 1000,
    .use_files = gpu_use_files,
#endif
    .compiler = gpu_compiler,
    .compile = gpu_compile,
    .other_vendors_headers = gpu_other_vendors_headers,
#ifdef PR_GPU_CUPTI
    .sees_allocations = true,
#endif
};
