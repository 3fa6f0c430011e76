#include "plot/figure.h"

static void clear_axis(pr_axis *axis) {
    g_free(axis->label);
    g_free(axis->hint);
    g_free(axis->shown_label);
}

static void clear_key(void *key) {
    g_free(((pr_legend_entry *)key)->name);
}

static void clear_series(void *series) {
    g_array_unref(((pr_series *)series)->samples);
    g_clear_pointer(&((pr_series *)series)->rows, g_array_unref);
}

static void free_cells(pr_cells *cells) {
    g_free(cells->column_label);
    g_free(cells->row_label);
    g_ptr_array_unref(cells->columns);
    g_ptr_array_unref(cells->rows);
    g_array_unref(cells->places);
    g_free(cells);
}

static void free_panel(void *data) {
    pr_panel *panel = data;
    g_free(panel->title);
    g_free(panel->brief_title);
    clear_axis(&panel->y);
    g_array_unref(panel->series);
    g_array_unref(panel->zones);
    g_free(panel);
}

pr_figure *pr_figure_new(const char *title) {
    pr_figure *figure = g_new0(pr_figure, 1);
    figure->title = g_strdup(title);
    figure->categories = g_ptr_array_new_with_free_func(g_free);
    figure->keys = g_array_new(FALSE, FALSE, sizeof(pr_legend_entry));
    g_array_set_clear_func(figure->keys, clear_key);
    figure->panels = g_ptr_array_new_with_free_func(free_panel);
    return figure;
}

void pr_figure_free(pr_figure *figure) {
    if (!figure) {
        return;
    }
    g_free(figure->title);
    g_free(figure->subtitle);
    g_free(figure->footer);
    clear_axis(&figure->x);
    g_ptr_array_unref(figure->categories);
    g_array_unref(figure->keys);
    g_ptr_array_unref(figure->panels);
    g_free(figure->doubts);
    g_clear_pointer(&figure->cells, free_cells);
    g_clear_pointer(&figure->parts, g_ptr_array_unref);
    g_free(figure);
}

size_t pr_figure_add_key(pr_figure *figure, const char *name, pr_look look, pr_form form) {
    pr_legend_entry key = {
        .name = g_strdup(name), .look = look, .form = form, .pattern = figure->keys->len};
    g_array_append_val(figure->keys, key);
    return figure->keys->len - 1;
}

pr_panel *pr_figure_add_panel(pr_figure *figure, pr_axis_kind kind, const char *label,
                              const char *hint) {
    pr_panel *panel = g_new0(pr_panel, 1);
    panel->y = (pr_axis){kind, .label = g_strdup(label), .hint = g_strdup(hint)};
    panel->weight = 1;
    panel->series = g_array_new(FALSE, FALSE, sizeof(pr_series));
    g_array_set_clear_func(panel->series, clear_series);
    panel->zones = g_array_new(FALSE, FALSE, sizeof(pr_zone));
    g_ptr_array_add(figure->panels, panel);
    return panel;
}

GArray *pr_panel_add_series(pr_panel *panel, size_t key) {
    pr_series series = {key, .samples = g_array_new(FALSE, FALSE, sizeof(pr_vertex))};
    g_array_append_val(panel->series, series);
    return series.samples;
}

static void take_text(char **text, const char *asked) {
    if (asked) {
        g_free(*text);
        *text = g_strdup(asked);
    }
}

void pr_figure_take_words(pr_figure *figure) {
    take_text(&figure->title, figure->looks.title);
    take_text(&figure->subtitle, figure->looks.subtitle);
    take_text(&figure->footer, figure->looks.footer);
}

bool pr_figure_lists_key(const pr_figure *figure, size_t key) {
    const pr_legend_entry *entry = pr_figure_key(figure, key);
    bool is_named_in_place = figure->keys_are_categories || figure->keys_are_panels;
    return entry->name && figure->arrangement != PR_HEATMAP &&
           (!is_named_in_place || entry->form == PR_FORM_GUIDE);
}

pr_form pr_figure_form(const pr_figure *figure, size_t key) {
    pr_form form = pr_figure_key(figure, key)->form;
    return form == PR_FORM_LINE && figure->is_unjoined ? PR_FORM_POINTS : form;
}

bool pr_figure_has_bars(const pr_figure *figure) {
    for (guint key = 0; key < figure->keys->len; key++) {
        if (pr_figure_key(figure, key)->form == PR_FORM_BARS) {
            return true;
        }
    }
    return false;
}

GPtrArray *pr_figure_panel_titles(const pr_figure *figure) {
    GPtrArray *titles = g_ptr_array_new();
    for (guint i = 0; i < figure->panels->len; i++) {
        g_ptr_array_add(titles, ((pr_panel *)figure->panels->pdata[i])->title);
    }
    return titles;
}

void pr_panel_add_zone(pr_panel *panel, pr_zone zone) {
    g_array_append_val(panel->zones, zone);
}
