#include "diff/units.h"

#include "diff/unit_words.h"
#include "results/convert.h"
#include <math.h>

/* "s" in "gpt2-s" is no unit. It is one in "run-s", if another run calls that "run-ms". */
static const pr_unit *renamed_unit(const pr_member *member, const pr_member *other, size_t index) {
    const pr_unit *unit =
        pr_unit_that_differs(member->table->lines[pr_member_line(member, index)].name,
                             other->table->lines[pr_member_line(other, index)].name);
    return unit ? unit : pr_unit_that_differs(member->table->plot_name, other->table->plot_name);
}

/* The y label; without one, the unit that the line's name holds, or the chart's. `other` is a
 * member whose names differ from this one's, or NULL. */
static const char *label_of(const pr_member *member, const pr_member *other, size_t index) {
    const pr_table *table = member->table;
    if (table->ylabel && *table->ylabel) {
        return table->ylabel;
    }
    const pr_unit *unit = pr_unit_of_line(table->lines[pr_member_line(member, index)].name);
    unit = unit || !other ? unit : renamed_unit(member, other, index);
    return unit ? unit->name : NULL;
}

/* Finds the first member that has the line, and the first whose unit is written otherwise. */
static void find_namers(const pr_match *match, size_t index, const pr_member *namers[2]) {
    for (guint i = 0; !namers[1] && i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        if (pr_member_line(member, index) < 0) {
            continue;
        }
        if (!namers[0]) {
            namers[0] = member;
        } else if (renamed_unit(member, namers[0], index)) {
            namers[1] = member;
        }
    }
}

static void scale_line(pr_table *table, size_t line, double factor) {
    for (size_t row = 0; factor != 1 && row < table->row_count; row++) {
        pr_point_scale(pr_table_point(table, row, line), factor);
    }
    table->lines[line].y_step *= factor;
}

static bool convert_line(pr_table *table, size_t line, const char *label, const char *wanted) {
    double factor = g_str_equal(label, wanted) ? 1 : pr_label_factor(label, wanted);
    if (!isnan(factor)) {
        scale_line(table, line, factor);
    }
    return !isnan(factor);
}

/* A record that has its times can even go from one quantity to another. */
static void convert_table(pr_table *table, const char *wanted) {
    if (pr_unit_find(table->ylabel) && pr_unit_find(wanted) &&
        !g_str_equal(table->ylabel, wanted)) {
        pr_table_convert(table, wanted, NULL);
    }
}

/* Sets `unlabelled` to a member whose figures were taken to be in the others' unit. */
static bool settle_unit(const pr_match *match, size_t index, const pr_member **unlabelled,
                        GError **error) {
    pr_diff_line *line = &match->chart->lines[index];
    const pr_member *leader = NULL;
    const pr_member *bare = NULL;
    const pr_member *namers[2] = {0};
    find_namers(match, index, namers);
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        int own = pr_member_line(member, index);
        if (own < 0) {
            continue;
        }
        bool is_like_first = !namers[1] || !renamed_unit(member, namers[0], index);
        const char *label = label_of(member, namers[is_like_first], index);
        if (!label) {
            bare = member;
        } else if (!leader) {
            leader = member;
            line->unit = label;
        } else if (!convert_line(member->table, (size_t)own, label, line->unit)) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "'%s' of '%s' is in '%s' in %s and in '%s' in %s, and one cannot be "
                           "converted to the other; compare results of one quantity",
                           line->name, match->chart->name, label, member->run, line->unit,
                           leader->run);
        }
    }
    *unlabelled = leader && bare ? bare : *unlabelled;
    return true;
}

/* True if a run gives no direction and has a figure below zero. It may be an error with a sign,
 * whose direction another run had only because all its figures were above zero. */
static bool has_undirected_negative(const pr_match *match, size_t index) {
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        size_t rows = member->table->better ? 0 : match->chart->frame->row_count;
        for (size_t row = 0; row < rows; row++) {
            const pr_point *point = pr_member_point(member, row, index);
            if (point && point->y < 0) {
                return true;
            }
        }
    }
    return false;
}

static bool settle_direction(const pr_match *match, size_t index, GError **error) {
    pr_diff_line *line = &match->chart->lines[index];
    const pr_member *leader = NULL;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        if (pr_member_line(member, index) < 0 || !member->table->better) {
            continue;
        }
        if (leader && leader->table->better != member->table->better) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "for '%s', %s is better in %s and %s in %s; choose with --better",
                           match->chart->name, pr_better_name(member->table->better), member->run,
                           pr_better_name(leader->table->better), leader->run);
        }
        leader = member;
    }
    if (leader && leader->table->better == PR_BETTER_LOWER &&
        has_undirected_negative(match, index)) {
        line->better = PR_BETTER_UNKNOWN;
        return true;
    }
    bool names_a_setting = !line->unit && pr_unit_find(line->name) && !pr_unit_in_name(line->name);
    line->better = leader            ? leader->table->better
                   : names_a_setting ? PR_BETTER_UNKNOWN
                                     : pr_label_better(line->unit ? line->unit : line->name);
    return true;
}

bool pr_match_units(const pr_match *match, GPtrArray *notes, GError **error) {
    for (guint i = 1; i < match->members->len; i++) {
        convert_table(pr_match_member(match, i)->table, pr_match_member(match, 0)->table->ylabel);
    }
    const pr_member *unlabelled = NULL;
    for (size_t line = 0; line < match->chart->line_count; line++) {
        if (!settle_unit(match, line, &unlabelled, error) ||
            !settle_direction(match, line, error)) {
            return false;
        }
    }
    if (unlabelled && notes) {
        g_ptr_array_add(notes, g_strdup_printf("'%s' names no unit in %s, and is taken to be in "
                                               "that of the other results",
                                               match->chart->name, unlabelled->run));
    }
    return true;
}
