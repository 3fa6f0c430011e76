#include "report/terminal.h"

#include "plot/caption.h"
#include "plot/numeral.h"
#include "report/findings.h"
#include "report/grid.h"
#include "report/sentence.h"
#include "results/view.h"
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 1000, SHORTENED_ROWS = 40, MOST_MESSAGE_LINES = 40, WIDTH = 100 };

/* Besides the controls, those that reorder or break the text around them. */
static bool is_unsafe(gunichar letter) {
    return g_unichar_iscntrl(letter) || (letter >= 0x2028 && letter <= 0x202E) ||
           (letter >= 0x2066 && letter <= 0x2069);
}

void pr_terminal_text(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (is_unsafe(letter)) {
            g_string_append_printf(out, letter < 0x100 ? "\\x%02x" : "\\u%04x", letter);
        } else {
            g_string_append_unichar(out, letter);
        }
    }
}

static size_t width_of(const char *text) {
    g_autoptr(GString) shown = g_string_new(NULL);
    pr_terminal_text(shown, text);
    size_t width = 0;
    for (const char *c = shown->str; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + (size_t)g_unichar_iswide(letter);
    }
    return width;
}

static void end_line(GString *out) {
    while (out->len && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append_c(out, '\n');
}

void pr_terminal_columns(GString *out, const GPtrArray *cells, size_t column_count,
                         const bool *left) {
    g_autofree size_t *widths = g_new0(size_t, column_count);
    for (guint i = 0; i < cells->len; i++) {
        size_t width = width_of(cells->pdata[i]);
        widths[i % column_count] = MAX(widths[i % column_count], width);
    }
    for (guint i = 0; i < cells->len; i++) {
        size_t column = i % column_count;
        int room = (int)(widths[column] - width_of(cells->pdata[i]));
        int before = left && left[column] ? 0 : room;
        g_string_append_printf(out, "%*s", before + (column ? 2 : 0), "");
        pr_terminal_text(out, cells->pdata[i]);
        g_string_append_printf(out, "%*s", room - before, "");
        if (column + 1 == column_count) {
            end_line(out);
        }
    }
}

static bool has_doubts(const pr_table *table, const pr_grid_column *column) {
    for (size_t row = 0; column->kind == PR_COLUMN_VALUE && row < table->row_count; row++) {
        const pr_point *point = pr_table_point(table, row, column->index);
        if (point->flags || pr_point_detail(point)->unmet) {
            return true;
        }
    }
    return false;
}

static void append_grid(GString *out, const pr_table *table, bool bands) {
    g_autoptr(GArray) array = pr_grid_columns(table);
    const pr_grid_column *columns = (pr_grid_column *)array->data;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_autofree bool *left = g_new0(bool, 2 * (size_t)array->len);
    g_autofree bool *banded = g_new0(bool, array->len);
    g_autofree const char **unmarked = g_new(const char *, array->len);
    for (guint i = 0; i < array->len; i++) {
        left[cells->len] = columns[i].is_text;
        unmarked[i] = has_doubts(table, &columns[i]) ? " " : "";
        g_ptr_array_add(cells, g_strconcat(columns[i].title, unmarked[i], NULL));
        banded[i] = bands && columns[i].kind == PR_COLUMN_VALUE &&
                    pr_table_has_band(table, columns[i].index);
        if (banded[i]) {
            left[cells->len] = true;
            g_ptr_array_add(cells, g_strdup(""));
        }
    }
    size_t count = cells->len;
    size_t most = table->row_count > MOST_ROWS ? SHORTENED_ROWS : MOST_ROWS;
    for (size_t row = 0, next = 0; row < table->row_count; row = next) {
        for (guint i = 0; i < array->len; i++) {
            g_auto(pr_cell) cell = pr_grid_cell(table, &columns[i], row);
            g_ptr_array_add(cells, g_strconcat(cell.text, cell.doubts ? "*" : unmarked[i], NULL));
            if (banded[i]) {
                g_ptr_array_add(cells,
                                cell.band ? g_strdup_printf("(%s)", cell.band) : g_strdup(""));
            }
        }
        next = pr_grid_next_row(table, row, most);
        for (size_t i = 0; next != row + 1 && i < count; i++) {
            g_ptr_array_add(cells, g_strdup(i ? "" : "..."));
        }
    }
    pr_terminal_columns(out, cells, count, left);
    if (table->row_count > most) {
        g_string_append_printf(out, "%zu of %zu rows; the CSV has all\n", most, table->row_count);
    }
}

/* The bands are shown where they leave the table narrow enough not to wrap. */
static void append_fitting_grid(GString *out, const pr_table *table) {
    g_autoptr(GString) wide = g_string_new(NULL);
    append_grid(wide, table, true);
    g_auto(GStrv) lines = g_strsplit(wide->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (width_of(*line) > WIDTH) {
            append_grid(out, table, false);
            return;
        }
    }
    g_string_append(out, wide->str);
}

static void append_line(GString *out, const char *indent, const char *text) {
    if (*text) {
        pr_terminal_text(g_string_append(out, indent), text);
        end_line(out);
    }
}

static void append_reading(GString *out, const pr_table *table, size_t line,
                           const pr_detail_column *reading) {
    double least = NAN;
    double most = NAN;
    for (size_t row = 0; row < table->row_count; row++) {
        const pr_detail *detail = pr_table_point(table, row, line)->detail;
        if (detail) {
            least = fmin(least, reading->read(detail));
            most = fmax(most, reading->read(detail));
        }
    }
    if (isnan(least)) {
        return;
    }
    pr_numeral from = pr_numeral_short(least, 3);
    pr_numeral to = pr_numeral_short(most, 3);
    pr_append_item(out, "; ", "%s %s", reading->title, from.text);
    if (!g_str_equal(from.text, to.text)) {
        g_string_append_printf(out, " to %s", to.text);
    }
    bool spaced = *reading->unit && *reading->unit != '%';
    g_string_append_printf(out, "%s%s", spaced ? " " : "", reading->unit);
}

static void append_summary(GString *out, const pr_table *table, size_t line) {
    g_autofree char *speedup = pr_speedup_summary(table, line);
    g_autoptr(GString) readings = g_string_new(NULL);
    for (const pr_detail_column *reading = pr_detail_columns; reading->title; reading++) {
        if (reading->in_terminal) {
            append_reading(readings, table, line, reading);
        }
    }
    const char *parts[] = {speedup, readings->str};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i] && *parts[i]) {
            pr_terminal_text(out, table->lines[line].name);
            append_line(out, ": ", parts[i]);
        }
    }
}

static void append_message(GString *out, const char *message) {
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    guint count = g_strv_length(lines);
    for (guint i = 0; i < MIN(count, MOST_MESSAGE_LINES); i++) {
        append_line(out, "    ", g_strchomp(g_strdelimit(lines[i], "\t", ' ')));
    }
    if (count > MOST_MESSAGE_LINES) {
        g_string_append_printf(out, "    ... %u more lines in the report\n",
                               count - MOST_MESSAGE_LINES);
    }
}

static void append_finding(GString *out, const pr_finding *finding) {
    bool starred = finding->advice || g_str_equal(finding->kind, "unmet");
    g_string_append_printf(out, "%s%s", starred ? "* " : "", finding->kind);
    append_line(out, ": ", finding->where);
    append_message(out, finding->message);
    append_message(out, finding->advice ? finding->advice : "");
}

static void append_table(const pr_table *table, const char *context, GString *out) {
    g_autofree char *metric = pr_caption_metric(table);
    g_autofree char *method = pr_caption_method(table, "Value", "Range");
    g_autofree char *title = g_strconcat(table->plot_name, *metric ? ": " : "", metric, NULL);
    append_line(out, "", title);
    append_line(out, "", context);
    append_fitting_grid(out, table);
    append_line(out, "", method);
    for (size_t line = 0; line < table->line_count; line++) {
        append_summary(out, table, line);
    }
    g_autofree char *sentence = pr_table_sentence(table);
    append_line(out, "Result: ", sentence);
}

void pr_terminal_result(const pr_table *table, GString *out) {
    g_autofree char *sentence = pr_table_sentence(table);
    append_line(out, "", table->plot_name);
    append_line(out, "Result: ", sentence);
    pr_terminal_findings(table, out);
}

void pr_terminal_findings(const pr_table *table, GString *out) {
    g_autoptr(GPtrArray) findings = pr_findings(table);
    for (guint i = 0; i < findings->len; i++) {
        append_finding(out, findings->pdata[i]);
    }
}

void pr_terminal_table(const pr_table *table, GString *out) {
    g_autofree char *context = pr_caption_context(table);
    append_table(table, context, out);
    for (guint i = 0; i < table->measures->len; i++) {
        const pr_measure *measure = table->measures->pdata[i];
        if (measure->is_charted) {
            g_autoptr(pr_table) view = pr_table_view(table, measure);
            append_table(view, "", g_string_append_c(out, '\n'));
        }
    }
    pr_terminal_findings(table, out);
}
