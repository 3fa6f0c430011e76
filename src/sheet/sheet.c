/* Finding the table in a file: its header, its rows and its columns. */
#include "sheet/sheet.h"

#include "base/stats.h"
#include "base/suggest.h"
#include "sheet/cell.h"
#include "sheet/spelling.h"
#include <string.h>

/* Records looked at to find the header. */
enum { SAMPLE = 200, TITLE_LINES = 30 };

typedef struct {
    size_t words, numbers, gaps;
} census;

static census take_census(const pr_csv_records *records, size_t index) {
    const pr_csv_record *record = pr_csv_records_at(records, index);
    census found = {0};
    for (size_t i = 0; i < record->filled; i++) {
        const char *cell = pr_csv_records_cell(records, record, i);
        pr_digits digits;
        bool number = pr_cell_number(cell, &digits) || pr_spelling_fits(cell, ',') ||
                      pr_spelling_fits(cell, '.');
        *(number ? &found.numbers : pr_cell_is_gap(cell) ? &found.gaps : &found.words) += 1;
    }
    return found;
}

/* The median length of the records after `index` that have more than one cell. */
static double length_after(const pr_csv_records *records, size_t index) {
    double lengths[SAMPLE];
    size_t count = 0;
    for (size_t i = index + 1; i < MIN(records->records->len, index + 1 + SAMPLE); i++) {
        lengths[count] = pr_csv_records_at(records, i)->filled;
        count += lengths[count] > 1;
    }
    return count ? pr_median(lengths, count) : 0;
}

/* True if one of the next few records has only words, and is longer than this one. */
static bool has_longer_header_below(const pr_csv_records *records, size_t index) {
    for (size_t i = index + 1; i < MIN(records->records->len, index + TITLE_LINES); i++) {
        if (pr_csv_records_at(records, i)->filled > pr_csv_records_at(records, index)->filled &&
            take_census(records, i).numbers == 0) {
            return true;
        }
    }
    return false;
}

/* A title has one cell, or is shorter than the table, or stands apart from a header below it. */
static bool is_title(const pr_csv_records *records, size_t index) {
    const pr_csv_record *record = pr_csv_records_at(records, index);
    size_t first = 0;
    while (!*pr_csv_records_cell(records, record, first)) {
        first++;
    }
    if (index + 1 == records->records->len) {
        return record->filled == 1;
    }
    const pr_csv_record *next = pr_csv_records_at(records, index + 1);
    census below = take_census(records, index + 1);
    if (first + 1 == record->filled) {
        bool over_index = first == 1 && next->filled == 2 && below.numbers > 0;
        return !over_index;
    }
    const char *start = pr_csv_records_cell(records, record, first);
    bool remark = *start == '#' || g_str_has_suffix(start, ":");
    bool set_apart = remark || next->line > record->line + 1;
    bool is_short = record->filled < length_after(records, index);
    if (set_apart && below.words == next->filled && next->filled >= record->filled) {
        return true;
    }
    return is_short && (remark || has_longer_header_below(records, index));
}

static bool same_cells(const pr_csv_records *records, const pr_csv_record *a,
                       const pr_csv_record *b) {
    for (size_t i = 0; a->filled == b->filled && i < a->filled; i++) {
        if (!g_str_equal(pr_csv_records_cell(records, a, i), pr_csv_records_cell(records, b, i))) {
            return false;
        }
    }
    return a->filled == b->filled;
}

/* A remark, a footnote, or a spreadsheet's row of totals under numbers. */
static bool is_aside(const pr_csv_records *records, size_t index, const pr_csv_record *row_above) {
    static const char *const totals[] = {"total",   "total:", "totals",  "grand total", "sum",
                                         "average", "mean",   "geomean", NULL};
    const pr_csv_record *record = pr_csv_records_at(records, index);
    const char *cell = pr_csv_records_cell(records, record, 0);
    if (g_ascii_isdigit(*cell)) {
        return false;
    }
    pr_digits digits;
    const char *above = row_above ? pr_csv_records_cell(records, row_above, 0) : "";
    bool under_number = pr_digits_parse(above, &digits) || pr_spelling_fits(above, ',');
    bool near_end = index + 3 >= records->records->len;
    if (record->width == 1 || (*cell == '#' && cell[1] == ' ' && under_number)) {
        return take_census(records, index).numbers == 0 || *cell == '#';
    }
    bool lacks_x = row_above && record->filled > 2 && !*pr_csv_records_cell(records, record, 1) &&
                   g_ascii_isgraph(*pr_csv_records_cell(records, row_above, 1)) &&
                   !g_ascii_isdigit(*pr_csv_records_cell(records, row_above, 1));
    g_autofree char *lower = near_end ? g_ascii_strdown(cell, -1) : NULL;
    bool is_prose = strchr(cell, ' ') != strrchr(cell, ' ') || strstr(cell, ": ");
    bool footnote = near_end && under_number && record->filled == 1 && is_prose;
    return footnote || (lower && (under_number || lacks_x) && g_strv_contains(totals, lower));
}

/* Leaves only the rows in `records`. */
static bool keep_rows(pr_sheet *sheet, size_t header_index, const pr_input_file *input,
                      GError **error) {
    pr_csv_records *records = &sheet->records;
    pr_csv_record header = *pr_csv_records_at(records, header_index);
    int aside_line = 0;
    int short_line = 0;
    for (size_t i = header_index + 1; i < records->records->len; i++) {
        pr_csv_record record = *pr_csv_records_at(records, i);
        const pr_csv_record *above =
            sheet->row_count ? pr_csv_records_at(records, sheet->row_count - 1) : NULL;
        if (same_cells(records, &record, &header)) {
            continue;
        }
        if (is_aside(records, i, above)) {
            aside_line = aside_line ? aside_line : record.line;
            continue;
        }
        if (record.filled > header.filled) {
            return pr_fail_at(error, pr_input_file_at(input, record.line),
                              "this row has %u cells and the header on line %d has %u; name every "
                              "column, and quote a cell that holds the delimiter",
                              record.filled, header.line, header.filled);
        }
        short_line = short_line || record.width >= header.filled ? short_line : record.line;
        g_array_index(records->records, pr_csv_record, sheet->row_count++) = record;
    }
    if (aside_line) {
        pr_input_file_note(input, "left out line %d and any like it: a remark or a total",
                           aside_line);
    }
    if (short_line) {
        pr_input_file_note(
            input,
            "line %d has fewer cells than the header; its last columns were taken as "
            "empty",
            short_line);
    }
    return sheet->row_count > 0 || pr_fail_at(error, pr_input_file_at(input, header.line),
                                              "there are no rows of results under the header");
}

static bool has_cells(const pr_sheet *sheet, size_t place) {
    for (size_t row = 0; row < sheet->row_count; row++) {
        if (*pr_csv_records_cell(&sheet->records, pr_csv_records_at(&sheet->records, row), place)) {
            return true;
        }
    }
    return false;
}

static void name_apart(pr_sheet *sheet) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint *repeats = g_new0(guint, sheet->column_count);
    sheet->first_of_name = g_new(size_t, sheet->column_count);
    sheet->made_names = g_string_chunk_new(256);
    for (size_t i = sheet->column_count; i-- > 0;) {
        g_hash_table_insert(firsts, (char *)sheet->names[i], GSIZE_TO_POINTER(i));
    }
    for (size_t i = 0; i < sheet->column_count; i++) {
        size_t first = GPOINTER_TO_SIZE(g_hash_table_lookup(firsts, sheet->names[i]));
        sheet->first_of_name[i] = first;
        while (first != i && g_hash_table_contains(firsts, sheet->names[i])) {
            g_autofree char *name =
                g_strdup_printf("%s (%u)", sheet->names[first], ++repeats[first] + 1);
            sheet->names[i] = g_string_chunk_insert(sheet->made_names, name);
        }
    }
}

static bool name_columns(pr_sheet *sheet, const pr_csv_record *header, GError **error) {
    pr_origin origin = {sheet->path, header->line, 0};
    sheet->names = g_new0(const char *, header->filled + 1);
    sheet->places = g_new0(size_t, header->filled);
    for (size_t place = 0; place < header->filled; place++) {
        const char *cell = pr_csv_records_cell(&sheet->records, header, place);
        if (!*cell && !has_cells(sheet, place)) {
            continue;
        }
        if (!*cell && sheet->column_count > 0) {
            return pr_fail_at(error, origin, "column %zu has cells but no name; name it",
                              place + 1);
        }
        sheet->names[sheet->column_count] = pr_cell_text(cell);
        sheet->places[sheet->column_count++] = place;
    }
    name_apart(sheet);
    return sheet->column_count >= 2 ||
           pr_fail_at(error, origin, "there is only one column; add one for x or for the results");
}

/* Units, or dashes where a column has none, and no figure. */
static bool is_second_header(const pr_csv_records *records, size_t index) {
    if (index + 1 >= records->records->len || take_census(records, index).numbers > 0) {
        return false;
    }
    const pr_csv_record *record = pr_csv_records_at(records, index);
    bool unit = false;
    for (size_t i = 1; i < record->filled; i++) {
        const char *cell = pr_csv_records_cell(records, record, i);
        unit |= pr_unit_find(cell) && !strpbrk(cell, "0123456789") &&
                g_ascii_isdigit(
                    *pr_csv_records_cell(records, pr_csv_records_at(records, index + 1), i));
    }
    return unit || (record->filled > 1 && take_census(records, index).words == 0);
}

static bool names_numbers(const pr_csv_records *records, size_t index, size_t place) {
    const char *name = pr_csv_records_cell(records, pr_csv_records_at(records, index), place);
    const char *below = pr_csv_records_cell(records, pr_csv_records_at(records, index + 1), place);
    return !pr_cell_is_gap(name) && (pr_spelling_fits(below, '.') || pr_spelling_fits(below, ','));
}

/* A row of results in the header's place: it has a measured figure, or one of its words comes again
 * in the same column. A header may name its lines 0.25 and 0.5, but has a word above numbers. */
static bool is_row_of_results(const pr_csv_records *records, size_t index) {
    const pr_csv_record *record = pr_csv_records_at(records, index);
    int most_digits = 0;
    bool recurs = false;
    for (size_t i = 0; i < record->filled; i++) {
        const char *cell = pr_csv_records_cell(records, record, i);
        pr_digits digits;
        bool is_number = pr_digits_parse(cell, &digits);
        if (!is_number && *cell && index + 1 < records->records->len &&
            names_numbers(records, index, i)) {
            return false;
        }
        if (is_number && !digits.is_integer) {
            most_digits = MAX(most_digits, digits.significant);
        }
        for (size_t k = index + 1;
             !is_number && *cell && k < MIN(records->records->len, index + SAMPLE); k++) {
            const pr_csv_record *other = pr_csv_records_at(records, k);
            recurs |= g_str_equal(cell, pr_csv_records_cell(records, other, i)) &&
                      !same_cells(records, record, other);
        }
    }
    return most_digits > 4 || (recurs && take_census(records, index).numbers > 0);
}

static bool find_table(pr_sheet *sheet, const pr_input_file *input, GError **error) {
    const pr_csv_records *records = &sheet->records;
    size_t index = 0;
    while (index < MIN(records->records->len, SAMPLE) && is_title(records, index)) {
        index++;
    }
    if (index == MIN(records->records->len, SAMPLE)) {
        return pr_fail_at(error, pr_input_file_at(input, 0), "%s",
                          index ? "no table was found: expected JSON, or a header and rows with "
                                  "commas, semicolons or tabs between the cells"
                                : "the file is empty; check the step that wrote it");
    }
    pr_csv_record header = *pr_csv_records_at(records, index);
    census kinds = take_census(records, index);
    sheet->header_line = header.line;
    if (kinds.numbers > 0 && kinds.words == 0 && *pr_csv_records_cell(records, &header, 0) &&
        !pr_cell_is_gap(pr_csv_records_cell(records, &header, 0))) {
        return pr_fail_at(error, pr_input_file_at(input, header.line),
                          "the table starts with numbers; add a header that names its columns");
    }
    if (kinds.numbers > 0 && is_row_of_results(records, index)) {
        return pr_fail_at(
            error, pr_input_file_at(input, header.line),
            "the table starts with a row of results; add a header that names its columns");
    }
    if (is_second_header(records, index + 1)) {
        return pr_fail_at(error,
                          pr_input_file_at(input, pr_csv_records_at(records, index + 1)->line),
                          "this looks like a second header row; remove it, and put any unit in the "
                          "column's name, as in 'Triton (ms)'");
    }
    return keep_rows(sheet, index, input, error) && name_columns(sheet, &header, error);
}

pr_sheet *pr_sheet_parse(char *text, size_t size, const pr_input_file *input, GError **error) {
    g_autoptr(pr_sheet) sheet = g_new0(pr_sheet, 1);
    sheet->path = input->path;
    bool parsed = pr_csv_records_cut(&sheet->records, text, size, input->path, error) &&
                  find_table(sheet, input, error) &&
                  pr_sheet_make_numbers_plain(sheet, input, error);
    return parsed ? g_steal_pointer(&sheet) : NULL;
}

pr_sheet *pr_sheet_parse_made(GString *csv, int first_line, const pr_input_file *input,
                              GError **error) {
    g_autoptr(pr_sheet) sheet = g_new0(pr_sheet, 1);
    pr_csv_records *records = &sheet->records;
    sheet->path = input->path;
    sheet->header_line = first_line;
    g_string_prepend(csv, "sep=,\n");
    if (!pr_csv_records_cut(records, csv->str, csv->len, input->path, error)) {
        return NULL;
    }
    if (records->records->len == 0 || pr_csv_records_at(records, 0)->line != 2) {
        pr_fail_at(error, pr_input_file_at(input, first_line),
                   "the table's columns have no names; name them");
        return NULL;
    }
    pr_csv_record header = *pr_csv_records_at(records, 0);
    for (guint i = 0; i < records->records->len; i++) {
        pr_csv_record *record = &g_array_index(records->records, pr_csv_record, i);
        record->line += first_line - 2;
        record->width = MAX(record->width, header.filled);
    }
    header.line = first_line;
    bool parsed = keep_rows(sheet, 0, input, error) && name_columns(sheet, &header, error) &&
                  pr_sheet_make_numbers_plain(sheet, input, error);
    return parsed ? g_steal_pointer(&sheet) : NULL;
}

void pr_sheet_append_cell(GString *csv, const char *text) {
    g_string_append(csv, *text ? "\"" : "");
    for (const char *c = text; *c; c++) {
        if (*c == '"') {
            g_string_append_c(csv, '"');
        }
        g_string_append_c(csv, *c == '\n' || *c == '\r' ? ' ' : *c);
    }
    g_string_append(csv, *text ? "\"," : ",");
}

void pr_sheet_free(pr_sheet *sheet) {
    pr_csv_records_clear(&sheet->records);
    g_free(sheet->names);
    g_free(sheet->places);
    g_free(sheet->first_of_name);
    g_clear_pointer(&sheet->made_names, g_string_chunk_free);
    g_free(sheet);
}

int pr_sheet_find(const pr_sheet *sheet, const char *name) {
    int loose = -1;
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (g_str_equal(sheet->names[i], name)) {
            return (int)i;
        }
        loose = loose < 0 && g_ascii_strcasecmp(sheet->names[i], name) == 0 ? (int)i : loose;
    }
    return loose;
}

bool pr_sheet_has(const pr_sheet *sheet, const char *const *names) {
    while (*names && pr_sheet_find(sheet, *names) >= 0) {
        names++;
    }
    return !*names;
}

int pr_sheet_need(const pr_sheet *sheet, const char *name, const char *option, GError **error) {
    int column = pr_sheet_find(sheet, name);
    if (column < 0) {
        g_autofree char *hint = pr_suggest(name, sheet->names);
        pr_fail_at(error, (pr_origin){sheet->path, sheet->header_line, 0},
                   "%s names '%s', which is not a column; %s", option, name, hint);
    }
    return column;
}
