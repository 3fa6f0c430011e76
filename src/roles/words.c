#include "roles/words.h"

#include <string.h>

static void add(pr_words *words, const char *text, size_t length, size_t start, size_t end) {
    if (words->count == PR_MOST_WORDS) {
        return;
    }
    pr_word *word = &words->items[words->count++];
    *word = (pr_word){.start = start, .end = end};
    if (length > PR_LONGEST_WORD) {
        length = (size_t)(g_utf8_prev_char(text + PR_LONGEST_WORD + 1) - text);
    }
    for (size_t i = 0; i < length; i++) {
        word->text[i] = g_ascii_tolower(text[i]);
    }
}

static bool is_letter(const char *c) {
    return g_unichar_isalnum(g_utf8_get_char(c));
}

/* The capital of kernelName starts a word. Those of cuBLAS and GiB do not. */
static bool starts_word(const char *c) {
    return g_ascii_islower(c[-1]) && g_ascii_isupper(c[0]) && g_ascii_islower(c[1]);
}

pr_words pr_words_of(const char *name) {
    pr_words words = {.count = 0};
    for (const char *c = name; *c && words.count < PR_MOST_WORDS;) {
        size_t start = (size_t)(c - name);
        const char *end = g_utf8_next_char(c);
        if (*c == '/' || *c == '%') {
            add(&words, *c == '/' ? "per" : "pct", 3, start, start + 1);
        } else if (is_letter(c)) {
            while (is_letter(end) && !starts_word(end)) {
                end = g_utf8_next_char(end);
            }
            add(&words, c, (size_t)(end - c), start, (size_t)(end - name));
        }
        c = end;
    }
    return words;
}

const char *pr_words_at(const pr_words *words, int index) {
    return index >= 0 && index < words->count ? words->items[index].text : "";
}

const char *pr_words_last(const pr_words *words) {
    return pr_words_at(words, words->count - 1);
}

void pr_words_remove(pr_words *words, int index) {
    words->count--;
    memmove(&words->items[index], &words->items[index + 1],
            (size_t)(words->count - index) * sizeof(pr_word));
}

char *pr_words_join(const pr_words *words) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < words->count; i++) {
        g_string_append(g_string_append(text, i ? " " : ""), words->items[i].text);
    }
    return g_string_free(text, FALSE);
}

int pr_words_find(const pr_words *words, const char *list) {
    int index = words->count - 1;
    while (index >= 0 && !pr_word_in(words->items[index].text, list)) {
        index--;
    }
    return index;
}
