#include "report/page_tips.h"

#include "plot/caption.h"
#include "plot/roofline.h"
#include "report/grid.h"
#include <math.h>

struct pr_tips {
    const pr_figure *figure;
    const pr_tip_source *source;
    GHashTable *indices; /* pr_vertex to its index plus one */
    GString *text;
    pr_roofline roofline; /* with no roofs for any other chart */
};

pr_tips *pr_tips_new(const pr_figure *figure, const pr_tip_source *source) {
    pr_tips *tips = g_new(pr_tips, 1);
    *tips = (pr_tips){figure, source, .indices = g_hash_table_new(NULL, NULL),
                      .text = g_string_new(NULL)};
    if (source && figure->looks.kind == PR_CHART_ROOFLINE) {
        pr_roofline_of(source->table, &tips->roofline, NULL);
    }
    return tips;
}

void pr_tips_free(pr_tips *tips) {
    g_hash_table_unref(tips->indices);
    g_string_free(tips->text, TRUE);
    g_free(tips);
}

static void append_field(GString *out, const char *text) {
    for (; text && *text; text++) {
        g_string_append_c(out, *text == '\t' || *text == '\n' ? ' ' : *text);
    }
}

static void append_heading(GString *out, const pr_figure *figure, const pr_panel *panel, double x) {
    append_field(out, panel->title);
    g_string_append(out, panel->title ? ", " : "");
    if (figure->x.kind != PR_CATEGORY) {
        append_field(out, figure->x.label);
        g_string_append(g_string_append(out, ": "), pr_numeral_short(x, 15).text);
    } else if (x >= 0 && x < figure->categories->len) {
        g_auto(GStrv) names = g_strsplit(figure->x.label ? figure->x.label : "", "\t", -1);
        g_auto(GStrv) cells = g_strsplit(figure->categories->pdata[(size_t)x], "\t", -1);
        for (guint i = 0; cells[i]; i++) {
            g_string_append(out, i ? ", " : "");
            append_field(out, i < g_strv_length(names) ? names[i] : NULL);
            append_field(g_string_append(out, i < g_strv_length(names) ? ": " : ""), cells[i]);
        }
    }
}

/* What the figure alone can say. */
static void append_vertex(GString *out, const pr_figure *figure, const pr_panel *panel,
                          const pr_vertex *sample) {
    pr_numeral (*format)(double) = panel->y.kind == PR_RATIO ? pr_numeral_ratio : pr_numeral_figure;
    append_heading(out, figure, panel, sample->x);
    g_string_append(g_string_append_c(out, '\t'), format(sample->y).text);
    g_string_append_c(out, '\t');
    if (!isnan(sample->low) && !isnan(sample->high)) {
        g_string_append_printf(out, "%s to %s", format(sample->low).text,
                               format(sample->high).text);
    }
    const pr_unit *unit = panel->y.kind == PR_RATIO ? NULL : pr_unit_find(panel->y.label);
    append_field(g_string_append_c(out, '\t'), unit ? unit->name : NULL);
}

static void append_note(GString *out, const pr_detail *detail, const char *place) {
    g_autoptr(GString) note = g_string_new(place);
    if (!place && !isnan(detail->percent_of_peak)) {
        pr_append_item(note, ", ", "%s%% of peak",
                       pr_numeral_short(detail->percent_of_peak, 3).text);
    }
    if (detail->bound) {
        pr_append_item(note, ", ", "%s bound", pr_bound_name(detail->bound));
    }
    append_field(out, note->str);
}

/* The same words and digits as the point's row in the page's table. */
static void append_point(GString *out, const pr_tip_source *source, size_t row, size_t line,
                         const char *place) {
    const pr_grid_column *column = (const pr_grid_column *)source->grid->data;
    for (; column->kind == PR_COLUMN_X; column++) {
        g_auto(pr_cell) x = pr_grid_shown_cell(source->table, column, row);
        g_string_append(out, column == (const pr_grid_column *)source->grid->data ? "" : ", ");
        append_field(out, column->title);
        append_field(g_string_append(out, ": "), x.text);
    }
    g_auto(pr_cell) cell = pr_grid_cell(source->table, column + line, row);
    append_field(g_string_append_c(out, '\t'), cell.text);
    append_field(g_string_append_c(out, '\t'), cell.band);
    append_field(g_string_append_c(out, '\t'), source->unit);
    append_note(g_string_append_c(out, '\t'),
                pr_point_detail(pr_table_point(source->table, row, line)), place);
    append_field(g_string_append_c(out, '\t'), cell.doubts);
}

/* A roofline's axes show neither the table's x nor its figure. NULL for any other chart. */
static char *place_on_roofline(const pr_tips *tips, const pr_panel *panel, const pr_vertex *sample,
                               size_t row, size_t line) {
    if (tips->roofline.count == 0) {
        return NULL;
    }
    double percent = pr_roofline_percent(&tips->roofline, tips->source->table, row, line);
    return g_strdup_printf("%s %s at %s %s, %s%% of the roof", pr_numeral_short(sample->y, 3).text,
                           panel->y.label, pr_numeral_short(sample->x, 3).text,
                           tips->figure->x.label, pr_numeral_short(percent, 3).text);
}

guint pr_tips_index(pr_tips *tips, const pr_hotspot *probe) {
    const pr_panel *panel = tips->figure->panels->pdata[probe->panel];
    const pr_series *series = pr_panel_series(panel, probe->series);
    pr_vertex *sample = pr_series_vertex(series, probe->sample);
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(tips->indices, sample));
    if (found) {
        return found - 1;
    }
    g_string_append_printf(tips->text, "%zu\t%u\t", series->key, probe->panel);
    if (tips->source && series->rows && series->line < tips->source->table->line_count) {
        guint row = g_array_index(series->rows, guint, probe->sample);
        g_autofree char *place = place_on_roofline(tips, panel, sample, row, series->line);
        append_point(tips->text, tips->source, row, series->line, place);
    } else {
        append_vertex(tips->text, tips->figure, panel, sample);
    }
    g_string_append_c(tips->text, '\n');
    guint index = g_hash_table_size(tips->indices);
    g_hash_table_insert(tips->indices, sample, GUINT_TO_POINTER(index + 1));
    return index;
}

const char *pr_tips_text(const pr_tips *tips) {
    return tips->text->str;
}
