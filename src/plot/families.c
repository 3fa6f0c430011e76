#include "plot/families.h"

#include "plot/caption.h"
#include "plot/shown_rows.h"
#include "results/x_columns.h"
#include <math.h>
#include <string.h>

enum { MOST_FAMILIES = 24, LEAST_CASES = 3, MOST_CASES = 48, MOST_LINES = 4, LONGEST_CASE = 16 };

typedef struct {
    GPtrArray *families, *cases; /* their names, each once */
    size_t bare;                 /* rows whose name has no case */
    size_t swept;                /* families that have a case */
} grid;

static void clear_grid(grid *names) {
    g_ptr_array_unref(names->families);
    g_ptr_array_unref(names->cases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(grid, clear_grid)

/* The one column that varies, apart from copies of it; -1 unless that is text. */
static int name_column(const pr_table *table) {
    int found = -1;
    for (size_t i = 0; i < table->x_count; i++) {
        if (!pr_x_varies(table, i)) {
            continue;
        }
        if (found >= 0 && !pr_x_are_equal(table, (size_t)found, i)) {
            return -1;
        }
        found = found < 0 ? (int)i : found;
    }
    for (size_t row = 0; found >= 0 && row < table->row_count; row++) {
        found = pr_table_x(table, row)[found]->kind == PR_TEXT ? found : -1;
    }
    return found;
}

/* NULL for a name that has none. */
static const char *case_of(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash && slash > name && slash[1] ? slash + 1 : NULL;
}

/* Adds the name if it is new. */
static guint place_of(GPtrArray *names, const char *name) {
    guint place = names->len;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &place)) {
        g_ptr_array_add(names, g_strdup(name));
    }
    return place;
}

static guint family_of(grid *names, const char *name) {
    const char *own = case_of(name);
    g_autofree char *family = g_strndup(name, own ? (size_t)(own - 1 - name) : strlen(name));
    return place_of(names->families, family);
}

static grid grid_of(const pr_table *table, size_t column) {
    grid names = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                  .bare = 0};
    for (size_t row = 0; row < table->row_count; row++) {
        const char *name = pr_table_x(table, row)[column]->text;
        if (case_of(name)) {
            family_of(&names, name);
            place_of(names.cases, case_of(name));
        }
    }
    names.swept = names.families->len;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *name = pr_table_x(table, row)[column]->text;
        family_of(&names, name);
        names.bare += !case_of(name);
    }
    return names;
}

static size_t count_letters(const char *text) {
    return strcspn(text, G_CSET_DIGITS);
}

/* The 17 of "d17"; NaN unless a number ends the case, and is its only one. */
static double number_of(const char *text) {
    const char *digits = text + count_letters(text);
    char *end = NULL;
    double number = g_ascii_strtod(digits, &end);
    return *digits && !*end ? number : NAN;
}

static bool are_numbered(const GPtrArray *cases) {
    const char *first = cases->pdata[0];
    bool found = true;
    for (guint i = 0; i < cases->len; i++) {
        const char *text = cases->pdata[i];
        found &= !isnan(number_of(text)) && count_letters(text) == count_letters(first) &&
                 strncmp(text, first, count_letters(first)) == 0;
    }
    return found;
}

static int by_number(const void *first, const void *second) {
    double a = number_of(*(char *const *)first);
    double b = number_of(*(char *const *)second);
    return (a > b) - (a < b);
}

/* A short list of words is better drawn as bars. */
static bool is_grid(const grid *names, size_t rows) {
    size_t cases = names->cases->len;
    bool fits = names->swept >= 2 && names->families->len <= MOST_FAMILIES &&
                cases >= LEAST_CASES && cases <= MOST_CASES;
    for (size_t i = 0; i < cases; i++) {
        fits &= g_utf8_strlen(names->cases->pdata[i], -1) <= LONGEST_CASE;
    }
    bool is_full = 4 * (rows - names->bare) >= 3 * names->swept * cases && 4 * names->bare <= rows;
    return fits && is_full && (rows > PR_FEW_ROWS || are_numbered(names->cases));
}

static bool may_have_families(const pr_table *table) {
    bool may = !table->version && table->looks.kind == PR_CHART_AUTO && !table->looks.is_speedup &&
               table->line_count <= MOST_LINES && table->row_count > 1 &&
               table->row_count <= (size_t)MOST_FAMILIES * (MOST_CASES + 1);
    for (size_t line = 0; may && line < table->line_count; line++) {
        may = !pr_table_is_guide(table, line);
    }
    return may;
}

static int by_curve(const void *first, const void *second) {
    const pr_position *a = first;
    const pr_position *b = second;
    return a->curve != b->curve ? (int)a->curve - (int)b->curve : (a->x > b->x) - (a->x < b->x);
}

/* A name with no case stands after the cases, and no line runs to it. */
static void place_rows(const pr_table *table, size_t column, grid *names, pr_x_axis *out) {
    for (guint row = 0; row < table->row_count; row++) {
        const char *name = pr_table_x(table, row)[column]->text;
        const char *own = case_of(name);
        guint family = out->division.tints.of_row[row] = family_of(names, name);
        pr_position at = {own ? place_of(names->cases, own) : names->cases->len, row,
                          .curve = 2 * family + !own};
        g_array_append_val(out->positions, at);
    }
    g_array_sort(out->positions, by_curve);
    out->division.tints.count = names->families->len;
    for (guint i = 0; i < names->families->len; i++) {
        g_ptr_array_add(out->division.tint_names, g_strdup(names->families->pdata[i]));
    }
}

bool pr_families_place(const pr_table *table, pr_figure *figure, pr_x_axis *out) {
    int column = may_have_families(table) ? name_column(table) : -1;
    if (column < 0) {
        return false;
    }
    g_auto(grid) names = grid_of(table, (size_t)column);
    if (!is_grid(&names, table->row_count)) {
        return false;
    }
    figure->is_unjoined = !are_numbered(names.cases);
    if (!figure->is_unjoined) {
        g_ptr_array_sort(names.cases, by_number);
    }
    *out = pr_x_axis_new(table);
    out->has_families = true;
    place_rows(table, (size_t)column, &names, out);
    for (guint i = 0; i < names.cases->len; i++) {
        g_ptr_array_add(figure->categories, g_strdup(names.cases->pdata[i]));
    }
    if (names.bare) {
        g_ptr_array_add(figure->categories, g_strdup("none"));
    }
    bool has_label = table->xlabel && *table->xlabel;
    figure->x = (pr_axis){PR_CATEGORY, .label = has_label ? g_strdup(table->xlabel)
                                                          : g_strconcat(table->x_names[column],
                                                                        ", after the slash", NULL)};
    figure->arrangement = table->line_count > 1 ? PR_MULTIPLES : PR_STACKED;
    return true;
}
