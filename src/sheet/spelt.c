#include "sheet/spelt.h"

#include "sheet/cell.h"
#include <string.h>

typedef struct {
    guint64 major, minor;
    double number;
} version;

typedef struct {
    const char *const *cells;
    size_t count;
    bool is_named; /* as a version or a commit */
} listing;

/* The digits after the point of "1.10", or none for "2". NULL for what is no version, as "0.05". */
static const char *minor_of(const char *cell) {
    static const char digits[] = "0123456789";
    const char *end = cell + strspn(cell, digits);
    const char *minor = end + (*end == '.');
    bool padded = minor[0] == '0' && minor[1];
    return end > cell && !minor[strspn(minor, digits)] && !padded ? minor : NULL;
}

/* Programs print decimals all to one length, or with no zero at the end. */
static bool is_written_as_versions(const listing *list) {
    bool telling = list->is_named;
    bool varied = false;
    size_t length = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *minor = minor_of(list->cells[i]);
        if (!minor) {
            return false;
        }
        varied |= i > 0 && strlen(minor) != length;
        length = strlen(minor);
        telling |= length > 1 && minor[length - 1] == '0';
    }
    return varied && telling;
}

/* Each different cell, in the file's order. */
static GArray *versions_of(const listing *list) {
    GArray *versions = g_array_new(FALSE, FALSE, sizeof(version));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->count; i++) {
        const char *cell = list->cells[i];
        if (g_hash_table_add(seen, (char *)cell)) {
            version each = {g_ascii_strtoull(cell, NULL, 10),
                            g_ascii_strtoull(minor_of(cell), NULL, 10), g_ascii_strtod(cell, NULL)};
            g_array_append_val(versions, each);
        }
    }
    return versions;
}

static bool numbers_run(const GArray *versions, double direction) {
    const version *items = (const version *)versions->data;
    for (guint i = 1; i < versions->len; i++) {
        if (direction * (items[i].number - items[i - 1].number) <= 0) {
            return false;
        }
    }
    return true;
}

static int earlier_first(const void *first, const void *second) {
    const version *a = first;
    const version *b = second;
    return a->major != b->major ? (a->major > b->major) - (a->major < b->major)
                                : (a->minor > b->minor) - (a->minor < b->minor);
}

/* 3.9 and then 3.10, which as numbers would merely fall. */
static bool is_one_step_up(const GArray *versions) {
    const version *items = (const version *)versions->data;
    return versions->len == 2 && items[0].major > 0 && items[0].major == items[1].major &&
           items[0].minor < items[1].minor && items[0].number > items[1].number;
}

static bool holds_versions(const listing *list) {
    if (!is_written_as_versions(list)) {
        return false;
    }
    g_autoptr(GArray) versions = versions_of(list);
    if (is_one_step_up(versions)) {
        return true;
    }
    if (numbers_run(versions, 1) || numbers_run(versions, -1)) {
        return false;
    }
    g_array_sort(versions, earlier_first);
    return !numbers_run(versions, 1);
}

/* True for a number that would be written back in another way: 1.10, 0412345, 12e45. Six decimals
 * are pandas's, and nobody's spelling. */
static bool is_respelt_as(const char *cell, bool as_integer) {
    pr_digits digits;
    if (!pr_digits_parse(cell, &digits) || digits.last_place == -6) {
        return false;
    }
    g_autoptr(pr_value) value = pr_cell_x(cell, as_integer);
    g_autofree char *written = pr_value_format(value);
    return !g_str_equal(written, cell);
}

static bool is_respelt(const char *cell) {
    return is_respelt_as(cell, false);
}

/* Version 2.0 is not written 2. */
static bool is_respelt_version(const char *cell) {
    return is_respelt_as(cell, true);
}

static bool is_word(const char *cell) {
    pr_digits digits;
    return !pr_cell_number(cell, &digits) && !pr_cell_is_gap(cell);
}

static bool is_hash(const char *cell) {
    size_t length = strspn(cell, "0123456789abcdef");
    return length >= 7 && !cell[length];
}

static bool any_cell(const listing *list, bool (*is)(const char *cell)) {
    for (size_t i = 0; i < list->count; i++) {
        if (is(list->cells[i])) {
            return true;
        }
    }
    return false;
}

/* Short hashes can happen to have digits and an e alone. */
static bool holds_hashes(const listing *list) {
    bool has_letter = false;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_hash(list->cells[i])) {
            return false;
        }
        has_letter |= strchr(list->cells[i], 'e') != NULL;
    }
    return has_letter;
}

static bool names_versions(const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
    return g_regex_match_simple("version|release|commit|\\b(ver|hash|sha1?|rev|revision|tag)$",
                                words, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool pr_cells_keep_spelling(const char *name, const char *const *cells, size_t count) {
    listing list = {cells, count, names_versions(name)};
    if (holds_versions(&list)) {
        return true;
    }
    bool are_names = list.is_named || holds_hashes(&list) || any_cell(&list, is_word);
    return are_names && any_cell(&list, list.is_named ? is_respelt_version : is_respelt);
}

bool pr_column_keeps_spelling(const pr_sheet *sheet, size_t column) {
    g_autofree const char **cells = g_new(const char *, sheet->row_count);
    for (size_t row = 0; row < sheet->row_count; row++) {
        cells[row] = pr_sheet_cell(sheet, row, column);
    }
    return pr_cells_keep_spelling(sheet->names[column], cells, sheet->row_count);
}
