#include "diff_report/bare_units.h"

#include "diff/unit_words.h"

/* What the runs call their figures, each as a key that leaves out the unit. */
typedef struct {
    GHashTable *labelled;  /* those of charts that have a unit */
    GHashTable *with_word; /* those of them whose names say it too */
    GHashTable *vouched;   /* those of charts that lack one, whose word is now known to be a unit */
} names;

/* A chart with no unit is named by its label, if it has one, or else by its lines. */
static size_t name_count(const pr_table *table) {
    return table->ylabel ? 1 : table->line_count;
}

static const char *name_at(const pr_table *table, size_t index) {
    return table->ylabel ? table->ylabel : table->lines[index].name;
}

static void add_labelled(const names *all, const char *name, const char *label) {
    g_hash_table_add(all->labelled, pr_key_without_unit(name, label));
    if (pr_unit_word_in(name)) {
        g_hash_table_add(all->with_word, pr_key_without_unit(name, label));
    }
}

static void survey(const names *all, pr_table *table) {
    if (!pr_unit_find(table->ylabel)) {
        return;
    }
    add_labelled(all, table->ylabel, table->ylabel);
    for (size_t i = 0; i < table->line_count; i++) {
        add_labelled(all, table->lines[i].name, table->ylabel);
    }
}

/* The unit that all the names of a chart without one seem to hold, or NULL. */
static const pr_unit *bare_unit(const pr_table *table) {
    if (table->version || pr_unit_find(table->ylabel)) {
        return NULL;
    }
    const pr_unit *unit = pr_unit_word_in(name_at(table, 0));
    for (size_t i = 1; unit && i < name_count(table); i++) {
        unit = pr_unit_word_in(name_at(table, i)) == unit ? unit : NULL;
    }
    return unit;
}

/* One name with a partner vouches for the others of its chart. */
static void vouch(const names *all, pr_table *table) {
    const pr_unit *unit = bare_unit(table);
    bool has_partner = false;
    for (size_t i = 0; unit && i < name_count(table); i++) {
        g_autofree char *key = pr_key_without_unit(name_at(table, i), unit->name);
        bool is_plain = pr_unit_of_line(name_at(table, i)) != NULL;
        has_partner |= g_hash_table_contains(is_plain ? all->labelled : all->with_word, key);
    }
    for (size_t i = 0; has_partner && i < name_count(table); i++) {
        g_hash_table_add(all->vouched, pr_key_without_unit(name_at(table, i), unit->name));
    }
}

static void label(const names *all, pr_table *table) {
    const pr_unit *unit = bare_unit(table);
    bool is_vouched = false;
    for (size_t i = 0; unit && i < name_count(table); i++) {
        g_autofree char *key = pr_key_without_unit(name_at(table, i), unit->name);
        is_vouched |= g_hash_table_contains(all->vouched, key);
    }
    if (is_vouched) {
        g_free(table->ylabel);
        table->ylabel = g_strdup(unit->name);
    }
}

void pr_runs_label_bare_units(const pr_diff_run *runs, size_t count) {
    g_autoptr(GHashTable) labelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) with_word = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) vouched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    void (*const passes[])(const names *, pr_table *) = {survey, vouch, label};
    for (size_t pass = 0; count > 1 && pass < G_N_ELEMENTS(passes); pass++) {
        for (const pr_diff_run *run = runs; run < runs + count; run++) {
            for (guint i = 0; i < run->tables->len; i++) {
                passes[pass](&(names){labelled, with_word, vouched}, run->tables->pdata[i]);
            }
        }
    }
}
