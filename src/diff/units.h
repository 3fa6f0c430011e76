/* One unit and one direction for each line. */
#ifndef PR_DIFF_UNITS_H
#define PR_DIFF_UNITS_H

#include "diff/match.h"

/* Brings every member to the unit of the first, and sets each line's unit and direction. */
bool pr_match_units(const pr_match *match, GPtrArray *notes, GError **error);

#endif
