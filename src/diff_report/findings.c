#include "diff_report/findings.h"

#include "diff_report/doubt.h"
#include <math.h>

/* A change with no ratio, as from zero, is larger than any other. */
static double size_of(double ratio) {
    return isnan(ratio) ? INFINITY : fabs(log(ratio));
}

static int most_serious_first(const void *first, const void *second) {
    const pr_diff_finding *a = first;
    const pr_diff_finding *b = second;
    if (a->verdict != b->verdict) {
        return (int)a->verdict - (int)b->verdict;
    }
    return (size_of(a->ratio) < size_of(b->ratio)) - (size_of(a->ratio) > size_of(b->ratio));
}

/* A point that has its verdict only from its line may owe its size to noise. */
static bool tells_more(const pr_diff_point *point, const pr_diff_point *other) {
    if (point->by_line != other->by_line) {
        return other->by_line;
    }
    bool has_reason = pr_diff_point_detail(point)->reason != NULL;
    if (!pr_verdict_is_real(point->verdict) &&
        has_reason != (pr_diff_point_detail(other)->reason != NULL)) {
        return has_reason;
    }
    return size_of(pr_diff_ratio(point)) > size_of(pr_diff_ratio(other));
}

static void choose_point(pr_diff_finding *found) {
    const pr_diff_point *points = found->line->points;
    bool has_one = false;
    for (size_t row = 0; found->count && row < found->chart->frame->row_count; row++) {
        if (points[row].verdict == found->verdict &&
            (!has_one || tells_more(&points[row], &points[found->row]))) {
            found->row = row;
            has_one = true;
        }
    }
}

static void choose_line_ratio(pr_diff_finding *found) {
    const pr_diff_line *line = found->line;
    bool has_shift = line->verdict == found->verdict && found->verdict != PR_BROKEN &&
                     found->verdict != PR_REMOVED && !isnan(line->shift);
    /* Of negative figures, a factor says nothing. */
    if (!has_shift || line->points[found->count ? found->row : line->first].y[PR_OLD] < 0) {
        found->line_ratio = NAN;
        return;
    }
    bool mean_shows_it = (line->geomean > 1) == (line->shift > 1) &&
                         size_of(line->geomean) > log1p(found->chart->threshold);
    if (line->is_part || !isnan(line->low)) {
        found->line_ratio = line->shift;
    } else if (mean_shows_it) {
        found->line_ratio = line->geomean;
    } else {
        /* Some points moved the other way, so it is told by those that did not. */
        found->line_ratio = NAN;
    }
}

static bool stands_out(const pr_diff_finding *found) {
    const pr_diff_point *point = &found->line->points[found->row];
    if (!found->count || isnan(found->line_ratio) || found->total == 1) {
        return found->count > 0;
    }
    double margin = fmax(point->noise, log1p(found->chart->threshold));
    return found->verdict != PR_UNCLEAR && !point->by_line &&
           size_of(pr_diff_ratio(point)) - size_of(found->line_ratio) > margin;
}

/* Unchanged code has a few unclear points, so only a whole line that may be worse is news. A
 * benchmark that is gone has an alert instead. */
static bool is_news(const pr_diff_chart *chart, const pr_diff_line *line, pr_verdict verdict) {
    if (verdict == PR_UNCLEAR) {
        bool looks_better = line->better && pr_diff_speedup(line->better, line->shift) > 1;
        return line->verdict == verdict && !looks_better &&
               size_of(line->shift) > log1p(chart->threshold);
    }
    return chart->tables[PR_NEW] && (line->verdict == verdict || line->counts[verdict]);
}

static size_t count_points(const pr_diff_line *line) {
    size_t total = 0;
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        total += line->counts[verdict];
    }
    return total;
}

static void add_findings(GArray *all, const pr_diff_chart *chart, const pr_diff_line *line) {
    size_t total = count_points(line);
    for (pr_verdict verdict = 0; verdict <= PR_BETTER; verdict++) {
        if (!is_news(chart, line, verdict)) {
            continue;
        }
        pr_diff_finding found = {chart, line, verdict, line->counts[verdict], .total = total};
        choose_point(&found);
        choose_line_ratio(&found);
        found.is_at_point = stands_out(&found);
        const pr_diff_point *point = &line->points[found.row];
        double own = point->y[PR_OLD] > 0 ? pr_diff_ratio(point) : NAN;
        found.ratio = found.is_at_point ? own : found.line_ratio;
        if (!isnan(found.line_ratio) || (found.is_at_point && verdict != PR_UNCLEAR)) {
            g_array_append_val(all, found);
        }
    }
}

static bool has_change(const GArray *all) {
    for (guint i = 0; i < all->len; i++) {
        pr_verdict verdict = g_array_index(all, pr_diff_finding, i).verdict;
        if (verdict == PR_BROKEN || pr_verdict_is_real(verdict)) {
            return true;
        }
    }
    return false;
}

/* The headline then tells of this point, so a finding must say where it is. */
static void add_doubt(GArray *all, pr_diff_doubt doubt) {
    const pr_diff_line *line = doubt.line;
    pr_diff_finding found = {doubt.chart,         line,      PR_UNCLEAR, line->counts[PR_UNCLEAR],
                             count_points(line),  doubt.row, NAN,        true,
                             .ratio = doubt.ratio};
    for (guint i = 0; i < all->len; i++) {
        pr_diff_finding *known = &g_array_index(all, pr_diff_finding, i);
        if (known->line == line && known->verdict == PR_UNCLEAR) {
            bool is_told = size_of(known->ratio / doubt.ratio) < log1p(doubt.chart->threshold);
            found.line_ratio =
                (known->line_ratio > 1) == (doubt.ratio > 1) ? known->line_ratio : NAN;
            *known = is_told ? *known : found;
            return;
        }
    }
    g_array_append_val(all, found);
}

GArray *pr_diff_findings(const pr_diff *diff) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(pr_diff_finding));
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t line = 0; line < chart->line_count; line++) {
            add_findings(all, chart, &chart->lines[line]);
        }
    }
    pr_diff_doubt doubt = has_change(all) ? (pr_diff_doubt){0} : pr_diff_largest_doubt(diff);
    if (doubt.chart) {
        add_doubt(all, doubt);
    }
    g_array_sort(all, most_serious_first);
    return all;
}
