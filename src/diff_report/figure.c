#include "diff_report/figure.h"

#include "diff_report/words.h"
#include "plot/caption.h"
#include "plot/numeral.h"
#include "plot/x_axis.h"
#include <math.h>

/* More marks than this on a line would hide it. */
enum { MOST_MARKS = 200 };

typedef struct {
    pr_figure *figure;
    const pr_diff_chart *chart;
    const pr_position *positions; /* of one panel */
    size_t count;
    bool is_paired, is_of_lines;
    size_t noise_key;
    pr_verdict_marks marks;
} drawing;

/* The keys are each line's new side, and then each line's old side. */
static size_t key_of(const drawing *in, size_t line, pr_side side) {
    return side == PR_NEW ? line : in->chart->line_count + line;
}

pr_table *pr_diff_outline(const pr_diff_chart *chart) {
    g_autofree const char **names = g_new0(const char *, chart->line_count + 1);
    for (size_t i = 0; i < chart->line_count; i++) {
        names[i] = chart->lines[i].name;
    }
    pr_table *outline = pr_table_new(chart->name, (const char *const[]){"", NULL}, names);
    const pr_table *model = chart->tables[chart->tables[PR_NEW] ? PR_NEW : PR_OLD];
    for (size_t i = 0; i < model->line_count; i++) {
        outline->lines[i].style = model->lines[i].style;
    }
    return outline;
}

static void add_keys(drawing *in, const pr_palette *palette) {
    g_autoptr(pr_table) outline = pr_diff_outline(in->chart);
    g_autofree pr_look *looks = pr_palette_looks(palette, outline);
    pr_arrangement arrangement = in->figure->arrangement;
    pr_form form = arrangement == PR_SIDEWAYS ? PR_FORM_POINTS : PR_FORM_LINE;
    bool has_values = arrangement != PR_MULTIPLES;
    for (int side = PR_NEW; side >= (has_values ? PR_OLD : PR_NEW); side--) {
        for (size_t line = 0; line < outline->line_count; line++) {
            const char *word = !has_values ? "" : (side == PR_NEW ? ", new" : ", old");
            const char *own =
                in->is_of_lines ? in->chart->tables[side]->lines->name : outline->lines[line].name;
            g_autofree char *name = g_strconcat(own, word, NULL);
            looks[line].dash = side == PR_NEW ? PR_SOLID : PR_DASHED;
            bool faint = side == PR_OLD && form == PR_FORM_LINE;
            looks[line].marker = faint ? PR_NO_MARKER : looks[line].marker;
            size_t key = pr_figure_add_key(in->figure, name, looks[line], form);
            pr_figure_key(in->figure, key)->open = side == PR_OLD && !faint;
        }
    }
    pr_look grey = {PR_COLOUR_NEUTRAL, PR_SOLID, PR_NO_MARKER};
    in->noise_key =
        pr_figure_add_key(in->figure, in->is_paired ? "threshold" : "noise", grey, PR_FORM_AREA);
}

void pr_mark_verdicts(pr_figure *figure, pr_panel *panel, pr_verdict_marks *marks,
                      const pr_verdict *verdicts) {
    static const struct {
        pr_verdict verdict;
        pr_look look;
    } kinds[] = {{PR_WORSE, {PR_COLOUR_WORSE, PR_SOLID, PR_TRIANGLE_DOWN}},
                 {PR_BETTER, {PR_COLOUR_BETTER, PR_SOLID, PR_TRIANGLE}},
                 {PR_CHANGED, {PR_COLOUR_NEUTRAL, PR_SOLID, PR_DIAMOND}}};
    const GArray *samples = pr_panel_series(panel, panel->series->len - 1)->samples;
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        pr_verdict verdict = kinds[k].verdict;
        size_t count = 0;
        for (guint i = 0; i < samples->len; i++) {
            count += verdicts[i] == verdict;
        }
        if (count && !marks->keys[verdict]) {
            marks->keys[verdict] = 1 + pr_figure_add_key(figure, pr_verdict_name(verdict),
                                                         kinds[k].look, PR_FORM_HIGHLIGHT);
        }
        GArray *rings = count ? pr_panel_add_series(panel, marks->keys[verdict] - 1) : NULL;
        for (size_t i = 0, seen = 0; rings && i < samples->len; i++) {
            if (verdicts[i] == verdict && seen++ % (count / MOST_MARKS + 1) == 0) {
                const pr_vertex *at = &g_array_index(samples, pr_vertex, i);
                pr_vertices_add(rings, (pr_vertex){at->x, at->y, NAN, NAN});
            }
        }
    }
}

/* True if a side has no value here because it never had the row, which is no gap in its line. */
static bool lacks_row(const pr_diff_point *point, pr_side side) {
    return point->verdict == (side == PR_OLD ? PR_ADDED : PR_REMOVED);
}

static double largest_value(const pr_diff_chart *chart) {
    double largest = 0;
    for (size_t line = 0; line < chart->line_count; line++) {
        for (size_t row = 0; row < chart->frame->row_count; row++) {
            const pr_diff_point *point = &chart->lines[line].points[row];
            largest = fmax(largest, fmax(point->y[PR_OLD], point->y[PR_NEW]));
        }
    }
    return largest;
}

static void add_values(drawing *in) {
    const pr_diff_line *first = in->chart->lines;
    bool alike = true;
    for (size_t i = 1; i < in->chart->line_count; i++) {
        alike &= g_strcmp0(first[i].unit, first->unit) == 0;
    }
    const char *better = alike ? pr_better_name(first->better) : NULL;
    g_autofree char *hint = better ? g_strdup_printf("%s is better", better) : NULL;
    double factor = 1;
    const char *unit =
        pr_diff_shown_unit(in->chart, first->unit, largest_value(in->chart), &factor);
    bool is_log = in->chart->measure
                      ? in->chart->tables[PR_OLD]->y_log && in->chart->tables[PR_NEW]->y_log
                      : in->chart->frame->y_log;
    pr_panel *panel = pr_figure_add_panel(in->figure, is_log ? PR_LOG : PR_LINEAR,
                                          alike ? unit : "Each line in its own unit", hint);
    panel->weight = in->figure->arrangement == PR_SIDEWAYS ? 1.2 : 1.5;
    for (size_t line = 0; line < in->chart->line_count; line++) {
        for (pr_side side = 0; side < PR_SIDES; side++) {
            GArray *samples = pr_panel_add_series(panel, key_of(in, line, side));
            for (const pr_position *at = in->positions; at < in->positions + in->count; at++) {
                const pr_diff_point *point = &first[line].points[at->row];
                if (!lacks_row(point, side)) {
                    pr_vertices_add(samples, (pr_vertex){at->x, factor * point->y[side], NAN, NAN});
                }
            }
        }
    }
}

static void add_noise(const drawing *in, pr_panel *panel) {
    GArray *samples = pr_panel_add_series(panel, in->noise_key);
    for (const pr_position *at = in->positions; at < in->positions + in->count; at++) {
        double widest = NAN;
        for (size_t line = 0; line < in->chart->line_count; line++) {
            widest = fmax(widest, in->chart->lines[line].points[at->row].noise);
        }
        /* Paired points show their own intervals. */
        widest = in->is_paired ? 0 : widest;
        double edge = CLAMP(exp(widest), 1 + in->chart->threshold, 1e3);
        if (in->figure->x.kind == PR_CATEGORY) {
            /* Categories have nothing between them, so each gets a box of its own. */
            pr_vertices_add(samples, (pr_vertex){at->x - 0.5, NAN, 1 / edge, edge});
            pr_vertices_add(samples, (pr_vertex){at->x + 0.5, NAN, 1 / edge, edge});
        } else if (!isnan(widest)) {
            pr_vertices_add(samples, (pr_vertex){at->x, NAN, 1 / edge, edge});
        }
    }
}

static pr_vertex speedup_at(double x, const pr_diff_point *point, pr_better better) {
    double y = point->y[PR_OLD] > 0 ? pr_diff_speedup(better, pr_diff_ratio(point)) : NAN;
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    if (!isnormal(detail->low) || !isnormal(detail->high)) {
        return (pr_vertex){x, y, NAN, NAN};
    }
    double first = pr_diff_speedup(better, detail->low);
    double second = pr_diff_speedup(better, detail->high);
    return (pr_vertex){x, y, fmin(first, second), fmax(first, second)};
}

static void add_speedups(drawing *in, const char *title) {
    bool directed = true;
    for (size_t i = 0; i < in->chart->line_count; i++) {
        directed &= in->chart->lines[i].better != PR_BETTER_UNKNOWN;
    }
    const char *hint = in->figure->arrangement == PR_SIDEWAYS ? "right is better" : "up is better";
    const char *gain = in->chart->measure || in->chart->is_memory ? "Improvement" : "Speed-up";
    pr_panel *panel = pr_figure_add_panel(in->figure, PR_RATIO, directed ? gain : "New / old",
                                          directed ? hint : NULL);
    panel->title = g_strdup(title);
    pr_panel_add_zone(panel, (pr_zone){NAN, NAN, 1, 1});
    add_noise(in, panel);
    g_autofree pr_verdict *verdicts = g_new(pr_verdict, in->count);
    for (size_t index = 0; index < in->chart->line_count; index++) {
        const pr_diff_line *line = &in->chart->lines[index];
        GArray *samples = pr_panel_add_series(panel, key_of(in, index, PR_NEW));
        for (const pr_position *at = in->positions; at < in->positions + in->count; at++) {
            const pr_diff_point *point = &line->points[at->row];
            if (!lacks_row(point, PR_OLD) && !lacks_row(point, PR_NEW)) {
                verdicts[samples->len] = point->verdict;
                pr_vertices_add(
                    samples, speedup_at(at->x, point, directed ? line->better : PR_BETTER_UNKNOWN));
            }
        }
        pr_mark_verdicts(in->figure, panel, &in->marks, verdicts);
    }
}

/* A picture travels without its page, so it names any mismatch itself. */
static char *subtitle_of(const pr_diff *diff, const pr_diff_chart *chart) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < diff->mismatches->len; i++) {
        const pr_mismatch *each = diff->mismatches->pdata[i];
        if (g_ptr_array_find(each->benchmarks, chart->name, NULL)) {
            pr_append_item(out, " · ", "Mismatch: %s was %s", each->what, each->values[PR_OLD]);
        }
    }
    g_autofree char *title = pr_diff_title(diff);
    pr_append_item(out, " · ", "%s", title);
    g_autofree char *context = pr_caption_context(chart->frame);
    if (*context) {
        pr_append_item(out, " · ", "%s", context);
    }
    return g_string_free(out, FALSE);
}

static char *footer_of(const pr_diff_chart *chart, bool is_paired) {
    g_autofree char *summary = pr_diff_chart_summary(chart);
    return g_strdup_printf("%s · Grey: the threshold of %s%%%s", summary,
                           pr_numeral_short(100 * chart->threshold, 4).text,
                           is_paired ? " · Bands: each ratio's interval"
                                     : ", or what noise can do to one point");
}

pr_figure *pr_diff_figure(const pr_diff *diff, const pr_diff_chart *chart,
                          const pr_palette *palette) {
    drawing in = {pr_figure_new(chart->title), .chart = chart, .is_paired = diff->is_paired,
                  .is_of_lines = diff->is_of_lines};
    in.figure->subtitle = subtitle_of(diff, chart);
    in.figure->footer = footer_of(chart, diff->is_paired);
    g_auto(pr_x_axis) x_axis = pr_x_axis_choose(chart->frame, in.figure);
    add_keys(&in, palette);
    in.positions = (const pr_position *)x_axis.positions->data;
    size_t left = x_axis.positions->len;
    for (guint panel = 0; panel < x_axis.titles->len; panel++) {
        for (in.count = 0; in.count < left && in.positions[in.count].panel == panel;) {
            in.count++;
        }
        /* A grid has one y axis, and the speed-up is what a diff is for. */
        if (in.figure->arrangement != PR_MULTIPLES) {
            add_values(&in);
        }
        add_speedups(&in, x_axis.titles->pdata[panel]);
        in.positions += in.count;
        left -= in.count;
    }
    return in.figure;
}
