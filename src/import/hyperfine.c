#include "import/hyperfine.h"

#include "import/params.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

enum { MOST_TRIES = 5000000 };

static const char *const figures[] = {"median", "mean", "min", "max", "user", "system", NULL};

bool pr_hyperfine_is(const json_t *root) {
    const json_t *first = json_array_get(json_object_get(root, "results"), 0);
    return pr_json_text(first, "command") && json_object_get(first, "mean");
}

static const char *parameter(const json_t *result, const char *name) {
    return pr_json_text(json_object_get(result, "parameters"), name);
}

/* True if each command has its own value of the parameter at its cursor, and the values differ. */
static bool all_at_parameter(const GPtrArray *results, const char **cursors, const char *name) {
    bool differ = false;
    for (guint i = 0; i < results->len; i++) {
        const char *value = parameter(results->pdata[i], name);
        if (strncmp(cursors[i], value, strlen(value)) != 0) {
            return false;
        }
        differ |= !g_str_equal(value, parameter(results->pdata[0], name));
    }
    return differ;
}

/* The file has commands with their parameters filled in. Reading one command's results side by side
 * gives back what was typed, "sleep {delay}". NULL if they are not of one pattern. */
static char *command_pattern(const GPtrArray *results, const char *const *names) {
    g_autofree const char **cursors = g_new(const char *, results->len);
    for (guint i = 0; i < results->len; i++) {
        cursors[i] = pr_json_text(results->pdata[i], "command");
    }
    for (g_autoptr(GString) pattern = g_string_new(NULL);;) {
        const char *const *name = names;
        while (*name && !all_at_parameter(results, cursors, *name)) {
            name++;
        }
        char next = *cursors[0];
        for (guint i = 0; i < results->len; i++) {
            if (!*name && *cursors[i] != next) {
                return NULL;
            }
            cursors[i] += *name ? strlen(parameter(results->pdata[i], *name)) : 1;
        }
        if (*name) {
            g_string_append_printf(pattern, "{%s}", *name);
        } else if (next) {
            g_string_append_c(pattern, next);
        } else {
            return g_utf8_make_valid(pattern->str, -1);
        }
    }
}

static pr_point read_point(const json_t *result, const char *value) {
    pr_point point = pr_pivot_mean_point(pr_json_number(result, value), NAN);
    if (point.status != PR_OK || g_str_equal(value, "user") || g_str_equal(value, "system")) {
        return point;
    }
    point.y_min = pr_json_number(result, "min");
    point.y_max = pr_json_number(result, "max");
    pr_point_sort_band(&point);
    const json_t *times = json_object_get(result, "times");
    pr_detail *detail = pr_point_edit(&point);
    detail->rounds = g_new(double, json_array_size(times));
    for (size_t i = 0; i < json_array_size(times); i++) {
        detail->rounds[detail->round_count] = json_number_value(json_array_get(times, i));
        detail->round_count += json_is_number(json_array_get(times, i));
    }
    detail->samples = (int64_t)detail->round_count;
    double deviation = pr_json_number(result, "stddev") / point.y;
    if (!times && isfinite(deviation) && deviation > 0) {
        detail->timing = pr_map_new();
        pr_map_set(detail->timing, "relative_deviation", pr_value_float(deviation));
    }
    return point;
}

static bool has_failed_runs(const json_t *result) {
    const json_t *codes = json_object_get(result, "exit_codes");
    for (size_t i = 0; i < json_array_size(codes); i++) {
        const json_t *code = json_array_get(codes, i);
        if (!json_is_integer(code) || json_integer_value(code) != 0) {
            return true;
        }
    }
    return false;
}

/* hyperfine writes the commands in one order for each value of the parameters, so the nth result
 * with some values is of the nth command. An array of arrays of results. */
static GPtrArray *group_by_place(const json_t *results, size_t first, const char *const *names,
                                 GError **error) {
    g_autoptr(GPtrArray) commands =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = first; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        const char *command = pr_json_text(result, "command");
        g_autoptr(GString) key = g_string_new(*names ? NULL : command);
        size_t found = 0;
        for (; names[found] && parameter(result, names[found]); found++) {
            g_string_append_printf(key, "%s\xFF", parameter(result, names[found]));
        }
        if (!command || names[found] ||
            found != json_object_size(json_object_get(result, "parameters"))) {
            pr_fail(error, PR_ERROR_INPUT,
                    "result %zu needs a command, and the parameters that the first has", i + 1);
            return NULL;
        }
        guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key->str));
        g_hash_table_insert(counts, g_strdup(key->str), GUINT_TO_POINTER(nth + 1));
        if (nth == commands->len) {
            g_ptr_array_add(commands, g_ptr_array_new());
        }
        g_ptr_array_add(commands->pdata[nth], result);
    }
    return g_steal_pointer(&commands);
}

static bool has_pattern(const GPtrArray *results, const char *const *names) {
    g_autofree char *pattern = command_pattern(results, names);
    return pattern != NULL;
}

/* A command's results are compared with its first and its last, which keeps this quick. */
static bool continues(const GPtrArray *command, json_t *result, const char *const *names) {
    const json_t *values = json_object_get(result, "parameters");
    g_autoptr(GPtrArray) few = g_ptr_array_new();
    g_ptr_array_add(few, command->pdata[0]);
    g_ptr_array_add(few, command->pdata[command->len - 1]);
    g_ptr_array_add(few, result);
    return !json_equal(values, json_object_get(few->pdata[1], "parameters")) &&
           has_pattern(few, names);
}

/* NULL if that would take too long. */
static GPtrArray *group_by_text(const json_t *results, size_t first, const char *const *names) {
    g_autoptr(GPtrArray) commands =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    size_t tries = 0;
    for (size_t i = first; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        guint nth = 0;
        while (nth < commands->len && !continues(commands->pdata[nth], result, names)) {
            nth++;
        }
        tries += nth;
        if (tries > MOST_TRIES) {
            return NULL;
        }
        if (nth == commands->len) {
            g_ptr_array_add(commands, g_ptr_array_new());
        }
        g_ptr_array_add(commands->pdata[nth], result);
    }
    return g_steal_pointer(&commands);
}

/* --command-name can give each result a name that is like no other. Then only the places say what
 * belongs together, and they do so only if no row is missing. */
static bool needs_places(const GPtrArray *by_place, const GPtrArray *by_text,
                         const char *const *names) {
    const GPtrArray *first = by_place->pdata[0];
    guint unlike = 0;
    for (guint i = 0; i < by_place->len; i++) {
        const GPtrArray *command = by_place->pdata[i];
        if (command->len != first->len) {
            return false;
        }
        unlike += has_pattern(command, names) ? 0 : command->len;
    }
    guint alone = 0;
    for (guint i = 0; i < by_text->len; i++) {
        alone += ((const GPtrArray *)by_text->pdata[i])->len == 1;
    }
    return alone == unlike;
}

/* Rows may have been deleted or sorted, so their places count only where their text agrees. */
static GPtrArray *group_by_command(const json_t *results, size_t first, const char *const *names,
                                   GError **error) {
    g_autoptr(GPtrArray) by_place = group_by_place(results, first, names, error);
    bool agrees = true;
    for (guint i = 0; by_place && *names && agrees && i < by_place->len; i++) {
        agrees = has_pattern(by_place->pdata[i], names);
    }
    if (agrees) {
        return g_steal_pointer(&by_place);
    }
    g_autoptr(GPtrArray) by_text = group_by_text(results, first, names);
    if (!by_text) {
        pr_fail(error, PR_ERROR_INPUT,
                "it has too many commands that are not alike; split the file");
        return NULL;
    }
    return g_ptr_array_ref(needs_places(by_place, by_text, names) ? by_place : by_text);
}

typedef struct {
    const pr_input_file *input;
    const char *const *names; /* of the parameters */
    const char *value;
    pr_params *params;
    pr_pivot_chart *chart;
} reading;

static pr_point point_of(const reading *from, const json_t *result) {
    if (!has_failed_runs(result)) {
        return read_point(result, from->value);
    }
    pr_point point = pr_point_empty(PR_FAILED);
    pr_point_fail(&point, PR_FAILED, "the command exited with an error");
    pr_input_file_note(from->input,
                       "'%s' exited with an error, so its time is left out; where that is "
                       "expected, end the command with '|| true'",
                       pr_json_text(result, "command"));
    return point;
}

/* At the x of `result`. Takes `point`. */
static void add_point(const reading *from, const char *line, const json_t *result, pr_point point) {
    g_autoptr(GPtrArray) x = pr_values_new();
    for (const char *const *name = from->names; *name; name++) {
        g_ptr_array_add(x, pr_params_x(from->params, "", *name, parameter(result, *name)));
    }
    if (!*from->names) {
        g_ptr_array_add(x, pr_value_text(pr_json_text(result, "command")));
    }
    pr_pivot_add(from->chart, line, (pr_value **)x->pdata, point);
}

static void add_commands(const reading *from, const GPtrArray *commands, GHashTable *lines) {
    for (guint i = 0; i < commands->len; i++) {
        const GPtrArray *results = commands->pdata[i];
        g_autofree char *pattern =
            *from->names ? command_pattern(results, from->names) : g_strdup("time");
        char *line = pattern && !g_hash_table_contains(lines, pattern)
                         ? g_strdup(pattern)
                         : g_strdup_printf("%s #%u", pattern ? pattern : "command", i + 1);
        for (guint k = 0; k < results->len; k++) {
            add_point(from, line, results->pdata[k], point_of(from, results->pdata[k]));
        }
        g_hash_table_add(lines, line);
    }
}

/* It was run once, and is drawn level across the scan, at the x of each of `results`. */
static void add_reference(const reading *from, const json_t *reference, const GPtrArray *results,
                          GHashTable *lines) {
    const char *command = pr_json_text(reference, "command");
    g_autofree char *line =
        g_strconcat(command, g_hash_table_contains(lines, command) ? " (reference)" : "", NULL);
    pr_point point = point_of(from, reference);
    if (point.detail) {
        point.detail->round_count = 0; /* or each x would have a copy of every run */
    }
    for (guint i = 0; i < results->len; i++) {
        add_point(from, line, results->pdata[i], pr_point_copy(&point));
    }
    pr_point_clear(&point);
}

static const GPtrArray *longest(const GPtrArray *commands) {
    const GPtrArray *found = commands->pdata[0];
    for (guint i = 1; i < commands->len; i++) {
        const GPtrArray *command = commands->pdata[i];
        found = command->len > found->len ? command : found;
    }
    return found;
}

/* The command of --reference comes first, with none of the scan's parameters. */
static bool starts_with_reference(const json_t *results) {
    const json_t *first = json_array_get(results, 0);
    return pr_json_text(first, "command") &&
           json_object_size(json_object_get(first, "parameters")) == 0 &&
           json_object_size(json_object_get(json_array_get(results, 1), "parameters")) > 0;
}

static const char **parameter_names(const json_t *result) {
    json_t *parameters = json_object_get(result, "parameters");
    const char **names = g_new0(const char *, json_object_size(parameters) + 1);
    size_t count = 0;
    for (void *at = json_object_iter(parameters); at; at = json_object_iter_next(parameters, at)) {
        names[count++] = json_object_iter_key(at);
    }
    return names;
}

static void record_parameters(const reading *from, const json_t *results, size_t first) {
    for (const char *const *name = from->names; *name; name++) {
        for (size_t i = first; i < json_array_size(results); i++) {
            pr_params_record(from->params, "", *name, parameter(json_array_get(results, i), *name));
        }
        pr_input_file_role(from->input, *name, PR_ROLE_X, "a parameter");
    }
    pr_input_file_role(from->input, "command", *from->names ? PR_ROLE_LINE : PR_ROLE_X, "as typed");
    pr_input_file_role(from->input, from->value, PR_ROLE_MEASURE, "--value takes another");
}

static bool read_results(const json_t *results, pr_input_file *input, GError **error) {
    const char *value = input->options->value ? input->options->value : "median";
    size_t first = starts_with_reference(results);
    if (!g_strv_contains(figures, value)) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "for hyperfine, --value takes median, mean, min, max, user or system");
    }
    value = input->options->value || json_object_get(json_array_get(results, 0), value) ? value
                                                                                        : "mean";
    g_autofree const char **names = parameter_names(json_array_get(results, first));
    g_autoptr(GPtrArray) commands = group_by_command(results, first, names, error);
    if (!commands) {
        return pr_locate(error, pr_input_file_at(input, 0));
    }
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    g_autoptr(pr_params) params = pr_params_new();
    pr_table *heading = NULL;
    reading from = {input, names, value, params,
                    pr_pivot_chart_for(pivot, input->stem,
                                       *names ? names : (const char *[]){"command", NULL},
                                       (const char *[]){NULL}, &heading)};
    pr_pivot_set_median(heading, 0, 1);
    pr_map_set(heading->timing, "statistic", pr_value_text(value));
    record_parameters(&from, results, first);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_commands(&from, commands, lines);
    if (first > 0) {
        add_reference(&from, json_array_get(results, 0), longest(commands), lines);
    }
    if (!pr_pivot_finish(pivot, input, false, error)) {
        return false;
    }
    for (guint i = 0; i < input->tables->len; i++) {
        pr_pivot_set_time_unit(input->tables->pdata[i], pr_unit_find("s"), NULL);
    }
    return true;
}

bool pr_hyperfine_read(const json_t *root, pr_input_file *input, GError **error) {
    return read_results(json_object_get(root, "results"), input, error);
}

bool pr_hyperfine_csv_is(const pr_sheet *sheet) {
    return pr_sheet_has(
        sheet, (const char *[]){"command", "mean", "stddev", "user", "system", "min", "max", NULL});
}

bool pr_hyperfine_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    g_autoptr(json_t) results = pr_json_from_sheet(sheet, figures, error);
    if (!results) {
        return false;
    }
    pr_json_gather_columns(results, sheet, "parameter_", "parameters");
    return read_results(results, input, error);
}
