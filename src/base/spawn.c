#include "base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

/* A handler must not run in the child, which shares this process's memory. */
static void reset_signals(bool even_ignored) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_DFL) {
            continue;
        }
        if (even_ignored || action.sa_handler != SIG_IGN) {
            signal(number, SIG_DFL);
        }
    }
}

static bool set_stream(int stream, int source) {
    if (source == PR_DEV_NULL) {
        source = open("/dev/null", (stream == STDIN_FILENO ? O_RDONLY : O_WRONLY) | O_CLOEXEC);
    }
    if (source == stream) {
        fcntl(stream, F_SETFD, 0);
        return true;
    }
    return dup2(source, stream) >= 0;
}

/* Returns only if it fails, with an errno value. */
static int become(const pr_spawn_request *request, const sigset_t *mask) {
    reset_signals(request->group != 0);
    if (request->group && setpgid(0, request->group) != 0) {
        return errno;
    }
    if (chdir(request->folder) != 0) {
        return errno;
    }
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (!set_stream(stream, request->streams[stream])) {
            return errno;
        }
    }
    pthread_sigmask(SIG_SETMASK, mask, NULL);
    execve(request->program, (char *const *)request->words, request->environment);
    return errno;
}

int pr_spawn(const pr_spawn_request *request, pid_t *child) {
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    volatile int failure = 0;
    // NOLINTBEGIN(clang-analyzer-*fork): the child makes only system calls, as posix_spawn's does
    pid_t started = vfork();
    if (started == 0) {
        failure = become(request, &mask);
        _exit(127);
    }
    // NOLINTEND(clang-analyzer-*fork)
    if (started < 0) {
        failure = errno;
    } else if (failure) {
        waitpid(started, NULL, 0);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    *child = started;
    return failure;
}
