#include "plot/group_names.h"

#include "plot/caption.h"
#include <string.h>

enum { MOST_NAMED_COLUMNS = 3 };

static int by_index(const void *first, const void *second) {
    const pr_x_column *a = first;
    const pr_x_column *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

/* In the table's order. Of more than `most`, those that only repeat earlier ones are left out. */
static GArray *columns_to_name(const pr_table *table, GArray *columns, guint most) {
    GArray *named = g_array_copy(columns);
    g_array_sort(named, by_index);
    g_auto(pr_grouping) groups = pr_one_group(table);
    for (guint i = 0; columns->len > most && i < named->len;) {
        if (pr_grouping_split(table, &groups, pr_x_column_at(named, i)->index)) {
            i++;
        } else {
            g_array_remove_index(named, i);
        }
    }
    return named;
}

/* The length of a prefix such as "torch." or "std::" that all of a column's texts have. */
static size_t shared_prefix(const pr_table *table, size_t column) {
    const pr_value *first = pr_table_x(table, 0)[column];
    size_t length = first->kind == PR_TEXT ? strlen(first->text) : 0;
    for (size_t row = 1; row < table->row_count && length > 0; row++) {
        const pr_value *value = pr_table_x(table, row)[column];
        size_t same = 0;
        while (value->kind == PR_TEXT && same < length && value->text[same] == first->text[same]) {
            same++;
        }
        length = same;
    }
    while (length > 0 &&
           !(strchr(".:/", first->text[length - 1]) && g_ascii_isalpha(first->text[length]))) {
        length--;
    }
    return length;
}

/* A column that is empty in this row says nothing of it. */
static char *describe(const pr_table *table, const pr_x_spelling *spellings, const GArray *columns,
                      size_t row, bool is_brief) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        size_t column = pr_x_column_at(columns, i)->index;
        const pr_value *value = pr_table_x(table, row)[column];
        g_autofree char *text = g_strdelimit(pr_x_spell(spellings[column], value), "\t", ' ');
        if (*text && is_brief && value->kind == PR_TEXT && strlen(text) > 2) {
            pr_append_item(out, ", ", "%s", text + shared_prefix(table, column));
        } else if (*text) {
            pr_append_item(out, ", ", "%s=%s", table->x_names[column], text);
        }
    }
    if (out->len == 0 && columns->len) {
        g_string_printf(out, "no %s", table->x_names[pr_x_column_at(columns, 0)->index]);
    }
    return g_string_free(out, FALSE);
}

void pr_name_groups(const pr_table *table, const pr_x_spelling *spellings, GArray *columns,
                    const pr_grouping *groups, bool is_brief, GPtrArray *names) {
    g_autoptr(GArray) named = columns_to_name(table, columns, is_brief ? 1 : MOST_NAMED_COLUMNS);
    g_ptr_array_set_size(names, (int)groups->count);
    for (size_t row = 0; row < table->row_count; row++) {
        if (!names->pdata[groups->of_row[row]]) {
            names->pdata[groups->of_row[row]] = describe(table, spellings, named, row, is_brief);
        }
    }
}

char *pr_name_groups_by_values(const pr_table *table, const pr_x_spelling *spellings,
                               GArray *columns, const pr_grouping *groups, GPtrArray *names) {
    g_autoptr(GArray) named = columns_to_name(table, columns, 1);
    g_ptr_array_set_size(names, 0);
    g_ptr_array_set_size(names, (int)groups->count);
    for (size_t row = 0; row < table->row_count; row++) {
        if (names->pdata[groups->of_row[row]]) {
            continue;
        }
        GString *out = g_string_new(NULL);
        for (guint i = 0; i < named->len; i++) {
            size_t column = pr_x_column_at(named, i)->index;
            g_autofree char *text = pr_x_spell(spellings[column], pr_table_x(table, row)[column]);
            pr_append_item(out, ", ", "%s", *text ? g_strdelimit(text, "\t", ' ') : "–");
        }
        names->pdata[groups->of_row[row]] = g_string_free(out, FALSE);
    }
    return pr_name_columns(table, named);
}

/* Each sort keeps the order of equals, so the last column goes first. */
void pr_sort_groups(const pr_table *table, GArray *columns, pr_grouping *groups) {
    g_autoptr(GArray) named = columns_to_name(table, columns, 1);
    for (guint i = named->len; i-- > 0;) {
        pr_grouping_sort(table, groups, pr_x_column_at(named, i)->index);
    }
}

char *pr_name_columns(const pr_table *table, GArray *columns) {
    g_autoptr(GArray) named = columns_to_name(table, columns, MOST_NAMED_COLUMNS);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < named->len; i++) {
        pr_append_item(names, ", ", "%s", table->x_names[pr_x_column_at(named, i)->index]);
    }
    return g_string_free(names, names->len == 0);
}
