#include "import/log_runs.h"

#include "import/text_lines.h"
#include <string.h>

enum { HEADING_LEVELS = 6, LONGEST_TITLE = 100, LONGEST_LINE = 4096 };
enum { BANNER, HEADER, ROW, OWN, MARKED, PASSING, FACTS, PATTERNS = FACTS + PR_MOST_BANNER_FACTS };

/* As in "== gcc ==" and "**gcc**". */
static const char marked[] = "^(?:[-=*>#]{2,}|#) *(.*?[[:alnum:]].*?)[-=*<#: ]*$";
/* A time of day, a duration or a seed: the next file would have another, and find no partner. */
static const char passing[] = "\\d:\\d\\d:\\d\\d|\\d\\.\\d+ ?m?s\\b|^[^#].*\\b\\d{8}";

typedef struct {
    const pr_log_shape *shape;
    GRegex *patterns[PATTERNS];
    GArray *runs;
    GStringChunk *texts;
    const char *headings[HEADING_LEVELS];
    const char *words[PR_RUN_WORDS];
    const char *header;
    const char *prose;  /* the last line, if it is none of the tool's */
    int prose_count;    /* of such lines in a row */
    const char *above;  /* where the line before this one starts */
    bool is_fenced;     /* between two lines of ``` */
    bool has_new_title; /* since the last row */
    bool has_banner;    /* since the last row */
} finder;

static bool matches(const finder *in, int pattern, const char *line) {
    return in->patterns[pattern] && g_regex_match(in->patterns[pattern], line, 0, NULL);
}

static const char *keep(finder *in, const char *text) {
    g_autofree char *title =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), (glong)LONGEST_TITLE));
    g_strstrip(title);
    title[strlen(title) - (g_str_has_suffix(title, ":") ? 1 : 0)] = '\0';
    return g_string_chunk_insert_const(in->texts, title);
}

/* The first group of a match, or NULL. */
static const char *capture(finder *in, int pattern, const char *line) {
    if (!matches(in, pattern, line)) {
        return NULL;
    }
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(in->patterns[pattern], line, 0, &match);
    g_autofree char *group = g_match_info_fetch(match, 1);
    return keep(in, group);
}

static pr_log_run *last_run(const finder *in) {
    return &g_array_index(in->runs, pr_log_run, in->runs->len - 1);
}

/* A run gets its words at its first row. */
static void start_run(finder *in, const char *start, int line, const char *header) {
    if (last_run(in)->words) {
        pr_log_run run = {start, line, .header = g_strdup(header)};
        g_array_append_val(in->runs, run);
    }
}

static void name_run(finder *in) {
    GStrvBuilder *words = g_strv_builder_new();
    for (size_t i = 0; i < PR_RUN_WORDS; i++) {
        g_strv_builder_add(words, in->words[i] ? in->words[i] : "");
    }
    last_run(in)->words = g_strv_builder_end(words);
    g_strv_builder_unref(words);
}

/* A title ends those of the lesser kinds. */
static void set_title(finder *in, size_t kind, const char *title) {
    for (size_t i = kind; i < PR_RUN_TITLES; i++) {
        in->words[i] = i == kind ? title : NULL;
    }
    in->has_new_title = true;
    in->prose = NULL;
}

static void set_heading(finder *in, size_t level, const char *title) {
    g_autoptr(GString) upper = g_string_new(NULL);
    for (size_t i = 0; i < HEADING_LEVELS; i++) {
        if (i >= level) {
            in->headings[i] = i == level ? title : NULL;
        } else if (in->headings[i]) {
            g_string_append_printf(upper, "%s%s", upper->len ? "-" : "", in->headings[i]);
        }
    }
    set_title(in, PR_RUN_HEADING, title);
    in->words[PR_RUN_UPPER_HEADINGS] = g_string_chunk_insert_const(in->texts, upper->str);
}

/* A lone line above a banner may also be something that the run before it printed. It is a caption
 * only where the first run has a title too. */
static void take_banner(finder *in, const pr_text_lines *line) {
    start_run(in, line->start, line->number, NULL);
    char **first = g_array_index(in->runs, pr_log_run, 0).words;
    bool may_have_title = !first;
    for (size_t i = 0; first && i < PR_RUN_TITLES; i++) {
        may_have_title |= *first[i] != '\0';
    }
    if (in->prose && in->prose_count == 1 && !in->has_banner && may_have_title) {
        set_title(in, PR_RUN_PLAIN_CAPTION, in->prose);
    }
    in->has_banner = true;
    in->prose = NULL;
}

/* Criterion puts a long name on the line above its figures. */
static void take_row(finder *in, const pr_text_lines *line) {
    bool takes_above = in->prose && *line->text == ' ';
    if (in->has_new_title) {
        start_run(in, takes_above ? in->above : line->start, line->number - takes_above,
                  in->header);
    }
    if (!last_run(in)->words) {
        name_run(in);
    }
    in->has_new_title = in->has_banner = false;
    in->prose = NULL;
}

static void take_fence(finder *in) {
    if (!in->is_fenced && in->prose) {
        set_title(in, PR_RUN_PLAIN_CAPTION, in->prose);
    }
    in->is_fenced = !in->is_fenced;
    in->prose = NULL;
}

/* False for a line that is only prose. */
static bool take_title(finder *in, const char *text) {
    size_t level = strspn(text, "#");
    const char *title = capture(in, MARKED, text);
    if (title && level > 0 && level <= HEADING_LEVELS && text[level] == ' ' && !in->is_fenced) {
        set_heading(in, level - 1, title);
    } else if (title) {
        set_title(in, PR_RUN_MARKED_CAPTION, title);
    } else if (g_str_has_prefix(text, "$ ")) {
        set_title(in, PR_RUN_COMMAND, keep(in, text + 2));
    } else {
        return false;
    }
    return true;
}

static bool names_benchmark(const finder *in, const pr_text_lines *line) {
    return in->shape->has_headings && g_str_has_prefix(line->text, "## ") &&
           g_str_has_prefix(line->rest + strspn(line->rest, "\r\n "), "### [");
}

/* False for a line that the tool did not print. */
static bool take_own_line(finder *in, const pr_text_lines *line) {
    if (matches(in, HEADER, line->text)) {
        take_banner(in, line);
        in->header = g_string_chunk_insert_const(in->texts, line->text);
    } else if (matches(in, BANNER, line->text) || names_benchmark(in, line)) {
        take_banner(in, line);
    } else if (matches(in, ROW, line->text)) {
        take_row(in, line);
        return true;
    } else if (!matches(in, OWN, line->text)) {
        return false;
    }
    for (int i = 0; i < PR_MOST_BANNER_FACTS; i++) {
        const char *fact = capture(in, FACTS + i, line->text);
        in->words[PR_RUN_TITLES + i] = fact ? fact : in->words[PR_RUN_TITLES + i];
    }
    return true;
}

static void take_line(finder *in, const pr_text_lines *line) {
    if (g_str_has_prefix(line->words[0], "```")) {
        take_fence(in);
    } else if (!take_own_line(in, line) && line->text[strspn(line->text, "-=~*_ ")] &&
               !matches(in, PASSING, line->text) && !take_title(in, line->text)) {
        bool follows_prose = in->prose && in->above && !strchr("\r\n", *in->above);
        in->prose_count = follows_prose ? in->prose_count + 1 : 1;
        in->prose = *line->text == ' ' ? NULL : keep(in, line->text);
    }
}

static void clear_run(void *data) {
    pr_log_run *run = data;
    g_free(run->header);
    g_strfreev(run->words);
}

GArray *pr_log_runs_find(const char *text, const pr_log_shape *shape) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    finder in = {shape, .runs = g_array_new(FALSE, FALSE, sizeof(pr_log_run)), .texts = texts};
    g_array_set_clear_func(in.runs, clear_run);
    g_array_append_vals(in.runs, &(pr_log_run){text, .line = 1}, 1);
    const char *sources[PATTERNS] = {shape->banner,   shape->header,   shape->row,
                                     shape->own,      marked,          passing,
                                     shape->facts[0], shape->facts[1], shape->facts[2]};
    for (size_t i = 0; i < PATTERNS; i++) {
        in.patterns[i] = sources[i] ? g_regex_new(sources[i], G_REGEX_OPTIMIZE, 0, NULL) : NULL;
    }
    g_auto(pr_text_lines) line = {.rest = text};
    for (; pr_text_lines_next(&line); in.above = line.start) {
        if (line.count > 0 && strlen(line.text) < LONGEST_LINE) {
            take_line(&in, &line);
        }
    }
    if (!last_run(&in)->words) {
        name_run(&in);
    }
    for (size_t i = 0; i < PATTERNS; i++) {
        g_clear_pointer(&in.patterns[i], g_regex_unref);
    }
    return in.runs;
}
