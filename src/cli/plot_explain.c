#include "cli/plot_explain.h"

#include "cli/cli.h"
#include "results/table.h"
#include "sheet/explanation.h"

enum { MOST_NAME_WIDTH = 32, MOST_NAMES = 12 };

static int width_of(const char *name) {
    return (int)g_utf8_strlen(name, -1);
}

static const char *shown_name(const pr_explained *fact) {
    return *fact->column ? fact->column : "(no name)";
}

static void append_roles(GString *out, const GPtrArray *explanation) {
    int width = 0;
    for (guint i = 0; i < explanation->len; i++) {
        const pr_explained *fact = explanation->pdata[i];
        width = MAX(width, fact->column ? MIN(width_of(shown_name(fact)), MOST_NAME_WIDTH) : 0);
    }
    for (guint i = 0; i < explanation->len; i++) {
        const pr_explained *fact = explanation->pdata[i];
        if (!fact->column) {
            g_string_append_printf(out, "%s%s: %s\n", i ? "\n" : "", fact->path, fact->text);
            continue;
        }
        g_string_append_printf(out, "  %s%*s  %-10s  %s\n", shown_name(fact),
                               MAX(width - width_of(shown_name(fact)), 0), "",
                               pr_column_role_name(fact->role), fact->text);
    }
}

static void append_rest(GString *out, size_t count) {
    if (count > MOST_NAMES) {
        g_string_append_printf(out, " and %zu more", count - MOST_NAMES);
    }
}

static void append_chart(GString *out, const pr_table *table) {
    g_string_append_printf(out, "\nchart %s\n  x      ", table->plot_name);
    for (size_t i = 0; i < MIN(table->x_count, MOST_NAMES); i++) {
        g_string_append_printf(out, "%s%s", i ? ", " : "", table->x_names[i]);
    }
    append_rest(out, table->x_count);
    g_string_append_printf(out, " (%zu row%s)\n  lines  ", table->row_count,
                           table->row_count == 1 ? "" : "s");
    for (size_t i = 0; i < MIN(table->line_count, MOST_NAMES); i++) {
        g_string_append_printf(out, "%s%s", i ? ", " : "", table->lines[i].name);
    }
    append_rest(out, table->line_count);
    g_string_append_printf(out, "\n  y      %s; ", table->ylabel ? table->ylabel : "no label");
    if (table->better) {
        g_string_append_printf(out, "%s is better\n", pr_better_name(table->better));
    } else {
        g_string_append(out, "which way is better is not known\n");
    }
    for (guint i = 0; i < table->measures->len; i++) {
        const pr_measure *measure = table->measures->pdata[i];
        if (measure->is_charted) {
            g_string_append_printf(out, "  also   %s, on a chart of its own\n", measure->name);
        }
    }
    if (table->is_aside) {
        g_string_append(out, "         diff does not judge it\n");
    }
}

void pr_plot_explain(const GPtrArray *explanation, const GPtrArray *tables) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_roles(out, explanation);
    for (guint i = 0; tables && i < tables->len; i++) {
        append_chart(out, tables->pdata[i]);
    }
    pr_cli_write(stdout, out->str);
    fflush(stdout);
}
