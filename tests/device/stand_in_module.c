/* A CUDA module of version MAJOR that finds no device. */
#include "device/backend.h"

static bool count_devices(int *count, GError **error G_GNUC_UNUSED) {
    *count = 0;
    return true;
}

static void use_files(const struct pr_cuda_files *files G_GNUC_UNUSED) {}

__attribute__((visibility("default")))
const pr_backend pr_backend_module = {.version = PR_VERSION,
                                      .name = "cuda",
                                      .count_devices = count_devices,
                                      .major = MAJOR,
                                      .use_files = use_files};
