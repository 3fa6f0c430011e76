#include "import/markdown_tables.h"

#include "results/names.h"
#include "roles/read.h"
#include "sheet/markdown.h"

enum { MOST_TABLES = 1000, LONGEST_X_NAMES = 40 };

bool pr_markdown_is(const char *text) {
    return pr_markdown_has_table(text);
}

static bool read_table(pr_markdown_table *table, pr_input_file *input, GError **error) {
    g_autofree char *format = g_strdup_printf("a table in Markdown, on line %d", table->line);
    pr_input_file_format(input, format);
    g_autoptr(pr_sheet) sheet = pr_sheet_parse_made(table->csv, table->line, input, error);
    return sheet && pr_roles_read(sheet, input, error);
}

/* What tells a chart from others under its heading. Its place in the file comes last, as it changes
 * when a table is added. `counts` has the charts so far. */
static char **qualifiers_of(const pr_table *chart, const pr_markdown_table *table,
                            GHashTable *counts) {
    char **words = g_new0(char *, 5);
    g_autofree char *x = g_strjoinv(",", chart->x_names);
    words[0] = g_strdup(table->section ? table->section : "");
    words[1] =
        g_strdup_printf("by-%s", g_utf8_strlen(x, -1) > LONGEST_X_NAMES ? chart->x_names[0] : x);
    words[2] = g_strdup(chart->lines[0].name);
    char *key = g_strjoin("\n", chart->plot_name, words[0], words[1], words[2], NULL);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    words[3] = count == 1 ? g_strdup("") : g_strdup_printf("%u", count);
    return words;
}

static bool read_one_of_several(pr_markdown_table *table, const char *name, pr_input_file *input,
                                GError **error) {
    g_autoptr(GPtrArray) charts = pr_tables_new();
    pr_input_file own = *input;
    own.stem = name;
    own.tables = charts;
    if (!read_table(table, &own, error)) {
        return false;
    }
    input->has_directions = true;
    g_ptr_array_extend_and_steal(input->tables, g_steal_pointer(&charts));
    return true;
}

bool pr_markdown_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(GPtrArray) tables = pr_markdown_tables(text);
    if (tables->len == 1) {
        return read_table(tables->pdata[0], input, error);
    }
    if (tables->len == 0 || tables->len > MOST_TABLES) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "it has %u tables, and may have from 1 to %d; split the file",
                          tables->len, MOST_TABLES);
    }
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) qualifiers = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GError) first = NULL;
    for (guint i = 0; i < tables->len; i++) {
        pr_markdown_table *table = tables->pdata[i];
        const char *name = table->heading && *table->heading ? table->heading : input->stem;
        g_autoptr(GError) cause = NULL;
        if (!read_one_of_several(table, name, input, &cause)) {
            pr_input_file_note(input, "left out the table on line %d: %s", table->line,
                               cause->message);
            first = first ? first : g_steal_pointer(&cause);
        }
        while (qualifiers->len < input->tables->len) {
            g_ptr_array_add(qualifiers,
                            qualifiers_of(input->tables->pdata[qualifiers->len], table, counts));
        }
    }
    pr_tables_name_apart(input->tables, qualifiers);
    if (input->tables->len == 0) {
        g_propagate_error(error, g_steal_pointer(&first));
    }
    return input->tables->len > 0;
}
