/* Telling versions, hashes and names from numbers: 1.10 follows 1.9, and 12e4567 is a commit. */
#ifndef PR_SHEET_SPELT_H
#define PR_SHEET_SPELT_H

#include "sheet/sheet.h"

/* True if these values of the column or parameter `name` would lose their spelling, their identity
 * or their order as numbers, and so are all text. */
bool pr_cells_keep_spelling(const char *name, const char *const *cells, size_t count);
/* The same for a sheet's column. */
bool pr_column_keeps_spelling(const pr_sheet *sheet, size_t column);

#endif
