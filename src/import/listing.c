#include "import/listing.h"

#include "import/params.h"
#include "results/convert.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

enum { MOST_PARAMS = 64 };

struct pr_listing {
    pr_input_file *input;
    pr_listing_rules rules;
    pr_table *model;
    GArray *results; /* pr_listed, whose text is in `words` */
    GStringChunk *words;
    pr_params *params;
    pr_listing_measures measures;
};

static void clear_result(void *data) {
    pr_listed *result = data;
    pr_map_free((pr_map *)result->params);
    pr_point_clear(&result->point);
}

bool pr_check_result_count(size_t count, const pr_input_file *input, GError **error) {
    return count <= PR_MOST_RESULTS ||
           pr_fail_at(error, pr_input_file_at(input, 0),
                      "it passes the limit of %d results; split the file", PR_MOST_RESULTS);
}

pr_listing *pr_listing_new(pr_input_file *input, pr_listing_rules rules) {
    const char *const one_name[] = {"", NULL};
    pr_listing *listing = g_new(pr_listing, 1);
    *listing = (pr_listing){.input = input,
                            .rules = rules,
                            .model = pr_table_new("", one_name, one_name),
                            .results = g_array_new(FALSE, FALSE, sizeof(pr_listed)),
                            .words = g_string_chunk_new(4096),
                            .params = pr_params_new(),
                            .measures = pr_listing_measures_new()};
    g_array_set_clear_func(listing->results, clear_result);
    return listing;
}

void pr_listing_free(pr_listing *listing) {
    pr_table_free(listing->model);
    g_array_unref(listing->results);
    g_string_chunk_free(listing->words);
    pr_params_free(listing->params);
    pr_listing_measures_clear(&listing->measures);
    g_free(listing);
}

pr_table *pr_listing_model(pr_listing *listing) {
    return listing->model;
}

pr_listed_unit pr_listed_time_unit(const char *name) {
    const pr_unit *unit = pr_unit_find(name);
    return unit && unit->quantity == PR_TIME
               ? (pr_listed_unit){unit->name, unit->scale, PR_BETTER_LOWER}
               : (pr_listed_unit){0};
}

void pr_listed_set_param(pr_map *params, const char *key, const char *value) {
    if (params->count < MOST_PARAMS) {
        pr_map_set(params, key, pr_value_text(value));
    }
}

static const char *keep(pr_listing *listing, const char *text) {
    return g_string_chunk_insert_const(listing->words, text ? text : "");
}

void pr_listing_add(pr_listing *listing, const pr_listed *result) {
    pr_listed copy = *result;
    if (listing->results->len > PR_MOST_RESULTS) {
        pr_point_clear(&copy.point);
        return;
    }
    copy.group = keep(listing, result->group);
    copy.scope = keep(listing, result->scope);
    copy.name = keep(listing, result->name);
    copy.quantity = keep(listing, result->quantity);
    copy.unit.name = keep(listing, result->unit.name);
    copy.params = result->params ? pr_map_copy(result->params) : pr_map_new();
    g_array_append_val(listing->results, copy);
    for (size_t i = 0; i < copy.params->count; i++) {
        const pr_entry *param = &copy.params->entries[i];
        pr_params_record(listing->params, copy.group, param->name, param->value->text);
    }
}

void pr_listing_add_reading(pr_listing *listing, pr_point *point, const pr_listed_measure *measure,
                            double value, double error) {
    if (point->status != PR_OK || !isfinite(value)) {
        return;
    }
    const pr_measure *known = pr_listing_measures_get(&listing->measures, measure);
    if (known && !pr_readings_find(pr_point_detail(point)->readings, known->name)) {
        pr_point banded = pr_pivot_mean_point(value, error);
        pr_reading reading = pr_reading_of(known->name, value);
        reading.low = banded.y_min;
        reading.high = banded.y_max;
        pr_readings_add(&pr_point_edit(point)->readings, reading);
    }
}

/* Where a result goes. */
typedef struct {
    GString *chart;
    GString *label; /* its line, or without an x of numbers its row */
    pr_map *x;
} place;

static void clear_place(place *at) {
    g_string_free(at->chart, TRUE);
    g_string_free(at->label, TRUE);
    pr_map_free(at->x);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(place, clear_place)

static void append_part(GString *text, const char *joint, const char *part) {
    g_string_append(g_string_append(text, text->len && *part ? joint : ""), part);
}

/* "true" and "8" say nothing without their key. */
static void append_param(GString *label, const pr_entry *param) {
    const char *value = param->value->text;
    bool needs_key = !*value || pr_starts_as_number(value) ||
                     g_ascii_strcasecmp(value, "true") == 0 ||
                     g_ascii_strcasecmp(value, "false") == 0;
    g_autofree char *both = g_strconcat(param->name, "=", value, NULL);
    append_part(label, "/", needs_key ? both : value);
}

static place place_of(const pr_listing *listing, const pr_listed *result) {
    place at = {g_string_new(result->group), g_string_new(NULL), pr_map_new()};
    for (size_t i = 0; i < result->params->count; i++) {
        const pr_entry *param = &result->params->entries[i];
        if (pr_params_is_x(listing->params, result->group, param->name)) {
            pr_map_set(
                at.x, param->name,
                pr_params_x(listing->params, result->group, param->name, param->value->text));
        } else {
            append_param(at.label, param);
        }
    }
    if (at.x->count && at.label->len) {
        append_part(at.chart, ".", result->name);
    } else {
        g_string_prepend(at.label, at.label->len ? "/" : "");
        g_string_prepend(at.label, result->name);
    }
    g_string_append(at.chart, at.chart->len ? "" : "benchmarks");
    g_string_append(at.label, at.label->len ? "" : "benchmark");
    for (size_t i = 0; i < at.x->count; i++) {
        append_part(at.chart, i ? "-" : "-by-", at.x->entries[i].name);
    }
    append_part(at.chart, "-", result->quantity);
    return at;
}

typedef struct {
    pr_pivot *pivot;
    GHashTable *units;   /* by chart: its first result */
    GHashTable *takers;  /* by place: how many different results came to it */
    GHashTable *numbers; /* by result: which of those it is */
    GHashTable *headings;
    bool has_numbered;
} filling;

/* Results that differ may come to one place, and only repetitions may share it. */
static void number_label(const pr_listing *listing, const pr_listed *result, filling *to,
                         place *at) {
    g_autofree char *x = pr_map_format(at->x);
    g_autofree char *params = pr_map_format(result->params);
    char *key = g_strjoin("\xFF", result->scope, at->chart->str, at->label->str, x, NULL);
    char *identity = g_strjoin("\xFF", key, result->name, params, NULL);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(to->takers, key));
    guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(to->numbers, identity));
    nth = nth && listing->rules.has_repetitions ? nth : ++count;
    g_hash_table_insert(to->takers, key, GUINT_TO_POINTER(count));
    g_hash_table_insert(to->numbers, identity, GUINT_TO_POINTER(nth));
    if (nth > 1) {
        g_string_append_printf(at->label, " #%u", nth);
        to->has_numbered = true;
    }
}

static void fill_heading(pr_table *heading, const pr_table *model, const pr_listed *result) {
    heading->xlabel = g_strdup(model->xlabel);
    heading->date = g_strdup(model->date);
    heading->ylabel = *result->unit.name ? g_strdup(result->unit.name) : NULL;
    heading->better = result->unit.better;
    pr_map_update(heading->args, model->args);
    pr_map_update(heading->machine, model->machine);
    pr_map_update(heading->device, model->device);
    pr_map_update(heading->timing, model->timing);
}

static void place_result(const pr_listing *listing, pr_listed *result, filling *to) {
    g_auto(place) at = place_of(listing, result);
    number_label(listing, result, to, &at);
    const char *line = at.label->str;
    if (at.x->count == 0) {
        const char *x_name = listing->rules.x_name;
        pr_map_set(at.x, x_name ? x_name : "benchmark", pr_value_text(at.label->str));
        line = *result->quantity && !listing->rules.has_plain_line ? result->quantity : "measured";
    }
    pr_table *heading = NULL;
    pr_pivot_chart *chart = pr_pivot_chart_at(to->pivot, at.chart->str, at.x,
                                              (const char *[]){result->scope, NULL}, &heading);
    if (heading) {
        fill_heading(heading, listing->model, result);
        g_hash_table_insert(to->units, chart, result);
        g_hash_table_insert(to->headings, chart, heading);
    }
    const pr_listed *first = g_hash_table_lookup(to->units, chart);
    double factor = result->unit.scale / first->unit.scale;
    pr_point_scale(&result->point, factor);
    pr_listing_measures_declare(&listing->measures, &result->point,
                                g_hash_table_lookup(to->headings, chart));
    if (result->point.status == PR_OK) {
        pr_pivot_add_step(chart, line, result->step * factor);
    }
    pr_pivot_add_at(chart, line, at.x, result->point);
    result->point = pr_point_empty(PR_PENDING);
}

static bool reads_well(const pr_table *table) {
    double largest = 0;
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        largest = fmax(largest, table->points[i].y);
    }
    return largest >= 1 && largest < 1e5;
}

bool pr_listing_finish(pr_listing *listing, GError **error) {
    pr_input_file *input = listing->input;
    if (!pr_check_result_count(listing->results->len, input, error)) {
        return false;
    }
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) headings = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) takers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    filling to = {pivot, units, takers, numbers, headings, false};
    for (guint i = 0; i < listing->results->len; i++) {
        place_result(listing, &g_array_index(listing->results, pr_listed, i), &to);
        if (g_hash_table_size(headings) > PR_MOST_LISTED_CHARTS) {
            return pr_fail_at(error, pr_input_file_at(input, 0),
                              "it passes the limit of %d charts; split the file",
                              PR_MOST_LISTED_CHARTS);
        }
    }
    if (!pr_pivot_finish(pivot, input, true, error)) {
        return false;
    }
    for (guint i = 0; i < input->tables->len; i++) {
        pr_table *table = input->tables->pdata[i];
        const pr_unit *unit = pr_unit_find(table->ylabel);
        if (unit && unit->quantity == PR_TIME) {
            pr_pivot_set_time_unit(table, unit,
                                   listing->rules.chooses_unit && !reads_well(table) ? NULL : unit);
        }
    }
    if (to.has_numbered) {
        pr_input_file_note(input, "%s", PR_NUMBERED_NOTE);
    }
    if (listing->measures.is_full) {
        pr_input_file_note(input, "kept the first %d of its metrics", PR_MOST_MEASURES);
    }
    return true;
}
