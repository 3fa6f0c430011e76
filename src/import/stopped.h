/* Signs in a tool's log that its run failed part-way. For this folder only. */
#ifndef PR_IMPORT_STOPPED_H
#define PR_IMPORT_STOPPED_H

#include "sheet/input_file.h"

/* Looks for the tool's own `signs`, and for what any program leaves when it is killed. If there is
 * one, leaves a note and marks the input file's tables as `stopped`. `signs` has a bar between one
 * and the next, and may be empty. One that starts with ^ must start its line. */
void pr_stopped_find(const char *text, const char *signs, const pr_input_file *input);

#endif
