/* The "points" of a diff's JSON, which may be millions. */
#ifndef PR_DIFF_REPORT_JSON_POINTS_H
#define PR_DIFF_REPORT_JSON_POINTS_H

#include "diff/comparison.h"
#include "record/json_out.h"
#include <stdio.h>

/* Unless `file` is NULL, the text so far is moved there from time to time. */
void pr_diff_json_points(pr_json_out *json, const pr_diff *diff, FILE *file);

#endif
