#include "import/listing_measures.h"

enum { LONGEST_NAME = 40 };

pr_listing_measures pr_listing_measures_new(void) {
    return (pr_listing_measures){.all = pr_measures_new(),
                                 .by_label =
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void pr_listing_measures_clear(pr_listing_measures *measures) {
    g_ptr_array_unref(measures->all);
    g_hash_table_unref(measures->by_label);
}

/* "Compute (SM) Throughput" is compute_sm_throughput, and "hits/op" is hits_per_op. */
static char *plain_name(const char *label) {
    if (pr_measure_is_metric(label)) {
        return g_strdup(label);
    }
    GString *name = g_string_new(NULL);
    const char *joint = "";
    for (; *label && name->len < LONGEST_NAME - 6; label++) {
        if (!g_ascii_isalnum(*label)) {
            joint = *label == '/' ? "_per_" : "_";
            continue;
        }
        g_string_append(name, name->len ? joint : "");
        g_string_append_c(name, g_ascii_tolower(*label));
        joint = "";
    }
    if (!pr_measure_check_name(name->str, NULL) || pr_measure_is_built_in(name->str)) {
        g_string_prepend(name, "its_");
    }
    return g_string_free(name, FALSE);
}

static char *unused_name(const GPtrArray *measures, const char *label) {
    g_autofree char *plain = plain_name(label);
    char *name = g_strdup(plain);
    for (int nth = 2; pr_measures_find(measures, name); nth++) {
        g_free(name);
        name = g_strdup_printf("%.*s_%d", LONGEST_NAME + 4, plain, nth);
        if (!pr_measure_is_metric(name)) {
            g_strdelimit(name, ".", '_');
        }
    }
    return name;
}

const pr_measure *pr_listing_measures_get(pr_listing_measures *measures,
                                          const pr_listed_measure *wanted) {
    g_autofree char *key = g_strconcat(wanted->label, "\xFF", wanted->unit, NULL);
    pr_measure *measure = g_hash_table_lookup(measures->by_label, key);
    measures->is_full |= !measure && measures->all->len == PR_MOST_MEASURES;
    if (measure || measures->is_full) {
        return measure;
    }
    g_autofree char *name = unused_name(measures->all, wanted->label);
    measure = pr_measure_new(name);
    measure->unit = wanted->unit && *wanted->unit ? g_strdup(wanted->unit) : NULL;
    measure->better = wanted->better;
    measure->exactness = wanted->exactness;
    measure->is_charted = !wanted->is_hidden;
    if (wanted->follows_time) {
        g_free(measure->sources[0]);
        measure->sources[0] = g_strdup(PR_TIME_READING);
    }
    g_ptr_array_add(measures->all, measure);
    g_hash_table_insert(measures->by_label, g_steal_pointer(&key), measure);
    return measure;
}

void pr_listing_measures_declare(const pr_listing_measures *measures, const pr_point *point,
                                 pr_table *table) {
    const pr_readings *readings = pr_point_detail(point)->readings;
    for (size_t i = 0; i < pr_readings_count(readings); i++) {
        const char *name = pr_readings_at(readings, i)->name;
        if (pr_measures_find(table->measures, name)) {
            continue;
        }
        pr_measure *measure = pr_measure_copy(pr_measures_find(measures->all, name));
        g_ptr_array_add(table->measures, measure);
        if (!table->y_sources && g_str_equal(measure->sources[0], PR_TIME_READING)) {
            table->y_sources = g_strdupv(measure->sources);
        }
    }
}
