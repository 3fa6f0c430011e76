#include "plot/x_axis.h"

#include "plot/caption.h"
#include "plot/cell_grid.h"
#include "plot/row_labels.h"
#include "plot/shown_rows.h"
#include "results/x_columns.h"
#include <math.h>
#include <string.h>

enum { SHORT_LABEL = 12, FEW_BARS = 6, SHORTEST_HASH = 7 };

static const pr_value *cell(const pr_table *table, size_t row, size_t column) {
    return pr_table_x(table, row)[column];
}

/* "M = N = K", and the columns that change along with the axis unseen. */
static char *axis_label(const pr_table *table, const pr_x_plan *plan) {
    if (pr_x_plan_column(plan) < 0) {
        return pr_x_product_name(table, plan->axis);
    }
    size_t axis = (size_t)pr_x_plan_column(plan);
    if (table->xlabel && *table->xlabel && pr_x_are_equal(table, axis, pr_x_named_column(table))) {
        return g_strdup(table->xlabel);
    }
    GString *out = g_string_new(table->x_names[axis]);
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = 0; i < table->x_count; i++) {
        if (i == axis || !pr_x_varies(table, i)) {
            continue;
        }
        if (pr_x_are_equal(table, axis, i)) {
            g_string_append_printf(out, " = %s", table->x_names[i]);
        } else if (plan->form == PR_ROWS_SWEPT &&
                   pr_grouping_count_split(table, &plan->curves, i) > plan->curves.count) {
            pr_append_item(others, ", ", "%s", table->x_names[i]);
        }
    }
    if (others->len) {
        g_string_append_printf(out, " (varying with it: %s)", others->str);
    }
    return g_string_free(out, FALSE);
}

static int by_place(const void *first, const void *second) {
    const pr_position *a = first;
    const pr_position *b = second;
    if (a->panel != b->panel || a->curve != b->curve) {
        return a->panel != b->panel ? (int)a->panel - (int)b->panel : (int)a->curve - (int)b->curve;
    }
    return (a->x > b->x) - (a->x < b->x);
}

static size_t count_drawn_lines(const pr_table *table) {
    size_t count = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        count += !pr_table_is_guide(table, line);
    }
    return MAX(count, 1);
}

/* Without `has_curves`, what would be several curves in a panel is one cloud of dots. */
static void place_on_numbers(const pr_table *table, const pr_x_plan *plan, bool has_curves,
                             pr_figure *figure, pr_x_axis *out) {
    bool is_scattered = plan->form == PR_ROWS_SCATTERED;
    if (is_scattered || plan->curves.count > 1) {
        g_autofree pr_x_spelling *spellings = pr_x_spellings_of(table);
        pr_division_clear(&out->division);
        out->division =
            pr_divide(table, plan, spellings, has_curves ? count_drawn_lines(table) : PR_NO_TINTS);
        out->titles = out->division.titles;
    }
    const guint *curves = (is_scattered ? out->division.tints : plan->curves).of_row;
    bool sorted = true;
    pr_position before = {.x = -INFINITY};
    for (guint row = 0; row < table->row_count; row++) {
        pr_position at = {pr_x_product(table, plan->axis, row), row,
                          out->division.panels.of_row[row], has_curves ? curves[row] : 0};
        g_array_append_val(out->positions, at);
        sorted &= by_place(&before, &at) <= 0;
        before = at;
    }
    if (!sorted) {
        g_array_sort(out->positions, by_place);
    }
    figure->x = (pr_axis){table->x_log ? PR_LOG : PR_LINEAR, axis_label(table, plan),
                          .style = table->looks.x_ticks};
    figure->arrangement = out->titles->len > 1 ? PR_MULTIPLES : PR_STACKED;
    figure->is_unjoined = is_scattered || (!has_curves && out->division.mingled);
    figure->is_crowded = is_scattered || out->division.mingled;
}

/* A row that every line skipped gets no category, unless that leaves none. */
static void place_rows(const pr_table *table, GArray *positions) {
    for (int pass = 0; pass < 2 && positions->len == 0; pass++) {
        for (guint row = 0; row < table->row_count; row++) {
            if (pass == 1 || table->row_count <= PR_FEW_ROWS || !pr_row_is_skipped(table, row)) {
                pr_position at = {.x = positions->len, .row = row};
                g_array_append_val(positions, at);
            }
        }
    }
}

static bool has_digit(const char *text) {
    return strpbrk(text, "0123456789") != NULL;
}

/* True if most labels follow on from the one before, as v1.2 does from v1.1, and as dates and
 * commits do. `resnet50` and `vgg16` do not. */
static bool is_history(const GPtrArray *labels) {
    guint following = 0;
    for (guint i = 1; i < labels->len; i++) {
        const char *label = labels->pdata[i];
        const char *before = labels->pdata[i - 1];
        size_t letters = strcspn(label, G_CSET_DIGITS);
        bool is_hash = strspn(label, G_CSET_DIGITS "abcdef") >= SHORTEST_HASH;
        following += is_hash || (label[letters] && letters == strcspn(before, G_CSET_DIGITS) &&
                                 strncmp(label, before, letters) == 0);
    }
    return 2 * following >= labels->len;
}

size_t pr_most_listed(const pr_table *table, pr_chart_kind kind) {
    bool can_grow = kind == PR_CHART_AUTO && table->looks.theme != PR_THEME_PAPER;
    return can_grow ? PR_MOST_NAMED_ROWS : PR_MOST_LISTED_ROWS;
}

static void place_on_categories(const pr_table *table, pr_chart_kind kind, bool has_curves,
                                pr_figure *figure, pr_x_axis *out) {
    g_auto(pr_row_labels) labels = pr_row_labels_of(table);
    out->unnamed = labels.unnamed;
    place_rows(table, out->positions);
    size_t count = out->positions->len;
    bool sideways = strchr(labels.heads, '\t') ||
                    (kind == PR_CHART_BARS ? count > FEW_BARS
                                           : count * table->line_count <= PR_MOST_LISTED_ROWS);
    size_t numbered = 0; /* as releases, dates and commits are, which a line may join */
    for (guint i = 0; i < count; i++) {
        guint row = g_array_index(out->positions, pr_position, i).row;
        char *label = g_steal_pointer(&labels.cells->pdata[row]);
        sideways |= g_utf8_strlen(label, -1) > SHORT_LABEL;
        numbered += has_digit(label);
        g_ptr_array_add(figure->categories, label);
    }
    sideways |= count > PR_MOST_LISTED_ROWS && 2 * numbered < count;
    bool is_imported_chart = !table->version && has_curves && kind == PR_CHART_AUTO;
    sideways |= is_imported_chart && count > 1 && !is_history(figure->categories);
    bool few = count <= (sideways ? pr_most_listed(table, kind) : PR_MOST_LISTED_ROWS);
    for (guint i = 0; !few && i < count; i++) {
        g_strdelimit(figure->categories->pdata[i], "\t", '/');
    }
    g_auto(GStrv) heads = g_strsplit(labels.heads, "\t", -1);
    figure->x = (pr_axis){PR_CATEGORY, .label = g_strjoinv(few ? "\t" : " / ", heads)};
    bool is_joined = kind == PR_CHART_LINES || kind == PR_CHART_ROOFLINE;
    figure->arrangement = few && sideways && !is_joined ? PR_SIDEWAYS : PR_STACKED;
    /* A line suits a history of releases, but would make a trend of a list of shapes or names. */
    figure->is_unjoined = !few && !is_joined && kind != PR_CHART_BARS && sideways;
    figure->is_crowded = figure->is_unjoined;
}

/* Bars stand evenly apart, whatever their numbers. */
static void space_evenly(const pr_table *table, size_t axis, pr_figure *figure, pr_x_axis *out) {
    g_autofree pr_x_spelling *spellings = pr_x_spellings_of(table);
    for (guint i = 0; i < out->positions->len; i++) {
        pr_position *at = &g_array_index(out->positions, pr_position, i);
        at->x = i;
        g_ptr_array_add(figure->categories,
                        pr_x_spell(spellings[axis], cell(table, at->row, axis)));
    }
    figure->x.kind = PR_CATEGORY;
    out->is_ordered = true;
}

/* False if a chart of this kind has a category for each row. */
static bool is_on_numbers(const pr_x_plan *plan, pr_chart_kind kind) {
    if (plan->form == PR_ROWS_SCATTERED) {
        return kind == PR_CHART_AUTO || kind == PR_CHART_ROOFLINE;
    }
    return plan->form == PR_ROWS_SWEPT && kind != PR_CHART_HEATMAP &&
           (kind != PR_CHART_BARS || plan->curves.count == 1);
}

bool pr_x_axis_wants_heatmap(const pr_table *table) {
    g_auto(pr_x_plan) plan = pr_x_plan_of(table);
    return pr_cells_suit(table, &plan);
}

/* Off the axis, sizes such as 5120 and 26624 are better known by their digits than as 5Ki. */
static bool are_powers_of_two(const pr_table *table, size_t column) {
    int exponent = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        if (frexp(pr_value_number(cell(table, row, column)), &exponent) != 0.5) {
            return false;
        }
    }
    return true;
}

pr_x_spelling *pr_x_spellings_of(const pr_table *table) {
    pr_chart_kind kind = table->looks.kind;
    g_auto(pr_x_plan) plan = pr_x_plan_of(table);
    bool is_grid = kind == PR_CHART_AUTO && pr_cells_suit(table, &plan) && plan.curves.count > 1;
    bool is_on_scale = is_on_numbers(&plan, kind) && !is_grid && pr_x_plan_column(&plan) >= 0;
    size_t main = is_on_scale ? (size_t)pr_x_plan_column(&plan) : pr_x_main_column(table);
    pr_x_spelling *spellings = g_new0(pr_x_spelling, table->x_count);
    for (size_t i = 0; i < table->x_count; i++) {
        bool is_main = is_on_scale ? pr_x_are_equal(table, main, i) : i == main;
        spellings[i].is_on_scale = is_on_scale;
        if (is_main && table->looks.x_ticks != PR_TICKS_AUTO) {
            spellings[i].style = table->looks.x_ticks;
        } else if (is_on_scale ? is_main || are_powers_of_two(table, i)
                               : kind == PR_CHART_HEATMAP) {
            spellings[i].style = pr_x_own_style(table, i);
        }
    }
    return spellings;
}

pr_x_axis pr_x_axis_new(const pr_table *table) {
    pr_x_axis out = {
        .positions = g_array_sized_new(FALSE, FALSE, sizeof(pr_position), (guint)table->row_count),
        .division = pr_undivided(table)};
    out.titles = out.division.titles;
    return out;
}

static pr_x_axis place(const pr_table *table, pr_figure *figure, pr_chart_kind kind,
                       bool has_curves) {
    pr_x_axis out = pr_x_axis_new(table);
    g_auto(pr_x_plan) plan = pr_x_plan_of(table);
    if (!is_on_numbers(&plan, kind)) {
        place_on_categories(table, kind, has_curves, figure, &out);
        return out;
    }
    place_on_numbers(table, &plan, has_curves, figure, &out);
    if (kind == PR_CHART_BARS) {
        space_evenly(table, (size_t)pr_x_plan_column(&plan), figure, &out);
    }
    return out;
}

pr_x_axis pr_x_axis_choose(const pr_table *table, pr_figure *figure) {
    return place(table, figure, PR_CHART_AUTO, false);
}

pr_x_axis pr_x_axis_of_kind(const pr_table *table, pr_figure *figure, pr_chart_kind kind) {
    return place(table, figure, kind, true);
}

void pr_x_axis_clear(pr_x_axis *x_axis) {
    g_array_unref(x_axis->positions);
    pr_division_clear(&x_axis->division);
}
