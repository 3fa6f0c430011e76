/* Finds HIP's toolkit and loads its libraries only when they are used: they are large. */
#include "device/gpu/gpu.h"

#include <dlfcn.h>

const char *gpu_toolkit(void) {
#ifdef PR_GPU_AMD
    const char *places[] = {g_getenv("ROCM_PATH"), PR_TOOLKIT, "/opt/rocm"};
    const char *proof = "include/hip/hip_runtime.h";
#else
    const char *places[] = {g_getenv("CUDA_HOME"), g_getenv("CUDA_PATH"), PR_TOOLKIT,
                            "/usr/local/cuda"};
    const char *proof = "include/cuda_fp16.h";
#endif
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *header =
            places[i] && *places[i] ? g_build_filename(places[i], proof, NULL) : NULL;
        if (header && g_file_test(header, G_FILE_TEST_EXISTS)) {
            return places[i];
        }
    }
    return NULL;
}

const char *const *gpu_header_folders(void) {
    static const char *folders[3];
    static gsize is_known;
    if (g_once_init_enter(&is_known)) {
        const char *toolkit = gpu_toolkit();
        folders[0] = toolkit ? g_build_filename(toolkit, "include", NULL) : NULL;
        folders[1] = toolkit ? g_build_filename(toolkit, "include/cccl", NULL) : NULL;
        g_once_init_leave(&is_known, 1);
    }
    return folders;
}

void *gpu_load_library(const char *file, const char *product, GError **error) {
    static const char *const folders[] = {"lib64", "lib"};
    const char *toolkit = gpu_toolkit();
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    for (size_t i = 0; toolkit && !library && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(toolkit, folders[i], file, NULL);
        library = dlopen(path, RTLD_LAZY);
    }
    library = library ? library : dlopen(file, RTLD_LAZY);
    if (!library) {
        pr_fail(error, PR_ERROR_MISSING,
                "%s (%s) was not found; install it, or add its folder to LD_LIBRARY_PATH", product,
                file);
    }
    return library;
}
