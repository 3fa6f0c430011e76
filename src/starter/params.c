#include "starter/params.h"

#include "starter/meaning.h"
#include "starter/tokens.h"
#include <string.h>

/* One param's keys after its name, and which of them are guesses. */
typedef struct {
    pr_writer *writer;
    const pr_argument *argument;
    const char *name;
    GString *keys;
    GString *guesses;
} param;

static void add(param *self, const char *key, const char *value, const char *guess) {
    g_string_append_printf(self->keys, ", %s: %s", key, value);
    if (guess) {
        g_string_append_printf(self->guesses, "%s%s", self->guesses->len ? ", " : "", guess);
    }
}

/* Params of one type share an arg, so that it is filled in once. */
static void add_dtype_by_arg(param *self) {
    const pr_type *type = &self->argument->type;
    const char *value =
        type->kind == PR_TYPE_TEMPLATE
            ? "f32"
            : pr_writer_blank(self->writer, "the dtype of %s, such as f32", type->name);
    const char *arg = pr_writer_arg(self->writer, type->name, value, NULL);
    add(self, "dtype", pr_writer_format(self->writer, "\"${%s}\"", arg), NULL);
}

static void add_element_dtype(param *self) {
    const pr_type *type = &self->argument->type;
    if (type->kind == PR_TYPE_VOID) {
        add(self, "dtype", "u8", "dtype");
    } else if (type->kind == PR_TYPE_UNTYPED) {
        add(self, "dtype", "f32", "dtype");
    } else if (type->dtype) {
        add(self, "dtype", type->kind == PR_TYPE_CHAR ? "u8" : type->dtype, NULL);
    } else {
        add_dtype_by_arg(self);
    }
}

static void add_shape(param *self) {
    pr_writer *writer = self->writer;
    const pr_type *type = &self->argument->type;
    const char *shape = type->length > 0
                            ? pr_writer_format(writer, "%" G_GINT64_FORMAT, type->length)
                            : pr_writer_keep(writer, pr_sizes_shape(writer->sizes, self->argument));
    if (!shape || (type->kind == PR_TYPE_STRUCT && !type->dtype)) {
        add(self, "shape", pr_writer_blank(writer, "the shape of %s", self->name), NULL);
        return;
    }
    if (type->lanes > 1) {
        shape = pr_writer_format(writer, "%s, %" G_GINT64_FORMAT, shape, type->lanes);
    }
    add(self, "shape", strchr(shape, ',') ? pr_writer_format(writer, "[%s]", shape) : shape,
        type->length > 0 ? NULL : "shape");
}

static const char *role_of(const pr_callable *callable, const pr_argument *buffer) {
    if (buffer->type.is_const) {
        return "input";
    }
    if (buffer->is_stored) {
        return buffer->is_loaded ? "inout" : "output";
    }
    if (callable->kind < PR_CALLABLE_TRITON) {
        return buffer->is_loaded ? "input" : "output";
    }
    bool is_result = pr_name_has_word(buffer->name, "out output dst dest result");
    return is_result && !buffer->is_loaded ? "output" : "input";
}

static bool has_const_buffer(const pr_sizes *sizes) {
    for (guint i = 0; i < sizes->buffers->len; i++) {
        if (((const pr_argument *)sizes->buffers->pdata[i])->type.is_const) {
            return true;
        }
    }
    return false;
}

static void add_buffer(param *self) {
    const pr_type *type = &self->argument->type;
    add_element_dtype(self);
    add_shape(self);
    const char *role = role_of(self->writer->callable, self->argument);
    bool could_be_const = self->writer->callable->kind < PR_CALLABLE_TRITON && !type->is_const;
    if (could_be_const || !g_str_equal(role, "input")) {
        add(self, "role", role, "role");
    }
    /* Zeros are the default, and the safest indices. But they sort and compress unusually fast. */
    bool is_integer = type->kind == PR_TYPE_VOID || (type->dtype && strchr("iu", *type->dtype));
    bool is_only_written = g_str_equal(role, "output") &&
                           (self->argument->is_stored || has_const_buffer(self->writer->sizes));
    if (is_integer && !is_only_written) {
        add(self, "init", "zeros", "init");
    }
}

static bool is_text(const param *self) {
    const pr_type *type = &self->argument->type;
    return type->kind == PR_TYPE_CHAR && type->is_const &&
           (self->writer->sizes->arrangement == PR_NO_SIZES ||
            pr_name_has_word(self->name, "name path filename mode format fmt"));
}

static void add_pointer(param *self) {
    if (self->argument->type.pointers > 1) {
        add(self, "dtype",
            pr_writer_blank(self->writer, "%s points to pointers, which only a wrapper can make",
                            self->name),
            NULL);
    } else if (is_text(self)) {
        add(self, "dtype", "text", NULL);
        add(self, "value", pr_writer_blank(self->writer, "the text of %s", self->name), NULL);
    } else {
        add_buffer(self);
    }
}

/* A scalar's dtype, where Python or a template leaves it open; NULL if nothing suggests one. */
static const char *suggested_dtype(const param *self, const char *literal) {
    if (literal) {
        return g_ascii_isalpha(*literal) ? "bool" : strpbrk(literal, ".eE") ? "f32" : "i32";
    }
    pr_meaning meaning = pr_meaning_of(self->name);
    return meaning == PR_MEANS_NOTHING ? NULL : meaning >= PR_MEANS_FACTOR ? "f32" : "i32";
}

static const char *guessed_value(const param *self, const char *dtype) {
    pr_meaning meaning = pr_meaning_of(self->name);
    if (!dtype || g_str_equal(dtype, "bool")) {
        return NULL;
    }
    if (strchr("fb", *dtype)) {
        return meaning == PR_MEANS_EPSILON ? "1e-5" : "1";
    }
    if (meaning == PR_MEANS_STRIDE) {
        return pr_sizes_stride(self->writer->sizes, self->name);
    }
    return pr_name_has_word(self->name, "seed offset") ? "0" : NULL;
}

static void add_scalar(param *self) {
    pr_writer *writer = self->writer;
    const pr_argument *argument = self->argument;
    const char *literal = pr_writer_keep(writer, pr_spell_literal(argument->fallback));
    const char *size = pr_sizes_name(writer->sizes, argument);
    const char *dtype = argument->type.dtype;
    if (argument->type.kind == PR_TYPE_TEMPLATE) {
        dtype = size ? "i32" : "f32";
        add_dtype_by_arg(self);
    } else if (dtype) {
        add(self, "dtype", dtype, NULL);
    } else {
        dtype = suggested_dtype(self, literal);
        add(self, "dtype", dtype ? dtype : pr_writer_blank(writer, "the dtype of %s", self->name),
            dtype && !size ? "dtype" : NULL);
    }
    const char *guess = guessed_value(self, dtype);
    if (size || literal) {
        add(self, "value", size ? size : literal, NULL);
    } else if (guess) {
        add(self, "value", guess, "value");
    } else {
        add(self, "value", pr_writer_blank(writer, "the value of %s", self->name), NULL);
    }
    if (argument->type.length > 0) {
        add(self, "count", pr_writer_format(writer, "%" G_GINT64_FORMAT, argument->type.length),
            NULL);
    }
}

/* A float4 or a dim3, passed by value. */
static void add_vector(param *self) {
    const pr_type *type = &self->argument->type;
    const char *value = pr_writer_blank(self->writer, "the value of each part of %s", self->name);
    add(self, "dtype", "struct", NULL);
    add(self, "fields",
        pr_writer_format(self->writer, "[{dtype: %s, value: %s, count: %" G_GINT64_FORMAT "}]",
                         type->dtype, value, type->lanes),
        NULL);
}

/* The fields of a struct param lie as scalars do, which vectors and arrays of structs may not. */
static bool has_plain_fields(const pr_type *type) {
    for (guint i = 0; i < type->fields->len; i++) {
        const pr_type *field = &pr_argument_at(type->fields, i)->type;
        bool is_scalar = field->pointers == 0 && field->kind != PR_TYPE_STRUCT;
        if (is_scalar ? field->lanes > 1 : field->length != 0) {
            return false;
        }
    }
    return true;
}

static bool is_null(const pr_argument *argument) {
    const char *nulls = argument->type.pointers > 0 ? "nullptr NULL None 0" : "None";
    return argument->fallback && pr_word_in(argument->fallback, nulls);
}

static void add_keys(param *self) {
    const pr_type *type = &self->argument->type;
    if (type->kind == PR_TYPE_STREAM && type->pointers == 0) {
        add(self, "dtype", "stream", NULL);
    } else if (is_null(self->argument)) {
        add(self, "dtype", "nullptr", NULL);
    } else if (pr_argument_is_buffer(self->writer->callable, self->argument)) {
        add_pointer(self);
    } else if (type->kind == PR_TYPE_NUMBER && type->lanes > 1) {
        add_vector(self);
    } else if (type->dtype ? type->kind != PR_TYPE_STRUCT
                           : type->kind == PR_TYPE_UNTYPED || type->kind == PR_TYPE_TEMPLATE) {
        add_scalar(self);
    } else {
        add(self, "dtype",
            pr_writer_blank(self->writer,
                            "%s is of type %s; give a dtype and a value, or struct and its fields",
                            self->name, type->name),
            NULL);
    }
}

static void write_keys(pr_writer *writer, const pr_argument *argument, const char *name, int indent,
                       void (*add_all)(param *self)) {
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autoptr(GString) guesses = g_string_new(NULL);
    add_all(&(param){writer, argument, name, keys, guesses});
    pr_writer_line(writer, writer->workload, guesses->str, "%*s- {name: %s%s}", indent, "",
                   pr_writer_keep(writer, pr_spell_text(name)), keys->str);
}

/* Python gets its defaults by itself, and Triton its constexprs from the names in scope. */
static bool is_passed(const pr_callable *callable, const pr_argument *argument) {
    return !argument->is_constant && !(callable->kind >= PR_CALLABLE_PYTHON && argument->fallback);
}

/* Fields are named after their struct, `owner`, so that no two params have one name. */
static void write_list(pr_writer *writer, const GArray *list, const char *owner, int indent) {
    for (guint i = 0; i < list->len; i++) {
        const pr_argument *argument = pr_argument_at(list, i);
        const pr_type *type = &argument->type;
        const char *own =
            *argument->name ? argument->name : pr_writer_format(writer, "param%u", i + 1);
        const char *name = pr_writer_format(writer, "%s%s%s", owner, *owner ? "." : "", own);
        if (type->kind == PR_TYPE_STRUCT && type->pointers == 0 && has_plain_fields(type)) {
            g_string_append_printf(
                writer->workload, "%*s- name: %s\n%*sdtype: struct\n%*sfields:\n", indent, "",
                pr_writer_keep(writer, pr_spell_text(name)), indent + 2, "", indent + 2, "");
            write_list(writer, type->fields, name, indent + 4);
        } else if (is_passed(writer->callable, argument)) {
            write_keys(writer, argument, name, indent, add_keys);
        }
    }
}

static void add_symbol(param *self) {
    const pr_type *type = &self->argument->type;
    int64_t count =
        type->dtype && !type->pointers ? (type->length ? type->length : 1) * type->lanes : 0;
    add(self, "symbol", pr_writer_keep(self->writer, pr_spell_text(self->name)), "its data");
    add_element_dtype(self);
    add(self, "shape",
        count > 0 ? pr_writer_format(self->writer, "%" G_GINT64_FORMAT, count)
                  : pr_writer_blank(self->writer, "the shape of %s", self->name),
        NULL);
}

static void add_result(param *self) {
    add(self, "dtype", "f32", "dtype");
    add_shape(self);
    add(self, "role", "output", NULL);
}

static bool has_output(const pr_writer *writer) {
    bool found = false;
    for (guint i = 0; i < writer->sizes->buffers->len; i++) {
        found |= !g_str_equal(role_of(writer->callable, writer->sizes->buffers->pdata[i]), "input");
    }
    return found;
}

/* verify compares buffers, so each value that a Python function returns gets one. */
static void write_results(pr_writer *writer) {
    const pr_callable *callable = writer->callable;
    if (callable->results == 0 || writer->sizes->buffers->len == 0 || has_output(writer)) {
        return;
    }
    for (int i = 0; i < callable->results; i++) {
        const char *name = i ? pr_writer_format(writer, "result%d", i + 1) : "result";
        write_keys(writer, writer->sizes->buffers->pdata[0], name, 4, add_result);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < callable->arguments->len; i++) {
        const pr_argument *argument = pr_argument_at(callable->arguments, i);
        if (is_passed(callable, argument)) {
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   pr_writer_keep(writer, pr_spell_text(argument->name)));
        }
    }
    pr_writer_line(writer, writer->workload, NULL,
                   "  use: [%s]  # its arguments; verify copies what it returns to the rest",
                   names->str);
}

void pr_starter_params(pr_writer *writer) {
    const pr_callable *callable = writer->callable;
    size_t before = writer->workload->len;
    write_list(writer, callable->arguments, "", 4);
    for (guint i = 0; callable->kind == PR_CALLABLE_KERNEL && i < callable->symbols->len; i++) {
        const pr_argument *symbol = pr_argument_at(callable->symbols, i);
        write_keys(writer, symbol, symbol->name, 4, add_symbol);
    }
    write_results(writer);
    if (writer->workload->len > before) {
        g_string_insert(writer->workload, (gssize)before, "  params:\n");
    }
}

void pr_starter_returns(pr_writer *writer) {
    const pr_type *type = &writer->callable->returns;
    const char *dtype =
        type->kind == PR_TYPE_TEMPLATE
            ? pr_writer_format(writer, "\"${%s}\"", pr_writer_arg(writer, type->name, "f32", NULL))
            : type->dtype;
    if (!dtype || type->kind == PR_TYPE_STRUCT || type->lanes != 1 || type->pointers > 0) {
        return;
    }
    const char *name = g_hash_table_contains(writer->names, "result") ? "returned" : "result";
    bool may_be_status = strchr("iu", *dtype) != NULL;
    pr_writer_line(writer, writer->workload, NULL, "  returns: {name: %s, dtype: %s}%s", name,
                   dtype, may_be_status ? "  # if it can mean failure, add require" : "");
}
