#include "import/kernel_name.h"

#include <glib.h>
#include <string.h>

char *pr_kernel_without_arguments(const char *signature) {
    const char *start = signature + (g_str_has_prefix(signature, "void ") ? strlen("void ") : 0);
    size_t length = strlen(start);
    int depth = 0;
    for (size_t i = g_str_has_suffix(start, ")") ? length : 0; i-- > 1;) {
        depth += (start[i] == ')') - (start[i] == '(');
        if (depth == 0) {
            return g_strchomp(g_strndup(start, i));
        }
    }
    return g_strdup(start);
}
