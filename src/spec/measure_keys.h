/* The `measures` key, as written. */
#ifndef PR_SPEC_MEASURE_KEYS_H
#define PR_SPEC_MEASURE_KEYS_H

#include "results/measure.h"
#include "spec/keys.h"

typedef enum {
    PR_MEASURE_TAKEN,    /* by this program: the times and peak_memory */
    PR_MEASURE_PROFILED, /* by this program: one of pr_profile_measures, or a metric of CUPTI's */
    PR_MEASURE_REPORTED, /* by the workload */
    PR_MEASURE_SPEEDUP,
    PR_MEASURE_EXPRESSION,
} pr_measure_kind;

/* One measure of a chart, and how its values come about. */
typedef struct {
    pr_measure *measure;
    pr_measure_kind kind;
    pr_origin origin;
    const pr_node *y; /* an expression's */
    char *metric;     /* CUPTI's name for it, or NULL */
    bool optional;    /* a line that cannot give it has a gap */
    bool follows_y;   /* the workload works it out from the main figure */

    /* The rest is filled in by pr_measure_plan_read. Both lists end with NULL. */
    char **inputs; /* the figures and measures that `y` names */
    char **needs;  /* the measures that must be taken or reported for it */
    bool needs_baseline;
} pr_planned_measure;

extern const pr_key pr_measure_keys[];

/* The values of `better`, from PR_BETTER_HIGHER on. */
extern const char *const pr_better_choices[];

/* A measure that is given by its name alone. */
pr_planned_measure *pr_planned_measure_new(const char *name, pr_origin origin);
/* The same for a value that the workload gives, whatever its name. */
pr_planned_measure *pr_planned_value_new(const char *name, pr_origin origin);
void pr_planned_measure_free(pr_planned_measure *planned); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_planned_measure, pr_planned_measure_free)

/* One entry of `measures`: a name, or a map. */
pr_planned_measure *pr_planned_measure_read(const pr_reader *reader, const pr_node *node,
                                            GError **error);

#endif
