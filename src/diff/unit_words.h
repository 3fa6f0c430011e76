/* Names that hold the unit of their figures: "A (ms)", "time_us", "run-ms". */
#ifndef PR_DIFF_UNIT_WORDS_H
#define PR_DIFF_UNIT_WORDS_H

#include "results/table.h"

/* A line's name without a unit in brackets at its end. The caller frees it. */
char *pr_line_bare_name(const char *name);

/* What is left of a name when its unit may be any of that quantity: "run-us" and "run-ms" have one
 * key, and so has "run" if its `label` is a time. A word that the label contradicts is no unit.
 * `label` may be NULL. The caller frees the key. */
char *pr_key_without_unit(const char *name, const char *label);

/* The name without the word that says what `label` does, unless that is all of it. The caller frees
 * it. */
char *pr_name_without_unit(const char *name, const char *label);

/* The last word of the name that could be a unit, as "s" in "gpt2-s"; NULL if it has none. */
const pr_unit *pr_unit_word_in(const char *name);

/* The unit that a line's name leaves no doubt of, as "A (ms)" and "time_s" do; else NULL. */
const pr_unit *pr_unit_of_line(const char *name);

/* The unit in `name`, if `other` is the same but for having another one; else NULL. */
const pr_unit *pr_unit_that_differs(const char *name, const char *other);

/* What turns a figure labelled `from` into one labelled `to`: 1000 from "ms" to "Time (us)", and
 * from "ops/ms" to "ops/s". NaN if they are different quantities. */
double pr_label_factor(const char *from, const char *to);

#endif
