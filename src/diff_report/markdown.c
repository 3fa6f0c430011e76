/* A diff for a pull request's comment. */
#include "diff_report/write.h"

#include "diff_report/grid.h"
#include "diff_report/summary.h"
#include "diff_report/words.h"
#include "plot/caption.h"
#include "plot/numeral.h"
#include "report/terminal.h"
#include <string.h>

/* Below GitHub's 65,536, with room for a workflow to add a link. */
enum { MOST_BYTES = 60000 };
/* The lengths are in bytes, and small enough that what is never folded always fits. */
enum { MOST_ROWS = 200, MOST_MISMATCHES = 3, LONGEST_NAME = 160, LONGEST_SENTENCE = 400 };

static bool is_plain(const char *text) {
    return g_regex_match_simple("^(?!.*\\bGH-\\d)(?:[\\p{L}\\p{N} =,;%+±×→/()'-]|:(?= "
                                ")|(?<!www)\\.|(?<=[\\pL\\pN])_(?=[\\pL\\pN]))*$",
                                text, G_REGEX_CASELESS, 0);
}

/* Backslashes do not stop GitHub from making a mention of @name or a link of #1, so text with
 * anything but plain characters goes into a code span. */
static void append_text(GString *out, const char *text, size_t longest, bool in_table) {
    g_autoptr(GString) shown = g_string_new(NULL);
    pr_terminal_text(shown, text);
    if (shown->len > longest) {
        const char *end = g_utf8_find_prev_char(shown->str, shown->str + longest + 1);
        g_string_truncate(shown, (gsize)(end - shown->str));
        g_string_append(shown, "...");
    }
    /* A space before the closing asterisks would undo the bold. */
    if (is_plain(shown->str) && !g_str_has_suffix(shown->str, " ")) {
        g_string_append(out, shown->str);
        return;
    }
    if (in_table) {
        /* Renderers disagree on a backslash before an escaped bar. */
        g_string_replace(shown, "\\|", "\\ |", 0);
        g_string_replace(shown, "|", "\\|", 0);
    }
    g_autoptr(GString) fence = g_string_new("`");
    while (strstr(shown->str, fence->str)) {
        g_string_append_c(fence, '`');
    }
    const char *pad = fence->len > 1 ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence->str, pad, shown->str, pad, fence->str);
}

static void append_row(GString *out, const pr_diff_grid *grid, size_t row) {
    for (size_t column = 0; column < grid->columns; column++) {
        const char *cell = grid->cells->pdata[row * grid->columns + column];
        bool strong = row > 0 && column == 0 && grid->verdicts[row - 1] <= PR_REMOVED;
        append_text(g_string_append(out, strong ? "| **" : "| "), cell, LONGEST_SENTENCE, true);
        g_string_append(out, strong ? "** " : " ");
    }
    g_string_append(out, "|\n");
}

static void append_grid(GString *out, const pr_diff_grid *grid, const char *noun, const char *rest,
                        const char *advice) {
    size_t total = grid->rows + grid->left_out;
    if (!total) {
        return;
    }
    g_string_append_printf(out, "\n<details><summary>%zu %s%s%s</summary>\n", total, noun,
                           pr_plural(total), rest);
    if (advice) {
        g_string_append_printf(out, "\n%s\n", advice);
    }
    if (grid->rows) {
        append_row(g_string_append_c(out, '\n'), grid, 0);
        for (size_t column = 0; column < grid->columns; column++) {
            g_string_append(out, grid->left[column] ? "|:--" : "|--:");
        }
        g_string_append(out, "|\n");
    }
    for (size_t row = 1; row <= grid->rows; row++) {
        append_row(out, grid, row);
    }
    if (grid->left_out) {
        g_string_append_printf(out, "\n%zu more not shown; `--format csv` lists all.\n",
                               grid->left_out);
    }
    g_string_append(out, "\n</details>\n");
}

static void append_name(GString *out, const char *text) {
    append_text(out, text, LONGEST_NAME, false);
}

static void append_sentence_text(GString *out, const char *text) {
    append_text(out, text, LONGEST_SENTENCE, false);
}

static void append_alert(GString *out, const char *start, const GPtrArray *alerts, size_t index) {
    g_string_append_printf(out, "%s**%s:** ", start, (const char *)alerts->pdata[2 * index]);
    append_sentence_text(out, alerts->pdata[2 * index + 1]);
    g_string_append_c(out, '\n');
}

/* Of the mismatches among the alerts, only a few are shown here. */
static void append_alerts(GString *out, const GPtrArray *alerts, const pr_diff *diff) {
    size_t folded = (diff->unpaired != NULL) + MOST_MISMATCHES;
    size_t end = (diff->unpaired != NULL) + diff->mismatches->len;
    for (size_t i = 0; i < alerts->len / 2; i++) {
        if (i < folded || i >= end) {
            append_alert(out, i ? ">\n> " : "> ", alerts, i);
        } else if (i == folded) {
            g_string_append_printf(out, ">\n> **mismatch:** %zu more, below\n", end - i);
        }
    }
    g_string_append(out, alerts->len ? "\n" : "");
}

static void append_other_mismatches(GString *out, const GPtrArray *alerts, const pr_diff *diff,
                                    size_t most) {
    size_t mismatches = diff->mismatches->len;
    if (mismatches <= MOST_MISMATCHES) {
        return;
    }
    size_t count = mismatches - MOST_MISMATCHES;
    g_string_append_printf(out, "\n<details><summary>%zu more mismatch%s</summary>\n\n", count,
                           count == 1 ? "" : "es");
    for (size_t i = 0; i < MIN(count, most); i++) {
        append_alert(out, "- ", alerts, (diff->unpaired != NULL) + MOST_MISMATCHES + i);
    }
    if (count > most) {
        g_string_append_printf(out, "\n%zu more not shown; `--format json` lists all.\n",
                               count - most);
    }
    g_string_append(out, "\n</details>\n");
}

static void append_summary(GString *out, const pr_diff_summary *summary) {
    g_string_append_printf(out, "### Performance: %s\n\n", summary->headline);
    for (guint i = 0; i < summary->sentences->len; i++) {
        const pr_diff_sentence *sentence = &g_array_index(summary->sentences, pr_diff_sentence, i);
        pr_diff_sentence_append(g_string_append(out, "- "), sentence, append_name,
                                sentence->verdict <= PR_REMOVED ? "**" : "");
        if (sentence->note) {
            append_sentence_text(g_string_append(out, "<br>"), sentence->note);
        }
        g_string_append_c(out, '\n');
    }
    g_string_append(out, summary->sentences->len ? "\n" : "");
}

static void append_sides(GString *out, const pr_diff *diff) {
    g_autofree char *title = pr_diff_title(diff);
    g_autofree char *tally = pr_diff_tally(diff->counts);
    append_sentence_text(g_string_append(out, "Compared: "), title);
    g_string_append_printf(out, ". Points: %s. Threshold: %s%%.\n", tally,
                           pr_numeral_short(100 * diff->threshold, 4).text);
}

/* Any two runs have a few unclear points, and the advice on those is folded with them. */
static bool doubt_is_news(const pr_diff *diff) {
    return diff->is_paired || diff->needs_compare || diff->line_counts[PR_UNCLEAR];
}

static void append_advice(GString *out, const pr_diff *diff) {
    g_autoptr(GPtrArray) advice = pr_diff_advice(diff, doubt_is_news(diff));
    for (guint i = 0; i < advice->len; i++) {
        g_string_append_c(out, '\n');
        if (g_str_has_prefix(advice->pdata[i], PR_PAIRED)) {
            append_sentence_text(out, advice->pdata[i]);
        } else {
            g_string_append(out, advice->pdata[i]);
        }
        g_string_append_c(out, '\n');
    }
}

static void append_tables(GString *out, const pr_diff *diff, size_t most) {
    g_auto(pr_diff_grid) lines = pr_diff_lines(diff, NULL, PR_NEWS | 1U << PR_UNCLEAR, most);
    g_auto(pr_diff_grid) points = pr_diff_points(diff, NULL, PR_NEWS, most);
    g_auto(pr_diff_grid) unclear = pr_diff_points(diff, NULL, 1U << PR_UNCLEAR, most / 4);
    g_auto(pr_diff_grid) same = pr_diff_lines(diff, NULL, 1U << PR_SAME, most / 2);
    g_auto(pr_diff_grid) explained = pr_diff_lines(diff, NULL, 1U << PR_EXPLAINED, most / 4);
    append_grid(out, &lines, "line",
                diff->line_counts[PR_UNCLEAR] ? " that changed or may have" : " that changed",
                NULL);
    append_grid(out, &points, "point", " that changed", NULL);
    append_grid(out, &unclear, "unclear point", "",
                doubt_is_news(diff) ? NULL : pr_diff_unclear_advice(diff));
    append_grid(out, &explained, "explained line", "", NULL);
    append_grid(out, &same, "line", " unchanged as a whole", NULL);
}

void pr_diff_markdown_write(const pr_diff *diff, GString *out) {
    size_t start = out->len;
    g_autoptr(GPtrArray) alerts = pr_diff_alerts(diff);
    g_auto(pr_diff_summary) summary = pr_diff_summarise(diff);
    append_alerts(out, alerts, diff);
    append_summary(out, &summary);
    append_sides(out, diff);
    append_advice(out, diff);
    size_t top = out->len;
    for (size_t most = MOST_ROWS;; most /= 2) {
        append_other_mismatches(g_string_truncate(out, top), alerts, diff, most);
        append_tables(out, diff, most);
        if (out->len - start <= MOST_BYTES || most == 0) {
            return;
        }
    }
}
