#include "diff/rename.h"

#include "base/suggest.h"
#include "diff/unit_words.h"
#include <string.h>

typedef struct {
    const GPtrArray *tables;
    const GPtrArray *targets; /* the tables that a new name must be found in; NULL for any name */
    GHashTable *changes;      /* the address of a name in `tables`, to the name that it is to get */
} renaming;

static bool is_called(const char *line, const char *name) {
    g_autofree char *bare = pr_line_bare_name(line);
    return g_str_equal(line, name) || g_str_equal(bare, name);
}

static bool has_benchmark(const GPtrArray *tables, const char *name) {
    for (guint i = 0; i < tables->len; i++) {
        if (g_str_equal(((const pr_table *)tables->pdata[i])->plot_name, name)) {
            return true;
        }
    }
    return false;
}

static bool has_line(const GPtrArray *tables, const char *name) {
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        for (size_t line = 0; line < table->line_count; line++) {
            if (is_called(table->lines[line].name, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_name(const GPtrArray *tables, const char *name) {
    return has_benchmark(tables, name) || has_line(tables, name);
}

static bool fail_unknown(const char *text, const char *name, const char *where,
                         const GPtrArray *tables, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        for (size_t k = 0; k <= table->line_count; k++) {
            char *each = k ? table->lines[k - 1].name : table->plot_name;
            if (g_hash_table_add(seen, each)) {
                g_ptr_array_add(names, each);
            }
        }
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = pr_suggest(name, (const char *const *)names->pdata);
    return pr_fail(error, PR_ERROR_MISSING,
                   "--rename '%s': the %s have no benchmark or line '%s'; %s", text, where, name,
                   hint);
}

/* Gives the '=' between the two names. */
static const char *find_sign(const renaming *all, const char *text, GError **error) {
    const char *known = NULL; /* the last that follows a known name */
    const char *first = NULL;
    for (size_t i = strlen(text); i-- > 1;) {
        if (text[i] != '=' || !text[i + 1]) {
            continue;
        }
        first = text + i;
        g_autofree char *old = g_strndup(text, i);
        if (!has_name(all->tables, old)) {
            continue;
        }
        if (!all->targets || has_name(all->targets, first + 1)) {
            return first;
        }
        known = known ? known : first;
    }
    if (!first || !g_utf8_validate(text, -1, NULL)) {
        pr_fail(error, PR_ERROR_INPUT, "--rename '%s': expected OLD=NEW, two names in UTF-8", text);
    } else if (known) {
        fail_unknown(text, known + 1, "new results", all->targets, error);
    } else {
        g_autofree char *old = g_strndup(text, (gsize)(first - text));
        fail_unknown(text, old, all->targets ? "old results" : "results", all->tables, error);
    }
    return NULL;
}

static const char *name_to_be(const renaming *all, char *const *name) {
    const char *changed = g_hash_table_lookup(all->changes, name);
    return changed ? changed : *name;
}

/* Where only a line's name says what its figures are in, the new name must say the same. */
static char *keep_unit(const pr_table *table, const char *old, const char *new) {
    const pr_unit *unit = table->ylabel && *table->ylabel ? NULL : pr_unit_in_name(old);
    if (!unit || unit == pr_unit_in_name(new)) {
        return g_strdup(new);
    }
    g_autofree char *bare = pr_line_bare_name(new);
    return g_strdup_printf("%s (%s)", bare, unit->name);
}

typedef struct {
    const char *text;
    char *old;
    const char *new;
    size_t uses;
} request;

static void clear_request(void *each) {
    g_free(((request *)each)->old);
}

static void plan_benchmarks(const renaming *all, request *each) {
    if (all->targets && !has_benchmark(all->targets, each->new)) {
        return;
    }
    for (guint i = 0; i < all->tables->len; i++) {
        pr_table *table = all->tables->pdata[i];
        if (g_str_equal(table->plot_name, each->old)) {
            g_hash_table_insert(all->changes, &table->plot_name, g_strdup(each->new));
            each->uses++;
        }
    }
}

/* From the name of each benchmark to whether it has the line, in any of its tables. */
static GHashTable *benchmarks_with(const GPtrArray *tables, const char *line) {
    GHashTable *found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; tables && i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        bool has = g_hash_table_lookup(found, table->plot_name) != NULL;
        for (size_t k = 0; !has && k < table->line_count; k++) {
            has = is_called(table->lines[k].name, line);
        }
        g_hash_table_insert(found, table->plot_name, GINT_TO_POINTER(has));
    }
    return found;
}

static void plan_lines(const renaming *all, request *each) {
    g_autoptr(GHashTable) targets = benchmarks_with(all->targets, each->new);
    bool any_has_it = !all->targets || has_line(all->targets, each->new);
    for (guint i = 0; i < all->tables->len; i++) {
        pr_table *table = all->tables->pdata[i];
        const char *benchmark = name_to_be(all, &table->plot_name);
        /* A file's only chart is paired whatever its name. */
        bool has_it = g_hash_table_contains(targets, benchmark)
                          ? g_hash_table_lookup(targets, benchmark) != NULL
                          : any_has_it;
        for (pr_line *line = table->lines; has_it && line < table->lines + table->line_count;
             line++) {
            if (is_called(line->name, each->old)) {
                g_hash_table_insert(all->changes, &line->name,
                                    keep_unit(table, line->name, each->new));
                each->uses++;
            }
        }
    }
}

static bool read_requests(const renaming *all, char *const *texts, GArray *requests,
                          GError **error) {
    for (; *texts; texts++) {
        const char *sign = find_sign(all, *texts, error);
        if (!sign) {
            return false;
        }
        request each = {*texts, g_strndup(*texts, (gsize)(sign - *texts)), sign + 1, 0};
        g_array_append_val(requests, each);
        for (guint i = 0; i + 1 < requests->len; i++) {
            if (g_str_equal(g_array_index(requests, request, i).old, each.old)) {
                return pr_fail(error, PR_ERROR_INPUT,
                               "--rename: '%s' is renamed twice; give it one new name", each.old);
            }
        }
    }
    return true;
}

static bool plan(const renaming *all, char *const *texts, GError **error) {
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(request));
    g_array_set_clear_func(requests, clear_request);
    if (!read_requests(all, texts, requests, error)) {
        return false;
    }
    for (guint i = 0; i < requests->len; i++) {
        plan_benchmarks(all, &g_array_index(requests, request, i));
    }
    for (guint i = 0; i < requests->len; i++) {
        request *each = &g_array_index(requests, request, i);
        plan_lines(all, each);
        if (!each->uses) {
            return pr_fail(error, PR_ERROR_MISSING,
                           "--rename '%s' pairs nothing; name two benchmarks, or two lines of one "
                           "benchmark",
                           each->text);
        }
    }
    return true;
}

static bool check_lines_apart(const renaming *all, const pr_table *table, GError **error) {
    for (const pr_line *line = table->lines; line < table->lines + table->line_count; line++) {
        const char *name = g_hash_table_lookup(all->changes, &line->name);
        for (size_t k = 0; name && k < table->line_count; k++) {
            if (&table->lines[k] != line &&
                g_str_equal(name, name_to_be(all, &table->lines[k].name))) {
                return pr_fail(error, PR_ERROR_INPUT,
                               "--rename: '%s' would have two lines named '%s'; rename the other "
                               "one too",
                               table->plot_name, name);
            }
        }
    }
    return true;
}

/* `tables` are those of one run. */
static bool check_apart(const renaming *all, const GPtrArray *tables, GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        const char *name = name_to_be(all, &table->plot_name);
        if (!g_hash_table_add(names, (char *)name)) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "--rename: two benchmarks would be named '%s'; rename the other one too",
                           name);
        }
        if (!check_lines_apart(all, table, error)) {
            return false;
        }
    }
    return true;
}

static void replace(char **name, const char *new) {
    if (new) {
        g_free(*name);
        *name = g_strdup(new);
    }
}

static void apply(const renaming *all) {
    for (guint i = 0; i < all->tables->len; i++) {
        pr_table *table = all->tables->pdata[i];
        int baseline = pr_table_find_line(table, table->baseline);
        const char *name = g_hash_table_lookup(all->changes, &table->plot_name);
        if (name) {
            replace(&table->plot_name, name);
            g_clear_pointer(&table->full_name, g_free);
        }
        for (pr_line *line = table->lines; line < table->lines + table->line_count; line++) {
            replace(&line->name, g_hash_table_lookup(all->changes, &line->name));
        }
        replace(&table->baseline, baseline < 0 ? NULL : table->lines[baseline].name);
    }
}

bool pr_rename_tables(char *const *texts, const GPtrArray *tables, GError **error) {
    if (!texts) {
        return true;
    }
    g_autoptr(GHashTable) changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    renaming all = {tables, NULL, changes};
    if (!plan(&all, texts, error) || !check_apart(&all, tables, error)) {
        return false;
    }
    apply(&all);
    return true;
}

bool pr_rename_runs(char *const *texts, const pr_diff_run *runs, size_t count, GError **error) {
    if (!texts) {
        return true;
    }
    g_autoptr(GPtrArray) old = g_ptr_array_new();
    g_autoptr(GPtrArray) new = g_ptr_array_new();
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        g_ptr_array_extend(run->side == PR_OLD ? old : new, run->tables, NULL, NULL);
    }
    g_autoptr(GHashTable) changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    renaming all = {old, new, changes};
    if (!plan(&all, texts, error)) {
        return false;
    }
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        if (run->side == PR_OLD && !check_apart(&all, run->tables, error)) {
            return false;
        }
    }
    apply(&all);
    return true;
}
