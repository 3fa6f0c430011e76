/* Which of its pointer arguments a kernel's or function's body reads, and which it writes. */
#ifndef PR_STARTER_C_POINTERS_H
#define PR_STARTER_C_POINTERS_H

#include "starter/c_declaration.h"

/* Sets is_loaded and is_stored. It follows local copies of a pointer, and calls of the functions
 * in `scope`. What any other function does with a pointer sets neither. */
void pr_c_read_pointers(const pr_c_scope *scope, pr_tokens body, pr_callable *callable);

#endif
