/* A CSV with a row for each point, whose columns the options name. */
#include "sheet/cell.h"
#include "sheet/layouts.h"
#include "sheet/pivot.h"
#include "sheet/spelt.h"

typedef struct {
    const pr_sheet *sheet;
    bool *used;     /* for each column */
    GArray *x;      /* int: columns */
    GArray *chart;  /* likewise */
    int line, unit; /* -1 for none */
    pr_figure_columns figure;
    bool *holds_versions; /* for each x */
} layout;

static bool claim(layout *to, const char *name, const char *option, int *column, GError **error) {
    *column = name ? pr_sheet_need(to->sheet, name, option, error) : -1;
    if (*column < 0) {
        return !name;
    }
    if (to->used[*column]) {
        return pr_fail_at(error, (pr_origin){option, 0, 0},
                          "column '%s' is named twice; give each column one part", name);
    }
    return to->used[*column] = true;
}

static bool claim_all(layout *to, char **names, const char *option, GArray *columns,
                      GError **error) {
    for (int column = 0; names && *names; names++) {
        if (!claim(to, *names, option, &column, error)) {
            return false;
        }
        g_array_append_val(columns, column);
    }
    return true;
}

/* An option may be left out where a single column is left for it. */
static bool claim_last(layout *to, const char *option, int *column, GError **error) {
    size_t left = 0;
    for (size_t i = 0; i < to->sheet->column_count; i++) {
        if (!to->used[i] && *to->sheet->names[i]) {
            *column = (int)i;
            left++;
        }
    }
    if (left == 1) {
        return to->used[*column] = true;
    }
    g_autofree char *names = g_strjoinv(", ", (char **)to->sheet->names);
    return pr_fail_at(error, (pr_origin){to->sheet->path, to->sheet->header_line, 0},
                      "a long table needs %s too; its columns are %s", option, names);
}

static void claim_unit(layout *to) {
    static const char *const names[] = {"unit", "units", "metric_unit", "time_unit"};
    for (size_t i = 0; to->unit < 0 && i < G_N_ELEMENTS(names); i++) {
        to->unit = pr_sheet_find(to->sheet, names[i]);
    }
    if (to->unit >= 0) {
        to->used[to->unit] = true;
    }
}

static bool lay_out(layout *to, const pr_read_options *options, GError **error) {
    char **band = options->band;
    if (!claim_all(to, options->x, "--x", to->x, error) ||
        !claim_all(to, options->chart, "--chart", to->chart, error) ||
        !claim(to, options->line, "--line", &to->line, error) ||
        !claim(to, options->value, "--value", &to->figure.y, error) ||
        !claim(to, band ? band[0] : NULL, "--band", &to->figure.lower, error) ||
        !claim(to, band ? band[1] : NULL, "--band", &to->figure.upper, error)) {
        return false;
    }
    claim_unit(to);
    if (to->x->len == 0) {
        int column = 0;
        if (!claim_last(to, "--x", &column, error)) {
            return false;
        }
        g_array_append_val(to->x, column);
    }
    return to->figure.y >= 0 || claim_last(to, "--value", &to->figure.y, error);
}

static const char *text_at(const layout *from, size_t row, int column) {
    return column < 0 ? "" : pr_cell_text(pr_sheet_cell(from->sheet, row, (size_t)column));
}

/* Text is taken as it is; a number goes with its column's name, as it says nothing alone. */
static char *chart_name(const layout *from, size_t row, const char *stem) {
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < from->chart->len; i++) {
        int column = g_array_index(from->chart, int, i);
        g_autoptr(pr_value) value =
            pr_cell_x(pr_sheet_cell(from->sheet, row, (size_t)column), true);
        g_string_append(name, i ? "-" : "");
        if (value->kind != PR_TEXT || !*value->text) {
            g_string_append_printf(name, "%s=", from->sheet->names[column]);
        }
        pr_value_append(name, value);
    }
    return g_string_free(g_string_append(name, name->len ? "" : stem), FALSE);
}

/* Columns that count or date repetitions, and other figures, may differ between repetitions. */
static bool may_differ(const layout *from, size_t column, const char *a, const char *b) {
    static const char *const names[] = {"",           "run",   "run_id",    "rep",       "repeat",
                                        "repetition", "round", "trial",     "iteration", "sample",
                                        "seed",       "date",  "timestamp", NULL};
    g_autofree char *name = g_ascii_strdown(from->sheet->names[column], -1);
    g_autoptr(pr_value) first = pr_cell_x(a, true);
    g_autoptr(pr_value) second = pr_cell_x(b, true);
    pr_digits digits;
    bool figure = pr_digits_parse(b, &digits) && second->kind == PR_FLOAT && digits.significant > 2;
    return g_strv_contains(names, name) || pr_value_equal(first, second) || figure;
}

/* Two rows with one key are repetitions only if no other column says that they are different. */
static bool check_repeat(const layout *from, size_t earlier, size_t row, GError **error) {
    const pr_sheet *sheet = from->sheet;
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (!from->used[i] &&
            !may_differ(from, i, pr_sheet_cell(sheet, earlier, i), pr_sheet_cell(sheet, row, i))) {
            return pr_fail_at(error, pr_sheet_at(sheet, row),
                              "this row has the x and line of line %d but another '%s'; name that "
                              "column with --x, --line or --chart, or call it 'run' if the rows "
                              "are repetitions",
                              pr_sheet_at(sheet, earlier).line, sheet->names[i]);
        }
    }
    return true;
}

static bool read_row(const layout *from, size_t row, const char *const *x_names, pr_pivot *pivot,
                     GHashTable *seen, const pr_input_file *input, GError **error) {
    const char *value_name = from->sheet->names[from->figure.y];
    const char *line = from->line < 0 ? value_name : text_at(from, row, from->line);
    const char *unit = text_at(from, row, from->unit);
    g_autofree char *name = chart_name(from, row, input->stem);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GPtrArray) x = pr_values_new();
    g_string_printf(key, "%s\xFF%s\xFF%s", name, unit, line);
    for (guint i = 0; i < from->x->len; i++) {
        const char *cell = pr_sheet_cell(from->sheet, row, (size_t)g_array_index(from->x, int, i));
        if (!*line || (!*cell && from->x->len == 1)) {
            return pr_fail_at(error, pr_sheet_at(from->sheet, row),
                              "the %s is empty here; fill it in, or remove the row",
                              *line ? "x" : "line's name");
        }
        g_ptr_array_add(x, from->holds_versions[i] ? pr_value_text(cell) : pr_cell_x(cell, true));
        pr_value_append(g_string_append_c(key, '\xFF'), x->pdata[i]);
    }
    void *earlier = NULL;
    if (!g_hash_table_lookup_extended(seen, key->str, NULL, &earlier)) {
        g_hash_table_insert(seen, g_strdup(key->str), GSIZE_TO_POINTER(row));
    } else if (!check_repeat(from, GPOINTER_TO_SIZE(earlier), row, error)) {
        return false;
    }
    pr_table *heading = NULL;
    pr_pivot_chart *chart =
        pr_pivot_chart_for(pivot, name, x_names, (const char *[]){unit, NULL}, &heading);
    if (heading) {
        heading->ylabel = g_strdup(*unit ? unit : pr_unit_find(value_name) ? value_name : NULL);
    }
    return pr_pivot_add_row(chart, line, (pr_value **)x->pdata, from->sheet, row, from->figure,
                            error);
}

bool pr_long_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    g_autofree bool *used = g_new0(bool, sheet->column_count);
    g_autoptr(GArray) x = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) chart = g_array_new(FALSE, FALSE, sizeof(int));
    layout from = {.sheet = sheet, .used = used, .x = x, .chart = chart, .unit = -1};
    if (!lay_out(&from, input->options, error)) {
        return false;
    }
    g_autofree const char **x_names = g_new0(const char *, x->len + 1);
    g_autofree bool *holds_versions = g_new(bool, x->len);
    from.holds_versions = holds_versions;
    for (guint i = 0; i < x->len; i++) {
        x_names[i] = sheet->names[g_array_index(x, int, i)];
        holds_versions[i] = pr_column_keeps_spelling(sheet, (size_t)g_array_index(x, int, i));
    }
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = 0; row < sheet->row_count; row++) {
        if (!read_row(&from, row, x_names, pivot, seen, input, error)) {
            return false;
        }
    }
    return pr_pivot_finish(pivot, input, false, error);
}
