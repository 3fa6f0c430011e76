#include "diff/presence.h"

#include "base/large.h"
#include "diff/blocks.h"
#include <math.h>

typedef struct {
    bool listed;         /* some run has the cell, with or without a value */
    pr_status status;    /* why a run has no value there, a failure before any other reason */
    const char *message; /* what that run says of it */
} presence;

static presence presence_on(const pr_match *match, size_t row, size_t line, pr_side side) {
    presence found = {false, PR_OK, NULL};
    const char *stopped = match->stopped;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == side ? pr_member_point(member, row, line) : NULL;
        found.listed |= point != NULL;
        if (member->side == side && member->table->stopped && (!point || isnan(point->y))) {
            stopped = member->table->stopped;
        }
        if (point && isnan(point->y) && !pr_is_failure(found.status)) {
            found.status = point->status == PR_OK ? PR_SKIPPED : point->status;
            found.message = pr_point_detail(point)->message;
        }
    }
    bool is_cut_off = side == PR_NEW && stopped && !pr_is_failure(found.status) && !found.message;
    return is_cut_off ? (presence){true, PR_FAILED, stopped} : found;
}

static pr_diff_point point_at(const pr_match *match, size_t row, size_t line, const char **reason) {
    presence old = presence_on(match, row, line, PR_OLD);
    presence new = presence_on(match, row, line, PR_NEW);
    pr_diff_point point = {
        .y = {pr_side_value(match, row, line, PR_OLD), pr_side_value(match, row, line, PR_NEW)},
        .noise = NAN,
        .verdict = PR_SAME,
        .status = new.status};
    if (isnan(point.y[PR_OLD])) {
        point.verdict = isnan(point.y[PR_NEW]) ? PR_ABSENT : PR_ADDED;
    } else if (!new.listed) {
        point.verdict = PR_REMOVED;
    } else if (isnan(point.y[PR_NEW]) ||
               (pr_is_failure(new.status) && !pr_is_failure(old.status))) {
        /* Failing in only some of the new runs is broken too. */
        point.y[PR_NEW] = NAN;
        point.verdict = PR_BROKEN;
    }
    *reason = point.verdict == PR_BROKEN ? new.message : NULL;
    return point;
}

/* A point that was added, removed or broken as a whole is the main figure's to report. */
static pr_diff_point measure_point_at(const pr_match *match, size_t row, size_t line) {
    pr_diff_point point = {.y = {NAN, NAN}, .noise = NAN, .verdict = PR_ABSENT};
    const char *reason = NULL;
    if (point_at(match->main, row, line, &reason).verdict != PR_SAME) {
        return point;
    }
    point.y[PR_OLD] = pr_side_value(match, row, line, PR_OLD);
    point.y[PR_NEW] = pr_side_value(match, row, line, PR_NEW);
    if (isnan(point.y[PR_OLD])) {
        point.verdict = isnan(point.y[PR_NEW]) ? PR_ABSENT : PR_ADDED;
    } else if (!isnan(point.y[PR_NEW])) {
        point.verdict = PR_SAME;
    } else if (match->chart->tables[PR_NEW]) {
        point.verdict = PR_BROKEN;
        point.status = PR_SKIPPED;
    } else {
        point.verdict = PR_REMOVED;
    }
    return point;
}

static void fill_rows(size_t first, size_t end, void *data) {
    const pr_match *match = data;
    for (size_t row = first; row < end; row++) {
        for (size_t line = 0; line < match->chart->line_count; line++) {
            pr_match_prefetch(match, MIN(row + PR_AHEAD, end - 1), line);
            pr_diff_point *point = &match->chart->lines[line].points[row];
            const char *reason = NULL;
            *point = match->main ? measure_point_at(match, row, line)
                                 : point_at(match, row, line, &reason);
            if (match->is_aside && !(point->verdict == PR_BROKEN && pr_is_failure(point->status))) {
                point->verdict = PR_ABSENT;
            } else if (reason) {
                pr_diff_point_edit(point)->reason = reason;
            }
        }
    }
}

void pr_judge_presence(const pr_match *match) {
    const pr_diff_chart *chart = match->chart;
    for (pr_diff_line *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        line->points = pr_large_renew(NULL, chart->frame->row_count, sizeof *line->points);
        line->low = line->high = NAN;
    }
    pr_in_blocks(chart->frame->row_count, fill_rows, (void *)match);
}
