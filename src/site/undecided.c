#include "site/undecided.h"

GHashTable *pr_undecided_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static char *key_of(const char *title, const char *line) {
    return g_strconcat(title, "\xff", line, NULL);
}

static bool is_undecided(const pr_diff_line *line) {
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        if (pr_verdict_is_real(verdict) && (line->verdict == verdict || line->counts[verdict])) {
            return false;
        }
    }
    return line->counts[PR_UNCLEAR] > 0;
}

void pr_undecided_add(GHashTable *lines, const pr_diff *diff) {
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t k = 0; k < chart->line_count; k++) {
            if (is_undecided(&chart->lines[k])) {
                g_hash_table_add(lines, key_of(chart->title, chart->lines[k].name));
            }
        }
    }
}

bool pr_undecided_has(GHashTable *lines, const char *title, const char *line) {
    g_autofree char *key = key_of(title, line);
    return lines && g_hash_table_contains(lines, key);
}
