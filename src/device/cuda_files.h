/* Finds what a CUDA module loads and includes, in a toolkit or in the nvidia-* packages of pip. */
#ifndef PR_DEVICE_CUDA_FILES_H
#define PR_DEVICE_CUDA_FILES_H

#include <glib.h>
#include <stdbool.h>

typedef enum { PR_NVRTC, PR_CUPTI, PR_CUBLAS, PR_CUDA_HEADERS, PR_CUDA_PART_COUNT } pr_cuda_part_id;

typedef struct {
    const char *name, *needed_for;
    char *file;    /* libnvrtc.so.12 */
    char *package; /* as pip install takes it */
    char *path;    /* NULL if it was not found */
    guint rank;    /* of the place that it was found in: the lower, the more that is preferred */
} pr_cuda_part;

typedef struct pr_cuda_files {
    int major;
    pr_cuda_part parts[PR_CUDA_PART_COUNT];
    char *toolkit;         /* for nvcc and host code; NULL if there is none */
    char **header_folders; /* for NVRTC; ends with NULL, and is NULL if there are none */
} pr_cuda_files;

/* Loads nothing. With `may_ask_python`, Python is started if a part is nowhere else. */
pr_cuda_files *pr_cuda_files_find(int major, bool may_ask_python);
void pr_cuda_files_free(pr_cuda_files *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_cuda_files, pr_cuda_files_free)

#endif
