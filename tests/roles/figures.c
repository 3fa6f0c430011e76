/* The figures and bands that cells with units, spreads, repetitions and statuses give. */
#include "support/tables.h"

#include <math.h>

/* The last row's point of the first line of the only chart. */
static const struct {
    const char *text;
    double y, low, high;
    const char *ylabel;
} figures[] = {
    {"n,avg_ts,stddev_ts\n1,20.5,0.25\n", 20.5, 20.25, 20.75, NULL},
    {"n,mean_ms,std_us\n1,2.5,250\n", 2.5, 2.25, 2.75, "ms"},
    {"n,time_ms,Std Dev (%)\n1,2.5,10\n", 2.5, 2.25, 2.75, "ms"},
    {"n,mean,variance\n1,2.5,0.0625\n", 2.5, 2.25, 2.75, NULL},
    {"n,a_time,b_time,a_std,b_std\n1,2.5,9.5,0.25,1.5\n", 2.5, 2.25, 2.75, "time"},
    {"n,min_ms,median_ms,max_ms,stddev\n1,2.0,2.5,4.0,0.25\n", 2.5, 2, 4, "ms"},
    {"n,min_ms,mean_ms,max_ms,stddev\n1,2.0,2.5,4.0,0.25\n", 2.5, 2.25, 2.75, "ms"},
    {"n,p20_us,p50_us,p80_us\n1,2.0,2.5,4.0\n", 2.5, 2, 4, "us"},
    {"n,Mean,Error,StdDev\n1,2.5 ms,250 us,0.5 ms\n", 2.5, 2.25, 2.75, "ms"},
    {"n,A\n1,900 us\n2,1.5 ms\n", 1500, NAN, NAN, "us"},
    {"n,A (ms)\n1,1.25\n2,1500 us\n", 1.5, NAN, NAN, "ms"},
    {"n,A\n1,\"1,234.5 ns\"\n2,\"2,000 ns\"\n", 2000, NAN, NAN, "ns"},
    {"n;A\n1;1,5 ms\n", 1.5, NAN, NAN, "ms"},
    {"n,t/s\n1,900.5 ± 4.25\n", 900.5, 896.25, 904.75, NULL},
    {"n,A\n1,2.5 +/- 0.25 ms\n", 2.5, 2.25, 2.75, "ms"},
    {"n,A\n1,2.5 ms (± 10%)\n", 2.5, 2.25, 2.75, "ms"},
    {"n,A (ms)\n1,\"12 (cold, once)\"\n", 12, NAN, NAN, "ms"},
    {"n,A\n1,2.5 (1.8x)\n", 2.5, NAN, NAN, NULL},
    {"n,time,unit\n1,900,us\n2,2.7,ms\n", 2700, NAN, NAN, "us"},
    {"n,time,std,unit\n1,900,1,us\n2,2.5,0.25,ms\n", 2500, 2250, 2750, "us"},
    {"n,run,time_ms\n1,1,9.5\n1,2,2.5\n1,3,2.0\n2,1,1.5\n2,2,2.5\n2,3,7.0\n", 2.5, 1.5, 7, "ms"},
};

static bool is_near(double a, double b) {
    return isnan(b) ? isnan(a) : fabs(a - b) <= 1e-9 * fabs(b);
}

START_TEST(figures_and_bands_are_read) {
    g_autoptr(GPtrArray) tables = tables_of(figures[_i].text, NULL);
    const pr_table *table = tables->pdata[0];
    const pr_point *point = pr_table_point(table, table->row_count - 1, 0);
    ck_assert_msg(tables->len == 1 && is_near(point->y, figures[_i].y) &&
                      is_near(point->y_min, figures[_i].low) &&
                      is_near(point->y_max, figures[_i].high),
                  "%s%u charts: %g, %g to %g", figures[_i].text, tables->len, point->y,
                  point->y_min, point->y_max);
    ck_assert_pstr_eq(table->ylabel, figures[_i].ylabel);
}
END_TEST

START_TEST(lines_that_are_named_like_spreads_stay_lines) {
    static const char *const texts[] = {
        "n,sort,std_sort\n1,2.5,1.5\n", "n,mine_ms,std_ms\n1,2.5,1.5\n",
        "n,mean,min,max\n1,2.5,1.5,1.25\n", "n,p50_ms,p99_ms\n1,2.5,9.5\n"};
    g_autoptr(GPtrArray) tables = tables_of(texts[_i], NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert_uint_eq(table->line_count, _i == 2 ? 3 : 2);
    ck_assert(isnan(table->points->y_min));
}
END_TEST

START_TEST(a_guessed_band_is_told_with_the_way_back) {
    const char *text = "n,mean,min,max\n1,2.5,1.5,3.5\n";
    g_autofree char *notes = notes_of(text, NULL);
    ck_assert_contains(notes, "drew 'min', 'max' as a band; --role 'min=measure'");
    g_autoptr(GArray) roles = g_array_new(FALSE, FALSE, sizeof(pr_given_role));
    g_array_append_vals(roles, &(pr_given_role){"min", PR_ROLE_MEASURE}, 1);
    g_autoptr(GPtrArray) tables = tables_of(text, &(pr_read_options){.roles = roles});
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "n | mean,min,max | -");

    g_autofree char *of_triton = notes_of("n,A,A-min,A-max\n1,2.5,1.5,3.5\n", NULL);
    ck_assert_ptr_null(strstr(of_triton, "band"));
}
END_TEST

START_TEST(a_failed_row_has_no_figure) {
    static const char *const texts[] = {"n,ms,ok\n1,1.5,True\n2,0.1,False\n",
                                        "n,status,ms\n1,ok,1.5\n2,ERROR: no launch,0.1\n",
                                        "n,ms\n1,1.5\n2,FAILED\n"};
    g_autoptr(GPtrArray) tables = tables_of(texts[_i], NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert(table->x_count == 1 && table->points[0].y == 1.5);
    ck_assert(table->points[1].status == PR_FAILED && isnan(table->points[1].y));
}
END_TEST

static const char *const refused[][2] = {
    {"n,A\n1,2.5 ms\n2,3.5 GB/s\n", "t.csv:3: '3.5 GB/s' in column 'A' measures something else"},
    {"n,A\n1,2.5 ms\n2,3.5\n", "t.csv:3: '3.5' in column 'A' has no unit"},
    {"n,A\n1,\"1,234 ns\"\n", "may have a decimal mark or a thousands mark"},
};

START_TEST(doubtful_figures_are_refused) {
    g_autofree char *message = refusal_of(refused[_i][0], NULL);
    ck_assert_contains(message, refused[_i][1]);
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, figures_and_bands_are_read, 0, G_N_ELEMENTS(figures));
    tcase_add_loop_test(cases, lines_that_are_named_like_spreads_stay_lines, 0, 4);
    tcase_add_test(cases, a_guessed_band_is_told_with_the_way_back);
    tcase_add_loop_test(cases, a_failed_row_has_no_figure, 0, 3);
    tcase_add_loop_test(cases, doubtful_figures_are_refused, 0, G_N_ELEMENTS(refused));
}
