/* The numbers in a sheet: which decimal mark they use, and reading them. */
#include "sheet/sheet.h"

#include "results/convert.h"
#include "sheet/cell.h"
#include "sheet/spelling.h"
#include <math.h>
#include <string.h>

/* What a column's cells show. 1.5 and 1,000.5 can only have a point, 1,5 only a comma; 1.234 and
 * 1,234 can have either. */
typedef struct {
    bool point, comma;
    const char *doubtful;
    size_t doubtful_row;
} evidence;

static evidence weigh_column(const pr_sheet *sheet, size_t column) {
    evidence found = {0};
    for (size_t row = 0; row < sheet->row_count; row++) {
        const char *cell = pr_sheet_cell(sheet, row, column);
        bool marked = strpbrk(cell, ".,") != NULL;
        bool point = marked && pr_spelling_fits(cell, '.');
        bool comma = marked && pr_spelling_fits(cell, ',');
        if (point && comma &&
            (!found.doubtful || (strchr(cell, ',') && !strchr(found.doubtful, ',')))) {
            found.doubtful = cell;
            found.doubtful_row = row;
        }
        /* Where commas are the delimiter, a lone point is a decimal point. */
        found.point |= point && (!comma || (sheet->records.delimiter == ',' && strchr(cell, '.')));
        found.comma |= comma && !point;
    }
    return found;
}

/* The column's decimal mark, or 0 if nothing settles it. */
static char choose_mark(const evidence *column, const evidence *file, char delimiter) {
    if (delimiter == ',' && file->point) {
        return '.';
    }
    if (column->point || column->comma) {
        return column->point ? '.' : ',';
    }
    if (file->point != file->comma) {
        return file->point ? '.' : ',';
    }
    if (!column->doubtful) {
        return '.';
    }
    bool has_comma = strchr(column->doubtful, ',') != NULL;
    if (file->point || has_comma != (delimiter == ';')) {
        return 0;
    }
    return has_comma ? ',' : '.';
}

static void make_column_plain(pr_sheet *sheet, size_t column, char mark,
                              const pr_input_file *input) {
    bool grouped = false;
    for (size_t row = 0; row < sheet->row_count; row++) {
        char *cell = (char *)pr_sheet_cell(sheet, row, column);
        grouped |= pr_spelling_fits(cell, mark) && pr_spelling_make_plain(cell, mark);
    }
    if (grouped) {
        pr_input_file_note(input, "read column '%s' with thousands marks and a decimal %s",
                           sheet->names[column], mark == '.' ? "point" : "comma");
    }
}

/* Most large files have commas between cells and nothing but plain numbers in them. */
static bool is_plain(const pr_sheet *sheet) {
    const pr_csv_records *records = &sheet->records;
    size_t start = g_array_index(records->cells, uint32_t, pr_csv_records_at(records, 0)->first);
    for (const char *mark = ",' \xC2\xE2"; *mark; mark++) {
        if (memchr(records->text + start, *mark, records->size - start)) {
            return false;
        }
    }
    return records->delimiter == ',';
}

bool pr_sheet_make_numbers_plain(pr_sheet *sheet, const pr_input_file *input, GError **error) {
    if (is_plain(sheet)) {
        return true;
    }
    g_autofree evidence *columns = g_new0(evidence, sheet->column_count);
    evidence file = {0};
    for (size_t i = 0; i < sheet->column_count; i++) {
        columns[i] = weigh_column(sheet, i);
        file.point |= columns[i].point;
        file.comma |= columns[i].comma;
    }
    for (size_t i = 0; i < sheet->column_count; i++) {
        char mark = choose_mark(&columns[i], &file, sheet->records.delimiter);
        if (!mark) {
            return pr_fail_at(error, pr_sheet_at(sheet, columns[i].doubtful_row),
                              "'%s' in column '%s' may have a decimal mark or a thousands mark; "
                              "save the file with commas between cells, decimal points and no "
                              "thousands marks",
                              columns[i].doubtful, sheet->names[i]);
        }
        make_column_plain(sheet, i, mark, input);
    }
    return true;
}

void pr_rounding_note(pr_rounding *rounding, const pr_digits *digits) {
    rounding->finest_place =
        rounding->seen ? MIN(rounding->finest_place, digits->last_place) : digits->last_place;
    rounding->most_digits = MAX(rounding->most_digits, digits->significant);
    rounding->seen = true;
}

double pr_rounding_step(const pr_rounding *rounding) {
    bool in_full = rounding->most_digits >= 15 || abs(rounding->finest_place) > 300;
    return rounding->seen && !in_full ? pow(10, rounding->finest_place) : 0;
}

bool pr_sheet_number(const pr_sheet *sheet, size_t row, size_t column, double *number,
                     pr_rounding *rounding, GError **error) {
    const char *cell = pr_sheet_cell(sheet, row, column);
    pr_digits digits;
    /* A spreadsheet may hold a number as text, which it marks as our escape does. */
    if (!pr_cell_number(cell + (*cell == '\''), &digits)) {
        *number = NAN;
        return pr_cell_is_gap(cell) ||
               pr_fail_at(error, pr_sheet_at(sheet, row),
                          "'%s' in column '%s' is not a number; correct it or empty the cell, or "
                          "if that column is an x, name the x columns with --x, or if it names the "
                          "lines, give it with --line",
                          cell, sheet->names[column]);
    }
    *number = digits.number;
    if (rounding && isfinite(digits.number)) {
        pr_rounding_note(rounding, &digits);
    }
    return true;
}

bool pr_sheet_point(const pr_sheet *sheet, size_t row, pr_figure_columns columns, pr_point *point,
                    pr_rounding *rounding, GError **error) {
    *point = pr_point_empty(PR_OK);
    if (!pr_sheet_number(sheet, row, (size_t)columns.y, &point->y, rounding, error)) {
        return false;
    }
    if (columns.lower >= 0 &&
        !(pr_sheet_number(sheet, row, (size_t)columns.lower, &point->y_min, NULL, error) &&
          pr_sheet_number(sheet, row, (size_t)columns.upper, &point->y_max, NULL, error))) {
        return false;
    }
    const char *cell = pr_sheet_cell(sheet, row, (size_t)columns.y);
    if (isinf(point->y) || (isnan(point->y) && g_ascii_strcasecmp(cell, "oom") == 0)) {
        g_autofree char *message = g_strdup_printf("the file has %s here", cell);
        pr_point_fail(point, PR_SKIPPED, message);
    } else if (isnan(point->y)) {
        *point = pr_point_empty(PR_SKIPPED);
    }
    pr_point_sort_band(point);
    return true;
}
