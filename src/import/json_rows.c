#include "import/json_rows.h"

#include "base/word_list.h"
#include "roles/read.h"
#include "sheet/digits.h"
#include <string.h>

enum { MOST_DEPTH = 4, LONGEST_PREFIX = 200, MOST_STRAY_LINES = 100 };

typedef struct {
    GHashTable *places; /* a column's index plus one, by its name */
    GString *header;
    GString *rows;
    GPtrArray *cells; /* of the row that is being added; NULL for a column that it lacks */
    size_t cell_count;
} builder;

static builder builder_new(void) {
    return (builder){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_string_new(NULL), g_string_new(NULL), g_ptr_array_new_with_free_func(g_free),
                     0};
}

static void builder_clear(builder *table) {
    g_hash_table_unref(table->places);
    g_string_free(table->header, TRUE);
    g_string_free(table->rows, TRUE);
    g_ptr_array_unref(table->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(builder, builder_clear)

static char *cell_of(const json_t *value) {
    if (json_is_string(value)) {
        return g_strdup(json_string_value(value));
    }
    if (json_is_real(value)) {
        GString *digits = g_string_new(NULL);
        pr_digits_append(digits, json_real_value(value));
        return g_string_free(digits, FALSE);
    }
    char *dumped = json_is_null(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY);
    char *cell = g_strdup(dumped);
    free(dumped);
    return cell;
}

static void set_cell(builder *table, const char *name, const json_t *value) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(table->places, name));
    if (!place) {
        place = g_hash_table_size(table->places) + 1;
        g_hash_table_insert(table->places, g_strdup(name), GUINT_TO_POINTER(place));
        pr_sheet_append_cell(table->header, name);
    }
    g_ptr_array_set_size(table->cells, (int)MAX(table->cells->len, place));
    g_free(table->cells->pdata[place - 1]);
    table->cells->pdata[place - 1] = cell_of(value);
}

static void set_members(builder *table, const char *prefix, const json_t *object, int depth) {
    g_autofree char *start =
        prefix ? g_utf8_substring(prefix, 0, MIN(g_utf8_strlen(prefix, -1), LONGEST_PREFIX)) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value) {
        g_autofree char *name = prefix ? g_strconcat(start, ".", key, NULL) : NULL;
        if (json_is_object(value) && depth < MOST_DEPTH) {
            set_members(table, name ? name : key, value, depth + 1);
        } else {
            set_cell(table, name ? name : key, value);
        }
    }
}

static bool add_row(builder *table, const json_t *row, pr_origin origin, GError **error) {
    if (!json_is_object(row)) {
        return pr_fail_at(error, origin, "a row is not an object; write each as {\"name\": value}");
    }
    set_members(table, NULL, row, 1);
    table->cell_count += table->cells->len;
    if (table->cells->len > PR_MOST_COLUMNS || table->cell_count > PR_MOST_POINTS) {
        return pr_fail_at(error, origin,
                          "the table passes the limit of %d columns or %d cells; split it",
                          PR_MOST_COLUMNS, PR_MOST_POINTS);
    }
    for (guint i = 0; i < table->cells->len; i++) {
        pr_sheet_append_cell(table->rows, table->cells->pdata[i] ? table->cells->pdata[i] : "");
    }
    g_ptr_array_set_size(table->cells, 0);
    return true;
}

/* The header stands before the first row, on a line that the file does not have. */
static pr_sheet *finish(builder *table, const pr_input_file *input, GError **error) {
    g_string_prepend(g_string_prepend_c(table->rows, '\n'), table->header->str);
    return pr_sheet_parse_made(table->rows, 0, input, error);
}

static const char *after_space(const char *text) {
    return text + strspn(text, " \t\r\n");
}

bool pr_json_lines_is(const char *text) {
    const char *start = after_space(text);
    for (int i = 0; i < MOST_STRAY_LINES && *start && !strchr("{[", *start); i++) {
        start = after_space(start + strcspn(start, "\r\n"));
    }
    size_t length = *start == '{' ? strcspn(start, "\r\n") : 0;
    if (length == 0 || *after_space(start + length) != '{') {
        return false;
    }
    g_autofree char *line = g_strndup(start, length);
    g_autoptr(json_t) row = pr_json_parse(line, NULL, NULL);
    return row != NULL;
}

bool pr_json_lines_read(const char *text, pr_input_file *input, GError **error) {
    g_auto(builder) table = builder_new();
    pr_input_file_format(input, "a table in JSON Lines");
    int stray = 0;
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_strstrip(g_strndup(text, length));
        bool is_row = strchr(line, '{') && strchr(line, '"');
        stray = stray || is_row || !*line ? stray : number;
        g_autoptr(json_t) row = is_row ? pr_json_parse(line, NULL, NULL) : NULL;
        if (is_row && !row) {
            return pr_fail_at(error, pr_input_file_at(input, number),
                              "this line of JSON Lines is not a whole object; remove it, or write "
                              "the file again if it was cut short");
        }
        if (row && !add_row(&table, row, pr_input_file_at(input, number), error)) {
            return false;
        }
        g_string_append_c(table.rows, '\n');
        text += length + (strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0');
    }
    if (stray) {
        pr_input_file_note(input, "left out line %d and any like it: it holds no JSON object",
                           stray);
    }
    g_autoptr(pr_sheet) sheet = finish(&table, input, error);
    return sheet && pr_roles_read(sheet, input, error);
}

/* A list of objects, or two or more objects by their names. */
static bool holds_rows(const json_t *value) {
    size_t objects = 0;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        objects += json_is_object(member);
    }
    return json_is_object(json_array_get(value, 0)) ||
           (objects > 1 && objects == json_object_size(value));
}

static const json_t *rows_of(const json_t *root) {
    const json_t *found = NULL;
    size_t count = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)root, key, value) {
        if (holds_rows(value) && pr_word_in(key, "results benchmarks")) {
            return value;
        }
        count += holds_rows(value);
        found = holds_rows(value) ? value : found;
    }
    return holds_rows(root) ? root : count == 1 ? found : NULL;
}

bool pr_json_rows_is(const json_t *root) {
    return rows_of(root) != NULL;
}

static bool add_rows(builder *table, const json_t *rows, pr_origin origin, GError **error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (!add_row(table, json_array_get(rows, i), origin, error)) {
            return false;
        }
        g_string_append_c(table->rows, '\n');
    }
    const char *key = NULL;
    json_t *row = NULL;
    json_object_foreach((json_t *)rows, key, row) {
        g_autoptr(json_t) name = json_string(key);
        set_cell(table, json_object_get(row, "name") ? "key" : "name", name);
        if (!add_row(table, row, origin, error)) {
            return false;
        }
        g_string_append_c(table->rows, '\n');
    }
    return true;
}

static bool read_rows(const json_t *rows, pr_input_file *input, GError **error) {
    g_auto(builder) table = builder_new();
    if (!add_rows(&table, rows, pr_input_file_at(input, 0), error)) {
        return false;
    }
    g_autoptr(pr_sheet) sheet = finish(&table, input, error);
    if (!sheet) {
        return false;
    }
    const pr_read_options *options = input->options;
    if (!options->x && !options->value && !options->roles && !pr_roles_sees_results(sheet)) {
        return pr_fail_at(
            error, pr_input_file_at(input, 0),
            "this JSON is not the results of a tool that is known here, and no key "
            "of its rows is named for a time or a rate; name the figures with --value");
    }
    pr_input_file_format(input, "a table in JSON; a line's number is its place in the list");
    return pr_roles_read(sheet, input, error);
}

bool pr_json_rows_read(const json_t *root, pr_input_file *input, GError **error) {
    g_autoptr(GError) cause = NULL;
    return read_rows(rows_of(root), input, &cause) ||
           pr_fail(error, PR_ERROR_MISSING, "%s", cause->message);
}
