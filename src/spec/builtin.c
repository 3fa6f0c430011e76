#include "spec/builtin.h"

#include "spec/workload_keys.h"
#include <string.h>

typedef struct {
    pr_gemm gemm;
    pr_init init;
    unsigned layout;
} gemm_fields;

static const pr_key gemm_keys[] = {
    {"m", pr_read_positive, .offset = offsetof(gemm_fields, gemm.m)},
    {"n", pr_read_positive, .offset = offsetof(gemm_fields, gemm.n)},
    {"k", pr_read_positive, .offset = offsetof(gemm_fields, gemm.k)},
    {"dtype", pr_read_dtype, .offset = offsetof(gemm_fields, gemm.dtype)},
    {"init", pr_read_init, .offset = offsetof(gemm_fields, init)},
    {"layout", pr_read_choice, offsetof(gemm_fields, layout), .choices = pr_layout_choices},
    {0},
};

static const pr_param *find_buffer(const pr_workload *workload, const char *name) {
    for (guint i = 0; i < workload->params->len; i++) {
        const pr_param *param = pr_workload_param(workload, i);
        if (param->kind == PR_PARAM_BUFFER && g_str_equal(param->name, name)) {
            return param;
        }
    }
    return NULL;
}

static pr_param matrix(const char *name, int64_t rows, int64_t columns, bool transposed) {
    return (pr_param){.name = name,
                      .shape = {2, {transposed ? columns : rows, transposed ? rows : columns}}};
}

static bool make_matrices(const pr_node *map, const gemm_fields *fields, pr_workload *workload,
                          GError **error) {
    const pr_gemm *gemm = &workload->gemm;
    pr_param buffers[] = {matrix("a", gemm->m, gemm->k, gemm->transpose_a),
                          matrix("b", gemm->k, gemm->n, gemm->transpose_b),
                          matrix("c", gemm->m, gemm->n, false)};
    buffers[2].role = PR_OUTPUT;
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++) {
        pr_param *buffer = &buffers[i];
        const pr_param *given = find_buffer(workload, buffer->name);
        buffer->origin = map->origin;
        buffer->dtype = gemm->dtype;
        buffer->init = pr_key_value(map, "init") && i < 2 ? fields->init
                       : given                            ? given->init
                                                          : pr_init_default(gemm->dtype);
        if (!pr_param_lay_out(buffer, error)) {
            return false;
        }
    }
    g_array_set_size(workload->params, 0);
    g_array_append_vals(workload->params, buffers, G_N_ELEMENTS(buffers));
    return true;
}

bool pr_gemm_read(const pr_reader *reader, const pr_node *map, pr_workload *workload,
                  GError **error) {
    const pr_param *a = find_buffer(workload, "a");
    gemm_fields fields = {.gemm.dtype = a ? a->dtype : pr_dtype_find("f32", NULL)};
    if (!pr_keys_read(reader, map, gemm_keys, &fields, error)) {
        return false;
    }
    pr_gemm *gemm = &workload->gemm;
    *gemm = fields.gemm;
    gemm->transpose_a = pr_layout_choices[fields.layout][0] == 'T';
    gemm->transpose_b = pr_layout_choices[fields.layout][1] == 'T';
    if (!gemm->m || !gemm->n || !gemm->k || MAX(gemm->m, MAX(gemm->n, gemm->k)) > G_MAXINT) {
        return pr_fail_at(error, map->origin, "gemm needs m, n and k, each below 2**31");
    }
    if (!pr_dtype_is_float(gemm->dtype) || gemm->dtype->size < 2) {
        return pr_fail_at(error, map->origin, "gemm takes f64, f32, f16 or bf16, not %s",
                          gemm->dtype->name);
    }
    return make_matrices(map, &fields, workload, error);
}

bool pr_copy_read(const pr_reader *reader, const pr_node *map, pr_workload *workload,
                  GError **error) {
    const pr_node *node = pr_key_value(map, "bytes");
    int64_t bytes = 0;
    if (!node) {
        return pr_fail_at(error, map->origin, "copy needs 'bytes', the size of each buffer");
    }
    if (!pr_read_positive(reader, NULL, node, &bytes, error)) {
        return false;
    }
    workload->copy_bytes = (size_t)bytes;
    pr_param buffer = {.origin = map->origin,
                       .name = "src",
                       .dtype = pr_dtype_find("u8", NULL),
                       .shape = {1, {bytes}},
                       .init = {.kind = PR_INIT_UNIFORM, .high = 256}};
    if (!pr_param_lay_out(&buffer, error)) {
        return false;
    }
    g_array_append_val(workload->params, buffer);
    buffer.name = "dst";
    buffer.role = PR_OUTPUT;
    buffer.init = pr_init_default(buffer.dtype);
    g_array_append_val(workload->params, buffer);
    return true;
}
