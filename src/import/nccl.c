#include "import/nccl.h"

#include "import/listing.h"
#include "import/params.h"
#include "import/text_lines.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

/* A row has its size and count, up to three of type, operation and root, and then the figures.
 * Those of each placement start with the time, the two bandwidths and the check. */
enum { KEYS = 2, MOST_WORDS_OF_KIND = 3, PLACEMENTS = 2 };
enum { TIME, ALGORITHM_BANDWIDTH, BUS_BANDWIDTH, CHECK };

typedef struct {
    guint last_table, tables;
} sighting;

typedef struct {
    pr_listing *listing;
    char *test;                 /* its name, where the file gives it */
    GHashTable *tables;         /* a sighting for each chart */
    guint table;                /* counts the headers */
    size_t placements, figures; /* the second is for each placement */
    const char *unit;
    bool has_root;
    bool counts_wrong;   /* else the check is the largest error, which need not be zero */
    bool has_failed;     /* by the line under the table */
    bool has_empty_rows; /* of no bytes */
} reading;

static bool is_header(const pr_text_lines *line) {
    int bandwidth = pr_text_lines_find(line, "algbw");
    return bandwidth > KEYS && g_strcmp0(line->words[bandwidth + 1], "busbw") == 0 &&
           strchr(line->text, '#');
}

bool pr_nccl_is(const char *text) {
    return pr_text_find_line(text, "busbw", is_header) != NULL;
}

/* A verdict under the table says nothing of which rows were wrong, so it is looked up first. */
static bool table_has_failed(const char *rest) {
    g_auto(pr_text_lines) line = {.rest = rest};
    while (pr_text_lines_next(&line) && !is_header(&line)) {
        if (strstr(line.text, "Out of bounds values")) {
            return pr_text_lines_find(&line, "FAILED") >= 0;
        }
    }
    return false;
}

/* The first versions had no row of units, and gave milliseconds. */
static void read_header(reading *from, const pr_text_lines *line) {
    size_t first = (size_t)pr_text_lines_find(line, "algbw") - 1;
    size_t end = line->count - g_str_equal(line->words[line->count - 1], "timestamp");
    from->placements = 0;
    for (size_t i = first; i < end; i++) {
        from->placements += g_str_equal(line->words[i], "algbw");
    }
    from->placements = CLAMP(from->placements, 1, PLACEMENTS);
    from->figures = (end - first) / from->placements;
    from->unit = pr_text_lines_find(line, "res") >= 0 ? "ms" : "us";
    from->has_root = pr_text_lines_find(line, "root") >= 0;
    from->counts_wrong = pr_text_lines_find(line, "#wrong") >= 0;
    from->has_failed = table_has_failed(line->rest);
    from->table++;
}

/* The place of a row's size, after what mpirun or srun puts in front of a line; -1 for no row. */
static int find_size(const pr_text_lines *line) {
    size_t at = line->count > 0 && g_str_has_suffix(line->words[0], ":");
    bool is_row = at + KEYS < line->count && pr_word_is_count(line->words[at]) &&
                  pr_word_is_count(line->words[at + 1]) && g_ascii_islower(*line->words[at + 2]);
    return is_row ? (int)at : -1;
}

static bool is_figure(const char *word) {
    return !isnan(pr_word_number(word)) || g_str_equal(word, "N/A") || strstr(word, "nan") ||
           g_str_equal(word, "inf");
}

/* The figures that end a line, before any timestamp; NULL if it does not end with them all. */
static char *const *find_figures(const reading *from, const pr_text_lines *line) {
    size_t end = line->count;
    if (end > 2 && strchr(line->words[end - 1], ':') && strchr(line->words[end - 2], '-')) {
        end -= 2;
    }
    size_t count = from->placements * from->figures;
    for (size_t i = 0; i < count; i++) {
        if (i >= end || !is_figure(line->words[end - 1 - i])) {
            return NULL;
        }
    }
    /* In a row that lacks its last figure, the root would pass for the first. */
    bool takes_root = from->has_root && end > count && !is_figure(line->words[end - count - 1]);
    return takes_root ? NULL : line->words + end - count;
}

/* "all_reduce-float-sum". Tables that the file does not name may be of different collectives. */
static char *group_of(reading *from, const pr_text_lines *line, size_t size, char *const *figures) {
    GString *group = g_string_new(from->test ? from->test : "nccl");
    char *const *word = line->words + size + KEYS;
    for (size_t i = 0; i < MOST_WORDS_OF_KIND && *word && word != figures; i++, word++) {
        if (pr_starts_as_number(*word)) {
            long root = strtol(*word, NULL, 10);
            if (root > 0) {
                g_string_append_printf(group, "-root%ld", root);
            }
            break;
        }
        size_t length = strspn(*word, G_CSET_a_2_z G_CSET_DIGITS "_");
        if (!g_str_equal(*word, "none") && !(*word)[length]) {
            g_string_append_printf(group, "-%s", *word);
        }
    }
    sighting *seen = g_hash_table_lookup(from->tables, group->str);
    if (!seen) {
        g_hash_table_insert(from->tables, g_strdup(group->str), seen = g_new0(sighting, 1));
    }
    seen->tables += seen->last_table != from->table;
    seen->last_table = from->table;
    if (!from->test && seen->tables > 1) {
        g_string_append_printf(group, "-%u", seen->tables);
    }
    return g_string_free(group, FALSE);
}

/* A bandwidth has two decimals, so 0.02 may be hardly more than 0.01. That doubt becomes its band
 * where it is over one per cent; elsewhere this is NaN. */
static double rounding_of(const char *word) {
    double doubt = 0.51 * pr_word_step(word);
    return doubt > 0.01 * pr_word_number(word) ? doubt : NAN;
}

static pr_point read_point(const reading *from, char *const *figures) {
    static const pr_listed_measure bandwidths[] = {
        {"algbw", "GB/s", PR_BETTER_HIGHER, .follows_time = true},
        {"busbw", "GB/s", PR_BETTER_HIGHER, .follows_time = true}};
    pr_point point = pr_pivot_mean_point(pr_word_number(figures[TIME]), NAN);
    const char *check = from->figures > CHECK ? figures[CHECK] : "N/A";
    if (!g_str_equal(check, "N/A") && pr_word_number(check) != 0 &&
        (from->counts_wrong || from->has_failed)) {
        g_autofree char *reason =
            g_strdup_printf(from->counts_wrong ? "%s elements were wrong"
                                               : "the test failed its check; the error here is %s",
                            check);
        pr_point_fail(&point, PR_WRONG, reason);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bandwidths); i++) {
        const char *word = figures[ALGORITHM_BANDWIDTH + i];
        pr_listing_add_reading(from->listing, &point, &bandwidths[i], pr_word_number(word),
                               rounding_of(word));
    }
    return point;
}

/* `figures` is NULL for a row that was never finished. */
static void add_row(reading *from, const pr_text_lines *line, char *const *figures) {
    static const char *const names[] = {"out-of-place", "in-place"};
    size_t size = (size_t)find_size(line);
    if (pr_word_number(line->words[size]) == 0) {
        from->has_empty_rows = true;
        return;
    }
    g_autofree char *group = group_of(from, line, size, figures);
    g_autoptr(pr_map) params = pr_map_new();
    pr_listed_set_param(params, "size", line->words[size]);
    for (size_t i = 0; i < from->placements; i++) {
        pr_listed result = {group,
                            NULL,
                            from->placements > 1 ? names[i] : "time",
                            params,
                            .unit = pr_listed_time_unit(from->unit),
                            .point = pr_point_empty(PR_FAILED)};
        if (figures) {
            result.point = read_point(from, figures + i * from->figures);
            result.step = pr_word_step(figures[i * from->figures]);
        } else {
            pr_point_fail(&result.point, PR_FAILED, "its row was cut short");
        }
        pr_listing_add(from->listing, &result);
    }
}

/* NCCL's log can come between a row's start and its figures. `open` is such a row, if it has words.
 */
static void close_row(reading *from, pr_text_lines *open, char *const *figures) {
    if (open->count > 0) {
        add_row(from, open, figures);
        open->count = 0;
    }
}

static void read_line(reading *from, const pr_text_lines *line, pr_text_lines *open) {
    int name = pr_text_lines_find(line, "starting:");
    if (name >= 0 && strstr(line->text, "Collective test") && line->words[name + 1]) {
        close_row(from, open, NULL);
        g_free(from->test);
        from->test = pr_text_shorten(line->words[name + 1]);
        from->test[strlen(from->test) - (g_str_has_suffix(from->test, "_perf") ? 5 : 0)] = '\0';
    } else if (is_header(line)) {
        close_row(from, open, NULL);
        read_header(from, line);
    } else if (from->table > 0 && find_size(line) >= 0) {
        close_row(from, open, NULL);
        open->rest = line->start;
        pr_text_lines_next(open);
        if (find_figures(from, open)) {
            close_row(from, open, find_figures(from, open));
        }
    } else if (open->count > 0 && find_figures(from, line)) {
        close_row(from, open, find_figures(from, line));
    }
}

bool pr_nccl_read(const char *text, pr_input_file *input, GError **error) {
    g_autoptr(pr_listing) listing =
        pr_listing_new(input, (pr_listing_rules){.has_repetitions = true});
    g_autoptr(GHashTable) tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reading from = {.listing = listing, .tables = tables};
    pr_listing_model(listing)->xlabel = g_strdup("size (bytes)");
    g_auto(pr_text_lines) open = {0};
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        read_line(&from, &line, &open);
    }
    close_row(&from, &open, NULL);
    g_free(from.test);
    if (from.has_empty_rows) {
        pr_input_file_note(input, "left out the rows of size 0, which move no data");
    }
    pr_input_file_role(input, "size", PR_ROLE_X, "in bytes");
    pr_input_file_role(input, "out-of-place, in-place", PR_ROLE_LINE,
                       "a chart for each type and redop");
    pr_input_file_role(input, "time, algbw, busbw", PR_ROLE_MEASURE,
                       "each with a chart of its own");
    pr_input_file_role(input, "count", PR_ROLE_IGNORED, "it follows from the size");
    return pr_listing_finish(listing, error);
}
