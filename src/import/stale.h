/* A folder's NAME.json stands for NAME.csv too, until another program writes that CSV anew. For
 * this folder only. */
#ifndef PR_IMPORT_STALE_H
#define PR_IMPORT_STALE_H

#include "sheet/input_file.h"

/* True if the CSV has other figures than `record`, which was read from `json`, and is the newer
 * file. Either way, a disagreement gets a note. */
bool pr_csv_supersedes(const char *csv, const char *json, const pr_table *record, GPtrArray *notes);

#endif
