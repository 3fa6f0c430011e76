#include "diff_report/echoes.h"

#include <string.h>

/* The same for a finding and its echoes; NULL for one that can have none. */
static char *key_of(const pr_diff_finding *found) {
    const pr_diff_chart *chart = found->chart;
    const pr_table *table = chart->tables[PR_NEW];
    if (chart->measure || table->version || !table->ylabel) {
        return NULL;
    }
    g_autofree char *ending = g_strconcat("-", table->ylabel, NULL);
    if (!g_str_has_suffix(chart->name, ending) || (!found->is_at_point && found->line->is_part)) {
        return NULL;
    }
    g_autofree char *place =
        found->is_at_point ? pr_table_format_x(chart->frame, found->row) : g_strdup("");
    return g_strdup_printf("%d\n%.*s\n%s\n%s", (int)found->verdict,
                           (int)(strlen(chart->name) - strlen(ending)), chart->name,
                           found->line->name, place);
}

void pr_findings_fold(GArray *findings) {
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pr_diff_finding *all = (pr_diff_finding *)findings->data;
    guint kept = 0;
    for (guint i = 0; i < findings->len; i++) {
        g_autofree char *key = key_of(&all[i]);
        pr_diff_finding *first = key ? g_hash_table_lookup(firsts, key) : NULL;
        if (first) {
            first->echoes++;
            continue;
        }
        if (key) {
            g_hash_table_insert(firsts, g_steal_pointer(&key), &all[kept]);
        }
        all[kept++] = all[i];
    }
    g_array_set_size(findings, kept);
}
