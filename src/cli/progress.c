#include "cli/progress.h"

#include "cli/cli.h"
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 24, FEW_ROWS = 200 };

pr_progress pr_progress_start(size_t total) {
    return (pr_progress){.total = total,
                         .started = g_get_monotonic_time(),
                         .on_terminal =
                             isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

/* Sweeps tend to grow, so the recent rows are a better guide than the mean where they are slower.
 */
static void append_time_left(const pr_progress *progress, int64_t now, GString *out) {
    if (progress->done == 0) {
        return;
    }
    double mean = (double)(now - progress->started) / G_USEC_PER_SEC / (double)progress->done;
    long left =
        (long)(MAX(mean, progress->recent) * (double)(progress->total - progress->done)) + 1;
    if (left >= 3600) {
        g_string_append_printf(out, "%ld h %ld min left  ", left / 3600, left / 60 % 60);
    } else {
        g_string_append_printf(out, "%ld:%02ld left  ", left / 60, left % 60);
    }
}

static void draw_bar(pr_progress *progress, int64_t now, const char *what) {
    g_autoptr(GString) line = g_string_new("[");
    for (size_t i = 0; i < BAR_CELLS; i++) {
        g_string_append_c(line, i < progress->done * BAR_CELLS / progress->total ? '#' : '.');
    }
    g_string_append_printf(line, "] %zu/%zu  ", progress->done + 1, progress->total);
    append_time_left(progress, now, line);
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t room = window.ws_col ? window.ws_col : 80;
    size_t used = line->len;
    for (const char *c = what; *c && used + 2 < room; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? '?' : character);
        used += 1 + g_unichar_iswide(character);
    }
    fprintf(stderr, "\r%.*s\033[K", (int)(used < room ? line->len : room - 1), line->str);
    progress->is_drawn = true;
}

void pr_progress_row(pr_progress *progress, const pr_table *table, size_t row) {
    int64_t now = g_get_monotonic_time();
    if (progress->done > 0) {
        progress->recent =
            (progress->recent + (double)(now - progress->last_row) / G_USEC_PER_SEC) / 2;
    }
    progress->last_row = now;
    int64_t pause = progress->on_terminal ? G_USEC_PER_SEC / 10 : G_USEC_PER_SEC;
    if (progress->total <= FEW_ROWS || now - progress->last_shown >= pause) {
        g_autofree char *x = pr_table_format_x(table, row);
        g_autofree char *what = g_strconcat(table->plot_name, " ", x, NULL);
        if (progress->on_terminal) {
            draw_bar(progress, now, what);
        } else {
            pr_cli_say("[%zu/%zu] %s", progress->done + 1, progress->total, what);
        }
        progress->last_shown = now;
    }
    progress->done++;
}

void pr_progress_pass(pr_progress *progress, size_t rows, unsigned pass, unsigned passes) {
    g_autofree char *what =
        g_strdup_printf("pass %u of %u: timing %zu x %s again, in a new process", pass + 1,
                        passes + 1, rows, rows == 1 ? "value" : "values");
    if (progress->on_terminal) {
        pr_progress before = *progress;
        before.done--;
        draw_bar(&before, g_get_monotonic_time(), what);
        progress->is_drawn = true;
    } else {
        pr_cli_say("%s", what);
    }
}

void pr_progress_hide(pr_progress *progress) {
    if (progress->is_drawn) {
        fputs("\r\033[K", stderr);
        progress->is_drawn = false;
    }
}
