#include "report/aspects.h"

#include <stdint.h>

/* One of these sets a line apart from any that lacks it: `latency` and `p99 latency`. */
static const char *const sure_words[] = {"p25",  "p50",   "p75",      "p90",  "p95", "p99",
                                         "p999", "peak",  "ttft",     "tpot", "itl", "total",
                                         "e2e",  "setup", "teardown", NULL};
/* These may be part of a rival's name, as in `max-autotune`, so it takes two that differ. */
static const char *const likely_words[] = {
    "mean",   "avg",        "average",    "median",      "med",           "min",      "max",
    "abs",    "rel",        "init",       "load",        "compile",       "warmup",   "prefill",
    "prompt", "generation", "decode",     "encode",      "forward",       "backward", "fwd",
    "bwd",    "compress",   "decompress", "compression", "decompression", "read",     "write",
    "h2d",    "d2h",        "compute",    "comm",        "communication", "transfer", "user",
    "sys",    "real",       "wall",       "insert",      "select",        "update",   "delete",
    "query",  "lookup",     "allocated",  "alloc",       "reserved",      "used",     "free",
    "active", "committed",  "rss",        "resident",    "vms",           "vsz",      NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(likely_words) <= 64);

/* A bit for each word of the list that the name has. */
static uint64_t words_in(const char *name, const char *const *list) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) words = g_strsplit(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, ' '), " ", -1);
    uint64_t found = 0;
    for (size_t i = 0; list[i]; i++) {
        found |= (uint64_t)g_strv_contains((const char *const *)words, list[i]) << i;
    }
    return found;
}

/* `Real Time` and `CPU Time` are two clocks on one run, while `cpu` and `gpu` are rivals. */
static bool has_two_clocks(const pr_table *table) {
    bool has_wall = false;
    bool has_cpu = false;
    for (size_t line = 0; line < table->line_count; line++) {
        const char *name = table->lines[line].name;
        bool is_wall = words_in(name, (const char *const[]){"real", "wall", "elapsed", NULL});
        has_wall |= is_wall;
        has_cpu |= !is_wall && words_in(name, (const char *const[]){"cpu", NULL});
    }
    return has_wall && has_cpu;
}

bool pr_lines_are_aspects(const pr_table *table, const bool *is_guide) {
    if (table->version || table->baseline || table->looks.is_speedup) {
        return false;
    }
    bool is_first = true;
    uint64_t sure = 0;
    uint64_t likely = 0;
    for (size_t line = 0; line < table->line_count; line++) {
        if (is_guide[line]) {
            continue;
        }
        uint64_t own_sure = words_in(table->lines[line].name, sure_words);
        uint64_t own_likely = words_in(table->lines[line].name, likely_words);
        if ((!is_first && own_sure != sure) || (own_likely && likely && own_likely != likely)) {
            return true;
        }
        is_first = false;
        sure = own_sure;
        likely = own_likely ? own_likely : likely;
    }
    return has_two_clocks(table);
}
