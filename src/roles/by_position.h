/* Where the x columns end in a table whose names say nothing, as Triton's do. They come first, so
 * this is a search for the first line. For this folder only. */
#ifndef PR_ROLES_BY_POSITION_H
#define PR_ROLES_BY_POSITION_H

#include "roles/keys.h"

typedef enum { PR_IS_FIGURES, PR_IS_SETTING, PR_IS_UNSURE } pr_column_verdict;

/* `columns` run from the first x to the last line. All before `index` are x columns, and `keys`
 * has them. `index` is neither the first nor the last. */
pr_column_verdict pr_judge_by_position(const GPtrArray *columns, guint index, pr_row_keys *keys);

#endif
