/* What each timer and cache mode does around a call, and which of them go together. */
#include "bench/fixture.h"
#include "bench/mode.h"

static const struct {
    pr_timer_kind timer;
    pr_cache_mode cache;
    const char *sample; /* in the device's log */
    double seconds;
} one_by_one[] = {
    {PR_TIMER_AUTO, PR_CACHE_AUTO, "rf[A]", 10e-6},
    {PR_TIMER_TRACE, PR_WARM, "r[A]", 10e-6},
    {PR_TIMER_TRACE, PR_ROTATE, "r[A]", 10e-6},
    {PR_TIMER_EVENTS, PR_CACHE_AUTO, "rf[A]", 10e-6 + SCRIPTED_EVENTS},
    {PR_TIMER_EVENTS, PR_WARM, "r[A]", 10e-6 + SCRIPTED_EVENTS},
    {PR_TIMER_EVENTS, PR_ROTATE, "r[A]", 10e-6 + SCRIPTED_EVENTS},
    {PR_TIMER_TRITON, PR_CACHE_AUTO, "rw[A]", 10e-6 + SCRIPTED_EVENTS},
};

START_TEST(a_sample_is_restore_flush_time) {
    lines[0].timing.timer = one_by_one[_i].timer;
    lines[0].timing.cache = one_by_one[_i].cache;
    lines[0].has_inout = true;
    measure(1);
    ck_assert_near(lines[0].result.y, one_by_one[_i].seconds);
    ck_assert_int_ge(logged(one_by_one[_i].sample), detail->samples);
    ck_assert_int_eq(logged(one_by_one[_i].sample), logged("[A]"));
    ck_assert_int_eq(logged("r"), logged("A"));
    bool is_traced = lines[0].timing.timer == PR_TIMER_TRACE;
    ck_assert_int_eq(detail->kernels, is_traced);
    ck_assert_int_eq(!isnan(detail->span), is_traced);
}

START_TEST(a_line_of_many_blocks_alone_is_traced_serially) {
    device.many_blocks = 'A';
    measure(2);
    ck_assert_int_eq(logged("[A]"), 1);
    ck_assert_int_ge(logged("{A]"), detail->samples);
    ck_assert_int_eq(logged("{B]"), 0);
}

START_TEST(a_warm_sample_follows_a_call_of_its_own_line) {
    lines[0].timing.cache = lines[1].timing.cache = PR_WARM;
    measure(2);
    ck_assert_int_gt(logged("[B]A[A]"), 0);
    ck_assert_int_gt(logged("[A]B[B]"), 0);
    /* The second line's first sample only finds what a call costs. */
    ck_assert_int_le(logged("[A][B]") + logged("[B][A]"), 1);
    ck_assert_int_eq(logged("f"), 0);
}

START_TEST(a_rotation_goes_round_before_it_is_timed) {
    lines[0].timing.cache = PR_ROTATE;
    lines[0].copies = 6;
    measure(1);
    ck_assert_msg(g_str_has_prefix(device.log->str, "fAAAAA"), "%.40s", device.log->str);
    ck_assert_int_eq(logged("f"), 1);
}

/* The other line is cold, warm, rotates other buffers, or rotates the same ones. */
START_TEST(a_rotation_refills_the_cache_after_an_unlike_line) {
    lines[0].timing.cache = PR_ROTATE;
    lines[0].copies = 6;
    lines[1].timing.cache = _i == 0 ? PR_COLD : _i == 1 ? PR_WARM : PR_ROTATE;
    lines[1].buffers = _i == 2 ? &device : NULL;
    measure(2);
    ck_assert_near(lines[0].result.y, 10e-6);
    ck_assert_int_eq(logged("[B]AAA[A]") > 0, _i < 3);
    ck_assert_int_eq(logged("[B][A]") > 0, _i == 3);
    ck_assert_int_eq(logged("[A]A"), 0);
}

START_TEST(a_graph_is_divided_by_its_calls) {
    lines[0].timing.timer = PR_TIMER_GRAPH;
    lines[0].timing.cache = _i ? PR_ROTATE : PR_CACHE_AUTO;
    lines[0].copies = _i ? 17 : 1;
    measure(1);
    int64_t batch = detail->calls / detail->samples;
    ck_assert_int_ge(batch, 50);
    ck_assert_int_eq(batch % lines[0].copies, 0);
    ck_assert_near(lines[0].result.y, 10e-6 + SCRIPTED_EVENTS / (double)batch);
    ck_assert_near(detail->tick, 32e-9 / (double)batch);
    ck_assert_int_eq(logged("f[g]"), 0);
}

START_TEST(a_graph_shorter_than_the_rotation_is_flushed) {
    lines[0].timing.timer = PR_TIMER_GRAPH;
    lines[0].timing.cache = PR_ROTATE;
    lines[0].copies = 100000;
    measure(1);
    ck_assert_int_eq(logged("f[g]"), logged("[g]"));
}

START_TEST(the_restores_in_a_graph_are_taken_off) {
    lines[0].timing.timer = PR_TIMER_GRAPH;
    lines[0].has_inout = true;
    measure(1);
    ck_assert_near(lines[0].result.y, 10e-6);
    ck_assert_int_eq(logged("AA"), 0);
}

static const struct {
    pr_timer_kind timer;
    double seconds;
} batched[] = {
    {PR_TIMER_GRAPH, 10e-6 + SCRIPTED_EVENTS / 1000},
    {PR_TIMER_WALL, 10e-6 + SCRIPTED_LAUNCH / 1000},
    {PR_TIMER_LAUNCH, SCRIPTED_LAUNCH},
};

START_TEST(calls_is_exact_for_the_timers_that_batch) {
    lines[0].timing.timer = batched[_i].timer;
    lines[0].timing.calls = 1000;
    measure(1);
    ck_assert_int_eq(lines[0].timing.cache, PR_WARM);
    ck_assert_int_eq(detail->calls, 1000);
    ck_assert_near(lines[0].result.y, batched[_i].seconds);
    ck_assert(!device.is_tracing);
}

START_TEST(the_wall_timer_waits_and_the_launch_timer_does_not) {
    lines[0].timing.timer = _i ? PR_TIMER_LAUNCH : PR_TIMER_WALL;
    measure(1);
    double expected = _i ? SCRIPTED_LAUNCH : 10e-6;
    ck_assert_double_eq_tol(lines[0].result.y, expected, 0.005 * expected);
}

/* do_bench divides its 25 and 100 ms by the time of a write and a call, estimated from five. */
START_TEST(the_triton_timer_follows_do_bench) {
    lines[0].timing.timer = PR_TIMER_TRITON;
    lines[0].timing.warmup = _i ? 10e-3 : -1;
    lines[0].timing.rep = _i ? 30e-3 : 100e-3;
    measure(1);
    int64_t warm_ups = _i ? 99 : 248; /* by an estimate of 100.6 us */
    int64_t repeats = _i ? 298 : 994;
    ck_assert_int_eq(logged("[wAwAwAwAwA]"), 1);
    ck_assert_int_eq(logged("w[A]"), repeats);
    ck_assert_int_eq(detail->samples, repeats);
    ck_assert_int_eq(lines[0].calls, 5 + warm_ups + repeats);
    ck_assert_int_eq(detail->round_count, 5);
    ck_assert_int_eq(lines[0].timing.order, PR_SEQUENTIAL);
}

START_TEST(the_cpu_batches_short_calls_and_leaves_out_its_clock) {
    static const double seconds[] = {5e-9, 1e-6, 200e-6};
    use_cpu();
    lines[0].seconds = seconds[_i];
    measure(1);
    double batch = (double)detail->calls / (double)detail->samples;
    ck_assert_near(lines[0].result.y, seconds[_i]);
    ck_assert_double_ge(batch * seconds[_i], 20e-6);
    ck_assert_double_le(batch * seconds[_i], 200e-6);
}

START_TEST(the_cpu_times_inout_cold_and_processes_one_by_one) {
    static const char *const samples[] = {"rA", "fA", "A"};
    use_cpu();
    lines[0].seconds = 1e-6;
    lines[0].has_inout = _i == 0;
    lines[0].timing.cache = _i == 1 ? PR_COLD : PR_CACHE_AUTO;
    lines[0].is_process = _i == 2;
    measure(1);
    ck_assert_near(lines[0].result.y, 1e-6);
    ck_assert_int_eq(detail->calls, detail->samples);
    ck_assert_int_eq(logged(samples[_i]), lines[0].calls);
}

START_TEST(nothing_reads_as_zero) {
    use_cpu();
    lines[0].seconds = 0;
    lines[0].has_inout = true;
    measure(1);
    ck_assert_near(lines[0].result.y, device.device.tick);
}

#define GPU .on_gpu = true, .can_trace = true
static const struct {
    pr_timing timing;
    pr_circumstances given;
    const char *message;
} refused[] = {
    {{.timer = PR_TIMER_TRACE}, {0}, "timer: trace needs a GPU"},
    {{.timer = PR_TIMER_GRAPH}, {0}, "timer: graph needs a GPU"},
    {{.timer = PR_TIMER_TRITON}, {0}, "timer: triton needs a GPU"},
    {{.timer = PR_TIMER_TRACE}, {.on_gpu = true}, "CUPTI"},
    {{.timer = PR_TIMER_WALL}, {GPU, .has_inout = true}, "cannot restore inout"},
    {{.timer = PR_TIMER_LAUNCH}, {GPU, .has_inout = true}, "cannot restore inout"},
    {{.timer = PR_TIMER_GRAPH, .cache = PR_COLD}, {GPU}, "one by one"},
    {{.timer = PR_TIMER_WALL, .cache = PR_COLD}, {GPU}, "one by one"},
    {{.timer = PR_TIMER_TRITON, .cache = PR_WARM}, {GPU}, "does not go with timer: triton"},
    {{.cache = PR_ROTATE}, {GPU}, "needs buffers"},
    {{.cache = PR_COLD}, {.is_process = true}, "does not apply to a command"},
    {{.sm_mhz = 1200}, {0}, "lock_clocks needs a GPU"},
};

START_TEST(what_cannot_be_honoured_is_refused) {
    pr_timing timing = refused[_i].timing;
    g_autoptr(GError) error = NULL;
    ck_assert(!pr_mode_settle(&timing, refused[_i].given, &error));
    ck_assert_contains(error->message, refused[_i].message);
}

START_TEST(only_like_lines_are_interleaved) {
    pr_timing plain = {.timer = PR_TIMER_TRACE};
    ck_assert(pr_mode_interleaves(&plain, &(pr_timing){PR_TIMER_TRACE, .cache = PR_WARM}));
    ck_assert(!pr_mode_interleaves(&plain, &(pr_timing){.timer = PR_TIMER_EVENTS}));
    ck_assert(!pr_mode_interleaves(&plain, &(pr_timing){PR_TIMER_TRACE, .sm_mhz = 900}));
    ck_assert(!pr_mode_interleaves(&plain, &(pr_timing){PR_TIMER_TRACE, .order = PR_SEQUENTIAL}));
}

void pr_test_cases(TCase *cases) {
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_loop_test(cases, a_sample_is_restore_flush_time, 0, G_N_ELEMENTS(one_by_one));
    tcase_add_test(cases, a_line_of_many_blocks_alone_is_traced_serially);
    tcase_add_test(cases, a_warm_sample_follows_a_call_of_its_own_line);
    tcase_add_test(cases, a_rotation_goes_round_before_it_is_timed);
    tcase_add_loop_test(cases, a_rotation_refills_the_cache_after_an_unlike_line, 0, 4);
    tcase_add_loop_test(cases, a_graph_is_divided_by_its_calls, 0, 2);
    tcase_add_test(cases, a_graph_shorter_than_the_rotation_is_flushed);
    tcase_add_test(cases, the_restores_in_a_graph_are_taken_off);
    tcase_add_loop_test(cases, calls_is_exact_for_the_timers_that_batch, 0, 3);
    tcase_add_loop_test(cases, the_wall_timer_waits_and_the_launch_timer_does_not, 0, 2);
    tcase_add_loop_test(cases, the_triton_timer_follows_do_bench, 0, 2);
    tcase_add_loop_test(cases, the_cpu_batches_short_calls_and_leaves_out_its_clock, 0, 3);
    tcase_add_loop_test(cases, the_cpu_times_inout_cold_and_processes_one_by_one, 0, 3);
    tcase_add_test(cases, nothing_reads_as_zero);
    tcase_add_loop_test(cases, what_cannot_be_honoured_is_refused, 0, G_N_ELEMENTS(refused));
    tcase_add_test(cases, only_like_lines_are_interleaved);
}
