#include "device/cuda_choice.h"

#include "device/cuda_files.h"
#include "device/cuda_places.h"
#include <dlfcn.h>

int pr_cuda_driver_version(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    int (*get_version)(int *) = driver ? dlsym(driver, "cuDriverGetVersion") : NULL;
    int version = 0;
    return get_version && get_version(&version) == 0 ? version : 0;
}

bool pr_cuda_wanted_major(int *major, GError **error) {
    const char *text = g_getenv("PERF_REPORT_CUDA");
    guint64 number = 0;
    if (text && *text && !g_ascii_string_to_unsigned(text, 10, 1, 99, &number, NULL)) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE,
                       "PERF_REPORT_CUDA is '%s'; give a major version, such as 12 or 13", text);
    }
    *major = (int)number;
    return true;
}

static bool is_loaded(const char *name, int major) {
    g_autofree char *path = pr_loaded_library(name, major);
    return path != NULL;
}

/* What speaks for a version. */
typedef struct {
    int major;
    bool has_loaded_runtime, has_loaded_cupti, has_nvrtc, has_cupti;
    guint rank;
} merits;

static merits merits_of(int major, bool may_ask_python) {
    g_autoptr(pr_cuda_files) files = pr_cuda_files_find(major, may_ask_python);
    return (merits){.major = major,
                    .has_loaded_runtime = is_loaded("cudart", major),
                    .has_loaded_cupti = is_loaded("cupti", major),
                    .has_nvrtc = files->parts[PR_NVRTC].path != NULL,
                    .has_cupti = files->parts[PR_CUPTI].path != NULL,
                    .rank = files->parts[PR_NVRTC].rank};
}

/* Nothing can be timed without NVRTC. Next, a process should have one CUPTI, and one runtime. */
static int score(const merits *of) {
    return of->has_nvrtc * 8 + of->has_loaded_cupti * 4 + of->has_loaded_runtime * 2 +
           of->has_cupti;
}

static merits find_best(const int *majors, bool may_ask_python) {
    merits best = merits_of(*majors, may_ask_python);
    while (*++majors) {
        merits next = merits_of(*majors, may_ask_python);
        int lead = score(&next) - score(&best);
        if (lead > 0 || (lead == 0 && next.rank < best.rank)) {
            best = next;
        }
    }
    return best;
}

static bool is_another_in_use(const int *majors, int major) {
    bool found = false;
    for (; *majors; majors++) {
        found |= *majors != major && (is_loaded("cudart", *majors) || is_loaded("cupti", *majors));
    }
    return found;
}

int pr_cuda_choose_major(const int *majors) {
    int driver = pr_cuda_driver_version() / 1000;
    while (driver && majors[0] > driver && majors[1]) {
        majors++;
    }
    merits best = find_best(majors, false);
    bool is_settled = best.has_nvrtc && best.has_cupti && !is_another_in_use(majors, best.major);
    return is_settled ? best.major : find_best(majors, true).major;
}
