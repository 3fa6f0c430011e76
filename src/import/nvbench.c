#include "import/nvbench.h"

#include "sheet/cell.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

/* In order of preference, where --value names none. */
static const char *const time_tags[] = {"nv/cold/time/gpu/mean", "nv/batch/time/gpu/mean",
                                        "nv/cpu_only/time/cpu/mean", NULL};

bool pr_nvbench_is(const json_t *root) {
    return json_is_array(json_object_get(root, "devices")) &&
           json_is_array(json_object_get(root, "benchmarks"));
}

static const json_t *find_item(const json_t *list, const char *key, const char *wanted) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_strcmp0(pr_json_text(json_array_get(list, i), key), wanted) == 0) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

/* The summary whose tag is the first `length` bytes of `tag` and then `ending`; NaN for none. */
static double summary(const json_t *state, const char *tag, size_t length, const char *ending) {
    g_autofree char *wanted = g_strdup_printf("%.*s%s", (int)length, tag, ending);
    const json_t *found = find_item(json_object_get(state, "summaries"), "tag", wanted);
    return pr_json_number(find_item(json_object_get(found, "data"), "name", "value"), "value");
}

static bool any_state_has(const json_t *states, const char *tag) {
    for (size_t i = 0; i < json_array_size(states); i++) {
        if (!isnan(summary(json_array_get(states, i), "", 0, tag))) {
            return true;
        }
    }
    return false;
}

static pr_point read_point(const json_t *state, const char *tag) {
    pr_point point = pr_point_empty(PR_SKIPPED);
    if (json_is_true(json_object_get(state, "is_skipped"))) {
        const char *reason = pr_json_text(state, "skip_reason");
        pr_point_fail(&point, PR_SKIPPED, reason ? reason : "no reason was given");
        return point;
    }
    double seconds = summary(state, "", 0, tag);
    size_t timer = (size_t)(strrchr(tag, '/') - tag);
    double noise =
        g_str_has_suffix(tag, "/mean") ? summary(state, tag, timer, "/stdev/relative") : NAN;
    point = pr_pivot_mean_point(seconds, seconds * noise);
    if (point.status == PR_OK) {
        bool on_cpu = g_str_has_prefix(tag, "nv/cpu_only/");
        const char *rates = on_cpu ? "nv/cpu_only/bw/" : "nv/cold/bw/";
        double rated = summary(state, "", 0, time_tags[on_cpu ? 2 : 0]);
        double samples = summary(state, tag, (size_t)(strstr(tag, "/time/") - tag), "/sample_size");
        pr_detail *detail = pr_point_edit(&point);
        detail->samples = samples >= 0 && samples < 0x1p53 ? (int64_t)samples : 0;
        detail->bytes = summary(state, rates, strlen(rates), "global/bytes_per_second") * rated;
        detail->items = summary(state, rates, strlen(rates), "item_rate") * rated;
    }
    return point;
}

static const json_t *device_of(const json_t *devices, const json_t *state) {
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (pr_json_number(json_array_get(devices, i), "id") == pr_json_number(state, "device")) {
            return json_array_get(devices, i);
        }
    }
    return NULL;
}

static bool has_one_device(const json_t *states) {
    const json_t *first = json_object_get(json_array_get(states, 0), "device");
    for (size_t i = 1; first && i < json_array_size(states); i++) {
        if (!json_equal(json_object_get(json_array_get(states, i), "device"), first)) {
            return false;
        }
    }
    return true;
}

/* Cards of one model are told apart by their numbers. */
static char *device_name(const json_t *devices, const json_t *state) {
    const char *name = pr_json_text(device_of(devices, state), "name");
    size_t alike = 0;
    for (size_t i = 0; name && i < json_array_size(devices); i++) {
        alike += g_strcmp0(pr_json_text(json_array_get(devices, i), "name"), name) == 0;
    }
    return alike == 1
               ? g_strdup(name)
               : g_strdup_printf("%s #%g", name ? name : "device", pr_json_number(state, "device"));
}

static void fill_device(pr_map *map, const json_t *device) {
    double bandwidth = pr_json_number(device, "global_memory_bus_bandwidth");
    pr_json_keep(map, "name", json_object_get(device, "name"));
    pr_json_keep(map, "sm_count", json_object_get(device, "number_of_sms"));
    pr_json_keep(map, "cache_bytes", json_object_get(device, "l2_cache_size"));
    if (bandwidth > 0) {
        pr_map_set(map, "peak_gbps", pr_value_float(bandwidth / 1e9));
    }
}

/* A range is stepped through by adding, which turns 0.0003 into 0.00030000000000000003. */
static pr_value *axis_number(const char *text) {
    g_autoptr(pr_value) value = pr_cell_x(text, false);
    if (value->kind != PR_FLOAT) {
        return g_steal_pointer(&value);
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return pr_cell_x(g_ascii_formatd(digits, sizeof digits, "%.13e", value->real), false);
}

/* Numbers are written as text, beside their type. */
static bool read_axes(const json_t *state, pr_map *x) {
    const json_t *axes = json_object_get(state, "axis_values");
    for (size_t i = 0; i < MIN(json_array_size(axes), PR_MOST_COLUMNS); i++) {
        const json_t *axis = json_array_get(axes, i);
        const char *text = pr_json_text(axis, "value");
        bool is_text = g_strcmp0(pr_json_text(axis, "type"), "string") == 0;
        pr_value *value =
            text && !is_text ? axis_number(text) : pr_json_value(json_object_get(axis, "value"));
        if (!value || !pr_json_text(axis, "name")) {
            pr_value_unref(value);
            return false;
        }
        pr_map_set(x, pr_json_text(axis, "name"), value);
    }
    return x->count == json_array_size(axes) &&
           (!json_is_object(axes) || json_object_size(axes) == 0);
}

static const char *choose_tag(const json_t *states, const char *wanted) {
    for (const char *const *tag = time_tags; !wanted && *tag; tag++) {
        wanted = any_state_has(states, *tag) ? *tag : NULL;
    }
    return wanted ? wanted : time_tags[0];
}

static bool read_benchmark(const json_t *benchmark, size_t index, const json_t *devices,
                           pr_pivot *pivot, const char *wanted, GError **error) {
    const char *name = pr_json_text(benchmark, "name");
    const json_t *states = json_object_get(benchmark, "states");
    const char *tag = choose_tag(states, wanted);
    bool one_device = has_one_device(states);
    char number[24];
    g_snprintf(number, sizeof number, "%zu", index);
    bool valid = name && (json_is_array(states) || json_is_null(states));
    for (size_t i = 0; valid && i < json_array_size(states); i++) {
        const json_t *state = json_array_get(states, i);
        g_autoptr(pr_map) x = pr_map_new();
        valid = read_axes(state, x);
        if (x->count == 0) {
            pr_map_set(x, "benchmark", pr_value_text(name));
        }
        pr_table *heading = NULL;
        pr_pivot_chart *chart =
            pr_pivot_chart_at(pivot, name, x, (const char *[]){number, NULL}, &heading);
        if (heading && g_str_has_suffix(tag, "/mean")) {
            pr_pivot_set_mean(heading);
        }
        if (heading && one_device) {
            fill_device(heading->device, device_of(devices, state));
        }
        g_autofree char *line = one_device
                                    ? g_strdup(strstr(tag, "/cpu/") ? "CPU time" : "GPU time")
                                    : device_name(devices, state);
        pr_pivot_add_at(chart, line, x, read_point(state, tag));
    }
    return valid ||
           pr_fail(error, PR_ERROR_INPUT,
                   "benchmark %zu is not laid out as in version 1 of nvbench's JSON; write "
                   "it again with a current nvbench",
                   index + 1);
}

static bool check_value(const json_t *benchmarks, const char *tag, GError **error) {
    for (size_t i = 0; tag && i < json_array_size(benchmarks); i++) {
        if (strstr(tag, "/time/") && !strstr(tag, "/relative") &&
            any_state_has(json_object_get(json_array_get(benchmarks, i), "states"), tag)) {
            return true;
        }
    }
    return !tag || pr_fail(error, PR_ERROR_INPUT,
                           "no state has a time with the tag '%s'; --value takes one such as %s",
                           tag, time_tags[1]);
}

bool pr_nvbench_read_time(const json_t *root, const char *tag, pr_input_file *input,
                          GError **error) {
    const json_t *benchmarks = json_object_get(root, "benchmarks");
    pr_input_file_role(input, "axes", PR_ROLE_X, "a chart for each benchmark");
    pr_input_file_role(input, "device", PR_ROLE_LINE, "where there are several");
    pr_input_file_role(input, tag ? tag : "the mean time", PR_ROLE_MEASURE,
                       "--value takes another");
    pr_input_file_role(input, "noise", PR_ROLE_SPREAD, "one standard deviation either side");
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    bool valid = check_value(benchmarks, tag, error);
    for (size_t i = 0; valid && i < json_array_size(benchmarks); i++) {
        valid = read_benchmark(json_array_get(benchmarks, i), i, json_object_get(root, "devices"),
                               pivot, tag, error);
    }
    if (!valid) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    if (!pr_pivot_finish(pivot, input, false, error)) {
        return false;
    }
    for (guint i = 0; i < input->tables->len; i++) {
        pr_pivot_set_time_unit(input->tables->pdata[i], pr_unit_find("s"), NULL);
    }
    return true;
}

bool pr_nvbench_read(const json_t *root, pr_input_file *input, GError **error) {
    return pr_nvbench_read_time(root, input->options->value, input, error);
}
