/* The keys of a workload, and which kinds take each. */
#ifndef PR_SPEC_WORKLOAD_KEYS_H
#define PR_SPEC_WORKLOAD_KEYS_H

#include "spec/keys.h"

/* Fills a pr_workload. */
extern const pr_key pr_workload_keys[];

/* The values of those keys that are read outside this table. Each list ends with NULL. */
extern const char *const pr_language_choices[];
extern const char *const pr_launch_choices[];
extern const char *const pr_builtin_choices[];
extern const char *const pr_layout_choices[];

#endif
