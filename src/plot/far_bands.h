/* Bands and whiskers that would dwarf another tool's figures, as one slow run in a million does.
 * They do not set the axis, but end at its edge in an arrow. */
#ifndef PR_PLOT_FAR_BANDS_H
#define PR_PLOT_FAR_BANDS_H

#include "plot/draft.h"

/* Sets the band_limits of the panels, which share their y axis, if any band reaches that far. */
void pr_figure_cut_far_bands(pr_figure *figure);
/* How far a band's end may stretch the axis. */
double pr_band_end_within(const pr_axis *axis, double end);
/* A band end's place, held at the edge of an axis that cuts bands. */
double pr_band_end_place(const pr_plot *plot, double end);
/* An arrow at each end that is held so. */
void pr_plot_band_arrows(pr_draft *draft, const pr_plot *plot, const pr_series *series,
                         double shift);

#endif
