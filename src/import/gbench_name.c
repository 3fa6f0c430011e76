#include "import/gbench_name.h"

#include "sheet/cell.h"
#include <string.h>

/* A map is searched linearly. Arguments past this many stay in the name. */
enum { MOST_ARGUMENTS = 64 };

/* These say how a benchmark was run, and are no part of a sweep. */
static bool is_setting(const char *key) {
    static const char *const keys[] = {"iterations", "repeats", "min_time", "min_warmup_time",
                                       NULL};
    return g_strv_contains(keys, key);
}

static bool is_number(const char *text) {
    pr_digits digits;
    return pr_digits_parse(text, &digits);
}

char *pr_gbench_without_settings(const char *name) {
    static const char *const clocks[] = {"real_time", "process_time", "manual_time", NULL};
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GString *rest = g_string_new(parts[0]);
    for (size_t i = 1; parts[0] && parts[i]; i++) {
        g_autofree char *key = g_strndup(parts[i], strcspn(parts[i], ":"));
        if (!g_strv_contains(clocks, parts[i]) && !(strchr(parts[i], ':') && is_setting(key))) {
            g_string_append_printf(rest, "/%s", parts[i]);
        }
    }
    return g_string_free(rest, FALSE);
}

char *pr_gbench_split_name(const char *name, pr_map *x) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GString *rest = g_string_new(parts[0]);
    size_t unnamed = 0;
    for (size_t i = 1; parts[0] && parts[i]; i++) {
        unnamed += is_number(parts[i]);
    }
    for (size_t i = 1, place = 0; parts[0] && parts[i]; i++) {
        const char *colon = strrchr(parts[i], ':');
        const char *value = colon ? colon + 1 : parts[i];
        place += is_number(parts[i]);
        g_autofree char *key = colon         ? g_strndup(parts[i], (size_t)(colon - parts[i]))
                               : unnamed > 1 ? g_strdup_printf("arg%zu", place)
                                             : g_strdup("arg");
        if (is_number(value) && *key && !is_setting(key) && !pr_map_get(x, key) &&
            x->count < MOST_ARGUMENTS) {
            pr_map_set(x, key, pr_cell_x(value, true));
        } else {
            g_string_append_printf(rest, "/%s", parts[i]);
        }
    }
    return g_string_free(rest, FALSE);
}
