/* The noise between two lines of one run. Where they were sampled in turn, whatever slowed the
 * machine slowed both, so it is their ratio whose scatter counts. */
#ifndef PR_DIFF_INTERLEAVED_H
#define PR_DIFF_INTERLEAVED_H

#include "diff/change.h"
#include "diff/match.h"

/* Revises the noise of those of `changes`, an array of pr_change, whose points were interleaved. It
 * does nothing unless the match is of two lines. */
void pr_interleaved_revise(pr_changes changes, const pr_match *match, size_t line);

#endif
