/* CSV as spreadsheets and people save it: the clean file's result, or a message with the cause. */
#include "support/tables.h"

static const char clean[] = "N,Café (ms),B (ms)\n512,0.5,1234.25\n4096,1.125,\n";

static const char *const same_as_clean[] = {
    clean,
    "\xEF\xBB\xBFN,Café (ms),B (ms)\r\n512,0.5,1234.25\r\n4096,1.125,",
    "N,Café (ms),B (ms)\r512,0.5,1234.25\r4096,1.125,\r",
    "N,Caf\xE9 (ms),B (ms)\n512,0.5,1234.25\n4096,1.125,\n",
    "N;Café (ms);B (ms)\n512;0,5;1234,25\n4096;1,125;\n",
    "N;Café (ms);B (ms)\n512;0,5;1.234,25\n4.096;1,125;\n",
    "N;Café (ms);B (ms)\n512;0,5;1\u202F234,25\n4 096;1,125;\n",
    "sep=;\nN;Café (ms);B (ms)\n512;0.5;1234.25\n4096;1.125;\n",
    "N\tCafé (ms)\tB (ms)\n512\t0.5\t1234.25\n4096\t1.125\t\n",
    "N,Café (ms),B (ms)\n512,\"0,5\",\"1234,25\"\n4096,\"1,125\",\n",
    "N,Café (ms),B (ms)\n512,0.5,\"1,234.25\"\n\"4,096\",1.125,N/A\n",
    "\"N\",\"Café (ms)\",\"B (ms)\"\n\"512\",\" 0.5 \",\"1234.25\"\n\"4096\",\"1.125\",\"\"\n",
    " N , Café (ms) ,B (ms)\u00A0\n 512, 5E-01, +1234.25\n4096.000000,1.125,nan\n",
    "Results of 3 May\n\nN,Café (ms),B (ms)\n512,0.5,1234.25\n4096,1.125,\n",
    "Results,,,\nHost:,one,,\n,,,\nN,Café (ms),B (ms),\n512,0.5,1234.25,\n,,,\n4096,1.125,,\n",
    "# made by, a, script\nN,Café (ms),B (ms)\n512,0.5,1234.25\n# again\n4096,1.125,\n",
    ",N,Café (ms),,B (ms)\n,512,0.5,,1234.25\n,4096,1.125,,\n",
    ",N,Café (ms),B (ms)\n0,512,0.5,1234.25\n1,4096,1.125,\n",
    "N,Café (ms),B (ms)\n512,0.5,1234.25\nN,Café (ms),B (ms)\n4096,1.125,\nTotal,1.625,1234.25\n",
    "N,Café (ms),B (ms),Notes\n512,0.5,1234.25,warm\n4096,1.125,,\n",
};

START_TEST(saved_forms_give_the_clean_result) {
    g_autoptr(GPtrArray) tables = tables_of(same_as_clean[_i], NULL);
    g_autofree char *csv = csv_of(tables->pdata[0]);
    ck_assert_str_eq(csv, clean);
}
END_TEST

START_TEST(the_lines_of_a_quoted_name_are_no_table) {
    g_autoptr(GPtrArray) tables = tables_of("N,\"a;b\n1;2\n3;4\n5;6\"\n7,1.5\n", NULL);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "N | a;b\n1;2\n3;4\n5;6 | -");
}
END_TEST

START_TEST(utf16_gives_the_clean_result) {
    gsize size = 0;
    g_autofree char *bytes = g_convert(clean, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(GPtrArray) tables = pr_tables_new();
    ck_assert(pr_read_bytes(bytes, size, "t.csv", NULL, tables, NULL, NULL));
    g_autofree char *csv = csv_of(tables->pdata[0]);
    ck_assert_str_eq(csv, clean);
}
END_TEST

static const char *const refused[][2] = {
    {"", "t.csv: the file is empty"},
    {"N A\n1 2\n", "no table was found"},
    {"a,1.5,2.5\nb,1.5,3.5\na,2.5,4.5\n", "t.csv:1: the table starts with a row of results"},
    {"a,10.2534\nb,1.5\n", "t.csv:1: the table starts with a row of results"},
    {"a   b | c   d\n1   2 | 3.5   4.5\n", "set apart by spaces"},
    {"N,A\n", "t.csv:1: there are no rows"},
    {"1,2.5\n2,3.5\n", "t.csv:1: the table starts with numbers"},
    {"N,A\r\n\r\n1,2.5\r\n2,3,5\r\n", "t.csv:4: this row has 3 cells"},
    {"N,A\n\"a\nb\",2.5\nc,fast\n", "t.csv:4: 'fast' in column 'A' is not a number"},
    {"N,A\n1,\"2.5\n2,3\n", "a quote is opened and never closed"},
    {"N,A,A\n1,2.5,3.5\n", "two columns are named 'A'"},
    {"N,,B\n1,2.5,3.5\n", "column 2 has cells but no name"},
    {"N,A\n1,2.5\n,3.5\n", "t.csv:3: the x column 'N' is empty"},
    {"N;A\n1;1.234\n2;2.468\n", "t.csv:2: '1.234' in column 'A' may have a decimal mark or"},
    {"N,A\n1,\"1,234\"\n", "may have a decimal mark or a thousands mark"},
    {"N,A\nrows,ms\n1,2.5\n", "t.csv:2: this looks like a second header row"},
    {"n,a,b\n1,10,20.5\n2,15,30\n3,21,41\n", "'a' may be an x or a line"},
    {"command,mean,stddev,user,system,min,max\na,1.5,0,0,0,1,2\nTotal,1.5,0,0,0,1,2\n",
     "t.csv:3: this looks like a row of totals"},
    {"{\"name\": 1}", "not the results of"},
    {"{\"format\": 1, \"points\": [", "cut short"},
};

START_TEST(doubtful_forms_are_refused_with_the_cause) {
    g_autofree char *message = refusal_of(refused[_i][0], NULL);
    ck_assert_contains(message, refused[_i][1]);
}
END_TEST

static const char *const remarked[][2] = {
    {"M,N,A\n1.0,64.0,2.5\n", "took M, N as x"},
    {"N,A,B\n1,2.5,3.5\n2,2.5\n", "line 3 has fewer cells"},
    {"N,A\n1,2.5\nTotal,2.5\n", "left out line 3"},
    {"N,A\n1,2.5\n1,3.5\n", "lines 2 and 3 both have N=1"},
    {"N,A\n1,2.5\nabout 2,3.5\n", "not every cell of the x column 'N' is a number"},
    {"N,A (ms),B (MB)\n1,2.5,3.5\n", "different units"},
};

START_TEST(guesses_are_remarked_on) {
    g_autofree char *notes = notes_of(remarked[_i][0], NULL);
    ck_assert_contains(notes, remarked[_i][1]);
}
END_TEST

START_TEST(more_lines_than_our_json_may_hold_are_refused) {
    g_autoptr(GString) text = g_string_new("n,who,ms\n");
    for (int i = 0; i <= 10000; i++) {
        g_string_append_printf(text, "1,L%d,1.5\n", i);
    }
    g_autofree char *message =
        refusal_of(text->str, &(pr_read_options){.line = "who", .value = "ms"});
    ck_assert_contains(message, "the limit of 10000 lines");
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, saved_forms_give_the_clean_result, 0, G_N_ELEMENTS(same_as_clean));
    tcase_add_test(cases, the_lines_of_a_quoted_name_are_no_table);
    tcase_add_test(cases, utf16_gives_the_clean_result);
    tcase_add_loop_test(cases, doubtful_forms_are_refused_with_the_cause, 0, G_N_ELEMENTS(refused));
    tcase_add_loop_test(cases, guesses_are_remarked_on, 0, G_N_ELEMENTS(remarked));
    tcase_add_test(cases, more_lines_than_our_json_may_hold_are_refused);
}
