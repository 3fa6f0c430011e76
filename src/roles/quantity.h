/* What a name says that its figures are: "avg_tok_s" is a rate, of which more is better. */
#ifndef PR_ROLES_QUANTITY_H
#define PR_ROLES_QUANTITY_H

#include "base/unit.h"
#include "roles/words.h"

typedef enum {
    PR_NAMES_NOTHING,
    PR_NAMES_TIME,
    PR_NAMES_RATE,
    PR_NAMES_SIZE,    /* in bytes, which is as often a setting as a result */
    PR_NAMES_OTHER,   /* memory, an error, an accuracy, a count of cycles */
    PR_NAMES_DERIVED, /* a speed-up, a difference or a percentage of other columns */
} pr_quantity_kind;

typedef struct {
    pr_quantity_kind kind;
    pr_better better;
    char key[2 * PR_LONGEST_WORD + 8]; /* the same for columns that can share an axis */
    /* The word may be part of a line's name, as in "Shared memory" and "ONNX Runtime". */
    bool is_doubtful;
    int first_word, word_count; /* the words that name it */
} pr_named_quantity;

#define PR_TIME_UNIT_WORDS                                                                         \
    "ps ns us µs μs ms s nsec usec msec sec secs second seconds nanoseconds microseconds "       \
    "milliseconds nanos micros millis"
#define PR_SIZE_UNIT_WORDS "bytes byte kb mb gb tb kib mib gib tib"

/* `words` are those of the name without its statistic, and `unit` is any that the name holds. */
pr_named_quantity pr_quantity_named(const pr_words *words, const pr_unit *unit);

#endif
