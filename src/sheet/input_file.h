/* One file while it is being read: its name, the user's options, and where results go. */
#ifndef PR_SHEET_INPUT_FILE_H
#define PR_SHEET_INPUT_FILE_H

#include "base/error.h"
#include "results/table.h"
#include "sheet/explanation.h"

/* --role COLUMN=ROLE */
typedef struct {
    char *column;
    pr_column_role role;
} pr_given_role;

/* All zero asks for nothing: every column is then recognised or refused. */
typedef struct {
    char **x;         /* --x: the x columns; ends with NULL */
    pr_better better; /* --better */
    char *line;       /* --line, --value, --band and --chart: a long table's columns */
    char *value;
    char **band;
    char **chart;
    GArray *roles;          /* pr_given_role; NULL for none */
    GPtrArray *explanation; /* NULL, or where the readers append pr_explained; borrowed */
    bool samples;           /* also read the samples that were kept beside a record */
} pr_read_options;

/* Lines and rows that seldom meet would make a huge table out of a small file. */
enum { PR_MOST_POINTS = 20000000, PR_MOST_COLUMNS = 10000 };

typedef struct {
    const char *path;
    const char *stem; /* the file's name without its extension, as UTF-8 */
    const pr_read_options *options;
    GPtrArray *tables;
    GPtrArray *notes;    /* may be NULL */
    bool has_directions; /* the reader has settled each table's, even as unknown */
    bool is_plain;       /* no tool's format was recognised */
} pr_input_file;

/* Leaves a remark for the user, with the file's name in front. */
void pr_input_file_note(const pr_input_file *input, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For `plot --explain`: names the file's format, as in "JMH's CSV"; and after that, says what a
 * column or a field was read as. `reason` is a few words, such as "the median, in seconds". */
void pr_input_file_format(const pr_input_file *input, const char *name);
void pr_input_file_role(const pr_input_file *input, const char *column, pr_column_role role,
                        const char *reason);

/* A line of the file, or with 0 the file as a whole. */
static inline pr_origin pr_input_file_at(const pr_input_file *input, int line) {
    return (pr_origin){input->path, line, 0};
}

/* Fails if `points` is beyond PR_MOST_POINTS. The error has no place in front. */
bool pr_check_point_count(size_t points, GError **error);

#endif
