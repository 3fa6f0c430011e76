#include "workload/python.h"

#include "device/own_file.h"

static const pr_python_provider *provided;

void pr_python_provide(const pr_python_provider *provider) {
    provided = provider;
}

static bool is_python(const pr_node *workload) {
    return pr_key_value(workload, "python") != NULL;
}

static bool has_python(const pr_benchmark *benchmark) {
    const pr_node *lines = pr_key_value(benchmark->node, "workloads");
    bool found = is_python(pr_key_value(benchmark->node, "workload"));
    for (size_t i = 0; lines && i < lines->count; i++) {
        found |= is_python(lines->items[i]);
    }
    return found;
}

bool pr_python_is_wanted(const GPtrArray *specs) {
    bool found = false;
    for (guint i = 0; i < specs->len; i++) {
        const GPtrArray *benchmarks = ((const pr_spec *)specs->pdata[i])->benchmarks;
        for (guint j = 0; j < benchmarks->len; j++) {
            found |= has_python(benchmarks->pdata[j]);
        }
    }
    return found;
}

char **pr_python_worker_command(const pr_map *env, GError **error) {
    const char *name = pr_map_text(env, "PERF_REPORT_PYTHON");
    name = name ? name : g_getenv("PERF_REPORT_PYTHON");
    name = name && *name ? name : "python3";
    g_autofree char *interpreter = g_find_program_in_path(name);
    g_autofree char *script = pr_own_file("python/perf_report/_boot.py");
    /* In a wheel, the package is around the program. */
    script = script ? script : pr_own_file("../../_boot.py");
    if (!interpreter || !script) {
        g_autofree char *absent = g_strdup_printf(
            "the Python interpreter '%s' was not found; name one in PERF_REPORT_PYTHON", name);
        pr_fail(error, PR_ERROR_MISSING, "%s",
                script ? absent : "perf_report's Python package was not found; install it again");
        return NULL;
    }
    return g_strdupv((char *[]){interpreter, script, NULL});
}

bool pr_python_leave_params(pr_instance *instance, GError **error) {
    const pr_workload *workload = instance->workload;
    if (workload->params->len == 0) {
        return true;
    }
    if (!workload->python.params_are_optional) {
        return pr_fail_at(error, workload->origin,
                          "the callable takes no arguments, and the line has params; give it a "
                          "parameter for each, or write params: null for this line");
    }
    pr_workload *without =
        pr_arena_keep(instance->arena, g_memdup2(workload, sizeof *workload), g_free);
    without->params = pr_arena_keep(instance->arena, g_array_new(FALSE, FALSE, sizeof(pr_param)),
                                    (GDestroyNotify)g_array_unref);
    instance->workload = without;
    return true;
}

void pr_python_build_ahead(const GPtrArray *cases, pr_device *gpu) {
    if (provided && provided->build_ahead) {
        pr_thread_state thread = pr_thread_state_new();
        pr_line_enter(&thread);
        provided->build_ahead(cases, gpu);
        pr_line_leave(&thread);
    }
}

static bool load(pr_instance *instance, GError **error) {
    if (provided) {
        instance->ops = &provided->ops;
        return instance->ops->load(instance, error);
    }
    g_auto(GStrv) command = pr_python_worker_command(instance->test_case->env, error);
    return command && pr_fail(error, PR_ERROR_MISSING, "this worker has no Python interpreter");
}

/* Loading puts the provider's operations in place of these. */
const pr_workload_ops pr_python_ops = {.load = load};
