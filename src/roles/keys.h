/* How many of a table's rows a set of columns tells apart. Each row has the sum of its cells'
 * hashes, so that a column is added or removed in one pass. For this folder only. */
#ifndef PR_ROLES_KEYS_H
#define PR_ROLES_KEYS_H

#include "roles/column.h"

typedef struct {
    size_t row_count;
    guint64 *hashes;
    size_t count; /* 0 until it is asked for */
} pr_row_keys;

/* With no columns. */
pr_row_keys pr_row_keys_new(const pr_sheet *sheet);
void pr_row_keys_clear(pr_row_keys *keys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_row_keys, pr_row_keys_clear)

void pr_row_keys_add(pr_row_keys *keys, const pr_sheet_column *column);
void pr_row_keys_remove(pr_row_keys *keys, const pr_sheet_column *column);

size_t pr_row_keys_count(pr_row_keys *keys);
/* True if no two rows are alike. */
bool pr_row_keys_are_unique(pr_row_keys *keys);
/* True if the column would tell more rows apart. */
bool pr_row_keys_gain(pr_row_keys *keys, const pr_sheet_column *column);

/* Finds two rows that are alike but for this column, which must gain. */
void pr_row_keys_find_clash(const pr_row_keys *keys, const pr_sheet_column *column, size_t *earlier,
                            size_t *later);

#endif
