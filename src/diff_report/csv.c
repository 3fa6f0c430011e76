/* One row for each point, so that the file is a plain table. Its line's verdict and any mismatch
 * are columns, repeated on the rows that they concern. */
#include "diff_report/write.h"

#include "diff_report/words.h"
#include "record/csv_out.h"
#include <math.h>

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

/* From a benchmark's name, by its address, to a GString of its mismatches. */
static GHashTable *list_mismatches(const pr_diff *diff) {
    GHashTable *texts = g_hash_table_new_full(NULL, NULL, NULL, free_text);
    for (guint i = 0; i < diff->mismatches->len; i++) {
        const pr_mismatch *each = diff->mismatches->pdata[i];
        for (guint k = 0; k < each->benchmarks->len; k++) {
            GString *out = g_hash_table_lookup(texts, each->benchmarks->pdata[k]);
            if (!out) {
                out = g_string_new(NULL);
                g_hash_table_insert(texts, each->benchmarks->pdata[k], out);
            }
            g_string_append_printf(out, "%s%s: %s -> %s", out->len ? "; " : "", each->what,
                                   each->values[PR_OLD], each->values[PR_NEW]);
        }
    }
    return texts;
}

/* `unpaired` is said once, in the first row. */
static void put_mismatch(pr_csv_out *csv, const GString *mismatch, const char **unpaired) {
    const char *own = mismatch ? mismatch->str : NULL;
    g_autofree char *both =
        *unpaired ? g_strconcat("unpaired: ", *unpaired, own ? "; " : NULL, own, NULL) : NULL;
    pr_csv_put_text(csv, both ? both : own);
    *unpaired = NULL;
}

static void put_intervals(pr_csv_out *csv, const pr_diff_line *line, const pr_diff_point *point) {
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    pr_csv_put_number(csv, detail->low);
    pr_csv_put_number(csv, detail->high);
    g_autoptr(pr_value) pairs = pr_value_int((int64_t)detail->pairs);
    pr_csv_put_value(csv, pairs);
    pr_csv_put_number(csv, line->shift);
    pr_csv_put_number(csv, line->low);
    pr_csv_put_number(csv, line->high);
    g_autofree char *note = pr_diff_point_note(point, true);
    pr_csv_put_text(csv, note);
}

static void put_line(pr_csv_out *csv, const pr_diff_chart *chart, const pr_diff_line *line,
                     const GString *mismatch, const char **unpaired, bool is_paired) {
    for (size_t row = 0; row < chart->frame->row_count; row++) {
        const pr_diff_point *point = &line->points[row];
        if (point->verdict == PR_ABSENT) {
            continue;
        }
        g_autofree char *x = pr_table_format_x(chart->frame, row);
        pr_csv_put_text(csv, chart->name);
        pr_csv_put_text(csv, line->name);
        pr_csv_put_text(csv, x);
        pr_csv_put_number(csv, point->y[PR_OLD]);
        pr_csv_put_number(csv, point->y[PR_NEW]);
        pr_csv_put_number(csv, pr_diff_ratio(point));
        pr_csv_put_text(csv, pr_verdict_name(point->verdict));
        pr_csv_put_number(csv, round(expm1(point->noise) * 1e5) / 1e5);
        pr_csv_put_text(csv, line->unit);
        pr_csv_put_number(csv, line->geomean);
        pr_csv_put_text(csv, pr_verdict_name(line->verdict));
        put_mismatch(csv, mismatch, unpaired);
        pr_csv_put_text(csv, pr_diff_measure_name(chart));
        if (is_paired) {
            put_intervals(csv, line, point);
        }
        pr_csv_end_row(csv);
    }
}

void pr_diff_csv_write(const pr_diff *diff, GString *out) {
    g_string_append(out, "benchmark,line,x,old,new,ratio,verdict,noise,unit,line_geomean,line_"
                         "verdict,mismatch,measure");
    g_string_append(out,
                    diff->is_paired ? ",low,high,pairs,line_shift,line_low,line_high,why" : "");
    pr_csv_out csv = {.out = out, .has_cell = true};
    pr_csv_end_row(&csv);
    g_autoptr(GHashTable) mismatches = list_mismatches(diff);
    const char *unpaired = diff->unpaired;
    /* Charts with a mismatch come first, and then those that were removed. */
    for (int rank = 0; rank < 3; rank++) {
        for (guint i = 0; i < diff->charts->len; i++) {
            const pr_diff_chart *chart = diff->charts->pdata[i];
            const GString *mismatch = g_hash_table_lookup(mismatches, chart->name);
            int own = mismatch ? 0 : 1 + (chart->tables[PR_NEW] != NULL);
            for (size_t line = 0; own == rank && line < chart->line_count; line++) {
                put_line(&csv, chart, &chart->lines[line], mismatch, &unpaired, diff->is_paired);
            }
        }
    }
}
