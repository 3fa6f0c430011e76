/* Which columns were measured, and which were set. Settings are expected first, and results after
 * them. */
#include "roles/leading.h"
#include "roles/steps.h"

enum { FIRST_SETTINGS = 32 };

static bool has_only_text(const pr_sheet_column *column) {
    return column->cells.texts > 0 && column->cells.numbers == 0;
}

/* For a column of numbers after the first measure, whose name gives no quantity. */
static const char *why_set_after_all(pr_measure_search *at, pr_sheet_column *column) {
    const pr_heading *heading = &column->heading;
    bool names_quantities = at->roles->names_quantities || at->roles->input->options->value;
    if (pr_hint_is_aside(heading->hint) && names_quantities && pr_column_is_short(column)) {
        return "is named as a label";
    }
    if (heading->hint == PR_HINT_DATE) {
        return "is named as a date";
    }
    if (names_quantities && pr_column_is_fixed(column)) {
        return "is the same in every row";
    }
    bool is_sparse = column->cells.gaps > column->cells.numbers;
    bool has_few_values = is_sparse || pr_column_repeats_often(column);
    bool is_regular = pr_column_holds_sizes(column) || pr_column_holds_tens(column);
    bool is_needed = has_few_values || pr_row_keys_gain(&at->keys, column);
    if (pr_is_named_as_setting(column) && (is_regular || (is_needed && names_quantities))) {
        return "is named as a setting";
    }
    if (!names_quantities || !pr_column_is_short(column) || heading->quantity.kind) {
        return NULL;
    }
    if (has_few_values && !pr_row_keys_are_unique(&at->keys)) {
        return "has few values, and rows are alike without it";
    }
    return NULL;
}

/* An offered load is often written twice, once as qps. */
static bool copies_a_setting(const pr_measure_search *at, const pr_sheet_column *column) {
    size_t rows = column->sheet->row_count;
    bool may_copy = !column->role && rows > 2 && column->cells.whole == rows;
    for (guint i = 0; may_copy && i < MIN(at->open->len, FIRST_SETTINGS); i++) {
        pr_sheet_column *setting = at->open->pdata[i];
        size_t row = 0;
        while (setting->role == PR_ROLE_X && row < rows &&
               pr_column_number(column, row) == pr_column_number(setting, row)) {
            row++;
        }
        if (row == rows && setting->heading.quantity.kind) {
            return true;
        }
    }
    return false;
}

static void judge_trailing(pr_measure_search *at, pr_sheet_column *column) {
    column->is_trailing = true;
    if (column->heading.quantity.kind == PR_NAMES_RATE && copies_a_setting(at, column)) {
        pr_column_decide(column, PR_ROLE_LABEL, "has the same numbers as an x");
        return;
    }
    const char *measured = pr_why_measured(at, column);
    const char *set = NULL;
    if (!measured) {
        set = pr_column_is_text(column) && (has_only_text(column) || !column->heading.unit)
                  ? "holds text"
                  : why_set_after_all(at, column);
    }
    if (set) {
        pr_take_setting(at, column, set);
    } else {
        pr_column_decide(column, PR_ROLE_MEASURE, measured ? measured : "holds figures");
    }
}

/* Speed-ups, and text at the end, say nothing of where the settings end. */
static GPtrArray *without_ending(const GPtrArray *open) {
    GPtrArray *columns = g_ptr_array_copy((GPtrArray *)open, NULL, NULL);
    while (columns->len > 1) {
        const pr_sheet_column *last = columns->pdata[columns->len - 1];
        const pr_sheet_column *before = columns->pdata[columns->len - 2];
        bool is_derived = last->heading.quantity.kind == PR_NAMES_DERIVED && columns->len > 2 &&
                          !last->heading.label && !pr_column_is_whole(before);
        if (!has_only_text(last) && !is_derived) {
            break;
        }
        g_ptr_array_set_size(columns, (int)columns->len - 1);
    }
    return columns;
}

/* With --x alone, every other column of numbers is a line, unless its name says otherwise. */
static void judge_beside_given_x(pr_measure_search *at, pr_sheet_column *column) {
    bool is_set =
        pr_column_is_text(column) ||
        (pr_is_named_as_setting(column) && !column->heading.unit && pr_column_holds_sizes(column));
    bool is_aside = pr_hint_is_aside(column->heading.hint) && at->roles->names_quantities;
    if (!pr_why_measured(at, column) && (is_set || is_aside)) {
        pr_column_decide(column, PR_ROLE_X, "is not named with --x");
    } else if (!column->role) {
        pr_column_decide(column, PR_ROLE_MEASURE, "holds figures, and is not named with --x");
    }
}

/* With --x and --value, a column that may have been set keeps its rows from being pooled. */
static void judge_beside_given_value(const pr_measure_search *at, pr_sheet_column *column) {
    bool is_figures = pr_why_measured(at, column) ||
                      (!pr_column_is_whole(column) && !pr_column_is_text(column) &&
                       !column->heading.hint && !pr_column_repeats_often(column) &&
                       (column->cells.most_digits > 3 || column->heading.statistic ||
                        (column->is_trailing && column->cells.most_digits > 2)));
    if (!column->role) {
        pr_column_decide(column, is_figures ? PR_ROLE_MEASURE : PR_ROLE_X, "is not named with --x");
    }
}

static bool find(pr_measure_search *at, GError **error) {
    const pr_read_options *options = at->roles->input->options;
    g_autoptr(GPtrArray) columns = without_ending(at->open);
    at->last_label = ((const pr_sheet_column *)columns->pdata[columns->len - 1])->heading.label;
    guint count = 0;
    if (!options->x && !pr_take_leading_settings(at, columns, &count, error)) {
        return false;
    }
    bool is_trailing = false;
    for (guint i = count; i < at->open->len; i++) {
        pr_sheet_column *column = at->open->pdata[i];
        column->is_trailing = is_trailing;
        if (!options->x) {
            judge_trailing(at, column);
        } else if (options->value) {
            judge_beside_given_value(at, column);
        } else {
            judge_beside_given_x(at, column);
        }
        is_trailing |= column->role == PR_ROLE_MEASURE;
    }
    /* A size may be the result, where there is no other. */
    for (guint i = 0; options->x && !is_trailing && i < at->open->len; i++) {
        pr_sheet_column *column = at->open->pdata[i];
        column->role = pr_column_is_text(column) ? column->role : PR_ROLE_MEASURE;
    }
    return true;
}

bool pr_roles_find_measures(pr_roles *roles, GError **error) {
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    pr_measure_search at = {roles, open, pr_row_keys_new(roles->sheet), NULL};
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        if (!column->role || column->role == PR_ROLE_MEASURE) {
            g_ptr_array_add(open, column);
        } else if (column->role <= PR_ROLE_CHART) {
            pr_row_keys_add(&at.keys, column);
        }
    }
    bool found = open->len == 0 || find(&at, error);
    pr_row_keys_clear(&at.keys);
    for (guint i = 0; roles->input->options->value && i < open->len; i++) {
        pr_sheet_column *column = open->pdata[i];
        if (column->role == PR_ROLE_MEASURE && !column->is_given) {
            pr_column_decide(column, PR_ROLE_IGNORED, "is not the one that --value names");
        }
    }
    return found;
}
