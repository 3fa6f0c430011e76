#include "diff/unit_words.h"

#include <math.h>
#include <string.h>

static const char breaks[] = " _-()[]";

char *pr_line_bare_name(const char *name) {
    const char *open = strrchr(name, '(');
    bool has_unit = open && open > name && g_str_has_suffix(name, ")") && pr_unit_in_name(open);
    return g_strchomp(has_unit ? g_strndup(name, (gsize)(open - name)) : g_strdup(name));
}

/* "Decoding (tokens/s)" and "tokens/s" name one unit. */
static char *unit_text(const char *label) {
    const char *open = strrchr(label, '(');
    return open && g_str_has_suffix(label, ")") ? g_strndup(open + 1, strlen(open) - 2)
                                                : g_strdup(label);
}

static double simple_factor(const char *from, const char *to) {
    const pr_unit *first = pr_unit_find(from);
    const pr_unit *second = pr_unit_find(to);
    if (first && second && first->quantity == second->quantity) {
        return first->scale / second->scale;
    }
    return g_str_equal(from, to) ? 1 : NAN;
}

double pr_label_factor(const char *from, const char *to) {
    double factor = simple_factor(from, to);
    if (!isnan(factor)) {
        return factor;
    }
    g_autofree char *first = unit_text(from);
    g_autofree char *second = unit_text(to);
    if (g_str_equal(first, to) || g_str_equal(from, second)) {
        return 1;
    }
    g_auto(GStrv) ours = g_strsplit(first, "/", 2);
    g_auto(GStrv) theirs = g_strsplit(second, "/", 2);
    if (g_strv_length(ours) != 2 || g_strv_length(theirs) != 2) {
        return NAN;
    }
    return simple_factor(ours[0], theirs[0]) / simple_factor(ours[1], theirs[1]);
}

/* The same for all the labels that can be converted to one another. */
static char *quantity_of(const char *label) {
    const pr_unit *unit = pr_unit_find(label);
    if (unit) {
        return g_strdup_printf("%d", (int)unit->quantity);
    }
    g_autofree char *text = unit_text(label);
    char *slash = strchr(text, '/');
    if (!slash) {
        return g_steal_pointer(&text);
    }
    *slash = '\0';
    const pr_unit *above = pr_unit_find(text);
    const pr_unit *below = pr_unit_find(slash + 1);
    return g_strdup_printf("%s%d/%s%d", above ? "" : text, above ? (int)above->quantity : 0,
                           below ? "" : slash + 1, below ? (int)below->quantity : 0);
}

/* In "sleep_10_ms" the unit is that of a setting, and in "calls_per_s" it is half of one. */
static bool follows_amount(const char *name, size_t start) {
    while (start > 0 && strchr(breaks, name[start - 1])) {
        start--;
    }
    size_t end = start;
    while (start > 0 && !strchr(breaks, name[start - 1])) {
        start--;
    }
    bool is_number = end > start && strspn(name + start, "0123456789.") >= end - start;
    return is_number || (end - start == 3 && g_ascii_strncasecmp(name + start, "per", 3) == 0);
}

static bool is_unit_of(const char *name, size_t start, const char *word, const char *label) {
    if (label && *label) {
        return (pr_unit_find(word) || strchr(word, '/')) && pr_label_factor(word, label) == 1;
    }
    return pr_unit_find(word) && !follows_amount(name, start);
}

/* Takes the last word that is a unit out of `name`, with its brackets and what joined it to the
 * word before. Returns the word, which the caller frees, or NULL. */
static char *take_unit(GString *name, const char *label) {
    for (size_t end = name->len, start = 0; end > 0; end = start - (start > 0)) {
        start = end;
        while (start > 0 && !strchr(breaks, name->str[start - 1])) {
            start--;
        }
        g_autofree char *word = g_strndup(name->str + start, end - start);
        if (*word && is_unit_of(name->str, start, word, label)) {
            while (start > 0 && strchr(" _-([", name->str[start - 1])) {
                start--;
            }
            end += strspn(name->str + end, ")]");
            g_string_erase(name, (gssize)start, (gssize)(end - start));
            return g_steal_pointer(&word);
        }
    }
    return NULL;
}

char *pr_key_without_unit(const char *name, const char *label) {
    GString *key = g_string_new(name);
    g_autofree char *word = take_unit(key, label);
    const char *unit = label && *label ? label : word;
    g_autofree char *quantity = quantity_of(unit ? unit : "");
    g_string_append_printf(key, "\n%s", quantity);
    return g_string_free(key, FALSE);
}

char *pr_name_without_unit(const char *name, const char *label) {
    g_autoptr(GString) rest = g_string_new(name);
    g_free(take_unit(rest, label));
    return g_strdup(rest->len ? rest->str : name);
}

const pr_unit *pr_unit_word_in(const char *name) {
    g_autoptr(GString) rest = g_string_new(name);
    g_autofree char *word = take_unit(rest, NULL);
    return pr_unit_find(word);
}

const pr_unit *pr_unit_of_line(const char *name) {
    const pr_unit *unit = pr_unit_in_name(name);
    if (unit) {
        return unit;
    }
    g_autoptr(GString) rest = g_string_new(name);
    g_autofree char *word = take_unit(rest, NULL);
    unit = pr_unit_find(word);
    if (!unit || unit->quantity != PR_TIME) {
        return NULL;
    }
    bool is_time =
        g_regex_match_simple("time|latency|duration|elapsed", rest->str, G_REGEX_CASELESS, 0);
    return is_time ? unit : NULL;
}

const pr_unit *pr_unit_that_differs(const char *name, const char *other) {
    if (g_str_equal(name, other)) {
        return NULL;
    }
    g_autoptr(GString) ours = g_string_new(name);
    g_autoptr(GString) theirs = g_string_new(other);
    g_autofree char *word = take_unit(ours, NULL);
    g_autofree char *its_word = take_unit(theirs, NULL);
    return word && its_word && g_string_equal(ours, theirs) ? pr_unit_find(word) : NULL;
}
