#include "import/nvbench_cells.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS = 256, LARGEST_EXPONENT = 62 };

static const struct {
    const char *column;
    const char *tag, *cpu_only_tag;
    bool is_time;
} summaries[] = {
    {"GPU Time", "nv/cold/time/gpu", "nv/cold/time/gpu", true},
    {"CPU Time", "nv/cold/time/cpu", "nv/cpu_only/time/cpu", true},
    {"Batch GPU", "nv/batch/time/gpu", "nv/batch/time/gpu", true},
    {"Elem/s", "nv/cold/bw/item_rate", "nv/cpu_only/bw/item_rate", false},
    {"GlobalMem BW", "nv/cold/bw/global/bytes_per_second", "nv/cpu_only/bw/global/bytes_per_second",
     false},
};

static const struct {
    const char *name;
    double scale;
} rate_units[] = {{"", 1},           {"K", 1e3},       {"k", 1e3},     {"M", 1e6},
                  {"m", 1e6},        {"G", 1e9},       {"b", 1e9},     {"T", 1e12},
                  {"P", 1e15},       {"B/s", 1},       {"KB/s", 1e3},  {"MB/s", 1e6},
                  {"GB/s", 1e9},     {"TB/s", 1e12},   {"PB/s", 1e15}, {"KiB/s", 0x1p10},
                  {"MiB/s", 0x1p20}, {"GiB/s", 0x1p30}};

char **pr_nvbench_split_row(const char *text) {
    g_autofree char *inner = g_strdup(strchr(text, '|') + 1);
    inner[strlen(inner) - g_str_has_suffix(inner, "|")] = '\0';
    char **cells = g_strsplit(inner, "|", MOST_CELLS);
    for (char **cell = cells; *cell; cell++) {
        g_strstrip(*cell);
    }
    return cells;
}

void pr_nvbench_add_axis(json_t *state, const char *name, const char *cell) {
    char *end = NULL;
    guint64 exponent = g_str_has_prefix(cell, "2^") ? g_ascii_strtoull(cell + 2, &end, 10) : 0;
    bool is_power = end && end > cell + 2 && exponent <= LARGEST_EXPONENT &&
                    (!*end || g_str_has_prefix(end, " = "));
    g_autofree char *value =
        is_power ? g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)1 << exponent) : g_strdup(cell);
    json_array_append_new(json_object_get(state, "axis_values"),
                          json_pack("{ss ss}", "name", name, "value", value));
}

/* In seconds, or in bytes or items a second. NaN for other text. */
static double figure_of(const char *cell, bool is_time) {
    char *end = NULL;
    double number = g_ascii_strtod(cell, &end);
    if (end == cell) {
        return NAN;
    }
    end += strspn(end, " ");
    if (is_time) {
        const pr_unit *unit = pr_unit_find(end);
        bool is_known = unit && unit->quantity == PR_TIME && g_ascii_isalpha(*end);
        return is_known ? number * unit->scale : NAN;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rate_units); i++) {
        if (g_str_equal(end, rate_units[i].name)) {
            return number * rate_units[i].scale;
        }
    }
    return NAN;
}

static int kind_of(const char *name) {
    for (size_t i = 0; name && i < G_N_ELEMENTS(summaries); i++) {
        if (g_ascii_strcasecmp(name, summaries[i].column) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static void add_summary(json_t *state, const char *tag, const char *ending, double value) {
    if (isfinite(value)) {
        json_array_append_new(json_object_get(state, "summaries"),
                              json_pack("{s:s+ s:[{s:s s:f}]}", "tag", tag, ending, "data", "name",
                                        "value", "value", value));
    }
}

const char *pr_nvbench_add_summaries(json_t *state, char *const *names, char *const *cells) {
    bool has_gpu = g_strv_contains((const char *const *)names, summaries[0].column);
    for (size_t i = 0; names[i]; i++) {
        int kind = kind_of(names[i]);
        if (kind < 0 || !*cells[i]) {
            continue;
        }
        const char *tag = has_gpu ? summaries[kind].tag : summaries[kind].cpu_only_tag;
        bool is_time = summaries[kind].is_time;
        double figure = figure_of(cells[i], is_time);
        if (is_time && isnan(figure)) {
            return cells[i];
        }
        add_summary(state, tag, is_time ? "/mean" : "", figure);
        if (g_strcmp0(names[i + 1], "Noise") == 0 && g_str_has_suffix(cells[i + 1], "%")) {
            add_summary(state, tag, "/stdev/relative", g_ascii_strtod(cells[i + 1], NULL) / 100);
        }
    }
    return NULL;
}

char *pr_nvbench_column_tag(const char *name) {
    int kind = kind_of(name);
    return kind < 0 ? g_strdup(name) : g_strconcat(summaries[kind].tag, "/mean", NULL);
}
