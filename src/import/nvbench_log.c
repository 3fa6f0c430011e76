#include "import/nvbench_log.h"

#include <string.h>

static void free_run(void *data) {
    pr_nvbench_run *run = data;
    g_free(run->settings);
    g_free(run->reason);
    g_free(run);
}

pr_nvbench_log pr_nvbench_log_new(void) {
    return (pr_nvbench_log){.runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_ptr_array_unref)};
}

void pr_nvbench_log_clear(pr_nvbench_log *log) {
    g_hash_table_unref(log->runs);
}

/* "Run:  [3/8] copy [Device=0 T=F32 Elements=2^20]". Older versions have no count. */
static void add_run(pr_nvbench_log *log, const pr_text_lines *line) {
    const char *name = pr_text_lines_from(line, *line->words[1] == '[' ? 2 : 1);
    const char *open = strstr(name, " [Device=");
    open = open ? open : g_strrstr(name, " [");
    log->last = NULL;
    if (!open || !g_str_has_suffix(open, "]")) {
        return;
    }
    g_autofree char *key = g_strndup(name, (size_t)(open - name));
    GPtrArray *runs = g_hash_table_lookup(log->runs, key);
    if (!runs) {
        runs = g_ptr_array_new_with_free_func(free_run);
        g_hash_table_insert(log->runs, g_steal_pointer(&key), runs);
    }
    log->last = g_new0(pr_nvbench_run, 1);
    log->last->settings = g_strndup(open + 1, strlen(open) - 2);
    *log->last->settings = ' ';
    g_ptr_array_add(runs, log->last);
}

void pr_nvbench_log_read(pr_nvbench_log *log, const pr_text_lines *line) {
    if (g_str_equal(line->text, "# Log")) {
        g_hash_table_remove_all(log->runs);
        log->last = NULL;
    }
    if (line->count < 2) {
        return;
    }
    bool is_skip = g_str_equal(line->words[0], "Skip:") || g_str_equal(line->words[0], "Fail:");
    if (g_str_equal(line->words[0], "Run:")) {
        add_run(log, line);
    } else if (is_skip && log->last && !log->last->reason) {
        log->last->reason = pr_text_shorten(pr_text_lines_from(line, 1));
    }
}

char *pr_nvbench_run_value(const pr_nvbench_run *run, const char *name, const char *next) {
    g_autofree char *own = g_strdup_printf(" %s=", name);
    g_autofree char *following = next ? g_strdup_printf(" %s=", next) : NULL;
    const char *value = strstr(run->settings, own);
    if (!value) {
        return NULL;
    }
    value += strlen(own);
    const char *end = following ? strstr(value, following) : NULL;
    return end ? g_strndup(value, (size_t)(end - value)) : g_strdup(value);
}
