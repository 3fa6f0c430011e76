#include "import/ncu.h"

#include "import/kernel_name.h"
#include "import/listing.h"
#include "import/ncu_launches.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

/* A file with no more metrics than this had them chosen by its user, and each gets a chart. */
enum { FEW_METRICS = 20 };

static const char *const durations[] = {"Duration", "gpu__time_duration.sum",
                                        "gpu__time_duration.avg", NULL};
static const char *const headlines[] = {
    "Compute (SM) Throughput",
    "Compute (SM) [%]",
    "Memory Throughput",
    "Memory [%]",
    "Achieved Occupancy",
    "Registers Per Thread",
    "sm__throughput.avg.pct_of_peak_sustained_elapsed",
    "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
    "dram__bytes.sum.per_second",
    "sm__warps_active.avg.pct_of_peak_sustained_active",
    "launch__registers_per_thread",
    NULL};

bool pr_ncu_is(const char *text) {
    return pr_ncu_find_header(text) != NULL;
}

/* One side of a unit's slash, without its prefix: "Kbyte" is 1000 of "byte". */
static const char *base_word(const char *word, double *scale) {
    static const char prefixes[] = "numKMGTP";
    static const double scales[] = {1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9, 1e12, 1e15};
    static const char *const bases[] = {"second", "s", "byte", "hz", NULL};
    bool has_prefix = *word && strchr(prefixes, *word) && g_strv_contains(bases, word + 1);
    *scale = has_prefix ? scales[strchr(prefixes, *word) - prefixes] : 1;
    return g_str_equal(word + has_prefix, "second") ? "s" : word + has_prefix;
}

/* ncu scales each value by itself. Returns the one unit for them all, which the caller frees, and
 * sets how many of it are in one of `written`. */
static char *common_unit(const char *written, double *scale) {
    g_auto(GStrv) sides = g_strsplit(written, "/", 2);
    double below = 1;
    const char *top = base_word(sides[0] ? sides[0] : "", scale);
    const char *bottom = sides[0] && sides[1] ? base_word(sides[1], &below) : NULL;
    *scale /= below;
    if (g_str_equal(top, "byte") && (!bottom || g_str_equal(bottom, "s"))) {
        *scale /= bottom ? 1e9 : 1;
        return g_strdup(bottom ? "GB/s" : "bytes");
    }
    return g_strjoin("/", top, bottom, NULL);
}

static const pr_ncu_metric *find_metric(const pr_ncu_launch *launch, const char *name) {
    for (guint i = 0; i < launch->metrics->len; i++) {
        const pr_ncu_metric *metric = &g_array_index(launch->metrics, pr_ncu_metric, i);
        if (g_str_equal(metric->name, name)) {
            return metric;
        }
    }
    return NULL;
}

/* The first that a launch has, or NULL. */
static const pr_ncu_metric *find_anywhere(const GPtrArray *launches, const char *name) {
    const pr_ncu_metric *found = NULL;
    for (guint i = 0; !found && i < launches->len; i++) {
        found = find_metric(launches->pdata[i], name);
    }
    return found;
}

typedef struct {
    pr_listing *listing;
    const pr_ncu_metric *main; /* as the first launch with it has it */
    bool is_duration, has_few;
    GHashTable *first_launch; /* by short name */
    GHashTable *overloaded;   /* the short names of several kernels */
    GHashTable *regridded;    /* those of kernels that were launched with several grids */
} reading;

static void survey_names(reading *from, const GPtrArray *launches) {
    for (guint i = 0; i < launches->len; i++) {
        const pr_ncu_launch *launch = launches->pdata[i];
        g_autofree char *name = pr_kernel_without_arguments(launch->kernel);
        const pr_ncu_launch *first = g_hash_table_lookup(from->first_launch, name);
        if (!first) {
            g_hash_table_insert(from->first_launch, g_steal_pointer(&name), launches->pdata[i]);
        } else if (!g_str_equal(first->kernel, launch->kernel)) {
            g_hash_table_add(from->overloaded, g_steal_pointer(&name));
        } else if (!g_str_equal(first->grid, launch->grid) ||
                   !g_str_equal(first->block, launch->block)) {
            g_hash_table_add(from->regridded, g_steal_pointer(&name));
        }
    }
}

static char *launch_name(const reading *from, const pr_ncu_launch *launch) {
    g_autofree char *name = pr_kernel_without_arguments(launch->kernel);
    bool is_overloaded = g_hash_table_contains(from->overloaded, name);
    if (!is_overloaded && !g_hash_table_contains(from->regridded, name)) {
        return g_steal_pointer(&name);
    }
    return g_strchomp(g_strdup_printf("%s %s%s%s", is_overloaded ? launch->kernel : name,
                                      launch->grid, *launch->block ? "x" : "", launch->block));
}

static void add_readings(const reading *from, const pr_ncu_launch *launch,
                         const pr_ncu_metric *main, pr_point *point) {
    for (guint i = 0; i < launch->metrics->len; i++) {
        const pr_ncu_metric *metric = &g_array_index(launch->metrics, pr_ncu_metric, i);
        if (metric == main || !(from->has_few || g_strv_contains(headlines, metric->name))) {
            continue;
        }
        double scale = 1;
        g_autofree char *unit = common_unit(metric->unit, &scale);
        /* Two sections have a metric of this name: a share of the peak, and bytes a second. */
        bool is_rate = g_str_equal(metric->name, "Memory Throughput") && g_str_equal(unit, "GB/s");
        pr_listed_measure measure = {is_rate ? "memory_bandwidth" : metric->name, unit,
                                     .exactness = PR_INEXACT};
        pr_listing_add_reading(from->listing, point, &measure, metric->value * scale, NAN);
    }
}

static void add_launch(const reading *from, const pr_ncu_launch *launch) {
    const pr_ncu_metric *main = find_metric(launch, from->main->name);
    double scale = 1;
    double first_scale = 1;
    g_autofree char *first_unit = common_unit(from->main->unit, &first_scale);
    g_autofree char *unit = common_unit(main ? main->unit : "", &scale);
    g_autofree char *name = launch_name(from, launch);
    pr_listed result = {"kernels",
                        NULL,
                        name,
                        NULL,
                        from->is_duration ? NULL : from->main->name,
                        {first_unit, 1, PR_BETTER_UNKNOWN},
                        .point = pr_point_empty(PR_SKIPPED)};
    if (g_str_equal(first_unit, "s")) {
        result.unit = pr_listed_time_unit(pr_unit_for_time(first_scale)->name);
        scale /= result.unit.scale;
    }
    if (main && g_str_equal(unit, first_unit)) {
        result.point = pr_pivot_mean_point(main->value, NAN);
        pr_point_scale(&result.point, scale);
        result.step = main->step * scale;
        add_readings(from, launch, main, &result.point);
    }
    pr_listing_add(from->listing, &result);
}

static const pr_ncu_metric *choose_main(const GPtrArray *launches, const char *wanted) {
    const pr_ncu_metric *main = wanted ? find_anywhere(launches, wanted) : NULL;
    for (const char *const *name = durations; !wanted && !main && *name; name++) {
        main = find_anywhere(launches, *name);
    }
    for (guint i = 0; !wanted && !main && i < launches->len; i++) {
        const GArray *metrics = ((const pr_ncu_launch *)launches->pdata[i])->metrics;
        main = metrics->len ? &g_array_index(metrics, pr_ncu_metric, 0) : NULL;
    }
    return main;
}

static bool fail_for_metric(const GPtrArray *launches, const pr_input_file *input, GError **error) {
    const pr_ncu_metric *example = choose_main(launches, NULL);
    if (!example) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "no kernel in it has a metric; check ncu's messages and its filter");
    }
    return pr_fail_at(
        error, pr_input_file_at(input, 0),
        "no kernel has a number for '%s'; --value takes a metric's name, such as '%s'",
        input->options->value, example->name);
}

/* The line cannot have the metric's name, as it is on the charts of the other metrics too. */
static void name_axis(pr_table *table, const char *metric) {
    g_autofree char *unit = table->ylabel;
    table->better = table->better ? table->better : pr_unit_better(pr_unit_find(unit));
    table->ylabel = unit ? g_strdup_printf("%s (%s)", metric, unit) : g_strdup(metric);
}

bool pr_ncu_read(const char *text, pr_input_file *input, GError **error) {
    g_auto(pr_ncu_launches) launches = {0};
    if (!pr_ncu_launches_read(&launches, text, input, error)) {
        return false;
    }
    const pr_ncu_metric *main = choose_main(launches.all, input->options->value);
    if (!main) {
        return fail_for_metric(launches.all, input, error);
    }
    g_autoptr(pr_listing) listing = pr_listing_new(
        input,
        (pr_listing_rules){.x_name = "kernel", .has_repetitions = true, .has_plain_line = true});
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) overloaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) regridded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint most = 0;
    for (guint i = 0; i < launches.all->len; i++) {
        most = MAX(most, ((const pr_ncu_launch *)launches.all->pdata[i])->metrics->len);
    }
    reading from = {
        listing,    main,     g_strv_contains(durations, main->name), most <= FEW_METRICS, firsts,
        overloaded, regridded};
    survey_names(&from, launches.all);
    for (guint i = 0; i < launches.all->len; i++) {
        add_launch(&from, launches.all->pdata[i]);
    }
    if (!from.has_few && !input->options->value) {
        pr_input_file_note(
            input, "charted the chief of its %u metrics; --value takes any one's name", most);
    }
    pr_input_file_role(input, "Kernel Name", PR_ROLE_X, "launches with one grid are repetitions");
    pr_input_file_role(input, main->name, PR_ROLE_MEASURE,
                       "the main figure; --value takes another");
    pr_input_file_role(input, "Metric Unit", PR_ROLE_UNIT, "scaled units are converted to one");
    guint first = input->tables->len;
    if (!pr_listing_finish(listing, error)) {
        return false;
    }
    for (guint i = first; !from.is_duration && i < input->tables->len; i++) {
        name_axis(input->tables->pdata[i], main->name);
    }
    return true;
}
