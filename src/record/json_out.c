#include "record/json_out.h"

#include "base/append.h"
#include "sheet/digits.h"
#include <jansson.h>
#include <math.h>

static int append_bytes(const char *bytes, size_t size, void *out) {
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

static void append_text(GString *out, const char *text) {
    const char *c = text;
    while (g_ascii_isprint(*c) && *c != '"' && *c != '\\') {
        c++;
    }
    if (!*c) {
        g_string_append_c(out, '"');
        pr_append_bytes(out, text, (size_t)(c - text));
        g_string_append_c(out, '"');
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_t *string = json_string(valid);
    json_dump_callback(string, append_bytes, out, JSON_ENCODE_ANY);
    json_decref(string);
}

static void break_line(pr_json_out *json) {
    g_string_append_c(json->out, '\n');
    for (int i = 0; i < json->depth; i++) {
        pr_append(json->out, "  ");
    }
}

static void begin_member(pr_json_out *json, const char *key) {
    bool broken = json->depth > 0 && json->depth <= json->broken_depth;
    if (json->has_member) {
        pr_append_bytes(json->out, ", ", broken ? 1 : 2);
    }
    if (broken) {
        break_line(json);
    }
    if (key) {
        append_text(json->out, key);
        pr_append(json->out, ": ");
    }
    json->has_member = true;
}

static void begin(pr_json_out *json, const char *key, char bracket) {
    begin_member(json, key);
    g_string_append_c(json->out, bracket);
    json->depth++;
    json->has_member = false;
}

static void end(pr_json_out *json, char bracket) {
    if (json->depth-- <= json->broken_depth && json->has_member) {
        break_line(json);
    }
    g_string_append_c(json->out, bracket);
    json->has_member = true;
    if (json->depth == 0 && json->broken_depth > 0) {
        g_string_append_c(json->out, '\n');
    }
}

void pr_json_begin_object(pr_json_out *json, const char *key) {
    begin(json, key, '{');
}

void pr_json_end_object(pr_json_out *json) {
    end(json, '}');
}

void pr_json_begin_array(pr_json_out *json, const char *key) {
    begin(json, key, '[');
}

void pr_json_end_array(pr_json_out *json) {
    end(json, ']');
}

void pr_json_put_text(pr_json_out *json, const char *key, const char *text) {
    begin_member(json, key);
    if (text) {
        append_text(json->out, text);
    } else {
        pr_append(json->out, "null");
    }
}

static const char *infinity_name(double number) {
    return number > 0 ? "inf" : "-inf";
}

void pr_json_put_number(pr_json_out *json, const char *key, double number) {
    if (isfinite(number)) {
        begin_member(json, key);
        pr_digits_append(json->out, number);
    } else {
        pr_json_put_text(json, key, isnan(number) ? NULL : infinity_name(number));
    }
}

void pr_json_put_int(pr_json_out *json, const char *key, int64_t integer) {
    begin_member(json, key);
    pr_digits_append_int(json->out, integer);
}

void pr_json_put_bool(pr_json_out *json, const char *key, bool boolean) {
    begin_member(json, key);
    pr_append(json->out, boolean ? "true" : "false");
}

void pr_json_put_texts(pr_json_out *json, const char *key, char *const *texts) {
    pr_json_begin_array(json, key);
    for (; *texts; texts++) {
        pr_json_put_text(json, NULL, *texts);
    }
    pr_json_end_array(json);
}

static void put_float(pr_json_out *json, const char *key, double real) {
    if (isfinite(real)) {
        pr_json_put_number(json, key, real);
        return;
    }
    pr_json_begin_object(json, key);
    pr_json_put_text(json, "float", isnan(real) ? "nan" : infinity_name(real));
    pr_json_end_object(json);
}

void pr_json_put_value(pr_json_out *json, const char *key, const pr_value *value) {
    switch (value->kind) {
    case PR_INT:
        pr_json_put_int(json, key, value->integer);
        break;
    case PR_FLOAT:
        put_float(json, key, value->real);
        break;
    case PR_BOOL:
        pr_json_put_bool(json, key, value->boolean);
        break;
    case PR_TEXT:
        pr_json_put_text(json, key, value->text);
        break;
    case PR_LIST:
        pr_json_begin_array(json, key);
        for (size_t i = 0; i < value->count; i++) {
            pr_json_put_value(json, NULL, value->items[i]);
        }
        pr_json_end_array(json);
        break;
    }
}

void pr_json_put_map(pr_json_out *json, const char *key, const pr_map *map) {
    pr_json_begin_object(json, key);
    for (size_t i = 0; map && i < map->count; i++) {
        pr_json_put_value(json, map->entries[i].name, map->entries[i].value);
    }
    pr_json_end_object(json);
}

void pr_json_put_x(pr_json_out *json, const char *key, const pr_table *table, size_t row) {
    pr_json_begin_object(json, key);
    for (size_t i = 0; i < table->x_count; i++) {
        pr_json_put_value(json, table->x_names[i], pr_table_x(table, row)[i]);
    }
    pr_json_end_object(json);
}
