#include "diff/together.h"

#include <math.h>

/* Less than this many standard deviations is noise however few the comparisons are. */
static const double LEAST_LIMIT = 2;

/* A point's noise has long tails, so a few points do not vouch for one another. */
enum { FEWEST_LINES = 2, FEWEST_POINTS = 5 };

/* A line or a point that is unclear. */
typedef struct {
    pr_diff_line *line;
    pr_diff_point *point; /* NULL for the line */
    size_t rows;          /* the line's points lie among this many */
    pr_doubt doubt;
    double chance; /* that noise moves it so far */
} suspect;

/* The lines, or the points, that have moved one way. */
typedef struct {
    size_t sure; /* that have their verdict already */
    GArray *suspects;
} crowd;

/* The crowds are by the verdict that they would get. */
struct pr_together {
    const pr_limits *limits;
    crowd lines[PR_SAME], points[PR_SAME];
};

pr_together *pr_together_new(const pr_limits *limits) {
    pr_together *all = g_new0(pr_together, 1);
    all->limits = limits;
    for (pr_verdict verdict = 0; verdict < PR_SAME; verdict++) {
        all->lines[verdict].suspects = g_array_new(FALSE, FALSE, sizeof(suspect));
        all->points[verdict].suspects = g_array_new(FALSE, FALSE, sizeof(suspect));
    }
    return all;
}

void pr_together_free(pr_together *all) {
    for (pr_verdict verdict = 0; verdict < PR_SAME; verdict++) {
        g_array_unref(all->lines[verdict].suspects);
        g_array_unref(all->points[verdict].suspects);
    }
    g_free(all);
}

static bool may_be_real(double change, pr_doubt doubt) {
    double size = fabs(change) - doubt.rounding;
    return size > 0 && size * size > LEAST_LIMIT * LEAST_LIMIT * doubt.spread.variance;
}

static void join(crowd *crowds, suspect each, pr_verdict verdict, double change) {
    crowd *own = &crowds[pr_verdict_of(change, 0, 0, each.line->better)];
    if (verdict != PR_UNCLEAR) {
        own->sure++;
        return;
    }
    each.chance = pr_spread_chance(each.doubt.spread, fabs(change) - each.doubt.rounding);
    g_array_append_val(own->suspects, each);
}

void pr_together_add(pr_together *all, pr_diff_line *line, pr_changes changes, pr_doubt whole) {
    size_t rows = 0;
    for (const pr_change *each = changes.items; each < changes.items + changes.count; each++) {
        pr_doubt doubt = {pr_spread_add(each->alone, each->drift), each->rounding};
        pr_diff_point *point = &line->points[each->row];
        rows = MAX(rows, (size_t)each->row + 1);
        if (may_be_real(each->change, doubt) && point->verdict != PR_SAME) {
            join(all->points, (suspect){line, point, .doubt = doubt},
                 point->by_line ? PR_UNCLEAR : point->verdict, each->change);
        }
    }
    double shift = line->points[line->first].y[PR_OLD] > 0 ? log(line->shift) : -log(line->shift);
    if (line->verdict != PR_SAME && !line->is_part && may_be_real(shift, whole)) {
        join(all->lines, (suspect){line, .rows = rows, .doubt = whole}, line->verdict, shift);
    }
}

static void settle_point(pr_diff_line *line, pr_diff_point *point, pr_verdict verdict) {
    line->counts[point->verdict]--;
    line->counts[verdict]++;
    point->verdict = verdict;
}

/* Its unclear points that went its way take its verdict, as those of any line do. */
static void settle_line(const suspect *each, pr_verdict verdict) {
    pr_diff_line *line = each->line;
    bool has_risen = (line->shift > 1) == (line->points[line->first].y[PR_OLD] > 0);
    line->verdict = verdict;
    for (pr_diff_point *point = line->points; point < line->points + each->rows; point++) {
        if (point->verdict == PR_UNCLEAR && !point->by_rounding && !isnan(point->noise) &&
            (point->y[PR_NEW] > point->y[PR_OLD]) == has_risen) {
            settle_point(line, point, verdict);
            point->by_line = true;
        }
    }
}

static int by_chance(const void *first, const void *second) {
    double a = ((const suspect *)first)->chance;
    double b = ((const suspect *)second)->chance;
    return (a > b) - (a < b);
}

/* `chance` is what one of them is allowed by itself. */
static void judge_crowd(const crowd *all, pr_verdict verdict, double chance, size_t fewest) {
    g_array_sort(all->suspects, by_chance);
    const suspect *suspects = (const suspect *)all->suspects->data;
    size_t count = all->suspects->len;
    while (count > 0 && !(suspects[count - 1].chance < chance * (double)(all->sure + count))) {
        count--;
    }
    if (count == 0 || all->sure + count < fewest) {
        return;
    }
    double limit = pr_normal_limit(chance * (double)(all->sure + count));
    for (size_t i = 0; i < count; i++) {
        const suspect *each = &suspects[i];
        double noise = pr_spread_margin(each->doubt.spread, limit) + each->doubt.rounding;
        if (!each->point) {
            each->line->noise = noise;
            settle_line(each, verdict);
        } else if (each->point->verdict == PR_UNCLEAR) {
            each->point->noise = noise;
            settle_point(each->line, each->point, verdict);
        }
    }
}

void pr_together_judge(pr_together *all) {
    for (pr_verdict verdict = 0; verdict < PR_SAME; verdict++) {
        judge_crowd(&all->lines[verdict], verdict, all->limits->line_chance, FEWEST_LINES);
        judge_crowd(&all->points[verdict], verdict, all->limits->point_chance, FEWEST_POINTS);
    }
}
