/* Other tools' files. The Google Benchmark and hyperfine fixtures were written by those tools. */
#include "import/gbench_name.h"
#include "results/convert.h"
#include "support/tables.h"

static const char *const shapes[][2] = {
    {"gbench.json", "arg | BM_copy,BM_fill | ns & rows,cols,threads | BM_sum<float,2>/real_time | "
                    "ns & benchmark | real_time | ns"},
    {"gbench.csv", "arg | BM_copy,BM_fill | ns & benchmark | real_time | ns"},
    {"gbench_aggregates.json", "arg | BM_copy | ns"},
    {"hyperfine.json", "ms | sleep 0.0{ms},timeout 1 sleep 0.0{ms} | ms"},
    {"hyperfine.csv", "ms | sleep 0.0{ms},timeout 1 sleep 0.0{ms} | ms"},
    {"hyperfine_plain.json", "command | time | us"},
    {"hyperfine_plain.csv", "command | time | us"},
    {"nvbench.json", "T,Elements | Card A,Card B | us & Duration | GPU time | us"},
};

START_TEST(each_tool_is_recognised) {
    g_autoptr(GPtrArray) tables = fixture(shapes[_i][0], NULL);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, shapes[_i][1]);
    ck_assert_int_eq(((pr_table *)tables->pdata[0])->better, PR_BETTER_LOWER);
}
END_TEST

START_TEST(gbench_repetitions_are_the_band_and_errors_fail) {
    g_autoptr(GPtrArray) tables = fixture(_i ? "gbench.json" : "gbench.csv", NULL);
    const pr_table *table = tables->pdata[0];
    const pr_point *fill = pr_table_point(table, 0, 1);
    ck_assert_uint_eq(table->row_count, 3);
    /* The file has this line in microseconds and the other in nanoseconds. */
    ck_assert_double_eq_tol(fill->y, _i ? 3.30 : 2.85, 0.005);
    ck_assert_double_eq_tol(fill->y_min, _i ? 3.22 : 2.84, 0.005);
    ck_assert_double_eq_tol(fill->y_max, _i ? 3.44 : 2.86, 0.005);
    ck_assert_double_eq_tol(fill->detail->seconds * 1e9, fill->y, 1e-9);
    ck_assert_uint_eq(fill->detail->round_count, 3);
    ck_assert_double_eq_tol(pr_table_point(table, 1, 0)->detail->bytes, 4096, 0.1);
    ck_assert_int_eq(pr_table_point(table, 2, 0)->status, PR_SKIPPED);
    ck_assert_int_eq(pr_table_point(table, 2, 1)->status, PR_FAILED);
    ck_assert_str_eq(pr_table_point(table, 2, 1)->detail->message, "too large, \"sorry\"");
}
END_TEST

START_TEST(gbench_aggregates_alone_give_the_mean) {
    g_autoptr(GPtrArray) tables = fixture("gbench_aggregates.json", NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert_double_eq_tol(table->points[1].y, 58.47, 0.005);
    ck_assert_double_eq_tol(table->points[1].y_max, 60.31, 0.005);
    ck_assert_str_eq(pr_map_text(table->timing, "statistic"), "mean");
}
END_TEST

START_TEST(gbench_medians_stand_in_for_missing_means) {
    g_autofree char *original = pr_test_read(FIXTURES "gbench_aggregates.json");
    g_autoptr(GString) text = g_string_new(original);
    g_string_replace(text, "_mean", "_other", 0);
    g_autoptr(GPtrArray) tables = tables_of(text->str, NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert_uint_eq(table->row_count, 2);
    ck_assert(table->points[1].status == PR_OK && !pr_table_has_band(table, 0));
}
END_TEST

START_TEST(gbench_takes_another_value_and_a_chart_for_each_family) {
    pr_read_options options = {.value = "bytes_per_second", .chart = (char *[]){"family", NULL}};
    g_autoptr(GPtrArray) tables = fixture("gbench.csv", &options);
    const pr_table *table = tables->pdata[0];
    ck_assert_str_eq(table->plot_name, "BM_copy");
    ck_assert(g_str_equal(table->ylabel, "B/s") && table->better == PR_BETTER_HIGHER);
    ck_assert_double_eq_tol(table->points[0].y, 64 / 3.53e-9, 1e8);
}
END_TEST

static const char *const names[][3] = {
    {"BM_a/8/512", "BM_a", "arg1=8, arg2=512"},
    {"Fixture/Sort/stable/n:8/manual_time/threads:4", "Fixture/Sort/stable/manual_time",
     "n=8, threads=4"},
    {"BM_a<std::vector<int>>/-1/min_time:0.5/repeats:3",
     "BM_a<std::vector<int>>/min_time:0.5/repeats:3", "arg=-1"},
};

START_TEST(gbench_arguments_become_x) {
    g_autoptr(pr_map) x = pr_map_new();
    g_autofree char *line = pr_gbench_split_name(names[_i][0], x);
    g_autofree char *text = pr_map_format(x);
    ck_assert_str_eq(line, names[_i][1]);
    ck_assert_str_eq(text, names[_i][2]);
}
END_TEST

START_TEST(hyperfine_gives_the_median_and_the_extremes) {
    g_autoptr(GPtrArray) tables = fixture(_i ? "hyperfine.json" : "hyperfine.csv", NULL);
    const pr_table *table = tables->pdata[0];
    const pr_point *point = pr_table_point(table, 2, 1);
    ck_assert_int_eq(pr_table_x(table, 2)[0]->integer, 20);
    ck_assert_double_eq_tol(point->y, 24.485348, 1e-9);
    ck_assert_double_eq_tol(point->y_min, 23.872552, 1e-9);
    ck_assert_double_eq_tol(point->y_max, 24.884131, 1e-9);
    ck_assert_uint_eq(point->detail->round_count, _i ? 4 : 0);
    ck_assert(!_i || (point->detail->rounds[0] >= point->y_min &&
                      point->detail->rounds[0] <= point->y_max));
}
END_TEST

START_TEST(a_hyperfine_command_that_failed_has_no_time) {
    g_autoptr(GPtrArray) tables = fixture("hyperfine_plain.json", NULL);
    const pr_point *points = ((pr_table *)tables->pdata[0])->points;
    ck_assert_int_eq(points[0].status, PR_OK);
    ck_assert_int_eq(points[1].status, PR_FAILED);
    ck_assert_double_nan(points[1].y);
    ck_assert_contains(points[1].detail->message, "exited with an error");
}
END_TEST

START_TEST(gbench_mistakes_are_named) {
    g_autofree char *value =
        refusal_of("{\"context\": {}, \"benchmarks\": [{\"name\": \"a\", \"cpu_time\": 1}, "
                   "{\"name\": \"b\", \"error_occurred\": true}]}",
                   &(pr_read_options){.value = "cputime"});
    ck_assert_contains(value, "no benchmark has 'cputime'");
}
END_TEST

START_TEST(nvbench_states_are_points) {
    g_autoptr(GPtrArray) tables = fixture("nvbench.json", NULL);
    pr_table *copy = tables->pdata[0];
    const pr_table *sleep = tables->pdata[1];
    ck_assert_int_eq(pr_table_x(copy, 0)[0]->kind, PR_TEXT);
    ck_assert_double_eq_tol(copy->points[0].y, 20, 1e-9);
    ck_assert_double_eq_tol(copy->points[0].y_min, 18, 1e-9);
    ck_assert_int_eq(copy->points[0].detail->samples, 50);
    ck_assert_str_eq(pr_table_point(copy, 1, 1)->detail->message, "Too large.");
    ck_assert(pr_table_convert(copy, "MB/s", NULL));
    ck_assert_double_eq_tol(copy->points[0].y, 400, 1e-9);
    ck_assert_double_eq(pr_table_x(sleep, 0)[0]->real, 0.0003);
    ck_assert_str_eq(pr_map_text(sleep->device, "name"), "Card A");
    g_autoptr(GPtrArray) batch =
        fixture("nvbench.json", &(pr_read_options){.value = "nv/batch/time/gpu/mean"});
    ck_assert_double_eq_tol(((pr_table *)batch->pdata[0])->points[0].y, 10, 1e-9);
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, each_tool_is_recognised, 0, G_N_ELEMENTS(shapes));
    tcase_add_loop_test(cases, gbench_repetitions_are_the_band_and_errors_fail, 0, 2);
    tcase_add_test(cases, gbench_aggregates_alone_give_the_mean);
    tcase_add_test(cases, gbench_medians_stand_in_for_missing_means);
    tcase_add_test(cases, gbench_takes_another_value_and_a_chart_for_each_family);
    tcase_add_loop_test(cases, gbench_arguments_become_x, 0, G_N_ELEMENTS(names));
    tcase_add_loop_test(cases, hyperfine_gives_the_median_and_the_extremes, 0, 2);
    tcase_add_test(cases, a_hyperfine_command_that_failed_has_no_time);
    tcase_add_test(cases, gbench_mistakes_are_named);
    tcase_add_test(cases, nvbench_states_are_points);
}
