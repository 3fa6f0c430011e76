#include "sheet/csv_split.h"

#include "sheet/cell.h"
#include "sheet/input_file.h"
#include <csv.h>
#include <string.h>
#include <sys/mman.h>

enum { SAMPLE_BYTES = 1 << 16, MOST_WIDTH = 4 * PR_MOST_COLUMNS };

enum { DROP_RECORDS = 1 << 14, HUGE_PAGE = 2 << 20 };

typedef struct {
    pr_csv_records *out;
    pr_csv_record record;
    int line;
    bool after_return; /* the last thing read was a carriage return */
    uint32_t *starts;  /* of the record's cells so far; MOST_WIDTH of them */
    int overflow_line; /* of the first record that passed a limit */
} cutter;

/* `content` may lie where the cell is to go, or further on in the text. */
static inline void keep_cell(cutter *cut, const char *content, size_t length) {
    pr_csv_records *out = cut->out;
    char *cell = out->text + out->size;
    if (length && cell != content) {
        memmove(cell, content, length);
    }
    cell[length] = '\0';
    size_t padding = 0;
    if (length && *cell != '\'' && !(g_ascii_isgraph(*cell) && g_ascii_isgraph(cell[length - 1]))) {
        length = pr_cell_unpadded(cell, length);
        cell[length] = '\0';
        padding = pr_cell_padding(cell);
    }
    if (cut->record.width < MOST_WIDTH) {
        cut->starts[cut->record.width] = (uint32_t)(out->size + padding);
    }
    cut->record.width++;
    cut->record.filled = length ? cut->record.width : cut->record.filled;
    cut->after_return = false;
    out->size += length + 1;
}

static void add_cell(void *content, size_t length, void *data) {
    cutter *cut = data;
    for (size_t i = 0; i < length; i++) {
        cut->line += ((const char *)content)[i] == '\n';
    }
    keep_cell(cut, content, length);
}

static void end_record(int terminator, void *data) {
    cutter *cut = data;
    pr_csv_records *out = cut->out;
    if (cut->record.filled > MOST_WIDTH || out->cells->len > 4U * PR_MOST_POINTS ||
        out->records->len > PR_MOST_POINTS) {
        cut->overflow_line = cut->overflow_line ? cut->overflow_line : cut->record.line;
    } else if (cut->record.filled) {
        g_array_append_vals(out->cells, cut->starts, cut->record.filled);
        g_array_append_val(out->records, cut->record);
    }
    cut->line += !(terminator == '\n' && cut->after_return);
    cut->after_return = terminator == '\r';
    cut->record = (pr_csv_record){.first = out->cells->len, .line = cut->line};
}

/* Returns false if a quote is left open. A cell and its NUL are never longer than the bytes that
 * libcsv has just read for it. */
static bool cut_quoted(cutter *cut, size_t size) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)cut->out->delimiter);
    csv_set_blk_size(&parser, MAX(size / 16, 4096));
    bool whole = csv_parse(&parser, cut->out->text, size, add_cell, end_record, cut) == size;
    /* A stray quote inside a cell is let through; one that is left open is not. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    whole = whole && csv_fini(&parser, add_cell, end_record, cut) == 0;
    csv_free(&parser);
    return whole;
}

static const char *find(const char *start, const char *end, char wanted) {
    const char *found = memchr(start, wanted, (size_t)(end - start));
    return found ? found : end;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static void cut_line(cutter *cut, const char *start, const char *end) {
    for (const char *stop = NULL; stop != end; start = stop + 1) {
        stop = find(start, end, cut->out->delimiter);
        const char *last = stop;
        while (start < last && is_blank(*start)) {
            start++;
        }
        while (start < last && is_blank(last[-1])) {
            last--;
        }
        if (start < last || stop != end || cut->record.width > 0) {
            keep_cell(cut, start, (size_t)(last - start));
        }
    }
}

/* Gives what libcsv would, without its look at every byte. docs/figures.md has what this saves. */
static void cut_unquoted(cutter *cut, size_t size) {
    const char *start = cut->out->text;
    const char *end = start + size;
    const char *feed = find(start, end, '\n');
    const char *carriage = find(start, end, '\r');
    while (start < end) {
        feed = feed < start ? find(start, end, '\n') : feed;
        carriage = carriage < start ? find(start, end, '\r') : carriage;
        const char *stop = MIN(feed, carriage);
        char terminator = *stop;
        cut_line(cut, start, stop);
        end_record(terminator, cut);
        start = stop + 1;
    }
}

static bool cut_at(pr_csv_records *records, char *text, size_t size, char delimiter,
                   const char *path, GError **error) {
    *records = (pr_csv_records){.text = text,
                                .cells = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                .records = g_array_new(FALSE, FALSE, sizeof(pr_csv_record)),
                                .delimiter = delimiter};
    g_autofree uint32_t *starts = g_new(uint32_t, MOST_WIDTH);
    cutter cut = {.out = records, .record.line = 1, .line = 1, .starts = starts};
    bool whole = true;
    if (memchr(text, '"', size)) {
        whole = cut_quoted(&cut, size);
    } else {
        cut_unquoted(&cut, size);
    }
    if (cut.overflow_line) {
        return pr_fail_at(error, (pr_origin){path, cut.overflow_line, 0},
                          "the table passes the limit of %d columns or %d points; split it",
                          PR_MOST_COLUMNS, PR_MOST_POINTS);
    }
    return whole || pr_fail_at(error, (pr_origin){path, cut.line, 0},
                               "a quote is opened and never closed; close it, or write the file "
                               "again if it was cut short");
}

/* How many of the first records agree on having some number of cells, two or more. */
static size_t agreement(const char *text, size_t size, char delimiter) {
    size_t length = MIN(size, SAMPLE_BYTES);
    if (!memchr(text, delimiter, length)) {
        return 0;
    }
    while (length < size && (text[length] & 0xC0) == 0x80) {
        length++;
    }
    g_autofree char *sample = g_strndup(text, length);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    pr_csv_records records;
    cut_at(&records, sample, length, delimiter, NULL, NULL);
    size_t most = 0;
    for (size_t i = 0; i < records.records->len; i++) {
        const pr_csv_record *record = pr_csv_records_at(&records, i);
        void *width = GUINT_TO_POINTER(record->width);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, width)) + 1;
        g_hash_table_insert(counts, width, GSIZE_TO_POINTER(count));
        most = record->width > 1 ? MAX(most, count) : most;
    }
    pr_csv_records_clear(&records);
    return most;
}

/* True if each quote in the first records opens or closes a cell. */
static bool fits_quotes(const char *text, size_t size, char delimiter) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    csv_set_delim(&parser, (unsigned char)delimiter);
    size_t length = MIN(size, SAMPLE_BYTES);
    bool fits = csv_parse(&parser, text, length, NULL, NULL, NULL) == length;
    csv_free(&parser);
    return fits;
}

/* Decimal commas can agree as well as the true delimiter does, so the comma loses a tie. The lines
 * of one quoted cell can agree too, so the quotes come first. */
static char choose_delimiter(const char *text, size_t size) {
    char chosen = ',';
    size_t best = 1;
    for (const char *each = ",|;\t"; *each; each++) {
        size_t score = agreement(text, size, *each);
        score += score > 1 && fits_quotes(text, size, *each) ? SAMPLE_BYTES : 0;
        if (score >= best) {
            best = score;
            chosen = *each;
        }
    }
    return chosen;
}

bool pr_csv_records_cut(pr_csv_records *records, char *text, size_t size, const char *path,
                        GError **error) {
    /* Excel's way of naming the delimiter, on a line of its own. */
    if (g_str_has_prefix(text, "sep=") && text[4] && strchr(",|;\t", text[4]) &&
        strchr("\r\n", text[5])) {
        char delimiter = text[4];
        memset(text, ' ', 5);
        return cut_at(records, text, size, delimiter, path, error);
    }
    return cut_at(records, text, size, choose_delimiter(text, size), path, error);
}

void pr_csv_records_clear(pr_csv_records *records) {
    g_array_unref(records->cells);
    g_array_unref(records->records);
}

void pr_csv_records_drop(const pr_csv_records *records, size_t index) {
    if (index % DROP_RECORDS != 0) {
        return;
    }
    char *first = pr_csv_records_cell(records, pr_csv_records_at(records, 0), 0);
    char *end = pr_csv_records_cell(records, pr_csv_records_at(records, index), 0);
    size_t lead = HUGE_PAGE - (uintptr_t)first % HUGE_PAGE;
    size_t size = (size_t)(end - first);
    if (size > lead) {
        madvise(first + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_DONTNEED);
    }
}
