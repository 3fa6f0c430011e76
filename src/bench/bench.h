/* The bench core. It owns repetition and statistics: it warms lines up until their times settle,
 * samples them interleaved and in rounds, and stops when each is known well enough. It knows a
 * device only through pr_device, and a workload only through pr_subject. */
#ifndef PR_BENCH_BENCH_H
#define PR_BENCH_BENCH_H

#include "base/timing.h"
#include "device/device.h"
#include "results/point.h"

/* Something to time. It has been called once already, so nothing is left to load or compile. */
typedef struct {
    void *self;
    /* Queues `count` calls, each on the next copy of the buffers if they rotate. */
    bool (*call)(void *self, int64_t count, GError **error);
    /* Undoes what the last call did to its inout buffers; NULL if there are none. With `again`, it
     * does that work even if there is nothing to undo. */
    bool (*restore)(void *self, bool again, GError **error);
    int64_t copies;      /* of the buffers: 1 unless they rotate */
    const void *buffers; /* the same for lines that share theirs */
    bool is_process;     /* each call starts afresh, so an untimed one warms nothing */
    pr_timing timing;    /* settled by pr_mode_settle */
    pr_point *result;    /* gets the figures, all in seconds */
    GArray *samples;     /* if set, gets each sample too, as a double */
} pr_subject;

/* How the caller follows a measurement. Either function may be NULL. */
typedef struct {
    void *self;
    /* What starts now should end within `seconds`. `subject` is the one whose call it is, or NULL
     * while calls of several are under way. */
    void (*expect)(void *self, const pr_subject *subject, double seconds);
    /* A round of samples has just ended: the time to read the card's sensors. */
    void (*observe)(void *self);
} pr_watcher;

/* Measures the subjects together. They share a timer; one with the triton timer comes alone. On
 * failure `culprit` is the subject whose call failed, or NULL if that cannot be told. */
bool pr_bench(pr_device *device, const pr_subject *subjects, size_t count,
              const pr_watcher *watcher, const pr_subject **culprit, GError **error);

#endif
