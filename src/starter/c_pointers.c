#include "starter/c_pointers.h"

#include <string.h>

enum { LONGEST_CAST = 12, LONGEST_LAUNCH = 100 };

/* An open bracket, and the function that it calls, if any. */
typedef struct {
    const pr_lexeme *open;
    const char *callee;
    guint position; /* of the argument that is being read */
} bracket;

typedef struct {
    const pr_c_scope *scope;
    pr_tokens body;
    GHashTable *origins; /* each pointer argument's name, and its local copies', to it */
    GHashTable *callees; /* a call's parenthesis to the function's name */
    GArray *brackets;
} reading;

/* The expression around a pointer's name, as it grows outwards. */
typedef struct {
    const pr_lexeme *first, *end;
    guint depth; /* the brackets around it */
    bool is_element;
} mention;

static const char *text_at(const reading *self, const pr_lexeme *from, ptrdiff_t step) {
    ptrdiff_t index = from - self->body.at + step;
    return index >= 0 && index < self->body.end - self->body.at ? from[step].text : "";
}

static bool is_at(const reading *self, const pr_lexeme *from, ptrdiff_t step, const char *words) {
    const char *text = text_at(self, from, step);
    return *text && pr_word_in(text, words);
}

static bool is_name_at(const reading *self, const pr_lexeme *from, ptrdiff_t step) {
    return *text_at(self, from, step) && from[step].kind == PR_LEXEME_NAME &&
           !pr_word_in(from[step].text, "return else do");
}

/* ++ and -- are two tokens each. */
static bool is_step_at(const reading *self, const pr_lexeme *from, ptrdiff_t step) {
    return is_at(self, from, step, "+ -") && is_at(self, from, step + 1, from[step].text) &&
           !from[step + 1].after_space;
}

/* The tokens of the `(float *)` that ends before `first`, or 0. */
static ptrdiff_t cast_before(const reading *self, const pr_lexeme *first) {
    bool may_be_cast = is_at(self, first, -1, ")") && is_at(self, first, -2, "*");
    for (ptrdiff_t length = 3; may_be_cast && length <= LONGEST_CAST; length++) {
        if (is_at(self, first, -length, "(")) {
            return length;
        }
    }
    return 0;
}

/* The tokens of the `static_cast<float *>` that ends before `open`, or 0. */
static ptrdiff_t named_cast_before(const reading *self, const pr_lexeme *open) {
    for (ptrdiff_t length = 4; is_at(self, open, -1, ">") && length <= LONGEST_CAST; length++) {
        if (is_at(self, open, -length, "reinterpret_cast static_cast const_cast")) {
            return length;
        }
    }
    return 0;
}

static bool grow_right(const reading *self, mention *it) {
    if (is_at(self, it->end, 0, "[")) {
        it->end += it->end->length;
        it->is_element = true;
    } else if (is_at(self, it->end, 0, ". ->") && is_name_at(self, it->end, 1)) {
        it->end += 2;
        it->is_element = true;
    } else if (!it->is_element && is_step_at(self, it->end, 0)) {
        it->end += 2;
    } else {
        return false;
    }
    return true;
}

static bool grow_left(const reading *self, mention *it) {
    bool is_declared = is_name_at(self, it->first, -2) ||
                       (is_at(self, it->first, -2, ">") && is_at(self, it->end, 0, "="));
    ptrdiff_t cast = cast_before(self, it->first);
    if (!it->is_element && is_at(self, it->first, -1, "*") && !is_declared) {
        it->first--;
        it->is_element = true;
    } else if (it->is_element && is_at(self, it->first, -1, "&") &&
               (is_at(self, it->first, -2, "( , =") || cast_before(self, it->first - 1))) {
        it->first--;
        it->is_element = false;
    } else if (!it->is_element && is_step_at(self, it->first, -2)) {
        it->first -= 2;
    } else {
        it->first -= cast;
        return cast > 0;
    }
    return true;
}

/* From `p` to `(p + i)`, unless those are the parentheses of a call or a condition. */
static bool grow_to_parentheses(const reading *self, mention *it) {
    if (it->depth == 0 || !is_at(self, it->first, -1, "(")) {
        return false;
    }
    const bracket *around = &g_array_index(self->brackets, bracket, it->depth - 1);
    if (around->callee || !is_at(self, it->end, 0, it->is_element ? ")" : ") + -")) {
        return false;
    }
    it->first = around->open - named_cast_before(self, around->open);
    it->end = around->open + around->open->length;
    it->depth--;
    return true;
}

static bool is_changed(const reading *self, const mention *it) {
    bool is_shifted = is_at(self, it->end, 0, ">") && is_at(self, it->end, 1, ">");
    return is_at(self, it->end, 0, "+=") ||
           (is_at(self, it->end, 0, "- * / % & | ^ <<") && is_at(self, it->end, 1, "=")) ||
           (is_shifted && is_at(self, it->end, 2, "=")) || is_step_at(self, it->end, 0) ||
           is_step_at(self, it->first, -2);
}

static void note(pr_argument *pointer, bool is_loaded, bool is_stored) {
    pointer->is_loaded |= is_loaded;
    pointer->is_stored |= is_stored;
}

static void note_call(const reading *self, const bracket *call, pr_argument *pointer) {
    const char *name = call->callee;
    const GArray *arguments = g_hash_table_lookup(self->scope->functions, name);
    bool is_first = call->position == 0;
    if (arguments && call->position < arguments->len) {
        const pr_argument *taken = pr_argument_at(arguments, call->position);
        note(pointer, taken->is_loaded || taken->type.is_const, taken->is_stored);
    } else if (pr_word_in(name, "memcpy memmove memset") || strstr(name, "store")) {
        note(pointer, !is_first, is_first);
    } else if (pr_word_in(name, "memcmp __ldg") || strstr(name, "load")) {
        note(pointer, true, false);
    } else if (pr_word_in(name, "qsort sort stable_sort") || g_str_has_prefix(name, "atomic")) {
        note(pointer, is_first, is_first);
    } else if (g_str_equal(name, "swap")) {
        note(pointer, true, true);
    }
}

static void note_copy(reading *self, const char *name, pr_argument *pointer) {
    pr_argument *earlier = g_hash_table_lookup(self->origins, name);
    if (earlier && earlier != pointer && g_str_equal(earlier->name, name)) {
        /* Two arguments change places, as in a stencil's time steps. */
        note(earlier, true, true);
        note(pointer, true, true);
    } else {
        g_hash_table_insert(self->origins, (char *)name, pointer);
    }
}

static void read_mention(reading *self, const pr_lexeme *name, pr_argument *pointer) {
    mention it = {name, name + 1, self->brackets->len, false};
    bool has_grown = true;
    while (has_grown) {
        has_grown = grow_right(self, &it) || grow_left(self, &it) || grow_to_parentheses(self, &it);
    }
    const bracket *around = it.depth ? &g_array_index(self->brackets, bracket, it.depth - 1) : NULL;
    const char *callee = around && is_at(self, it.first, -1, "( ,") ? around->callee : NULL;
    bool is_copied = is_at(self, it.first, -1, "=") && is_name_at(self, it.first, -2);
    if (it.is_element && is_at(self, it.end, 0, "=")) {
        note(pointer, false, true);
    } else if (it.is_element) {
        bool is_referred_to = is_copied && is_at(self, it.first, -3, "&");
        note(pointer, true,
             is_changed(self, &it) || is_referred_to || g_strcmp0(callee, "swap") == 0);
    } else if (is_copied) {
        note_copy(self, it.first[-2].text, pointer);
    } else if (callee) {
        note_call(self, around, pointer);
    }
}

/* Finds the parenthesis of `name(`, and for a known function also of `name<T><<<1, 2>>>(`. */
static void note_callee(reading *self, const pr_lexeme *name) {
    const pr_lexeme *open = name + 1;
    if (is_at(self, open, 0, "< <<<") &&
        g_hash_table_contains(self->scope->functions, name->text)) {
        while (open < self->body.end && open - name < LONGEST_LAUNCH &&
               !(is_at(self, open, 0, "(") && is_at(self, open, -1, ">"))) {
            open++;
        }
    }
    if (is_at(self, open, 0, "(")) {
        g_hash_table_insert(self->callees, (void *)open, (char *)name->text);
    }
}

static void follow_brackets(reading *self, const pr_lexeme *at) {
    GArray *brackets = self->brackets;
    bracket *last = brackets->len ? &g_array_index(brackets, bracket, brackets->len - 1) : NULL;
    if (at->length > 1) {
        bracket opened = {at, g_hash_table_lookup(self->callees, at), 0};
        g_array_append_val(brackets, opened);
    } else if (last && at + 1 >= last->open + last->open->length) {
        g_array_set_size(brackets, brackets->len - 1);
    } else if (last) {
        last->position += g_str_equal(at->text, ",");
    }
}

void pr_c_read_pointers(const pr_c_scope *scope, pr_tokens body, pr_callable *callable) {
    g_autoptr(GHashTable) origins = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) brackets = g_array_new(FALSE, FALSE, sizeof(bracket));
    reading self = {scope, body, origins, callees, brackets};
    for (guint i = 0; i < callable->arguments->len; i++) {
        pr_argument *argument = pr_argument_at(callable->arguments, i);
        if (argument->type.pointers > 0) {
            g_hash_table_insert(origins, (char *)argument->name, argument);
        }
    }
    for (const pr_lexeme *at = body.at; at < body.end; at++) {
        pr_argument *pointer = g_hash_table_lookup(origins, at->text);
        if (pointer && !is_at(&self, at, -1, ". -> ::")) {
            read_mention(&self, at, pointer);
        } else if (is_name_at(&self, at, 0)) {
            note_callee(&self, at);
        }
        follow_brackets(&self, at);
    }
}
