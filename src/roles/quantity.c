#include "roles/quantity.h"

#include <string.h>

#define TIMES                                                                                      \
    "time times latency latencies duration elapsed walltime cputime gputime ttft tpot itl tbt "    \
    "e2el rtt"
#define RATES                                                                                      \
    "throughput tput thrpt goodput bandwidth algbw busbw kflops mflops gflops tflops "             \
    "pflops gflop tflop teraflops gigaflops mops gops mpps gups mlups tps qps rps fps iops kiops " \
    "bps kbps mbps gbps tbps gibps mibps gbs"
/* Work, of which more in a second is better. After these, "_s" can only mean "per second". */
#define WORK                                                                                       \
    "ops operations req reqs requests tok toks tokens samples img imgs images frames queries "     \
    "rows iters iterations steps calls items elements elems msg msgs messages transactions tx "    \
    "txn txns events records keys packets pkts batches examples docs documents sentences words "   \
    "lines chars cells pixels points nodes edges hashes inferences infer reads writes lookups "    \
    "inserts updates tasks jobs seqs sequences flop gflop tflop mflop mops gops mpix kbit mbit "   \
    "gbit bits kbytes mbytes gbytes " PR_SIZE_UNIT_WORDS
/* "step_s" may be the seconds of a step, or the steps of a second. */
#define ONE_PIECE                                                                                  \
    "op operation request token sample image frame query row iter iteration it step call item "    \
    "element elem message transaction t b q batch insert select update delete read write lookup"
#define CHANGES                                                                                    \
    "delta diff difference change improvement gain reduction saved saving savings regression"

typedef struct {
    const char *words;
    pr_quantity_kind kind;
    pr_better better;
    bool is_doubtful;
} naming;

/* The first row that has one of a name's words counts. */
static const naming namings[] = {
    {TIMES, PR_NAMES_TIME, PR_BETTER_LOWER, false},
    {RATES, PR_NAMES_RATE, PR_BETTER_HIGHER, false},
    /* "FLOPs" is as often the work of a call. */
    {"flops macs gmacs", PR_NAMES_OTHER, PR_BETTER_UNKNOWN, false},
    {"runtime lat wall cost timing", PR_NAMES_TIME, PR_BETTER_LOWER, true},
    {"bw speed ips tops", PR_NAMES_RATE, PR_BETTER_HIGHER, true},
    {"cycles instructions misses faults allocs allocations perplexity ppl rmse", PR_NAMES_OTHER,
     PR_BETTER_LOWER, false},
    {"accuracy efficiency mfu recall psnr completed successful", PR_NAMES_OTHER, PR_BETTER_HIGHER,
     false},
    {"memory mem rss vram ram heap err error errors mismatch mismatches wrong incorrect failed "
     "failures timeouts loss mse mae energy "
     "joules",
     PR_NAMES_OTHER, PR_BETTER_LOWER, true},
    {"intensity utilization utilisation occupancy ipc", PR_NAMES_OTHER, PR_BETTER_UNKNOWN, false},
    {"score value result perf performance power watts util rate ops", PR_NAMES_OTHER,
     PR_BETTER_UNKNOWN, true},
};

static pr_named_quantity named(pr_quantity_kind kind, pr_better better, const pr_words *words,
                               int first, int count) {
    pr_named_quantity found = {kind, better, .first_word = first, .word_count = count};
    for (int i = first; i < first + count; i++) {
        const char *word = pr_words_at(words, i);
        if (!g_str_equal(word, "per")) {
            g_strlcat(found.key, *found.key ? "/" : "", sizeof found.key);
            g_strlcat(found.key, word, sizeof found.key);
        }
    }
    return found;
}

static bool has(const pr_words *words, const char *list) {
    return pr_words_find(words, list) >= 0;
}

/* "Peak memory" says no more than "memory" does. */
static bool stands_alone(const pr_words *words, int index) {
    for (int i = 0; i < words->count; i++) {
        if (i != index && !pr_word_in(pr_words_at(words, i),
                                      "peak total used usage allocated reserved abs rel max")) {
            return false;
        }
    }
    return true;
}

static pr_named_quantity by_word(const pr_words *words) {
    for (size_t i = 0; i < G_N_ELEMENTS(namings); i++) {
        int index = pr_words_find(words, namings[i].words);
        /* "Low latency" and "memory efficient" are the names of lines. */
        if (index < 0 || pr_word_in(pr_words_at(words, index - 1), "low high") ||
            pr_word_in(pr_words_at(words, index + 1), "efficient eff optimized optimised")) {
            continue;
        }
        pr_named_quantity found = named(namings[i].kind, namings[i].better, words, index, 1);
        /* Requests and tokens in a second are far apart. */
        if (found.kind == PR_NAMES_RATE && has(words, "request requests req")) {
            g_strlcat(found.key, " of requests", sizeof found.key);
        }
        found.is_doubtful = namings[i].is_doubtful && !stands_alone(words, index);
        return found;
    }
    /* llama-bench's tokens in a second. Alone, the word is a timestamp. */
    bool is_ts = words->count == 1 && words->items[0].start > 0 && has(words, "ts");
    return is_ts ? named(PR_NAMES_RATE, PR_BETTER_HIGHER, words, 0, 1) : (pr_named_quantity){0};
}

/* "tokens per second" and "ms per token", but not "threads per block". */
static pr_named_quantity by_fraction(const pr_words *words) {
    for (int i = 1; i + 1 < words->count; i++) {
        const char *over = pr_words_at(words, i - 1);
        const char *under = pr_words_at(words, i + 1);
        if (!g_str_equal(pr_words_at(words, i), "per")) {
            continue;
        }
        if (pr_word_in(over, PR_TIME_UNIT_WORDS " " TIMES)) {
            return named(PR_NAMES_TIME, PR_BETTER_LOWER, words, i - 1, 3);
        }
        if (pr_word_in(under, PR_TIME_UNIT_WORDS " min minute h hr hour")) {
            bool is_work = pr_word_in(over, WORK " " ONE_PIECE) || has(words, RATES " speed");
            return named(PR_NAMES_RATE, is_work ? PR_BETTER_HIGHER : PR_BETTER_UNKNOWN, words,
                         i - 1, 3);
        }
        if (pr_word_in(over, "cycles instructions allocs b bytes") &&
            pr_word_in(under, ONE_PIECE " byte")) {
            return named(PR_NAMES_OTHER, PR_BETTER_LOWER, words, i - 1, 3);
        }
        if (pr_word_in(under, "cycle joule j watt w dollar byte")) {
            return named(PR_NAMES_OTHER, PR_BETTER_UNKNOWN, words, i - 1, 3);
        }
    }
    return (pr_named_quantity){0};
}

/* A name that ends in "_s" or "_sec", where the slash of a rate may have been left out. */
static pr_named_quantity by_last_second(const pr_words *words, const pr_unit *unit) {
    int index = pr_words_find(words, "s sec");
    const char *before = pr_words_at(words, index - 1);
    if (index < 1) {
        return (pr_named_quantity){0};
    }
    bool is_timed = has(words, TIMES " runtime wall");
    if (has(words, RATES " speed") || (pr_word_in(before, WORK) && !is_timed)) {
        return named(PR_NAMES_RATE, PR_BETTER_HIGHER, words, index - 1, 2);
    }
    if (is_timed || (unit && pr_word_in(before, "total")) || index + 1 < words->count) {
        return (pr_named_quantity){0};
    }
    bool is_joined = words->items[index].start == words->items[index - 1].end + 1;
    bool is_lone = g_str_equal(pr_words_at(words, index), "s");
    bool may_be_rate = is_lone || pr_word_in(before, ONE_PIECE) || !unit;
    if (!is_joined || !may_be_rate) {
        return (pr_named_quantity){0};
    }
    pr_named_quantity found = named(PR_NAMES_OTHER, PR_BETTER_UNKNOWN, words, index, 1);
    found.is_doubtful = true;
    return found;
}

/* The "50%" and "64 KB" in a line's name are settings. A number that ends a name before "_pct" or
 * "_ms" is not an amount of it. */
static bool is_amount(const pr_words *words, int index) {
    bool is_sign = words->items[index].end == words->items[index].start + 1;
    return g_ascii_isdigit(*pr_words_at(words, index - 1)) &&
           (is_sign || pr_word_in(pr_words_at(words, index), PR_SIZE_UNIT_WORDS));
}

static pr_named_quantity by_unit(const pr_words *words, const pr_unit *unit) {
    int index = pr_words_find(words, PR_TIME_UNIT_WORDS " " PR_SIZE_UNIT_WORDS " " RATES);
    bool is_size = unit ? unit->quantity == PR_SIZE : has(words, PR_SIZE_UNIT_WORDS);
    /* The "s" of s_kv is a length. */
    bool is_letter = index + 1 < words->count && g_str_equal(pr_words_at(words, index), "s");
    if (index < 0 || is_letter || (!unit && (!is_size || is_amount(words, index)))) {
        return (pr_named_quantity){0};
    }
    if (is_size && has(words, RATES " bw speed")) {
        return named(PR_NAMES_RATE, PR_BETTER_HIGHER, words, index, 1);
    }
    if (is_size) {
        bool is_memory = has(words, "memory mem rss vram ram heap peak allocated reserved");
        return named(is_memory ? PR_NAMES_OTHER : PR_NAMES_SIZE, PR_BETTER_LOWER, words, index, 1);
    }
    return named(unit->quantity == PR_TIME ? PR_NAMES_TIME : PR_NAMES_RATE, pr_unit_better(unit),
                 words, index, 1);
}

static pr_named_quantity measured(const pr_words *words, const pr_unit *unit) {
    pr_named_quantity found = by_fraction(words);
    if (!found.kind) {
        found = by_last_second(words, unit);
    }
    if (!found.kind) {
        found = by_unit(words, unit);
    }
    if (!found.kind) {
        found = by_word(words);
    }
    if (has(words, "free available inverse reciprocal idle") ||
        (found.kind == PR_NAMES_RATE &&
         has(words, "lost dropped failed missed rejected stalled late bad"))) {
        found.better = PR_BETTER_UNKNOWN;
    }
    return found;
}

pr_named_quantity pr_quantity_named(const pr_words *words, const pr_unit *unit) {
    pr_named_quantity base = measured(words, unit);
    int percent = pr_words_find(words, "pct percent percentage");
    if (percent >= 0 && !is_amount(words, percent)) {
        bool is_share = base.kind == PR_NAMES_OTHER && !has(words, CHANGES);
        pr_named_quantity found = named(PR_NAMES_DERIVED, PR_BETTER_UNKNOWN, words, percent, 1);
        g_strlcpy(found.key, "percent", sizeof found.key);
        base.is_doubtful = false;
        return is_share ? base : found;
    }
    int index = pr_words_find(words, "speedup speedups slowdown ratio fraction relative");
    int speed = pr_words_find(words, "speed");
    if (index < 0 && speed >= 0 && g_str_equal(pr_words_at(words, speed + 1), "up")) {
        return named(PR_NAMES_DERIVED, PR_BETTER_HIGHER, words, speed, 2);
    }
    /* An error ratio is an error, and no comparison of two columns. */
    if (index >= 0 && has(words, "err error errors") && !has(words, "speedup slowdown")) {
        return base;
    }
    if (index >= 0) {
        pr_better better = has(words, "speedup speedups") ? PR_BETTER_HIGHER
                           : has(words, "slowdown")       ? PR_BETTER_LOWER
                                                          : PR_BETTER_UNKNOWN;
        pr_named_quantity found = named(PR_NAMES_DERIVED, better, words, index, 1);
        found.is_doubtful = has(words, "relative fraction") && !base.kind && words->count > 1;
        return found;
    }
    index = pr_words_find(words, CHANGES);
    if (index < 0) {
        return base;
    }
    pr_named_quantity found = named(PR_NAMES_DERIVED, PR_BETTER_UNKNOWN, words, index, 1);
    found.is_doubtful = !base.kind && !stands_alone(words, index);
    return found;
}
