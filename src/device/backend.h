/* GPU back ends. Each is a module that is loaded at run time, so that the program starts without
 * a toolkit or a driver. A back end can compile without a device. */
#ifndef PR_DEVICE_BACKEND_H
#define PR_DEVICE_BACKEND_H

#include "device/device.h"

typedef struct {
    const char *text;
    const char *arch;               /* sm_90, gfx90a */
    const char *const *options;     /* both lists end with NULL */
    const char *const *expressions; /* the C++ names of the kernels wanted */
    bool is_plain;                  /* uses no header or texture, which allows a quicker compile */
} pr_gpu_source;

/* A header that a compiler is handed as text. */
typedef struct {
    const char *name;
    const char *text;
} pr_header;

struct pr_cuda_files;

/* A module exports one of these, named pr_backend_module. */
typedef struct {
    const char *version; /* of the program that it was built with */
    const char *name;
    bool (*count_devices)(int *count, GError **);
    /* Reads the device's facts, and does no work on it. It lives as long as the process. */
    pr_device *(*open)(int index, GError **);
    /* The toolkit's folder, or NULL. */
    const char *(*toolkit)(void);
    /* Loads the compiler and returns text that changes when it does; NULL if there is none. */
    const char *(*compiler)(GError **);
    /* Returns the image, and adds each expression's symbol to `symbols`. Safe from any thread. */
    GBytes *(*compile)(const pr_gpu_source *, GPtrArray *symbols, GError **);
    /* Stand-ins that let the other vendor's source compile. May be NULL; the last has no name. */
    const pr_header *other_vendors_headers;
    bool sees_allocations; /* its devices can watch their memory */
    int major;             /* of the runtime that it was built for */
    /* The folders that `compile` adds to the options, ending with NULL. Either may be NULL. */
    const char *const *(*header_folders)(void);
    /* Only a CUDA module has this. It is told once where its files are, and keeps them. */
    void (*use_files)(const struct pr_cuda_files *);
} pr_backend;

/* "cuda" and "hip", in order of preference; ends with NULL. */
extern const char *const pr_backend_names[];

/* Loads a module from PERF_REPORT_MODULE_DIR, or else from beside the program. */
const pr_backend *pr_backend_load(const char *name, GError **error);

/* What was found for a CUDA module that pr_backend_load returned; NULL for any other module. */
const struct pr_cuda_files *pr_backend_files(const pr_backend *backend);

/* The folders whose headers its compiler sees without being told. The list ends with NULL. */
const char *const *pr_backend_header_folders(const pr_backend *backend);

/* Opens a device and adds what its runtime does not report: its peaks, and any further cache. */
pr_device *pr_backend_open(const pr_backend *backend, int index, GError **error);

/* What --device names. */
typedef struct {
    const char *backend; /* "auto", "cpu", or one of pr_backend_names */
    int index;
} pr_device_choice;

/* The error has no place in front. */
bool pr_device_choice_parse(const char *text, pr_device_choice *choice, GError **error);

#endif
