/* plot --explain: what each column of each file was taken for, and the charts that result. */
#ifndef PR_CLI_PLOT_EXPLAIN_H
#define PR_CLI_PLOT_EXPLAIN_H

#include <glib.h>

/* `explanation` holds pr_explained. `tables` is NULL where the reading stopped with a question. */
void pr_plot_explain(const GPtrArray *explanation, const GPtrArray *tables);

#endif
