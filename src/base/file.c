#include "base/file.h"

#include "base/large.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".partial-"

static bool fail_too_large(const char *path, size_t limit, GError **error) {
    g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return pr_fail(error, PR_ERROR_INPUT, "%s: larger than the limit of %s; split it", path, most);
}

static bool read_all(int fd, const char *path, size_t limit, GString *out, GError **error) {
    char block[1 << 16];
    for (;;) {
        ssize_t got = read(fd, block, sizeof block);
        if (got == 0) {
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return pr_fail(error, PR_ERROR_IO, "%s: cannot read it: %s", path, g_strerror(errno));
        }
        g_string_append_len(out, block, MAX(got, 0));
        if (out->len > limit) {
            return fail_too_large(path, limit, error);
        }
    }
}

char *pr_file_read(const char *path, size_t limit, size_t *size, GError **error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        pr_fail(error, PR_ERROR_IO, "%s: cannot open it: %s; check the path", path,
                g_strerror(errno));
        return NULL;
    }
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    GString *out = g_string_sized_new(expected <= limit ? expected : 0);
    pr_large_advise(out->str);
    bool read_whole = expected <= limit ? read_all(fd, path, limit, out, error)
                                        : fail_too_large(path, limit, error);
    close(fd);
    if (size) {
        *size = out->len;
    }
    return g_string_free(out, !read_whole);
}

/* Fills and closes `fd`. Returns 0, or the errno of the first step that failed. */
static int write_and_close(int fd, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t wrote = write(fd, bytes, size);
        if (wrote < 0 && errno != EINTR) {
            int cause = errno;
            close(fd);
            return cause;
        }
        bytes += MAX(wrote, 0);
        size -= (size_t)MAX(wrote, 0);
    }
    return close(fd) == 0 ? 0 : errno;
}

static bool fail_to_write(const char *path, int cause, GError **error) {
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    return pr_fail(error, PR_ERROR_IO, "%s: cannot write it: %s; %s", path, g_strerror(cause),
                   full ? "free some space or choose another folder"
                        : "choose a folder that you can write to");
}

bool pr_file_write(const char *path, const void *bytes, size_t size, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, PARTIAL "XXXXXX", NULL);
    int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0) {
        return fail_to_write(path, errno, error);
    }
    int cause = write_and_close(fd, bytes, size);
    if (cause == 0) {
        cause = rename(temporary, path) == 0 ? 0 : errno;
    }
    if (cause != 0) {
        unlink(temporary);
        return fail_to_write(path, cause, error);
    }
    return true;
}

bool pr_file_remove(const char *path, GError **error) {
    return unlink(path) == 0 || errno == ENOENT ||
           pr_fail(error, PR_ERROR_IO, "%s: cannot remove it: %s; remove it yourself", path,
                   g_strerror(errno));
}

void pr_file_remove_partials(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (g_pattern_match_simple(PARTIAL "??????", name)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            unlink(path);
        }
    }
}

bool pr_file_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
