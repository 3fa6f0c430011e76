/* The same results in another unit. A figure is converted or refused, never just relabelled. */
#ifndef PR_RESULTS_CONVERT_H
#define PR_RESULTS_CONVERT_H

#include "results/table.h"

/* Gives the table this y label, with its figures, bands, rounds and direction to match. Between
 * units of one quantity it scales. To another quantity it needs each point's time, and for a rate
 * its bytes, flops or items. Figures with no label are only labelled, unless they are the
 * recorded times themselves, in ms. On failure
 * the table is unchanged. */
bool pr_table_convert(pr_table *table, const char *ylabel, GError **error);

/* Multiplies a point's figure, band and rounds by a positive factor. */
void pr_point_scale(pr_point *point, double factor);

/* Puts the lower edge of the band first, and drops a band that lacks a finite edge. */
void pr_point_sort_band(pr_point *point);

#endif
