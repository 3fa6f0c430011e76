#include "diff/frame_index.h"

#include "base/large.h"
#include <string.h>

enum { AHEAD = 8 };

void pr_frame_index_clear(pr_frame_index *index) {
    g_clear_pointer(&index->slots, g_free);
}

static size_t slot_after(const pr_frame_index *index, size_t slot) {
    return (slot + 1) & (index->slot_count - 1);
}

static size_t first_slot(const pr_frame_index *index, guint hash) {
    return hash & (index->slot_count - 1);
}

/* Keeps at least a quarter of the slots empty, even if all these rows are new. */
static void make_room(pr_frame_index *index, size_t rows) {
    size_t least = (index->frame->row_count + rows) * 4 / 3 + 1;
    if (least <= index->slot_count) {
        return;
    }
    g_autofree pr_frame_slot *before = index->slots;
    size_t count = index->slot_count;
    index->slot_count = (size_t)1 << g_bit_storage(least);
    index->slots = pr_large_renew(NULL, index->slot_count, sizeof *index->slots);
    memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    for (size_t i = 0; i < count; i++) {
        size_t slot = first_slot(index, before[i].hash);
        while (before[i].row && index->slots[slot].row) {
            slot = slot_after(index, slot);
        }
        if (before[i].row) {
            index->slots[slot] = before[i];
        }
    }
}

/* A table's rows, with the frame's columns. */
typedef struct {
    const pr_table *table;
    int *columns; /* -1 where it lacks one */
    pr_value **x; /* of the row that was read last */
    size_t width;
} reader;

static pr_value *const *read_row(const reader *from, size_t row) {
    for (size_t i = 0; i < from->width; i++) {
        if (from->columns[i] >= 0) {
            from->x[i] = pr_table_x(from->table, row)[from->columns[i]];
        }
    }
    return from->x;
}

static guint hash_row(const reader *from, size_t row) {
    pr_value list = {PR_LIST, .items = (pr_value **)read_row(from, row), .count = from->width};
    return pr_value_hash(&list);
}

static bool is_row(const pr_table *frame, size_t row, pr_value *const *x) {
    for (size_t i = 0; i < frame->x_count; i++) {
        if (!pr_value_equal(pr_table_x(frame, row)[i], x[i])) {
            return false;
        }
    }
    return true;
}

/* The first slot from `slot` on that is empty or has this hash. */
static size_t probe(const pr_frame_index *index, size_t slot, guint hash) {
    while (index->slots[slot].row && index->slots[slot].hash != hash) {
        slot = slot_after(index, slot);
    }
    return slot;
}

static guint place_row(pr_frame_index *index, guint hash, pr_value *const *x) {
    size_t slot = probe(index, first_slot(index, hash), hash);
    while (index->slots[slot].row && !is_row(index->frame, index->slots[slot].row - 1, x)) {
        slot = probe(index, slot_after(index, slot), hash);
    }
    if (!index->slots[slot].row) {
        index->slots[slot] = (pr_frame_slot){hash, (guint)pr_table_add_row(index->frame, x) + 1};
    }
    return index->slots[slot].row - 1;
}

/* The x values of the row that most likely has this hash, or NULL. */
static pr_value *const *likely_x(const pr_frame_index *index, guint hash) {
    guint row = index->slots[probe(index, first_slot(index, hash), hash)].row;
    return row ? pr_table_x(index->frame, row - 1) : NULL;
}

/* Each of `places` is its row's hash until it is placed. */
static void place_rows(pr_frame_index *index, const reader *from, guint *places) {
    size_t count = from->table->row_count;
    for (size_t row = 0; row < count; row++) {
        places[row] = hash_row(from, row);
    }
    for (size_t row = 0; row < count; row++) {
        if (row + (size_t)3 * AHEAD < count) {
            __builtin_prefetch(&index->slots[first_slot(index, places[row + (size_t)3 * AHEAD])]);
            __builtin_prefetch(likely_x(index, places[row + (size_t)2 * AHEAD]));
            pr_value *const *x = likely_x(index, places[row + AHEAD]);
            __builtin_prefetch(x ? *x : NULL);
        }
        places[row] = place_row(index, places[row], read_row(from, row));
    }
}

guint *pr_frame_index_place(pr_frame_index *index, const pr_table *table) {
    size_t width = index->frame->x_count;
    g_autofree int *columns = g_new(int, width);
    g_autofree pr_value **x = g_new(pr_value *, width);
    g_autoptr(pr_value) blank = pr_value_text("");
    for (size_t i = 0; i < width; i++) {
        const pr_value *argument = pr_map_get(table->args, index->frame->x_names[i]);
        columns[i] = pr_table_find_x(table, index->frame->x_names[i]);
        x[i] = argument ? (pr_value *)argument : blank;
    }
    make_room(index, table->row_count);
    guint *places = g_new(guint, table->row_count);
    place_rows(index, &(reader){table, columns, x, width}, places);
    return places;
}
