/* Formats that are known but not read, each with what to do instead. For this folder only. */
#ifndef PR_IMPORT_UNREAD_H
#define PR_IMPORT_UNREAD_H

#include "record/json_in.h"

/* Each fails, naming the format, if it is one of them. The bytes have a NUL after their `size`. */
bool pr_unread_check_bytes(const char *bytes, size_t size, const char *path, GError **error);
bool pr_unread_check_text(const char *text, const char *path, GError **error);
/* If the text is mostly rows with spaces between their figures, what it is and what to do; or NULL.
 */
const char *pr_unread_spaced_table(const char *text);
/* For text that starts as JSON does. */
bool pr_unread_check_events(const char *text, const char *path, GError **error);
/* This error's code is PR_ERROR_MISSING, so that a folder's other files are still read. */
bool pr_unread_check_json(const json_t *root, const char *path, GError **error);

#endif
