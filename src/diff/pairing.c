#include "diff/pairing.h"

#include "diff/match_rows.h"
#include "diff/partners.h"
#include "diff/sources.h"
#include "diff/unit_words.h"

/* What a line is known by, the surest first. */
typedef enum { BY_NAME, BY_BARE_NAME, BY_NAME_IN_ANY_UNIT, WAY_COUNT } way;

static char *key_of(way how, const char *name, const char *label) {
    if (how == BY_NAME_IN_ANY_UNIT) {
        return pr_key_without_unit(name, label);
    }
    return how == BY_NAME ? g_strdup(name) : pr_line_bare_name(name);
}

/* Lines pair by their whole names, and those left over by their names without a unit. `names` are
 * the chart's lines so far, and `labels` the y labels of their tables. */
static void place_lines(pr_member *member, GPtrArray *names, GPtrArray *labels) {
    const pr_table *table = member->table;
    guint known = names->len;
    g_array_set_size(member->lines, known);
    g_autofree bool *placed = g_new0(bool, table->line_count);
    for (way how = 0; known && how < WAY_COUNT; how++) {
        g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = known; i-- > 0;) {
            if (pr_member_line(member, i) < 0) {
                g_hash_table_insert(open, key_of(how, names->pdata[i], labels->pdata[i]),
                                    GUINT_TO_POINTER(i + 1));
            }
        }
        for (guint line = 0; line < table->line_count; line++) {
            g_autofree char *key =
                placed[line] ? NULL : key_of(how, table->lines[line].name, table->ylabel);
            guint found = key ? GPOINTER_TO_UINT(g_hash_table_lookup(open, key)) : 0;
            if (found) {
                g_array_index(member->lines, guint, found - 1) = line + 1;
                placed[line] = g_hash_table_remove(open, key);
            }
        }
    }
    for (guint line = 1; line <= table->line_count; line++) {
        if (!placed[line - 1]) {
            g_ptr_array_add(names, table->lines[line - 1].name);
            g_ptr_array_add(labels, table->ylabel);
            g_array_append_val(member->lines, line);
        }
    }
}

static void match_lines(pr_match *match) {
    bool lone = true;
    for (guint i = 0; i < match->members->len; i++) {
        lone &= pr_match_member(match, i)->table->line_count == 1;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint i = 0; i < match->members->len; i++) {
        if (lone && i > 0) {
            g_array_append_vals(pr_match_member(match, i)->lines, &(guint){1}, 1);
        } else {
            place_lines(pr_match_member(match, i), names, labels);
        }
    }
    match->chart->line_count = names->len;
    match->chart->lines = g_new0(pr_diff_line, names->len);
    for (guint i = 0; i < names->len; i++) {
        match->chart->lines[i].name = names->pdata[i];
    }
    const pr_table *old = match->chart->tables[PR_OLD];
    if (lone && old) {
        g_autofree char *ours = pr_line_bare_name(match->chart->lines->name);
        g_autofree char *theirs = pr_line_bare_name(old->lines->name);
        match->chart->lines->old_name = g_str_equal(ours, theirs) ? NULL : old->lines->name;
    }
}

/* The main figure's sources are those of the first run that names any. */
static void set_sources(pr_match *match) {
    const pr_table *table = pr_match_member(match, 0)->table;
    for (guint i = 1; !table->y_sources && i < match->members->len; i++) {
        const pr_table *other = pr_match_member(match, i)->table;
        table = other->y_sources ? other : table;
    }
    match->sources = pr_main_sources(table);
    match->timed_by = pr_sources_have_host_clock(match->sources) ? PR_BY_HOST_CLOCK : PR_BY_TIMER;
    match->chart->is_memory = pr_sources_are_only(match->sources, PR_PEAK_MEMORY);
    match->chart->is_counted = match->chart->is_memory;
}

static bool has_no_details(const pr_table *table) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (table->points[i].detail) {
            return false;
        }
    }
    return true;
}

static bool has_run(const pr_match *match, const pr_diff_run *run) {
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        if (member->side == run->side && member->run == run->name) {
            return true;
        }
    }
    return false;
}

/* In a folder, nothing says which file a missing chart would have been in. */
static const char *why_never_reached(const pr_match *match, const pr_diff_run *runs, size_t count) {
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        const pr_table *first = run->is_file && run->tables->len ? run->tables->pdata[0] : NULL;
        if (run->side == PR_NEW && first && first->stopped && !has_run(match, run)) {
            return first->stopped;
        }
    }
    return NULL;
}

GPtrArray *pr_match_runs(pr_diff *diff, const pr_diff_run *runs, size_t count, GPtrArray *notes) {
    diff->is_of_lines = count && runs->is_line;
    GPtrArray *matches = pr_partners_find(runs, count, notes);
    for (guint i = 0; i < matches->len; i++) {
        pr_match *match = matches->pdata[i];
        match->is_of_lines = diff->is_of_lines;
        match->chart->title = g_strdup(match->chart->name);
        g_ptr_array_add(diff->all_charts, match->chart);
        match->stopped = why_never_reached(match, runs, count);
        match_lines(match);
        pr_match_rows(match);
        set_sources(match);
        match->is_bare = true;
        for (guint k = 0; match->is_bare && k < match->members->len; k++) {
            match->is_bare = has_no_details(pr_match_member(match, k)->table);
        }
    }
    return matches;
}
