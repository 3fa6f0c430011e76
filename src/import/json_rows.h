/* JSON that is a plain table: an object for each row, one on each line or all in a list. The keys
 * of an object within a row are columns too, named as in "latency.mean". */
#ifndef PR_IMPORT_JSON_ROWS_H
#define PR_IMPORT_JSON_ROWS_H

#include "record/json_in.h"

/* True if a line is a whole object, and another follows. A program's other output may come first.
 */
bool pr_json_lines_is(const char *text);
bool pr_json_lines_read(const char *text, pr_input_file *input, GError **error);

/* True for a list of objects, for objects by their names, and for an object with one of those. Try
 * the tools' formats first.
 */
bool pr_json_rows_is(const json_t *root);
/* Unless options name its columns, one must be named for a quantity. Any failure is
 * PR_ERROR_MISSING, since a folder of results may hold other JSON too. */
bool pr_json_rows_read(const json_t *root, pr_input_file *input, GError **error);

#endif
