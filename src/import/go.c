#include "import/go.h"

#include "import/go_name.h"
#include "import/listing.h"
#include "import/text_lines.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

typedef struct {
    pr_listing *listing;
    pr_go_names *names;
    GHashTable *directions; /* pr_better by unit, as the file declares them */
    char *package;
    char *waiting;    /* the benchmark whose name has been printed, and not yet its figures */
    bool has_printed; /* something followed that name on its line */
} reading;

/* Finds the count of iterations on a line that has figures. What a benchmark prints comes
 * between its name and that count. */
static bool find_figures(const pr_text_lines *line, size_t *start) {
    int time = pr_text_lines_find(line, "ns/op");
    bool is_named = line->count > 0 && pr_go_is_name(line->words[0]);
    *start = is_named || time < 2 ? 1 : (size_t)time - 2;
    if (is_named && time > 3 && isnan(pr_word_number(line->words[2]))) {
        *start = (size_t)time - 2;
    }
    if ((!is_named && time < 2) || line->count < *start + 3 ||
        !pr_word_is_count(line->words[*start])) {
        return false;
    }
    const char *unit = line->words[*start + 2];
    return !isnan(pr_word_number(line->words[*start + 1])) && isnan(pr_word_number(unit));
}

/* A space comes before the unit, where a table would have a tab. */
static bool is_result(const pr_text_lines *line) {
    size_t start = 0;
    return pr_go_is_name(line->words[0]) && find_figures(line, &start) &&
           pr_text_lines_from(line, start + 2)[-1] == ' ';
}

/* The name after "--- FAIL:", or NULL. */
static const char *failed_name(const pr_text_lines *line) {
    int place = pr_text_lines_find(line, "FAIL:");
    const char *name = place > 0 ? line->words[place + 1] : NULL;
    return name && g_str_has_suffix(line->words[place - 1], "---") && pr_go_is_name(name) ? name
                                                                                          : NULL;
}

static bool is_go_line(const pr_text_lines *line) {
    return is_result(line) || failed_name(line);
}

bool pr_go_is(const char *text) {
    return pr_text_find_line(text, "Benchmark", is_go_line) != NULL;
}

static void declare_unit(reading *from, const pr_text_lines *line) {
    pr_better better = PR_BETTER_UNKNOWN;
    for (size_t i = 2; i < line->count; i++) {
        if (g_str_has_prefix(line->words[i], "better=") &&
            pr_better_parse(line->words[i] + strlen("better="), &better)) {
            g_hash_table_insert(from->directions, g_strdup(line->words[1]),
                                GINT_TO_POINTER(better));
        }
    }
}

/* Go prints a tab after the name, and then runs the benchmark. Other text may start with a name
 * too. */
static bool starts_result(const pr_text_lines *line) {
    size_t start = 0;
    return line->count > 1 && pr_go_is_name(line->words[0]) &&
           (strchr(line->text, '\t') || find_figures(line, &start));
}

/* What applies to lines above it too: the names' endings, and the units' directions. */
static void survey(reading *from, const char *text) {
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        if (starts_result(&line)) {
            pr_go_names_add(from->names, line.words[0]);
        } else if (line.count > 2 && g_str_equal(line.words[0], "Unit")) {
            declare_unit(from, &line);
        }
        if (failed_name(&line)) {
            pr_go_names_add_failure(from->names, failed_name(&line));
        }
    }
}

static pr_listed_measure measure_of(const reading *from, const char *unit) {
    static const struct {
        const char *unit;
        pr_listed_measure measure;
    } known[] = {
        {"MB/s", {"throughput", "MB/s", PR_BETTER_HIGHER, .follows_time = true}},
        {"B/op", {"allocated", "bytes", .better = PR_BETTER_LOWER}},
        {"allocs/op", {"allocations", "allocs/op", .better = PR_BETTER_LOWER}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(unit, known[i].unit)) {
            return known[i].measure;
        }
    }
    pr_better declared = (pr_better)GPOINTER_TO_INT(g_hash_table_lookup(from->directions, unit));
    return (pr_listed_measure){unit, unit, .better = declared ? declared : pr_label_better(unit)};
}

static void add_result(reading *from, const char *name, const pr_text_lines *line, size_t start) {
    int time = pr_text_lines_find(line, "ns/op");
    size_t main = time > (int)start + 1 ? (size_t)time - 1 : start + 1;
    pr_listed result = {.unit = pr_listed_time_unit("ns"),
                        .step = pr_word_step(line->words[main]),
                        .point = pr_pivot_mean_point(pr_word_number(line->words[main]), NAN)};
    if (!g_str_equal(line->words[main + 1], "ns/op")) {
        result.quantity = line->words[main + 1];
        result.unit =
            (pr_listed_unit){result.quantity, 1, measure_of(from, result.quantity).better};
    }
    for (size_t i = start + 1; i + 1 < line->count; i += 2) {
        if (i != main) {
            pr_listed_measure measure = measure_of(from, line->words[i + 1]);
            measure.follows_time &= !result.quantity;
            pr_listing_add_reading(from->listing, &result.point, &measure,
                                   pr_word_number(line->words[i]), NAN);
        }
    }
    pr_go_list(from->names, from->listing, from->package, name, result);
}

static void add_failure(reading *from, const char *name, const char *reason) {
    pr_listed result = {.unit = pr_listed_time_unit("ns"), .point = pr_point_empty(PR_FAILED)};
    pr_point_fail(&result.point, PR_FAILED, reason);
    pr_go_list(from->names, from->listing, from->package, name, result);
}

/* What a benchmark logged follows its failure, indented. */
static char *logged_reason(const pr_text_lines *failure) {
    g_auto(pr_text_lines) next = {.rest = failure->rest};
    bool is_logged = pr_text_lines_next(&next) && g_ascii_isspace(*next.text) && next.count > 0 &&
                     !failed_name(&next);
    return g_strdup(is_logged ? pr_text_lines_from(&next, 0) : "go test says FAIL");
}

static void stop_waiting(reading *from, const char *reason) {
    if (from->waiting && reason) {
        add_failure(from, from->waiting, reason);
    }
    g_clear_pointer(&from->waiting, g_free);
}

/* With -v, a name is also printed alone when its benchmark starts. */
static void give_up_waiting(reading *from) {
    stop_waiting(from, from->has_printed ? "it printed no result" : NULL);
}

static void read_line(reading *from, const pr_text_lines *line) {
    if (pr_go_is_name(line->words[0])) {
        give_up_waiting(from);
        from->waiting = g_strdup(line->words[0]);
        from->has_printed =
            starts_result(line) && pr_go_names_has_ending(from->names, from->waiting);
    }
    size_t start = 0;
    int panic = pr_text_lines_find(line, "panic:");
    if (failed_name(line)) {
        g_autofree char *reason = logged_reason(line);
        stop_waiting(from, NULL);
        if (!pr_go_names_has_failed_child(from->names, failed_name(line))) {
            add_failure(from, failed_name(line), reason);
        }
    } else if (from->waiting && find_figures(line, &start)) {
        add_result(from, from->waiting, line, start);
        stop_waiting(from, NULL);
    } else if (panic >= 0) {
        stop_waiting(from, pr_text_lines_from(line, (size_t)panic));
    } else if (pr_text_lines_find(line, "SKIP:") > 0) {
        stop_waiting(from, NULL);
    } else if (g_str_equal(line->words[0], "pkg:")) {
        give_up_waiting(from);
        g_free(from->package);
        from->package = pr_text_shorten(pr_text_lines_from(line, 1));
    } else if (g_str_equal(line->words[0], "cpu:")) {
        pr_map_set(pr_listing_model(from->listing)->machine, "cpu",
                   pr_value_text_take(pr_text_shorten(pr_text_lines_from(line, 1))));
    }
}

bool pr_go_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(pr_listing) listing =
        pr_listing_new(input, (pr_listing_rules){.has_repetitions = true, .chooses_unit = true});
    g_autoptr(pr_go_names) names = pr_go_names_new();
    g_autoptr(GHashTable) directions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reading from = {listing, names, directions, .package = g_strdup("")};
    survey(&from, text);
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        if (line.count > 1 && g_str_equal(line.words[0], "FAIL")) {
            pr_input_file_note(input,
                               "line %d: the package %s failed, so benchmarks may be missing",
                               line.number, line.words[1]);
        }
        if (line.count > 0) {
            read_line(&from, &line);
        }
    }
    give_up_waiting(&from);
    g_free(from.package);
    pr_input_file_role(input, "numbers in a name", PR_ROLE_X, "as in Sum/size=64");
    pr_input_file_role(input, "the rest of a name", PR_ROLE_LINE,
                       "or the row, if it has no numbers");
    pr_input_file_role(input, "ns/op", PR_ROLE_MEASURE, "the median of the repetitions");
    pr_input_file_role(input, "other units", PR_ROLE_MEASURE, "each with a chart of its own");
    return pr_listing_finish(listing, error);
}
