/* When the bench core samples, when it stops, and what it doubts. */
#include "bench/fixture.h"

/* Evenly spread from 0.9 to 1.1, in no order. */
static double noise(const scripted_line *line) {
    return 0.9 + 0.2 * (double)(pr_random(1, (pr_bits)line->calls) % 10001) / 10000;
}

static double wild_noise(const scripted_line *line) {
    return 1 + 9 * (noise(line) - 1);
}

/* From three times as slow at first, to full speed after 3 ms. */
static double warming(const scripted_line *line) {
    return fmax(3 - line->device->busy_until / 1.5e-3, 1);
}

/* 1% slower with each millisecond, as a card that heats up. */
static double heating(const scripted_line *line) {
    return 1 + 10 * line->device->busy_until;
}

static double phase;

/* A card at its power limit, which lowers its clock by 3% every 60 ms. */
static double stepping(const scripted_line *line) {
    return 1 + 0.03 * floor((line->device->busy_until + phase) / 0.06);
}

/* A call of 30 us takes 3% longer if it meets a stall, which comes with the period of samples that
 * nothing keeps apart. */
static double stalling(const scripted_line *line) {
    double period = 30.9e-6 + SCRIPTED_FLUSH;
    return fmod(line->device->busy_until + phase, period) < 0.3 * period ? 1.03 : 1;
}

START_TEST(a_steady_call_stops_after_five_rounds) {
    measure(1);
    ck_assert_int_eq(lines[0].result.status, PR_OK);
    ck_assert_int_eq(lines[0].result.flags, 0);
    ck_assert_near(lines[0].result.y, 10e-6);
    ck_assert_near(lines[0].result.y_min, 10e-6);
    ck_assert_near(lines[0].result.y_max, 10e-6);
    ck_assert_int_eq(detail->round_count, 5);
    ck_assert_near(detail->rounds[4], 10e-6);
    ck_assert_int_ge(detail->samples, 30);
    ck_assert_int_eq(detail->calls, detail->samples);
    ck_assert_double_lt(device.clock, 5e-3);
    /* The host waits for the first sample, for the warm-up and for the rounds. */
    ck_assert_int_eq(logged("y"), 3);
    /* Tied samples prove nothing finer than a tick. */
    ck_assert_near(detail->precision, 32e-9 / 10e-6);
}

START_TEST(warm_up_lasts_until_times_settle) {
    lines[0].shape = warming;
    lines[0].timing.band[1] = 1;
    measure(1);
    ck_assert_near(lines[0].result.y_max, 10e-6);
    ck_assert_int_eq(lines[0].result.flags, 0);
    ck_assert_double_lt(device.clock, 10e-3);
}

START_TEST(no_warm_up_shows_the_slow_start) {
    lines[0].shape = warming;
    lines[0].timing.warmup = 0;
    lines[0].timing.calls = 60;
    measure(1);
    ck_assert_double_gt(detail->rounds[0], 25e-6);
    ck_assert(pr_point_has(&lines[0].result, PR_UNSETTLED));
}

START_TEST(a_fixed_warm_up_asks_for_the_sustained_rate) {
    lines[0].seconds = 1e-3;
    lines[0].timing.warmup = lines[0].timing.rep = 2;
    measure(1);
    ck_assert_double_eq_tol(device.clock, 4, 0.01);
    ck_assert_double_eq_tol((double)detail->samples, 2 / (1e-3 + SCRIPTED_FLUSH), 5);
}

START_TEST(equal_lines_agree_under_drift) {
    for (size_t i = 0; i < LINE_COUNT; i++) {
        lines[i].shape = heating;
        lines[i].timing.rep = 0.02;
    }
    measure(LINE_COUNT);
    ck_assert_double_gt(detail->rounds[detail->round_count - 1], 1.2 * detail->rounds[0]);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        ck_assert_double_eq_tol(lines[i].result.y / lines[0].result.y, 1, 0.005);
        ck_assert(pr_point_has(&lines[i].result, PR_UNSETTLED));
    }
}

/* For some phases, a step is in the middle of the samples. */
START_TEST(equal_lines_agree_wherever_the_clock_steps) {
    for (int ms = 0; ms < 60; ms++) {
        tear_down();
        set_up();
        phase = ms * 1e-3;
        for (size_t i = 0; i < LINE_COUNT; i++) {
            lines[i].seconds = 1.4e-3;
            lines[i].shape = stepping;
            lines[i].timing.warmup = 0;
        }
        measure(LINE_COUNT);
        for (size_t i = 1; i < LINE_COUNT; i++) {
            ck_assert_near(lines[i].result.y, lines[0].result.y);
        }
        ck_assert_double_lt(device.clock, LINE_COUNT * 0.102);
    }
}

START_TEST(samples_do_not_fall_in_step_with_a_periodic_stall) {
    phase = _i * 7e-6;
    lines[0].seconds = 30e-6;
    lines[0].shape = stalling;
    measure(1);
    ck_assert_near(lines[0].result.y, 30e-6);
}

START_TEST(no_line_always_follows_the_same_other) {
    measure(2);
    ck_assert_int_gt(logged("[A]f[B]"), 0);
    ck_assert_int_gt(logged("[B]f[B]"), 0);
    ck_assert_int_eq(logged("[A]f[A]f[A]"), 0);
}

START_TEST(a_precise_line_goes_on_beside_a_noisy_one) {
    lines[1].shape = noise;
    measure(2);
    ck_assert_int_gt(detail->round_count, 5);
    ck_assert_int_eq(detail->round_count, pr_point_detail(&lines[1].result)->round_count);
}

/* The median of n such samples has a margin of 1.96 * 0.1 / sqrt(n). */
START_TEST(noise_is_sampled_until_the_precision_is_met) {
    double precision = _i ? 0.005 : 0.02;
    lines[0].shape = noise;
    lines[0].timing.precision = precision;
    lines[0].timing.rep = 10;
    measure(1);
    double needed = pow(0.196 / precision, 2);
    ck_assert_double_le(detail->precision, precision);
    ck_assert_double_eq_tol(lines[0].result.y, 10e-6, 2 * precision * 10e-6);
    ck_assert_double_gt((double)detail->samples, needed / 3);
    ck_assert_double_lt((double)detail->samples, needed * 4);
    ck_assert_int_eq(lines[0].result.flags, 0);
}

START_TEST(rep_ends_a_noisy_point_and_flags_it) {
    lines[0].seconds = 1e-3;
    lines[0].shape = wild_noise;
    lines[0].timing.warmup = 0;
    measure(1);
    ck_assert_double_eq_tol(device.clock, 0.1, 0.01);
    ck_assert_int_eq(lines[0].result.flags, 1 << PR_NOISY);
}

START_TEST(a_precision_of_zero_spends_all_of_rep) {
    lines[0].timing.precision = 0;
    lines[0].timing.warmup = 0;
    measure(1);
    ck_assert_double_eq_tol(device.clock, 0.1, 0.001);
}

START_TEST(calls_is_an_exact_count) {
    static const int64_t counts[] = {1, 2, 7, 30, 12345};
    lines[0].shape = wild_noise;
    lines[0].timing.calls = counts[_i];
    lines[0].timing.rep = 1e-6;
    measure(1);
    ck_assert_int_eq(detail->samples, counts[_i]);
    ck_assert_int_eq(detail->calls, counts[_i]);
    ck_assert_int_ge(detail->round_count, MIN(counts[_i], 5));
    ck_assert_int_eq(!!isnan(lines[0].result.y_min), counts[_i] == 1);
    ck_assert(!pr_point_has(&lines[0].result, PR_NOISY));
}

START_TEST(a_slow_call_still_gets_a_few_samples) {
    lines[0].seconds = _i ? 30 : 0.5;
    measure(2);
    ck_assert_near(lines[0].result.y, lines[0].seconds);
    ck_assert_int_eq(detail->samples, _i ? 3 : 5);
    ck_assert_int_eq(lines[0].calls, detail->samples + 1);
    ck_assert_near(lines[1].result.y, 10e-6);
    ck_assert_int_ge(pr_point_detail(&lines[1].result)->samples, 5);
}

START_TEST(cooldown_comes_once_before_all_else) {
    lines[0].timing.cooldown = 3;
    measure(1);
    ck_assert_int_eq(device.log->str[0], 'z');
    ck_assert_int_eq(logged("z"), 1);
    ck_assert_double_eq_tol(device.clock, 3, 0.01);
    ck_assert_int_eq(lines[0].timing.order, PR_SEQUENTIAL);
}

START_TEST(a_failure_names_its_line_unless_it_is_a_fault) {
    lines[1].fail_at = 12;
    lines[1].failure = _i ? PR_ERROR_FAULT : PR_ERROR_WORKLOAD;
    int culprit = 0;
    g_autoptr(GError) error = NULL;
    ck_assert(!scripted_measure(&device, lines, 3, &culprit, &error));
    ck_assert_str_eq(error->message, "the scripted failure");
    ck_assert_int_eq(culprit, _i ? -1 : 1);
    ck_assert_int_eq(lines[0].result.status, PR_PENDING);
}

START_TEST(a_traced_call_with_no_work_is_an_error) {
    lines[1].seconds = 0;
    int culprit = 0;
    g_autoptr(GError) error = NULL;
    ck_assert(!scripted_measure(&device, lines, 2, &culprit, &error));
    ck_assert_contains(error->message, "no work");
    ck_assert_int_eq(culprit, 1);
}

void pr_test_cases(TCase *cases) {
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_test(cases, a_steady_call_stops_after_five_rounds);
    tcase_add_test(cases, warm_up_lasts_until_times_settle);
    tcase_add_test(cases, no_warm_up_shows_the_slow_start);
    tcase_add_test(cases, a_fixed_warm_up_asks_for_the_sustained_rate);
    tcase_add_test(cases, equal_lines_agree_under_drift);
    tcase_add_test(cases, equal_lines_agree_wherever_the_clock_steps);
    tcase_add_loop_test(cases, samples_do_not_fall_in_step_with_a_periodic_stall, 0, 10);
    tcase_add_test(cases, no_line_always_follows_the_same_other);
    tcase_add_test(cases, a_precise_line_goes_on_beside_a_noisy_one);
    tcase_add_loop_test(cases, noise_is_sampled_until_the_precision_is_met, 0, 2);
    tcase_add_test(cases, rep_ends_a_noisy_point_and_flags_it);
    tcase_add_test(cases, a_precision_of_zero_spends_all_of_rep);
    tcase_add_loop_test(cases, calls_is_an_exact_count, 0, 5);
    tcase_add_loop_test(cases, a_slow_call_still_gets_a_few_samples, 0, 2);
    tcase_add_test(cases, cooldown_comes_once_before_all_else);
    tcase_add_loop_test(cases, a_failure_names_its_line_unless_it_is_a_fault, 0, 2);
    tcase_add_test(cases, a_traced_call_with_no_work_is_an_error);
}
