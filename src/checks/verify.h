/* Holds the reference line's outputs, and judges a line's by them. */
#ifndef PR_CHECKS_VERIFY_H
#define PR_CHECKS_VERIFY_H

#include "checks/comparable.h"
#include "workload/instance.h"

/* The byte that a line's outputs are set to before its call: as elements, a large positive number
 * for the reference and large negative ones for the others. */
unsigned char pr_verify_poison(bool is_reference, size_t line);

/* An array of the pr_output of each buffer or value that is compared, after a call. */
GArray *pr_outputs_list(const pr_instance *instance, unsigned char poison);

/* The outputs of a call that has just finished. */
typedef struct {
    const pr_instance *instance;
    unsigned char poison;
    uint64_t checksum; /* of their names, layouts and bytes */
} pr_outputs;

bool pr_outputs_take(const pr_instance *instance, unsigned char poison, pr_outputs *outputs,
                     GError **error);

/* The reference's outputs for each set of data, in the host's memory. Its case must outlive them.
 */
typedef struct pr_answers pr_answers;
pr_answers *pr_answers_new(const pr_case *reference);
void pr_answers_free(pr_answers *answers); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_answers, pr_answers_free)

/* Keeps the reference's outputs, for the first data before the new. */
bool pr_answers_add(pr_answers *answers, pr_data_set data, const pr_outputs *outputs,
                    GError **error);

/* True if they are the same for both sets of data. */
bool pr_answers_ignore_data(const pr_answers *answers);

/* True if a line that wrote only zeros or NaN on the first data would pass. */
bool pr_answers_prove_nothing(const pr_answers *answers, const pr_case *test_case);

typedef struct {
    char *mismatch;       /* NULL if the outputs pass; else how many differ, and the worst */
    bool has_unwritten;   /* elements that the reference wrote */
    bool has_idle_output; /* one that neither the line nor the reference writes at all */
    bool is_doubtful;     /* they differ, but the answers may be only rounding error */
    bool is_kept;         /* on new data, an output is bit for bit what it was on the first */
} pr_judgement;

void pr_judgement_clear(pr_judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_judgement, pr_judgement_clear)

bool pr_answers_judge(pr_answers *answers, pr_data_set data, const pr_outputs *outputs,
                      pr_judgement *judgement, GError **error);

#endif
