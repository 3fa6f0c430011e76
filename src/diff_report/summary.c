#include "diff_report/summary.h"

#include "diff_report/echoes.h"
#include "diff_report/factor.h"
#include "diff_report/findings.h"
#include "diff_report/headline.h"
#include "diff_report/words.h"
#include "plot/caption.h"
#include "plot/numeral.h"
#include <math.h>

static const size_t most_told[] = {[PR_BROKEN] = 3,  [PR_WORSE] = 5,   [PR_CHANGED] = 3,
                                   [PR_REMOVED] = 2, [PR_UNCLEAR] = 2, [PR_BETTER] = 3};

char *pr_diff_x_text(const pr_value *value) {
    double number = value->kind == PR_INT || value->kind == PR_FLOAT ? pr_value_number(value) : 0;
    if (!(number >= 0x1p16 && number < 0x1p53)) {
        return pr_caption_value(value);
    }
    double rest = number;
    while (fmod(rest, 1024) == 0) {
        rest /= 1024;
    }
    bool is_round = rest < 1024 && fmod(number, 1000) != 0;
    return is_round ? g_strdup(pr_numeral_binary(number).text) : pr_caption_value(value);
}

static char *place_of(const pr_table *frame, size_t row) {
    GString *out = g_string_new(NULL);
    for (size_t column = 0; column < frame->x_count; column++) {
        if (!pr_x_is_fixed(frame, column)) {
            g_autofree char *value = pr_diff_x_text(pr_table_x(frame, row)[column]);
            pr_append_item(out, ", ", "%s=%s", frame->x_names[column], value);
        }
    }
    return g_string_free(out, FALSE);
}

static char *subject_of(const pr_diff_finding *found) {
    GString *out = g_string_new(found->chart->name);
    if (!g_str_equal(found->line->name, found->chart->name)) {
        pr_append_item(out, " / ", "%s", found->line->name);
    }
    if (found->chart->measure) {
        pr_append_item(out, " / ", "%s", found->chart->measure->name);
    }
    if (found->echoes) {
        g_string_append_printf(out, ", and %s in %zu other column%s",
                               pr_verdict_name(found->verdict), found->echoes,
                               pr_plural(found->echoes));
    }
    return g_string_free(out, FALSE);
}

/* Where the line's ratio holds: "overall", or "from size=1Mi to size=64Mi". */
static char *range_of(const pr_diff_finding *found) {
    if (!found->line->is_part) {
        return g_strdup("overall");
    }
    g_autofree char *first = place_of(found->chart->frame, found->line->first);
    g_autofree char *last = place_of(found->chart->frame, found->line->last);
    return g_strdup_printf("from %s to %s", first, last);
}

static char *change_of(const pr_diff_finding *found) {
    const pr_diff_point *point = &found->line->points[found->row];
    const char *doubt = found->verdict == PR_UNCLEAR ? "perhaps " : "";
    if (found->verdict == PR_REMOVED) {
        size_t old = found->total - found->line->counts[PR_ADDED];
        return g_strdup_printf("%zu of %zu point%s removed", found->count, old, pr_plural(old));
    }
    if (found->verdict == PR_BROKEN) {
        return g_strdup(pr_verdict_name(found->verdict));
    }
    if (isnan(found->ratio)) {
        return g_strdup_printf(
            "%s%s, from %s to %s,", doubt,
            pr_factor_word(found->chart, found->line, point->y[PR_NEW] > point->y[PR_OLD]),
            pr_numeral_short(point->y[PR_OLD], 4).text, pr_numeral_short(point->y[PR_NEW], 4).text);
    }
    g_autofree char *factor = pr_factor_text(found->ratio);
    bool is_whole = !found->is_at_point && !found->line->is_part;
    return g_strdup_printf("%s%s %s%s", doubt, factor,
                           pr_factor_word(found->chart, found->line, found->ratio > 1),
                           is_whole ? " overall" : "");
}

static char *extent_of(const pr_diff_finding *found) {
    g_autofree char *range = isnan(found->line_ratio) ? NULL : range_of(found);
    if (!found->is_at_point) {
        return found->line->is_part ? g_steal_pointer(&range) : NULL;
    }
    if (range && found->total > 1) {
        g_autofree char *factor = pr_factor_text(found->line_ratio);
        return g_strdup_printf("and %s %s", factor, range);
    }
    if (found->count < 2) {
        return NULL;
    }
    const char *verdict = pr_verdict_name(found->verdict);
    return found->count == found->total
               ? g_strdup_printf("with all %zu points %s", found->total, verdict)
               : g_strdup_printf("with %zu of %zu points %s", found->count, found->total, verdict);
}

/* The note of the finding's own point, or else of the first of its others that has one. */
static char *note_of(const pr_diff_finding *found) {
    const pr_diff_point *points = found->line->points;
    size_t row = found->row;
    char *note = found->count ? pr_diff_point_note(&points[row], true) : NULL;
    for (size_t other = 0; !note && other < found->chart->frame->row_count; other++) {
        row = other;
        note =
            points[row].verdict == found->verdict ? pr_diff_point_note(&points[row], true) : NULL;
    }
    if (!note || (found->is_at_point && row == found->row)) {
        return note;
    }
    g_autofree char *bare = note;
    g_autofree char *place = place_of(found->chart->frame, row);
    return g_strdup_printf("at %s: %s", place, bare);
}

static pr_diff_sentence sentence_of(const pr_diff_finding *found) {
    const pr_diff_point *point = &found->line->points[found->row];
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    pr_diff_sentence sentence = {found->verdict, change_of(found), .subject = subject_of(found),
                                 .note = note_of(found)};
    if (found->verdict == PR_REMOVED) {
        return sentence;
    }
    sentence.extent = extent_of(found);
    if (found->is_at_point) {
        sentence.place = place_of(found->chart->frame, found->row);
    }
    if (!isnan(found->ratio)) {
        sentence.interval =
            found->is_at_point
                ? pr_factor_interval(found->ratio, detail->low, detail->high)
                : pr_factor_interval(found->ratio, found->line->low, found->line->high);
    }
    return sentence;
}

static void clear_sentence(void *data) {
    pr_diff_sentence *sentence = data;
    g_free(sentence->change);
    g_free(sentence->place);
    g_free(sentence->interval);
    g_free(sentence->subject);
    g_free(sentence->extent);
    g_free(sentence->note);
}

/* `findings` all have one verdict. Saying that there is one more takes as much room as telling it.
 */
static void add_sentences(GArray *sentences, const pr_diff_finding *findings, size_t count) {
    size_t most = most_told[findings->verdict];
    size_t told = count > most + 1 ? most : count;
    for (size_t i = 0; i < told; i++) {
        pr_diff_sentence sentence = sentence_of(&findings[i]);
        g_array_append_val(sentences, sentence);
    }
    if (told < count) {
        pr_diff_sentence rest = {findings->verdict,
                                 .change = g_strdup_printf("and %zu more that are %s", count - told,
                                                           pr_verdict_name(findings->verdict))};
        g_array_append_val(sentences, rest);
    }
}

pr_diff_summary pr_diff_summarise(const pr_diff *diff) {
    g_autoptr(GArray) findings = pr_diff_findings(diff);
    pr_diff_summary summary = {pr_findings_headline(diff, findings),
                               g_array_new(FALSE, FALSE, sizeof(pr_diff_sentence))};
    g_array_set_clear_func(summary.sentences, clear_sentence);
    pr_findings_fold(findings);
    const pr_diff_finding *all = (const pr_diff_finding *)findings->data;
    for (guint first = 0, end = 0; first < findings->len; first = end) {
        while (end < findings->len && all[end].verdict == all[first].verdict) {
            end++;
        }
        add_sentences(summary.sentences, all + first, end - first);
    }
    return summary;
}

void pr_diff_summary_clear(pr_diff_summary *summary) {
    g_clear_pointer(&summary->headline, g_free);
    g_clear_pointer(&summary->sentences, g_array_unref);
}

void pr_diff_sentence_append(GString *out, const pr_diff_sentence *sentence,
                             void (*quote)(GString *out, const char *text), const char *strong) {
    if (!sentence->subject) {
        g_string_append(out, sentence->change);
        return;
    }
    g_string_append(g_string_append(out, strong), sentence->change);
    if (sentence->place) {
        quote(g_string_append(out, " at "), sentence->place);
    }
    g_string_append(out, strong);
    if (sentence->interval) {
        g_string_append_printf(out, " (%s)", sentence->interval);
    }
    quote(g_string_append(out, " in "), sentence->subject);
    if (sentence->extent) {
        quote(g_string_append(out, ", "), sentence->extent);
    }
}
