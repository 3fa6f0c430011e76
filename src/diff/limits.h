/* The rule for many comparisons: the more there are, the further a change must stand from its
 * noise. */
#ifndef PR_DIFF_LIMITS_H
#define PR_DIFF_LIMITS_H

#include <stddef.h>

/* The parts of a line are its first and last half and quarter, as a change often needs large or
 * small sizes to show. */
enum { PR_PART_COUNT = 4 };

/* How many standard deviations a change must be, given how many are being judged. */
typedef struct {
    double point, line, part;
    double point_chance, line_chance; /* that noise alone moves one of them so far */
} pr_limits;

pr_limits pr_limits_for(size_t points, size_t lines);

#endif
