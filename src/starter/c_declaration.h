/* One C or C++ declaration, such as `const float *__restrict__ x`, as a name and a type. */
#ifndef PR_STARTER_C_DECLARATION_H
#define PR_STARTER_C_DECLARATION_H

#include "starter/callable.h"
#include "starter/tokens.h"

/* What has been declared so far. Names are kept without their namespaces. */
typedef struct {
    pr_callables *callables;
    GHashTable *types;          /* name to pr_type * */
    GHashTable *template_types; /* the same, for the function being read; they hide `types` */
    GHashTable *constants;      /* name to int64_t * */
    GHashTable *symbols;        /* name to pr_argument * */
    GHashTable *functions;      /* name to the GArray of its arguments */
} pr_c_scope;

/* The tokens of the attribute that `tokens` starts with, such as __launch_bounds__(256), or 0. */
ptrdiff_t pr_c_attribute_length(pr_tokens tokens);

/* What follows the <...> that `tokens` starts with. */
const pr_lexeme *pr_c_past_angles(pr_tokens tokens);

/* With `is_named` false, no word is taken for the name of what is declared. */
pr_argument pr_c_declaration(const pr_c_scope *scope, pr_tokens tokens, bool is_named);

/* Appends each name of a list such as `float *a, b[4]` to `out`. If `base` is not NULL, it is
 * their type and the tokens have none. */
void pr_c_declarations(const pr_c_scope *scope, pr_tokens tokens, const pr_type *base, GArray *out);

#endif
