#include "import/dotnet.h"

#include "import/listing.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

bool pr_dotnet_is(const json_t *root) {
    return json_is_object(json_object_get(root, "HostEnvironmentInfo")) &&
           json_is_array(json_object_get(root, "Benchmarks"));
}

/* They are written as "Size=100&Kind=sorted". */
static pr_map *read_params(const char *text) {
    pr_map *params = pr_map_new();
    g_auto(GStrv) pairs = g_strsplit(text ? text : "", "&", 64);
    for (char **pair = pairs; *pair; pair++) {
        char *equals = strchr(*pair, '=');
        if (equals && equals > *pair) {
            *equals = '\0';
            pr_listed_set_param(params, *pair, equals + 1);
        }
    }
    return params;
}

/* It is in "Class.Method: JOB(settings) [parameters]". */
static char *job_of(const json_t *benchmark) {
    const char *info = pr_json_text(benchmark, "DisplayInfo");
    const char *job = info ? strstr(info, ": ") : NULL;
    return job ? g_strchomp(g_strndup(job + 2, strcspn(job + 2, "(["))) : g_strdup("");
}

static bool has_several_jobs(const json_t *benchmarks) {
    g_autofree char *first = job_of(json_array_get(benchmarks, 0));
    for (size_t i = 1; i < json_array_size(benchmarks); i++) {
        g_autofree char *job = job_of(json_array_get(benchmarks, i));
        if (!g_str_equal(job, first)) {
            return true;
        }
    }
    return false;
}

static pr_point read_point(pr_listing *listing, const json_t *benchmark) {
    static const pr_listed_measure allocated = {"allocated", "bytes", .better = PR_BETTER_LOWER};
    const json_t *statistics = json_object_get(benchmark, "Statistics");
    const json_t *memory = json_object_get(benchmark, "Memory");
    pr_point point = pr_pivot_mean_point(pr_json_number(statistics, "Mean"),
                                         pr_json_number(statistics, "StandardDeviation"));
    if (point.status != PR_OK) {
        pr_point_fail(&point, PR_FAILED, "BenchmarkDotNet has no result for it; see its log");
    }
    if (pr_json_number(memory, "TotalOperations") > 0) {
        pr_listing_add_reading(listing, &point, &allocated,
                               pr_json_number(memory, "BytesAllocatedPerOperation"), NAN);
    }
    return point;
}

bool pr_dotnet_read(const json_t *root, pr_input_file *input, GError **error) {
    const json_t *benchmarks = json_object_get(root, "Benchmarks");
    bool with_job = has_several_jobs(benchmarks);
    g_autoptr(pr_listing) listing = pr_listing_new(input, (pr_listing_rules){.chooses_unit = true});
    pr_pivot_set_mean(pr_listing_model(listing));
    pr_json_keep(pr_listing_model(listing)->machine, "cpu",
                 json_object_get(json_object_get(root, "HostEnvironmentInfo"), "ProcessorName"));
    for (size_t i = 0; i < json_array_size(benchmarks); i++) {
        const json_t *benchmark = json_array_get(benchmarks, i);
        const char *method = pr_json_text(benchmark, "Method");
        if (!method) {
            return pr_fail_at(error, pr_input_file_at(input, 0), "benchmark %zu needs a Method",
                              i + 1);
        }
        g_autoptr(pr_map) params = read_params(pr_json_text(benchmark, "Parameters"));
        g_autofree char *job = job_of(benchmark);
        if (with_job) {
            pr_listed_set_param(params, "Job", job);
        }
        pr_listing_add(listing, &(pr_listed){pr_json_text(benchmark, "Type"),
                                             pr_json_text(benchmark, "Namespace"), method, params,
                                             .unit = pr_listed_time_unit("ns"),
                                             .point = read_point(listing, benchmark)});
    }
    pr_input_file_role(input, "parameters that are numbers", PR_ROLE_X, "as [Params]");
    pr_input_file_role(input, "other parameters, or else Method", PR_ROLE_LINE,
                       "of its type's chart");
    pr_input_file_role(input, "Mean", PR_ROLE_MEASURE, "in nanoseconds");
    pr_input_file_role(input, "StandardDeviation", PR_ROLE_SPREAD, "either side of the mean");
    return pr_listing_finish(listing, error);
}
