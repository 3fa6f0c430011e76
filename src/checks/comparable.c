#include "checks/comparable.h"

bool pr_param_is_compared(const pr_param *param) {
    return (param->kind == PR_PARAM_BUFFER || param->kind == PR_PARAM_RETURN) &&
           (param->role == PR_OUTPUT || param->role == PR_INOUT);
}

bool pr_params_are_paired(const pr_param *a, const pr_param *b) {
    return pr_param_is_compared(a) && pr_param_is_compared(b) && g_str_equal(a->name, b->name) &&
           a->repeat == b->repeat;
}

const pr_param *pr_verify_find_partner(const pr_case *test_case, const pr_param *wanted) {
    for (guint i = 0; i < test_case->workload.params->len; i++) {
        if (pr_params_are_paired(pr_workload_param(&test_case->workload, i), wanted)) {
            return pr_workload_param(&test_case->workload, i);
        }
    }
    return NULL;
}

static bool gives_results(const pr_case *test_case) {
    return test_case->workload.kind == PR_PYTHON && test_case->workload.params->len == 0;
}

static bool fail_without_result(const pr_workload *workload, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < workload->python.use->len; i++) {
        guint index = g_array_index(workload->python.use, guint, i);
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               pr_workload_param(workload, index)->name);
    }
    return pr_fail_at(error, workload->origin,
                      "verify has nothing to compare, as no param is an output. If the call writes "
                      "one, give it role: output or inout. If the call returns its result, add "
                      "these lines after the last param, with the result's dtype and shape:\n"
                      "    - {name: result, dtype: f32, shape: SHAPE, role: output}\n"
                      "  use: [%s]\n"
                      "Each checked call's result is then copied to that buffer",
                      names->str);
}

bool pr_verify_check(const pr_case *test_case, const pr_case *reference, GError **error) {
    if (gives_results(test_case) != gives_results(reference)) {
        return pr_fail_at(error,
                          (gives_results(test_case) ? test_case : reference)->workload.origin,
                          "verify cannot compare a Python line that has no params with a line of "
                          "another sort; give both the same params");
    }
    if (gives_results(reference)) {
        return true;
    }
    size_t pairs = 0;
    for (guint i = 0; i < reference->workload.params->len; i++) {
        const pr_param *wanted = pr_workload_param(&reference->workload, i);
        const pr_param *own = pr_verify_find_partner(test_case, wanted);
        if (pr_param_is_compared(wanted) && !own && wanted->kind == PR_PARAM_RETURN) {
            return pr_fail_at(error, test_case->workload.origin,
                              "verify has nothing to compare the reference's '%s' with; give this "
                              "line 'returns' or an output of one element with that name, or give "
                              "the reference's returns verify: false",
                              wanted->name);
        }
        if (pr_param_is_compared(wanted) && !own) {
            return pr_fail_at(error, test_case->workload.origin,
                              "verify has nothing to compare the reference's '%s' with; give this "
                              "line a buffer of that name with role: output or inout",
                              wanted->name);
        }
        if (own && own->elements != wanted->elements) {
            return pr_fail_at(error, own->origin,
                              "verify cannot compare '%s': it has %" G_GINT64_FORMAT
                              " elements, and the reference's has %" G_GINT64_FORMAT,
                              own->name, own->elements, wanted->elements);
        }
        pairs += own != NULL;
    }
    if (pairs == 0 && reference->workload.kind == PR_PYTHON) {
        return fail_without_result(&reference->workload, error);
    }
    return pairs > 0 || pr_fail_at(error, reference->workload.origin,
                                   "verify has nothing to compare; give a buffer of the reference "
                                   "line role: output or inout, or name its value in 'returns'");
}

bool pr_param_is_read(const pr_param *param) {
    return param->kind == PR_PARAM_BUFFER && (param->role == PR_INPUT || param->role == PR_INOUT);
}

static bool has_random_data(const pr_workload *workload) {
    bool found = false;
    for (guint i = 0; i < workload->params->len; i++) {
        const pr_param *param = pr_workload_param(workload, i);
        found |= pr_param_is_read(param) && pr_init_is_random(&param->init);
    }
    return found;
}

static bool reads_file(const pr_workload *workload, const char *path) {
    bool found = false;
    for (guint i = 0; i < workload->params->len; i++) {
        found |= g_strcmp0(pr_workload_param(workload, i)->init.path, path) == 0;
    }
    return found;
}

/* A file that only one of two lines reads may have been made from the first data: the answer, say,
 * or packed weights. */
static bool has_own_file(const pr_workload *workload, const pr_workload *other) {
    bool found = false;
    for (guint i = 0; i < workload->params->len; i++) {
        const pr_init *init = &pr_workload_param(workload, i)->init;
        found |= init->kind == PR_INIT_FILE && !reads_file(other, init->path);
    }
    return found;
}

bool pr_verify_can_renew(const pr_case *test_case, const pr_case *reference) {
    const pr_workload *a = &test_case->workload;
    const pr_workload *b = &reference->workload;
    return has_random_data(a) && has_random_data(b) && !has_own_file(a, b) && !has_own_file(b, a);
}

const pr_param *pr_verify_find_blank_input(const pr_case *test_case) {
    for (guint i = 0; i < test_case->workload.params->len; i++) {
        const pr_param *param = pr_workload_param(&test_case->workload, i);
        bool is_blank = param->init.is_default && param->init.kind == PR_INIT_ZEROS;
        if (param->kind == PR_PARAM_BUFFER && param->role == PR_INPUT && is_blank) {
            return param;
        }
    }
    return NULL;
}
