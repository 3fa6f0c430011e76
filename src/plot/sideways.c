#include "plot/sideways.h"

#include "plot/axes.h"
#include "plot/axis_ticks.h"
#include "plot/bars.h"
#include "plot/lettering.h"
#include "plot/marks.h"
#include <math.h>

enum {
    GAP = 14,
    PANEL_GAP = 38,
    MOST_COLUMNS = 8,
    LEAST_PITCH = 15,
    LONG_LIST = 48,
};

/* A long list has its ticks' labels at the top too, as its end is out of sight there. */
static bool is_long(const pr_draft *draft) {
    return draft->figure->categories->len > LONG_LIST;
}

static double head_height(const pr_draft *draft) {
    return (draft->frame->is_paper ? 20 : 26) + (is_long(draft) ? draft->space->tick_row : 0);
}

/* The categories' labels, as a small table. */
typedef struct {
    guint count;
    double widths[MOST_COLUMNS];
    bool has_text[MOST_COLUMNS]; /* otherwise numbers, which go to the right */
    double total;
    bool squeezed;
} label_columns;

static void measure_row(const pr_draft *draft, label_columns *columns, const char *row,
                        pr_font font) {
    g_auto(GStrv) cells = g_strsplit(row ? row : "", "\t", MOST_COLUMNS);
    for (guint i = 0; cells[i]; i++) {
        char *end = NULL;
        g_ascii_strtod(cells[i], &end);
        columns->has_text[i] |= !font.bold && *end;
        double width = pr_draft_width(draft, cells[i], font);
        columns->widths[i] = MAX(columns->widths[i], width);
        columns->count = MAX(columns->count, i + 1);
    }
}

/* The widest columns give way first. */
static label_columns measure_columns(const pr_draft *draft, guint stride, double most) {
    label_columns columns = {0};
    measure_row(draft, &columns, draft->figure->x.label, pr_caption_font);
    for (guint row = 0; row < draft->figure->categories->len; row += stride) {
        measure_row(draft, &columns, draft->figure->categories->pdata[row], pr_legend_font);
    }
    for (int cap = (int)most;; cap -= 2) {
        columns.total = 0;
        for (guint i = 0; i < columns.count; i++) {
            columns.squeezed |= columns.widths[i] > cap && cap < 130;
            columns.widths[i] = MIN(columns.widths[i], MAX(cap, 0));
            columns.total += columns.widths[i] + GAP;
        }
        if (columns.total <= most || cap <= 0) {
            return columns;
        }
    }
}

static void add_cell(pr_draft *draft, const label_columns *columns, guint column, const char *text,
                     pr_font font, double y) {
    double left = draft->room.left;
    for (guint i = 0; i < column; i++) {
        left += columns->widths[i] + GAP;
    }
    bool at_left = columns->has_text[column];
    pr_draft_text(draft, text, font, (pr_xy){left + (at_left ? 0 : columns->widths[column]), y},
                  at_left ? PR_START : PR_END, columns->widths[column]);
}

static void add_heads(pr_draft *draft, const label_columns *columns, double y) {
    const char *label = draft->figure->x.label;
    g_auto(GStrv) heads = g_strsplit(label ? label : "", "\t", MOST_COLUMNS);
    GPtrArray all = {(void **)heads, g_strv_length(heads)};
    draft->neighbours = &all;
    for (guint i = 0; heads[i]; i++) {
        add_cell(draft, columns, i, heads[i], pr_caption_font, y);
    }
    draft->neighbours = NULL;
}

/* The cells of one column, in every `stride`th row. */
static GPtrArray *cells_of_column(const GPtrArray *rows, guint column, guint stride) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (guint row = 0; row < rows->len; row += stride) {
        g_auto(GStrv) all = g_strsplit(rows->pdata[row], "\t", MOST_COLUMNS);
        g_ptr_array_add(cells, g_strdup(column < g_strv_length(all) ? all[column] : ""));
    }
    return cells;
}

/* A cell that is shortened must differ from the others of its column. */
static void add_rows(pr_draft *draft, const label_columns *columns, const pr_plot *plot,
                     guint stride) {
    GPtrArray *cells[MOST_COLUMNS] = {NULL};
    for (guint i = 0; i < columns->count; i++) {
        cells[i] = cells_of_column(draft->figure->categories, i, stride);
    }
    for (guint row = 0; row < draft->figure->categories->len; row += stride) {
        double y = pr_scale_place(&plot->x, row);
        for (guint i = 0; i < columns->count && y + LEAST_PITCH / 2.0 <= plot->box.bottom + 8;
             i++) {
            draft->neighbours = cells[i];
            add_cell(draft, columns, i, cells[i]->pdata[row / stride], pr_legend_font, y + 0.5);
        }
    }
    draft->neighbours = NULL;
    for (guint i = 0; i < columns->count; i++) {
        g_ptr_array_unref(cells[i]);
    }
}

static bool add_panel(pr_draft *draft, pr_plot plot, double pitch) {
    pr_box cell = plot.box;
    pr_draft_y_caption(draft, plot.panel, (pr_xy){cell.left, cell.top - head_height(draft) + 11},
                       cell.right - cell.left);
    pr_extent extent = draft->shared_y ? draft->shared_y->extent : (pr_extent){0};
    pr_draft_add_y_extent(draft, plot.panel, &extent);
    if (draft->shared_y) {
        draft->shared_y->has_neighbour = false; /* it has no upright axis to lend */
    }
    double figures = pr_bar_label_room(draft, plot.panel, pitch, true);
    plot.box.left += 4;
    plot.box.right -= 8;
    pr_box bounds = {cell.left - 8, cell.bottom, cell.right + 1.25 * draft->space->overhang,
                     0}; /* of the ticks' labels */
    pr_ticks ticks;
    for (int most = (int)((cell.right - cell.left) / 76) + 1;; most--) {
        ticks = pr_axis_ticks_y(&plot.panel->y, pr_draft_y_kind(draft, plot.panel), &extent, most);
        plot.y = pr_scale_of(&ticks, plot.box.left, plot.box.right);
        if (figures > 0 &&
            pr_scale_place(&plot.y, MIN(MAX(extent.high, 0), ticks.high)) + figures > cell.right) {
            plot.y = pr_scale_of(&ticks, plot.box.left, MIN(plot.box.right, cell.right - figures));
        }
        if (most <= 3 || pr_draft_labels_fit(draft, &ticks, &plot.y, bounds.left, bounds.right)) {
            break;
        }
    }
    if (ticks.count == 0) {
        pr_xy middle = {(cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2};
        pr_draft_text(draft, "No values to draw", pr_subtitle_font, middle, PR_MIDDLE,
                      cell.right - cell.left);
    } else if (figures == 0) {
        pr_scene_add(draft->scene,
                     (pr_item){.kind = PR_ITEM_FILL, .ink = PR_INK_GRID, .fade = 0.6});
        for (guint row = 0; pitch >= 4 && row < draft->figure->categories->len; row += 2) {
            pr_scene_rectangle(draft->scene, (pr_xy){plot.box.left, cell.top + row * pitch},
                               (pr_xy){plot.box.right, cell.top + (row + 1) * pitch});
        }
    }
    pr_plot_grid(draft, &plot, &ticks, &plot.y, true);
    pr_draft_labels(draft, &ticks, &plot.y, bounds);
    if (is_long(draft)) {
        bounds.top = cell.top - draft->space->tick_row;
        pr_draft_labels(draft, &ticks, &plot.y, bounds);
    }
    pr_plot_data(draft, &plot);
    return cell.right - cell.left - figures >= draft->space->least_plot_width;
}

bool pr_draft_sideways(pr_draft *draft) {
    const pr_figure *figure = draft->figure;
    guint rows = MAX(figure->categories->len, 1);
    pr_box box = draft->room;
    box.top = round(box.top + head_height(draft));
    box.bottom -= draft->space->tick_row;
    double pitch = MAX(box.bottom - box.top, 1) / rows;
    guint stride = (guint)ceil(LEAST_PITCH / pitch);
    label_columns columns = measure_columns(
        draft, stride,
        (is_long(draft) && figure->panels->len == 1 ? 0.65 : 0.55) * (box.right - box.left));
    bool roomy = stride == 1 && !columns.squeezed && box.bottom - box.top >= 60;
    if (!roomy && !draft->last_resort) {
        return false;
    }
    pr_ticks down = {.kind = PR_CATEGORY, .low = -0.5, .high = rows - 0.5};
    pr_plot plot = {.box = box, .x = pr_scale_of(&down, box.top, box.bottom), .sideways = true};
    add_heads(draft, &columns, box.top - head_height(draft) + 11);
    add_rows(draft, &columns, &plot, stride);
    double weights = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        weights += ((const pr_panel *)figure->panels->pdata[i])->weight;
    }
    plot.box.left = round(box.left + columns.total + 6);
    double spare = box.right - plot.box.left - PANEL_GAP * (figure->panels->len - 1.0);
    for (; plot.index < figure->panels->len; plot.index++) {
        plot.panel = figure->panels->pdata[plot.index];
        plot.box.right = plot.box.left + spare * plot.panel->weight / weights;
        roomy &= add_panel(draft, plot, pitch);
        plot.box.left = plot.box.right + PANEL_GAP;
    }
    return roomy || draft->last_resort;
}
