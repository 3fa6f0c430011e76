#include "roles/hint.h"

#define REPETITION "run rep repeat repetition round trial iteration iter sample seed attempt"

/* By a name's last word. */
static const struct {
    const char *words;
    pr_hint hint;
} endings[] = {
    {"unit units", PR_HINT_UNIT},
    {"ok success succeeded passed pass correct correctness valid status result", PR_HINT_STATUS},
    {"metric measure measurement counter quantity", PR_HINT_METRIC},
    {"provider backend impl implementation library lib method algorithm algo variant framework "
     "engine series line kernel function approach compiler tool system strategy solver allocator "
     "language "
     "runtime",
     PR_HINT_LINE},
    {"date timestamp datetime at", PR_HINT_DATE},
    {"runs reps repeats repetitions rounds trials iterations iters samples warmup warmups loops",
     PR_HINT_SAMPLES},
    {"id idx solidx uuid pid", PR_HINT_ID},
    {"tag note notes comment comments remark remarks description desc command cmd host hostname "
     "commit sha hash revision branch build version ver driver path url log message",
     PR_HINT_REMARK},
    {"size sizes n m k d h w batch bs batchsize blocksize threads thread nthreads workers procs "
     "processes ranks nodes gpus cores cpus len length seq seqlen ctx context dim dims heads depth "
     "width height rows cols columns warps stages concurrency connections clients users stride "
     "layers experts topk sparsity density factor dropout limit timeout interval target budget "
     "level bits "
     "channels elements ngl tp parallel parallelism params",
     PR_HINT_SETTING},
};

static bool counts_repetitions(const pr_words *words) {
    bool is_numbered = pr_word_in(pr_words_last(words), "id idx index no nr num number");
    return (words->count == 1 || (words->count == 2 && is_numbered)) &&
           pr_word_in(pr_words_at(words, 0), REPETITION);
}

static bool counts_rows(const char *header, const pr_words *words) {
    if (!*header || g_str_equal(header, "#") || g_str_has_prefix(header, "Unnamed: ")) {
        return true;
    }
    bool is_of_rows = words->count == 2 && pr_word_in(pr_words_at(words, 0), "row s sr test case");
    return (words->count == 1 || is_of_rows) &&
           pr_word_in(pr_words_last(words), "index idx id no nr row number");
}

pr_hint pr_hint_of(const char *header, const pr_words *words) {
    if (counts_rows(header, words)) {
        return PR_HINT_INDEX;
    }
    if (counts_repetitions(words)) {
        return PR_HINT_REPETITION;
    }
    const char *first = pr_words_at(words, 0);
    const char *last = pr_words_last(words);
    if (pr_words_find(words, "generated achieved measured observed completed successful") >= 0) {
        return PR_HINT_OUTCOME;
    }
    /* What the compiler made of a kernel changes with its code. */
    if (pr_words_find(words, "registers regs spill spills smem") >= 0 ||
        g_str_equal(first, "shared")) {
        return PR_HINT_REMARK;
    }
    if (pr_word_in(first, "start end") && pr_word_in(last, "time ts")) {
        return PR_HINT_DATE;
    }
    if (g_str_equal(last, "rate") &&
        pr_word_in(pr_words_at(words, words->count - 2), "request arrival learning")) {
        return PR_HINT_SETTING;
    }
    if (pr_word_in(pr_words_at(words, words->count - 2), "samples") && g_str_equal(last, "ts")) {
        return PR_HINT_SAMPLES;
    }
    if (pr_word_in(last, "name type") && words->count > 1) {
        last = pr_words_at(words, words->count - 2);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (pr_word_in(last, endings[i].words)) {
            return endings[i].hint;
        }
    }
    if (pr_word_in(first, "build commit git") && pr_word_in(last, "number no")) {
        return PR_HINT_REMARK;
    }
    bool is_count_of = words->count > 1 && pr_word_in(first, "n num nr number block tile target");
    is_count_of |= pr_word_in(pr_words_at(words, words->count - 2), "n num");
    is_count_of |= g_str_equal(first, "seq");
    return is_count_of ? PR_HINT_SETTING : PR_HINT_NONE;
}
