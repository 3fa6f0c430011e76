/* Columns that are neither settings nor figures, and that their names and cells give away. */
#include "roles/steps.h"

#include "sheet/cell.h"
#include <math.h>

/* pandas's row numbers, under no name or the one that it gives them on the way back in. */
static bool is_unnamed_index(const pr_roles *roles, const pr_sheet_column *column) {
    const char *header = column->heading.header;
    size_t rows = roles->sheet->row_count;
    bool is_unnamed = !*header || g_str_has_prefix(header, "Unnamed: ");
    if (!is_unnamed || column->index + 2 >= roles->columns->len || column->cells.whole != rows) {
        return false;
    }
    double least = INFINITY;
    double most = 0;
    for (size_t row = 0; row < rows; row++) {
        least = fmin(least, pr_column_number(column, row));
        most = fmax(most, pr_column_number(column, row));
    }
    return least == 0 || most - least < (double)rows;
}

static bool is_unit(const char *cell) {
    g_auto(pr_heading) heading = pr_heading_read(cell, false);
    return heading.quantity.kind != PR_NAMES_NOTHING;
}

/* `unit` may also be a layer's activation, so one cell at least must be a unit. */
static bool holds_units(const pr_roles *roles, const pr_sheet_column *column) {
    if (column->heading.hint != PR_HINT_UNIT || column->cells.numbers > 0) {
        return false;
    }
    bool is_long = roles->input->options->value || roles->input->options->line;
    for (size_t row = 0; !is_long && row < MIN(roles->sheet->row_count, 100); row++) {
        if (is_unit(pr_column_cell(column, row))) {
            return true;
        }
    }
    return is_long;
}

static bool holds_statuses(const pr_sheet_column *column) {
    if (column->heading.hint != PR_HINT_STATUS || column->cells.numbers > 0) {
        return false;
    }
    size_t known = 0;
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        known += pr_cell_outcome(pr_column_cell(column, row)) != PR_SAYS_NOTHING;
    }
    return 2 * known > column->cells.texts;
}

static bool holds_dates(const pr_sheet_column *column) {
    return column->cells.texts > 0 &&
           g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d([T ]\\d|$)", pr_column_cell(column, 0),
                                G_REGEX_RAW, 0);
}

static bool is_strong(const pr_sheet_column *column) {
    const pr_named_quantity *quantity = &column->heading.quantity;
    return quantity->kind && !quantity->is_doubtful && column->cells.numbers > 0 &&
           !pr_column_is_text(column) && column->heading.hint != PR_HINT_DATE;
}

/* The label that Triton puts on every line says nothing of how the columns were named. */
static bool names_quantity(const pr_sheet_column *column) {
    pr_quantity_kind kind = column->heading.quantity.kind;
    if (column->role == PR_ROLE_SPREAD || !is_strong(column) || kind == PR_NAMES_DERIVED ||
        kind == PR_NAMES_SIZE) {
        return false;
    }
    g_auto(pr_heading) bare = pr_heading_read(column->heading.name, false);
    bool is_average = bare.statistic == PR_OF_MEAN || bare.statistic == PR_OF_MEDIAN;
    return bare.quantity.kind || is_average || *column->cells.suffix;
}

/* The GFLOPs beside a model's parameters are its work, and no rate. */
static void find_work(const pr_roles *roles) {
    bool has_parameters = false;
    for (guint i = 0; i < roles->columns->len; i++) {
        has_parameters |=
            pr_word_in(pr_roles_column(roles, i)->heading.subject, "params parameters") ||
            g_str_has_prefix(pr_roles_column(roles, i)->heading.subject, "params ");
    }
    for (guint i = 0; has_parameters && i < roles->columns->len; i++) {
        pr_heading *heading = &pr_roles_column(roles, i)->heading;
        if (g_str_has_suffix(heading->header, "FLOPs")) {
            g_clear_pointer(&heading->unit, g_free);
            heading->quantity = (pr_named_quantity){PR_NAMES_OTHER, .key = "flops"};
        }
    }
}

/* "ck err" beside "ck us" is an error. "Shared memory" beside "Naive" is a line, and so is the
 * backward pass "bw" beside "fw". */
static void settle_doubts(pr_roles *roles) {
    bool has_forward = false;
    for (guint i = 0; i < roles->columns->len; i++) {
        const pr_sheet_column *column = pr_roles_column(roles, i);
        pr_words words = pr_words_of(column->heading.name);
        roles->names_quantities |= names_quantity(column);
        has_forward |= pr_words_find(&words, "fw") >= 0;
    }
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_named_quantity *quantity = &pr_roles_column(roles, i)->heading.quantity;
        bool is_backward = has_forward && g_str_equal(quantity->key, "bw");
        if ((quantity->is_doubtful && !roles->names_quantities) || is_backward) {
            *quantity = (pr_named_quantity){0};
        }
    }
}

/* A line that failed everywhere must stay, so that diff finds it broken. */
static bool may_be_failed_line(const pr_sheet_column *column) {
    pr_quantity_kind kind = column->heading.quantity.kind;
    return column->lower || kind == PR_NAMES_TIME || kind == PR_NAMES_RATE ||
           pr_unit_find(column->heading.unit);
}

void pr_roles_find_asides(pr_roles *roles) {
    find_work(roles);
    settle_doubts(roles);
    bool is_leading = true;
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *column = pr_roles_column(roles, i);
        bool is_empty = column->cells.gaps == roles->sheet->row_count;
        is_leading = is_leading && !column->role && is_unnamed_index(roles, column);
        column->heading.hint = holds_dates(column) ? PR_HINT_DATE : column->heading.hint;
        if (column->role) {
            continue;
        }
        if (is_leading) {
            pr_column_decide(column, PR_ROLE_ROW_NUMBER, "has no name, and counts the rows");
        } else if (holds_units(roles, column)) {
            pr_column_decide(column, PR_ROLE_UNIT, "holds each row's unit");
        } else if (i > 0 && (roles->names_quantities || i + 1 == roles->columns->len) &&
                   holds_statuses(column)) {
            pr_column_decide(column, PR_ROLE_STATUS, "says whether each row's run worked");
        } else if (is_empty && i > 0 && roles->names_quantities && !may_be_failed_line(column)) {
            pr_column_decide(column, PR_ROLE_IGNORED, "is empty");
        }
    }
}
