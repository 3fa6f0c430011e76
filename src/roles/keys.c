#include "roles/keys.h"

#include <string.h>

pr_row_keys pr_row_keys_new(const pr_sheet *sheet) {
    return (pr_row_keys){sheet->row_count, g_new0(guint64, sheet->row_count), 1};
}

void pr_row_keys_clear(pr_row_keys *keys) {
    g_free(keys->hashes);
}

static guint64 mix(guint64 hash) {
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 29) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32;
}

/* 4096 and 4096.0 are one value. */
static guint64 hash_cell(const pr_sheet_column *column, size_t row) {
    const char *cell = pr_column_cell(column, row);
    guint64 hash = mix(column->index + 1);
    pr_digits digits;
    if (!column->keeps_spelling && pr_digits_parse(cell, &digits)) {
        guint64 bits = 0;
        memcpy(&bits, &digits.number, sizeof bits);
        return mix(hash ^ mix(bits));
    }
    for (; *cell; cell++) {
        hash = mix(hash + (guchar)*cell);
    }
    return mix(hash + 1);
}

void pr_row_keys_add(pr_row_keys *keys, const pr_sheet_column *column) {
    for (size_t row = 0; row < keys->row_count; row++) {
        keys->hashes[row] += hash_cell(column, row);
    }
    keys->count = keys->count == keys->row_count ? keys->count : 0;
}

void pr_row_keys_remove(pr_row_keys *keys, const pr_sheet_column *column) {
    for (size_t row = 0; row < keys->row_count; row++) {
        keys->hashes[row] -= hash_cell(column, row);
    }
    keys->count = 0;
}

size_t pr_row_keys_count(pr_row_keys *keys) {
    if (!keys->count) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (size_t row = 0; row < keys->row_count; row++) {
            g_hash_table_add(seen, GSIZE_TO_POINTER(keys->hashes[row]));
        }
        keys->count = g_hash_table_size(seen);
    }
    return keys->count;
}

bool pr_row_keys_are_unique(pr_row_keys *keys) {
    return pr_row_keys_count(keys) == keys->row_count;
}

bool pr_row_keys_gain(pr_row_keys *keys, const pr_sheet_column *column) {
    if (pr_row_keys_are_unique(keys)) {
        return false;
    }
    size_t earlier = 0;
    size_t later = 0;
    pr_row_keys_find_clash(keys, column, &earlier, &later);
    return later > 0;
}

void pr_row_keys_find_clash(const pr_row_keys *keys, const pr_sheet_column *column, size_t *earlier,
                            size_t *later) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; row < keys->row_count; row++) {
        void *key = GSIZE_TO_POINTER(keys->hashes[row]);
        void *first = NULL;
        if (!g_hash_table_lookup_extended(firsts, key, NULL, &first)) {
            g_hash_table_insert(firsts, key, GSIZE_TO_POINTER(row));
        } else if (hash_cell(column, GPOINTER_TO_SIZE(first)) != hash_cell(column, row)) {
            *earlier = GPOINTER_TO_SIZE(first);
            *later = row;
            return;
        }
    }
}
