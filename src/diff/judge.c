#include "diff/judge.h"

#include "base/stats.h"
#include "diff/counted.h"
#include "diff/explain.h"
#include "diff/impossible.h"
#include "diff/interleaved.h"
#include "diff/noise.h"
#include "diff/paired.h"
#include "diff/points.h"
#include "diff/presence.h"
#include "diff/scatter.h"
#include "diff/shift.h"
#include "diff/steady.h"
#include "diff/together.h"
#include <math.h>

/* With no ratio to go by, a line is what its most serious point is. */
static pr_verdict verdict_of_points(const pr_diff_line *line) {
    pr_verdict verdict = 0;
    size_t shared = line->counts[PR_SAME] + line->counts[PR_UNCLEAR] + line->counts[PR_BETTER];
    while (verdict < PR_ABSENT &&
           (!line->counts[verdict] || (shared && (verdict == PR_REMOVED || verdict == PR_ADDED)))) {
        verdict++;
    }
    return verdict;
}

/* Where each point stands by itself, a line is what most of its points are. */
static pr_verdict verdict_of_most(const pr_diff_line *line) {
    static const pr_verdict moves[] = {PR_WORSE, PR_CHANGED, PR_UNCLEAR, PR_BETTER, PR_EXPLAINED};
    size_t shared = line->counts[PR_SAME];
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        shared += line->counts[moves[i]];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (2 * line->counts[moves[i]] > shared) {
            return moves[i];
        }
    }
    return shared ? PR_SAME : verdict_of_points(line);
}

/* What all the lines are judged by. */
typedef struct {
    pr_limits limits;
    pr_together *together;
    size_t paired_points;
    double typical; /* the median roughness of the lines that have values alone */
} rules;

typedef struct {
    const pr_match *match;
    size_t index;
    pr_changes changes; /* owned */
} line_case;

static void judge_noisy(const line_case *each, double threshold, const rules *by) {
    const pr_match *match = each->match;
    pr_diff_line *line = &match->chart->lines[each->index];
    if (each->changes.count) {
        pr_judge_ratios(line, each->changes, threshold, &by->limits);
        pr_doubt whole = pr_judge_shift(line, each->changes, threshold, &by->limits);
        if (!match->main && !line->is_unsteady) {
            pr_together_add(by->together, line, each->changes, whole);
        }
    }
    size_t rows = match->chart->frame->row_count;
    for (size_t row = 0; each->changes.count < rows && row < rows; row++) {
        const pr_diff_point *point = &line->points[row];
        if (point->verdict == PR_SAME && isnan(point->noise) && point->y[0] != point->y[1]) {
            pr_judge_difference(match, row, each->index);
        }
    }
}

static void count_points(pr_diff_line *line, size_t rows) {
    for (const pr_diff_point *point = line->points; point < line->points + rows; point++) {
        if (point->verdict != PR_ABSENT) {
            line->counts[point->verdict]++;
            line->rounded += point->by_rounding;
        }
    }
}

static void judge_line(const line_case *each, const rules *by) {
    const pr_match *match = each->match;
    pr_diff_line *line = &match->chart->lines[each->index];
    if (line->evidence != PR_BY_RUNS) {
        pr_scatter_revise(each->changes.items, each->changes.count,
                          line->evidence == PR_BY_NEIGHBOURS, by->typical);
    }
    line->geomean = line->shift = line->noise = NAN;
    /* A change of exactly the threshold does not pass it, however it was rounded. */
    double threshold = log1p(match->chart->threshold) + 1e-12;
    bool is_paired =
        by->paired_points > 0 && pr_judge_paired(match, each->index, threshold, by->paired_points);
    if (!is_paired && match->chart->is_counted) {
        pr_judge_counted(match, each->index, threshold);
    } else if (!is_paired) {
        judge_noisy(each, threshold, by);
    }
    pr_explain(match, each->index, each->changes, threshold, &by->limits);
    count_points(line, match->chart->frame->row_count);
    if (each->changes.count == 0 && !(is_paired && line->geomean > 0)) {
        line->verdict = match->chart->is_counted ? verdict_of_most(line) : verdict_of_points(line);
    }
}

static double typical_roughness(const GArray *cases) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < cases->len; i++) {
        const line_case *each = &g_array_index(cases, line_case, i);
        bool is_guess = each->match->chart->lines[each->index].evidence == PR_BY_NEIGHBOURS;
        for (size_t k = 0; is_guess && k < each->changes.count; k++) {
            g_array_append_val(all, each->changes.items[k].roughness);
        }
    }
    return all->len ? pr_median((double *)all->data, all->len) : 1;
}

/* Gives the points their values, and the verdicts that need no more than those. */
static pr_limits find_points(const GPtrArray *matches) {
    size_t points = 0;
    size_t lines = 0;
    for (guint i = 0; i < matches->len; i++) {
        pr_match *match = matches->pdata[i];
        match->host_share = pr_steady_share(match);
        pr_judge_presence(match);
        /* Counted figures raise no false alarm, and so widen no margin. */
        for (size_t line = 0; !match->chart->is_counted && line < match->chart->line_count;
             line++) {
            pr_judge_impossible(match, line);
            size_t shared = 0;
            for (size_t row = 0; row < match->chart->frame->row_count; row++) {
                shared += match->chart->lines[line].points[row].verdict == PR_SAME;
            }
            points += shared;
            lines += shared > 0;
        }
    }
    return pr_limits_for(points, lines);
}

static void judge_waiting(const GArray *cases, bool of_measures, const rules *by) {
    for (guint i = 0; i < cases->len; i++) {
        const line_case *each = &g_array_index(cases, line_case, i);
        if ((each->match->main != NULL) == of_measures) {
            judge_line(each, by);
            g_free(each->changes.items);
        }
    }
}

/* Changes take much memory, so a line is judged as soon as it can be. One with values alone waits
 * for the roughness of the others, and a measure for what may explain it. */
void pr_judge(const GPtrArray *matches, size_t paired_points) {
    rules by = {find_points(matches), .paired_points = paired_points, .typical = 1};
    g_autoptr(pr_together) together = by.together = pr_together_new(&by.limits);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(line_case));
    g_autofree pr_change *spare = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const pr_match *match = matches->pdata[i];
        for (size_t line = 0; line < match->chart->line_count; line++) {
            line_case each = {match, line, .changes = {0}};
            if (!match->chart->is_counted) {
                each.changes = pr_line_changes(match, line, g_steal_pointer(&spare));
            }
            pr_interleaved_revise(each.changes, match, line);
            if (match->main || match->chart->lines[line].evidence == PR_BY_NEIGHBOURS) {
                g_array_append_val(waiting, each);
            } else {
                judge_line(&each, &by);
                spare = spare ? spare : each.changes.items;
            }
        }
    }
    by.typical = typical_roughness(waiting);
    judge_waiting(waiting, false, &by);
    pr_together_judge(together);
    judge_waiting(waiting, true, &by);
}
