#include "record/json_in.h"

#include "sheet/cell.h"
#include <math.h>
#include <string.h>

enum { MOST_DEPTH = 64 };

static size_t bare_word_length(const char *text) {
    static const char *const words[] = {"NaN", "-NaN", "Infinity", "-Infinity",
                                        "nan", "-nan", "inf",      "-inf"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (*text == *words[i] && strncmp(text, words[i], strlen(words[i])) == 0) {
            return strlen(words[i]);
        }
    }
    return 0;
}

static char *with_nulls(const char *text) {
    GString *out = g_string_new(NULL);
    bool in_string = false;
    while (*text) {
        size_t length = in_string ? 0 : bare_word_length(text);
        if (length) {
            g_string_append(out, "null");
            text += length;
            continue;
        }
        in_string ^= *text == '"';
        if (*text == '\\' && text[1]) {
            g_string_append_c(out, *text++);
        }
        g_string_append_c(out, *text++);
    }
    return g_string_free(out, FALSE);
}

/* The length of the text in quotes at `text`, with them. */
static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '"') {
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    return length + (text[length] != '\0');
}

char *pr_json_number_repeats(const char *text) {
    GString *out = g_string_new(NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int depth = 0; *text;) {
        size_t length = *text == '"' ? quoted_length(text) : 1;
        depth += (*text == '{') - (*text == '}');
        if (*text == '{' && depth == 2) {
            g_hash_table_remove_all(counts);
        }
        g_string_append_len(out, text, (gssize)length);
        if (*text == '"' && depth == 2 && text[length + strspn(text + length, " \t\r\n")] == ':') {
            char *key = g_strndup(text, length);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
            g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
            if (count > 1) {
                g_string_append_printf(g_string_truncate(out, out->len - 1), " (%u)\"", count);
            }
        }
        text += length;
    }
    return g_string_free(out, FALSE);
}

json_t *pr_json_parse(const char *text, const char *path, GError **error) {
    json_error_t fault;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!root && json_error_code(&fault) == json_error_invalid_syntax) {
        g_autofree char *mended = with_nulls(text);
        root = json_loads(mended, JSON_REJECT_DUPLICATES, &fault);
    }
    if (!root) {
        g_autofree char *cause = g_utf8_make_valid(fault.text, -1);
        bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
        pr_fail_at(error, (pr_origin){path, path ? fault.line : 0, fault.column},
                   "this is not valid JSON: %s; %s", cause,
                   cut ? "the file was cut short, so write it again" : "correct it there");
    }
    return root;
}

const char *pr_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double pr_json_number(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    pr_digits digits;
    if (json_is_string(member) && pr_digits_parse(json_string_value(member), &digits)) {
        return digits.number;
    }
    return json_is_number(member) ? json_number_value(member) : NAN;
}

static pr_value *value_at(const json_t *json, int depth) {
    static const char *const floats[] = {"nan", "inf", "-inf", NULL};
    if (json_is_integer(json)) {
        return pr_value_int(json_integer_value(json));
    }
    if (json_is_real(json)) {
        return pr_value_float(json_real_value(json));
    }
    if (json_is_boolean(json)) {
        return pr_value_bool(json_is_true(json));
    }
    if (json_is_string(json)) {
        return pr_value_text(json_string_value(json));
    }
    const char *name = pr_json_text(json, "float");
    if (name && g_strv_contains(floats, name)) {
        return pr_value_float(g_ascii_strtod(name, NULL));
    }
    if (!json_is_array(json) || depth > MOST_DEPTH) {
        return NULL;
    }
    g_autoptr(GPtrArray) items = pr_values_new();
    for (size_t i = 0; i < json_array_size(json); i++) {
        pr_value *item = value_at(json_array_get(json, i), depth + 1);
        if (!item) {
            return NULL;
        }
        g_ptr_array_add(items, item);
    }
    return pr_value_list_take(g_steal_pointer(&items));
}

pr_value *pr_json_value(const json_t *json) {
    return value_at(json, 0);
}

bool pr_check_no_total(const pr_sheet *sheet, GError **error) {
    size_t last = sheet->row_count - 1;
    return last == 0 || g_ascii_strcasecmp(pr_sheet_cell(sheet, last, 0), "total") != 0 ||
           pr_fail_at(error, pr_sheet_at(sheet, last),
                      "this looks like a row of totals; remove it, or if it is a result, read the "
                      "tool's JSON instead");
}

json_t *pr_json_from_sheet(const pr_sheet *sheet, const char *const *numeric, GError **error) {
    if (!pr_check_no_total(sheet, error)) {
        return NULL;
    }
    g_autoptr(json_t) rows = json_array();
    for (size_t row = 0; row < sheet->row_count; row++) {
        json_t *object = json_object();
        json_array_append_new(rows, object);
        for (size_t column = 0; column < sheet->column_count; column++) {
            const char *cell = pr_sheet_cell(sheet, row, column);
            double number = 0;
            const char *name = sheet->names[column];
            g_autofree char *key =
                g_strv_contains(numeric, name) ? g_strdup(name) : g_ascii_strdown(name, -1);
            if (g_strv_contains(numeric, key) &&
                !pr_sheet_number(sheet, row, column, &number, NULL, error)) {
                return NULL;
            }
            if (*cell) {
                json_object_set_new(object, key, json_string(pr_cell_text(cell)));
            }
        }
    }
    return g_steal_pointer(&rows);
}

void pr_json_gather_columns(json_t *rows, const pr_sheet *sheet, const char *prefix,
                            const char *key) {
    for (size_t row = 0; row < sheet->row_count; row++) {
        json_t *gathered = json_object();
        json_object_set_new(json_array_get(rows, row), key, gathered);
        for (size_t i = 0; i < sheet->column_count; i++) {
            if (g_ascii_strncasecmp(sheet->names[i], prefix, strlen(prefix)) == 0) {
                json_object_set_new(gathered, sheet->names[i] + strlen(prefix),
                                    json_string(pr_sheet_cell(sheet, row, i)));
            }
        }
    }
}

void pr_json_keep(pr_map *map, const char *name, const json_t *value) {
    pr_value *kept = pr_json_value(value);
    if (kept) {
        pr_map_set(map, name, kept);
    }
}

bool pr_json_expected(GError **error, const char *key, const char *what) {
    return pr_fail(error, PR_ERROR_INPUT, "'%s' must be %s", key, what);
}

bool pr_json_read_better(const json_t *object, pr_better *better, GError **error) {
    const json_t *json = json_object_get(object, "better");
    if (json_is_null(json)) {
        *better = PR_BETTER_UNKNOWN;
    }
    return !json || json_is_null(json) ||
           (json_is_string(json) && pr_better_parse(json_string_value(json), better)) ||
           pr_json_expected(error, "better", "higher, lower or null");
}
