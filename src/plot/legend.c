#include "plot/legend.h"

#include "plot/axes.h"
#include "plot/bars.h"
#include "plot/lettering.h"
#include <math.h>

enum { MOST_END_LABELS = 8, END_GAP = 2, END_PITCH = 16, MOST_NUDGE = 6 };

static void add_swatch_item(pr_draft *draft, size_t key, pr_item_kind kind) {
    pr_item item = pr_series_item(draft, key, kind);
    item.is_data = false;
    item.in_legend = true;
    pr_scene_add(draft->scene, item);
}

static pr_form form_of(const pr_draft *draft, size_t key) {
    pr_form form = pr_figure_form(draft->figure, key);
    bool bars = draft->figure->parts ||
                pr_draft_y_kind(draft, draft->figure->panels->pdata[0]) == PR_LINEAR;
    return form == PR_FORM_BARS && !bars ? PR_FORM_POINTS : form;
}

static bool is_stroked(pr_form form) {
    return form == PR_FORM_LINE || form == PR_FORM_GUIDE;
}

static double swatch_width(const pr_draft *draft, size_t key) {
    return is_stroked(form_of(draft, key)) ? draft->space->swatch : draft->space->patch;
}

static void add_swatch(pr_draft *draft, size_t key, pr_xy at) {
    pr_form form = form_of(draft, key);
    double width = swatch_width(draft, key);
    if (form == PR_FORM_BARS || form == PR_FORM_AREA) {
        pr_draft_bar_swatch(draft, key, (pr_box){at.x, at.y - 5.5, at.x + width, at.y + 5.5});
        return;
    }
    if (is_stroked(form)) {
        add_swatch_item(draft, key, PR_ITEM_STROKE);
        pr_scene_segment(draft->scene, (pr_xy){at.x + 1, at.y}, (pr_xy){at.x + width - 1, at.y});
    }
    if (pr_figure_key(draft->figure, key)->look.marker != PR_NO_MARKER || form == PR_FORM_POINTS) {
        add_swatch_item(draft, key, PR_ITEM_MARKERS);
        pr_scene_point(draft->scene, (pr_xy){at.x + width / 2, at.y});
    }
}

static pr_item *add_name(pr_draft *draft, size_t key, pr_font font, pr_xy at, double most) {
    pr_item *item =
        pr_draft_text(draft, pr_figure_key(draft->figure, key)->name, font, at, PR_START, most);
    if (item) {
        item->key = key + 1;
        item->in_legend = true;
        item->rgb = pr_figure_key(draft->figure, key)->look.rgb;
    }
    return item;
}

static double entry_width(const pr_draft *draft, size_t key) {
    return swatch_width(draft, key) + draft->space->swatch_gap +
           pr_draft_width(draft, pr_figure_key(draft->figure, key)->name, pr_legend_font);
}

static void add_entry(pr_draft *draft, size_t key, pr_xy at, double most) {
    double indent = swatch_width(draft, key) + draft->space->swatch_gap;
    add_swatch(draft, key, at);
    add_name(draft, key, pr_legend_font, (pr_xy){at.x + indent, at.y}, most - indent);
}

/* Entries move closer together where that saves a second row. */
static double gap_between(const pr_draft *draft, const guint *keys, guint count) {
    double spare = draft->room.right - draft->room.left - 0.01;
    for (guint i = 0; i < count && spare > 0; i++) {
        spare -= entry_width(draft, keys[i]);
    }
    double gap = spare / MAX(count - 1, 1);
    return gap >= draft->space->entry_gap / 2 ? MIN(gap, draft->space->entry_gap)
                                              : draft->space->entry_gap;
}

/* Centred rows, each as full as it can be. Returns how many. */
static guint add_rows(pr_draft *draft, const guint *keys, guint count, guint most_rows) {
    double room = draft->room.right - draft->room.left;
    double gap = gap_between(draft, keys, count);
    guint rows = 0;
    for (guint first = 0, end = 0; first < count && rows <= most_rows; first = end, rows++) {
        double width = MIN(entry_width(draft, keys[first]), room);
        for (end = first + 1; end < count && width + gap + entry_width(draft, keys[end]) <= room;
             end++) {
            width += gap + entry_width(draft, keys[end]);
        }
        pr_xy at = {draft->room.left + (room - width) / 2,
                    draft->room.top + (rows + 0.5) * draft->space->legend_row};
        for (guint i = first; i < end; i++) {
            add_entry(draft, keys[i], at, room);
            at.x += entry_width(draft, keys[i]) + gap;
        }
    }
    return rows;
}

/* One row if the entries fit in it; otherwise equal columns, which are easier to search. Returns
 * the number of rows, which is above `most_rows` if some entries were left out. */
static guint add_columns(pr_draft *draft, const guint *keys, guint count, guint most_rows) {
    double room = draft->room.right - draft->room.left;
    double gap = draft->space->entry_gap;
    double row = draft->space->legend_row;
    double total = 0;
    double widest = 0;
    for (guint i = 0; i < MIN(count, 199); i++) {
        double width = MIN(entry_width(draft, keys[i]), room) + gap;
        total += width;
        widest = MAX(widest, width);
    }
    bool one_row = total <= room + gap;
    guint columns = one_row ? count : MAX(1, (guint)((room + gap) / widest));
    guint shown = count <= columns * most_rows ? count : columns * (most_rows - 1);
    pr_xy at = {0, draft->room.top - row / 2};
    for (guint i = 0; i < shown; i++) {
        at = i % columns ? at : (pr_xy){draft->room.left, at.y + row};
        add_entry(draft, keys[i], at, one_row ? room : widest - gap);
        at.x += one_row ? entry_width(draft, keys[i]) + gap : widest;
    }
    if (shown < count) {
        g_autofree char *more = g_strdup_printf("and %u more", count - shown);
        pr_draft_text(draft, more, pr_subtitle_font, (pr_xy){draft->room.left, at.y + row},
                      PR_START, room);
    }
    return (count + columns - 1) / columns;
}

bool pr_draft_legend(pr_draft *draft) {
    const pr_figure *figure = draft->figure;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint key = 0; key < figure->keys->len; key++) {
        if (pr_figure_lists_key(figure, key)) {
            g_array_append_val(keys, key);
            g_ptr_array_add(names, pr_figure_key(figure, key)->name);
        }
    }
    if (keys->len == 0) {
        return true;
    }
    guint most_rows = MAX(12, (guint)(0.3 * draft->scene->height / draft->space->legend_row));
    bool flows = draft->frame->is_paper && !draft->last_resort;
    draft->neighbours = names;
    guint rows =
        (flows ? add_rows : add_columns)(draft, (const guint *)keys->data, keys->len, most_rows);
    draft->neighbours = NULL;
    draft->room.top += MIN(rows, most_rows) * draft->space->legend_row + draft->space->legend_gap;
    return rows <= most_rows || pr_frame_points(draft->frame) == 0;
}

double pr_draft_end_label_width(const pr_draft *draft) {
    const pr_figure *figure = draft->figure;
    if (figure->arrangement != PR_STACKED || figure->panels->len != 1 || figure->is_crowded ||
        figure->looks.kind == PR_CHART_ROOFLINE || figure->keys->len > MOST_END_LABELS) {
        return 0;
    }
    double widest = 0;
    for (guint i = 0; i < figure->keys->len; i++) {
        const pr_legend_entry *key = pr_figure_key(figure, i);
        if (key->name && !is_stroked(key->form)) {
            return 0;
        }
        widest = MAX(widest, pr_draft_width(draft, key->name, pr_caption_font));
    }
    return widest > 0 && widest < 0.17 * draft->scene->width ? widest + END_GAP : 0;
}

typedef struct {
    size_t key;
    double wanted, y;
} end_label;

static int by_height(const void *a, const void *b) {
    double step = ((const end_label *)a)->wanted - ((const end_label *)b)->wanted;
    return (step > 0) - (step < 0);
}

/* Pushes neighbours apart by equal amounts. False if that takes a label away from its line, or
 * out of bounds. */
static bool spread(end_label *labels, guint count, double highest, double lowest) {
    for (int pass = 0; pass < 20; pass++) {
        for (guint i = 1; i < count; i++) {
            double lack = MAX(0, END_PITCH - (labels[i].y - labels[i - 1].y));
            labels[i - 1].y -= lack / 2;
            labels[i].y += lack / 2;
        }
    }
    for (guint i = 0; i < count; i++) {
        if (fabs(labels[i].y - labels[i].wanted) > MOST_NUDGE || labels[i].y > lowest ||
            labels[i].y < highest || (i && labels[i].y - labels[i - 1].y < END_PITCH - 0.5)) {
            return false;
        }
    }
    return true;
}

bool pr_plot_end_labels(pr_draft *draft, const pr_plot *plot) {
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(end_label));
    for (guint i = 0; i < plot->panel->series->len; i++) {
        const pr_series *series = pr_panel_series(plot->panel, i);
        if (!pr_figure_key(draft->figure, series->key)->name) {
            continue;
        }
        if (series->samples->len < 2) {
            return false;
        }
        const pr_vertex *last = pr_series_vertex(series, series->samples->len - 1);
        double y = pr_scale_place(&plot->y, last->y);
        bool is_cut = pr_limits_exclude(&plot->panel->y.limits, last->y) ||
                      pr_limits_exclude(&draft->figure->x.limits, last->x);
        if (isnan(y) || is_cut || !(pr_scale_place(&plot->x, last->x) > plot->box.right - 30)) {
            return false;
        }
        g_array_append_vals(labels, &(end_label){series->key, y, y}, 1);
    }
    double highest = plot->box.top - draft->space->bare_top + END_PITCH / 2.0;
    g_array_sort(labels, by_height);
    if (!spread((end_label *)labels->data, labels->len, highest, plot->box.bottom + 1)) {
        return false;
    }
    pr_font font = {pr_caption_font.size, true, PR_INK_KEY};
    for (guint i = 0; i < labels->len; i++) {
        const end_label *label = &g_array_index(labels, end_label, i);
        add_name(draft, label->key, font, (pr_xy){plot->box.right + END_GAP, label->y}, INFINITY);
    }
    return true;
}
