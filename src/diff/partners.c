#include "diff/partners.h"

#include "diff/columns.h"
#include "diff/unit_words.h"
#include "results/names.h"
#include <math.h>
#include <string.h>

/* What a table is known by, the surest first. The later ones are tried for what is left over. */
typedef enum {
    BY_FULL_NAME,
    BY_PLAIN_COLUMNS,
    BY_NAME_AND_QUANTITY,
    BY_NAME_IN_ANY_UNIT,
    BY_NAME_WITH_LABEL,
    BY_LINES,
    BY_NAME,
    BY_NAME_IN_ANY_FILE,
    WAY_COUNT
} way;

typedef struct {
    GPtrArray *matches;
    GHashTable *known[WAY_COUNT]; /* a key, to an array of the matches that have it */
    GHashTable *last_runs;        /* a match, to the run of its last member */
    bool are_lone;                /* every run is a file with one chart */
    GPtrArray *notes;
} sorter;

/* A file's only chart is NAME, and becomes NAME-LABEL when the file gains another quantity. */
static char *key_with_label(const char *name, const char *label) {
    g_autofree char *ending = g_strconcat("-", label, NULL);
    g_autofree char *whole = g_strconcat(name, g_str_has_suffix(name, ending) ? "" : ending, NULL);
    return pr_key_without_unit(whole, label);
}

/* Of a file's charts, the one with no unit has the name that an only chart would have. */
static char *key_with_quantity(const char *name, const pr_table *table) {
    g_autofree char *quantity = pr_key_without_unit("", table->ylabel);
    return g_strconcat(name, quantity, NULL);
}

/* A plain table's chart is NAME, NAME-LABEL or NAME-COLUMN, as its other columns decide. */
static char *key_with_lines(const char *name, const pr_table *table) {
    GString *key = g_string_new(name);
    const char *endings[] = {table->lines->name, table->ylabel};
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && endings[i]; i++) {
        g_autofree char *ending = g_strconcat("-", endings[i], NULL);
        if (g_str_has_suffix(name, ending)) {
            g_string_truncate(key, strlen(name) - strlen(ending));
        }
    }
    for (size_t i = 0; i < table->line_count; i++) {
        g_autofree char *line = pr_key_without_unit(table->lines[i].name, table->ylabel);
        g_string_append_printf(key, "\n%s", line);
    }
    return g_string_free(key, FALSE);
}

/* NULL if the table has no such key. The last part of a full name is its file's. */
static char *key_of(const sorter *all, way how, const pr_diff_run *run, const pr_table *table) {
    const char *file = table->full_name ? strrchr(table->full_name, *PR_NAME_JOINT) : NULL;
    switch (how) {
    case BY_FULL_NAME:
        return run->is_file || !file ? NULL : key_with_quantity(table->full_name, table);
    case BY_PLAIN_COLUMNS:
        return table->has_guessed_x
                   ? key_with_lines(pr_name_past_stem(table->plot_name, run), table)
                   : NULL;
    case BY_LINES:
        return key_with_lines(pr_name_past_stem(table->plot_name, run), table);
    case BY_NAME_AND_QUANTITY:
        return key_with_quantity(table->plot_name, table);
    case BY_NAME:
        return g_strdup(all->are_lone ? "" : table->plot_name);
    case BY_NAME_IN_ANY_FILE:
        return file ? g_strndup(pr_name_past_stem(table->full_name, run),
                                (gsize)(file - pr_name_past_stem(table->full_name, run)))
                    : NULL;
    case BY_NAME_WITH_LABEL:
        return table->ylabel
                   ? key_with_label(pr_name_past_stem(table->plot_name, run), table->ylabel)
                   : NULL;
    default:
        return pr_key_without_unit(pr_name_past_stem(table->plot_name, run), table->ylabel);
    }
}

static void add_member(sorter *all, pr_match *match, const pr_diff_run *run, pr_table *table) {
    pr_member member = {run->side, run->name, table, table,
                        .lines = g_array_new(FALSE, TRUE, sizeof(guint))};
    g_array_append_val(match->members, member);
    if (!match->chart->tables[run->side]) {
        match->chart->tables[run->side] = table;
    }
    g_hash_table_insert(all->last_runs, match, (void *)run);
}

static bool has_room(const sorter *all, way how, const pr_match *match, const pr_diff_run *run,
                     const pr_table *table) {
    const pr_table *first = pr_match_member(match, 0)->table;
    if (g_hash_table_lookup(all->last_runs, match) == run || !pr_columns_fit(first, table)) {
        return false;
    }
    /* Under one name, two quantities are an error that the user must hear of. */
    return how == BY_NAME || !first->ylabel || !table->ylabel ||
           !isnan(pr_label_factor(table->ylabel, first->ylabel));
}

/* One name may have a match for each set of x columns. Any other key must leave no doubt. */
static pr_match *find_match(const sorter *all, way how, const char *key, const pr_diff_run *run,
                            const pr_table *table) {
    const GPtrArray *found = g_hash_table_lookup(all->known[how], key);
    for (guint i = 0; found && (how == BY_NAME || found->len == 1) && i < found->len; i++) {
        if (has_room(all, how, found->pdata[i], run, table)) {
            return found->pdata[i];
        }
    }
    return NULL;
}

/* `homes` has the match of each table of the run, or NULL while it has none. */
static void place_by(sorter *all, way how, const pr_diff_run *run, pr_match **homes) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->tables->len; i++) {
        char *key = homes[i] ? NULL : key_of(all, how, run, run->tables->pdata[i]);
        g_ptr_array_add(keys, key);
        if (key) {
            guint before = GPOINTER_TO_UINT(g_hash_table_lookup(uses, key));
            g_hash_table_insert(uses, key, GUINT_TO_POINTER(before + 1));
        }
    }
    for (guint i = 0; i < run->tables->len; i++) {
        const char *key = keys->pdata[i];
        if (!key || GPOINTER_TO_UINT(g_hash_table_lookup(uses, key)) > 1) {
            continue;
        }
        homes[i] = find_match(all, how, key, run, run->tables->pdata[i]);
        if (homes[i]) {
            add_member(all, homes[i], run, run->tables->pdata[i]);
        }
    }
}

static void note_other_x(const sorter *all, const pr_diff_run *run, const pr_table *table,
                         pr_match *match) {
    g_autofree char *key = key_of(all, BY_NAME, run, table);
    const GPtrArray *named = g_hash_table_lookup(all->known[BY_NAME], key);
    const pr_member *first = named ? pr_match_member(named->pdata[0], 0) : NULL;
    if (!first || pr_columns_fit(first->table, table)) {
        return;
    }
    match->namesake = first->table;
    ((pr_match *)named->pdata[0])->namesake = table;
    g_autofree char *ours = g_strjoinv(", ", table->x_names);
    g_autofree char *theirs = g_strjoinv(", ", first->table->x_names);
    if (all->notes) {
        g_ptr_array_add(all->notes,
                        g_strdup_printf("'%s' has the x columns (%s) in %s and (%s) in %s, "
                                        "so no point of it matches; name them with --x, or "
                                        "rename them",
                                        table->plot_name, ours, run->name, theirs, first->run));
    }
}

static void remember(sorter *all, pr_match *match, const pr_diff_run *run, const pr_table *table) {
    for (way how = 0; how < WAY_COUNT; how++) {
        g_autofree char *key = key_of(all, how, run, table);
        if (!key) {
            continue;
        }
        GPtrArray *found = g_hash_table_lookup(all->known[how], key);
        if (!found) {
            found = g_ptr_array_new();
            g_hash_table_insert(all->known[how], g_steal_pointer(&key), found);
        }
        if (!found->len || found->pdata[found->len - 1] != match) {
            g_ptr_array_add(found, match);
        }
    }
}

static void add_run(sorter *all, const pr_diff_run *run) {
    g_autofree pr_match **homes = g_new0(pr_match *, run->tables->len);
    for (way how = 0; all->matches->len && how < WAY_COUNT; how++) {
        place_by(all, how, run, homes);
    }
    for (guint i = 0; i < run->tables->len; i++) {
        pr_table *table = run->tables->pdata[i];
        if (!homes[i]) {
            homes[i] = pr_match_new(table->plot_name);
            homes[i]->chart->is_lone = all->are_lone;
            g_ptr_array_add(all->matches, homes[i]);
            add_member(all, homes[i], run, table);
            note_other_x(all, run, table, homes[i]);
        }
        remember(all, homes[i], run, table);
    }
}

GPtrArray *pr_partners_find(const pr_diff_run *runs, size_t count, GPtrArray *notes) {
    g_autoptr(GHashTable) last_runs = g_hash_table_new(NULL, NULL);
    sorter all = {pr_matches_new(), .last_runs = last_runs, .are_lone = true, .notes = notes};
    for (size_t i = 0; i < count; i++) {
        all.are_lone &= runs[i].is_file && runs[i].tables->len == 1;
    }
    for (way how = 0; how < WAY_COUNT; how++) {
        all.known[how] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify)g_ptr_array_unref);
    }
    for (int side = PR_NEW; side >= PR_OLD; side--) {
        for (const pr_diff_run *run = runs; run < runs + count; run++) {
            if (run->side == (pr_side)side) {
                add_run(&all, run);
            }
        }
    }
    for (way how = 0; how < WAY_COUNT; how++) {
        g_hash_table_unref(all.known[how]);
    }
    return all.matches;
}
