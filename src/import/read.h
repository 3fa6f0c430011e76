/* Results files, ours and other tools', recognised by their content. */
#ifndef PR_IMPORT_READ_H
#define PR_IMPORT_READ_H

#include "sheet/input_file.h"

/* Reads a file, or each chart of a folder (its JSON, else its CSV; the CSVs of a record's
 * measures and samples are no charts), and appends the tables to `tables`. Remarks for the user,
 * such as which columns were taken as x, go to `notes` as owned strings; it may be NULL, as may
 * `options`. A table is named after its file's stem, unless the file names its charts, as our JSON
 * and most tools' files do. */
bool pr_read(const char *path, const pr_read_options *options, GPtrArray *tables, GPtrArray *notes,
             GError **error);

/* The same for a file's bytes. `path` names the charts and the place in messages, and is not
 * opened. On failure nothing is appended to `tables`. */
bool pr_read_bytes(const char *bytes, size_t size, const char *path, const pr_read_options *options,
                   GPtrArray *tables, GPtrArray *notes, GError **error);

/* pr_read in its two steps, for a caller that needs to know where tables came from. The first also
 * appends each table's file to `paths`, as an owned string. The second adds the file's stem to
 * names that tables of different files share. */
bool pr_read_each(const char *path, const pr_read_options *options, GPtrArray *tables,
                  GPtrArray *paths, GPtrArray *notes, GError **error);
void pr_read_name_apart(GPtrArray *tables, const GPtrArray *paths);

#endif
