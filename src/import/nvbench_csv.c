#include "import/nvbench_csv.h"

#include "import/listing.h"
#include "import/nvbench.h"
#include "sheet/cell.h"
#include <math.h>
#include <string.h>

enum { MOST_DEVICES = 256 };

static const struct {
    const char *column;
    const char *tag, *cpu_only_tag;
} summaries[] = {
    {"GPU Time (sec)", "nv/cold/time/gpu", NULL},
    {"CPU Time (sec)", "nv/cold/time/cpu", "nv/cpu_only/time/cpu"},
    {"Batch GPU (sec)", "nv/batch/time/gpu", NULL},
    {"Elem/s (elem/sec)", "nv/cold/bw/item_rate", "nv/cpu_only/bw/item_rate"},
    {"GlobalMem BW (bytes/sec)", "nv/cold/bw/global/bytes_per_second",
     "nv/cpu_only/bw/global/bytes_per_second"},
};

bool pr_nvbench_csv_is(const pr_sheet *sheet) {
    return pr_sheet_has(sheet,
                        (const char *[]){"Benchmark", "Device", "Device Name", "Skipped", NULL});
}

typedef struct {
    const pr_sheet *sheet;
    size_t benchmark, device, device_name, skipped;
    int *kinds; /* for each column, its place in `summaries`, or -1 */
} layout;

/* A name that repeats has a number after it: "Noise (2)". */
static bool is_named(const char *name, const char *wanted) {
    size_t length = strlen(wanted);
    return g_ascii_strncasecmp(name, wanted, length) == 0 && (!name[length] || name[length] == ' ');
}

static bool may_be_axis(const layout *from, size_t column) {
    static const char *const signs[] = {" (pow2)", " (sec)", "/sec)", " (bytes)", " (%)"};
    g_autofree char *name = g_ascii_strdown(from->sheet->names[column], -1);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (strstr(name, signs[i])) {
            return false;
        }
    }
    return *name && column != from->benchmark && column != from->device &&
           column != from->device_name && column != from->skipped && !is_named(name, "Noise") &&
           !is_named(name, "Samples") && !is_named(name, "BWUtil");
}

/* How many groups the rows fall into once this column divides `groups`, which it updates. */
static guint divide(const pr_sheet *sheet, const GArray *rows, size_t column, guint *groups) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        char *key = g_strdup_printf("%u %s", groups[i],
                                    pr_sheet_cell(sheet, g_array_index(rows, size_t, i), column));
        guint known = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key));
        groups[i] = known ? known : g_hash_table_size(seen) + 1;
        g_hash_table_insert(seen, key, GUINT_TO_POINTER(groups[i]));
    }
    return g_hash_table_size(seen);
}

typedef struct {
    bool is_filled, is_constant;
} cells;

static cells look_at(const pr_sheet *sheet, const GArray *rows, size_t column) {
    const char *first = pr_sheet_cell(sheet, g_array_index(rows, size_t, 0), column);
    cells found = {true, true};
    for (guint i = 0; i < rows->len; i++) {
        const char *cell = pr_sheet_cell(sheet, g_array_index(rows, size_t, i), column);
        found.is_filled &= *cell != '\0';
        found.is_constant &= g_str_equal(cell, first);
    }
    return found;
}

/* The first benchmark's axes stand before "Skipped". Those that later benchmarks bring stand after
 * it, each before any summaries of their own: they are axes until the rows are told apart. */
static GArray *find_axes(const layout *from, const GArray *rows) {
    const pr_sheet *sheet = from->sheet;
    GArray *axes = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree guint *groups = g_new0(guint, rows->len);
    guint count = divide(sheet, rows, from->device, groups);
    for (size_t i = 0; i < sheet->column_count; i++) {
        cells found = may_be_axis(from, i) ? look_at(sheet, rows, i) : (cells){0};
        if (!found.is_filled) {
            continue;
        }
        const char *first = pr_sheet_cell(sheet, g_array_index(rows, size_t, 0), i);
        bool is_first_ones = *pr_sheet_cell(sheet, 0, i) != '\0';
        bool is_fixed = found.is_constant && (rows->len > 1 || !strchr(first, '.'));
        bool is_needed = count < rows->len && !(is_first_ones && strchr(first, '.'));
        if (i < from->skipped || is_needed || (is_fixed && !is_first_ones)) {
            count = divide(sheet, rows, i, groups);
            g_array_append_val(axes, i);
        }
    }
    return axes;
}

static void add_summary(json_t *list, const char *tag, const char *ending, double value) {
    if (isfinite(value)) {
        json_array_append_new(list, json_pack("{s:s+ s:[{s:s s:f}]}", "tag", tag, ending, "data",
                                              "name", "value", "value", value));
    }
}

/* A time's noise is in the column after it. */
static bool read_summary(const layout *from, size_t row, size_t column, bool has_gpu, json_t *list,
                         GError **error) {
    const pr_sheet *sheet = from->sheet;
    const char *other = summaries[from->kinds[column]].cpu_only_tag;
    const char *tag = has_gpu || !other ? summaries[from->kinds[column]].tag : other;
    const char *next = sheet->names[column + 1];
    bool is_time = strstr(tag, "/time/") != NULL;
    double value = NAN;
    double noise = NAN;
    if (!pr_sheet_number(sheet, row, column, &value, NULL, error)) {
        return false;
    }
    if (is_time && next && is_named(next, "Noise") &&
        !pr_sheet_number(sheet, row, column + 1, &noise, NULL, error)) {
        return false;
    }
    add_summary(list, tag, is_time ? "/mean" : "", value);
    add_summary(list, tag, "/stdev/relative", next && strstr(next, "(%)") ? noise / 100 : noise);
    return true;
}

static json_t *read_state(const layout *from, size_t row, const GArray *axes, GError **error) {
    const pr_sheet *sheet = from->sheet;
    bool is_skipped = g_ascii_strcasecmp(pr_sheet_cell(sheet, row, from->skipped), "yes") == 0;
    g_autoptr(json_t) state =
        json_pack("{ss sb s[] s[]}", "device", pr_sheet_cell(sheet, row, from->device),
                  "is_skipped", is_skipped, "axis_values", "summaries");
    for (guint i = 0; i < axes->len; i++) {
        size_t column = g_array_index(axes, size_t, i);
        json_array_append_new(json_object_get(state, "axis_values"),
                              json_pack("{ss ss}", "name", sheet->names[column], "value",
                                        pr_sheet_cell(sheet, row, column)));
    }
    bool has_gpu = false;
    for (size_t i = 0; i < sheet->column_count; i++) {
        has_gpu |= from->kinds[i] == 0 && *pr_sheet_cell(sheet, row, i);
    }
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (from->kinds[i] >= 0 &&
            !read_summary(from, row, i, has_gpu, json_object_get(state, "summaries"), error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&state);
}

static bool add_benchmark(const layout *from, const GArray *rows, json_t *list, GError **error) {
    g_autoptr(GArray) axes = find_axes(from, rows);
    const char *name = pr_sheet_cell(from->sheet, g_array_index(rows, size_t, 0), from->benchmark);
    json_t *states = json_array();
    json_array_append_new(list, json_pack("{ss so}", "name", pr_cell_text(name), "states", states));
    for (guint i = 0; i < rows->len; i++) {
        json_t *state = read_state(from, g_array_index(rows, size_t, i), axes, error);
        if (!state) {
            return false;
        }
        json_array_append_new(states, state);
    }
    return true;
}

/* An array of the rows of each benchmark. Also lists the devices. */
static GPtrArray *group_rows(const layout *from, json_t *devices) {
    GPtrArray *benchmarks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < from->sheet->row_count; row++) {
        char *name = (char *)pr_sheet_cell(from->sheet, row, from->benchmark);
        char *id = (char *)pr_sheet_cell(from->sheet, row, from->device);
        GArray *rows = g_hash_table_lookup(by_name, name);
        if (!rows) {
            g_ptr_array_add(benchmarks, rows = g_array_new(FALSE, FALSE, sizeof(size_t)));
            g_hash_table_insert(by_name, name, rows);
        }
        g_array_append_val(rows, row);
        if (g_hash_table_add(ids, id) && json_array_size(devices) < MOST_DEVICES) {
            json_array_append_new(devices,
                                  json_pack("{ss ss}", "id", id, "name",
                                            pr_sheet_cell(from->sheet, row, from->device_name)));
        }
    }
    return benchmarks;
}

static int kind_of(const char *name) {
    for (size_t i = 0; name && i < G_N_ELEMENTS(summaries); i++) {
        if (is_named(name, summaries[i].column)) {
            return (int)i;
        }
    }
    return -1;
}

bool pr_nvbench_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    if (!pr_check_result_count(sheet->row_count, input, error) ||
        !pr_check_no_total(sheet, error)) {
        return false;
    }
    g_autofree int *kinds = g_new(int, sheet->column_count);
    for (size_t i = 0; i < sheet->column_count; i++) {
        kinds[i] = kind_of(sheet->names[i]);
    }
    layout from = {sheet,
                   (size_t)pr_sheet_find(sheet, "Benchmark"),
                   (size_t)pr_sheet_find(sheet, "Device"),
                   (size_t)pr_sheet_find(sheet, "Device Name"),
                   (size_t)pr_sheet_find(sheet, "Skipped"),
                   kinds};
    g_autoptr(json_t) root = json_pack("{s[] s[]}", "devices", "benchmarks");
    g_autoptr(GPtrArray) benchmarks = group_rows(&from, json_object_get(root, "devices"));
    for (guint i = 0; i < benchmarks->len; i++) {
        if (!add_benchmark(&from, benchmarks->pdata[i], json_object_get(root, "benchmarks"),
                           error)) {
            return false;
        }
    }
    int kind = kind_of(input->options->value);
    g_autofree char *tag = kind < 0 ? NULL : g_strconcat(summaries[kind].tag, "/mean", NULL);
    return pr_nvbench_read_time(root, tag ? tag : input->options->value, input, error);
}
