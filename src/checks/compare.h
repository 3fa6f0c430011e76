/* Compares an output with the reference's, element by element. */
#ifndef PR_CHECKS_COMPARE_H
#define PR_CHECKS_COMPARE_H

#include "checks/tolerance.h"

typedef struct {
    int64_t differing;
    int64_t unwritten; /* of those, left unwritten where the reference wrote */
    int64_t idle;      /* of those, written by neither */
    int64_t worst;     /* its index */
    double excess;     /* how far it lies outside the tolerance */
    pr_element_value worst_own, worst_wanted;
} pr_differences;

/* `wanted` is kept. */
bool pr_differences_find(pr_output *own, const pr_output *wanted, pr_tolerance tolerance,
                         pr_differences *found, GError **error);

/* The number of elements that `verify.matched` lets differ. */
int64_t pr_most_differing(const pr_pairing *pairing);
bool pr_differences_pass(const pr_differences *found, const pr_pairing *pairing,
                         pr_tolerance tolerance);

/* Finds whether the two rise and fall together, which two rounding errors would not. */
bool pr_outputs_correlate(pr_output *own, const pr_output *wanted, bool *are_alike, GError **error);

/* Says how many elements differ, and gives the worst. */
void pr_differences_describe(const pr_differences *found, const pr_pairing *pairing,
                             pr_tolerance tolerance, GString *out);

#endif
