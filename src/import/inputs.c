#include "import/inputs.h"

#include "base/file_name.h"
#include "results/restyle.h"
#include "sheet/input_file.h"
#include <string.h>

/* The most files for which one remark is repeated. */
enum { MOST_ALIKE = 3 };

static GPtrArray *strings_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void pr_inputs_free(pr_inputs *inputs) {
    g_ptr_array_unref(inputs->tables);
    g_ptr_array_unref(inputs->paths);
    g_array_unref(inputs->operands);
    g_free(inputs);
}

bool pr_inputs_is_alone(const pr_inputs *inputs, guint index) {
    char **paths = (char **)inputs->paths->pdata;
    return (index == 0 || !g_str_equal(paths[index - 1], paths[index])) &&
           (index + 1 == inputs->paths->len || !g_str_equal(paths[index + 1], paths[index]));
}

static bool dress(const pr_inputs *inputs, const GPtrArray *outlines, GPtrArray *notes,
                  GError **error) {
    bool any = false;
    for (guint i = 0; i < inputs->tables->len; i++) {
        pr_table *table = inputs->tables->pdata[i];
        pr_input_file input = {.path = inputs->paths->pdata[i], .notes = notes};
        const pr_table *outline = pr_restyle_find_outline(outlines, table->plot_name, table);
        if (!outline) {
            pr_input_file_note(
                &input,
                "'%s' has the name or the lines of no single chart of the description, "
                "and is drawn as it is",
                table->plot_name);
        } else if (!pr_restyle(table, outline, error)) {
            return pr_locate(error, pr_input_file_at(&input, 0));
        }
        any |= outline != NULL;
    }
    return any || pr_fail(error, PR_ERROR_INPUT,
                          "no chart of the description fits these results; name a file after a "
                          "plot_name, or make line_names match its columns");
}

/* Tries a CSV with the x columns of its outline, all of which an older Triton did not save. */
static bool read_with_outline(pr_inputs *inputs, const char *path, const pr_read_options *options,
                              const GPtrArray *outlines, GPtrArray *notes) {
    g_autofree char *stem = pr_file_stem(path);
    const pr_table *outline =
        outlines->len == 1 ? outlines->pdata[0] : pr_restyle_find_outline(outlines, stem, NULL);
    if (!outline || options->x || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        g_str_has_suffix(path, ".json")) {
        return false;
    }
    pr_read_options with_x = *options;
    with_x.x = outline->x_names;
    g_autoptr(GPtrArray) remarks = strings_new();
    bool read = pr_read_each(path, &with_x, inputs->tables, inputs->paths, remarks, NULL);
    for (guint i = 0; read && notes && i < remarks->len; i++) {
        g_ptr_array_add(notes, g_strdup(remarks->pdata[i]));
    }
    return read;
}

/* A hundred files of one kind get one note, not a hundred. So do the tables of one file. */
static void fold_notes(GPtrArray *notes) {
    g_autoptr(GPtrArray) all = strings_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < notes->len; i++) {
        if (g_hash_table_contains(said, notes->pdata[i])) {
            continue;
        }
        char *note = g_strdup(notes->pdata[i]);
        g_ptr_array_add(all, note);
        g_hash_table_add(said, note);
        char *remark = strstr(note, ": ");
        if (remark) {
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, remark));
            g_hash_table_insert(counts, remark, GUINT_TO_POINTER(count + 1));
        }
    }
    g_ptr_array_set_size(notes, 0);
    for (guint i = 0; i < all->len; i++) {
        const char *note = all->pdata[i];
        const char *remark = strstr(note, ": ");
        guint count = remark ? GPOINTER_TO_UINT(g_hash_table_lookup(counts, remark)) : 1;
        if (count > MOST_ALIKE) {
            g_ptr_array_add(notes, g_strdup_printf("%.*s and %u more files%s", (int)(remark - note),
                                                   note, count - 1, remark));
            g_hash_table_remove(counts, remark);
        } else if (count > 0) {
            g_ptr_array_add(notes, g_strdup(note));
        }
    }
}

pr_inputs *pr_inputs_read(char *const *operands, const pr_read_options *options,
                          const GPtrArray *outlines, GPtrArray *notes, GError **error) {
    g_autoptr(pr_inputs) inputs = g_new(pr_inputs, 1);
    *inputs = (pr_inputs){pr_tables_new(), strings_new(), g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; operands[i]; i++) {
        if (!(outlines && read_with_outline(inputs, operands[i], options, outlines, notes)) &&
            !pr_read_each(operands[i], options, inputs->tables, inputs->paths, notes, error)) {
            return NULL;
        }
        while (inputs->operands->len < inputs->tables->len) {
            g_array_append_val(inputs->operands, i);
        }
    }
    if (outlines && !dress(inputs, outlines, notes, error)) {
        return NULL;
    }
    if (notes) {
        fold_notes(notes);
    }

    return g_steal_pointer(&inputs);
}

bool pr_inputs_check_names(const pr_inputs *inputs, const char *remedy, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < inputs->tables->len; i++) {
        const pr_table *table = inputs->tables->pdata[i];
        const char *earlier = g_hash_table_lookup(seen, table->plot_name);
        if (earlier) {
            return pr_fail(error, PR_ERROR_INPUT,
                           "%s and %s would both be the chart '%s'; rename one, %s", earlier,
                           (const char *)inputs->paths->pdata[i], table->plot_name, remedy);
        }
        g_hash_table_insert(seen, table->plot_name, inputs->paths->pdata[i]);
    }
    return true;
}
