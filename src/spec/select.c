/* --only: narrows the charts and their lines. */
#include "spec/chart.h"

#include "base/suggest.h"
#include <fnmatch.h>
#include <string.h>

/* A name that holds brackets or stars matches itself too. */
static bool matches(const char *glob, const char *name) {
    return g_str_equal(glob, name) || fnmatch(glob, name, 0) == 0;
}

/* Names may hold slashes, so each slash of the glob is tried as the one between chart and line. */
static bool selects(const char *glob, const pr_chart *chart, size_t line) {
    const pr_table *table = chart->table;
    g_autofree char *value = pr_value_format(chart->line_values->pdata[line]);
    for (const char *slash = strchr(glob, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *before = g_strndup(glob, (size_t)(slash - glob));
        if (matches(before, table->plot_name) &&
            (matches(slash + 1, table->lines[line].name) || matches(slash + 1, value))) {
            return true;
        }
    }
    return matches(glob, table->plot_name);
}

static void remove_line(pr_chart *chart, size_t line) {
    pr_table *table = chart->table;
    g_free(table->lines[line].name);
    pr_map_free(table->lines[line].timing);
    table->line_count--;
    chart->is_narrowed = true;
    /* Every point is still pending, so the points need no moving. */
    memmove(table->lines + line, table->lines + line + 1,
            (table->line_count - line) * sizeof *table->lines);
    g_ptr_array_remove_index(chart->line_values, (guint)line);
    chart->reference -= chart->reference > (int)line;
}

/* Returns false if nothing of the chart is selected. */
static bool narrow(pr_chart *chart, const char *const *globs) {
    size_t count = chart->table->line_count;
    g_autofree bool *keep = g_new0(bool, count);
    bool any = false;
    for (size_t line = 0; line < count; line++) {
        for (size_t i = 0; globs[i]; i++) {
            if (selects(globs[i], chart, line)) {
                any = keep[line] = true;
            }
        }
    }
    int baseline = pr_table_find_line(chart->table, chart->table->baseline);
    for (size_t line = count; any && line-- > 0;) {
        if (!keep[line] && (int)line != chart->reference && (int)line != baseline) {
            remove_line(chart, line);
        }
    }
    return any;
}

/* Adds CHART/LINE for each of the chart's lines. */
static void list_lines(const pr_table *table, GPtrArray *paths) {
    for (size_t line = 0; line < table->line_count; line++) {
        g_ptr_array_add(paths, g_strconcat(table->plot_name, "/", table->lines[line].name, NULL));
    }
}

static bool selects_a_line(const char *glob, const pr_chart *chart) {
    for (size_t line = 0; line < chart->table->line_count; line++) {
        if (selects(glob, chart, line)) {
            return true;
        }
    }
    return false;
}

/* CHART/GLOB for the first chart in which that selects a line; or NULL. */
static char *with_chart(const GPtrArray *charts, const char *glob) {
    for (guint i = 0; i < charts->len; i++) {
        const pr_chart *chart = charts->pdata[i];
        g_autofree char *whole = g_strconcat(chart->table->plot_name, "/", glob, NULL);
        if (selects_a_line(whole, chart)) {
            return g_steal_pointer(&whole);
        }
    }
    return NULL;
}

static bool fail_unmatched(const GPtrArray *charts, const char *glob, GError **error) {
    g_autofree char *whole = with_chart(charts, glob);
    if (whole) {
        g_autofree char *quoted = g_shell_quote(whole);
        return pr_fail(error, PR_ERROR_INPUT,
                       "--only %s matches no chart; to pick a line, put its chart in front, as in "
                       "--only %s",
                       glob, quoted);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < charts->len; i++) {
        const pr_table *table = ((const pr_chart *)charts->pdata[i])->table;
        g_ptr_array_add(names, g_strdup(table->plot_name));
        list_lines(table, names);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = pr_suggest(glob, (const char *const *)names->pdata);
    return pr_fail(error, PR_ERROR_INPUT, "--only %s matches no chart or line; %s", glob, hint);
}

bool pr_charts_select(GPtrArray *charts, const char *const *globs, GError **error) {
    for (size_t i = 0; globs[i]; i++) {
        bool is_used = false;
        for (guint j = 0; j < charts->len; j++) {
            is_used |= selects_a_line(globs[i], charts->pdata[j]);
        }
        if (!is_used) {
            return fail_unmatched(charts, globs[i], error);
        }
    }
    for (guint i = charts->len; i-- > 0;) {
        if (!narrow(charts->pdata[i], globs)) {
            g_ptr_array_remove_index(charts, i);
        }
    }
    return true;
}
