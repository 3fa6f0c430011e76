/* Which file is a back end's module. A build has one, such as perf_report_cuda.so. The wheel has
 * one for each major version of CUDA, such as perf_report_cuda12.so. */
#ifndef PR_DEVICE_MODULE_FILE_H
#define PR_DEVICE_MODULE_FILE_H

#include "base/error.h"

/* The caller frees the path. */
char *pr_module_file(const char *backend, GError **error);

#endif
