#include "bisect/figure.h"

#include "diff/pairs.h"
#include <math.h>

typedef struct {
    const pr_diff_chart *chart;
    const pr_diff_line *line;
    size_t row;
    int rank;
    double size;
} candidate;

/* A point's own verdict comes before its line's, and both before a change with no direction. */
static int rank_of(const pr_diff_line *line, const pr_diff_point *point, pr_verdict wanted) {
    bool goes_with_line = log(pr_diff_ratio(point)) * log(line->shift) > 0;
    return point->verdict == wanted                    ? 3
           : line->verdict == wanted && goes_with_line ? 2
                                                       : point->verdict == PR_CHANGED;
}

static void consider_line(const pr_diff_chart *chart, const pr_diff_line *line, pr_verdict wanted,
                          candidate *best) {
    for (size_t row = 0; row < chart->frame->row_count; row++) {
        const pr_diff_point *point = &line->points[row];
        candidate each = {chart, line, row, rank_of(line, point, wanted),
                          fabs(log(pr_diff_ratio(point)))};
        bool leads = each.rank > best->rank || (each.rank == best->rank && each.size > best->size);
        if (each.rank > 0 && each.size > 0 && leads) {
            *best = each;
        }
    }
}

pr_bisect_figure *pr_bisect_figure_choose(const pr_diff *diff, bool is_improvement) {
    candidate best = {0};
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t line = 0; line < chart->line_count; line++) {
            consider_line(chart, &chart->lines[line], is_improvement ? PR_BETTER : PR_WORSE, &best);
        }
    }
    if (!best.chart) {
        return NULL;
    }
    const pr_table *frame = best.chart->frame;
    pr_bisect_figure *figure = g_new(pr_bisect_figure, 1);
    *figure = (pr_bisect_figure){.benchmark = g_strdup(best.chart->name),
                                 .line = g_strdup(best.line->name),
                                 .measure = g_strdup(pr_diff_measure_name(best.chart)),
                                 .title = g_strdup(best.chart->title),
                                 .unit = g_strdup(best.line->unit),
                                 .x_text = pr_table_format_x(frame, best.row),
                                 .x = pr_map_new(),
                                 .rises = pr_diff_ratio(&best.line->points[best.row]) > 1,
                                 .threshold = best.chart->threshold};
    for (size_t i = 0; i < frame->x_count; i++) {
        pr_map_set(figure->x, frame->x_names[i], pr_value_ref(pr_table_x(frame, best.row)[i]));
    }
    return figure;
}

void pr_bisect_figure_free(pr_bisect_figure *figure) {
    if (figure) {
        g_free(figure->benchmark);
        g_free(figure->line);
        g_free(figure->measure);
        g_free(figure->title);
        g_free(figure->unit);
        g_free(figure->x_text);
        pr_map_free(figure->x);
        g_free(figure);
    }
}

static bool is_its_row(const pr_bisect_figure *figure, const pr_table *table, size_t row) {
    for (size_t i = 0; i < table->x_count; i++) {
        const pr_value *value = pr_map_get(figure->x, table->x_names[i]);
        if (!value || !pr_value_equal(value, pr_table_x(table, row)[i])) {
            return false;
        }
    }
    return true;
}

bool pr_bisect_figure_is_at(const pr_bisect_figure *figure, const pr_table *table, size_t row,
                            size_t line) {
    return g_str_equal(table->plot_name, figure->benchmark) &&
           g_str_equal(table->lines[line].name, figure->line) && is_its_row(figure, table, row);
}

static const pr_diff_point *find_in_chart(const pr_bisect_figure *figure,
                                          const pr_diff_chart *chart) {
    for (size_t i = 0; i < chart->line_count * chart->frame->row_count; i++) {
        const pr_diff_line *line = &chart->lines[i / chart->frame->row_count];
        size_t row = i % chart->frame->row_count;
        if (g_str_equal(line->name, figure->line) && is_its_row(figure, chart->frame, row)) {
            return &line->points[row];
        }
    }
    return NULL;
}

const pr_diff_point *pr_bisect_figure_find(const pr_bisect_figure *figure, const pr_diff *diff) {
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        if (g_str_equal(chart->name, figure->benchmark) &&
            g_strcmp0(pr_diff_measure_name(chart), figure->measure) == 0) {
            return find_in_chart(figure, chart);
        }
    }
    return NULL;
}

/* A point with a verdict and no interval is exact, as a count is. */
pr_bisect_change pr_bisect_figure_change(const pr_bisect_figure *figure,
                                         const pr_diff_point *point) {
    double centre = log(pr_diff_ratio(point)) * (figure->rises ? 1 : -1);
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    double margin = log(detail->high / detail->low) / 2;
    bool has_too_few_pairs = detail->pairs > 0 && detail->pairs < pr_least_pairs(1);
    if (has_too_few_pairs || isnan(margin)) {
        margin = point->verdict == PR_UNCLEAR ? INFINITY : 0;
    }
    return (pr_bisect_change){centre, centre - margin, centre + margin};
}

double pr_bisect_figure_ratio(const pr_bisect_figure *figure, double change) {
    return exp(figure->rises ? change : -change);
}
