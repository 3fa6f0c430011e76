/* perf_report compare: builds two sides, and has them take turns. */
#include "compare/compare.h"
#include "cli/diff_options.h"
#include "cli/pair_options.h"
#include "cli/run_signals.h"
#include "cli/run_summary.h"
#include "cli/sides.h"
#include "cli/spec_options.h"
#include "diff_report/folder.h"
#include "inputs/run_folder.h"
#include "inputs/snapshot.h"
#include "revision/hidden_changes.h"
#include <string.h>

typedef struct {
    const char *operands[PR_SIDES];
    pr_run_options run;
    pr_diff_options diff;
    char *budget_text;
    double budget;
} request;

static void clear_request(request *self) {
    pr_spec_options_clear(&self->run);
    pr_diff_options_clear(&self->diff);
    g_free(self->budget_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request, clear_request)

typedef struct {
    pr_checkout *checkouts[PR_SIDES];
    pr_run *runs[PR_SIDES];
} sides;

static void clear_sides(sides *self) {
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_run_free(self->runs[side]);
        pr_checkout_free(self->checkouts[side]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sides, clear_sides)

static bool names_lines(char *const *globs) {
    bool found = false;
    for (; globs && *globs; globs++) {
        found |= strchr(*globs, '/') != NULL;
    }
    return found;
}

static bool check_request(request *self, GError **error) {
    if (self->diff.renames) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "--rename has no use here, as both sides get the same descriptions; leave "
                       "it out");
    }
    if (names_lines(self->diff.only)) {
        self->run.only = (const char *const *)g_steal_pointer(&self->diff.only);
    }
    if (!pr_diff_options_check(&self->diff, error) ||
        !pr_budget_parse(self->budget_text, &self->budget, error)) {
        return false;
    }
    return !self->diff.folder ||
           pr_diff_folder_check(self->diff.folder, &self->diff.drawing, self->run.paths, error);
}

/* Both operands are checked before either is built. */
static bool build(const request *self, sides *both, GError **error) {
    pr_checkout_options wanted[PR_SIDES];
    for (pr_side side = 0; side < PR_SIDES; side++) {
        wanted[side] = pr_cli_checkout_options(&self->run, self->operands[!side]);
        if (!pr_checkout_check(self->operands[side], &wanted[side], error)) {
            return false;
        }
    }
    for (pr_side side = 0; side < PR_SIDES; side++) {
        both->checkouts[side] = pr_checkout_open(self->operands[side], &wanted[side], error);
        if (!both->checkouts[side]) {
            return false;
        }
    }
    return true;
}

static bool plan(const request *self, sides *both, GPtrArray *warnings, GError **error) {
    pr_hidden_changes_warn(both->checkouts[PR_OLD], both->checkouts[PR_NEW], self->run.paths,
                           warnings);
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_run_options options = self->run;
        options.checkout = both->checkouts[side];
        pr_run *run = both->runs[side] = pr_run_plan(&options, error);
        if (!run) {
            return false;
        }
        pr_run_stamp(run);
        for (guint i = 0; i < run->warnings->len; i++) {
            void *text = run->warnings->pdata[i];
            if (!g_ptr_array_find_with_equal_func(warnings, text, g_str_equal, NULL)) {
                g_ptr_array_add(warnings, g_strdup(text));
            }
        }
    }
    pr_cli_warnings(warnings);
    return true;
}

/* A line every few seconds, so that a log stays short. */
static void show_progress(void *last_shown, size_t pair, size_t open_points, size_t points) {
    int64_t now = g_get_monotonic_time();
    if (now - *(int64_t *)last_shown < 3 * (int64_t)G_USEC_PER_SEC) {
        return;
    }
    *(int64_t *)last_shown = now;
    if (pair == 0) {
        pr_cli_say("first run of each point: %zu of %zu done", points - open_points, points);
    } else {
        pr_cli_say("pair %zu: measuring both versions again, for %zu of %zu points", pair,
                   open_points, points);
    }
}

static pr_exit compare(const request *self) {
    g_autoptr(GError) error = NULL;
    g_auto(sides) both = {0};
    pr_signals_catch();
    if (!build(self, &both, &error)) {
        return pr_cli_fail(error);
    }
    pr_snapshot_begin();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (!plan(self, &both, warnings, &error)) {
        return pr_cli_fail(error);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    int64_t last_shown = g_get_monotonic_time();
    pr_compare_options options = {
        .names = {both.checkouts[PR_OLD]->name, both.checkouts[PR_NEW]->name},
        .only = (const char *const *)self->diff.only,
        .thresholds = self->diff.thresholds,
        .budget = self->budget,
        .self = &last_shown,
        .progress = show_progress,
        .notes = notes};
    g_autoptr(pr_diff) diff =
        pr_compare_run(both.runs[PR_OLD], both.runs[PR_NEW], &options, &error);
    pr_snapshot_add_notes(notes);
    pr_cli_notes(notes);
    if (!diff) {
        return error ? pr_cli_fail(error) : PR_EXIT_BAD;
    }
    pr_run_warn_of_missing_counters(both.runs[PR_NEW]);
    g_ptr_array_extend_and_steal(diff->cautions, g_steal_pointer(&warnings));
    return pr_diff_options_report(&self->diff, diff, self->run.paths);
}

static pr_exit run(const pr_command *command, int argc G_GNUC_UNUSED, char **argv) {
    g_auto(request) self = {.run.stop = &pr_caught_signal, .diff.has_one_description = true};
    gboolean profile = FALSE;
    const GOptionEntry entries[] = {
        {"profile", 0, 0, G_OPTION_ARG_NONE, &profile,
         "Also read hardware counters, to say what else changed", NULL},
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &self.budget_text,
         "How long to measure in all, such as 30s or 5min (default: 1.5s a point)", "TIME"},
        {0},
    };
    g_autoptr(GOptionContext) context = pr_cli_options(command);
    g_option_context_add_main_entries(context, entries, NULL);
    pr_spec_options_add_changes(context, &self.run);
    pr_diff_options_add(context, &self.diff);
    g_auto(GStrv) operands = pr_cli_parse(command, context, argv, PR_SIDES + 1, G_MAXSIZE);
    if (!operands) {
        return PR_EXIT_BAD;
    }
    self.run.profile = profile;
    self.operands[PR_OLD] = operands[PR_OLD];
    self.operands[PR_NEW] = operands[PR_NEW];
    self.run.paths = (const char *const *)g_strdupv(operands + PR_SIDES);
    g_autoptr(GError) error = NULL;
    pr_exit status = check_request(&self, &error) ? compare(&self) : pr_cli_fail(error);
    pr_run_folder_remove();
    pr_signals_pass_on();
    return status;
}

const pr_command pr_compare_command = {
    "compare", "OLD NEW SPEC.yaml...",
    "Build two revisions or folders, measure them in turns, and say what changed", run};
