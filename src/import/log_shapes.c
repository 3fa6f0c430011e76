#include "import/log_shapes.h"

#define REPEATED "taken as repetitions"
#define NUMBERED "numbered in the file's order"

const pr_log_shape pr_ncu_shape = {
    .banner = "^==PROF== Connected|Kernel Name\"?[,;\t]",
    .row = "^\"?\\d+\"?[,;\t]",
    .own = "^==[A-Z]+==|^\"",
    .alike = REPEATED,
};

const pr_log_shape pr_nvbench_shape = {
    .banner = "^# (Devices|Log|Benchmark Results)$",
    .row = "^\\|",
    .own = "^#+ \\[\\d|^\\* |^(Run|Pass|Warn|Skip|Fail): |^No data",
    .facts = {"^#+ \\[0\\] `?([^`]+)"},
    .has_headings = true,
    .alike = REPEATED,
};

const pr_log_shape pr_nccl_shape = {
    .banner = "# (nThread |[nr]ccl-tests|Collective test starting|Using devices)|# +Rank +\\d",
    .header = "#.* algbw +busbw",
    .row = "^(\\S+:)? *\\d+ +\\d+ +[a-z]",
    .own =
        "#(\\s\\s|$| (Out of|Avg |Collective|WARNING|Reducing|Errors))|[NR]CCL (INFO|WARN|version)",
    .facts = {"# +(Rank +\\d+) ", "# +Rank .*\\] (.+)"},
    .alike = REPEATED " where the log names their test, and are otherwise " NUMBERED,
};

/* Each benchmark has a banner, and the table comes after the last. */
const pr_log_shape pr_jmh_shape = {
    .banner = "# (JMH|VM) version: |# Run complete",
    .header = "Benchmark .*Mode .*Units$",
    .row = " (thrpt|avgt|sample|ss) .*\\d",
    .own = "# (JMH|VM|Run |Fork|Warmup|Measurement|Timeout|Threads|Benchmark( mode)?:|Parameters|"
           "Blackhole|Compiler|\\*\\*\\*|WARNING|Detecting|Preparing|Pro[cf])|^Benchmark result",
    .facts = {"# VM version: ([^,]+)", "# VM version: [^,]+, (.+)", "# VM options: (.+)"},
    .alike = NUMBERED,
};

/* The clock rate in the banner is that of the moment, so it tells no machines apart. */
const pr_log_shape pr_gbench_shape = {
    .banner = "^Running \\S+$|^Run on \\(",
    .header = "^\\s*Benchmark +Time +CPU +Iterations",
    .row = "\\d [num]?s +[\\d.e+]+ [num]?s +\\d|ERROR OCCURRED: |SKIPPED: ",
    .own = "^CPU Caches|^ +L\\d |^Load Average|^\\*\\*\\*WARNING|_(BigO|RMS|cv) ",
    .facts = {"^Run on \\((\\d+ X)", "^Running (\\S+)$", "^ +(L[23] .*B)"},
    .alike = REPEATED,
};

const pr_log_shape pr_go_shape = {
    .banner = "^(goos|goarch|pkg|cpu): ",
    .row = "^\\s*Benchmark\\S*\\s.*\\d|^Benchmark\\S*$| ns/op",
    .own = "^(PASS|FAIL|ok|\\?)(\\s|$)|^go: |^--- [A-Z]+:|^=== [A-Z]+  |^# \\S+[./]\\S+( \\[.*)?$",
    .facts = {"^cpu: (.+)", "^goarch: (.+)", "^goos: (.+)"},
    .alike = REPEATED,
};

const pr_log_shape pr_cargo_shape = {
    .banner = "^ +(Compiling|Finished|Running) |^running \\d+ test",
    .row = "^\\s*test .* \\.\\.\\. |time: +\\[.*s\\]$",
    .own = "^test result|^Found \\d+ outliers|^Benchmarking |^Gnuplot |^[Ww]arning|^---- ",
    .alike = NUMBERED,
};

/* A test case starts with a rule. */
const pr_log_shape pr_catch2_shape = {
    .banner = "^Filters: |^Randomness seeded| host application\\.$",
    .row = "^-{79}$",
    .own = "^All tests passed|^test cases: |^assertions: |^Run with -\\?",
    .alike = NUMBERED,
};
