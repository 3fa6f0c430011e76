/* The folders that CUDA's libraries and headers may be in. Each list is in order of preference,
 * owns its strings, and may name folders that do not exist. */
#ifndef PR_DEVICE_CUDA_PLACES_H
#define PR_DEVICE_CUDA_PLACES_H

#include <glib.h>

/* Those in CUDA_HOME and CUDA_PATH. */
GPtrArray *pr_cuda_named_toolkits(void);
/* The build's, that of nvcc, and those in /usr/local. There are none under CUDA_HOME=none. */
GPtrArray *pr_cuda_usual_toolkits(void);
/* The part of the active conda environment that is laid out as a toolkit. */
GPtrArray *pr_cuda_conda_toolkits(void);
/* Where the loader looks, its cache apart. */
GPtrArray *pr_loader_folders(void);

/* The folders named nvidia that pip's packages share: those that this process has loaded CUDA from,
 * and those on the path of the Python that runs python: workloads, which is asked once. */
GPtrArray *pr_cuda_loaded_packages(int major);
GPtrArray *pr_cuda_python_packages(void);

/* The file of libNAME.so.MAJOR if the process has loaded it, or NULL. The caller frees it. */
char *pr_loaded_library(const char *name, int major);

#endif
