#include "diff_report/write.h"

#include "diff_report/json_points.h"
#include <math.h>

static void put_summary(pr_json_out *json, const pr_diff *diff) {
    pr_json_begin_object(json, "summary");
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        if (verdict != PR_EXPLAINED || pr_diff_has_measures(diff)) {
            pr_json_put_int(json, pr_verdict_name(verdict), (int64_t)diff->counts[verdict]);
        }
    }
    pr_json_end_object(json);
}

static void put_mismatches(pr_json_out *json, const GPtrArray *mismatches) {
    pr_json_begin_array(json, "mismatch");
    for (guint i = 0; i < mismatches->len; i++) {
        const pr_mismatch *mismatch = mismatches->pdata[i];
        pr_json_begin_object(json, NULL);
        pr_json_put_text(json, "what", mismatch->what);
        pr_json_put_text(json, "old", mismatch->values[PR_OLD]);
        pr_json_put_text(json, "new", mismatch->values[PR_NEW]);
        pr_json_begin_array(json, "benchmarks");
        for (guint k = 0; k < mismatch->benchmarks->len; k++) {
            pr_json_put_text(json, NULL, mismatch->benchmarks->pdata[k]);
        }
        pr_json_end_array(json);
        pr_json_end_object(json);
    }
    pr_json_end_array(json);
}

static void put_lacking(pr_json_out *json, const char *key, const pr_diff *diff, pr_side side) {
    pr_json_begin_array(json, key);
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        if (!chart->measure && !chart->tables[side]) {
            pr_json_put_text(json, NULL, chart->name);
        }
    }
    pr_json_end_array(json);
}

static void put_line(pr_json_out *json, const pr_diff *diff, const pr_diff_chart *chart,
                     const pr_diff_line *line) {
    if (line->verdict == PR_ABSENT) {
        return;
    }
    pr_json_begin_object(json, NULL);
    pr_json_put_text(json, "benchmark", chart->name);
    pr_json_put_text(json, "measure", pr_diff_measure_name(chart));
    pr_json_put_text(json, "line", line->name);
    pr_json_put_number(json, "geomean", line->geomean);
    pr_json_put_text(json, "verdict", pr_verdict_name(line->verdict));
    pr_json_put_text(json, "unit", line->unit);
    pr_json_put_text(json, "better", pr_better_name(line->better));
    pr_json_put_number(json, "threshold", chart->threshold);
    pr_json_put_number(json, "shift", line->shift);
    pr_json_put_number(json, "noise", expm1(line->noise));
    if (diff->is_paired) {
        pr_json_put_number(json, "low", line->low);
        pr_json_put_number(json, "high", line->high);
    }
    bool has_evidence =
        !isnan(line->low) || !isnan(line->noise) || line->evidence == PR_BY_COUNTING;
    pr_json_put_text(json, "evidence", has_evidence ? pr_evidence_name(line->evidence) : NULL);
    if (line->is_part) {
        pr_json_put_x(json, "from", chart->frame, line->first);
        pr_json_put_x(json, "to", chart->frame, line->last);
    }
    pr_json_end_object(json);
}

static void put_lines(pr_json_out *json, const pr_diff *diff) {
    pr_json_begin_array(json, "lines");
    for (guint i = 0; i < diff->charts->len; i++) {
        const pr_diff_chart *chart = diff->charts->pdata[i];
        for (size_t line = 0; line < chart->line_count; line++) {
            put_line(json, diff, chart, &chart->lines[line]);
        }
    }
    pr_json_end_array(json);
}

void pr_diff_json_stream(const pr_diff *diff, GString *out, FILE *file) {
    pr_json_out json = {.out = out, .broken_depth = 2};
    pr_json_begin_object(&json, NULL);
    pr_json_put_int(&json, "format", 1);
    if (diff->unpaired) {
        pr_json_put_text(&json, "unpaired", diff->unpaired);
    }
    put_mismatches(&json, diff->mismatches);
    put_lacking(&json, "removed_benchmarks", diff, PR_NEW);
    put_lacking(&json, "added_benchmarks", diff, PR_OLD);
    pr_json_put_text(&json, "old", diff->names[PR_OLD]);
    pr_json_put_text(&json, "new", diff->names[PR_NEW]);
    pr_json_put_int(&json, "old_runs", (int64_t)diff->runs[PR_OLD]);
    pr_json_put_int(&json, "new_runs", (int64_t)diff->runs[PR_NEW]);
    pr_json_put_bool(&json, "paired", diff->is_paired);
    pr_json_put_bool(&json, "needs_compare", diff->needs_compare);
    if (diff->is_paired || diff->cautions->len) {
        pr_json_begin_array(&json, "cautions");
        for (guint i = 0; i < diff->cautions->len; i++) {
            pr_json_put_text(&json, NULL, diff->cautions->pdata[i]);
        }
        pr_json_end_array(&json);
    }
    put_summary(&json, diff);
    put_lines(&json, diff);
    pr_diff_json_points(&json, diff, file);
    pr_json_end_object(&json);
}

void pr_diff_json_write(const pr_diff *diff, GString *out) {
    pr_diff_json_stream(diff, out, NULL);
}
