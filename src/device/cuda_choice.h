/* Which major version of CUDA to use, where there is a module for more than one. */
#ifndef PR_DEVICE_CUDA_CHOICE_H
#define PR_DEVICE_CUDA_CHOICE_H

#include "base/error.h"

/* The latest CUDA that the driver runs, as 12040 for 12.4; 0 if there is no driver. */
int pr_cuda_driver_version(void);

/* Reads PERF_REPORT_CUDA. `major` is 0 if that is not set. */
bool pr_cuda_wanted_major(int *major, GError **error);

/* One of `majors`, which are listed from the newest and end with 0. If the driver is too old for
 * all, it is the oldest, whose module then says so. */
int pr_cuda_choose_major(const int *majors);

#endif
