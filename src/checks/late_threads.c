#include "checks/late_threads.h"

#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Looking at all of a large buffer would take long enough for a thread to finish meanwhile. */
enum { SPOTS = 64, SPOT_BYTES = 16 };
/* Seconds to wait for a thread that is busy, and for a new one that sleeps. They are long only
 * while an output seems unfinished. */
static const double SHORT_WAIT = 2e-3, WAIT_FOR_SPINNING = 0.02, WAIT_FOR_SLEEPING = 0.2;
static const double PAUSE = 2e-4, SHORT_CALL = 0.02;

/* A long wait for a busy thread came to nothing, so there is a pool that spins while it is idle. */
static bool has_spinning_pool;

static bool is_written(const pr_buffer *buffer) {
    return buffer->param->role == PR_OUTPUT || buffer->param->role == PR_INOUT;
}

/* The spots lie evenly from a buffer's first element to its last. */
static char *spot_of(const pr_buffers *set, const pr_buffer *buffer, size_t spot, size_t *bytes) {
    size_t size = buffer->param->dtype->size;
    *bytes = MIN(buffer->param->bytes, SPOT_BYTES);
    size_t last = (buffer->param->bytes - *bytes) / size;
    return (char *)pr_buffer_at(buffer, set->current) + last * spot / (SPOTS - 1) * size;
}

typedef struct {
    char spots[SPOTS][SPOT_BYTES];
} glance;

/* Fills one glance for each buffer. The ends come first, as those are written last. */
static void look(const pr_buffers *set, glance *glances) {
    for (size_t spot = SPOTS; spot-- > 0;) {
        for (size_t i = 0; i < set->count; i++) {
            size_t bytes = 0;
            const char *at = spot_of(set, &set->buffers[i], spot, &bytes);
            memcpy(glances[i].spots[spot], at, is_written(&set->buffers[i]) ? bytes : 0);
        }
    }
}

/* Outputs that still hold an earlier call's results would not be seen to change, so the spots get
 * back what they held before the set's first call. That may matter: a call may read an output. */
static void rewind_spots(pr_buffers *set) {
    if (!set->first_spots) {
        set->first_spots = g_new0(glance, set->count);
        look(set, set->first_spots);
        return;
    }
    const glance *first = set->first_spots;
    for (size_t i = 0; i < set->count; i++) {
        for (size_t spot = 0; set->buffers[i].param->role == PR_OUTPUT && spot < SPOTS; spot++) {
            size_t bytes = 0;
            char *at = spot_of(set, &set->buffers[i], spot, &bytes);
            memcpy(at, first[i].spots[spot], bytes);
        }
    }
}

static bool any_spot_is_untouched(const pr_buffers *set, const glance *before,
                                  const glance *after) {
    bool found = false;
    for (size_t i = 0; i < set->count; i++) {
        for (size_t spot = 0; is_written(&set->buffers[i]) && spot < SPOTS; spot++) {
            found |= memcmp(before[i].spots[spot], after[i].spots[spot], SPOT_BYTES) == 0;
        }
    }
    return found;
}

static const pr_param *find_change(const pr_buffers *set, const glance *before,
                                   const glance *after) {
    for (size_t i = 0; i < set->count; i++) {
        if (memcmp(&before[i], &after[i], sizeof *before) != 0) {
            return set->buffers[i].param;
        }
    }
    return NULL;
}

/* The ids of the process's other threads, as text. */
static GPtrArray *list_threads(void) {
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *id = NULL; tasks && (id = g_dir_read_name(tasks));) {
        if (g_ascii_strtoll(id, NULL, 10) != syscall(SYS_gettid)) {
            g_ptr_array_add(ids, g_strdup(id));
        }
    }
    return ids;
}

static bool is_running(const char *id) {
    g_autofree char *path = g_strdup_printf("/proc/self/task/%s/stat", id);
    g_autofree char *text = NULL;
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end && (g_str_has_prefix(name_end, ") R") || g_str_has_prefix(name_end, ") D"));
}

typedef struct {
    bool any_runs, any_is_new;
} activity;

static activity find_activity(GPtrArray *earlier) {
    g_autoptr(GPtrArray) ids = list_threads();
    activity found = {0};
    for (guint i = 0; i < ids->len; i++) {
        found.any_runs = found.any_runs || is_running(ids->pdata[i]);
        found.any_is_new |=
            !g_ptr_array_find_with_equal_func(earlier, ids->pdata[i], g_str_equal, NULL);
    }
    return found;
}

static double cpu_seconds(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double patience_for(activity others, bool seems_unfinished) {
    if (!seems_unfinished) {
        return others.any_runs ? SHORT_WAIT : 0;
    }
    if (others.any_runs) {
        return has_spinning_pool && !others.any_is_new ? WAIT_FOR_SPINNING : PR_LONGEST_WATCH;
    }
    /* A new thread may sleep before it works, but so does a new pool, for good. */
    return others.any_is_new ? WAIT_FOR_SLEEPING : 0;
}

/* Watches until an output changes, and gives its param; or NULL once the threads have had their
 * time. */
static const pr_param *watch(const pr_buffers *set, const glance *returned, GPtrArray *earlier,
                             bool seems_unfinished) {
    g_autofree glance *now = g_new0(glance, set->count);
    double start = pr_host_now(NULL);
    double busy_for = 0;
    for (;;) {
        activity others = find_activity(earlier);
        look(set, now);
        const pr_param *changed = find_change(set, returned, now);
        if (changed) {
            return changed;
        }
        double waited = pr_host_now(NULL) - start;
        busy_for = others.any_runs ? waited : busy_for;
        if (waited >= patience_for(others, seems_unfinished)) {
            has_spinning_pool |= busy_for > 2 * WAIT_FOR_SPINNING;
            return NULL;
        }
        pr_host_sleep(NULL, PAUSE);
    }
}

bool pr_call_watching_threads(pr_instance *instance, bool are_poisoned, bool *may_have_missed,
                              GError **error) {
    pr_buffers *set = instance->buffers;
    if (!pr_instance_make_ready(instance, error)) {
        return false;
    }
    if (!are_poisoned && !set->is_private) {
        rewind_spots(set);
    }
    g_autofree glance *before = g_new0(glance, set->count);
    g_autofree glance *returned = g_new0(glance, set->count);
    g_autoptr(GPtrArray) earlier = list_threads();
    look(set, before);
    /* Read in this order, the process's time exceeds this thread's only if another has run. */
    double own = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    double all = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
    double start = pr_host_now(NULL);
    if (!pr_instance_call_and_wait(instance, error)) {
        return false;
    }
    look(set, returned);
    bool was_short = pr_host_now(NULL) - start < SHORT_CALL;
    all = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - all;
    own = cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - own;
    *may_have_missed = was_short && (all > own + 1e-6 || find_activity(earlier).any_runs);
    const pr_param *changed =
        watch(set, returned, earlier, any_spot_is_untouched(set, before, returned));
    return !changed || pr_fail(error, PR_ERROR_STRAY,
                               "'%s' was still being written after the call returned, so the time "
                               "would leave work out\nUsually a thread is not joined; wait for it "
                               "inside the call.",
                               changed->name);
}
