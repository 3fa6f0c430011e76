#include "import/params.h"

#include "sheet/cell.h"
#include "sheet/spelt.h"

typedef struct {
    GPtrArray *values;
    size_t numbers;
    bool is_weighed, keeps_spelling;
} param;

struct pr_params {
    GHashTable *by_key;
};

static void free_param(void *data) {
    g_ptr_array_unref(((param *)data)->values);
    g_free(data);
}

pr_params *pr_params_new(void) {
    pr_params *params = g_new(pr_params, 1);
    params->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_param);
    return params;
}

void pr_params_free(pr_params *params) {
    g_hash_table_unref(params->by_key);
    g_free(params);
}

static param *param_of(pr_params *params, const char *group, const char *key) {
    g_autofree char *both = g_strconcat(group, "\xFF", key, NULL);
    param *found = g_hash_table_lookup(params->by_key, both);
    if (!found) {
        found = g_new0(param, 1);
        found->values = g_ptr_array_new();
        g_hash_table_insert(params->by_key, g_steal_pointer(&both), found);
    }
    return found;
}

bool pr_starts_as_number(const char *text) {
    text += *text == '-';
    return g_ascii_isdigit(text[*text == '.']);
}

void pr_params_record(pr_params *params, const char *group, const char *key, const char *value) {
    param *known = param_of(params, group, key);
    g_ptr_array_add(known->values, (char *)value);
    known->numbers += pr_starts_as_number(value);
}

bool pr_params_is_x(pr_params *params, const char *group, const char *key) {
    const param *known = param_of(params, group, key);
    return 2 * known->numbers >= known->values->len;
}

pr_value *pr_params_x(pr_params *params, const char *group, const char *key, const char *value) {
    param *known = param_of(params, group, key);
    if (!known->is_weighed) {
        known->keeps_spelling = pr_cells_keep_spelling(
            key, (const char *const *)known->values->pdata, known->values->len);
        known->is_weighed = true;
    }
    return known->keeps_spelling ? pr_value_text(value) : pr_cell_x(value, false);
}
