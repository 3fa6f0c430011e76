/* What another tool's table gets, and a run of a description does not. Each test takes both. */
#include "support/test.h"

#include "plot/cases.h"
#include "plot/chart.h"
#include "plot/far_bands.h"
#include <string.h>

enum { IMPORTED, MEASURED, ORIGINS };

static pr_figure *figure_of(pr_table *table, int origin) {
    g_free(table->version);
    table->version = origin == MEASURED ? g_strdup("1.0.0") : NULL;
    return pr_chart_figure(table, NULL, NULL);
}

static const pr_panel *first_panel(const pr_figure *figure) {
    return figure->panels->pdata[0];
}

START_TEST(a_far_whisker_does_not_set_the_axis) {
    g_autoptr(pr_table) table = pr_case_table("t", "test", "a", "add|10;get|100");
    table->points[0].y_min = 9;
    table->points[0].y_max = 250;
    g_autoptr(pr_figure) near = figure_of(table, _i);
    ck_assert(pr_band_end_within(&first_panel(near)->y, 250) == 250);
    ck_assert_ptr_null(strstr(near->footer, "Arrow"));

    table->points[0].y_max = 90000;
    g_autoptr(pr_figure) far = figure_of(table, _i);
    ck_assert_double_eq_tol(pr_band_end_within(&first_panel(far)->y, 90000),
                            _i == IMPORTED ? 125 : 90000, 1e-6);
    ck_assert((strstr(far->footer, "Arrow: the range goes on") != NULL) == (_i == IMPORTED));
    ck_assert(pr_series_vertex(pr_panel_series(first_panel(far), 0), 0)->high == 90000);
}

START_TEST(a_list_of_slivers_gets_a_log_axis) {
    g_autoptr(pr_table) table = pr_case_table("t", "test", "a", "a|1;b|2;c|3;d|4;e|5;f|6;g|9000");
    g_autoptr(pr_figure) figure = figure_of(table, _i);
    ck_assert_int_eq(first_panel(figure)->y.kind, _i == IMPORTED ? PR_LOG : PR_LINEAR);
    table->looks.kind = PR_CHART_BARS;
    g_autoptr(pr_figure) asked = figure_of(table, _i);
    ck_assert_int_eq(first_panel(asked)->y.kind, PR_LINEAR);
}

START_TEST(thousands_of_dots_get_a_panel_for_each_line) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 700; i++) {
        g_string_append_printf(rows, "%s%d_16384_16384|1|2|3", i ? ";" : "", i);
    }
    g_autoptr(pr_table) table = pr_case_table("t", "mnk", "a|b|c", rows->str);
    g_autoptr(pr_figure) figure = figure_of(table, _i);
    ck_assert_uint_eq(figure->panels->len, _i == IMPORTED ? 3 : 1);
    for (guint i = 0; _i == IMPORTED && i < 3; i++) {
        const pr_panel *panel = figure->panels->pdata[i];
        ck_assert_str_eq(panel->title, table->lines[i].name);
        ck_assert_uint_eq(panel->series->len, 1);
        ck_assert(pr_series_vertex(pr_panel_series(panel, 0), 699)->y == i + 1);
    }
}

static bool is_joined(const char *names, int origin) {
    g_autoptr(GString) rows = g_string_new(names);
    g_string_replace(g_string_append(rows, " "), " ", "|1|2|3|4|5|6|7|8|9|10;", 0);
    g_string_truncate(rows, rows->len - 1);
    g_autoptr(pr_table) table = pr_case_table("t", "x", "a|b|c|d|e|f|g|h|i|j", rows->str);
    g_autoptr(pr_figure) figure = figure_of(table, origin);
    return pr_figure_form(figure, 0) == PR_FORM_LINE;
}

START_TEST(only_a_history_is_joined) {
    ck_assert(is_joined("Argmax Concat Conv1d Conv2d Sort", _i) == (_i == MEASURED));
    ck_assert(is_joined("resnet50 vgg16 gpt2 t5 yolo8", _i) == (_i == MEASURED));
    ck_assert(is_joined("v1.0 v1.1 v1.2 v2.0 main", _i));
    ck_assert(is_joined("a1b2c3d 9f8e7d6 c0ffee1 deadbe4 12ab34c", _i));
}

START_TEST(a_lone_line_has_a_colour_for_each_name) {
    g_autoptr(pr_table) table =
        pr_case_table("t", "gpu|batch", "a", "old|1|5;old|2|6;old|4|7;new|1|8;new|2|9;new|4|10");
    g_autoptr(pr_figure) figure = figure_of(table, _i);
    ck_assert_uint_eq(figure->panels->len, _i == IMPORTED ? 1 : 2);
    ck_assert_uint_eq(figure->keys->len, _i == IMPORTED ? 2 : 1);
}

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, a_far_whisker_does_not_set_the_axis, 0, ORIGINS);
    tcase_add_loop_test(cases, a_list_of_slivers_gets_a_log_axis, 0, ORIGINS);
    tcase_add_loop_test(cases, thousands_of_dots_get_a_panel_for_each_line, 0, ORIGINS);
    tcase_add_loop_test(cases, only_a_history_is_joined, 0, ORIGINS);
    tcase_add_loop_test(cases, a_lone_line_has_a_colour_for_each_name, 0, ORIGINS);
}
