/* Which columns were measured, and which were set. The first column that is surely measured is the
 * anchor: settings are expected before it, and results after it. */
#include "roles/by_position.h"
#include "roles/steps.h"

/* Figures with more digits than this were not typed in as a setting. */
enum { SETTING_DIGITS = 4 };

typedef struct {
    pr_roles *roles;
    GPtrArray *open;  /* the columns that are undecided, or were given as measures */
    pr_row_keys keys; /* of the settings before the first measure */
    const char *last_label;
} search;

static bool is_short(const pr_sheet_column *column) {
    return pr_column_is_whole(column) || column->cells.most_digits <= SETTING_DIGITS;
}

static bool has_only_text(const pr_sheet_column *column) {
    return column->cells.texts > 0 && column->cells.numbers == 0;
}

/* Triton gives every line the script's y label, which may be empty. */
static bool has_lines_label(const search *at, const pr_sheet_column *column) {
    const char *label = column->heading.label;
    if (!label || g_strcmp0(label, at->last_label) != 0) {
        return false;
    }
    return column->heading.unit || !*label || column != at->open->pdata[at->open->len - 1];
}

/* timeout_ms, size_mb and start_time are named for a quantity, and were not measured. */
static bool is_named_as_setting(const pr_sheet_column *column) {
    pr_hint hint = column->heading.hint;
    bool may_be_typed = column->heading.quantity.kind == PR_NAMES_SIZE && column->is_trailing
                            ? pr_column_is_whole(column)
                            : is_short(column);
    return hint == PR_HINT_DATE ||
           (hint == PR_HINT_SETTING && may_be_typed && !column->heading.statistic &&
            column->heading.quantity.kind != PR_NAMES_RATE);
}

/* Why the column is surely measured, or NULL. */
static const char *why_measured(const search *at, const pr_sheet_column *column) {
    const pr_heading *heading = &column->heading;
    if (column->role == PR_ROLE_MEASURE) {
        return column->reason;
    }
    if (column->lower || column->deviation || column->cells.deviations > 0) {
        return "has a spread";
    }
    if (pr_column_is_text(column)) {
        return NULL;
    }
    bool is_size = heading->quantity.kind == PR_NAMES_SIZE;
    if (has_lines_label(at, column) && !(is_size && column == at->open->pdata[0])) {
        return "has the label of the lines";
    }
    if (is_named_as_setting(column) || (is_size && pr_column_is_whole(column))) {
        return NULL;
    }
    if (heading->quantity.kind) {
        return heading->unit ? "has a unit" : "is named for a quantity";
    }
    bool is_centre = heading->statistic == PR_OF_MEAN || heading->statistic == PR_OF_MEDIAN;
    return is_centre && !pr_column_is_whole(column) ? "is named for an average" : NULL;
}

static void take_setting(search *at, pr_sheet_column *column, const char *reason) {
    pr_column_decide(column, PR_ROLE_X, reason);
    if (!column->is_trailing) {
        pr_row_keys_add(&at->keys, column);
    }
}

/* A column that is named for a quantity, and stands before the measure `next`, may have been set:
 * an offered load in round numbers, or a delay of "10 ms" before lines of bare figures. */
static bool is_swept(search *at, pr_sheet_column *column, const pr_sheet_column *next) {
    if (column->role || column->lower || column->deviation || column->cells.deviations > 0 ||
        has_lines_label(at, column)) {
        return false;
    }
    if (*column->cells.suffix) {
        return has_lines_label(at, next) && !*next->cells.suffix;
    }
    if (!pr_column_is_whole(column) || column->heading.statistic) {
        return false;
    }
    bool is_round = pr_column_holds_sizes(column) || pr_column_holds_tens(column);
    if (is_round && has_lines_label(at, next) && pr_heading_is_identifier(&column->heading)) {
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
static bool starts_with_figures(const search *at) {
    const pr_sheet_column *first = at->open->pdata[0];
    const pr_sheet_column *last = at->open->pdata[at->open->len - 1];
    if (first->role || pr_roles_first(at->roles, PR_ROLE_X)) {
        return first->role == PR_ROLE_MEASURE;
    }
    bool has_other_x = false;
    for (guint i = 1; i < at->open->len; i++) {
        const pr_sheet_column *column = at->open->pdata[i];
        has_other_x |= !why_measured(at, column) && may_be_set(column);
    }
    bool is_unlabelled = !first->heading.label && at->last_label;
    if (first->cells.texts > 0 || is_unlabelled || !has_other_x) {
        return false;
    }
    bool ends_with_x = last->heading.hint == PR_HINT_SETTING && pr_column_is_whole(last);
    if (pr_column_is_whole(first)) {
        return first->heading.quantity.kind == PR_NAMES_TIME && why_measured(at, first);
    }
    return why_measured(at, first) || (ends_with_x && !first->heading.hint);
}

static pr_column_verdict judge_before_anchor(search *at, pr_sheet_column *column,
                                             const pr_sheet_column *anchor) {
    if (column->cells.texts > 0 || pr_column_is_whole(column) || column->heading.hint) {
        return PR_IS_SETTING;
    }
    bool repeats = pr_column_repeats_often(column);
    if (repeats && (is_short(column) || pr_row_keys_gain(&at->keys, column))) {
        return PR_IS_SETTING;
    }
    if (!has_lines_label(at, anchor) && !pr_column_is_text(anchor)) {
        bool may_be_x = column->cells.most_digits <= 3 && pr_row_keys_gain(&at->keys, column) &&
                        pr_heading_is_identifier(&column->heading);
        return may_be_x && !anchor->role ? PR_IS_UNSURE : may_be_x ? PR_IS_SETTING : PR_IS_FIGURES;
    }
    if (!pr_heading_is_identifier(&column->heading)) {
        return is_short(column) ? PR_IS_UNSURE : PR_IS_FIGURES;
    }
    /* "n, triton, torch, Diff (ms)" has one label, and figures before it. */
    bool may_be_line = !is_short(column) && !repeats && column->sheet->row_count > 1 &&
                       anchor->heading.quantity.kind == PR_NAMES_DERIVED && anchor->heading.unit;
    return may_be_line ? PR_IS_FIGURES : PR_IS_SETTING;
}

/* For a column of numbers after the first measure, whose name gives no quantity. */
static const char *why_set_after_all(search *at, pr_sheet_column *column) {
    const pr_heading *heading = &column->heading;
    bool names_quantities = at->roles->names_quantities || at->roles->input->options->value;
    if (pr_hint_is_aside(heading->hint) && names_quantities && is_short(column)) {
        return "is named as a label";
    }
    if (heading->hint == PR_HINT_DATE) {
        return "is named as a date";
    }
    bool is_sparse = column->cells.gaps > column->cells.numbers;
    bool has_few_values = is_sparse || pr_column_repeats_often(column);
    bool is_regular = pr_column_holds_sizes(column) || pr_column_holds_tens(column);
    bool is_needed = has_few_values || pr_row_keys_gain(&at->keys, column);
    if (is_named_as_setting(column) && (is_regular || (is_needed && names_quantities))) {
        return "is named as a setting";
    }
    if (!names_quantities || !is_short(column) || heading->quantity.kind) {
        return NULL;
    }
    if (has_few_values && !pr_row_keys_are_unique(&at->keys)) {
        return "has few values, and rows are alike without it";
    }
    return NULL;
}

static void judge_trailing(search *at, pr_sheet_column *column) {
    column->is_trailing = true;
    const char *measured = why_measured(at, column);
    const char *set = NULL;
    if (!measured) {
        set = pr_column_is_text(column) && (has_only_text(column) || !column->heading.unit)
                  ? "holds text"
                  : why_set_after_all(at, column);
    }
    if (set) {
        take_setting(at, column, set);
    } else {
        pr_column_decide(column, PR_ROLE_MEASURE, measured ? measured : "holds figures");
    }
}

static bool ask(const search *at, pr_sheet_column *column, GError **error) {
    g_autoptr(GPtrArray) settings = pr_roles_all(at->roles, PR_ROLE_X);
    g_autofree char *without = pr_columns_as_option(settings);
    g_ptr_array_add(settings, column);
    g_autofree char *with = pr_columns_as_option(settings);
    return pr_fail_at(error, pr_input_file_at(at->roles->input, at->roles->sheet->header_line),
                      "column '%s' may be an x or a line; name all the x columns, as in --x %s or "
                      "--x %s",
                      pr_column_name(column), without, with);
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

/* The next column from `start` on that is surely measured, or else the last of text; or NULL. */
static const pr_sheet_column *find_anchor(const search *at, const GPtrArray *columns, guint start) {
    const pr_sheet_column *last_text = NULL;
    for (guint i = start; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        if (why_measured(at, column)) {
            return column;
        }
        last_text = pr_column_is_text(column) && i + 1 < columns->len ? column : last_text;
    }
    return last_text;
}

/* Takes the settings on the left, and gives how many there are. */
static bool take_leading(search *at, const GPtrArray *columns, guint *count, GError **error) {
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
        take_setting(at, column,
                     pr_column_is_text(column) ? "holds text" : "comes before the figures");
    }
    return true;
}

/* With --x alone, every other column of numbers is a line, unless its name says otherwise. */
static void judge_beside_given_x(search *at, pr_sheet_column *column) {
    bool is_set =
        pr_column_is_text(column) ||
        (is_named_as_setting(column) && !column->heading.unit && pr_column_holds_sizes(column));
    bool is_aside = pr_hint_is_aside(column->heading.hint) && at->roles->names_quantities;
    if (!why_measured(at, column) && (is_set || is_aside)) {
        pr_column_decide(column, PR_ROLE_X, "is not named with --x");
    } else if (!column->role) {
        pr_column_decide(column, PR_ROLE_MEASURE, "holds figures, and is not named with --x");
    }
}

/* With --x and --value, a column that may have been set keeps its rows from being pooled. */
static void judge_beside_given_value(const search *at, pr_sheet_column *column) {
    bool is_figures =
        why_measured(at, column) || (!pr_column_is_whole(column) && !pr_column_is_text(column) &&
                                     !column->heading.hint && !pr_column_repeats_often(column) &&
                                     (column->cells.most_digits > 3 || column->heading.statistic ||
                                      (column->is_trailing && column->cells.most_digits > 2)));
    if (!column->role) {
        pr_column_decide(column, is_figures ? PR_ROLE_MEASURE : PR_ROLE_X, "is not named with --x");
    }
}

static bool find(search *at, GError **error) {
    const pr_read_options *options = at->roles->input->options;
    g_autoptr(GPtrArray) columns = without_ending(at->open);
    at->last_label = ((const pr_sheet_column *)columns->pdata[columns->len - 1])->heading.label;
    guint count = 0;
    if (!options->x && !take_leading(at, columns, &count, error)) {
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
    search at = {roles, open, pr_row_keys_new(roles->sheet), NULL};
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
