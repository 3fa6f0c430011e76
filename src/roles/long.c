/* Charts from a table with a row for each point, or for each repetition of one. */
#include "roles/line.h"
#include "roles/row.h"
#include "roles/tables.h"
#include "sheet/cell.h"
#include "sheet/pivot.h"

typedef struct {
    const pr_table_plan *plan;
    const pr_sheet_column *line; /* may be NULL */
    GPtrArray *charts;           /* the columns that tell charts apart */
    pr_pivot *pivot;
    GHashTable *units; /* the first unit's spelling, by chart and quantity */
} filler;

static const char *text_at(const pr_sheet_column *column, size_t row) {
    return column ? pr_cell_text(pr_column_cell(column, row)) : "";
}

/* Text is taken as it is; a number goes with its column's name, as it says nothing alone. */
static char *chart_name(const filler *from, size_t row) {
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < from->charts->len; i++) {
        const pr_sheet_column *column = from->charts->pdata[i];
        g_autoptr(pr_value) value = pr_cell_x(pr_column_cell(column, row), true);
        g_string_append(name, i ? "-" : "");
        if (value->kind != PR_TEXT || !*value->text) {
            g_string_append_printf(name, "%s=", column->heading.header);
        }
        if (column->keeps_spelling) {
            g_string_append(name, text_at(column, row));
        } else {
            pr_value_append(name, value);
        }
    }
    return g_string_free(g_string_append(name, name->len ? "" : from->plan->roles->input->stem),
                         FALSE);
}

/* Rows in ms and in us go on one chart, in the unit that came first. */
static const char *chart_unit(const filler *from, const char *chart, const char *spelt,
                              double *scale) {
    const pr_unit *unit = *spelt ? pr_unit_find(spelt) : NULL;
    *scale = 1;
    if (!unit) {
        return spelt;
    }
    g_autofree char *key = g_strdup_printf("%d %s", unit->quantity, chart);
    const char *first = g_hash_table_lookup(from->units, key);
    if (!first) {
        g_hash_table_insert(from->units, g_steal_pointer(&key), (char *)spelt);
        return spelt;
    }
    *scale = g_str_equal(first, spelt) ? 1 : unit->scale / pr_unit_find(first)->scale;
    return first;
}

static void label_chart(const filler *from, size_t row, const char *unit, pr_table *heading) {
    const char *metric = NULL;
    for (guint i = 0; i < from->charts->len; i++) {
        const pr_sheet_column *column = from->charts->pdata[i];
        metric = pr_column_names_metric(column) ? text_at(column, row) : metric;
    }
    const pr_shared_axis *axis = from->plan->axis;
    const pr_sheet_column *measure = axis->columns->pdata[0];
    bool is_of_metric = metric && !measure->heading.unit;
    heading->ylabel = g_strdup(*unit                                ? unit
                               : is_of_metric && !measure->is_given ? metric
                                                                    : axis->ylabel);
    heading->better = *unit ? pr_better_by_name(unit) : PR_BETTER_UNKNOWN;
    if (!heading->better) {
        heading->better = is_of_metric ? pr_better_by_name(metric) : axis->better;
    }
}

static bool read_point(const filler *from, size_t row, guint index, const char *name,
                       pr_value *const *x, GError **error) {
    const pr_table_plan *plan = from->plan;
    const pr_sheet_column *measure = plan->axis->columns->pdata[index];
    const char *line = from->line ? text_at(from->line, row) : plan->axis->line_names[index];
    if (!*line) {
        return pr_fail_at(error, pr_sheet_at(measure->sheet, row),
                          "the line's name is empty here; fill it in, or remove the row");
    }
    double scale = 1;
    const char *unit = chart_unit(from, name, text_at(measure->unit, row), &scale);
    pr_table *heading = NULL;
    pr_pivot_chart *chart = pr_pivot_chart_for(from->pivot, name, plan->x_names,
                                               (const char *[]){unit, NULL}, &heading);
    if (heading) {
        label_chart(from, row, unit, heading);
    }
    pr_point point;
    if (!pr_row_read_point(measure, plan->statuses, row, scale, &point,
                           pr_pivot_rounding(chart, line), error)) {
        return false;
    }
    pr_pivot_add(chart, line, x, point);
    return true;
}

bool pr_tables_fill_long(const pr_table_plan *plan, GPtrArray *tables, GError **error) {
    const pr_roles *roles = plan->roles;
    g_autoptr(GPtrArray) charts = pr_roles_all(roles, PR_ROLE_CHART);
    g_autoptr(pr_pivot) pivot = pr_pivot_new();
    g_autoptr(GHashTable) units = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    filler from = {plan, pr_roles_first(roles, PR_ROLE_LINE), charts, pivot, units};
    g_autoptr(GPtrArray) x = pr_values_new();
    for (size_t row = 0; row < roles->sheet->row_count; row++) {
        g_autofree char *name = chart_name(&from, row);
        if (!pr_row_read_x(plan->x, row, x, error)) {
            return false;
        }
        for (guint i = 0; i < plan->axis->columns->len; i++) {
            if (!read_point(&from, row, i, name, (pr_value **)x->pdata, error)) {
                return false;
            }
        }
    }
    pr_input_file own = *roles->input;
    own.tables = tables;
    return pr_pivot_finish(pivot, &own, false, error);
}
