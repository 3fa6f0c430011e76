/* A CSV file as a clean one would be: a header and rows of cells, with plain numbers. Titles, empty
 * rows and columns, and the locale's delimiter and decimal mark are dealt with here, for every
 * layout. For this folder only. */
#ifndef PR_SHEET_SHEET_H
#define PR_SHEET_SHEET_H

#include "sheet/csv_split.h"
#include "sheet/digits.h"
#include "sheet/input_file.h"

typedef struct {
    const char *path;
    /* All different: a second "Noise" is "Noise (2)". Only the first may be empty. Ends with NULL.
     */
    const char **names;
    size_t *first_of_name; /* for each column, the first that the file gives the same name */
    GStringChunk *made_names;
    size_t column_count;
    size_t row_count; /* at least 1 */
    int header_line;
    pr_csv_records records; /* the rows */
    size_t *places;         /* where each column is in a record */
} pr_sheet;

/* Writes over `text`, which must outlive the sheet and has a NUL after its `size` bytes. */
pr_sheet *pr_sheet_parse(char *text, size_t size, const pr_input_file *input, GError **error);
/* The same for a table that a reader of another format made with pr_sheet_append_cell: the header
 * on its first line, which is `first_line` of the file. `csv` must outlive the sheet. */
pr_sheet *pr_sheet_parse_made(GString *csv, int first_line, const pr_input_file *input,
                              GError **error);
/* Appends a cell and the comma after it. Line ends in it become spaces. */
void pr_sheet_append_cell(GString *csv, const char *text);
void pr_sheet_free(pr_sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_sheet, pr_sheet_free)

/* Never NULL. It may still have the escape of cell.h. */
static inline const char *pr_sheet_cell(const pr_sheet *sheet, size_t row, size_t column) {
    return pr_csv_records_cell(&sheet->records, pr_csv_records_at(&sheet->records, row),
                               sheet->places[column]);
}

static inline pr_origin pr_sheet_at(const pr_sheet *sheet, size_t row) {
    return (pr_origin){sheet->path, pr_csv_records_at(&sheet->records, row)->line, 0};
}

/* A column's index, or -1. A name that differs only in case does if none is exact. */
int pr_sheet_find(const pr_sheet *sheet, const char *name);
/* True if it has all of these columns; the list ends with NULL. */
bool pr_sheet_has(const pr_sheet *sheet, const char *const *names);
/* The same for a name that the user gave with `option`, with a message if there is none. */
int pr_sheet_need(const pr_sheet *sheet, const char *name, const char *option, GError **error);

/* What the digits of a column's cells say of its rounding. Starts as all zero. */
typedef struct {
    bool seen;
    int finest_place;
    int most_digits;
} pr_rounding;

void pr_rounding_note(pr_rounding *rounding, const pr_digits *digits);

/* The unit of the last printed digit; 0 where cells were printed in full. */
double pr_rounding_step(const pr_rounding *rounding);

/* A cell as a number: NaN for a gap, and an error for other text. `rounding` may be NULL. */
bool pr_sheet_number(const pr_sheet *sheet, size_t row, size_t column, double *number,
                     pr_rounding *rounding, GError **error);

/* The columns of a figure and of its band's edges; those are -1 where there is no band. */
typedef struct {
    int y, lower, upper;
} pr_figure_columns;

/* A row's point, which is skipped where its figure is a gap or not finite. */
bool pr_sheet_point(const pr_sheet *sheet, size_t row, pr_figure_columns columns, pr_point *point,
                    pr_rounding *rounding, GError **error);

/* Rewrites the rows' numbers with a decimal point and no thousands marks. For pr_sheet_parse. */
bool pr_sheet_make_numbers_plain(pr_sheet *sheet, const pr_input_file *input, GError **error);

#endif
