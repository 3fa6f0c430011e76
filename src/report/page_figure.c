#include "report/page_figure.h"

#include "plot/image.h"
#include "plot/layout.h"
#include "plot/text.h"
#include "plot/ticks.h"
#include <math.h>

/* Each choice of axes is a drawing of its own, and this many samples take too long for eight. */
enum { MOST_SAMPLES_TO_FLIP = 400000, WIDE = 960, MEDIUM = 620, NARROW = 370 };

/* Each row of cells gets room for its label, as far as a screen holds them. */
static double heatmap_height(const pr_figure *figure, bool narrow) {
    double tiers = narrow ? figure->panels->len : ceil(figure->panels->len / 3.0);
    double rows = CLAMP(figure->cells->rows->len * 26.0, 130, 600);
    if (!figure->cells->rows_ascend && figure->cells->rows->len <= PR_MOST_NAMED_ROWS) {
        rows = MAX(rows, figure->cells->rows->len * 18.0);
    }
    return (narrow ? 170 : 150) + tiers * (rows + 60);
}

static double height_for(const pr_figure *figure, bool narrow) {
    double panels = figure->panels->len;
    if (figure->arrangement == PR_HEATMAP) {
        return heatmap_height(figure, narrow);
    }
    if (figure->arrangement == PR_SIDEWAYS) {
        double bars = figure->keys_are_categories ? 1 : MIN(figure->keys->len, 4);
        double long_list = bars > 1 ? 24 : 18;
        double pitch = figure->categories->len > 48 ? long_list : MAX(bars * 20, 26);
        return (narrow ? 190 : 150) + MAX(figure->categories->len * pitch, 90);
    }
    if (figure->arrangement == PR_MULTIPLES) {
        double pitch = figure->is_crowded && (narrow || panels > 3) ? 230 : 170;
        double legend = figure->keys->len > 4 ? 19.0 * MIN(figure->keys->len - 4, 8) : 0;
        return narrow ? 200 + legend + pitch * panels
                      : 180 + (pitch + 10) * MAX(2, ceil(panels / 3));
    }
    double legend = narrow ? 19.0 * MIN(figure->keys->len, 12) : 0;
    return (narrow ? 350 : 490) + legend + 130 * (panels - 1);
}

static char *draw(const pr_figure *figure, pr_frame frame, const char *class, pr_tips *tips) {
    pr_figure untitled =
        *figure; /* the page's heading has its name, but not a `title` of its own */
    untitled.title = figure->looks.title ? figure->title : NULL;
    g_autoptr(pr_scene) scene = pr_layout(&untitled, &frame);
    g_autoptr(GString) attributes = g_string_new(class);
    g_string_append(attributes, " data-probes=\"");
    for (guint i = 0; i < scene->probes->len; i++) {
        const pr_hotspot *probe = &g_array_index(scene->probes, pr_hotspot, i);
        const double numbers[] = {probe->at.x, probe->at.y, pr_tips_index(tips, probe)};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++) {
            pr_svg_number(g_string_append(attributes, i + k ? " " : ""), numbers[k]);
        }
    }
    GString *svg = g_string_sized_new(8000);
    pr_svg_element(scene, g_string_append_c(attributes, '"')->str, svg);
    return g_string_free(svg, FALSE);
}

/* Going to log is offered only where it would lose no point. */
static void find_flips(const pr_figure *figure, bool *x, bool *y) {
    const pr_panel *first = figure->panels->pdata[0];
    size_t count = 0;
    *x = figure->x.kind <= PR_LOG;
    *y = first->y.kind <= PR_LOG;
    for (guint p = 0; p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            for (guint k = 0; k < series->samples->len; k++) {
                const pr_vertex *sample = pr_series_vertex(series, k);
                *x &= figure->x.kind == PR_LOG || !(sample->x <= 0);
                *y &= panel->y.kind == PR_LOG || !(sample->y <= 0);
                count += !isnan(sample->y);
            }
        }
    }
    *x &= count > 1 && count <= MOST_SAMPLES_TO_FLIP;
    *y &= count > 1 && count <= MOST_SAMPLES_TO_FLIP;
}

static void add_keys(pr_data *record, const pr_figure *figure) {
    pr_data *keys = pr_data_list(record, "keys");
    for (guint i = 0; i < figure->keys->len; i++) {
        const pr_legend_entry *key = pr_figure_key(figure, i);
        if (key->name) {
            pr_data *each = pr_data_append(keys);
            pr_data_printf(each, "index", "%u", i);
            pr_data_text(each, "name", key->name);
            pr_data_printf(each, "colour", "#%06x", key->look.rgb);
        }
    }
}

static void add_axis(pr_data *axes, const char *name, pr_axis_kind kind) {
    pr_data *axis = pr_data_append(axes);
    pr_data_text(axis, "axis", name);
    pr_data_text(axis, "is_log", kind == PR_LOG ? "true" : "false");
}

/* Text is only legible near the width that it was laid out for. A style sheet from before the
 * medium drawing would show it beside the others, so it hides itself. Other choices of axes make do
 * with the narrow one, since drawings are much of the time that a report takes. */
static void add_drawings(pr_data *drawing, const pr_figure *figure, pr_frame frame, pr_tips *tips) {
    pr_data_markup(drawing, "wide", draw(figure, frame, "class=\"wide\"", tips));
    frame.width = MEDIUM;
    frame.height = height_for(figure, true) - (figure->arrangement == PR_STACKED ? 70 : 0);
    pr_data_markup(drawing, "medium",
                   frame.flip_x || frame.flip_y
                       ? g_strdup("")
                       : draw(figure, frame, "class=\"medium\" style=\"display:none\"", tips));
    frame.width = NARROW;
    frame.height = height_for(figure, true);
    pr_data_markup(drawing, "narrow", draw(figure, frame, "class=\"narrow\"", tips));
}

void pr_page_figure(pr_data *record, const pr_figure *figure, const char *alt) {
    pr_page_table_figure(record, figure, alt, NULL);
}

void pr_page_table_figure(pr_data *record, const pr_figure *figure, const char *alt,
                          const pr_tip_source *source) {
    bool flips_x = false;
    bool flips_y = false;
    find_flips(figure, &flips_x, &flips_y);
    pr_data *axes = pr_data_list(record, "axes");
    if (flips_x) {
        add_axis(axes, "x", figure->x.kind);
    }
    if (flips_y) {
        add_axis(axes, "y", ((const pr_panel *)figure->panels->pdata[0])->y.kind);
    }
    g_autoptr(pr_tips) tips = pr_tips_new(figure, source);
    pr_data *others = pr_data_list(record, "other_drawings");
    static const char *const flipped[] = {"", "x", "y", "xy"};
    for (int i = 0; i < 4; i++) {
        pr_frame frame = {WIDE, height_for(figure, false), pr_text_width, .flip_x = i & 1,
                          .flip_y = i & 2};
        if ((frame.flip_x && !flips_x) || (frame.flip_y && !flips_y)) {
            continue;
        }
        pr_data *drawing = i ? pr_data_append(others) : record;
        pr_data_text(drawing, "flipped", flipped[i]);
        add_drawings(drawing, figure, frame, tips);
    }
    pr_data_text(record, "tips", pr_tips_text(tips));
    pr_data_text(record, "alt", alt);
    pr_data_flag(record, "is_sideways", figure->arrangement == PR_SIDEWAYS);
    pr_data_flag(record, "is_heatmap", figure->arrangement == PR_HEATMAP);
    pr_data_flag(record, "is_scattered",
                 figure->arrangement == PR_HEATMAP || figure->is_crowded ||
                     figure->looks.kind == PR_CHART_ROOFLINE);
    add_keys(record, figure);
}
