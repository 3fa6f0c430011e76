/* What each output shows of a paired diff, whose intervals are planted here. */
#include "diff_report/figure.h"
#include "diff_report/output.h"
#include "support/test.h"
#include <math.h>

static pr_diff_run runs[PR_SIDES];
static pr_diff *diff;

static pr_diff_chart *chart(void) {
    return diff->charts->pdata[0];
}

/* One point, of 1 on the old side. */
static void plant(const char *unit, double ratio, double low, double high, pr_verdict verdict) {
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_table *table = pr_table_new("add", (const char *const[]){"size", NULL},
                                       (const char *const[]){"A", NULL});
        table->ylabel = g_strdup(unit);
        g_autoptr(pr_value) size = pr_value_int(1 << 22);
        pr_table_add_row(table, &size);
        *table->points = pr_point_empty(PR_OK);
        table->points->y = side == PR_OLD ? 1 : ratio;
        runs[side] =
            (pr_diff_run){side, side == PR_OLD ? "main" : "topic", .tables = pr_tables_new()};
        g_ptr_array_add(runs[side].tables, table);
    }
    diff = pr_diff_new(runs, PR_SIDES, NULL, 0, NULL, NULL);
    diff->is_paired = true;
    pr_diff_line *line = chart()->lines;
    diff->counts[line->points->verdict] = line->counts[line->points->verdict] = 0;
    diff->line_counts[line->verdict] = 0;
    diff->counts[verdict] = diff->line_counts[verdict] = line->counts[verdict] = 1;
    line->verdict = line->points->verdict = verdict;
    line->low = pr_diff_point_edit(line->points)->low = low;
    line->high = pr_diff_point_edit(line->points)->high = high;
    line->evidence = PR_BY_PAIRS;
    pr_diff_point_edit(line->points)->pairs = 12;
}

static void clear(void) {
    pr_diff_free(diff);
    g_ptr_array_unref(runs[PR_OLD].tables);
    g_ptr_array_unref(runs[PR_NEW].tables);
}

static void shows(const char *format, const char *wanted) {
    g_autoptr(GString) out = g_string_new(NULL);
    pr_diff_writer_find("", format, NULL)(diff, out);
    ck_assert_contains(out->str, wanted);
}

START_TEST(every_format_has_the_interval) {
    plant("ms", 1.6, 1.5549, 1.6511, PR_WORSE);
    shows("text", "+60.0%  +55.4% to +65.2%");
    shows("text", "1.6x slower at size=4Mi (1.55x to 1.66x) in add / A");
    shows("markdown", "**1.6x slower at size=4Mi** (1.55x to 1.66x) in add / A");
    shows("markdown", "| +60.0% | +55.4% to +65.2% | A | size=4194304 | 1.000 | 1.600 | ms | 12 |");
    shows("csv", ",measure,low,high,pairs,line_shift,line_low,line_high,why");
    shows("csv", ",1.5549,1.6511,12,");
    shows("json", "\"low\": 1.5549, \"high\": 1.6511, \"pairs\": 12");
    shows("json", "\"low\": 1.5549, \"high\": 1.6511, \"evidence\": \"pairs\"");
    clear();
}
END_TEST

START_TEST(the_interval_of_a_rate_is_turned_with_its_ratio) {
    plant("GB/s", 0.625, 0.5, 0.8, PR_WORSE);
    shows("markdown", "**1.6x slower at size=4Mi** (1.25x to 2.00x)");
    clear();
}
END_TEST

START_TEST(the_chart_has_the_interval_of_the_speed_up) {
    plant("ms", 1.6, 1.25, 2, PR_WORSE);
    g_autoptr(pr_figure) figure = pr_diff_figure(diff, chart(), NULL);
    const pr_panel *panel = figure->panels->pdata[1];
    ck_assert_double_eq_tol(pr_series_vertex(pr_panel_series(panel, 0), 0)->high, 1.03, 1e-9);
    const pr_vertex *speedup = pr_series_vertex(pr_panel_series(panel, 1), 0);
    ck_assert_double_eq_tol(speedup->low, 0.5, 1e-9);
    ck_assert_double_eq_tol(speedup->high, 0.8, 1e-9);
    clear();
}
END_TEST

START_TEST(a_small_change_with_a_wide_interval_is_not_called_no_change) {
    plant("ms", 1.001, 0, INFINITY, PR_UNCLEAR);
    pr_diff_point_edit(chart()->lines->points)->reason = "the budget ran out";
    shows("markdown", "### Performance: No change found, but 1 of 1 point is unclear\n\nCompared");
    shows("markdown", "give a larger --budget");
    shows("text", "unbounded");
    shows("text", "the budget ran out");
    clear();
}
END_TEST

START_TEST(open_verdicts_of_separate_runs_name_compare) {
    plant("ms", 1.2, NAN, NAN, PR_UNCLEAR);
    diff->is_paired = false;
    diff->needs_compare = true;
    shows("markdown", "- perhaps 1.2x slower at size=4Mi in add / A");
    shows("markdown", "One run a side cannot decide");
    shows("text", "perf_report compare");
    shows("csv", ",mismatch,measure\n");
    clear();
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, every_format_has_the_interval);
    tcase_add_test(cases, the_interval_of_a_rate_is_turned_with_its_ratio);
    tcase_add_test(cases, the_chart_has_the_interval_of_the_speed_up);
    tcase_add_test(cases, a_small_change_with_a_wide_interval_is_not_called_no_change);
    tcase_add_test(cases, open_verdicts_of_separate_runs_name_compare);
}
