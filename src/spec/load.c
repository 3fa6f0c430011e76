#include "spec/load.h"

#include "spec/blanks.h"
#include "spec/case.h"
#include "spec/measure_keys.h"
#include "spec/names.h"
#include "spec/overrides.h"
#include "spec/timing_keys.h"
#include "spec/workload_keys.h"
#include "spec/yaml.h"
#include <string.h>

const pr_key pr_benchmark_keys[] = {
    {.name = "plot_name"},
    {.name = "x_names"},
    {.name = "x_vals"},
    {.name = "line_arg"},
    {.name = "line_vals"},
    {.name = "line_names"},
    {.name = "styles"},
    {.name = "args"},
    {.name = "xlabel"},
    {.name = "ylabel"},
    {.name = "x_log"},
    {.name = "y_log"},
    {.name = "plot_x"},
    {.name = "guides"},
    {.name = "kind"},
    {.name = "theme"},
    {.name = "title"},
    {.name = "subtitle"},
    {.name = "footer"},
    {.name = "x_lim"},
    {.name = "y_lim"},
    {.name = "x_ticks"},
    {.name = "font"},
    {.name = "font_size"},
    {.name = "memory_roof"},
    {.name = "compute_roof"},
    {.name = "bytes"},
    {.name = "flops"},
    {.name = "items"},
    {.name = "y"},
    {.name = "better", .choices = pr_better_choices},
    {.name = "peak_dtype"},
    {.name = "quantiles"},
    {.name = "return_mode", .choices = pr_return_mode_choices},
    {.name = "matrix"},
    {.name = "baseline"},
    {.name = "skip_if"},
    {.name = "env"},
    {.name = "device"},
    {.name = "build"},
    {.name = "harness"},
    {.name = "leak_limit"},
    {.name = "expect"},
    {.name = "measures", .keys = pr_measure_keys},
    {.name = "timing", .keys = pr_timing_keys},
    {.name = "verify", .keys = pr_verify_keys},
    {.name = "workload", .keys = pr_workload_keys},
    {.name = "workloads", .keys = pr_workload_keys, .named = true},
    {.name = "tune", .keys = pr_tune_keys},
    {.name = "benchmarks"},
    {0},
};

/* The keys whose value is a map. Under `benchmarks`, the first four add to their defaults. */
static const char *const map_keys[] = {"args",   "env",    "timing", "workloads", "workload",
                                       "matrix", "verify", "tune",   NULL};
enum { MERGED_KEYS = 4 };

static bool check_shape(const pr_node *map, GError **error) {
    if (map->kind != PR_NODE_MAP) {
        return pr_fail_at(error, map->origin,
                          "a benchmark is a map of keys such as x_names, x_vals and workload; "
                          "'perf_report init' writes one to start from");
    }
    for (const char *const *key = map_keys; *key; key++) {
        const pr_node *value = pr_key_value(map, *key);
        if (value && value->kind != PR_NODE_MAP) {
            return pr_fail_at(error, value->origin, "'%s' takes a map, as in %s: {NAME: VALUE}",
                              *key, *key);
        }
    }
    const pr_node *lines = pr_key_value(map, "workloads");
    for (size_t i = 0; lines && i < lines->count; i++) {
        if (lines->items[i]->kind != PR_NODE_MAP) {
            return pr_reader_expected(lines->items[i], "a map of workload keys", NULL, error);
        }
    }
    return pr_keys_check(map, pr_benchmark_keys, error);
}

static pr_node *with_defaults(const pr_node *defaults, const pr_node *own, GError **error) {
    if (!check_shape(own, error)) {
        return NULL;
    }
    if (pr_node_key(own, "benchmarks")) {
        pr_fail_at(error, pr_node_key(own, "benchmarks")->origin,
                   "'benchmarks' lists do not nest; share keys through an anchor and <<");
        return NULL;
    }
    g_autoptr(pr_node) merged = pr_maps_merge(defaults, own);
    for (size_t i = 0; i <= MERGED_KEYS; i++) {
        const pr_node *base = pr_key_value(defaults, map_keys[i]);
        const pr_node *changes = pr_key_value(own, map_keys[i]);
        if (base && changes) {
            g_autoptr(pr_node) both = i < MERGED_KEYS
                                          ? pr_maps_merge(base, changes)
                                          : pr_workload_merge(NULL, base, changes, error);
            if (!both) {
                return NULL;
            }
            pr_node_put(merged, pr_node_key(own, map_keys[i]), both);
        }
    }
    return g_steal_pointer(&merged);
}

static pr_wants most_wanted(const pr_node *node) {
    const pr_node *base = pr_key_value(node, "workload");
    const pr_node *lines = pr_key_value(node, "workloads");
    pr_wants wants = base ? pr_workload_wants(base) : PR_WANTS_NOTHING;
    for (size_t i = 0; lines && i < lines->count; i++) {
        g_autoptr(pr_node) line = base ? pr_workload_merge(NULL, base, lines->items[i], NULL)
                                       : pr_node_ref(lines->items[i]);
        wants = line ? MAX(wants, pr_workload_wants(line)) : wants;
    }
    return wants;
}

static void benchmark_free(void *pointer) {
    pr_benchmark *benchmark = pointer;
    pr_node_unref(benchmark->node);
    g_strfreev(benchmark->x_names);
    g_array_unref(benchmark->arg_order);
    g_free(benchmark);
}

static bool add_benchmark(pr_spec *spec, const pr_node *written, const pr_overrides *overrides,
                          GError **error) {
    pr_node *node = pr_overrides_apply(overrides, written, error);
    if (!node) {
        return false;
    }
    pr_benchmark *benchmark = g_new(pr_benchmark, 1);
    *benchmark = (pr_benchmark){.spec = spec,
                                .index = spec->benchmarks->len,
                                .node = node,
                                .arg_order = g_array_new(FALSE, FALSE, sizeof(size_t))};
    g_ptr_array_add(spec->benchmarks, benchmark);
    if (spec->may_have_blanks && !pr_blanks_check(node, error)) {
        return false;
    }
    if (!check_shape(node, error) || !pr_names_read(benchmark, error)) {
        return false;
    }
    benchmark->wants = most_wanted(node);
    return true;
}

static bool add_document(pr_spec *spec, const pr_node *root, const pr_overrides *overrides,
                         GError **error) {
    if (!check_shape(root, error)) {
        return false;
    }
    const pr_node *list = pr_node_get(root, "benchmarks");
    if (!list) {
        return add_benchmark(spec, root, overrides, error);
    }
    if (list->kind != PR_NODE_LIST || list->count == 0) {
        return pr_fail_at(error, list->origin, "expected a list of benchmarks, each after a dash");
    }
    for (size_t i = 0; i < list->count; i++) {
        g_autoptr(pr_node) node = with_defaults(root, list->items[i], error);
        if (!node || !add_benchmark(spec, node, overrides, error)) {
            return false;
        }
    }
    return true;
}

pr_spec *pr_spec_parse(const char *text, const char *path, const pr_overrides *overrides,
                       GError **error) {
    g_autoptr(GPtrArray) documents = pr_yaml_parse(text, path, error);
    if (!documents) {
        return NULL;
    }
    if (documents->len == 0) {
        pr_fail_at(error, (pr_origin){path, 1, 1},
                   "the description is empty; 'perf_report init' writes one to start from");
        return NULL;
    }
    g_autoptr(pr_spec) spec = g_new0(pr_spec, 1);
    spec->path = g_strdup(path);
    spec->text = g_strdup(text);
    spec->may_have_blanks = strstr(text, PR_BLANK) != NULL;
    spec->benchmarks = g_ptr_array_new_with_free_func(benchmark_free);
    pr_reader_cache_init(&spec->cache, path,
                         overrides && overrides->side ? overrides->side : pr_side_entered());
    for (guint i = 0; i < documents->len; i++) {
        if (!add_document(spec, documents->pdata[i], overrides, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&spec);
}

pr_spec *pr_spec_load(const char *path, const pr_overrides *overrides, GError **error) {
    g_autofree char *text = pr_yaml_read(path, error);
    return text ? pr_spec_parse(text, path, overrides, error) : NULL;
}

void pr_spec_free(pr_spec *spec) {
    if (spec) {
        g_ptr_array_unref(spec->benchmarks);
        pr_reader_cache_clear(&spec->cache);
        g_free(spec->path);
        g_free(spec->text);
        g_free(spec);
    }
}

GPtrArray *pr_specs_load(const char *const *paths, const pr_overrides *overrides, GError **error) {
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)pr_spec_free);
    for (; *paths; paths++) {
        pr_spec *spec = pr_spec_load(*paths, overrides, error);
        if (!spec) {
            return NULL;
        }
        g_ptr_array_add(specs, spec);
    }
    return pr_overrides_check(overrides, specs, error) ? g_steal_pointer(&specs) : NULL;
}
