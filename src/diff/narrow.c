#include "diff/narrow.h"

#include "diff/columns.h"
#include "results/rows.h"

static const char *const no_line[] = {"", NULL};

bool pr_is_narrow(const pr_table *table, const pr_table *frame) {
    for (size_t i = 0; i < frame->x_count; i++) {
        if (pr_columns_lack(table, frame->x_names[i])) {
            return true;
        }
    }
    return false;
}

/* An empty frame with only the columns that the table has. */
static pr_table *narrow_frame(const pr_table *frame, const pr_table *table) {
    g_autofree const char **names = g_new0(const char *, frame->x_count + 1);
    for (size_t i = 0, count = 0; i < frame->x_count; i++) {
        if (!pr_columns_lack(table, frame->x_names[i])) {
            names[count++] = frame->x_names[i];
        }
    }
    return pr_table_new("", names, no_line);
}

/* For each row of the table, the only row of the frame that agrees with it; else G_MAXUINT. */
static guint *only_agreeing(const pr_table *frame, const pr_table *table) {
    g_autoptr(pr_table) narrow = narrow_frame(frame, table);
    g_auto(pr_frame_index) index = {.frame = narrow};
    g_autofree guint *groups = pr_frame_index_place(&index, frame);
    guint *places = pr_frame_index_place(&index, table);
    g_autofree guint *sizes = g_new0(guint, narrow->row_count);
    g_autofree guint *members = g_new0(guint, narrow->row_count);
    for (guint row = 0; row < frame->row_count; row++) {
        sizes[groups[row]]++;
        members[groups[row]] = row;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        places[row] = sizes[places[row]] == 1 ? members[places[row]] : G_MAXUINT;
    }
    return places;
}

guint *pr_narrow_place(pr_frame_index *index, const pr_table *table) {
    guint *places = only_agreeing(index->frame, table);
    g_autoptr(pr_table) rest = pr_table_like(table, (const char *const *)table->x_names, no_line);
    for (size_t row = 0; row < table->row_count; row++) {
        if (places[row] == G_MAXUINT) {
            pr_table_add_row(rest, pr_table_x(table, row));
        }
    }
    g_autofree guint *others = pr_frame_index_place(index, rest);
    for (size_t row = 0, next = 0; row < table->row_count; row++) {
        places[row] = places[row] == G_MAXUINT ? others[next++] : places[row];
    }
    return places;
}
