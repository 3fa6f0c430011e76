#include "diff/why.h"

#include "diff/why_counters.h"
#include "diff/why_launches.h"

/* The details of a side's runs that measured the point. The array borrows them. */
static GPtrArray *details_of(const pr_match *match, size_t row, size_t line, pr_side side) {
    GPtrArray *details = g_ptr_array_new();
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point =
            member->side == side ? pr_member_whole_point(member, row, line) : NULL;
        if (point && point->status == PR_OK && point->detail) {
            g_ptr_array_add(details, point->detail);
        }
    }
    return details;
}

static void add_tuned(GPtrArray *out, const pr_map *old, const pr_map *new) {
    for (size_t i = 0; old && new &&i < new->count; i++) {
        const pr_entry *entry = &new->entries[i];
        const pr_value *before = pr_map_get(old, entry->name);
        if (before && !pr_value_equal(before, entry->value)) {
            g_autofree char *from = pr_value_format(before);
            g_autofree char *to = pr_value_format(entry->value);
            g_ptr_array_add(out, g_strdup_printf("tuned to %s=%s, was %s", entry->name, to, from));
        }
    }
}

static GPtrArray *differences(const pr_detail *old, const pr_detail *new) {
    GPtrArray *out = g_ptr_array_new_with_free_func(g_free);
    add_tuned(out, old->tuned, new->tuned);
    pr_why_launches(out, old, new);
    return out;
}

/* With several runs a side, a difference is stated only if each shows it against the first run of
 * the other side. */
static GPtrArray *shared_differences(const GPtrArray *olds, const GPtrArray *news) {
    GPtrArray *shared = differences(olds->pdata[0], news->pdata[0]);
    for (guint run = 1; shared->len && run + 1 < olds->len + news->len; run++) {
        g_autoptr(GPtrArray) own =
            run < olds->len ? differences(olds->pdata[run], news->pdata[0])
                            : differences(olds->pdata[0], news->pdata[run + 1 - olds->len]);
        for (guint i = shared->len; i-- > 0;) {
            if (!g_ptr_array_find_with_equal_func(own, shared->pdata[i], g_str_equal, NULL)) {
                g_ptr_array_remove_index(shared, i);
            }
        }
    }
    return shared;
}

static const char *why_at(pr_diff *diff, const pr_match *match, size_t row, size_t line) {
    g_autoptr(GPtrArray) olds = details_of(match, row, line, PR_OLD);
    g_autoptr(GPtrArray) news = details_of(match, row, line, PR_NEW);
    if (olds->len == 0 || news->len == 0) {
        return NULL;
    }
    g_autoptr(GPtrArray) sentences = shared_differences(olds, news);
    pr_why_counters(sentences, olds, news);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sentences->len; i++) {
        g_string_append_printf(text, "%s%s", i ? "\n" : "",
                               g_strdelimit(sentences->pdata[i], "\n", ' '));
    }
    return text->len ? g_string_chunk_insert_const(diff->texts, text->str) : NULL;
}

void pr_why_find(pr_diff *diff, const GPtrArray *matches) {
    for (guint i = 0; i < matches->len; i++) {
        const pr_match *match = matches->pdata[i];
        bool may_say = !match->main && !match->is_bare;
        for (size_t line = 0; may_say && line < match->chart->line_count; line++) {
            for (size_t row = 0; row < match->chart->frame->row_count; row++) {
                pr_diff_point *point = &match->chart->lines[line].points[row];
                const char *why =
                    pr_verdict_is_real(point->verdict) ? why_at(diff, match, row, line) : NULL;
                if (why) {
                    pr_diff_point_edit(point)->why = why;
                }
            }
        }
    }
}
