/* A diff in words and rounded figures, worst first. The terminal, Markdown and the page lay out the
 * same sentences. Strings are plain text, and owned by the caller. */
#ifndef PR_DIFF_REPORT_WORDS_H
#define PR_DIFF_REPORT_WORDS_H

#include "diff/diff.h"

/* "v1 → v2", with the number of runs where there are several. */
char *pr_diff_title(const pr_diff *diff);

/* The count: "1 line and 12 points worse", "No change beyond the noise". */
char *pr_diff_headline(const pr_diff *diff);

/* What to say where nothing is found, which depends on what is left unclear. */
char *pr_diff_no_change(const pr_diff *diff);

/* Why the point is broken or unclear, or what else changed there, on one line; NULL if nothing
 * says. `with_status` puts "failed" or the like in front of a broken point's reason. */
char *pr_diff_point_note(const pr_diff_point *point, bool with_status);

/* "2 worse, 1 unclear, 30 same". */
char *pr_diff_tally(const size_t counts[PR_ABSENT]);

/* A benchmark's lines: "Triton -5.1% worse, Torch +0.2% (1 point worse)". */
char *pr_diff_chart_summary(const pr_diff_chart *chart);

/* What comes before any figure, as pairs of strings: a kind and a sentence. The kinds are
 * "unpaired", "mismatch", "caution" and "removed", in that order. */
GPtrArray *pr_diff_alerts(const pr_diff *diff);

/* Sentences on what could not be told, and how to find out. The first says what is unclear,
 * and is there only `with_unclear`. */
GPtrArray *pr_diff_advice(const pr_diff *diff, bool with_unclear);
/* That sentence by itself, borrowed; NULL if nothing calls for it. */
const char *pr_diff_unclear_advice(const pr_diff *diff);

/* The ratio that stands for a line: its geometric mean, or the one that it has an interval of. */
double pr_diff_line_ratio(const pr_diff_line *line);

/* "+4.2%", "-31%", "2.50×"; empty for NaN. */
char *pr_diff_change_text(double ratio);

/* The same for an interval, rounded outwards: "+4.1% to +4.6%". */
char *pr_diff_interval_text(double low, double high);

/* The unit to show a line's figures in, where they are about `typical`, and what to multiply them
 * by. It is the line's own `unit`, but for a measure in seconds or bytes. The result is borrowed.
 */
const char *pr_diff_shown_unit(const pr_diff_chart *chart, const char *unit, double typical,
                               double *factor);

/* Starts the sentences of the advice that hold users' names. */
#define PR_PAIRED "Paired "

#endif
