#include "device/backend.h"

#include "device/cuda_choice.h"
#include "device/cuda_files.h"
#include "device/infinity_cache.h"
#include "device/module_file.h"
#include "device/own_file.h"
#include "device/peaks.h"
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

const char *const pr_backend_names[] = {"cuda", "hip", NULL};

/* The folder of the file that holds this code: the library, or else the program. */
static char *own_folder(void) {
    Dl_info info;
    struct link_map *object = NULL;
    bool is_library =
        dladdr1(pr_backend_names, &info, (void **)&object, RTLD_DL_LINKMAP) && *object->l_name;
    g_autofree char *path =
        is_library ? realpath(object->l_name, NULL) : g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(path ? path : ".");
}

char *pr_own_file(const char *name) {
    static const char *const places[] = {".", "perf_report", PR_BIN_TO_LIB "/perf_report"};
    /* Asked once, as the loader's name for the library may depend on the working folder. */
    static char *folder;
    if (g_once_init_enter(&folder)) {
        g_once_init_leave(&folder, own_folder());
    }
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return g_canonicalize_filename(path, NULL);
        }
    }
    return NULL;
}

const pr_cuda_files *pr_backend_files(const pr_backend *backend) {
    static GMutex lock;
    static pr_cuda_files *files;
    if (!backend->use_files) {
        return NULL;
    }
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!files) {
        files = pr_cuda_files_find(backend->major, true);
        backend->use_files(files);
    }
    return files;
}

static bool start_cuda(const pr_backend *backend, GError **error) {
    int wanted = 0;
    if (!pr_cuda_wanted_major(&wanted, error)) {
        return false;
    }
    if (wanted && wanted != backend->major) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE,
                       "PERF_REPORT_CUDA is %d, and this build is for CUDA %d; unset it, or "
                       "install the wheel, which has modules for 12 and 13",
                       wanted, backend->major);
    }
    pr_backend_files(backend);
    return true;
}

const pr_backend *pr_backend_load(const char *name, GError **error) {
    g_autofree char *path = pr_module_file(name, error);
    if (!path) {
        return NULL;
    }
    void *module = dlopen(path, RTLD_NOW);
    const pr_backend *backend = module ? dlsym(module, "pr_backend_module") : NULL;
    if (!backend) {
        pr_fail(error, PR_ERROR_UNAVAILABLE,
                "the %s module does not load (%s); install that version of its runtime, or add its "
                "folder to LD_LIBRARY_PATH",
                name, dlerror());
        return NULL;
    }
    if (!g_str_equal(backend->version, PR_VERSION)) {
        pr_fail(error, PR_ERROR_UNAVAILABLE, "%s belongs to version %s; build it again", path,
                backend->version);
        return NULL;
    }
    return !backend->use_files || start_cuda(backend, error) ? backend : NULL;
}

const char *const *pr_backend_header_folders(const pr_backend *backend) {
    static const char *const none[] = {NULL};
    const char *const *folders = backend->header_folders ? backend->header_folders() : NULL;
    return folders ? folders : none;
}

pr_device *pr_backend_open(const pr_backend *backend, int index, GError **error) {
    int count = 0;
    if (!backend->count_devices(&count, error)) {
        return NULL;
    }
    if (index >= count) {
        pr_fail(error, PR_ERROR_UNAVAILABLE,
                "there is no device %d among the %d found; 'perf_report devices' lists them", index,
                count);
        return NULL;
    }
    pr_device *device = backend->open(index, error);
    if (device) {
        pr_infinity_cache_add(device);
        pr_peaks_add(device->facts);
    }
    return device;
}

bool pr_device_choice_parse(const char *text, pr_device_choice *choice, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    const char *name = parts[0] ? parts[0] : "";
    guint64 index = 0;
    bool valid = g_strv_contains(pr_backend_names, name)
                     ? !parts[1] || g_ascii_string_to_unsigned(parts[1], 10, 0, 1023, &index, NULL)
                     : g_str_equal(text, "auto") || g_str_equal(text, "cpu");
    *choice = (pr_device_choice){g_intern_string(name), (int)index};
    return valid || pr_fail(error, PR_ERROR_INPUT,
                            "unknown device '%s'; use auto, cpu, cuda, cuda:N, hip or hip:N", text);
}
