#include "bench/bench.h"

#include "bench/round.h"
#include "bench/summary.h"
#include "bench/triton.h"

enum {
    LEAST_ROUNDS = 5,
    LEAST_SLOW_ROUNDS = 3, /* for a call of over a second */
    LEAST_ROUND_SAMPLES = 6,
    MOST_ROUND_SAMPLES = 2000,
    MANY_SAMPLES = 150,
};

/* A line's share of the shortest round. A CPU is disturbed for milliseconds at a time. */
static const double GPU_ROUND = 0.4e-3;
static const double CPU_ROUND = 3e-3;
static const double LONGEST_ROUND = 0.1;
/* Times have settled when a round is within this of the one before. */
static const double SETTLED = 0.02;
/* Shares of `rep`: what is kept for getting off a step, and a round's part of that. */
static const double RESERVE = 0.25, RESERVE_ROUND = 0.05;
/* The share of `rep` that may be queued at once as several rounds. */
static const double JOINED = 0.25;

static const pr_timing *timing_of(const pr_bench_line *each) {
    return &each->probe.subject->timing;
}

/* Samples for a round of about `seconds`: several if the call is quick, and none past `left`. */
static size_t samples_for(const pr_bench_line *each, double seconds, double left) {
    double cost = fmax(each->probe.cost, 1e-9);
    double several = fmin(LEAST_ROUND_SAMPLES, timing_of(each)->rep / LEAST_ROUNDS / cost);
    double count = fmin(fmax(seconds / cost, several), left / cost);
    return (size_t)CLAMP(count, 1, MOST_ROUND_SAMPLES);
}

/* Sizes each line's batch and learns what a sample costs. */
static bool calibrate(pr_session *run, GError **error) {
    pr_sampler *sampler = &run->sampler;
    for (size_t i = 0; i < run->count; i++) {
        pr_probe *probe = &run->lines[i].probe;
        const pr_subject *subject = probe->subject;
        /* Filling left the first copies cached, and the steady state has outputs waiting in the
         * cache to be written back. */
        if (subject->timing.cache == PR_ROTATE) {
            pr_sampler_expect(sampler, probe, subject->timing.timeout);
            if (!sampler->device->ops->flush(sampler->device, false, error) ||
                !pr_sampler_call(sampler, probe, MIN(subject->copies - 1, PR_MOST_PRIMING_CALLS),
                                 error)) {
                return false;
            }
        }
        if (sampler->timer->prepare && !sampler->timer->prepare(sampler, probe, 0, error)) {
            sampler->culprit = subject;
            return false;
        }
        /* Alone, so that a slow line's cost is not spread over the others. */
        if (probe->cost == 0 &&
            !(pr_sampler_take(sampler, probe, error) && pr_sampler_collect(sampler, error))) {
            return false;
        }
        probe->spent = probe->cost = fmax(probe->cost, probe->spent);
    }
    return true;
}

/* Reading a GPU's samples back takes as long as a short round. So the `certain` rounds that come
 * whatever the samples say are queued as one, if that is little of every line's `rep`. Scales
 * `wanted` to match, and returns the number of rounds. */
static size_t join_rounds(pr_session *run, size_t certain) {
    for (size_t i = 0; i < run->count; i++) {
        const pr_bench_line *each = &run->lines[i];
        const pr_timing *timing = timing_of(each);
        if (!run->sampler.timer->on_device || timing->warmup >= 0 || timing->calls > 0 ||
            (double)(certain * each->wanted) * each->probe.cost > JOINED * timing->rep) {
            return 1;
        }
    }
    for (size_t i = 0; i < run->count; i++) {
        run->lines[i].wanted *= certain;
    }
    return certain;
}

static bool has_settled(const pr_bench_line *each, size_t first, size_t count,
                        pr_estimate *before) {
    pr_estimate now = pr_summary_estimate(&each->probe, first, count);
    double allowed = fmax(SETTLED * now.value, 2 * each->probe.tick);
    /* Noise excuses a step up, but times that still fall are still warming. */
    bool settled = now.value > before->value - allowed &&
                   now.value < before->value + allowed + now.margin + before->margin;
    *before = now;
    return settled;
}

static double warmup_left(const pr_bench_line *each) {
    const pr_timing *timing = timing_of(each);
    return (timing->warmup < 0 ? timing->rep / 2 : timing->warmup) - each->probe.spent;
}

static bool warm_up(pr_session *run, GError **error) {
    g_autofree pr_estimate *before = g_new0(pr_estimate, run->count);
    for (size_t certain = 2;; certain = 1) {
        bool any = false;
        for (size_t i = 0; i < run->count; i++) {
            pr_bench_line *each = &run->lines[i];
            double left = warmup_left(each);
            double seconds = timing_of(each)->warmup < 0 ? run->shortest_round : LONGEST_ROUND;
            each->wanted = each->is_done || left <= 0 ? 0 : samples_for(each, seconds, left);
            any = any || each->wanted;
        }
        size_t rounds = join_rounds(run, certain);
        if (!any || !pr_round_run(run, false, error)) {
            return !any;
        }
        for (size_t i = 0; i < run->count; i++) {
            pr_bench_line *each = &run->lines[i];
            size_t size = each->taken / rounds;
            for (size_t k = 0; size && timing_of(each)->warmup < 0 && k < rounds; k++) {
                each->is_done = has_settled(each, each->first + k * size, size, &before[i]);
            }
        }
    }
}

/* On a GPU, a fixed count is of the calls within batches; elsewhere it is of samples. */
static bool counts_batched_calls(const pr_session *run, const pr_bench_line *each) {
    return timing_of(each)->calls > 0 && run->sampler.timer->prepare && run->sampler.device->gpu;
}

static bool start_sampling(pr_session *run, GError **error) {
    for (size_t i = 0; i < run->count; i++) {
        pr_bench_line *each = &run->lines[i];
        pr_probe *probe = &each->probe;
        g_array_set_size(probe->samples, 0);
        g_array_set_size(probe->spans, 0);
        probe->spent = 0;
        each->is_done = false;
        if (counts_batched_calls(run, each) &&
            !run->sampler.timer->prepare(&run->sampler, probe, timing_of(each)->calls, error)) {
            run->sampler.culprit = probe->subject;
            return false;
        }
    }
    return true;
}

static size_t least_rounds(const pr_bench_line *each) {
    return each->probe.cost > 1 ? LEAST_SLOW_ROUNDS : LEAST_ROUNDS;
}

/* A fixed warm-up asks for the sustained rate, which a few early rounds cannot show. */
static double least_time(const pr_timing *timing) {
    return fmin(fmax(timing->warmup, 0), timing->rep);
}

/* A card changes its clock in steps. Where a quantile of few samples falls on one, a single sample
 * decides which side a line reads, and equal lines differ by the whole step. So lines that are
 * compared keep a part of `rep`, to go on until none is on a step. */
static double reserve_of(const pr_session *run, const pr_bench_line *each) {
    const pr_timing *timing = timing_of(each);
    bool is_needed = run->count > 1 && timing->precision > 0 && timing->quantile > 0 &&
                     timing->quantile < 1 && each->probe.samples->len < MANY_SAMPLES;
    return is_needed ? fmin(RESERVE * timing->rep, timing->rep - least_time(timing)) : 0;
}

/* Samples for the line's next round; 0 when it can take no more. */
static size_t plan_round(const pr_session *run, const pr_bench_line *each) {
    const pr_timing *timing = timing_of(each);
    const pr_probe *probe = &each->probe;
    size_t rounds = probe->rounds->len;
    if (timing->calls > 0) {
        size_t all = (size_t)(timing->calls / (counts_batched_calls(run, each) ? probe->batch : 1));
        size_t rounds_left = rounds < LEAST_ROUNDS ? LEAST_ROUNDS - rounds : 1;
        return MIN((all - probe->samples->len + rounds_left - 1) / rounds_left, MOST_ROUND_SAMPLES);
    }
    double left = timing->rep - probe->spent;
    double before_reserve = left - reserve_of(run, each);
    if (rounds < least_rounds(each)) {
        left = before_reserve / (double)(least_rounds(each) - rounds);
    } else if (left < probe->cost) {
        return 0;
    } else {
        left = fmin(left, fmax(before_reserve, RESERVE_ROUND * timing->rep));
    }
    /* Rounds grow with the time spent, which keeps their number small. */
    double seconds = fmax(probe->spent / LEAST_ROUNDS, least_time(timing) / 20);
    return samples_for(each, fmax(seconds, run->shortest_round), left);
}

static bool has_enough(const pr_session *run, const pr_bench_line *each) {
    const pr_timing *timing = timing_of(each);
    const pr_probe *probe = &each->probe;
    if (timing->calls > 0 || timing->precision == 0 || probe->rounds->len < least_rounds(each) ||
        probe->spent < least_time(timing)) {
        return false;
    }
    double reserve = reserve_of(run, each);
    if (reserve > 0 && pr_summary_is_on_step(probe)) {
        return false;
    }
    if (reserve > 0 && probe->spent + probe->cost > timing->rep - reserve) {
        return true;
    }
    pr_estimate estimate = pr_summary_overall(probe);
    /* No figure is finer than a tick. Half of one is worth trying for, but not for long. */
    double ticks = probe->samples->len < MANY_SAMPLES ? 0.51 : 1.01;
    return estimate.margin <= fmax(timing->precision * estimate.value, ticks * probe->tick);
}

/* A line that has enough goes on while others do, so that all see the same conditions. */
static bool sample(pr_session *run, GError **error) {
    for (size_t certain = LEAST_ROUNDS;; certain = 1) {
        bool any = false;
        for (size_t i = 0; i < run->count; i++) {
            pr_bench_line *each = &run->lines[i];
            each->wanted = plan_round(run, each);
            any = any || (each->wanted && !has_enough(run, each));
        }
        size_t rounds = join_rounds(run, certain);
        if (!any || !pr_round_run(run, true, error)) {
            return !any;
        }
        for (size_t i = 0; i < run->count; i++) {
            pr_bench_line *each = &run->lines[i];
            size_t size = each->taken / rounds;
            for (size_t k = 0; size && k < rounds; k++) {
                pr_summary_add_round(&each->probe, each->first + k * size, size);
            }
        }
    }
}

static bool measure(pr_session *run, GError **error) {
    pr_device *device = run->sampler.device;
    pr_bench_line *first = &run->lines[0];
    const pr_timing *timing = timing_of(first);
    if (device->gpu && !device->gpu->set_tracing(device, timing->timer == PR_TIMER_TRACE, error)) {
        return false;
    }
    if (timing->cooldown > 0) {
        pr_sampler_expect(&run->sampler, &first->probe, timing->cooldown);
        device->ops->sleep(device, timing->cooldown);
    }
    if (timing->timer == PR_TIMER_TRITON) {
        return pr_triton_measure(&run->sampler, &first->probe, error);
    }
    return calibrate(run, error) && warm_up(run, error) && start_sampling(run, error) &&
           sample(run, error);
}

bool pr_bench(pr_device *device, const pr_subject *subjects, size_t count,
              const pr_watcher *watcher, const pr_subject **culprit, GError **error) {
    g_assert(count > 0);
    g_autofree pr_bench_line *lines = g_new0(pr_bench_line, count);
    pr_session run = {
        .lines = lines, .count = count, .shortest_round = device->gpu ? GPU_ROUND : CPU_ROUND};
    pr_sampler_init(&run.sampler, device, subjects[0].timing.timer, watcher);
    for (size_t i = 0; i < count; i++) {
        pr_probe_init(&lines[i].probe, &subjects[i], device);
    }
    g_autoptr(GError) cause = NULL;
    bool measured = measure(&run, &cause);
    /* A fault shows when the GPU gets there, which may be during another line's launch. */
    bool is_fault = g_error_matches(cause, PR_ERROR, PR_ERROR_FAULT);
    *culprit = measured ? NULL : count == 1 ? subjects : is_fault ? NULL : run.sampler.culprit;
    pr_sampler_clear(&run.sampler);
    for (size_t i = 0; i < count; i++) {
        if (measured) {
            pr_summary_write(&lines[i].probe);
        }
        pr_probe_clear(&lines[i].probe, device);
    }
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return measured;
}
