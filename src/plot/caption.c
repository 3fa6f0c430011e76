#include "plot/caption.h"

#include "base/number.h"
#include "plot/numeral.h"
#include <inttypes.h>
#include <math.h>

void pr_append_item(GString *out, const char *separator, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_string_append(out, out->len ? separator : "");
    g_string_append_vprintf(out, format, args);
    va_end(args);
}

char *pr_caption_value(const pr_value *value) {
    int64_t whole = 0;
    if (value->kind == PR_FLOAT && pr_number_to_int(value->real, &whole)) {
        return g_strdup_printf("%" PRId64, whole);
    }
    if (value->kind == PR_FLOAT) {
        /* Fifteen digits hide the residue of arithmetic, as in 0.30000000000000004. */
        char digits[PR_NUMBER_SIZE];
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", value->real));
    }
    return pr_value_format(value);
}

bool pr_x_varies(const pr_table *table, size_t column) {
    for (size_t row = 1; row < table->row_count; row++) {
        if (!pr_value_equal(pr_table_x(table, row)[column], pr_table_x(table, 0)[column])) {
            return true;
        }
    }
    return false;
}

bool pr_x_is_fixed(const pr_table *table, size_t column) {
    if (table->x_count == 1 || pr_x_varies(table, column)) {
        return false;
    }
    for (size_t other = 0; other < table->x_count; other++) {
        if (other != column && pr_x_varies(table, other)) {
            return true;
        }
    }
    return false;
}

static void append_argument(GString *out, const char *name, const pr_value *value) {
    g_autofree char *text = pr_caption_value(value);
    if (*text) {
        pr_append_item(out, ", ", "%s=%s", name, text);
    }
}

char *pr_caption_row(const pr_table *table, size_t row) {
    GString *out = g_string_new(NULL);
    for (size_t column = 0; column < table->x_count; column++) {
        if (!pr_x_is_fixed(table, column)) {
            append_argument(out, table->x_names[column], pr_table_x(table, row)[column]);
        }
    }
    return g_string_free(out, FALSE);
}

char *pr_caption_context(const pr_table *table) {
    g_autoptr(GString) fixed = g_string_new(NULL);
    for (size_t column = 0; column < table->x_count; column++) {
        if (pr_x_is_fixed(table, column)) {
            append_argument(fixed, table->x_names[column], pr_table_x(table, 0)[column]);
        }
    }
    for (size_t i = 0; i < table->args->count; i++) {
        append_argument(fixed, table->args->entries[i].name, table->args->entries[i].value);
    }
    const char *parts[] = {pr_table_device(table), table->label, fixed->str};
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i] && *parts[i]) {
            pr_append_item(out, " · ", "%s", parts[i]);
        }
    }
    return g_string_free(out, FALSE);
}

char *pr_caption_metric(const pr_table *table) {
    GString *out = g_string_new(table->ylabel);
    if (table->better != PR_BETTER_UNKNOWN) {
        pr_append_item(out, ", ", "%s is better", pr_better_name(table->better));
    }
    return g_string_free(out, FALSE);
}

static const pr_value *timing_of(const pr_table *table, size_t line, const char *key) {
    const pr_value *own = pr_map_get(table->lines[line].timing, key);
    return own ? own : pr_map_get(table->timing, key);
}

/* The names of the lines whose setting is that of `line`; NULL if an earlier line has it too. */
static char *lines_sharing(const pr_table *table, size_t line, const char *key) {
    const pr_value *value = timing_of(table, line, key);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t other = 0; other < table->line_count; other++) {
        const pr_value *theirs = timing_of(table, other, key);
        if (theirs && pr_value_equal(value, theirs)) {
            if (other < line) {
                return NULL;
            }
            pr_append_item(names, "; ", "%s", table->lines[other].name);
        }
    }
    return g_strdup(names->str);
}

char *pr_caption_timing(const pr_table *table, const char *key) {
    const pr_value *last = NULL;
    size_t distinct = 0;
    bool for_all = true;
    GString *out = g_string_new(NULL);
    for (size_t line = 0; line < table->line_count; line++) {
        const pr_value *value = timing_of(table, line, key);
        g_autofree char *names = value ? lines_sharing(table, line, key) : NULL;
        if (names) {
            g_autofree char *text = pr_value_format(value);
            pr_append_item(out, ", ", "%s (%s)", text, names);
            last = value;
            distinct++;
        }
        for_all &= value != NULL;
    }
    if (distinct == 1 && for_all) {
        pr_value_append(g_string_truncate(out, 0), last);
    }
    return g_string_free(out, FALSE);
}

static bool was_timed(const pr_table *table) {
    for (size_t i = 0; i < table->row_count * table->line_count; i++) {
        if (table->points[i].detail && !isnan(table->points[i].detail->seconds)) {
            return true;
        }
    }
    return false;
}

static void append_band(GString *out, const pr_table *table, const char *word) {
    double low = NAN;
    double high = NAN;
    pr_table_band_quantiles(table, &low, &high);
    if (isnan(low)) {
        const char *meaning = pr_map_text(table->timing, "band");
        pr_append_item(out, " · ", "%s: %s", word, meaning ? meaning : "low to high, as given");
    } else if (low == 0 && high == 1) {
        pr_append_item(out, " · ", "%s: min to max", word);
    } else {
        pr_append_item(out, " · ", "%s: p%s to p%s%s", word, pr_numeral_short(low * 100, 4).text,
                       pr_numeral_short(high * 100, 4).text,
                       fabs(low + high - 1) > 1e-9 && was_timed(table) ? " time" : "");
    }
}

static void append_timing(GString *out, const pr_table *table, const char *key, const char *word) {
    g_autofree char *text = pr_caption_timing(table, key);
    if (*text) {
        pr_append_item(out, " · ", "%s: %s", word, text);
    }
}

char *pr_caption_method(const pr_table *table, const char *line_word, const char *band_word) {
    GString *out = g_string_new(NULL);
    append_timing(out, table, "statistic", line_word);
    /* A statistic is of times, so on a rate's chart "min" alone would read as the worst call. */
    if (out->len && !g_str_has_suffix(out->str, "median") && was_timed(table)) {
        g_string_append(out, " time");
    }
    for (size_t line = 0; band_word && line < table->line_count; line++) {
        if (pr_table_has_band(table, line)) {
            append_band(out, table, band_word);
            break;
        }
    }
    append_timing(out, table, "timer", "Timer");
    append_timing(out, table, "cache", "Cache");
    return g_string_free(out, FALSE);
}
