#include "diff_report/name_alike.h"

#include "base/file_name.h"
#include "diff/unit_words.h"
#include "results/names.h"
#include <string.h>

static GHashTable *names_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* From each chart's name to its y label, which may be NULL. */
static GHashTable *names_of(const pr_diff_run *run) {
    GHashTable *names = names_new();
    for (guint i = 0; i < run->tables->len; i++) {
        const pr_table *table = run->tables->pdata[i];
        g_hash_table_insert(names, g_strdup(table->plot_name), g_strdup(table->ylabel));
    }
    return names;
}

/* Renames the table, unless its run has that name already. */
static void rename_within(GHashTable *names, pr_table *table, const char *name) {
    if (name && !g_hash_table_contains(names, name)) {
        g_hash_table_insert(names, g_strdup(name), NULL);
        pr_table_rename(table, g_strdup(name));
    }
}

/* From a name that is safe for a file to the one other name that gives it; to NULL for several. */
static GHashTable *whole_names(const pr_diff_run *runs, size_t count) {
    GHashTable *wholes = names_new();
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        g_autoptr(GHashTable) own = names_of(run);
        for (guint i = 0; i < run->tables->len; i++) {
            const char *name = ((const pr_table *)run->tables->pdata[i])->plot_name;
            g_autofree char *safe = pr_safe_name(name);
            if (g_str_equal(safe, name)) {
                continue;
            }
            bool is_unclear = g_hash_table_contains(own, safe) ||
                              (g_hash_table_contains(wholes, safe) &&
                               g_strcmp0(g_hash_table_lookup(wholes, safe), name) != 0);
            g_hash_table_insert(wholes, g_steal_pointer(&safe), is_unclear ? NULL : g_strdup(name));
        }
    }
    return wholes;
}

/* A file with lines in several units has a chart for each, named STEM-UNIT. This is that name in
 * any unit, and without the stem if asked; NULL for any other chart. */
static char *unit_key(const pr_table *table, bool with_stem) {
    g_autofree char *suffix = g_strconcat("-", table->ylabel, NULL);
    if (!table->ylabel || !g_str_has_suffix(table->plot_name, suffix)) {
        return NULL;
    }
    return pr_key_without_unit(with_stem ? table->plot_name : "", table->ylabel);
}

/* Gives such charts the names that they have in the first run, whose file or units may differ. */
static void follow_units(const pr_diff_run *run, GHashTable *names, const pr_diff_run *first,
                         GHashTable *its_names) {
    bool with_stem = !run->is_file || !first->is_file;
    g_autoptr(GHashTable) spare = names_new();
    for (guint i = 0; i < first->tables->len; i++) {
        const pr_table *table = first->tables->pdata[i];
        char *key =
            g_hash_table_contains(names, table->plot_name) ? NULL : unit_key(table, with_stem);
        if (key) {
            bool is_unclear = g_hash_table_contains(spare, key);
            g_hash_table_insert(spare, key, is_unclear ? NULL : g_strdup(table->plot_name));
        }
    }
    for (guint i = 0; i < run->tables->len; i++) {
        pr_table *table = run->tables->pdata[i];
        g_autofree char *key =
            g_hash_table_contains(its_names, table->plot_name) ? NULL : unit_key(table, with_stem);
        rename_within(names, table, key ? g_hash_table_lookup(spare, key) : NULL);
    }
}

/* The same for the charts that differ in the file's name alone. A file's only chart keeps its name,
 * as it needs none to be paired. */
static void follow_file(const pr_diff_run *run, GHashTable *names, const pr_diff_run *first,
                        GHashTable *its_names) {
    if (!run->is_file || !first->is_file || run->tables->len + first->tables->len == 2) {
        return;
    }
    bool one_is_lone = run->tables->len == 1 || first->tables->len == 1;
    g_autofree char *stem = pr_file_stem(run->name);
    g_autofree char *its_stem = pr_file_stem(first->name);
    for (guint i = 0; i < run->tables->len; i++) {
        pr_table *table = run->tables->pdata[i];
        if (!g_str_has_prefix(table->plot_name, stem) ||
            g_hash_table_contains(its_names, table->plot_name)) {
            continue;
        }
        g_autofree char *name = g_strconcat(its_stem, table->plot_name + strlen(stem), NULL);
        /* Among several charts, the one with no unit has the name of an only chart. */
        bool is_other = one_is_lone && !table->ylabel != !g_hash_table_lookup(its_names, name);
        if (g_hash_table_contains(its_names, name) && !is_other) {
            rename_within(names, table, name);
        }
    }
}

void pr_runs_name_alike(const pr_diff_run *runs, size_t count) {
    if (count < 2) {
        return;
    }
    g_autoptr(GHashTable) wholes = whole_names(runs, count);
    g_autoptr(GHashTable) first_names = NULL;
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        g_autoptr(GHashTable) names = names_of(run);
        /* A CSV knows its chart only by the file's name, in which unsafe characters were replaced.
         */
        for (guint i = 0; i < run->tables->len; i++) {
            pr_table *table = run->tables->pdata[i];
            rename_within(names, table, g_hash_table_lookup(wholes, table->plot_name));
        }
        if (first_names) {
            follow_file(run, names, runs, first_names);
            follow_units(run, names, runs, first_names);
        } else {
            first_names = names_of(run);
        }
    }
}
