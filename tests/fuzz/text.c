/* Results as text: what Go, JMH, nccl-tests, cargo, Catch2 and Google Benchmark print, and tables
 * in Markdown. */
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    pr_fuzz_results(bytes, size, "fuzz.txt");
    return 0;
}
