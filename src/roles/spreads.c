/* Columns such as stddev, min and max, which belong to a measure and are no lines of their own. */
#include "roles/steps.h"

#include <math.h>

/* How far from its measure a spread is looked for, and on how many rows it is tried. */
enum { REACH = 64, SAMPLE = 200 };

static bool is_spread(pr_heading_statistic statistic) {
    return statistic >= PR_OF_LOW;
}

static bool may_be_centre(const pr_sheet_column *column) {
    const pr_heading *heading = &column->heading;
    bool is_open = column->role == PR_ROLE_MEASURE || (!column->role && column->index > 0);
    bool is_setting = heading->hint && !heading->quantity.kind && !heading->statistic;
    return is_open && !is_spread(heading->statistic) && column->cells.numbers > 0 &&
           !pr_column_is_text(column) && (column->is_given || !is_setting);
}

static bool units_agree(const pr_heading *spread, const pr_heading *centre) {
    const pr_unit *own = pr_unit_find(spread->unit);
    const pr_unit *other = pr_unit_find(centre->unit);
    if (own && other) {
        return own->quantity == other->quantity;
    }
    bool is_relative = spread->quantity.kind == PR_NAMES_DERIVED;
    return is_relative || !spread->quantity.kind || !centre->quantity.kind ||
           spread->quantity.kind == centre->quantity.kind;
}

/* 2 for one subject, as in mean_ttft and std_ttft; 1 where the spread leaves out the quantity, as
 * in a_time and a_std; else 0. */
static int closeness(const pr_sheet_column *spread, const pr_sheet_column *centre) {
    const pr_heading *own = &spread->heading;
    const pr_heading *other = &centre->heading;
    if (!may_be_centre(centre) || !units_agree(own, other)) {
        return 0;
    }
    bool is_plain = other->statistic || (other->quantity.kind && !*other->whose);
    if (own->starts_with_std && !is_plain && !spread->is_given) {
        return 0;
    }
    if (g_str_equal(own->subject, other->subject)) {
        return 2;
    }
    bool is_bare = !*own->subject && (is_plain || other->quantity.kind);
    return is_bare || (*own->subject && g_str_equal(own->subject, other->whose)) ||
           spread->is_given;
}

/* A deviation goes with a mean, and edges with a median, where there are both. */
static bool suits(const pr_sheet_column *spread, const pr_sheet_column *centre) {
    bool is_edge = spread->heading.statistic <= PR_OF_HIGH;
    return centre->heading.statistic == (is_edge ? PR_OF_MEDIAN : PR_OF_MEAN);
}

/* The best of the nearest columns, those on the left first. */
static pr_sheet_column *find_centre(const pr_roles *roles, const pr_sheet_column *spread) {
    pr_sheet_column *best = NULL;
    int best_score = 0;
    for (int step = 1; step <= 2 * REACH; step++) {
        size_t index =
            step <= REACH ? spread->index - (size_t)step : spread->index + (size_t)(step - REACH);
        pr_sheet_column *centre =
            index < roles->columns->len ? pr_roles_column(roles, index) : NULL;
        int score = centre ? 2 * closeness(spread, centre) : 0;
        score += score && best && suits(spread, centre) && !suits(spread, best) &&
                 g_str_equal(centre->heading.subject, best->heading.subject);
        if (score > best_score) {
            best = centre;
            best_score = score;
        }
    }
    return best;
}

static double scale_of(const pr_sheet_column *column, const pr_sheet_column *centre) {
    const pr_unit *own = pr_unit_find(column->heading.unit);
    const pr_unit *other = pr_unit_find(centre->heading.unit);
    return own && other ? own->scale / other->scale : 1;
}

/* True if most rows have `column` on this side of the centre. Three lines that time the functions
 * min, mean and max seldom pass. */
static bool lies(const pr_sheet_column *column, int side, const pr_sheet_column *centre) {
    size_t rows = MIN(column->sheet->row_count, SAMPLE);
    size_t wrong = 0;
    double scale = scale_of(column, centre);
    for (size_t row = 0; row < rows && !*column->cells.suffix; row++) {
        double own = pr_column_number(column, row) * scale;
        wrong += side * (own - pr_column_number(centre, row)) < 0;
    }
    return 4 * wrong <= rows;
}

static bool has_band(const pr_sheet_column *centre) {
    return centre->lower || centre->deviation || centre->cells.deviations > 0;
}

static bool is_open_spread(const pr_sheet_column *column) {
    bool is_given = column->role == PR_ROLE_SPREAD && column->is_given;
    return is_given || (!column->role && !column->lower && is_spread(column->heading.statistic) &&
                        !pr_column_is_text(column) && column->index > 0);
}

/* True if `column` is within a few times the centre in every row. The times of the functions mean,
 * var and std are, and a deviation or a variance seldom is. */
static bool keeps_pace(const pr_sheet_column *column, const pr_sheet_column *centre) {
    size_t rows = MIN(column->sheet->row_count, SAMPLE);
    for (size_t row = 0; row < rows; row++) {
        double ratio = pr_column_number(column, row) / pr_column_number(centre, row);
        if (ratio < 0.4 || ratio > 10) {
            return false;
        }
    }
    return rows > 1 && !*column->cells.suffix && scale_of(column, centre) == 1;
}

/* A blur's sigma and an input's noise are settings, and std may be a library. */
static bool is_something_else(pr_sheet_column *spread, const pr_sheet_column *centre) {
    if (pr_word_in(spread->heading.name, "std var variance Std Var Variance") &&
        centre->heading.statistic && keeps_pace(spread, centre)) {
        return true;
    }
    pr_words words = pr_words_of(spread->heading.header);
    if (pr_words_find(&words, "sigma noise var variance sd sem ci cv mad") >= 0) {
        bool looks_set = spread->cells.most_digits <= 3 && pr_column_distinct(spread) > 1 &&
                         pr_column_repeats_often(spread);
        return spread->index < centre->index || looks_set;
    }
    return spread->heading.starts_with_std && !centre->heading.statistic &&
           !lies(spread, -1, centre);
}

static void take_deviation(pr_sheet_column *spread, pr_sheet_column *centre) {
    if (!spread->is_given && is_something_else(spread, centre)) {
        return;
    }
    if (spread->heading.statistic == PR_OF_SCATTER && !spread->is_given) {
        pr_column_decide(spread, PR_ROLE_IGNORED, "a spread that gives no band");
    } else if (has_band(centre) && !spread->is_given) {
        pr_column_decide(spread, PR_ROLE_IGNORED, "a spread of a measure that has its band");
    } else {
        centre->deviation = spread;
        spread->is_guessed_spread = !spread->is_given;
        pr_column_decide(spread, PR_ROLE_SPREAD, "the deviation");
    }
}

static bool mirrors(const pr_heading *lower, const pr_heading *upper) {
    bool are_unsaid = isnan(lower->quantile) && isnan(upper->quantile);
    return upper->statistic == PR_OF_HIGH &&
           (are_unsaid || fabs(lower->quantile + upper->quantile - 1) < 1e-9);
}

static void take_edges(const pr_roles *roles, pr_sheet_column *lower, pr_sheet_column *centre) {
    size_t end = MIN(roles->columns->len, lower->index + REACH);
    for (size_t i = lower->index > REACH ? lower->index - REACH : 0; i < end; i++) {
        pr_sheet_column *upper = pr_roles_column(roles, i);
        if (!is_open_spread(upper) || !mirrors(&lower->heading, &upper->heading) ||
            find_centre(roles, upper) != centre) {
            continue;
        }
        /* The least time gives the highest rate, and people name the columns either way. */
        bool are_around = (lies(lower, -1, centre) && lies(upper, 1, centre)) ||
                          (lies(lower, 1, centre) && lies(upper, -1, centre));
        if (has_band(centre) && are_around) {
            pr_column_decide(lower, PR_ROLE_IGNORED, "a spread of a measure that has its band");
            pr_column_decide(upper, PR_ROLE_IGNORED, "a spread of a measure that has its band");
        } else if (are_around || lower->is_given) {
            centre->lower = lower;
            centre->upper = upper;
            lower->is_guessed_spread = upper->is_guessed_spread = !lower->is_given;
            pr_column_decide(lower, PR_ROLE_SPREAD, "the lower edge");
            pr_column_decide(upper, PR_ROLE_SPREAD, "the upper edge");
        }
        return;
    }
}

/* The "Error" that JMH and BenchmarkDotNet put straight after the mean. */
static void mark_margins(const pr_roles *roles) {
    for (guint i = 1; i < roles->columns->len; i++) {
        pr_heading *heading = &pr_roles_column(roles, i)->heading;
        const pr_heading *before = &pr_roles_column(roles, i - 1)->heading;
        bool follows_mean = (before->statistic == PR_OF_MEAN && !*before->subject) ||
                            g_str_equal(before->subject, "score");
        if (follows_mean && g_str_equal(heading->subject, "error")) {
            heading->statistic = PR_OF_DEVIATION;
            heading->quantity = before->quantity;
            *heading->subject = '\0';
        }
    }
}

static bool take_given_band(pr_roles *roles, GError **error) {
    char **band = roles->input->options->band;
    pr_sheet_column *lower =
        pr_roles_column(roles, (size_t)MAX(pr_sheet_find(roles->sheet, band[0]), 0));
    pr_sheet_column *upper =
        pr_roles_column(roles, (size_t)MAX(pr_sheet_find(roles->sheet, band[1]), 0));
    pr_sheet_column *centre = pr_roles_first(roles, PR_ROLE_MEASURE);
    centre = centre ? centre : find_centre(roles, lower);
    if (!centre) {
        return pr_fail_at(error, pr_input_file_at(roles->input, roles->sheet->header_line),
                          "no measure was found for --band; name its column with --value");
    }
    centre->lower = lower;
    centre->upper = upper;
    return true;
}

static bool check_given(const pr_roles *roles, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roles->columns->len; i++) {
        g_hash_table_add(taken, pr_roles_column(roles, i)->lower);
        g_hash_table_add(taken, pr_roles_column(roles, i)->upper);
        g_hash_table_add(taken, pr_roles_column(roles, i)->deviation);
    }
    for (guint i = 0; i < roles->columns->len; i++) {
        const pr_sheet_column *column = pr_roles_column(roles, i);
        if (column->is_given && column->role == PR_ROLE_SPREAD &&
            !g_hash_table_contains(taken, column)) {
            return pr_fail_at(error, pr_input_file_at(roles->input, roles->sheet->header_line),
                              "'%s' is the spread of no measure; name the measure with --value, "
                              "or two edges with --band",
                              pr_column_name(column));
        }
    }
    return true;
}

/* Edges come first for a median, and a deviation for a mean. */
static void take_spreads(const pr_roles *roles, bool is_first_choice) {
    const pr_read_options *options = roles->input->options;
    for (guint i = 0; i < roles->columns->len; i++) {
        pr_sheet_column *spread = pr_roles_column(roles, i);
        bool is_taken = spread->role == PR_ROLE_SPREAD && !g_str_equal(spread->reason, "--role");
        if (is_taken || !is_open_spread(spread) || (options->value && !spread->is_given)) {
            continue;
        }
        pr_sheet_column *centre = find_centre(roles, spread);
        if (!centre || (is_first_choice && !spread->is_given && !suits(spread, centre))) {
            continue;
        }
        if (spread->heading.statistic == PR_OF_LOW) {
            take_edges(roles, spread, centre);
        } else if (spread->heading.statistic != PR_OF_HIGH) {
            take_deviation(spread, centre);
        }
    }
}

bool pr_roles_find_spreads(pr_roles *roles, GError **error) {
    if (roles->input->options->band && !take_given_band(roles, error)) {
        return false;
    }
    mark_margins(roles);
    take_spreads(roles, true);
    take_spreads(roles, false);
    return check_given(roles, error);
}
