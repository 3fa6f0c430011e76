/* The verdicts, on tables made in memory from seeded noise. */
#include "diff/diff.h"
#include "diff/spread.h"
#include "support/test.h"
#include <math.h>

enum { ROWS = 16, MOST_RUNS = 8 };

static double gauss(GRand *rand) {
    return sqrt(-2 * log(1 - g_rand_double(rand))) * cos(2 * G_PI * g_rand_double(rand));
}

static pr_table *empty_sweep(size_t rows) {
    pr_table *table = pr_table_new("add", (const char *const[]){"size", NULL},
                                   (const char *const[]){"A", "B", NULL});
    table->ylabel = g_strdup("us");
    for (size_t row = 0; row < rows; row++) {
        g_autoptr(pr_value) size = pr_value_int((int64_t)4096 << row);
        pr_table_add_row(table, &size);
    }
    return table;
}

/* Values alone, as a CSV has them. `drift` moves all of them. */
static pr_table *bare(GRand *rand, size_t rows, double noise, double drift) {
    pr_table *table = empty_sweep(rows);
    for (size_t i = 0; i < rows * 2; i++) {
        table->points[i] = pr_point_empty(PR_OK);
        table->points[i].y = (10.0 + (double)i) * exp(drift + noise * gauss(rand));
    }
    return table;
}

typedef struct {
    double speed, latency; /* of the host: a factor, and microseconds */
    double line, point;    /* factors on the work of line A, and of its point at `row` */
    size_t row;
} conditions;

/* A kernel of 1.4 us plus its work, traced in ticks of 32 ns, with rounds that all tie. */
static pr_table *traced(GRand *rand, conditions in) {
    pr_table *table = empty_sweep(ROWS);
    pr_map_set(table->timing, "timer", pr_value_text("trace"));
    for (size_t i = 0; i < (size_t)ROWS * 2; i++) {
        size_t row = i / 2;
        double more = i % 2 ? 1 : in.line * (row == in.row ? in.point : 1);
        double time = 1.4 + in.latency + ldexp(517, (int)row - 15) * more * in.speed;
        pr_point *point = &table->points[i];
        *point = pr_point_empty(PR_OK);
        point->y = round(time * exp(0.002 * gauss(rand)) / 0.032 + gauss(rand)) * 0.032;
        pr_detail *detail = pr_point_edit(point);
        detail->seconds = point->y * 1e-6;
        detail->tick = 32e-9;
        detail->precision = detail->tick / detail->seconds;
        detail->round_count = 3;
        detail->rounds = g_memdup2((double[]){point->y, point->y, point->y}, 3 * sizeof(double));
    }
    return table;
}

typedef struct {
    pr_diff_run runs[MOST_RUNS];
    size_t count;
    pr_diff *diff;
} trial;

static void trial_clear(trial *each) {
    pr_diff_free(each->diff);
    for (size_t i = 0; i < each->count; i++) {
        g_ptr_array_unref(each->runs[i].tables);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial, trial_clear)

static pr_table *add(trial *each, pr_side side, pr_table *table) {
    each->runs[each->count] = (pr_diff_run){side, "run", .tables = pr_tables_new()};
    g_ptr_array_add(each->runs[each->count++].tables, table);
    return table;
}

static const pr_diff_line *judge(trial *each) {
    g_autoptr(GError) error = NULL;
    pr_diff_free(each->diff);
    each->diff = pr_diff_new(each->runs, each->count, NULL, 0, NULL, &error);
    ck_assert_ok(each->diff, error);
    return ((const pr_diff_chart *)each->diff->charts->pdata[0])->lines;
}

static bool alarms(trial *each) {
    judge(each);
    return each->diff->counts[PR_WORSE] || each->diff->line_counts[PR_WORSE];
}

static void scale(pr_table *table, size_t first, size_t end, double factor) {
    for (size_t row = first; row < end; row++) {
        pr_table_point(table, row, 0)->y *= factor;
    }
}

/* Values of every awkward kind, with and without bands and rounding. */
static pr_table *wild(guint32 seed, size_t rows) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    pr_table *table =
        bare(rand, rows, pow(10, g_rand_double_range(rand, -3, 0)), 0.1 * gauss(rand));
    g_free(table->ylabel);
    table->ylabel = g_strdup("bytes"); /* which, unlike a time, may have any of these values */
    bool banded = g_rand_boolean(rand);
    table->lines[0].y_step = g_rand_boolean(rand) ? 0.1 : 0;
    static const double odd[] = {0, -3, INFINITY, 1e-320, 1e300, 7};
    for (pr_point *point = table->points; point < table->points + rows * 2; point++) {
        point->y = g_rand_double(rand) < 0.1 ? odd[g_rand_int_range(rand, 0, 6)] : point->y;
        point->y_min = banded ? point->y - g_rand_double(rand) : NAN;
        point->y_max = banded ? point->y + g_rand_double(rand) : NAN;
    }
    return table;
}

START_TEST(results_against_themselves_are_the_same) {
    for (guint32 seed = 0; seed < 300; seed++) {
        g_auto(trial) each = {0};
        size_t rows = 1 + seed % 30;
        for (guint32 run = 0; run <= seed % 3; run++) {
            add(&each, PR_OLD, wild(seed * 3 + run, rows));
            add(&each, PR_NEW, wild(seed * 3 + run, rows));
        }
        judge(&each);
        ck_assert_msg(each.diff->counts[PR_SAME] == rows * 2 &&
                          each.diff->line_counts[PR_SAME] == 2,
                      "seed %u", seed);
    }
}
END_TEST

static pr_verdict mirrored(pr_verdict verdict) {
    return verdict == PR_WORSE ? PR_BETTER : (verdict == PR_BETTER ? PR_WORSE : verdict);
}

START_TEST(swapping_sides_mirrors_the_verdicts) {
    size_t seen[PR_ABSENT] = {0};
    for (guint32 seed = 0; seed < 300; seed++) {
        g_auto(trial) forth = {0};
        g_auto(trial) back = {0};
        size_t rows = 1 + seed % 30;
        for (guint32 run = 0; run < 2 + seed % 4; run++) {
            add(&forth, run % 2, wild(seed * 8 + run, rows));
            add(&back, !(run % 2), wild(seed * 8 + run, rows));
        }
        const pr_diff_line *a = judge(&forth);
        const pr_diff_line *b = judge(&back);
        for (size_t i = 0; i < rows * 2; i++) {
            pr_verdict verdict = a[i % 2].points[i / 2].verdict;
            ck_assert_msg(mirrored(verdict) == b[i % 2].points[i / 2].verdict, "seed %u", seed);
            ck_assert_msg(mirrored(a[i % 2].verdict) == b[i % 2].verdict, "line, seed %u", seed);
            seen[verdict]++;
        }
    }
    ck_assert(seen[PR_WORSE] > 100 && seen[PR_BETTER] > 100 && seen[PR_UNCLEAR] > 100);
}
END_TEST

START_TEST(a_bare_sweep_is_quiet_and_still_shows_changes) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    int false_alarms = 0;
    int lines = 0;
    int points = 0;
    for (size_t i = 0; i < 200; i++) {
        g_auto(trial) each = {0};
        add(&each, PR_OLD, bare(rand, ROWS, 0.02, 0));
        pr_table *new = add(&each, PR_NEW, bare(rand, ROWS, 0.02, 0));
        false_alarms += alarms(&each);
        scale(new, 0, ROWS, 1.05);
        lines += judge(&each)->verdict == PR_WORSE;
        scale(new, 0, ROWS, 1 / 1.05);
        scale(new, i % ROWS, i % ROWS + 1, 1.5);
        const pr_diff_line *line = judge(&each);
        points += line->points[i % ROWS].verdict == PR_WORSE && line->verdict != PR_WORSE;
    }
    ck_assert_int_le(false_alarms, 6);
    ck_assert_int_ge(lines, 190);
    ck_assert_int_ge(points, 196);
}
END_TEST

START_TEST(traces_are_quiet_across_hosts_and_show_more_work) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (size_t i = 0; i < 60; i++) {
        /* The other host is 1.4% and three ticks faster, the same, or as much slower. */
        double host = (double)(i % 3) - 1;
        conditions in = {1 + 0.014 * host, 0.1 * host, 1, 1, 10 + i % 6};
        for (int change = 0; change < 3; change++) {
            g_auto(trial) each = {0};
            in.line = change == 1 ? 1.05 : 1;
            in.point = change == 2 ? 1.1 : 1;
            add(&each, PR_OLD, traced(rand, (conditions){1, 0, 1, 1, 0}));
            add(&each, PR_NEW, traced(rand, in));
            ck_assert_msg(alarms(&each) == (change > 0), "trial %zu, change %d", i, change);
            const pr_diff_line *lines = judge(&each);
            ck_assert_int_eq(lines[0].verdict == PR_WORSE, change == 1);
            ck_assert_int_eq(lines[1].verdict, PR_SAME);
        }
    }
}
END_TEST

START_TEST(tied_rounds_do_not_make_a_few_ticks_real) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_auto(trial) each = {0};
    pr_table *old = add(&each, PR_OLD, traced(rand, (conditions){1, 0, 1, 1, 0}));
    pr_table *new = add(&each, PR_NEW, traced(rand, (conditions){1, 0, 1, 1, 0}));
    new->points[0].y = old->points[0].y + 4 * 0.032;
    ck_assert_int_eq(judge(&each)->points[0].verdict, PR_UNCLEAR);
}
END_TEST

/* Gives each point five rounds of six samples, within 2% of it, and a band of this relative width.
 */
static pr_table *with_rounds(pr_table *table, double band) {
    GPtrArray *quantiles = pr_values_new();
    g_ptr_array_add(quantiles, pr_value_float(0.5));
    g_ptr_array_add(quantiles, pr_value_float(0.2));
    g_ptr_array_add(quantiles, pr_value_float(0.8));
    pr_map_set(table->timing, "quantiles", pr_value_list_take(quantiles));
    for (pr_point *point = table->points; point < table->points + (size_t)ROWS * 2; point++) {
        pr_detail *detail = pr_point_edit(point);
        detail->samples = 30;
        detail->round_count = 5;
        detail->rounds = g_renew(double, detail->rounds, 5);
        for (int i = 0; i < 5; i++) {
            detail->rounds[i] = point->y * (0.98 + 0.01 * i);
        }
        point->y_min = point->y * (1 - band / 2);
        point->y_max = point->y * (1 + band / 2);
    }
    return table;
}

/* The same rounds: first from widely scattered samples, and then from a card whose speed moves. */
START_TEST(only_what_sampling_explains_averages_out_among_rounds) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_auto(trial) each = {0};
    double band = _i ? 0.025 : 0.07;
    add(&each, PR_OLD, with_rounds(traced(rand, (conditions){1, 0, 1, 1, 0}), band));
    add(&each, PR_NEW, with_rounds(traced(rand, (conditions){1, 0, 1, 1.075, 14}), band));
    ck_assert_int_eq(judge(&each)->points[14].verdict, _i ? PR_UNCLEAR : PR_WORSE);
}
END_TEST

/* A kernel of 5.4 us takes 0.48 us more on the new side, with one run a side or three. On any
 * card, 9% of 18 us is real. */
START_TEST(another_card_may_move_a_short_kernel) {
    static const struct {
        const char *cards[PR_SIDES];
        pr_verdict verdict;
    } cases[] = {{{"a", "a"}, PR_WORSE},
                 {{"a", "b"}, PR_UNCLEAR},
                 {{"several", "several"}, PR_UNCLEAR},
                 {{NULL, "b"}, PR_WORSE}};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_auto(trial) each = {0};
    for (int run = 0; run < (_i % 2 ? 6 : 2); run++) {
        pr_side side = run % 2 ? PR_NEW : PR_OLD;
        pr_table *table = add(&each, side, traced(rand, (conditions){1, 0, 1, 1, 0}));
        pr_table_point(table, 8, 0)->y = side == PR_NEW ? 5.92 : 5.44;
        pr_table_point(table, 10, 1)->y *= side == PR_NEW ? 1.09 : 1;
        if (cases[_i / 2].cards[side]) {
            pr_map_set(table->device, "uuid", pr_value_text(cases[_i / 2].cards[side]));
        }
    }
    const pr_diff_line *line = judge(&each);
    ck_assert_int_eq(line->points[8].verdict, cases[_i / 2].verdict);
    ck_assert_int_eq(line[1].points[10].verdict, PR_WORSE);
}
END_TEST

START_TEST(a_host_clock_is_allowed_several_percent) {
    static const struct {
        const char *timer;
        double factor;
        pr_verdict verdict;
    } cases[] = {{"wall", 1.08, PR_UNCLEAR}, {"wall", 1.3, PR_WORSE}, {"trace", 1.08, PR_WORSE}};
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_auto(trial) each = {0};
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_table *table = add(&each, side, traced(rand, (conditions){1, 0, 1, 1, 0}));
        pr_map_set(table->timing, "timer", pr_value_text(cases[_i].timer));
        scale(table, 0, ROWS, side == PR_NEW ? cases[_i].factor : 1);
    }
    ck_assert_int_eq(judge(&each)->verdict, cases[_i].verdict);
}
END_TEST

START_TEST(repeated_runs_tell_drift_from_change) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    static const double drifts[2][6] = {{0, 0.09, -0.07, 0.12, -0.02, 0.06},
                                        {0, 0.002, -0.003, 0.05, 0.047, 0.052}};
    g_auto(trial) each = {0};
    for (int run = 0; run < 6; run++) {
        add(&each, run / 3, bare(rand, ROWS, 0.005, drifts[_i][run]));
    }
    const pr_diff_line *line = judge(&each);
    ck_assert_int_eq(line->evidence, PR_BY_RUNS);
    ck_assert_int_eq(line->verdict, _i ? PR_WORSE : PR_UNCLEAR);
    ck_assert_double_eq_tol(line->geomean, 1.05, 0.006);
}
END_TEST

START_TEST(wide_bands_leave_a_change_unclear) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(6);
    g_auto(trial) each = {0};
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_table *table = add(&each, side, bare(rand, 1, 0, side * 0.1));
        for (int line = 0; line < 2; line++) {
            table->points[line].y_min = table->points[line].y * (line ? 0.8 : 0.995);
            table->points[line].y_max = table->points[line].y * (line ? 1.2 : 1.005);
        }
    }
    const pr_diff_line *lines = judge(&each);
    ck_assert_int_eq(lines[0].points->verdict, PR_WORSE);
    ck_assert_int_eq(lines[1].points->verdict, PR_UNCLEAR);
}
END_TEST

START_TEST(margins_agree_with_the_tables_of_students_t) {
    ck_assert_double_eq_tol(pr_normal_limit(0.05), 1.95996, 1e-4);
    static const double cases[][3] = {{4, 0.01, 4.604}, {10, 0.001, 4.587}, {30, 0.001, 3.646}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double margin =
            pr_spread_margin(pr_spread_of(4, cases[i][0]), pr_normal_limit(cases[i][1]));
        ck_assert_double_eq_tol(margin / 2, cases[i][2], 0.02 * cases[i][2]);
    }
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, results_against_themselves_are_the_same);
    tcase_add_test(cases, swapping_sides_mirrors_the_verdicts);
    tcase_add_test(cases, a_bare_sweep_is_quiet_and_still_shows_changes);
    tcase_add_test(cases, traces_are_quiet_across_hosts_and_show_more_work);
    tcase_add_test(cases, tied_rounds_do_not_make_a_few_ticks_real);
    tcase_add_loop_test(cases, only_what_sampling_explains_averages_out_among_rounds, 0, 2);
    tcase_add_loop_test(cases, another_card_may_move_a_short_kernel, 0, 8);
    tcase_add_loop_test(cases, a_host_clock_is_allowed_several_percent, 0, 3);
    tcase_add_loop_test(cases, repeated_runs_tell_drift_from_change, 0, 2);
    tcase_add_test(cases, wide_bands_leave_a_change_unclear);
    tcase_add_test(cases, margins_agree_with_the_tables_of_students_t);
}
