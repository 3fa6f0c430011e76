#include "plot/division.h"

#include "plot/group_names.h"
#include "plot/size_ranges.h"
#include "results/x_columns.h"
#include "roles/heading.h"

enum {
    MOST_COLOURS = 12,
    CLEAR_COLOURS = 6,
    MOST_DASHES = 4,
    MOST_KEYS = 12,
    MOST_CROWDED_PANELS = 8,
    MOST_TINTS_TRIED = 8,
    MOST_WIDE_PANELS = 6,
    LONGEST_NARROW_TITLE = 36,
    LONGEST_NARROW_NAME = 20,
};

typedef struct {
    const pr_table *table;
    const pr_x_spelling *spellings;
    GArray *columns; /* of pr_x_column: those that tell curves or dots apart */
    size_t lines;
    bool is_sorted; /* a few panels stay in the order of the rows */
} task;

static GArray *no_columns(void) {
    return g_array_new(FALSE, FALSE, sizeof(pr_x_column));
}

static bool is_constant_in(const pr_table *table, const pr_grouping *groups, size_t column) {
    return pr_grouping_count_split(table, groups, column) == groups->count;
}

static bool is_on_axis(const pr_x_plan *plan, size_t column) {
    for (guint i = 0; i < plan->axis->len; i++) {
        if (g_array_index(plan->axis, size_t, i) == column) {
            return true;
        }
    }
    return false;
}

static GArray *dividing_columns(const pr_table *table, const pr_x_plan *plan) {
    g_autoptr(GArray) all = pr_x_columns_by_values(table);
    GArray *chosen = no_columns();
    for (guint i = 0; i < all->len; i++) {
        size_t column = pr_x_column_at(all, i)->index;
        if (!is_on_axis(plan, column) &&
            (plan->form == PR_ROWS_SCATTERED || is_constant_in(table, &plan->curves, column))) {
            g_array_append_vals(chosen, pr_x_column_at(all, i), 1);
        }
    }
    return chosen;
}

/* Those of `columns` that the groups do, or do not, settle. */
static GArray *columns_where(const pr_table *table, const GArray *columns,
                             const pr_grouping *groups, bool constant) {
    GArray *chosen = no_columns();
    for (guint i = 0; i < columns->len; i++) {
        if (is_constant_in(table, groups, pr_x_column_at(columns, i)->index) == constant) {
            g_array_append_vals(chosen, pr_x_column_at(columns, i), 1);
        }
    }
    return chosen;
}

/* Groups the rows by as many of the columns as give at most `most` groups, text first. */
static pr_grouping group_within(const pr_table *table, const GArray *columns, guint most) {
    pr_grouping groups = pr_one_group(table);
    for (int numeric = 0; numeric < 2; numeric++) {
        for (guint i = 0; i < columns->len; i++) {
            const pr_x_column *column = pr_x_column_at(columns, i);
            if (column->is_numeric == numeric && column->values <= most &&
                pr_grouping_count_split(table, &groups, column->index) <= most) {
                pr_grouping_split(table, &groups, column->index);
            }
        }
    }
    return groups;
}

/* True if narrow panels would cut the names of several numbers to pieces. Paper has no footer to
 * name them in instead. */
static bool are_titles_long(const task *in, const GArray *columns, const GPtrArray *titles) {
    if (in->table->version || in->table->looks.theme == PR_THEME_PAPER ||
        titles->len <= MOST_WIDE_PANELS) {
        return false;
    }
    guint numbers = 0;
    for (guint i = 0; i < columns->len; i++) {
        numbers += pr_x_column_at(columns, i)->is_numeric;
    }
    for (guint i = 0; numbers > 1 && i < titles->len; i++) {
        if (g_utf8_strlen(titles->pdata[i], -1) > LONGEST_NARROW_TITLE) {
            return true;
        }
    }
    return false;
}

/* Takes `panels`. Returns the columns that they leave open. */
static GArray *set_panels(const task *in, GArray *columns, pr_grouping panels, pr_division *out) {
    pr_grouping_clear(&out->panels);
    out->panels = panels;
    g_autoptr(GArray) settled = columns_where(in->table, columns, &panels, true);
    if (in->is_sorted) {
        pr_sort_groups(in->table, settled, &out->panels);
    }
    if (panels.count > 1) {
        pr_name_groups(in->table, in->spellings, settled, &out->panels, false, out->titles);
        pr_name_groups(in->table, in->spellings, settled, &out->panels, true, out->brief_titles);
    }
    if (are_titles_long(in, settled, out->brief_titles)) {
        out->title_columns = pr_name_groups_by_values(in->table, in->spellings, settled,
                                                      &out->panels, out->brief_titles);
    }
    return columns_where(in->table, columns, &panels, false);
}

/* Takes `tints`. Returns the columns that they leave open. */
static GArray *set_tints(const task *in, GArray *columns, pr_grouping tints, pr_division *out) {
    pr_grouping_clear(&out->tints);
    out->tints = tints;
    g_autoptr(GArray) settled = columns_where(in->table, columns, &tints, true);
    out->tints_ascend = settled->len == 1 && pr_x_column_at(settled, 0)->is_numeric;
    pr_sort_groups(in->table, settled, &out->tints);
    if (tints.count > 1) {
        pr_name_groups(in->table, in->spellings, settled, &out->tints, false, out->tint_names);
    }
    return columns_where(in->table, columns, &tints, false);
}

static guint most_tints(const task *in, guint colours) {
    return in->lines == 1 ? colours : CLAMP(MOST_KEYS / (guint)in->lines, 1, MOST_DASHES);
}

static bool settles_all(const task *in, const GArray *columns, const pr_grouping *groups) {
    g_autoptr(GArray) open = columns_where(in->table, columns, groups, false);
    return open->len == 0;
}

static pr_grouping group_by(const pr_table *table, size_t column) {
    pr_grouping groups = pr_one_group(table);
    pr_grouping_split(table, &groups, column);
    return groups;
}

/* The column to tint by so that a few panels of the others name every curve; or -1. */
static int naming_tint(const task *in) {
    int best = -1;
    guint least_cost = G_MAXUINT;
    for (guint i = 0; i < MIN(in->columns->len, MOST_TINTS_TRIED); i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (column->values > most_tints(in, MOST_COLOURS)) {
            break;
        }
        g_auto(pr_grouping) tints = group_by(in->table, column->index);
        g_autoptr(GArray) others = columns_where(in->table, in->columns, &tints, false);
        g_auto(pr_grouping) panels = group_within(in->table, others, PR_MOST_PANELS);
        guint cost = panels.count + 2 * (MAX(column->values, CLEAR_COLOURS) - CLEAR_COLOURS);
        if (cost < least_cost && settles_all(in, others, &panels)) {
            best = (int)column->index;
            least_cost = cost;
        }
    }
    return best;
}

static bool may_be_named_in_legend(const task *in, const pr_x_column *column) {
    return !column->is_numeric && column->values >= 2 &&
           column->values <= most_tints(in, MOST_COLOURS);
}

/* A column of names that the titles of narrow panels would cut to pieces, where a legend has room
 * for them; or -1. */
static int long_named_column(const task *in, guint curves) {
    bool are_narrow = in->lines == 1 && !in->table->version && curves > MOST_WIDE_PANELS;
    for (guint i = 0; are_narrow && in->columns->len > 1 && i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        for (size_t row = 0; may_be_named_in_legend(in, column) && row < in->table->row_count;
             row++) {
            const pr_value *value = pr_table_x(in->table, row)[column->index];
            if (value->kind == PR_TEXT && g_utf8_strlen(value->text, -1) > LONGEST_NARROW_NAME) {
                return (int)column->index;
            }
        }
    }
    return -1;
}

/* True if, with a tint for each of the column's values, a few panels name every curve. */
static bool leaves_few_panels(const task *in, size_t column) {
    g_auto(pr_grouping) tints = group_by(in->table, column);
    g_autoptr(GArray) others = columns_where(in->table, in->columns, &tints, false);
    g_auto(pr_grouping) panels = group_within(in->table, others, PR_MOST_PANELS);
    return settles_all(in, others, &panels);
}

/* The x of another tool's table that holds what is being compared, such as `provider`; or -1.
 * A few names are that too, if nothing else tells a lone line's curves apart. */
static int compared_column(const task *in) {
    for (guint i = 0; !in->table->version && i < in->columns->len; i++) {
        const pr_x_column *column = pr_x_column_at(in->columns, i);
        if (!may_be_named_in_legend(in, column)) {
            continue;
        }
        if (in->lines == 1 && in->columns->len == 1 && column->values <= CLEAR_COLOURS) {
            return (int)column->index;
        }
        g_auto(pr_heading) heading = pr_heading_read(in->table->x_names[column->index], false);
        if (heading.hint == PR_HINT_LINE) {
            return (int)column->index;
        }
    }
    return -1;
}

static void divide_by_tint_first(const task *in, pr_grouping tints, guint most_panels,
                                 pr_division *out) {
    g_autoptr(GArray) rest = set_tints(in, in->columns, tints, out);
    g_autoptr(GArray) open = set_panels(in, rest, group_within(in->table, rest, most_panels), out);
    out->mingled = pr_name_columns(in->table, open);
}

/* There are too many curves for each to have a name. Those of a lone line are tinted by size. */
static void divide_crowd(const task *in, pr_division *out) {
    guint most = in->lines == 1 ? MOST_CROWDED_PANELS : PR_MOST_PANELS;
    g_autoptr(GArray) rest =
        set_panels(in, in->columns, group_within(in->table, in->columns, most), out);
    g_autoptr(GArray) open =
        set_tints(in, rest, group_within(in->table, rest, most_tints(in, MOST_COLOURS)), out);
    g_autoptr(GArray) open_sizes = pr_x_size_factors(open);
    if (in->lines > 1 || open_sizes->len == 0) {
        out->mingled = pr_name_columns(in->table, open);
        return;
    }
    g_autoptr(GArray) factors = pr_x_size_factors(rest);
    g_ptr_array_set_size(out->tint_names, 0);
    pr_size_ranges(in->table, factors, &out->tints, out->tint_names);
    out->tints_ascend = true;
    g_autoptr(GArray) unnamed = columns_where(in->table, rest, &out->tints, false);
    out->mingled = pr_name_columns(in->table, unnamed);
}

pr_division pr_undivided(const pr_table *table) {
    pr_division out = {.panels = pr_one_group(table),
                       .titles = g_ptr_array_new_with_free_func(g_free),
                       .tints = pr_one_group(table),
                       .tint_names = g_ptr_array_new_with_free_func(g_free)};
    out.brief_titles = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(out.titles, NULL);
    g_ptr_array_add(out.brief_titles, NULL);
    return out;
}

pr_division pr_divide(const pr_table *table, const pr_x_plan *plan, const pr_x_spelling *spellings,
                      size_t lines) {
    pr_division out = pr_undivided(table);
    if (plan->form == PR_ROWS_SWEPT && plan->curves.count == 1) {
        return out;
    }
    g_autoptr(GArray) columns = dividing_columns(table, plan);
    task in = {table, spellings, columns, lines,
               plan->form == PR_ROWS_SCATTERED || plan->curves.count > PR_MOST_PANELS};
    if (plan->form == PR_ROWS_SCATTERED) {
        divide_by_tint_first(&in, group_within(table, columns, lines == 1 ? CLEAR_COLOURS : 1),
                             MOST_CROWDED_PANELS, &out);
        return out;
    }
    int compared = compared_column(&in);
    if (!in.is_sorted) {
        compared = compared < 0 ? long_named_column(&in, plan->curves.count) : compared;
        divide_by_tint_first(&in,
                             compared < 0 ? pr_one_group(table) : group_by(table, (size_t)compared),
                             PR_MOST_PANELS, &out);
        return out;
    }
    int tint =
        compared >= 0 && leaves_few_panels(&in, (size_t)compared) ? compared : naming_tint(&in);
    if (tint >= 0) {
        divide_by_tint_first(&in, group_by(table, (size_t)tint), PR_MOST_PANELS, &out);
    } else {
        divide_crowd(&in, &out);
    }
    return out;
}

void pr_division_clear(pr_division *division) {
    pr_grouping_clear(&division->panels);
    pr_grouping_clear(&division->tints);
    g_ptr_array_unref(division->titles);
    g_ptr_array_unref(division->brief_titles);
    g_ptr_array_unref(division->tint_names);
    g_free(division->title_columns);
    g_free(division->mingled);
}
