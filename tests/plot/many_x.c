/* Tables with several x columns: which rows are joined, and what tells the curves apart. */
#include "support/test.h"

#include "plot/cases.h"
#include "plot/chart.h"
#include "plot/shorten.h"
#include "plot/x_axis.h"

/* Appends the cells of row `i`, x values first. */
typedef void (*row_writer)(GString *out, int i);

static pr_table *table_of(const char *x_names, const char *lines, int count, row_writer write) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        write(g_string_append(rows, i ? ";" : ""), i);
    }
    return pr_case_table("t", x_names, lines, rows->str);
}

static const pr_panel *panel_at(const pr_figure *figure, guint index) {
    return figure->panels->pdata[index];
}

static const char *key_name(const pr_figure *figure, const pr_series *series) {
    return pr_figure_key(figure, series->key)->name;
}

/* Each point is drawn once with its own figure, and a series never changes in the columns whose
 * bits are set in `fixed`. Returns the number of series. */
static guint check_series(const pr_figure *figure, const pr_table *table, unsigned fixed) {
    g_autofree guint *drawn = g_new0(guint, table->row_count * table->line_count);
    guint count = 0;
    for (guint p = 0; p < figure->panels->len; p++) {
        for (guint i = 0; i < panel_at(figure, p)->series->len; i++, count++) {
            const pr_series *series = pr_panel_series(panel_at(figure, p), i);
            pr_value *const *first = pr_table_x(table, g_array_index(series->rows, guint, 0));
            for (guint k = 0; k < series->samples->len; k++) {
                guint row = g_array_index(series->rows, guint, k);
                drawn[row * table->line_count + series->line]++;
                ck_assert(pr_series_vertex(series, k)->y ==
                          pr_table_point(table, row, series->line)->y);
                for (size_t c = 0; c < table->x_count; c++) {
                    ck_assert(!(fixed & 1U << c) ||
                              pr_value_equal(first[c], pr_table_x(table, row)[c]));
                }
            }
        }
    }
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        ck_assert_uint_eq(drawn[i], 1);
    }
    return count;
}

static void two_named_series(GString *out, int i) {
    g_string_append_printf(out, "%s|%d|%d", i < 9 ? "decode" : "prefill",
                           i % 9 * 4096 + (i < 9 ? 128 : 2048), i < 9 ? 20 : 400);
}

static void one_after_the_other(GString *out, int i) {
    g_string_append_printf(out, "%s|%d|%d", i < 9 ? "decode" : "prefill", i + 1, i < 9 ? 20 : 400);
}

static void two_numbered_series(GString *out, int i) {
    g_string_append_printf(out, "%d|%d|%d", i % 2 ? 64 : 128, i + 1, i % 2 ? 20 : 400);
}

static const row_writer two_series[] = {two_named_series, one_after_the_other, two_numbered_series};

START_TEST(series_with_x_values_of_their_own_are_not_joined) {
    for (int asks = 0; asks < 2; asks++) {
        g_autoptr(pr_table) table = table_of("series|context", "a", 18, two_series[_i]);
        table->plot_x = asks ? g_strdup("context") : NULL;
        g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
        ck_assert_str_eq(figure->x.label, "context");
        ck_assert_uint_eq(check_series(figure, table, 1), 2);
    }
}

static void with_a_total(GString *out, int i) {
    int batch = 1 + i / 5;
    int length = 100 << i % 5;
    g_string_append_printf(out, "%d|%d|%d|%d", batch * length, batch, length, i + 1);
}

START_TEST(a_column_that_follows_from_others_makes_no_more_curves) {
    g_autoptr(pr_table) table = table_of("tokens|batch|length", "a", 15, with_a_total);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "length (varying with it: tokens)");
    ck_assert_uint_eq(check_series(figure, table, 2), 3);
    ck_assert_str_eq(panel_at(figure, 2)->title, "batch=3");
}

static void three_arguments(GString *out, int i) {
    g_string_append_printf(out, "%d|%d|%d|%d", 8 + i % 17, i / 85, 4 - i / 17 % 5, 1 + i);
}

START_TEST(further_arguments_become_panels_and_colours) {
    g_autoptr(pr_table) table = table_of("a1|a2|a3", "copy", 340, three_arguments);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "a1");
    ck_assert_uint_eq(check_series(figure, table, 6), 20);
    ck_assert_str_eq(panel_at(figure, 3)->title, "a2=3");
    const pr_series *first = pr_panel_series(panel_at(figure, 3), 0);
    ck_assert_str_eq(key_name(figure, first), "a3=4");
    ck_assert_double_eq(pr_series_vertex(first, 0)->y, 256);
    ck_assert_str_eq(pr_figure_key(figure, 0)->name, "a3=0");
    ck_assert_str_eq(figure->subtitle, "copy");
    ck_assert_str_eq(figure->footer, "");
}

static void three_arguments_twice(GString *out, int i) {
    three_arguments(out, i);
    g_string_append_printf(out, "|%d", 1000 + i);
}

START_TEST(several_lines_keep_their_colours_and_get_dashes) {
    g_autoptr(pr_table) table = table_of("a1|a2|a3", "old|new", 340, three_arguments_twice);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_uint_eq(check_series(figure, table, 6), 40);
    const pr_series *last = pr_panel_series(panel_at(figure, 0), 7);
    ck_assert_str_eq(panel_at(figure, 0)->title, "a3=0");
    ck_assert_str_eq(key_name(figure, last), "new, a2=3");
    ck_assert_double_eq(pr_series_vertex(last, 0)->y, 1000 + 3 * 85 + 4 * 17);
    ck_assert_uint_eq(pr_figure_key(figure, last->key)->look.rgb, 0xD55E00);
    ck_assert_int_ne(pr_figure_key(figure, last->key)->look.dash, PR_SOLID);
}

START_TEST(a_figure_with_one_series_to_a_panel_does_not_join_curves) {
    g_autoptr(pr_table) table = table_of("a1|a2|a3", "copy", 340, three_arguments);
    g_autoptr(pr_figure) figure = pr_figure_new(NULL);
    g_auto(pr_x_axis) axis = pr_x_axis_choose(table, figure);
    ck_assert(figure->is_unjoined);
    ck_assert_uint_eq(axis.positions->len, 340);
}

static void tuned_shapes(GString *out, int i) {
    int shape = i / 6 % 30;
    g_string_append_printf(out, "%s|%d|%d|%d|%d", i < 180 ? "int8" : "fp8", 1 << i % 6,
                           128 * (shape + 1), 64 * (shape * 7 % 30 + 1), 1 + i);
}

START_TEST(very_many_curves_are_coloured_by_size) {
    g_autoptr(pr_table) table = table_of("dtype|M|N|K", "t", 355, tuned_shapes);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "M");
    ck_assert_uint_eq(check_series(figure, table, 13), 60);
    ck_assert_str_eq(panel_at(figure, 1)->title, "dtype=fp8");
    ck_assert_contains(key_name(figure, pr_panel_series(panel_at(figure, 0), 0)),
                       "N × K: 8,192 to ");
    ck_assert_str_eq(figure->footer, "Lines that look alike differ in N, K");
    ck_assert(pr_x_plan_suits_log_x(table));
}

static void with_choices(GString *out, int i) {
    g_string_append_printf(out, "%d|%d|%d|%d|%d", 1 << i % 10, 128 * (1 + i / 10), i * 7 % 9,
                           i * i % 5, 1 + i);
}

START_TEST(what_a_tuner_chose_does_not_break_up_the_sweeps) {
    g_autoptr(pr_table) table = table_of("M|N|kernel|splitK", "t", 60, with_choices);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "M (varying with it: kernel, splitK)");
    ck_assert_uint_eq(check_series(figure, table, 2), 6);
}

START_TEST(another_tools_sweep_is_along_the_number_that_rises) {
    g_autoptr(pr_table) table = pr_case_table("t", "batch|length", "a", "4|1|5;2|2|6;1|4|7");
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "length (varying with it: batch)");
    table->version = g_strdup("0.1.0");
    g_autoptr(pr_figure) ours = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(ours->x.label, "batch (varying with it: length)");
}

static void scattered_shapes(GString *out, int i) {
    g_string_append_printf(out, "%d|%d|%d|%s|%d", 16 + i * 37 % 101, 16 + i * i % 53,
                           16 + i * 11 % 71, i % 2 ? "fp8" : "fp16", 1 + i);
}

START_TEST(shapes_on_no_grid_are_dots_at_their_product) {
    g_autoptr(pr_table) table = table_of("M|N|K|dtype", "t", 90, scattered_shapes);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "M × N × K");
    ck_assert_uint_eq(check_series(figure, table, 8), 2);
    const pr_series *first = pr_panel_series(panel_at(figure, 0), 0);
    ck_assert_int_eq(pr_figure_form(figure, first->key), PR_FORM_POINTS);
    ck_assert_str_eq(key_name(figure, first), "dtype=fp16");
    ck_assert_double_eq(pr_series_vertex(first, 0)->x, 16 * 16 * 16);
}

static void release(GString *out, int i) {
    g_string_append_printf(out, "v1.%d|%d", i, 100 + i);
}

static void benchmark(GString *out, int i) {
    g_string_append_printf(out, "%c%c|%d", 'a' + i / 26, 'a' + i % 26, 100 + i);
}

START_TEST(a_line_joins_releases_but_not_names) {
    g_autoptr(pr_table) releases = table_of("release", "t", 60, release);
    g_autoptr(pr_figure) history = pr_chart_figure(releases, NULL, NULL);
    ck_assert_int_eq(pr_figure_form(history, 0), PR_FORM_LINE);
    g_autoptr(pr_table) names = table_of("name", "t", 200, benchmark);
    g_autoptr(pr_figure) list = pr_chart_figure(names, NULL, NULL);
    ck_assert_int_eq(list->arrangement, PR_SIDEWAYS);
    g_autoptr(pr_table) more = table_of("name", "t", 201, benchmark);
    g_autoptr(pr_figure) dots = pr_chart_figure(more, NULL, NULL);
    ck_assert_int_eq(pr_figure_form(dots, 0), PR_FORM_POINTS);
}

/* Ten tests, each with a setting of its own, which is empty for the others. */
static void unlike_tests(GString *out, int i) {
    g_string_append_printf(out, "test%d", i / 2);
    for (int column = 0; column < 10; column++) {
        g_string_append(out, column != i / 2 ? "|" : (i % 2 ? "|on" : "|off"));
    }
    g_string_append_printf(out, "|%d", 1 + i);
}

START_TEST(unlike_tests_are_labelled_with_their_own_settings) {
    g_autoptr(pr_table) table = table_of("test|a|b|c|d|e|f|g|h|i|j", "t", 20, unlike_tests);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_str_eq(figure->x.label, "test\twith");
    ck_assert_str_eq(figure->categories->pdata[0], "test0\ta=off");
    ck_assert_str_eq(figure->categories->pdata[19], "test9\tj=on");
}

/* Names that differ in three places far apart, each of which has to stay. */
START_TEST(shortened_names_differ) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 27; i++) {
        g_ptr_array_add(names,
                        g_strdup_printf("Família-of-models-V%d-Flash-Instruct-Q%d_XXS-with-a-"
                                        "long-tail-0000%d-of-00003-and-the-same-end",
                                        i % 3, i / 3 % 3, i / 9));
    }
    for (long keep = 4; keep < 80; keep++) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < names->len; i++) {
            g_autoptr(GArray) telling = pr_telling_letters(names->pdata[i], names);
            char *cut = pr_shortened(names->pdata[i], keep, telling);
            ck_assert_int_le(g_utf8_strlen(cut, -1), keep + 8);
            ck_assert(g_hash_table_add(seen, cut));
        }
    }
}

START_TEST(shortening_leaves_no_stump_of_a_number) {
    g_autoptr(GArray) telling = pr_telling_letters("a long title, batch=2,048", NULL);
    g_autofree char *cut = pr_shortened("a long title, batch=2,048", 8, telling);
    ck_assert_str_eq(cut, "a lo…");
}

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, series_with_x_values_of_their_own_are_not_joined, 0,
                        G_N_ELEMENTS(two_series));
    tcase_add_test(cases, a_column_that_follows_from_others_makes_no_more_curves);
    tcase_add_test(cases, further_arguments_become_panels_and_colours);
    tcase_add_test(cases, several_lines_keep_their_colours_and_get_dashes);
    tcase_add_test(cases, a_figure_with_one_series_to_a_panel_does_not_join_curves);
    tcase_add_test(cases, very_many_curves_are_coloured_by_size);
    tcase_add_test(cases, what_a_tuner_chose_does_not_break_up_the_sweeps);
    tcase_add_test(cases, another_tools_sweep_is_along_the_number_that_rises);
    tcase_add_test(cases, shapes_on_no_grid_are_dots_at_their_product);
    tcase_add_test(cases, a_line_joins_releases_but_not_names);
    tcase_add_test(cases, unlike_tests_are_labelled_with_their_own_settings);
    tcase_add_test(cases, shortened_names_differ);
    tcase_add_test(cases, shortening_leaves_no_stump_of_a_number);
}
