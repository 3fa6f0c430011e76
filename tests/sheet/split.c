/* Text without quotes is cut by our own code, which must agree with libcsv. */
#include "sheet/csv_split.h"
#include "sheet/digits.h"
#include "support/test.h"
#include <string.h>

/* Each record's line, width and cells. */
static char *records_of(const char *start, const char *rest) {
    g_autofree char *text = g_strconcat(start, rest, NULL);
    pr_csv_records records;
    ck_assert(pr_csv_records_cut(&records, text, strlen(text), "a.csv", NULL));
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < records.records->len; i++) {
        const pr_csv_record *record = pr_csv_records_at(&records, i);
        g_string_append_printf(out, "\n%d %u:", record->line, record->width);
        for (size_t cell = 0; cell < record->filled; cell++) {
            g_string_append_printf(out, "[%s]", pr_csv_records_cell(&records, record, cell));
        }
    }
    pr_csv_records_clear(&records);
    return g_string_free(out, FALSE);
}

START_TEST(a_quote_elsewhere_changes_no_cell) {
    static const char *const pieces[] = {",",  ",", ";", "\t", " ",   "\n",      "\r\n",
                                         "\r", "'", "a", "é",  "1.5", "\xC2\xA0"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 3000; trial++) {
        g_autoptr(GString) rest = g_string_new(NULL);
        for (int i = 0; i < trial % 30; i++) {
            g_string_append(rest, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autofree char *ours = records_of(trial % 2 ? "sep=,\nx\n" : "sep=\t\nx\n", rest->str);
        g_autofree char *theirs =
            records_of(trial % 2 ? "sep=,\n\"x\"\n" : "sep=\t\n\"x\"\n", rest->str);
        ck_assert_str_eq(ours, theirs);
    }
}
END_TEST

START_TEST(any_decimal_may_end_a_number) {
    for (int place = 2; place < 21; place++) {
        char text[] = "0.9081726354192837465";
        pr_digits digits;
        for (const char *stray = "/: \xB9"; *stray; stray++) {
            text[place] = *stray;
            ck_assert(!pr_digits_parse(text, &digits));
        }
        text[place] = '\0';
        ck_assert(pr_digits_parse(text, &digits));
        ck_assert(digits.number == g_ascii_strtod(text, NULL));
    }
}
END_TEST

START_TEST(integers_are_written_in_full) {
    g_autoptr(GString) out = g_string_new(NULL);
    static const int64_t integers[] = {0, -7, 10000, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++) {
        pr_digits_append_int(g_string_append_c(out, ' '), integers[i]);
    }
    ck_assert_str_eq(out->str, " 0 -7 10000 9223372036854775807 -9223372036854775808");
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, a_quote_elsewhere_changes_no_cell);
    tcase_add_test(cases, any_decimal_may_end_a_number);
    tcase_add_test(cases, integers_are_written_in_full);
}
