#include "import/jmh.h"

#include "import/listing.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

bool pr_jmh_is(const json_t *root) {
    const json_t *first = json_array_get(root, 0);
    return pr_json_text(first, "benchmark") &&
           json_is_object(json_object_get(first, "primaryMetric"));
}

/* NaN if it is no unit of time. */
static double seconds_in(const char *name) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3},  {"s", 1},
                 {"min", 60},  {"hr", 3600}, {"day", 86400}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_str_equal(name, units[i].name)) {
            return units[i].seconds;
        }
    }
    return pr_listed_time_unit(name).name ? pr_listed_time_unit(name).scale : NAN;
}

/* A time is "us/op" and a rate "ops/ms". The scale is NaN for any other unit. */
static pr_listed_unit unit_of(const char *name) {
    if (g_str_has_prefix(name, "ops/")) {
        return (pr_listed_unit){name, 1 / seconds_in(name + strlen("ops/")), PR_BETTER_HIGHER};
    }
    g_autofree char *time = g_strndup(name, strlen(name) - (g_str_has_suffix(name, "/op") ? 3 : 0));
    pr_listed_unit known = pr_listed_time_unit(time);
    return known.name ? known : (pr_listed_unit){name, seconds_in(time), PR_BETTER_LOWER};
}

static const char *unit_name(const json_t *metric) {
    const char *name = pr_json_text(metric, "scoreUnit");
    return name ? name : "";
}

static pr_point read_point(const json_t *metric) {
    pr_point point =
        pr_pivot_mean_point(pr_json_number(metric, "score"), pr_json_number(metric, "scoreError"));
    if (point.status != PR_OK) {
        pr_point_fail(&point, PR_SKIPPED,
                      "the file has no exact score; choose a finer unit with -tu, or use -rf json");
        return point;
    }
    GArray *rounds = g_array_new(FALSE, FALSE, sizeof(double));
    const json_t *forks = json_object_get(metric, "rawData");
    for (size_t i = 0; i < json_array_size(forks); i++) {
        const json_t *fork = json_array_get(forks, i);
        for (size_t k = 0; k < json_array_size(fork); k++) {
            double score = json_number_value(json_array_get(fork, k));
            g_array_append_vals(rounds, &score, json_is_number(json_array_get(fork, k)));
        }
    }
    pr_detail *detail = pr_point_edit(&point);
    detail->round_count = rounds->len;
    detail->samples = rounds->len;
    detail->rounds = (double *)g_array_free(rounds, FALSE);
    return point;
}

/* Older versions write "·gc.count" and "sort·p0.50". */
static const char *metric_name(const char *key) {
    const char *dot = g_strrstr(key, "·");
    return dot ? dot + strlen("·") : key;
}

static void add_secondary(pr_listing *listing, pr_point *point, const char *key,
                          const json_t *metric) {
    const char *name = metric_name(key);
    pr_listed_unit unit = unit_of(unit_name(metric));
    pr_listed_measure measure = {name, unit_name(metric), .exactness = PR_INEXACT};
    double score = pr_json_number(metric, "score");
    double scale = 1;
    if (g_str_equal(name, "gc.alloc.rate.norm")) {
        /* The harness's own few bytes, shared among the calls, are the fraction. */
        measure = (pr_listed_measure){"allocated", "bytes", .better = PR_BETTER_LOWER};
        score = round(score);
    } else if (g_str_has_prefix(name, "gc.")) {
        measure.is_hidden = true;
    } else if (!isnan(unit.scale)) {
        scale = unit.scale;
        measure.unit = unit.better == PR_BETTER_LOWER ? "s" : "ops/s";
        measure.follows_time = name[0] == 'p' && g_ascii_isdigit(name[1]);
        measure.is_hidden =
            measure.follows_time && !g_str_equal(name, "p0.50") && !g_str_equal(name, "p0.99");
        /* A profiler's times and a benchmark's own counters have such units too. */
        measure.better = measure.follows_time ? unit.better : PR_BETTER_UNKNOWN;
    }
    pr_listing_add_reading(listing, point, &measure, score * scale,
                           pr_json_number(metric, "scoreError") * scale);
}

static pr_map *read_params(const json_t *run, bool with_threads) {
    pr_map *params = pr_map_new();
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json_object_get(run, "params"), key, member) {
        g_autoptr(pr_value) value = pr_json_value(member);
        g_autofree char *text = value && *key ? pr_value_format(value) : NULL;
        if (text && *text) {
            pr_listed_set_param(params, key, text);
        }
    }
    if (with_threads && !pr_map_get(params, "threads")) {
        g_autofree char *threads = g_strdup_printf("%.0f", pr_json_number(run, "threads"));
        pr_listed_set_param(params, "threads", threads);
    }
    return params;
}

/* The names of the benchmarks that were run with several numbers of threads. */
static GHashTable *swept_by_threads(const json_t *runs) {
    GHashTable *swept = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        char *name = (char *)pr_json_text(run, "benchmark");
        const json_t *other = name ? g_hash_table_lookup(earlier, name) : NULL;
        if (fabs(pr_json_number(other, "threads") - pr_json_number(run, "threads")) > 0) {
            g_hash_table_add(swept, name);
        }
        if (name) {
            g_hash_table_insert(earlier, name, run);
        }
    }
    return swept;
}

/* Cuts off and returns what follows the last dot; all of it where there is none. */
static char *cut_last(char *path) {
    char *dot = strrchr(path, '.');
    char *last = g_strdup(dot ? dot + 1 : path);
    *(dot ? dot : path) = '\0';
    return last;
}

static bool add_run(pr_listing *listing, const json_t *run, GHashTable *swept) {
    const json_t *metric = json_object_get(run, "primaryMetric");
    pr_listed_unit unit = unit_of(unit_name(metric));
    const char *mode = pr_json_text(run, "mode");
    g_autofree char *package = g_strdup(pr_json_text(run, "benchmark"));
    if (!package || !mode || isnan(unit.scale)) {
        return false;
    }
    g_autoptr(pr_map) params = read_params(run, g_hash_table_contains(swept, package));
    g_autofree char *method = cut_last(package);
    g_autofree char *class = cut_last(package);
    /* The unit decides, so that a rate and a time never share a chart. */
    mode = unit.better == PR_BETTER_HIGHER ? "thrpt" : g_str_equal(mode, "thrpt") ? "avgt" : mode;
    pr_listed result = {class, package, method, params, mode, unit, .point = read_point(metric)};
    result.step = fmax(pr_json_number(metric, "scoreStep"), 0);
    const char *key = NULL;
    json_t *secondary = NULL;
    json_object_foreach(json_object_get(run, "secondaryMetrics"), key, secondary) {
        add_secondary(listing, &result.point, key, secondary);
    }
    pr_listing_add(listing, &result);
    return true;
}

bool pr_jmh_read(const json_t *root, pr_input_file *input, GError **error) {
    g_autoptr(pr_listing) listing = pr_listing_new(input, (pr_listing_rules){0});
    g_autoptr(GHashTable) swept = swept_by_threads(root);
    pr_map *timing = pr_listing_model(listing)->timing;
    pr_map_set(timing, "statistic", pr_value_text("mean"));
    pr_map_set(timing, "band", pr_value_text("the 99.9% confidence interval of the mean"));
    for (size_t i = 0; i < json_array_size(root); i++) {
        if (!add_run(listing, json_array_get(root, i), swept)) {
            return pr_fail_at(error, pr_input_file_at(input, 0),
                              "result %zu needs a benchmark's name, a mode, and a unit "
                              "such as ops/s or ns/op; write the file again with JMH",
                              i + 1);
        }
    }
    pr_input_file_role(input, "parameters that are numbers", PR_ROLE_X, "as JMH's @Param");
    pr_input_file_role(input, "other parameters, or else the method", PR_ROLE_LINE,
                       "of its class's chart");
    pr_input_file_role(input, "Score", PR_ROLE_MEASURE, "a chart for each mode");
    pr_input_file_role(input, "Error", PR_ROLE_SPREAD, "the 99.9% confidence interval");
    pr_input_file_role(input, "secondary metrics", PR_ROLE_MEASURE, "each with its own axis");
    return pr_listing_finish(listing, error);
}
