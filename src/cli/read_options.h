/* The options of every command that reads results. */
#ifndef PR_CLI_READ_OPTIONS_H
#define PR_CLI_READ_OPTIONS_H

#include "import/read.h"

/* Empties `options` and registers --x, --better, --line, --value, --band, --chart and --role, which
 * fill it in when the context is parsed. */
void pr_read_options_add(GOptionContext *context, pr_read_options *options);

void pr_read_options_clear(pr_read_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pr_read_options, pr_read_options_clear)

#endif
