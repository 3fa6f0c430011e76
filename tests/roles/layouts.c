/* Which columns are x, lines, bands and units, in wide and long tables. */
#include "support/tables.h"

static const char *const shapes[][2] = {
    {"N,Triton,Torch\n4096.0,0.9,2.2\n8192.0,1.5,3.7\n", "N | Triton,Torch | -"},
    {"N,Triton (),Torch ()\n1.0,0.9,2.2\n", "N | Triton,Torch | -"},
    {"N,A (Time (ms)),B (Time (ms))\n1,0.9,2.2\n", "N | A,B | Time (ms)"},
    {"N,p,A (speed-up),B (speed-up)\n1,0.25,1.5,2.5\n", "N,p | A,B | speed-up"},
    {"N,Triton (FP16),Triton (FP8)\n1,0.9,2.2\n", "N | Triton (FP16),Triton (FP8) | -"},
    {"N,Triton,Torch (compiled)\n1,0.9,2.2\n", "N | Triton,Torch (compiled) | -"},
    {"N,tile (64 KB),tile (128 KB)\n1,0.9,2.2\n", "N | tile (64 KB),tile (128 KB) | -"},
    {"N,0.015625,0.03125\n1,0.9,2.2\n", "N | 0.015625,0.03125 | -"},
    {"N,128,256\n1,0.9,2.2\n", "N | 128,256 | -"},
    {"N,a (x),a (x)-min,a (x)-max\n1,2.0,1.0,3.0\n", "N | a (x) | -"},
    {"N,soft-min,soft-max\n1,0.9,2.2\n", "N | soft-min,soft-max | -"},
    {"B,HQ,N_CTX,TFLOPS\n4.0,16.0,1989.0,233.283838\n2.0,16.0,163.0,81.717146\n",
     "B,HQ,N_CTX | TFLOPS | TFLOPS"},
    {"M,N,K,cuBLAS\n100.0,100.0,100.0,1.5\n300.0,300.0,300.0,2.5\n", "M,N,K | cuBLAS | -"},
    {"V,Liger,HF\n4096.0,256.0,768.5\n8192.0,512.0,1536.5\n", "V | Liger,HF | -"},
    {"BATCH,Cpp,Cuda\n2.0,0.0,26.2\n4.0,0.0,52.7\n", "BATCH | Cpp,Cuda | -"},
    {"m,n,a,b\n1,7,2.0,3.5\n2,9,4.0,5.0\n", "m,n | a,b | -"},
    {"op,A\nadd,1.5\ntotal,2.5\n", "op | A | -"},
    {"x,a,b\n1,2,3\n2,4,6\n", "x | a,b | -"},
    {"N,p,Triton\n1,0.1,2.5\n1,0.2,2.6\n2,0.1,3.5\n2,0.2,3.6\n", "N,p | Triton | -"},
    {"N,p,dtype,Triton\n1,0.1,f16,2.5\n", "N,p,dtype | Triton | -"},
    {"M,cuBLAS,Triton\n64.0,1.5,2.5\n64.0,3.5,4.5\n", "M,repeat | cuBLAS,Triton | -"},
    {"N,A (ms),B (GB/s),C (ms)\n1,1.5,2.5,3.5\n", "N | A,C | ms & N | B | GB/s"},
    {"N,time_ms,TFLOPS\n1,1.5,2.5\n", "N | time_ms | ms & N | TFLOPS | TFLOPS"},
    {"N,A (ms),B (ms),Diff\n1,1.5,2.5,1.0\n", "N | A,B | ms & N | Diff | -"},
};

START_TEST(columns_are_recognised) {
    g_autoptr(GPtrArray) tables = tables_of(shapes[_i][0], NULL);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, shapes[_i][1]);
}
END_TEST

static const char *const rewritten[][2] = {
    {"triton_old.csv", "M,N,K,cuBLAS,Triton "
                       "[FP16],fused-min\n256,256,512,4.096,3.640889,\n512,512,512,24.966096,23."
                       "831273,21.5\n1024,1024,512,99.864382,,\n"},
    {"triton_band.csv", "Café-2-max (GB/s)\n4096,9.6,8.25,9.1,8.0,9.9,8.5\n"},
    {"triton_text.csv", "causal,lengths,dtype,BLOCK_M,num_warps,Triton (ms)\nfalse,\"[512, "
                        "512]\",torch.float16,64,4,0.412345\n"},
};

START_TEST(tritons_files_are_read) {
    g_autoptr(GPtrArray) tables = fixture(rewritten[_i][0], NULL);
    g_autofree char *csv = csv_of(tables->pdata[0]);
    ck_assert_contains(csv, rewritten[_i][1]);
}
END_TEST

START_TEST(rounding_direction_and_axis_are_inferred) {
    g_autoptr(GPtrArray) tables = tables_of(
        "N,A (ms),B (ms),C "
        "(ms)\n2,0.0,1.250000,0.30000000000000004\n4,0.1,2.500000,1.5\n16,0.2,3.000000,2.5\n",
        NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert_double_eq(table->lines[0].y_step, 0.1);
    ck_assert_double_eq(table->lines[1].y_step, 1e-6);
    ck_assert_double_eq(table->lines[2].y_step, 0);
    ck_assert(table->better == PR_BETTER_LOWER && table->x_log);
    g_autoptr(GPtrArray) even = tables_of("N,TFLOPS\n2,1.5\n4,2.5\n6,3.5\n", NULL);
    table = even->pdata[0];
    ck_assert(table->better == PR_BETTER_HIGHER && !table->x_log);
}
END_TEST

START_TEST(options_overrule_the_guess) {
    pr_read_options options = {.x = (char *[]){"n", "a", NULL}, .better = PR_BETTER_HIGHER};
    g_autoptr(GPtrArray) tables = tables_of("b,n,a\n20.5,1,10\n30,2,15\n", &options);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "n,a | b | -");
    ck_assert_int_eq(((pr_table *)tables->pdata[0])->better, PR_BETTER_HIGHER);
    g_autofree char *message = refusal_of("n,aa,b\n1,2,3\n", &options);
    ck_assert_contains(message, "--x names 'a', which is not a column");
}
END_TEST

static const char long_table[] =
    "op,who,n,run,time_ms,lo,hi\nadd,A,1,1,2.0,1.5,2.5\nadd,A,1,2,9.0,8.0,9.5\n"
    "add,A,1,3,3.0,2.5,3.5\nadd,B,2,1,4.0,3.0,5.0\nmul,A,1,1,5.0,,\n";

START_TEST(a_long_table_is_pivoted) {
    pr_read_options options = {.x = (char *[]){"n", NULL},
                               .line = "who",
                               .value = "time_ms",
                               .band = (char *[]){"lo", "hi", NULL},
                               .chart = (char *[]){"op", NULL}};
    g_autoptr(GPtrArray) tables = tables_of(long_table, &options);
    ck_assert_uint_eq(tables->len, 2);
    const pr_table *add = tables->pdata[0];
    g_autofree char *csv = csv_of(add);
    ck_assert_str_eq(add->plot_name, "add");
    ck_assert_contains(csv, "B-max (time_ms)\n1,3.0,,1.5,,9.5,\n2,,4.0,,3.0,,5.0\n");
    ck_assert_uint_eq(add->points[0].detail->round_count, 3);
    ck_assert_int_eq(add->better, PR_BETTER_LOWER);
    options.chart = NULL;
    g_autofree char *message = refusal_of(long_table, &options);
    ck_assert_contains(message, "t.csv:6: this row has the x and line of line 2 but another 'op'");
}
END_TEST

START_TEST(a_long_tables_units_get_a_chart_each) {
    g_autoptr(GPtrArray) tables = tables_of("n,who,y,unit\n1,A,2.5,ms\n1,B,3.5,MB\n",
                                            &(pr_read_options){.line = "who", .value = "y"});
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "n | A | ms & n | B | MB");
}
END_TEST

START_TEST(ligers_charts_have_the_same_names_on_any_device) {
    static const char *const names[] = {"scale-forward-speed-M=64", "scale-forward-speed-M=512",
                                        "scale-full-memory"};
    g_autofree char *original = pr_test_read(FIXTURES "liger.csv");
    g_autoptr(GString) text = g_string_new(original);
    g_string_replace(text, "Card A,2025-03-01", _i ? "Card B,2025-04-09" : "Card A,2025-03-01", 0);
    g_autoptr(GPtrArray) tables = tables_of(text->str, NULL);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "H | liger,torch | ms & H | liger | ms & H | liger | MB");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        ck_assert_str_eq(((pr_table *)tables->pdata[i])->plot_name, names[i]);
    }
    const pr_table *first = tables->pdata[0];
    g_autofree char *csv = csv_of(first);
    ck_assert_contains(csv, "\n1024,0.25,0.75,0.24,0.7,0.27,0.8\n2048,0.52,,0.5,,0.55,\n");
    ck_assert_str_eq(pr_map_text(first->device, "name"), _i ? "Card B" : "Card A");
    ck_assert_str_eq(pr_map_text(first->args, "dtype"), "torch.float16");
    ck_assert_str_eq(first->xlabel, "hidden size");
}
END_TEST

START_TEST(versions_are_text_and_decimals_are_not) {
    static const struct {
        const char *text;
        bool is_text;
    } cases[] = {{"v,ms\n1.8,1.5\n1.9,2.5\n1.10,3.5\n1.11,4.5\n", true},
                 {"v,ms\n1.1,1.5\n1.10,2.5\n", true},
                 {"version,ms\n1.8,1.5\n1.9,2.5\n1.11,3.5\n", true},
                 {"p,ms\n0.10,1.5\n0.25,2.5\n0.5,3.5\n", false},
                 {"p,ms\n0.1,1.5\n0.5,2.5\n0.25,3.5\n", false},
                 {"p,ms\n0.500000,1.5\n0.100000,2.5\n0.250000,3.5\n", false}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) tables =
            tables_of(cases[i / 2].text, &(pr_read_options){.value = i % 2 ? "ms" : NULL});
        const pr_value *x = pr_table_x(tables->pdata[0], 1)[0];
        ck_assert_msg((x->kind == PR_TEXT) == cases[i / 2].is_text, "%s", cases[i / 2].text);
    }
}
END_TEST

START_TEST(whole_figures_are_not_taken_for_an_x) {
    g_autofree char *said =
        refusal_of("n,quick,merge\n1000,12,15.5\n10000,140,170.2\n100000,1600,1900.1\n", NULL);
    ck_assert_contains(said, "--x 'n' or --x 'n,quick'");
    static const char *const with_two_x[] = {
        "n,k,merge\n1,3,1.5\n2,6,2.5\n3,9,3.5\n", "n,k,merge\n1,20,1.5\n2,50,2.5\n3,70,3.5\n",
        "n,k,merge\n1,3,1.5\n1,7,2.5\n3,11,3.5\n", "n,K,merge\n1,3,1.5\n2,7,2.5\n3,11,3.5\n",
        "n,k,merge\n1,3,1.500000\n2,7,2.500000\n3,11,3.500000\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(with_two_x); i++) {
        g_autoptr(GPtrArray) tables = tables_of(with_two_x[i], NULL);
        ck_assert_uint_eq(((pr_table *)tables->pdata[0])->x_count, 2);
    }
}
END_TEST

START_TEST(a_rate_of_work_has_a_direction) {
    g_autoptr(GPtrArray) named = tables_of("n,requests/s\n1,1.5\n", NULL);
    ck_assert_int_eq(((pr_table *)named->pdata[0])->better, PR_BETTER_HIGHER);
    g_autoptr(GPtrArray) labelled = tables_of("n,A (ns/op),B (ns/op)\n1,1.5,2.5\n", NULL);
    ck_assert_int_eq(((pr_table *)labelled->pdata[0])->better, PR_BETTER_LOWER);
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_test(cases, versions_are_text_and_decimals_are_not);
    tcase_add_test(cases, whole_figures_are_not_taken_for_an_x);
    tcase_add_test(cases, a_rate_of_work_has_a_direction);
    tcase_add_loop_test(cases, columns_are_recognised, 0, G_N_ELEMENTS(shapes));
    tcase_add_loop_test(cases, tritons_files_are_read, 0, G_N_ELEMENTS(rewritten));
    tcase_add_test(cases, rounding_direction_and_axis_are_inferred);
    tcase_add_test(cases, options_overrule_the_guess);
    tcase_add_test(cases, a_long_table_is_pivoted);
    tcase_add_test(cases, a_long_tables_units_get_a_chart_each);
    tcase_add_loop_test(cases, ligers_charts_have_the_same_names_on_any_device, 0, 2);
}
