#include "roles/evidence.h"

enum { SETTING_DIGITS = 4 };

bool pr_column_is_short(const pr_sheet_column *column) {
    return pr_column_is_whole(column) || column->cells.most_digits <= SETTING_DIGITS;
}

bool pr_has_lines_label(const pr_measure_search *at, const pr_sheet_column *column) {
    const char *label = column->heading.label;
    if (!label || g_strcmp0(label, at->last_label) != 0) {
        return false;
    }
    return column->heading.unit || !*label || column != at->open->pdata[at->open->len - 1];
}

static bool is_constant(const pr_sheet_column *column) {
    for (size_t row = 1; row < column->sheet->row_count; row++) {
        if (!g_str_equal(pr_column_cell(column, row), pr_column_cell(column, 0))) {
            return false;
        }
    }
    return column->sheet->row_count > 2 && column->cells.most_digits > 0;
}

/* A limit on a quantity, a load that was asked for, or the length of each test. "batch_ms" and
 * "time_per_thread" end like settings, and were measured. */
static bool sets_quantity(const pr_sheet_column *column) {
    pr_words words = pr_words_of(column->heading.subject);
    if (pr_words_find(&words, "duration runtime") >= 0 && pr_column_is_whole(column) &&
        is_constant(column)) {
        return true;
    }
    bool is_asked =
        pr_words_find(&words,
                      "limit timeout interval target budget offered requested resolution") >= 0;
    return is_asked ||
           (column->heading.hint == PR_HINT_SETTING && column->heading.quantity.is_doubtful);
}

bool pr_is_named_as_setting(const pr_sheet_column *column) {
    const pr_heading *heading = &column->heading;
    if (heading->hint == PR_HINT_DATE) {
        return true;
    }
    /* max_num_seqs is a limit, and no statistic. */
    bool is_limit = !heading->quantity.kind &&
                    (heading->statistic == PR_OF_HIGH || heading->statistic == PR_OF_LOW);
    if ((heading->statistic && !is_limit) ||
        (!pr_column_is_short(column) && !is_constant(column))) {
        return false;
    }
    if (heading->quantity.kind == PR_NAMES_SIZE) {
        return heading->hint == PR_HINT_SETTING &&
               (!column->is_trailing || pr_column_is_whole(column));
    }
    return heading->quantity.kind ? sets_quantity(column) : heading->hint == PR_HINT_SETTING;
}

bool pr_column_is_fixed(const pr_sheet_column *column) {
    return !column->heading.quantity.kind && pr_column_is_whole(column) && is_constant(column);
}

const char *pr_why_measured(const pr_measure_search *at, const pr_sheet_column *column) {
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
    if (pr_has_lines_label(at, column) && !(is_size && column == at->open->pdata[0])) {
        return "has the label of the lines";
    }
    if (pr_is_named_as_setting(column) || (is_size && pr_column_is_whole(column))) {
        return NULL;
    }
    if (heading->quantity.kind) {
        return heading->unit ? "has a unit" : "is named for a quantity";
    }
    if (heading->hint == PR_HINT_OUTCOME && at->roles->names_quantities) {
        return "is named as an outcome";
    }
    bool is_centre = heading->statistic == PR_OF_MEAN || heading->statistic == PR_OF_MEDIAN;
    return is_centre && !pr_column_is_whole(column) ? "is named for an average" : NULL;
}

void pr_take_setting(pr_measure_search *at, pr_sheet_column *column, const char *reason) {
    pr_column_decide(column, PR_ROLE_X, reason);
    /* An id or a timestamp tells all rows apart, and would hide the need for the real settings. */
    pr_hint hint = column->heading.hint;
    bool is_spare = pr_hint_is_aside(hint) && at->roles->names_quantities;
    if (!column->is_trailing && !is_spare) {
        pr_row_keys_add(&at->keys, column);
    }
}
