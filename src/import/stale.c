#include "import/stale.h"

#include "base/file.h"
#include "import/recognise.h"
#include "results/convert.h"
#include "results/rows.h"
#include <math.h>
#include <sys/stat.h>

/* Copying a folder loses the order of its files' times, so a small CSV is checked however old. */
enum { SMALL_FILE = 1 << 20, LARGEST_FILE = 256 << 20 };
/* A report writes both files within this many seconds, and a CSV to no fewer digits than this. */
static const double SAME_MOMENT = 0.5, ROUNDING = 0.005;

static double modified(const struct stat *file) {
    return (double)file->st_mtim.tv_sec + (double)file->st_mtim.tv_nsec * 1e-9;
}

static bool lines_disagree(const pr_table *record, size_t line, const pr_table *table, size_t other,
                           GHashTable *rows) {
    for (size_t row = 0; row < table->row_count; row++) {
        size_t known = 0;
        double y = pr_table_point(table, row, other)->y;
        if (!pr_rows_find(rows, record, pr_table_x(table, row), &known)) {
            return table->row_count != record->row_count;
        }
        double recorded = pr_table_point(record, known, line)->y;
        if (fabs(y - recorded) > fmax(table->lines[other].y_step, ROUNDING * fabs(y))) {
            return true;
        }
    }
    return false;
}

static bool tables_disagree(const pr_table *record, pr_table *table) {
    if (table->x_count != record->x_count || table->row_count > record->row_count) {
        return true;
    }
    if (record->ylabel && table->ylabel && !pr_table_convert(table, record->ylabel, NULL)) {
        return pr_unit_find(record->ylabel) && pr_unit_find(table->ylabel);
    }
    g_autoptr(GHashTable) rows = pr_rows_of(record);
    bool is_lone = table->line_count == 1 && record->line_count == 1;
    for (size_t i = 0; i < table->line_count; i++) {
        bool is_in_place =
            i < record->line_count && g_str_equal(record->lines[i].name, table->lines[i].name);
        int line =
            is_lone || is_in_place ? (int)i : pr_table_find_line(record, table->lines[i].name);
        if (line >= 0 && lines_disagree(record, (size_t)line, table, i, rows)) {
            return true;
        }
    }
    return false;
}

static bool read_tables(const char *csv, char **x, GPtrArray *tables) {
    size_t size = 0;
    char *bytes = pr_file_read(csv, LARGEST_FILE, &size, NULL);
    return bytes && pr_read_take(bytes, size, csv, &(pr_read_options){.x = x}, tables, NULL, NULL);
}

static bool disagrees(const char *csv, const pr_table *record) {
    g_autoptr(GPtrArray) tables = pr_tables_new();
    if (read_tables(csv, record->x_names, tables)) {
        return tables->len == 1 && tables_disagree(record, tables->pdata[0]);
    }
    return read_tables(csv, NULL, tables) && tables->len == 1 &&
           tables_disagree(record, tables->pdata[0]);
}

bool pr_csv_supersedes(const char *csv, const char *json, const pr_table *record,
                       GPtrArray *notes) {
    struct stat files[2];
    if (stat(csv, &files[0]) != 0 || !S_ISREG(files[0].st_mode) || stat(json, &files[1]) != 0) {
        return false;
    }
    bool is_newer = modified(&files[0]) > modified(&files[1]) + SAME_MOMENT;
    if ((!is_newer && files[0].st_size > SMALL_FILE) || !disagrees(csv, record)) {
        return false;
    }
    pr_input_file_note(&(pr_input_file){.path = csv, .notes = notes},
                       is_newer ? "it is newer than %s and has other figures, so it is read instead"
                                : "left out, though its figures are not those of %s; remove "
                                  "whichever is out of date",
                       json);
    return is_newer;
}
