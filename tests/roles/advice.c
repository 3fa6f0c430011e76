/* On random tables, every --x that a refusal suggests works. */
#include "support/tables.h"

enum { TABLES = 600, ROWS = 6 };

typedef enum { SIZES, FEW, COUNTS, FRACTIONS, FIGURES, WORDS, KINDS } kind;

static const char *const names[] = {"n",  "M",       "quick", "Triton", "time_ms", "tok_s", "a, b",
                                    "id", "backend", "run",   "it's",   "size",    "std",   "tag"};

static void append_cell(GString *text, kind holds, int row, GRand *rand) {
    if (holds == SIZES) {
        g_string_append_printf(text, "%d", 64 << row);
    } else if (holds == FEW) {
        g_string_append_printf(text, "%d", g_rand_int_range(rand, 1, 4));
    } else if (holds == COUNTS) {
        g_string_append_printf(text, "%d", g_rand_int_range(rand, 11, 999));
    } else if (holds == FRACTIONS) {
        g_string_append_printf(text, "0.%d", g_rand_int_range(rand, 1, 4));
    } else if (holds == FIGURES) {
        g_string_append_printf(text, "%d.%03d7", row + 1, g_rand_int_range(rand, 0, 1000));
    } else {
        g_string_append_c(text, (char)g_rand_int_range(rand, 'a', 'd'));
    }
}

static char *random_table(GRand *rand) {
    int width = g_rand_int_range(rand, 2, 7);
    int name = g_rand_int_range(rand, 0, G_N_ELEMENTS(names));
    int step = 2 * g_rand_int_range(rand, 0, 3) + 1;
    kind kinds[7] = {0};
    GString *text = g_string_new(NULL);
    for (int i = 0; i < width; i++, name = (name + step) % (int)G_N_ELEMENTS(names)) {
        kinds[i] = (kind)g_rand_int_range(rand, 0, KINDS);
        g_string_append_printf(text, "\"%s\"%c", names[name], i + 1 < width ? ',' : '\n');
    }
    for (int cell = 0; cell < ROWS * width; cell++) {
        append_cell(text, kinds[cell % width], cell / width, rand);
        g_string_append_c(text, (cell + 1) % width ? ',' : '\n');
    }
    return g_string_free(text, FALSE);
}

/* As a shell and then the option's parser split it. */
static char **columns_of(const char *quoted) {
    g_autofree char *list = g_shell_unquote(quoted, NULL);
    char **columns = g_regex_split_simple("(?<!\\\\),", list, 0, 0);
    for (char **column = columns; *column; column++) {
        GString *plain = g_string_new(*column);
        g_string_replace(plain, "\\,", ",", 0);
        g_free(*column);
        *column = g_string_free(plain, FALSE);
    }
    return columns;
}

/* Gives how many suggestions were followed. */
static int follow_advice(const char *text, const pr_read_options *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) tables = pr_tables_new();
    if (pr_read_bytes(text, strlen(text), "t.csv", options, tables, NULL, &error)) {
        return 0;
    }
    g_autoptr(GRegex) advice = g_regex_new("--x ((?:'[^']*'|\\\\')+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(advice, error->message, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *quoted = g_match_info_fetch(match, 1);
        g_auto(GStrv) x = columns_of(quoted);
        g_autoptr(GError) next = NULL;
        ck_assert_msg(pr_read_bytes(text, strlen(text), "t.csv", &(pr_read_options){.x = x}, tables,
                                    NULL, &next),
                      "%s%s\n%s", text, error->message, next ? next->message : "");
    }
    return count;
}

START_TEST(a_suggested_x_works) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    int followed = 0;
    for (int i = 0; i < TABLES; i++) {
        g_autofree char *text = random_table(rand);
        g_autofree char *first = g_strndup(text + 1, strcspn(text + 1, "\""));
        followed += follow_advice(text, NULL);
        followed += follow_advice(text, &(pr_read_options){.x = (char *[]){first, NULL}});
    }
    ck_assert_int_gt(followed, 50);
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, a_suggested_x_works);
}
