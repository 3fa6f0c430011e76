#include "cli/draw_options.h"

#include "base/suggest.h"
#include <string.h>

enum { LEAST_SIDE = 100, MOST_SIDE = 10000, MOST_PIXELS = 64000000, MOST_DECIMALS = 17 };

/* The options as typed. They stand in the main group, so that plain --help lists them, and are
 * read once the whole command line is parsed. */
typedef struct {
    pr_report_options *options;
    char *size, *scale, *images, *csv, *precision;
    gboolean clean;
} typed;

/* The unit that a side ends in, which is then cut off; NULL for none. */
static const char *take_unit(char *side) {
    static const char *const units[] = {"in", "mm", "pt"};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_str_has_suffix(side, units[i])) {
            side[strlen(side) - strlen(units[i])] = '\0';
            return units[i];
        }
    }
    return NULL;
}

/* Pixels are whole; a length may be as little as an inch. */
static bool parse_side(const char *text, const char *unit, double *pixels) {
    char *end = NULL;
    *pixels = g_ascii_strtod(text, &end) * pr_pixels_in(unit);
    return !*end && strspn(text, unit ? "0123456789." : "0123456789") == strlen(text) &&
           *pixels >= (unit ? 95.99 : LEAST_SIDE) && *pixels <= MOST_SIDE;
}

static bool parse_size(const char *name, const char *text, pr_report_options *options,
                       GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    bool is_pair = g_strv_length(sides) == 2;
    const char *first = is_pair ? take_unit(sides[0]) : NULL;
    const char *second = is_pair ? take_unit(sides[1]) : NULL;
    if (!is_pair || !parse_side(sides[0], first ? first : second, &options->width) ||
        !parse_side(sides[1], second ? second : first, &options->height)) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "%s '%s': expected WIDTHxHEIGHT, each from %d to %d pixels, such as "
                       "960x540; or from 1 to 100 inches in in, mm or pt, such as 3.3inx2.1in",
                       name, text, LEAST_SIDE, MOST_SIDE);
    }
    options->size_text = g_intern_string(text);
    options->size_unit = first ? first : second;
    options->scale = options->size_unit ? PR_PRINT_SCALE : options->scale;
    return true;
}

static bool parse_scale(const char *name, const char *text, pr_report_options *options,
                        GError **error) {
    char *end = NULL;
    double scale = g_ascii_strtod(text, &end);
    if (*end || !(scale >= 0.25 && scale <= 16)) {
        return pr_fail(error, PR_ERROR_INPUT, "%s '%s': expected a number from 0.25 to 16", name,
                       text);
    }
    options->scale = scale;
    options->has_scale = true;
    return true;
}

static bool choose(const char *name, const char *word, const char *const *choices, unsigned *index,
                   GError **error) {
    for (*index = 0; choices[*index]; ++*index) {
        if (g_ascii_strcasecmp(word, choices[*index]) == 0) {
            return true;
        }
    }
    g_autofree char *hint = pr_suggest(word, choices);
    return pr_fail(error, PR_ERROR_INPUT, "%s: unknown format '%s'; %s", name, word, hint);
}

static bool parse_images(const char *name, const char *text, pr_report_options *options,
                         GError **error) {
    static const char *const kinds[] = {"png", "svg", "pdf", NULL}; /* pr_image_kind's order */
    g_auto(GStrv) words = g_strsplit(*text ? text : " ", ",", -1);
    unsigned images = 0;
    for (char **word = words; *word; word++) {
        unsigned index = 0;
        if (!choose(name, g_strstrip(*word), kinds, &index, error)) {
            return false;
        }
        images |= 1U << index;
    }
    options->images = images;
    return true;
}

static bool parse_csv(const char *name, const char *text, pr_report_options *options,
                      GError **error) {
    static const char *const kinds[] = {"full", "triton", NULL};
    unsigned index = 0;
    bool known = choose(name, text, kinds, &index, error);
    options->csv.triton = index == 1;
    return known;
}

static bool parse_precision(const char *name, const char *text, pr_report_options *options,
                            GError **error) {
    guint64 decimals = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, MOST_DECIMALS, &decimals, NULL)) {
        return pr_fail(error, PR_ERROR_INPUT, "%s '%s': expected a whole number from 0 to %d", name,
                       text, MOST_DECIMALS);
    }
    options->csv.precision = (int)decimals;
    return options->csv.triton ||
           pr_fail(error, PR_ERROR_INPUT, "%s needs --csv triton; the full CSV keeps every digit",
                   name);
}

static bool check_area(const pr_report_options *options, GError **error) {
    double pixels = options->width * options->scale * options->height * options->scale;
    if (pixels > MOST_PIXELS || MAX(options->width, options->height) * options->scale > 32000) {
        return pr_fail(error, PR_ERROR_INPUT,
                       "--size %gx%g at --scale %g is above the limit of %d megapixels and 32000 "
                       "a side; lower one of them",
                       options->width, options->height, options->scale, MOST_PIXELS / 1000000);
    }
    return true;
}

static gboolean read_typed(G_GNUC_UNUSED GOptionContext *context, G_GNUC_UNUSED GOptionGroup *group,
                           void *data, GError **error) {
    const typed *given = data;
    pr_report_options *options = given->options;
    options->clean = given->clean;
    return (!given->size || parse_size("--size", given->size, options, error)) &&
           (!given->scale || parse_scale("--scale", given->scale, options, error)) &&
           (!given->images || parse_images("--images", given->images, options, error)) &&
           (!given->csv || parse_csv("--csv", given->csv, options, error)) &&
           (!given->precision ||
            parse_precision("--save-precision", given->precision, options, error)) &&
           check_area(options, error);
}

static void free_typed(void *data) {
    typed *given = data;
    char *texts[] = {given->size, given->scale, given->images, given->csv, given->precision};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_free(given);
}

void pr_draw_options_add(GOptionContext *context, pr_report_options *options) {
    *options = pr_report_defaults();
    typed *given = g_new0(typed, 1);
    given->options = options;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"size", 0, 0, text, &given->size, "A chart's size, such as 3.3inx2.1in (default 960x540)",
         "WxH"},
        {"scale", 0, 0, text, &given->scale, "PNG pixels for each pixel of --size (default 2)",
         "F"},
        {"images", 0, 0, text, &given->images, "Any of png,svg,pdf (default png)", "LIST"},
        {"templates", 0, 0, text, &options->templates,
         "A folder whose files replace the page's templates", "DIR"},
        {"csv", 0, 0, text, &given->csv, "full (default), or triton: no band, fixed decimals",
         "KIND"},
        {"save-precision", 0, 0, text, &given->precision,
         "The decimals of --csv triton (default 6)", "N"},
        {"clean", 0, 0, G_OPTION_ARG_NONE, &given->clean,
         "Remove the charts that the folder holds already", NULL},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
    /* A group with no entries shows nowhere; it carries the hook and owns the texts. */
    GOptionGroup *reader = g_option_group_new("report", "", "", given, free_typed);
    g_option_group_set_parse_hooks(reader, NULL, read_typed);
    g_option_context_add_group(context, reader);
}

void pr_draw_options_clear(pr_report_options *options) {
    g_clear_pointer(&options->templates, g_free);
}
