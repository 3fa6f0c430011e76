/* What the name of a column that holds no results suggests that it is for. The cells must agree
 * before a hint decides anything. */
#ifndef PR_ROLES_HINT_H
#define PR_ROLES_HINT_H

#include "roles/words.h"

typedef enum {
    PR_HINT_NONE,
    PR_HINT_SETTING, /* size, num_warps */
    PR_HINT_LINE,    /* provider, backend */
    PR_HINT_METRIC,  /* says what the value beside it measures */
    PR_HINT_UNIT,
    PR_HINT_STATUS,
    PR_HINT_OUTCOME, /* generated_tokens: came out of the run */
    /* The rest are seldom needed to tell rows apart. */
    PR_HINT_REMARK,     /* tag, commit, command */
    PR_HINT_ID,         /* kernel_id */
    PR_HINT_INDEX,      /* index, # */
    PR_HINT_DATE,       /* timestamp */
    PR_HINT_REPETITION, /* run, trial: counts up */
    PR_HINT_SAMPLES,    /* runs, iterations: how many there were */
} pr_hint;

/* `words` are the header's, without statistic and unit. */
pr_hint pr_hint_of(const char *header, const pr_words *words);

static inline bool pr_hint_is_aside(pr_hint hint) {
    return hint >= PR_HINT_REMARK;
}

#endif
