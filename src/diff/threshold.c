#include "diff/threshold.h"

#include "diff/globs.h"
#include <math.h>
#include <string.h>

static const double DEFAULT_THRESHOLD = 0.03;

static void clear_threshold(void *threshold) {
    g_free((char *)((pr_threshold *)threshold)->glob);
}

/* A bare number is a fraction below 0.1 and a percentage from 1 up: 0.05 and 5 are both 5%. */
static bool parse_size(const char *text, double *fraction) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    bool is_percent = g_str_equal(end, "%") || g_str_equal(end, " %");
    *fraction = is_percent || number >= 1 ? number / 100 : number;
    return end > text && (is_percent || !*end) && isfinite(number) && number >= 0;
}

/* A bare 0.5 is as likely to mean half a percent as a half. */
static bool check_plain(const char *text, const char *size, GError **error) {
    char *end = NULL;
    double number = g_ascii_strtod(size, &end);
    return *end || number < 0.1 || number >= 1 ||
           pr_fail(error, PR_ERROR_INPUT,
                   "--threshold '%s': it may be a percentage or a fraction; write %g%% or %g%%",
                   text, number, 100 * number);
}

GArray *pr_thresholds_parse(char *const *texts, GError **error) {
    g_autoptr(GArray) thresholds = g_array_new(FALSE, FALSE, sizeof(pr_threshold));
    g_array_set_clear_func(thresholds, clear_threshold);
    for (; texts && *texts; texts++) {
        const char *equals = strrchr(*texts, '=');
        pr_threshold each = {0};
        if (!parse_size(equals ? equals + 1 : *texts, &each.fraction)) {
            pr_fail(error, PR_ERROR_INPUT,
                    "--threshold '%s': expected a percentage such as 5%%, or GLOB=5%% for some "
                    "benchmarks",
                    *texts);
            return NULL;
        }
        if (!check_plain(*texts, equals ? equals + 1 : *texts, error)) {
            return NULL;
        }
        each.glob = equals ? g_strndup(*texts, (gsize)(equals - *texts)) : NULL;
        g_array_append_val(thresholds, each);
    }
    return g_steal_pointer(&thresholds);
}

bool pr_thresholds_check(const pr_diff *diff, const pr_threshold *thresholds, size_t count,
                         GError **error) {
    for (size_t k = 0; k < count; k++) {
        bool used = !thresholds[k].glob;
        for (guint i = 0; !used && i < diff->all_charts->len; i++) {
            used = pr_glob_fits_benchmark(thresholds[k].glob, diff->all_charts->pdata[i]);
        }
        if (!used) {
            g_autofree char *hint = pr_glob_suggest(thresholds[k].glob, diff->all_charts);
            return pr_fail(
                error, PR_ERROR_MISSING,
                "--threshold: no benchmark's name matches '%s'; correct it, or use * for "
                "a part of the name; %s",
                thresholds[k].glob, hint);
        }
    }
    return true;
}

/* Returns the number of charts that the glob matches. */
static size_t apply_glob(const pr_diff *diff, pr_threshold threshold) {
    size_t count = 0;
    for (guint i = 0; i < diff->charts->len; i++) {
        pr_diff_chart *chart = diff->charts->pdata[i];
        if (pr_glob_fits(threshold.glob, chart->name) ||
            pr_glob_fits(threshold.glob, chart->title)) {
            chart->threshold = threshold.fraction;
            count++;
        }
    }
    return count;
}

void pr_thresholds_apply(pr_diff *diff, const pr_threshold *thresholds, size_t count,
                         GPtrArray *notes) {
    diff->threshold = DEFAULT_THRESHOLD;
    for (size_t k = 0; k < count; k++) {
        diff->threshold = thresholds[k].glob ? diff->threshold : thresholds[k].fraction;
    }
    for (guint i = 0; i < diff->charts->len; i++) {
        ((pr_diff_chart *)diff->charts->pdata[i])->threshold = diff->threshold;
    }
    for (size_t k = 0; k < count; k++) {
        if (!thresholds[k].glob) {
            continue;
        }
        size_t matched = apply_glob(diff, thresholds[k]);
        if (matched == 0 && notes) {
            g_ptr_array_add(
                notes,
                g_strdup_printf(
                    "the threshold for '%s' has no effect, as nothing of that name is judged",
                    thresholds[k].glob));
        }
    }
}
