/* perf_report plot: a report folder from results that exist already. */
#include "base/file_name.h"
#include "cli/cli.h"
#include "cli/draw_options.h"
#include "cli/plot_explain.h"
#include "cli/plot_lines.h"
#include "cli/plot_looks.h"
#include "cli/plot_measure.h"
#include "cli/read_options.h"
#include "cli/table_format.h"
#include "diff/rename.h"
#include "import/inputs.h"
#include "plot/chart.h"
#include "plot/limits.h"
#include "plot/x_axis.h"
#include "report/terminal.h"
#include "results/names.h"
#include "results/view.h"
#include "spec/look_file.h"
#include "spec/outline.h"
#include <stdio.h>
#include <string.h>

/* More than this would scroll the notes out of sight, and the page has every table. */
enum { MOST_PRINTED_ROWS = 200, MOST_PRINTED_LINES = 24, MOST_PRINTED_RESULTS = 30 };
enum { MOST_PANELS = 36 };

typedef struct {
    char *folder, *spec, *measure, *ylabel, *label, *baseline, *panels;
    char **renames, **only;
    pr_look_options looks;
    guint columns; /* of --panels; 0 without it */
    gboolean x_log, x_linear, y_log, overlay, explain;
} plot_options;

static void clear_options(plot_options *options) {
    g_free(options->folder);
    g_free(options->spec);
    g_free(options->measure);
    g_free(options->ylabel);
    g_free(options->label);
    g_free(options->baseline);
    g_free(options->panels);
    g_strfreev(options->renames);
    g_strfreev(options->only);
    pr_look_options_clear(&options->looks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plot_options, clear_options)

static void add_options(GOptionContext *context, plot_options *options) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &options->folder, "The report's folder (default reports/latest)",
         "DIR"},
        {"explain", 0, 0, flag, &options->explain,
         "Print what each column was taken for, and write nothing", NULL},
        {"spec", 0, 0, text, &options->spec, "Take labels, styles and axes from a description",
         "SPEC.yaml"},
        {"measure", 0, 0, text, &options->measure, "Chart only this measure, such as peak_memory",
         "NAME"},
        {"ylabel", 0, 0, text, &options->ylabel,
         "Convert to this unit, or name the unit of bare figures", "TEXT"},
        {"x-log", 0, 0, flag, &options->x_log, "A logarithmic x axis", NULL},
        {"x-linear", 0, 0, flag, &options->x_linear, "A linear x axis, even for powers of two",
         NULL},
        {"y-log", 0, 0, flag, &options->y_log, "A logarithmic y axis", NULL},
        {"overlay", 0, 0, flag, &options->overlay, "One chart from several files", NULL},
        {"label", 0, 0, text, &options->label, "A name for these results, such as a version",
         "TEXT"},
        {"rename", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->renames,
         "Rename a benchmark or a line; may be repeated", "OLD=NEW"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->only,
         "Only these charts or lines; may be repeated", "CHART[/LINE]"},
        {"baseline", 0, 0, text, &options->baseline,
         "Also chart each line's speed-up over this one", "LINE"},
        {"panels", 0, 0, text, &options->panels, "Also draw the charts as one figure, panels.png",
         "COLUMNS"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
    pr_look_options_add(context, &options->looks);
}

static bool read_options(plot_options *options, GError **error) {
    guint64 columns = 0;
    if (options->panels &&
        !g_ascii_string_to_unsigned(options->panels, 10, 1, MOST_PANELS, &columns, NULL)) {
        return pr_fail(error, PR_ERROR_INPUT, "--panels takes a number of columns from 1 to %d",
                       MOST_PANELS);
    }
    options->columns = (guint)columns;
    if (options->y_log && options->looks.y_linear) {
        return pr_fail(error, PR_ERROR_INPUT, "--y-log and --y-linear disagree; give one of them");
    }
    if (options->x_log && options->x_linear) {
        return pr_fail(error, PR_ERROR_INPUT, "--x-log and --x-linear disagree; give one of them");
    }
    if ((options->ylabel && !(*options->ylabel && g_utf8_validate(options->ylabel, -1, NULL))) ||
        (options->label && !g_utf8_validate(options->label, -1, NULL))) {
        return pr_fail(error, PR_ERROR_INPUT, "--ylabel and --label take text in UTF-8");
    }
    return pr_look_options_read(&options->looks, error);
}

static bool convert(const pr_inputs *inputs, const char *ylabel, GPtrArray *notes, GError **error) {
    for (guint i = 0; ylabel && i < inputs->tables->len; i++) {
        if (!pr_plot_convert(inputs->tables->pdata[i], ylabel, notes, error)) {
            return pr_locate(error, (pr_origin){inputs->paths->pdata[i], 0, 0});
        }
    }
    return true;
}

/* A file's only chart takes the file's stem, unless that is just its own name made safe. */
static bool name_charts(const pr_inputs *inputs, GError **error) {
    for (guint i = 0; i < inputs->tables->len; i++) {
        pr_table *table = inputs->tables->pdata[i];
        g_autofree char *stem = pr_file_stem(inputs->paths->pdata[i]);
        g_autofree char *safe = pr_safe_name(table->plot_name);
        if (pr_inputs_is_alone(inputs, i) && !g_str_equal(stem, safe)) {
            pr_table_rename(table, g_steal_pointer(&stem));
        }
    }
    pr_read_name_apart(inputs->tables, inputs->paths);
    return pr_inputs_check_names(
        inputs, "plot them into different folders, or join them with --overlay", error);
}

/* These come last, so that they overrule a file, a description and a unit. */
static void apply_looks(const GPtrArray *tables, const plot_options *options, pr_better better) {
    for (guint i = 0; i < tables->len; i++) {
        pr_table *table = tables->pdata[i];
        table->x_log = (table->x_log || options->x_log) && !options->x_linear;
        table->y_log |= options->y_log;
        table->better = better ? better : table->better;
        if (options->label) {
            g_free(table->label);
            table->label = g_strdup(options->label);
        }
    }
}

static void note_categories(const GPtrArray *tables, GPtrArray *notes) {
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        g_autoptr(pr_figure) figure = pr_figure_new(table->plot_name);
        pr_x_axis x_axis = pr_x_axis_choose(table, figure);
        pr_x_axis_clear(&x_axis);
        if (figure->x.kind == PR_CATEGORY) {
            g_ptr_array_add(notes, g_strdup_printf("%s: its x axis has categories, so --x-log "
                                                   "changes nothing",
                                                   table->plot_name));
        }
    }
}

/* Speed-ups over --baseline are there to be chosen only once the lines have their final form. */
static bool charts_new_speedups(const plot_options *options) {
    return options->baseline && g_strcmp0(options->measure, PR_SPEEDUP) == 0;
}

static bool add_speedups(GPtrArray *tables, const plot_options *options, pr_better better,
                         GPtrArray *notes, GError **error) {
    for (guint i = 0; better && i < tables->len; i++) {
        ((pr_table *)tables->pdata[i])->better = better;
    }
    if (!pr_plot_set_baseline(tables, options->baseline, notes, error)) {
        return false;
    }
    for (guint i = tables->len; charts_new_speedups(options) && i-- > 0;) {
        g_autoptr(pr_table) table = g_ptr_array_steal_index(tables, i);
        if (g_strcmp0(table->baseline, options->baseline) == 0) {
            g_ptr_array_insert(tables, (int)i,
                               pr_table_view(table, pr_measures_find(table->measures, PR_SPEEDUP)));
        }
    }
    return true;
}

static GPtrArray *load(char **operands, const plot_options *options, const pr_read_options *reading,
                       GPtrArray *notes, GError **error) {
    bool has_only_looks = options->spec && pr_is_look_file(options->spec);
    bool has_outlines = options->spec && !has_only_looks;
    g_autoptr(GPtrArray) outlines = has_outlines ? pr_spec_outline(options->spec, error) : NULL;
    if (has_outlines && !outlines) {
        return NULL;
    }
    g_autoptr(pr_inputs) inputs = pr_inputs_read(operands, reading, outlines, notes, error);
    if (!inputs) {
        return NULL;
    }
    if (!options->overlay && !name_charts(inputs, error)) {
        return NULL;
    }
    if (has_only_looks && !pr_look_file_apply(options->spec, inputs->tables, error)) {
        return NULL;
    }
    if (options->only && !pr_plot_select(inputs, options->only, options->baseline, error)) {
        return NULL;
    }
    if (options->measure && !charts_new_speedups(options) &&
        !pr_plot_choose_measure(inputs, options->measure, notes, error)) {
        return NULL;
    }
    if (!convert(inputs, options->ylabel, notes, error)) {
        return NULL;
    }
    return options->overlay ? pr_inputs_overlay(inputs, notes, error)
                            : g_ptr_array_ref(inputs->tables);
}

/* Each chart, followed by its speed-ups if --baseline asks for them. `views` owns those. */
static GPtrArray *panels_of(const GPtrArray *tables, const plot_options *options,
                            GPtrArray *views) {
    GPtrArray *panels = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        pr_table *table = tables->pdata[i];
        const pr_measure *speedup = pr_measures_find(table->measures, PR_SPEEDUP);
        g_ptr_array_add(panels, table);
        if (options->baseline && speedup) {
            g_ptr_array_add(views, pr_table_view(table, speedup));
            g_ptr_array_add(panels, views->pdata[views->len - 1]);
        }
    }
    return panels;
}

static bool check_panels(const GPtrArray *panels, GError **error) {
    return panels->len <= MOST_PANELS ||
           pr_fail(error, PR_ERROR_INPUT,
                   "--panels takes at most %d charts, and there are %u; choose some with --only",
                   MOST_PANELS, panels->len);
}

/* Limits that only a record holds get a note instead, so that any record can be drawn. */
static bool check_limits(const GPtrArray *tables, const plot_options *options, GError **error) {
    const pr_looks *asked = &options->looks.looks;
    bool are_asked = options->spec || pr_limits_any(&asked->x_lim) || pr_limits_any(&asked->y_lim);
    for (guint i = 0; are_asked && i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
        if (!pr_figure_check_limits(figure, error)) {
            g_prefix_error(error, "chart '%s': ", table->plot_name);
            return false;
        }
    }
    return true;
}

/* Lines are named as in the results; --rename comes last. */
static bool dress(GPtrArray *tables, const plot_options *options, pr_better better,
                  GPtrArray *notes, GError **error) {
    if (options->baseline && !add_speedups(tables, options, better, notes, error)) {
        return false;
    }
    apply_looks(tables, options, charts_new_speedups(options) ? PR_BETTER_UNKNOWN : better);
    return pr_look_options_apply(&options->looks, tables, error) &&
           check_limits(tables, options, error) &&
           pr_rename_tables(options->renames, tables, error);
}

static void print_tables(const GPtrArray *tables) {
    if (!pr_table_format_is_text()) {
        pr_table_format_print(tables);
        return;
    }
    size_t rows = 0;
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        rows += table->line_count > MOST_PRINTED_LINES ? MOST_PRINTED_ROWS + 1 : table->row_count;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; rows <= MOST_PRINTED_ROWS && i < tables->len; i++) {
        pr_terminal_table(tables->pdata[i], g_string_append(text, i ? "\n" : ""));
    }
    for (guint i = 0; rows > MOST_PRINTED_ROWS && i < MIN(tables->len, MOST_PRINTED_RESULTS); i++) {
        pr_terminal_result(tables->pdata[i], g_string_append(text, i ? "\n" : ""));
    }
    if (rows > MOST_PRINTED_ROWS && tables->len > MOST_PRINTED_RESULTS) {
        g_string_append_printf(text, "\nand %u more charts\n", tables->len - MOST_PRINTED_RESULTS);
    }
    fputs(text->str, stdout);
    fflush(stdout);
}

static pr_report *open_report(const char *folder, const pr_report_options *drawing,
                              const GPtrArray *tables, char **operands, const char *spec,
                              GError **error) {
    guint count = g_strv_length(operands);
    g_autofree const char **inputs = g_new0(const char *, count + 2);
    memcpy(inputs, operands, count * sizeof *inputs);
    inputs[count] = spec;
    return pr_report_open(folder, drawing, tables, inputs, error);
}

static pr_exit run(const pr_command *command, G_GNUC_UNUSED int argc, char **argv) {
    g_auto(plot_options) options = {0};
    g_auto(pr_read_options) reading = {0};
    g_auto(pr_report_options) drawing = {0};
    g_autoptr(GOptionContext) context = pr_cli_options(command);
    add_options(context, &options);
    pr_table_format_add(context);
    pr_read_options_add(context, &reading);
    reading.samples = true;
    pr_draw_options_add(context, &drawing);
    g_auto(GStrv) operands = pr_cli_parse(command, context, argv, 1, SIZE_MAX);
    if (!operands) {
        return PR_EXIT_BAD;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) explanation = options.explain ? pr_explanation_new() : NULL;
    reading.explanation = explanation;
    g_autoptr(GPtrArray) tables =
        read_options(&options, &error) ? load(operands, &options, &reading, notes, &error) : NULL;
    pr_cli_notes(notes);
    /* The readers have applied --better, and these options may since have set another direction. */
    bool may_differ = options.spec || options.ylabel || options.measure || options.overlay;
    pr_better better = may_differ ? reading.better : PR_BETTER_UNKNOWN;
    bool is_ready = tables && dress(tables, &options, better, notes, &error);
    if (explanation) {
        pr_plot_explain(explanation, tables);
        pr_cli_notes(notes);
    }
    if (!is_ready) {
        return pr_cli_fail(error);
    }
    if (explanation) {
        return PR_EXIT_OK;
    }
    g_autoptr(GPtrArray) views = pr_tables_new();
    g_autoptr(GPtrArray) panels = options.columns ? panels_of(tables, &options, views) : NULL;
    if (panels && !check_panels(panels, &error)) {
        return pr_cli_fail(error);
    }
    if (options.x_log) {
        note_categories(tables, notes);
    }
    drawing.has_panels = panels != NULL;
    const char *folder = options.folder ? options.folder : "reports/latest";
    g_autoptr(pr_report) report =
        open_report(folder, &drawing, tables, operands, options.spec, &error);
    if (!report) {
        return pr_cli_fail(error);
    }
    print_tables(tables);
    bool written = pr_report_write(report, tables, notes, &error);
    if (panels) {
        written &=
            pr_report_write_panels(report, panels, options.columns, notes, written ? &error : NULL);
    }
    pr_cli_notes(notes);
    if (!written) {
        return pr_cli_fail(error);
    }
    g_autofree char *page = g_build_filename(folder, "index.html", NULL);
    pr_cli_say("wrote %u chart%s: %s", tables->len, tables->len == 1 ? "" : "s", page);
    return PR_EXIT_OK;
}

const pr_command pr_plot_command = {
    .name = "plot",
    .operands = "FILE|DIR...",
    .summary = "Draw a report from results that exist already",
    .run = run,
};
