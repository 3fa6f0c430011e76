/* perf_report diff: what changed between two sets of results. */
#include "cli/diff_options.h"
#include "cli/read_options.h"
#include "diff/lines.h"
#include "diff/rename.h"
#include "diff_report/read.h"
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char **paths[PR_SIDES];
    char *lines;
} side_options;

static void clear_options(side_options *options) {
    g_strfreev(options->paths[PR_OLD]);
    g_strfreev(options->paths[PR_NEW]);
    g_free(options->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side_options, clear_options)

static void add_options(GOptionContext *context, side_options *options) {
    const GOptionArg texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"old", 0, 0, texts, &options->paths[PR_OLD], "A run of the old side; repeat it for more",
         "PATH"},
        {"new", 0, 0, texts, &options->paths[PR_NEW], "A run of the new side", "PATH"},
        {"lines", 0, 0, G_OPTION_ARG_FILENAME, &options->lines,
         "Compare two lines of one report, which is then the only operand", "OLD,NEW"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

/* A run given twice would pass for proof that there is no noise. */
static bool check_distinct(const GPtrArray *paths, guint first, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = first; i < paths->len; i++) {
        struct stat file;
        if (stat(paths->pdata[i], &file) == 0 &&
            !g_hash_table_add(
                seen, g_strdup_printf("%ju:%ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino))) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "%s is given twice on one side; give each run once",
                           (const char *)paths->pdata[i]);
        }
    }
    return true;
}

/* The side whose option the word at `index` trails, as in "--old a b c"; else PR_SIDES. */
static pr_side side_trailed(char **argv, size_t index) {
    static const char *const flags[] = {"--old", "--new"};
    while (index > 0 && argv[index][0] != '-') {
        index--;
    }
    pr_side side = 0;
    while (side < PR_SIDES && !g_str_has_prefix(argv[index], flags[side])) {
        side++;
    }
    return side;
}

/* A glob after --old or --new gives it one run. The others become operands, perhaps of the other
 * side. Two at the very end may be meant as OLD and NEW, so they get only a note. */
static bool check_operands(char **argv, char **operands, const side_options *options,
                           GPtrArray *notes, GError **error) {
    static const char advice[] = "--old and --new take one run each, so repeat them for every run";
    guint count = g_strv_length(operands);
    if (count > 2) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "too many operands; usage: perf_report diff OLD NEW. %s", advice);
    }
    bool has_both = options->paths[PR_OLD] && options->paths[PR_NEW];
    for (size_t i = 1; count == 2 && has_both && argv[i]; i++) {
        pr_side trailed = side_trailed(argv, i);
        if (trailed == PR_SIDES || (argv[i - 1][0] == '-' && !strchr(argv[i - 1], '=')) ||
            !g_str_equal(argv[i], operands[!trailed])) {
            continue;
        }
        guint all = g_strv_length(argv);
        if (!g_str_equal(argv[all - 2], operands[0]) || !g_str_equal(argv[all - 1], operands[1])) {
            return pr_fail(error, PR_ERROR_INPUT, "%s would be read as a run of the %s side; %s",
                           argv[i], trailed == PR_OLD ? "new" : "old", advice);
        }
        g_ptr_array_add(notes, g_strdup_printf("%s is read as an old run and %s as a new one; %s",
                                               operands[0], operands[1], advice));
    }
    return true;
}

static GArray *read_runs(char **operands, const side_options *options,
                         const pr_read_options *reading, GPtrArray *notes, GError **error) {
    guint count = g_strv_length(operands);
    if (count == 1 || (count == 0 && !(options->paths[PR_OLD] && options->paths[PR_NEW]))) {
        pr_fail(error, PR_ERROR_INPUT,
                "a side is missing; usage: perf_report diff OLD NEW, or --old PATH and --new PATH, "
                "each once for every run");
        return NULL;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    guint first = 0;
    for (pr_side side = 0; side < PR_SIDES; side++) {
        first = paths->len;
        if (count) {
            g_ptr_array_add(paths, operands[side]);
        }
        for (char **path = options->paths[side]; path && *path; path++) {
            g_ptr_array_add(paths, *path);
        }
        if (!check_distinct(paths, first, error)) {
            return NULL;
        }
    }
    g_autoptr(GArray) runs = pr_diff_runs_new();
    bool read = pr_diff_runs_read(runs, (const char *const *)paths->pdata, paths->len, first,
                                  reading, notes, error);
    return read ? g_steal_pointer(&runs) : NULL;
}

static bool check_one_report(char **operands, const side_options *sides,
                             const pr_diff_options *options, GError **error) {
    if (g_strv_length(operands) != 1 || sides->paths[PR_OLD] || sides->paths[PR_NEW]) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "--lines takes one report; usage: perf_report diff REPORT --lines OLD,NEW");
    }
    return !options->renames ||
           pr_fail(error, PR_ERROR_INPUT, "--lines says what is paired; leave out --rename");
}

static GArray *read_lines(const char *path, const char *lines, const pr_read_options *reading,
                          GPtrArray *notes, GError **error) {
    g_autoptr(GArray) report = pr_diff_runs_new();
    if (!pr_diff_runs_read(report, &path, 1, 0, reading, notes, error)) {
        return NULL;
    }
    pr_diff_run runs[PR_SIDES];
    if (!pr_lines_as_runs(g_array_index(report, pr_diff_run, 0).tables, lines, runs, notes,
                          error)) {
        return NULL;
    }
    return g_array_append_vals(pr_diff_runs_new(), runs, PR_SIDES);
}

static pr_diff *judge(const GArray *runs, const pr_diff_options *options, GPtrArray *notes,
                      GError **error) {
    const pr_diff_run *all = (const pr_diff_run *)runs->data;
    if (!pr_rename_runs(options->renames, all, runs->len, error)) {
        return NULL;
    }
    return pr_diff_new_only(all, runs->len, (const char *const *)options->only,
                            (const pr_threshold *)options->thresholds->data,
                            options->thresholds->len, notes, error);
}

static pr_exit run(const pr_command *command, G_GNUC_UNUSED int argc, char **argv) {
    g_auto(side_options) sides = {0};
    g_auto(pr_diff_options) options = {0};
    g_auto(pr_read_options) reading = {0};
    g_autoptr(GOptionContext) context = pr_cli_options(command);
    add_options(context, &sides);
    pr_diff_options_add(context, &options);
    pr_read_options_add(context, &reading);
    g_auto(GStrv) operands = pr_cli_parse(command, context, argv, 0, G_MAXSIZE);
    if (!operands) {
        return PR_EXIT_BAD;
    }
    g_autoptr(GError) error = NULL;
    if (!pr_diff_options_check(&options, &error)) {
        return pr_cli_fail(error);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) runs = NULL;
    if (sides.lines && check_one_report(operands, &sides, &options, &error)) {
        runs = read_lines(operands[0], sides.lines, &reading, notes, &error);
    } else if (!sides.lines && check_operands(argv, operands, &sides, notes, &error)) {
        runs = read_runs(operands, &sides, &reading, notes, &error);
    }
    g_autoptr(pr_diff) diff = runs ? judge(runs, &options, notes, &error) : NULL;
    pr_cli_notes(notes);
    if (!diff) {
        return pr_cli_fail(error);
    }
    g_autofree const char **inputs = g_new0(const char *, runs->len + 1);
    for (guint i = 0; i < runs->len; i++) {
        inputs[i] = sides.lines ? operands[0] : g_array_index(runs, pr_diff_run, i).name;
    }
    return pr_diff_options_report(&options, diff, inputs);
}

const pr_command pr_diff_command = {
    .name = "diff",
    .operands = "OLD NEW | REPORT --lines OLD,NEW",
    .summary = "Compare two sets of results, and tell change from noise",
    .run = run,
};
