/* Makes the unit for a case's kernels, and a program of what that compiles to. */
#include "compile/build.h"

#include "compile/environment.h"
#include "compile/kernel_compile.h"
#include "compile/options.h"
#include "compile/pytorch.h"
#include "compile/source.h"
#include "compile/source_files.h"
#include <stdlib.h>
#include <string.h>

extern const char pr_element_source[];
extern const char pr_helpers_source[];

static const char hipcc_flags[] = "-O3 -c --cuda-device-only --no-gpu-bundle-output "
                                  "-include hip/hip_runtime.h -fdiagnostics-color=never";

static char *find_symbol(const char *listing, const char *name) {
    g_autofree char *tag = pr_compile_unit_tag(name);
    g_autofree char *start = g_strconcat("\n", tag, " ", NULL);
    const char *line = strstr(listing, start);
    const char *symbol = line ? line + strlen(start) : "";
    return g_strndup(symbol, strcspn(symbol, "\n"));
}

static const pr_gpu_program *unpack(GBytes *code, const GPtrArray *names) {
    static GMutex lock;
    static GHashTable *programs;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    programs = programs ? programs : g_hash_table_new(NULL, NULL);
    pr_gpu_program *program = g_hash_table_lookup(programs, code);
    if (program) {
        return program;
    }
    size_t size = 0;
    const char *file = g_bytes_get_data(code, &size);
    size_t start = strlen(file) + 1;
    program = g_new(pr_gpu_program, 1);
    *program = (pr_gpu_program){.image = g_memdup2(file + start, size - start),
                                .symbols = g_new0(char *, names->len + 1),
                                .compiler = g_strndup(file, strcspn(file, "\n"))};
    for (guint i = 0; i < names->len; i++) {
        program->symbols[i] = find_symbol(file, names->pdata[i]);
    }
    g_hash_table_insert(programs, code, program);
    return program;
}

static const pr_gpu_program *build(const pr_compile_unit *unit, GError **error) {
    GBytes *code = pr_cache_build(&unit->recipe, error);
    return code ? unpack(code, unit->names) : NULL;
}

static void *describe_environment(void *unused G_GNUC_UNUSED) {
    GString *text = g_string_new(NULL);
    pr_environment_describe(NULL, text);
    return g_string_free(text, FALSE);
}

/* As an option, a define such as T or N would also reach the compiler's built-in header. */
static void move_defines(GPtrArray *options, GString *text, GPtrArray *moved) {
    for (guint i = 0; i < options->len;) {
        const char *option = options->pdata[i];
        if (!g_str_has_prefix(option, "-D") || !option[2]) {
            i++;
            continue;
        }
        g_auto(GStrv) parts = g_strsplit(option + 2, "=", 2);
        g_string_append_printf(text, "#define %s %s\n", parts[0],
                               parts[1] ? g_strdelimit(parts[1], "\r\n", ' ') : "1");
        g_ptr_array_add(moved, g_ptr_array_steal_index(options, i));
    }
}

/* A header that is nowhere else is looked for in the folder that the run was started from. */
static void add_folders(const pr_case *test_case, pr_compile_unit *unit) {
    g_autofree char *beside = pr_options_source_folder(test_case);
    g_autofree char *here = g_get_current_dir();
    g_ptr_array_add(unit->options, g_strconcat("-I", beside, NULL));
    if (!g_str_equal(beside, here)) {
        g_ptr_array_add(unit->options, g_strconcat("-I", here, NULL));
    }
    /* The run-time compiler runs in this process, so it takes a forced header's name from here. */
    g_autoptr(pr_option_paths) paths = pr_option_paths_find(unit->options, here);
    unit->folder = g_strdup(paths->files->len ? here : beside);
}

static void write_ending(const pr_workload *workload, pr_compile_unit *unit) {
    g_autoptr(GString) checks = g_string_new(NULL);
    pr_source_append_checks(workload, checks);
    g_autofree char *tag = pr_compile_unit_tag(checks->str);
    g_string_append_printf(unit->ending, "namespace pr_%s {%s}\n", tag, checks->str);
    for (size_t i = 0; i < pr_source_step_count(workload); i++) {
        const pr_step *step = pr_source_step(workload, i);
        g_ptr_array_add(unit->names, g_strdup(step->function));
        pr_kernel_append_request(step->function, step->origin, unit->ending);
    }
    for (guint i = 0; i < workload->params->len; i++) {
        const pr_param *param = pr_workload_param(workload, i);
        if (param->symbol) {
            char *address = g_strconcat("&", param->symbol, NULL);
            g_ptr_array_add(unit->names, address);
            pr_kernel_append_request(address, param->origin, unit->ending);
        }
    }
    g_string_assign(unit->second_ending, unit->ending->str);
}

/* Only nvcc and hipcc can link the code of several files. */
static bool choose_compilers(const pr_workload *workload, pr_compile_unit *unit,
                             bool has_files_apart, GError **error) {
    static GOnce environment = G_ONCE_INIT;
    const pr_backend *backend = unit->toolchain->backend;
    bool is_run_time_only = pr_workload_wants_run_time_compiler(workload);
    if (is_run_time_only && has_files_apart) {
        return pr_fail_at(error, workload->origin,
                          "compiler: %s cannot link several sources; remove it",
                          pr_compiler_choices[workload->compiler]);
    }
    bool needs_program =
        has_files_apart || (workload->compiler != PR_COMPILER_AUTO && !is_run_time_only);
    if (!is_run_time_only) {
        unit->compiler =
            pr_compiler_find(pr_compiler_for_gpu(unit->toolchain->arch), backend->toolkit(),
                             unit->folder, needs_program ? error : NULL);
    }
    unit->is_relocatable =
        has_files_apart ||
        pr_options_have(unit->options, "^(-rdc|--relocatable-device-code)(=true)?$");
    if (needs_program || (unit->compiler && unit->is_relocatable)) {
        return unit->compiler != NULL;
    }
    const char *run_time = backend->compiler(unit->compiler ? NULL : error);
    if (run_time) {
        unit->tries_run_time_compiler = true;
        const char *headers = *pr_backend_header_folders(backend);
        g_string_printf(unit->identity, "%s\n%s\n%s", run_time, headers ? headers : "",
                        (const char *)g_once(&environment, describe_environment, NULL));
    }
    return run_time || unit->compiler;
}

/* Other files, and forced headers, do not see the defines in the code. */
static void add_for_program(const pr_case *test_case, pr_compile_unit *unit,
                            const GPtrArray *defines) {
    if (unit->compiler->kind == PR_HIPCC) {
        pr_options_append_words(unit->flags, hipcc_flags);
    }
    g_autoptr(pr_option_paths) paths = pr_option_paths_find(unit->options, unit->folder);
    if (paths->files->len > 0) {
        pr_options_append(unit->flags, defines);
    }
    for (const pr_header *header = unit->toolchain->backend->other_vendors_headers;
         header && header->name; header++) {
        g_ptr_array_add(unit->headers, (void *)header);
    }
    pr_pytorch_add(test_case, unit, false);
    if (!pr_options_have(unit->options, "^--?std") && !pr_options_have(unit->flags, "^-std")) {
        pr_options_append_words(unit->flags, "-std=c++17");
    }
}

pr_compile_unit *pr_compile_unit_for_kernels(const pr_case *test_case,
                                             const pr_toolchain *toolchain, GError **error) {
    const pr_workload *workload = &test_case->workload;
    if (!pr_toolchain_check_choice(toolchain, workload, error)) {
        return NULL;
    }
    g_autoptr(pr_compile_unit) unit = pr_compile_unit_new();
    unit->compile = pr_kernel_compile;
    unit->toolchain = toolchain;
    g_ptr_array_extend_and_steal(unit->options, pr_options_of(test_case));
    g_autoptr(GPtrArray) defines = g_ptr_array_new_with_free_func(g_free);
    move_defines(unit->options, unit->code, defines);
    guint apart = 0;
    if (!pr_source_files_add(workload, unit, &apart, error)) {
        return NULL;
    }
    add_folders(test_case, unit);
    write_ending(workload, unit);
    if (!choose_compilers(workload, unit, apart > 0, error)) {
        return NULL;
    }
    if (unit->compiler) {
        add_for_program(test_case, unit, defines);
    }
    pr_compile_unit_finish(unit);
    return g_steal_pointer(&unit);
}

const pr_gpu_program *pr_build_kernels(const pr_case *test_case, const pr_toolchain *toolchain,
                                       GError **error) {
    const pr_workload *workload = &test_case->workload;
    g_autoptr(pr_compile_unit) unit = pr_compile_unit_for_kernels(test_case, toolchain, error);
    const pr_gpu_program *program = unit ? build(unit, error) : NULL;
    if (!program) {
        pr_source_explain(workload, error);
        return NULL;
    }
    for (size_t i = 0; i < pr_source_step_count(workload); i++) {
        if (!*program->symbols[i]) {
            pr_source_fail_as_no_kernel(pr_source_step(workload, i), error);
            return NULL;
        }
    }
    return program;
}

const char *pr_build_gpu_compiler(const pr_case *test_case, const pr_toolchain *toolchain) {
    const pr_workload *workload = &test_case->workload;
    if (workload->kind == PR_KERNEL) {
        const pr_gpu_program *program = pr_build_kernels(test_case, toolchain, NULL);
        return program ? program->compiler : NULL;
    }
    return workload->language >= PR_CUDA ? pr_compiler_name(pr_compiler_for_gpu(toolchain->arch))
                                         : NULL;
}

const pr_gpu_program *pr_build_helpers(const pr_toolchain *toolchain, GError **error) {
    g_autoptr(pr_compile_unit) unit = pr_compile_unit_new();
    unit->compile = pr_kernel_compile_plain;
    unit->toolchain = toolchain;
    unit->folder = g_strdup("/");
    g_string_printf(unit->code, "#define PR_ELEMENT_FUNCTION static __device__ inline\n%s%s",
                    pr_element_source, pr_helpers_source);
    /* Any compiler of this toolkit will do, so a cached copy spares loading one. */
    const char *toolkit = toolchain->backend->toolkit();
    g_autofree char *folder = toolkit ? realpath(toolkit, NULL) : NULL;
    g_string_printf(unit->identity, "%s %d %s", toolchain->backend->name, toolchain->backend->major,
                    folder ? folder : "");
    pr_compile_unit_finish(unit);
    return build(unit, error);
}
