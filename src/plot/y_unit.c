#include "plot/y_unit.h"

#include <math.h>
#include <string.h>

static bool can_change(const pr_unit *unit) {
    return unit && (unit->quantity == PR_TIME || unit->quantity == PR_SIZE);
}

void pr_figure_add_values(const pr_figure *figure, pr_extent *extent) {
    for (guint p = 0; p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint i = 0; can_change(pr_unit_find(panel->y.label)) && i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            for (guint k = 0; k < series->samples->len; k++) {
                const pr_vertex *sample = pr_series_vertex(series, k);
                if (!pr_limits_exclude(&figure->x.limits, sample->x) &&
                    !pr_limits_exclude(&panel->y.limits, sample->y)) {
                    pr_extent_add(extent, panel->y.kind, sample->y);
                }
            }
        }
    }
}

char *pr_label_with_unit(const char *label, const char *other) {
    const pr_unit *unit = pr_unit_find(label);
    if (!can_change(unit)) {
        return NULL;
    }
    char *changed = NULL;
    for (const char *word = label; *word;) {
        size_t length = strcspn(word, " ()[],_");
        g_autofree char *text = g_strndup(word, length);
        if (pr_unit_find(text) == unit) {
            g_free(changed);
            changed = g_strdup_printf("%.*s%s%s", (int)(word - label), label, other, word + length);
        }
        word += MAX(length, 1);
    }
    return changed;
}

/* "Latency" for "Latency (ns)", and "Time" for "ns"; NULL where the unit cannot be taken out. */
static char *without_unit(const char *label) {
    g_autofree char *bare = pr_label_with_unit(label, "");
    if (bare && !*bare) {
        return g_strdup("Time");
    }
    return bare && g_str_has_suffix(bare, " ()") ? g_strndup(bare, strlen(bare) - strlen(" ()"))
                                                 : NULL;
}

static void fit(pr_axis *axis, const pr_extent *extent, bool is_paper) {
    g_clear_pointer(&axis->shown_label, g_free);
    axis->factor = 0;
    axis->has_time_ticks = false;
    const pr_unit *own = pr_unit_find(axis->label);
    double reach = MAX(fabs(extent->low), fabs(extent->high));
    if (!can_change(own) || reach < 1e-30 || reach > 1e30) {
        return;
    }
    bool is_log = axis->kind == PR_LOG;
    /* Beyond this the axis would be rounded up to a tick of "100k". */
    double most = is_log ? 5e4 : 8e4;
    bool fits = reach <= most && reach >= 0.01 && !(is_log && extent->low < 0.001);
    if (fits) {
        axis->shown_label = is_paper && g_str_equal(own->name, "us")
                                ? pr_label_with_unit(axis->label, pr_unit_symbol(own))
                                : NULL;
        return;
    }
    axis->shown_label = is_log && own->quantity == PR_TIME ? without_unit(axis->label) : NULL;
    if (axis->shown_label) {
        axis->has_time_ticks = true;
        axis->factor = own->scale;
        return;
    }
    const pr_unit *fitter =
        (own->quantity == PR_TIME ? pr_unit_for_time : pr_unit_for_size)(reach * own->scale);
    axis->shown_label = pr_label_with_unit(axis->label, pr_unit_symbol(fitter));
    axis->factor = axis->shown_label ? own->scale / fitter->scale : 0;
}

void pr_figure_fit_unit(pr_figure *figure, const pr_extent *extent) {
    for (guint p = 0; p < figure->panels->len; p++) {
        fit(&((pr_panel *)figure->panels->pdata[p])->y, extent,
            figure->looks.theme == PR_THEME_PAPER);
    }
}
