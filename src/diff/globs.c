#include "diff/globs.h"

#include "base/suggest.h"
#include <fnmatch.h>
#include <string.h>

bool pr_glob_fits(const char *glob, const char *name) {
    return g_str_equal(glob, name) || fnmatch(glob, name, 0) == 0;
}

static bool fits_measure(const char *glob, const char *benchmark, const char *measure) {
    g_autofree char *title = g_strconcat(benchmark, "-", measure, NULL);
    return pr_glob_fits(glob, title);
}

bool pr_glob_fits_benchmark(const char *glob, const pr_diff_chart *chart) {
    bool found = pr_glob_fits(glob, chart->name);
    for (pr_side side = 0; side < PR_SIDES; side++) {
        const pr_table *table = chart->tables[side];
        for (guint i = 0; table && i < table->measures->len; i++) {
            const pr_measure *measure = table->measures->pdata[i];
            found |= measure->better && fits_measure(glob, chart->name, measure->name);
        }
    }
    return found;
}

bool pr_only_keeps(const char *const *only, const char *benchmark) {
    bool found = !only;
    for (; only && *only; only++) {
        found |= pr_glob_fits(*only, benchmark);
    }
    return found;
}

bool pr_only_names(const char *const *only, const char *benchmark, const char *measure) {
    bool found = false;
    for (; only && *only; only++) {
        found |= !pr_glob_fits(*only, benchmark) && fits_measure(*only, benchmark, measure);
    }
    return found;
}

char *pr_glob_suggest(const char *glob, const GPtrArray *charts) {
    g_autofree const char **names = g_new0(const char *, charts->len + 1);
    for (guint i = 0; i < charts->len; i++) {
        names[i] = ((const pr_diff_chart *)charts->pdata[i])->name;
    }
    return pr_suggest(glob, names);
}

bool pr_only_check(const char *const *only, const GPtrArray *charts, GError **error) {
    for (; only && *only; only++) {
        bool used = false;
        for (guint i = 0; !used && i < charts->len; i++) {
            used = pr_glob_fits_benchmark(*only, charts->pdata[i]);
        }
        if (!used) {
            g_autofree char *hint = pr_glob_suggest(*only, charts);
            return pr_fail(error, PR_ERROR_MISSING,
                           "--only: '%s' matches no benchmark, and no NAME-MEASURE of a measure "
                           "that has a direction; %s; %s",
                           *only,
                           strchr(*only, '/')
                               ? "diff keeps whole benchmarks, so leave out the /LINE"
                               : "correct it, or use * for a part of the name",
                           hint);
        }
    }
    return true;
}
