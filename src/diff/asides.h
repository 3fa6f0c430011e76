/* Charts that only stand beside a table's results, such as temperatures and speed-ups. */
#ifndef PR_DIFF_ASIDES_H
#define PR_DIFF_ASIDES_H

#include "diff/match.h"

/* Takes such charts out of `matches`, with a note on those that changed. One stays if a side lacks
 * it, or if `only` asks for it: by its name, or by a glob that matches no other kind of chart.
 * One in which a point has failed stays for such points alone. */
void pr_asides_leave_out(GPtrArray *matches, const char *const *only, GPtrArray *notes);

#endif
