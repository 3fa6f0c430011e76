#include "diff/impossible.h"

#include "results/label.h"
#include "roles/heading.h"
#include <math.h>
#include <string.h>

typedef enum { OTHER, TIME, RATE } quantity;

/* "diff_ms" and "Delta" are worked out from other columns, and may have any sign. "BM_diff" is not.
 */
static bool is_difference(const char *name) {
    g_auto(pr_heading) heading = pr_heading_read(name, false);
    return heading.quantity.kind == PR_NAMES_DERIVED && (heading.unit || !strpbrk(name, "_ "));
}

static quantity quantity_of(const pr_match *match, const pr_diff_line *line) {
    const pr_measure *measure = match->chart->measure;
    /* An expression such as seconds - 1e-3 may have any sign. */
    if (measure && measure->is_disproportionate) {
        return OTHER;
    }
    const char *name = measure ? measure->name : line->name;
    const char *label = line->unit ? line->unit : name;
    g_auto(pr_heading) heading = pr_heading_read(label, false);
    pr_quantity_kind named =
        heading.quantity.is_doubtful ? PR_NAMES_NOTHING : heading.quantity.kind;
    if (named == PR_NAMES_DERIVED || is_difference(name)) {
        return OTHER;
    }
    if (named == PR_NAMES_RATE || pr_label_is_rate(label)) {
        return RATE;
    }
    return named == PR_NAMES_TIME || pr_label_is_time(label) ? TIME : OTHER;
}

static bool is_possible(double figure) {
    return figure > 0 && figure < INFINITY;
}

/* What a side's runs have at a point. */
typedef struct {
    double figure; /* an impossible one, or NaN */
    double step;   /* the last printed digit, if all such figures are zeros that may be rounded */
} fault;

static fault fault_on(const pr_match *match, size_t row, size_t index, pr_side side) {
    fault found = {NAN, INFINITY};
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == side ? pr_member_point(member, row, index) : NULL;
        if (point && !isnan(point->y) && !is_possible(point->y)) {
            double step = member->table->lines[pr_member_line(member, index)].y_step;
            found = (fault){point->y, fmin(found.step, point->y == 0 ? step : 0)};
        }
    }
    return found;
}

/* An old run with an impossible figure counts as one that failed. NaN if all have one. */
static double old_without_faults(const pr_match *match, size_t row, size_t index) {
    double logs = 0;
    double count = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == PR_OLD ? pr_member_point(member, row, index) : NULL;
        if (point && is_possible(point->y)) {
            logs += log(point->y);
            count++;
        }
    }
    return count > 0 ? exp(logs / count) : NAN;
}

static const char *reason_for(quantity kind, double figure) {
    static const char *const reasons[][3] = {
        [TIME] = {"the time is negative", "the time is zero", "the time is infinite"},
        [RATE] = {"the rate is negative", "the rate is zero", "the rate is infinite"}};
    return reasons[kind][(figure >= 0) + (figure > 0)];
}

/* A point that rounding explains is left for the other rules. */
static void judge_point(const pr_match *match, size_t row, size_t index, quantity kind) {
    pr_diff_line *line = &match->chart->lines[index];
    pr_diff_point *point = &line->points[row];
    fault old = fault_on(match, row, index, PR_OLD);
    fault new = fault_on(match, row, index, PR_NEW);
    /* A measure such as the time spent waiting may be zero for as long as all is well. */
    if (match->main && old.figure == 0 && (new.figure == 0 || isnan(new.figure))) {
        return;
    }
    if (isnan(new.figure)) {
        double sound = old.step == 0 ? old_without_faults(match, row, index) : point->y[PR_OLD];
        /* A time that rises from zero is still worse, but such a rate is not better. */
        if (!isnan(sound) || kind == RATE || old.figure > 0) {
            point->y[PR_OLD] = sound;
            point->verdict = isnan(sound) ? PR_ADDED : PR_SAME;
        }
        return;
    }
    bool are_zeros = old.figure == 0 && new.figure == 0;
    if (new.step > 0 && old.step > 0 && point->y[PR_OLD] <= new.step *(1 + 1e-9)) {
        line->zeros += are_zeros;
        return;
    }
    pr_diff_point_edit(point)->reason = reason_for(kind, new.figure);
    if (!isnan(old.figure) && !is_possible(point->y[PR_OLD])) {
        point->verdict = PR_UNCLEAR;
        line->impossible++;
        return;
    }
    point->verdict = PR_BROKEN;
    point->status = PR_FAILED;
    point->y[PR_NEW] = NAN;
}

static bool may_have_fault(const pr_match *match, size_t row, size_t index) {
    const pr_diff_point *point = &match->chart->lines[index].points[row];
    if (point->verdict != PR_SAME) {
        return false;
    }
    if (match->members->len == 2) {
        return !is_possible(point->y[PR_OLD]) || !is_possible(point->y[PR_NEW]);
    }
    return !isnan(fault_on(match, row, index, PR_OLD).figure) ||
           !isnan(fault_on(match, row, index, PR_NEW).figure);
}

/* An impossible figure among a point's repetitions, or NaN. A zero may have been rounded if another
 * repetition is only one `step` above it. Where others trail off towards it, as when hyperfine
 * subtracts the shell's time, it is noise. */
static double faulty_repetition(const pr_point *point, double step) {
    const pr_detail *detail = pr_point_detail(point);
    double found = NAN;
    bool is_near_zero = false;
    for (size_t i = 0; i < detail->round_count; i++) {
        double figure = detail->rounds[i];
        is_near_zero |= figure > 0 && figure <= fmax(step * (1 + 1e-9), point->y / 2);
        found = !is_possible(figure) && (isnan(found) || found == 0) ? figure : found;
    }
    return found == 0 && is_near_zero ? NAN : found;
}

static double faulty_repetition_on(const pr_match *match, size_t row, size_t index, pr_side side) {
    double old = match->chart->lines[index].points[row].y[PR_OLD];
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == side ? pr_member_point(member, row, index) : NULL;
        if (!point || !point->detail) {
            continue;
        }
        double step = member->table->lines[pr_member_line(member, index)].y_step;
        double figure = faulty_repetition(point, step);
        if (!isnan(figure) && (figure != 0 || old > step * (1 + 1e-9))) {
            return figure;
        }
    }
    return NAN;
}

/* A median hides one bad repetition, or turns it into a gain. */
static void judge_repetitions(const pr_match *match, size_t index) {
    pr_diff_line *line = &match->chart->lines[index];
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        pr_diff_point *point = &line->points[row];
        double figure =
            point->verdict == PR_SAME ? faulty_repetition_on(match, row, index, PR_NEW) : NAN;
        if (isnan(figure) || !isnan(faulty_repetition_on(match, row, index, PR_OLD))) {
            continue;
        }
        quantity kind = quantity_of(match, line);
        if (kind == OTHER) {
            return;
        }
        pr_diff_point_edit(point)->reason =
            kind == TIME ? "in one repetition the time is zero, negative or infinite"
                         : "in one repetition the rate is zero, negative or infinite";
        point->verdict = PR_BROKEN;
        point->status = PR_FAILED;
        point->y[PR_NEW] = NAN;
    }
}

void pr_judge_impossible(const pr_match *match, size_t index) {
    size_t rows = match->chart->frame->row_count;
    size_t row = 0;
    while (row < rows && !may_have_fault(match, row, index)) {
        row++;
    }
    quantity kind = row < rows ? quantity_of(match, &match->chart->lines[index]) : OTHER;
    for (; kind != OTHER && row < rows; row++) {
        if (may_have_fault(match, row, index)) {
            judge_point(match, row, index, kind);
        }
    }
    if (!match->is_bare && !match->main) {
        judge_repetitions(match, index);
    }
}

static void add_caution(pr_diff *diff, size_t count, const char *what) {
    if (count) {
        g_ptr_array_add(diff->cautions, g_strdup_printf("%zu point%s %s", count,
                                                        count == 1 ? " has" : "s have", what));
    }
}

void pr_impossible_caution(pr_diff *diff) {
    size_t impossible = 0;
    size_t zeros = 0;
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t line = 0; line < chart->line_count; line++) {
            impossible += chart->lines[line].impossible;
            zeros += chart->lines[line].zeros;
        }
    }
    add_caution(diff, impossible,
                "a time or a rate that is zero, negative or infinite on both sides, so nothing was "
                "measured there. Check the benchmark and its timer.");
    add_caution(diff, zeros,
                "a figure that is rounded to 0 on both sides, so no change can show there. Save "
                "the results with more digits.");
}
