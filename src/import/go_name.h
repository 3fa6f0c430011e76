/* The names of Go's benchmarks, such as BenchmarkSum/kind=float/size=64-8. For go.c only.
 *
 * The ending is GOMAXPROCS, and is left off where that is 1, so only the whole file shows whether
 * the end of SHA-256 is one. */
#ifndef PR_IMPORT_GO_NAME_H
#define PR_IMPORT_GO_NAME_H

#include "import/listing.h"

typedef struct pr_go_names pr_go_names;

pr_go_names *pr_go_names_new(void);
void pr_go_names_free(pr_go_names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_go_names, pr_go_names_free)

bool pr_go_is_name(const char *word);

/* Record the names that start results, and those that failed, before asking anything. */
void pr_go_names_add(pr_go_names *names, const char *name);
void pr_go_names_add_failure(pr_go_names *names, const char *name);

/* True if the name ends as those of the file's results do. */
bool pr_go_names_has_ending(pr_go_names *names, const char *name);
/* Go also reports as failed each benchmark above the one that failed. */
bool pr_go_names_has_failed_child(const pr_go_names *names, const char *name);

/* Adds a result under the group, name and parameters that its name gives. Takes its point. */
void pr_go_list(pr_go_names *names, pr_listing *listing, const char *package, const char *name,
                pr_listed result);

#endif
