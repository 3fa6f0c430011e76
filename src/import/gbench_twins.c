#include "import/gbench_twins.h"

#include "import/listing.h"
#include <math.h>
#include <string.h>

typedef struct {
    GHashTable *counts;  /* by name: its runs */
    bool is_even;        /* every name has as many runs, as when several files were joined */
    GHashTable *numbers; /* by name and place among the benchmarks: which of that name it is */
    GHashTable *twins;   /* by name: how many benchmarks have it so far */
} census;

static guint count_in(GHashTable *table, const char *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
}

static guint count_up(GHashTable *table, const char *key) {
    guint count = count_in(table, key) + 1;
    g_hash_table_insert(table, (char *)key, GUINT_TO_POINTER(count));
    return count;
}

static const char *run_name(const json_t *run) {
    const char *name = pr_json_text(run, "name");
    const char *own = pr_json_text(run, "run_name");
    return own && g_str_has_prefix(name, own) ? own : name;
}

static bool has_statistics(const census *seen, const char *name) {
    g_autofree char *mean = g_strconcat(name, "_mean", NULL);
    return count_in(seen->counts, mean) > 0;
}

/* A file that does not number its benchmarks shows repetitions by the statistics that follow them.
 */
static bool is_surely_twin(const census *seen, const json_t *run) {
    const char *name = pr_json_text(run, "name");
    const char *suffix = strrchr(name, '_');
    g_autofree char *base = g_strndup(name, suffix ? (size_t)(suffix - name) : 0);
    return !seen->is_even && !(pr_json_number(run, "repetitions") > 1) &&
           !(pr_json_number(run, "repetition_index") > 0) && !strstr(name, "/repeats:") &&
           !pr_json_text(run, "error_message") && !has_statistics(seen, name) &&
           !has_statistics(seen, base);
}

static guint number_of(census *seen, const json_t *run) {
    const char *name = pr_json_text(run, "name");
    if (g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS")) {
        return 1;
    }
    double family = pr_json_number(run, "family_index");
    if (isnan(family)) {
        return is_surely_twin(seen, run) ? count_up(seen->twins, run_name(run)) : 1;
    }
    char *key = g_strdup_printf("%g %g %s", family,
                                pr_json_number(run, "per_family_instance_index"), run_name(run));
    guint number = count_in(seen->numbers, key);
    number = number ? number : count_up(seen->twins, run_name(run));
    g_hash_table_insert(seen->numbers, key, GUINT_TO_POINTER(number));
    return number;
}

static json_t *renamed(json_t *run, guint number) {
    const char *name = pr_json_text(run, "name");
    int family = (int)strcspn(run_name(run), "/");
    g_autofree char *numbered = g_strdup_printf("%.*s #%u%s", family, name, number, name + family);
    json_t *copy = json_copy(run);
    json_object_set_new(copy, "name", json_string(numbered));
    return copy;
}

json_t *pr_gbench_number_twins(const json_t *runs, const pr_input_file *input) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) twins = g_hash_table_new(g_str_hash, g_str_equal);
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        size_t count = count_up(counts, pr_json_text(json_array_get(runs, i), "name"));
        most = MAX(most, count);
    }
    census seen = {counts, most * g_hash_table_size(counts) == json_array_size(runs), numbers,
                   twins};
    json_t *apart = json_array();
    bool any = false;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        guint number = most > 1 ? number_of(&seen, run) : 1;
        json_array_append_new(apart, number > 1 ? renamed(run, number) : json_incref(run));
        any |= number > 1;
    }
    if (any) {
        pr_input_file_note(input, "%s", PR_NUMBERED_NOTE);
    }
    return apart;
}
