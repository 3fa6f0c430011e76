#include "report/sentence_leads.h"

#include "plot/caption.h"
#include "plot/numeral.h"
#include "plot/x_axis.h"
#include "report/grid.h"
#include "results/speedup.h"
#include <math.h>

enum { MOST_NAMED = 3 };
static const double CLOSE_PERCENT = 3.1;
/* Lines that are further apart than this, and yet within noise, are no tie. */
static const double FAR_PERCENT = 25;

/* Some of the rows that one line leads, and its ratios to the next best there. */
typedef struct {
    size_t line, count;
    size_t first, last; /* places in the order of x */
    double least, most, logs;
    bool lacks_ratio; /* a figure was zero or negative */
    size_t rival;
    bool rival_varies;
} lead;

typedef struct {
    const pr_rivals *rivals;
    const pr_table *table;
    size_t points, contested, tied;
    pr_standing *standings; /* for each row */
    size_t *order;          /* the rows that have an entrant, by x */
    size_t placed;
    bool is_ordered; /* they lie along one numeric axis, so that "up to" has a meaning */
    GArray *totals;  /* a lead for each line that has any, the longest first */
    GArray *runs;    /* a lead for each unbroken stretch of x */
} contest;

static void clear_contest(contest *all) {
    g_free(all->standings);
    g_free(all->order);
    g_array_unref(all->totals);
    g_array_unref(all->runs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(contest, clear_contest)

static void order_rows(contest *all) {
    g_autoptr(pr_figure) figure = pr_figure_new(NULL);
    g_auto(pr_x_axis) axis = pr_x_axis_choose(all->table, figure);
    all->is_ordered =
        figure->x.kind != PR_CATEGORY && axis.titles->len == 1 && !figure->is_unjoined;
    for (guint i = 0; i < axis.positions->len; i++) {
        size_t row = g_array_index(axis.positions, pr_position, i).row;
        if (all->standings[row].entrants) {
            all->order[all->placed++] = row;
        }
    }
}

static void extend(lead *each, const contest *all, size_t place) {
    size_t row = all->order[place];
    const pr_standing *standing = &all->standings[row];
    double ratio =
        pr_speedup_over(pr_table_point(all->table, row, standing->best)->y,
                        pr_table_point(all->table, row, standing->second)->y, all->table->better);
    if (each->count == 0) {
        *each = (lead){.line = standing->best,
                       .first = place,
                       .least = NAN,
                       .most = NAN,
                       .rival = standing->second};
    }
    each->count++;
    each->last = place;
    each->least = fmin(each->least, ratio);
    each->most = fmax(each->most, ratio);
    each->logs += log(ratio);
    each->lacks_ratio |= isnan(ratio);
    each->rival_varies |= standing->second != each->rival;
}

static int longest_first(const void *first, const void *second) {
    const lead *a = first;
    const lead *b = second;
    return (a->count < b->count) - (a->count > b->count);
}

static void find_leads(contest *all) {
    g_autofree lead *of_line = g_new0(lead, all->table->line_count);
    lead *run = NULL;
    for (size_t place = 0; place < all->placed; place++) {
        const pr_standing *standing = &all->standings[all->order[place]];
        all->contested += pr_standing_is_contested(standing);
        all->tied += standing->unbeaten > 1;
        if (standing->unbeaten != 1) {
            continue;
        }
        extend(&of_line[standing->best], all, place);
        if (!run || run->line != standing->best || run->last + 1 != place) {
            g_array_set_size(all->runs, all->runs->len + 1);
            run = &g_array_index(all->runs, lead, all->runs->len - 1);
        }
        extend(run, all, place);
    }
    for (size_t line = 0; line < all->table->line_count; line++) {
        if (of_line[line].count) {
            g_array_append_val(all->totals, of_line[line]);
        }
    }
    g_array_sort(all->totals, longest_first);
}

static const char *name_of(const contest *all, size_t line) {
    return all->table->lines[line].name;
}

static bool has_range(const lead *each) {
    return !g_str_equal(pr_numeral_ratio(each->least).text, pr_numeral_ratio(each->most).text);
}

/* " (by 1.20× to 1.45×)", over the next best line at each x. */
static void append_margin(GString *out, const lead *each) {
    if (each->lacks_ratio) {
        return;
    }
    g_string_append_printf(out, " (by %s", pr_numeral_ratio(each->least).text);
    if (has_range(each)) {
        g_string_append_printf(out, " to %s", pr_numeral_ratio(each->most).text);
    }
    g_string_append_c(out, ')');
}

static bool is_speed(const pr_table *table) {
    const pr_unit *unit = pr_unit_find(table->ylabel);
    return unit && unit->quantity != PR_SIZE && pr_unit_better(unit) == table->better;
}

/* True if one line leads wherever it meets another, and no other leads anywhere. */
static bool is_sweep(const contest *all) {
    if (all->totals->len != 1) {
        return false;
    }
    size_t leader = g_array_index(all->totals, lead, 0).line;
    for (size_t row = 0; row < all->table->row_count; row++) {
        if (all->standings[row].unbeaten > 1 && pr_is_entrant(all->rivals, row, leader)) {
            return false;
        }
    }
    return true;
}

static void append_coverage(GString *out, const contest *all, size_t count) {
    if (count < all->points) {
        g_string_append_printf(out, "At %zu of %zu points, ", count, all->points);
    }
}

static void append_sweep(GString *out, const contest *all) {
    const lead *each = &g_array_index(all->totals, lead, 0);
    const char *rival = each->rival_varies ? "the next best line" : name_of(all, each->rival);
    append_coverage(out, all, each->count);
    if (each->lacks_ratio) {
        g_string_append_printf(out, "%s is better than %s", name_of(all, each->line), rival);
        return;
    }
    g_string_append_printf(out, "%s is %s %s %s", name_of(all, each->line),
                           pr_numeral_ratio(exp(each->logs / each->count)).text,
                           is_speed(all->table) ? "as fast as" : "better than", rival);
    if (has_range(each)) {
        g_string_append_printf(out, " (%s to %s)", pr_numeral_ratio(each->least).text,
                               pr_numeral_ratio(each->most).text);
    }
}

static void append_stretch(GString *out, const contest *all, const lead *run) {
    g_autoptr(GArray) columns = pr_grid_x_columns(all->table);
    g_autofree char *from = pr_grid_place(all->table, columns, all->order[run->first]);
    g_autofree char *to = pr_grid_place(all->table, columns, all->order[run->last]);
    if (run->count == 1) {
        g_string_append_printf(out, "at %s", from);
    } else if (run->first == 0) {
        g_string_append_printf(out, "up to %s", to);
    } else if (run->last + 1 == all->placed) {
        g_string_append_printf(out, "from %s on", from);
    } else {
        g_string_append_printf(out, "from %s to %s", from, to);
    }
}

static void append_runs(GString *out, const contest *all) {
    for (guint i = 0; i < all->runs->len; i++) {
        const lead *run = &g_array_index(all->runs, lead, i);
        if (i == 0) {
            g_string_append_printf(out, "%s leads ", name_of(all, run->line));
        } else if (run->line == run[-1].line) {
            g_string_append(out, " and ");
        } else {
            g_string_append_printf(out, ", then %s ", name_of(all, run->line));
        }
        append_stretch(out, all, run);
        append_margin(out, run);
    }
}

static void append_counts(GString *out, const contest *all) {
    size_t others = all->contested - all->tied;
    for (guint i = 0; i < MIN(all->totals->len, MOST_NAMED); i++) {
        const lead *each = &g_array_index(all->totals, lead, i);
        if (i == 0) {
            g_string_append_printf(out, "%s leads at %zu of %zu points", name_of(all, each->line),
                                   each->count, all->points);
        } else {
            g_string_append_printf(out, ", %s at %zu", name_of(all, each->line), each->count);
        }
        append_margin(out, each);
        others -= each->count;
    }
    if (others) {
        g_string_append_printf(out, ", other lines at %zu", others);
    }
}

/* The lines that are unbeaten at every tied row. */
static GArray *find_front(const contest *all) {
    GArray *front = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t line = 0; line < all->table->line_count; line++) {
        bool stays = true;
        for (size_t row = 0; stays && row < all->table->row_count; row++) {
            const pr_standing *standing = &all->standings[row];
            stays = standing->unbeaten < 2 || pr_is_unbeaten(all->rivals, standing, row, line);
        }
        if (stays) {
            g_array_append_val(front, line);
        }
    }
    return front;
}

/* In percent of the smaller figure. Infinite where they differ and one is not above zero.
 * Adds to `*far` the rows where it is over FAR_PERCENT. */
static double widest_gap(const contest *all, const GArray *front, size_t *far) {
    double widest = 0;
    for (size_t row = 0; row < all->table->row_count; row++) {
        double least = NAN;
        double most = NAN;
        for (guint i = 0; all->standings[row].unbeaten > 1 && i < front->len; i++) {
            double y = pr_table_point(all->table, row, g_array_index(front, size_t, i))->y;
            least = fmin(least, y);
            most = fmax(most, y);
        }
        if (most > least) {
            double gap = least > 0 ? 100 * (most / least - 1) : INFINITY;
            *far += gap > FAR_PERCENT;
            widest = fmax(widest, gap);
        }
    }
    return widest;
}

static void append_names(GString *out, const contest *all, const GArray *lines) {
    guint named = lines->len > MOST_NAMED ? MOST_NAMED - 1 : lines->len;
    for (guint i = 0; i < named; i++) {
        g_string_append(out, i == 0 ? "" : (i + 1 == lines->len ? " and " : ", "));
        g_string_append(out, name_of(all, g_array_index(lines, size_t, i)));
    }
    if (named < lines->len) {
        g_string_append_printf(out, " and %u other lines", lines->len - named);
    }
}

static bool has_others(const contest *all, const GArray *front) {
    for (size_t row = 0; row < all->table->row_count; row++) {
        if (all->standings[row].unbeaten > 1 && all->standings[row].entrants > front->len) {
            return true;
        }
    }
    return false;
}

static void append_tie(GString *out, const contest *all) {
    g_autoptr(GArray) front = find_front(all);
    if (front->len < 2) {
        g_string_append_printf(out, "%s line leads by more than noise", out->len ? "no" : "No");
        return;
    }
    size_t far = 0;
    double gap = widest_gap(all, front, &far);
    append_names(out, all, front);
    if (far > 0 && 2 * far < all->tied) {
        g_string_append_printf(out, " are within noise, which is over %g%% at %zu point%s",
                               FAR_PERCENT, far, pr_plural(far));
        return;
    }
    if (far > 0) {
        g_string_append(out, " are too noisy to tell which is better");
        return;
    }
    g_string_append(out, has_others(all, front) ? " share the lead and" : "");
    if (gap == 0) {
        g_string_append(out, " are equal");
        return;
    }
    /* Rounded up, so that "at most" holds. */
    pr_numeral shown = pr_numeral_short(fmax(ceil(gap * 10 - 1e-9), 1) / 10, 6);
    if (gap <= CLOSE_PERCENT) {
        g_string_append_printf(out, " are within %s%% of each other", shown.text);
    } else {
        g_string_append_printf(out, " are within noise (at most %s%% apart)", shown.text);
    }
}

static void append_result(GString *out, const contest *all) {
    if (all->totals->len == 0) {
        append_coverage(out, all, all->tied);
        append_tie(out, all);
        return;
    }
    if (is_sweep(all)) {
        append_sweep(out, all);
    } else if (all->is_ordered && all->runs->len <= MOST_NAMED) {
        append_runs(out, all);
    } else {
        append_counts(out, all);
    }
    if (all->tied) {
        g_string_append_printf(out, "; at %zu other point%s ", all->tied, pr_plural(all->tied));
        append_tie(out, all);
    }
}

bool pr_sentence_append_leads(GString *out, const pr_rivals *rivals, size_t points) {
    const pr_table *table = rivals->table;
    g_auto(contest) all = {.rivals = rivals,
                           .table = table,
                           .points = points,
                           .standings = g_new(pr_standing, table->row_count),
                           .order = g_new(size_t, table->row_count),
                           .totals = g_array_new(FALSE, TRUE, sizeof(lead)),
                           .runs = g_array_new(FALSE, TRUE, sizeof(lead))};
    bool is_contested = false;
    for (size_t row = 0; row < table->row_count; row++) {
        all.standings[row] = pr_standing_at(rivals, row);
        is_contested |= pr_standing_is_contested(&all.standings[row]);
    }
    if (!is_contested) {
        return false;
    }
    order_rows(&all);
    find_leads(&all);
    append_result(out, &all);
    g_string_append_c(out, '.');
    return true;
}
