#include "diff/diff.h"

#include "diff/asides.h"
#include "diff/cards.h"
#include "diff/file_names.h"
#include "diff/globs.h"
#include "diff/host.h"
#include "diff/impossible.h"
#include "diff/judge.h"
#include "diff/measures.h"
#include "diff/mismatch.h"
#include "diff/near_pairs.h"
#include "diff/pairing.h"
#include "diff/units.h"
#include "diff/unpaired.h"
#include "diff/why.h"

static void free_chart(void *data) {
    pr_diff_chart *chart = data;
    for (size_t i = 0; i < chart->line_count; i++) {
        pr_diff_point *points = chart->lines[i].points;
        for (size_t row = 0; points && row < chart->frame->row_count; row++) {
            if (points[row].detail) {
                g_free(points[row].detail);
            }
        }
        g_free(points);
    }
    g_free(chart->lines);
    pr_table_free(chart->measure ? NULL : chart->frame);
    g_ptr_array_unref(chart->views);
    g_free(chart->title);
    g_free(chart);
}

void pr_diff_free(pr_diff *diff) {
    if (diff) {
        g_free(diff->names[PR_OLD]);
        g_free(diff->names[PR_NEW]);
        g_ptr_array_unref(diff->charts);
        g_ptr_array_unref(diff->mismatches);
        g_hash_table_unref(diff->mismatch_index);
        g_free(diff->unpaired);
        g_ptr_array_unref(diff->cautions);
        /* A measure's chart is later than the one whose frame it uses. */
        while (diff->all_charts->len) {
            g_ptr_array_remove_index(diff->all_charts, diff->all_charts->len - 1);
        }
        g_ptr_array_unref(diff->all_charts);
        g_string_chunk_free(diff->texts);
        g_free(diff);
    }
}

/* The length of the folders that two paths start with, and that so tell nothing. */
static size_t shared_folders(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        length = a[i] == '/' && a[i + 1] && b[i + 1] ? i + 1 : length;
    }
    return length;
}

/* Labels name the sides where they tell them apart. */
static void name_sides(pr_diff *diff, const pr_diff_run *runs, size_t count) {
    const char *operands[PR_SIDES] = {"", ""};
    const char *labels[PR_SIDES] = {0};
    for (const pr_diff_run *run = runs; run < runs + count; run++) {
        if (diff->runs[run->side]++ == 0) {
            operands[run->side] = run->name;
            labels[run->side] =
                run->tables->len ? ((pr_table *)run->tables->pdata[0])->label : NULL;
        }
    }
    size_t shared = runs->is_label ? 0 : shared_folders(operands[PR_OLD], operands[PR_NEW]);
    bool differ = !runs->is_label && g_strcmp0(labels[PR_OLD], labels[PR_NEW]) != 0;
    for (pr_side side = 0; side < PR_SIDES; side++) {
        bool labelled = differ && labels[side] && *labels[side];
        diff->names[side] =
            g_utf8_make_valid(labelled ? labels[side] : operands[side] + shared, -1);
    }
}

static void count_chart(pr_diff *diff, pr_diff_chart *chart) {
    chart->verdict = PR_ABSENT;
    for (size_t i = 0; i < chart->line_count; i++) {
        const pr_diff_line *line = &chart->lines[i];
        diff->rounded += line->rounded;
        diff->impossible += line->impossible;
        for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
            diff->counts[verdict] += line->counts[verdict];
            diff->line_counts[verdict] += line->verdict == verdict;
            bool holds =
                line->verdict == verdict || (line->counts[verdict] && verdict != PR_UNCLEAR);
            chart->verdict = holds ? MIN(chart->verdict, verdict) : chart->verdict;
        }
    }
}

/* Adds to `judged` what `only` keeps of one benchmark: its main figure, and then its measures.
 * `matches` owns those that are new. */
static bool add_benchmark(pr_diff *diff, pr_match *main, const char *const *only,
                          GPtrArray *matches, GPtrArray *judged, GPtrArray *notes, GError **error) {
    guint before = judged->len;
    if (pr_only_keeps(only, main->chart->name)) {
        if (!pr_match_units(main, notes, error)) {
            return false;
        }
        g_ptr_array_add(judged, main);
    }
    guint first_measure = matches->len;
    pr_match_measures(diff, main, only, matches, notes);
    for (guint i = first_measure; i < matches->len; i++) {
        g_ptr_array_add(judged, matches->pdata[i]);
    }
    if (judged->len > before) {
        pr_mismatches_find(diff, main);
        diff->cards_differ |= pr_cards_differ(main);
        diff->benchmark_count++;
    }
    return true;
}

pr_diff *pr_diff_new_only(const pr_diff_run *runs, size_t run_count, const char *const *only,
                          const pr_threshold *thresholds, size_t threshold_count, GPtrArray *notes,
                          GError **error) {
    g_autoptr(pr_diff) diff = g_new0(pr_diff, 1);
    diff->charts = g_ptr_array_new();
    diff->all_charts = g_ptr_array_new_with_free_func(free_chart);
    diff->mismatches = pr_mismatches_new();
    diff->mismatch_index = pr_mismatch_index_new();
    diff->cautions = g_ptr_array_new_with_free_func(g_free);
    diff->texts = g_string_chunk_new(1024);
    name_sides(diff, runs, run_count);
    g_autoptr(GPtrArray) matches = pr_match_runs(diff, runs, run_count, notes);
    g_auto(GStrv) globs = g_strdupv((char **)only);
    for (char **glob = globs; glob && *glob; glob++) {
        g_autofree char *given = *glob;
        *glob = pr_glob_with_chart_name(given, diff->all_charts, runs, run_count);
    }
    only = (const char *const *)globs;
    g_autofree pr_threshold *own = g_memdup2(thresholds, threshold_count * sizeof *own);
    for (size_t i = 0; i < threshold_count; i++) {
        if (own[i].glob) {
            g_autofree char *glob =
                pr_glob_with_chart_name(own[i].glob, diff->all_charts, runs, run_count);
            own[i].glob = g_string_chunk_insert(diff->texts, glob);
        }
    }
    thresholds = own;
    if (!pr_thresholds_check(diff, thresholds, threshold_count, error) ||
        !pr_only_check(only, diff->all_charts, error)) {
        return NULL;
    }
    pr_asides_leave_out(matches, only, notes);
    g_autoptr(GPtrArray) judged = g_ptr_array_new();
    guint benchmarks = matches->len;
    for (guint i = 0; i < benchmarks; i++) {
        if (!add_benchmark(diff, matches->pdata[i], only, matches, judged, notes, error)) {
            return NULL;
        }
    }
    for (guint i = 0; i < judged->len; i++) {
        g_ptr_array_add(diff->charts, ((pr_match *)judged->pdata[i])->chart);
    }
    pr_note_lone_constant(diff->charts, notes);
    pr_thresholds_apply(diff, thresholds, threshold_count, notes);
    diff->is_paired = runs->paired_points > 0;
    pr_judge(judged, runs->paired_points);
    diff->needs_compare = pr_host_needs_compare(diff, judged);
    pr_why_find(diff, judged);
    diff->unpaired = pr_unpaired_find(judged);
    pr_near_pairs_find(diff, judged, runs, run_count);
    pr_impossible_caution(diff);
    for (guint i = 0; i < diff->charts->len; i++) {
        count_chart(diff, diff->charts->pdata[i]);
    }
    return g_steal_pointer(&diff);
}

pr_diff *pr_diff_new(const pr_diff_run *runs, size_t run_count, const pr_threshold *thresholds,
                     size_t threshold_count, GPtrArray *notes, GError **error) {
    return pr_diff_new_only(runs, run_count, NULL, thresholds, threshold_count, notes, error);
}
