#include "cli/diff_options.h"

#include "base/suggest.h"
#include "cli/draw_options.h"
#include "diff_report/folder.h"
#include "site/other_files.h"
#include <errno.h>

enum { FAIL_ON_MISMATCH = 1 << PR_ABSENT };

void pr_diff_options_clear(pr_diff_options *options) {
    g_strfreev(options->only);
    g_strfreev(options->threshold_texts);
    g_strfreev(options->fail_on);
    g_strfreev(options->renames);
    g_free(options->format);
    g_free(options->folder);
    pr_draw_options_clear(&options->drawing);
    g_clear_pointer(&options->thresholds, g_array_unref);
}

void pr_diff_options_add(GOptionContext *context, pr_diff_options *options) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"only", 0, 0, texts, &options->only,
         "Keep the benchmarks or measures that match a glob; may be repeated", "NAME[-MEASURE]"},
        {"threshold", 0, 0, texts, &options->threshold_texts,
         "The least change that counts (default 3%), for all benchmarks or for some", "[GLOB=]N%"},
        {"rename", 0, options->has_one_description ? G_OPTION_FLAG_HIDDEN : 0, texts,
         &options->renames, "Pair a benchmark or line that changed its name; may be repeated",
         "OLD=NEW"},
        {"format", 0, 0, text, &options->format, "text (the default), markdown, csv or json",
         "NAME"},
        {"fail-on", 0, 0, texts, &options->fail_on, "Also exit 1 on: removed, unclear, mismatch",
         "A,B"},
        {"output", 'o', 0, text, &options->folder, "Also write a page with charts there", "DIR"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
    pr_draw_options_add(context, &options->drawing);
}

static bool parse_fail_on(pr_diff_options *options, GError **error) {
    options->failing = 1U << PR_WORSE | 1U << PR_CHANGED | 1U << PR_BROKEN;
    static const char *const reasons[] = {"removed", "unclear", "mismatch", NULL};
    static const unsigned bits[] = {1U << PR_REMOVED, 1U << PR_UNCLEAR, FAIL_ON_MISMATCH};
    for (char **list = options->fail_on; list && *list; list++) {
        g_auto(GStrv) words = g_strsplit(*list, ",", -1);
        for (char **word = words; *word; word++) {
            unsigned reason = 0;
            if (!pr_choose("--fail-on", g_strstrip(*word), reasons, &reason, error)) {
                return false;
            }
            options->failing |= bits[reason];
        }
    }
    return true;
}

static bool has_failed(const pr_diff *diff, unsigned failing) {
    unsigned found = diff->mismatches->len ? FAIL_ON_MISMATCH : 0;
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        found |= diff->counts[verdict] || diff->line_counts[verdict] ? 1U << verdict : 0;
    }
    return (found & failing) || diff->misses_expect;
}

static void describe_first(GString *out, const pr_diff *diff, pr_side side) {
    g_autofree char *text = NULL;
    for (guint i = 0; !text && i < diff->charts->len; i++) {
        const pr_table *table = ((const pr_diff_chart *)diff->charts->pdata[i])->tables[side];
        if (table && table->row_count) {
            g_autofree char *x = pr_table_format_x(table, 0);
            text = g_strdup_printf("starts with benchmark '%s', line '%s', %s", table->plot_name,
                                   table->lines[0].name, x);
        }
    }
    g_string_append_printf(out, "\n  %s %s", diff->names[side], text ? text : "has no rows");
}

static bool check_shared(const pr_diff *diff, GError **error) {
    if (pr_diff_shared(diff)) {
        return true;
    }
    if (diff->charts->len == 0 && diff->mismatches->len > 0) {
        const pr_mismatch *mismatch = diff->mismatches->pdata[0];
        return pr_fail(
            error, PR_ERROR_INPUT,
            "nothing can be judged, as %s was %s and is now %s; give both sides one description",
            mismatch->what, mismatch->values[PR_OLD], mismatch->values[PR_NEW]);
    }
    if (diff->is_paired) {
        return pr_fail(error, PR_ERROR_WORKLOAD,
                       "there is nothing to compare, as %s runs none of the points; mend what the "
                       "notes above say, or choose another old side",
                       diff->names[PR_OLD]);
    }
    g_autoptr(GString) sides = g_string_new(NULL);
    if (diff->unpaired) {
        g_string_printf(sides, "\n  %s", diff->unpaired);
    }
    describe_first(sides, diff, PR_OLD);
    describe_first(sides, diff, PR_NEW);
    return pr_fail(
        error, PR_ERROR_INPUT,
        "the two sides have no point in common; a point needs an old value, and the same "
        "benchmark, line and x values on both%s",
        sides->str);
}

static bool print(const pr_diff *diff, pr_diff_writer *write, GError **error) {
    return pr_diff_print(diff, write, stdout) ||
           pr_fail(error, PR_ERROR_IO, "cannot write the output: %s", g_strerror(errno));
}

static bool check_drawing(const pr_diff_options *options, GError **error) {
    const pr_report_options *drawing = &options->drawing;
    if (drawing->csv.triton || drawing->clean) {
        return pr_fail(
            error, PR_ERROR_INPUT,
            "%s is for run, plot and merge; a diff always replaces the one before, and has one "
            "form of CSV",
            drawing->clean ? "--clean" : "--csv triton");
    }
    pr_report_options plain = pr_report_defaults();
    bool asked = drawing->templates || drawing->images != plain.images ||
                 drawing->scale != plain.scale || drawing->width != plain.width ||
                 drawing->height != plain.height;
    return options->folder || !asked ||
           pr_fail(
               error, PR_ERROR_INPUT,
               "--size, --scale, --images and --templates need a folder to draw in; add -o DIR");
}

bool pr_diff_options_check(pr_diff_options *options, GError **error) {
    if (options->folder && !pr_site_check_unpublished(options->folder, error)) {
        return false;
    }
    options->thresholds = pr_thresholds_parse(options->threshold_texts, error);
    if (!options->thresholds) {
        return false;
    }
    options->write =
        pr_diff_writer_find("--format", options->format ? options->format : "text", error);
    return options->write && parse_fail_on(options, error) && check_drawing(options, error);
}

static bool write_folder(const pr_diff_options *options, const pr_diff *diff,
                         const char *const *inputs, GError **error) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    bool written =
        pr_diff_folder_write(diff, options->folder, &options->drawing, inputs, false, notes, error);
    pr_cli_notes(notes);
    return written;
}

pr_exit pr_diff_options_report(const pr_diff_options *options, const pr_diff *diff,
                               const char *const *inputs) {
    g_autoptr(GError) error = NULL;
    if (!check_shared(diff, &error)) {
        return pr_cli_fail(error);
    }
    if (options->folder && !write_folder(options, diff, inputs, &error)) {
        return pr_cli_fail(error);
    }
    if (!print(diff, options->write, &error)) {
        return pr_cli_fail(error);
    }
    if (options->folder) {
        g_autofree char *page = g_build_filename(options->folder, "index.html", NULL);
        pr_cli_say("wrote %s", page);
    }
    return has_failed(diff, options->failing) ? PR_EXIT_FOUND : PR_EXIT_OK;
}
