#include "plot/far_bands.h"

#include <math.h>

/* Both are shares of the stretch of the axis that the figures take. */
static const double FAR = 2;
static const double MARGIN = 0.25;
static const double ARROW_LENGTH = 6;
static const double ARROW_HALF = 3;

static void add_series(const pr_series *series, pr_axis_kind kind, pr_extent *figures,
                       pr_extent *bands) {
    for (guint k = 0; k < series->samples->len; k++) {
        const pr_vertex *sample = pr_series_vertex(series, k);
        if (pr_can_place(kind, sample->y)) {
            pr_extent_add(figures, kind, sample->y);
            pr_extent_add(bands, kind, sample->low);
            pr_extent_add(bands, kind, sample->high);
        }
    }
}

/* The figures' stretch, with a share of it added at each end. A log axis has a decade at least. */
static pr_extent widened(pr_axis_kind kind, const pr_extent *figures, double share) {
    if (kind != PR_LINEAR) {
        double factor = pow(MAX(figures->high / figures->low, 10), share);
        return (pr_extent){.low = figures->low / factor, .high = figures->high * factor};
    }
    double low = MIN(figures->low, 0);
    double high = MAX(figures->high, 0);
    return (pr_extent){.low = low - share * (high - low), .high = high + share * (high - low)};
}

void pr_figure_cut_far_bands(pr_figure *figure) {
    const pr_axis *axis = &((const pr_panel *)figure->panels->pdata[0])->y;
    if (figure->cells || pr_limits_any(&axis->limits) || pr_limits_any(&figure->x.limits)) {
        return;
    }
    pr_extent figures = {0};
    pr_extent bands = {0};
    for (guint p = 0; p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            add_series(pr_panel_series(panel, i), axis->kind, &figures, &bands);
        }
    }
    pr_extent most = widened(axis->kind, &figures, FAR);
    pr_extent kept = widened(axis->kind, &figures, MARGIN);
    if (bands.count == 0 || most.low == most.high) {
        return;
    }
    for (guint p = 0; p < figure->panels->len; p++) {
        ((pr_panel *)figure->panels->pdata[p])->y.band_limits =
            (pr_axis_limits){.has_low = bands.low<most.low, .has_high = bands.high> most.high,
                             .low = kept.low,
                             .high = kept.high};
    }
}

double pr_band_end_within(const pr_axis *axis, double end) {
    const pr_axis_limits *limits = &axis->band_limits;
    if (limits->has_high && end > limits->high) {
        return limits->high;
    }
    return limits->has_low && end < limits->low ? limits->low : end;
}

double pr_band_end_place(const pr_plot *plot, double end) {
    double at = pr_scale_place(&plot->y, end);
    if (!pr_limits_any(&plot->panel->y.band_limits)) {
        return at;
    }
    return CLAMP(at, MIN(plot->y.from, plot->y.to), MAX(plot->y.from, plot->y.to));
}

static void add_arrow(pr_scene *scene, const pr_plot *plot, double along, double tip, double back) {
    const pr_xy corners[] = {{along, tip}, {along - ARROW_HALF, back}, {along + ARROW_HALF, back}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        pr_scene_point(scene, plot->sideways ? (pr_xy){corners[i].y, corners[i].x} : corners[i]);
    }
    pr_scene_break(scene);
}

void pr_plot_band_arrows(pr_draft *draft, const pr_plot *plot, const pr_series *series,
                         double shift) {
    if (!pr_limits_any(&plot->panel->y.band_limits)) {
        return;
    }
    pr_item item = pr_series_item(draft, series->key, PR_ITEM_FILL);
    item.fade = 0;
    item.ink =
        pr_figure_key(draft->figure, series->key)->form == PR_FORM_BARS ? PR_INK_TEXT : PR_INK_KEY;
    pr_scene_add(draft->scene, item);
    double taken[] = {-INFINITY, -INFINITY}; /* a long line would heap its arrows up */
    for (guint k = 0; k < series->samples->len; k++) {
        const pr_vertex *sample = pr_series_vertex(series, k);
        double along = pr_scale_place(&plot->x, sample->x) + shift;
        const double ends[] = {sample->low, sample->high};
        for (size_t i = 0; pr_can_place(plot->y.kind, sample->y) && i < G_N_ELEMENTS(ends); i++) {
            double tip = pr_band_end_place(plot, ends[i]);
            double beyond = pr_scale_place(&plot->y, ends[i]) - tip;
            if (fabs(beyond) > 0.01 && fabs(along - taken[i]) >= ARROW_HALF) {
                add_arrow(draft->scene, plot, along, tip, tip - copysign(ARROW_LENGTH, beyond));
                taken[i] = along;
            }
        }
    }
}
