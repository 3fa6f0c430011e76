#include "diff_report/read.h"

#include "base/parallel.h"
#include "diff_report/bare_units.h"
#include "diff_report/lines_alike.h"
#include "diff_report/name_alike.h"
#include "diff_report/units_alike.h"
#include "import/align.h"
#include "import/inputs.h"

enum { READING_THREADS = 2 };

static void clear_run(void *run) {
    g_ptr_array_unref(((pr_diff_run *)run)->tables);
}

GArray *pr_diff_runs_new(void) {
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(pr_diff_run));
    g_array_set_clear_func(runs, clear_run);
    return runs;
}

typedef struct {
    const char *path;
    const pr_read_options *options;
    pr_inputs *inputs;
    GPtrArray *notes;
    GError *error;
} reading;

static void read_one(size_t index, void *all) {
    reading *each = (reading *)all + index;
    each->inputs = pr_inputs_read((char *const[]){(char *)each->path, NULL}, each->options, NULL,
                                  each->notes, &each->error);
    if (each->inputs) {
        pr_read_name_apart(each->inputs->tables, each->inputs->paths);
        pr_inputs_check_names(each->inputs, "or give them as separate runs with --old or --new",
                              &each->error);
    }
}

static void add_run(GArray *runs, pr_side side, const reading *read) {
    pr_diff_run run = {side, read->path, !g_file_test(read->path, G_FILE_TEST_IS_DIR),
                       .tables = g_ptr_array_ref(read->inputs->tables)};
    g_array_append_val(runs, run);
}

static void align(const reading *all, size_t count, GPtrArray *notes) {
    g_autofree pr_read_run *runs = g_new(pr_read_run, count);
    for (size_t i = 0; i < count; i++) {
        if (all[i].error) {
            return;
        }
        runs[i] = (pr_read_run){all[i].path, all[i].inputs->tables};
    }
    pr_align_split_charts(runs, count);
    pr_align_settings(runs, count, notes);
}

bool pr_diff_runs_read(GArray *runs, const char *const *paths, size_t count, size_t old_count,
                       const pr_read_options *options, GPtrArray *notes, GError **error) {
    g_autofree reading *all = g_new(reading, count);
    for (size_t i = 0; i < count; i++) {
        all[i] = (reading){paths[i], options, .notes = g_ptr_array_new_with_free_func(g_free)};
    }
    pr_parallel(count, READING_THREADS, read_one, all);
    align(all, count, notes);
    bool fine = true;
    for (size_t i = 0; i < count; i++) {
        while (fine && notes && all[i].notes->len) {
            g_ptr_array_add(notes, g_ptr_array_steal_index(all[i].notes, 0));
        }
        if (all[i].error) {
            g_propagate_error(fine ? error : NULL, all[i].error);
            fine = false;
        } else {
            add_run(runs, i < old_count ? PR_OLD : PR_NEW, &all[i]);
        }
        g_clear_pointer(&all[i].inputs, pr_inputs_free);
        g_ptr_array_unref(all[i].notes);
    }
    const pr_diff_run *read = (const pr_diff_run *)runs->data;
    pr_runs_label_bare_units(read, runs->len);
    pr_runs_join_units(read, runs->len);
    pr_runs_make_lines_alike(read, runs->len);
    pr_runs_name_alike(read, runs->len);
    return fine;
}
