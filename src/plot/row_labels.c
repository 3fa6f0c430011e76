#include "plot/row_labels.h"

#include "plot/caption.h"
#include "plot/x_spelling.h"
#include "results/x_columns.h"

enum { MOST_UNPRUNED_COLUMNS = 6, MOST_COLUMNS = 8, LEAST_SPARSE_COLUMNS = 4 };

static size_t column_at(const GArray *columns, guint index) {
    return g_array_index(columns, size_t, index);
}

static GArray *choose_columns(const pr_table *table, size_t *unnamed) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < table->x_count; i++) {
        if (!pr_x_is_fixed(table, i) && !pr_x_repeats_names(table, i)) {
            g_array_append_val(columns, i);
        }
    }
    bool prunes = columns->len > MOST_UNPRUNED_COLUMNS && table->row_count > 1;
    g_auto(pr_grouping) groups = pr_one_group(table);
    for (guint i = 0; prunes && i < columns->len;) {
        if (pr_grouping_split(table, &groups, column_at(columns, i))) {
            i++;
        } else {
            g_array_remove_index(columns, i);
            ++*unnamed;
        }
    }
    return columns;
}

static bool is_empty(const pr_value *value) {
    return value->kind == PR_TEXT && !*value->text;
}

static bool suit_a_table(const pr_table *table, const GArray *columns) {
    size_t empty = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        for (guint i = 0; i < columns->len; i++) {
            empty += is_empty(pr_table_x(table, row)[column_at(columns, i)]);
        }
    }
    bool is_sparse =
        columns->len >= LEAST_SPARSE_COLUMNS && 3 * empty > table->row_count * columns->len;
    return table->row_count == 1 || (columns->len <= MOST_COLUMNS && !is_sparse);
}

static char *spell(const pr_table *table, size_t row, size_t column, size_t main) {
    pr_x_spelling spelling = {.style = column == main ? table->looks.x_ticks : PR_TICKS_AUTO};
    return g_strdelimit(pr_x_spell(spelling, pr_table_x(table, row)[column]), "\t", ' ');
}

static const char *head_of(const pr_table *table, size_t column) {
    bool is_own = table->xlabel && *table->xlabel && column == pr_x_named_column(table);
    return is_own ? table->xlabel : table->x_names[column];
}

static void add_columns(const pr_table *table, const GArray *columns, guint count, GString **rows,
                        GString *heads) {
    size_t main = pr_x_main_column(table);
    for (guint i = 0; i < count; i++) {
        g_string_append(g_string_append(heads, i ? "\t" : ""),
                        head_of(table, column_at(columns, i)));
        for (size_t row = 0; row < table->row_count; row++) {
            g_autofree char *text = spell(table, row, column_at(columns, i), main);
            g_string_append(g_string_append(rows[row], i ? "\t" : ""), text);
        }
    }
}

/* For each of the `families`, how many of `groups` it has. The caller frees that. */
static guint *count_within(const pr_table *table, const pr_grouping *families,
                           const pr_grouping *groups) {
    guint *counts = g_new0(guint, families->count + 1);
    for (guint row = 0, seen = 0; row < table->row_count; row++) {
        if (groups->of_row[row] == seen) {
            counts[families->of_row[row]]++;
            seen++;
        }
    }
    return counts;
}

static void add_settings(const pr_table *table, const GArray *columns, GString **rows) {
    size_t main = pr_x_main_column(table);
    g_auto(pr_grouping) families = pr_one_group(table);
    g_auto(pr_grouping) groups = pr_one_group(table);
    pr_grouping_split(table, &families, column_at(columns, 0));
    pr_grouping_split(table, &groups, column_at(columns, 0));
    g_autofree bool *is_begun = g_new0(bool, table->row_count + 1);
    for (guint i = 1; i < columns->len; i++) {
        size_t column = column_at(columns, i);
        g_autofree guint *before = count_within(table, &families, &groups);
        pr_grouping_split(table, &groups, column);
        g_autofree guint *after = count_within(table, &families, &groups);
        for (size_t row = 0; row < table->row_count; row++) {
            guint family = families.of_row[row];
            if (after[family] > before[family] && !is_empty(pr_table_x(table, row)[column])) {
                g_autofree char *text = spell(table, row, column, main);
                g_string_append_printf(rows[row], "%s%s=%s", is_begun[row] ? ", " : "\t",
                                       head_of(table, column), text);
                is_begun[row] = true;
            }
        }
    }
}

pr_row_labels pr_row_labels_of(const pr_table *table) {
    pr_row_labels labels = {.cells = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GArray) columns = choose_columns(table, &labels.unnamed);
    g_autofree GString **rows = g_new(GString *, table->row_count + 1);
    for (size_t row = 0; row < table->row_count; row++) {
        rows[row] = g_string_new(NULL);
    }
    GString *heads = g_string_new(NULL);
    if (suit_a_table(table, columns)) {
        add_columns(table, columns, columns->len, rows, heads);
    } else {
        add_columns(table, columns, 1, rows, heads);
        add_settings(table, columns, rows);
        g_string_append(heads, "\twith");
    }
    for (size_t row = 0; row < table->row_count; row++) {
        g_ptr_array_add(labels.cells, g_string_free(rows[row], FALSE));
    }
    labels.heads = g_string_free(heads, FALSE);
    return labels;
}

void pr_row_labels_clear(pr_row_labels *labels) {
    g_ptr_array_unref(labels->cells);
    g_free(labels->heads);
}
