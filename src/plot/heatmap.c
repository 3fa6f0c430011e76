#include "plot/heatmap.h"

#include "plot/axes.h"
#include "plot/axis_ticks.h"
#include "plot/caption.h"
#include "plot/categories.h"
#include "plot/clip.h"
#include "plot/colour_scale.h"
#include "plot/lettering.h"
#include <math.h>

enum { BAR_WIDTH = 10, BAR_STEPS = 64, TITLE_HEIGHT = 19, ROW_GAP = 5, LEAST_SIDE = 40 };

typedef struct {
    const pr_axis *axis;
    pr_ticks ticks;
    pr_scale shares; /* from a value to 0..1 */
    double row_labels_width;
    bool shows_values;
} heatmap;

/* White stays at 1×, even between limits that are not mirrored around it. */
static uint32_t colour_at(const heatmap *map, double share) {
    if (map->ticks.kind != PR_RATIO) {
        return pr_colour_sequential(share);
    }
    double even = pr_scale_place(&map->shares, 1);
    return pr_colour_diverging(0.5 + 0.5 * (CLAMP(share, 0, 1) - even) / MAX(even, 1 - even));
}

static void choose_scale(const pr_draft *draft, heatmap *map) {
    const GPtrArray *panels = draft->figure->panels;
    pr_extent extent = {0};
    pr_axis_kind kind = pr_draft_y_kind(draft, panels->pdata[0]);
    for (guint p = 0; p < panels->len; p++) {
        const pr_panel *panel = panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            for (guint k = 0; k < series->samples->len; k++) {
                pr_extent_add(&extent, kind, pr_series_vertex(series, k)->y);
            }
        }
    }
    double height = draft->room.bottom - draft->room.top;
    map->ticks = pr_axis_ticks_tight(map->axis, kind, &extent, (int)CLAMP(height / 26, 5, 8));
    map->shares = pr_scale_of(&map->ticks, 0, 1);
}

static double bar_room(const pr_draft *draft, const heatmap *map) {
    return BAR_WIDTH + 4 + pr_draft_widest_label(draft, &map->ticks);
}

static void add_colour_bar(pr_draft *draft, const heatmap *map, pr_box box) {
    double step = (box.bottom - box.top) / BAR_STEPS;
    /* Each step lies over the rest of the bar, so that no seam shows. */
    for (int i = 0; i < BAR_STEPS; i++) {
        pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_FILL,
                                             .ink = PR_INK_EXACT,
                                             .rgb = colour_at(map, (i + 0.5) / BAR_STEPS),
                                             .is_data = true});
        pr_scene_rectangle(draft->scene, (pr_xy){box.left, box.bottom - i * step},
                           (pr_xy){box.right, MAX(box.top, box.bottom - (i + 2) * step)});
    }
    pr_scale scale = pr_scale_of(&map->ticks, box.bottom, box.top);
    pr_draft_side_labels(draft, &map->ticks, &scale, box.right + 4, PR_START);
}

/* The first row is at the bottom where rows are numbers, and else at the top. */
static pr_box cell_box(const pr_cells *cells, pr_box plot, guint column, guint row) {
    double width = (plot.right - plot.left) / cells->columns->len;
    double height = (plot.bottom - plot.top) / cells->rows->len;
    double top = plot.top + height * (cells->rows_ascend ? cells->rows->len - 1 - row : row);
    return (pr_box){plot.left + width * column, top, plot.left + width * (column + 1),
                    top + height};
}

static pr_xy middle_of(pr_box box) {
    return (pr_xy){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static pr_box inset(pr_box box, double by) {
    return (pr_box){box.left + by, box.top + by, box.right - by, box.bottom - by};
}

static bool values_fit(const pr_draft *draft, const heatmap *map, pr_box cell) {
    bool fit = cell.bottom - cell.top >= pr_font_height(pr_tick_font);
    for (guint p = 0; fit && p < draft->figure->panels->len; p++) {
        const pr_panel *panel = draft->figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            for (guint k = 0; fit && k < series->samples->len; k++) {
                double y = pr_series_vertex(series, k)->y;
                fit = !pr_can_place(map->ticks.kind, y) ||
                      pr_draft_width(draft, pr_axis_value(map->axis, y).text, pr_small_font) <=
                          cell.right - cell.left - 3;
            }
        }
    }
    return fit;
}

static void add_cell(pr_draft *draft, const heatmap *map, pr_box box, double value, size_t key) {
    uint32_t rgb = colour_at(map, pr_scale_place(&map->shares, value));
    bool is_large = MIN(box.right - box.left, box.bottom - box.top) >= 8;
    pr_box filled = inset(box, is_large ? 0.4 : -0.2);
    pr_scene_add(draft->scene,
                 (pr_item){.kind = PR_ITEM_FILL, .ink = PR_INK_EXACT, .rgb = rgb, .key = key + 1});
    pr_scene_rectangle(draft->scene, (pr_xy){filled.left, filled.top},
                       (pr_xy){filled.right, filled.bottom});
    if (map->shows_values) {
        pr_font font = {pr_small_font.size, false, PR_INK_EXACT};
        pr_item *text = pr_draft_text(draft, pr_axis_value(map->axis, value).text, font,
                                      middle_of(box), PR_MIDDLE, INFINITY);
        text->rgb = pr_colour_of_text_on(rgb);
        text->key = key + 1;
    }
}

/* A flagged cell has a corner cut off, which leaves its value clear. */
static void add_corner(pr_draft *draft, const heatmap *map, pr_box box, double value) {
    double side = MIN(7, MIN(box.right - box.left, box.bottom - box.top) / 2.5);
    uint32_t rgb = pr_colour_of_text_on(colour_at(map, pr_scale_place(&map->shares, value)));
    pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_FILL, .ink = PR_INK_EXACT, .rgb = rgb});
    box = inset(box, side / 6);
    pr_scene_point(draft->scene, (pr_xy){box.right - side, box.top});
    pr_scene_segment(draft->scene, (pr_xy){box.right, box.top}, (pr_xy){box.right, box.top + side});
}

static void hatch_gaps(pr_draft *draft, pr_box plot, const bool *is_filled) {
    const pr_cells *cells = draft->figure->cells;
    pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_STROKE, .ink = PR_INK_AXIS, .size = 0.7});
    for (guint i = 0; i < cells->rows->len * cells->columns->len; i++) {
        if (!is_filled[i]) {
            pr_box box = cell_box(cells, plot, i % cells->columns->len, i / cells->columns->len);
            pr_scene_hatch(draft->scene, inset(box, 0.4), 1, 4);
        }
    }
}

static void add_cells(pr_draft *draft, const heatmap *map, guint index, pr_box plot) {
    const pr_cells *cells = draft->figure->cells;
    const pr_panel *panel = draft->figure->panels->pdata[index];
    g_autofree bool *is_filled = g_new0(bool, (size_t)cells->rows->len * cells->columns->len);
    guint line = 0;
    for (guint i = 0; i < panel->series->len; i++) {
        const pr_series *series = pr_panel_series(panel, i);
        bool is_flag = pr_figure_key(draft->figure, series->key)->form == PR_FORM_HIGHLIGHT;
        line += !is_flag;
        for (guint k = 0; k < series->samples->len; k++) {
            const pr_vertex *sample = pr_series_vertex(series, k);
            pr_cell_place at = g_array_index(cells->places, pr_cell_place, (guint)sample->x);
            at.row = cells->rows_are_lines ? line - 1 : at.row;
            pr_box box = cell_box(cells, plot, at.column, at.row);
            if (!pr_can_place(map->ticks.kind, sample->y)) {
                continue;
            }
            if (is_flag) {
                add_corner(draft, map, box, sample->y);
                continue;
            }
            add_cell(draft, map, box, sample->y, series->key);
            is_filled[at.row * cells->columns->len + at.column] = true;
            pr_hotspot probe = {middle_of(box), index, i, k};
            g_array_append_val(draft->scene->probes, probe);
        }
    }
    hatch_gaps(draft, plot, is_filled);
}

/* False if a row goes without its name, which only numbers in order can spare. */
static bool add_row_labels(pr_draft *draft, const heatmap *map, pr_box plot) {
    const pr_cells *cells = draft->figure->cells;
    double pitch = (plot.bottom - plot.top) / cells->rows->len;
    guint stride = (guint)ceil(pr_font_height(pr_tick_font) / pitch);
    draft->neighbours = cells->rows;
    for (guint row = 0; row < cells->rows->len; row += stride) {
        pr_xy at = {plot.left - draft->space->tick_gap, middle_of(cell_box(cells, plot, 0, row)).y};
        pr_draft_text(draft, cells->rows->pdata[row], pr_tick_font, at, PR_END,
                      map->row_labels_width);
    }
    draft->neighbours = NULL;
    return stride == 1 || cells->rows_ascend || cells->rows->len > 48;
}

/* Where labels are thinned, a tick says which column each belongs to. */
static void add_column_labels(pr_draft *draft, const pr_category_labels *labels, pr_box plot) {
    pr_scale across = pr_scale_of(&labels->ticks, plot.left, plot.right);
    double overhang = draft->space->column_gap / 2 - 1;
    pr_draft_categories(draft, labels, &across,
                        (pr_box){plot.left - overhang, plot.bottom, plot.right + overhang, 0});
    pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_STROKE, .ink = PR_INK_MUTED, .size = 1});
    for (int i = 0; labels->stride > 1 && i < labels->ticks.count; i++) {
        double x = pr_scale_place(&across, labels->ticks.values[i]);
        pr_scene_segment(draft->scene, (pr_xy){x, plot.bottom + 1}, (pr_xy){x, plot.bottom + 5});
    }
}

static double widest_row_label(const pr_draft *draft) {
    const GPtrArray *rows = draft->figure->cells->rows;
    double widest = 0;
    for (guint i = 0; i < rows->len; i++) {
        widest = MAX(widest, pr_draft_width(draft, rows->pdata[i], pr_tick_font));
    }
    double share = draft->figure->cells->rows_are_lines && rows->len > 24 ? 0.5 : 0.3;
    return MIN(widest, share * (draft->room.right - draft->room.left));
}

static bool add_panels(pr_draft *draft, heatmap *map, pr_box *whole) {
    const pr_figure *figure = draft->figure;
    const pr_box room = draft->room;
    guint count = figure->panels->len;
    guint columns = pr_choose_columns(&room, count, 1.2);
    guint rows = (count + columns - 1) / columns;
    double gap = draft->space->column_gap;
    double width = MAX((room.right - room.left + gap) / columns - gap, 1);
    guint lines = pr_category_lines(draft, figure->cells->columns, width);
    double below = draft->space->tick_row + (MAX(lines, 1) - 1) * pr_font_height(pr_tick_font);
    double height = (room.bottom - room.top - below + ROW_GAP) / rows;
    g_autoptr(GPtrArray) titles = pr_figure_panel_titles(figure);
    double above = titles->pdata[0] ? TITLE_HEIGHT : draft->space->bare_top;
    bool roomy = width >= LEAST_SIDE && height - above - ROW_GAP >= LEAST_SIDE;
    pr_category_labels labels = pr_category_labels_of(draft, figure->cells->columns, lines, width);
    for (guint i = 0; i < count; i++) {
        guint row = i / columns;
        pr_xy corner = {room.left + (width + gap) * (i % columns), room.top + height * row};
        pr_box plot = {corner.x, corner.y + above, corner.x + width,
                       corner.y + MAX(height - ROW_GAP, above + 1)};
        map->shows_values =
            i ? map->shows_values : values_fit(draft, map, cell_box(figure->cells, plot, 0, 0));
        draft->neighbours = titles;
        pr_draft_text(draft, titles->pdata[i], pr_caption_font, (pr_xy){plot.left, plot.top - 9},
                      PR_START, width);
        draft->neighbours = NULL;
        add_cells(draft, map, i, plot);
        roomy &= i % columns > 0 || add_row_labels(draft, map, plot);
        /* Between two panels, labels would make the lower one's title read as their caption. */
        if (i + columns >= count) {
            add_column_labels(draft, &labels, plot);
        }
        *whole = (pr_box){room.left, i ? whole->top : plot.top, room.right, plot.bottom};
    }
    pr_scene_add_plot_area(draft->scene, *whole);
    return roomy;
}

static char *caption_of(const pr_draft *draft, const pr_panel *panel) {
    GString *caption = g_string_new(pr_panel_y_words(panel));
    if (panel->y.hint && !draft->frame->is_paper) {
        pr_append_item(caption, ", ", "%s", panel->y.hint);
    }
    return g_string_free(caption, FALSE);
}

bool pr_draft_heatmap(pr_draft *draft) {
    const pr_cells *cells = draft->figure->cells;
    const pr_panel *first = draft->figure->panels->pdata[0];
    pr_box *room = &draft->room;
    heatmap map = {.axis = &first->y};
    choose_scale(draft, &map);
    map.row_labels_width = widest_row_label(draft);
    g_autofree char *caption = caption_of(draft, first);
    pr_box outer = *room;
    room->bottom -= draft->space->x_label_height;
    room->left += pr_draft_turned_width(draft, cells->row_label, &outer) + map.row_labels_width +
                  draft->space->tick_gap;
    double caption_width = pr_draft_turned_width(draft, caption, &outer);
    room->right -= caption_width + bar_room(draft, &map) + draft->space->column_gap;
    pr_box whole = {0};
    if (!add_panels(draft, &map, &whole) && !draft->last_resort) {
        return false;
    }
    double bar = room->right + draft->space->column_gap;
    add_colour_bar(draft, &map, (pr_box){bar, whole.top, bar + BAR_WIDTH, whole.bottom});
    pr_draft_turned_caption(draft, cells->row_label, &outer, middle_of(whole).y);
    outer.left = outer.right - caption_width + 3;
    pr_draft_turned_caption(draft, caption, &outer, middle_of(whole).y);
    pr_draft_x_caption(draft, cells->column_label, &whole, room);
    return true;
}
