#include "device/cuda_places.h"

#include <dlfcn.h>
#include <glob.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool wants_no_toolkit(void) {
    return g_strcmp0(g_getenv("CUDA_HOME"), "none") == 0;
}

static void add(GPtrArray *folders, const char *folder) {
    if (folder && *folder) {
        g_ptr_array_add(folders, g_strdup(folder));
    }
}

GPtrArray *pr_cuda_named_toolkits(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    if (!wants_no_toolkit()) {
        add(folders, g_getenv("CUDA_HOME"));
        add(folders, g_getenv("CUDA_PATH"));
    }
    return folders;
}

GPtrArray *pr_cuda_usual_toolkits(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    if (wants_no_toolkit()) {
        return folders;
    }
    add(folders, PR_BUILT_WITH_TOOLKIT);
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    g_autofree char *real = nvcc ? realpath(nvcc, NULL) : NULL;
    if (real) {
        g_ptr_array_add(folders, g_canonicalize_filename("../..", real));
    }
    add(folders, "/usr/local/cuda");
    glob_t versions = {0};
    glob("/usr/local/cuda-*", 0, NULL, &versions);
    for (size_t i = versions.gl_pathc; i > 0; i--) {
        add(folders, versions.gl_pathv[i - 1]);
    }
    globfree(&versions);
    return folders;
}

GPtrArray *pr_cuda_conda_toolkits(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *prefix = g_getenv("CONDA_PREFIX");
    if (prefix && !wants_no_toolkit()) {
        g_ptr_array_add(folders, g_build_filename(prefix, "targets/x86_64-linux", NULL));
    }
    return folders;
}

GPtrArray *pr_loader_folders(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size = {0};
    dlinfo(program, RTLD_DI_SERINFOSIZE, &size);
    g_autofree Dl_serinfo *info = g_malloc0(MAX(size.dls_size, sizeof size));
    *info = size;
    dlinfo(program, RTLD_DI_SERINFO, info);
    const Dl_serpath *paths = info->dls_serpath;
    for (unsigned i = 0; i < info->dls_cnt; i++) {
        add(folders, paths[i].dls_name);
    }
    return folders;
}

char *pr_loaded_library(const char *name, int major) {
    g_autofree char *file = g_strdup_printf("lib%s.so.%d", name, major);
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) {
        return NULL;
    }
    struct link_map *map = NULL;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    char *path = g_strdup(map->l_name);
    dlclose(library);
    return path;
}

GPtrArray *pr_cuda_loaded_packages(int major) {
    static const char *const names[] = {"nvrtc", "cupti", "cudart"};
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *loaded = pr_loaded_library(names[i], major);
        g_autofree char *path = loaded ? g_canonicalize_filename(loaded, NULL) : NULL;
        g_autofree char *folder = path ? g_canonicalize_filename("../../..", path) : NULL;
        if (folder && g_str_has_suffix(folder, "/nvidia")) {
            add(folders, folder);
        }
    }
    return folders;
}

/* Only the interpreter knows of its user's folder, its base's packages, PYTHONPATH and .pth files.
 * Each entry is marked, as a .pth file may print something too. */
static void *ask_python(void *unused G_GNUC_UNUSED) {
    static const char script[] =
        "import sys\n"
        "for entry in filter(None, sys.path):\n"
        "    sys.stdout.buffer.write(b'\\npath=' + entry.encode(\n"
        "        sys.getfilesystemencoding(), 'surrogateescape') + b'\\n')";
    const char *name = g_getenv("PERF_REPORT_PYTHON");
    const char *argv[] = {name && *name ? name : "python3", "-c", script, NULL};
    g_autofree char *printed = NULL;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &printed, NULL, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(printed ? printed : "", "\n", -1);
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "path=")) {
            g_ptr_array_add(folders, g_build_filename(*line + strlen("path="), "nvidia", NULL));
        }
    }
    return folders;
}

GPtrArray *pr_cuda_python_packages(void) {
    static GOnce asked = G_ONCE_INIT;
    return g_ptr_array_ref(g_once(&asked, ask_python, NULL));
}
