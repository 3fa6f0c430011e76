#include "starter/compose.h"

#include "starter/launch.h"
#include "starter/params.h"
#include "starter/settings.h"
#include <string.h>

static void write_compiled(pr_writer *writer, const pr_starter_source *source) {
    const pr_callable *callable = writer->callable;
    GString *out = writer->workload;
    bool is_kernel = callable->kind == PR_CALLABLE_KERNEL;
    if (source->is_for_gpu && !is_kernel) {
        pr_writer_line(writer, out,
                       pr_callable_takes_stream(callable) ? NULL
                                                          : "it takes no stream, but uses the GPU",
                       "  launch: host");
    }
    pr_writer_line(writer, out, NULL, "  source: %s",
                   callable->is_defined
                       ? pr_writer_keep(writer, pr_spell_text(source->link))
                       : pr_writer_blank(writer, "the file that defines %s", callable->name));
    if (source->language && callable->is_defined) {
        pr_writer_line(writer, out, "the file's ending does not tell", "  language: %s",
                       source->language);
    }
    if (callable->is_conditional) {
        pr_writer_line(writer, out, "add what makes the #if around it true", "  defines: {}");
    }
    pr_writer_line(writer, out, NULL, "  function: %s", pr_starter_template(writer));
    if (is_kernel) {
        pr_starter_kernel_launch(writer);
    } else {
        pr_starter_returns(writer);
    }
}

/* A function that takes only sizes would be taken for one that makes the callable. An x name would
 * replace the default of an argument with its name. */
static bool can_be_timed_itself(const pr_writer *writer) {
    const GArray *arguments = writer->callable->arguments;
    for (guint i = 0; i < arguments->len; i++) {
        const pr_argument *argument = pr_argument_at(arguments, i);
        if (argument->fallback && g_ptr_array_find_with_equal_func(
                                      writer->sizes->x_names, argument->name, g_str_equal, NULL)) {
            return false;
        }
    }
    return writer->sizes->buffers->len > 0;
}

static void write_python(pr_writer *writer, const pr_starter_source *source) {
    const pr_callable *callable = writer->callable;
    const char *name = pr_writer_format(writer, "%s:%s", source->link, callable->name);
    bool can_be_named = callable->kind != PR_CALLABLE_PYTHON || can_be_timed_itself(writer);
    pr_writer_line(writer, writer->workload, NULL, "  python: %s",
                   can_be_named ? pr_writer_keep(writer, pr_spell_text(name))
                                : pr_writer_blank(
                                      writer, "%s:make, once that file has 'def make(): return %s'",
                                      source->link, callable->name));
    if (callable->kind == PR_CALLABLE_TRITON) {
        pr_starter_constexprs(writer);
        pr_starter_triton_launch(writer);
    } else {
        pr_starter_maker_arguments(writer);
    }
}

/* Small enough for a first run to be quick. */
static const char *sizes_to_try(const pr_callable *callable, const pr_sizes *sizes, bool on_gpu) {
    if (sizes->arrangement == PR_MANY_SIZES) {
        return "range(3, 8)";
    }
    if (sizes->arrangement != PR_AS_VECTORS) {
        return on_gpu ? "range(7, 13)" : "range(4, 10)";
    }
    if (sizes->buffers->len == 0 && callable->kind != PR_CALLABLE_PYTHON_MAKER) {
        return "range(6)";
    }
    return on_gpu ? "range(12, 25, 2)" : "range(8, 19, 2)";
}

static void write_sweep(pr_writer *writer, bool on_gpu, GString *out) {
    const pr_sizes *sizes = writer->sizes;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < sizes->x_names->len; i++) {
        g_string_append_printf(names, "%s%s", i ? ", " : "", (char *)sizes->x_names->pdata[i]);
    }
    pr_writer_line(writer, out, sizes->arguments->len ? "the arguments that are sizes" : NULL,
                   "x_names: [%s]", names->str);
    if (sizes->arrangement == PR_NO_SIZES) {
        pr_writer_line(writer, out, "no argument looks like a size", "x_vals: [1]");
        return;
    }
    pr_writer_line(writer, out,
                   sizes->x_names->len > 1 ? "each x name gets the same size" : "sizes",
                   "x_vals: \"[2**i for i in %s]\"", sizes_to_try(writer->callable, sizes, on_gpu));
    pr_writer_line(writer, out, NULL, "x_log: true");
}

char *pr_starter_compose(const pr_callable *callable, const pr_starter_source *source,
                         unsigned *guesses, unsigned *blanks) {
    g_auto(pr_sizes) sizes = pr_sizes_guess(callable);
    g_auto(pr_writer) writer = pr_writer_new(callable, &sizes);
    if (callable->kind >= PR_CALLABLE_TRITON) {
        write_python(&writer, source);
    } else {
        write_compiled(&writer, source);
    }
    pr_starter_params(&writer);

    GString *out = g_string_new(
        "# A draft, made from a signature. Check each line marked GUESS against the code: a wrong\n"
        "# shape, grid or data gives a figure that looks right. Then take -draft off the name.\n");
    const char *colon = strrchr(callable->name, ':');
    const char *title = pr_writer_format(&writer, "%s-draft", colon ? colon + 1 : callable->name);
    pr_writer_line(&writer, out, NULL, "plot_name: %s",
                   pr_writer_keep(&writer, pr_spell_text(title)));
    write_sweep(&writer, source->is_for_gpu || callable->kind == PR_CALLABLE_TRITON, out);
    if (callable->uses_numpy) {
        pr_writer_line(&writer, out, "the file uses NumPy", "device: cpu");
    }
    g_string_append_printf(out, "%s%sworkload:\n%s", writer.args->len ? "args:\n" : "",
                           writer.args->str, writer.workload->str);
    *guesses = writer.guesses;
    *blanks = writer.blanks;
    return g_string_free(out, FALSE);
}
