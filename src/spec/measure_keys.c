#include "spec/measure_keys.h"

#include "results/profile_measures.h"

typedef struct {
    const char *name, *unit, *metric;
    unsigned better;
    bool optional, follows_y, exact;
} written;

const char *const pr_better_choices[] = {"higher", "lower", NULL};

const pr_key pr_measure_keys[] = {
    {"name", pr_read_text, .offset = offsetof(written, name)},
    {.name = "y"},
    {"metric", pr_read_text, .offset = offsetof(written, metric)},
    {"unit", pr_read_text, .offset = offsetof(written, unit)},
    {"better", pr_read_choice, offsetof(written, better), .choices = pr_better_choices},
    {"optional", pr_read_bool, .offset = offsetof(written, optional)},
    {"follows_y", pr_read_bool, .offset = offsetof(written, follows_y)},
    {"exact", pr_read_bool, .offset = offsetof(written, exact)},
    {0},
};

pr_planned_measure *pr_planned_value_new(const char *name, pr_origin origin) {
    pr_planned_measure *planned = g_new(pr_planned_measure, 1);
    *planned = (pr_planned_measure){.measure = pr_measure_new(name),
                                    .kind = g_str_equal(name, PR_SPEEDUP)  ? PR_MEASURE_SPEEDUP
                                            : pr_measure_is_built_in(name) ? PR_MEASURE_TAKEN
                                                                           : PR_MEASURE_REPORTED,
                                    .origin = origin};
    return planned;
}

static pr_planned_measure *new_profiled(const char *name, const char *metric, pr_origin origin) {
    pr_planned_measure *planned = g_new(pr_planned_measure, 1);
    *planned = (pr_planned_measure){.measure = pr_profile_measure_new(name, metric),
                                    .kind = PR_MEASURE_PROFILED,
                                    .origin = origin,
                                    .metric = g_strdup(metric)};
    return planned;
}

pr_planned_measure *pr_planned_measure_new(const char *name, pr_origin origin) {
    if (pr_measure_is_metric(name)) {
        return new_profiled(name, name, origin);
    }
    return pr_profile_measure_find(name) ? new_profiled(name, NULL, origin)
                                         : pr_planned_value_new(name, origin);
}

void pr_planned_measure_free(pr_planned_measure *planned) {
    if (planned) {
        pr_measure_free(planned->measure);
        g_free(planned->metric);
        g_strfreev(planned->inputs);
        g_strfreev(planned->needs);
        g_free(planned);
    }
}

static bool read_written(const pr_reader *reader, const pr_node *node, written *given,
                         GError **error) {
    if (node->kind == PR_NODE_SCALAR) {
        return pr_read_text(reader, NULL, node, (void *)&given->name, error);
    }
    if (node->kind != PR_NODE_MAP) {
        return pr_reader_expected(
            node, "a measure's name, or a map such as {name: rate, y: n / seconds}", NULL, error);
    }
    return pr_keys_read(reader, node, pr_measure_keys, given, error);
}

static bool apply_reported_keys(pr_planned_measure *planned, const pr_node *node,
                                const written *given, GError **error) {
    const pr_node *follows_y = pr_key_value(node, "follows_y");
    const pr_node *exact = pr_key_value(node, "exact");
    if ((follows_y || exact) && planned->kind != PR_MEASURE_REPORTED) {
        return pr_fail_at(error, (exact ? exact : follows_y)->origin,
                          "'%s' describes a value that the workload reports, and %s is not one; "
                          "remove the key",
                          exact ? "exact" : "follows_y", planned->measure->name);
    }
    if (exact && given->follows_y) {
        return pr_fail_at(error, exact->origin,
                          "a value that follows y is as exact as y is; remove 'exact'");
    }
    planned->follows_y = given->follows_y;
    if (exact) {
        planned->measure->exactness = given->exact ? PR_EXACT : PR_INEXACT;
    }
    return true;
}

static bool apply_keys(pr_planned_measure *planned, const pr_node *node, const written *given,
                       GError **error) {
    pr_measure *measure = planned->measure;
    bool is_built_in = pr_measure_is_built_in(measure->name);
    planned->optional = given->optional;
    planned->y = pr_key_value(node, "y");
    if (planned->y && is_built_in) {
        return pr_fail_at(error, planned->y->origin,
                          "%s is a measure of perf_report's own; remove y, or choose another name",
                          measure->name);
    }
    if (planned->y && planned->y->kind != PR_NODE_SCALAR) {
        return pr_reader_expected(planned->y, "an expression", NULL, error);
    }
    planned->kind = planned->y ? PR_MEASURE_EXPRESSION : planned->kind;
    if (!apply_reported_keys(planned, node, given, error)) {
        return false;
    }
    const pr_node *better = pr_key_value(node, "better");
    pr_better direction = better ? PR_BETTER_HIGHER + given->better : measure->better;
    if (better && is_built_in && direction != measure->better) {
        return pr_fail_at(error, better->origin, "%s is better when it is %s; remove 'better'",
                          measure->name, pr_better_name(measure->better));
    }
    measure->better = direction;
    if (!given->unit) {
        return true;
    }
    bool is_set = planned->kind == PR_MEASURE_PROFILED && !planned->metric
                      ? pr_measure_set_chart_unit(measure, given->unit, error)
                      : pr_measure_set_unit(measure, given->unit, error);
    return is_set || pr_locate(error, pr_node_get(node, "unit")->origin);
}

static bool check_metric(const pr_node *node, const written *given, GError **error) {
    pr_origin origin = pr_node_get(node, "metric")->origin;
    if (!pr_measure_is_metric(given->metric)) {
        return pr_fail_at(error, origin,
                          "'%.80s' is not the whole name of a metric of CUPTI's, as "
                          "dram__bytes_read.sum is",
                          given->metric);
    }
    if (pr_key_value(node, "y")) {
        return pr_fail_at(error, origin, "a measure is a metric or an expression; remove one");
    }
    return !pr_measure_is_built_in(given->name) ||
           pr_fail_at(error, origin, "%s is a measure of perf_report's own; choose another name",
                      given->name);
}

/* The names of a profile's measures are common words, so an entry that says how its value comes
 * about may use one for that. */
static pr_planned_measure *new_written(const pr_node *node, const written *given) {
    if (given->metric) {
        return new_profiled(given->name, given->metric, node->origin);
    }
    bool is_users_own =
        pr_key_value(node, "y") || pr_key_value(node, "exact") || pr_key_value(node, "follows_y");
    return is_users_own ? pr_planned_value_new(given->name, node->origin)
                        : pr_planned_measure_new(given->name, node->origin);
}

pr_planned_measure *pr_planned_measure_read(const pr_reader *reader, const pr_node *node,
                                            GError **error) {
    written given = {0};
    if (!read_written(reader, node, &given, error)) {
        return NULL;
    }
    if (!given.name) {
        pr_fail_at(error, node->origin,
                   "the measure needs a name, as in {name: rate, y: n / seconds}");
        return NULL;
    }
    if (!pr_measure_check_name(given.name, error)) {
        pr_locate(error, node->origin);
        return NULL;
    }
    if (given.metric && !check_metric(node, &given, error)) {
        return NULL;
    }
    g_autoptr(pr_planned_measure) planned = new_written(node, &given);
    return apply_keys(planned, node, &given, error) ? g_steal_pointer(&planned) : NULL;
}
