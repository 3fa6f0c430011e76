#include "import/go_name.h"

#include "import/params.h"
#include "import/text_lines.h"
#include <string.h>

enum { MOST_DEPTH = 64 };

struct pr_go_names {
    GHashTable *endings; /* by name without its ending: the first that it had, or "" */
    GHashTable *bare;    /* names that were seen with no ending */
    GHashTable *all;     /* every ending */
    GHashTable *parents; /* of failures */
    bool varies;         /* some name has several endings, as with -cpu 1,2,4 */
    bool is_weighed, has_procs;
};

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

pr_go_names *pr_go_names_new(void) {
    pr_go_names *names = g_new(pr_go_names, 1);
    *names = (pr_go_names){
        .endings = new_table(), .bare = new_table(), .all = new_table(), .parents = new_table()};
    return names;
}

void pr_go_names_free(pr_go_names *names) {
    g_hash_table_unref(names->endings);
    g_hash_table_unref(names->bare);
    g_hash_table_unref(names->all);
    g_hash_table_unref(names->parents);
    g_free(names);
}

bool pr_go_is_name(const char *word) {
    if (!g_str_has_prefix(word, "Benchmark")) {
        return false;
    }
    char next = word[strlen("Benchmark")];
    return next && next != ',' && !g_ascii_islower(next) && !g_str_has_suffix(word, ":");
}

/* From the hyphen on; the name's end if it has none. */
static const char *ending_of(const char *name) {
    const char *hyphen = strrchr(name, '-');
    bool is_count =
        hyphen && pr_word_is_count(hyphen + 1) && hyphen[1] != '0' && strlen(hyphen) < 6;
    return is_count ? hyphen : name + strlen(name);
}

void pr_go_names_add(pr_go_names *names, const char *name) {
    const char *ending = ending_of(name);
    char *base = g_strndup(name, (size_t)(ending - name));
    if (!g_hash_table_contains(names->all, ending)) {
        g_hash_table_add(names->all, g_strdup(ending));
    }
    const char *first = g_hash_table_lookup(names->endings, base);
    names->varies |= first && !g_str_equal(first, ending);
    g_hash_table_insert(names->endings, base, g_hash_table_lookup(names->all, ending));
    if (!*ending) {
        g_hash_table_add(names->bare, g_strdup(name));
    }
}

void pr_go_names_add_failure(pr_go_names *names, const char *name) {
    const char *slash = strrchr(name, '/');
    if (slash) {
        g_hash_table_add(names->parents, g_strndup(name, (size_t)(slash - name)));
    }
}

bool pr_go_names_has_failed_child(const pr_go_names *names, const char *name) {
    return g_hash_table_contains(names->parents, name);
}

/* The endings are GOMAXPROCS unless some names never have one and others always do. Even then, one
 * ending that most names share is. */
static bool has_procs(pr_go_names *names) {
    if (!names->is_weighed) {
        guint bare = g_hash_table_size(names->bare);
        guint count = g_hash_table_size(names->endings);
        bool is_shared = g_hash_table_size(names->all) == 2 && 2 * bare < count;
        names->has_procs = bare == 0 || (bare == count && names->varies) || is_shared;
        names->is_weighed = true;
    }
    return names->has_procs;
}

bool pr_go_names_has_ending(pr_go_names *names, const char *name) {
    return has_procs(names) ? *ending_of(name) != '\0' : g_hash_table_size(names->bare) > 0;
}

/* A part is key=value, or a number, or else a word. */
static void add_parts(char **parts, pr_map *params) {
    size_t numbers = 0;
    for (char **part = parts; *part; part++) {
        const char *equals = strchr(*part, '=');
        g_autofree char *key = g_strndup(*part, equals ? (size_t)(equals - *part) : 0);
        if (*key && !pr_map_get(params, key)) {
            pr_listed_set_param(params, key, equals + 1);
            continue;
        }
        g_autofree char *made = !pr_starts_as_number(*part)
                                    ? g_strdup_printf("part%zu", params->count)
                                : ++numbers > 1 ? g_strdup_printf("arg%zu", numbers)
                                                : g_strdup("arg");
        pr_listed_set_param(params, made, *part);
    }
}

/* The last part of the path, leaving aside a major version: example.com/web/v2 is web. */
static char *package_name(const char *package) {
    g_auto(GStrv) parts = g_strsplit(package, "/", -1);
    guint count = g_strv_length(parts);
    if (count > 1 && parts[count - 1][0] == 'v' && pr_word_is_count(parts[count - 1] + 1)) {
        count--;
    }
    return g_strdup(count ? parts[count - 1] : "");
}

static void list_at(pr_listing *listing, pr_listed result, pr_map *params, const char *ending) {
    if (ending) {
        pr_listed_set_param(params, "procs", *ending ? ending + 1 : "1");
    }
    result.params = params;
    pr_listing_add(listing, &result);
}

static int by_text(const void *a, const void *b) {
    return strcmp(a, b);
}

void pr_go_list(pr_go_names *names, pr_listing *listing, const char *package, const char *name,
                pr_listed result) {
    const char *ending = ending_of(name);
    if (!has_procs(names) || !g_hash_table_contains(names->all, ending)) {
        ending = name + strlen(name);
    }
    const char *start = name + strlen("Benchmark");
    start += *start == '_' && start + 1 < ending;
    g_autofree char *base = g_strndup(start, (size_t)(ending - start));
    g_auto(GStrv) parts = g_strsplit(base, "/", MOST_DEPTH);
    g_autofree char *group = package_name(package);
    g_autoptr(pr_map) params = pr_map_new();
    add_parts(parts + (*parts != NULL), params);
    result.group = group;
    result.scope = package;
    result.name = *parts;
    bool is_swept = has_procs(names) && names->varies;
    if (!is_swept && *ending) {
        pr_map_set(pr_listing_model(listing)->args, "GOMAXPROCS",
                   pr_value_int(g_ascii_strtoll(ending + 1, NULL, 10)));
    }
    /* A benchmark that fails at its first try is not run at any GOMAXPROCS. */
    if (is_swept && !*ending && result.point.status == PR_FAILED &&
        g_hash_table_size(names->all) <= MOST_DEPTH) {
        g_autoptr(GList) all = g_list_sort(g_hash_table_get_keys(names->all), by_text);
        pr_point failure = result.point;
        for (const GList *link = all; link; link = link->next) {
            result.point = pr_point_copy(&failure);
            list_at(listing, result, params, link->data);
        }
        pr_point_clear(&failure);
        return;
    }
    list_at(listing, result, params, is_swept ? ending : NULL);
}
