/* The log above nvbench's tables. It alone says which columns are axes, and which states were
 * skipped. For this folder only. */
#ifndef PR_IMPORT_NVBENCH_LOG_H
#define PR_IMPORT_NVBENCH_LOG_H

#include "import/text_lines.h"

typedef struct {
    char *settings; /* " Device=0 T=F32 Elements=2^20" */
    char *reason;   /* why it was skipped; NULL if it ran */
} pr_nvbench_run;

typedef struct {
    GHashTable *runs; /* for each benchmark's name, an array of pr_nvbench_run */
    pr_nvbench_run *last;
} pr_nvbench_log;

pr_nvbench_log pr_nvbench_log_new(void);
void pr_nvbench_log_clear(pr_nvbench_log *log);

/* Takes in a line, if it is one of the log's. */
void pr_nvbench_log_read(pr_nvbench_log *log, const pr_text_lines *line);

/* A copy of the run's value for `name`, or NULL. `next` is the name after it; NULL for the last. */
char *pr_nvbench_run_value(const pr_nvbench_run *run, const char *name, const char *next);

#endif
