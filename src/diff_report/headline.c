#include "diff_report/headline.h"

#include "diff_report/factor.h"
#include "diff_report/findings.h"
#include "diff_report/words.h"
#include "plot/caption.h"
#include <math.h>

static const char *word_of(const pr_diff_finding *found) {
    const pr_diff_point *point = &found->line->points[found->row];
    bool has_risen = isnan(found->ratio) ? point->y[PR_NEW] > point->y[PR_OLD] : found->ratio > 1;
    return pr_factor_word(found->chart, found->line, has_risen);
}

/* The findings that have one word, such as "slower". */
typedef struct {
    const char *word;
    const pr_diff_finding *largest;
    size_t count;
    GHashTable *benchmarks;
} group;

static void clear_group(void *each) {
    g_hash_table_unref(((group *)each)->benchmarks);
}

static void join_group(GArray *groups, const pr_diff_finding *found) {
    const char *word = word_of(found);
    guint index = 0;
    while (index < groups->len && !g_str_equal(g_array_index(groups, group, index).word, word)) {
        index++;
    }
    if (index == groups->len) {
        group new = {word, found, 0, g_hash_table_new(g_str_hash, g_str_equal)};
        g_array_append_val(groups, new);
    }
    group *own = &g_array_index(groups, group, index);
    own->count++;
    g_hash_table_add(own->benchmarks, (char *)found->chart->name);
}

static void append_group(GString *out, const pr_diff *diff, const group *each, bool is_first) {
    const pr_diff_finding *found = each->largest;
    if (isnan(found->ratio)) {
        pr_append_item(out, "; ", "%s", pr_verdict_name(found->verdict));
    } else {
        bool is_uniform = each->count == 1 && found->count == found->total &&
                          (!found->is_at_point || found->total == 1);
        g_autofree char *factor = pr_factor_text(found->ratio);
        /* The figure of a line of which only some points moved is no bound on those. */
        const size_t *counts = found->line->counts;
        size_t measured = found->total - counts[PR_BROKEN] - counts[PR_REMOVED] - counts[PR_ADDED];
        bool is_average = !found->is_at_point && found->count < measured && !found->line->is_part;
        bool is_bound = !is_uniform && (each->count > 1 || !is_average);
        pr_append_item(out, "; ", "%s%s %s%s", is_bound ? "up to " : "", factor, each->word,
                       is_average ? " on average" : "");
    }
    if (diff->benchmark_count > 1) {
        g_string_append_printf(out, " in %u", g_hash_table_size(each->benchmarks));
    }
    if (diff->benchmark_count > 1 && is_first) {
        g_string_append_printf(out, " of %zu benchmarks", diff->benchmark_count);
    }
}

static void append_count(GString *out, size_t count, const char *noun, pr_verdict verdict) {
    if (count) {
        pr_append_item(out, "; ", "%zu %s%s %s", count, noun, pr_plural(count),
                       pr_verdict_name(verdict));
    }
}

char *pr_findings_headline(const pr_diff *diff, const GArray *findings) {
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(group));
    g_array_set_clear_func(groups, clear_group);
    for (guint i = 0; i < findings->len; i++) {
        const pr_diff_finding *found = &g_array_index(findings, pr_diff_finding, i);
        if (pr_verdict_is_real(found->verdict)) {
            join_group(groups, found);
        }
    }
    GString *out = g_string_new(NULL);
    append_count(out, diff->counts[PR_BROKEN], "point", PR_BROKEN);
    for (guint i = 0; i < groups->len; i++) {
        append_group(out, diff, &g_array_index(groups, group, i), i == 0);
    }
    bool has_change = out->len > 0;
    if (!has_change) {
        g_autofree char *nothing = pr_diff_no_change(diff);
        g_string_append(out, nothing);
    }
    append_count(out, diff->counts[PR_REMOVED], "point", PR_REMOVED);
    if (has_change && (diff->is_paired || diff->needs_compare)) {
        append_count(out, diff->counts[PR_UNCLEAR], "point", PR_UNCLEAR);
    }
    append_count(out, has_change ? 0 : diff->counts[PR_ADDED], "point", PR_ADDED);
    out->str[0] = g_ascii_toupper(out->str[0]);
    return g_string_free(out, FALSE);
}
