/* Compiles GPU source with NVRTC or hiprtc. It needs no device. */
#include "device/gpu/gpu.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>

#ifdef PR_GPU_HIP

#include <hip/hiprtc.h>

#define RTC(name) hiprtc##name
#define RTC_IMAGE(suffix) hiprtcGetCode##suffix
typedef hiprtcProgram rtc_program;

static bool load(GError **error G_GNUC_UNUSED) {
    return true;
}

#else

#include <nvrtc.h>

#define RTC(name) nvrtc.nvrtc##name
#define RTC_IMAGE(suffix) nvrtc.nvrtcGetCUBIN##suffix
typedef nvrtcProgram rtc_program;

static struct {
    GPU_FUNCTION(nvrtcVersion);
    GPU_FUNCTION(nvrtcCreateProgram);
    GPU_FUNCTION(nvrtcDestroyProgram);
    GPU_FUNCTION(nvrtcAddNameExpression);
    GPU_FUNCTION(nvrtcCompileProgram);
    GPU_FUNCTION(nvrtcGetProgramLogSize);
    GPU_FUNCTION(nvrtcGetProgramLog);
    GPU_FUNCTION(nvrtcGetLoweredName);
    GPU_FUNCTION(nvrtcGetCUBINSize);
    GPU_FUNCTION(nvrtcGetCUBIN);
} nvrtc;

/* NVRTC looks for this library on the loader's path only, where its own folder need not be. */
static void load_builtins(int major, int minor) {
    Dl_info library = {0};
    dladdr((void *)nvrtc.nvrtcVersion, &library);
    g_autofree char *folder = g_path_get_dirname(library.dli_fname ? library.dli_fname : "");
    g_autofree char *path = g_strdup_printf("%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
    dlopen(path, RTLD_LAZY);
}

static bool load(GError **error) {
    g_autofree char *file = g_strdup_printf("libnvrtc.so.%d", CUDART_VERSION / 1000);
    void *library = gpu_load_library(file, "NVRTC", error);
    if (!library) {
        return false;
    }
    bool found = true;
    GPU_BIND(nvrtc, library, nvrtcVersion, found);
    GPU_BIND(nvrtc, library, nvrtcCreateProgram, found);
    GPU_BIND(nvrtc, library, nvrtcDestroyProgram, found);
    GPU_BIND(nvrtc, library, nvrtcAddNameExpression, found);
    GPU_BIND(nvrtc, library, nvrtcCompileProgram, found);
    GPU_BIND(nvrtc, library, nvrtcGetProgramLogSize, found);
    GPU_BIND(nvrtc, library, nvrtcGetProgramLog, found);
    GPU_BIND(nvrtc, library, nvrtcGetLoweredName, found);
    GPU_BIND(nvrtc, library, nvrtcGetCUBINSize, found);
    GPU_BIND(nvrtc, library, nvrtcGetCUBIN, found);
    int major = 0;
    int minor = 0;
    if (!found || nvrtc.nvrtcVersion(&major, &minor) != NVRTC_SUCCESS) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE, "%s is not a usable NVRTC", file);
    }
    load_builtins(major, minor);
    return true;
}

#endif

static int version; /* 1304 for 13.4 */

const char *gpu_compiler(GError **error) {
    static GMutex lock;
    static char *identity;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!identity && load(error)) {
        int major = 0;
        int minor = 0;
        RTC(Version)(&major, &minor);
        version = major * 100 + minor;
        /* The version number leaves out patch releases; the library's file does not. */
        Dl_info library = {0};
        struct stat file = {0};
        if (dladdr((void *)RTC(CompileProgram), &library)) {
            stat(library.dli_fname, &file);
        }
        identity = g_strdup_printf(GPU_NAME " %d %ld %ld", version, (long)file.st_size,
                                   (long)file.st_mtime);
    }
    return identity;
}

static bool has_option(const pr_gpu_source *source, const char *part) {
    for (const char *const *option = source->options; *option; option++) {
        if (!g_str_has_prefix(*option, "-D") && !g_str_has_prefix(*option, "-I") &&
            strstr(*option, part)) {
            return true;
        }
    }
    return false;
}

static GPtrArray *list_options(const pr_gpu_source *source) {
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    if (!has_option(source, "-arch")) {
        g_ptr_array_add(options, g_strconcat("--gpu-architecture=", source->arch, NULL));
    }
    if (!has_option(source, "-std")) {
        g_ptr_array_add(options, g_strdup("-std=c++17"));
    }
    for (const char *const *option = source->options; *option; option++) {
        g_ptr_array_add(options, g_strdup(*option));
    }
#ifndef PR_GPU_AMD
    const char *const *folders = gpu_header_folders();
    if (source->is_plain && version >= 1204) {
        g_ptr_array_add(options, g_strdup("--minimal"));
        return options;
    }
    for (; folders && *folders; folders++) {
        g_ptr_array_add(options, g_strconcat("-I", *folders, NULL));
    }
#endif
    return options;
}

/* PyTorch brings the runtime's headers, but not all that those include. */
static const char *advice_on(const char *log G_GNUC_UNUSED) {
#ifndef PR_GPU_HIP
    if (g_regex_match_simple("cannot open source file \"(nv|crt|cuda|cub)/", log, 0, 0)) {
        return CUDART_VERSION < 13000
                   ? "\nThat header comes with a CUDA toolkit, or with: pip install "
                     "nvidia-cuda-cccl-cu12 nvidia-cuda-nvcc-cu12"
                   : "\nThat header comes with a CUDA toolkit, or with: pip install "
                     "'nvidia-cuda-cccl==13.*' 'nvidia-cuda-crt==13.*'";
    }
#endif
    return "";
}

static bool fail_with_log(rtc_program program, GError **error) {
    size_t size = 0;
    RTC(GetProgramLogSize)(program, &size);
    g_autofree char *log = g_malloc0(size + 1);
    RTC(GetProgramLog)(program, log);
    g_strchomp(log);
    return pr_fail(error, PR_ERROR_COMPILE, "%s%s", *log ? log : "the compiler failed",
                   advice_on(log));
}

static GBytes *read_image(rtc_program program, const pr_gpu_source *source, GPtrArray *symbols,
                          GError **error) {
    for (const char *const *name = source->expressions; *name; name++) {
        const char *symbol = NULL;
        if (RTC(GetLoweredName)(program, *name, &symbol) != 0) {
            pr_fail(error, PR_ERROR_COMPILE, "'%s' is not a __global__ function", *name);
            return NULL;
        }
        g_ptr_array_add(symbols, g_strdup(symbol));
    }
    size_t size = 0;
    if (RTC_IMAGE(Size)(program, &size) != 0 || size == 0) {
        pr_fail(error, PR_ERROR_COMPILE, "the flags ask for no machine code; name an sm_ target");
        return NULL;
    }
    char *image = g_malloc0(size + 1);
    RTC_IMAGE()(program, image);
    return g_bytes_new_take(image, size + 1);
}

static void add_headers(const pr_header *headers, GPtrArray *names, GPtrArray *texts) {
    for (; headers->name; headers++) {
        g_ptr_array_add(names, (char *)headers->name);
        g_ptr_array_add(texts, (char *)headers->text);
    }
}

/* NVRTC looks for a quoted header beside the program before it looks where it is told to. Under a
 * bare name, that would be in whatever folder the run was started from. */
#ifdef PR_GPU_AMD
#define PROGRAM_NAME "kernel.cu"
#else
#define PROGRAM_NAME "/dev/null/kernel.cu"
#endif

GBytes *gpu_compile(const pr_gpu_source *source, GPtrArray *symbols, GError **error) {
    if (!gpu_compiler(error)) {
        return NULL;
    }
#ifdef PR_GPU_AMD
    /* hiprtc before ROCm 6 is not safe from several threads. */
    static GMutex lock;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
#endif
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    add_headers(gpu_standard_headers, names, texts);
    add_headers(gpu_other_vendors_headers, names, texts);
    rtc_program program = NULL;
    if (RTC(CreateProgram)(&program, source->text, PROGRAM_NAME, (int)names->len,
                           (const char **)texts->pdata, (const char **)names->pdata) != 0) {
        pr_fail(error, PR_ERROR_COMPILE, "the compiler does not take the source");
        return NULL;
    }
    for (const char *const *name = source->expressions; *name; name++) {
        RTC(AddNameExpression)(program, *name);
    }
    g_autoptr(GPtrArray) options = list_options(source);
    GBytes *image = NULL;
    if (RTC(CompileProgram)(program, (int)options->len, (const char **)options->pdata) == 0) {
        image = read_image(program, source, symbols, error);
    } else {
        fail_with_log(program, error);
    }
    RTC(DestroyProgram)(&program);
    return image;
}
