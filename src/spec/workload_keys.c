#include "spec/workload_keys.h"

#include "spec/c_booleans.h"
#include "spec/returns.h"
#include "spec/steps.h"
#include "spec/timing_keys.h"
#include <string.h>

enum {
    KERNEL = 1 << PR_KERNEL,
    CALLED = KERNEL | 1 << PR_FUNCTION | 1 << PR_HOST_LAUNCH,
    COMPILED = CALLED | 1 << PR_PLUGIN,
    PYTHON = 1 << PR_PYTHON,
    GEMM = 1 << PR_GEMM,
    ANY = (1 << PR_WORKLOAD_KINDS) - 1,
};

static bool read_code(const pr_reader *reader, const pr_key *key, const pr_node *node, void *field,
                      GError **error) {
    pr_workload *workload = field;
    workload->code_origin = node->origin;
    workload->code_origin.line += node->block;
    g_autoptr(pr_node) filled = pr_c_booleans_fill(reader, node, true);
    return pr_read_text(reader, key, filled, &workload->code, error);
}

static bool read_sources(const pr_reader *reader, const pr_key *key, const pr_node *node,
                         void *field, GError **error) {
    pr_workload *workload = field;
    bool is_list = node->kind == PR_NODE_LIST;
    size_t count = is_list ? node->count : 1;
    const char **paths = pr_arena_keep(reader->arena, g_new0(const char *, count + 1), g_free);
    for (size_t i = 0; i < count; i++) {
        const pr_node *item = is_list ? node->items[i] : node;
        const char *path = NULL;
        if (!pr_read_path(reader, key, item, &path, error)) {
            return false;
        }
        if (g_strv_contains(paths, path)) {
            return pr_fail_at(error, item->origin, "source names %s twice; remove one", path);
        }
        paths[i] = path;
    }
    workload->sources = paths;
    workload->source = paths[0];
    return count > 0 || pr_fail_at(error, node->origin, "source is empty; name a file");
}

static bool read_compiler(const pr_reader *reader, const pr_key *key, const pr_node *node,
                          void *field, GError **error) {
    pr_workload *workload = field;
    if (!pr_read_choice(reader, key, node, &workload->compiler, error)) {
        return false;
    }
    if (workload->compiler != PR_COMPILER_AUTO && workload->language < PR_CUDA) {
        return pr_fail_at(error, node->origin,
                          "compiler is for CUDA and HIP source; remove it, and name a compiler "
                          "for C or C++ in CC or CXX");
    }
    if (pr_workload_wants_run_time_compiler(workload) && workload->kind != PR_KERNEL) {
        return pr_fail_at(error, node->origin,
                          "%s compiles no host code; remove compiler, or choose nvcc or hipcc",
                          pr_compiler_choices[workload->compiler]);
    }
    return true;
}

/* A name with no folder that is not beside the description is left for the loader to find. */
static bool read_library(const pr_reader *reader, const pr_key *key, const pr_node *node,
                         void *field, GError **error) {
    const char **library = field;
    const char *name = pr_reader_text(reader, node, error);
    if (!name || !pr_read_path(reader, key, node, field, error)) {
        return false;
    }
    if (!strchr(name, '/') && !g_file_test(*library, G_FILE_TEST_EXISTS)) {
        *library = name;
    }
    return true;
}

static bool read_plugin(const pr_reader *reader, const pr_key *key, const pr_node *node,
                        void *field, GError **error) {
    pr_workload *workload = field;
    return workload->language ? pr_read_path(reader, key, node, &workload->source, error)
                              : read_library(reader, key, node, &workload->library, error);
}

static bool read_python(const pr_reader *reader, const pr_key *key G_GNUC_UNUSED,
                        const pr_node *node, void *field, GError **error) {
    pr_workload *workload = field;
    const char *written = pr_reader_text(reader, node, error);
    if (!written) {
        return false;
    }
    char *colon = strrchr(written, ':');
    if (!colon || !colon[1] || strchr(colon, '/')) {
        return pr_fail_at(error, node->origin, "expected FILE.py:NAME, such as bench.py:make");
    }
    *colon = '\0';
    workload->callable = colon + 1;
    workload->source = pr_reader_path(reader, written);
    return true;
}

static bool read_measure(const pr_reader *reader, const pr_key *key, const pr_node *node,
                         void *field, GError **error) {
    unsigned choice = 0;
    bool known = pr_read_choice(reader, key, node, &choice, error);
    *(bool *)field = choice == 1;
    return known;
}

static bool read_formula(const pr_reader *reader, const pr_key *key G_GNUC_UNUSED,
                         const pr_node *node, void *field, GError **error) {
    g_autoptr(GError) cause = NULL;
    const pr_value *value = pr_reader_expression(reader, node, &cause);
    if (!value) {
        bool unknown_peak = cause->code == PR_ERROR_UNAVAILABLE;
        if (!unknown_peak) {
            g_propagate_error(error, g_steal_pointer(&cause));
        }
        return unknown_peak;
    }
    bool valid = pr_value_is_number(value) || (value->kind == PR_LIST && value->count == 3);
    for (size_t i = 0; valid && value->kind == PR_LIST && i < value->count; i++) {
        valid = pr_value_is_number(value->items[i]);
    }
    *(const pr_value **)field = value;
    return valid || pr_reader_expected(node, "a number, or [y, min, max]", value, error);
}

/* A map of values, or a list where a bare NAME takes the value that it has in scope. */
static bool read_defines(const pr_reader *reader, const pr_key *key, const pr_node *node,
                         void *field, GError **error) {
    const char *const *words = NULL;
    bool is_map = node->kind == PR_NODE_MAP;
    if (!is_map && !pr_read_define_words(reader, key, node, &words, error)) {
        return false;
    }
    size_t count = is_map ? node->count : g_strv_length((char **)words);
    char **defines = g_new0(char *, count + 1);
    *(char ***)field = pr_arena_keep(reader->arena, defines, (GDestroyNotify)g_strfreev);
    for (size_t i = 0; i < count; i++) {
        const char *name = is_map ? node->keys[i]->text : words[i];
        g_autoptr(pr_node) bare = pr_node_scalar(name, true, node->origin);
        g_autoptr(pr_node) item = is_map ? pr_c_booleans_fill(reader, node->items[i], false) : NULL;
        const pr_value *value = is_map              ? pr_reader_value(reader, item, error)
                                : strchr(name, '=') ? NULL
                                                    : pr_reader_expression(reader, bare, NULL);
        if (is_map && !value) {
            return false;
        }
        /* C has no true or false without a header. */
        g_autofree char *text = !value                   ? NULL
                                : value->kind == PR_BOOL ? g_strdup(value->boolean ? "1" : "0")
                                                         : pr_value_format(value);
        defines[i] = text ? g_strconcat(name, "=", text, NULL) : g_strdup(name);
    }
    return true;
}

static const char *const measures[] = {"time", "output", NULL};

const char *const pr_language_choices[] = {"c", "c++", "cuda", "hip", "cpp", NULL};
const char *const pr_launch_choices[] = {"device", "host", NULL};
const char *const pr_builtin_choices[] = {"gemm", "copy", NULL};
const char *const pr_layout_choices[] = {"NN", "NT", "TN", "TT", NULL};

#define FIELD(name) offsetof(pr_workload, name)

const pr_key pr_workload_keys[] = {
    {"source", read_sources, .kinds = CALLED},
    {"code", read_code, .kinds = CALLED},
    {"library", read_library, FIELD(library), .kinds = CALLED},
    {"language", .choices = pr_language_choices, .kinds = COMPILED},
    {"compiler", read_compiler, .choices = pr_compiler_choices, .kinds = COMPILED},
    {"launch", .choices = pr_launch_choices, .kinds = CALLED},
    {"function", .kinds = CALLED},
    {"use", .kinds = CALLED | PYTHON},
    {"grid", .kinds = KERNEL | PYTHON},
    {"block", .kinds = KERNEL},
    {"shared_bytes", .kinds = KERNEL},
    {"cluster", .kinds = KERNEL},
    {"cooperative", .kinds = KERNEL},
    {"returns", .keys = pr_returns_keys, .kinds = CALLED & ~KERNEL},
    {"steps", .keys = pr_step_keys, .kinds = CALLED},
    {"setup", .keys = pr_step_keys, .kinds = CALLED},
    {"params", pr_read_params, FIELD(params), .keys = pr_param_keys,
     .kinds = COMPILED | GEMM | PYTHON},
    {"defines", read_defines, FIELD(defines), .kinds = COMPILED},
    {"flags", pr_read_flags, FIELD(flags), .kinds = COMPILED},
    {"plugin", read_plugin, .kinds = 1 << PR_PLUGIN},
    {"python", read_python, .kinds = PYTHON},
    {"command", pr_read_words, FIELD(command), .kinds = 1 << PR_COMMAND},
    {"measure", read_measure, FIELD(measure_output), .choices = measures, .kinds = 1 << PR_COMMAND},
    {"formula", read_formula, FIELD(formula), .kinds = 1 << PR_FORMULA},
    {"builtin", .choices = pr_builtin_choices, .kinds = GEMM | 1 << PR_COPY},
    {"m", .kinds = GEMM},
    {"n", .kinds = GEMM},
    {"k", .kinds = GEMM},
    {"dtype", .kinds = GEMM},
    {"init", .kinds = GEMM},
    {"layout", .choices = pr_layout_choices, .kinds = GEMM},
    {"bytes", .kinds = 1 << PR_COPY},
    {"optional", pr_read_bool, FIELD(optional), .kinds = ANY},
    {"timing", .keys = pr_timing_keys, .kinds = ANY},
    {0},
};
