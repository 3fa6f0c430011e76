/* g_string_append_len without the call where there is room, as GLib has it from version 2.76 on. A
 * large JSON file is written a few bytes at a time. */
#ifndef PR_BASE_APPEND_H
#define PR_BASE_APPEND_H

#include <glib.h>
#include <string.h>

static inline void pr_append_bytes(GString *out, const char *bytes, size_t size) {
    if (out->len + size >= out->allocated_len) {
        g_string_append_len(out, bytes, (gssize)size);
        return;
    }
    memcpy(out->str + out->len, bytes, size);
    out->len += size;
    out->str[out->len] = '\0';
}

static inline void pr_append(GString *out, const char *text) {
    pr_append_bytes(out, text, strlen(text));
}

#endif
