/* Programs. One runs in the description's folder, with no shell and no input. */
#include "workload/command.h"

#include "base/spawn.h"
#include "workload/last_line.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_ERROR_BYTES = 4096, KEPT_OUTPUT_BYTES = 256 << 10, OUT = 0, ERR = 1, LOST = -1 };

/* The end of what a program wrote to one of its outputs. */
typedef struct {
    int pipe[2];
    GString *tail;
    size_t most; /* bytes of it */
} output;

char *pr_command_find(const pr_case *test_case) {
    const char *name = test_case->workload.command[0];
    if (strchr(name, '/')) {
        g_autofree char *path =
            g_path_is_absolute(name)
                ? g_strdup(name)
                : g_build_filename(test_case->benchmark->spec->cache.folder, name, NULL);
        return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
    }
    const char *list = pr_map_text(test_case->env, "PATH") ? pr_map_text(test_case->env, "PATH")
                                                           : g_getenv("PATH");
    g_auto(GStrv) folders = g_strsplit(list ? list : "/usr/bin:/bin", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *base =
            g_canonicalize_filename(*folder, test_case->benchmark->spec->cache.folder);
        g_autofree char *path = g_build_filename(base, name, NULL);
        if (access(path, X_OK) == 0 && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static bool open_command(pr_instance *instance, GError **error) {
    instance->state = pr_arena_keep(instance->arena, pr_command_find(instance->test_case), g_free);
    return instance->state || pr_fail(error, PR_ERROR_MISSING, "the program '%s' was not found",
                                      instance->workload->command[0]);
}

/* Returns an errno value. Standard output is dropped unless it has a pipe. */
static int start(const pr_instance *instance, const output outputs[2], pid_t *child) {
    int out = outputs[OUT].pipe[1] >= 0 ? outputs[OUT].pipe[1] : PR_DEV_NULL;
    pr_spawn_request request = {.folder = instance->test_case->benchmark->spec->cache.folder,
                                .program = instance->state,
                                .words = (const char *const *)instance->workload->command,
                                .environment = environ,
                                .streams = {STDIN_FILENO, out, outputs[ERR].pipe[1]}};
    return pr_spawn(&request, child);
}

/* Returns false once the pipe is empty or closed. */
static bool drain(output *from, struct pollfd *waited) {
    char block[1 << 16];
    ssize_t got = waited->fd >= 0 ? read(waited->fd, block, sizeof block) : 0;
    if (got == 0) {
        waited->fd = -1;
    }
    g_string_append_len(from->tail, block, MAX(got, 0));
    if (from->tail->len > from->most) {
        g_string_erase(from->tail, 0, (gssize)(from->tail->len - from->most));
    }
    return got > 0;
}

#ifndef SYS_pidfd_open /* the headers are older than Linux 5.3 */
#define SYS_pidfd_open 434
#endif

/* The end of the pipes is not the end of the program: it may close them, or leave them to a child.
 * Where the kernel has no pidfd, the wait looks every millisecond. */
static int await(pid_t child, output outputs[2]) {
    int ended = (int)syscall(SYS_pidfd_open, child, 0);
    struct pollfd waited[] = {
        {outputs[OUT].pipe[0], POLLIN, 0}, {outputs[ERR].pipe[0], POLLIN, 0}, {ended, POLLIN, 0}};
    int status = 0;
    for (;;) {
        pid_t found =
            waitpid(child, &status, waited[OUT].fd < 0 && waited[ERR].fd < 0 ? 0 : WNOHANG);
        if (found > 0 || (found < 0 && errno != EINTR)) {
            status = found > 0 ? status : LOST;
            break;
        }
        poll(waited, G_N_ELEMENTS(waited), ended < 0 ? 1 : -1);
        drain(&outputs[OUT], &waited[OUT]);
        drain(&outputs[ERR], &waited[ERR]);
    }
    for (size_t i = 0; i < 2; i++) {
        for (int reads = 0; reads < 32 && drain(&outputs[i], &waited[i]); reads++) {
        }
    }
    if (ended >= 0) {
        close(ended);
    }
    return status;
}

bool pr_was_told_to_end(bool by_signal, int number) {
    int sent = by_signal ? number : number - 128;
    return sent == SIGHUP || sent == SIGINT || sent == SIGKILL || sent == SIGTERM;
}

static bool check_status(const char *program, int status, GString *complaints, GError **error) {
    if (status == 0) {
        return true;
    }
    if (status == LOST) {
        return pr_fail(error, PR_ERROR_WORKLOAD,
                       "the exit status of %s was lost; another line may ignore SIGCHLD", program);
    }
    g_autofree char *end = WIFEXITED(status)
                               ? g_strdup_printf("exited with status %d", WEXITSTATUS(status))
                               : g_strdup_printf("was ended by signal %d (%s)", WTERMSIG(status),
                                                 g_strsignal(WTERMSIG(status)));
    const char *said = g_strstrip(complaints->str);
    bool was_told = pr_was_told_to_end(!WIFEXITED(status),
                                       WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return pr_fail(error, was_told ? PR_ERROR_SIGNALLED : PR_ERROR_WORKLOAD, "%s %s%s%s", program,
                   end, *said ? ":\n" : "", said);
}

static void close_end(output outputs[2], size_t end) {
    for (size_t i = 0; i < 2; i++) {
        if (outputs[i].pipe[end] >= 0) {
            close(outputs[i].pipe[end]);
        }
    }
}

static bool run(const pr_instance *instance, GString *printed, GError **error) {
    g_autoptr(GString) complaints = g_string_new(NULL);
    output outputs[] = {{{-1, -1}, printed ? printed : complaints, KEPT_OUTPUT_BYTES},
                        {{-1, -1}, complaints, KEPT_ERROR_BYTES}};
    int failure = 0;
    for (size_t i = printed ? OUT : ERR; i <= ERR && !failure; i++) {
        bool made = pipe2(outputs[i].pipe, O_CLOEXEC) == 0 &&
                    fcntl(outputs[i].pipe[0], F_SETFL, O_NONBLOCK) == 0;
        failure = made ? 0 : errno;
    }
    pid_t child = 0;
    failure = failure ? failure : start(instance, outputs, &child);
    close_end(outputs, 1);
    int status = failure ? 0 : await(child, outputs);
    close_end(outputs, 0);
    const char *program = instance->workload->command[0];
    if (failure) {
        return pr_fail(error, PR_ERROR_WORKLOAD,
                       "cannot start %s: %s; a script needs a #! line and chmod +x", program,
                       g_strerror(failure));
    }
    return check_status(program, status, complaints, error);
}

static bool call(pr_instance *instance, int64_t count, GError **error) {
    for (; count > 0; count--) {
        if (!run(instance, NULL, error)) {
            return false;
        }
    }
    return true;
}

bool pr_command_read_figure(pr_instance *instance, pr_reading *figure, GError **error) {
    g_autoptr(GString) printed = g_string_new(NULL);
    if (!run(instance, printed, error)) {
        return false;
    }
    return pr_last_line_read(printed->str, instance->workload->command[0], figure,
                             instance->reported, error);
}

const pr_workload_ops pr_command_ops = {.open = open_command, .call = call};
