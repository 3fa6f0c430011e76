/* A tool's text for the console, a line at a time and cut into words. For this folder only. */
#ifndef PR_IMPORT_TEXT_LINES_H
#define PR_IMPORT_TEXT_LINES_H

#include <glib.h>
#include <stdbool.h>

/* Words past this many on one line are left out. */
enum { PR_MOST_LINE_WORDS = 512 };

/* Start it as {.rest = text}. */
typedef struct {
    const char *rest;  /* the text after this line */
    const char *start; /* this line's place in the text */
    int number;
    char *text;                          /* this line, without its end and a terminal's colours */
    char *cut;                           /* a copy of it, which the words are in */
    char *words[PR_MOST_LINE_WORDS + 1]; /* ends with NULL */
    size_t count;
} pr_text_lines;

/* Moves on to the next line. False at the end of the text. */
bool pr_text_lines_next(pr_text_lines *lines);
void pr_text_lines_clear(pr_text_lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_text_lines, pr_text_lines_clear)

/* The place of the first word of the line that equals `word`, or -1. */
int pr_text_lines_find(const pr_text_lines *lines, const char *word);
/* The line from one of its words on. */
const char *pr_text_lines_from(const pr_text_lines *lines, size_t word);

/* The start of the first line that holds `sign` and that `is_wanted` accepts, or NULL. */
const char *pr_text_find_line(const char *text, const char *sign,
                              bool (*is_wanted)(const pr_text_lines *line));

/* A copy of at most 256 bytes, for what a file says once and every result after it repeats. */
char *pr_text_shorten(const char *text);

/* A word as a finite number, or else NaN. */
double pr_word_number(const char *word);
/* True if it has digits and nothing else. */
bool pr_word_is_count(const char *word);
/* The unit of a number's last digit: 0.01 for 1.50. */
double pr_word_step(const char *word);

#endif
