/* The settings that a table starts with. They end at its anchor, the first column that is surely
 * measured, or sooner. For this folder only. */
#ifndef PR_ROLES_LEADING_H
#define PR_ROLES_LEADING_H

#include "roles/evidence.h"

/* Makes x columns of the first of `columns`, and gives how many. Fails with a question where the
 * evidence points both ways. */
bool pr_take_leading_settings(pr_measure_search *at, const GPtrArray *columns, guint *count,
                              GError **error);

#endif
