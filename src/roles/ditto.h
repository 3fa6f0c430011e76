/* Cells that were left empty to mean "as above", as merged cells are saved. For this folder only.
 */
#ifndef PR_ROLES_DITTO_H
#define PR_ROLES_DITTO_H

#include "roles/keys.h"

/* Fills in the empty cells of the first columns, if rows are alike without that and none is after
 * it. `keys` has the columns that tell rows apart, and follows any change. */
void pr_roles_find_dittos(const pr_roles *roles, pr_row_keys *keys);

#endif
