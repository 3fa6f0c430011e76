/* perf_report devices: what can be measured on, what was found for it, and what is missing. */
#include "cli/cli.h"
#include "device/backend.h"
#include "device/cuda_choice.h"
#include "device/cuda_files.h"
#include "device/peaks.h"
#include <dlfcn.h>
#include <stdio.h>

static void print_size(const pr_map *facts, const char *name, const char *what) {
    double bytes = pr_map_number(facts, name);
    if (!isnan(bytes)) {
        g_autofree char *size = g_format_size_full((guint64)bytes, G_FORMAT_SIZE_IEC_UNITS);
        printf(", %s %s", size, what);
    }
}

static void print_tflops(const pr_map *facts, const char *prefix, const char *title) {
    printf("  %-20s", title);
    bool any = false;
    for (const char *const *dtype = pr_peak_dtypes; *dtype; dtype++) {
        g_autofree char *name = g_strconcat(prefix, *dtype, NULL);
        if (pr_map_get(facts, name)) {
            printf("%s%s %.1f", any ? ", " : "", *dtype, pr_map_number(facts, name));
            any = true;
        }
    }
    puts(any ? "" : "unknown");
}

static void print_device(const char *choice, const pr_device *device) {
    const pr_map *facts = device->facts;
    printf("%s: %s\n  %s, %.0f %s", choice, pr_map_text(facts, "name"), pr_map_text(facts, "arch"),
           pr_map_number(facts, "sm_count"), device->gpu ? "multiprocessors" : "cores");
    if (device->gpu) {
        printf(" at %.0f MHz", pr_map_number(facts, "clock_mhz"));
    }
    print_size(facts, "cache_bytes", "cache");
    print_size(facts, "memory_bytes", "memory");
    if (!device->gpu) {
        puts("\n  peaks unknown");
        return;
    }
    printf(", driver %s\n  %-20s", pr_map_text(facts, "driver"), "DRAM GB/s");
    if (pr_map_get(facts, "peak_gbps")) {
        printf("%.0f\n", pr_map_number(facts, "peak_gbps"));
    } else {
        puts("unknown");
    }
    print_tflops(facts, "tensor_tflops_", "tensor-core TFLOPS");
    print_tflops(facts, "simd_tflops_", "SIMD TFLOPS");
}

/* The search does not read the loader's cache, which a module falls back on. */
static bool is_known_to_loader(const char *file) {
    return dlopen(file, RTLD_LAZY) != NULL;
}

static void print_part(const pr_cuda_part *part, bool is_library) {
    printf("  %-9s", part->name);
    if (part->path) {
        puts(part->path);
    } else if (is_library && is_known_to_loader(part->file)) {
        printf("%s, from the system's libraries\n", part->file);
    } else {
        printf("missing; needed for %s\n%11spip install %s\n", part->needed_for, "", part->package);
    }
}

static void print_files(const pr_cuda_files *files) {
    printf("cuda uses the module for CUDA %d, with:\n  %-9s", files->major, "driver");
    int driver = pr_cuda_driver_version();
    if (driver) {
        printf("runs CUDA %d.%d\n", driver / 1000, driver / 10 % 100);
    } else {
        puts("missing; install NVIDIA's, or start the container with --gpus all");
    }
    for (size_t i = 0; i < PR_CUDA_PART_COUNT; i++) {
        print_part(&files->parts[i], i != PR_CUDA_HEADERS);
    }
    printf("  %-9s%s\n", "toolkit",
           files->toolkit ? files->toolkit
                          : "none; needed only for nvcc, and for host code that calls CUDA");
}

static void print_backend(const char *name) {
    g_autoptr(GError) error = NULL;
    const pr_backend *backend = pr_backend_load(name, &error);
    int count = 0;
    for (int i = 0; backend && !error && backend->count_devices(&count, &error) && i < count; i++) {
        const pr_device *device = pr_backend_open(backend, i, &error);
        g_autofree char *choice = g_strdup_printf("%s:%d", name, i);
        if (device) {
            print_device(choice, device);
        }
    }
    if (error) {
        printf("%s: unavailable: %s\n", name, error->message);
    }
    const pr_cuda_files *files = backend ? pr_backend_files(backend) : NULL;
    if (files) {
        print_files(files);
    }
}

static pr_exit devices_command(const pr_command *command, int argc G_GNUC_UNUSED, char **argv) {
    g_autoptr(GOptionContext) context = pr_cli_options(command);
    g_auto(GStrv) operands = pr_cli_parse(command, context, argv, 0, 0);
    if (!operands) {
        return PR_EXIT_BAD;
    }
    print_device("cpu", pr_cpu());
    for (const char *const *name = pr_backend_names; *name; name++) {
        print_backend(*name);
    }
    return PR_EXIT_OK;
}

const pr_command pr_devices_command = {"devices", "", "List devices and their peaks",
                                       devices_command};
