#include "diff/near_pairs.h"

#include <math.h>

/* What became of a line's row. A row may also lose or gain just some of its repetitions. */
typedef enum { EMPTY, KEPT, LOST, GAINED } fate;

typedef struct {
    const pr_match *match;
    size_t line;
    guint8 *fates; /* for each row */
    gsize *keys;   /* for each row, the sum of its cells' keys */
} search;

static size_t count_repetitions(const pr_match *match, size_t row, size_t line, pr_side side) {
    size_t most = 0;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const pr_point *point = member->side == side ? pr_member_point(member, row, line) : NULL;
        most = MAX(most, point ? pr_point_detail(point)->round_count : 0);
    }
    return most;
}

static fate fate_of(const pr_match *match, size_t row, size_t line) {
    const pr_diff_point *point = &match->chart->lines[line].points[row];
    if (isnan(point->y[PR_OLD])) {
        return isnan(point->y[PR_NEW]) ? EMPTY : GAINED;
    }
    if (isnan(point->y[PR_NEW])) {
        return pr_is_failure(point->status) ? KEPT : LOST;
    }
    size_t old = count_repetitions(match, row, line, PR_OLD);
    size_t new = count_repetitions(match, row, line, PR_NEW);
    return old == new ? KEPT : old > new ? LOST : GAINED;
}

static gsize key_of(const pr_table *frame, size_t row, size_t column) {
    guint64 key = ((guint64)column << 32 | pr_value_hash(pr_table_x(frame, row)[column])) + 1;
    for (int pass = 0; pass < 2; pass++) {
        key *= 0x9E3779B97F4A7C15U;
        key ^= key >> 29;
    }
    return (gsize)key;
}

static gsize *keys_of(const pr_table *frame) {
    gsize *keys = g_new0(gsize, frame->row_count);
    for (size_t row = 0; row < frame->row_count; row++) {
        for (size_t column = 0; column < frame->x_count; column++) {
            keys[row] += key_of(frame, row, column);
        }
    }
    return keys;
}

static bool are_alike(const pr_table *frame, size_t a, size_t b, size_t but) {
    for (size_t i = 0; i < frame->x_count; i++) {
        if (i != but && !pr_value_equal(pr_table_x(frame, a)[i], pr_table_x(frame, b)[i])) {
            return false;
        }
    }
    return true;
}

/* A loss counts before a change of no known direction, and that before a gain. */
static int rank_of(const pr_near_pair *pair) {
    if (!(fabs(log(pair->ratio)) > log1p(pair->chart->threshold))) {
        return 0;
    }
    if (!pair->line->better) {
        return 2;
    }
    return pr_diff_speedup(pair->line->better, pair->ratio) < 1 ? 3 : 1;
}

static void keep_larger(pr_near_pair *best, const pr_near_pair *pair) {
    if (!pair->chart) {
        return;
    }
    int lead = best->chart ? rank_of(pair) - rank_of(best) : 1;
    if (lead > 0 || (lead == 0 && fabs(log(pair->ratio)) > fabs(log(best->ratio)) + 1e-3)) {
        *best = *pair;
    }
}

/* Of two rows that are alike but for the column. It has no chart if they are separate points. */
static pr_near_pair pair_of(const search *in, size_t a, size_t b, size_t column) {
    const pr_diff_line *line = &in->match->chart->lines[in->line];
    size_t old = in->fates[a] == LOST ? a : b;
    size_t new = old == a ? b : a;
    bool has_moved = isnan(line->points[old].y[PR_NEW]) || isnan(line->points[new].y[PR_OLD]);
    if (in->fates[old] != LOST || in->fates[new] != GAINED || !has_moved) {
        return (pr_near_pair){0};
    }
    pr_diff_point both = {.y = {line->points[old].y[PR_OLD], line->points[new].y[PR_NEW]}};
    return (pr_near_pair){in->match->chart, line, {old, new}, column, pr_diff_ratio(&both)};
}

/* None if the column is needed to tell any two rows apart. */
static pr_near_pair search_column(const search *in, size_t column) {
    const pr_table *frame = in->match->chart->frame;
    /* From a key to its row plus one, or to 0 once that row has a partner. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    pr_near_pair best = {0};
    for (size_t row = 0; row < frame->row_count; row++) {
        void *key = GSIZE_TO_POINTER(in->keys[row] - key_of(frame, row, column));
        void *found = NULL;
        if (in->fates[row] == EMPTY) {
            continue;
        }
        if (!g_hash_table_lookup_extended(seen, key, NULL, &found)) {
            g_hash_table_insert(seen, key, GSIZE_TO_POINTER(row + 1));
            continue;
        }
        if (!found) {
            return (pr_near_pair){0};
        }
        size_t other = GPOINTER_TO_SIZE(found) - 1;
        if (!are_alike(frame, other, row, column)) {
            continue;
        }
        pr_near_pair pair = pair_of(in, other, row, column);
        if (!pair.chart) {
            return pair;
        }
        keep_larger(&best, &pair);
        g_hash_table_insert(seen, key, NULL);
    }
    return best;
}

/* Without repetitions, it takes a point on each side that has no partner. */
static bool may_have_pair(const pr_match *match, const pr_diff_line *line) {
    bool has_lost = line->counts[PR_REMOVED] || line->counts[PR_BROKEN];
    bool has_gained = line->counts[PR_ADDED];
    return match->is_bare ? has_lost && has_gained : has_lost || has_gained;
}

static void search_chart(const pr_match *match, pr_near_pair *best) {
    const pr_table *frame = match->chart->frame;
    g_autofree gsize *keys = NULL;
    for (size_t line = 0; line < match->chart->line_count; line++) {
        if (!may_have_pair(match, &match->chart->lines[line])) {
            continue;
        }
        g_autofree guint8 *fates = g_new(guint8, frame->row_count);
        unsigned seen = 0;
        for (size_t row = 0; row < frame->row_count; row++) {
            fates[row] = (guint8)fate_of(match, row, line);
            seen |= 1U << fates[row];
        }
        if (!(seen & 1U << LOST) || !(seen & 1U << GAINED)) {
            continue;
        }
        keys = keys ? keys : keys_of(frame);
        for (size_t column = 0; column < frame->x_count; column++) {
            pr_near_pair pair = search_column(&(search){match, line, fates, keys}, column);
            keep_larger(best, &pair);
        }
    }
}

static bool is_guessed(const pr_match *match) {
    bool found = !match->main && !match->is_aside && match->chart->frame->x_count > 1;
    for (guint i = 0; i < match->members->len; i++) {
        found &= pr_match_member(match, i)->table->has_guessed_x;
    }
    return found;
}

static char *describe(const pr_near_pair *pair, bool has_folder) {
    const pr_table *frame = pair->chart->frame;
    const char *name = frame->x_names[pair->column];
    g_autofree char *old = pr_value_format(pr_table_x(frame, pair->rows[PR_OLD])[pair->column]);
    g_autofree char *new = pr_value_format(pr_table_x(frame, pair->rows[PR_NEW])[pair->column]);
    g_autofree char *role = g_strconcat(name, "=label", NULL);
    g_autofree char *quoted = g_shell_quote(role);
    g_autofree char *change =
        isnan(pair->ratio) ? NULL : g_strdup_printf(" (%+.1f%%)", 100 * (pair->ratio - 1));
    return g_strdup_printf(
        "a row is not judged, only because its %s was %s and is now %s. There %s / %s went from "
        "%.5g to %.5g%s. If that column is a result and not a setting, %s --role %s",
        name, old, new, pair->chart->name, pair->line->name,
        pair->line->points[pair->rows[PR_OLD]].y[PR_OLD],
        pair->line->points[pair->rows[PR_NEW]].y[PR_NEW], change ? change : "",
        has_folder ? "give diff just the files that have it, with" : "add", quoted);
}

void pr_near_pairs_find(pr_diff *diff, const GPtrArray *matches, const pr_diff_run *runs,
                        size_t run_count) {
    for (guint i = 0; i < matches->len; i++) {
        if (is_guessed(matches->pdata[i])) {
            search_chart(matches->pdata[i], &diff->near_pair);
        }
    }
    if (diff->near_pair.chart) {
        /* --role is refused if any file lacks the column. */
        bool has_folder = false;
        for (size_t i = 0; i < run_count; i++) {
            has_folder |= !runs[i].is_file;
        }
        g_autofree char *most = diff->unpaired;
        g_autofree char *own = describe(&diff->near_pair, has_folder);
        diff->unpaired = most ? g_strconcat(most, ". But ", own, NULL) : g_steal_pointer(&own);
    }
}
