/* Charts that only stand beside a table's results, such as temperatures and speed-ups. */
#ifndef PR_DIFF_ASIDES_H
#define PR_DIFF_ASIDES_H

#include "diff/match.h"

/* True if the table is marked as one. A column such as `e2e_s` may be marked too, for want of a
 * known quantity, but is likely a time, and so is judged. */
bool pr_stands_aside(const pr_table *table);

/* Takes such charts out of `matches`, with a note on those that changed. One stays if a side lacks
 * it, or if `only` asks for it: by its name, or by a glob that matches no other kind of chart. */
void pr_asides_leave_out(GPtrArray *matches, const char *const *only, GPtrArray *notes);

#endif
