#include "sheet/explanation.h"

static const char *const names[PR_ROLE_COUNT] = {"undecided", "x",          "line",   "chart",
                                                 "label",     "measure",    "spread", "unit",
                                                 "status",    "row-number", "ignored"};

const char *pr_column_role_name(pr_column_role role) {
    return names[role];
}

bool pr_column_role_parse(const char *name, pr_column_role *role) {
    for (pr_column_role each = PR_ROLE_X; each < PR_ROLE_COUNT; each++) {
        if (g_str_equal(name, names[each])) {
            *role = each;
            return true;
        }
    }
    return false;
}

static void free_explained(void *data) {
    pr_explained *fact = data;
    g_free(fact->path);
    g_free(fact->column);
    g_free(fact->text);
    g_free(fact);
}

GPtrArray *pr_explanation_new(void) {
    return g_ptr_array_new_with_free_func(free_explained);
}
