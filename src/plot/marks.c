#include "plot/marks.h"

#include "plot/axes.h"
#include "plot/bar_marks.h"
#include "plot/bars.h"
#include "plot/clip.h"
#include "plot/far_bands.h"
#include <math.h>

enum {
    MOST_MARKERS = 25,
    SPARSE_MARKERS = 12,
    MOST_PROBES = 300,
    SPIKE_PIXELS = 5,
    INTO_VALUE = 10
};

/* A sample at its place: along the x axis, and across it. NaN in y is a gap. */
typedef struct {
    double x, y, low, high;
} spot;

typedef struct {
    const pr_series *series;
    const pr_legend_entry *key;
    pr_form form;
    size_t owner; /* the key that hides it: for a highlight with no name, its line's */
    double shift; /* from its category's middle */
    GArray *spots;
} trace;

static pr_xy xy(const pr_plot *plot, double along, double across) {
    return plot->sideways ? (pr_xy){across, along} : (pr_xy){along, across};
}

static spot place(const pr_plot *plot, const pr_vertex *sample, pr_form form, double shift) {
    spot at = {pr_scale_place(&plot->x, sample->x) + shift, pr_scale_place(&plot->y, sample->y),
               pr_band_end_place(plot, sample->low), pr_band_end_place(plot, sample->high)};
    /* On a log axis, a band that reaches zero runs off the end. */
    at.low = isnan(at.low) && sample->low <= 0 ? plot->y.from : at.low;
    at.y = form == PR_FORM_AREA ? at.high : at.y;
    if (isnan(at.y) || isnan(at.low) || isnan(at.high)) {
        at.low = at.high = NAN;
    }
    return at;
}

/* The spots that fall in one column of pixels. */
typedef struct {
    spot least, most; /* by y */
    double low, high;
    size_t count;
} column;

static void add_to_column(column *into, spot at) {
    if (into->count++ == 0) {
        *into = (column){at, at, at.low, at.high, 1};
        return;
    }
    into->least = at.y < into->least.y || isnan(into->least.y) ? at : into->least;
    into->most = at.y > into->most.y || isnan(into->most.y) ? at : into->most;
    into->low = at.low > into->low || isnan(into->low) ? at.low : into->low;
    into->high = at.high < into->high || isnan(into->high) ? at.high : into->high;
}

/* Keeping a column's extremes draws what all of its spots would. */
static void flush_column(column *from, GArray *spots) {
    bool in_order = from->least.x <= from->most.x;
    spot ends[] = {in_order ? from->least : from->most, in_order ? from->most : from->least};
    for (size_t i = 0; i < MIN(from->count, 2); i++) {
        ends[i].x = from->count > 2 ? floor(ends[i].x) + 0.5 : ends[i].x;
        ends[i].low = from->low;
        ends[i].high = from->high;
        g_array_append_val(spots, ends[i]);
    }
    from->count = 0;
}

/* The samples of a long line that share one probe. */
typedef struct {
    bool is_begun;
    pr_hotspot first, least, most; /* the last two by their values */
    double low, high;
} stretch;

static void add_to_stretch(stretch *part, pr_hotspot probe, double value) {
    if (!part->is_begun) {
        *part = (stretch){true, probe, probe, probe, value, value};
    } else if (value < part->low) {
        part->least = probe;
        part->low = value;
    } else if (value > part->high) {
        part->most = probe;
        part->high = value;
    }
}

/* Its first sample, at which the other lines have a probe too, and any spike. */
static void flush_stretch(stretch *part, GArray *probes) {
    const pr_hotspot chosen[] = {part->first, part->least, part->most};
    for (size_t i = 0; part->is_begun && i < G_N_ELEMENTS(chosen); i++) {
        double apart = hypot(chosen[i].at.x - chosen[0].at.x, chosen[i].at.y - chosen[0].at.y);
        if (i == 0 || apart > SPIKE_PIXELS) {
            g_array_append_val(probes, chosen[i]);
        }
    }
    part->is_begun = false;
}

enum { DOT_CELL = 4, MOST_DOT_PROBES = 2000 };

/* Of a cloud, the extremes alone would draw an outline. So one dot stays in each small square. */
static void place_dots(pr_draft *draft, const pr_plot *plot, guint index, trace *line) {
    guint count = line->series->samples->len;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        spot at = place(plot, pr_series_vertex(line->series, i), line->form, 0);
        if (isnan(at.x) || isnan(at.y)) {
            continue;
        }
        guint cell = (guint)CLAMP(at.x / DOT_CELL, 0, 0xFFFF) << 16 |
                     (guint)CLAMP(at.y / DOT_CELL, 0, 0xFFFF);
        if (count > MOST_DOT_PROBES && !g_hash_table_add(taken, GUINT_TO_POINTER(cell))) {
            continue;
        }
        g_array_append_val(line->spots, at);
        if (i % (count / MOST_DOT_PROBES + 1) == 0) {
            pr_hotspot probe = {{at.x, at.y}, plot->index, index, i};
            g_array_append_val(draft->scene->probes, probe);
        }
    }
}

/* Where there are dozens of series they share the probes, each of which is text in the page. */
static guint probes_for_each(const pr_figure *figure) {
    guint series = 0;
    for (guint p = 0; p < figure->panels->len; p++) {
        series += ((const pr_panel *)figure->panels->pdata[p])->series->len;
    }
    return CLAMP(24 * MOST_PROBES / MAX(series, 1), MOST_MARKERS, MOST_PROBES);
}

static void place_all(pr_draft *draft, const pr_plot *plot, guint index, trace *line,
                      double shift) {
    guint count = line->series->samples->len;
    bool dense = !plot->sideways && count > 2 * (plot->box.right - plot->box.left);
    guint probe_stride = count / probes_for_each(draft->figure) + 1;
    bool is_probed =
        line->form < PR_FORM_HIGHLIGHT || (line->form == PR_FORM_GUIDE && !line->key->is_roof);
    column pending = {0};
    stretch part = {0};
    for (guint i = 0; i < count; i++) {
        if (i % probe_stride == 0) {
            flush_stretch(&part, draft->scene->probes);
        }
        spot at = place(plot, pr_series_vertex(line->series, i), line->form, shift);
        if (isnan(at.x)) {
            continue;
        }
        if (!dense || (pending.count && (int)at.x != (int)pending.least.x)) {
            flush_column(&pending, line->spots);
        }
        add_to_column(&pending, at);
        if (!isnan(at.y) && is_probed) {
            pr_hotspot probe = {xy(plot, at.x, at.y), plot->index, index, i};
            add_to_stretch(&part, probe, at.y);
        }
    }
    flush_column(&pending, line->spots);
    flush_stretch(&part, draft->scene->probes);
}

static const spot *spot_at(const trace *line, guint i) {
    static const spot beyond = {NAN, NAN, NAN, NAN};
    return i < line->spots->len ? &g_array_index(line->spots, spot, i) : &beyond;
}

/* A run of one point has no width, so it gets some. */
static void add_band(pr_draft *draft, const pr_plot *plot, const trace *line) {
    pr_scene *scene = draft->scene;
    pr_scene_add(scene, pr_series_item(draft, line->series->key, PR_ITEM_FILL));
    for (guint first = 0, end = 0; first < line->spots->len; first = end + 1) {
        for (end = first; !isnan(spot_at(line, end)->low);) {
            end++;
        }
        if (end == first + 1) {
            const spot *at = spot_at(line, first);
            pr_scene_rectangle(scene, xy(plot, at->x - 5, at->low), xy(plot, at->x + 5, at->high));
        } else if (end > first) {
            for (guint i = first; i < end; i++) {
                pr_scene_point(scene, xy(plot, spot_at(line, i)->x, spot_at(line, i)->high));
            }
            for (guint i = end; i-- > first;) {
                pr_scene_point(scene, xy(plot, spot_at(line, i)->x, spot_at(line, i)->low));
            }
            pr_scene_break(scene);
        }
    }
}

static void add_stroke(pr_draft *draft, const pr_plot *plot, const trace *line) {
    pr_item item = pr_series_item(draft, line->series->key, PR_ITEM_STROKE);
    bool is_dense = line->spots->len > (plot->box.right - plot->box.left) / 2;
    item.size = is_dense || draft->figure->is_crowded ? MIN(item.size, 1.2) : item.size;
    pr_scene_add(draft->scene, item);
    for (guint i = 0; i < line->spots->len; i++) {
        const spot *at = spot_at(line, i);
        pr_scene_point(draft->scene, isnan(at->y) ? (pr_xy){NAN, NAN} : xy(plot, at->x, at->y));
    }
}

/* Over categories it is level across each of them, and with one point across the plot. */
static void add_guide(pr_draft *draft, const pr_plot *plot, const trace *line) {
    bool in_steps = pr_draft_groups(draft) || line->spots->len == 1;
    if (!in_steps) {
        add_stroke(draft, plot, line);
        return;
    }
    pr_scene_add(draft->scene, pr_series_item(draft, line->series->key, PR_ITEM_STROKE));
    double half = plot->x.kind == PR_CATEGORY ? plot->x.gain / 2 : INFINITY;
    double from = 0;
    for (guint i = 0; i < line->spots->len; i++) {
        const spot *at = spot_at(line, i);
        if (isnan(at->y)) {
            continue;
        }
        if (at->y != spot_at(line, i - 1)->y) {
            from = MAX(at->x - half, plot->x.from);
        }
        if (at->y != spot_at(line, i + 1)->y) {
            pr_plot_rule_between_texts(draft, plot, at->y, from, MIN(at->x + half, plot->x.to));
        }
    }
}

/* The value of a bar with a far whisker stands at the bar's end. The whisker breaks off there, as a
 * stub before the value would read as a minus. */
static void add_whisker_past_value(pr_draft *draft, const pr_plot *plot, const spot *at,
                                   bool has_values) {
    if (!(fabs(at->high - at->low) > 1)) {
        return;
    }
    double way = plot->sideways ? 1 : -1;
    bool has_value = has_values && way * (at->y - pr_scale_place(&plot->y, 0)) >= 0;
    double start = at->y + (has_value ? way * INTO_VALUE : 0);
    const pr_plot turned = {.sideways = !plot->sideways};
    pr_scene_segment(draft->scene, xy(plot, at->x, at->low), xy(plot, at->x, at->y));
    if (way * (at->high - start) > 0) {
        pr_plot_rule_between_texts(draft, &turned, at->x, MIN(start, at->high),
                                   MAX(start, at->high));
    }
}

static void add_whiskers(pr_draft *draft, const pr_plot *plot, const trace *line) {
    pr_item item = pr_series_item(draft, line->series->key, PR_ITEM_STROKE);
    item.size = draft->frame->is_paper ? 0.9 : 1.3;
    item.dash = PR_SOLID;
    item.ink = line->form == PR_FORM_BARS ? PR_INK_TEXT : PR_INK_KEY;
    pr_scene_add(draft->scene, item);
    bool meets_values = line->form == PR_FORM_BARS && plot->panel->y.band_limits.has_high;
    double far = pr_scale_place(&plot->y, plot->panel->y.band_limits.high);
    bool has_values =
        meets_values && pr_bar_label_room(draft, plot->panel, plot->x.gain, plot->sideways) > 0;
    for (const spot *at = spot_at(line, 0); at < spot_at(line, 0) + line->spots->len; at++) {
        if (meets_values && (plot->sideways ? at->high > far - 0.01 : at->high < far + 0.01)) {
            add_whisker_past_value(draft, plot, at, has_values);
            continue;
        }
        if (fabs(at->high - at->low) > 1) {
            pr_scene_segment(draft->scene, xy(plot, at->x, at->low), xy(plot, at->x, at->high));
        }
        /* Without its cap, it would read as a minus before a value that runs along the bar. */
        if (fabs(at->high - at->low) > 1 && line->form == PR_FORM_BARS && !plot->sideways) {
            pr_scene_segment(draft->scene, (pr_xy){at->x - 2.5, at->high},
                             (pr_xy){at->x + 2.5, at->high});
        }
    }
}

/* A long line has markers only at points that stand alone, and now and then if `sparse`. */
static void add_markers(pr_draft *draft, const pr_plot *plot, const trace *line, bool sparse) {
    guint count = line->spots->len;
    pr_item item = pr_series_item(draft, line->series->key, PR_ITEM_MARKERS);
    bool unmarked = line->key->look.marker == PR_NO_MARKER;
    bool all = line->form != PR_FORM_LINE || (count <= MOST_MARKERS && !unmarked);
    item.key = line->owner + 1;
    item.size *=
        draft->figure->is_crowded ? (line->form == PR_FORM_LINE && count > 1 ? 0.55 : 0.8) : 1;
    item.size *=
        plot->box.right - plot->box.left < 300 && !plot->sideways && !draft->frame->is_paper ? 0.8
                                                                                             : 1;
    item.size *= draft->figure->keys_are_panels ? 0.55 : 1;
    bool rings_a_bar = line->form == PR_FORM_HIGHLIGHT && pr_figure_has_bars(draft->figure);
    item.size = rings_a_bar && (!plot->sideways || draft->frame->is_paper) ? 3.2 : item.size;
    pr_scene_add(draft->scene, item);
    guint stride = count / SPARSE_MARKERS + 1;
    guint phase = (guint)(line->series->key * stride / draft->figure->keys->len);
    for (guint i = 0; i < count; i++) {
        const spot *at = spot_at(line, i);
        bool alone = isnan(spot_at(line, i - 1)->y) && isnan(spot_at(line, i + 1)->y);
        if (!isnan(at->y) && (all || alone || (sparse && !unmarked && i % stride == phase))) {
            pr_scene_point(draft->scene, xy(plot, at->x, at->y));
        }
    }
}

static void add_zones(pr_draft *draft, const pr_plot *plot) {
    const pr_box *box = &plot->box;
    pr_xy start = plot->sideways ? (pr_xy){box->top, box->left} : (pr_xy){box->left, box->bottom};
    pr_xy end = plot->sideways ? (pr_xy){box->bottom, box->right} : (pr_xy){box->right, box->top};
    for (guint i = 0; i < plot->panel->zones->len; i++) {
        const pr_zone *zone = &g_array_index(plot->panel->zones, pr_zone, i);
        double edges[] = {
            pr_scale_place(&plot->x, zone->x_from), pr_scale_place(&plot->y, zone->y_from),
            pr_scale_place(&plot->x, zone->x_to), pr_scale_place(&plot->y, zone->y_to)};
        pr_xy from = xy(plot, isnan(edges[0]) ? start.x : CLAMP(edges[0], start.x, end.x),
                        isnan(edges[1]) ? start.y : edges[1]);
        pr_xy to = xy(plot, isnan(edges[2]) ? end.x : CLAMP(edges[2], start.x, end.x),
                      isnan(edges[3]) ? end.y : edges[3]);
        bool rule = zone->x_from == zone->x_to || zone->y_from == zone->y_to;
        pr_scene_add(draft->scene, (pr_item){.kind = rule ? PR_ITEM_STROKE : PR_ITEM_FILL,
                                             .ink = PR_INK_AXIS,
                                             .fade = rule ? 0 : 0.78,
                                             .size = 1.2,
                                             .dash = PR_DASHED});
        (rule ? pr_scene_segment : pr_scene_rectangle)(draft->scene, from, to);
    }
}

/* A highlight or an area takes the place of the series before it. */
static void place_traces(pr_draft *draft, const pr_plot *plot, trace *lines) {
    guint group = pr_draft_groups(draft) ? pr_draft_group_size(draft, plot->panel) : 1;
    double thickness = pr_bar_thickness(plot->x.gain, group);
    guint member = 0;
    size_t owner = 0;
    for (guint i = 0; i < plot->panel->series->len; i++) {
        const pr_series *series = pr_panel_series(plot->panel, i);
        const pr_legend_entry *key = pr_figure_key(draft->figure, series->key);
        bool no_bars = key->form == PR_FORM_BARS && plot->y.kind != PR_LINEAR;
        owner = key->form == PR_FORM_HIGHLIGHT && !key->name ? owner : series->key;
        member += key->form < PR_FORM_HIGHLIGHT;
        double rank = MAX(member, 1) - (group + 1) / 2.0;
        double shift = group > 1 && key->form < PR_FORM_AREA ? rank * thickness : 0;
        lines[i] = (trace){
            series, key,   no_bars ? PR_FORM_POINTS : pr_figure_form(draft->figure, series->key),
            owner,  shift, g_array_new(FALSE, FALSE, sizeof(spot))};
        if (draft->figure->is_unjoined && lines[i].form == PR_FORM_POINTS) {
            place_dots(draft, plot, i, &lines[i]);
        } else {
            place_all(draft, plot, i, &lines[i], shift);
        }
    }
}

/* What lies beyond an axis' limits is cut off at them. */
static void clip_to_limits(pr_draft *draft, const pr_plot *plot, pr_scene_mark since) {
    if (!pr_limits_any(&draft->figure->x.limits) && !pr_limits_any(&plot->panel->y.limits)) {
        return;
    }
    pr_box box = plot->sideways ? (pr_box){plot->y.from, plot->x.from, plot->y.to, plot->x.to}
                                : (pr_box){plot->x.from, plot->y.to, plot->x.to, plot->y.from};
    pr_scene_clip(draft->scene, since.items, since.probes, box);
}

void pr_plot_data(pr_draft *draft, const pr_plot *plot) {
    guint count = plot->panel->series->len;
    g_autofree trace *lines = g_new(trace, count);
    pr_scene_mark start = pr_scene_mark_of(draft->scene);
    pr_scene_add_plot_area(draft->scene, plot->box);
    place_traces(draft, plot, lines);
    add_zones(draft, plot);
    bool is_sparse = draft->frame->is_paper; /* where markers stand in for colour */
    for (guint i = 0; i < count; i++) {
        is_sparse |= lines[i].key->open;
        if (lines[i].form == PR_FORM_LINE || lines[i].form == PR_FORM_AREA) {
            add_band(draft, plot, &lines[i]);
        }
    }
    for (guint i = 0; i < count; i++) {
        if (lines[i].form == PR_FORM_LINE) {
            add_stroke(draft, plot, &lines[i]);
        } else if (lines[i].form == PR_FORM_BARS) {
            pr_plot_bars(draft, plot, lines[i].series, lines[i].shift);
        }
        if (lines[i].form == PR_FORM_POINTS || lines[i].form == PR_FORM_BARS) {
            add_whiskers(draft, plot, &lines[i]);
        }
        if (lines[i].form < PR_FORM_HIGHLIGHT) {
            pr_plot_band_arrows(draft, plot, lines[i].series, lines[i].shift);
        }
    }
    for (guint i = 0; i < count; i++) {
        if (lines[i].form == PR_FORM_GUIDE) {
            add_guide(draft, plot, &lines[i]);
        } else if (lines[i].form != PR_FORM_BARS && lines[i].form != PR_FORM_AREA) {
            add_markers(draft, plot, &lines[i], is_sparse);
        }
        g_array_unref(lines[i].spots);
    }
    clip_to_limits(draft, plot, start);
}
