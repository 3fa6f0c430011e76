/* The launches in Nsight Compute's CSV, with their metrics. For ncu.c only. */
#ifndef PR_IMPORT_NCU_LAUNCHES_H
#define PR_IMPORT_NCU_LAUNCHES_H

#include "sheet/input_file.h"

typedef struct {
    const char *name;
    const char *unit; /* as written, such as "usecond" */
    double value;
    double step; /* the unit of its last digit */
} pr_ncu_metric;

typedef struct {
    const char *kernel;
    const char *grid, *block; /* empty where the file lacks them */
    GArray *metrics;          /* pr_ncu_metric: those that are numbers */
} pr_ncu_launch;

typedef struct {
    char *text; /* which all the names point into */
    GPtrArray *all;
} pr_ncu_launches;

/* Where the header's line starts, after what ncu and the program printed; NULL if there is none. */
const char *pr_ncu_find_header(const char *text);

/* Clear `launches` whether or not it succeeds. */
bool pr_ncu_launches_read(pr_ncu_launches *launches, const char *text, const pr_input_file *input,
                          GError **error);
void pr_ncu_launches_clear(pr_ncu_launches *launches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_ncu_launches, pr_ncu_launches_clear)

#endif
