#include "import/text_lines.h"

#include "sheet/digits.h"
#include <math.h>
#include <string.h>

/* A large table may have a format's sign in every row. */
enum { FIRST_BYTES = 16 << 20 };
enum { MOST_TRIES = 20000 };

/* Drops colours, and makes no-break spaces plain. */
static void make_plain(char *text) {
    char *out = text;
    while (*text) {
        if (text[0] == '\033' && text[1] == '[') {
            text += 2 + strspn(text + 2, G_CSET_DIGITS ";");
            text += g_ascii_isalpha(*text) != 0;
        } else if (text[0] == '\xC2' && text[1] == '\xA0') {
            *out++ = ' ';
            text += 2;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

bool pr_text_lines_next(pr_text_lines *lines) {
    if (!*lines->rest) {
        return false;
    }
    const char *end = lines->start = lines->rest;
    while (*end && *end != '\n' && *end != '\r') {
        end++;
    }
    lines->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    lines->number++;
    pr_text_lines_clear(lines);
    lines->text = g_strndup(lines->start, (size_t)(end - lines->start));
    make_plain(lines->text);
    lines->cut = g_strdup(g_strchomp(lines->text));
    lines->count = 0;
    char *place = NULL;
    char *word = strtok_r(lines->cut, " \t", &place);
    for (; word && lines->count < PR_MOST_LINE_WORDS; word = strtok_r(NULL, " \t", &place)) {
        lines->words[lines->count++] = word;
    }
    lines->words[lines->count] = NULL;
    return true;
}

void pr_text_lines_clear(pr_text_lines *lines) {
    g_clear_pointer(&lines->text, g_free);
    g_clear_pointer(&lines->cut, g_free);
}

int pr_text_lines_find(const pr_text_lines *lines, const char *word) {
    for (size_t i = 0; i < lines->count; i++) {
        if (g_str_equal(lines->words[i], word)) {
            return (int)i;
        }
    }
    return -1;
}

const char *pr_text_lines_from(const pr_text_lines *lines, size_t word) {
    return word < lines->count ? lines->text + (lines->words[word] - lines->cut) : "";
}

const char *pr_text_find_line(const char *text, const char *sign,
                              bool (*is_wanted)(const pr_text_lines *line)) {
    g_auto(pr_text_lines) line = {.rest = text};
    const char *end = text + strnlen(text, FIRST_BYTES);
    for (int i = 0; i < MOST_TRIES && line.rest < end; i++) {
        const char *start = memmem(line.rest, (size_t)(end - line.rest), sign, strlen(sign));
        if (!start) {
            return NULL;
        }
        while (start > line.rest && start[-1] != '\n' && start[-1] != '\r') {
            start--;
        }
        line.rest = start;
        pr_text_lines_next(&line);
        if (line.count > 0 && is_wanted(&line)) {
            return line.start;
        }
    }
    return NULL;
}

double pr_word_number(const char *word) {
    pr_digits digits;
    return pr_digits_parse(word, &digits) && isfinite(digits.number) ? digits.number : NAN;
}

bool pr_word_is_count(const char *word) {
    return *word && !word[strspn(word, G_CSET_DIGITS)];
}

double pr_word_step(const char *word) {
    pr_digits digits;
    bool has_step = pr_digits_parse(word, &digits) && abs(digits.last_place) < 100;
    return has_step ? pow(10, digits.last_place) : 0;
}

char *pr_text_shorten(const char *text) {
    return g_utf8_make_valid(text, (gssize)strnlen(text, 256));
}
