#include "import/ncu_launches.h"

#include "import/text_lines.h"
#include "sheet/csv_split.h"
#include "sheet/spelling.h"
#include <math.h>
#include <string.h>

/* The details page has a row for each metric. The raw page has a column for each, with the units in
 * a second header row. */
enum { ID, PROCESS, KERNEL, GRID, BLOCK, METRIC, UNIT, VALUE, AVERAGE, COLUMNS };
static const char *const column_names[COLUMNS] = {"ID",          "Process ID",   "Kernel Name",
                                                  "Grid Size",   "Block Size",   "Metric Name",
                                                  "Metric Unit", "Metric Value", "Average"};

typedef struct {
    pr_csv_records records;
    size_t columns[COLUMNS]; /* SIZE_MAX for one that it lacks */
    const pr_csv_record *header, *units;
    char mark; /* the decimal mark */
} page;

static void clear_page(page *from) {
    pr_csv_records_clear(&from->records);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(page, clear_page)

static bool is_header(const pr_text_lines *line) {
    const char *text = line->text;
    bool is_details = strstr(text, "Metric Name") && strstr(text, "Metric Unit");
    return strpbrk(text, ",;\t") && (is_details || (strstr(text, "ID") && strstr(text, "__")));
}

const char *pr_ncu_find_header(const char *text) {
    return pr_text_find_line(text, "Kernel Name", is_header);
}

/* ncu quotes every cell, so other lines are its own messages and the program's. They are emptied,
 * which keeps the lines' numbers. */
static char *table_text(const char *text, size_t *size) {
    const char *header = pr_ncu_find_header(text);
    GString *table = g_string_new(NULL);
    g_auto(pr_text_lines) line = {.rest = text};
    while (pr_text_lines_next(&line)) {
        bool is_row = *header == '"' ? *line.text == '"' : !g_str_has_prefix(line.text, "==");
        g_string_append(table, line.start >= header && is_row ? line.text : "");
        g_string_append_c(table, '\n');
    }
    *size = table->len;
    return g_string_free(table, FALSE);
}

static char *cell(const page *from, const pr_csv_record *record, size_t column) {
    return pr_csv_records_cell(&from->records, record, column);
}

static bool is_long(const page *from) {
    return from->columns[METRIC] != SIZE_MAX;
}

static bool holds_values(const page *from, size_t column) {
    return is_long(from) ? column == from->columns[VALUE]
                         : strstr(cell(from, from->header, column), "__") != NULL;
}

static void find_columns(page *from) {
    from->header = pr_csv_records_at(&from->records, 0);
    for (size_t i = 0; i < COLUMNS; i++) {
        from->columns[i] = SIZE_MAX;
        for (size_t k = from->header->filled; k-- > 0;) {
            if (g_ascii_strcasecmp(cell(from, from->header, k), column_names[i]) == 0) {
                from->columns[i] = k;
            }
        }
    }
    if (from->columns[VALUE] == SIZE_MAX) {
        from->columns[VALUE] = from->columns[AVERAGE];
    }
    const pr_csv_record *second = pr_csv_records_at(&from->records, 1);
    from->units = !is_long(from) && !*cell(from, second, from->columns[KERNEL]) ? second : NULL;
}

/* ncu follows the locale. It prints two decimals, so "1,234" alone has a thousands mark. */
static bool choose_mark(page *from, const pr_input_file *input, GError **error) {
    bool point = false;
    bool comma = false;
    const pr_csv_record *doubtful = NULL;
    for (guint i = 1; i < from->records.records->len; i++) {
        const pr_csv_record *record = pr_csv_records_at(&from->records, i);
        for (size_t k = 0; k < record->filled; k++) {
            const char *text = holds_values(from, k) ? cell(from, record, k) : "";
            bool fits_point = pr_spelling_fits(text, '.');
            bool fits_comma = pr_spelling_fits(text, ',');
            point |= fits_point && !fits_comma;
            comma |= fits_comma && !fits_point;
            const char *marks = from->records.delimiter == ',' ? "." : ".,";
            doubtful = fits_point && fits_comma && strpbrk(text, marks) ? record : doubtful;
        }
    }
    from->mark = comma ? ',' : '.';
    if (point == comma && (doubtful || point)) {
        return pr_fail_at(error, pr_input_file_at(input, doubtful ? doubtful->line : 0),
                          "its numbers may have decimal marks or thousands marks; write it again "
                          "with LC_ALL=C ncu --csv");
    }
    return true;
}

/* Older versions have no columns for the grid and the block, but metrics of their sizes. */
static void keep_shape(pr_ncu_launch *launch, const char *name, const char *value) {
    if (!*launch->grid &&
        (g_str_equal(name, "Grid Size") || g_str_equal(name, "launch__grid_size"))) {
        launch->grid = value;
    }
    if (!*launch->block &&
        (g_str_equal(name, "Block Size") || g_str_equal(name, "launch__block_size"))) {
        launch->block = value;
    }
}

static void add_metric(const page *from, pr_ncu_launch *launch, const char *name, const char *unit,
                       char *value) {
    if (*name && pr_spelling_fits(value, from->mark)) {
        pr_spelling_make_plain(value, from->mark);
        pr_ncu_metric metric = {name, unit, pr_word_number(value), pr_word_step(value)};
        g_array_append_vals(launch->metrics, &metric, !isnan(metric.value));
        keep_shape(launch, name, value);
    }
}

static void add_metrics(const page *from, const pr_csv_record *record, pr_ncu_launch *launch) {
    if (is_long(from)) {
        add_metric(from, launch, cell(from, record, from->columns[METRIC]),
                   cell(from, record, from->columns[UNIT]),
                   cell(from, record, from->columns[VALUE]));
        return;
    }
    for (size_t i = 0; i < record->filled; i++) {
        if (holds_values(from, i)) {
            add_metric(from, launch, cell(from, from->header, i),
                       from->units ? cell(from, from->units, i) : "", cell(from, record, i));
        }
    }
}

static void free_launch(void *data) {
    g_array_unref(((pr_ncu_launch *)data)->metrics);
    g_free(data);
}

/* Where the launches' numbers were removed, a launch's first metric comes again with the next. */
static bool starts_again(const page *from, const pr_csv_record *record,
                         const pr_ncu_launch *launch) {
    return from->columns[ID] == SIZE_MAX && launch->metrics->len > 0 &&
           g_str_equal(g_array_index(launch->metrics, pr_ncu_metric, 0).name,
                       cell(from, record, from->columns[METRIC]));
}

static pr_ncu_launch *launch_of(const page *from, const pr_csv_record *record, GHashTable *known,
                                GPtrArray *all) {
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t i = ID; i <= BLOCK; i++) {
        g_string_append_printf(key, "%s\xFF", cell(from, record, from->columns[i]));
    }
    pr_ncu_launch *launch = g_hash_table_lookup(known, key->str);
    if (!launch || !is_long(from) || starts_again(from, record, launch)) {
        launch = g_new(pr_ncu_launch, 1);
        *launch = (pr_ncu_launch){cell(from, record, from->columns[KERNEL]),
                                  cell(from, record, from->columns[GRID]),
                                  cell(from, record, from->columns[BLOCK]),
                                  g_array_new(FALSE, FALSE, sizeof(pr_ncu_metric))};
        g_hash_table_insert(known, g_strdup(key->str), launch);
        g_ptr_array_add(all, launch);
    }
    return launch;
}

/* Runs that were appended to one file each have the header, and the raw page its own units. */
static void read_rows(page *from, GPtrArray *all) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 1; i < from->records.records->len; i++) {
        const pr_csv_record *record = pr_csv_records_at(&from->records, i);
        const char *kernel = cell(from, record, from->columns[KERNEL]);
        if (g_ascii_strcasecmp(kernel, column_names[KERNEL]) == 0) {
            g_hash_table_remove_all(known);
            from->header = record;
        } else if (*kernel) {
            add_metrics(from, record, launch_of(from, record, known, all));
        } else if (from->units && record == from->header + 1) {
            from->units = record;
        }
    }
}

bool pr_ncu_launches_read(pr_ncu_launches *launches, const char *text, const pr_input_file *input,
                          GError **error) {
    size_t size = 0;
    launches->text = table_text(text, &size);
    launches->all = g_ptr_array_new_with_free_func(free_launch);
    g_auto(page) from = {0};
    if (!pr_csv_records_cut(&from.records, launches->text, size, input->path, error)) {
        return false;
    }
    if (from.records.records->len < 2) {
        return true;
    }
    find_columns(&from);
    if (!choose_mark(&from, input, error)) {
        return false;
    }
    read_rows(&from, launches->all);
    return true;
}

void pr_ncu_launches_clear(pr_ncu_launches *launches) {
    g_clear_pointer(&launches->text, g_free);
    g_clear_pointer(&launches->all, g_ptr_array_unref);
}
