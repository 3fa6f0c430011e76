#include "compile/kernel_compile.h"

#include "compile/gpu_options.h"
#include "compile/options.h"
#include "compile/ptx.h"
#include "compile/scan.h"
#include "compile/source.h"
#include "inputs/elf.h"
#include "inputs/path.h"
#include <string.h>

enum { NVIDIA_KERNEL_MARK = 0x10 };

static GBytes *pack(const pr_compile_unit *unit, const char *compiler, const GPtrArray *symbols,
                    GBytes *image) {
    GString *file = g_string_new(NULL);
    g_string_append_printf(file, "%s\n", compiler);
    for (guint i = 0; i < symbols->len; i++) {
        g_autofree char *tag = pr_compile_unit_tag(unit->names->pdata[i]);
        g_string_append_printf(file, "%s %s\n", tag, (const char *)symbols->pdata[i]);
    }
    g_string_append_c(file, '\0');
    g_string_append_len(file, g_bytes_get_data(image, NULL), (gssize)g_bytes_get_size(image));
    return g_string_free_to_bytes(file);
}

/* The back end adds these to the options. */
static GPtrArray *toolkit_folders(const pr_toolchain *toolchain) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *here = g_get_current_dir();
    for (const char *const *each = pr_backend_header_folders(toolchain->backend); *each; each++) {
        g_ptr_array_add(folders, pr_path_from(here, *each));
    }
    return folders;
}

static const char **ending_with_null(const GPtrArray *words) {
    const char **list = g_new0(const char *, words->len + 1);
    for (guint i = 0; i < words->len; i++) {
        list[i] = words->pdata[i];
    }
    return list;
}

static GBytes *compile_at_run_time(const pr_compile_unit *unit, const pr_attempt *attempt,
                                   bool is_plain, GError **error) {
    g_autofree const char **options = ending_with_null(attempt->options);
    g_autofree const char **names = ending_with_null(unit->names);
    pr_gpu_source source = {unit->text, unit->toolchain->arch, options, names, is_plain};
    g_autoptr(GPtrArray) symbols = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) image = unit->toolchain->backend->compile(&source, symbols, error);
    if (!image) {
        return NULL;
    }
    if (!is_plain) {
        g_autoptr(GPtrArray) own_folders = toolkit_folders(unit->toolchain);
        pr_scan_dependencies(&unit->recipe, attempt, own_folders);
    }
    return pack(unit, pr_toolchain_run_time_compiler(unit->toolchain), symbols, image);
}

GBytes *pr_kernel_compile_plain(const pr_recipe *recipe, const pr_attempt *attempt,
                                GError **error) {
    return compile_at_run_time(recipe->context, attempt, true, error);
}

static bool is_variable(const char *name) {
    return *name == '&';
}

/* The compiler's output then has a pointer that names it, however its name is mangled. */
void pr_kernel_append_request(const char *name, pr_origin origin, GString *out) {
    g_autofree char *tag = pr_compile_unit_tag(name);
    g_string_append_printf(out,
                           "#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__) && "
                           "!defined(pr_has_%s)\n#define pr_has_%s",
                           tag, tag);
    pr_source_append_origin(out, origin);
    g_string_append_printf(out,
                           "extern \"C\" { __attribute__((used)) __device__ const void "
                           "*" PR_POINTER_PREFIX "%s = (const void *)&%s; }\n#endif\n",
                           tag, name + is_variable(name));
}

/* Its name is NULL if the image does not define it. */
static pr_elf_symbol find_symbol(GBytes *image, const char *name) {
    g_autoptr(GArray) symbols = pr_elf_symbols(image, false);
    for (guint i = 0; i < symbols->len; i++) {
        pr_elf_symbol symbol = g_array_index(symbols, pr_elf_symbol, i);
        if (symbol.is_defined && g_str_equal(symbol.name, name)) {
            return symbol;
        }
    }
    return (pr_elf_symbol){0};
}

/* `dropped` has the pointers that never reached the image. */
static pr_elf_symbol find_pointee(GBytes *image, GHashTable *dropped, const char *pointer) {
    const char *name = g_hash_table_lookup(dropped, pointer);
    return name ? find_symbol(image, name) : pr_elf_pointee(image, pointer);
}

/* On AMD's cards each kernel has a descriptor. */
static bool is_kernel(GBytes *image, const pr_elf_symbol *function, pr_compiler_kind kind) {
    if (kind == PR_NVCC) {
        return function->other & NVIDIA_KERNEL_MARK;
    }
    g_autofree char *descriptor = g_strconcat(function->name, ".kd", NULL);
    return find_symbol(image, descriptor).name != NULL;
}

static GBytes *compile_with_program(const pr_compile_unit *unit, const pr_attempt *attempt,
                                    GError **error) {
    pr_compiler_kind kind = unit->compiler->kind;
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    pr_options_append(options, attempt->options);
    pr_gpu_options_set_target(options, kind, unit->toolchain->arch);
    pr_attempt targeted = {options, attempt->from_copies, attempt->dependencies};
    g_autoptr(GHashTable) pointees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GBytes) image = pr_compile_unit_run_compiler(unit, &targeted, pointees, error);
    if (!image) {
        return NULL;
    }
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    for (guint i = 0; i < unit->names->len; i++) {
        g_autofree char *tag = pr_compile_unit_tag(unit->names->pdata[i]);
        g_autofree char *pointer = g_strconcat(PR_POINTER_PREFIX, tag, NULL);
        pr_elf_symbol function = find_pointee(image, pointees, pointer);
        bool is_found = function.name &&
                        (is_variable(unit->names->pdata[i]) || is_kernel(image, &function, kind));
        g_ptr_array_add(symbols, (char *)(is_found ? function.name : ""));
    }
    return pack(unit, pr_compiler_name(kind), symbols, image);
}

/* A tuner meets these often, and no other compiler would do better. */
static bool would_fail_anywhere(const char *log) {
    const char *first = strstr(log, "error");
    g_autofree char *line = first ? g_strndup(first, strcspn(first, "\n")) : NULL;
    return line && g_regex_match_simple("perf_report misfit|static.assert|uses too much|"
                                        "local memory .* exceeds limit",
                                        line, G_REGEX_RAW, 0);
}

/* The flags are then the run-time compiler's own. */
static bool refuses_an_option(const char *log) {
    return g_regex_match_simple("^nvcc fatal *: Unknown option|error: unknown argument", log,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

GBytes *pr_kernel_compile(const pr_recipe *recipe, const pr_attempt *attempt, GError **error) {
    const pr_compile_unit *unit = recipe->context;
    if (!unit->tries_run_time_compiler) {
        return compile_with_program(unit, attempt, error);
    }
    g_autoptr(GError) first = NULL;
    GBytes *code = compile_at_run_time(unit, attempt, false, &first);
    if (code) {
        return code;
    }
    g_autoptr(GError) second = NULL;
    if (unit->compiler && !would_fail_anywhere(first->message)) {
        code = compile_with_program(unit, attempt, &second);
    }
    if (!code) {
        bool is_second_better = second && !refuses_an_option(second->message);
        g_propagate_error(error, g_error_copy(is_second_better ? second : first));
    }
    return code;
}
