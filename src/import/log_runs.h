/* The separate runs in one log or Markdown page, and what tells them apart. For this folder only.
 */
#ifndef PR_IMPORT_LOG_RUNS_H
#define PR_IMPORT_LOG_RUNS_H

#include "import/log_shapes.h"

/* A run's words are the titles above it, the most telling first, and then its banner's facts. */
enum {
    PR_RUN_HEADING,
    PR_RUN_UPPER_HEADINGS,
    PR_RUN_MARKED_CAPTION,
    PR_RUN_PLAIN_CAPTION,
    PR_RUN_COMMAND,
    PR_RUN_TITLES,
    PR_RUN_WORDS = PR_RUN_TITLES + PR_MOST_BANNER_FACTS
};

typedef struct {
    const char *start; /* in the text; it ends where the next run starts */
    int line;
    char *header; /* the one that its rows share with an earlier run, or NULL */
    char **words; /* PR_RUN_WORDS of them, empty where it has none, and then NULL */
} pr_log_run;

/* An array of pr_log_run that covers the whole text. It has at least one. */
GArray *pr_log_runs_find(const char *text, const pr_log_shape *shape);

#endif
