/* Charts from a tool that lists named results with parameters. For this folder only.
 *
 * Parameters that are numbers are the x, and the others name the lines:
 *
 *     Parameters          Chart                 Line                 x
 *     no numbers          GROUP                 one                  NAME/VALUE
 *     numbers             GROUP-by-KEY          NAME                 the numbers
 *     numbers and others  GROUP.NAME-by-KEY     the others' values   the numbers
 *
 * So a result's place does not depend on its neighbours, and `diff` finds it when they change. */
#ifndef PR_IMPORT_LISTING_H
#define PR_IMPORT_LISTING_H

#include "import/listing_measures.h"
#include "sheet/input_file.h"

#define PR_NUMBERED_NOTE                                                                           \
    "some benchmarks have one name; they are numbered in the file's order, as in 'sort #2'"

enum { PR_MOST_RESULTS = 1000000, PR_MOST_LISTED_CHARTS = 10000 };

/* Fails if a file has more than PR_MOST_RESULTS. */
bool pr_check_result_count(size_t count, const pr_input_file *input, GError **error);

typedef struct pr_listing pr_listing;

/* Results of one chart are converted to the first one's unit. */
typedef struct {
    const char *name;
    double scale; /* of one of these in any base unit, such as seconds */
    pr_better better;
} pr_listed_unit;

typedef struct {
    const char *group;    /* a class, package or file; may be empty */
    const char *scope;    /* tells groups of one name apart; may be NULL */
    const char *name;     /* within the group */
    const pr_map *params; /* of text; may be NULL */
    const char *quantity; /* ends the chart's name; NULL for a call's time */
    pr_listed_unit unit;
    double step; /* the unit of the last digit that was printed; 0 when exact */
    pr_point point;
} pr_listed;

typedef struct {
    const char *x_name;   /* of the x that holds names; "benchmark" if NULL */
    bool has_repetitions; /* else results that are alike are numbered: "sort", "sort #2" */
    bool has_plain_line;  /* a chart's only line is not named for the quantity */
    bool chooses_unit;    /* the tool has one unit for all times, which may not suit them */
} pr_listing_rules;

pr_listing *pr_listing_new(pr_input_file *input, pr_listing_rules rules);
void pr_listing_free(pr_listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_listing, pr_listing_free)

/* A table whose x label, date and provenance every chart gets. */
pr_table *pr_listing_model(pr_listing *listing);

/* Copies the result, and takes its point. */
void pr_listing_add(pr_listing *listing, const pr_listed *result);

/* Gives a point that has a figure the reading; `error` is half of its band, or NaN. */
void pr_listing_add_reading(pr_listing *listing, pr_point *point, const pr_listed_measure *measure,
                            double value, double error);

/* Appends the charts to the input file's tables. */
bool pr_listing_finish(pr_listing *listing, GError **error);

/* ns, us, ms or s, in any spelling; its name is NULL for anything else. */
pr_listed_unit pr_listed_time_unit(const char *name);

/* Sets a parameter to a copy of `value`. Those past 64 are left out, as a map is searched linearly.
 */
void pr_listed_set_param(pr_map *params, const char *key, const char *value);

#endif
