/* Short names for the kernels that a profiler lists. For this folder only. */
#ifndef PR_IMPORT_KERNEL_NAME_H
#define PR_IMPORT_KERNEL_NAME_H

/* "void scale<float>(float *, int)" is "scale<float>". The caller frees it. */
char *pr_kernel_without_arguments(const char *signature);

#endif
