/* Files and folders: which to open, and how large they may be. */
#include "import/read.h"

#include "base/file.h"
#include "base/file_name.h"
#include "import/recognise.h"
#include "import/side_files.h"
#include "import/stale.h"
#include "results/names.h"
#include <stdio.h>
#include <string.h>

/* Our own record of a million points is larger than another tool's file may be. */
static size_t most_bytes(const char *path) {
    static const char ours[] = "{\n  \"format\": ";
    char start[sizeof ours] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return (size_t)(g_str_equal(start, ours) ? 2048 : 256) << 20;
}

bool pr_read_bytes(const char *bytes, size_t size, const char *path, const pr_read_options *options,
                   GPtrArray *tables, GPtrArray *notes, GError **error) {
    char *copy = g_string_free(g_string_new_len(bytes, (gssize)size), FALSE);
    return pr_read_take(copy, size, path, options, tables, notes, error);
}

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool is_chart_file(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !has_extension(path, ".csv")) {
        return g_file_test(path, G_FILE_TEST_IS_REGULAR) && has_extension(path, ".json");
    }
    g_autofree char *json = g_strdup_printf("%.*s.json", (int)(strrchr(path, '.') - path), path);
    return !g_file_test(json, G_FILE_TEST_IS_REGULAR);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_files(const char *path, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return g_steal_pointer(&files);
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        if (*name != '.' && is_chart_file(file)) {
            g_ptr_array_add(files, g_steal_pointer(&file));
        }
    }
    if (files->len == 0) {
        pr_fail(error, folder ? PR_ERROR_INPUT : PR_ERROR_IO, "%s: %s", path,
                folder
                    ? "the folder has no .json or .csv file; name the files, or a report's folder"
                    : "cannot list the folder; check its permissions");
        return NULL;
    }
    g_ptr_array_sort(files, by_text);
    return g_steal_pointer(&files);
}

static bool read_file(const char *path, const pr_read_options *options, GPtrArray *tables,
                      GPtrArray *notes, GError **error) {
    size_t size = 0;
    char *bytes = pr_file_read(path, most_bytes(path), &size, error);
    guint first = tables->len;
    if (!bytes || !pr_read_take(bytes, size, path, options, tables, notes, error)) {
        return false;
    }
    return !options || !options->samples || first == tables->len ||
           pr_side_files_read_samples(path, tables->pdata[first], notes, error);
}

/* JSON that holds no results is passed over, in favour of any CSV of that name. */
static bool read_member(const char *path, const pr_read_options *options, GPtrArray *tables,
                        GPtrArray *notes, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *csv = g_strdup_printf("%.*s.csv", (int)(strrchr(path, '.') - path), path);
    guint first = tables->len;
    if (read_file(path, options, tables, notes, &cause)) {
        if (!has_extension(path, ".json") || tables->len != first + 1 ||
            !pr_csv_supersedes(csv, path, tables->pdata[first], notes)) {
            return true;
        }
        g_ptr_array_remove_index(tables, first);
        return read_file(csv, options, tables, notes, error);
    }
    if (!g_error_matches(cause, PR_ERROR, PR_ERROR_MISSING)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    pr_input_file_note(&(pr_input_file){.path = path, .notes = notes},
                       "left out: it holds no results");
    return !g_file_test(csv, G_FILE_TEST_IS_REGULAR) ||
           read_file(csv, options, tables, notes, error);
}

/* What the records of a folder say of the files beside them. */
typedef struct {
    GHashTable *asked; /* the records' paths */
    GHashTable *paths; /* those of their side files */
} side_files;

/* NAME-WORD.csv is a side file if NAME.json says that it has one of that word. */
static bool is_side_file(side_files *known, const char *path) {
    const char *hyphen = strrchr(path, '-');
    if (!g_str_has_suffix(path, ".csv") || !hyphen || strchr(hyphen, '/')) {
        return false;
    }
    char *record = g_strdup_printf("%.*s.json", (int)(hyphen - path), path);
    bool is_new = g_hash_table_add(known->asked, record);
    g_autoptr(GPtrArray) tables = pr_tables_new();
    if (is_new && g_file_test(record, G_FILE_TEST_IS_REGULAR)) {
        read_file(record, NULL, tables, NULL, NULL);
    }
    if (tables->len > 0) {
        pr_side_files_list(record, tables->pdata[0], known->paths);
    }
    return g_hash_table_contains(known->paths, path);
}

bool pr_read_each(const char *path, const pr_read_options *options, GPtrArray *tables,
                  GPtrArray *paths, GPtrArray *notes, GError **error) {
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) files = list_files(path, error);
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint before = tables->len;
    for (guint i = 0; files && i < files->len; i++) {
        if (is_folder && is_side_file(&(side_files){asked, sides}, files->pdata[i])) {
            continue;
        }
        guint first = tables->len;
        if (!(is_folder ? read_member : read_file)(files->pdata[i], options, tables, notes,
                                                   error)) {
            return false;
        }
        for (; first < tables->len; first++) {
            g_ptr_array_add(paths, g_strdup(files->pdata[i]));
        }
    }
    return files &&
           (tables->len > before ||
            pr_fail(error, PR_ERROR_INPUT, "%s: no file in the folder holds results", path));
}

void pr_read_name_apart(GPtrArray *tables, const GPtrArray *paths) {
    g_autoptr(GPtrArray) qualifiers = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < paths->len; i++) {
        char **words = g_new0(char *, 2);
        words[0] = pr_file_stem(paths->pdata[i]);
        g_ptr_array_add(qualifiers, words);
    }
    pr_tables_name_apart(tables, qualifiers);
}

bool pr_read(const char *path, const pr_read_options *options, GPtrArray *tables, GPtrArray *notes,
             GError **error) {
    g_autoptr(GPtrArray) found = pr_tables_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!pr_read_each(path, options, found, paths, notes, error)) {
        return false;
    }
    pr_read_name_apart(found, paths);
    g_ptr_array_extend_and_steal(tables, g_steal_pointer(&found));
    return true;
}
