/* JSON results: our record, other tools', JSON Lines and arrays of rows. */
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    pr_fuzz_results(bytes, size, "fuzz.json");
    return 0;
}
