#include "roles/figure_cell.h"

#include "roles/words.h"
#include "sheet/cell.h"
#include "sheet/spelling.h"
#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 };

static const char *after_padding(const char *text) {
    return text + pr_cell_padding(text);
}

static bool read_number(const char **cursor, char mark, pr_digits *digits) {
    const char *start = *cursor;
    size_t length = *start == '-' || *start == '+';
    length += strspn(start + length, "0123456789.,");
    if (g_ascii_tolower(start[length]) == 'e') {
        size_t sign = start[length + 1] == '-' || start[length + 1] == '+';
        size_t exponent = strspn(start + length + 1 + sign, "0123456789");
        length += exponent ? 1 + sign + exponent : 0;
    }
    char number[LONGEST_NUMBER + 1] = "";
    g_strlcpy(number, start, MIN(length, LONGEST_NUMBER) + 1);
    if (length > LONGEST_NUMBER || !pr_spelling_fits(number, mark)) {
        return false;
    }
    pr_spelling_make_plain(number, mark);
    *cursor = after_padding(start + length);
    return pr_digits_parse(number, digits) && isfinite(digits->number);
}

/* Its length, or 0. */
static size_t plus_minus_at(const char *text) {
    static const char *const signs[] = {"±", "+/-", "+-"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (g_str_has_prefix(text, signs[i])) {
            return strlen(signs[i]);
        }
    }
    return 0;
}

static bool read_suffix(const char **cursor, pr_figure_cell *figure) {
    const char *end = *cursor;
    while (*end && !strchr("()", *end) && !pr_cell_padding(end) && !plus_minus_at(end)) {
        end = g_utf8_next_char(end);
    }
    size_t length = (size_t)(end - *cursor);
    if (length == 0 || length > PR_LONGEST_SUFFIX) {
        return length == 0;
    }
    g_strlcpy(figure->suffix, *cursor, length + 1);
    *cursor = after_padding(end);
    if (pr_word_in(figure->suffix, "x X ×")) {
        g_strlcpy(figure->suffix, "x", sizeof figure->suffix);
        return true;
    }
    if (!g_unichar_isalpha(g_utf8_get_char(figure->suffix)) ||
        strpbrk(figure->suffix, "0123456789_,;:")) {
        return g_str_equal(figure->suffix, "%");
    }
    if (g_str_equal(figure->suffix, "B")) {
        g_strlcpy(figure->suffix, "bytes", sizeof figure->suffix);
    }
    figure->unit = pr_unit_find(figure->suffix);
    return figure->unit || strchr(figure->suffix, '/') ||
           pr_word_in(figure->suffix, "cycles fps FPS tps qps");
}

/* "12.5 ± 0.3 ms" has the unit once, at the end; "12.5 ms ± 300 us" has two. */
static bool read_deviation(const char **cursor, char mark, pr_figure_cell *figure) {
    pr_figure_cell spread = {.deviation = NAN};
    if (!read_number(cursor, mark, &spread.digits) || !read_suffix(cursor, &spread)) {
        return false;
    }
    figure->deviation = fabs(spread.digits.number);
    if (!*spread.suffix || g_str_equal(spread.suffix, figure->suffix)) {
        return true;
    }
    if (g_str_equal(spread.suffix, "%")) {
        figure->deviation *= fabs(figure->digits.number) / 100;
        return true;
    }
    if (!*figure->suffix) {
        g_strlcpy(figure->suffix, spread.suffix, sizeof figure->suffix);
        figure->unit = spread.unit;
        return true;
    }
    if (!figure->unit || !spread.unit || figure->unit->quantity != spread.unit->quantity) {
        return false;
    }
    figure->deviation *= spread.unit->scale / figure->unit->scale;
    return true;
}

bool pr_figure_cell_parse(const char *cell, char mark, pr_figure_cell *figure) {
    *figure = (pr_figure_cell){.deviation = NAN};
    const char *rest = cell + (*cell == '~');
    if (!read_number(&rest, mark, &figure->digits) || !read_suffix(&rest, figure)) {
        return false;
    }
    bool is_bracketed = *rest == '(' && plus_minus_at(rest + 1);
    size_t sign = plus_minus_at(rest + is_bracketed);
    if (sign) {
        rest = after_padding(rest + is_bracketed + sign);
        if (!read_deviation(&rest, mark, figure) || (is_bracketed && *rest != ')')) {
            return false;
        }
        rest = after_padding(rest + is_bracketed);
    }
    return !*rest || (*rest == '(' && g_str_has_suffix(rest, ")"));
}

pr_cell_says pr_cell_outcome(const char *cell) {
    char word[PR_LONGEST_WORD + 1] = "";
    for (size_t i = 0; i < PR_LONGEST_WORD && cell[i] && cell[i] != ':'; i++) {
        word[i] = cell[i] == ' ' ? '_' : g_ascii_tolower(cell[i]);
    }
    if (pr_word_in(word, "ok true yes pass passed success succeeded correct completed ✓ ✔ ✅")) {
        return PR_SAYS_FINE;
    }
    if (pr_word_in(word, "skip skipped unsupported not_supported not_run tbd ? nan% -nan% +nan% "
                         "inf% +inf% -inf% nanx infx")) {
        return PR_SAYS_SKIPPED;
    }
    bool has_failed = pr_word_in(word, "false no fail failed failure error err timeout timed_out "
                                       "crash crashed dnf oom wrong incorrect mismatch ✗ ✘ ❌");
    return has_failed ? PR_SAYS_FAILED : PR_SAYS_NOTHING;
}
