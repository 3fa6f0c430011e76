/* Starts a program in a folder. GLib would fork, and every page of this process would then fault at
 * its next write, in a timed call. posix_spawn can change the folder only from glibc 2.29. */
#ifndef PR_BASE_SPAWN_H
#define PR_BASE_SPAWN_H

#include <sys/types.h>

enum { PR_DEV_NULL = -1 };

typedef struct {
    const char *folder;
    const char *program;      /* a path; PATH is not searched */
    const char *const *words; /* both lists end with NULL */
    char *const *environment;
    int streams[3]; /* its standard input, output and error: a descriptor, or PR_DEV_NULL */
    pid_t group;    /* if not 0, it joins this process group and starts with no signal ignored */
} pr_spawn_request;

/* Returns an errno value. After a failure there is no child to wait for. */
int pr_spawn(const pr_spawn_request *request, pid_t *child);

#endif
