#include "sheet/markdown.h"

#include "sheet/sheet.h"
#include <string.h>

enum { DEEPEST_HEADING = 6, LONGEST_HEADING = 200 };

typedef struct {
    const char *start;
    size_t length;
} span;

static span line_at(const char *start) {
    return (span){start, strcspn(start, "\r\n")};
}

static span line_after(span line) {
    const char *end = line.start + line.length;
    return line_at(end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0'));
}

static bool has(span line, char letter) {
    return memchr(line.start, letter, line.length) != NULL;
}

static bool is_made_of(span line, const char *letters) {
    return strspn(line.start, letters) >= line.length;
}

/* Text tables draw theirs with plus signs. */
static bool is_rule(span line) {
    return is_made_of(line, "|+-=: \t") && (has(line, '-') || has(line, '=')) &&
           (has(line, '|') || has(line, '+'));
}

static bool is_header(span line) {
    return has(line, '|') && !is_rule(line) && is_rule(line_after(line));
}

bool pr_markdown_has_table(const char *text) {
    const char *bar = strchr(text, '|');
    if (!bar) {
        return false;
    }
    while (bar > text && !strchr("\r\n", bar[-1])) {
        bar--;
    }
    for (span line = line_at(bar); *line.start; line = line_after(line)) {
        if (is_header(line)) {
            return true;
        }
    }
    return false;
}

/* What a reader sees of a cell or a heading. Stars and underscores inside a name are its own. */
static char *plain_text(const GRegex *markup, const char *start, size_t length) {
    g_autofree char *typed = g_strstrip(g_strndup(start, length));
    g_autofree char *bare = strpbrk(typed, "*`<[\\&")
                                ? g_regex_replace(markup, typed, -1, 0, "\\1\\2\\3", 0, NULL)
                                : NULL;
    GString *text = g_string_new(bare ? bare : typed);
    static const char *const spaces[] = {"<br>", "<br/>", "<br />", "&nbsp;"};
    for (size_t i = 0; bare && i < G_N_ELEMENTS(spaces); i++) {
        g_string_replace(text, spaces[i], " ", 0);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static void append_row(GString *csv, const GRegex *markup, span line) {
    const char *end = line.start + line.length;
    const char *cell = line.start + strspn(line.start, " \t");
    cell += *cell == '|';
    for (const char *c = cell; c <= end; c++) {
        if (c < end && (*c != '|' || c[-1] == '\\')) {
            continue;
        }
        g_autofree char *text = plain_text(markup, cell, (size_t)(c - cell));
        pr_sheet_append_cell(csv, text);
        cell = c + 1;
    }
}

/* Of a heading; 0 for any other line. A caption that starts in bold is deeper than any heading. */
static size_t level_of(span line) {
    size_t signs = strspn(line.start, "#");
    if (signs > 0 && signs <= DEEPEST_HEADING && line.start[signs] == ' ' && !is_header(line)) {
        return signs;
    }
    span next = line_after(line);
    next = is_made_of(next, " \t") ? line_after(next) : next;
    bool is_caption = strncmp(line.start, "**", 2) == 0 && !has(line, '|') && is_header(next);
    return is_caption ? DEEPEST_HEADING + 1 : 0;
}

/* `headings` has the last of each level, or NULL where a level was left out. */
static void take_headings(pr_markdown_table *table, const GPtrArray *headings) {
    for (guint i = headings->len; !table->section && i-- > 0;) {
        *(table->heading ? &table->section : &table->heading) = g_strdup(headings->pdata[i]);
    }
}

static void free_table(void *data) {
    pr_markdown_table *table = data;
    g_free(table->heading);
    g_free(table->section);
    g_string_free(table->csv, TRUE);
    g_free(table);
}

/* A program's other output may come between its rows, so only an empty line or a heading ends a
 * table. */
GPtrArray *pr_markdown_tables(const char *text) {
    g_autoptr(GRegex) markup =
        g_regex_new("\\*\\*|`|</?(?:b|i|em|strong|code|sub|sup)>|^\\*([^*]++)\\*$|"
                    "\\[([^][]{1,500}+)\\]\\([^()]{1,2000}+\\)|\\\\([[:punct:]])",
                    G_REGEX_RAW, 0, NULL);
    GPtrArray *tables = g_ptr_array_new_with_free_func(free_table);
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    pr_markdown_table *open = NULL;
    int number = 1;
    for (span line = line_at(text); *line.start; line = line_after(line), number++) {
        size_t level = level_of(line);
        if (level > 0) {
            size_t signs = strspn(line.start, "#");
            g_autofree char *heading =
                plain_text(markup, line.start + signs, MIN(line.length - signs, LONGEST_HEADING));
            g_ptr_array_set_size(headings, (int)level - 1);
            g_ptr_array_add(headings, g_utf8_make_valid(heading, -1));
            open = NULL;
        } else if (is_made_of(line, " \t")) {
            open = NULL;
        } else if (is_header(line) && (!open || has(line_after(line), '|'))) {
            open = g_new(pr_markdown_table, 1);
            *open = (pr_markdown_table){.line = number, .csv = g_string_new(NULL)};
            take_headings(open, headings);
            g_ptr_array_add(tables, open);
        }
        if (open && has(line, '|') && !is_rule(line)) {
            append_row(open->csv, markup, line);
        }
        if (open) {
            g_string_append_c(open->csv, '\n');
        }
    }
    return tables;
}
