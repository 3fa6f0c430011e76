#include "diff/asides.h"

#include "diff/globs.h"
#include <math.h>

enum { MOST_NAMES = 6 };

static bool is_aside(const pr_match *match) {
    bool found = match->chart->tables[PR_OLD] && match->chart->tables[PR_NEW];
    for (guint i = 0; i < match->members->len; i++) {
        found &= pr_match_member(match, i)->table->is_aside;
    }
    return found;
}

static bool fits_a_result(const char *glob, const GPtrArray *matches) {
    for (guint i = 0; i < matches->len; i++) {
        const pr_match *match = matches->pdata[i];
        if (!is_aside(match) && pr_glob_fits(glob, match->chart->name)) {
            return true;
        }
    }
    return false;
}

/* In a list that ends with NULL and borrows them. */
static const char **globs_of_asides(const char *const *only, const GPtrArray *matches) {
    GPtrArray *globs = g_ptr_array_new();
    for (; only && *only; only++) {
        if (!fits_a_result(*only, matches)) {
            g_ptr_array_add(globs, (char *)*only);
        }
    }
    g_ptr_array_add(globs, NULL);
    return (const char **)g_ptr_array_free(globs, FALSE);
}

/* True if a new run lists a point with no value, where the old side has one. */
static bool has_lost_value(const pr_match *match, bool by_failure) {
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        size_t rows = member->side == PR_NEW ? match->chart->frame->row_count : 0;
        for (size_t cell = 0; cell < rows * match->chart->line_count; cell++) {
            const pr_point *point = pr_member_point(member, cell % rows, cell / rows);
            if (point && isnan(point->y) && pr_is_failure(point->status) == by_failure &&
                !isnan(pr_side_value(match, cell % rows, cell / rows, PR_OLD))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_changed(const pr_match *match) {
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        for (size_t line = 0; line < match->chart->line_count; line++) {
            double old = pr_side_value(match, row, line, PR_OLD);
            if (fabs(pr_side_value(match, row, line, PR_NEW) - old) > 1e-9 * fabs(old)) {
                return true;
            }
        }
    }
    return has_lost_value(match, false);
}

static char *note_on(const GPtrArray *names) {
    GString *out =
        g_string_new("changed, but not judged, as they are not the results themselves: ");
    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        g_string_append_printf(out, "%s'%s'", i ? ", " : "", (const char *)names->pdata[i]);
    }
    if (names->len > MOST_NAMES) {
        g_string_append_printf(out, " and %u more", names->len - MOST_NAMES);
    }
    g_string_append(out, "; to judge one, give diff its name with --only");
    return g_string_free(out, FALSE);
}

void pr_asides_leave_out(GPtrArray *matches, const char *const *only, GPtrArray *notes) {
    g_autofree const char **asking = globs_of_asides(only, matches);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(GPtrArray) left_out = pr_matches_new();
    gsize count = 0;
    g_autofree pr_match **all = (pr_match **)g_ptr_array_steal(matches, &count);
    for (gsize i = 0; i < count; i++) {
        const char *name = all[i]->chart->name;
        bool is_asked = pr_only_keeps(asking, name) || (only && g_strv_contains(only, name));
        bool stays = is_asked || !is_aside(all[i]);
        all[i]->is_aside = !stays && has_lost_value(all[i], true);
        g_ptr_array_add(stays || all[i]->is_aside ? matches : left_out, all[i]);
        if (!stays && pr_only_keeps(only, name) && has_changed(all[i])) {
            g_ptr_array_add(changed, (char *)name);
        }
    }
    if (notes && changed->len) {
        g_ptr_array_add(notes, note_on(changed));
    }
}
