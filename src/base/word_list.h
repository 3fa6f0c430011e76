/* Short lists of words, written as one string. */
#ifndef PR_BASE_WORD_LIST_H
#define PR_BASE_WORD_LIST_H

#include <stdbool.h>

/* True if `word` is one of `words`, which are separated by spaces. */
bool pr_word_in(const char *word, const char *words);

#endif
