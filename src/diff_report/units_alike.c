#include "diff_report/units_alike.h"

#include "diff/unit_words.h"
#include "results/convert.h"
#include "results/rows.h"
#include <string.h>

/* The charts of all the runs that differ in their unit alone. */
typedef struct {
    GHashTable *homes;      /* by a line's name without its unit: the last table that had it */
    GHashTable *line_runs;  /* likewise: that table's run */
    GPtrArray *own;         /* the tables of the run at hand */
    const pr_diff_run *run; /* the last that had any */
    bool is_split;          /* some run has several */
    bool has_moved;         /* some line has changed its unit */
    bool is_unclear;        /* some run has a line in two of them, or other x columns */
} family;

static void free_family(void *data) {
    family *each = data;
    g_hash_table_unref(each->homes);
    g_hash_table_unref(each->line_runs);
    g_ptr_array_unref(each->own);
    g_free(each);
}

/* The chart of a lone column such as `latency_s` may be named after it. */
static char *family_key(const pr_diff_run *run, const pr_table *table) {
    g_autofree char *name = g_strdup(pr_name_past_stem(table->plot_name, run));
    g_autofree char *ending = g_strconcat("-", table->lines->name, NULL);
    if (table->line_count == 1 && g_str_has_suffix(name, ending)) {
        name[strlen(name) - strlen(ending)] = '\0';
    }
    return pr_key_without_unit(name, table->ylabel);
}

/* NULL for a table that can have none. Starts the list of its `own` when a run is new to it. */
static family *family_of(GHashTable *families, const pr_diff_run *run, const pr_table *table) {
    if (table->version || table->measures->len || !pr_unit_find(table->ylabel)) {
        return NULL;
    }
    g_autofree char *key = family_key(run, table);
    family *found = g_hash_table_lookup(families, key);
    if (!found) {
        found = g_new0(family, 1);
        found->homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        found->line_runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        found->own = g_ptr_array_new();
        g_hash_table_insert(families, g_steal_pointer(&key), found);
    }
    if (found->run != run) {
        g_ptr_array_set_size(found->own, 0);
        found->run = run;
    }
    return found;
}

static void survey(family *all, const pr_diff_run *run, pr_table *table) {
    g_ptr_array_add(all->own, table);
    const pr_table *first = all->own->pdata[0];
    all->is_split |= all->own->len > 1;
    all->is_unclear |=
        !g_strv_equal((const char *const *)first->x_names, (const char *const *)table->x_names);
    for (size_t i = 0; i < table->line_count; i++) {
        char *name = pr_name_without_unit(table->lines[i].name, table->ylabel);
        const pr_table *before = g_hash_table_lookup(all->homes, name);
        all->has_moved |= before && pr_label_factor(before->ylabel, table->ylabel) != 1;
        all->is_unclear |= g_hash_table_lookup(all->line_runs, name) == run;
        g_hash_table_insert(all->line_runs, g_strdup(name), (void *)run);
        g_hash_table_insert(all->homes, name, table);
    }
}

/* A line that is converted loses the unit in its name. */
static char **line_names(const GPtrArray *tables) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        for (const pr_line *line = table->lines; line < table->lines + table->line_count; line++) {
            g_autofree char *bare = pr_name_without_unit(line->name, table->ylabel);
            g_strv_builder_add(names, i == 0 ? line->name : bare);
        }
    }
    return g_strv_builder_end(names);
}

/* In the unit of the first, and under its name. */
static pr_table *join(const GPtrArray *tables) {
    const pr_table *first = tables->pdata[0];
    g_auto(GStrv) names = line_names(tables);
    pr_table *joined =
        pr_table_like(first, (const char *const *)first->x_names, (const char *const *)names);
    g_autoptr(GHashTable) rows = pr_rows_new();
    size_t start = 0;
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        double factor = pr_label_factor(table->ylabel, first->ylabel);
        for (size_t row = 0; row < table->row_count; row++) {
            size_t place = pr_rows_place(rows, joined, pr_table_x(table, row));
            for (size_t line = 0; line < table->line_count; line++) {
                pr_point *point = pr_table_point(joined, place, start + line);
                *point = pr_point_copy(pr_table_point(table, row, line));
                pr_point_scale(point, factor);
                joined->lines[start + line].y_step = table->lines[line].y_step * factor;
            }
        }
        start += table->line_count;
    }
    pr_rows_skip_pending(joined);
    return joined;
}

static void join_in_run(GHashTable *families, const pr_diff_run *run) {
    gsize count = 0;
    g_autofree pr_table **tables = (pr_table **)g_ptr_array_steal(run->tables, &count);
    g_autofree family **homes = g_new0(family *, count);
    for (gsize i = 0; i < count; i++) {
        family *own = family_of(families, run, tables[i]);
        if (own && own->is_split && own->has_moved && !own->is_unclear) {
            homes[i] = own;
            g_ptr_array_add(own->own, tables[i]);
        }
    }
    g_autoptr(GPtrArray) spent = pr_tables_new();
    for (gsize i = 0; i < count; i++) {
        if (!homes[i] || homes[i]->own->len == 1) {
            g_ptr_array_add(run->tables, tables[i]);
            continue;
        }
        if (homes[i]->own->pdata[0] == tables[i]) {
            g_ptr_array_add(run->tables, join(homes[i]->own));
        }
        g_ptr_array_add(spent, tables[i]);
    }
}

void pr_runs_join_units(const pr_diff_run *runs, size_t count) {
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_family);
    for (const pr_diff_run *run = runs; count > 1 && run < runs + count; run++) {
        for (guint i = 0; i < run->tables->len; i++) {
            family *own = family_of(families, run, run->tables->pdata[i]);
            if (own) {
                survey(own, run, run->tables->pdata[i]);
            }
        }
    }
    g_autoptr(GList) all = g_hash_table_get_values(families);
    bool any = false;
    for (const GList *link = all; link; link = link->next) {
        family *each = link->data;
        any |= each->is_split && each->has_moved;
        each->run = NULL;
    }
    for (const pr_diff_run *run = runs; any && run < runs + count; run++) {
        join_in_run(families, run);
    }
}
