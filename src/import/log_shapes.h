/* How each tool's text is laid out, as far as is needed to find its runs. For this folder only. */
#ifndef PR_IMPORT_LOG_SHAPES_H
#define PR_IMPORT_LOG_SHAPES_H

#include <glib.h>
#include <stdbool.h>

enum { PR_MOST_BANNER_FACTS = 3 };

/* Regular expressions for a line. NULL matches none. */
typedef struct {
    const char *banner; /* may be the first of a run */
    const char *header; /* the same, and the rows cannot be read without it */
    const char *row;
    const char *own;                         /* the tool's other lines, which are no titles */
    const char *facts[PR_MOST_BANNER_FACTS]; /* of the machine; the first group is the fact */
    bool has_headings;                       /* "## NAME" above "### [0]" is the tool's */
    const char *alike;                       /* what becomes of runs that nothing tells apart */
} pr_log_shape;

extern const pr_log_shape pr_ncu_shape, pr_nvbench_shape, pr_nccl_shape, pr_jmh_shape,
    pr_gbench_shape, pr_go_shape, pr_cargo_shape, pr_catch2_shape;

#endif
