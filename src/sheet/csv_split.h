/* CSV text cut into records of cells, and the choice of the delimiter. The cells are
 * written over the text, so that a large file is held once. For this folder only. */
#ifndef PR_SHEET_CSV_SPLIT_H
#define PR_SHEET_CSV_SPLIT_H

#include "base/error.h"
#include <stdint.h>

typedef struct {
    uint32_t first;  /* the index of its first cell */
    uint32_t filled; /* cells up to the last that is not empty; at least 1 */
    uint32_t width;  /* cells, counting the empty ones at the end */
    int line;
} pr_csv_record;

typedef struct {
    char *text;      /* borrowed */
    size_t size;     /* of the cells in `text`, each of which ends with a NUL */
    GArray *cells;   /* uint32_t: where each cell starts in `text` */
    GArray *records; /* pr_csv_record; none for a line with only empty cells */
    char delimiter;
} pr_csv_records;

/* Cuts UTF-8 `text`, which has a NUL after its `size` bytes, at commas, semicolons, tabs or bars.
 * White space round a cell is dropped. Clear `records` whether or not it succeeds. */
bool pr_csv_records_cut(pr_csv_records *records, char *text, size_t size, const char *path,
                        GError **error);
void pr_csv_records_clear(pr_csv_records *records);

/* For the last pass over a large file: gives back the memory of the records before `index`, whose
 * cells are lost. So the text shrinks as its table grows. Call it for each record in turn. */
void pr_csv_records_drop(const pr_csv_records *records, size_t index);

static inline const pr_csv_record *pr_csv_records_at(const pr_csv_records *records, size_t index) {
    return &g_array_index(records->records, pr_csv_record, index);
}

/* Empty beyond the record's end. */
static inline char *pr_csv_records_cell(const pr_csv_records *records, const pr_csv_record *record,
                                        size_t column) {
    return column < record->filled
               ? records->text + g_array_index(records->cells, uint32_t, record->first + column)
               : "";
}

#endif
