#include "roles/by_position.h"

#include <math.h>
#include <string.h>

/* The x columns on its left that a column is compared with. */
enum { NEIGHBOURS = 32 };

typedef struct {
    const GPtrArray *columns;
    guint index;
    pr_sheet_column *column, *first, *last;
    pr_row_keys *keys;
} search;

static bool is_proportional(const pr_sheet_column *column, const pr_sheet_column *other,
                            double ratio) {
    for (size_t row = 0; row < column->sheet->row_count; row++) {
        double own = pr_column_number(column, row);
        if (!(fabs(own - ratio * pr_column_number(other, row)) <= 1e-9 * fabs(own))) {
            return false;
        }
    }
    return true;
}

/* Whole numbers that someone chose: sizes, few values used often, or those of an earlier x. */
static bool looks_chosen(const search *at) {
    return at->column->cells.most_digits > 0 &&
           (pr_column_holds_sizes(at->column) || pr_column_repeats_often(at->column) ||
            is_proportional(at->column, at->columns->pdata[at->index - 1], 1) ||
            is_proportional(at->column, at->first, 1));
}

/* True if the x so far leave rows alike. */
static bool is_needed(const search *at) {
    return !pr_row_keys_are_unique(at->keys);
}

/* Constant, in tens throughout, or in step with an earlier x. */
static bool looks_regular(const search *at) {
    bool regular = pr_column_distinct(at->column) == 1 || pr_column_holds_tens(at->column);
    for (guint i = 0; !regular && i < MIN(at->index, NEIGHBOURS); i++) {
        const pr_sheet_column *other = at->columns->pdata[i];
        regular = is_proportional(at->column, other,
                                  pr_column_number(at->column, 0) / pr_column_number(other, 0));
    }
    return regular;
}

/* Figures typed by hand may be whole in one column and not in the next. A program's are known by
 * their six decimals, by a column that has a point though it is whole throughout, or by an x in
 * capitals before a line that is not. */
static bool may_be_typed_figures(const search *at) {
    for (guint i = at->index + 1; i < MIN(at->columns->len, at->index + NEIGHBOURS); i++) {
        const pr_sheet_column *later = at->columns->pdata[i];
        if (later->cells.whole > 1 && pr_column_is_whole(later) && later->cells.integers == 0) {
            return false;
        }
    }
    size_t rows = at->column->sheet->row_count;
    size_t decimals = 0;
    for (size_t row = 0; decimals < 6 && row < rows; row++) {
        const char *point = strchr(pr_column_cell(at->last, row), '.');
        decimals = point ? strlen(point + 1) : 0;
    }
    static const char small[] = "abcdefghijklmnopqrstuvwxyz";
    bool stands_apart =
        !strpbrk(at->column->heading.header, small) && strpbrk(at->last->heading.header, small);
    return decimals < 6 && !stands_apart && !looks_regular(at) &&
           pr_column_distinct(at->first) == rows;
}

static pr_column_verdict judge_whole(const search *at) {
    const pr_cell_counts *cells = &at->column->cells;
    bool is_identifier = pr_heading_is_identifier(&at->column->heading);
    /* We write integers bare and every figure with a point, as pandas does beside text. */
    if (at->first->cells.integers > 0 && cells->integers == 0) {
        return PR_IS_FIGURES;
    }
    bool chosen = looks_chosen(at);
    if (at->column->heading.hint == PR_HINT_SETTING && (chosen || is_needed(at))) {
        return PR_IS_SETTING;
    }
    if (cells->integers == cells->numbers && at->last->cells.integers == 0) {
        if (!is_identifier) {
            return chosen ? PR_IS_UNSURE : PR_IS_FIGURES;
        }
        return !chosen && may_be_typed_figures(at) ? PR_IS_UNSURE : PR_IS_SETTING;
    }
    if (!is_identifier) {
        return PR_IS_FIGURES;
    }
    if (pr_column_is_whole(at->last)) {
        bool may_be_x = chosen && at->column->sheet->row_count > 3;
        return is_needed(at) ? PR_IS_SETTING : may_be_x ? PR_IS_UNSURE : PR_IS_FIGURES;
    }
    bool last_is_fine = at->last->cells.most_digits >= 6 && cells->most_digits > 0;
    return chosen || last_is_fine || is_needed(at) ? PR_IS_SETTING : PR_IS_UNSURE;
}

static bool rises(const pr_sheet_column *column) {
    for (size_t row = 1; row < column->sheet->row_count; row++) {
        if (!(pr_column_number(column, row) > pr_column_number(column, row - 1))) {
            return false;
        }
    }
    return true;
}

/* No x so far changes, so this column is the sweep, or the file has none. Older Triton's may have
 * none, and is known by the point in its first x. */
static bool may_be_the_sweep(const search *at) {
    return at->first->cells.whole == at->first->cells.integers &&
           at->column->sheet->row_count > 2 && pr_row_keys_count(at->keys) == 1 &&
           at->column->cells.most_digits <= 3 && pr_heading_is_identifier(&at->column->heading);
}

pr_column_verdict pr_judge_by_position(const GPtrArray *columns, guint index, pr_row_keys *keys) {
    search at = {
        columns, index, columns->pdata[index], columns->pdata[0], columns->pdata[columns->len - 1],
        keys};
    const pr_cell_counts *cells = &at.column->cells;
    if (cells->gaps > 0 || cells->texts > 0) {
        return PR_IS_FIGURES;
    }
    if (pr_column_is_whole(at.column)) {
        return judge_whole(&at);
    }
    if (may_be_the_sweep(&at)) {
        bool is_finer = at.last->cells.most_digits > 3;
        return at.column->heading.hint == PR_HINT_SETTING || (is_finer && rises(at.column))
                   ? PR_IS_SETTING
                   : PR_IS_UNSURE;
    }
    if (!pr_heading_is_identifier(&at.column->heading) || cells->most_digits > 3 ||
        !pr_column_repeats_often(at.column)) {
        return PR_IS_FIGURES;
    }
    if (is_needed(&at)) {
        return PR_IS_SETTING;
    }
    return at.last->cells.most_digits > 3 ? PR_IS_UNSURE : PR_IS_FIGURES;
}
