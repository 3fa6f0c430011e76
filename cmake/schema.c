/* A step of the build: writes the JSON Schema of a description, from the reader's own key tables.
 * It knows names and choices. Types are left open, since most values may be expressions. */
#include "base/file.h"
#include "results/looks.h"
#include "spec/keys.h"
#include "spec/load.h"

static void append_map(GString *out, const pr_key *keys, const char *place);

static void append_choices(GString *out, const char *const *choices) {
    g_string_append(out, "{\"anyOf\": [{\"enum\": [");
    for (; *choices; choices++) {
        g_string_append_printf(out, "\"%s\", ", *choices);
    }
    g_string_append(out, "null]}, {\"type\": \"string\", \"pattern\": \"[$][{]\"}]}");
}

/* NULL if the key's value is not one of a few words. */
static const char *const *choices_of(const pr_key *key, const pr_key *table) {
    const pr_look_key *look = table == pr_benchmark_keys ? pr_look_key_find(key->name) : NULL;
    return look ? look->choices : key->choices;
}

static void append_key(GString *out, const pr_key *key, const pr_key *table, const char *parent) {
    g_autofree char *place = g_strconcat(parent, "/properties/", key->name,
                                         key->named ? "/additionalProperties" : "", NULL);
    g_string_append_printf(out, "\n\"%s\": ", key->name);
    if (key->keys == table) {
        g_string_append_printf(out, "{\"$ref\": \"%s\"}", parent);
    } else if (key->keys) {
        g_string_append(out, key->named ? "{\"additionalProperties\": " : "");
        append_map(out, key->keys, place);
        g_string_append(out, key->named ? "}" : "");
    } else if (choices_of(key, table)) {
        append_choices(out, choices_of(key, table));
    } else if (key->read == pr_read_bool) {
        g_string_append(out, "{\"type\": [\"boolean\", \"string\", \"null\"]}");
    } else {
        g_string_append(out, g_str_equal(key->name, "benchmarks") ? "{\"$ref\": \"#\"}" : "{}");
    }
}

/* A map of these keys, or a list of such maps. `place` is the JSON pointer to it. */
static void append_map(GString *out, const pr_key *keys, const char *place) {
    g_string_append_printf(out,
                           "{\"items\": {\"$ref\": \"%s\"}, \"additionalProperties\": false,\n"
                           "\"patternProperties\": {\"^([.]|<<$)\": {}}, \"properties\": {",
                           place);
    for (const pr_key *key = keys; key->name; key++) {
        g_string_append(out, key == keys ? "" : ",");
        append_key(out, key, keys, place);
    }
    g_string_append(out, "}}");
}

int main(int argc, char **argv) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_map(out, pr_benchmark_keys, "#");
    g_string_insert(out, 1,
                    "\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
                    "\"title\": \"A perf_report description\",\n");
    g_string_append_c(out, '\n');
    return argc == 2 && pr_file_write(argv[1], out->str, out->len, NULL) ? 0 : 1;
}
