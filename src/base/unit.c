#include "base/unit.h"

#include <glib.h>
#include <string.h>

typedef struct {
    pr_unit unit;
    const char *spellings; /* besides the name, each between spaces */
    bool any_case;         /* false where case changes the meaning: Gb/s, Ms */
} unit_row;

static const unit_row units[] = {
    {{"ns", PR_TIME, 1e-9}, " nsec nanoseconds Nanoseconds ", false},
    {{"us", PR_TIME, 1e-6}, " µs μs usec microseconds Microseconds ", false},
    {{"ms", PR_TIME, 1e-3}, " msec milliseconds Milliseconds ", false},
    {{"s", PR_TIME, 1}, " sec secs seconds Seconds ", false},
    {{"B/s", PR_BYTE_RATE, 1}, " bytes/s Bytes/s ", false},
    {{"kB/s", PR_BYTE_RATE, 1e3}, " KB/s ", false},
    {{"MB/s", PR_BYTE_RATE, 1e6}, " MBps MB/sec ", false},
    {{"GB/s", PR_BYTE_RATE, 1e9}, " GBps GBPS GB/S GB/sec ", false},
    {{"TB/s", PR_BYTE_RATE, 1e12}, " TBps TB/sec ", false},
    {{"KiB/s", PR_BYTE_RATE, 0x1p10}, "", false},
    {{"MiB/s", PR_BYTE_RATE, 0x1p20}, "", false},
    {{"GiB/s", PR_BYTE_RATE, 0x1p30}, "", false},
    {{"TiB/s", PR_BYTE_RATE, 0x1p40}, "", false},
    {{"MFLOPS", PR_FLOP_RATE, 1e6}, " mflops mflop/s mflops/s ", true},
    {{"GFLOPS", PR_FLOP_RATE, 1e9}, " gflops gflop/s gflops/s ", true},
    {{"TFLOPS", PR_FLOP_RATE, 1e12}, " tflops tflop/s tflops/s ", true},
    {{"PFLOPS", PR_FLOP_RATE, 1e15}, " pflops pflop/s pflops/s ", true},
    {{"items/s", PR_ITEM_RATE, 1}, " items/s items/sec ", true},
    {{"kitems/s", PR_ITEM_RATE, 1e3}, " Kitems/s ", false},
    {{"Mitems/s", PR_ITEM_RATE, 1e6}, "", false},
    {{"Gitems/s", PR_ITEM_RATE, 1e9}, "", false},
    {{"bytes", PR_SIZE, 1}, " Bytes ", false},
    {{"kB", PR_SIZE, 1e3}, " KB ", false},
    {{"MB", PR_SIZE, 1e6}, "", false},
    {{"GB", PR_SIZE, 1e9}, "", false},
    {{"KiB", PR_SIZE, 0x1p10}, "", false},
    {{"MiB", PR_SIZE, 0x1p20}, "", false},
    {{"GiB", PR_SIZE, 0x1p30}, "", false},
};

static const pr_unit *unit_spelt(const char *word) {
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    g_autofree char *lower = g_ascii_strdown(spaced, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_str_equal(word, units[i].unit.name) ||
            strstr(units[i].spellings, units[i].any_case ? lower : spaced)) {
            return &units[i].unit;
        }
    }
    return NULL;
}

/* "M items/s" and "1000 ms" are not items/s and ms: a word before the unit rescales it. */
static bool is_multiplier(const char *word) {
    static const char *const words[] = {"k",        "K",       "M",        "G",       "T",
                                        "thousand", "million", "millions", "billion", "billions",
                                        "Thousand", "Million", "Millions", "Billion", "Billions",
                                        "per",      "Per",     "PER",      NULL};
    return g_strv_contains(words, word) || g_str_has_prefix(word, "10") ||
           g_str_has_prefix(word, "1e");
}

/* The "s" of "tok_s", "Tokens Per sec" and "GB s-1" is a rate's, whose slash was left out. */
static bool ends_rate(const char *before, const char *word) {
    static const char *const work[] = {
        "per",   "tok",     "toks",   "tokens",  "ops",    "req",     "reqs", "requests",
        "img",   "imgs",    "images", "samples", "frames", "items",   "rows", "iters",
        "steps", "queries", "calls",  "msgs",    "events", "records", "kb",   "mb",
        "gb",    "tb",      "kib",    "mib",     "gib",    "bytes",   NULL};
    static const char *const seconds[] = {"s", "sec", "secs", "s-1", "s^-1", "s⁻¹", NULL};
    g_autofree char *lower = g_ascii_strdown(before, -1);
    return g_strv_contains(seconds, word) && g_strv_contains(work, lower);
}

/* Sets `seen` if the text names any unit, even where no single one results. */
static const pr_unit *unit_among_words(const char *text, bool *seen) {
    g_auto(GStrv) pieces = g_strsplit(text, "/", -1);
    for (char **piece = pieces; *piece; piece++) {
        g_strstrip(*piece);
    }
    g_autofree char *joined = g_strjoinv("/", pieces);
    g_auto(GStrv) words = g_strsplit_set(joined, " \t()[]{},;:_", -1);
    const pr_unit *found = NULL;
    const char *before = "";
    for (char **word = words; *word; word++) {
        const pr_unit *unit = **word ? unit_spelt(*word) : NULL;
        if (ends_rate(before, *word)) {
            *seen = true;
            return NULL;
        }
        if (unit) {
            *seen = true;
            bool is_amount = g_ascii_isdigit(*before) &&
                             (unit->quantity == PR_TIME || unit->quantity == PR_SIZE);
            if (is_amount || is_multiplier(before) || (found && found != unit)) {
                return NULL;
            }
            found = unit;
        } else if (found && found->quantity == PR_SIZE && g_ascii_strcasecmp(*word, "per") == 0) {
            return NULL;
        }
        before = **word ? *word : before;
    }
    return found;
}

const pr_unit *pr_unit_find(const char *label) {
    if (label && strstr(label, "（")) {
        g_autoptr(GString) plain = g_string_new(label);
        g_string_replace(plain, "（", "(", 0);
        g_string_replace(plain, "）", ")", 0);
        return pr_unit_find(plain->str);
    }
    bool seen = false;
    for (size_t i = label ? strlen(label) : 0; i-- > 0;) {
        if (label[i] == '(' || label[i] == '[') {
            g_autofree char *inside = g_strndup(label + i + 1, strcspn(label + i + 1, ")]"));
            const pr_unit *unit = unit_among_words(inside, &seen);
            if (seen) {
                return unit;
            }
        }
    }
    return label ? unit_among_words(label, &seen) : NULL;
}

const pr_unit *pr_unit_in_name(const char *text) {
    const pr_unit *unit = pr_unit_find(text);
    for (const char *c = text; unit && *c; c++) {
        bool starts_word = c == text || strchr(" _(", c[-1]);
        if (g_ascii_isdigit(*c) && starts_word &&
            (unit->quantity == PR_SIZE || unit->quantity == PR_TIME)) {
            return NULL;
        }
    }
    return unit;
}

const pr_unit *pr_unit_for_time(double seconds) {
    size_t i = 0;
    while (units[i + 1].unit.quantity == PR_TIME && seconds >= units[i + 1].unit.scale) {
        i++;
    }
    return &units[i].unit;
}

const char *pr_unit_symbol(const pr_unit *unit) {
    return strcmp(unit->name, "us") == 0 ? "µs" : unit->name;
}

const pr_unit *pr_unit_for_size(double bytes) {
    return unit_spelt(bytes >= 0x1p30   ? "GiB"
                      : bytes >= 0x1p20 ? "MiB"
                      : bytes >= 0x1p10 ? "KiB"
                                        : "bytes");
}

pr_better pr_unit_better(const pr_unit *unit) {
    if (!unit) {
        return PR_BETTER_UNKNOWN;
    }
    bool cost = unit->quantity == PR_TIME || unit->quantity == PR_SIZE;
    return cost ? PR_BETTER_LOWER : PR_BETTER_HIGHER;
}

#define WORK                                                                                       \
    "(op|operation|req|request|tok|token|sample|image|img|frame|query|queries|row|iter|iteration|" \
    "it|step|call|item|element|elem|message|msg|transaction)s?"
/* The whole label, or what is in brackets at its end. */
#define AS_UNIT(pattern) "^(" pattern ")$|[([](" pattern ")[])]$"

pr_better pr_label_better(const char *label) {
    static const char rate[] = AS_UNIT("[kMG]? ?" WORK " ?/ ?(s|sec|second)|fps|qps|iops|[kMG]bps");
    static const char cost[] = AS_UNIT("(ns|us|µs|μs|ms|s|sec) ?/ ?" WORK);
    const pr_unit *unit = pr_unit_find(label);
    if (unit || !label) {
        return pr_unit_better(unit);
    }
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
    if (g_regex_match_simple(rate, label, flags, 0)) {
        return PR_BETTER_HIGHER;
    }
    return g_regex_match_simple(cost, label, flags, 0) ? PR_BETTER_LOWER : PR_BETTER_UNKNOWN;
}

double pr_unit_from_seconds(const pr_unit *unit, double seconds, double work) {
    return (unit->quantity == PR_TIME ? seconds : work / seconds) / unit->scale;
}

const char *pr_better_name(pr_better better) {
    static const char *const names[] = {NULL, "higher", "lower"};
    return names[better];
}

bool pr_better_parse(const char *name, pr_better *better) {
    for (pr_better each = PR_BETTER_HIGHER; each <= PR_BETTER_LOWER; each++) {
        if (g_str_equal(name, pr_better_name(each))) {
            *better = each;
            return true;
        }
    }
    return false;
}
