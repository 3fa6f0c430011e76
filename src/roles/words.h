/* A column's name as words in lower case, however it was typed: avgTime_ms, "Avg time (ms)". */
#ifndef PR_ROLES_WORDS_H
#define PR_ROLES_WORDS_H

#include "base/word_list.h"
#include <glib.h>
#include <stdbool.h>

/* A name with more words is a sentence, and its first ones are kept. */
enum { PR_MOST_WORDS = 16, PR_LONGEST_WORD = 31 };

typedef struct {
    char text[PR_LONGEST_WORD + 1];
    size_t start, end; /* in the name */
} pr_word;

typedef struct {
    pr_word items[PR_MOST_WORDS];
    int count;
} pr_words;

/* A slash becomes the word "per", and a per cent sign "pct". */
pr_words pr_words_of(const char *name);

/* Empty outside the list. A negative index does not count from the end. */
const char *pr_words_at(const pr_words *words, int index);
const char *pr_words_last(const pr_words *words);
void pr_words_remove(pr_words *words, int index);
/* With spaces between them. The caller frees it. */
char *pr_words_join(const pr_words *words);

/* The index of the last word that is in `list`, such as "mean avg average"; or -1. */
int pr_words_find(const pr_words *words, const char *list);

#endif
