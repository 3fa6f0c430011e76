#include "diff/file_names.h"

#include "base/file_name.h"
#include "diff/globs.h"
#include <string.h>

static const pr_diff_chart *only_chart(const pr_diff_run *run, const GPtrArray *charts) {
    bool has_one = run->is_file && !run->is_label && run->tables->len == 1;
    for (guint i = 0; has_one && i < charts->len; i++) {
        const pr_diff_chart *chart = charts->pdata[i];
        if (charts->len == 1 || chart->tables[run->side] == run->tables->pdata[0]) {
            return chart;
        }
    }
    return NULL;
}

char *pr_glob_with_chart_name(const char *glob, const GPtrArray *charts, const pr_diff_run *runs,
                              size_t count) {
    for (guint i = 0; i < charts->len; i++) {
        if (pr_glob_fits_benchmark(glob, charts->pdata[i])) {
            return g_strdup(glob);
        }
    }
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        const pr_diff_chart *chart = only_chart(run, charts);
        if (!chart) {
            continue;
        }
        g_autofree char *stem = pr_file_stem(run->name);
        if (pr_glob_fits(glob, stem)) {
            return g_strdup(chart->name);
        }
        const char *rest = g_str_has_prefix(glob, stem) ? glob + strlen(stem) : "";
        g_autofree char *measure = g_strconcat(chart->name, rest, NULL);
        if (*rest == '-' && pr_glob_fits_benchmark(measure, chart)) {
            return g_steal_pointer(&measure);
        }
    }
    return g_strdup(glob);
}
