/* The keys that say how a point is timed. */
#ifndef PR_SPEC_TIMING_KEYS_H
#define PR_SPEC_TIMING_KEYS_H

#include "base/timing.h"
#include "spec/keys.h"

/* Fills a pr_timing. */
extern const pr_key pr_timing_keys[];

extern const char *const pr_return_mode_choices[];

/* The seconds in a unit such as ms or min, and in a millisecond for none. NaN for any other. */
double pr_seconds_in(const char *suffix);

/* double: seconds, from 25ms, 2s or 5min. A bare number is milliseconds. */
pr_field_reader pr_read_duration;

/* Reads a benchmark's `timing`, `quantiles` and `return_mode` over the defaults. */
bool pr_timing_read(const pr_reader *reader, const pr_node *benchmark, pr_timing *timing,
                    GError **error);

/* Reads 1% or 0.01. Anything else that is a value gives NaN. */
bool pr_read_share(const pr_reader *reader, const pr_node *node, double *share, GError **error);

#endif
