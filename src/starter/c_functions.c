#include "starter/c_functions.h"

#include "starter/c_body.h"
#include "starter/c_constant.h"
#include "starter/c_definitions.h"
#include "starter/c_pointers.h"
#include <string.h>

enum { MOST_DEPTH = 32, MOST_THREADS = 1024 };

/* A statement up to its semicolon or its first brace. */
typedef struct {
    pr_tokens template_list; /* between the < and > */
    bool is_template;
    pr_tokens rest;
    const pr_lexeme *name; /* of the function that it declares, or NULL */
} heading;

static bool looks_like_macro(const char *name) {
    return name[strcspn(name, "abcdefghijklmnopqrstuvwxyz")] == '\0';
}

/* Macros from headers that we do not see may stand on either side of it, with parentheses of
 * their own. */
static const pr_lexeme *find_function_name(pr_tokens tokens) {
    const pr_lexeme *found = NULL;
    while (tokens.at < tokens.end) {
        const pr_lexeme *token = tokens.at;
        ptrdiff_t skipped = pr_c_attribute_length(tokens);
        if (pr_word_in(token->text, "= typedef using")) {
            return NULL;
        }
        if (found && pr_word_in(token->text, "struct class union enum namespace")) {
            found = NULL;
        }
        bool is_called = !skipped && token->kind == PR_LEXEME_NAME &&
                         pr_tokens_are(tokens, 1, "(") && !pr_tokens_are(tokens, 2, "*");
        if (is_called &&
            (!found || !looks_like_macro(token->text) || looks_like_macro(found->text))) {
            found = token;
        }
        if (pr_tokens_are(tokens, 0, "<") && !found) {
            tokens.at = pr_c_past_angles(tokens);
        } else {
            tokens.at += skipped ? skipped : token->length;
        }
    }
    return found;
}

static heading read_heading(pr_tokens tokens) {
    heading head = {.rest = tokens};
    const pr_lexeme *keyword = pr_tokens_find(tokens, "template");
    if (keyword && pr_tokens_are((pr_tokens){keyword, tokens.end}, 1, "<")) {
        head.is_template = true;
        head.rest.at = pr_c_past_angles((pr_tokens){keyword + 1, tokens.end});
        head.template_list = (pr_tokens){keyword + 2, MAX(keyword + 2, head.rest.at - 1)};
    }
    head.name = find_function_name(head.rest);
    return head;
}

static void read_template_parameter(pr_c_scope *scope, pr_tokens item, pr_callable *callable) {
    bool is_type = item.end - item.at > 1 && pr_word_in(item.at->text, "typename class") &&
                   !pr_tokens_are(item, 2, "::") && !pr_tokens_are(item, 3, "::");
    const pr_lexeme *equals = pr_tokens_find(item, "=");
    is_type |= equals == item.at + 2 && pr_word_in(item.at->text, "typename class");
    callable->is_variadic |= pr_tokens_find(item, "...") != NULL;
    pr_argument parameter = pr_c_declaration(scope, item, true);
    parameter.is_constant = !is_type;
    if (is_type) {
        parameter.name = item.at[1].text;
        parameter.type = (pr_type){.kind = PR_TYPE_TEMPLATE, .name = parameter.name, .lanes = 1};
        pr_type meaning =
            equals ? pr_c_declaration(scope, (pr_tokens){equals + 1, item.end}, false).type
                   : parameter.type;
        g_hash_table_insert(scope->template_types, (char *)parameter.name,
                            g_memdup2(&meaning, sizeof meaning));
    }
    g_array_append_val(callable->settings, parameter);
}

static void read_arguments(const pr_c_scope *scope, pr_tokens list, pr_callable *callable) {
    if (list.end - list.at == 1 && pr_tokens_are(list, 0, "void")) {
        return;
    }
    while (list.at < list.end) {
        pr_tokens item = pr_tokens_take_item(&list, true);
        pr_argument argument = pr_c_declaration(scope, item, true);
        callable->is_variadic |= pr_tokens_find(item, "...") != NULL;
        argument.type.pointers += argument.type.length != 0;
        g_array_append_val(callable->arguments, argument);
    }
}

static int64_t read_launch_bound(const pr_c_scope *scope, pr_tokens head) {
    const pr_lexeme *word = pr_tokens_find(head, "__launch_bounds__");
    if (!word || word + 1 == head.end) {
        return 0;
    }
    pr_tokens list = pr_tokens_inside(word + 1);
    int64_t threads = 0;
    bool is_known = pr_c_constant(pr_tokens_take_item(&list, false), scope->constants, &threads);
    return is_known && threads > 0 && threads <= MOST_THREADS ? threads : -1;
}

static pr_callable_kind kind_of(pr_tokens head) {
    if (pr_tokens_find(head, "__global__")) {
        return PR_CALLABLE_KERNEL;
    }
    bool is_device = pr_tokens_find(head, "__device__") && !pr_tokens_find(head, "__host__");
    return is_device ? PR_CALLABLE_DEVICE_FUNCTION : PR_CALLABLE_FUNCTION;
}

/* `open` is the brace of its body, or NULL. */
static void add_function(pr_c_scope *scope, const heading *head, const char *prefix,
                         const pr_lexeme *open) {
    pr_tokens front = {head->rest.at, head->name};
    bool is_specialised = head->is_template && head->template_list.at == head->template_list.end;
    if (head->name->line == 0 || front.at == front.end || is_specialised ||
        pr_word_in(head->name[-1].text, ":: : , ~") || pr_tokens_find(head->rest, "operator")) {
        return;
    }
    g_autofree char *name = g_strconcat(prefix, head->name->text, NULL);
    pr_callable callable = pr_callable_new(scope->callables, name, head->name->line);
    for (pr_tokens list = head->template_list; list.at < list.end;) {
        read_template_parameter(scope, pr_tokens_take_item(&list, true), &callable);
    }
    read_arguments(scope, pr_tokens_inside(head->name + 1), &callable);
    const pr_lexeme *arrow = pr_tokens_find(head->rest, "->");
    pr_tokens returned = arrow ? (pr_tokens){arrow + 1, head->rest.end} : front;
    callable.returns = pr_c_declaration(scope, returned, false).type;
    callable.kind = kind_of(front);
    callable.is_private = pr_tokens_find(front, "static") != NULL;
    callable.most_threads = read_launch_bound(scope, head->rest);
    callable.is_defined = open != NULL;
    if (open) {
        pr_c_read_body(scope, pr_tokens_inside(open), &callable);
        pr_c_read_pointers(scope, pr_tokens_inside(open), &callable);
    }
    g_hash_table_insert(scope->functions, (char *)head->name->text, callable.arguments);
    g_array_append_val(scope->callables->items, callable);
    g_hash_table_remove_all(scope->template_types);
}

static void read_block(pr_c_scope *scope, pr_tokens block, const char *prefix, int depth);

/* `head` ends at the brace. False if that opens neither a namespace nor extern "C". */
static bool read_namespace(pr_c_scope *scope, pr_tokens head, const char *prefix, int depth) {
    const pr_lexeme *keyword = pr_tokens_find(head, "namespace");
    bool is_linkage = head.at < head.end && head.end[-1].kind == PR_LEXEME_TEXT;
    if (!keyword && !is_linkage) {
        return false;
    }
    pr_tokens written = {keyword ? keyword + 1 : head.end, head.end};
    const char *name = pr_tokens_join(written, scope->callables->texts);
    g_autofree char *longer = g_strconcat(prefix, name, *name ? "::" : "", NULL);
    if (depth < MOST_DEPTH && strlen(longer) <= PR_LONGEST_LEXEME) {
        read_block(scope, pr_tokens_inside(head.end), longer, depth + 1);
    }
    return true;
}

static bool defines_type(pr_tokens head) {
    return pr_tokens_find(head, "struct") || pr_tokens_find(head, "class") ||
           pr_tokens_find(head, "union") || pr_tokens_find(head, "enum");
}

/* Reads the statement that `block` starts with, and gives what follows it. */
static const pr_lexeme *read_statement(pr_c_scope *scope, pr_tokens block, const char *prefix,
                                       int depth) {
    pr_tokens rest = block;
    while (rest.at < rest.end && !pr_word_in(rest.at->text, "; {")) {
        rest.at += rest.at->length;
    }
    if (rest.at >= rest.end) {
        return block.end;
    }
    const pr_lexeme *open = pr_tokens_are(rest, 0, "{") ? rest.at : NULL;
    const pr_lexeme *next = rest.at + rest.at->length;
    pr_tokens written = {block.at, rest.at};
    if (open && read_namespace(scope, written, prefix, depth)) {
        return next;
    }
    heading head = read_heading(written);
    if (head.name) {
        add_function(scope, &head, prefix, open);
        return next;
    }
    bool is_initialiser = open && open > block.at && g_str_equal(open[-1].text, "=");
    if (open && !is_initialiser && !defines_type(head.rest)) {
        return next;
    }
    const pr_lexeme *end = pr_tokens_find(rest, ";");
    if (end && !head.is_template) {
        pr_c_define(scope, (pr_tokens){block.at, end});
    }
    return end ? end + 1 : block.end;
}

static void read_block(pr_c_scope *scope, pr_tokens block, const char *prefix, int depth) {
    while (block.at < block.end) {
        block.at = read_statement(scope, block, prefix, depth);
    }
}

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

pr_callables *pr_c_functions(const char *text, const pr_preprocess_options *options) {
    pr_callables *callables = pr_callables_new();
    g_autoptr(GArray) tokens = pr_c_preprocess(text, options, callables->texts);
    g_autoptr(GHashTable) types = new_table();
    g_autoptr(GHashTable) template_types = new_table();
    g_autoptr(GHashTable) constants = new_table();
    g_autoptr(GHashTable) symbols = new_table();
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    pr_c_scope scope = {callables, types, template_types, constants, symbols, functions};
    read_block(&scope, pr_tokens_all(tokens), "", 0);
    return callables;
}
