#include "diff/settings.h"

/* The number 4 and the text "4" are one value to a process. */
static bool are_alike(const pr_value *a, const pr_value *b) {
    if (!a || !b) {
        return a == b;
    }
    if (pr_value_equal(a, b)) {
        return true;
    }
    g_autofree char *first = pr_value_format(a);
    g_autofree char *second = pr_value_format(b);
    return g_str_equal(first, second);
}

/* What is recorded for the whole line: its one value, or a list of them for readers. */
static const pr_value *summary_of(const pr_member *member, size_t line, pr_setting setting) {
    const pr_table *table = member->record;
    if (setting.is_env) {
        return pr_map_get(table->env, setting.name);
    }
    const pr_value *own =
        pr_map_get(table->lines[pr_member_line(member, line)].timing, setting.name);
    return own ? own : pr_map_get(table->timing, setting.name);
}

static bool is_measured(const pr_member *member, size_t row, size_t line) {
    const pr_point *point = pr_member_whole_point(member, row, line);
    return point && point->status == PR_OK;
}

static const pr_value *value_at(const pr_member *member, size_t row, size_t line,
                                pr_setting setting) {
    size_t own_row = member->rows[row] - 1;
    size_t own_line = (size_t)pr_member_line(member, line);
    return setting.is_env ? pr_table_env_at(member->record, own_row, own_line, setting.name)
                          : pr_table_timing_at(member->record, own_row, own_line, setting.name);
}

/* True if any point of the line has a value of its own. */
static bool varies(const pr_member *member, size_t line, pr_setting setting) {
    size_t own_line = (size_t)pr_member_line(member, line);
    for (size_t row = 0; row < member->record->row_count; row++) {
        const pr_detail *detail = pr_point_detail(pr_table_point(member->record, row, own_line));
        if (pr_map_get(setting.is_env ? detail->env : detail->timing, setting.name)) {
            return true;
        }
    }
    return false;
}

static bool occurs(const pr_match *match, const pr_member *member, size_t line, pr_setting setting,
                   const pr_value *value) {
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        if (is_measured(member, row, line) &&
            are_alike(value_at(member, row, line, setting), value)) {
            return true;
        }
    }
    return false;
}

/* Points of version 0.1.0 have no values of their own, so what its line says may be one value or a
 * list. It is known to be one value if the other side has it at some point. Otherwise only the two
 * lines' summaries can be compared, each as a whole. */
static bool can_compare_points(const pr_match *match, const pr_member *const members[PR_SIDES],
                               size_t line, pr_setting setting) {
    if (match->is_bare) {
        return false;
    }
    bool old_varies = varies(members[PR_OLD], line, setting);
    bool new_varies = varies(members[PR_NEW], line, setting);
    if (old_varies == new_varies) {
        return old_varies;
    }
    const pr_value *plain = summary_of(members[old_varies ? PR_NEW : PR_OLD], line, setting);
    return !plain || occurs(match, members[old_varies ? PR_OLD : PR_NEW], line, setting, plain);
}

bool pr_setting_differs(const pr_match *match, const pr_member *const members[PR_SIDES],
                        size_t line, pr_setting setting, const pr_value *values[PR_SIDES]) {
    if (!can_compare_points(match, members, line, setting)) {
        values[PR_OLD] = summary_of(members[PR_OLD], line, setting);
        values[PR_NEW] = summary_of(members[PR_NEW], line, setting);
        return !are_alike(values[PR_OLD], values[PR_NEW]);
    }
    for (size_t i = 0; i < match->chart->frame->row_count; i++) {
        size_t row = match->order[i];
        if (!is_measured(members[PR_OLD], row, line) || !is_measured(members[PR_NEW], row, line)) {
            continue;
        }
        values[PR_OLD] = value_at(members[PR_OLD], row, line, setting);
        values[PR_NEW] = value_at(members[PR_NEW], row, line, setting);
        if (!are_alike(values[PR_OLD], values[PR_NEW])) {
            return true;
        }
    }
    return false;
}

void pr_line_variables(const pr_member *member, size_t line, pr_map *variables) {
    size_t own_line = (size_t)pr_member_line(member, line);
    pr_map_update(variables, member->record->env);
    for (size_t row = 0; row < member->record->row_count; row++) {
        pr_map_update(variables,
                      pr_point_detail(pr_table_point(member->record, row, own_line))->env);
    }
}
