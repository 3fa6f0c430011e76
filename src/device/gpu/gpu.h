/* What the files of a GPU module share. */
#ifndef PR_DEVICE_GPU_GPU_H
#define PR_DEVICE_GPU_GPU_H

#include "device/backend.h"
#include "device/gpu/vendor.h"

typedef enum {
    HELPER_FILL,
    HELPER_CLONE,
    HELPER_CHECKSUM,
    HELPER_GUARD,
    HELPER_FLUSH_BY_READING,
    HELPER_FLUSH_BY_WRITING,
    HELPER_GATE,
    HELPER_MARK_END,
    HELPER_COUNT
} gpu_helper;

/* Host memory that kernels can read and write. */
typedef struct {
    volatile pr_bits opened; /* the last gate that may be passed */
    volatile pr_bits broken; /* a zone has lost its pattern */
} gpu_mailbox;

typedef struct {
    pr_device device; /* first, so that a pr_device of this module is a gpu */
    int index;
    gpu_properties properties;
    int sm_count, most_threads, most_shared_bytes;
    double clock_hz;
    gpu_stream stream;
    gpu_function helpers[HELPER_COUNT];
    void *filler[2]; /* for flushing by reading and by writing, made when first needed */
    pr_bits *sum;
    gpu_mailbox *mailbox, *mailbox_on_device;
    pr_bits ticket;               /* of the last gate queued */
    GArray *events, *bare_events; /* gpu_event, kept for reuse */
    size_t recorded;              /* events since the last read */
    size_t intervals;             /* closed since the last read */
    bool capturing;
    pr_cache_policy policy;
    bool knows_policy;      /* it has been read since the last wait */
    size_t first_set_aside; /* as the card was found */
    void *blas;
} gpu;

static inline pr_multiprocessors gpu_multiprocessors(const gpu *self) {
    return (pr_multiprocessors){self->sm_count, self->properties.maxThreadsPerMultiProcessor,
                                self->properties.warpSize};
}

/* status.c. Turns a status into an error that says what was being done. If the device no longer
 * answers afterwards, the error is a PR_ERROR_FAULT. */
bool gpu_check(gpu *self, gpu_status status, const char *doing, GError **error);

/* cuda_library.c or hip_library.c */
void gpu_use_files(const struct pr_cuda_files *found); /* only CUDA's */
const char *gpu_toolkit(void);
const char *const *gpu_header_folders(void);
/* Loads one of the vendor's libraries by its file name. */
void *gpu_load_library(const char *file, const char *product, GError **error);
/* Sets the field of `table` that is named as the function. The name is expanded first, since
 * vendors rename functions by macro; `found` is cleared if it is missing. */
#define GPU_BIND(table, library, function, found)                                                  \
    ((found) = ((table).function = dlsym(library, G_STRINGIFY(function))) != NULL && (found))
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define GPU_FUNCTION(function) __typeof__(function) *(function)

/* memory.c */
extern const pr_device_ops gpu_device_ops;

/* flush.c */
bool gpu_flush(pr_device *device, bool by_writing, GError **error);

/* persisting.c, which only CUDA has */
void gpu_note_set_aside(gpu *self);
void gpu_read_cache_policy(pr_device *device, pr_cache_policy *policy);
bool gpu_use_cache_policy(pr_device *device, const pr_cache_policy *policy, GError **error);
bool gpu_cache_may_persist(gpu *self);
/* Waits, and does some work while nothing can persist. */
bool gpu_without_persisting(gpu *self, bool (*work)(gpu *, GError **), GError **error);

/* launch.c */
bool gpu_bind_driver(GError **error);
bool gpu_load_helpers(pr_device *device, const void *image, GError **error);
void *gpu_load_module(pr_device *device, const void *image, GError **error);
bool gpu_find_kernel(pr_device *device, void *module, const char *symbol, pr_launch *launch,
                     GError **error);
bool gpu_find_variable(pr_device *device, void *module, const char *symbol, void **address,
                       size_t *bytes, GError **error);
bool gpu_launch(pr_device *device, const pr_launch *launch, GError **error);
pr_kernel gpu_describe_launch(pr_device *device, const pr_launch *launch);
#ifndef PR_GPU_HIP
/* Of a function or a library's kernel, either of which can be launched. NaN if it is not known. */
double gpu_local_bytes(const gpu *self, gpu_function function);
CUcontext gpu_current_context(void);
#endif
/* Launches a helper with enough threads for `items`. */
bool gpu_launch_helper(gpu *self, gpu_helper helper, size_t items, void **args, GError **error);

/* intervals.c */
bool gpu_open_interval(pr_device *device, pr_interval_kind kind, double pause, GError **error);
bool gpu_close_interval(pr_device *device, pr_interval_kind kind, GError **error);
bool gpu_read_intervals(pr_device *device, pr_interval_kind kind, GArray *intervals,
                        GError **error);

/* trace.c, or no_trace.c */
bool gpu_set_tracing(pr_device *device, bool on, GError **error);
/* Changes between the concurrent and the serial trace, while tracing is on. */
bool gpu_trace_serially(gpu *self, bool serially, GError **error);
/* Appends the traced intervals of a device that is idle. */
bool gpu_read_trace(GArray *intervals, GError **error);

/* watch_memory.c, watch_waits.c and watch_launches.c, which need CUPTI */
bool gpu_watch_memory(pr_device *device, GError **error);
bool gpu_read_memory(pr_device *device, pr_gpu_use *use, GError **error);
bool gpu_watch_waits(pr_device *device, GError **error);
bool gpu_read_waits(pr_device *device, bool *waited, GError **error);
void gpu_list_watched_kernels(pr_device *device, GArray *kernels);

/* counters.c, or no_counters.c */
bool gpu_count(pr_device *device, const pr_counted_call *call, pr_metric *metrics, size_t count,
               GError **error);

/* graph.c */
bool gpu_begin_graph(pr_device *device, GError **error);
void *gpu_end_graph(pr_device *device, GError **error);
bool gpu_launch_graph(pr_device *device, void *graph, GError **error);
void gpu_free_graph(pr_device *device, void *graph);

/* stand_ins.c. The last of each has no name. */
extern const pr_header gpu_standard_headers[], gpu_other_vendors_headers[];

/* compile.c */
const char *gpu_compiler(GError **error);
GBytes *gpu_compile(const pr_gpu_source *source, GPtrArray *symbols, GError **error);

/* blas.c */
bool gpu_gemm(pr_device *device, const pr_gemm_call *call, GError **error);

#endif
