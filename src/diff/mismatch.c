#include "diff/mismatch.h"

#include "diff/columns.h"
#include "diff/settings.h"

static void free_mismatch(void *data) {
    pr_mismatch *mismatch = data;
    g_free(mismatch->what);
    g_free(mismatch->values[PR_OLD]);
    g_free(mismatch->values[PR_NEW]);
    g_ptr_array_unref(mismatch->benchmarks);
    g_free(mismatch);
}

GPtrArray *pr_mismatches_new(void) {
    return g_ptr_array_new_with_free_func(free_mismatch);
}

static guint hash_mismatch(const void *key) {
    const pr_mismatch *each = key;
    return (g_str_hash(each->what) * 31 + g_str_hash(each->values[PR_OLD])) * 1021 +
           g_str_hash(each->values[PR_NEW]);
}

static gboolean equal_mismatches(const void *first, const void *second) {
    const pr_mismatch *a = first;
    const pr_mismatch *b = second;
    return g_str_equal(a->what, b->what) && g_str_equal(a->values[PR_OLD], b->values[PR_OLD]) &&
           g_str_equal(a->values[PR_NEW], b->values[PR_NEW]);
}

GHashTable *pr_mismatch_index_new(void) {
    return g_hash_table_new(hash_mismatch, equal_mismatches);
}

typedef struct {
    const pr_diff *diff;
    const pr_match *match;
    const char *benchmark;
} finder;

pr_mismatch *pr_mismatches_add(const pr_diff *diff, const char *benchmark, const char *what,
                               const char *old, const char *new) {
    pr_mismatch words = {.what = (char *)what, .values = {(char *)old, (char *)new}};
    pr_mismatch *found = g_hash_table_lookup(diff->mismatch_index, &words);
    if (!found) {
        found = g_new(pr_mismatch, 1);
        *found =
            (pr_mismatch){g_strdup(what), {g_strdup(old), g_strdup(new)}, g_ptr_array_new(), false};
        g_ptr_array_add(diff->mismatches, found);
        g_hash_table_add(diff->mismatch_index, found);
    }
    GPtrArray *names = found->benchmarks;
    if (!names->len || names->pdata[names->len - 1] != benchmark) {
        g_ptr_array_add(names, (char *)benchmark);
    }
    return found;
}

/* What only one side records is no mismatch. */
static void compare(const finder *in, const char *what, const char *old, const char *new) {
    if (old && new && !g_str_equal(old, new)) {
        pr_mismatches_add(in->diff, in->benchmark, what, old, new);
    }
}

/* An argument, or a constant column. In the frame's columns, another value is another point. */
static void compare_constant(const finder *in, const char *name, const pr_table *old,
                             const pr_table *new) {
    if (pr_table_find_x(in->match->chart->frame, name) >= 0) {
        return;
    }
    const pr_value *before = pr_column_constant(old, name);
    const pr_value *after = pr_column_constant(new, name);
    if (!before || !after || !pr_value_equal(before, after)) {
        bool is_column = pr_table_find_x(old, name) >= 0 || pr_table_find_x(new, name) >= 0;
        g_autofree char *what = g_strconcat(is_column ? "" : "args.", name, NULL);
        g_autofree char *from = before ? pr_value_format(before) : g_strdup("not set");
        g_autofree char *to = after ? pr_value_format(after) : g_strdup("not set");
        compare(in, what, from, to);
    }
}

/* Names the first of the frame's columns that only one of them has. */
static void compare_columns(const finder *in, const pr_table *old, const pr_table *new) {
    for (char **name = in->match->chart->frame->x_names; *name; name++) {
        bool old_lacks = pr_columns_lack(old, *name);
        if (old_lacks != pr_columns_lack(new, *name)) {
            compare(in, *name, old_lacks ? "not set" : "an x", old_lacks ? "an x" : "not set");
            return;
        }
    }
}

/* A bare CSV has no arguments or environment because it cannot hold any. */
static bool can_hold(const pr_table *table, const pr_map *map) {
    return map->count || table->version;
}

static char *shown(const pr_value *value, bool is_env) {
    if (value) {
        return pr_value_format(value);
    }
    return is_env ? g_strdup("not set") : NULL;
}

static void compare_setting(const finder *in, const pr_member *old, const pr_member *new,
                            size_t line, pr_setting setting) {
    const pr_value *values[PR_SIDES] = {0};
    if (pr_setting_differs(in->match, (const pr_member *[]){old, new}, line, setting, values)) {
        g_autofree char *what = g_strconcat(setting.is_env ? "env." : "", setting.name, NULL);
        g_autofree char *from = shown(values[PR_OLD], setting.is_env);
        g_autofree char *to = shown(values[PR_NEW], setting.is_env);
        compare(in, what, from, to);
    }
}

static void compare_line(const finder *in, const pr_member *old, const pr_member *new,
                         size_t line) {
    static const char *const keys[] = {"timer", "cache", "statistic", "compiler"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        compare_setting(in, old, new, line, (pr_setting){keys[i], false});
    }
    if (!can_hold(old->table, old->table->env) || !can_hold(new->table, new->table->env)) {
        return;
    }
    g_autoptr(pr_map) variables = pr_map_new();
    pr_line_variables(old, line, variables);
    pr_line_variables(new, line, variables);
    for (size_t i = 0; i < variables->count; i++) {
        compare_setting(in, old, new, line, (pr_setting){variables->entries[i].name, true});
    }
}

static void compare_members(const finder *in, const pr_member *old, const pr_member *new) {
    compare(in, "device", pr_table_device(old->table), pr_table_device(new->table));
    for (size_t line = 0; line < new->lines->len; line++) {
        if (pr_member_line(old, line) >= 0 && pr_member_line(new, line) >= 0) {
            compare_line(in, old, new, line);
        }
    }
    compare_columns(in, old->table, new->table);
    const pr_table *tables[] = {old->table, new->table};
    bool have_args =
        can_hold(old->table, old->table->args) && can_hold(new->table, new->table->args);
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        for (size_t i = 0; i < tables[t]->x_count; i++) {
            compare_constant(in, tables[t]->x_names[i], old->table, new->table);
        }
        for (size_t i = 0; have_args && i < tables[t]->args->count; i++) {
            compare_constant(in, tables[t]->args->entries[i].name, old->table, new->table);
        }
    }
}

/* The side's first run; but a record of ours says more than a file from elsewhere. */
static const pr_member *best_recorded(const pr_match *match, pr_side side) {
    const pr_member *best = NULL;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        if (member->side == side && (!best || (member->table->version && !best->table->version))) {
            best = member;
        }
    }
    return best;
}

/* Each run is held against one of the other side. If all are like those two, all are alike. */
void pr_mismatches_find(const pr_diff *diff, const pr_match *match) {
    finder in = {diff, match, match->chart->name};
    const pr_member *old = best_recorded(match, PR_OLD);
    const pr_member *new = best_recorded(match, PR_NEW);
    for (guint i = 0; old && new &&i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        if (member->side == PR_NEW) {
            compare_members(&in, old, member);
        } else if (member != old) {
            compare_members(&in, member, new);
        }
    }
}

/* An argument of `own` that `other` has no place for; else NULL. */
static const pr_entry *lone_constant(const pr_table *own, const pr_table *other) {
    if (!own || !other || own->version || can_hold(other, other->args)) {
        return NULL;
    }
    for (size_t i = 0; i < own->args->count; i++) {
        if (pr_table_find_x(other, own->args->entries[i].name) < 0) {
            return &own->args->entries[i];
        }
    }
    return NULL;
}

void pr_note_lone_constant(const GPtrArray *charts, GPtrArray *notes) {
    for (guint i = 0; notes && i < charts->len * PR_SIDES; i++) {
        const pr_diff_chart *chart = charts->pdata[i / PR_SIDES];
        pr_side side = i % PR_SIDES;
        const pr_entry *lone = lone_constant(chart->tables[side], chart->tables[!side]);
        if (lone) {
            g_autofree char *value = pr_value_format(lone->value);
            g_ptr_array_add(notes,
                            g_strdup_printf("the %s side does not say whether it too had %s=%s",
                                            side == PR_OLD ? "new" : "old", lone->name, value));
            return;
        }
    }
}
