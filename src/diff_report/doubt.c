#include "diff_report/doubt.h"

#include <math.h>

/* 1.25, however it was rounded. */
static const double LEAST_FACTOR = 1.25 - 1e-9;

static double factor_of(pr_diff_doubt doubt) {
    return fmax(doubt.ratio, 1 / doubt.ratio);
}

static bool is_gain(pr_diff_doubt doubt) {
    return doubt.line->better && pr_diff_speedup(doubt.line->better, doubt.ratio) > 1;
}

static bool matters_more(pr_diff_doubt doubt, pr_diff_doubt other) {
    if (!other.chart) {
        return true;
    }
    return is_gain(doubt) == is_gain(other) ? factor_of(doubt) > factor_of(other) : is_gain(other);
}

static void search_line(pr_diff_doubt *largest, const pr_diff_chart *chart,
                        const pr_diff_line *line) {
    for (size_t row = 0; line->counts[PR_UNCLEAR] && row < chart->frame->row_count; row++) {
        const pr_diff_point *point = &line->points[row];
        if (point->verdict != PR_UNCLEAR || !(point->y[PR_OLD] > 0)) {
            continue;
        }
        pr_diff_doubt each = {chart, line, row, pr_diff_ratio(point)};
        if (factor_of(each) >= LEAST_FACTOR && matters_more(each, *largest)) {
            *largest = each;
        }
    }
}

pr_diff_doubt pr_diff_largest_doubt(const pr_diff *diff) {
    pr_diff_doubt largest = {0};
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t line = 0; line < chart->line_count; line++) {
            search_line(&largest, chart, &chart->lines[line]);
        }
    }
    return largest;
}
