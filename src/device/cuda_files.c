#include "device/cuda_files.h"

#include "device/cuda_places.h"
#include <stdlib.h>
#include <string.h>

#define PROOF "include/cuda_fp16.h"

static const struct {
    const char *name, *needed_for, *library, *package;
} kinds[] = {
    [PR_NVRTC] = {"NVRTC", "all timing on the GPU", "nvrtc", "nvidia-cuda-nvrtc"},
    [PR_CUPTI] = {"CUPTI", "the trace timer, peak_memory and --profile", "cupti",
                  "nvidia-cuda-cupti"},
    [PR_CUBLAS] = {"cuBLAS", "builtin: gemm", "cublas", "nvidia-cublas"},
    [PR_CUDA_HEADERS] = {"headers", "kernels that include cuda_fp16.h and the like", NULL,
                         "nvidia-cuda-runtime"},
};

/* Where the search has come to. */
typedef struct {
    pr_cuda_files *files;
    guint rank;
} search;

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Headers that do not say their version are taken to fit. */
static bool has_headers_of(const char *root, int major) {
    static const char mark[] = "#define CUDART_VERSION";
    if (!has_file(root, PROOF)) {
        return false;
    }
    g_autofree char *path = g_build_filename(root, "include/cuda_runtime_api.h", NULL);
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, mark) : NULL;
    return !line || strtol(line + strlen(mark), NULL, 10) / 1000 == major;
}

static void look_for_libraries(search *self, const char *folder) {
    for (size_t i = 0; i < PR_CUDA_HEADERS; i++) {
        pr_cuda_part *part = &self->files->parts[i];
        if (!part->path && has_file(folder, part->file)) {
            part->path = g_build_filename(folder, part->file, NULL);
            part->rank = self->rank;
        }
    }
    self->rank++;
}

static void look_under(search *self, const char *root) {
    static const char *const names[] = {"lib64", "lib", "extras/CUPTI/lib64"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = g_build_filename(root, names[i], NULL);
        look_for_libraries(self, folder);
    }
}

static void take_headers(search *self, const char *root) {
    pr_cuda_files *files = self->files;
    files->parts[PR_CUDA_HEADERS].path = g_build_filename(root, PROOF, NULL);
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    /* CUDA 12's packages keep the rest of their headers beside those of the runtime. */
    const char *names[] = {"include", "include/cccl", "../cuda_cccl/include",
                           "../cuda_nvcc/include"};
    size_t count = g_str_has_suffix(root, "/nvidia/cuda_runtime") ? 4 : 2;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *folder = g_build_filename(root, names[i], NULL);
        g_strv_builder_add(folders, folder);
    }
    files->header_folders = g_strv_builder_end(folders);
}

static void look_for_headers(search *self, const char *root) {
    if (!self->files->header_folders && has_headers_of(root, self->files->major)) {
        take_headers(self, root);
    }
}

static void look_in_each(search *self, const GPtrArray *folders,
                         void (*look)(search *, const char *)) {
    for (guint i = 0; i < folders->len; i++) {
        look(self, folders->pdata[i]);
    }
}

/* From CUDA 13 the packages share nvidia/cu13. Before, each had a folder of its own. */
static GPtrArray *package_roots(GPtrArray *taken, int major) {
    g_autoptr(GPtrArray) folders = taken;
    g_autofree char *shared = g_strdup_printf("cu%d", major);
    const char *names[] = {shared, "cuda_nvrtc", "cuda_cupti", "cublas", "cuda_runtime"};
    GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < folders->len; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            g_ptr_array_add(roots, g_build_filename(folders->pdata[i], names[j], NULL));
        }
    }
    return roots;
}

/* A major version of 0 takes any. */
static char *first_toolkit(const GPtrArray *roots, int major) {
    for (guint i = 0; i < roots->len; i++) {
        if (major ? has_headers_of(roots->pdata[i], major) : has_file(roots->pdata[i], PROOF)) {
            return g_strdup(roots->pdata[i]);
        }
    }
    return NULL;
}

static char *choose_toolkit(int major) {
    g_autoptr(GPtrArray) named = pr_cuda_named_toolkits();
    g_autoptr(GPtrArray) usual = pr_cuda_usual_toolkits();
    char *toolkit = first_toolkit(named, 0);
    toolkit = toolkit ? toolkit : first_toolkit(usual, major);
    return toolkit ? toolkit : first_toolkit(usual, 0);
}

static pr_cuda_files *files_new(int major) {
    pr_cuda_files *files = g_new0(pr_cuda_files, 1);
    files->major = major;
    for (size_t i = 0; i < PR_CUDA_PART_COUNT; i++) {
        const char *library = kinds[i].library;
        files->parts[i] = (pr_cuda_part){
            .name = kinds[i].name,
            .needed_for = kinds[i].needed_for,
            .file = library ? g_strdup_printf("lib%s.so.%d", library, major)
                            : g_path_get_basename(PROOF),
            .package = major == 12 ? g_strconcat(kinds[i].package, "-cu12", NULL)
                                   : g_strdup_printf("'%s==%d.*'", kinds[i].package, major),
            .path = library ? pr_loaded_library(library, major) : NULL};
    }
    return files;
}

static bool is_complete(const pr_cuda_files *files) {
    bool complete = true;
    for (size_t i = 0; i < PR_CUDA_PART_COUNT; i++) {
        complete &= files->parts[i].path != NULL;
    }
    return complete;
}

pr_cuda_files *pr_cuda_files_find(int major, bool may_ask_python) {
    search self = {.files = files_new(major)};
    g_autoptr(GPtrArray) in_use = package_roots(pr_cuda_loaded_packages(major), major);
    g_autoptr(GPtrArray) loaders = pr_loader_folders();
    g_autoptr(GPtrArray) toolkits = pr_cuda_named_toolkits();
    g_ptr_array_extend_and_steal(toolkits, pr_cuda_usual_toolkits());
    g_ptr_array_extend_and_steal(toolkits, pr_cuda_conda_toolkits());

    /* PyTorch would be given our copy of a library that it loads later, so ours is its own. */
    look_in_each(&self, in_use, look_under);
    look_in_each(&self, toolkits, look_under);
    look_in_each(&self, loaders, look_for_libraries);
    /* A toolkit has more headers than PyTorch brings. */
    look_in_each(&self, toolkits, look_for_headers);
    look_in_each(&self, in_use, look_for_headers);
    if (may_ask_python && !is_complete(self.files)) {
        g_autoptr(GPtrArray) packages = package_roots(pr_cuda_python_packages(), major);
        look_in_each(&self, packages, look_under);
        look_in_each(&self, packages, look_for_headers);
    }
    self.files->toolkit = choose_toolkit(major);
    if (!self.files->header_folders && self.files->toolkit) {
        take_headers(&self, self.files->toolkit);
    }
    return self.files;
}

void pr_cuda_files_free(pr_cuda_files *files) {
    for (size_t i = 0; i < PR_CUDA_PART_COUNT; i++) {
        g_free(files->parts[i].file);
        g_free(files->parts[i].package);
        g_free(files->parts[i].path);
    }
    g_free(files->toolkit);
    g_strfreev(files->header_folders);
    g_free(files);
}
