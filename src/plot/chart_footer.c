#include "plot/chart_footer.h"

#include "plot/caption.h"
#include "plot/ticks.h"
#include <math.h>

static bool is_doubted(const pr_point *point) {
    return point->flags && !isnan(point->y);
}

/* A picture travels without its page, so it says itself what is doubted or missing. */
static void append_doubts(GString *footer, const pr_table *table, const char *mark) {
    size_t statuses[PR_STATUS_COUNT] = {0};
    unsigned flags = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        statuses[table->points[i].status]++;
        flags |= is_doubted(&table->points[i]) ? table->points[i].flags : 0;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    for (pr_flag flag = 0; flag < PR_FLAG_COUNT; flag++) {
        if (flags & 1U << flag) {
            pr_append_item(words, ", ", "%s", pr_flag_name(flag));
        }
    }
    if (words->len) {
        pr_append_item(footer, " · ", "%s: %s", mark, g_strdelimit(words->str, "_", ' '));
    }
    g_string_truncate(words, 0);
    for (pr_status status = 0; status < PR_STATUS_COUNT; status++) {
        if (statuses[status] && status != PR_OK && status != PR_SKIPPED) {
            pr_append_item(words, ", ", "%zu %s", statuses[status], pr_status_name(status));
        }
    }
    if (words->len) {
        pr_append_item(footer, " · ", "Gaps: %s", words->str);
    }
}

typedef struct {
    size_t unplaced, beyond_limits, missing_bars;
} unseen;

static unseen count_unseen(const pr_figure *figure, const pr_table *table) {
    unseen count = {0};
    for (guint p = 0; p < figure->panels->len; p++) {
        const pr_panel *panel = figure->panels->pdata[p];
        for (guint i = 0; i < panel->series->len; i++) {
            const pr_series *series = pr_panel_series(panel, i);
            pr_form form = pr_figure_key(figure, series->key)->form;
            bool is_guide = form == PR_FORM_GUIDE;
            bool is_bars = form == PR_FORM_BARS && panel->y.kind == PR_LINEAR && !figure->cells;
            for (guint k = 0;
                 series->rows && series->line < table->line_count && k < series->samples->len;
                 k++) {
                const pr_vertex *sample = pr_series_vertex(series, k);
                bool is_placed = pr_can_place(panel->y.kind, sample->y) &&
                                 pr_can_place(figure->x.kind, sample->x);
                count.missing_bars += is_bars && isnan(sample->y);
                count.unplaced += !isnan(sample->y) && !is_placed;
                count.beyond_limits += is_placed && !is_guide &&
                                       (pr_limits_exclude(&panel->y.limits, sample->y) ||
                                        pr_limits_exclude(&figure->x.limits, sample->x));
            }
        }
    }
    return count;
}

static const char *why_unplaced(const pr_figure *figure) {
    if (figure->looks.kind == PR_CHART_ROOFLINE) {
        return "a roofline needs a time, flops and bytes above zero";
    }
    bool has_log = figure->x.kind == PR_LOG ||
                   ((const pr_panel *)figure->panels->pdata[0])->y.kind != PR_LINEAR;
    return has_log ? "a log axis has no place for zero, negative or infinite values"
                   : "an axis has no place for infinite values";
}

static char *method_of(const pr_figure *figure, const pr_table *table) {
    if (figure->cells) {
        return pr_caption_method(table, "Value", NULL);
    }
    bool has_whiskers =
        figure->arrangement == PR_SIDEWAYS || figure->is_unjoined || pr_figure_has_bars(figure);
    return pr_caption_method(table, has_whiskers ? "Value" : "Line",
                             has_whiskers ? "Whisker" : "Band");
}

void pr_chart_set_footer(pr_figure *figure, const pr_table *table, const pr_x_axis *x_axis,
                         GPtrArray *notes) {
    GString *doubts = g_string_new(NULL);
    append_doubts(doubts, table, figure->cells ? "Marked corner" : "Ringed");
    unseen count = count_unseen(figure, table);
    if (count.missing_bars) {
        pr_append_item(doubts, " · ", "Crossed: %zu bar%s with no figure", count.missing_bars,
                       pr_plural(count.missing_bars));
    }
    if (count.unplaced) {
        g_autofree char *warning = g_strdup_printf("%zu point%s not drawn: %s", count.unplaced,
                                                   pr_plural(count.unplaced), why_unplaced(figure));
        pr_append_item(doubts, " · ", "%s", warning);
        if (notes) {
            g_ptr_array_add(notes, g_strdup_printf("%s: %s", table->plot_name, warning));
        }
    }
    if (count.beyond_limits) {
        pr_append_item(doubts, " · ", "%zu point%s beyond the axes' limits", count.beyond_limits,
                       pr_plural(count.beyond_limits));
    }
    if (pr_limits_any(&((const pr_panel *)figure->panels->pdata[0])->y.band_limits)) {
        pr_append_item(doubts, " · ", "Arrow: the range goes on beyond the axis");
    }
    g_autofree char *method = method_of(figure, table);
    GString *footer = g_string_new(method);
    if (doubts->len) {
        pr_append_item(footer, " · ", "%s", doubts->str);
    }
    if (x_axis->division.mingled) {
        pr_append_item(footer, " · ", "%s that look alike differ in %s",
                       figure->is_unjoined ? "Dots" : "Lines", x_axis->division.mingled);
    }
    if (x_axis->division.title_columns) {
        pr_append_item(footer, " · ", "Panels: %s", x_axis->division.title_columns);
    }
    if (x_axis->unnamed) {
        pr_append_item(footer, " · ", "The rows also differ in %zu other column%s", x_axis->unnamed,
                       pr_plural(x_axis->unnamed));
    }
    size_t empty = table->row_count - x_axis->positions->len;
    if (empty) {
        pr_append_item(footer, " · ", "Left out: %zu skipped row%s", empty, pr_plural(empty));
    }
    figure->footer = g_string_free(footer, FALSE);
    figure->doubts = g_string_free(doubts, doubts->len == 0);
}
