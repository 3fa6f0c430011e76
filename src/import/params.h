/* Which parameters of a tool's results are an x, and whether their values are numbers. For this
 * folder only. */
#ifndef PR_IMPORT_PARAMS_H
#define PR_IMPORT_PARAMS_H

#include "base/map.h"

typedef struct pr_params pr_params;

pr_params *pr_params_new(void);
void pr_params_free(pr_params *params);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_params, pr_params_free)

/* Records a value of a group's parameter. The value must outlive `params`. Record them all before
 * asking about any. */
void pr_params_record(pr_params *params, const char *group, const char *key, const char *value);

/* True if at least half of the values start as numbers do: 64, 0.5, 4kB, 3.10. */
bool pr_params_is_x(pr_params *params, const char *group, const char *key);

/* One of the values as an x. Versions and hashes keep their spelling. */
pr_value *pr_params_x(pr_params *params, const char *group, const char *key, const char *value);

bool pr_starts_as_number(const char *text);

#endif
