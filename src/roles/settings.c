/* Which of the columns that were not measured tell the rows apart. Rows are pooled as repetitions
 * only where a column counts them, or nothing at all tells them apart. */
#include "roles/ditto.h"
#include "roles/line.h"
#include "roles/steps.h"
#include "sheet/spelt.h"
#include <string.h>

typedef struct {
    pr_roles *roles;
    GPtrArray *spare; /* settings that are x only if they are needed */
    pr_row_keys keys; /* of all the other columns that place a row */
} sorter;

/* A table like ours or Triton's has each point once, whatever its x is called. Their lines are
 * "NAME (LABEL)", where "Time (ms)" is somebody else's. */
static bool is_written_by_us(const pr_roles *roles) {
    const pr_sheet_column *measure = pr_roles_first(roles, PR_ROLE_MEASURE);
    const pr_heading *heading = &measure->heading;
    bool has_our_edges = measure->lower &&
                         g_str_has_prefix(measure->lower->heading.header, heading->name) &&
                         strstr(measure->lower->heading.header, "-min");
    bool has_our_counter = measure->index > 0 &&
                           g_str_equal(roles->sheet->names[measure->index - 1], "repeat") &&
                           heading->label;
    return !roles->input->options->value && (has_our_edges || has_our_counter);
}

static bool is_kept(const sorter *at, pr_sheet_column *column, bool follows_id) {
    const pr_read_options *options = at->roles->input->options;
    pr_hint hint = column->heading.hint;
    if (column->is_given || options->x) {
        return column->is_given;
    }
    if (!column->is_trailing && hint != PR_HINT_INDEX && pr_hint_is_aside(hint) &&
        pr_column_distinct(column) == 1) {
        return true;
    }

    if (hint == PR_HINT_REPETITION && !column->is_trailing && is_written_by_us(at->roles)) {
        return true;
    }
    bool are_names_telling = at->roles->names_quantities || options->value || column->is_trailing;
    if (hint == PR_HINT_INDEX || (pr_hint_is_aside(hint) && are_names_telling) || follows_id) {
        return false;
    }
    return !column->is_trailing || (!pr_column_is_text(column) &&
                                    (hint == PR_HINT_SETTING || pr_column_distinct(column) > 1));
}

/* In a table of tuned kernels, the id of the winner is followed by its settings. Those are
 * outcomes, and would keep two tunings from being compared. */
static void set_spares_aside(sorter *at) {
    bool follows_id = false;
    bool varies = false;
    for (guint i = 0; i < at->roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(at->roles, i);
        bool places_row = column->role >= PR_ROLE_X && column->role <= PR_ROLE_CHART;
        column->keeps_spelling = places_row && pr_column_keeps_spelling(column->sheet, i);
        if (column->role == PR_ROLE_X && !is_kept(at, column, follows_id)) {
            follows_id |= column->heading.hint == PR_HINT_ID && !column->is_trailing && varies &&
                          pr_row_keys_are_unique(&at->keys);
            pr_column_decide(column, PR_ROLE_LABEL, "is not needed to tell rows apart");
            g_ptr_array_add(at->spare, column);
        } else if (places_row || column->role == PR_ROLE_UNIT) {
            pr_row_keys_add(&at->keys, column);
            varies = true;
        }
    }
}

static bool has_varying_x(const pr_roles *roles) {
    g_autoptr(GPtrArray) settings = pr_roles_all(roles, PR_ROLE_X);
    for (guint i = 0; i < settings->len; i++) {
        if (pr_column_distinct(settings->pdata[i]) > 1) {
            return true;
        }
    }
    return false;
}

static void keep(sorter *at, pr_sheet_column *column) {
    pr_column_decide(column, PR_ROLE_X, "tells rows apart");
    pr_row_keys_add(&at->keys, column);
}

/* Settings after the figures count together, so that a row that changes any of them is another. */
static void keep_plain_settings(sorter *at) {
    bool is_needed = false;
    for (guint i = 0; !is_needed && i < at->spare->len; i++) {
        const pr_sheet_column *column = at->spare->pdata[i];
        is_needed = !pr_hint_is_aside(column->heading.hint) && pr_row_keys_gain(&at->keys, column);
    }
    for (guint i = 0; is_needed && i < at->spare->len; i++) {
        pr_sheet_column *column = at->spare->pdata[i];
        bool varies = pr_column_distinct(column) > 1 ||
                      (column->cells.gaps > 0 && pr_column_distinct(column) > 0);
        bool is_given_x = at->roles->input->options->x != NULL;
        if (!pr_hint_is_aside(column->heading.hint) &&
            (is_given_x ? pr_row_keys_gain(&at->keys, column) : varies)) {
            keep(at, column);
        }
    }
}

static pr_sheet_column *find_counter(sorter *at) {
    for (guint i = 0; i < at->spare->len; i++) {
        pr_sheet_column *column = at->spare->pdata[i];
        if (column->heading.hint == PR_HINT_REPETITION && pr_row_keys_gain(&at->keys, column)) {
            return column;
        }
    }
    return NULL;
}

/* True for what may differ between the repetitions of one point. */
static bool may_differ(const sorter *at, pr_sheet_column *column, bool is_counted) {
    pr_hint hint = column->heading.hint;
    bool is_given_x = at->roles->input->options->x != NULL;
    if (hint == PR_HINT_REPETITION) {
        return true;
    }
    if (hint == PR_HINT_DATE || hint == PR_HINT_INDEX) {
        return is_counted || is_given_x;
    }
    return (is_counted || hint == PR_HINT_SAMPLES) && !pr_column_repeats_often(column);
}

/* A commit tells rows apart better than its date or a row number does. */
static void keep_needed_labels(sorter *at) {
    static const pr_hint order[] = {PR_HINT_REMARK, PR_HINT_SAMPLES, PR_HINT_ID,
                                    PR_HINT_DATE,   PR_HINT_INDEX,   PR_HINT_REPETITION};
    pr_sheet_column *counter = find_counter(at);
    for (size_t k = 0; k < G_N_ELEMENTS(order); k++) {
        for (guint i = 0; i < at->spare->len; i++) {
            pr_sheet_column *column = at->spare->pdata[i];
            if (column->role != PR_ROLE_LABEL || column->heading.hint != order[k] ||
                !pr_row_keys_gain(&at->keys, column)) {
                continue;
            }
            if (!may_differ(at, column, counter != NULL) ||
                (!has_varying_x(at->roles) && !at->roles->input->options->x)) {
                keep(at, column);
            }
        }
    }
    if (counter && counter->role == PR_ROLE_LABEL) {
        pr_column_decide(counter, PR_ROLE_ROW_NUMBER, "counts the repetitions of a point");
    }
}

static void name_row_numbers(const sorter *at) {
    bool has_x = pr_roles_first(at->roles, PR_ROLE_X) != NULL;
    for (guint i = 0; i < at->spare->len; i++) {
        pr_sheet_column *column = at->spare->pdata[i];
        if (!has_x && column->role == PR_ROLE_LABEL) {
            pr_column_decide(column, PR_ROLE_X, "is the only column that can be the x");
            has_x = true;
        } else if (column->role == PR_ROLE_LABEL && column->heading.hint == PR_HINT_INDEX) {
            pr_column_decide(column, PR_ROLE_ROW_NUMBER, "counts the rows");
        }
    }
}

/* Of rows that are alike in every x. Older Triton saved only the first x, with a decimal point,
 * and whole numbers of no known quantity may be a setting that was missed. */
static bool are_repetitions(const pr_roles *roles) {
    bool is_counted = false;
    bool is_doubtful = !roles->names_quantities;
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        bool is_whole = column->cells.numbers > 0 && pr_column_is_whole(column);
        is_counted |= column->role == PR_ROLE_ROW_NUMBER &&
                      (column->is_given || column->heading.hint == PR_HINT_REPETITION);
        is_doubtful |= column->role == PR_ROLE_X && is_whole && column->cells.integers == 0;
        is_doubtful |= column->role == PR_ROLE_MEASURE && is_whole &&
                       !column->heading.quantity.kind && column->heading.hint != PR_HINT_OUTCOME;
    }
    return is_counted || !is_doubtful;
}

/* With --x, no other column may become an x unasked. */
static bool check_given_x(sorter *at, GError **error) {
    g_autoptr(GPtrArray) settings = pr_roles_all(at->roles, PR_ROLE_X);
    const pr_sheet_column *unnamed = NULL;
    for (guint i = settings->len; i-- > 0;) {
        const pr_sheet_column *column = settings->pdata[i];
        if (!column->is_given) {
            pr_row_keys_remove(&at->keys, column);
            unnamed = column;
        }
    }
    size_t earlier = 0;
    size_t later = 0;
    if (!unnamed) {
        return true;
    }
    pr_row_keys_find_clash(&at->keys, unnamed, &earlier, &later);
    g_autofree char *option = pr_columns_as_option(settings);
    return pr_fail_at(error, pr_sheet_at(at->roles->sheet, later),
                      "this row has the x and line of line %d but another '%s'; give --x %s, or "
                      "if the rows are repetitions, give that column the role row-number with "
                      "--role",
                      pr_sheet_at(at->roles->sheet, earlier).line, pr_column_name(unnamed), option);
}

bool pr_roles_sort_settings(pr_roles *roles, GError **error) {
    g_autoptr(GPtrArray) spare = g_ptr_array_new();
    sorter at = {roles, spare, pr_row_keys_new(roles->sheet)};
    set_spares_aside(&at);
    pr_roles_find_dittos(roles, &at.keys);
    keep_plain_settings(&at);
    keep_needed_labels(&at);
    name_row_numbers(&at);
    pr_roles_find_metric(roles);
    pr_roles_find_line(roles, &at.keys);
    roles->has_repetitions = are_repetitions(roles) && !pr_row_keys_are_unique(&at.keys);
    bool is_sorted = !roles->input->options->x || check_given_x(&at, error);
    pr_row_keys_clear(&at.keys);
    return is_sorted;
}
