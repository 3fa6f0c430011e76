#include "sheet/digits.h"

#include "base/append.h"
#include "base/number.h"
#include <math.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

/* 5^27 is the last power within 63 bits. */
enum { MOST_FIVES = 27 };
/* 100 * 2^57 is the last such product within 64 bits. */
enum { MOST_SHIFT = 57 };

static const uint64_t powers_of_five[MOST_FIVES + 1] = {1,
                                                        5,
                                                        25,
                                                        125,
                                                        625,
                                                        3125,
                                                        15625,
                                                        78125,
                                                        390625,
                                                        1953125,
                                                        9765625,
                                                        48828125,
                                                        244140625,
                                                        1220703125,
                                                        6103515625,
                                                        30517578125,
                                                        152587890625,
                                                        762939453125,
                                                        3814697265625,
                                                        19073486328125,
                                                        95367431640625,
                                                        476837158203125,
                                                        2384185791015625,
                                                        11920928955078125,
                                                        59604644775390625,
                                                        298023223876953125,
                                                        1490116119384765625,
                                                        7450580596923828125};

/* The bits of a double, which spare calls to frexp and ldexp. */
typedef union {
    double real;
    uint64_t bits;
} binary64;

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

/* A double times a power of ten, exactly: whole + rest / 2^shift. */
typedef struct {
    uint64_t whole, rest;
    int shift;
    uint64_t gap;  /* to the next double, in the units of `rest` */
    bool is_power; /* of two, so that the gap below is half as wide */
} scaled_double;

/* Rounds to a multiple of `step`. True if that still reads back as the same double. */
static inline bool round_to(const scaled_double *exact, uint64_t step, uint64_t *rounded) {
    uint64_t below = exact->whole / step;
    uint64_t over = (exact->whole % step) << exact->shift | exact->rest;
    uint64_t under = (step << exact->shift) - over;
    bool is_up = over + (below & 1) > under;
    *rounded = (below + is_up) * step;
    return MIN(over, under) <= exact->gap >> (exact->is_power && !is_up ? 2 : 1);
}

/* Finds the first of 15, 16 and 17 digits that read back as `number`, as whole / 10^decimals. */
static bool round_trip_digits(double number, uint64_t *whole, int *decimals) {
    uint64_t bits = (binary64){number}.bits;
    uint64_t top = (uint64_t)1 << FRACTION_BITS;
    uint64_t fraction = top | (bits & (top - 1));
    int exponent = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
    /* The leading digit's place is this or the next higher. */
    int place = (int)(exponent * 0.30102999566398120 + 100) - 100;
    for (*decimals = 16 - place;; --*decimals) {
        int shift = FRACTION_BITS - exponent - *decimals;
        if (*decimals < 0 || *decimals > MOST_FIVES || shift < 1 || shift > MOST_SHIFT) {
            return false;
        }
        wide product = (wide)powers_of_five[*decimals] * fraction;
        scaled_double exact = {(uint64_t)(product >> shift),
                               (uint64_t)product & (((uint64_t)1 << shift) - 1), shift,
                               powers_of_five[*decimals], fraction == top};
        if (exact.whole < 100000000000000000) {
            uint64_t rounded[3];
            bool has_15 = round_to(&exact, 100, &rounded[0]);
            bool has_16 = round_to(&exact, 10, &rounded[1]);
            round_to(&exact, 1, &rounded[2]);
            *whole = rounded[(size_t)!has_15 * (1 + !has_16)];
            return true;
        }
    }
}

/* A number below 10^8 as a digit in each byte, the first lowest. */
static uint64_t eight_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    return tens | (pairs - tens * 10) << 8;
}

/* Writes at least `least` digits before `end`, and returns their start. It overwrites 24 bytes. */
static char *put_digits(char *end, uint64_t whole, int least) {
    char *start = end - least;
    for (char *c = end - 8; c >= end - 24; c -= 8, whole /= 100000000) {
        uint64_t digits = eight_digits(whole % 100000000);
        uint64_t text = GUINT64_TO_LE(digits | 0x3030303030303030);
        memcpy(c, &text, sizeof text);
        start = digits ? MIN(start, c + __builtin_ctzll(digits) / 8) : start;
    }
    return start;
}

/* Writes whole / 10^decimals backwards from `end`, as %g lays it out, and returns its start. */
static char *lay_out(char *end, uint64_t whole, int decimals, bool scientific) {
    for (; decimals >= 4 && whole % 10000 == 0; whole /= 10000) {
        decimals -= 4;
    }
    for (; decimals > 0 && whole % 10 == 0; whole /= 10) {
        decimals--;
    }
    if (scientific) {
        int after = 0;
        for (uint64_t rest = whole; rest >= 10; rest /= 10) {
            after++;
        }
        *--end = (char)('0' + (decimals - after) % 10);
        *--end = (char)('0' + (decimals - after) / 10);
        *--end = '-';
        *--end = 'e';
        decimals = after;
    } else if (decimals == 0) {
        whole *= 10;
        decimals = 1;
    }
    char *start = put_digits(end, whole, decimals + 1);
    if (decimals == 0) {
        return start;
    }
    for (char *c = start; c < end - decimals; c++) {
        c[-1] = *c;
    }
    end[-decimals - 1] = '.';
    return start - 1;
}

void pr_digits_append(GString *out, double number) {
    char text[PR_NUMBER_SIZE + 8];
    double size = fabs(number);
    uint64_t whole = 0;
    int decimals = 0;
    if (size != 0 && !(size > 1e-10 && size < 1e14 && round_trip_digits(size, &whole, &decimals))) {
        g_string_append(out, pr_number_format(text, number));
        return;
    }
    char *end = text + sizeof text;
    char *start = lay_out(end, whole, decimals, size != 0 && size < 1e-4);
    if (signbit(number)) {
        *--start = '-';
    }
    pr_append_bytes(out, start, (size_t)(end - start));
}

void pr_digits_append_int(GString *out, int64_t integer) {
    char text[32];
    char *end = text + sizeof text;
    char *start = put_digits(end, integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer, 1);
    if (integer < 0) {
        *--start = '-';
    }
    pr_append_bytes(out, start, (size_t)(end - start));
}

/* whole / 10^decimals, correctly rounded: a quotient of over 54 bits, and a bit for the rest. */
static double divide(uint64_t whole, int decimals) {
    uint64_t fives = powers_of_five[decimals];
    if (whole < (uint64_t)1 << 53 && decimals <= 22) {
        return (double)whole / ((double)fives * (double)(1 << decimals));
    }
    if (!whole || !decimals) {
        return (double)whole;
    }
    int shift = __builtin_clzll(whole) + 62 - __builtin_clzll(fives);
    wide scaled = (wide)whole << shift;
    uint64_t quotient = (uint64_t)(scaled / fives);
    binary64 scale = {.bits = (uint64_t)(EXPONENT_BIAS - shift - decimals) << FRACTION_BITS};
    return (double)(int64_t)(quotient | ((wide)quotient * fives != scaled)) * scale.real;
}

/* The eight bytes at `c`, the first lowest, with the value of each digit. */
static uint64_t load_eight(const char *c) {
    uint64_t bytes = 0;
    memcpy(&bytes, c, sizeof bytes);
    return GUINT64_FROM_LE(bytes) ^ 0x3030303030303030;
}

static bool are_digits(uint64_t eight) {
    return !((eight | (eight + 0x7676767676767676)) & 0x8080808080808080);
}

static uint64_t value_of(uint64_t eight) {
    uint64_t pairs = (eight * 10 + (eight >> 8)) & 0x00FF00FF00FF00FF;
    uint64_t fours = (pairs * 100 + (pairs >> 16)) & 0x0000FFFF0000FFFF;
    return (fours * 10000 + (fours >> 32)) & 0xFFFFFFFF;
}

static const char *read_digits(const char *c, uint64_t *whole) {
    uint64_t sum = *whole;
    for (; *c >= '0' && *c <= '9'; c++) {
        sum = sum * 10 + (uint64_t)(*c - '0');
    }
    *whole = sum;
    return c;
}

/* A double in full ends with 9 to 16 decimals. They are read as the first eight and the last eight,
 * which spares a loop whose end the processor cannot foresee. */
static const char *read_decimals(const char *c, uint64_t *whole) {
    size_t length = strnlen(c, 17);
    if (length < 9 || length > 16) {
        return read_digits(c, whole);
    }
    size_t rest = length - 8;
    uint64_t first = load_eight(c);
    uint64_t last = load_eight(c + rest) & UINT64_MAX << 8 * (8 - rest);
    if (!are_digits(first) || !are_digits(last)) {
        return read_digits(c, whole);
    }
    *whole =
        (*whole * 100000000 + value_of(first)) * (powers_of_five[rest] << rest) + value_of(last);
    return c + length;
}

/* Reads e-05 and the like, if it is there. NULL if it has no digits. */
static const char *read_exponent(const char *c, int *exponent) {
    if (*c != 'e' && *c != 'E') {
        return c;
    }
    bool negative = *++c == '-';
    c += *c == '-' || *c == '+';
    const char *first = c;
    for (; g_ascii_isdigit(*c); c++) {
        *exponent = MIN(*exponent * 10 + (*c - '0'), 100000000);
    }
    *exponent = negative ? -*exponent : *exponent;
    return c > first ? c : NULL;
}

bool pr_digits_parse(const char *text, pr_digits *digits) {
    bool negative = *text == '-';
    const char *first = text + (negative || *text == '+');
    uint64_t whole = 0; /* good up to 19 digits */
    const char *c = read_digits(first, &whole);
    const char *point = *c == '.' ? c : NULL;
    c = point ? read_decimals(point + 1, &whole) : c;
    const char *lead = first;
    while (lead < c && (*lead == '0' || *lead == '.')) {
        lead++;
    }
    int significant = (int)(c - lead) - (point && point > lead);
    int exponent = 0;
    const char *end = read_exponent(c, &exponent);
    if (c - first == (point != NULL) || !end || *end) {
        return false;
    }
    *digits = (pr_digits){.last_place = exponent - (point ? (int)(c - point - 1) : 0),
                          .significant = significant};
    if (significant <= 19 && digits->last_place <= 0 && digits->last_place >= -MOST_FIVES) {
        double size = divide(whole, -digits->last_place);
        digits->number = negative ? -size : size;
        digits->is_integer = !point && end == c && whole <= (uint64_t)INT64_MAX + negative;
        digits->integer = (int64_t)(negative ? 0 - whole : whole);
        return true;
    }
    digits->number = g_ascii_strtod(text, NULL);
    return true;
}
