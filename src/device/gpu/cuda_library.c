/* Loads CUDA's libraries from where the program found them, and only when they are used: they are
 * large. */
#include "device/cuda_files.h"
#include "device/gpu/gpu.h"

#include <dlfcn.h>

static const pr_cuda_files *files;

void gpu_use_files(const pr_cuda_files *found) {
    files = found;
}

const char *gpu_toolkit(void) {
    return files->toolkit;
}

const char *const *gpu_header_folders(void) {
    return (const char *const *)files->header_folders;
}

static const pr_cuda_part *part_with(const char *file) {
    const pr_cuda_part *part = files->parts;
    while (!g_str_equal(part->file, file)) {
        part++;
        g_assert(part < files->parts + PR_CUDA_PART_COUNT);
    }
    return part;
}

void *gpu_load_library(const char *file, const char *product, GError **error) {
    const pr_cuda_part *part = part_with(file);
    /* A copy that the process holds already comes first: two CUPTIs cannot share a process. */
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    library = library ? library : dlopen(part->path ? part->path : file, RTLD_LAZY);
    if (!library && part->path) {
        pr_fail(error, PR_ERROR_MISSING, "%s does not load (%s); install it again", product,
                dlerror());
    } else if (!library) {
        pr_fail(error, PR_ERROR_MISSING,
                "%s (%s) was not found; run \"pip install %s\", or set CUDA_HOME to a toolkit of "
                "version %d",
                product, file, part->package, files->major);
    }
    return library;
}
