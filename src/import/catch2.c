#include "import/catch2.h"

#include "import/listing.h"
#include "import/text_lines.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

/* A benchmark takes three lines, of its counts, its mean and its deviation. A long name starts on
 * lines of its own above them, which are padded with spaces. */
enum { MEAN_WORDS = 6, COUNT_WORDS = 4 };

typedef struct {
    pr_listing *listing;
    char *test_case;
    GString *name; /* of the benchmark that is being read */
    bool awaits_mean;
    enum { OUTSIDE, AT_TITLE, IN_TITLE, IN_HEADING, IN_TABLE } place;
} reading;

static bool is_header(const pr_text_lines *line) {
    return g_str_has_prefix(line->text, "benchmark name ") &&
           pr_text_lines_find(line, "samples") > 0;
}

bool pr_catch2_is(const char *text) {
    return pr_text_find_line(text, "iterations", is_header) != NULL;
}

/* Of a number and its unit. Catch2 writes minutes as "m". */
static double nanoseconds(char *const *words) {
    pr_listed_unit unit = pr_listed_time_unit(words[1]);
    double scale = unit.name ? round(unit.scale * 1e9) : g_str_equal(words[1], "m") ? 60e9 : NAN;
    return pr_word_number(words[0]) * scale;
}

static bool has_counts(const pr_text_lines *line) {
    char *const *words = line->words + line->count - MIN(line->count, COUNT_WORDS);
    return line->count > COUNT_WORDS && pr_word_is_count(words[0]) && pr_word_is_count(words[1]) &&
           !isnan(nanoseconds(words + 2));
}

static bool has_mean(const pr_text_lines *line) {
    char *const *words = line->words + line->count - MIN(line->count, MEAN_WORDS);
    return line->count >= MEAN_WORDS &&
           !isnan(nanoseconds(words) + nanoseconds(words + 2) + nanoseconds(words + 4));
}

static void extend_name(reading *from, const pr_text_lines *line, size_t words) {
    for (size_t i = 0; i < words; i++) {
        g_string_append_printf(from->name, "%s%s", from->name->len ? " " : "", line->words[i]);
    }
}

static void add_result(reading *from, pr_point point) {
    pr_listing_add(from->listing, &(pr_listed){from->test_case, NULL, from->name->str,
                                               .unit = pr_listed_time_unit("ns"), .point = point});
    g_string_truncate(from->name, 0);
    from->awaits_mean = false;
}

static void fail_unfinished(reading *from, const char *reason) {
    if (from->awaits_mean) {
        pr_point point = pr_point_empty(PR_FAILED);
        pr_point_fail(&point, PR_FAILED, reason);
        add_result(from, point);
    }
}

static void read_row(reading *from, const pr_text_lines *line) {
    int failure = pr_text_lines_find(line, "Benchmark");
    if (failure >= 0 && g_strcmp0(line->words[failure + 1], "failed") == 0) {
        extend_name(from, line, from->awaits_mean ? 0 : (size_t)failure);
        from->awaits_mean = true;
        fail_unfinished(from, pr_text_lines_from(line, (size_t)failure));
    } else if (from->awaits_mean && has_mean(line)) {
        char *const *words = line->words + line->count - MEAN_WORDS;
        pr_point point = pr_pivot_mean_point(nanoseconds(words), NAN);
        point.y_min = point.status == PR_OK ? nanoseconds(words + 2) : NAN;
        point.y_max = nanoseconds(words + 4);
        pr_point_sort_band(&point);
        add_result(from, point);
    } else if (has_counts(line)) {
        fail_unfinished(from, "it printed no mean");
        extend_name(from, line, line->count - COUNT_WORDS);
        from->awaits_mean = true;
    } else if (!from->awaits_mean && g_ascii_isgraph(*line->text) &&
               line->start[strlen(line->text)] == ' ') {
        extend_name(from, line, line->count);
    }
}

/* A test case's name stands between two rules. The next rule ends its table's heading. */
static void read_line(reading *from, const pr_text_lines *line) {
    if (is_header(line)) {
        from->place = IN_HEADING;
    } else if (g_str_has_prefix(line->text, "--------")) {
        fail_unfinished(from, "it printed no mean");
        g_string_truncate(from->name, 0);
        from->place = from->place == IN_HEADING ? IN_TABLE
                      : from->place == IN_TITLE ? OUTSIDE
                                                : AT_TITLE;
    } else if (from->place == AT_TITLE) {
        g_free(from->test_case);
        from->test_case = pr_text_shorten(line->text);
        from->place = IN_TITLE;
    } else if (from->place == IN_TABLE) {
        read_row(from, line);
    }
}

bool pr_catch2_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(pr_listing) listing = pr_listing_new(input, (pr_listing_rules){.chooses_unit = true});
    g_autoptr(GString) name = g_string_new(NULL);
    reading from = {listing, NULL, name, false, OUTSIDE};
    pr_map *timing = pr_listing_model(listing)->timing;
    pr_map_set(timing, "statistic", pr_value_text("mean"));
    pr_map_set(timing, "band", pr_value_text("the confidence interval of the mean"));
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        read_line(&from, &line);
    }
    fail_unfinished(&from, "it printed no mean");
    g_free(from.test_case);
    pr_input_file_role(input, "the test case", PR_ROLE_CHART, "each has its own");
    pr_input_file_role(input, "benchmark name", PR_ROLE_X, "as printed");
    pr_input_file_role(input, "mean", PR_ROLE_MEASURE, "from low mean to high mean");
    return pr_listing_finish(listing, error);
}
