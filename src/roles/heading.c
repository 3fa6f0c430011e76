#include "roles/heading.h"

#include <math.h>
#include <string.h>

/* Where the brackets that end `header` open, or NULL. */
static const char *last_brackets(const char *header) {
    size_t length = strlen(header);
    char close = length ? header[length - 1] : '\0';
    char open = close == ')' ? '(' : '[';
    int depth = 0;
    for (size_t i = close == ')' || close == ']' ? length : 0; i-- > 0;) {
        depth += (header[i] == close) - (header[i] == open);
        if (depth == 0) {
            return header + i;
        }
    }
    return NULL;
}

static bool label_is_unit(const char *label) {
    return pr_unit_in_name(label) || g_str_equal(label, "%") || g_str_has_suffix(label, "/s");
}

/* An East Asian keyboard gives full-width brackets. Around anything but a unit they are a name's.
 */
static char *with_plain_brackets(const char *header) {
    const char *open = g_str_has_suffix(header, "）") ? g_strrstr(header, "（") : NULL;
    const char *inside = open ? open + strlen("（") : NULL;
    g_autofree char *label = inside ? g_strndup(inside, strlen(inside) - strlen("）")) : NULL;
    return label && open > header && label_is_unit(label)
               ? g_strdup_printf("%.*s(%s)", (int)(open - header), header, label)
               : g_strdup(header);
}

/* The point of "time_ms.mean" ends a word too. */
static const pr_unit *unit_in(const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), ".", '_');
    return pr_unit_in_name(words);
}

static char *unit_within(const char *name) {
    const pr_unit *unit = unit_in(name);
    bool lone_s = unit && g_str_equal(unit->name, "s") && !strstr(name, "ec");
    return unit && !lone_s ? g_strdup(unit->name) : NULL;
}

static void split_label(pr_heading *heading, const char *header) {
    const char *open = last_brackets(header);
    g_autofree char *label = open ? g_strndup(open + 1, strlen(open) - 2) : NULL;
    bool as_triton = label && open > header && *open == '(' && open[-1] == ' ';
    if (!as_triton && !(label && open > header && label_is_unit(label))) {
        heading->name = g_strdup(header);
        heading->unit = unit_within(header);
        return;
    }
    heading->name = g_strndup(header, (size_t)(open - header) - (open[-1] == ' '));
    heading->unit = label_is_unit(label) ? g_strdup(label) : unit_within(heading->name);
    heading->label = g_steal_pointer(&label);
}

/* 0.2 for "p20" and "q1" is 0.25; NaN for any other word. */
static double quantile_of(const char *word) {
    if (pr_word_in(word, "q1 q3")) {
        return word[1] == '1' ? 0.25 : 0.75;
    }
    size_t digits = *word ? strspn(word + 1, "0123456789") : 0;
    bool is_percentile = pr_word_in((char[]){*word, '\0'}, "p q") && !word[1 + digits];
    if (!is_percentile || (digits != 2 && !g_str_equal(word, "p5"))) {
        return NAN;
    }
    return g_ascii_strtod(word + 1, NULL) / 100;
}

static const struct {
    const char *words;
    pr_heading_statistic statistic;
    double quantile;
} statistics[] = {
    {"cv iqr rsd noise", PR_OF_SCATTER, NAN},
    {"std stddev stdev sd sigma deviation sem stderr ci ci95 mad", PR_OF_DEVIATION, NAN},
    {"var variance", PR_OF_VARIANCE, NAN},
    {"min minimum fastest", PR_OF_LOW, 0},
    {"max maximum slowest", PR_OF_HIGH, 1},
    {"lo lower", PR_OF_LOW, NAN},
    {"hi upper", PR_OF_HIGH, NAN},
    {"median med p50 q50", PR_OF_MEDIAN, NAN},
    {"mean avg average", PR_OF_MEAN, NAN},
};

static void take_quantile(pr_heading *heading, pr_words *words) {
    for (int i = 0; !heading->statistic && i < words->count; i++) {
        heading->quantile = quantile_of(pr_words_at(words, i));
        if (!isnan(heading->quantile)) {
            heading->statistic = heading->quantile < 0.5 ? PR_OF_LOW : PR_OF_HIGH;
            pr_words_remove(words, i);
        }
    }
}

/* Removes the statistic's words. The "min" of "ops/min" is none, nor the "max" of "max_pool". */
static void take_statistic(pr_heading *heading, pr_words *words) {
    heading->quantile = NAN;
    heading->starts_with_std = g_str_equal(pr_words_at(words, 0), "std") &&
                               !pr_word_in(pr_words_at(words, 1), "dev err error deviation");
    /* In std_mean and std_std it is a name for certain. */
    if (heading->starts_with_std && words->count > 1 &&
        pr_word_in(pr_words_last(words), "mean avg median std stddev min max")) {
        g_strlcpy(words->items[0].text, "stdlib", sizeof words->items[0].text);
        heading->starts_with_std = false;
    }
    /* The edges of a confidence interval are edges. */
    int interval = pr_words_find(words, "ci ci95");
    int edge = pr_words_find(words, "lo low lower hi high upper");
    if (interval >= 0 && edge >= 0) {
        g_strlcpy(words->items[edge].text, *pr_words_at(words, edge) == 'l' ? "lo" : "hi", 3);
        pr_words_remove(words, interval);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++) {
        int index = pr_words_find(words, statistics[i].words);
        if (index < 0 || g_str_equal(pr_words_at(words, index - 1), "per") ||
            g_str_has_prefix(pr_words_at(words, index + 1), "pool")) {
            continue;
        }
        if (!heading->statistic) {
            heading->statistic = statistics[i].statistic;
            heading->quantile = statistics[i].quantile;
        }
        pr_words_remove(words, index);
    }
    for (int index; heading->statistic == PR_OF_DEVIATION &&
                    (index = pr_words_find(words, "std dev err error standard")) >= 0;) {
        pr_words_remove(words, index);
    }
    take_quantile(heading, words);
}

static void remove_units(pr_words *words) {
    for (int i = words->count; i-- > 0;) {
        const char *word = pr_words_at(words, i);
        bool is_of_rate = g_str_equal(pr_words_at(words, i - 1), "per");
        if (!is_of_rate && pr_word_in(word, PR_TIME_UNIT_WORDS " " PR_SIZE_UNIT_WORDS " pct")) {
            pr_words_remove(words, i);
        }
    }
}

/* "ck" of "ck TB/s". */
static char *line_before(const char *header, const pr_words *words,
                         const pr_named_quantity *quantity) {
    if (!quantity->kind || quantity->first_word == 0 ||
        quantity->first_word + quantity->word_count < words->count) {
        return NULL;
    }
    size_t length = words->items[quantity->first_word].start;
    while (length > 0 && strchr(" _-([", header[length - 1])) {
        length--;
    }
    return g_strndup(header, length);
}

/* A label is the y label of Triton's script, and says more of the figures than the line's name. */
static pr_named_quantity quantity_of_label(const char *label) {
    pr_words words = pr_words_of(label ? label : "");
    pr_named_quantity found = pr_quantity_named(&words, label ? pr_unit_in_name(label) : NULL);
    found.word_count = 0;
    return found;
}

static void read_words(pr_heading *heading, const char *header) {
    pr_words words = pr_words_of(header);
    take_statistic(heading, &words);
    pr_named_quantity own = pr_quantity_named(&words, unit_in(header));
    /* TIME_MS and timeMs, where a lone Ms or US would say something else. */
    if (own.kind == PR_NAMES_TIME && !heading->unit && own.word_count == 1 &&
        pr_word_in(pr_words_last(&words), "ms us ns")) {
        heading->unit = g_strdup(pr_words_last(&words));
        own = pr_quantity_named(&words, pr_unit_find(heading->unit));
    }
    pr_named_quantity labelled = quantity_of_label(heading->label);
    bool says_more = own.kind == PR_NAMES_DERIVED || labelled.kind == PR_NAMES_SIZE ||
                     labelled.kind == PR_NAMES_DERIVED;
    heading->quantity = labelled.kind && !labelled.is_doubtful && !says_more ? labelled : own;
    heading->line = line_before(header, &words, &own);
    pr_words whose = words;
    for (int i = 0; i < own.word_count; i++) {
        pr_words_remove(&whose, own.first_word);
    }
    remove_units(&words);
    remove_units(&whose);
    heading->subject = pr_words_join(&words);
    heading->hint = pr_hint_of(header, &words);
    for (int index;
         (index = pr_words_find(&whose, "time latency throughput bandwidth total elapsed "
                                        "duration runtime execution exec")) >= 0;) {
        pr_words_remove(&whose, index);
    }
    heading->whose = pr_words_join(&whose);
}

/* "tokens_sec" is not in seconds, nor "Bandwidth (GB)" a size. */
static void drop_false_unit(pr_heading *heading) {
    const pr_unit *unit = pr_unit_find(heading->unit);
    bool is_rate = heading->quantity.kind == PR_NAMES_RATE;
    bool is_unsure = heading->quantity.kind == PR_NAMES_OTHER && heading->quantity.is_doubtful;
    if (pr_unit_better(unit) == PR_BETTER_LOWER && (is_rate || is_unsure) && !heading->label) {
        g_clear_pointer(&heading->unit, g_free);
    }
}

pr_heading pr_heading_read(const char *header, bool is_whole_name) {
    pr_heading heading = {.header = header};
    g_autofree char *plain = with_plain_brackets(header);
    if (is_whole_name) {
        heading.name = g_strdup(header);
    } else {
        split_label(&heading, plain);
    }
    read_words(&heading, plain);
    drop_false_unit(&heading);
    return heading;
}

void pr_heading_clear(pr_heading *heading) {
    g_free(heading->name);
    g_free(heading->label);
    g_free(heading->unit);
    g_free(heading->subject);
    g_free(heading->whose);
    g_free(heading->line);
    *heading = (pr_heading){0};
}

bool pr_heading_is_identifier(const pr_heading *heading) {
    const char *name = heading->header;
    return !heading->unit && !g_ascii_isdigit(*name) &&
           (!name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] ||
            !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")]);
}

pr_better pr_better_by_name(const char *text) {
    g_auto(pr_heading) heading = pr_heading_read(text ? text : "", false);
    return heading.quantity.is_doubtful ? PR_BETTER_UNKNOWN : heading.quantity.better;
}
