#include "plot/axes.h"

#include "plot/caption.h"
#include "plot/far_bands.h"
#include "plot/lettering.h"
#include <math.h>
#include <string.h>

enum { LABEL_GAP = 14 };

static pr_axis_kind flipped(pr_axis_kind kind, bool flip) {
    if (!flip || kind > PR_LOG) {
        return kind;
    }
    return kind == PR_LOG ? PR_LINEAR : PR_LOG;
}

pr_axis_kind pr_draft_x_kind(const pr_draft *draft) {
    return flipped(draft->figure->x.kind, draft->frame->flip_x);
}

pr_axis_kind pr_draft_y_kind(const pr_draft *draft, const pr_panel *panel) {
    return flipped(panel->y.kind, draft->frame->flip_y);
}

void pr_draft_add_y_extent(const pr_draft *draft, const pr_panel *panel, pr_extent *extent) {
    pr_axis_kind kind = pr_draft_y_kind(draft, panel);
    pr_axis_kind x_kind = pr_draft_x_kind(draft);
    for (guint i = 0; i < panel->series->len; i++) {
        const pr_series *series = pr_panel_series(panel, i);
        bool area = pr_figure_key(draft->figure, series->key)->form == PR_FORM_AREA;
        for (guint k = 0; k < series->samples->len; k++) {
            const pr_vertex *sample = pr_series_vertex(series, k);
            bool is_shown = pr_can_place(x_kind, sample->x) &&
                            !pr_limits_exclude(&draft->figure->x.limits, sample->x);
            if (is_shown && (area || pr_can_place(kind, sample->y))) {
                pr_extent_add(extent, kind, sample->y);
                pr_extent_add(extent, kind, pr_band_end_within(&panel->y, sample->low));
                pr_extent_add(extent, kind, pr_band_end_within(&panel->y, sample->high));
            }
        }
    }
    for (guint i = 0; i < panel->zones->len; i++) {
        pr_extent_add(extent, kind, g_array_index(panel->zones, pr_zone, i).y_from);
        pr_extent_add(extent, kind, g_array_index(panel->zones, pr_zone, i).y_to);
    }
}

const char *pr_panel_y_words(const pr_panel *panel) {
    return panel->y.shown_label ? panel->y.shown_label : panel->y.label;
}

/* The space nearest to the middle of a caption that is too long for one line; else NULL. */
static const char *break_in(const pr_draft *draft, const char *text, const pr_box *room) {
    if (pr_draft_width(draft, text, pr_caption_font) <= room->bottom - room->top) {
        return NULL;
    }
    const char *middle = text + strlen(text) / 2;
    const char *best = NULL;
    for (const char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
        best = !best || labs(space - middle) < labs(best - middle) ? space : best;
    }
    return best;
}

double pr_draft_turned_width(const pr_draft *draft, const char *text, const pr_box *room) {
    return text && *text
               ? 3 + pr_font_height(pr_caption_font) * (break_in(draft, text, room) ? 2 : 1)
               : 0;
}

void pr_draft_turned_caption(pr_draft *draft, const char *text, const pr_box *room, double middle) {
    const char *space = text ? break_in(draft, text, room) : NULL;
    g_autofree char *first = space ? g_strndup(text, (size_t)(space - text)) : g_strdup(text);
    const char *lines[] = {first, space};
    double most = room->bottom - room->top;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        double half = MIN(pr_draft_width(draft, lines[i], pr_caption_font), most) / 2;
        pr_xy at = {room->left + (i + 0.5) * pr_font_height(pr_caption_font),
                    CLAMP(middle, room->top + half, room->bottom - half)};
        pr_draft_turned_text(draft, lines[i], pr_caption_font, at, PR_MIDDLE, most);
    }
}

void pr_draft_x_caption(pr_draft *draft, const char *text, const pr_box *plot, const pr_box *room) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\t", " / ", 0);
    double most = room->right - room->left;
    double half = MIN(pr_draft_width(draft, line->str, pr_caption_font), most) / 2;
    pr_xy at = {CLAMP((plot->left + plot->right) / 2, room->left + half, room->right - half),
                room->bottom + (draft->frame->is_paper ? 7.5 : 9)};
    pr_draft_text(draft, line->str, pr_caption_font, at, PR_MIDDLE, most);
}

double pr_draft_widest_label(const pr_draft *draft, const pr_ticks *ticks) {
    double widest = 0;
    for (int i = 0; i < ticks->count; i++) {
        widest = MAX(widest, pr_draft_width(draft, ticks->labels[i].text, pr_tick_font));
    }
    return widest;
}

void pr_draft_side_labels(pr_draft *draft, const pr_ticks *ticks, const pr_scale *scale, double x,
                          pr_anchor anchor) {
    double limit = INFINITY;
    for (int i = 0; i < ticks->count; i++) {
        pr_xy at = {x, pr_scale_place(scale, ticks->values[i])};
        if (at.y <= limit) {
            pr_draft_text(draft, ticks->labels[i].text, pr_tick_font, at, anchor, INFINITY);
            limit = at.y - pr_font_height(pr_tick_font);
        }
    }
}

guint pr_choose_columns(const pr_box *room, guint count, double aspect) {
    guint best = 1;
    double least = INFINITY;
    for (guint columns = 1; columns <= count; columns++) {
        guint rows = (count + columns - 1) / columns;
        double shape =
            MAX(room->right - room->left, 1) / columns / MAX(room->bottom - room->top, 1) * rows;
        double cost = fabs(log(shape / aspect)) + 0.3 * (rows * columns - count);
        best = cost < least ? columns : best;
        least = MIN(least, cost);
    }
    return best;
}

void pr_draft_y_caption(pr_draft *draft, const pr_panel *panel, pr_xy at, double most) {
    g_autoptr(GString) hint = g_string_new(draft->frame->is_paper ? NULL : panel->y.hint);
    const char *words = pr_panel_y_words(panel);
    if (pr_draft_y_kind(draft, panel) == PR_LOG) {
        pr_append_item(hint, ", ", "log scale");
    }
    double kept =
        hint->len ? MIN(pr_draft_width(draft, hint->str, pr_subtitle_font) + 8, most / 2) : 0;
    const pr_item *label = pr_draft_text(draft, words, pr_caption_font, at, PR_START, most - kept);
    double used = label ? label->box.right + 8 - at.x : 0;
    if (pr_draft_width(draft, hint->str, pr_subtitle_font) > most - used &&
        g_str_has_suffix(hint->str, " scale")) {
        g_string_truncate(hint, hint->len - strlen(" scale"));
    }
    pr_draft_text(draft, hint->str, pr_subtitle_font, (pr_xy){at.x + used, at.y}, PR_START,
                  most - used);
}

/* A label is centred on its tick, or as near as the bounds allow. */
static pr_box label_span(const pr_draft *draft, const pr_ticks *ticks, int i, const pr_scale *scale,
                         double left, double right) {
    double width = pr_draft_width(draft, ticks->labels[i].text, pr_tick_font);
    double start = pr_scale_place(scale, ticks->values[i]) - width / 2;
    start = MAX(left, MIN(start, right - width));
    return (pr_box){.left = start, .right = start + width};
}

bool pr_draft_labels_fit(const pr_draft *draft, const pr_ticks *ticks, const pr_scale *scale,
                         double left, double right) {
    double taken = -INFINITY;
    for (int i = 0; i < ticks->count; i++) {
        pr_box span = label_span(draft, ticks, i, scale, left, right);
        if (span.left < taken + (draft->frame->is_paper ? 0.6 : 1) * LABEL_GAP) {
            return false;
        }
        taken = span.right;
    }
    return true;
}

void pr_draft_labels(pr_draft *draft, const pr_ticks *ticks, const pr_scale *scale, pr_box bounds) {
    double taken = -INFINITY;
    for (int i = 0; i < ticks->count; i++) {
        pr_box span = label_span(draft, ticks, i, scale, bounds.left, bounds.right);
        if (span.left >= taken + LABEL_GAP / 2.0 && span.right <= bounds.right + 0.01) {
            pr_xy at = {(span.left + span.right) / 2, bounds.top + draft->space->tick_drop};
            pr_draft_text(draft, ticks->labels[i].text, pr_tick_font, at, PR_MIDDLE, INFINITY);
            taken = span.right;
        }
    }
}

/* On the middle of a pixel, so that a thin line stays sharp. */
static void add_rule(pr_draft *draft, const pr_box *box, double place, bool vertical) {
    double at = draft->frame->is_paper ? place : floor(place) + 0.5;
    pr_scene_segment(draft->scene, vertical ? (pr_xy){at, box->top} : (pr_xy){box->left, at},
                     vertical ? (pr_xy){at, box->bottom} : (pr_xy){box->right, at});
}

void pr_plot_grid(pr_draft *draft, const pr_plot *plot, const pr_ticks *ticks,
                  const pr_scale *scale, bool vertical) {
    pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_STROKE, .ink = PR_INK_GRID, .size = 1});
    for (int i = 0; i < ticks->count; i++) {
        add_rule(draft, &plot->box, pr_scale_place(scale, ticks->values[i]), vertical);
    }
    double base = pr_scale_place(scale, ticks->kind == PR_RATIO);
    bool has_base =
        base >= MIN(scale->from, scale->to) - 0.01 && base <= MAX(scale->from, scale->to) + 0.01;
    if (vertical == plot->sideways && ticks->count && (has_base || draft->frame->is_paper)) {
        pr_scene_add(draft->scene,
                     (pr_item){.kind = PR_ITEM_STROKE, .ink = PR_INK_AXIS, .size = 1});
        add_rule(draft, &plot->box, has_base ? base : scale->from, vertical);
    }
}
