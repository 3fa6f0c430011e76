/* What each column's name and cells are, before any has a role. */
#include "roles/steps.h"

#include "sheet/cell.h"
#include <math.h>
#include <string.h>

/* Of a column whose name leaves no doubt, only so many cells are looked at before it is read. */
enum { ENOUGH_ROWS = 1000 };
/* How many of a name's opening brackets are tried as the start of its label. */
enum { MOST_BRACKETS = 8 };

/* What the cells with units show of their decimal mark, and the words that stand for figures. */
typedef struct {
    bool point, comma, doubtful;
    size_t outcomes;
} evidence;

static void free_column(void *data) {
    pr_sheet_column *column = data;
    pr_heading_clear(&column->heading);
    g_free(column->ditto_rows);
    g_free(column);
}

static void count_number(pr_cell_counts *cells, pr_digits digits, const char *cell) {
    cells->numbers++;
    cells->whole += digits.number == trunc(digits.number);
    cells->negatives += digits.number < 0;
    cells->integers += digits.is_integer;
    for (size_t end = digits.significant > cells->most_digits ? strlen(cell) : 0;
         end > 0 && digits.significant > cells->most_digits && cell[--end] == '0';) {
        digits.significant--;
    }
    cells->most_digits = MAX(cells->most_digits, digits.significant);
}

/* "64 KB" is a setting, unless the column is one of memory. */
static bool count_figure(pr_sheet_column *column, const char *cell, evidence *seen) {
    pr_figure_cell with_point;
    pr_figure_cell with_comma;
    bool point = pr_figure_cell_parse(cell, '.', &with_point);
    bool comma = strchr(cell, ',') && pr_figure_cell_parse(cell, ',', &with_comma);
    const pr_figure_cell *figure = point ? &with_point : &with_comma;
    bool is_memory = column->heading.quantity.kind == PR_NAMES_OTHER;
    if (!(point || comma) || (figure->unit && figure->unit->quantity == PR_SIZE && !is_memory)) {
        return false;
    }
    seen->point |= point && !comma && strpbrk(cell, ".,");
    seen->comma |= comma && !point;
    /* A comma in a remark, as in "12 (cold, once)", leaves nothing open. */
    seen->doubtful |= point && comma &&
                      (with_point.digits.number != with_comma.digits.number ||
                       islessgreater(with_point.deviation, with_comma.deviation));
    count_number(&column->cells, figure->digits, "");
    column->cells.deviations += !isnan(figure->deviation);
    if (!*column->cells.suffix) {
        g_strlcpy(column->cells.suffix, figure->suffix, sizeof column->cells.suffix);
    }
    return true;
}

static void count_cell(pr_sheet_column *column, const char *cell, evidence *seen) {
    pr_digits digits;
    bool is_number = pr_cell_number(cell, &digits);
    if (is_number && isfinite(digits.number)) {
        count_number(&column->cells, digits, cell);
    } else if (is_number || pr_cell_is_gap(cell)) {
        column->cells.gaps++;
    } else if (!count_figure(column, cell, seen)) {
        column->cells.texts++;
        seen->outcomes += pr_cell_outcome(cell) >= PR_SAYS_SKIPPED;
    }
}

/* "12.5 ms" says what the figures are as well as a name does. */
static void take_suffix(pr_sheet_column *column) {
    const char *suffix = column->cells.suffix;
    pr_heading *heading = &column->heading;
    if (!*suffix || heading->unit || column->cells.texts > 0) {
        return;
    }
    g_auto(pr_heading) said = pr_heading_read(g_str_equal(suffix, "x") ? "ratio" : suffix, false);
    if (heading->quantity.kind != PR_NAMES_DERIVED && !(said.quantity.kind == PR_NAMES_SIZE)) {
        heading->quantity = said.quantity;
    }
    heading->unit = g_str_equal(suffix, "x") ? NULL : g_strdup(suffix);
}

static void count_cells(pr_sheet_column *column, size_t rows) {
    evidence seen = {0};
    for (size_t row = 0; row < rows; row++) {
        count_cell(column, pr_column_cell(column, row), &seen);
    }
    pr_cell_counts *cells = &column->cells;
    cells->mark = seen.comma && !seen.point ? ',' : seen.doubtful && !seen.point ? '\0' : '.';
    /* Among figures, FAILED stands for one. */
    if (seen.outcomes == cells->texts && (cells->numbers > 0 || column->heading.unit)) {
        cells->gaps += cells->texts;
        cells->texts = 0;
    }
    take_suffix(column);
}

static pr_sheet_column *find_edge(GHashTable *columns, const char *name, const char *suffix,
                                  const char *tail) {
    g_autofree char *header = g_strconcat(name, suffix, tail, NULL);
    pr_sheet_column *edge = g_hash_table_lookup(columns, header);
    g_autofree char *capitals = g_ascii_strup(header, -1);
    return edge || strpbrk(name, "abcdefghijklmnopqrstuvwxyz")
               ? edge
               : g_hash_table_lookup(columns, capitals);
}

/* Looks for NAME-min TAIL and NAME-max TAIL further right, as Triton and we write them. */
static bool claim_band(pr_sheet_column *column, GHashTable *columns, const char *name) {
    const char *header = column->heading.header;
    const char *tail = header + MIN(strlen(name), strlen(header));
    pr_sheet_column *lower = find_edge(columns, name, "-min", tail);
    pr_sheet_column *upper = find_edge(columns, name, "-max", tail);
    if (!lower || !upper || lower->index <= column->index || upper->index <= column->index) {
        return false;
    }
    column->lower = lower;
    column->upper = upper;
    pr_column_decide(lower, PR_ROLE_SPREAD, "the lower edge");
    pr_column_decide(upper, PR_ROLE_SPREAD, "the upper edge");
    return true;
}

/* A label may have a stray bracket, as in "A (a) time)", so that its start is not known. */
static void claim_band_before_brackets(pr_sheet_column *column, GHashTable *columns) {
    const char *header = column->heading.header;
    const char *open = strstr(header, " (");
    for (int tries = 0; open && !column->lower && tries < MOST_BRACKETS; tries++) {
        g_autofree char *name = g_strndup(header, (size_t)(open - header));
        claim_band(column, columns, name);
        open = strstr(open + 1, " (");
    }
}

static void pair_bands(GPtrArray *columns) {
    g_autoptr(GHashTable) by_header = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < columns->len; i++) {
        pr_sheet_column *column = columns->pdata[i];
        g_hash_table_insert(by_header, (char *)column->heading.header, column);
    }
    for (guint i = 1; i < columns->len; i++) {
        pr_sheet_column *column = columns->pdata[i];
        const char *header = column->heading.header;
        if (column->role || claim_band(column, by_header, column->heading.name)) {
            continue;
        }
        if (claim_band(column, by_header, header)) {
            /* "A (x)-min" shows that the brackets belong to the line's name. */
            pr_heading_clear(&column->heading);
            column->heading = pr_heading_read(header, true);
        } else {
            claim_band_before_brackets(column, by_header);
        }
    }
}

GPtrArray *pr_roles_survey(const pr_sheet *sheet) {
    GPtrArray *columns = g_ptr_array_new_with_free_func(free_column);
    for (size_t i = 0; i < sheet->column_count; i++) {
        pr_sheet_column *column = g_new(pr_sheet_column, 1);
        *column = (pr_sheet_column){sheet, i, pr_heading_read(sheet->names[i], false), .role = 0};
        g_ptr_array_add(columns, column);
    }
    pair_bands(columns);
    for (size_t i = 0; i < sheet->column_count; i++) {
        pr_sheet_column *column = columns->pdata[i];
        bool is_banded = column->role || column->lower;
        count_cells(column, is_banded ? MIN(sheet->row_count, ENOUGH_ROWS) : sheet->row_count);
    }
    return columns;
}
