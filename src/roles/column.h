/* A plain table while its columns get their roles. The files of this folder are the steps of that,
 * and read.c has their order. For this folder only. */
#ifndef PR_ROLES_COLUMN_H
#define PR_ROLES_COLUMN_H

#include "roles/figure_cell.h"
#include "roles/heading.h"
#include "sheet/sheet.h"

/* What a column's cells are, as counts of them. */
typedef struct {
    size_t texts, gaps;
    size_t numbers;  /* bare, or with a unit or a deviation */
    size_t whole;    /* numbers with no fraction */
    size_t integers; /* those written as digits alone */
    size_t negatives, deviations;
    int most_digits;                    /* significant, not counting zeros at the end */
    char suffix[PR_LONGEST_SUFFIX + 1]; /* the first unit that a cell has */
    char mark;       /* the decimal mark of cells with a unit; 0 where 1,234 leaves it open */
    size_t distinct; /* different cells, not counting gaps; 0 until pr_column_distinct is asked */
} pr_cell_counts;

typedef struct pr_sheet_column pr_sheet_column;
struct pr_sheet_column {
    const pr_sheet *sheet;
    size_t index;
    pr_heading heading;
    pr_cell_counts cells;

    pr_column_role role;
    const char *reason; /* for the role, in a few words */
    bool is_given;      /* by an option */
    bool is_trailing;   /* it stands after the first measure */
    bool keeps_spelling;
    bool is_guessed_spread; /* its name, such as "max", could be a line's too */
    size_t *ditto_rows;     /* NULL, or for each row the one whose cell it means; owned */

    /* Of a measure: its band's edges, or its deviation. Any may be NULL. */
    pr_sheet_column *lower, *upper, *deviation;
    pr_sheet_column *unit; /* of a measure: the column with each row's unit, or NULL */
};

typedef struct {
    const pr_sheet *sheet;
    pr_input_file *input;
    GPtrArray *columns; /* pr_sheet_column */
    /* A measure is named for its quantity, as time_ms is. In Triton's tables and ours the columns
     * are named for lines, so that a word in a name says little. */
    bool names_quantities;
    /* The x columns, and then a column for each line. Such a table keeps every x and the whole
     * names of its lines, as in version 0.1.0. */
    bool is_simple;
    bool has_repetitions; /* rows that are alike in every x are repetitions of one point */
} pr_roles;

static inline pr_sheet_column *pr_roles_column(const pr_roles *roles, size_t index) {
    return roles->columns->pdata[index];
}

static inline const char *pr_column_cell(const pr_sheet_column *column, size_t row) {
    return pr_sheet_cell(column->sheet, column->ditto_rows ? column->ditto_rows[row] : row,
                         column->index);
}

static inline bool pr_column_is_text(const pr_sheet_column *column) {
    return column->cells.texts > column->cells.numbers;
}

static inline bool pr_column_is_whole(const pr_sheet_column *column) {
    return column->cells.whole == column->cells.numbers;
}

static inline void pr_column_decide(pr_sheet_column *column, pr_column_role role,
                                    const char *reason) {
    column->role = role;
    column->reason = reason;
}

/* The columns that have this role, in the file's order. The array borrows them. */
GPtrArray *pr_roles_all(const pr_roles *roles, pr_column_role role);
/* The first of them, or NULL. */
pr_sheet_column *pr_roles_first(const pr_roles *roles, pr_column_role role);

/* Its name in charts and options: "x" where the file gives it none. */
const char *pr_column_name(const pr_sheet_column *column);

/* A cell's number, without any unit; NaN if it has none. */
double pr_column_number(const pr_sheet_column *column, size_t row);
size_t pr_column_distinct(pr_sheet_column *column);
/* True if its values come twice or more, on average. */
bool pr_column_repeats_often(pr_sheet_column *column);
/* True if its numbers are all powers of two or multiples of eight, or all in tens. */
bool pr_column_holds_sizes(const pr_sheet_column *column);
bool pr_column_holds_tens(const pr_sheet_column *column);

/* The columns as an option takes them, quoted for a shell: 'M,N'. The caller frees it. */
char *pr_columns_as_option(const GPtrArray *columns);

#endif
