/* JSON as benchmarks really leave it. For this folder only. */
#ifndef PR_IMPORT_TOOL_JSON_H
#define PR_IMPORT_TOOL_JSON_H

#include "record/json_in.h"

/* As pr_json_parse. Google Benchmark writes a user's counters beside its own keys, so there a key
 * may repeat: a counter named "threads" is read as "threads (2)". */
json_t *pr_tool_json_parse(const char *text, const char *path, GError **error);

/* Sets `root` to any JSON that follows some lines which the program printed first, and says where
 * it starts. Fails only on what is surely meant as JSON. */
bool pr_tool_json_find(const char *text, const char *path, json_t **root, int *first_line,
                       GError **error);

#endif
