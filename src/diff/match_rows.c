#include "diff/match_rows.h"

#include "diff/columns.h"
#include "diff/narrow.h"
#include "results/rows.h"
#include <math.h>
#include <string.h>

static int by_value(const pr_value *a, const pr_value *b) {
    double first = pr_value_number(a);
    double second = pr_value_number(b);
    if (first < second || first > second) {
        return first < second ? -1 : 1;
    }
    if (pr_value_equal(a, b)) {
        return 0;
    }
    if (isnan(first) != isnan(second)) {
        return isnan(first) ? 1 : -1;
    }
    g_autofree char *left = pr_value_format(a);
    g_autofree char *right = pr_value_format(b);
    return strcmp(left, right);
}

typedef struct {
    const pr_table *frame;
    int *columns; /* the most significant first */
} ordering;

/* A row with its most significant x as a number, which settles most comparisons. */
typedef struct {
    double number;
    guint row;
} keyed_row;

static int by_x(const void *left, const void *right, void *data) {
    const keyed_row *a = left;
    const keyed_row *b = right;
    if (a->number < b->number || a->number > b->number) {
        return a->number < b->number ? -1 : 1;
    }
    const ordering *by = data;
    pr_value *const *first = pr_table_x(by->frame, a->row);
    pr_value *const *second = pr_table_x(by->frame, b->row);
    int sign = 0;
    for (size_t i = 0; !sign && i < by->frame->x_count; i++) {
        sign = by_value(first[by->columns[i]], second[by->columns[i]]);
    }
    return sign;
}

/* The frame's column for each of the member's; false if they have different columns. */
static bool find_columns(const pr_table *frame, char **names, int *columns) {
    bool same = g_strv_length(names) == frame->x_count;
    for (size_t i = 0; same && i < frame->x_count; i++) {
        columns[i] = pr_table_find_x(frame, names[i]);
        same = columns[i] >= 0;
    }
    return same;
}

/* Runs may list their x columns in different orders. This picks one whichever run comes first. */
static ordering choose_ordering(const pr_match *match) {
    const pr_table *frame = match->chart->frame;
    int *columns = g_new0(int, frame->x_count);
    char **least = frame->x_names;
    for (guint i = 0; i < match->members->len; i++) {
        char **names = pr_match_member(match, i)->table->x_names;
        bool fits = find_columns(frame, names, columns);
        int sign = 0;
        for (size_t k = 0; fits && !sign && names[k]; k++) {
            sign = strcmp(names[k], least[k]);
        }
        least = sign < 0 ? names : least;
    }
    find_columns(frame, least, columns);
    return (ordering){frame, columns};
}

/* Most files list their rows in order. True if this one does, and has all the frame's. */
static bool gives_order(const pr_table *table, const ordering *by) {
    int column = pr_table_find_x(table, by->frame->x_names[by->columns[0]]);
    bool rises = column >= 0 && table->row_count == by->frame->row_count;
    double last = -INFINITY;
    for (size_t row = 0; rises && row < table->row_count; row++) {
        double number = pr_value_number(pr_table_x(table, row)[column]);
        rises = number > last;
        last = number;
    }
    return rises;
}

static guint *sort_rows(ordering *by) {
    const pr_table *frame = by->frame;
    g_autoptr(GArray) rows =
        g_array_sized_new(FALSE, FALSE, sizeof(keyed_row), (guint)frame->row_count);
    for (guint row = 0; row < frame->row_count; row++) {
        keyed_row each = {pr_value_number(pr_table_x(frame, row)[by->columns[0]]), row};
        g_array_append_val(rows, each);
    }
    g_array_sort_with_data(rows, by_x, by);
    guint *order = g_new(guint, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        order[i] = g_array_index(rows, keyed_row, i).row;
    }
    return order;
}

/* `places` has each member's rows in the frame. */
static guint *find_order(const pr_match *match, const GPtrArray *places) {
    ordering by = choose_ordering(match);
    guint *order = NULL;
    for (guint i = 0; !order && i < match->members->len; i++) {
        if (gives_order(pr_match_member(match, i)->table, &by)) {
            order = g_memdup2(places->pdata[i], by.frame->row_count * sizeof *order);
        }
    }
    order = order ? order : sort_rows(&by);
    g_free(by.columns);
    return order;
}

/* Fills the frame, and returns each member's rows in it. A narrow one needs the others' there. */
static GPtrArray *place_members(const pr_match *match) {
    g_auto(pr_frame_index) index = {.frame = match->chart->frame};
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < match->members->len; i++) {
        const pr_table *table = pr_match_member(match, i)->table;
        g_ptr_array_add(
            places, pr_is_narrow(table, index.frame) ? NULL : pr_frame_index_place(&index, table));
    }
    for (guint i = 0; i < match->members->len; i++) {
        const pr_table *table = pr_match_member(match, i)->table;
        if (pr_is_narrow(table, index.frame)) {
            places->pdata[i] = pr_narrow_place(&index, table);
        }
    }
    return places;
}

void pr_match_rows(pr_match *match) {
    const pr_table *model = pr_match_member(match, 0)->table;
    g_auto(GStrv) x_names = pr_columns_choose(match);
    pr_table *frame = match->chart->frame =
        pr_table_like(model, (const char *const *)x_names, (const char *const[]){"", NULL});
    pr_table_reserve(frame, model->row_count);
    g_autoptr(GPtrArray) places = place_members(match);
    for (guint i = 0; i < match->members->len; i++) {
        pr_member *member = pr_match_member(match, i);
        member->rows = g_new0(guint, frame->row_count);
        for (guint row = 0; row < member->table->row_count; row++) {
            member->rows[((guint *)places->pdata[i])[row]] = row + 1;
        }
    }
    match->order = find_order(match, places);
}
