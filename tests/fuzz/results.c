#include "fuzz/target.h"
#include "import/read.h"
#include "record/write.h"
#include "roles/heading.h"
#include <math.h>
#include <string.h>

static GString *record_of(const pr_table *table) {
    GString *json = g_string_new(NULL);
    pr_json_write(table, json);
    return json;
}

static void check_record(const pr_table *table) {
    g_autoptr(GString) json = record_of(table);
    g_autoptr(GPtrArray) tables = pr_tables_new();
    g_autoptr(GError) error = NULL;
    if (!pr_read_bytes(json->str, json->len, "again.json", NULL, tables, NULL, &error)) {
        g_error("what was written cannot be read: %s\n%s", error->message, json->str);
    }
    g_assert_cmpuint(tables->len, ==, 1);
    g_autoptr(GString) again = record_of(tables->pdata[0]);
    g_assert_cmpstr(json->str, ==, again->str);
}

static GString *csv_of(const pr_table *table) {
    GString *csv = g_string_new(NULL);
    pr_csv_write(table, &(pr_csv_options){0}, csv);
    return csv;
}

static bool is_whole_and_numeric(const pr_table *table) {
    for (size_t i = 0; i < table->row_count * table->x_count; i++) {
        if (!pr_value_is_number(table->x[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (!isfinite(table->points[i].y)) {
            return false;
        }
    }
    return true;
}

static void check_same_figures(const pr_table *table, const pr_table *again) {
    g_assert_cmpuint(table->row_count, ==, again->row_count);
    g_assert_cmpuint(table->line_count, ==, again->line_count);
    g_assert_cmpuint(table->x_count, ==, again->x_count);
    for (size_t i = 0; i < table->row_count * table->x_count; i++) {
        g_assert_true(pr_value_equal(table->x[i], again->x[i]));
    }
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (isfinite(table->points[i].y)) {
            g_assert_cmpfloat(table->points[i].y, ==, again->points[i].y);
        }
    }
}

/* A name can be a line of Go's benchmark text, or start as a bzip2 file does. */
static bool is_plain_table(const GPtrArray *explanation) {
    return explanation->len > 0 &&
           g_str_equal(((const pr_explained *)explanation->pdata[0])->text, "a plain table");
}

/* An x such as "Total" or "# 1" is taken for a remark, and the user is told. */
static bool says_left_out(const GPtrArray *notes) {
    for (guint i = 0; i < notes->len; i++) {
        if (strstr(notes->pdata[i], "left out line")) {
            return true;
        }
    }
    return false;
}

static bool has_paired_brackets(const char *text) {
    int depth = 0;
    for (; *text && depth >= 0; text++) {
        depth += (*text == '(') - (*text == ')');
    }
    return depth == 0;
}

/* 4.0 reads back as 4 where no other row of its chart has a fraction. */
static bool has_whole_float_x(const pr_table *table) {
    for (size_t i = 0; i < table->row_count * table->x_count; i++) {
        if (table->x[i]->kind == PR_FLOAT && table->x[i]->real == trunc(table->x[i]->real)) {
            return true;
        }
    }
    return false;
}

/* Otherwise a line named "stddev" would be the band of its neighbour. */
static GArray *lines_as_measures(const pr_table *table, GStringChunk *names) {
    GArray *roles = g_array_new(FALSE, FALSE, sizeof(pr_given_role));
    for (size_t i = 0; i < table->line_count; i++) {
        const char *line = table->lines[i].name;
        g_autofree char *header =
            table->ylabel ? g_strdup_printf("%s (%s)", line, table->ylabel) : g_strdup(line);
        pr_given_role given = {g_string_chunk_insert(names, header), PR_ROLE_MEASURE};
        g_array_append_val(roles, given);
    }
    return roles;
}

/* Under a label that is no unit, "a_ms" and "b_us" get a chart each. So does a total beside a mean.
 */
static bool has_names_that_split(const pr_table *table) {
    for (size_t i = 0; i < table->line_count; i++) {
        g_autofree char *header = g_strdup_printf("%s (%s)", table->lines[i].name, table->ylabel);
        g_auto(pr_heading) heading = pr_heading_read(header, false);
        bool has_own_unit = heading.unit && !g_str_equal(heading.unit, table->ylabel);
        if (has_own_unit || strstr(heading.subject, "total")) {
            return true;
        }
    }
    return false;
}

static size_t count_lines(const GPtrArray *tables) {
    size_t count = 0;
    for (guint i = 0; i < tables->len; i++) {
        count += ((const pr_table *)tables->pdata[i])->line_count;
    }
    return count;
}

/* A CSV's layout is guessed, so one with text or gaps may be refused as unclear: its first row can
 * look like a second header. None may be read as another table. */
static void check_csv(const pr_table *table) {
    if (!pr_csv_check_columns(table, NULL)) {
        return;
    }
    g_autoptr(GString) csv = csv_of(table);

    g_autoptr(GPtrArray) tables = pr_tables_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GArray) roles = lines_as_measures(table, names);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) explanation = pr_explanation_new();
    const pr_read_options options = {
        .x = table->x_names, .roles = roles, .explanation = explanation};
    bool read = pr_read_bytes(csv->str, csv->len, "again.csv", &options, tables, notes, &error);
    if (!is_plain_table(explanation) || says_left_out(notes)) {
        return;
    }
    if (!read) {
        /* A header of numbers alone looks like a row. */
        bool has_word = !g_ascii_isdigit(*table->x_names[0]) && !strchr("+-.", *table->x_names[0]);
        if (has_word && is_whole_and_numeric(table)) {
            g_error("what was written cannot be read: %s\n%s", error->message, csv->str);
        }
        return;
    }
    /* With no label, or with stray brackets, the names may give the lines other labels and units.
     */
    bool has_label = table->ylabel && *table->ylabel && has_paired_brackets(table->ylabel);
    if (tables->len > 1 && (!has_label || has_names_that_split(table))) {
        g_assert_cmpuint(count_lines(tables), ==, table->line_count);
        return;
    }
    g_assert_cmpuint(tables->len, ==, 1);
    g_autoptr(GString) again = csv_of(tables->pdata[0]);
    if (has_label && !has_whole_float_x(table)) {
        g_assert_cmpstr(csv->str, ==, again->str);
    }
    check_same_figures(table, tables->pdata[0]);
}

void pr_fuzz_results(const uint8_t *bytes, size_t size, const char *name) {
    char *x[] = {"N", NULL};
    char *band[] = {"min", "max", NULL};
    char *chart[] = {"kernel", NULL};
    const pr_read_options choices[] = {
        {0},
        {.value = "min"},
        {.x = x, .better = PR_BETTER_LOWER},
        {.x = x, .line = "provider", .value = "ms", .band = band, .chart = chart},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(GPtrArray) tables = pr_tables_new();
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GError) error = NULL;
        bool read =
            pr_read_bytes((const char *)bytes, size, name, &choices[i], tables, notes, &error);
        g_assert_true(pr_fuzz_outcome(read, error) || tables->len == 0);
        for (guint j = 0; j < tables->len; j++) {
            check_record(tables->pdata[j]);
            check_csv(tables->pdata[j]);
        }
    }
}
