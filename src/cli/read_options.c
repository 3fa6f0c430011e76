#include "cli/read_options.h"

#include <string.h>

/* The options that need more than copying, as typed. */
typedef struct {
    pr_read_options *options;
    char *x, *better, *band, *chart;
    char **roles;
} typed;

/* Splits at commas; a name that holds one has a backslash before it. */
static bool parse_names(const char *option, const char *text, char ***names, GError **error) {
    if (!text) {
        return true;
    }
    *names = g_regex_split_simple("(?<!\\\\),", text, G_REGEX_RAW, 0);
    bool valid = **names != NULL;
    for (char **name = *names; *name; name++) {
        GString *plain = g_string_new(g_strstrip(*name));
        g_string_replace(plain, "\\,", ",", 0);
        g_free(*name);
        *name = g_string_free(plain, FALSE);
        valid &= **name != '\0';
    }
    return valid ||
           pr_fail(error, PR_ERROR_INPUT, "%s '%s': expected column names with commas between them",
                   option, text);
}

static void clear_given_role(void *data) {
    g_free(((pr_given_role *)data)->column);
}

/* A column's name may hold '=', and a role's does not. */
static bool parse_roles(char **texts, GArray **roles, GError **error) {
    if (texts) {
        *roles = g_array_new(FALSE, FALSE, sizeof(pr_given_role));
        g_array_set_clear_func(*roles, clear_given_role);
    }
    for (; texts && *texts; texts++) {
        const char *sign = strrchr(*texts, '=');
        pr_given_role given = {0};
        if (!sign || sign == *texts || !pr_column_role_parse(sign + 1, &given.role)) {
            return pr_fail(
                error, PR_ERROR_INPUT,
                "--role '%s': expected COLUMN=ROLE, where ROLE is x, line, chart, label, "
                "measure, spread, unit, status, row-number or ignored",
                *texts);
        }
        given.column = g_strndup(*texts, (size_t)(sign - *texts));
        g_array_append_val(*roles, given);
    }
    return true;
}

static gboolean read_typed(G_GNUC_UNUSED GOptionContext *context, G_GNUC_UNUSED GOptionGroup *group,
                           void *data, GError **error) {
    const typed *given = data;
    pr_read_options *options = given->options;
    if (given->better && !pr_better_parse(given->better, &options->better)) {
        return pr_fail(error, PR_ERROR_INPUT, "--better '%s': expected higher or lower",
                       given->better);
    }
    if (!parse_names("--x", given->x, &options->x, error) ||
        !parse_names("--band", given->band, &options->band, error) ||
        !parse_names("--chart", given->chart, &options->chart, error) ||
        !parse_roles(given->roles, &options->roles, error)) {
        return FALSE;
    }
    return !options->band || g_strv_length(options->band) == 2 ||
           pr_fail(error, PR_ERROR_INPUT, "--band '%s': expected two columns, as in --band p20,p80",
                   given->band);
}

static void free_typed(void *data) {
    typed *given = data;
    g_free(given->x);
    g_free(given->better);
    g_free(given->band);
    g_free(given->chart);
    g_strfreev(given->roles);
    g_free(given);
}

void pr_read_options_add(GOptionContext *context, pr_read_options *options) {
    *options = (pr_read_options){0};
    typed *given = g_new0(typed, 1);
    given->options = options;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"x", 0, 0, text, &given->x, "A table's x columns (default: recognised)", "A,B"},
        {"better", 0, 0, text, &given->better, "higher or lower (default: from the unit)", "WAY"},
        {"line", 0, 0, text, &options->line, "The column that names the lines", "COLUMN"},
        {"value", 0, 0, text, &options->value,
         "The one column of figures to use, or another tool's metric", "COLUMN"},
        {"band", 0, 0, text, &given->band, "The columns of the band's edges", "MIN,MAX"},
        {"chart", 0, 0, text, &given->chart, "The columns that tell charts apart", "A,B"},
        {"role", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given->roles,
         "Give one column a role, such as label or measure; may be repeated", "COLUMN=ROLE"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
    /* A group with no entries shows nowhere; it carries the hook and owns the texts. */
    GOptionGroup *reader = g_option_group_new("results", "", "", given, free_typed);
    g_option_group_set_parse_hooks(reader, NULL, read_typed);
    g_option_context_add_group(context, reader);
}

void pr_read_options_clear(pr_read_options *options) {
    g_strfreev(options->x);
    g_free(options->line);
    g_free(options->value);
    g_strfreev(options->band);
    g_strfreev(options->chart);
    g_clear_pointer(&options->roles, g_array_unref);
    *options = (pr_read_options){0};
}
