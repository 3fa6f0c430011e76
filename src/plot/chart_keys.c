#include "plot/chart_keys.h"

#include "plot/colour_scale.h"
#include "plot/ticks.h"
#include <math.h>

enum { MOST_COMPARED_LINES = 24, ROWS_COMPARED = 50 };

typedef enum { APART, OFTEN_HIDES, HIDES } cover;

/* How much of line `a` lies under line `b`. Lines that only run together near zero, as most do at
 * the start of a sweep, do not count as often hidden. */
static cover cover_of(const pr_table *table, size_t a, size_t b, double reach) {
    size_t near = 0;
    size_t equal = 0;
    size_t compared = 0;
    for (size_t row = 0; row < table->row_count; row += table->row_count / ROWS_COMPARED + 1) {
        double first = pr_table_point(table, row, a)->y;
        double second = pr_table_point(table, row, b)->y;
        double apart = table->y_log ? log(first / second) : first - second;
        bool is_near = fabs(apart) <= 0.008 * reach;
        compared += isfinite(apart) != 0;
        near += is_near;
        equal += is_near && fabs(first - second) <= 0.03 * fabs(first);
    }
    if (near * 4 > compared * 3) {
        return HIDES;
    }
    return equal * 3 > compared ? OFTEN_HIDES : APART;
}

/* Hollow markers, and dashes if need be, let the lines beneath show through. */
static void uncover(pr_legend_entry *key, const pr_table *table, const bool *is_guide, size_t line,
                    double reach) {
    size_t hidden = 0;
    for (size_t under = 0; under < line; under++) {
        cover amount = is_guide[under] ? APART : cover_of(table, under, line, reach);
        key->open |= amount != APART;
        hidden += amount == HIDES;
    }
    if (hidden && table->lines[line].style.dash == PR_DASH_AUTO && key->look.dash == PR_SOLID) {
        key->look.dash = hidden % 2 ? PR_DASHED : PR_DOTTED;
    }
}

/* Bars have no dashes, so one whose colour an earlier line has too is drawn paler. */
static pr_look bar_look(const pr_look *looks, size_t line) {
    pr_look look = looks[line];
    for (size_t earlier = 0; earlier < line; earlier++) {
        if (looks[earlier].rgb == looks[line].rgb) {
            look.rgb += (~look.rgb & 0xFEFEFE) >> 1; /* each channel half way to white */
        }
    }
    return look;
}

static const pr_dash guide_dashes[] = {PR_DASHED, PR_DOTTED, PR_DASHDOT, PR_SOLID};
enum { GUIDE_GREY = 0x59626D };

/* Grey and dashed, unless the description says otherwise. */
static pr_look guide_look(const pr_style *style, size_t earlier_guides) {
    pr_dash dash = guide_dashes[earlier_guides % G_N_ELEMENTS(guide_dashes)];
    return (pr_look){style->has_colour ? style->rgb : GUIDE_GREY,
                     style->dash == PR_DASH_AUTO ? dash : style->dash, PR_NO_MARKER};
}

/* The rule at 1× takes a dash that no guide has, so that the guides keep the main chart's. */
static pr_look baseline_look(const pr_table *table, const bool *is_guide, int baseline) {
    unsigned taken = 0;
    size_t guides = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        if (is_guide[line] && (int)line != baseline) {
            taken |= 1U << guide_look(&table->lines[line].style, guides++).dash;
        }
    }
    size_t first_free = 0;
    while (first_free + 1 < G_N_ELEMENTS(guide_dashes) && taken & 1U << guide_dashes[first_free]) {
        first_free++;
    }
    return (pr_look){GUIDE_GREY, guide_dashes[first_free], PR_NO_MARKER};
}

static double reach_of(const pr_table *table) {
    pr_extent extent = {0};
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        pr_extent_add(&extent, table->y_log ? PR_LOG : PR_LINEAR, table->points[i].y);
    }
    return table->y_log ? log(extent.high / extent.low) : MAX(extent.high, 0) - MIN(extent.low, 0);
}

void pr_chart_add_keys(pr_figure *figure, const pr_table *table, const pr_palette *palette,
                       pr_form form, const bool *is_guide, int baseline) {
    double reach = reach_of(table);
    g_autofree pr_look *looks = pr_palette_looks(palette, table);
    size_t guides = 0;

    for (size_t line = 0; line < table->line_count; line++) {
        const char *name = table->lines[line].name;
        if (is_guide[line]) {
            pr_look look = (int)line == baseline ? baseline_look(table, is_guide, baseline)
                                                 : guide_look(&table->lines[line].style, guides++);
            pr_figure_add_key(figure, name, look, PR_FORM_GUIDE);
            continue;
        }
        bool says_nothing = table->line_count == 1 && (g_str_equal(name, table->plot_name) ||
                                                       g_strcmp0(name, table->ylabel) == 0);
        bool is_told_by_colour = form == PR_FORM_BARS && !figure->keys_are_categories;
        pr_figure_add_key(figure, says_nothing ? NULL : name,
                          is_told_by_colour ? bar_look(looks, line) : looks[line], form);
        pr_figure_key(figure, line)->pattern = is_told_by_colour ? looks[line].marker : 0;
        if (form == PR_FORM_LINE && !figure->is_crowded &&
            table->line_count <= MOST_COMPARED_LINES) {
            uncover(pr_figure_key(figure, line), table, is_guide, line, reach);
        }
    }
}

/* Ordered tints run through a scale, short of its palest end. */
static pr_look lone_line_look(const pr_division *division, guint tint) {
    pr_look look = pr_palette_look((int)tint);
    guint count = division->tints.count;
    if (division->tints_ascend && (division->mingled || count > PR_PALETTE_COLOURS)) {
        look.rgb = pr_colour_sequential(0.08 + 0.8 * tint / (count - 1));
        look.dash = PR_SOLID;
    }
    return look;
}

static void add_tints(pr_figure *figure, const pr_legend_entry *line, const pr_division *division,
                      bool is_alone) {
    for (guint tint = 0; tint < division->tints.count; tint++) {
        const char *values = division->tint_names->pdata[tint];
        g_autofree char *both = g_strconcat(line->name ? line->name : "", ", ", values, NULL);
        pr_look dashed = {line->look.rgb, (pr_dash)(PR_SOLID + tint), (pr_marker)tint};
        pr_figure_add_key(figure, is_alone ? values : both,
                          is_alone ? lone_line_look(division, tint) : dashed, line->form);
    }
}

size_t *pr_chart_tint_keys(pr_figure *figure, const pr_division *division) {
    guint count = figure->keys->len;
    size_t *first_keys = g_new0(size_t, count + 1);
    guint lines = 0;
    for (guint i = 0; i < count; i++) {
        first_keys[i] = i;
        lines += pr_figure_key(figure, i)->form != PR_FORM_GUIDE;
    }
    for (guint i = 0; division->tints.count > 1 && i < count; i++) {
        const pr_legend_entry line = *pr_figure_key(figure, i);
        first_keys[i] = figure->keys->len - count;
        if (line.form == PR_FORM_GUIDE) {
            pr_figure_add_key(figure, line.name, line.look, line.form);
            continue;
        }
        add_tints(figure, &line, division, lines == 1);
        bool is_in_title = line.name && g_str_has_suffix(figure->title, line.name);
        if (lines == 1 && line.name && !is_in_title) { /* the legend no longer says what is drawn */
            GString *subtitle = g_string_new(line.name);
            g_string_append(subtitle, *figure->subtitle ? " · " : "");
            g_string_append(subtitle, figure->subtitle);
            g_free(figure->subtitle);
            figure->subtitle = g_string_free(subtitle, FALSE);
        }
    }
    g_array_remove_range(figure->keys, 0, division->tints.count > 1 ? count : 0);
    return first_keys;
}

size_t *pr_chart_family_keys(pr_figure *figure, const pr_division *division) {
    guint count = figure->keys->len;
    if (count == 1) {
        return pr_chart_tint_keys(figure, division);
    }
    g_array_set_size(figure->keys, 0);
    add_tints(figure, &(pr_legend_entry){.form = PR_FORM_LINE}, division, true);
    return g_new0(size_t, count + 1);
}

/* True if most of one series' points are within 3% of the other's. */
static bool lies_on(const pr_series *upper, const pr_series *lower) {
    guint count = MIN(upper->samples->len, lower->samples->len);
    size_t near = 0;
    size_t compared = 0;
    for (guint i = 0; i < count; i += count / ROWS_COMPARED + 1, compared++) {
        const pr_vertex *a = pr_series_vertex(upper, i);
        const pr_vertex *b = pr_series_vertex(lower, i);
        near += a->x == b->x && fabs(a->y - b->y) <= 0.03 * fabs(a->y);
    }
    return near * 2 > compared;
}

void pr_chart_uncover_tints(pr_figure *figure) {
    for (guint p = 0; p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint upper = 1; upper < panel->series->len; upper++) {
            pr_legend_entry *key = pr_figure_key(figure, pr_panel_series(panel, upper)->key);
            for (guint lower = 0; key->form == PR_FORM_LINE && !key->open && lower < upper;
                 lower++) {
                key->open = lies_on(pr_panel_series(panel, upper), pr_panel_series(panel, lower));
            }
        }
    }
}
