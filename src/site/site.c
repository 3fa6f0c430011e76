#include "site/site.h"

#include "base/parallel.h"
#include "site/steps.h"
#include "site/tracks.h"

enum { THREADS = 4 };

static void free_series(void *data) {
    pr_history_series *series = data;
    g_ptr_array_unref(series->steps);
    g_ptr_array_unref(series->tracks);
    g_ptr_array_unref(series->releases);
    g_free(series);
}

static pr_history_series *series_named(pr_site *site, const char *name) {
    for (guint i = 0; i < site->series->len; i++) {
        pr_history_series *series = site->series->pdata[i];
        if (g_str_equal(series->name, name)) {
            return series;
        }
    }
    pr_history_series *series = g_new(pr_history_series, 1);
    *series = (pr_history_series){name, .releases = g_ptr_array_new()};
    g_ptr_array_add(site->series, series);
    return series;
}

typedef struct {
    const pr_site *site;
    const pr_release *published;
} job;

static void fill_series(size_t index, void *data) {
    const job *work = data;
    pr_history_series *series = work->site->series->pdata[index];
    series->tracks = pr_tracks_of(series->releases);
    series->steps = pr_series_steps(series, work->published);
}

pr_site *pr_site_new(GPtrArray *releases, const pr_release *published) {
    pr_site *site = g_new(pr_site, 1);
    *site = (pr_site){g_ptr_array_ref(releases), g_ptr_array_new_with_free_func(free_series)};
    for (guint i = 0; i < releases->len; i++) {
        pr_release *release = releases->pdata[i];
        g_ptr_array_add(series_named(site, release->series)->releases, release);
    }
    pr_parallel(site->series->len, THREADS, fill_series, &(job){site, published});
    return site;
}

void pr_site_free(pr_site *site) {
    if (site) {
        g_ptr_array_unref(site->series);
        g_ptr_array_unref(site->releases);
        g_free(site);
    }
}

bool pr_site_has_early_step(const pr_site *site, const pr_release *release) {
    for (guint i = 0; i < site->series->len; i++) {
        const GPtrArray *steps = ((const pr_history_series *)site->series->pdata[i])->steps;
        for (guint k = 0; k < steps->len; k++) {
            const pr_history_step *step = steps->pdata[k];
            if (step->is_early && step->release == release) {
                return true;
            }
        }
    }
    return false;
}
