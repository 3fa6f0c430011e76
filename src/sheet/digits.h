/* Numbers to and from text at the rate that a million-row file needs. The common magnitudes are
 * done exactly in 128-bit integers; the rest goes to the C library. docs/figures.md has what
 * this saves. */
#ifndef PR_SHEET_DIGITS_H
#define PR_SHEET_DIGITS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Appends the text that pr_number_format gives. */
void pr_digits_append(GString *out, double number);

void pr_digits_append_int(GString *out, int64_t integer);

typedef struct {
    double number;
    bool is_integer; /* written with digits alone, and within 64 bits */
    int64_t integer;
    int last_place;  /* the power of ten of the last digit written: -2 for 1.50 */
    int significant; /* digits from the first that is not zero */
} pr_digits;

/* Reads all of `text` as a sign, digits with a decimal point, and an exponent. */
bool pr_digits_parse(const char *text, pr_digits *digits);

#endif
