/* What the readers of JSON share on top of jansson. */
#ifndef PR_RECORD_JSON_IN_H
#define PR_RECORD_JSON_IN_H

#include "sheet/sheet.h"
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Parses UTF-8 text, refusing a repeated key. The bare NaN, Infinity, nan and inf that Google
 * Benchmark and Python write are read as null. `path`, which may be NULL, is for the message. */
json_t *pr_json_parse(const char *text, const char *path, GError **error);

/* The text with repeated keys numbered, as in "threads (2)", in the objects that are inside one
 * other object. The caller frees it. */
char *pr_json_number_repeats(const char *text);

/* A member if it is text, else NULL. Like the next, it accepts anything as `object`. */
const char *pr_json_text(const json_t *object, const char *key);
/* A member if it is a number, or text that holds one; else NaN. */
double pr_json_number(const json_t *object, const char *key);

/* The inverse of pr_json_put_value. NULL for null, for any other object, and for a list that holds
 * one or is nested more than 64 deep. */
pr_value *pr_json_value(const json_t *json);

/* Fails if the last row of a tool's CSV looks like a spreadsheet's totals. */
bool pr_check_no_total(const pr_sheet *sheet, GError **error);

/* A sheet's rows as objects of text by column name (in lower case, unless it is among `numeric`),
 * without the empty cells, so that a tool's CSV can share the reader of its JSON. The cells of
 * `numeric` columns, a list that ends with NULL, must be numbers. */
json_t *pr_json_from_sheet(const pr_sheet *sheet, const char *const *numeric, GError **error);

/* Gives each of those rows an object under `key`, of the columns whose names start with `prefix`.
 */
void pr_json_gather_columns(json_t *rows, const pr_sheet *sheet, const char *prefix,
                            const char *key);

/* Sets `better` if the object has that member. The error has no place in front. */
bool pr_json_read_better(const json_t *object, pr_better *better, GError **error);

/* Sets an entry to `value` unless that is NULL. */
void pr_json_keep(pr_map *map, const char *name, const json_t *value);

/* Fails with "'key' must be ...", with no place in front. */
bool pr_json_expected(GError **error, const char *key, const char *what);

#endif
