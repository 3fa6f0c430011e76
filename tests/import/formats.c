/* What each tool's file gives, as a sentence for each chart. The fixtures of Go, pytest-benchmark,
 * Catch2 and Google Benchmark were written by those tools. */
#include "import/read.h"
#include "support/tables.h"
#include <math.h>

static void append_point(GString *out, const pr_point *point) {
    const pr_detail *detail = pr_point_detail(point);
    if (point->status != PR_OK) {
        g_string_append_printf(out, "%s: %s", pr_status_name(point->status), detail->message);
        return;
    }
    g_string_append_printf(out, "%.6g", point->y);
    if (!isnan(point->y_min)) {
        g_string_append_printf(out, " (%.6g to %.6g)", point->y_min, point->y_max);
    }
    for (size_t i = 0; i < pr_readings_count(detail->readings); i++) {
        const pr_reading *reading = pr_readings_at(detail->readings, i);
        g_string_append_printf(out, " %s=%.6g", reading->name, reading->value);
    }
}

/* "CHART in UNIT, lower: LINE at X is Y; ...", a line for each chart. */
static char *reading_of(const GPtrArray *tables) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        g_string_append_printf(out, "%s in %s, %s:", table->plot_name, table->ylabel,
                               table->better ? pr_better_name(table->better) : "neither");
        for (size_t k = 0; k < table->row_count * table->line_count; k++) {
            g_autofree char *x = pr_table_format_x(table, k / table->line_count);
            if (table->points[k].status == PR_OK || table->points[k].detail) {
                g_string_append_printf(out, " %s at %s is ",
                                       table->lines[k % table->line_count].name, x);
                append_point(out, &table->points[k]);
                g_string_append_c(out, ';');
            }
        }
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

#define JMH_RATES                                                                                  \
    "Sort.quick-by-size-thrpt in ops/ms, higher: all sorted at size=10 is 2500.5 (2490.25 to "     \
    "2510.75) allocated=0; random at size=10 is 1200 (1180 to 1220);\n"
#define JMH_TIMES                                                                                  \
    "Sort-by-size-avgt in us, lower: copy at size=10 is 4 (3.5 to 4.5); noop at size=10 is "
#define PYTEST_SORT                                                                                \
    "test_b.test_sort-by-n in ns, lower: sorted at n=100 is 744.9 (743.4 to 886.15); reversed at " \
    "n=100 is 774.45"
#define PYTEST_PICK                                                                                \
    "test_b in ns, lower: measured at benchmark=test_pick/min is 117.7 (112.2 to 183.85);"

/* A fixture, and a part of its reading. */
static const char *const fixtures[][2] = {
    {"go.txt", "a.Copy-by-size in ns, lower: copy at size=64 is 67.835 (32.47 to 103.2) "
               "throughput=1295.65 allocated=64 allocations=1; append at size=64 is 70.01"},
    {"go.txt",
     "a in ns, lower: measured at benchmark=Sort is 140.4 (121 to 159.8) compares_per_op=3 "
     "allocated=80 allocations=3; measured at benchmark=Chatty is 32.565"},
    {"go.txt",
     "b in ns, lower: measured at benchmark=Sort is 407.55 (255.5 to 559.6) allocated=896 "
     "allocations=1; measured at benchmark=Broken is failed: b_test.go:5: wrong sum; measured at "
     "benchmark=Late is failed: b_test.go:6: too many; measured at benchmark=Panic is "
     "failed: panic: boom;\n"},
    {"go.txt", "Sub at n=2 is failed: b_test.go:7: bad;\n"},
    {"jmh.json", JMH_RATES JMH_TIMES "0.0003;\n"},
    {"jmh.csv", JMH_RATES JMH_TIMES "0.0003;\n"},
    {"jmh.txt", JMH_RATES JMH_TIMES "skipped: the file has no exact score"},
    {"pytest.json", PYTEST_SORT},
    {"pytest.json", PYTEST_PICK},
    {"pytest.csv", PYTEST_SORT},
    {"pytest.csv", PYTEST_PICK},
    {"nccl.txt",
     "all_reduce-float-sum-by-size in us, lower: out-of-place at size=1024 is 10.24 algbw=0.1 "
     "busbw=0.15; in-place at size=1024 is 20.48 algbw=0.05 busbw=0.07; out-of-place at size=2048 "
     "is 12.8 algbw=0.16 busbw=0.24; in-place at size=2048 is wrong: 17 elements were wrong; "
     "out-of-place at size=4096 is failed: its row was cut short;"},
    {"nccl.txt", "alltoall-float-by-size in us, lower: out-of-place at size=1024 is 8 algbw=0.13 "
                 "busbw=0.06; in-place at size=1024 is 9 "},
    {"ncu.csv",
     "kernels in us, lower: measured at kernel=scale<float> is 5 (4.5 to 5.5) "
     "dram__bytes.sum=1.25025e+06; measured at kernel=fill (8, 1, 1)x(256, 1, 1) is 2.048 "
     "dram__bytes.sum=512; measured at kernel=fill (900, 1, 1)x(256, 1, 1) is 1250 "
     "dram__bytes.sum=3e+06;\n"},
    {"ncu_raw.csv", "kernels in us, lower: measured at kernel=scale is 1204.5 "
                    "dram__bytes.sum.per_second=1.50025; measured at kernel=fill is 3.25 "},
    {"nvbench.csv", "copy in us, lower: GPU time at T=I32, N=1024 is 20 (18 to 22); GPU time at "
                    "T=I32, N=4096 is skipped"},
    {"nvbench.csv", "scan in us, lower: GPU time at T=F32, Block=64 is 50 (49 to 51);"},
    {"cargo.txt", "benchmarks in ns, lower: measured at benchmark=sum::small is 3296.5 (3275.5 to "
                  "3317.5); measured at benchmark=sum::wrong is failed"},
    {"cargo.txt", "sort-by-input in ns, lower: quick at input=100 is 1000 (950 to 1200); with a "
                  "long name at input=100 is 2500 "},
    {"catch2.txt",
     "Sums in ns, lower: measured at benchmark=small is 25.0635 (24.9759 to 25.295); measured at "
     "benchmark=a sum with a name that is too long for its column, size 1 is 1011.62 "},
    {"catch2.txt",
     "Faults in ns, lower: measured at benchmark=throws is failed: Benchmark failed (no room);\n"},
    {"gbench.txt", "BM_sum<int, 2>/repeats:2 at arg=64 is 940.5 (631 to 1250); BM_bad at arg=64 is "
                   "failed: 'wrong sum'; copy at arg=8 is 103; copy #2 at arg=8 is 73.7;\n"},
    {"dotnet.json", "Text-by-N in ns, lower: Join at N=10 is 80.5 (79 to 82) allocated=96; Join at "
                    "N=20 is failed"},
    {"kernel_stats.csv",
     "kernels in ns, lower: measured at kernel=scale<float> is 3000 (2800 to 3300) calls=3;"},
};

START_TEST(a_fixture_gives_its_reading) {
    g_autoptr(GPtrArray) tables = fixture(fixtures[_i][0], NULL);
    g_autofree char *reading = reading_of(tables);
    ck_assert_contains(reading, fixtures[_i][1]);
}
END_TEST

#define GBENCH(runs) "{\"context\": {}, \"benchmarks\": [" runs "]}"
#define GBENCH_CSV "name,iterations,real_time,cpu_time,time_unit,error_occurred,error_message\n"
#define HYPERFINE_CSV "command,mean,stddev,median,user,system,min,max,parameter_v\n"
#define OLD_NCCL "# size count type redop time algbw busbw error\n"

/* A file's text, and how its reading ends. */
static const char *const texts[][2] = {
    {"BenchmarkA 10 4 ns/op\nBenchmarkA-4 10 2 ns/op\n", "A at procs=1 is 4; A at procs=4 is 2;\n"},
    {"BenchmarkSHA-256 10 4 ns/op\nBenchmarkMD5 10 2 ns/op\n",
     "measured at benchmark=SHA-256 is 4; measured at benchmark=MD5 is 2;\n"},
    {"BenchmarkA\nBenchmarkA/3.9\nBenchmarkA/3.9-8 10 4 ns/op\nBenchmarkA/3.10-8 10 2 ns/op\n",
     "lower: A at arg=3.9 is 4; A at arg=3.10 is 2;\n"},
    {"BenchmarkA/a=x-8 10 4 ns/op\nBenchmarkA/b=x-8 10 2 ns/op\n",
     "benchmark=A/x is 4; measured at benchmark=A/x #2 is 2;\n"},
    {"BenchmarkA-8 10 4 ns/op\nBenchmarkA-8 \t--- FAIL: BenchmarkA-8\n",
     "is failed: go test says FAIL;\n"},
    {"BenchmarkA-8 10 4 ns/op\nBenchmarkB-8 \t 10",
     "benchmark=B is failed: it printed no result;\n"},
    {"BenchmarkA-8 10 7 hits\nUnit hits better=higher\n",
     "benchmarks-hits in hits, higher: hits at benchmark=A is 7;\n"},
    {"\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Unit\"\na.B.c,ss,1,1,2.0,s/"
     "op\na.B.c,ss,4,1,3.0,s/op\n",
     "B-by-threads-ss in s, lower: c at threads=1 is 2; c at threads=4 is 3;\n"},
    {OLD_NCCL "8 2 float sum 30.5 0.1 0.2 2e-07\n# Out of bounds values : 0 OK\n",
     "time at size=8 is 30.5 algbw=0.1 busbw=0.2;\n"},
    {OLD_NCCL "8 2 float sum 30.5 0.1 0.2 4e+00\n# Out of bounds values : 1 FAILED\n",
     "is wrong: the test failed its check; the error here is 4e+00;\n"},
    {OLD_NCCL "8 2 float sum 1 1 1 0\n" OLD_NCCL "8 2 float sum 9 1 1 0\n",
     "nccl-float-sum-2-by-size in us, lower: time at size=8 is 9 algbw=1 busbw=1;\n"},
    {"# size count type root time algbw busbw #wrong\n8 2 float 0 30.5 0.1 0.2",
     "is failed: its row was cut short;\n"},
    {GBENCH("{\"name\": \"a\", \"family_index\": 0, \"real_time\": 900}, {\"name\": \"a\", "
            "\"family_index\": 1, \"real_time\": 4}"),
     "benchmark=a is 900; real_time at benchmark=a #2 is 4;\n"},
    {GBENCH("{\"name\": \"a\", \"family_index\": 0, \"real_time\": 2}, {\"name\": \"a\", "
            "\"family_index\": 0, \"real_time\": 4}"),
     "benchmark=a is 3 (2 to 4);\n"},
    {GBENCH("{\"name\": \"a\", \"real_time\": 2}, {\"name\": \"a\", \"error_occurred\": true, "
            "\"error_message\": \"wrong\"}, {\"name\": \"a\", \"real_time\": 2}"),
     "benchmark=a is failed: wrong;\n"},
    {GBENCH(
         "{\"name\": \"a\", \"threads\": 1, \"real_time\": 2, \"threads\": 8.0, \"real_time\": 7}"),
     "benchmark=a is 2;\n"},
    {"device 0 ready\n" GBENCH(
         "{\"name\": \"nan\", \"real_time\": 2, \"ratio\": -nan, \"rate\": inf}"),
     "benchmark=nan is 2;\n"},
    {GBENCH_CSV "a_mean,3,2,2,ns,,\na_stddev,3,1,1,ns,,\na_p_90,3,9,9,ns,,\na_fast,800,5,5,ns,,\nb,"
                ",,,,false,no avx\n",
     "lower: real_time at benchmark=a is 2 (1 to 3); real_time at benchmark=a_fast is 5; real_time "
     "at benchmark=b is skipped: no avx;\n"},
    {"```json\n" GBENCH("{\"name\": \"a\", \"real_time\": 2}") "\n```\n", "benchmark=a is 2;\n"},
    {"Benchmark\xC2\xA0Mode Score Units\nB.c\xC2\xA0"
     "avgt 2.500 us/op\n",
     "benchmark=c is 2.5;\n"},
    {"Kernel Name,Metric Name,Metric Unit,Metric Value\nk,Duration,us,2\nk,Duration,us,4\n",
     "kernel=k is 3 (2 to 4);\n"},
    {"Benchmark,Mode,Samples,Score,Unit,Param: load\na.B.c,avgt,5,\"2,500000\",us/op,0.5\n",
     "c at load=0.5 is 2.5;\n"},
    {"ID,Kernel Name,gpu__time_duration.sum,launch__grid_size\n,,us,\n0,k,2,8\n1,k,90,512\n",
     "kernel=k 8 is 2 launch_grid_size=8; measured at kernel=k 512 is 90 launch_grid_size=512;\n"},
    {"BenchmarkSuite starts\nBenchmarkA: a log\nBenchmarkA-8 10 4 ns/op\n",
     "lower: measured at benchmark=A is 4;\n"},
    {HYPERFINE_CSV "x1.1,5,0,5,0,0,5,5,1.1\nx1.9,3,0,3,0,0,3,3,1.9\nx1.10,1,0,1,0,0,1,1,1.10\n",
     "at v=1.9 is 3000 (3000 to 3000); x{v} at v=1.10 is 1000 (1000 to 1000);\n"},
    {"{\"results\": [{\"command\": \"base\", \"mean\": 0.2}, {\"command\": \"t 1\", \"mean\": 0.3, "
     "\"parameters\": {\"j\": \"1\"}}, {\"command\": \"t 2\", \"mean\": 0.1, \"parameters\": "
     "{\"j\": \"2\"}}]}",
     "t {j} at j=1 is 300; base at j=1 is 200; t {j} at j=2 is 100; base at j=2 is 200;\n"},
};

START_TEST(a_text_gives_its_reading) {
    g_autoptr(GPtrArray) tables = tables_of(texts[_i][0], NULL);
    g_autofree char *reading = reading_of(tables);
    ck_assert_msg(g_str_has_suffix(reading, texts[_i][1]), "%s", reading);
}
END_TEST

static const char *const refusals[][2] = {
    {"PK\3\4", "save the sheet as CSV"},
    {"\x1F\x8B\x08", "gzip"},
    {"  Section: Occupancy\n  Metric Name  Metric Unit  Metric Value\n", "run ncu with --csv"},
    {"Name (time in us)  Min  Max\n------\n", "--benchmark-json"},
    {" Performance counter stats for 'ls':\n 0.1 seconds time elapsed\n", "perf stat"},
    {"{\"Time\":\"2025\",\"Action\":\"start\"}\n{\"Action\":\"pass\"}\n", "go test -json"},
    {"{\"commit_hash\": \"a\", \"results\": {}}", "asv"},
    {"{\"benchmarks\": [], \"version\": \"1.0\"}", "pyperf"},
    {"{\"context\": {}, \"benchmarks\": [\nready\n]}", "--benchmark_out=FILE"},
    {"ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,ns,4.100\n",
     "decimal marks or thousands marks"},
};

START_TEST(what_is_not_read_is_named) {
    g_autofree char *refusal = refusal_of(refusals[_i][0], NULL);
    ck_assert_contains(refusal, refusals[_i][1]);
}
END_TEST

START_TEST(value_chooses_the_main_figure) {
    static const char *const cases[][3] = {
        {"ncu.csv", "dram__bytes.sum",
         "kernels-dram__bytes.sum in dram__bytes.sum (bytes), lower: measured at "
         "kernel=scale<float> is 1.25025e+06"},
        {"nvbench.csv", "Batch GPU (sec)", "GPU time at T=I32, N=1024 is 10;"},
        {"pytest.json", "min", "sorted at n=100 is 743.4 "},
    };
    g_autoptr(GPtrArray) tables =
        fixture(cases[_i][0], &(pr_read_options){.value = (char *)cases[_i][1]});
    g_autofree char *reading = reading_of(tables);
    ck_assert_contains(reading, cases[_i][2]);
}
END_TEST

START_TEST(options_read_a_tools_table_as_a_plain_one_or_get_a_note) {
    pr_read_options options = {
        .x = (char *[]){"Param: n", NULL}, .line = "Benchmark", .value = "Score"};
    g_autoptr(GPtrArray) tables = tables_of(
        "Benchmark,Mode,Samples,Score,Unit,Param: n\na.B.c,avgt,5,2.5,ns/op,8\n", &options);
    g_autofree char *shape = shape_of(tables);
    ck_assert_str_eq(shape, "Param: n | a.B.c | ns/op");
    g_autofree char *notes = notes_of("BenchmarkA-8 10 4 ns/op\n", &options);
    ck_assert_contains(notes, "no use for --line");
}
END_TEST

START_TEST(nvbench_has_the_rates_of_a_benchmark_on_the_cpu) {
    g_autoptr(GPtrArray) tables =
        tables_of("Benchmark,Device,Device Name,N,Skipped,CPU Time (sec),GlobalMem BW (bytes/sec)\n"
                  "sum,0,Card,1,No,0.001,2000000000\n",
                  NULL);
    ck_assert_double_eq_tol(((pr_table *)tables->pdata[0])->points->detail->bytes, 2e6, 1e-3);
}
END_TEST

START_TEST(lines_that_share_no_x_take_a_cell_for_each_point) {
    g_autoptr(GString) text = g_string_new(GBENCH_CSV);
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(text, "BM_%d/%d,9,1.5,1.5,ns,,\n", i / 10, i);
    }
    g_autoptr(GPtrArray) tables = tables_of(text->str, NULL);
    const pr_table *last = tables->pdata[tables->len - 1];
    ck_assert_uint_eq(tables->len, 100);
    ck_assert_str_eq(last->plot_name, "real_time-by-arg-BM_99");
    ck_assert_uint_eq(last->row_count * last->line_count, 10);
}
END_TEST

START_TEST(too_many_charts_are_refused) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i <= 10000; i++) {
        g_string_append_printf(text, "BenchmarkA/key%d=1-8 9 1.5 ns/op\n", i);
    }
    g_autofree char *refusal = refusal_of(text->str, NULL);
    ck_assert_contains(refusal, "the limit of 10000 charts");
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, a_fixture_gives_its_reading, 0, G_N_ELEMENTS(fixtures));
    tcase_add_loop_test(cases, a_text_gives_its_reading, 0, G_N_ELEMENTS(texts));
    tcase_add_loop_test(cases, what_is_not_read_is_named, 0, G_N_ELEMENTS(refusals));
    tcase_add_loop_test(cases, value_chooses_the_main_figure, 0, 3);
    tcase_add_test(cases, options_read_a_tools_table_as_a_plain_one_or_get_a_note);
    tcase_add_test(cases, too_many_charts_are_refused);
    tcase_add_test(cases, nvbench_has_the_rates_of_a_benchmark_on_the_cpu);
    tcase_add_test(cases, lines_that_share_no_x_take_a_cell_for_each_point);
}
