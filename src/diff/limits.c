#include "diff/limits.h"

#include "diff/spread.h"
#include <glib.h>

/* The chance that noise alone moves any point, any line or any part of one past its margin. */
static const double POINT_CHANCE = 0.01, LINE_CHANCE = 0.04, PART_CHANCE = 0.005;

pr_limits pr_limits_for(size_t points, size_t lines) {
    double point = POINT_CHANCE / (double)MAX(points, 1);
    double line = LINE_CHANCE / (double)MAX(lines, 1);
    double part = PART_CHANCE / PR_PART_COUNT / (double)MAX(lines, 1);
    return (pr_limits){pr_normal_limit(point), pr_normal_limit(line), pr_normal_limit(part), point,
                       line};
}
