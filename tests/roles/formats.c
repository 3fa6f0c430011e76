/* One table in Markdown and in JSON gives what it gives as CSV. */
#include "support/tables.h"

static const char clean[] = "n,Fast (ms),Slow (ms)\n1024,0.5,1.5\n2048,1.1,\n";

static const char *const same_as_clean[] = {
    "found 1 device\n{\"n\": 1024, \"Fast (ms)\": 0.5, \"Slow (ms)\": 1.5}\n{\"n\": 2048, \"Fast "
    "(ms)\": 1.1}\ndone\n",
    "```json\n[{\"n\": 1024, \"Fast (ms)\": 0.5, \"Slow (ms)\": 1.5},\n{\"n\": 2048, \"Fast "
    "(ms)\": 1.1}]\n```\n",
    "| n | Fast (ms) | Slow (ms) |\n|--:|--:|--:|\n| 1024 | 0.5 | 1.5 |\n| 2048 | 1.1 | |\n",
    "n | Fast (ms) | Slow (ms)\r\n--- | :-: | ---\r\n1024 | 0.5 | 1.5\r\n2048 | 1.1 | -",
    "# Results\n\nText, with a | in it.\n\n| `n` | **Fast** (ms) | [Slow](a.c) (ms) |\n|-|-|-|\n"
    "| 1,024 | **0.5** | *1.5* |\nloading the model\n| 2048 | 1.1 |\n\nbuild: abc (1)\n",
    "+------+-----------+-----------+\n| n | Fast (ms) | Slow (ms) |\n+---+---+---+\n"
    "| 1024 | 0.5 | 1.5 |\n| 2048 | 1.1 | N/A |\n+---+---+---+\n",
    "{\"n\": 1024, \"Fast (ms)\": 0.5, \"Slow (ms)\": 1.5}\n\n{\"Fast (ms)\": 1.1, \"n\": 2048}\n",
    "{\"n\": 1024, \"Fast (ms)\": 0.5, \"Slow (ms)\": 1.5}\r\n"
    "{\"n\": \"2048\", \"Fast (ms)\": 1.1, \"Slow (ms)\": NaN}",
};

START_TEST(each_form_gives_the_clean_result) {
    g_autoptr(GPtrArray) tables = tables_of(same_as_clean[_i], NULL);
    g_autofree char *csv = csv_of(tables->pdata[0]);
    ck_assert_str_eq(csv, clean);
}
END_TEST

START_TEST(a_list_of_rows_is_a_table) {
    g_autoptr(GPtrArray) tables =
        tables_of("{\"host\": \"a\", \"rows\": [{\"n\": 1, \"time_ms\": {\"mean\": 2.5, \"std\": "
                  "0.25}}, {\"n\": 2, \"time_ms\": {\"mean\": 3.5, \"std\": 0.5}}]}",
                  NULL);
    g_autofree char *csv = csv_of(tables->pdata[0]);
    ck_assert_contains(csv, "n,time_ms.mean (ms),");
    ck_assert_contains(csv, "\n1,2.5,2.25,2.75\n2,3.5,3.0,4.0\n");
    g_autoptr(GPtrArray) named = tables_of("{\"a\": {\"ms\": 1.5}, \"b\": {\"ms\": 2.5}}", NULL);
    g_autofree char *by_name = csv_of(named->pdata[0]);
    ck_assert_str_eq(by_name, "name,ms (ms)\na,1.5\nb,2.5\n");
    g_autofree char *message = refusal_of("[{\"name\": \"a\", \"age\": 3}]", NULL);
    ck_assert_contains(message, "name the figures with --value");
}
END_TEST

START_TEST(several_tables_are_named_by_their_headings) {
    static const char text[] =
        "## Features\n\n| a | b |\n|-|-|\n| x | y |\n\n## Sum\n\n| n | ms |\n"
        "|-|-|\n| 1 | 1.5 |\n\n| n | ms |\n|-|-|\n| 1 | 2.5 |\n";
    g_autoptr(GPtrArray) tables = tables_of(text, NULL);
    ck_assert_uint_eq(tables->len, 2);
    ck_assert_str_eq(((pr_table *)tables->pdata[0])->plot_name, "Sum");
    ck_assert_str_eq(((pr_table *)tables->pdata[1])->plot_name, "Sum-2");
    ck_assert_double_eq(((pr_table *)tables->pdata[1])->points->y, 2.5);
    g_autoptr(GPtrArray) captioned = tables_of("**M1** 8 cores\n\n| n | ms |\n|-|-|\n| 1 | 1.5 "
                                               "|\n\n**M2**\n| n | ms |\n|-|-|\n| 1 | 2.5 |\n",
                                               NULL);
    ck_assert_str_eq(((pr_table *)captioned->pdata[0])->plot_name, "M1 8 cores");
    ck_assert_str_eq(((pr_table *)captioned->pdata[1])->plot_name, "M2");
    g_autofree char *notes = notes_of(text, NULL);
    ck_assert_contains(notes, "left out the table on line 3");
}
END_TEST

static const char *const refused[][2] = {
    {"Text\n\n| n | ms |\n|-|-|\n| 1 | 1.5 |\n| 2 | 2.5 |\n| 3 | slow |\n", "t.csv:7: 'slow'"},
    {"{\"n\": 1, \"ms\": 1.5}\n{\"n\": 2, \"ms\": 2.5}\n{\"n\": 3, \"ms\"", "t.csv:3: this line"},
    {"{\"n\": 1, \"ms\": 1.5}\n{\"n\": 2, \"ms\": 2.5}\n\n{\"n\": 3, \"ms\": \"x\"}",
     "t.csv:4: 'x'"},
};

START_TEST(a_fault_is_placed_on_its_line) {
    g_autofree char *message = refusal_of(refused[_i][0], NULL);
    ck_assert_contains(message, refused[_i][1]);
}
END_TEST

START_TEST(rows_with_keys_of_their_own_are_refused) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 7000; i++) {
        g_string_append_printf(text, "{\"a%d\":1,\"b%d\":1,\"c%d\":1,\"d%d\":1,\"e%d\":1}\n", i, i,
                               i, i, i);
    }
    g_autofree char *message = refusal_of(text->str, NULL);
    ck_assert_contains(message, "passes the limit of 10000 columns");
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, each_form_gives_the_clean_result, 0, G_N_ELEMENTS(same_as_clean));
    tcase_add_test(cases, a_list_of_rows_is_a_table);
    tcase_add_test(cases, several_tables_are_named_by_their_headings);
    tcase_add_loop_test(cases, a_fault_is_placed_on_its_line, 0, G_N_ELEMENTS(refused));
    tcase_add_test(cases, rows_with_keys_of_their_own_are_refused);
}
