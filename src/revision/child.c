#include "revision/child.h"

#include "base/spawn.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_MICROSECONDS = 2000 };

bool pr_fail_interrupted(GError **error) {
    return pr_fail(error, PR_ERROR_SIGNALLED, "interrupted");
}

/* The guard leads the program's process group, and kills it when the pipe closes. Until then it
 * shares this process's locks, so nobody clears a tree that the program still writes to. */
static pid_t start_guard(const int lifeline[2]) {
    pid_t guard = fork();
    if (guard == 0) {
        char byte = 0;
        setpgid(0, 0);
        close(lifeline[1]);
        while (read(lifeline[0], &byte, 1) < 0 && errno == EINTR) {
        }
        kill(-getpid(), SIGKILL);
        _exit(0);
    }
    if (guard > 0) {
        setpgid(guard, guard);
    }
    return guard;
}

/* Returns an errno value. */
static int start(const pr_child *child, pid_t group, pid_t *pid) {
    const char *name = child->words[0];
    g_autofree char *program = strchr(name, '/') ? g_strdup(name) : g_find_program_in_path(name);
    pr_spawn_request request = {.folder = child->folder,
                                .program = program,
                                .words = (const char *const *)child->words,
                                .environment = child->environment,
                                .streams = {PR_DEV_NULL, child->output, child->errors},
                                .group = group};
    return program ? pr_spawn(&request, pid) : ENOENT;
}

/* Returns an errno value. */
static int await(const pr_child *child, pid_t group, pid_t pid, int *status) {
    for (;;) {
        if (child->stop && *child->stop) {
            kill(-group, SIGKILL);
        }
        pid_t found = waitpid(pid, status, child->stop ? WNOHANG : 0);
        if (found > 0) {
            return 0;
        }
        if (found < 0 && errno != EINTR) {
            return errno;
        }
        g_usleep(LOOK_MICROSECONDS);
    }
}

static int run_guarded(const pr_child *child, const int lifeline[2], int *status) {
    pid_t guard = start_guard(lifeline);
    if (guard < 0) {
        return errno;
    }
    pid_t pid = 0;
    int failure = start(child, guard, &pid);
    failure = failure ? failure : await(child, guard, pid, status);
    kill(-guard, SIGKILL);
    waitpid(guard, NULL, 0);
    return failure;
}

bool pr_child_run(const pr_child *child, int *status, GError **error) {
    int lifeline[2] = {-1, -1};
    int failure = pipe2(lifeline, O_CLOEXEC) == 0 ? run_guarded(child, lifeline, status) : errno;
    close(lifeline[0]);
    close(lifeline[1]);
    if (child->stop && *child->stop) {
        return pr_fail_interrupted(error);
    }
    return !failure ||
           pr_fail(error, PR_ERROR_UNAVAILABLE, "cannot run %s: %s; check that it is installed",
                   child->words[0], g_strerror(failure));
}
