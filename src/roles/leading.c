#include "roles/leading.h"

#include "roles/by_position.h"

/* A column that is named for a quantity, and stands before the measure `next`, may have been set:
 * an offered load in round numbers, or a delay of "10 ms" before lines of bare figures. */
static bool is_swept(pr_measure_search *at, pr_sheet_column *column, const pr_sheet_column *next) {
    if (column->role || column->lower || column->deviation || column->cells.deviations > 0 ||
        pr_has_lines_label(at, column)) {
        return false;
    }
    if (*column->cells.suffix) {
        return pr_has_lines_label(at, next) && !*next->cells.suffix;
    }
    if (!pr_column_is_whole(column) || column->heading.statistic ||
        column->heading.hint == PR_HINT_OUTCOME) {
        return false;
    }
    bool is_round = pr_column_holds_sizes(column) || pr_column_holds_tens(column);
    if (is_round && pr_has_lines_label(at, next) && pr_heading_is_identifier(&column->heading)) {
        return true;
    }
    return (is_round || column->heading.quantity.kind != PR_NAMES_TIME) &&
           pr_column_repeats_often(column) && pr_row_keys_gain(&at->keys, column);
}

static bool may_be_set(const pr_sheet_column *column) {
    return pr_column_is_text(column) || column->heading.hint == PR_HINT_SETTING ||
           (pr_column_is_whole(column) && !column->heading.quantity.kind);
}

/* The first column is an x, unless it is plainly figures and another can be the x. */
static bool starts_with_figures(const pr_measure_search *at) {
    const pr_sheet_column *first = at->open->pdata[0];
    const pr_sheet_column *last = at->open->pdata[at->open->len - 1];
    if (first->role || pr_roles_first(at->roles, PR_ROLE_X)) {
        return first->role == PR_ROLE_MEASURE;
    }
    bool has_other_x = false;
    for (guint i = 1; i < at->open->len; i++) {
        const pr_sheet_column *column = at->open->pdata[i];
        has_other_x |= !pr_why_measured(at, column) && may_be_set(column);
    }
    bool is_unlabelled = !first->heading.label && at->last_label;
    if (first->cells.texts > 0 || is_unlabelled || !has_other_x) {
        return false;
    }
    bool ends_with_x = last->heading.hint == PR_HINT_SETTING && pr_column_is_whole(last);
    if (pr_column_is_whole(first)) {
        return first->heading.quantity.kind == PR_NAMES_TIME && pr_why_measured(at, first);
    }
    return pr_why_measured(at, first) || (ends_with_x && !first->heading.hint);
}

static pr_column_verdict judge_before_anchor(pr_measure_search *at, pr_sheet_column *column,
                                             const pr_sheet_column *anchor) {
    if (column->cells.texts > 0 || pr_column_is_whole(column) || column->heading.hint) {
        return PR_IS_SETTING;
    }
    bool repeats = pr_column_repeats_often(column);
    if (repeats && (pr_column_is_short(column) || pr_row_keys_gain(&at->keys, column))) {
        return PR_IS_SETTING;
    }
    if (!pr_has_lines_label(at, anchor) && !pr_column_is_text(anchor)) {
        bool may_be_x = column->cells.most_digits <= 3 && pr_row_keys_gain(&at->keys, column) &&
                        pr_heading_is_identifier(&column->heading);
        return may_be_x && !anchor->role ? PR_IS_UNSURE : may_be_x ? PR_IS_SETTING : PR_IS_FIGURES;
    }
    if (!pr_heading_is_identifier(&column->heading)) {
        return pr_column_is_short(column) ? PR_IS_UNSURE : PR_IS_FIGURES;
    }
    /* "n, triton, torch, Diff (ms)" has one label, and figures before it. */
    bool may_be_line = !pr_column_is_short(column) && !repeats && column->sheet->row_count > 1 &&
                       anchor->heading.quantity.kind == PR_NAMES_DERIVED && anchor->heading.unit;
    return may_be_line ? PR_IS_FIGURES : PR_IS_SETTING;
}

static bool ask(const pr_measure_search *at, pr_sheet_column *column, GError **error) {
    g_autoptr(GPtrArray) settings = pr_roles_all(at->roles, PR_ROLE_X);
    g_autofree char *without = pr_columns_as_option(settings);
    g_ptr_array_add(settings, column);
    g_autofree char *with = pr_columns_as_option(settings);
    return pr_fail_at(error, pr_input_file_at(at->roles->input, at->roles->sheet->header_line),
                      "column '%s' may be an x or a line; name all the x columns, as in --x %s or "
                      "--x %s",
                      pr_column_name(column), without, with);
}

/* The next column from `start` on that is surely measured, or else the last of text; or NULL. */
static const pr_sheet_column *find_anchor(const pr_measure_search *at, const GPtrArray *columns,
                                          guint start) {
    const pr_sheet_column *last_text = NULL;
    for (guint i = start; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        if (pr_why_measured(at, column)) {
            return column;
        }
        last_text = pr_column_is_text(column) && i + 1 < columns->len ? column : last_text;
    }
    return last_text;
}

bool pr_take_leading_settings(pr_measure_search *at, const GPtrArray *columns, guint *count,
                              GError **error) {
    const pr_sheet_column *anchor = find_anchor(at, columns, 1);
    for (*count = 0; *count < columns->len; ++*count) {
        pr_sheet_column *column = columns->pdata[*count];
        bool is_last = *count + 1 == columns->len;
        pr_column_verdict verdict = PR_IS_FIGURES;
        if (*count == 0) {
            bool is_only_one =
                is_last && pr_roles_first(at->roles, PR_ROLE_X) && !may_be_set(column);
            verdict = starts_with_figures(at) || is_only_one ? PR_IS_FIGURES : PR_IS_SETTING;
        } else if (column == anchor && pr_column_is_text(column) && !column->role) {
            verdict = PR_IS_SETTING;
        } else if (column == anchor) {
            anchor = find_anchor(at, columns, *count + 1);
            bool is_load = anchor && !pr_column_is_text(anchor) && is_swept(at, column, anchor);
            verdict = is_load ? PR_IS_SETTING : PR_IS_FIGURES;
        } else if (anchor && column->index < anchor->index) {
            verdict = judge_before_anchor(at, column, anchor);
        } else if (!is_last) {
            verdict = pr_judge_by_position(columns, *count, &at->keys);
        }
        if (verdict != PR_IS_SETTING) {
            return verdict == PR_IS_FIGURES || ask(at, column, error);
        }
        pr_take_setting(at, column,
                        pr_column_is_text(column) ? "holds text" : "comes before the figures");
    }
    return true;
}
