/* A program's largest resident size, as the launcher reports it. */
#include "memory/peak.h"

#include "base/spawn.h"
#include "device/own_file.h"
#include "memory/launcher/outcome.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAUNCHER "perf_report_resident"

/* Returns an errno value. */
static int start(char *const *words, const char *folder, int out, pid_t *child) {
    pr_spawn_request request = {.folder = folder,
                                .program = words[0],
                                .words = (const char *const *)words,
                                .environment = environ,
                                .streams = {PR_DEV_NULL, out, PR_DEV_NULL}};
    return pr_spawn(&request, child);
}

static pr_launch_outcome launch(char *const *words, const char *folder) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return (pr_launch_outcome){.failure = errno};
    }
    pid_t child = 0;
    pr_launch_outcome outcome = {.failure = start(words, folder, ends[1], &child)};
    close(ends[1]);
    if (!outcome.failure) {
        if (TEMP_FAILURE_RETRY(read(ends[0], &outcome, sizeof outcome)) != sizeof outcome) {
            outcome.failure = ECHILD;
        }
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
    close(ends[0]);
    return outcome;
}

bool pr_peak_resident(const char *path, const char *const *argv, const char *folder, double *bytes,
                      GError **error) {
    g_autofree char *launcher = pr_own_file(LAUNCHER);
    if (!launcher) {
        return pr_fail(error, PR_ERROR_UNAVAILABLE,
                       "a program's peak_memory needs " LAUNCHER
                       ", which this installation lacks; install perf_report again");
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, launcher);
    g_strv_builder_add(builder, path);
    for (const char *const *word = argv; *word; word++) {
        g_strv_builder_add(builder, *word);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    pr_launch_outcome outcome = launch(words, folder);
    if (outcome.failure) {
        return pr_fail(error, PR_ERROR_WORKLOAD, "cannot run %s for its peak_memory: %s", argv[0],
                       g_strerror(outcome.failure));
    }
    if (outcome.status != 0) {
        bool exited = WIFEXITED(outcome.status);
        return pr_fail(error, PR_ERROR_WORKLOAD, "%s %s %d when it was run for its peak_memory",
                       argv[0], exited ? "exited with status" : "was ended by signal",
                       exited ? WEXITSTATUS(outcome.status) : WTERMSIG(outcome.status));
    }
    *bytes = 1024.0 * (double)outcome.resident_kib;
    return true;
}
