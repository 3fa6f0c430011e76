#include "starter/tokens.h"

#include <string.h>

static bool is_name_byte(char c) {
    return g_ascii_isalnum(c) || c == '_' || (unsigned char)c >= 0x80;
}

/* The bytes of the line end at `at`, or 0. */
static size_t line_end(const char *at) {
    return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n';
}

static const char *past(const char *from, const char *ending) {
    const char *found = from;
    size_t length = strlen(ending);
    while (*found && strncmp(found, ending, length) != 0) {
        found++;
    }
    return *found ? found + length : found;
}

static const char *past_escape(const char *at) {
    return at + 1 + MAX(line_end(at + 1), at[1] != '\0');
}

/* Gives `at` itself if no comment starts there. */
static const char *past_comment(const char *at, bool is_python) {
    if (!is_python && at[0] == '/' && at[1] == '*') {
        return past(at + 2, "*/");
    }
    bool to_line_end = is_python ? at[0] == '#' : at[0] == '/' && at[1] == '/';
    while (to_line_end && *at && !line_end(at)) {
        at += !is_python && *at == '\\' ? 1 + line_end(at + 1) : 1;
    }
    return at;
}

static const char *past_quoted(const char *start, bool is_python) {
    size_t quotes = is_python && start[1] == *start && start[2] == *start ? 3 : 1;
    const char *at = start + quotes;
    while (*at && (quotes == 3 || !line_end(at))) {
        if (strncmp(at, start, quotes) == 0) {
            return at + quotes;
        }
        at = *at == '\\' ? past_escape(at) : at + 1;
    }
    return at;
}

/* C++'s R"mark(...)mark", from its quote. */
static const char *past_raw(const char *quote) {
    enum { LONGEST_MARK = 16 };
    int length = 0;
    while (length < LONGEST_MARK && quote[1 + length] && quote[1 + length] != '(') {
        length++;
    }
    g_autofree char *ending = g_strdup_printf(")%.*s\"", length, quote + 1);
    return past(quote + 1, ending);
}

static const char *past_number(const char *at) {
    do {
        at++;
    } while (g_ascii_isalnum(*at) || *at == '.' || *at == '_' ||
             (*at == '\'' && g_ascii_isalnum(at[1])) ||
             ((*at == '-' || *at == '+') && g_ascii_tolower(at[-1]) == 'e'));
    return at;
}

static const char *past_sign(const char *at) {
    /* > always stands alone, as it may close a template's arguments. */
    static const char *const signs[] = {
        "<<<", "...", "::", "##", "->", "==", "!=", "<=", "<<", "+=", "&&", "||"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (*at == *signs[i] && strncmp(at, signs[i], strlen(signs[i])) == 0) {
            return at + strlen(signs[i]);
        }
    }
    return at + 1;
}

static const char *past_token(const char *at, bool is_python, pr_lexeme_kind *kind) {
    if (g_ascii_isdigit(at[*at == '.'])) {
        *kind = PR_LEXEME_NUMBER;
        return past_number(at);
    }
    if (*at == '"' || *at == '\'') {
        *kind = PR_LEXEME_TEXT;
        return past_quoted(at, is_python);
    }
    if (!is_name_byte(*at)) {
        *kind = PR_LEXEME_SIGN;
        return past_sign(at);
    }
    const char *end = at;
    while (is_name_byte(*end)) {
        end++;
    }
    bool is_raw = !is_python && *end == '"' && end[-1] == 'R' && end - at <= 3;
    *kind = is_raw ? PR_LEXEME_TEXT : PR_LEXEME_NAME;
    return is_raw ? past_raw(end) : end;
}

static const char *keep(GStringChunk *texts, const char *start, size_t length) {
    char text[PR_LONGEST_LEXEME + 1];
    size_t kept = MIN(length, PR_LONGEST_LEXEME);
    while (kept < length && kept > 0 && ((unsigned char)start[kept] & 0xC0) == 0x80) {
        kept--;
    }
    memcpy(text, start, kept);
    text[kept] = '\0';
    return g_string_chunk_insert_const(texts, text);
}

GArray *pr_tokens_split(const char *text, bool is_python, GStringChunk *texts) {
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(pr_lexeme), 1);
    pr_lexeme next = {.line = 1, .length = 1, .starts_line = true};
    const char *line_start = text;
    for (const char *at = text, *end = NULL; *at; at = end) {
        end = past_comment(at, is_python);
        if (end > at) {
            next.after_space = true;
        } else if (*at == '\\' || g_ascii_isspace(*at)) {
            end = at + 1 + (*at == '\\' ? line_end(at + 1) : 0);
            next.after_space = true;
            next.starts_line |= line_end(at) > 0;
        } else {
            pr_lexeme_kind kind = PR_LEXEME_SIGN;
            end = past_token(at, is_python, &kind);
            next.kind = kind;
            next.text = keep(texts, at, (size_t)(end - at));
            next.column = (int)(at - line_start);
            g_array_append_val(tokens, next);
            next.starts_line = next.after_space = false;
        }
        for (const char *c = at; c < end; c++) {
            if (line_end(c) == 1) {
                next.line++;
                line_start = c + 1;
            }
        }
    }
    return tokens;
}

static bool is_one_of(const pr_lexeme *token, const char *signs) {
    return token->kind == PR_LEXEME_SIGN && !token->text[1] && strchr(signs, token->text[0]);
}

void pr_tokens_pair(GArray *tokens) {
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < tokens->len; i++) {
        pr_lexeme *token = &g_array_index(tokens, pr_lexeme, i);
        if (is_one_of(token, "([{")) {
            token->length = (int)(tokens->len - i);
            g_array_append_val(open, i);
        } else if (is_one_of(token, ")]}") && open->len > 0) {
            guint partner = g_array_index(open, guint, open->len - 1);
            g_array_index(tokens, pr_lexeme, partner).length = (int)(i - partner + 1);
            g_array_set_size(open, open->len - 1);
        }
    }
}

pr_tokens pr_tokens_all(const GArray *tokens) {
    static const pr_lexeme none[1];
    const pr_lexeme *first = tokens->len ? &g_array_index(tokens, pr_lexeme, 0) : none;
    return (pr_tokens){first, first + tokens->len};
}

pr_tokens pr_tokens_inside(const pr_lexeme *open) {
    return (pr_tokens){open + 1, open + MAX(open->length - 1, 1)};
}

bool pr_tokens_are(pr_tokens tokens, ptrdiff_t index, const char *text) {
    return index < tokens.end - tokens.at && g_str_equal(tokens.at[index].text, text);
}

const pr_lexeme *pr_tokens_find(pr_tokens tokens, const char *text) {
    for (const pr_lexeme *at = tokens.at; at < tokens.end; at += at->length) {
        if (g_str_equal(at->text, text)) {
            return at;
        }
    }
    return NULL;
}

pr_tokens pr_tokens_take_item(pr_tokens *list, bool angles) {
    pr_tokens item = {list->at, list->at};
    for (int depth = 0; item.end < list->end && (depth > 0 || !is_one_of(item.end, ","));) {
        depth += angles ? is_one_of(item.end, "<") - is_one_of(item.end, ">") : 0;
        item.end += item.end->length;
    }
    item.end = MIN(item.end, list->end);
    list->at = item.end + (item.end < list->end);
    return item;
}

const char *pr_tokens_join(pr_tokens tokens, GStringChunk *texts) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const pr_lexeme *at = tokens.at; at < tokens.end && out->len < PR_LONGEST_LEXEME; at++) {
        g_string_append(out, at->after_space && out->len ? " " : "");
        g_string_append(out, at->text);
    }
    return g_string_chunk_insert_const(texts, out->str);
}
