/* Picks the command. Each one lives in a file of its own and has a row here. */
#include "base/suggest.h"
#include "cli/cli.h"
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

extern const pr_command pr_run_command, pr_check_command, pr_plot_command, pr_diff_command,
    pr_compare_command, pr_bisect_command, pr_publish_command, pr_merge_command, pr_devices_command,
    pr_init_command, pr_worker_command, pr_clock_guard_command;

static const pr_command *const commands[] = {
    &pr_run_command,     &pr_check_command,  &pr_plot_command,    &pr_diff_command,
    &pr_compare_command, &pr_bisect_command, &pr_publish_command, &pr_merge_command,
    &pr_devices_command, &pr_init_command,   &pr_worker_command,  &pr_clock_guard_command};

static void print_help(FILE *out) {
    fputs("Usage: perf_report COMMAND [OPTION...]\n\n"
          "Turns a YAML benchmark description into performance charts.\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i]->summary) {
            fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
        }
    }
    fputs("\n'perf_report COMMAND --help' lists a command's options; --version prints the "
          "version.\n"
          "To begin, type 'perf_report init' and then 'perf_report run benchmark.yaml'.\n"
          "Exit status: 0 fine, 1 it ran and found something, 2 bad usage or input.\n",
          out);
}

static pr_exit dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return PR_EXIT_BAD;
    }
    if (argc > 2 && g_str_equal(argv[1], "help")) {
        return dispatch(3, (char *[]){argv[0], argv[2], "--help", NULL});
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_help(stdout);
        return PR_EXIT_OK;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("perf_report " PR_VERSION);
        return PR_EXIT_OK;
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
    for (size_t i = 0, listed = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(argv[1], commands[i]->name)) {
            if (commands[i]->summary) {
                /* A reader that goes away, as `head` does, must not cost a command's files. */
                signal(SIGPIPE, SIG_IGN);
            }
            return commands[i]->run(commands[i], argc - 1, argv + 1);
        }
        if (commands[i]->summary) {
            names[listed++] = commands[i]->name;
        }
    }
    g_autofree char *hint = pr_suggest(argv[1], names);
    pr_cli_say("error: unknown command '%s'; %s", argv[1], hint);
    return PR_EXIT_BAD;
}

/* A closed stream's number would go to the next file opened, which would then get its text. */
static void fill_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY); /* takes the lowest free number */
        }
    }
}

/* Why standard output has failed, or NULL. A flush that failed earlier has left no cause. */
static const char *output_failure(void) {
    if (fflush(stdout) != 0) {
        return g_strerror(errno);
    }
    return ferror(stdout) ? "it was closed, or its disk is full" : NULL;
}

int main(int argc, char **argv) {
    fill_closed_streams();
    /* Text is UTF-8 and numbers are C's, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error, as a full disk is */
    pr_exit status = dispatch(argc, argv);
    const char *failure = output_failure();
    if (failure) {
        pr_cli_say("error: cannot write to standard output: %s", failure);
        return PR_EXIT_BAD;
    }
    return (int)status;
}
