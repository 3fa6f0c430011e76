/* The tarball and the wheel carry a font, for hosts that have none. This file is part of both the
 * program and the library, whose calls for a font map the linker sends here. Fontconfig is told
 * directly: a variable would reach other copies of it, and child processes. */
#include "base/file.h"
#include "device/own_file.h"
#include <dlfcn.h>
#include <fontconfig/fontconfig.h>
#include <glib.h>
#include <stdbool.h>

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): the linker's names
void *__real_pango_cairo_font_map_new(void);
void *__wrap_pango_cairo_font_map_new(void);

/* The tarball's library shares a fontconfig that the process had already. That one is left alone.
 */
static bool is_fontconfig_beside(const char *configuration) {
    Dl_info library = {0};
    dladdr((void *)FcConfigCreate, &library);
    g_autofree char *loaded = g_path_get_dirname(library.dli_fname);
    g_autofree char *carried = g_path_get_dirname(configuration);
    return pr_file_same(loaded, carried);
}

static void use_carried_fonts(void) {
    g_autofree char *path = pr_own_file("carried/fonts.conf");
    if (!path || g_getenv("FONTCONFIG_FILE") || !is_fontconfig_beside(path)) {
        return;
    }
    FcConfig *configuration = FcConfigCreate();
    if (FcConfigParseAndLoad(configuration, (const FcChar8 *)path, FcTrue)) {
        FcConfigSetCurrent(configuration);
    }
    FcConfigDestroy(configuration);
}

void *__wrap_pango_cairo_font_map_new(void) {
    use_carried_fonts();
    return __real_pango_cairo_font_map_new();
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
