#include "starter/python_functions.h"

#include "base/dtype.h"
#include "starter/triton_body.h"
#include <string.h>

typedef struct {
    pr_callables *found;
    GHashTable *defined; /* a function's name to the parenthesis of its definition */
    GHashTable *keys;    /* see read_keys */
    GHashTable *lists;   /* the first token of an argument list to its GArray */
    bool uses_numpy;
} python_file;

/* Takes the logical line that `rest` starts with. Brackets continue it. */
static pr_tokens take_line(pr_tokens *rest) {
    pr_tokens line = {rest->at, rest->at};
    do {
        line.end += line.end->length;
    } while (line.end < rest->end && !line.end->starts_line);
    line.end = MIN(line.end, rest->end);
    rest->at = line.end;
    return line;
}

/* Takes the lines that are indented further than `head`. */
static void skip_block(pr_tokens *rest, const pr_lexeme *head) {
    while (rest->at < rest->end && rest->at->column > head->column) {
        take_line(rest);
    }
}

static bool is_definition(pr_tokens line) {
    return pr_tokens_are(line, 0, "def") && pr_tokens_are(line, 2, "(");
}

static void read_annotation(pr_tokens annotation, pr_argument *argument) {
    for (const pr_lexeme *at = annotation.at; at < annotation.end; at++) {
        const char *word = at->text;
        const pr_dtype *dtype = pr_dtype_find(g_str_equal(word, "int") ? "i64" : word, NULL);
        argument->is_constant |= pr_word_in(word, "constexpr \"tl.constexpr\" 'tl.constexpr'");
        if (pr_word_in(word, "Tensor ndarray NDArray pointer_type")) {
            argument->type.pointers = 1;
        } else if (dtype) {
            argument->type.kind = PR_TYPE_NUMBER;
            argument->type.dtype = dtype->name;
        }
    }
}

/* Appends the arguments that can be given by position; with `keywords`, the others too. */
static void read_arguments(pr_callables *found, pr_tokens list, bool keywords, GArray *out) {
    while (list.at < list.end) {
        pr_tokens item = pr_tokens_take_item(&list, false);
        if (pr_tokens_are(item, 0, "*") && !keywords) {
            return;
        }
        if (item.at == item.end || item.at->kind != PR_LEXEME_NAME) {
            continue;
        }
        const pr_lexeme *equals = pr_tokens_find(item, "=");
        pr_argument argument = {
            item.at->text, {.kind = PR_TYPE_UNTYPED, .name = "", .lanes = 1}, .fallback = NULL};
        read_annotation((pr_tokens){item.at + 1, equals ? equals : item.end}, &argument);
        if (equals) {
            argument.fallback = pr_tokens_join((pr_tokens){equals + 1, item.end}, found->texts);
        }
        g_array_append_val(out, argument);
    }
}

/* If `value`, which a function returns, is a callable, gives its arguments and true. */
static bool returns_callable(pr_tokens value, GHashTable *defined, pr_tokens *arguments) {
    value = pr_tokens_are(value, 0, "(") ? pr_tokens_inside(value.at) : value;
    const pr_lexeme *colon = pr_tokens_find(value, ":");
    if (colon && pr_tokens_are(value, 0, "lambda")) {
        *arguments = (pr_tokens){value.at + 1, colon};
        return true;
    }
    value = pr_tokens_take_item(&value, false);
    const pr_lexeme *open =
        value.end - value.at == 1 ? g_hash_table_lookup(defined, value.at->text) : NULL;
    *arguments = open ? pr_tokens_inside(open) : (pr_tokens){value.at, value.at};
    return open || pr_tokens_are(value, pr_tokens_are(value, 0, "functools") ? 2 : 0, "partial");
}

static bool is_maker(pr_tokens body, GHashTable *defined, pr_tokens *arguments) {
    while (body.at < body.end) {
        pr_tokens line = take_line(&body);
        const pr_lexeme *keyword = pr_tokens_find(line, "return");
        if (is_definition(line)) {
            g_hash_table_insert(defined, (char *)line.at[1].text, (pr_lexeme *)line.at + 2);
            skip_block(&body, line.at);
        } else if (keyword &&
                   returns_callable((pr_tokens){keyword + 1, line.end}, defined, arguments)) {
            return true;
        }
    }
    return false;
}

static bool is_argument(const GArray *arguments, const char *name) {
    for (guint i = 0; i < MIN(arguments->len, PR_MOST_ARGUMENTS); i++) {
        if (g_str_equal(pr_argument_at(arguments, i)->name, name)) {
            return true;
        }
    }
    return false;
}

/* The values of the body's last `return` that gives any. */
static int count_results(pr_tokens body) {
    int count = 0;
    while (body.at < body.end) {
        pr_tokens line = take_line(&body);
        const pr_lexeme *keyword = pr_tokens_find(line, "return");
        pr_tokens values = {keyword ? keyword + 1 : line.end, line.end};
        if (is_definition(line)) {
            skip_block(&body, line.at);
        } else if (values.at < values.end && !pr_tokens_are(values, 0, "None")) {
            bool is_bracketed =
                pr_tokens_are(values, 0, "(") && values.at + values.at->length == values.end;
            values = is_bracketed ? pr_tokens_inside(values.at) : values;
            for (count = 0; values.at < values.end && count < PR_MOST_ARGUMENTS; count++) {
                pr_tokens_take_item(&values, false);
            }
        }
    }
    return count;
}

static bool uses_only_numpy(pr_tokens tokens) {
    bool found = false;
    for (; tokens.at < tokens.end; tokens.at++) {
        if (pr_word_in(tokens.at->text, "torch triton cupy jax numba cuda")) {
            return false;
        }
        found |= g_str_equal(tokens.at->text, "numpy");
    }
    return found;
}

/* True if a line such as `@triton.jit(...)` names this decorator. */
static bool is_decorator(pr_tokens line, const char *names) {
    const pr_lexeme *open = pr_tokens_find(line, "(");
    return pr_tokens_are(line, 0, "@") && pr_word_in((open ? open : line.end)[-1].text, names);
}

static bool is_decorated(pr_tokens decorators, bool (*test)(pr_tokens line)) {
    while (decorators.at < decorators.end) {
        if (test(take_line(&decorators))) {
            return true;
        }
    }
    return false;
}

static bool is_triton_jit(pr_tokens line) {
    return is_decorator(line, "jit") && pr_word_in(line.at[1].text, "triton jit");
}

static bool is_autotune(pr_tokens line) {
    return is_decorator(line, "autotune heuristics");
}

/* The file's dictionary keys and keyword arguments, as in {"BLOCK": 64} and dict(BLOCK=64). */
static GHashTable *read_keys(pr_tokens tokens) {
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const pr_lexeme *dict_end = tokens.at; tokens.at < tokens.end; tokens.at++) {
        const char *text = tokens.at->text;
        if (pr_tokens_are(tokens, 0, "dict") && pr_tokens_are(tokens, 1, "(")) {
            dict_end = tokens.at + tokens.at[1].length;
        } else if (tokens.at->kind == PR_LEXEME_TEXT && pr_tokens_are(tokens, 1, ":")) {
            g_hash_table_add(keys, g_strndup(text + 1, strcspn(text + 1, "\"'")));
        } else if (tokens.at < dict_end && pr_tokens_are(tokens, 1, "=")) {
            g_hash_table_add(keys, g_strdup(text));
        }
    }
    return keys;
}

/* Configurations are often made outside the decorator, so any of the file's keys may be theirs. */
static void mark_chosen(GArray *arguments, GHashTable *keys) {
    for (guint i = 0; i < arguments->len; i++) {
        pr_argument *argument = pr_argument_at(arguments, i);
        argument->is_chosen = argument->is_constant && g_hash_table_contains(keys, argument->name);
    }
}

/* Many makers may return one function, whose list is read once. */
static GArray *returned_arguments(const python_file *file, pr_tokens list) {
    GArray *arguments = g_hash_table_lookup(file->lists, list.at);
    if (!arguments) {
        arguments = pr_callables_list(file->found);
        read_arguments(file->found, list, false, arguments);
        g_hash_table_insert(file->lists, (pr_lexeme *)list.at, arguments);
    }
    return arguments;
}

/* `whole` runs from `def` to the end of the body. */
static void add_function(const python_file *file, pr_tokens decorators, pr_tokens whole) {
    pr_callables *found = file->found;
    pr_callable callable = pr_callable_new(found, whole.at[1].text, whole.at->line);
    const pr_lexeme *open = whole.at + 2;
    pr_tokens body = {open + open->length, whole.end};
    pr_tokens returned = {0};
    callable.is_defined = true;
    callable.uses_numpy = file->uses_numpy;
    callable.is_private = callable.name[0] == '_';
    if (is_decorated(decorators, is_triton_jit)) {
        callable.kind = PR_CALLABLE_TRITON;
        read_arguments(found, pr_tokens_inside(open), true, callable.arguments);
        if (is_decorated(decorators, is_autotune)) {
            mark_chosen(callable.arguments, file->keys);
        }
        pr_triton_read_body(body, &callable);
    } else if (is_maker(body, file->defined, &returned)) {
        callable.kind = PR_CALLABLE_PYTHON_MAKER;
        read_arguments(found, pr_tokens_inside(open), true, callable.settings);
        callable.arguments = returned_arguments(file, returned);
    } else {
        callable.kind = PR_CALLABLE_PYTHON;
        read_arguments(found, pr_tokens_inside(open), false, callable.arguments);
        callable.results = is_argument(callable.arguments, "result") ? 0 : count_results(body);
    }
    g_array_append_val(found->items, callable);
    g_hash_table_insert(file->defined, (char *)whole.at[1].text, (pr_lexeme *)open);
}

pr_callables *pr_python_functions(const char *text) {
    pr_callables *found = pr_callables_new();
    g_autoptr(GArray) tokens = pr_tokens_split(text, true, found->texts);
    pr_tokens_pair(tokens);
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    pr_tokens rest = pr_tokens_all(tokens);
    g_autoptr(GHashTable) keys = read_keys(rest);
    g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);
    python_file file = {found, defined, keys, lists, uses_only_numpy(rest)};
    for (const pr_lexeme *decorators = rest.at; rest.at < rest.end;) {
        pr_tokens line = take_line(&rest);
        if (pr_word_in(line.at->text, "def class async")) {
            skip_block(&rest, line.at);
        }
        if (is_definition(line)) {
            add_function(&file, (pr_tokens){decorators, line.at}, (pr_tokens){line.at, rest.at});
        }
        decorators = pr_tokens_are(line, 0, "@") ? decorators : rest.at;
    }
    return found;
}
