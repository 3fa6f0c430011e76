#include "results/names.h"

#include <string.h>

void pr_table_rename(pr_table *table, char *name) {
    g_autofree char *full = g_steal_pointer(&table->full_name);
    if (full && g_str_has_prefix(name, table->plot_name)) {
        table->full_name = g_strconcat(full, name + strlen(table->plot_name), NULL);
    }
    g_free(table->plot_name);
    table->plot_name = name;
}

static const char *word_at(const GPtrArray *qualifiers, guint table, guint level) {
    char **words = qualifiers->pdata[table];
    return level < g_strv_length(words) ? words[level] : "";
}

static void append_level(GPtrArray *tables, const GPtrArray *qualifiers, guint level) {
    g_autoptr(GHashTable) first_word = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) differing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        const char *word = word_at(qualifiers, i, level);
        const char *first = g_hash_table_lookup(first_word, table->plot_name);
        if (!first) {
            g_hash_table_insert(first_word, table->plot_name, (char *)word);
        } else if (!g_str_equal(first, word)) {
            g_hash_table_add(differing, g_strdup(table->plot_name));
        }
    }
    for (guint i = 0; i < tables->len; i++) {
        pr_table *table = tables->pdata[i];
        const char *word = word_at(qualifiers, i, level);
        if (*word && g_hash_table_contains(differing, table->plot_name)) {
            g_autofree char *name = table->plot_name;
            table->plot_name = g_strconcat(name, "-", word, NULL);
        }
    }
}

static void extend_full_name(pr_table *table, char **words) {
    g_autofree char *start = table->full_name;
    g_autofree char *end = g_strjoinv(PR_NAME_JOINT, words);
    table->full_name = g_strconcat(start ? start : table->plot_name, PR_NAME_JOINT, end, NULL);
}

void pr_tables_name_apart(GPtrArray *tables, const GPtrArray *qualifiers) {
    guint levels = 0;
    for (guint i = 0; i < tables->len; i++) {
        levels = MAX(levels, g_strv_length(qualifiers->pdata[i]));
        extend_full_name(tables->pdata[i], qualifiers->pdata[i]);
    }
    for (guint level = 0; level < levels; level++) {
        append_level(tables, qualifiers, level);
    }
}
