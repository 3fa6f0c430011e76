#include "diff/lines.h"

#include "base/suggest.h"
#include "diff/unit_words.h"
#include "results/rows.h"
#include <string.h>

/* By its whole name, or else by that without a unit. */
static int find_line(const pr_table *table, const char *name) {
    int found = pr_table_find_line(table, name);
    for (size_t i = 0; found < 0 && i < table->line_count; i++) {
        g_autofree char *bare = pr_line_bare_name(table->lines[i].name);
        found = g_str_equal(bare, name) ? (int)i : -1;
    }
    return found;
}

static bool is_known(const GPtrArray *tables, const char *name) {
    for (guint i = 0; i < tables->len; i++) {
        if (find_line(tables->pdata[i], name) >= 0) {
            return true;
        }
    }
    return false;
}

static char *unescaped(const char *text, size_t length) {
    GString *out = g_string_new_len(text, (gssize)length);
    g_string_replace(out, "\\,", ",", 0);
    return g_string_free(out, FALSE);
}

static void fail_unknown(const GPtrArray *tables, const char *name, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        for (size_t k = 0; k < table->line_count; k++) {
            if (g_hash_table_add(seen, table->lines[k].name)) {
                g_ptr_array_add(names, table->lines[k].name);
            }
        }
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = pr_suggest(name, (const char *const *)names->pdata);
    pr_fail(error, PR_ERROR_MISSING, "--lines: the results have no line '%s'; %s", name, hint);
}

/* The two names, in a list that ends with NULL. */
static char **split_names(const GPtrArray *tables, const char *text, GError **error) {
    g_auto(GStrv) found = NULL;
    g_autofree char *unknown = NULL;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > text && comma[-1] == '\\') {
            continue;
        }
        g_autofree char *old = unescaped(text, (size_t)(comma - text));
        g_autofree char *new = unescaped(comma + 1, strlen(comma + 1));
        bool has_old = is_known(tables, old);
        if (has_old && is_known(tables, new)) {
            if (found) {
                pr_fail(error, PR_ERROR_INPUT,
                        "--lines '%s' can be read in two ways; write a comma within a name as \\,",
                        text);
                return NULL;
            }
            found = g_strdupv((char *[]){old, new, NULL});
        } else if (has_old || !unknown) {
            g_free(unknown);
            unknown = g_strdup(has_old ? new : old);
        }
    }
    if (!found && unknown) {
        fail_unknown(tables, unknown, error);
    } else if (!found) {
        pr_fail(error, PR_ERROR_INPUT, "--lines '%s': expected OLD,NEW, the names of two lines",
                text);
    }
    return g_steal_pointer(&found);
}

static pr_table *table_of_line(const pr_table *whole, size_t index) {
    const pr_line *line = &whole->lines[index];
    pr_table *table = pr_table_like(whole, (const char *const *)whole->x_names,
                                    (const char *const[]){line->name, NULL});
    table->lines->style = line->style;
    table->lines->y_step = line->y_step;
    pr_map_update(table->lines->timing, line->timing);
    table->y_sources = g_strdupv(whole->y_sources);
    for (guint i = 0; i < whole->measures->len; i++) {
        g_ptr_array_add(table->measures, pr_measure_copy(whole->measures->pdata[i]));
    }
    for (size_t row = 0; row < whole->row_count; row++) {
        pr_table_add_row(table, pr_table_x(whole, row));
        *pr_table_point(table, row, 0) = pr_point_copy(pr_table_point(whole, row, index));
    }
    return table;
}

bool pr_lines_as_runs(const GPtrArray *tables, const char *text, pr_diff_run runs[PR_SIDES],
                      GPtrArray *notes, GError **error) {
    g_auto(GStrv) names = split_names(tables, text, error);
    if (!names) {
        return false;
    }
    g_autoptr(GPtrArray) olds = pr_tables_new();
    g_autoptr(GPtrArray) news = pr_tables_new();
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        int old = find_line(table, names[PR_OLD]);
        int new = find_line(table, names[PR_NEW]);
        if (old >= 0 && old == new) {
            return pr_fail(error, PR_ERROR_INPUT, "--lines names '%s' twice; name two lines",
                           names[PR_OLD]);
        }
        if (old >= 0 && new >= 0) {
            g_ptr_array_add(olds, table_of_line(table, (size_t)old));
            g_ptr_array_add(news, table_of_line(table, (size_t) new));
        } else if (old >= 0 || new >= 0) {
            g_ptr_array_add(notes,
                            g_strdup_printf("'%s' is left out, as it has no line '%s'",
                                            table->plot_name, names[old < 0 ? PR_OLD : PR_NEW]));
        }
    }
    if (olds->len == 0) {
        return pr_fail(error, PR_ERROR_MISSING,
                       "--lines: no benchmark has both '%s' and '%s'; name two lines of one chart",
                       names[PR_OLD], names[PR_NEW]);
    }
    for (pr_side side = 0; side < PR_SIDES; side++) {
        GPtrArray *own = g_ptr_array_ref(side == PR_OLD ? olds : news);
        runs[side] = (pr_diff_run){side, ((const pr_table *)own->pdata[0])->lines->name,
                                   .tables = own, .is_label = true, .is_line = true};
    }
    return true;
}
