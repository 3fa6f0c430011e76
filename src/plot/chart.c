#include "plot/chart.h"

#include "plot/caption.h"
#include "plot/cells.h"
#include "plot/chart_footer.h"
#include "plot/chart_keys.h"
#include "plot/families.h"
#include "plot/far_bands.h"
#include "plot/limits.h"
#include "plot/log_y.h"
#include "plot/own_x.h"
#include "plot/roofline.h"
#include "plot/shown_rows.h"
#include "plot/y_unit.h"
#include "results/gain.h"
#include <math.h>

enum { FEW_BARS = 6, MOST_MINGLED_DOTS = 2000, MOST_BARS = 48, MOST_BARS_ASKED = 2000 };

typedef struct {
    pr_table table; /* a shallow copy, with the kind and the y axis that were settled on */
    pr_figure *figure;
    pr_roofline roofline;
    bool *is_guide;
    int baseline;       /* the line at 1× of a chart of speed-ups, or -1 */
    size_t bar_count;   /* of the lines that are no guides */
    size_t *first_keys; /* each line's key, which those of its other tints follow */
    size_t ring_key;    /* comes after those */
    const pr_division *division;
} drawing;

bool pr_chart_check_kind(const pr_table *table, GError **error) {
    pr_roofline unused;
    switch (table->looks.kind) {
    case PR_CHART_ROOFLINE:
        return pr_roofline_of(table, &unused, error);
    case PR_CHART_HEATMAP:
        return pr_cells_check(table, error);
    case PR_CHART_BARS:
        return table->row_count * table->line_count <= MOST_BARS_ASKED ||
               pr_fail(error, PR_ERROR_INPUT,
                       "a chart has at most 2,000 bars, and this would have %zu; choose lines with "
                       "--only, or another kind",
                       table->row_count * table->line_count);
    default:
        return true;
    }
}

static void note(GPtrArray *notes, const pr_table *table, const char *text) {
    if (notes) {
        g_ptr_array_add(notes, g_strdup_printf("%s: %s", table->plot_name, text));
    }
}

static bool is_all_ones(const pr_table *table, size_t line) {
    bool any = false;
    for (size_t row = 0; row < table->row_count; row++) {
        double y = pr_table_point(table, row, line)->y;
        if (y != 1 && !isnan(y)) {
            return false;
        }
        any |= y == 1;
    }
    return any;
}

/* The line may have been renamed since the speed-ups were worked out. */
static int baseline_of_speedups(const pr_table *table) {
    int named = pr_table_find_line(table, pr_map_text(table->args, "baseline"));
    if (named >= 0 && is_all_ones(table, (size_t)named)) {
        return named;
    }
    for (size_t line = 0; line < table->line_count; line++) {
        if (is_all_ones(table, line)) {
            return (int)line;
        }
    }
    return -1;
}

/* Guides need something to guide: where every line is one, they are drawn as lines. */
static void find_guides(drawing *in) {
    const pr_table *table = &in->table;
    in->baseline = table->looks.is_speedup ? baseline_of_speedups(table) : -1;
    for (size_t line = 0; line < table->line_count; line++) {
        in->is_guide[line] = (int)line == in->baseline || pr_table_is_guide(table, line);
        in->bar_count += !in->is_guide[line];
    }
    for (size_t line = 0; in->bar_count == 0 && line < table->line_count; line++) {
        in->is_guide[line] = false;
    }
    in->bar_count = in->bar_count ? in->bar_count : table->line_count;
}

/* With one row, the lines are what is compared: each gets a bar under its own name. */
static void use_lines_as_categories(const drawing *in) {
    pr_figure *figure = in->figure;
    g_ptr_array_set_size(figure->categories, 0);
    for (size_t line = 0; line < in->table.line_count; line++) {
        if (!in->is_guide[line]) {
            g_ptr_array_add(figure->categories,
                            g_strdelimit(g_strdup(in->table.lines[line].name), "\t", ' '));
        }
    }
    g_clear_pointer(&figure->x.label, g_free);
    figure->x.kind = PR_CATEGORY;
    figure->arrangement = PR_SIDEWAYS;
    figure->keys_are_categories = true;
    GString *subtitle = g_string_new(figure->subtitle);
    g_autofree char *row = pr_caption_row(&in->table, 0);
    pr_append_item(subtitle, " · ", "%s", row);
    g_free(figure->subtitle);
    figure->subtitle = g_string_free(subtitle, FALSE);
}

static pr_x_axis place_rows(drawing *in) {
    const pr_table *table = &in->table;
    pr_chart_kind kind = table->looks.kind;
    pr_x_axis x_axis;
    if (pr_families_place(table, in->figure, &x_axis)) {
        return x_axis;
    }
    if (kind == PR_CHART_HEATMAP || (kind == PR_CHART_AUTO && pr_x_axis_wants_heatmap(table))) {
        return pr_cells_place(table, in->figure);
    }
    x_axis = pr_x_axis_of_kind(table, in->figure, kind);
    if ((kind == PR_CHART_AUTO || kind == PR_CHART_BARS) && table->row_count == 1 &&
        table->line_count > 1 && table->line_count <= pr_most_listed(table, kind)) {
        use_lines_as_categories(in);
    }
    return x_axis;
}

static pr_form form_of(const drawing *in) {
    const pr_figure *figure = in->figure;
    if (in->table.looks.kind == PR_CHART_BARS || figure->keys_are_categories) {
        return PR_FORM_BARS;
    }
    if (figure->arrangement != PR_SIDEWAYS) {
        return PR_FORM_LINE;
    }
    bool are_few = figure->categories->len * in->bar_count <= MOST_BARS;
    return are_few || in->bar_count == 1 ? PR_FORM_BARS : PR_FORM_POINTS;
}

/* A few bars show their values, however short they are. But groups of bars are there to be compared
 * within, which flat ones cannot be, and another tool's longer list is there to be scanned. */
static bool keeps_bars(const drawing *in) {
    if (form_of(in) != PR_FORM_BARS) {
        return false;
    }
    bool has_groups = in->bar_count > 1 && !in->figure->keys_are_categories;
    guint most = in->table.version ? MOST_BARS : FEW_BARS;
    return in->table.looks.kind == PR_CHART_BARS ||
           (in->figure->categories->len <= most && !has_groups);
}

static pr_panel *add_panel(const drawing *in, const char *title) {
    const pr_table *table = &in->table;
    const char *better = pr_better_name(table->better);
    g_autofree char *hint = better ? g_strdup_printf("%s is better", better) : NULL;
    const char *gain =
        g_strcmp0(table->ylabel, PR_IMPROVEMENT_LABEL) == 0 ? "Improvement" : "Speed-up";
    g_autofree char *over =
        in->baseline >= 0 ? g_strdup_printf("%s over %s", gain, table->lines[in->baseline].name)
                          : NULL;
    bool is_diverging = table->looks.is_speedup && in->figure->cells;
    pr_axis_kind kind = table->y_log ? PR_LOG : PR_LINEAR;
    pr_panel *panel = pr_figure_add_panel(in->figure, is_diverging ? PR_RATIO : kind,
                                          over ? over : table->ylabel, hint);
    panel->title = g_strdup(title);
    panel->y.is_speedup = table->looks.is_speedup;
    return panel;
}

/* Returns the series' index. */
static guint add_series(pr_panel *panel, size_t key, size_t line) {
    pr_panel_add_series(panel, key);
    pr_series *series = pr_panel_series(panel, panel->series->len - 1);
    series->rows = g_array_new(FALSE, FALSE, sizeof(guint));
    series->line = line;
    return panel->series->len - 1;
}

static void add_sample(const pr_panel *panel, guint index, pr_vertex sample, guint row) {
    pr_vertices_add(pr_panel_series(panel, index)->samples, sample);
    g_array_append_val(pr_panel_series(panel, index)->rows, row);
}

/* Adds a line's series, and after it the rings around its doubted points. */
static void add_line(const drawing *in, pr_panel *panel, size_t line, const pr_position *positions,
                     size_t count) {
    guint tint = in->is_guide[line] || count == 0 ? 0 : in->division->tints.of_row[positions->row];
    guint index = add_series(panel, in->first_keys[line] + tint, line);
    const pr_series own = *pr_panel_series(panel, index); /* a copy, as rings may move the series */
    g_array_set_size(own.samples, (guint)count);
    g_array_set_size(own.rows, (guint)count);
    guint rings = 0;
    for (const pr_position *at = positions; at < positions + count; at++) {
        const pr_point *point = pr_table_point(&in->table, at->row, line);
        pr_vertex sample = in->roofline.count
                               ? pr_roofline_vertex(&in->roofline, point)
                               : (pr_vertex){at->x, point->y, point->y_min, point->y_max};
        *pr_series_vertex(&own, (size_t)(at - positions)) = sample;
        g_array_index(own.rows, guint, at - positions) = at->row;
        if (!point->flags || isnan(point->y) || in->is_guide[line]) {
            continue;
        }
        if (in->figure->keys->len == in->ring_key) {
            pr_figure_add_key(in->figure, NULL, (pr_look){PR_COLOUR_NEUTRAL, PR_SOLID, PR_CIRCLE},
                              PR_FORM_HIGHLIGHT);
        }
        rings = rings ? rings : add_series(panel, in->ring_key, in->table.line_count);
        add_sample(panel, rings, (pr_vertex){sample.x, sample.y, NAN, NAN}, at->row);
    }
}

/* Each line has one category, and a guide runs across them all. */
static void add_named_bars(const drawing *in) {
    pr_panel *panel = add_panel(in, NULL);
    g_autofree pr_position *places = g_new0(pr_position, in->bar_count);
    for (size_t i = 0; i < in->bar_count; i++) {
        places[i].x = (double)i;
    }
    for (size_t line = 0, bar = 0; line < in->table.line_count; line++) {
        bool is_guide = in->is_guide[line];
        add_line(in, panel, line, is_guide ? places : &places[bar], is_guide ? in->bar_count : 1);
        bar += !is_guide;
    }
}

/* A rule has no place among cells, so guides are left out. */
static void add_heatmaps(const drawing *in, const GArray *positions) {
    pr_cells *cells = in->figure->cells;
    pr_panel *shared = cells->rows_are_lines ? add_panel(in, NULL) : NULL;
    g_ptr_array_set_size(cells->rows, shared ? 0 : (int)cells->rows->len);
    for (size_t line = 0; line < in->table.line_count; line++) {
        const char *name = in->table.lines[line].name;
        if (in->is_guide[line]) {
            continue;
        }
        if (shared) {
            g_ptr_array_add(cells->rows, g_strdup(name));
        }
        pr_panel *panel = shared ? shared : add_panel(in, pr_figure_key(in->figure, line)->name);
        add_line(in, panel, line, (const pr_position *)positions->data, positions->len);
    }
}

static void add_curve(const drawing *in, pr_panel *panel, const pr_position *positions,
                      size_t count) {
    for (size_t line = 0; line < in->table.line_count; line++) {
        if (in->roofline.count && in->is_guide[line]) {
            g_clear_pointer(&pr_figure_key(in->figure, in->first_keys[line])->name, g_free);
            continue;
        }
        g_autoptr(GArray) own = in->figure->x.kind == PR_CATEGORY
                                    ? NULL
                                    : pr_own_positions(&in->table, line, positions, count);
        add_line(in, panel, line, own ? (const pr_position *)own->data : positions,
                 own ? own->len : count);
    }
}

static void add_panels(const drawing *in, const pr_x_axis *x_axis) {
    for (guint i = 0; i < x_axis->titles->len; i++) {
        add_panel(in, x_axis->titles->pdata[i])->brief_title =
            g_strdup(x_axis->division.brief_titles->pdata[i]);
    }
    const pr_position *all = (const pr_position *)x_axis->positions->data;
    for (guint first = 0, end = 0; first < x_axis->positions->len; first = end) {
        while (end < x_axis->positions->len && all[end].panel == all[first].panel &&
               all[end].curve == all[first].curve) {
            end++;
        }
        add_curve(in, in->figure->panels->pdata[all[first].panel], all + first, end - first);
    }
}

/* The families have the colours, so each line has a panel. */
static void add_families(const drawing *in, const GArray *positions) {
    const pr_position *all = (const pr_position *)positions->data;
    for (size_t line = 0; line < in->table.line_count; line++) {
        const char *title = in->table.line_count > 1 ? in->table.lines[line].name : NULL;
        pr_panel *panel = add_panel(in, title);
        for (guint first = 0, end = 0; first < positions->len; first = end) {
            while (end < positions->len && all[end].curve == all[first].curve) {
                end++;
            }
            add_line(in, panel, line, all + first, end - first);
        }
    }
}

/* True if, in one panel, the dots of another tool's last lines would bury those of its first. */
static bool are_dots_buried(const drawing *in, const pr_x_axis *x_axis) {
    bool is_one_cloud =
        in->figure->is_unjoined && x_axis->titles->len == 1 && x_axis->division.tints.count == 1;
    return !in->table.version && in->table.looks.kind == PR_CHART_AUTO && is_one_cloud &&
           in->bar_count > 2 && in->bar_count <= PR_MOST_PANELS &&
           in->bar_count * x_axis->positions->len > MOST_MINGLED_DOTS;
}

/* Each line has a panel, and the guides are in them all. */
static void add_clouds(const drawing *in, const GArray *positions) {
    in->figure->arrangement = PR_MULTIPLES;
    in->figure->keys_are_panels = true;
    for (size_t own = 0; own < in->table.line_count; own++) {
        pr_panel *panel = in->is_guide[own] ? NULL : add_panel(in, in->table.lines[own].name);
        for (size_t line = 0; panel && line < in->table.line_count; line++) {
            if (line == own || in->is_guide[line]) {
                add_line(in, panel, line, (const pr_position *)positions->data, positions->len);
            }
        }
    }
}

static bool is_placed(pr_axis_kind kind, const pr_axis_limits *limits) {
    return (!limits->has_low || pr_can_place(kind, limits->low)) &&
           (!limits->has_high || pr_can_place(kind, limits->high));
}

static void set_limits(const drawing *in, GPtrArray *notes) {
    pr_figure *figure = in->figure;
    const pr_looks *looks = &in->table.looks;
    pr_axis_kind y_kind = ((const pr_panel *)figure->panels->pdata[0])->y.kind;
    if (figure->x.kind == PR_CATEGORY && pr_limits_any(&looks->x_lim)) {
        note(notes, &in->table, "its x axis has categories, so x_lim changes nothing");
    }
    if (!is_placed(figure->x.kind, &looks->x_lim) || !is_placed(y_kind, &looks->y_lim)) {
        note(notes, &in->table,
             "a log axis cannot end at zero or below, so that limit is left to the data");
    }
    if (!in->roofline.count && (looks->memory_roof > 0 || looks->compute_roof > 0) &&
        in->figure->looks.kind != PR_CHART_ROOFLINE) {
        note(notes, &in->table,
             "it is no roofline, so memory_roof and compute_roof change nothing");
    }
    figure->x.limits = figure->x.kind == PR_CATEGORY ? (pr_axis_limits){0} : looks->x_lim;
    for (guint p = 0; p < figure->panels->len; p++) {
        ((pr_panel *)figure->panels->pdata[p])->y.limits = looks->y_lim;
    }
    g_autoptr(GError) error = NULL;
    if (notes && !pr_figure_check_limits(figure, &error)) {
        note(notes, &in->table, error->message);
    }
}

/* Results are never lost to a kind that does not suit them. */
static void settle_kind(drawing *in, GPtrArray *notes) {
    g_autoptr(GError) error = NULL;
    pr_looks *looks = &in->table.looks;
    if (!pr_chart_check_kind(&in->table, &error)) {
        g_autofree char *text =
            g_strdup_printf("%s. It is drawn as with kind: auto", error->message);
        note(notes, &in->table, text);
        if (looks->kind == PR_CHART_ROOFLINE) {
            looks->x_lim = looks->y_lim = (pr_axis_limits){0};
        }
        looks->kind = PR_CHART_AUTO;
    }
    if (looks->kind == PR_CHART_ROOFLINE) {
        pr_roofline_of(&in->table, &in->roofline, NULL);
    }
}

/* Tooltips look their points up in the whole table. */
static void restore_rows(const pr_figure *figure, const GArray *rows) {
    for (guint p = 0; rows && p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            GArray *own = pr_panel_series(panel, i)->rows;
            for (guint k = 0; own && k < own->len; k++) {
                guint *row = &g_array_index(own, guint, k);
                *row = g_array_index(rows, guint, *row);
            }
        }
    }
}

pr_figure *pr_chart_figure(const pr_table *table, const pr_palette *palette, GPtrArray *notes) {
    g_autofree bool *is_guide = g_new0(bool, table->line_count);
    pr_figure *figure = pr_figure_new(table->plot_name);
    g_auto(pr_shown_rows) shown = pr_shown_rows_of(table);
    drawing in = {shown.table, figure, .is_guide = is_guide};
    figure->subtitle = pr_caption_context(&shown.table);
    figure->looks = table->looks;
    settle_kind(&in, notes);
    find_guides(&in);
    g_auto(pr_x_axis) x_axis = place_rows(&in);
    in.table.y_log |= !keeps_bars(&in) && pr_wants_log_y(&in.table, figure, &x_axis.division);
    pr_chart_add_keys(figure, &in.table, palette, form_of(&in), is_guide, in.baseline);
    g_autofree size_t *first_keys = x_axis.has_families
                                        ? pr_chart_family_keys(figure, &x_axis.division)
                                        : pr_chart_tint_keys(figure, &x_axis.division);
    in.first_keys = first_keys;
    in.ring_key = figure->keys->len;
    in.division = &x_axis.division;
    figure->can_turn =
        form_of(&in) == PR_FORM_BARS && figure->categories->len <= MOST_BARS && !x_axis.is_ordered;
    if (figure->cells) {
        add_heatmaps(&in, x_axis.positions);
    } else if (x_axis.has_families) {
        add_families(&in, x_axis.positions);
    } else if (figure->keys_are_categories) {
        add_named_bars(&in);
    } else if (are_dots_buried(&in, &x_axis)) {
        add_clouds(&in, x_axis.positions);
    } else {
        add_panels(&in, &x_axis);
    }
    if (x_axis.division.tints.count > 1 && !figure->is_crowded) {
        pr_chart_uncover_tints(figure);
    }
    if (in.roofline.count) {
        pr_roofline_finish(&in.roofline, figure);
    }
    set_limits(&in, notes);
    if (!table->version && !in.roofline.count) {
        pr_figure_cut_far_bands(figure);
    }
    figure->looks.kind = in.table.looks.kind;
    pr_extent values = {0};
    pr_figure_add_values(figure, &values);
    pr_figure_fit_unit(figure, &values);
    restore_rows(figure, shown.rows);
    pr_chart_set_footer(figure, table, &x_axis, notes);
    pr_figure_take_words(figure);
    return figure;
}
