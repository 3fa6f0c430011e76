#include "roles/axes.h"

#include <string.h>

/* Ends the key of an axis whose unit another may have too. */
#define APART " apart"

static void free_axis(void *data) {
    pr_shared_axis *axis = data;
    g_ptr_array_unref(axis->columns);
    g_strfreev(axis->line_names);
    g_free(axis->suffix);
    g_free(axis->ylabel);
    g_free(axis);
}

static const pr_heading *heading_at(const GPtrArray *columns, guint index) {
    return &((const pr_sheet_column *)columns->pdata[index])->heading;
}

/* The label that every column has, or NULL. */
static const char *shared_label(const GPtrArray *columns) {
    const char *label = heading_at(columns, 0)->label;
    for (guint i = 1; i < columns->len; i++) {
        if (g_strcmp0(heading_at(columns, i)->label, label) != 0) {
            return NULL;
        }
    }
    return label;
}

/* What is known of all the measures together. */
typedef struct {
    bool has_one_label;
    bool has_column_per_quantity; /* one is named "time" or "tflops", and no more */
    bool has_average;             /* of the calls, under no line's name */
    GHashTable *names;            /* of the measures and their lines */
    GHashTable *word_counts;      /* first and last words of the measures that name no quantity */
} context;

static void count_word(GHashTable *counts, const char *word) {
    g_hash_table_insert(counts, g_strdup(word),
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, word)) + 1));
}

static void take_in(context *all, const pr_heading *heading) {
    pr_quantity_kind kind = heading->quantity.kind;
    all->has_column_per_quantity |=
        (kind == PR_NAMES_TIME || kind == PR_NAMES_RATE) && !*heading->whose;
    all->has_average |= kind == PR_NAMES_TIME && !*heading->whose &&
                        (heading->statistic == PR_OF_MEAN || heading->statistic == PR_OF_MEDIAN);
    g_hash_table_add(all->names, heading->whose);
    pr_words words = pr_words_of(heading->subject);
    if (!kind) {
        count_word(all->word_counts, pr_words_at(&words, 0));
    }
    if (!kind && words.count > 1) {
        count_word(all->word_counts, pr_words_last(&words));
    }
}

/* "asm/ck" beside "asm" and "ck". */
static bool is_ratio_of_others(const context *all, const pr_heading *heading) {
    g_auto(GStrv) halves = g_strsplit(heading->subject, " per ", 3);
    return g_strv_length(halves) == 2 && g_hash_table_contains(all->names, halves[0]) &&
           g_hash_table_contains(all->names, halves[1]);
}

/* The time of all the calls is no rival of their average. Under Triton's one label, `sum` and
 * `mean` are the functions that were timed. */
static bool is_total(const context *all, const pr_heading *heading) {
    pr_words words = pr_words_of(heading->subject);
    return all->has_average && !heading->statistic &&
           pr_words_find(&words, all->has_one_label ? "total" : "total sum") >= 0;
}

/* The same text for the columns of one axis; empty for those that are lines and no more. */
static char *key_of(const context *all, const pr_heading *heading) {
    const pr_named_quantity *quantity = &heading->quantity;
    if (all->has_one_label && !is_total(all, heading)) {
        return g_strdup("");
    }
    if (heading->unit) {
        const pr_unit *unit = pr_unit_find(heading->unit);
        bool is_apart = (quantity->kind == PR_NAMES_DERIVED && unit) || is_total(all, heading);
        return g_strconcat(unit ? unit->name : heading->unit, is_apart ? APART : "", NULL);
    }
    if (quantity->kind) {
        return is_total(all, heading) ? g_strdup(heading->header) : g_strdup(quantity->key);
    }

    if (!all->has_column_per_quantity) {
        return g_strdup("");
    }
    pr_words words = pr_words_of(heading->subject);
    const char *ends[] = {pr_words_last(&words), pr_words_at(&words, 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        if (GPOINTER_TO_UINT(g_hash_table_lookup(all->word_counts, ends[i])) > 1) {
            return g_strdup(ends[i]);
        }
    }
    return g_strdup(heading->header);
}

/* Each axis has its key as its suffix for now. */
static GPtrArray *gather(const GPtrArray *measures, bool is_each_alone) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *label = shared_label(measures);
    context all = {.has_one_label = label && *label, .names = names, .word_counts = counts};
    for (guint i = 0; i < measures->len; i++) {
        take_in(&all, heading_at(measures, i));
        bool is_other_unit =
            g_strcmp0(heading_at(measures, i)->unit, heading_at(measures, 0)->unit);
        all.has_one_label &= !is_other_unit;
    }
    for (guint i = 0; !all.has_one_label && i < measures->len; i++) {
        pr_heading *heading = &((pr_sheet_column *)measures->pdata[i])->heading;
        if (!heading->quantity.kind && is_ratio_of_others(&all, heading)) {
            heading->quantity = (pr_named_quantity){PR_NAMES_DERIVED, .key = "ratio"};
        }
    }
    GPtrArray *axes = g_ptr_array_new_with_free_func(free_axis);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < measures->len; i++) {
        const pr_heading *heading = heading_at(measures, i);
        g_autofree char *key = is_each_alone ? g_strdup(heading->header) : key_of(&all, heading);
        pr_shared_axis *axis = g_hash_table_lookup(by_key, key);
        if (!axis) {
            axis = g_new0(pr_shared_axis, 1);
            *axis = (pr_shared_axis){g_ptr_array_new(), .suffix = g_steal_pointer(&key)};
            g_hash_table_insert(by_key, axis->suffix, axis);
            g_ptr_array_add(axes, axis);
        }
        g_ptr_array_add(axis->columns, measures->pdata[i]);
    }
    return axes;
}

static bool is_simple(const pr_roles *roles, const GPtrArray *axes) {
    guint bare = 0;
    for (guint i = 0; i < axes->len; i++) {
        bare += !heading_at(((const pr_shared_axis *)axes->pdata[i])->columns, 0)->unit;
    }
    bool simple = bare <= 1;
    for (guint i = 0; i < roles->columns->len; i++) {
        const pr_sheet_column *column = pr_roles_column(roles, i);
        simple &= column->role != PR_ROLE_LINE && column->role != PR_ROLE_CHART;
        simple &= column->role != PR_ROLE_ROW_NUMBER || !*column->heading.header;
        simple &= column->role != PR_ROLE_X || !column->is_trailing;
        simple &= !column->deviation;
        simple &= column->role != PR_ROLE_MEASURE || column->cells.deviations == 0;
    }
    return simple;
}

/* True if every column is its line's name and then the quantity, as "ck us" is. */
static bool has_short_names(const GPtrArray *columns) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < columns->len; i++) {
        char *line = heading_at(columns, i)->line;
        if (!line || !*line || !g_hash_table_add(seen, line)) {
            return false;
        }
    }
    return columns->len > 1;
}

/* True if the lines of this axis are those of another too. */
static bool recurs(const GPtrArray *columns, GHashTable *line_counts) {
    return has_short_names(columns) &&
           GPOINTER_TO_UINT(g_hash_table_lookup(line_counts, heading_at(columns, 0)->line)) > 1;
}

/* An error that has a sign is best near zero, and not at its lowest. */
static bool has_signed_error(const GPtrArray *columns) {
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        pr_words words = pr_words_of(column->heading.header);
        if (column->cells.negatives > 0 && column->heading.quantity.kind == PR_NAMES_OTHER &&
            pr_words_find(&words, "err error errors") >= 0) {
            return true;
        }
    }
    return false;
}

static pr_better direction_of(const GPtrArray *columns) {
    if (has_signed_error(columns)) {
        return PR_BETTER_UNKNOWN;
    }
    const char *label = shared_label(columns);
    pr_better first = heading_at(columns, 0)->quantity.better;
    for (guint i = 1; i < columns->len; i++) {
        if (heading_at(columns, i)->quantity.better != first) {
            return label ? pr_better_by_name(label) : PR_BETTER_UNKNOWN;
        }
    }
    return first;
}

/* The brackets of "Perplexity (wiki)" are part of its name. Those that the edges of a band repeat
 * hold Triton's y label. */
static bool ends_in_remark(const pr_sheet_column *column) {
    const char *label = column->heading.label;
    bool is_repeated = column->lower && g_strcmp0(column->lower->heading.label, label) == 0;
    return !is_repeated && g_strcmp0(label, column->heading.unit) != 0;
}

static void name_lines(pr_shared_axis *axis, bool is_simple, bool is_shortened) {
    const pr_heading *first = heading_at(axis->columns, 0);
    bool is_remark =
        !is_simple && axis->columns->len == 1 && ends_in_remark(axis->columns->pdata[0]);
    const char *label = is_remark ? NULL : shared_label(axis->columns);
    axis->line_names = g_new0(char *, axis->columns->len + 1);
    for (guint i = 0; i < axis->columns->len; i++) {
        const pr_heading *heading = heading_at(axis->columns, i);
        const char *name = label ? heading->name : is_shortened ? heading->line : heading->header;
        axis->line_names[i] = g_strdup(name);
    }
    bool is_named = !is_simple && first->quantity.kind && axis->columns->len > 1;
    const char *ylabel = label && *label ? label : first->unit;
    axis->ylabel = g_strdup(!ylabel && is_named ? axis->suffix : ylabel);
}

/* Where a column names the lines, the measure's own name labels the axis. */
static void name_long(const pr_roles *roles, pr_shared_axis *axis) {
    const pr_heading *heading = heading_at(axis->columns, 0);
    const char *suffix = ((const pr_sheet_column *)axis->columns->pdata[0])->cells.suffix;
    const pr_unit *unit = pr_unit_find(heading->header);
    axis->line_names = g_strdupv((char *[]){(char *)heading->header, NULL});
    if (*suffix && heading->unit && !unit) {
        axis->ylabel = g_strdup_printf("%s (%s)", heading->header, heading->unit);
    } else if (unit ? pr_unit_better(unit) == heading->quantity.better || heading->unit
                    : !roles->input->options->value) {
        axis->ylabel = g_strdup(heading->header);
    }
}

static void name_chart(pr_shared_axis *axis, const pr_roles *roles, guint axis_count) {
    const pr_heading *first = heading_at(axis->columns, 0);
    g_autofree char *key = g_steal_pointer(&axis->suffix);
    if (axis_count == 1 ||
        (!first->unit && (roles->is_simple || (!*key && axis->columns->len > 1)))) {
        return;
    }
    bool is_apart = first->unit && g_str_has_suffix(key, APART);
    if (pr_roles_first(roles, PR_ROLE_LINE) || is_apart ||
        (!first->unit && axis->columns->len == 1)) {
        axis->suffix = g_strdup(first->header);
    } else {
        axis->suffix = g_strdup(first->unit ? first->unit : key);
    }
}

static bool is_result(const pr_shared_axis *axis) {
    pr_quantity_kind kind = heading_at(axis->columns, 0)->quantity.kind;
    return kind == PR_NAMES_TIME || kind == PR_NAMES_RATE;
}

/* A reading of the machine, or where each column is a quantity, a count such as `instances`. Any
 * other figure with no direction may be the one that matters. */
static bool describes_run(const pr_sheet_column *column, bool has_column_per_quantity) {
    pr_words words = pr_words_of(column->heading.header);
    if (pr_words_find(&words, "temp temperature clock mhz ghz freq frequency fan power watts util "
                              "utilization utilisation occupancy ipc intensity") >= 0) {
        return true;
    }
    bool is_count = has_column_per_quantity || column->heading.hint == PR_HINT_OUTCOME;
    return is_count && !column->heading.quantity.kind && pr_column_is_whole(column);
}

/* Beside a time or a rate, a speed-up only repeats it, and a temperature is no result. */
static void find_asides(GPtrArray *axes) {
    bool has_result = false;
    bool has_column_per_quantity = false;
    for (guint i = 0; i < axes->len; i++) {
        const pr_shared_axis *axis = axes->pdata[i];
        const pr_heading *heading = heading_at(axis->columns, 0);
        has_result |= is_result(axis) || (!heading->quantity.kind && axis->columns->len > 1);
        has_column_per_quantity |= is_result(axis) && !*heading->whose;
    }
    for (guint i = 0; has_result && axes->len > 1 && i < axes->len; i++) {
        pr_shared_axis *axis = axes->pdata[i];
        axis->is_aside = true;
        for (guint k = 0; k < axis->columns->len; k++) {
            const pr_sheet_column *column = axis->columns->pdata[k];
            bool is_derived = column->heading.quantity.kind == PR_NAMES_DERIVED;
            bool is_reading =
                !axis->better && !is_result(axis) && describes_run(column, has_column_per_quantity);
            axis->is_aside &= !column->is_given && (is_derived || is_reading);
        }
    }
}

static int rank_of(const pr_shared_axis *axis) {
    return axis->is_aside ? 2 : !is_result(axis) && heading_at(axis->columns, 0)->quantity.kind;
}

static int results_first(const void *a, const void *b) {
    return rank_of(*(pr_shared_axis *const *)a) - rank_of(*(pr_shared_axis *const *)b);
}

GPtrArray *pr_roles_share_axes(pr_roles *roles) {
    g_autoptr(GPtrArray) measures = pr_roles_all(roles, PR_ROLE_MEASURE);
    bool has_line = pr_roles_first(roles, PR_ROLE_LINE) != NULL;
    bool is_long = has_line || (roles->input->options->value && measures->len == 1);
    GPtrArray *axes = gather(measures, has_line);
    roles->is_simple = is_simple(roles, axes);
    g_autoptr(GHashTable) line_counts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < measures->len; i++) {
        count_word(line_counts, heading_at(measures, i)->line ? heading_at(measures, i)->line : "");
    }
    for (guint i = 0; i < axes->len; i++) {
        pr_shared_axis *axis = axes->pdata[i];
        axis->better = direction_of(axis->columns);
        if (is_long) {
            name_long(roles, axis);
        } else {
            name_lines(axis, roles->is_simple,
                       !roles->is_simple && recurs(axis->columns, line_counts));
        }
        name_chart(axis, roles, axes->len);
    }
    find_asides(axes);
    if (!roles->is_simple) {
        g_ptr_array_sort(axes, results_first);
    }
    return axes;
}
