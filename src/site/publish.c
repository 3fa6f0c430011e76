#include "site/publish.h"

#include "base/file.h"
#include "base/folder_lock.h"
#include "diff_report/folder.h"
#include "diff_report/read.h"
#include "site/downloads.h"
#include "site/figures.h"
#include "site/order.h"
#include "site/other_files.h"
#include "site/outcome.h"
#include "site/page.h"
#include "site/release.h"
#include "site/release_bar.h"
#include "site/release_diff.h"
#include "site/release_report.h"
#include "site/site.h"
#include "site/stage.h"
#include "site/undecided.h"
#include <string.h>

/* One change to a site, from taking its lock to moving the stage in. */
typedef struct {
    const pr_publication *what;
    GPtrArray *notes;
    pr_folder_lock *lock;
    GPtrArray *history;
    GHashTable *followed; /* the release that each followed before the change */
    pr_release *published, *withdrawn;
    char *staged; /* the published release's folder in the stage */
    pr_site *site;
    guint csv_parts;
    bool is_staging;
} change;

static void change_clear(change *work) {
    if (work->is_staging) {
        pr_stage_discard(work->what->site);
    }
    pr_site_free(work->site);
    g_free(work->staged);
    g_clear_pointer(&work->withdrawn, pr_release_free);
    g_clear_pointer(&work->followed, g_hash_table_unref);
    g_clear_pointer(&work->history, g_ptr_array_unref);
    pr_folder_lock_release(work->lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(change, change_clear)

static bool exists(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static bool begin(change *work, GError **error) {
    const char *site = work->what->site;
    work->lock = pr_folder_lock_take(site, error);
    if (!work->lock || !pr_stage_recover(site, error)) {
        return false;
    }
    work->is_staging = true;
    work->history = pr_history_read(site, error);
    if (!work->history || !pr_site_check_root(site, error)) {
        return false;
    }
    pr_history_link(work->history);
    bool is_first_version = !exists(site, PR_FIGURES_FOLDER);
    work->followed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < work->history->len; i++) {
        pr_release *release = work->history->pdata[i];
        g_hash_table_insert(work->followed, release, release->before);
        /* The first version compared each release with the last one from any device. */
        if (is_first_version && i > 0 && release->before != work->history->pdata[i - 1]) {
            pr_release_drop_verdict(release);
        }
    }
    return true;
}

/* Scripts written before there were series expect a diff of each release but the site's first. So
 * the first from another device has one against the release published before it, with no verdict.
 */
static const pr_release *stand_in(const change *work) {
    const GPtrArray *history = work->history;
    bool is_last = history->len > 1 && history->pdata[history->len - 1] == work->published;
    const pr_release *other = is_last ? history->pdata[history->len - 2] : NULL;
    return !work->what->series && other && other->has_pages ? other : NULL;
}

static bool stage_published(change *work, const GPtrArray *tables, GHashTable *undecided,
                            GError **error) {
    const pr_publication *what = work->what;
    pr_release *release = work->published;
    work->staged = pr_stage_folder(what->site, release->folder, error);
    if (!work->staged || !pr_release_report_write(what, tables, work->staged, work->notes, error) ||
        !pr_release_bar_add(release, work->staged, what->drawing, error)) {
        return false;
    }
    g_autofree char *target = g_build_filename(work->staged, PR_DIFF_FOLDER, NULL);
    pr_diff_setting setting = {what, release, work->staged, work->notes,
                               release->before ? undecided : NULL};
    const pr_release *old = release->before ? release->before : stand_in(work);
    if (!pr_release_diff(&setting, old, release, target, error)) {
        return false;
    }
    if (!release->before) {
        pr_release_drop_verdict(release);
    }
    g_autofree char *replaced = g_build_filename(what->site, release->folder, NULL);
    return pr_site_keep_in_release(replaced, work->staged, error);
}

static bool stage_diff_again(const change *work, pr_release *release, GError **error) {
    const char *site = work->what->site;
    if (!release->has_pages || !exists(site, release->folder)) {
        pr_release_compare(release, NULL, NULL);
        return true;
    }
    pr_diff_setting setting = {work->what, work->published, work->staged, work->notes, NULL};
    g_autofree char *folder = g_build_filename(site, release->folder, NULL);
    g_autofree char *target = pr_stage_diff(site, release->folder, error);
    if (!target || !pr_release_diff(&setting, release->before, release, target, error)) {
        return false;
    }
    return pr_site_keep_in_diff(folder, target, error);
}

static bool stage_followers(const change *work, GError **error) {
    for (guint i = 0; i < work->history->len; i++) {
        pr_release *release = work->history->pdata[i];
        bool has_moved = release->before != g_hash_table_lookup(work->followed, release);
        bool follows_new = release->before && release->before == work->published;
        if (release != work->published && (has_moved || follows_new) &&
            !stage_diff_again(work, release, error)) {
            return false;
        }
    }
    return true;
}

/* Its folder is replaced by one that holds only other people's files, or else is removed. */
static bool stage_without_pages(const char *site, const pr_release *release, GError **error) {
    g_autofree char *folder = g_build_filename(site, release->folder, NULL);
    g_autofree char *staged = pr_stage_folder(site, release->folder, error);
    return staged && pr_site_keep_in_release(folder, staged, error);
}

/* The newest release that is no backport stays too: the next diff needs it. */
static GPtrArray *find_expired(const change *work) {
    GPtrArray *expired = g_ptr_array_new();
    guint newer = 0;
    bool has_head = false;
    for (guint i = work->history->len; work->what->keep && i-- > 0;) {
        pr_release *release = work->history->pdata[i];
        if (!g_str_equal(release->series, work->published->series)) {
            continue;
        }
        bool stays = newer++ < work->what->keep || release == work->published ||
                     (!has_head && !release->is_branch);
        has_head |= !release->is_branch;
        if (!stays && release->has_pages) {
            g_ptr_array_add(expired, release);
        }
    }
    return expired;
}

/* The work that an old site has more of. It changes no release. */
typedef struct {
    change *work;
    const GPtrArray *expired;
    GError *error;
} past;

static void *stage_past(void *data) {
    past *job = data;
    change *work = job->work;
    work->site = pr_site_new(work->history, work->published);
    for (guint i = 0; !job->error && i < job->expired->len; i++) {
        stage_without_pages(work->what->site, job->expired->pdata[i], &job->error);
    }
    return NULL;
}

/* The steps were found while the diff was being made. Those of a short history must agree with it.
 */
static void heed_diff(change *work, const GPtrArray *tables, GHashTable *undecided) {
    if (g_hash_table_size(undecided) == 0) {
        return;
    }
    g_variant_unref(work->published->figures);
    work->published->figures = pr_figures_of(tables, work->what->thresholds, undecided);
    if (pr_site_has_early_step(work->site, work->published)) {
        pr_site_free(work->site);
        work->site = pr_site_new(work->history, work->published);
    }
}

static bool stage_releases(change *work, const GPtrArray *tables, GError **error) {
    g_autoptr(GPtrArray) expired = find_expired(work);
    past job = {work, .expired = expired};
    GThread *thread = g_thread_new("past", stage_past, &job);
    g_autoptr(GHashTable) undecided = pr_undecided_new();
    bool is_staged = stage_published(work, tables, undecided, error);
    g_thread_join(thread);
    if (job.error) {
        g_propagate_error(is_staged ? error : NULL, job.error);
        return false;
    }
    heed_diff(work, tables, undecided);
    for (guint i = 0; i < expired->len; i++) {
        pr_release *release = expired->pdata[i];
        release->has_pages = false;
        release->has_diff = false;
    }
    return is_staged && stage_followers(work, error);
}

/* Those of the new release, and of any that the first version published. */
static bool stage_figures(const change *work, const char *added, GError **error) {
    for (guint i = 0; i < work->history->len; i++) {
        const pr_release *release = work->history->pdata[i];
        g_autofree char *path = pr_figures_path(work->what->site, release);
        bool is_wanted = release == work->published || (pr_figures_count(release->figures) &&
                                                        !g_file_test(path, G_FILE_TEST_EXISTS));
        if (is_wanted && !pr_figures_write(added, release, error)) {
            return false;
        }
    }
    return true;
}

static bool stage_data(change *work, const char *root, GError **error) {
    const char *site = work->what->site;
    g_autofree char *added = pr_stage_additions(site, error);
    if (!added || !stage_figures(work, added, error)) {
        return false;
    }
    if (!pr_history_csv_write(work->history, site, root, added, &work->csv_parts, error)) {
        return false;
    }
    g_autofree char *text = pr_history_format(work->history);
    g_autofree char *list = g_build_filename(root, PR_HISTORY_FILE, NULL);
    return pr_file_write(list, text, strlen(text), error) &&
           pr_steps_json_write(work->site, root, error);
}

static bool stage_site(change *work, GError **error) {
    const pr_publication *what = work->what;
    g_autofree char *trends = pr_stage_folder(what->site, PR_TRENDS_FOLDER, error);
    g_autofree char *root = trends ? pr_stage_folder(what->site, "", error) : NULL;
    if (!root) {
        return false;
    }
    /* Without it, GitHub Pages leaves out names that start with an underscore. */
    g_autofree char *no_jekyll = g_build_filename(root, ".nojekyll", NULL);
    if (!exists(what->site, ".nojekyll") && !pr_file_write(no_jekyll, "", 0, error)) {
        return false;
    }
    const pr_site *site = work->site;
    if (!stage_data(work, root, error) ||
        !pr_site_page_write(site, root, what->drawing, work->notes, error)) {
        return false;
    }
    g_autoptr(GPtrArray) before = pr_history_read(what->site, error);
    return before && pr_site_keep_in_trends(what->site, before, trends, error);
}

static bool commit(change *work, GError **error) {
    if (!stage_site(work, error) || !pr_stage_commit(work->what->site, error)) {
        return false;
    }
    pr_history_csv_tidy(work->what->site, work->csv_parts);
    return true;
}

char *pr_site_publish(const pr_publication *what, bool *is_worse, GPtrArray *notes,
                      GError **error) {
    g_autoptr(GArray) runs = pr_diff_runs_new();
    if (!pr_diff_runs_read(runs, &what->report, 1, 0, what->reading, notes, error)) {
        return NULL;
    }
    const GPtrArray *tables = g_array_index(runs, pr_diff_run, 0).tables;
    g_auto(change) work = {what, .notes = notes};
    if (!begin(&work, error)) {
        return NULL;
    }
    work.published = pr_order_place(what, work.history, tables, error);
    if (!work.published || !pr_release_check_inputs(what, work.published->folder, error)) {
        return NULL;
    }
    pr_history_link(work.history);
    work.published->figures = pr_figures_of(tables, what->thresholds, NULL);
    if (!pr_figures_load(what->site, work.history, notes, error)) {
        return NULL;
    }
    if (!stage_releases(&work, tables, error) || !commit(&work, error)) {
        return NULL;
    }
    pr_order_note_date(what, work.history, work.published, notes);
    *is_worse = pr_outcome_is_worse(work.site);
    return pr_outcome_text(work.site, what->site, work.published);
}

char *pr_site_withdraw(const pr_publication *what, GPtrArray *notes, GError **error) {
    if (!exists(what->site, PR_HISTORY_FILE)) {
        pr_fail(error, PR_ERROR_INPUT, "--remove: %s is not a site, as it has no %s", what->site,
                PR_HISTORY_FILE);
        return NULL;
    }
    g_auto(change) work = {what, .notes = notes};
    if (!begin(&work, error)) {
        return NULL;
    }
    work.withdrawn = pr_order_remove(what, work.history, error);
    if (!work.withdrawn || !pr_release_check_inputs(what, work.withdrawn->folder, error)) {
        return NULL;
    }
    pr_history_link(work.history);
    if (!pr_figures_load(what->site, work.history, notes, error) ||
        !stage_without_pages(what->site, work.withdrawn, error)) {
        return NULL;
    }
    work.site = pr_site_new(work.history, NULL);
    if (!stage_followers(&work, error) || !commit(&work, error)) {
        return NULL;
    }
    g_autofree char *figures = pr_figures_path(what->site, work.withdrawn);
    pr_file_remove(figures, NULL);
    return g_strdup_printf("removed '%s' from %s", what->label, what->site);
}
