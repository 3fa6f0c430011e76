#include "site/tracks.h"

#include "diff/unit_words.h"
#include "site/figures.h"
#include <math.h>
#include <string.h>

/* A track while it is being filled. */
typedef struct {
    pr_track *track;
    GHashTable *points;  /* a point's name to its index plus one */
    GPtrArray *seconds;  /* laid out as the track's values */
    pr_figure_line last; /* the line added last */
    const pr_unit *unit; /* the track's, if it is a known one */
    guint *places;       /* the point of each of its values */
    guint taken_by;      /* the last release that went on with it, plus one */
} builder;

typedef struct {
    guint release_count;
    GPtrArray *tracks, *builders;
    GHashTable *named;    /* builders by their names now */
    GHashTable *formerly; /* and by earlier ones, which a backport may still have */
} joiner;

static void free_track(void *data) {
    pr_track *track = data;
    g_free(track->benchmark);
    g_free(track->line);
    g_free(track->measure);
    g_free(track->unit);
    g_free(track->betters);
    g_free(track->undecided);
    g_array_unref(track->preempted);
    g_ptr_array_unref(track->x);
    g_ptr_array_unref(track->values);
    g_free(track);
}

static void free_builder(void *data) {
    builder *each = data;
    g_hash_table_unref(each->points);
    g_ptr_array_unref(each->seconds);
    g_free(each->places);
    g_free(each);
}

static char *key_of(const char *benchmark, const char *measure, const char *line) {
    return g_strjoin("\xff", benchmark, measure ? measure : "", line, NULL);
}

static builder *look_up(GHashTable *table, const char *benchmark, const char *measure,
                        const char *line) {
    g_autofree char *key = key_of(benchmark, measure, line);
    return g_hash_table_lookup(table, key);
}

static builder *add_track(joiner *all, const pr_figure_line *line) {
    pr_track *track = g_new(pr_track, 1);
    *track = (pr_track){g_strdup(line->benchmark),
                        g_strdup(line->line),
                        *line->measure ? g_strdup(line->measure) : NULL,
                        g_strdup(line->unit),
                        .betters = g_new0(pr_better, all->release_count),
                        .undecided = g_new0(bool, all->release_count),
                        .preempted = g_array_new(FALSE, FALSE, sizeof(pr_track_place)),
                        .x = g_ptr_array_new_with_free_func(g_free),
                        .values = g_ptr_array_new_with_free_func(g_free)};
    builder *each = g_new(builder, 1);
    *each = (builder){track, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .seconds = g_ptr_array_new_with_free_func(g_free),
                      .unit = pr_unit_find(line->unit)};
    g_ptr_array_add(all->tracks, track);
    g_ptr_array_add(all->builders, each);
    return each;
}

static double *no_values(guint count) {
    double *values = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        values[i] = NAN;
    }
    return values;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The same for any order of the x columns. */
static char *point_key(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, ", ", -1);
    qsort((void *)parts, g_strv_length(parts), sizeof *parts, by_text);
    return g_strjoinv(", ", parts);
}

static void place_points(builder *each, const pr_figure_line *line, guint releases) {
    bool is_alike = each->places && each->last.x_size == line->x_size &&
                    memcmp(each->last.x, line->x, line->x_size) == 0;
    each->last = *line;
    if (is_alike) {
        return;
    }
    each->places = g_renew(guint, each->places, line->count);
    const char *name = line->x;
    for (size_t i = 0; i < line->count; i++, name += strlen(name) + 1) {
        g_autofree char *key = point_key(name);
        if (!g_hash_table_contains(each->points, key)) {
            g_ptr_array_add(each->track->x, g_strdup(name));
            g_ptr_array_add(each->track->values, no_values(releases));
            g_ptr_array_add(each->seconds, no_values(releases));
            g_hash_table_insert(each->points, g_strdup(key), GUINT_TO_POINTER(each->seconds->len));
        }
        each->places[i] = GPOINTER_TO_UINT(g_hash_table_lookup(each->points, key)) - 1;
    }
}

/* "Decoding (tokens/s)" and "tokens/s" name one unit. */
static bool ends_in_brackets(const char *label, const char *unit) {
    g_autofree char *bracketed = g_strdup_printf("(%s)", unit);
    return g_str_has_suffix(label, bracketed);
}

/* What turns figures in one unit into another; NaN if no factor does. */
static double factor_between(const char *from, const char *to) {
    if (g_str_equal(from, to) || !*from || !*to || ends_in_brackets(from, to) ||
        ends_in_brackets(to, from)) {
        return 1;
    }
    const pr_unit *first = pr_unit_find(from);
    const pr_unit *second = pr_unit_find(to);
    return first && second && first->quantity == second->quantity ? first->scale / second->scale
                                                                  : NAN;
}

/* True if the track's past can be given in the line's unit from the times behind both. */
static bool shares_times(const builder *each, const pr_figure_line *line) {
    const pr_unit *from = pr_unit_find(each->track->unit);
    const pr_unit *to = pr_unit_find(line->unit);
    return from && to && from->quantity != PR_SIZE && to->quantity != PR_SIZE &&
           (each->last.seconds || from->quantity == PR_TIME) &&
           (line->seconds || to->quantity == PR_TIME);
}

static void convert_by_times(builder *each, const pr_figure_line *line, guint releases) {
    pr_track *track = each->track;
    const pr_unit *to = pr_unit_find(line->unit);
    g_autofree double *work = no_values(track->x->len);
    for (size_t i = 0; line->seconds && i < line->count; i++) {
        work[each->places[i]] = line->values[i] * to->scale * line->seconds[i];
    }
    for (guint point = 0; point < track->x->len; point++) {
        double *values = track->values->pdata[point];
        const double *seconds = each->seconds->pdata[point];
        for (guint i = 0; i < releases; i++) {
            values[i] = seconds[i] > 0 ? pr_unit_from_seconds(to, seconds[i], work[point]) : NAN;
        }
    }
    memset(track->betters, 0, releases * sizeof *track->betters);
    track->better = PR_BETTER_UNKNOWN;
}

static void convert_past(builder *each, const pr_figure_line *line, guint releases) {
    pr_track *track = each->track;
    double factor = factor_between(track->unit, line->unit);
    if (isnan(factor)) {
        convert_by_times(each, line, releases);
    }
    for (guint point = 0; !isnan(factor) && point < track->x->len; point++) {
        for (guint i = 0; i < releases; i++) {
            ((double *)track->values->pdata[point])[i] *= factor;
        }
    }
    g_free(track->unit);
    track->unit = g_strdup(line->unit);
    each->unit = pr_unit_find(line->unit);
}

static void add_values(builder *each, const pr_figure_line *line, const pr_release *release,
                       guint releases) {
    pr_track *track = each->track;
    place_points(each, line, releases);
    if (*line->unit && !g_str_equal(track->unit, line->unit)) {
        convert_past(each, line, releases);
    }
    const pr_unit *unit = each->unit;
    double scale = unit && unit->quantity == PR_TIME ? unit->scale : NAN;
    for (size_t i = 0; i < line->count; i++) {
        ((double *)track->values->pdata[each->places[i]])[release->index] = line->values[i];
        ((double *)each->seconds->pdata[each->places[i]])[release->index] =
            line->seconds ? line->seconds[i] : line->values[i] * scale;
    }
    for (size_t i = 0; i < line->preempted_count; i++) {
        pr_track_place place = {each->places[(size_t)line->preempted[i]], release->index};
        g_array_append_val(track->preempted, place);
    }
    track->undecided[release->index] = line->is_undecided;
    track->betters[release->index] = line->better;
    track->better = line->better ? line->better : track->better;
    track->is_judged = line->is_judged;
    track->is_counted = line->is_counted;
    track->is_host = line->is_host;
    track->threshold = line->threshold;
}

/* What one of the release's OLD=NEW gives as the earlier name of `name`, or else `name`. */
static char *earlier_name(const pr_release *release, const char *name) {
    for (char **text = release->renames; text && *text; text++) {
        for (const char *sign = strchr(*text, '='); sign; sign = strchr(sign + 1, '=')) {
            g_autofree char *bare = pr_line_bare_name(sign + 1);
            if (g_str_equal(sign + 1, name) || g_str_equal(bare, name)) {
                return g_strndup(*text, (gsize)(sign - *text));
            }
        }
    }
    return g_strdup(name);
}

static builder *find_renamed(const joiner *all, const pr_release *release,
                             const pr_figure_line *line) {
    g_autofree char *benchmark = earlier_name(release, line->benchmark);
    g_autofree char *whole = earlier_name(release, line->line);
    g_autofree char *name = pr_line_bare_name(whole);
    const char *tries[][2] = {{benchmark, name}, {line->benchmark, name}, {benchmark, line->line}};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        builder *found = look_up(all->named, tries[i][0], line->measure, tries[i][1]);
        if (found &&
            !(g_str_equal(tries[i][0], line->benchmark) && g_str_equal(tries[i][1], line->line))) {
            return found;
        }
    }
    return NULL;
}

/* The number of lines in the only benchmark; 0 if there are several benchmarks. */
static guint lone_chart_lines(const GArray *lines) {
    const pr_figure_line *items = (const pr_figure_line *)lines->data;
    guint count = 0;
    for (guint i = 0; i < lines->len; i++) {
        if (!g_str_equal(items[i].benchmark, items[0].benchmark)) {
            return 0;
        }
        count += !*items[i].measure;
    }
    return count;
}

static void find_lone(const joiner *all, const pr_release *release, const GArray *lines,
                      builder **found) {
    g_autoptr(GArray) earlier = pr_figures_lines(release->before->figures);
    guint count = lone_chart_lines(lines);
    guint count_before = lone_chart_lines(earlier);
    for (guint i = 0; count && count_before && i < lines->len; i++) {
        const pr_figure_line *first = &g_array_index(earlier, pr_figure_line, 0);
        const pr_figure_line *line = &g_array_index(lines, pr_figure_line, i);
        g_autofree char *whole = earlier_name(release, line->line);
        g_autofree char *name = pr_line_bare_name(whole);
        found[i] = found[i] ? found[i]
                            : look_up(all->named, first->benchmark, line->measure,
                                      count == 1 && count_before == 1 ? first->line : name);
    }
}

/* A track goes on with one line of a release at most. */
static builder *take(builder *each, const pr_release *release) {
    if (!each || each->taken_by == release->index + 1) {
        return NULL;
    }
    each->taken_by = release->index + 1;
    return each;
}

static void find_tracks(const joiner *all, const pr_release *release, const GArray *lines,
                        builder **found) {
    const pr_figure_line *items = (const pr_figure_line *)lines->data;
    for (guint i = 0; release->renames && i < lines->len; i++) {
        found[i] = find_renamed(all, release, &items[i]);
    }
    if (release->is_lone_file && release->before) {
        find_lone(all, release, lines, found);
    }
    for (guint i = 0; i < lines->len; i++) {
        found[i] = take(found[i], release);
    }
    GHashTable *tables[] = {all->named, all->formerly};
    for (int k = 0; k < (release->is_branch ? 2 : 1); k++) {
        for (guint i = 0; i < lines->len; i++) {
            found[i] =
                found[i]
                    ? found[i]
                    : take(look_up(tables[k], items[i].benchmark, items[i].measure, items[i].line),
                           release);
        }
    }
}

static void rename_track(joiner *all, builder *each, const pr_figure_line *line) {
    pr_track *track = each->track;
    if (g_str_equal(track->benchmark, line->benchmark) && g_str_equal(track->line, line->line)) {
        return;
    }
    char *key = key_of(track->benchmark, track->measure, track->line);
    if (g_hash_table_lookup(all->named, key) == each) {
        g_hash_table_remove(all->named, key);
    }
    g_hash_table_insert(all->formerly, key, each);
    g_free(track->benchmark);
    g_free(track->line);
    track->benchmark = g_strdup(line->benchmark);
    track->line = g_strdup(line->line);
    g_hash_table_insert(all->named, key_of(line->benchmark, line->measure, line->line), each);
}

/* The track that the line's figures fit: `each`, or one that it left for another unit. */
static builder *in_unit(const joiner *all, builder *each, const pr_figure_line *line) {
    if (!each || !isnan(factor_between(each->track->unit, line->unit)) ||
        shares_times(each, line)) {
        return each;
    }
    for (guint i = 0; i < all->builders->len; i++) {
        builder *other = all->builders->pdata[i];
        if (g_str_equal(other->track->benchmark, each->track->benchmark) &&
            g_str_equal(other->track->line, each->track->line) &&
            g_strcmp0(other->track->measure, each->track->measure) == 0 &&
            !isnan(factor_between(other->track->unit, line->unit))) {
            return other;
        }
    }
    return NULL;
}

static void add_release(joiner *all, const pr_release *release) {
    g_autoptr(GArray) lines = pr_figures_lines(release->figures);
    g_autofree builder **found = g_new0(builder *, lines->len + 1);
    find_tracks(all, release, lines, found);
    for (guint i = 0; i < lines->len; i++) {
        const pr_figure_line *line = &g_array_index(lines, pr_figure_line, i);
        builder *each = in_unit(all, found[i], line);
        if (!each || each != found[i]) {
            each = each ? each : add_track(all, line);
            g_hash_table_insert(all->named, key_of(line->benchmark, line->measure, line->line),
                                each);
        }
        if (!release->is_branch) {
            rename_track(all, each, line);
        }
        add_values(each, line, release, all->release_count);
    }
}

GPtrArray *pr_tracks_of(const GPtrArray *releases) {
    g_autoptr(GPtrArray) builders = g_ptr_array_new_with_free_func(free_builder);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) formerly = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    joiner all = {releases->len, g_ptr_array_new_with_free_func(free_track), builders, named,
                  formerly};
    for (guint i = 0; i < releases->len; i++) {
        add_release(&all, releases->pdata[i]);
    }
    return all.tracks;
}
