/* Telling the user what each column was taken for. */
#include "roles/steps.h"

/* The most names that a note lists. */
enum { MOST_NAMES = 12 };

static GHashTable *measures_by_spread(const pr_roles *roles) {
    GHashTable *measures = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        g_hash_table_insert(measures, column->lower, column);
        g_hash_table_insert(measures, column->upper, column);
        g_hash_table_insert(measures, column->deviation, column);
    }
    return measures;
}

void pr_roles_explain(const pr_roles *roles) {
    if (!roles->input->options->explanation) {
        return;
    }
    g_autoptr(GHashTable) measures = measures_by_spread(roles);
    for (guint i = 0; i < roles->columns->len; i++) {
        const pr_sheet_column *column = pr_roles_column(roles, i);
        const pr_sheet_column *measure = g_hash_table_lookup(measures, column);
        g_autoptr(GString) reason = g_string_new(column->role ? column->reason : "");
        if (column->is_given) {
            g_string_prepend(reason, "given with ");
        }
        if (measure) {
            g_string_append_printf(reason, "%s '%s'", column->is_given ? ", for" : " of",
                                   measure->heading.header);
        }
        if (column->role == PR_ROLE_X && column->keeps_spelling) {
            g_string_append(reason, "; kept as it is spelt");
        }
        pr_input_file_role(roles->input, column->heading.header, column->role, reason->str);
    }
}

/* With quotes, for a list that may have a single name. */
static char *list_names(const GPtrArray *columns, const char *quote) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < MIN(columns->len, MOST_NAMES); i++) {
        g_string_append_printf(names, "%s%s%s%s", i ? ", " : "", quote,
                               pr_column_name(columns->pdata[i]), quote);
    }
    if (columns->len > MOST_NAMES) {
        g_string_append_printf(names, " and %u more", columns->len - MOST_NAMES);
    }
    return g_string_free(names, FALSE);
}

static void note_x(const pr_roles *roles, const pr_sheet_column *column) {
    const pr_cell_counts *cells = &column->cells;
    if (column->keeps_spelling && cells->texts == 0) {
        pr_input_file_note(roles->input,
                           "took the x column '%s' as versions or names, in which 1.10 is not 1.1",
                           column->heading.header);
    } else if (cells->numbers > 0 && cells->texts + cells->gaps > 0 && !column->is_trailing) {
        pr_input_file_note(
            roles->input,
            "not every cell of the x column '%s' is a number, so it is drawn as categories",
            column->heading.header);
    }
}

static void note_spreads(const pr_roles *roles) {
    g_autoptr(GPtrArray) spreads = g_ptr_array_new();
    for (guint i = 0; i < roles->columns->len; i++) {
        if (pr_roles_column(roles, i)->is_guessed_spread) {
            g_ptr_array_add(spreads, pr_roles_column(roles, i));
        }
    }
    if (spreads->len > 0) {
        g_autofree char *names = list_names(spreads, "'");
        g_autofree char *role = g_strconcat(pr_column_name(spreads->pdata[0]), "=measure", NULL);
        g_autofree char *option = g_shell_quote(role);
        pr_input_file_note(roles->input, "drew %s as a band; --role %s makes a line of %s", names,
                           option, spreads->len == 1 ? "it" : "the first");
    }
}

void pr_roles_note(const pr_roles *roles) {
    g_autoptr(GPtrArray) x = pr_roles_all(roles, PR_ROLE_X);
    const pr_sheet_column *line = pr_roles_first(roles, PR_ROLE_LINE);
    g_autofree char *names = list_names(x, "");
    if (!roles->input->options->x) {
        pr_input_file_note(roles->input, "took %s as x; --x names other columns", names);
    }
    if (line && !line->is_given) {
        pr_input_file_note(roles->input, "drew a line for each %s", line->heading.header);
    }
    note_spreads(roles);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        bool is_unused = column->role == PR_ROLE_LABEL ||
                         (column->role == PR_ROLE_IGNORED && !roles->input->options->value);
        if (is_unused && !column->is_given && pr_column_distinct(column) > 1) {
            g_ptr_array_add(left, column);
        }
        if (column->role == PR_ROLE_X) {
            note_x(roles, column);
        }
    }
    if (left->len > 0) {
        g_autofree char *left_names = list_names(left, "'");
        pr_input_file_note(roles->input, "left out column%s %s; plot --explain says why",
                           left->len == 1 ? "" : "s", left_names);
    }
}
