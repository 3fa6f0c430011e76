#include "roles/read.h"

#include "results/names.h"
#include "roles/labels.h"
#include "roles/steps.h"
#include "roles/tables.h"
#include "sheet/pivot.h"
#include <math.h>
#include <string.h>

/* `time_unit` is for times; `unit` is for the measure beside it, and the others of its kind. */
static bool give_units(const pr_roles *roles, const GPtrArray *measures, GError **error) {
    g_autoptr(GPtrArray) units = pr_roles_all(roles, PR_ROLE_UNIT);
    for (guint u = 0; u < units->len; u++) {
        pr_sheet_column *unit = units->pdata[u];
        const pr_sheet_column *nearest = NULL;
        for (guint i = 0; i < measures->len; i++) {
            const pr_sheet_column *column = measures->pdata[i];
            bool fits = !unit->heading.quantity.kind || column->is_given ||
                        unit->heading.quantity.kind == column->heading.quantity.kind;
            bool is_free = !column->unit && (!column->heading.unit || column->is_given);
            nearest =
                fits && is_free && (!nearest || column->index < unit->index) ? column : nearest;
        }
        for (guint i = 0; nearest && i < measures->len; i++) {
            pr_sheet_column *column = measures->pdata[i];
            bool is_alike =
                g_str_equal(column->heading.quantity.key, nearest->heading.quantity.key);
            column->unit = is_alike && !column->unit ? unit : column->unit;
        }
        if (!nearest && unit->is_given) {
            return pr_fail_at(error, pr_input_file_at(roles->input, roles->sheet->header_line),
                              "'%s' is the unit of no measure, as each has one in its name; name "
                              "the measure with --value",
                              pr_column_name(unit));
        }
        if (!nearest) {
            pr_column_decide(unit, PR_ROLE_IGNORED, "is the unit of no measure that lacks one");
        }
    }
    return true;
}

static bool check_roles(const pr_roles *roles, const GPtrArray *measures, GError **error) {
    const pr_sheet *sheet = roles->sheet;
    pr_origin header = pr_input_file_at(roles->input, sheet->header_line);
    if (!pr_roles_first(roles, PR_ROLE_X)) {
        return pr_fail_at(error, header,
                          "no column is left for an x, as each looks like figures or has another "
                          "role; name one with --x");
    }
    for (guint i = 0; i < measures->len; i++) {
        size_t index = ((const pr_sheet_column *)measures->pdata[i])->index;
        size_t first = sheet->first_of_name[index];
        if (first != index && !pr_roles_column(roles, index)->is_given &&
            pr_roles_column(roles, first)->role == PR_ROLE_MEASURE) {
            g_autofree char *role = g_strconcat(sheet->names[index], "=measure", NULL);
            g_autofree char *option = g_shell_quote(role);
            return pr_fail_at(
                error, header,
                "two columns are named '%s'; rename one, or chart both with --role %s",
                sheet->names[first], option);
        }
    }
    return pr_check_point_count(sheet->row_count * measures->len, error) ||
           pr_locate(error, pr_input_file_at(roles->input, 0));
}

static bool lacks_figures(const pr_sheet *sheet, GError **error) {
    pr_origin header = {sheet->path, sheet->header_line, 0};
    for (size_t i = 0; i < sheet->column_count; i++) {
        if (strstr(sheet->names[i], "  ")) {
            return pr_fail_at(error, header,
                              "some of its columns are set apart by spaces, which are not read as "
                              "a delimiter; put commas between all the cells");
        }
    }
    return pr_fail_at(error, header,
                      "no column of numbers is left for a line after the x columns; name the "
                      "column of figures with --value, or the x columns with --x");
}

static bool decide(pr_roles *roles, GError **error) {
    if (!pr_roles_take_options(roles, error)) {
        return false;
    }
    pr_roles_find_asides(roles);
    if (!pr_roles_find_spreads(roles, error) || !pr_roles_find_measures(roles, error)) {
        return false;
    }
    if (!pr_roles_first(roles, PR_ROLE_MEASURE)) {
        return lacks_figures(roles->sheet, error);
    }
    if (!pr_roles_sort_settings(roles, error)) {
        return false;
    }
    g_autoptr(GPtrArray) measures = pr_roles_all(roles, PR_ROLE_MEASURE);
    return check_roles(roles, measures, error) && give_units(roles, measures, error);
}

/* Version 0.1.0 read a simple table rightly, with a column such as `provider` as an x, and its
 * charts, files and histories must stay as they were. */
static void keep_released_x(pr_roles *roles) {
    pr_sheet_column *line = pr_roles_first(roles, PR_ROLE_LINE);
    if (!line || line->is_given || roles->has_repetitions || roles->input->options->value ||
        roles->input->options->x) {
        return;
    }
    for (guint i = 0; i < roles->columns->len; i++) {
        const pr_sheet_column *column = pr_roles_column(roles, i);
        if (column->role == PR_ROLE_LABEL && !column->is_trailing) {
            return;
        }
    }
    line->role = PR_ROLE_X;
    g_ptr_array_unref(pr_roles_share_axes(roles));
    if (!roles->is_simple) {
        line->role = PR_ROLE_LINE;
        return;
    }
    line->reason = "holds text";
    g_autofree char *option = g_shell_quote(line->heading.header);
    pr_input_file_note(roles->input, "to compare the values of %s as lines, give --line %s",
                       line->heading.header, option);
}

/* Says in the chart's timing what its band is, where the names of the columns do. */
static void describe_band(pr_table *table, const pr_shared_axis *axis) {
    const pr_sheet_column *measure = axis->columns->pdata[0];
    bool is_shared = axis->columns->len > 1;
    pr_heading_statistic statistic = measure->heading.statistic;
    if (table->timing->count > 0) {
        return;
    }
    if (measure->deviation && statistic == PR_OF_MEAN) {
        pr_map_set(table->timing, "statistic", pr_value_text("mean"));
    }
    if (measure->deviation) {
        pr_map_set(table->timing, "band",
                   pr_value_text_take(
                       g_strconcat(is_shared ? "its deviation" : measure->deviation->heading.header,
                                   " either side", NULL)));
    } else if (measure->cells.deviations > 0 && !measure->lower) {
        pr_map_set(table->timing, "band", pr_value_text("the ± of each figure"));
    } else if (measure->lower && statistic == PR_OF_MEDIAN && !measure->lower->is_given &&
               !isnan(measure->lower->heading.quantile)) {
        pr_pivot_set_median(table, measure->lower->heading.quantile,
                            measure->upper->heading.quantile);
    }
}

static bool has_row_for_each_point(const pr_roles *roles, const pr_shared_axis *axis) {
    const pr_read_options *options = roles->input->options;
    const pr_sheet_column *measure = axis->columns->pdata[0];
    return options->value || options->band || measure->unit || roles->has_repetitions ||
           pr_roles_first(roles, PR_ROLE_LINE) || pr_roles_first(roles, PR_ROLE_CHART);
}

static bool fill_axis(pr_table_plan *plan, const pr_map *constants, GError **error) {
    const pr_shared_axis *axis = plan->axis;
    g_autoptr(GPtrArray) tables = pr_tables_new();
    bool is_long = has_row_for_each_point(plan->roles, axis);
    if (!(is_long ? pr_tables_fill_long : pr_tables_fill_wide)(plan, tables, error)) {
        return false;
    }
    for (guint i = 0; i < tables->len; i++) {
        pr_table *table = tables->pdata[i];
        if (axis->suffix) {
            pr_table_rename(table, g_strconcat(table->plot_name, "-", axis->suffix, NULL));
        }
        table->is_aside = axis->is_aside;
        describe_band(table, axis);
        pr_map_update(table->args, constants);
    }
    g_ptr_array_extend_and_steal(plan->roles->input->tables, g_steal_pointer(&tables));
    return true;
}

static bool fill(pr_roles *roles, const GPtrArray *axes, const pr_map *constants, GError **error) {
    g_autoptr(GPtrArray) x = pr_roles_all(roles, PR_ROLE_X);
    g_autoptr(GPtrArray) statuses = pr_roles_all(roles, PR_ROLE_STATUS);
    g_autofree const char **x_names = g_new0(const char *, x->len + 1);
    if (!pr_check_point_count(roles->sheet->row_count * x->len * axes->len / 4, error)) {
        return pr_locate(error, pr_input_file_at(roles->input, 0));
    }
    for (guint i = 0; i < x->len; i++) {
        x_names[i] = pr_column_name(x->pdata[i]);
    }
    pr_input_file *input = roles->input;
    GPtrArray *notes = input->notes;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    input->notes = notes ? remarks : NULL;
    bool filled = true;
    for (guint i = 0; filled && i < axes->len; i++) {
        pr_table_plan plan = {roles, axes->pdata[i], x, statuses, x_names, i + 1 == axes->len};
        filled = fill_axis(&plan, constants, error);
    }
    input->notes = notes;
    /* The axes have the same rows, and repeat the remarks on them. */
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < remarks->len; i++) {
        if (g_hash_table_add(said, remarks->pdata[i])) {
            g_ptr_array_add(notes, g_strdup(remarks->pdata[i]));
        }
    }
    return filled;
}

bool pr_roles_read(const pr_sheet *sheet, pr_input_file *input, GError **error) {
    g_autoptr(GPtrArray) columns = pr_roles_survey(sheet);
    pr_roles roles = {.sheet = sheet, .input = input, .columns = columns};
    if (!decide(&roles, error)) {
        pr_roles_explain(&roles);
        return false;
    }
    keep_released_x(&roles);
    g_autoptr(GPtrArray) axes = pr_roles_share_axes(&roles);
    pr_roles_find_constants(&roles);
    g_autoptr(pr_map) constants = pr_roles_constants(&roles);
    pr_roles_explain(&roles);
    pr_roles_note(&roles);
    if (axes->len > 1) {
        pr_input_file_note(input, "its figures are in different units, so each has a chart");
    }
    input->has_directions = true;
    return fill(&roles, axes, constants, error);
}

bool pr_roles_sees_results(const pr_sheet *sheet) {
    g_autoptr(GPtrArray) columns = pr_roles_survey(sheet);
    pr_input_file input = {.options = &(pr_read_options){0}};
    pr_roles roles = {.sheet = sheet, .input = &input, .columns = columns};
    pr_roles_find_asides(&roles);
    for (guint i = 0; i < columns->len; i++) {
        const pr_sheet_column *column = columns->pdata[i];
        roles.names_quantities |= column->heading.unit && column->cells.numbers > 0;
    }
    return roles.names_quantities;
}
