#include "import/unread.h"

#include "import/text_lines.h"
#include <math.h>
#include <string.h>

/* A text's signs are looked for this far in. */
enum { SEARCHED = 1 << 16 };

#define UNPACK "; unpack it, and read the file inside"
#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *start;
    size_t size;
    const char *what;
} binaries[] = {
    {MAGIC("PK\3\4"), "a spreadsheet (.xlsx or .ods) or a zip archive; save the sheet as CSV, or "
                      "unpack the archive"},
    {MAGIC("\xD0\xCF\x11\xE0"), "an Excel workbook (.xls); save the sheet as CSV"},
    {MAGIC("\x1F\x8B"), "compressed with gzip" UNPACK},
    {MAGIC("\x28\xB5\x2F\xFD"), "compressed with zstd" UNPACK},
    {MAGIC("\xFD"
           "7zXZ"),
     "compressed with xz" UNPACK},
    {MAGIC("BZh91AY&SY"), "compressed with bzip2" UNPACK},
    {MAGIC("PAR1\x15"), "a Parquet table; save it as CSV"},
    {MAGIC("SQLite format 3\0"),
     "an SQLite database; export a table as CSV, which for Nsight Systems "
     "is nsys stats --report cuda_gpu_kern_sum --format csv FILE"},
    {MAGIC("NVR\0"), "an Nsight Compute report; export it with ncu --import FILE --csv"},
    {MAGIC("NVIDIA Tegra Profiler Report"), "an Nsight Systems report; export it with nsys stats "
                                            "--report cuda_gpu_kern_sum --format csv FILE"},
    {MAGIC("PERFILE2"), "a profile from perf record, which holds no benchmark's results; time the "
                        "command with hyperfine --export-json FILE"},
};

#define AS_TABLE "; write the names and times as a CSV or a Markdown table"

static const struct {
    const char *signs[2];
    const char *what;
} texts[] = {
    {{"Section: ", "Metric Value"}, "Nsight Compute's text; run ncu with --csv"},
    {{"Section: GPU Speed Of Light", "-----"}, "Nsight Compute's text; run ncu with --csv"},
    {{"Time (%)  Total Time", "-----"},
     "the text of nsys stats; run it with --report "
     "cuda_gpu_kern_sum --format csv"},
    {{"Kernel_Name", "Start_Timestamp"},
     "rocprof's trace of every launch; run it with --stats, and "
     "read the file of kernel stats"},
    {{"KernelName", "BeginNs"},
     "rocprof's trace of every launch; run it with --stats, and read the "
     "file that ends in .stats.csv"},
    {{"Performance counter stats for", "seconds time elapsed"},
     "the text of perf stat; time the command with hyperfine --export-json FILE"},
    {{"%] ···", "Benchmarking "}, "asv's text" AS_TABLE},
    {{"<BenchmarkResults ", "<mean "},
     "Catch2's XML; read the text that it prints with --reporter console"},
    {{"Name (time in ", "-----"},
     "pytest-benchmark's text for the console; run pytest with "
     "--benchmark-json=FILE"},
    {{"Time (mean ", "Range (min "},
     "hyperfine's text for the console; run it with --export-json FILE"},
    {{": Mean +- std dev: ", " +- "}, "pyperf's text" AS_TABLE},
    {{"Method", "AnalyzeLaunchVariance"}, "BenchmarkDotNet's CSV; run it with --exporters json"},
    {{"goos: ", "\xE2\x94\x82"}, "benchstat's summary; read the files that benchstat was given"},
    {{"goos: ", ",sec/op,"}, "benchstat's summary; read the files that benchstat was given"},
    {{"goos: ", "goarch: "},
     "the text of go test, with no benchmark's result in it; check the "
     "pattern after -bench"},
    {{"# JMH version: ", "# Benchmark: "},
     "JMH's log, without the table that ends it; run it to its "
     "end, or with -rf json"},
    {{"# nThread ", " nGpus "}, "the log of nccl-tests, without its table; check the errors in it"},
    {{"==PROF== ", "No kernels were profiled"},
     "Nsight Compute's log, and no kernel was profiled; "
     "check its filter"},
};

static const struct {
    const char *keys[2];
    const char *what;
} objects[] = {
    {{"commit_hash", "results"}, "a result of asv" AS_TABLE},
    {{"benchmarks", "version"}, "pyperf's JSON" AS_TABLE},
    {{"median_abs_dev", "mean"},
     "Criterion's estimate for one benchmark; read the text that cargo "
     "bench prints instead"},
    {{"traceEvents", "traceEvents"},
     "a trace for Chrome or Perfetto, and holds no benchmark's results"},
    {{"nccl_version", "results"}, "the JSON of nccl-tests; read the table that it prints instead"},
};

bool pr_unread_check_bytes(const char *bytes, size_t size, const char *path, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(binaries); i++) {
        if (size >= binaries[i].size && memcmp(bytes, binaries[i].start, binaries[i].size) == 0) {
            return pr_fail_at(error, (pr_origin){path, 0, 0}, "this is %s", binaries[i].what);
        }
    }
    return true;
}

bool pr_unread_check_text(const char *text, const char *path, GError **error) {
    g_autofree char *start = g_strndup(text, strnlen(text, SEARCHED));
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (strstr(start, texts[i].signs[0]) && strstr(start, texts[i].signs[1])) {
            return pr_fail_at(error, (pr_origin){path, 0, 0}, "this is %s", texts[i].what);
        }
    }
    return true;
}

/* The size, the count and the type, and at least a time and two bandwidths for each placement. */
static bool is_nccl_row(const pr_text_lines *line) {
    static const char *const types[] = {"float", "half",   "double", "bfloat16", "int8", "uint8",
                                        "int32", "uint32", "int64",  "uint64",   NULL};
    return line->count >= 9 && pr_word_is_count(line->words[0]) &&
           pr_word_is_count(line->words[1]) && g_strv_contains(types, line->words[2]);
}

const char *pr_unread_spaced_table(const char *text) {
    g_autofree char *start = g_strndup(text, strnlen(text, SEARCHED));
    g_auto(pr_text_lines) line = {.rest = start};
    size_t delimited = 0;
    size_t spaced = 0;
    size_t of_nccl = 0;
    while (pr_text_lines_next(&line)) {
        if (strpbrk(line.text, ",;\t|")) {
            delimited++;
        } else if (is_nccl_row(&line)) {
            of_nccl++;
        } else if (line.count > 1 && strstr(line.text, "  ")) {
            spaced += !isnan(pr_word_number(line.words[line.count - 1]));
        }
    }
    if (of_nccl > delimited) {
        return "these are rows of nccl-tests without their header, which says what the columns "
               "are; keep the lines that start with # above each table";
    }
    return spaced > delimited
               ? "this table has spaces between its columns, which is not read; "
                 "save it as CSV, with save_path= in Triton's run() or to_csv() in pandas"
               : NULL;
}

bool pr_unread_check_events(const char *text, const char *path, GError **error) {
    g_autofree char *start = g_strndup(text, strnlen(text, 100));
    return !g_str_has_prefix(start, "{\"Time\":\"") || !strstr(start, "\"Action\":\"") ||
           pr_fail_at(error, (pr_origin){path, 0, 0},
                      "this is the output of go test -json; run it without -json");
}

bool pr_unread_check_json(const json_t *root, const char *path, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        if (json_object_get(root, objects[i].keys[0]) &&
            json_object_get(root, objects[i].keys[1])) {
            return pr_fail(error, PR_ERROR_MISSING, "%s: this is %s", path, objects[i].what);
        }
    }
    return true;
}
