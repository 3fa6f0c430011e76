#include "device/module_file.h"

#include "device/cuda_choice.h"
#include "device/own_file.h"

enum { MOST_MAJORS = 2 };

/* From the newest. */
static const int cuda_majors[MOST_MAJORS + 1] = {13, 12};

/* A major version of 0 is left out of the name. */
static char *find(const char *backend, int major) {
    g_autofree char *file = major ? g_strdup_printf("perf_report_%s%d.so", backend, major)
                                  : g_strdup_printf("perf_report_%s.so", backend);
    const char *chosen = g_getenv("PERF_REPORT_MODULE_DIR");
    if (!chosen) {
        return pr_own_file(file);
    }
    g_autofree char *path = g_build_filename(chosen, file, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static void *choose_cuda(void *majors) {
    return GINT_TO_POINTER(pr_cuda_choose_major(majors));
}

static char *find_cuda(GError **error) {
    int present[MOST_MAJORS + 1] = {0};
    size_t count = 0;
    for (const int *major = cuda_majors; *major; major++) {
        g_autofree char *path = find("cuda", *major);
        if (path) {
            present[count++] = *major;
        }
    }
    if (count == 0) {
        pr_fail(error, PR_ERROR_UNAVAILABLE,
                "this build has no cuda module; install the CUDA toolkit and build again");
        return NULL;
    }
    int wanted = 0;
    if (!pr_cuda_wanted_major(&wanted, error)) {
        return NULL;
    }
    /* Once, as a process must keep to one module whatever it loads later. */
    static GOnce chosen = G_ONCE_INIT;
    char *path =
        find("cuda", wanted ? wanted : GPOINTER_TO_INT(g_once(&chosen, choose_cuda, present)));
    if (!path) {
        pr_fail(error, PR_ERROR_UNAVAILABLE,
                "PERF_REPORT_CUDA is %d, and there is no module for it; set it to %d, or unset it",
                wanted, present[0]);
    }
    return path;
}

char *pr_module_file(const char *backend, GError **error) {
    char *only = find(backend, 0);
    if (only) {
        return only;
    }
    if (g_str_equal(backend, "cuda")) {
        return find_cuda(error);
    }
    pr_fail(error, PR_ERROR_UNAVAILABLE,
            "this build has no hip module; install the HIP runtime's headers and build again");
    return NULL;
}
