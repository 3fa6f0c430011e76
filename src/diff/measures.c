#include "diff/measures.h"

#include "diff/globs.h"
#include "diff/mismatch.h"
#include "diff/nature.h"
#include "diff/sources.h"
#include "results/view.h"
#include <math.h>

static const pr_measure *measure_of(const pr_member *member, const char *name) {
    return pr_measures_find(member->record->measures, name);
}

/* Each name once, as the first run that has it declares it. The new side's runs come first. */
static GPtrArray *all_measures(const pr_match *main) {
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < main->members->len; i++) {
        const GPtrArray *own = pr_match_member(main, i)->record->measures;
        for (guint k = 0; k < own->len; k++) {
            if (!pr_measures_find(all, ((const pr_measure *)own->pdata[k])->name)) {
                g_ptr_array_add(all, own->pdata[k]);
            }
        }
    }
    return all;
}

/* What the runs together say of one measure. */
typedef struct {
    bool is_on[PR_SIDES];
    bool is_charted;
    pr_better better; /* the first that is given */
} usage;

static usage usage_of(const pr_match *main, const char *name) {
    usage found = {0};
    for (guint i = 0; i < main->members->len; i++) {
        const pr_member *member = pr_match_member(main, i);
        const pr_measure *own = measure_of(member, name);
        if (own) {
            found.is_on[member->side] = true;
            found.is_charted |= own->is_charted;
            found.better = found.better ? found.better : own->better;
        }
    }
    return found;
}

/* A counter is seldom the same twice, so only a larger change is worth a note. */
static const double COUNTER_CHANGE = 0.1;

static bool is_counter(const pr_measure *measure) {
    return pr_sources_are_profile((const char *const *)measure->sources);
}

/* A time that is only recorded, as a GPU point's host_time is, was asked for by nobody. */
static bool is_wanted(const pr_match *main, const pr_measure *measure, usage used,
                      const char *const *only) {
    if (used.better && pr_only_names(only, main->chart->name, measure->name)) {
        return true;
    }
    /* Beside a figure that we measured, a counter is no finding unless it was given a direction.
     * `why` tells of it. In a profiler's own file, the counters are the results. */
    bool is_imported =
        pr_measure_is_metric(measure->name) && !pr_match_member(main, 0)->record->y_sources;
    if (!used.better && is_counter(measure) && !is_imported) {
        return false;
    }
    bool is_asked = used.is_charted || (used.better && !pr_measure_is_timed(measure));
    return is_asked && pr_only_keeps(only, main->chart->name);
}

static bool can_convert(const char *from, const char *to) {
    const pr_unit *first = pr_unit_find(from);
    const pr_unit *second = pr_unit_find(to);
    return g_strcmp0(from, to) == 0 || (first && second && first->quantity == second->quantity);
}

static void add_mismatch(const pr_diff *diff, const pr_match *main, const char *measure,
                         const char *key, const char *old, const char *new) {
    g_autofree char *what = g_strdup_printf("measures.%s.%s", measure, key);
    pr_mismatch *mismatch = pr_mismatches_add(diff, main->chart->name, what, old ? old : "not set",
                                              new ? new : "not set");
    mismatch->stops_judging = true;
}

/* Returns false, having added the mismatches, if a run's unit or direction does not fit. */
static bool compare_declarations(const pr_diff *diff, const pr_match *main,
                                 const pr_measure *measure, pr_better better) {
    bool alike = true;
    for (guint i = 0; i < main->members->len; i++) {
        const pr_measure *own = measure_of(pr_match_member(main, i), measure->name);
        if (own && !can_convert(own->unit, measure->unit)) {
            add_mismatch(diff, main, measure->name, "unit", own->unit, measure->unit);
            alike = false;
        }
        if (own && own->better && own->better != better) {
            add_mismatch(diff, main, measure->name, "better", pr_better_name(own->better),
                         pr_better_name(better));
            alike = false;
        }
    }
    return alike;
}

static void add_view(pr_match *match, const pr_member *whole) {
    pr_diff_chart *chart = match->chart;
    pr_member member = *whole;
    pr_measure shown = *measure_of(whole, chart->measure->name);
    shown.chart_unit = chart->measure->unit;
    member.table = pr_table_view(whole->record, &shown);
    member.rows = g_memdup2(whole->rows, chart->frame->row_count * sizeof(guint));
    member.lines = g_array_ref(whole->lines);
    g_array_append_val(match->members, member);
    g_ptr_array_add(chart->views, member.table);
    if (!chart->tables[member.side]) {
        chart->tables[member.side] = member.table;
    }
}

static pr_match *match_measure(const pr_match *main, const pr_measure *measure) {
    pr_match *match = pr_match_new(main->chart->name);
    pr_diff_chart *chart = match->chart;
    match->main = main;
    match->sources = (const char *const *)measure->sources;
    match->order = g_memdup2(main->order, main->chart->frame->row_count * sizeof(guint));
    chart->measure = measure;
    chart->title = g_strconcat(chart->name, "-", measure->name, NULL);
    chart->is_memory = pr_sources_are_only(match->sources, PR_PEAK_MEMORY);
    chart->frame = main->chart->frame;
    chart->line_count = main->chart->line_count;
    chart->lines = g_new0(pr_diff_line, chart->line_count);
    pr_better better = usage_of(main, measure->name).better;
    for (size_t i = 0; i < chart->line_count; i++) {
        chart->lines[i] =
            (pr_diff_line){main->chart->lines[i].name, .unit = measure->unit, .better = better};
    }
    for (guint i = 0; i < main->members->len; i++) {
        if (measure_of(pr_match_member(main, i), measure->name)) {
            add_view(match, pr_match_member(main, i));
        }
    }
    match->timed_by = pr_nature_timed_by(match);
    chart->is_counted = chart->is_memory || pr_nature_is_exact(match);
    return match;
}

static bool has_changed(const pr_match *main, const char *name, double share) {
    for (size_t row = 0; row < main->chart->frame->row_count; row++) {
        for (size_t line = 0; line < main->chart->line_count; line++) {
            double old = pr_side_reading(main, row, line, PR_OLD, name);
            double new = pr_side_reading(main, row, line, PR_NEW, name);
            if (fabs(new - old) > share * fabs(old)) {
                return true;
            }
        }
    }
    return false;
}

static void note_unjudged(const pr_match *main, const pr_measure *measure, GPtrArray *notes) {
    if (!notes || pr_measure_repeats(measure, main->sources) ||
        !has_changed(main, measure->name, is_counter(measure) ? COUNTER_CHANGE : 1e-9)) {
        return;
    }
    g_autofree char *advice =
        is_counter(measure)
            ? g_strdup_printf("to judge it, give --value %s and --better", measure->name)
            : g_strdup("give it better: higher or lower");
    g_ptr_array_add(notes, g_strdup_printf("the measure %s-%s changed, but is not judged, as "
                                           "nothing says which way is better; %s",
                                           main->chart->name, measure->name, advice));
}

static pr_match *add_measure(pr_diff *diff, const pr_match *main, const pr_measure *measure,
                             GPtrArray *matches) {
    pr_match *match = match_measure(main, measure);
    g_ptr_array_add(diff->all_charts, match->chart);
    g_ptr_array_add(matches, match);
    return match;
}

void pr_match_measures(pr_diff *diff, pr_match *main, const char *const *only, GPtrArray *matches,
                       GPtrArray *notes) {
    if (!main->chart->tables[PR_OLD] || !main->chart->tables[PR_NEW]) {
        return;
    }
    g_autoptr(GPtrArray) all = all_measures(main);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        pr_measure *measure = all->pdata[i];
        usage used = usage_of(main, measure->name);
        if (!is_wanted(main, measure, used, only)) {
            continue;
        }
        if (!compare_declarations(diff, main, measure, used.better)) {
            continue;
        }
        if (!used.is_on[PR_OLD] || !used.is_on[PR_NEW]) {
            add_measure(diff, main, measure, matches);
        } else if (used.better) {
            g_ptr_array_add(shared, measure);
        } else {
            note_unjudged(main, measure, notes);
        }
    }
    bool has_main = pr_only_keeps(only, main->chart->name);
    g_autoptr(GPtrArray) independent =
        pr_measures_independent(shared, has_main ? main->sources : NULL);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    if (has_main) {
        g_ptr_array_add(earlier, main);
    }
    for (guint i = 0; i < independent->len; i++) {
        pr_match *match = add_measure(diff, main, independent->pdata[i], matches);
        g_ptr_array_extend(match->earlier, earlier, NULL, NULL);
        g_ptr_array_add(earlier, match);
    }
}
