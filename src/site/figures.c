#include "site/figures.h"

#include "base/file.h"
#include "base/number.h"
#include "diff/globs.h"
#include "diff/sources.h"
#include "diff/unit_words.h"
#include "diff_report/read.h"
#include "results/view.h"
#include "site/undecided.h"
#include <libdeflate.h>
#include <math.h>
#include <string.h>

/* Three flat arrays, which take no time to open: texts, lines, and numbers. */
#define LINE_TYPE "(duuuuuuuuybbbu)"
#define FIGURES_TYPE "(aya" LINE_TYPE "ad)"

/* LINE_TYPE. Texts and numbers are given by where they start in their arrays. If numbers are left
 * before the next line's, they are its doubts: 1 or 0 for undecided, and its preempted rows. */
typedef struct {
    double threshold;
    guint32 benchmark, measure, line, unit, x, x_size, count, values;
    guint8 better, is_judged, is_counted, is_host;
    guint32 seconds_count; /* they follow the values */
} stored_line;

typedef struct {
    GString *texts;
    GArray *lines, *numbers;
    GHashTable *undecided;
} store;

static const size_t LARGEST_FILE = (size_t)2048 << 20;
static const double DEFAULT_THRESHOLD = 0.03;

/* What the lines of one main figure or measure share. */
typedef struct {
    const pr_table *table; /* for a measure, its view */
    const char *benchmark;
    const pr_measure *measure;
    bool is_judged;
    double threshold;
} chart;

static double threshold_of(const GArray *thresholds, const char *benchmark, const char *title) {
    double general = DEFAULT_THRESHOLD;
    double own = NAN;
    for (guint i = 0; thresholds && i < thresholds->len; i++) {
        const pr_threshold *each = &g_array_index(thresholds, pr_threshold, i);
        if (!each->glob) {
            general = each->fraction;
        } else if (pr_glob_fits(each->glob, benchmark) || pr_glob_fits(each->glob, title)) {
            own = each->fraction;
        }
    }
    return isnan(own) ? general : own;
}

static const char *unit_of(const chart *of, size_t line) {
    const char *label = of->measure ? of->measure->unit : of->table->ylabel;
    const pr_unit *unit = NULL;
    if (label && *label) {
        unit = pr_unit_find(label);
    } else if (!of->measure) {
        unit = pr_unit_of_line(of->table->lines[line].name);
    }
    return unit ? unit->name : (label ? label : "");
}

static pr_better better_of(const chart *of, const char *line, const char *unit) {
    if (of->measure || of->table->better) {
        return of->measure ? of->measure->better : of->table->better;
    }
    bool names_a_setting = !*unit && pr_unit_find(line);
    return names_a_setting ? PR_BETTER_UNKNOWN : pr_label_better(*unit ? unit : line);
}

static bool is_host(const pr_table *table) {
    return g_strcmp0(pr_map_text(table->device, "backend"), "cpu") == 0;
}

/* "M=4096, N=512", however a file spelt the numbers. */
static void append_x(GString *out, const pr_table *table, size_t row) {
    for (size_t i = 0; i < table->x_count; i++) {
        const pr_value *value = pr_table_x(table, row)[i];
        int64_t whole = 0;
        g_autofree char *text = value->kind == PR_FLOAT && pr_number_to_int(value->real, &whole)
                                    ? g_strdup_printf("%" G_GINT64_FORMAT, whole)
                                    : pr_value_format(value);
        g_string_append_printf(out, "%s%s=%s", i ? ", " : "", table->x_names[i], text);
    }
    g_string_append_c(out, 0);
}

static guint32 add_text(const store *out, const char *text) {
    guint32 start = (guint32)out->texts->len;
    g_string_append_len(out->texts, text, (gssize)strlen(text) + 1);
    return start;
}

/* Without its unit, unless only that tells it from another line. The caller frees it. */
static char *line_name(const pr_table *table, size_t line) {
    const char *whole = table->lines[line].name;
    g_autofree char *name = pr_line_bare_name(whole);
    for (size_t other = 0; other < table->line_count && !g_str_equal(name, whole); other++) {
        g_autofree char *bare = pr_line_bare_name(table->lines[other].name);
        if (other != line && g_str_equal(bare, name)) {
            return g_strdup(whole);
        }
    }
    return g_steal_pointer(&name);
}

static void add_doubts(const store *out, const pr_table *table, size_t line, bool is_counted) {
    guint start = out->numbers->len;
    bool is_undecided = pr_undecided_has(out->undecided, table->plot_name, table->lines[line].name);
    g_array_append_vals(out->numbers, &(double){is_undecided}, 1);
    for (size_t row = 0; !is_counted && row < table->row_count; row++) {
        if (pr_point_has(pr_table_point(table, row, line), PR_PREEMPTED)) {
            g_array_append_vals(out->numbers, &(double){(double)row}, 1);
        }
    }
    if (!is_undecided && out->numbers->len == start + 1) {
        g_array_set_size(out->numbers, start);
    }
}

/* `stored` comes with what the chart's lines share. */
static void add_line(const store *out, const chart *of, size_t line, stored_line stored) {
    const pr_table *table = of->table;
    g_autofree char *name = line_name(table, line);
    const char *unit = unit_of(of, line);
    stored.line = add_text(out, name);
    stored.unit = add_text(out, unit);
    stored.better = (guint8)better_of(of, name, unit);
    stored.values = out->numbers->len;
    for (size_t row = 0; row < table->row_count; row++) {
        const pr_point *point = pr_table_point(table, row, line);
        double value = isfinite(point->y) ? point->y : NAN;
        g_array_append_val(out->numbers, value);
        if (!of->measure && pr_point_detail(point)->seconds > 0) {
            stored.seconds_count = stored.count;
        }
    }
    for (size_t row = 0; row < stored.seconds_count; row++) {
        g_array_append_val(out->numbers,
                           pr_point_detail(pr_table_point(table, row, line))->seconds);
    }
    add_doubts(out, table, line, stored.is_counted);
    g_array_append_val(out->lines, stored);
}

static void add_chart(const store *out, const chart *of) {
    const pr_measure *measure = of->measure;
    stored_line shared = {.threshold = of->threshold,
                          .count = (guint32)of->table->row_count,
                          .is_judged = of->is_judged,
                          .is_counted = measure && !pr_measure_is_timed(measure) &&
                                        measure->exactness != PR_INEXACT,
                          .is_host = is_host(of->table)};
    shared.benchmark = add_text(out, of->benchmark);
    shared.measure = add_text(out, measure ? measure->name : "");
    shared.x = (guint32)out->texts->len;
    for (size_t row = 0; row < of->table->row_count; row++) {
        append_x(out->texts, of->table, row);
    }
    shared.x_size = (guint32)out->texts->len - shared.x;
    for (size_t line = 0; shared.count && line < of->table->line_count; line++) {
        add_line(out, of, line, shared);
    }
}

/* The measures that a diff would judge. */
static GPtrArray *judged_measures(const pr_table *table) {
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (guint i = 0; i < table->measures->len; i++) {
        pr_measure *measure = table->measures->pdata[i];
        if (measure->better && (measure->is_charted || !pr_measure_is_timed(measure))) {
            g_ptr_array_add(asked, measure);
        }
    }
    return pr_measures_independent(asked, pr_main_sources(table));
}

static void add_measures(const store *out, const pr_table *table, const GArray *thresholds) {
    g_autoptr(GPtrArray) judged = judged_measures(table);
    for (guint i = 0; i < table->measures->len; i++) {
        const pr_measure *measure = table->measures->pdata[i];
        bool is_judged = g_ptr_array_find(judged, measure, NULL);
        /* Every GPU point records its clocks, whether or not anyone asked for them. */
        if (!measure->is_charted && pr_measure_is_timed(measure)) {
            continue;
        }
        pr_measure shown = *measure;
        shown.chart_unit = measure->unit;
        g_autoptr(pr_table) view = pr_table_view(table, &shown);
        add_chart(out, &(chart){view, table->plot_name, measure, is_judged,
                                threshold_of(thresholds, table->plot_name, view->plot_name)});
    }
}

GVariant *pr_figures_of(const GPtrArray *tables, const GArray *thresholds, GHashTable *undecided) {
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(stored_line));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    store out = {texts, lines, numbers, undecided};
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        const char *name = table->plot_name;
        add_chart(&out, &(chart){table, name, NULL, !table->is_aside,
                                 threshold_of(thresholds, name, name)});
        add_measures(&out, table, thresholds);
    }
    GVariant *parts[] = {g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, texts->str, texts->len, 1),
                         g_variant_new_fixed_array(G_VARIANT_TYPE(LINE_TYPE), lines->data,
                                                   lines->len, sizeof(stored_line)),
                         g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, numbers->data,
                                                   numbers->len, sizeof(double))};
    GVariant *figures = g_variant_ref_sink(g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));
    /* From here on it is one block, which its lines can borrow from. */
    g_variant_get_data(figures);
    return figures;
}

static const void *items_of(GVariant *figures, size_t field, size_t size, size_t *count) {
    g_autoptr(GVariant) array = g_variant_get_child_value(figures, field);
    return g_variant_get_fixed_array(array, count, size);
}

size_t pr_figures_count(GVariant *figures) {
    size_t count = 0;
    items_of(figures, 1, sizeof(stored_line), &count);
    return count;
}

/* True if all that the line refers to is there. */
static bool fits(const stored_line *line, const char *texts, size_t text_size, size_t numbers) {
    size_t last = MAX(MAX(line->benchmark, line->measure), MAX(line->line, line->unit));
    if (last >= text_size || texts[text_size - 1] || (size_t)line->x + line->x_size > text_size) {
        return false;
    }
    size_t names = 0;
    for (size_t i = 0; i < line->x_size; i++) {
        names += !texts[line->x + i];
    }
    return names && names == line->count &&
           (!line->seconds_count || line->seconds_count == names) &&
           line->values + names + line->seconds_count <= numbers && line->better <= PR_BETTER_LOWER;
}

static void read_doubts(pr_figure_line *line, const double *first, const double *end) {
    if (first >= end) {
        return;
    }
    line->is_undecided = *first > 0;
    line->preempted = first + 1;
    for (const double *row = first + 1; row < end && *row >= 0 && *row < (double)line->count;
         row++) {
        line->preempted_count++;
    }
}

GArray *pr_figures_lines(GVariant *figures) {
    size_t text_size = 0;
    size_t count = 0;
    size_t number_count = 0;
    const char *texts = items_of(figures, 0, 1, &text_size);
    const stored_line *stored = items_of(figures, 1, sizeof *stored, &count);
    const double *numbers = items_of(figures, 2, sizeof *numbers, &number_count);
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(pr_figure_line), (guint)count);
    for (size_t i = 0; i < count && fits(&stored[i], texts, text_size, number_count); i++) {
        const stored_line *each = &stored[i];
        pr_figure_line line = {.benchmark = texts + each->benchmark,
                               .measure = texts + each->measure,
                               .line = texts + each->line,
                               .unit = texts + each->unit,
                               .better = each->better,
                               .is_judged = each->is_judged,
                               .is_counted = each->is_counted,
                               .is_host = each->is_host,
                               .threshold = each->threshold,
                               .count = each->count,
                               .x = texts + each->x,
                               .x_size = each->x_size,
                               .values = numbers + each->values};
        line.seconds = each->seconds_count ? line.values + line.count : NULL;
        size_t end = i + 1 < count ? MIN(stored[i + 1].values, number_count) : number_count;
        read_doubts(&line, line.values + line.count + each->seconds_count, numbers + end);
        g_array_append_val(lines, line);
    }
    return lines;
}

char *pr_figures_path(const char *root, const pr_release *release) {
    return g_strconcat(root, "/" PR_FIGURES_FOLDER "/", release->folder, ".figures", NULL);
}

static GVariant *little_endian(GVariant *figures) {
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(figures) : g_variant_byteswap(figures);
}

/* The file is the variant, and then its CRC-32 in hexadecimal. */
enum { CHECKSUM_SIZE = 8 };

static char *checksum_of(const char *bytes, size_t size) {
    return g_strdup_printf("%08x", libdeflate_crc32(0, bytes, size));
}

bool pr_figures_write(const char *root, const pr_release *release, GError **error) {
    g_autofree char *path = pr_figures_path(root, release);
    g_autoptr(GVariant) stored = little_endian(release->figures);
    g_autoptr(GString) bytes =
        g_string_new_len(g_variant_get_data(stored), (gssize)g_variant_get_size(stored));
    g_autofree char *sum = checksum_of(bytes->str, bytes->len);
    g_string_append(bytes, sum);
    return pr_file_write(path, bytes->str, bytes->len, error);
}

static GVariant *read_file(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = pr_file_read(path, LARGEST_FILE, &size, error);
    if (!bytes) {
        return NULL;
    }
    size -= MIN(size, CHECKSUM_SIZE);
    g_autofree char *sum = checksum_of(bytes, size);
    if (!g_str_equal(sum, bytes + size)) {
        pr_fail(error, PR_ERROR_INPUT,
                "%s: it is damaged; restore it, or delete it to have the figures taken from the "
                "release's report again",
                path);
        return NULL;
    }
    g_autoptr(GBytes) block = g_bytes_new_take(g_steal_pointer(&bytes), size);
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(FIGURES_TYPE), block, FALSE));
    return little_endian(stored);
}

static GVariant *read_report(const char *site, const pr_release *release, GPtrArray *notes) {
    g_autofree char *folder = g_build_filename(site, release->folder, NULL);
    g_autoptr(GArray) runs = pr_diff_runs_new();
    g_autoptr(GError) cause = NULL;
    if (pr_diff_runs_read(runs, (const char *[]){folder}, 1, 0, &(pr_read_options){0}, NULL,
                          &cause)) {
        return pr_figures_of(g_array_index(runs, pr_diff_run, 0).tables, NULL, NULL);
    }
    g_ptr_array_add(notes, g_strdup_printf("'%s' has no figures in the history: %s", release->label,
                                           cause->message));
    g_autoptr(GPtrArray) none = pr_tables_new();
    return pr_figures_of(none, NULL, NULL);
}

bool pr_figures_load(const char *site, const GPtrArray *history, GPtrArray *notes, GError **error) {
    for (guint i = 0; i < history->len; i++) {
        pr_release *release = history->pdata[i];
        if (release->figures) {
            continue;
        }
        g_autofree char *path = pr_figures_path(site, release);
        release->figures = g_file_test(path, G_FILE_TEST_EXISTS)
                               ? read_file(path, error)
                               : read_report(site, release, notes);
        if (!release->figures) {
            return false;
        }
    }
    return true;
}
