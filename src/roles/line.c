#include "roles/line.h"

/* More lines than this, if they seldom share a row, read better as categories. */
enum { MOST_SPARSE_LINES = 24, MOST_LINES = 100 };

/* True if two measures of one quantity are the lines already, as triton_ms and torch_ms are. */
static bool has_lines_as_columns(const pr_roles *roles) {
    g_autoptr(GPtrArray) measures = pr_roles_all(roles, PR_ROLE_MEASURE);
    size_t unnamed = 0;
    for (guint i = 0; i < measures->len; i++) {
        const pr_heading *heading = &((const pr_sheet_column *)measures->pdata[i])->heading;
        unnamed += !heading->quantity.kind && !heading->statistic;
    }
    return unnamed == measures->len && !roles->input->options->value;
}

static bool has_no_gaps(const pr_sheet_column *column) {
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        if (!*pr_column_cell(column, row)) {
            return false;
        }
    }
    return true;
}

/* Takes out of `rows`, the keys without the line, the x columns that the line and the others fix,
 * and that only keep the lines from sharing rows: each provider's own block size. */
static GPtrArray *take_followers(const GPtrArray *settings, const pr_sheet_column *line,
                                 pr_row_keys *rows, size_t points) {
    GPtrArray *followers = g_ptr_array_new();
    pr_row_keys_add(rows, line);
    for (guint i = settings->len; i-- > 0;) {
        pr_sheet_column *column = settings->pdata[i];
        if (column == line || column->is_given || pr_column_distinct(column) <= 1) {
            continue;
        }
        pr_row_keys_remove(rows, column);
        if (pr_row_keys_count(rows) == points) {
            g_ptr_array_add(followers, column);
        } else {
            pr_row_keys_add(rows, column);
        }
    }
    pr_row_keys_remove(rows, line);
    for (guint i = followers->len; i-- > 0;) {
        if (!pr_row_keys_gain(rows, followers->pdata[i])) {
            pr_row_keys_add(rows, g_ptr_array_remove_index(followers, i));
        }
    }
    return followers;
}

static bool try_line(const GPtrArray *settings, pr_sheet_column *line, pr_row_keys *keys) {
    size_t points = pr_row_keys_count(keys);
    size_t lines = pr_column_distinct(line);
    pr_row_keys_remove(keys, line);
    size_t rows = pr_row_keys_count(keys);
    bool is_full = rows * lines == points;
    g_autoptr(GPtrArray) followers =
        is_full ? g_ptr_array_new() : take_followers(settings, line, keys, points);
    size_t shared = pr_row_keys_count(keys);
    bool is_dense = shared > 1 && 3 * points > 2 * shared * lines;
    for (guint i = 0; i < followers->len; i++) {
        if (is_dense) {
            pr_column_decide(followers->pdata[i], PR_ROLE_LABEL, "follows from the line and the x");
        } else {
            pr_row_keys_add(keys, followers->pdata[i]);
        }
    }
    pr_row_keys_add(keys, line);
    return rows > 1 &&
           (is_dense || (rows < points && lines < points && lines <= MOST_SPARSE_LINES));
}

void pr_roles_find_line(pr_roles *roles, pr_row_keys *keys) {
    g_autoptr(GPtrArray) settings = pr_roles_all(roles, PR_ROLE_X);
    pr_sheet_column *given = pr_roles_first(roles, PR_ROLE_LINE);
    if (given) {
        try_line(settings, given, keys);
        return;
    }
    if ((!roles->names_quantities && !roles->input->options->value) ||
        has_lines_as_columns(roles)) {
        return;
    }
    /* `kernel` is as often the benchmark, with `provider` beside it, so it comes last. */
    for (guint i = 0; i < 2 * settings->len; i++) {
        pr_sheet_column *column = settings->pdata[i % settings->len];
        bool is_kernel = g_str_has_prefix(column->heading.subject, "kernel") ||
                         g_str_has_prefix(column->heading.subject, "function");
        bool is_its_turn = is_kernel == (i >= settings->len);
        if (!is_its_turn || column->is_given || column->heading.hint != PR_HINT_LINE ||
            !pr_column_is_text(column) || !has_no_gaps(column)) {
            continue;
        }
        size_t lines = pr_column_distinct(column);
        if (lines > 1 && lines <= MOST_LINES && try_line(settings, column, keys)) {
            pr_column_decide(column, PR_ROLE_LINE, "is named for what is compared");
            return;
        }
    }
}

bool pr_column_names_metric(const pr_sheet_column *column) {
    return column->heading.hint == PR_HINT_METRIC && pr_column_is_text(column);
}

void pr_roles_find_metric(pr_roles *roles) {
    g_autoptr(GPtrArray) settings = pr_roles_all(roles, PR_ROLE_X);
    for (guint i = 0; settings->len > 1 && i < settings->len; i++) {
        pr_sheet_column *column = settings->pdata[i];
        if (!column->is_given && pr_column_names_metric(column)) {
            pr_column_decide(column, PR_ROLE_CHART, "says what each row's figure measures");
            return;
        }
    }
}
