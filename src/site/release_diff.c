#include "site/release_diff.h"

#include "diff/rename.h"
#include "diff_report/folder.h"
#include "diff_report/read.h"
#include "site/figures.h"
#include "site/release.h"
#include "site/undecided.h"

/* Reads a release as a side of a diff. */
static bool read_side(const pr_diff_setting *setting, GArray *runs, pr_side side,
                      const pr_release *release, GError **error) {
    const pr_publication *what = setting->what;
    g_autofree char *path = release == setting->published
                                ? g_strdup(setting->staged)
                                : g_build_filename(what->site, release->folder, NULL);
    if (!release->has_pages) {
        return pr_fail(error, PR_ERROR_INPUT, "the pages of '%s' were not kept", release->label);
    }
    if (!pr_diff_runs_read(runs, (const char *[]){path}, 1, side == PR_OLD,
                           &(pr_read_options){.better = what->reading->better}, NULL, error)) {
        return false;
    }
    pr_diff_run *run = &g_array_index(runs, pr_diff_run, runs->len - 1);
    run->name = release->label;
    run->is_label = true;
    return true;
}

/* The renames of a later release were right when it was published, so they do not stop this one. */
static bool rename_old(const pr_diff_setting *setting, pr_release *release, const GArray *runs,
                       GError **error) {
    bool is_given_now = release->renames && release == setting->published;
    if (runs->len < 2) {
        return !is_given_now || (release->before && !release->before->has_pages) ||
               pr_fail(error, PR_ERROR_INPUT,
                       "--rename: there is no release before '%s' that can be read; leave it out",
                       release->label);
    }
    g_autoptr(GError) cause = NULL;
    if (pr_rename_runs(release->renames, (const pr_diff_run *)runs->data, runs->len, &cause)) {
        return true;
    }
    if (is_given_now) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_ptr_array_add(setting->notes, g_strdup_printf("'%s' is compared without its renames: %s",
                                                    release->label, cause->message));
    return true;
}

static int find_table(const GPtrArray *tables, const char *name) {
    for (guint i = 0; i < tables->len; i++) {
        if (g_str_equal(((const pr_table *)tables->pdata[i])->plot_name, name)) {
            return (int)i;
        }
    }
    return -1;
}

static const pr_release *last_with(const pr_release *release, const char *benchmark) {
    for (; release && release->has_pages; release = release->before) {
        g_autoptr(GArray) lines = pr_figures_lines(release->figures);
        for (guint i = 0; i < lines->len; i++) {
            if (g_str_equal(g_array_index(lines, pr_figure_line, i).benchmark, benchmark)) {
                return release;
            }
        }
    }
    return NULL;
}

/* Gives the old side each benchmark that it lacks, from the last release that had it. */
static void fill_gaps(const pr_diff_setting *setting, const pr_release *old, const GArray *runs,
                      GPtrArray *cautions) {
    const pr_diff_run *new = &g_array_index(runs, pr_diff_run, 0);
    GPtrArray *tables = g_array_index(runs, pr_diff_run, 1).tables;
    bool are_lone = new->is_file &&new->tables->len == 1 && tables->len == 1;
    for (guint i = 0; !are_lone && i < new->tables->len; i++) {
        const char *name = ((const pr_table *)new->tables->pdata[i])->plot_name;
        const pr_release *last = find_table(tables, name) < 0 ? last_with(old->before, name) : NULL;
        g_autoptr(GArray) earlier = pr_diff_runs_new();
        if (!last || !read_side(setting, earlier, PR_OLD, last, NULL)) {
            continue;
        }
        GPtrArray *own = g_array_index(earlier, pr_diff_run, 0).tables;
        int index = find_table(own, name);
        if (index >= 0) {
            g_ptr_array_add(tables, g_ptr_array_steal_index(own, (guint)index));
            g_ptr_array_add(cautions,
                            g_strdup_printf("'%s' is not in %s, so it is compared with %s.", name,
                                            old->label, last->label));
        }
    }
}

static pr_diff *make_diff(const pr_diff_setting *setting, const pr_release *old, const GArray *runs,
                          GError **error) {
    const GArray *thresholds = setting->what->thresholds;
    g_autoptr(GPtrArray) cautions = g_ptr_array_new_with_free_func(g_free);
    fill_gaps(setting, old, runs, cautions);
    pr_diff *diff =
        pr_diff_new((pr_diff_run *)runs->data, runs->len, (pr_threshold *)thresholds->data,
                    thresholds->len, setting->notes, error);
    if (diff) {
        g_ptr_array_extend_and_steal(diff->cautions, g_steal_pointer(&cautions));
    }
    return diff;
}

static void note_doubts(GPtrArray *notes, const pr_release *release, const pr_diff *diff,
                        const GError *cause) {
    if (cause) {
        g_ptr_array_add(notes, g_strdup_printf("'%s' is not compared with the release before: %s",
                                               release->label, cause->message));
    } else if (diff && !pr_diff_shared(diff)) {
        g_ptr_array_add(notes,
                        g_strdup_printf("'%s' has no point in common with the release before, "
                                        "so no trend goes on; if its charts are named after "
                                        "a file, give the file one name in every release",
                                        release->label));
    }
}

bool pr_release_diff(const pr_diff_setting *setting, const pr_release *old, pr_release *release,
                     const char *target, GError **error) {
    g_autoptr(GArray) runs = pr_diff_runs_new();
    if (!read_side(setting, runs, PR_NEW, release, error)) {
        return false;
    }
    g_autoptr(GError) cause = NULL;
    bool has_old = old && read_side(setting, runs, PR_OLD, old, &cause);
    /* A file is often named after its release, so its only chart is paired as diff pairs it. */
    for (guint i = 0; i < runs->len; i++) {
        g_array_index(runs, pr_diff_run, i).is_file = release->is_lone_file;
    }
    pr_release_describe(release, g_array_index(runs, pr_diff_run, 0).tables);
    if (!rename_old(setting, release, runs, error)) {
        return false;
    }
    g_autoptr(pr_diff) diff = has_old ? make_diff(setting, old, runs, &cause) : NULL;
    if (has_old && g_error_matches(cause, PR_ERROR, PR_ERROR_MISSING)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    /* A reading error names folders of this machine, which have no place on the site. */
    bool is_unread = old && !has_old && old->has_pages;
    g_autofree char *reason =
        cause ? g_strconcat("not compared: ",
                            is_unread ? "the release before cannot be read" : cause->message, NULL)
              : NULL;
    note_doubts(setting->notes, release, diff, cause);
    if (diff && setting->undecided) {
        pr_undecided_add(setting->undecided, diff);
    }
    pr_release_compare(release, diff, reason);
    return !diff || pr_diff_folder_write(diff, target, setting->what->drawing, NULL, true,
                                         setting->notes, error);
}
