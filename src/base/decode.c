#include "base/decode.h"

#include <stdint.h>
#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *mark, size_t length) {
    return size >= length && memcmp(bytes, mark, length) == 0;
}

/* The wide encoding that a mark, or the zero byte of a first ASCII character, shows. */
static const char *wide_encoding(const char *bytes, size_t size) {
    if (starts_with(bytes, size, "\xFF\xFE\0\0", 4)) {
        return "UTF-32LE";
    }
    if (starts_with(bytes, size, "\0\0\xFE\xFF", 4)) {
        return "UTF-32BE";
    }
    if (starts_with(bytes, size, "\xFF\xFE", 2) || (size >= 2 && bytes[0] && !bytes[1])) {
        return "UTF-16LE";
    }
    if (starts_with(bytes, size, "\xFE\xFF", 2) || (size >= 2 && !bytes[0] && bytes[1])) {
        return "UTF-16BE";
    }
    return NULL;
}

/* Windows-1252 text almost never holds a valid multi-byte UTF-8 character by chance. */
static bool has_utf8_character(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)bytes[i] >= 0xC2 &&
            g_utf8_get_char_validated(bytes + i, (gssize)(size - i)) <= 0x10FFFF) {
            return true;
        }
    }
    return false;
}

/* How many whole words of ASCII the text starts with, in bytes. Most files are all ASCII, and GLib
 * would check them a byte at a time. */
static size_t ascii_length(const char *text, size_t size) {
    size_t length = 0;
    for (uint64_t word = 0; length + sizeof word <= size; length += sizeof word) {
        memcpy(&word, text + length, sizeof word);
        if (word & 0x8080808080808080) {
            break;
        }
    }
    return length;
}

static pr_origin origin_of(const char *path, const char *text, const char *at) {
    pr_origin origin = {path, 1, 0};
    for (; text < at; text++) {
        origin.line += *text == '\n';
    }
    return origin;
}

char *pr_decode_take(char *bytes, size_t *size, const char *path, GError **error) {
    g_autofree char *text = bytes;
    const char *encoding = wide_encoding(text, *size);
    const char *bad = NULL;
    size_t ascii = ascii_length(text, *size);
    if (!encoding && !g_utf8_validate_len(text + ascii, *size - ascii, &bad) &&
        !memchr(text, 0, *size)) {
        if (has_utf8_character(text, *size)) {
            pr_fail_at(error, origin_of(path, text, bad),
                       "the file mixes UTF-8 with another encoding; save it as UTF-8");
            return NULL;
        }
        encoding = "WINDOWS-1252";
    }
    if (encoding) {
        gsize length = 0;
        char *converted = g_convert(text, (gssize)*size, "UTF-8", encoding, NULL, &length, NULL);
        g_free(text);
        text = converted;
        *size = length;
    }
    if (!text || memchr(text, 0, *size)) {
        pr_fail_at(error, (pr_origin){path, 0, 0},
                   "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text");
        return NULL;
    }
    size_t marks = 0;
    while (starts_with(text + marks, *size - marks, "\xEF\xBB\xBF", 3)) {
        marks += 3;
    }
    if (marks) {
        *size -= marks;
        memmove(text, text + marks, *size + 1);
    }
    return g_steal_pointer(&text);
}
