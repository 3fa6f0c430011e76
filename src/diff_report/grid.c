#include "diff_report/grid.h"

#include "diff_report/words.h"
#include "plot/caption.h"
#include "plot/numeral.h"
#include <math.h>

typedef struct {
    const pr_diff_chart *chart;
    const pr_diff_line *line;
    size_t row;
    const pr_diff_point *point; /* NULL for a line */
    pr_verdict verdict;
    double ratio;
    double size; /* |log ratio| */
} entry;

static int worst_first(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    return a->verdict != b->verdict ? (int)a->verdict - (int)b->verdict
                                    : (a->size < b->size) - (a->size > b->size);
}

/* Keeps the `most` worst entries, in their given order where they tie, and counts the rest. */
typedef struct {
    GArray *entries;
    size_t most, seen;
} ranking;

static void trim(ranking *ranks) {
    g_array_sort(ranks->entries, worst_first);
    g_array_set_size(ranks->entries, (guint)MIN(ranks->entries->len, ranks->most));
}

static void offer(ranking *ranks, entry each, double ratio) {
    each.ratio = ratio;
    each.size = isnan(ratio) ? INFINITY : fabs(log(ratio));
    bool full = ranks->seen++ > 2 * ranks->most && ranks->most;
    if (!full || worst_first(&each, &g_array_index(ranks->entries, entry, ranks->most - 1)) < 0) {
        g_array_append_val(ranks->entries, each);
    }
    if (ranks->entries->len > 2 * ranks->most) {
        trim(ranks);
    }
}

static bool has_points(const pr_diff_line *line, unsigned verdicts) {
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        if (verdicts & 1U << verdict && line->counts[verdict]) {
            return true;
        }
    }
    return false;
}

static ranking rank(const pr_diff *diff, const pr_diff_chart *only, unsigned verdicts, size_t most,
                    bool points) {
    ranking ranks = {g_array_new(FALSE, FALSE, sizeof(entry)), most, 0};
    for (guint i = 0; i < (only ? 1 : diff->charts->len); i++) {
        const pr_diff_chart *chart = only ? only : diff->charts->pdata[i];
        for (size_t k = 0; k < chart->line_count; k++) {
            const pr_diff_line *line = &chart->lines[k];
            if (!points && verdicts & 1U << line->verdict) {
                offer(&ranks, (entry){chart, line, .verdict = line->verdict},
                      pr_diff_line_ratio(line));
            }
            bool has_any = points && has_points(line, verdicts);
            for (size_t row = 0; has_any && row < chart->frame->row_count; row++) {
                const pr_diff_point *point = &line->points[row];
                if (verdicts & 1U << point->verdict) {
                    offer(&ranks, (entry){chart, line, row, point, .verdict = point->verdict},
                          pr_diff_ratio(point));
                }
            }
        }
    }
    trim(&ranks);
    return ranks;
}

static char *noise_text(double noise) {
    double percent = 100 * expm1(noise);
    if (percent >= 100) {
        return g_strdup(percent > 900 ? "over 10×" : pr_numeral_ratio(exp(noise)).text);
    }
    return isnan(noise)
               ? g_strdup("")
               : g_strconcat("±", pr_numeral_fixed(percent, percent < 9.95).text, "%", NULL);
}

static char *value_text(double y) {
    return g_strdup(isnan(y) ? "-" : pr_numeral_figure(y).text);
}

static void add_line_cells(GPtrArray *cells, const entry *each, bool is_paired) {
    const pr_diff_line *line = each->line;
    g_ptr_array_add(cells, g_strdup(line->unit ? line->unit : ""));
    if (!is_paired) {
        g_ptr_array_add(cells, noise_text(line->noise));
    }
    g_autofree char *tally = pr_diff_tally(line->counts);
    GString *points = g_string_new(tally);
    if (line->is_part) {
        g_autofree char *shift = pr_diff_change_text(line->shift);
        g_autofree char *first = pr_caption_row(each->chart->frame, line->first);
        g_autofree char *last = pr_caption_row(each->chart->frame, line->last);
        g_string_append_printf(points, "; %s from %s to %s", shift, first, last);
    } else if (line->verdict != PR_SAME && fabs(line->shift - pr_diff_line_ratio(line)) > 0.01) {
        /* The verdict is on the shift, which the geometric mean may seem to contradict. */
        g_autofree char *shift = pr_diff_change_text(line->shift);
        g_string_append_printf(points, "; %s where steadiest", shift);
    }
    g_ptr_array_add(cells, g_string_free(points, FALSE));
}

static void add_point_cells(GPtrArray *cells, const entry *each, bool is_paired) {
    const pr_diff_point *point = each->point;
    g_ptr_array_add(cells, pr_caption_row(each->chart->frame, each->row));
    double factor = 1;
    const char *unit = pr_diff_shown_unit(each->chart, each->line->unit,
                                          fmax(point->y[PR_OLD], point->y[PR_NEW]), &factor);
    g_ptr_array_add(cells, value_text(factor * point->y[PR_OLD]));
    g_ptr_array_add(cells, point->verdict == PR_BROKEN && point->status != PR_SKIPPED
                               ? g_strdup(pr_status_name(point->status))
                               : value_text(factor * point->y[PR_NEW]));
    g_ptr_array_add(cells, g_strdup(unit ? unit : ""));
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    if (point->by_line) {
        g_ptr_array_add(cells, g_strdup("as line"));
    } else if (is_paired) {
        g_ptr_array_add(cells,
                        detail->pairs ? g_strdup_printf("%zu", detail->pairs) : g_strdup(""));
    } else {
        g_ptr_array_add(cells, noise_text(point->noise));
    }
}

/* The verdict and the change come first, to be in sight on a narrow screen; then the benchmark,
 * the measure, the line and the rest. */
typedef struct {
    const char *change;
    const char *titles[6];
    bool left[5];
    void (*add_cells)(GPtrArray *cells, const entry *each, bool is_paired);
    bool is_paired; /* an interval follows the change */
} layout;

static char *note_of(const entry *each) {
    return each->point ? pr_diff_point_note(each->point, false) : NULL;
}

static bool has_notes(const GArray *entries) {
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *note = note_of(&g_array_index(entries, entry, i));
        if (note) {
            return true;
        }
    }
    return false;
}

static char *interval_of(const entry *each) {
    const pr_diff_detail *detail = each->point ? pr_diff_point_detail(each->point) : NULL;
    return detail ? pr_diff_interval_text(detail->low, detail->high)
                  : pr_diff_interval_text(each->line->low, each->line->high);
}

static void add_title(pr_diff_grid *grid, const char *title, bool left) {
    grid->left[grid->columns++] = left;
    g_ptr_array_add(grid->cells, g_strdup(title));
}

static pr_diff_grid fill(ranking ranks, const layout *columns, bool named, bool with_measures) {
    pr_diff_grid grid = {g_ptr_array_new_with_free_func(g_free),
                         .verdicts = g_new(pr_verdict, ranks.entries->len),
                         .rows = ranks.entries->len, .left_out = ranks.seen - ranks.entries->len};
    add_title(&grid, "verdict", true);
    add_title(&grid, columns->change, false);
    if (columns->is_paired) {
        add_title(&grid, "interval", false);
    }
    if (named) {
        add_title(&grid, "benchmark", true);
    }
    if (with_measures) {
        add_title(&grid, "measure", true);
    }
    add_title(&grid, "line", true);
    for (size_t i = 0; columns->titles[i]; i++) {
        add_title(&grid, columns->titles[i], columns->left[i]);
    }
    bool with_notes = has_notes(ranks.entries);
    if (with_notes) {
        add_title(&grid, "why", true);
    }
    for (guint i = 0; i < ranks.entries->len; i++) {
        const entry *each = &g_array_index(ranks.entries, entry, i);
        grid.verdicts[i] = each->verdict;
        g_ptr_array_add(grid.cells, g_strdup(pr_verdict_name(each->verdict)));
        g_ptr_array_add(grid.cells, pr_diff_change_text(each->ratio));
        if (columns->is_paired) {
            g_ptr_array_add(grid.cells, interval_of(each));
        }
        if (named) {
            g_ptr_array_add(grid.cells, g_strdup(each->chart->name));
        }
        if (with_measures) {
            const char *measure = pr_diff_measure_name(each->chart);
            g_ptr_array_add(grid.cells, g_strdup(measure ? measure : ""));
        }
        g_ptr_array_add(grid.cells, g_strdup(each->line->name));
        columns->add_cells(grid.cells, each, columns->is_paired);
        if (with_notes) {
            char *note = note_of(each);
            g_ptr_array_add(grid.cells, note ? note : g_strdup(""));
        }
    }
    g_array_unref(ranks.entries);
    return grid;
}

pr_diff_grid pr_diff_lines(const pr_diff *diff, const pr_diff_chart *chart, unsigned verdicts,
                           size_t most) {
    static const layout columns = {
        "geomean", {"unit", "noise", "points"}, {true, false, true}, add_line_cells, false};
    static const layout paired = {"change", {"unit", "points"}, {true, true}, add_line_cells, true};
    return fill(rank(diff, chart, verdicts, most, false), diff->is_paired ? &paired : &columns,
                !chart, !chart && pr_diff_has_measures(diff));
}

pr_diff_grid pr_diff_points(const pr_diff *diff, const pr_diff_chart *chart, unsigned verdicts,
                            size_t most) {
    static const layout columns = {"change",
                                   {"x", "old", "new", "unit", "noise"},
                                   {true, false, false, true, false},
                                   add_point_cells,
                                   false};
    static const layout paired = {"change",
                                  {"x", "old", "new", "unit", "pairs"},
                                  {true, false, false, true, false},
                                  add_point_cells,
                                  true};
    return fill(rank(diff, chart, verdicts, most, true), diff->is_paired ? &paired : &columns,
                !chart && diff->benchmark_count > 1, !chart && pr_diff_has_measures(diff));
}

void pr_diff_grid_clear(pr_diff_grid *grid) {
    g_clear_pointer(&grid->verdicts, g_free);
    g_clear_pointer(&grid->cells, g_ptr_array_unref);
}
