#include "plot/upright.h"

#include "plot/axes.h"
#include "plot/axis_ticks.h"
#include "plot/bars.h"
#include "plot/categories.h"
#include "plot/legend.h"
#include "plot/lettering.h"
#include "plot/marks.h"
#include <math.h>

enum { STACK_GAP = 14, LIKELY_Y_AXIS_WIDTH = 60 };

typedef struct {
    pr_plot plot;
    pr_box cell;
    pr_ticks y;
    bool has_x_labels;
    bool borrows_y; /* its left neighbour shows the labels of its y axis */
} slot;

/* What a plot must leave room for, beside its ticks' labels. */
typedef struct {
    double caption, heads; /* at the left */
    double more_below;     /* for categories on several lines */
} margins;

static pr_extent x_extent(const pr_draft *draft) {
    pr_extent extent = {0};
    pr_axis_kind kind = pr_draft_x_kind(draft);
    for (guint p = 0; p < draft->figure->panels->len; p++) {
        const pr_panel *panel = draft->figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            for (guint k = 0; k < series->samples->len; k++) {
                pr_extent_add_x(&extent, kind, pr_series_vertex(series, k)->x);
            }
        }
    }
    return extent;
}

/* Bars need no room for markers at the ends. */
static double inset_of(const pr_draft *draft) {
    return pr_figure_has_bars(draft->figure) ? 2 : draft->space->inset;
}

static pr_scale x_scale(const pr_draft *draft, const pr_ticks *ticks, const pr_box *box) {
    return pr_scale_of(ticks, box->left + inset_of(draft), box->right - inset_of(draft));
}

static double inner_width(const pr_draft *draft, const pr_box *box) {
    return box->right - box->left - 2 * inset_of(draft);
}

/* On paper the x labels are so near that they must keep out from under the y labels. */
static double labels_left(const pr_draft *draft, const slot *place) {
    return draft->frame->is_paper ? place->plot.box.left - draft->space->tick_gap + 0.5
                                  : place->cell.left;
}

static pr_ticks numeric_ticks(const pr_draft *draft, const slot *first) {
    pr_extent extent = x_extent(draft);
    const pr_box *box = &first->plot.box;
    pr_axis_kind kind = pr_draft_x_kind(draft);
    int most = (int)MIN((box->right - box->left) / (kind == PR_LOG ? 34 : 64) *
                                (draft->frame->is_paper ? 1.4 : 1) +
                            1,
                        PR_MOST_TICKS);
    for (;; most--) {
        pr_ticks ticks = pr_axis_ticks_x(&draft->figure->x, kind, &extent, most);
        pr_scale scale = x_scale(draft, &ticks, box);
        if (most <= 3 || pr_draft_labels_fit(draft, &ticks, &scale, labels_left(draft, first),
                                             first->cell.right + draft->space->overhang)) {
            return ticks;
        }
    }
}

static void divide_grid(const pr_draft *draft, slot *slots, guint count) {
    const pr_box *room = &draft->room;
    guint columns = pr_choose_columns(room, count, 1.5);
    double gap = draft->space->column_gap;
    guint rows = (count + columns - 1) / columns;
    double width = (room->right - room->left + gap) / columns;
    double height = (room->bottom - room->top) / rows;
    for (guint i = 0; i < count; i++) {
        guint row = i / columns;
        pr_xy corner = {room->left + width * (i % columns), room->top + height * row};
        slots[i].cell = (pr_box){corner.x, corner.y, corner.x + width - gap, corner.y + height};
        slots[i].has_x_labels = true;
    }
}

static void divide_stack(const pr_draft *draft, slot *slots, guint count) {
    double weights = 0;
    for (guint i = 0; i < count; i++) {
        weights += slots[i].plot.panel->weight;
    }
    pr_box cell = draft->room;
    double above = draft->space->caption_height;
    double below = draft->space->tick_row;
    double spare = cell.bottom - cell.top - count * (above + STACK_GAP) + STACK_GAP - below;
    for (guint i = 0; i < count; i++) {
        slots[i].has_x_labels = i + 1 == count;
        cell.bottom = cell.top + above + spare * slots[i].plot.panel->weight / weights +
                      (slots[i].has_x_labels ? below : STACK_GAP);
        slots[i].cell = cell;
        cell.top = cell.bottom;
    }
}

/* On paper, one y label reads upwards at the left; elsewhere it stands above its plot. */
static bool turns_caption(const pr_draft *draft) {
    const pr_figure *figure = draft->figure;
    return draft->frame->is_paper &&
           (figure->panels->len == 1 || figure->arrangement == PR_MULTIPLES);
}

static bool has_line_above(const pr_draft *draft, const pr_panel *panel) {
    if (draft->figure->arrangement == PR_MULTIPLES) {
        return true;
    }
    return !turns_caption(draft) &&
           (panel->y.label || panel->y.hint || pr_draft_y_kind(draft, panel) == PR_LOG);
}

static void choose_y(const pr_draft *draft, slot *place, const pr_extent *extent) {
    const pr_box *box = &place->plot.box;
    const pr_panel *panel = place->plot.panel;
    double height = box->bottom - box->top;
    place->y = pr_axis_ticks_y(&panel->y, pr_draft_y_kind(draft, panel), extent,
                               (int)CLAMP(height / (height < 200 ? 22 : 34) + 1, 1, 9));
    place->plot.y = pr_scale_of(&place->y, box->bottom, box->top);
}

/* Lowers the axis' top where the value over the tallest bar would stand above the plot. */
static void leave_headroom(const pr_draft *draft, slot *place, const pr_extent *extent) {
    const pr_box *box = &place->plot.box;
    double pitch = inner_width(draft, box) / MAX(draft->figure->categories->len, 1);
    double needed = pr_bar_label_room(draft, place->plot.panel, pitch, false);
    double tallest =
        pr_scale_place(&place->plot.y, CLAMP(MAX(extent->high, 0), place->y.low, place->y.high));
    double ceiling = box->top - 6 + needed;
    if (needed > 0 && tallest < ceiling && tallest < box->bottom) {
        double share = MAX(box->bottom - ceiling, 1) / (box->bottom - tallest);
        place->plot.y =
            pr_scale_of(&place->y, box->bottom, box->bottom - share * (box->bottom - box->top));
    }
}

static bool has_same_y(const slot *place, const pr_ticks *ticks, const pr_scale *scale) {
    const pr_scale *own = &place->plot.y;
    return own->kind == scale->kind && own->from == scale->from && own->gain == scale->gain &&
           own->origin == scale->origin && place->y.count == ticks->count;
}

/* A part leaves out the labels of an axis that is exactly its left neighbour's. */
static void share_y(const pr_draft *draft, slot *place) {
    pr_shared_y *shared = draft->shared_y;
    place->borrows_y = shared->has_neighbour && has_same_y(place, &shared->ticks, &shared->scale);
    shared->has_neighbour = true;
    shared->ticks = place->y;
    shared->scale = place->plot.y;
}

/* Chooses the y ticks, whose labels then decide where the plots start. */
static bool place_plots(const pr_draft *draft, slot *slots, guint count, margins around) {
    const pr_spacing *space = draft->space;
    bool is_grid = draft->figure->arrangement == PR_MULTIPLES;
    pr_extent extent = draft->shared_y ? draft->shared_y->extent : (pr_extent){0};
    for (guint i = 0; is_grid && i < count; i++) {
        pr_draft_add_y_extent(draft, slots[i].plot.panel, &extent);
    }
    double widest = 0;
    for (slot *each = slots; each < slots + count; each++) {
        pr_box *box = &each->plot.box;
        box->top =
            round(each->cell.top + (has_line_above(draft, each->plot.panel) ? space->caption_height
                                                                            : space->bare_top));
        box->bottom = round(each->cell.bottom -
                            (each->has_x_labels ? space->tick_row + around.more_below : STACK_GAP));
        if (!is_grid && !draft->shared_y) {
            extent = (pr_extent){0};
            pr_draft_add_y_extent(draft, each->plot.panel, &extent);
        }
        choose_y(draft, each, &extent);
        widest = MAX(widest, pr_draft_widest_label(draft, &each->y));
    }
    double end_labels = draft->end_labels ? pr_draft_end_label_width(draft) : 0;
    bool roomy = true;
    for (slot *each = slots; each < slots + count; each++) {
        pr_box *box = &each->plot.box;
        box->left = round(each->cell.left + MAX(around.caption + widest, around.heads + 1) +
                          space->tick_gap);
        box->right = floor(each->cell.right - end_labels);
        leave_headroom(draft, each, &extent);
        /* Bars keep their width, on which the room for their values was reckoned. */
        if (draft->shared_y) {
            share_y(draft, each);
            box->left = each->borrows_y && !pr_figure_has_bars(draft->figure)
                            ? ceil(each->cell.left)
                            : box->left;
        }
        bool is_alone = count == 1 && draft->figure->columns == 0;
        double least = is_alone ? 0.3 * draft->scene->height : space->least_plot_height;
        roomy &= box->bottom - each->plot.y.to >= least &&
                 box->right - box->left >= space->least_plot_width;
    }
    return roomy;
}

/* The panels' titles, or their brief ones if any is too wide. The strings are borrowed. */
static GPtrArray *titles_within(const pr_draft *draft, double width) {
    GPtrArray *titles = pr_figure_panel_titles(draft->figure);
    bool all_fit = true;
    for (guint i = 0; i < titles->len; i++) {
        all_fit &= pr_draft_width(draft, titles->pdata[i], pr_legend_font) <= width;
    }
    for (guint i = 0; !all_fit && i < titles->len; i++) {
        char *brief = ((const pr_panel *)draft->figure->panels->pdata[i])->brief_title;
        titles->pdata[i] = brief ? brief : titles->pdata[i];
    }
    return titles;
}

static void add_heading(pr_draft *draft, const slot *place, double title_room) {
    const pr_plot *plot = &place->plot;
    if (draft->figure->arrangement == PR_MULTIPLES) {
        g_autoptr(GPtrArray) titles = titles_within(draft, title_room);
        draft->neighbours = titles;
        pr_draft_text(draft, titles->pdata[plot->index], pr_legend_font,
                      (pr_xy){plot->box.left, place->cell.top + draft->space->caption_height - 16},
                      PR_START, plot->box.right - plot->box.left);
        draft->neighbours = NULL;
    } else if (!turns_caption(draft) && !place->borrows_y) {
        pr_draft_y_caption(
            draft, plot->panel,
            (pr_xy){place->cell.left, place->cell.top + (draft->frame->is_paper ? 9 : 11)},
            plot->box.right - place->cell.left);
    }
}

static void add_slot(pr_draft *draft, const slot *place, const pr_category_labels *x) {
    const pr_plot *plot = &place->plot;
    if (place->y.count == 0) {
        pr_xy middle = {(plot->box.left + plot->box.right) / 2,
                        (plot->box.top + plot->box.bottom) / 2};
        pr_draft_text(draft, "No values to draw", pr_subtitle_font, middle, PR_MIDDLE,
                      plot->box.right - plot->box.left);
    } else if (!pr_figure_has_bars(draft->figure)) {
        pr_plot_grid(draft, plot, &x->ticks, &plot->x, true);
    }
    pr_plot_grid(draft, plot, &place->y, &plot->y, false);
    if (!place->borrows_y) {
        pr_draft_side_labels(draft, &place->y, &plot->y, plot->box.left - draft->space->tick_gap,
                             PR_END);
    }
    pr_box bounds = {labels_left(draft, place), plot->box.bottom, place->cell.right, 0};
    if (place->has_x_labels && x->ticks.kind == PR_CATEGORY) {
        pr_draft_categories(draft, x, &plot->x, bounds);
    } else if (place->has_x_labels) {
        bounds.right += draft->space->overhang;
        pr_draft_labels(draft, &x->ticks, &plot->x, bounds);
    }
    pr_plot_data(draft, plot);
}

/* Bars are to have every label, on several lines if need be. */
static guint lines_for_labels(const pr_draft *draft, double width) {
    return pr_figure_has_bars(draft->figure)
               ? pr_category_lines(draft, draft->figure->categories, width)
               : 0;
}

static bool choose_x(const pr_draft *draft, const slot *first, guint lines, pr_category_labels *x) {
    if (draft->figure->x.kind != PR_CATEGORY) {
        x->ticks = numeric_ticks(draft, first);
        return true;
    }
    double width = inner_width(draft, &first->plot.box);
    guint needed = lines_for_labels(draft, width);
    *x = pr_category_labels_of(draft, draft->figure->categories,
                               needed <= MAX(lines, 1) ? needed : 0, width);
    return x->lines > 0 || !draft->needs_every_label;
}

bool pr_draft_upright(pr_draft *draft) {
    const pr_figure *figure = draft->figure;
    guint count = figure->panels->len;
    g_autofree slot *slots = g_new0(slot, count);
    for (guint i = 0; i < count; i++) {
        slots[i].plot = (pr_plot){.index = i, .panel = figure->panels->pdata[i]};
    }
    pr_box *room = &draft->room;
    pr_box outer = *room;
    guint lines = lines_for_labels(draft, room->right - room->left - LIKELY_Y_AXIS_WIDTH);
    double heads = pr_category_heads_width(draft, lines);
    outer.bottom -= heads > 0 ? lines * pr_font_height(pr_tick_font) + 2 : 0;
    const char *caption = turns_caption(draft) ? pr_panel_y_words(slots[0].plot.panel) : NULL;
    double caption_width = pr_draft_turned_width(draft, caption, &outer);
    const char *x_label = heads > 0 ? NULL : figure->x.label;
    room->bottom -= x_label && *x_label ? draft->space->x_label_height : 0;
    bool is_grid = figure->arrangement == PR_MULTIPLES;
    if (is_grid && !turns_caption(draft)) {
        pr_draft_y_caption(draft, slots[0].plot.panel, (pr_xy){room->left, room->top + 11},
                           room->right - room->left);
        room->top += 20;
    }
    room->left += is_grid ? caption_width : 0;
    (is_grid ? divide_grid : divide_stack)(draft, slots, count);
    margins around = {is_grid ? 0 : caption_width, heads,
                      (MAX(lines, 1) - 1) * pr_font_height(pr_tick_font)};
    if (!place_plots(draft, slots, count, around) && !draft->last_resort) {
        return false;
    }
    pr_category_labels x = {0};
    if (!choose_x(draft, &slots[0], lines, &x)) {
        return false;
    }
    for (guint i = 0; i < count; i++) {
        slots[i].plot.x = x_scale(draft, &x.ticks, &slots[i].plot.box);
    }
    if (draft->end_labels && !pr_plot_end_labels(draft, &slots[0].plot)) {
        return false;
    }
    for (guint i = 0; i < count; i++) {
        add_heading(draft, &slots[i], slots[0].plot.box.right - slots[0].plot.box.left);
        add_slot(draft, &slots[i], &x);
    }
    pr_box plots = {slots[0].plot.box.left, slots[0].plot.box.top,
                    count == 1 ? slots[0].plot.box.right : room->right,
                    slots[count - 1].plot.box.bottom};
    if (heads > 0) {
        pr_draft_category_heads(draft, (pr_xy){plots.left, plots.bottom});
    }
    pr_draft_turned_caption(draft, slots[0].borrows_y ? NULL : caption, &outer,
                            (plots.top + plots.bottom) / 2);
    room->left = outer.left + caption_width;
    pr_draft_x_caption(draft, x_label, &plots, room);
    return true;
}
