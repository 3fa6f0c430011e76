#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*work)(size_t index, void *context);
    void *context;
} queue;

static void *drain(void *data) {
    queue *tasks = data;
    for (size_t index = tasks->next++; index < tasks->count; index = tasks->next++) {
        tasks->work(index, tasks->context);
    }
    return NULL;
}

void pr_parallel(size_t count, size_t most_threads, void (*work)(size_t index, void *context),
                 void *context) {
    queue tasks = {.count = count, .work = work, .context = context};
    size_t wanted = MIN(count, most_threads);
    wanted = wanted > 1 ? MIN(wanted, g_get_num_processors()) : 1;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < wanted; i++) {
        /* Where no more threads can be had, those there are do the work. */
        GThread *thread = g_thread_try_new("report", drain, &tasks, NULL);
        if (thread) {
            g_ptr_array_add(threads, thread);
        }
    }
    drain(&tasks);
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(threads->pdata[i]);
    }
}
