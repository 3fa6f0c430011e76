#include "spec/timing_keys.h"

#include "base/unit.h"
#include "spec/share.h"
#include <math.h>
#include <string.h>

/* Splits "2.5ms" or "1 %" into the number and what follows; a bare number has "" after it. */
static bool read_measure(const pr_reader *reader, const pr_node *node, double *number,
                         const char **suffix, GError **error) {
    const pr_value *value = pr_reader_value(reader, node, error);
    if (!value) {
        return false;
    }
    *number = pr_value_number(value);
    *suffix = "";
    if (value->kind == PR_TEXT && (g_ascii_isdigit(value->text[0]) || value->text[0] == '.')) {
        char *end = NULL;
        *number = g_ascii_strtod(value->text, &end);
        *suffix = end + strspn(end, " ");
    }
    return true;
}

double pr_seconds_in(const char *suffix) {
    if (g_str_equal(suffix, "min") || g_str_equal(suffix, "h")) {
        return *suffix == 'h' ? 3600 : 60;
    }
    const pr_unit *unit = strpbrk(suffix, " (,") ? NULL : pr_unit_find(*suffix ? suffix : "ms");
    return unit && unit->quantity == PR_TIME ? unit->scale : NAN;
}

bool pr_read_duration(const pr_reader *reader, const pr_key *key, const pr_node *node, void *field,
                      GError **error) {
    double number = 0;
    const char *suffix = NULL;
    if (!read_measure(reader, node, &number, &suffix, error)) {
        return false;
    }
    double seconds = number * pr_seconds_in(suffix);
    bool may_be_zero = g_str_equal(key->name, "warmup") || g_str_equal(key->name, "cooldown");
    if (!(seconds > 0 || (may_be_zero && seconds == 0)) || seconds > 1e7) {
        return pr_fail_at(error, node->origin,
                          "%s must be a time%s, such as 500us, 25ms, 2s or 5min (a bare number "
                          "is ms)",
                          key->name, may_be_zero ? "" : " above zero");
    }
    *(double *)field = seconds;
    return true;
}

bool pr_read_share(const pr_reader *reader, const pr_node *node, double *share, GError **error) {
    double number = 0;
    const char *suffix = NULL;
    if (!read_measure(reader, node, &number, &suffix, error)) {
        return false;
    }
    *share = g_str_equal(suffix, "%") ? number / 100 : *suffix ? NAN : number;
    return true;
}

static bool read_precision(const pr_reader *reader, const pr_key *key G_GNUC_UNUSED,
                           const pr_node *node, void *field, GError **error) {
    double fraction = 0;
    if (!pr_read_share(reader, node, &fraction, error)) {
        return false;
    }
    if (!(fraction >= 0 && fraction < 1)) {
        return pr_fail_at(error, node->origin,
                          "precision must be a share below 100%%, written as 1%% or 0.01");
    }
    *(double *)field = fraction;
    return true;
}

static bool read_processes(const pr_reader *reader, const pr_key *key, const pr_node *node,
                           void *field, GError **error) {
    enum { MOST_PROCESSES = 100 };
    if (!pr_read_positive(reader, key, node, field, error)) {
        return false;
    }
    return *(int64_t *)field <= MOST_PROCESSES ||
           pr_fail_at(error, node->origin, "processes must be from 1 to %d", MOST_PROCESSES);
}

static const pr_key clock_keys[] = {
    {.name = "sm", .read = pr_read_positive, .offset = offsetof(pr_timing, sm_mhz)},
    {.name = "memory", .read = pr_read_positive, .offset = offsetof(pr_timing, memory_mhz)},
    {0},
};

static const char *const cache_choices[] = {"auto", "cold", "warm", "rotate", NULL};

const pr_key pr_timing_keys[] = {
    {"timer", pr_read_choice, offsetof(pr_timing, timer), .choices = pr_timer_names},
    {"cache", pr_read_choice, offsetof(pr_timing, cache), .choices = cache_choices},
    {"order", pr_read_choice, offsetof(pr_timing, order), .choices = pr_order_names},
    {"warmup", pr_read_duration, .offset = offsetof(pr_timing, warmup)},
    {"rep", pr_read_duration, .offset = offsetof(pr_timing, rep)},
    {"calls", pr_read_positive, .offset = offsetof(pr_timing, calls)},
    {"precision", read_precision, .offset = offsetof(pr_timing, precision)},
    {"processes", read_processes, .offset = offsetof(pr_timing, processes)},
    {"timeout", pr_read_duration, .offset = offsetof(pr_timing, timeout)},
    {"cooldown", pr_read_duration, .offset = offsetof(pr_timing, cooldown)},
    {"lock_clocks", pr_read_nested, .keys = clock_keys},
    {0},
};

static bool read_quantiles(const pr_reader *reader, const pr_node *node, pr_timing *timing,
                           GError **error) {
    const pr_value *list = pr_reader_sweep(reader, node, error);
    if (!list) {
        return false;
    }
    double q[3] = {-1, -1, -1};
    bool valid = list->count == 1 || list->count == 3;
    for (size_t i = 0; valid && i < list->count; i++) {
        q[i] = pr_value_number(list->items[i]);
        valid = q[i] >= 0 && q[i] <= 1;
    }
    if (!valid) {
        return pr_fail_at(error, node->origin,
                          "quantiles are the line's and the band's two edges, each from 0 to 1, "
                          "as in [0.5, 0.2, 0.8]; or [0.5] for no band");
    }
    timing->quantile = q[0];
    timing->band[0] = fmin(q[1], q[2]);
    timing->band[1] = fmax(q[1], q[2]);
    return true;
}

const char *const pr_return_mode_choices[] = {"min", "max", "mean", "median", NULL};

bool pr_timing_read(const pr_reader *reader, const pr_node *benchmark, pr_timing *timing,
                    GError **error) {
    static const double mode_quantiles[] = {0, 1, -1, 0.5};
    static const pr_key mode_key = {.name = "return_mode", .choices = pr_return_mode_choices};
    *timing = pr_timing_defaults();
    timing->share = pr_share_of(reader->scope->names);
    const pr_node *quantiles = pr_key_value(benchmark, "quantiles");
    if (quantiles && !read_quantiles(reader, quantiles, timing, error)) {
        return false;
    }
    const pr_node *mode = pr_key_value(benchmark, mode_key.name);
    if (mode) {
        unsigned choice = 0;
        if (!pr_read_choice(reader, &mode_key, mode, &choice, error)) {
            return false;
        }
        timing->quantile = mode_quantiles[choice];
    }
    return pr_keys_read(reader, pr_key_value(benchmark, "timing"), pr_timing_keys, timing, error);
}
