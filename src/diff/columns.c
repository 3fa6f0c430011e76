#include "diff/columns.h"

static bool varies(const pr_table *table, size_t column) {
    for (size_t row = 1; row < table->row_count; row++) {
        if (!pr_value_equal(pr_table_x(table, row)[column], pr_table_x(table, 0)[column])) {
            return true;
        }
    }
    return false;
}

const pr_value *pr_column_constant(const pr_table *table, const char *name) {
    int column = pr_table_find_x(table, name);
    return column >= 0 && table->row_count ? pr_table_x(table, 0)[column]
                                           : pr_map_get(table->args, name);
}

static bool fits_into(const pr_table *table, const pr_table *other) {
    bool shares = false;
    for (size_t i = 0; i < table->x_count; i++) {
        if (pr_table_find_x(other, table->x_names[i]) >= 0) {
            shares = true;
        } else if (!pr_map_get(other->args, table->x_names[i]) && varies(table, i)) {
            return false;
        }
    }
    return shares;
}

static bool is_within(const pr_table *table, const pr_table *other) {
    for (size_t i = 0; i < table->x_count; i++) {
        if (pr_table_find_x(other, table->x_names[i]) < 0) {
            return false;
        }
    }
    return true;
}

/* A reader takes as x only the columns that it needs, and with more rows it may need more. */
bool pr_columns_fit(const pr_table *a, const pr_table *b) {
    bool are_read = !a->version && !b->version;
    return (fits_into(a, b) && fits_into(b, a)) ||
           (are_read && (is_within(a, b) || is_within(b, a)));
}

bool pr_columns_lack(const pr_table *table, const char *name) {
    return pr_table_find_x(table, name) < 0 && !pr_map_get(table->args, name);
}

/* What the members have in one column. */
typedef struct {
    const char *name;
    const pr_value *value; /* the first that was met */
    bool varies;           /* within a member */
    bool differs;          /* from one member to another */
    bool is_lacking;       /* in some member */
} column;

static column survey(const pr_match *match, const char *name) {
    column found = {.name = name};
    for (guint i = 0; !found.varies && i < match->members->len; i++) {
        const pr_table *table = pr_match_member(match, i)->table;
        int own = pr_table_find_x(table, name);
        const pr_value *value = pr_column_constant(table, name);
        found.varies = own >= 0 && varies(table, (size_t)own);
        found.is_lacking |= !value && own < 0;
        found.differs |= value && found.value && !pr_value_equal(value, found.value);
        found.value = found.value ? found.value : value;
    }
    return found;
}

static GArray *survey_all(const pr_match *match) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(column));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < match->members->len; i++) {
        for (char **name = pr_match_member(match, i)->table->x_names; *name; name++) {
            if (g_hash_table_add(seen, *name)) {
                column each = survey(match, *name);
                g_array_append_val(columns, each);
            }
        }
    }
    return columns;
}

/* A description declares its x values, so other ones are other points. */
static bool is_described(const pr_match *match) {
    for (guint i = 0; i < match->members->len; i++) {
        if (pr_match_member(match, i)->table->version) {
            return true;
        }
    }
    return false;
}

/* In a file of one row every column is constant, and a number there is most likely its size. */
static bool describes_run(const column *each, bool is_sweep, bool has_description) {
    if (each->varies) {
        return false;
    }
    if (!each->differs) {
        return each->is_lacking;
    }
    return !has_description && (is_sweep || !pr_value_is_number(each->value));
}

char **pr_columns_choose(const pr_match *match) {
    g_autoptr(GArray) columns = survey_all(match);
    bool is_sweep = false;
    for (guint i = 0; i < columns->len; i++) {
        is_sweep |= g_array_index(columns, column, i).varies;
    }
    bool has_description = is_described(match);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    bool any = false;
    for (guint i = 0; i < columns->len; i++) {
        const column *each = &g_array_index(columns, column, i);
        if (!describes_run(each, is_sweep, has_description)) {
            g_strv_builder_add(kept, each->name);
            any = true;
        }
    }
    return any ? g_strv_builder_end(kept) : g_strdupv(pr_match_member(match, 0)->table->x_names);
}
