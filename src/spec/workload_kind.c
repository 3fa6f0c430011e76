#include "spec/workload_kind.h"

#include "spec/mentions.h"
#include "spec/workload_keys.h"
#include <string.h>

/* The keys that say what to run. A workload has exactly one. */
static const struct {
    const char *key;
    pr_workload_kind kind;
} selectors[] = {
    {"source", PR_FUNCTION}, {"code", PR_FUNCTION}, {"library", PR_FUNCTION},
    {"plugin", PR_PLUGIN},   {"python", PR_PYTHON}, {"command", PR_COMMAND},
    {"formula", PR_FORMULA}, {"builtin", PR_GEMM},
};

static int selector_of(const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(selectors); i++) {
        if (g_str_equal(key, selectors[i].key)) {
            return (int)i;
        }
    }
    return -1;
}

/* The index in the map of the first selector from `start` on, or -1. */
static int find_selector(const pr_node *map, size_t start) {
    for (size_t i = start; i < map->count; i++) {
        if (map->items[i]->kind != PR_NODE_NULL && selector_of(map->keys[i]->text) >= 0) {
            return (int)i;
        }
    }
    return -1;
}

static pr_language language_of(const char *path) {
    static const char *const endings[] = {NULL, " .c ", " .cpp .cc .cxx .c++ .C .hpp ",
                                          " .cu .cuh ", " .hip "};
    const char *dot = strrchr(path, '.');
    g_autofree char *spaced = g_strconcat(" ", dot ? dot : "?", " ", NULL);
    for (pr_language language = PR_C; language <= PR_HIP; language++) {
        if (strstr(endings[language], spaced)) {
            return language;
        }
    }
    return PR_LANGUAGE_NONE;
}

static const char *text_of(const pr_reader *reader, const pr_node *node, GError **error) {
    return reader ? pr_reader_text(reader, node, error) : node->text ? node->text : "";
}

/* Reads one of `names`, giving its index; leaves `index` alone if the map lacks the key. */
static bool choose(const pr_reader *reader, const pr_node *map, const char *name,
                   const char *const *names, unsigned *index, GError **error) {
    const pr_node *node = pr_key_value(map, name);
    if (node && reader) {
        return pr_read_choice(reader, &(pr_key){.name = name, .choices = names}, node, index,
                              error);
    }
    for (unsigned i = 0; node && names[i]; i++) {
        *index = g_strcmp0(node->text, names[i]) == 0 ? i : *index;
    }
    return true;
}

/* Of several files, C++ counts before C, and GPU source before both. */
static bool read_language_of_files(const pr_reader *reader, const pr_node *files,
                                   pr_language *language, GError **error) {
    bool is_list = files && files->kind == PR_NODE_LIST;
    size_t count = is_list ? files->count : files != NULL;
    *language = PR_LANGUAGE_NONE;
    for (size_t i = 0; i < count; i++) {
        const char *path = text_of(reader, is_list ? files->items[i] : files, error);
        if (!path) {
            return false;
        }
        *language = MAX(*language, language_of(path));
    }
    return true;
}

static bool read_language(const pr_reader *reader, const pr_node *map, const pr_node *file,
                          pr_language *language, GError **error) {
    static const pr_language languages[] = {PR_C, PR_CXX, PR_CUDA, PR_HIP, PR_CXX};
    unsigned index = G_MAXUINT;
    if (!read_language_of_files(reader, file, language, error) ||
        !choose(reader, map, "language", pr_language_choices, &index, error)) {
        return false;
    }
    *language = index < G_N_ELEMENTS(languages) ? languages[index] : *language;
    return true;
}

static bool classify_code(const pr_reader *reader, const pr_node *map, pr_workload_kind *kind,
                          pr_language *language, GError **error) {
    unsigned from_host = 0;
    bool built = pr_key_value(map, "library") != NULL;
    if (!choose(reader, map, "launch", pr_launch_choices, &from_host, error) ||
        (!built && !read_language(reader, map, pr_key_value(map, "source"), language, error))) {
        return false;
    }
    if (reader && !built && *language == PR_LANGUAGE_NONE) {
        return pr_fail_at(error, map->origin,
                          "the language cannot be told; add language: c, c++, cuda or hip");
    }
    *kind = from_host ? PR_HOST_LAUNCH : *language >= PR_CUDA ? PR_KERNEL : PR_FUNCTION;
    return true;
}

bool pr_workload_classify(const pr_reader *reader, const pr_node *map, pr_workload_kind *kind,
                          pr_language *language, GError **error) {
    int first = find_selector(map, 0);
    if (first < 0) {
        return pr_fail_at(error, map->origin,
                          "the workload has nothing to run; give it source, code, library, "
                          "command, formula, builtin, plugin or python");
    }
    int second = find_selector(map, (size_t)first + 1);
    if (second >= 0) {
        return pr_fail_at(error, map->keys[second]->origin,
                          "a workload takes '%s' or '%s', not both; put one under workloads",
                          map->keys[first]->text, map->keys[second]->text);
    }
    *kind = selectors[selector_of(map->keys[first]->text)].kind;
    *language = PR_LANGUAGE_NONE;
    unsigned builtin = 0;
    switch (*kind) {
    case PR_FUNCTION:
        return classify_code(reader, map, kind, language, error);
    case PR_PLUGIN:
        return read_language(reader, map, map->items[first], language, error);
    case PR_GEMM:
        if (!choose(reader, map, "builtin", pr_builtin_choices, &builtin, error)) {
            return false;
        }
        *kind = builtin ? PR_COPY : PR_GEMM;
        return true;
    default:
        return true;
    }
}

typedef bool key_filter(const char *key, const pr_node *changes, pr_workload_kind kind);

static pr_node *overlay(const pr_node *base, const pr_node *changes, key_filter *inherits,
                        pr_workload_kind kind) {
    pr_node *merged = pr_node_new(PR_NODE_MAP, changes->origin);
    for (size_t i = 0; i < base->count; i++) {
        if (inherits(base->keys[i]->text, changes, kind)) {
            pr_node_put(merged, base->keys[i], base->items[i]);
        }
    }
    for (size_t i = 0; i < changes->count; i++) {
        const pr_node *value = changes->items[i];
        const pr_node *timing =
            g_str_equal(changes->keys[i]->text, "timing") ? pr_node_get(merged, "timing") : NULL;
        bool adds = timing && timing->kind == PR_NODE_MAP && value->kind == PR_NODE_MAP;
        g_autoptr(pr_node) own = adds ? pr_maps_merge(timing, value) : pr_node_ref(value);
        pr_node_put(merged, changes->keys[i], own);
    }
    return merged;
}

/* Everything but what `changes` replaces under another name. */
static bool not_replaced(const char *key, const pr_node *changes,
                         pr_workload_kind kind G_GNUC_UNUSED) {
    if (selector_of(key) >= 0) {
        return find_selector(changes, 0) < 0;
    }
    if (g_str_equal(key, "language")) {
        return find_selector(changes, 0) < 0 || pr_key_value(changes, "code");
    }
    if (g_str_equal(key, "returns")) {
        return !pr_key_value(changes, "steps");
    }
    return !g_str_equal(key, "steps") || !pr_key_value(changes, "function");
}

static bool fits_kind(const char *key, const pr_node *changes, pr_workload_kind kind) {
    const pr_key *row = pr_keys_find(pr_workload_keys, key);
    return row && row->kinds & (1U << kind) && not_replaced(key, changes, kind);
}

static bool only_params(const char *key, const pr_node *changes, pr_workload_kind kind) {
    return g_str_equal(key, "params") && fits_kind(key, changes, kind);
}

pr_node *pr_workload_merge(const pr_reader *reader, const pr_node *base, const pr_node *changes,
                           GError **error) {
    g_autoptr(pr_node) all = overlay(base, changes, not_replaced, PR_KERNEL);
    if (find_selector(all, 0) < 0) {
        return g_steal_pointer(&all);
    }
    pr_workload_kind kind = PR_KERNEL;
    pr_language language = PR_LANGUAGE_NONE;
    if (!pr_workload_classify(reader, all, &kind, &language, error)) {
        return NULL;
    }
    pr_workload_kind base_kind = kind;
    if (find_selector(base, 0) >= 0 &&
        !pr_workload_classify(reader, base, &base_kind, &language, error)) {
        return NULL;
    }
    if (kind == base_kind && find_selector(base, 0) >= 0) {
        return g_steal_pointer(&all);
    }
    bool runs_another = kind != base_kind && find_selector(changes, 0) >= 0;
    return overlay(base, changes, runs_another ? only_params : fits_kind, kind);
}

static gboolean is_peak(void *name, void *value G_GNUC_UNUSED, void *unused G_GNUC_UNUSED) {
    return g_str_has_prefix(name, "peak_");
}

pr_wants pr_workload_wants(const pr_node *map) {
    pr_workload_kind kind = PR_FORMULA;
    pr_language language = PR_LANGUAGE_NONE;
    if (!pr_workload_classify(NULL, map, &kind, &language, NULL) || kind == PR_COMMAND) {
        return PR_WANTS_NOTHING;
    }
    bool has_grid = kind != PR_PYTHON && pr_key_value(map, "grid");
    if (language >= PR_CUDA || kind == PR_HOST_LAUNCH || has_grid) {
        return language == PR_HIP ? PR_WANTS_HIP : PR_WANTS_GPU;
    }
    if (kind == PR_FORMULA) {
        g_autoptr(pr_name_set) names = pr_names_mentioned(pr_key_value(map, "formula"));
        return g_hash_table_find(names, is_peak, NULL) ? PR_WANTS_GPU_IF_ANY : PR_WANTS_NOTHING;
    }
    return kind == PR_FUNCTION || kind == PR_PLUGIN ? PR_WANTS_CPU : PR_WANTS_GPU_IF_ANY;
}
