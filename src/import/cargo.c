#include "import/cargo.h"

#include "import/listing.h"
#include "import/params.h"
#include "import/text_lines.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include "sheet/spelling.h"
#include <math.h>
#include <string.h>

/* test sort::small ... bench:   3,296 ns/iter (+/- 521) */
static bool is_harness_line(const pr_text_lines *line) {
    int mark = pr_text_lines_find(line, "bench:");
    return mark > 2 && g_str_equal(line->words[0], "test") && (size_t)mark + 2 < line->count &&
           g_str_equal(line->words[mark + 2], "ns/iter");
}

/* sort/small   time:   [1.2 µs 1.3 µs 1.5 µs]
 * A long name is on a line of its own, above. The change since the last run is in percent. */
static bool is_criterion_line(const pr_text_lines *line) {
    return line->count >= 7 && g_str_equal(line->words[line->count - 7], "time:") &&
           *line->words[line->count - 6] == '[' && g_str_has_suffix(line->text, "s]");
}

bool pr_cargo_is(const char *text) {
    return pr_text_find_line(text, "ns/iter", is_harness_line) != NULL ||
           pr_text_find_line(text, "time:", is_criterion_line) != NULL;
}

static double grouped_number(const char *word) {
    g_autofree char *plain = g_strndup(word, strcspn(word, ")"));
    if (!pr_spelling_fits(plain, '.')) {
        return NAN;
    }
    pr_spelling_make_plain(plain, '.');
    return pr_word_number(plain);
}

/* Criterion's names are "GROUP/FUNCTION/INPUT", and either of the last two may be missing. */
static void add_result(pr_listing *listing, const char *name, pr_point point, double step) {
    g_autoptr(pr_map) params = pr_map_new();
    g_autofree char *rest = g_strdup(name);
    char *last = strrchr(rest, '/');
    if (last && pr_starts_as_number(last + 1)) {
        pr_listed_set_param(params, "input", last + 1);
        *last = '\0';
    }
    char *function = params->count ? strchr(rest, '/') : NULL;
    if (function) {
        *function++ = '\0';
    }
    pr_listing_add(listing,
                   &(pr_listed){params->count ? rest : "", NULL, function ? function : rest, params,
                                NULL, pr_listed_time_unit("ns"), step, point});
}

/* The words from `first` to before `end`. */
static char *words_between(const pr_text_lines *line, size_t first, size_t end) {
    const char *start = pr_text_lines_from(line, first);
    return g_strchomp(g_strndup(start, (size_t)(pr_text_lines_from(line, end) - start)));
}

/* The harness gives the median, and the range of the samples without the outliers. */
static void read_harness_line(pr_listing *listing, const pr_text_lines *line) {
    size_t mark = (size_t)pr_text_lines_find(line, "bench:");
    double range = mark + 4 < line->count ? grouped_number(line->words[mark + 4]) : NAN;
    const char *point = strchr(line->words[mark + 1], '.');
    g_autofree char *name = words_between(line, 1, mark - 1);
    add_result(listing, name, pr_pivot_mean_point(grouped_number(line->words[mark + 1]), range),
               point ? pr_word_step(point) : 1);
}

static double nanoseconds(char *const *words) {
    g_autofree char *unit = g_strndup(words[1], strcspn(words[1], "]"));
    pr_listed_unit known = pr_listed_time_unit(unit);
    double scale = known.name ? round(known.scale * 1e9) : g_str_equal(unit, "ps") ? 1e-3 : NAN;
    return pr_word_number(words[0] + (*words[0] == '[')) * scale;
}

static void read_criterion_line(pr_listing *listing, const pr_text_lines *line, const char *above) {
    char *const *figures = line->words + line->count - 6;
    pr_point point = pr_pivot_mean_point(nanoseconds(figures + 2), NAN);
    if (point.status == PR_OK) {
        point.y_min = nanoseconds(figures);
        point.y_max = nanoseconds(figures + 4);
        pr_point_sort_band(&point);
    }
    g_autofree char *name = words_between(line, 0, line->count - 7);
    add_result(listing, *name ? name : above, point, 0);
}

static bool is_failure(const pr_text_lines *line) {
    return line->count == 4 && g_str_equal(line->words[0], "test") &&
           g_str_equal(line->words[3], "FAILED");
}

bool pr_cargo_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(pr_listing) listing = pr_listing_new(input, (pr_listing_rules){.chooses_unit = true});
    pr_map *timing = pr_listing_model(listing)->timing;
    g_autofree char *above = g_strdup("");
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        if (is_harness_line(&line)) {
            read_harness_line(listing, &line);
            pr_map_set(timing, "band", pr_value_text("the harness's +/- either side"));
        } else if (is_criterion_line(&line)) {
            read_criterion_line(listing, &line, above);
            pr_map_set(timing, "band", pr_value_text("Criterion's confidence interval"));
        } else if (is_failure(&line)) {
            pr_point point = pr_point_empty(PR_FAILED);
            pr_point_fail(&point, PR_FAILED, "cargo bench says FAILED");
            add_result(listing, line.words[1], point, 0);
        }
        g_free(above);
        above = g_strdup(pr_text_lines_from(&line, 0));
    }
    pr_input_file_role(input, "a number that ends a name", PR_ROLE_X, "as in sort/quick/1000");
    pr_input_file_role(input, "the rest of a name", PR_ROLE_LINE, "or the row, with no number");
    pr_input_file_role(input, "the time", PR_ROLE_MEASURE, "with the range beside it as the band");
    return pr_listing_finish(listing, error);
}
