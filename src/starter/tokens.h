/* C, C++ or Python text as tokens, without comments. Any text gives some tokens. */
#ifndef PR_STARTER_TOKENS_H
#define PR_STARTER_TOKENS_H

#include "base/error.h"
#include "base/word_list.h"

typedef enum { PR_LEXEME_NAME, PR_LEXEME_NUMBER, PR_LEXEME_TEXT, PR_LEXEME_SIGN } pr_lexeme_kind;

typedef struct {
    const char *text; /* only the start of a very long one */
    int line;         /* 0 in an included file */
    int column;       /* from 0 */
    int length;       /* in tokens: 1, or for an opening bracket up to its partner's end */
    pr_lexeme_kind kind : 8;
    bool starts_line;
    bool after_space;
} pr_lexeme;

/* Consecutive tokens, borrowed. */
typedef struct {
    const pr_lexeme *at, *end;
} pr_tokens;

enum { PR_LONGEST_LEXEME = 200 };

/* A new array of pr_lexeme, whose texts are kept in `texts`. Each has a length of 1. */
GArray *pr_tokens_split(const char *text, bool is_python, GStringChunk *texts);

/* Sets the lengths of opening brackets. One that is never closed reaches to the end. */
void pr_tokens_pair(GArray *tokens);

pr_tokens pr_tokens_all(const GArray *tokens);
/* What stands between the bracket at `open` and its partner. */
pr_tokens pr_tokens_inside(const pr_lexeme *open);

/* True if the token at `index` exists and is `text`. */
bool pr_tokens_are(pr_tokens tokens, ptrdiff_t index, const char *text);
/* The first token outside brackets that is `text`, or NULL. */
const pr_lexeme *pr_tokens_find(pr_tokens tokens, const char *text);

/* Takes from `list` what precedes the next comma outside brackets, and that comma. With `angles`,
 * < and > are brackets too. */
pr_tokens pr_tokens_take_item(pr_tokens *list, bool angles);

/* The tokens as they were written, cut short if they are long. The text is kept in `texts`. */
const char *pr_tokens_join(pr_tokens tokens, GStringChunk *texts);

#endif
