#include "plot/shorten.h"

#include <stdbool.h>
#include <stdlib.h>

enum { MOST_NEIGHBOURS = 400, LONGEST_WORD = 12 };

GArray *pr_telling_letters(const char *text, const GPtrArray *neighbours) {
    GArray *telling = g_array_new(FALSE, FALSE, sizeof(long));
    long length = g_utf8_strlen(text, -1);
    g_autofree bool *tells = g_new0(bool, length + 1);
    for (guint i = 0; neighbours && i < MIN(neighbours->len, MOST_NEIGHBOURS); i++) {
        const char *other = neighbours->pdata[i];
        size_t same = 0;
        while (other && text[same] && text[same] == other[same]) {
            same++;
        }
        if (other && text[same]) {
            tells[g_utf8_strlen(text, (gssize)same)] = true;
        }
    }
    for (long letter = 0; letter < length; letter++) {
        if (tells[letter]) {
            g_array_append_val(telling, letter);
        }
    }
    return telling;
}

typedef struct {
    long letter, distance;
} candidate;

static int nearest_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    long step = a->distance != b->distance ? a->distance - b->distance : a->letter - b->letter;
    return (step > 0) - (step < 0);
}

/* What follows a telling letter says more than what leads up to it, which the neighbour has too;
 * except for the start of its own word. */
static long distance_from(const gunichar *letters, long telling, long letter) {
    if (letter >= telling) {
        return letter - telling;
    }
    long start = telling;
    while (start > MAX(letter, telling - LONGEST_WORD) && g_unichar_isalnum(letters[start - 1])) {
        start--;
    }
    return start == letter ? 2 * (telling - letter) : 4 + 4 * (telling - letter);
}

/* The telling letters come first, and then what is nearest to one of them or to an end. */
static candidate *rank_letters(const gunichar *letters, long length, const GArray *telling) {
    candidate *ranked = g_new(candidate, length + 1);
    for (long letter = 0; letter < length; letter++) {
        long distance = 4 + 2 * MIN(letter, length - 1 - letter);
        for (guint i = 0; i < telling->len; i++) {
            long step = distance_from(letters, g_array_index(telling, long, i), letter);
            distance = MIN(distance, step);
        }
        ranked[letter] = (candidate){letter, distance};
    }
    qsort(ranked, (size_t)length, sizeof *ranked, nearest_first);
    return ranked;
}

static bool is_in_number(const gunichar *letters, long at) {
    bool is_mark = (letters[at] == ',' || letters[at] == '.') && at > 0;
    return g_unichar_isdigit(letters[at]) ||
           (is_mark && g_unichar_isdigit(letters[at - 1]) && g_unichar_isdigit(letters[at + 1]));
}

/* "…048" would pass for a number of its own, so a part of one goes too, unless it tells. */
static void drop_parts_of_numbers(const gunichar *letters, long length, const candidate *ranked,
                                  bool *kept) {
    g_autofree bool *tells = g_new0(bool, length + 1);
    for (long i = 0; i < length; i++) {
        tells[ranked[i].letter] = ranked[i].distance == 0;
    }
    for (long first = 0, end = 0; first < length; first = end + 1) {
        bool stays = false;
        bool is_whole = true;
        for (end = first; end < length && is_in_number(letters, end); end++) {
            stays |= tells[end];
            is_whole &= kept[end];
        }
        for (long i = first; i < end && !stays && !is_whole; i++) {
            kept[i] = false;
        }
    }
}

char *pr_shortened(const char *text, long keep, const GArray *telling) {
    long length = 0;
    g_autofree gunichar *letters = g_utf8_to_ucs4_fast(text, -1, &length);
    g_autofree candidate *ranked = rank_letters(letters, length, telling);
    g_autofree bool *kept = g_new0(bool, length + 1);
    for (long i = 0; i < MIN(keep, length); i++) {
        kept[ranked[i].letter] = true;
    }
    drop_parts_of_numbers(letters, length, ranked, kept);
    GString *out = g_string_new(NULL);
    for (long letter = 0; letter < length; letter++) {
        bool follows_kept = letter == 0 || kept[letter - 1];
        /* One letter is no wider than the dots that would stand for it. */
        if (kept[letter] || (letter > 0 && follows_kept && kept[letter + 1])) {
            g_string_append_unichar(out, letters[letter]);
        } else if (follows_kept) {
            g_string_append(out, "…");
        }
    }
    return g_string_free(out, FALSE);
}
