#include "diff/unpaired.h"

enum { LONGEST_EXAMPLE = 100 };

typedef enum {
    OTHER_COLUMNS,
    OTHER_BENCHMARK,
    OTHER_LINE,
    OTHER_X,
    NO_OLD_VALUE,
    CAUSE_COUNT
} cause;

typedef struct {
    const pr_match *match; /* NULL for no point */
    size_t line, row;
} place;

typedef struct {
    size_t paired, unpaired;
    size_t counts[CAUSE_COUNT];
    place examples[CAUSE_COUNT][PR_SIDES]; /* a point that only that side has */
} census;

static cause cause_of(place at, pr_side lacking) {
    if (!at.match->chart->tables[lacking]) {
        return at.match->namesake ? OTHER_COLUMNS : OTHER_BENCHMARK;
    }
    cause found = OTHER_LINE;
    for (guint i = 0; i < at.match->members->len; i++) {
        const pr_member *member = pr_match_member(at.match, i);
        if (member->side == lacking && pr_member_line(member, at.line) >= 0) {
            found = MAX(found, member->rows[at.row] ? NO_OLD_VALUE : OTHER_X);
        }
    }
    return found;
}

static void count_line(census *all, const pr_match *match, size_t line) {
    for (size_t row = 0; row < match->chart->frame->row_count; row++) {
        pr_verdict verdict = match->chart->lines[line].points[row].verdict;
        if (verdict != PR_ADDED && verdict != PR_REMOVED) {
            continue;
        }
        place at = {match, line, row};
        cause found = cause_of(at, verdict == PR_ADDED ? PR_OLD : PR_NEW);
        place *example = &all->examples[found][verdict == PR_ADDED ? PR_NEW : PR_OLD];
        *example = example->match ? *example : at;
        all->counts[found]++;
    }
}

static char *describe(cause why, place at) {
    const pr_diff_chart *chart = at.match->chart;
    if (why == OTHER_COLUMNS) {
        g_autofree char *names = g_strjoinv(", ", chart->frame->x_names);
        return g_strdup_printf("(%s)", names);
    }
    if (why == OTHER_BENCHMARK || why == OTHER_LINE) {
        return g_strdup_printf("'%s'",
                               why == OTHER_LINE ? chart->lines[at.line].name : chart->name);
    }
    return pr_table_format_x(chart->frame, at.row);
}

/* A table may have dozens of x columns. */
static char *example_of(cause why, place at) {
    char *text = at.match ? describe(why, at) : NULL;
    if (!text || g_utf8_strlen(text, -1) <= LONGEST_EXAMPLE) {
        return text;
    }
    g_autofree char *whole = text;
    g_autofree char *start = g_utf8_substring(whole, 0, LONGEST_EXAMPLE);
    return g_strconcat(start, "...", NULL);
}

static void append_cause(GString *out, cause why, const place examples[PR_SIDES]) {
    static const char *const nouns[] = {"x columns", "benchmarks", "lines", "x values"};
    static const char *const remedies[] = {
        "give them the same names, or choose them with --x", "pair them with --rename OLD=NEW",
        "pair them with --rename OLD=NEW", "measure both sides at the same ones"};
    g_autofree char *old = example_of(why, examples[PR_OLD]);
    g_autofree char *new = example_of(why, examples[PR_NEW]);
    if (why == NO_OLD_VALUE) {
        g_string_append_printf(out, "the old side lists them but has no usable value, as at %s",
                               new);
    } else if (old && new) {
        g_string_append_printf(
            out, "the sides have different %s, such as %s in the old and %s in the new; %s",
            nouns[why], old, new, remedies[why]);
    } else {
        g_string_append_printf(out, "only the %s side has their %s, such as %s",
                               old ? "old" : "new", nouns[why], old ? old : new);
    }
}

char *pr_unpaired_find(const GPtrArray *matches) {
    census all = {0};
    for (guint i = 0; i < matches->len; i++) {
        const pr_match *match = matches->pdata[i];
        for (size_t line = 0; !match->main && line < match->chart->line_count; line++) {
            const size_t *counts = match->chart->lines[line].counts;
            for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
                *(verdict == PR_ADDED || verdict == PR_REMOVED ? &all.unpaired : &all.paired) +=
                    counts[verdict];
            }
            if (counts[PR_ADDED] || counts[PR_REMOVED]) {
                count_line(&all, match, line);
            }
        }
    }
    if (all.unpaired <= all.paired) {
        return NULL;
    }
    cause likeliest = 0;
    for (cause each = 0; each < CAUSE_COUNT; each++) {
        likeliest = all.counts[each] > all.counts[likeliest] ? each : likeliest;
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%zu of %zu points have no partner and are not judged: ", all.unpaired,
                    all.unpaired + all.paired);
    append_cause(out, likeliest, all.examples[likeliest]);
    return g_string_free(out, FALSE);
}
