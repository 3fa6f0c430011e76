#include "import/gbench.h"

#include "import/gbench_name.h"
#include "import/gbench_twins.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

enum { CROWDED_LINES = 12, MOST_WORDS_OF_STATISTIC = 6 };

typedef struct {
    const json_t *context;
    const char *value; /* the member that is plotted */
    bool by_family;
    const pr_unit *unit; /* of times: the first run's; NULL if the value is no time */
    bool mixed_units;
    GHashTable *runs; /* every run by its name; the last of its repetitions */
    pr_pivot *pivot;
} reading;

bool pr_gbench_is(const json_t *root) {
    return json_is_object(json_object_get(root, "context")) &&
           json_is_array(json_object_get(root, "benchmarks"));
}

static bool is_set(const json_t *run, const char *key) {
    const char *text = pr_json_text(run, key);
    return json_is_true(json_object_get(run, key)) ||
           (text && g_ascii_strcasecmp(text, "true") == 0);
}

static const json_t *sibling(const reading *from, const char *base, const char *suffix) {
    g_autofree char *name = g_strconcat(base, suffix, NULL);
    return g_hash_table_lookup(from->runs, name);
}

/* The CSV shows an aggregate only by its name, BASE_STATISTIC, and by having the number of
 * repetitions for its iterations. That tells BM_copy_p_90 from another benchmark, BM_copy_fast. */
static bool is_aggregate_of(const reading *from, const json_t *run, const char *base) {
    static const char *const usual[] = {"_mean", "_median", "_stddev", "_cv", NULL};
    const char *name = pr_json_text(run, "name");
    const json_t *mean = sibling(from, base, "_mean");
    if (!mean || !sibling(from, base, "_stddev")) {
        return false;
    }
    return g_strv_contains(usual, name + strlen(base)) ||
           (pr_json_number(run, "iterations") == pr_json_number(mean, "iterations") &&
            !sibling(from, name, "_mean"));
}

/* The name of the run that `run` sums up, or NULL. */
static char *aggregated_name(const reading *from, const json_t *run) {
    const char *type = pr_json_text(run, "run_type");
    if (type && !g_str_equal(type, "aggregate")) {
        return NULL;
    }
    g_autofree char *base = g_strdup(pr_json_text(run, "name"));
    for (int i = 0; i < MOST_WORDS_OF_STATISTIC && strrchr(base, '_'); i++) {
        *strrchr(base, '_') = '\0';
        if (type || is_aggregate_of(from, run, base)) {
            return g_steal_pointer(&base);
        }
    }
    return type ? g_steal_pointer(&base) : NULL;
}

/* The CSV has a skipped run's reason where an error's would be. */
static bool is_skipped(const json_t *run) {
    return is_set(run, "skipped") ||
           (pr_json_text(run, "error_message") && isnan(pr_json_number(run, "real_time")));
}

static bool is_complexity(const json_t *run) {
    const char *name = pr_json_text(run, "name");
    return (g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS")) &&
           !(pr_json_number(run, "iterations") > 0);
}

static const pr_unit *time_unit_of(const json_t *run) {
    const char *name = pr_json_text(run, "time_unit");
    const pr_unit *unit = pr_unit_find(name ? name : "ns");
    return unit && unit->quantity == PR_TIME ? unit : NULL;
}

/* A rate is worked out from CPU time unless the name says otherwise. With several threads its
 * meaning differs between versions, so the work of a call is left unknown. */
static void add_work(pr_point *point, const json_t *run, const char *name, const pr_map *x) {
    bool by_wall = strstr(name, "/real_time") || strstr(name, "/manual_time");
    double seconds =
        pr_json_number(run, by_wall ? "real_time" : "cpu_time") * time_unit_of(run)->scale;
    if (!(pr_map_number(x, "threads") > 1)) {
        pr_point_edit(point)->bytes = pr_json_number(run, "bytes_per_second") * seconds;
        pr_point_edit(point)->items = pr_json_number(run, "items_per_second") * seconds;
    }
}

static pr_point read_point(reading *from, const json_t *run, const json_t *deviation,
                           const char *name, const pr_map *x) {
    pr_point point = pr_pivot_mean_point(pr_json_number(run, from->value),
                                         pr_json_number(deviation, from->value));
    bool failed = is_set(run, "error_occurred");
    if (failed || is_skipped(run)) {
        const char *message =
            pr_json_text(run, pr_json_text(run, "skip_message") ? "skip_message" : "error_message");
        pr_point_fail(&point, failed ? PR_FAILED : PR_SKIPPED,
                      message ? message : "no reason was given");
    } else if (point.status == PR_OK &&
               (g_str_equal(from->value, "real_time") || g_str_equal(from->value, "cpu_time"))) {
        const pr_unit *unit = time_unit_of(run);
        from->unit = from->unit ? from->unit : unit;
        from->mixed_units |= unit != from->unit;
        pr_point_scale(&point, unit->scale / from->unit->scale);
        add_work(&point, run, name, x);
    }
    return point;
}

static void fill_heading(pr_table *heading, const reading *from) {
    const char *date = pr_json_text(from->context, "date");
    g_autoptr(GDateTime) local = date ? g_date_time_new_from_iso8601(date, NULL) : NULL;
    g_autoptr(GDateTime) utc = local ? g_date_time_to_utc(local) : NULL;
    heading->date = utc ? g_date_time_format_iso8601(utc) : NULL;
    heading->ylabel = g_strdup(g_str_equal(from->value, "bytes_per_second")   ? "B/s"
                               : g_str_equal(from->value, "items_per_second") ? "items/s"
                                                                              : from->value);
    pr_json_keep(heading->machine, "cores", json_object_get(from->context, "num_cpus"));
    pr_json_keep(heading->machine, "cpu_mhz", json_object_get(from->context, "mhz_per_cpu"));
}

/* `deviation` is the stddev aggregate where `run` is a mean, else NULL. */
static void add_run(reading *from, const json_t *run, const json_t *deviation, const char *name) {
    g_autoptr(pr_map) x = pr_map_new();
    g_autofree char *line = pr_gbench_split_name(name, x);
    g_autofree char *family = g_strndup(line, strcspn(line, "</"));
    pr_point point = read_point(from, run, deviation, name, x);
    bool swept = x->count > 0;
    if (!swept) {
        pr_map_set(x, "benchmark", pr_value_text(line));
    }
    g_autoptr(GString) sweep = g_string_new("by");
    for (size_t i = 0; i < x->count; i++) {
        g_string_append_printf(sweep, "-%s", x->entries[i].name);
    }
    g_autofree char *shared = g_strconcat(from->value, "-", sweep->str, NULL);
    pr_table *heading = NULL;
    pr_pivot_chart *chart =
        pr_pivot_chart_at(from->pivot, from->by_family && swept ? family : shared, x,
                          (const char *[]){sweep->str, NULL}, &heading);
    if (heading) {
        fill_heading(heading, from);
    }
    if (heading && deviation) {
        pr_pivot_set_mean(heading);
    }
    pr_pivot_add_at(chart, swept ? line : from->value, x, point);
}

static bool check_runs(const reading *from, const json_t *runs, GError **error) {
    bool has_value = false;
    bool any_ran = false;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        if (!pr_json_text(run, "name") || !(is_complexity(run) || time_unit_of(run))) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "benchmark %zu needs a name, and a time_unit of ns, us, ms or s", i + 1);
        }
        has_value |= !isnan(pr_json_number(run, from->value));
        any_ran |= !is_set(run, "error_occurred") && !is_skipped(run);
    }
    return has_value || !any_ran ||
           pr_fail(error, PR_ERROR_INPUT,
                   "no benchmark has '%s'; --value takes real_time, cpu_time, "
                   "bytes_per_second, items_per_second or a counter's name",
                   from->value);
}

static void add_runs(reading *from, const json_t *runs) {
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        g_hash_table_insert(from->runs, (char *)pr_json_text(run, "name"), run);
    }
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        g_autofree char *base = aggregated_name(from, run);
        if (!base && !is_complexity(run)) {
            add_run(from, run, NULL, pr_json_text(run, "name"));
        } else if (base && !sibling(from, base, "")) {
            const json_t *mean = sibling(from, base, "_mean");
            if (run == (mean ? mean : sibling(from, base, "_median"))) {
                add_run(from, run, mean ? sibling(from, base, "_stddev") : NULL, base);
            }
        }
    }
}

static bool read_runs(const json_t *context, const json_t *runs, pr_input_file *input,
                      GError **error) {
    const pr_read_options *options = input->options;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    reading from = {.context = context,
                    .value = options->value ? options->value : "real_time",
                    .by_family = options->chart != NULL,
                    .runs = by_name,
                    .pivot = pivot};
    if (options->chart && (!g_str_equal(options->chart[0], "family") || options->chart[1])) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "for Google Benchmark, --chart takes only 'family'");
    }
    if (!check_runs(&from, runs, error)) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    g_autoptr(json_t) apart = pr_gbench_number_twins(runs, input);
    add_runs(&from, apart);
    pr_input_file_role(input, "numbers in a name", PR_ROLE_X, "its arguments and threads");
    pr_input_file_role(input, "the rest of a name", PR_ROLE_LINE, "or the row, with no numbers");
    pr_input_file_role(input, from.value, PR_ROLE_MEASURE, "--value takes another");
    if (!pr_pivot_finish(pivot, input, true, error)) {
        return false;
    }
    for (guint i = 0; i < input->tables->len; i++) {
        pr_table *table = input->tables->pdata[i];
        if (from.unit) {
            pr_pivot_set_time_unit(table, from.unit, from.mixed_units ? NULL : from.unit);
        }
        if (table->line_count > CROWDED_LINES && !from.by_family) {
            pr_input_file_note(
                input, "%zu benchmarks share a chart; '--chart family' gives each family its own",
                table->line_count);
        }
    }
    return true;
}

bool pr_gbench_read(const json_t *root, pr_input_file *input, GError **error) {
    return read_runs(json_object_get(root, "context"), json_object_get(root, "benchmarks"), input,
                     error);
}

bool pr_gbench_csv_is(const pr_sheet *sheet) {
    return pr_sheet_has(
        sheet, (const char *[]){"name", "iterations", "real_time", "cpu_time", "time_unit", NULL});
}

bool pr_gbench_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    const char *numeric[] = {"real_time", "cpu_time", input->options->value, NULL};
    g_autoptr(json_t) runs = pr_json_from_sheet(sheet, numeric, error);
    return runs && read_runs(NULL, runs, input, error);
}
