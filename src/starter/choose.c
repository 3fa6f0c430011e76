#include "starter/choose.h"

#include <string.h>

enum { MOST_LISTED = 50 };

/* The candidates of a file are those of its highest rank. */
typedef enum { NEVER, DECLARED, PRIVATE, PUBLIC, MADE_FOR_TIMING } rank;

static rank rank_of(const pr_callable *callable) {
    if (callable->kind == PR_CALLABLE_DEVICE_FUNCTION || g_str_equal(callable->name, "main")) {
        return NEVER;
    }
    if (!callable->is_defined) {
        return DECLARED;
    }
    if (callable->kind == PR_CALLABLE_TRITON) {
        return callable->grid_axes > 0 ? MADE_FOR_TIMING : PRIVATE;
    }
    if (callable->kind == PR_CALLABLE_KERNEL || callable->kind == PR_CALLABLE_PYTHON_MAKER ||
        pr_callable_takes_stream(callable)) {
        return MADE_FOR_TIMING;
    }
    return callable->is_private ? PRIVATE : PUBLIC;
}

/* How well it answers to `name`; 0 for not at all. A definition beats its prototypes. */
static int match_of(const pr_callable *callable, const char *name) {
    name += g_str_has_prefix(name, "::") ? 2 : 0;
    if (!g_str_has_suffix(callable->name, name)) {
        return 0;
    }
    size_t front = strlen(callable->name) - strlen(name);
    if (front > 0 && callable->name[front - 1] != ':') {
        return 0;
    }
    return 1 + (front == 0) + 2 * callable->is_defined;
}

/* Those that best answer to `name`, or for NULL the candidates. Repeated prototypes count once. */
static GPtrArray *best_of(const pr_callables *callables, const char *name) {
    GPtrArray *best = g_ptr_array_new();
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    int highest = 1;
    for (guint i = 0; i < callables->items->len; i++) {
        pr_callable *callable = &g_array_index(callables->items, pr_callable, i);
        int score = name ? match_of(callable, name) : (int)rank_of(callable);
        if (score > highest) {
            g_ptr_array_set_size(best, 0);
            highest = score;
        }
        bool is_new =
            callable->is_defined ? true : g_hash_table_add(declared, (char *)callable->name);
        if (score == highest && is_new) {
            g_ptr_array_add(best, callable);
        }
    }
    return best;
}

bool pr_callables_have(const pr_callables *callables, const char *name) {
    g_autoptr(GPtrArray) best = best_of(callables, name);
    return best->len > 0;
}

/* What a message offers: the candidates, and the functions that are only less likely. */
static GPtrArray *choices_of(const pr_callables *callables) {
    GPtrArray *choices = best_of(callables, NULL);
    rank highest = choices->len ? rank_of(choices->pdata[0]) : NEVER;
    for (int lower = (int)highest - 1; lower >= PRIVATE; lower--) {
        for (guint i = 0; i < callables->items->len; i++) {
            pr_callable *callable = &g_array_index(callables->items, pr_callable, i);
            if ((int)rank_of(callable) == lower) {
                g_ptr_array_add(choices, callable);
            }
        }
    }
    return choices;
}

static const char *noun_of(const pr_callable *callable) {
    if (callable->kind == PR_CALLABLE_KERNEL || callable->kind == PR_CALLABLE_TRITON) {
        return "kernel";
    }
    return pr_callable_takes_stream(callable) ? "launcher" : "function";
}

static char *list_of(const GPtrArray *candidates) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(candidates->len, MOST_LISTED); i++) {
        const pr_callable *callable = candidates->pdata[i];
        g_string_append_printf(out, "\n  %s (%s, line %d)", callable->name, noun_of(callable),
                               callable->line);
    }
    if (candidates->len > MOST_LISTED) {
        g_string_append_printf(out, "\n  and %u more", candidates->len - MOST_LISTED);
    }
    return g_string_free(out, FALSE);
}

static bool is_python(const pr_callable *callable) {
    return callable->kind >= PR_CALLABLE_TRITON;
}

/* Stops once there are too many. */
static void count_with_fields(const GArray *arguments, size_t *count) {
    for (guint i = 0; i < arguments->len && *count <= PR_MOST_ARGUMENTS; i++) {
        const pr_type *type = &pr_argument_at(arguments, i)->type;
        ++*count;
        if (type->kind == PR_TYPE_STRUCT && type->pointers == 0) {
            count_with_fields(type->fields, count);
        }
    }
}

static bool check_describable(const pr_callable *callable, const char *path, GError **error) {
    pr_origin origin = {path, callable->line, 0};
    if (callable->kind == PR_CALLABLE_DEVICE_FUNCTION) {
        return pr_fail_at(error, origin,
                          "%s is a __device__ function, which cannot be launched; name a "
                          "__global__ kernel that calls it",
                          callable->name);
    }
    size_t count = callable->settings->len + callable->symbols->len;
    count_with_fields(callable->arguments, &count);
    if (callable->is_variadic || count > PR_MOST_ARGUMENTS) {
        return pr_fail_at(error, origin,
                          "%s takes any number of arguments, or too many; write a function with a "
                          "short, fixed list that calls it, and name that",
                          callable->name);
    }
    return true;
}

static const pr_callable *choose_named(const pr_callables *callables, const char *name,
                                       const char *path, GError **error) {
    g_autoptr(GPtrArray) named = best_of(callables, name);
    if (named->len == 0) {
        g_autoptr(GPtrArray) choices = choices_of(callables);
        g_autofree char *list = list_of(choices);
        pr_fail(error, PR_ERROR_INPUT,
                "%s: it has no kernel or function named '%s' outside a class%s%s", path, name,
                *list ? "; choose one of:" : "", list);
        return NULL;
    }
    const pr_callable *last = named->pdata[named->len - 1];
    if (named->len > 1 && !is_python(last)) {
        g_autofree char *list = list_of(named);
        pr_fail(error, PR_ERROR_INPUT,
                "%s: '%s' has several definitions; give its namespace, or if it is overloaded, "
                "call it from a function with a name of its own:%s",
                path, name, list);
        return NULL;
    }
    return check_describable(last, path, error) ? last : NULL;
}

const pr_callable *pr_callables_choose(const pr_callables *callables, const char *name,
                                       const char *path, GError **error) {
    if (name) {
        return choose_named(callables, name, path, error);
    }
    g_autoptr(GPtrArray) candidates = best_of(callables, NULL);
    if (candidates->len == 1) {
        const pr_callable *only = candidates->pdata[0];
        return choose_named(callables, only->name, path, error);
    }
    g_autoptr(GPtrArray) choices = choices_of(callables);
    g_autofree char *list = list_of(choices);
    if (candidates->len == 0) {
        pr_fail(error, PR_ERROR_INPUT,
                "%s: no kernel or function to time was found in it; name the file that defines "
                "one. Methods, main and __device__ functions do not count",
                path);
    } else {
        pr_fail(error, PR_ERROR_INPUT, "%s: choose one of these with --from %s:NAME%s", path, path,
                list);
    }
    return NULL;
}
