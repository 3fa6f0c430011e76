/* What a source file says of its kernels and functions. It holds facts, and no guesses. */
#ifndef PR_STARTER_CALLABLE_H
#define PR_STARTER_CALLABLE_H

#include "base/error.h"
#include <stdint.h>

enum { PR_MOST_ARGUMENTS = 256 }; /* that a draft is written for */

typedef enum {
    PR_TYPE_UNKNOWN, /* not defined where we can see, or not one that params can give */
    PR_TYPE_UNTYPED, /* Python's, with no annotation that tells */
    PR_TYPE_VOID,
    PR_TYPE_NUMBER,
    PR_TYPE_CHAR,
    PR_TYPE_ENUM,
    PR_TYPE_STRUCT,
    PR_TYPE_STREAM,
    PR_TYPE_TEMPLATE, /* a template's type parameter */
} pr_type_kind;

typedef struct {
    pr_type_kind kind;
    const char *name;  /* as written, without const and * */
    const char *dtype; /* of a number, or of a struct whose fields all have the same; else NULL */
    int64_t lanes;     /* the numbers in one: 4 for float4 */
    int64_t length;    /* of an array; 0 if it is none, -1 if that is not known */
    int pointers;
    bool is_const;        /* what it points to */
    const GArray *fields; /* a struct's, of pr_argument */
} pr_type;

typedef struct {
    const char *name; /* may be empty */
    pr_type type;
    const char *fallback; /* its default as written, or NULL */
    bool is_constant;     /* fixed when compiled: Triton's constexpr, or a template's value */
    bool is_chosen;       /* by a Triton kernel's autotune or heuristics */
    bool is_loaded;       /* seen in the body */
    bool is_stored;
} pr_argument;

typedef enum {
    PR_CALLABLE_KERNEL,
    PR_CALLABLE_FUNCTION,
    PR_CALLABLE_DEVICE_FUNCTION,
    PR_CALLABLE_TRITON,
    PR_CALLABLE_PYTHON,
    PR_CALLABLE_PYTHON_MAKER, /* returns the callable to time */
} pr_callable_kind;

typedef struct {
    pr_callable_kind kind;
    const char *name; /* with its namespaces */
    int line;
    /* Each of pr_argument, and never NULL. */
    GArray *arguments; /* of a maker, those of the callable that it returns */
    GArray *settings;  /* a template's parameters, or a maker's own arguments */
    GArray *symbols;   /* the __constant__ variables that it names, and that have no value */
    pr_type returns;
    bool is_defined; /* it has a body */
    bool is_private; /* static, or in Python a name that starts with _ */
    bool is_variadic;
    bool is_conditional; /* under an #if that is false as far as we can see */

    /* What its attributes and body show. */
    int grid_axes, block_axes; /* 2 if blockIdx.y is the last that it names; 0 for none */
    int64_t most_threads; /* from __launch_bounds__; 0 without it, -1 if it is no plain number */
    bool numbers_threads; /* it multiplies blockIdx by blockDim */
    bool has_dynamic_shared;
    bool launches;
    int results;     /* the values that a Python function returns */
    bool uses_numpy; /* its file does, and no library for GPUs */
} pr_callable;

/* A file's callables, and the memory that they point into. */
typedef struct {
    GArray *items; /* of pr_callable */
    GStringChunk *texts;
    GPtrArray *lists;
} pr_callables;

pr_callables *pr_callables_new(void);
void pr_callables_free(pr_callables *callables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_callables, pr_callables_free)

/* An empty array of pr_argument, which `callables` owns. */
GArray *pr_callables_list(pr_callables *callables);

/* A callable with empty lists, which is not yet among the items. */
pr_callable pr_callable_new(pr_callables *callables, const char *name, int line);

static inline pr_argument *pr_argument_at(const GArray *list, guint index) {
    return &g_array_index(list, pr_argument, index);
}

bool pr_callable_takes_stream(const pr_callable *callable);

#endif
