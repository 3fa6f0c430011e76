/* A tool's text that may hold several runs. For this folder only. */
#ifndef PR_IMPORT_LOG_READ_H
#define PR_IMPORT_LOG_READ_H

#include "import/log_shapes.h"
#include "sheet/input_file.h"

typedef struct {
    bool (*is)(const char *text);
    bool (*read)(const char *text, pr_input_file *input, GError **error);
    const pr_log_shape *shape;
} pr_log_reader;

/* Where runs with different titles or machines have a result in common, each gets its own charts,
 * named by what tells it apart. Otherwise the text is read as a whole. */
bool pr_log_read(const char *text, const pr_log_reader *reader, pr_input_file *input,
                 GError **error);

#endif
