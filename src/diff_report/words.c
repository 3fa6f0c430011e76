#include "diff_report/words.h"

#include "diff_report/doubt.h"
#include "diff_report/factor.h"
#include "plot/caption.h"
#include "plot/numeral.h"
#include <math.h>
#include <string.h>

enum { MOST_NAMES = 12, MOST_SUMMED_UP = 4 };

char *pr_diff_title(const pr_diff *diff) {
    GString *out = g_string_new(NULL);
    for (pr_side side = 0; side < PR_SIDES; side++) {
        pr_append_item(out, " → ", "%s", diff->names[side]);
        if (diff->runs[side] > 1 && !diff->is_paired) {
            g_string_append_printf(out, " (%zu runs)", diff->runs[side]);
        }
    }
    return g_string_free(out, FALSE);
}

static char *near_pair_headline(const pr_near_pair *pair) {
    if (!(fabs(log(pair->ratio)) > log1p(pair->chart->threshold))) {
        return g_strdup("Not every row was judged");
    }
    g_autofree char *factor = pr_factor_text(pair->ratio);
    return g_strdup_printf("Perhaps %s %s in a row that was not judged", factor,
                           pr_factor_word(pair->chart, pair->line, pair->ratio > 1));
}

char *pr_diff_no_change(const pr_diff *diff) {
    if (diff->near_pair.chart) {
        return near_pair_headline(&diff->near_pair);
    }
    size_t unclear = diff->counts[PR_UNCLEAR];
    size_t shared = pr_diff_shared(diff);
    g_autofree char *count = g_strdup_printf("%zu of %zu point%s %s unclear", unclear, shared,
                                             pr_plural(shared), unclear == 1 ? "is" : "are");
    pr_diff_doubt doubt = pr_diff_largest_doubt(diff);
    if (doubt.chart) {
        g_autofree char *factor = pr_factor_text(doubt.ratio);
        return g_strdup_printf("Perhaps %s %s; %s", factor,
                               pr_factor_word(doubt.chart, doubt.line, doubt.ratio > 1), count);
    }
    if (unclear && (diff->is_paired || diff->needs_compare)) {
        return g_strconcat("No change found, but ", count, NULL);
    }
    return g_strdup(unclear || diff->line_counts[PR_UNCLEAR] ? "No change beyond the noise"
                                                             : "No change");
}

char *pr_diff_point_note(const pr_diff_point *point, bool with_status) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (with_status && point->verdict == PR_BROKEN) {
        bool has_status = point->status != PR_SKIPPED && point->status != PR_OK;
        g_string_append(out, has_status ? pr_status_name(point->status) : "no value");
    }
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    if (detail->reason && *detail->reason) {
        g_autofree char *gist = pr_message_gist(detail->reason);
        pr_append_item(out, ": ", "%s", gist);
    }
    if (detail->why) {
        pr_append_item(out, "; ", "%s", detail->why);
        g_string_replace(out, "\n", "; ", 0);
    }
    return out->len ? g_strdup(out->str) : NULL;
}

char *pr_diff_headline(const pr_diff *diff) {
    GString *out = g_string_new(NULL);
    for (pr_verdict verdict = 0; verdict < PR_EXPLAINED; verdict++) {
        size_t lines = diff->line_counts[verdict];
        size_t points = verdict == PR_UNCLEAR ? 0 : diff->counts[verdict];
        g_autoptr(GString) what = g_string_new(NULL);
        if (lines) {
            pr_append_item(what, "", "%zu line%s", lines, pr_plural(lines));
        }
        if (points) {
            pr_append_item(what, " and ", "%zu point%s", points, pr_plural(points));
        }
        if (what->len) {
            pr_append_item(out, "; ", "%s %s", what->str, pr_verdict_name(verdict));
        }
    }
    if (!out->len) {
        g_string_free(out, TRUE);
        return pr_diff_no_change(diff);
    }
    return g_string_free(out, FALSE);
}

char *pr_diff_tally(const size_t counts[PR_ABSENT]) {
    GString *out = g_string_new(NULL);
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        if (counts[verdict]) {
            pr_append_item(out, ", ", "%zu %s", counts[verdict], pr_verdict_name(verdict));
        }
    }
    return g_string_free(out, FALSE);
}

double pr_diff_line_ratio(const pr_diff_line *line) {
    return isnan(line->low) ? line->geomean : line->shift;
}

char *pr_diff_change_text(double ratio) {
    if (isnan(ratio)) {
        return g_strdup("");
    }
    if (ratio >= 2 || ratio < 0.01) {
        return g_strdup(pr_numeral_ratio(ratio).text);
    }
    double percent = 100 * (ratio - 1);
    percent = fabs(percent) < 0.05 ? 0 : percent;
    const char *sign = percent > 0 ? "+" : "";
    return g_strconcat(sign, pr_numeral_fixed(percent, 1).text, "%", NULL);
}

char *pr_diff_interval_text(double low, double high) {
    if (isnan(low) || isnan(high)) {
        return g_strdup("");
    }
    if (!isnormal(low) || !isnormal(high)) {
        return g_strdup("unbounded");
    }
    double low_steps = low < 2 ? 1e3 : (low < 10 ? 100 : 10);
    double high_steps = high < 2 ? 1e3 : (high < 10 ? 100 : 10);
    g_autofree char *from =
        pr_diff_change_text(low < 0.01 ? low : floor(low * low_steps + 1e-9) / low_steps);
    g_autofree char *to =
        pr_diff_change_text(high < 0.01 ? high : ceil(high * high_steps - 1e-9) / high_steps);
    return g_strconcat(from, " to ", to, NULL);
}

const char *pr_diff_shown_unit(const pr_diff_chart *chart, const char *unit, double typical,
                               double *factor) {
    bool is_time = g_strcmp0(unit, "s") == 0;
    *factor = 1;
    if (!chart->measure || (!is_time && g_strcmp0(unit, "bytes") != 0)) {
        return unit;
    }
    const pr_unit *shown = pr_unit_find(chart->measure->chart_unit);
    if (!shown || shown->quantity != (is_time ? PR_TIME : PR_SIZE)) {
        shown = is_time ? pr_unit_for_time(typical) : pr_unit_for_size(typical);
    }
    *factor = 1 / shown->scale;
    return shown->name;
}

char *pr_diff_chart_summary(const pr_diff_chart *chart) {
    GString *out = g_string_new(NULL);
    size_t shown = 0;
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        for (const pr_diff_line *line = chart->lines; line < chart->lines + chart->line_count;
             line++) {
            if (line->verdict != verdict || shown++ >= MOST_SUMMED_UP) {
                continue;
            }
            g_autofree char *change = pr_diff_change_text(pr_diff_line_ratio(line));
            pr_append_item(out, "; ", "%s: %s%s%s", line->name, pr_verdict_name(verdict),
                           *change ? ", " : "", change);
            if (!isnan(line->low)) {
                g_autofree char *interval = pr_diff_interval_text(line->low, line->high);
                g_string_append_printf(out, " (%s)", interval);
            }
            for (pr_verdict other = 0; other < PR_SAME; other++) {
                size_t count = line->counts[other];
                if (count && other != verdict && other != PR_UNCLEAR) {
                    pr_append_item(out, ", ", "%zu point%s %s", count, pr_plural(count),
                                   pr_verdict_name(other));
                }
            }
        }
    }
    if (shown > MOST_SUMMED_UP) {
        pr_append_item(out, "; ", "%zu more", shown - MOST_SUMMED_UP);
    }
    return g_string_free(out, FALSE);
}

static char *list_names(const GPtrArray *names) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        pr_append_item(out, ", ", "%s", (const char *)names->pdata[i]);
    }
    if (names->len > MOST_NAMES) {
        g_string_append_printf(out, " and %u more", names->len - MOST_NAMES);
    }
    return g_string_free(out, FALSE);
}

static void add_removed(GPtrArray *alerts, const pr_diff *diff, bool of_measures) {
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        if (!chart->tables[PR_NEW] && (chart->measure != NULL) == of_measures) {
            g_ptr_array_add(removed, chart->title);
        }
    }
    if (removed->len) {
        g_autofree char *names = list_names(removed);
        g_ptr_array_add(alerts, g_strdup("removed"));
        g_ptr_array_add(alerts, g_strdup_printf("the new results lack the %s%s %s",
                                                of_measures ? "measure" : "benchmark",
                                                pr_plural(removed->len), names));
    }
}

GPtrArray *pr_diff_alerts(const pr_diff *diff) {
    GPtrArray *alerts = g_ptr_array_new_with_free_func(g_free);
    if (diff->unpaired) {
        g_ptr_array_add(alerts, g_strdup("unpaired"));
        g_ptr_array_add(alerts, g_strdup(diff->unpaired));
    }
    for (guint i = 0; i < diff->mismatches->len; i++) {
        const pr_mismatch *each = diff->mismatches->pdata[i];
        bool all = each->benchmarks->len == diff->benchmark_count;
        g_autofree char *where = all ? g_strdup("") : list_names(each->benchmarks);
        g_ptr_array_add(alerts, g_strdup("mismatch"));
        g_ptr_array_add(
            alerts,
            g_strdup_printf("%s was %s, and is now %s%s%s%s", each->what, each->values[PR_OLD],
                            each->values[PR_NEW], all ? "" : ", in ", where,
                            each->stops_judging ? ", so that measure is not judged" : ""));
    }
    for (guint i = 0; i < diff->cautions->len; i++) {
        g_ptr_array_add(alerts, g_strdup("caution"));
        g_ptr_array_add(alerts, g_strdup(diff->cautions->pdata[i]));
    }
    add_removed(alerts, diff, true);
    add_removed(alerts, diff, false);
    return alerts;
}

static void add_pairs(GPtrArray *advice, const char *how, const GPtrArray *pairs) {
    if (pairs->len) {
        g_autofree char *names = list_names(pairs);
        g_ptr_array_add(advice, g_strdup_printf(PR_PAIRED "%s: %s.", how, names));
    }
}

/* Says what was compared although its names differ. */
static void add_pairings(GPtrArray *advice, const pr_diff *diff) {
    g_autoptr(GPtrArray) lone = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) alike = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        const pr_table *old = chart->measure ? NULL : chart->tables[PR_OLD];
        if (old && !g_str_equal(old->plot_name, chart->name)) {
            g_ptr_array_add(
                chart->is_lone ? lone : alike,
                g_strdup_printf("benchmark '%s' with '%s'", old->plot_name, chart->name));
        }
        if (chart->line_count && chart->lines->old_name) {
            g_ptr_array_add(lone, g_strdup_printf("line '%s' with '%s'", chart->lines->old_name,
                                                  chart->lines->name));
        }
    }
    add_pairs(advice, "as the only one on each side", lone);
    add_pairs(advice, "as one benchmark under two names", alike);
}

/* True if something that was timed on a CPU is worse, with a single run on each side. */
static bool rests_on_one_host_run(const pr_diff *diff) {
    for (guint i = 0; diff->runs[PR_OLD] + diff->runs[PR_NEW] == 2 && i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        const pr_table *table = chart->tables[PR_NEW];
        if (chart->verdict == PR_WORSE && !chart->is_counted && table &&
            pr_map_get(table->timing, "timer") &&
            g_strcmp0(pr_map_text(table->device, "backend"), "cpu") == 0) {
            return true;
        }
    }
    return false;
}

/* True if a point of another tool's table is broken only in having no figure. */
static bool has_lost_cell(const pr_diff_chart *chart) {
    const pr_table *table = chart->tables[PR_NEW];
    if (!table || table->version || chart->measure || chart->line_count < 2) {
        return false;
    }
    for (const pr_diff_line *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        for (size_t row = 0; line->counts[PR_BROKEN] && row < chart->frame->row_count; row++) {
            const pr_diff_point *point = &line->points[row];
            if (point->verdict == PR_BROKEN && point->status == PR_SKIPPED && !point->detail) {
                return true;
            }
        }
    }
    return false;
}

static void add_lost_cells(GPtrArray *advice, const pr_diff *diff) {
    for (guint i = 0; i < diff->charts->len; i++) {
        if (has_lost_cell(diff->charts->pdata[i])) {
            g_ptr_array_add(advice,
                            g_strdup("Broken with no value means that the cell is empty, or "
                                     "that its row is gone while another line still has "
                                     "that x."));
            return;
        }
    }
}

const char *pr_diff_unclear_advice(const pr_diff *diff) {
    bool has_unclear = diff->counts[PR_UNCLEAR] > diff->rounded + diff->impossible ||
                       (diff->is_paired && diff->line_counts[PR_UNCLEAR]);
    if (!has_unclear && !diff->needs_compare) {
        return NULL;
    }
    if (diff->is_paired) {
        return "Unclear means that the pairs are too few, or the interval too wide, to call it "
               "either a change or the "
               "same. To find out, give a larger --budget.";
    }
    if (diff->is_of_lines) {
        return "Unclear is past the threshold but within the noise. To find out, run the benchmark "
               "again with a longer rep, on a quiet machine.";
    }
    if (diff->needs_compare) {
        return "One run a side cannot decide what is unclear, since work on a CPU differs from run "
               "to run. To find out, use perf_report compare, which has both sides take turns.";
    }
    if (diff->runs[PR_OLD] > 1 && diff->runs[PR_NEW] > 1) {
        return "Unclear is past the threshold but within the noise. To find out, add more runs to "
               "each side, or use perf_report compare.";
    }
    return "Unclear is past the threshold but within the noise. To find out, run each side three "
           "times and give every run with --old and --new, or use perf_report compare.";
}

GPtrArray *pr_diff_advice(const pr_diff *diff, bool with_unclear) {
    size_t rounded = diff->rounded;
    GPtrArray *advice = g_ptr_array_new_with_free_func(g_free);
    const char *unclear = with_unclear ? pr_diff_unclear_advice(diff) : NULL;
    if (unclear) {
        g_ptr_array_add(advice, g_strdup(unclear));
    }
    add_lost_cells(advice, diff);
    if (rounded) {
        g_ptr_array_add(advice, g_strdup_printf("%zu unclear point%s within the rounding of the "
                                                "printed digits. Save the results with more.",
                                                rounded, rounded == 1 ? " is" : "s are"));
    }
    if (diff->counts[PR_CHANGED] || diff->line_counts[PR_CHANGED]) {
        g_ptr_array_add(advice, g_strdup("Changed is real, but the results do not say which way is "
                                         "better. Give --better higher or --better lower."));
    }
    if (diff->counts[PR_EXPLAINED] || diff->line_counts[PR_EXPLAINED]) {
        g_ptr_array_add(advice, g_strdup("Explained is a measure that moved only along with "
                                         "another finding, so it is not counted again."));
    }
    if (diff->cards_differ) {
        g_ptr_array_add(advice, g_strdup("The sides ran on different cards, so kernels of a few "
                                         "microseconds have wider margins. Use one card to narrow "
                                         "them."));
    }
    if (!diff->is_paired && !diff->is_of_lines && rests_on_one_host_run(diff)) {
        g_ptr_array_add(advice,
                        g_strdup("One run on a CPU cannot show that the machine itself was "
                                 "slower. If it is shared, confirm with perf_report compare, "
                                 "or with three runs a side."));
    }
    if (!diff->is_of_lines) {
        add_pairings(advice, diff);
    }
    return advice;
}
