#include "plot/bars.h"

#include "plot/axes.h"
#include "plot/axis_ticks.h"
#include "plot/bar_marks.h"
#include "plot/clip.h"
#include "plot/far_bands.h"
#include "plot/lettering.h"
#include <math.h>

enum { LEAST_LABELLED_BAR = 14, SIDEWAYS_GAP = 8, UPRIGHT_GAP = 4, HATCH_PITCH = 4, RING_ROOM = 6 };

bool pr_draft_groups(const pr_draft *draft) {
    return draft->figure->arrangement == PR_SIDEWAYS || pr_figure_has_bars(draft->figure);
}

guint pr_draft_group_size(const pr_draft *draft, const pr_panel *panel) {
    guint count = 0;
    for (guint i = 0; i < panel->series->len; i++) {
        count +=
            pr_figure_key(draft->figure, pr_panel_series(panel, i)->key)->form < PR_FORM_HIGHLIGHT;
    }
    return draft->figure->keys_are_categories ? 1 : MAX(count, 1);
}

double pr_bar_thickness(double pitch, guint group) {
    return MIN(pitch * (group > 1 ? 0.84 : 0.9) / group, 52);
}

/* Of the values on the panel's bars; 0 if it has no bars, or they are too thin for any. */
static double widest_label(const pr_draft *draft, const pr_panel *panel, double thickness) {
    double widest = 0;
    double least = draft->frame->is_paper ? pr_tick_font.size : LEAST_LABELLED_BAR;
    bool roomy = thickness >= least && pr_draft_y_kind(draft, panel) == PR_LINEAR;
    for (guint i = 0; roomy && i < panel->series->len; i++) {
        const pr_series *series = pr_panel_series(panel, i);
        bool bars = pr_figure_key(draft->figure, series->key)->form == PR_FORM_BARS;
        for (guint k = 0; bars && k < series->samples->len; k++) {
            double y = pr_series_vertex(series, k)->y;
            if (pr_can_place(PR_LINEAR, y)) {
                widest = MAX(
                    widest, pr_draft_width(draft, pr_axis_value(&panel->y, y).text, pr_small_font));
            }
        }
    }
    return widest;
}

/* A value that is wider than its upright bar is turned to run along it. */
static bool must_turn(double widest, double thickness) {
    return widest > thickness - 2;
}

/* Between a bar and its value. A ring that came any nearer would read as a zero. */
static double label_gap(const pr_draft *draft, const pr_panel *panel, bool sideways) {
    bool has_rings = false;
    for (guint i = 0; i < panel->series->len; i++) {
        has_rings |=
            pr_figure_key(draft->figure, pr_panel_series(panel, i)->key)->form == PR_FORM_HIGHLIGHT;
    }
    return (sideways ? SIDEWAYS_GAP : UPRIGHT_GAP) + (has_rings ? RING_ROOM : 0);
}

double pr_bar_label_room(const pr_draft *draft, const pr_panel *panel, double pitch,
                         bool sideways) {
    double thickness = pr_bar_thickness(pitch, pr_draft_group_size(draft, panel));
    double widest = widest_label(draft, panel, thickness);
    if (widest == 0) {
        return 0;
    }
    return label_gap(draft, panel, sideways) +
           (sideways || must_turn(widest, thickness) ? widest : pr_font_height(pr_tick_font));
}

/* White lines tell bars apart in greyscale. */
static void add_pattern(pr_draft *draft, pr_item like, const pr_box *boxes, guint count) {
    static const bool slopes[][3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1},
                                     {0, 1, 0}, {0, 1, 1}, {1, 1, 0}};
    guint pattern = pr_figure_key(draft->figure, like.key - 1)->pattern % G_N_ELEMENTS(slopes);
    if (!draft->frame->is_paper || pattern == 0) {
        return;
    }
    pr_scene_add(draft->scene,
                 (pr_item){.kind = PR_ITEM_STROKE, .rgb = 0xFFFFFF, .size = 0.8, .key = like.key});
    for (guint i = 0; i < count; i++) {
        for (int slope = -1; slope <= 1; slope++) {
            if (slopes[pattern][slope + 1]) {
                pr_scene_hatch(draft->scene, boxes[i], slope, HATCH_PITCH);
            }
        }
    }
}

static void add_boxes(pr_draft *draft, pr_item item, const pr_box *boxes, guint count) {
    pr_scene_add(draft->scene, item);
    for (const pr_box *box = boxes; box < boxes + count; box++) {
        pr_scene_rectangle(draft->scene, (pr_xy){box->left, box->top},
                           (pr_xy){box->right, box->bottom});
    }
    add_pattern(draft, item, boxes, count);
}

void pr_draft_bar_swatch(pr_draft *draft, size_t key, pr_box box) {
    pr_item item = pr_series_item(draft, key, PR_ITEM_FILL);
    item.is_data = false;
    item.in_legend = true;
    add_boxes(draft, item, &box, 1);
}

/* A value's place, held within the axis. */
static double place_within(const pr_plot *plot, double value) {
    double at = pr_scale_place(&plot->y, value);
    return CLAMP(at, MIN(plot->y.from, plot->y.to), MAX(plot->y.from, plot->y.to));
}

static void add_label(pr_draft *draft, const pr_plot *plot, const pr_series *series,
                      const pr_vertex *sample, double middle, bool turned) {
    pr_numeral label = pr_axis_value(&plot->panel->y, sample->y);
    bool is_far = pr_band_end_within(&plot->panel->y, sample->high) < sample->high;
    double whisker = is_far ? NAN : fmax(sample->low, sample->high);
    double end = place_within(plot, fmax(0, fmax(sample->y, whisker)));
    double length = plot->sideways || turned ? pr_draft_width(draft, label.text, pr_small_font)
                                             : pr_font_height(pr_tick_font);
    end += label_gap(draft, plot->panel, plot->sideways) * (plot->sideways ? 1 : -1);
    pr_item *item = NULL;
    if (plot->sideways) {
        item = pr_draft_text(draft, label.text, pr_small_font, (pr_xy){end, middle}, PR_START,
                             INFINITY);
    } else {
        item = (turned ? pr_draft_turned_text : pr_draft_text)(draft, label.text, pr_small_font,
                                                               (pr_xy){middle, end - length / 2},
                                                               PR_MIDDLE, INFINITY);
    }
    item->key = series->key + 1;
    /* Digits have no descenders, so they may stand closer than lines of text. */
    double slack = (pr_font_height(pr_tick_font) - pr_tick_font.size) / 2;
    if (item->is_turned) {
        item->box = (pr_box){item->box.left + slack, item->box.top, item->box.right - slack,
                             item->box.bottom};
    } else if (plot->sideways) {
        item->box = (pr_box){item->box.left, item->box.top + slack, item->box.right,
                             item->box.bottom - slack};
    }
}

/* A break where a limit cuts a bar, at either end, and a cross where there is no figure. */
static void add_marks(pr_draft *draft, const pr_plot *plot, const pr_series *series, double shift,
                      double half) {
    const pr_axis_limits *limits = &plot->panel->y.limits;
    for (guint i = 0; i < series->samples->len; i++) {
        const pr_vertex *sample = pr_series_vertex(series, i);
        pr_bar bar = {series->key, pr_scale_place(&plot->x, sample->x) + shift, half};
        double base = place_within(plot, 0);
        if (isnan(sample->y)) {
            pr_bar_add_cross(draft, plot, bar, base);
        }
        if (!pr_can_place(PR_LINEAR, sample->y)) {
            continue;
        }
        double tip = place_within(plot, sample->y);
        if (pr_limits_exclude(limits, sample->y)) {
            pr_bar_add_break(draft, plot, bar, tip, base);
        }
        if (pr_limits_exclude(limits, 0)) {
            pr_bar_add_break(draft, plot, bar, base, tip);
        }
    }
}

void pr_plot_bars(pr_draft *draft, const pr_plot *plot, const pr_series *series, double shift) {
    double thickness = pr_bar_thickness(plot->x.gain, pr_draft_group_size(draft, plot->panel));
    double half = thickness * (thickness > 6 ? 0.43 : 0.5);
    double widest = widest_label(draft, plot->panel, thickness);
    g_autofree pr_box *boxes = g_new(pr_box, series->samples->len);
    guint count = 0;
    for (guint i = 0; i < series->samples->len; i++) {
        const pr_vertex *sample = pr_series_vertex(series, i);
        if (!pr_can_place(PR_LINEAR, sample->y)) {
            continue;
        }
        double middle = pr_scale_place(&plot->x, sample->x) + shift;
        double low = place_within(plot, MIN(sample->y, 0));
        double high = place_within(plot, MAX(sample->y, 0));
        boxes[count++] = plot->sideways ? (pr_box){low, middle - half, high, middle + half}
                                        : (pr_box){middle - half, high, middle + half, low};
        if (widest > 0) {
            add_label(draft, plot, series, sample, middle, must_turn(widest, thickness));
        }
    }
    add_boxes(draft, pr_series_item(draft, series->key, PR_ITEM_FILL), boxes, count);
    add_marks(draft, plot, series, shift, half);
}
