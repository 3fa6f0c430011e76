/* Numerals, ticks, colours, and how a table becomes a figure. None of it needs a font. */
#include "support/test.h"

#include "plot/cases.h"
#include "plot/chart.h"
#include "plot/ticks.h"
#include <math.h>

START_TEST(numerals_read_well) {
    ck_assert_str_eq(pr_numeral_figure(0.012288).text, "0.01229");
    ck_assert_str_eq(pr_numeral_figure(1234567.8).text, "1234568");
    ck_assert_str_eq(pr_numeral_figure(1.5e-12).text, "1.5×10⁻¹²");
    ck_assert_str_eq(pr_numeral_figure(-0.0).text, "0");
    ck_assert_str_eq(pr_numeral_fixed(-0.001, 2).text, "0.00");
    ck_assert_str_eq(pr_numeral_short(-123456.7, 3).text, "-123,457");
    ck_assert_str_eq(pr_numeral_binary(1536).text, "1536");
    ck_assert_str_eq(pr_numeral_binary(0.125).text, "1/8");
    ck_assert_str_eq(pr_numeral_ratio(1.254).text, "1.25×");
}

static const struct {
    bool is_y;
    pr_axis_kind kind;
    double low, high;
    int most;
    const char *labels;
} axes[] = {
    {true, PR_LINEAR, 2700, 3100, 5, "0 1,000 2,000 3,000 4,000"},
    {true, PR_LINEAR, -0.3, 0.7, 8, "-0.4 -0.2 0 0.2 0.4 0.6 0.8"},
    {true, PR_LINEAR, 1e6, 1.9e6, 5, "0 0.5M 1M 1.5M 2M"},
    {true, PR_LINEAR, 0, 0, 3, "0 0.5 1.0"},
    {true, PR_LOG, 0.03, 40, 5, "0.1 1 10"},
    {true, PR_LOG, 12, 90, 8, "10 20 50 100"},
    {true, PR_LOG, 1e3, 1e7, 6, "1k 10k 100k 1M 10M"},
    {true, PR_RATIO, 0.95, 1.17, 5, "0.83× 0.91× 1× 1.1× 1.2×"},
    {true, PR_RATIO, 0.3, 1, 3, "0.25× 1× 4×"},
    {false, PR_LOG, 256, 4096, 20, "256 512 1Ki 2Ki 4Ki"},
    {false, PR_LOG, 4096, 0x1p27, 4, "4Ki 64Ki 1Mi 16Mi"},
    {false, PR_LOG, 10, 1000, 4, "10 100 1,000"},
    {false, PR_LINEAR, 1, 3, 20, "1 2 3"},
    {false, PR_LINEAR, 1e9, 1e9 + 1, 5, "1,000,000,000 1,000,000,001"},
    {false, PR_LINEAR, 4096, 4096, 5, "4,096"},
};

static pr_ticks ticks_for(bool is_y, pr_axis_kind kind, double low, double high, int most) {
    pr_extent extent = {0};
    pr_extent_add_x(&extent, kind, low);
    pr_extent_add_x(&extent, kind, high);
    return (is_y ? pr_ticks_y : pr_ticks_x)(kind, &extent, most);
}

START_TEST(axes_get_these_ticks) {
    pr_ticks ticks =
        ticks_for(axes[_i].is_y, axes[_i].kind, axes[_i].low, axes[_i].high, axes[_i].most);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (int i = 0; i < ticks.count; i++) {
        g_string_append_printf(labels, "%s%s", i ? " " : "", ticks.labels[i].text);
    }
    ck_assert_str_eq(labels->str, axes[_i].labels);
}

static bool ticks_are_sound(const pr_ticks *ticks, double low, double high, int most) {
    bool sound = ticks->low <= low && ticks->high >= high && ticks->low < ticks->high &&
                 ticks->count <= most;
    pr_scale scale = pr_scale_of(ticks, 0, 1);
    for (int i = 0; i < ticks->count; i++) {
        const char *label = ticks->labels[i].text;
        double place = pr_scale_place(&scale, ticks->values[i]);
        sound &=
            place > -0.001 && place < 1.001 && !strchr(label, 'e') && !g_str_equal(label, "-0");
        sound &= i == 0 || (ticks->values[i] > ticks->values[i - 1] &&
                            !g_str_equal(label, ticks->labels[i - 1].text));
    }
    return sound;
}

START_TEST(any_range_gets_distinct_ticks_inside_it) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        bool is_y = i % 2;
        pr_axis_kind kind = g_rand_int_range(dice, PR_LINEAR, is_y ? PR_RATIO + 1 : PR_RATIO);
        double reach = i % 5 ? 9 : 140;
        double low = pow(10, g_rand_double_range(dice, -reach, reach));
        double high = low * (1 + pow(10, g_rand_double_range(dice, -15, reach)));
        low *= kind == PR_LINEAR && i % 3 == 0 ? -1 : 1;
        int most = g_rand_int_range(dice, 3, 20);
        pr_ticks ticks = ticks_for(is_y, kind, low, high, most);
        if (!ticks_are_sound(&ticks, low, high, most) || ticks.count < (is_y ? 2 : 1)) {
            ck_abort_msg("axis %d, kind %d, %.17g to %.17g, at most %d", is_y, kind, low, high,
                         most);
        }
    }
}

static pr_figure *figure_of(const char *x_names, const char *rows, const char *plot_x) {
    g_autoptr(pr_table) table = pr_case_table("t", x_names, "a", rows);
    table->plot_x = g_strdup(plot_x);
    return pr_chart_figure(table, NULL, NULL);
}

static const struct {
    const char *x_names, *rows, *plot_x, *label;
    pr_arrangement arrangement;
    guint panels;
} x_axes[] = {
    {"M|N", "1|1|5;2|2|6", NULL, "M = N", PR_STACKED, 1},
    {"B|N", "8|1|5;8|2|6", NULL, "N", PR_STACKED, 1},
    {"B|N", "2|1|5;1|2|6", NULL, "B (varying with it: N)", PR_STACKED, 1},
    {"B|N", "2|1|5;1|2|6", "N", "N (varying with it: B)", PR_STACKED, 1},
    {"d|N", "x|1|5;x|2|6;x|3|7;y|1|5;y|2|6;y|3|7", NULL, "N", PR_STACKED, 1},
    {"d|N", "1|1|5;1|2|6;1|3|7;2|1|5;2|2|6;2|3|7", NULL, "N", PR_MULTIPLES, 2},
    {"B|N", "1|1|5;1|2|6;2|1|7", NULL, "B\tN", PR_SIDEWAYS, 1},
    {"M|N|K", "4|3|9|1;4|9|3|1;6|5|2|1", NULL, "M\tN\tK", PR_SIDEWAYS, 1},
    {"M|N|K", "4|3|9|1;4|5|3|1;6|9|2|1", NULL, "N (varying with it: M, K)", PR_STACKED, 1},
    {"model|N", "gpt|1|5;bert|2|6", NULL, "model\tN", PR_SIDEWAYS, 1},
};

START_TEST(the_axis_tells_the_rows_apart) {
    g_autoptr(pr_figure) figure = figure_of(x_axes[_i].x_names, x_axes[_i].rows, x_axes[_i].plot_x);
    ck_assert_str_eq(figure->x.label, x_axes[_i].label);
    ck_assert_int_eq(figure->arrangement, x_axes[_i].arrangement);
    ck_assert_uint_eq(figure->panels->len, x_axes[_i].panels);
}

START_TEST(numeric_x_ascends_with_its_values) {
    g_autoptr(pr_figure) figure = figure_of("n", "3|30;1|10;2|20", NULL);
    const pr_series *series = pr_panel_series(figure->panels->pdata[0], 0);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_double_eq(pr_series_vertex(series, i)->x, i + 1);
        ck_assert_double_eq(pr_series_vertex(series, i)->y, 10.0 * (i + 1));
    }
    ck_assert_str_eq(figure->footer, "");
}

START_TEST(the_footer_says_what_is_known_and_what_is_missing) {
    g_autoptr(pr_table) table = pr_case_troubled();
    pr_map_set(table->lines[1].timing, "timer", pr_value_text("events"));
    table->y_log = true;
    pr_table_point(table, 0, 0)->y = 0;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, notes);
    ck_assert_contains(
        figure->footer,
        "Line: median · Band: p20 to p80 · Timer: trace (Scalar), events (Vectorised) · Cache: "
        "rotate · Ringed: throttled · Gaps: 1 failed, 1 wrong");
    ck_assert_uint_eq(notes->len, 1);
    ck_assert_contains((char *)notes->pdata[0], "1 point not drawn: a log axis");
}

START_TEST(a_line_keeps_its_colour_and_shares_it_with_no_neighbour) {
    g_autoptr(GPtrArray) tables = pr_tables_new();
    const char *lines[] = {"a", "b", "b|c|a"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_ptr_array_add(tables, pr_case_table("t", "n", lines[i], ""));
    }
    g_autoptr(pr_palette) palette = pr_palette_new();
    pr_palette_add(palette, tables);
    g_autofree pr_look *alone = pr_palette_looks(palette, tables->pdata[1]);
    g_autofree pr_look *together = pr_palette_looks(palette, tables->pdata[2]);
    ck_assert_uint_eq(alone[0].rgb, 0xD55E00);
    ck_assert_uint_eq(together[0].rgb, 0xD55E00);
    ck_assert_uint_eq(together[1].rgb, 0x009E73);
    ck_assert_uint_eq(together[2].rgb, 0x0072B2);
}

START_TEST(styles_win_and_the_seventh_line_is_dashed) {
    g_autoptr(pr_table) table = pr_case_table("t", "n", "a|b|c|d|e|f|g", "");
    table->lines[0].style = (pr_style){true, 0x000000, PR_DOTTED};
    g_autofree pr_look *looks = pr_palette_looks(NULL, table);
    ck_assert(looks[0].rgb == 0 && looks[0].dash == PR_DOTTED);
    ck_assert(looks[5].dash == PR_SOLID && looks[6].dash == PR_DASHED);
}

START_TEST(bars_of_one_colour_can_be_told_apart) {
    g_autoptr(pr_table) table = pr_case_table("t", "model", "a|b", "gpt|1|2;bert|3|4");
    table->lines[0].style = (pr_style){true, 0x0000FF, PR_SOLID};
    table->lines[1].style = (pr_style){true, 0x0000FF, PR_DASHED};
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    ck_assert_uint_eq(pr_figure_key(figure, 0)->look.rgb, 0x0000FF);
    ck_assert_uint_eq(pr_figure_key(figure, 1)->look.rgb, 0x7F7FFF);
}

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, numerals_read_well);
    tcase_add_loop_test(cases, axes_get_these_ticks, 0, G_N_ELEMENTS(axes));
    tcase_add_test(cases, any_range_gets_distinct_ticks_inside_it);
    tcase_add_loop_test(cases, the_axis_tells_the_rows_apart, 0, G_N_ELEMENTS(x_axes));
    tcase_add_test(cases, numeric_x_ascends_with_its_values);
    tcase_add_test(cases, the_footer_says_what_is_known_and_what_is_missing);
    tcase_add_test(cases, a_line_keeps_its_colour_and_shares_it_with_no_neighbour);
    tcase_add_test(cases, bars_of_one_colour_can_be_told_apart);
    tcase_add_test(cases, styles_win_and_the_seventh_line_is_dashed);
}
