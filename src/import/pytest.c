#include "import/pytest.h"

#include "import/listing.h"
#include "import/text_lines.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

enum { LONGEST_VALUE = 60, MOST_PIECES = 64 };

static const char *const figures[] = {"median", "mean", "min", "max", NULL};

bool pr_pytest_is(const json_t *root) {
    return json_is_array(json_object_get(root, "benchmarks")) &&
           json_is_object(json_object_get(root, "machine_info"));
}

/* As Python prints it, and so as the CSV has it. NULL for a list or an object, whose text is long
 * or holds an address. */
static char *param_text(const json_t *member) {
    if (json_is_boolean(member) || json_is_null(member)) {
        return g_strdup(json_is_null(member) ? "" : json_is_true(member) ? "True" : "False");
    }
    g_autoptr(pr_value) value = pr_json_value(member);
    g_autofree char *text = value ? pr_value_format(value) : NULL;
    bool is_plain = text && strlen(text) <= LONGEST_VALUE && !strpbrk(text, "[{<");
    return is_plain ? g_steal_pointer(&text) : NULL;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const pr_entry *)a)->name, ((const pr_entry *)b)->name);
}

/* True if a piece such as `16w`, `n=100` or `4K` has this number in it. */
static bool spells(const char *piece, double number) {
    static const char prefixes[] = "kmg";
    char *end = NULL;
    const char *digits = piece + strcspn(piece, G_CSET_DIGITS);
    double own = g_ascii_strtod(digits, &end);
    const char *prefix = *end ? strchr(prefixes, g_ascii_tolower(*end)) : NULL;
    double power = prefix ? (double)(prefix - prefixes + 1) : 0;
    return *digits &&
           (own == number || own * pow(1000, power) == number || own * pow(1024, power) == number);
}

/* The piece that stands for a value, or -1. `256B` is a likelier one than `sha256`. */
static int find_spelling(char *const *pieces, const bool *is_known, const char *value) {
    int found = -1;
    for (int i = 0; pieces[i]; i++) {
        if (g_str_equal(pieces[i], value)) {
            return -1;
        }
        bool is_better = found < 0 || !g_ascii_isdigit(*pieces[found]);
        if (!is_known[i] && is_better && spells(pieces[i], pr_word_number(value))) {
            found = i;
        }
    }
    return found;
}

/* A test's id joins a piece for each parameter with hyphens. Returns those not in `params`. */
static char *rest_of_id(const char *id, const pr_map *params) {
    g_auto(GStrv) pieces = g_strsplit(id, "-", MOST_PIECES);
    bool is_known[MOST_PIECES] = {0};
    size_t unknown = 0;
    for (size_t k = 0; pieces[k]; k++) {
        for (size_t i = 0; i < params->count; i++) {
            is_known[k] |= g_str_equal(pieces[k], params->entries[i].value->text);
        }
        unknown += !is_known[k];
    }
    for (size_t i = 0; i < params->count && unknown > 1; i++) {
        int found = find_spelling(pieces, is_known, params->entries[i].value->text);
        if (found >= 0) {
            is_known[found] = true;
            unknown--;
        }
    }
    GString *rest = g_string_new(NULL);
    for (size_t k = 0; pieces[k]; k++) {
        if (!is_known[k]) {
            g_string_append_printf(rest, "%s%s", rest->len ? "-" : "", pieces[k]);
        }
    }
    return g_string_free(rest, FALSE);
}

static pr_map *read_params(const json_t *test, const char *id) {
    pr_map *params = pr_map_new();
    bool needs_id = false;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json_object_get(test, "params"), key, member) {
        g_autofree char *text = param_text(member);
        needs_id |= !text;
        if (text && *text && *key) {
            pr_listed_set_param(params, key, text);
        }
    }
    if (params->count > 1) {
        qsort(params->entries, params->count, sizeof *params->entries, by_name);
    }
    g_autofree char *rest = rest_of_id(id, params);
    if (*rest && (needs_id || params->count == 0)) {
        pr_listed_set_param(params, "case", rest);
    }
    return params;
}

static pr_point read_point(const json_t *stats, const char *value) {
    pr_point point = pr_pivot_mean_point(pr_json_number(stats, value), NAN);
    double rounds = pr_json_number(stats, "rounds");
    if (point.status == PR_OK) {
        point.y_min = pr_json_number(stats, "min");
        point.y_max = pr_json_number(stats, "max");
        pr_point_sort_band(&point);
        pr_point_edit(&point)->samples = rounds >= 0 && rounds < 0x1p53 ? (int64_t)rounds : 0;
    }
    return point;
}

/* A full name is "tests/test_text.py::TestJoin::test_join[100]". */
static void add_test(pr_listing *listing, const json_t *test, const char *full_name,
                     const char *value) {
    g_autofree char *path = g_strdup(full_name);
    char *id = path + strcspn(path, "[");
    if (*id) {
        *id++ = '\0';
        id[strlen(id) - g_str_has_suffix(id, "]")] = '\0';
    }
    char *name = strstr(path, "::");
    g_autofree char *file = g_strndup(path, name ? (size_t)(name - path) : 0);
    const char *slash = strrchr(file, '/');
    g_autofree char *group = g_strdup(slash ? slash + 1 : file);
    group[strlen(group) - (g_str_has_suffix(group, ".py") ? 3 : 0)] = '\0';
    g_autoptr(pr_map) params = read_params(test, id);
    const json_t *stats = json_object_get(test, "stats");
    pr_listing_add(listing, &(pr_listed){group, file, name ? name + 2 : path, params,
                                         .unit = pr_listed_time_unit("s"),
                                         .point = read_point(stats ? stats : test, value)});
}

static bool read_tests(const json_t *tests, const json_t *cpu, pr_input_file *input,
                       GError **error) {
    const char *value = input->options->value;
    if (value && !g_strv_contains(figures, value)) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "for pytest-benchmark, --value takes median, mean, min or max");
    }
    const json_t *first = json_array_get(tests, 0);
    const json_t *stats = json_object_get(first, "stats");
    for (const char *const *name = figures; !value && *name; name++) {
        value = json_object_get(stats ? stats : first, *name) || !name[1] ? *name : NULL;
    }
    g_autoptr(pr_listing) listing = pr_listing_new(input, (pr_listing_rules){.chooses_unit = true});
    pr_table *model = pr_listing_model(listing);
    pr_pivot_set_median(model, 0, 1);
    pr_map_set(model->timing, "statistic", pr_value_text(value));
    pr_json_keep(model->machine, "cpu", json_object_get(cpu, "brand_raw"));
    bool has_value = json_array_size(tests) == 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        const char *name =
            pr_json_text(test, json_object_get(test, "fullname") ? "fullname" : "name");
        if (!name) {
            return pr_fail_at(error, pr_input_file_at(input, 0), "test %zu needs a name", i + 1);
        }
        has_value |= json_object_get(stats ? json_object_get(test, "stats") : test, value) != NULL;
        add_test(listing, test, name, value);
    }
    if (!has_value) {
        return pr_fail_at(error, pr_input_file_at(input, 0),
                          "no test has a '%s'; write it again with pytest --benchmark-json=FILE",
                          value);
    }
    pr_input_file_role(input, "parameters that are numbers", PR_ROLE_X, "as pytest's parametrize");
    pr_input_file_role(input, "other parameters, or else the test", PR_ROLE_LINE,
                       "of its file's chart");
    pr_input_file_role(input, value, PR_ROLE_MEASURE, "in seconds; --value takes another");
    pr_input_file_role(input, "min, max", PR_ROLE_SPREAD, "the fastest and the slowest round");
    return pr_listing_finish(listing, error);
}

bool pr_pytest_read(const json_t *root, pr_input_file *input, GError **error) {
    return read_tests(json_object_get(root, "benchmarks"),
                      json_object_get(json_object_get(root, "machine_info"), "cpu"), input, error);
}

/* Its user chooses the columns of figures, so the names may be all that shows the tool. */
bool pr_pytest_csv_is(const pr_sheet *sheet) {
    int name = pr_sheet_find(sheet, "name");
    bool has_figure = false;
    for (const char *const *figure = figures; *figure; figure++) {
        has_figure |= pr_sheet_find(sheet, *figure) >= 0;
    }
    return name >= 0 && has_figure &&
           (strstr(pr_sheet_cell(sheet, 0, (size_t)name), ".py::") ||
            pr_sheet_has(sheet, (const char *[]){"iqr", "outliers", "rounds", "iterations", NULL}));
}

bool pr_pytest_csv_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    g_autoptr(json_t) tests = pr_json_from_sheet(sheet, figures, error);
    if (!tests) {
        return false;
    }
    pr_json_gather_columns(tests, sheet, "param:", "params");
    return read_tests(tests, NULL, input, error);
}
