/* What a chart shows, in data units and with no pixels: panels that share an x axis, their series,
 * and the keys that say how each series looks. layout.h turns a figure into a scene. Everything is
 * owned by the figure; set its strings with g_strdup. */
#ifndef PR_PLOT_FIGURE_H
#define PR_PLOT_FIGURE_H

#include "plot/palette.h"

typedef enum {
    PR_LINEAR,   /* as a y axis, it includes zero */
    PR_LOG,      /* zero and negative values are gaps */
    PR_RATIO,    /* a log y axis centred on 1× */
    PR_CATEGORY, /* x only: the value is an index into the figure's categories */
} pr_axis_kind;

typedef struct {
    pr_axis_kind kind;
    char *label; /* may be NULL */
    char *hint;  /* y only, shown fainter after the label: "higher is better" */
    pr_axis_limits limits;
    pr_tick_style style; /* x only */
    /* The rest is for y. Values stay in the unit of `label`, and may be shown in a fitter one. */
    char *shown_label;   /* NULL: `label` */
    double factor;       /* from a value to the unit shown; 0 for 1 */
    bool has_time_ticks; /* that is seconds, and each tick has a unit of its own */
    bool is_speedup;
    pr_axis_limits band_limits; /* how far bands may stretch it; see far_bands.h */
} pr_axis;

typedef enum {
    PR_FORM_LINE,      /* with markers, and its band */
    PR_FORM_POINTS,    /* markers, with the band as whiskers */
    PR_FORM_BARS,      /* over categories with a linear y; otherwise as points */
    PR_FORM_HIGHLIGHT, /* large open markers around points of other series */
    PR_FORM_AREA,      /* the band alone, such as a noise zone that changes with x */
    PR_FORM_GUIDE,     /* a thin rule with no markers */
} pr_form;

typedef struct {
    char *name; /* NULL keeps it out of the legend */
    pr_look look;
    pr_form form;
    bool open;     /* hollow, larger markers, through which a line beneath shows */
    bool is_roof;  /* its samples are no points of the table */
    guint pattern; /* of its bars on paper */
} pr_legend_entry;

/* NaN in y is a gap; NaN in low or high means no band. */
typedef struct {
    double x, y, low, high;
} pr_vertex;

typedef struct {
    size_t key;
    GArray *samples; /* of pr_vertex, by ascending x except on a roofline */
    GArray *rows; /* guint: the table's row of each sample; NULL where they are not of one table */
    size_t line;  /* with `rows`, the table's line; past the last one for rings */
} pr_series;

/* A grey rectangle under the data. NaN reaches the panel's edge, and equal ends make it a
 * reference line: {NAN, NAN, 1, 1} is a rule at y = 1. */
typedef struct {
    double x_from, x_to, y_from, y_to;
} pr_zone;

typedef struct {
    char *title;       /* of a small multiple */
    char *brief_title; /* for where the titles do not all fit; may be NULL */
    pr_axis y;
    double weight;  /* its share of the room; 1 at first */
    GArray *series; /* of pr_series, drawn in order */
    GArray *zones;  /* of pr_zone */
} pr_panel;

typedef enum {
    PR_STACKED,   /* panels one above the other, each with its own y */
    PR_MULTIPLES, /* a grid of titled panels on the first one's y axis */
    PR_SIDEWAYS,  /* categories down the left, and the panels side by side */
    PR_HEATMAP,   /* panels of coloured cells; y is their colour, and x a category as ever */
} pr_arrangement;

/* So many categories, or rows of a heatmap, can each have a label in a tall image. */
enum { PR_MOST_NAMED_ROWS = 200 };

typedef struct {
    guint column, row;
} pr_cell_place;

/* Where the categories of a heatmap lie. */
typedef struct {
    char *column_label, *row_label;
    GPtrArray *columns, *rows; /* of strings */
    GArray *places;            /* of pr_cell_place, one for each category */
    bool rows_ascend;          /* they are numbers */
    bool rows_are_lines;       /* one panel, with a row for each of its series */
} pr_cells;

typedef struct {
    char *title, *subtitle, *footer; /* each may be NULL */
    pr_axis x;
    /* Of strings. Sideways, tabs divide them and x.label into aligned columns. */
    GPtrArray *categories;
    pr_arrangement arrangement;
    bool keys_are_categories; /* sideways with one series to a row: no legend, no grouping */
    bool keys_are_panels;     /* each line's dots have a panel, whose title names them: no legend */
    GArray *keys;             /* of pr_legend_entry */
    GPtrArray *panels;        /* of pr_panel; at least one, unless it has parts */
    bool can_turn;            /* it has so few bars that they may stand or lie */
    bool is_unjoined;         /* its lines are drawn as their markers alone */
    bool is_crowded;          /* so many series or dots share a look that they are drawn finer */
    pr_cells *cells;          /* of a heatmap */
    pr_looks looks;           /* as asked for; the title and the axes above already follow them */
    char *doubts;     /* the part of its own footer that a reader must not miss; may be NULL */
    GPtrArray *parts; /* of pr_figure, where it is several charts under one legend; else NULL */
    guint columns;    /* of those, also in each of them */
    guint y_group;    /* parts with the same one, other than 0, share their y axis */
} pr_figure;

pr_figure *pr_figure_new(const char *title);
void pr_figure_free(pr_figure *figure); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pr_figure, pr_figure_free)

/* Returns the key's index. Series of several panels may share a key. */
size_t pr_figure_add_key(pr_figure *figure, const char *name, pr_look look, pr_form form);
pr_panel *pr_figure_add_panel(pr_figure *figure, pr_axis_kind kind, const char *label,
                              const char *hint);
/* Returns the new series' samples, borrowed, to append to. */
GArray *pr_panel_add_series(pr_panel *panel, size_t key);
void pr_panel_add_zone(pr_panel *panel, pr_zone zone);

/* Replaces the title, the subtitle and the footer by any that its looks give. */
void pr_figure_take_words(pr_figure *figure);
/* True if a legend names the key. */
bool pr_figure_lists_key(const pr_figure *figure, size_t key);
/* How the key's series are drawn: as its form says, unless the figure is unjoined. */
pr_form pr_figure_form(const pr_figure *figure, size_t key);
bool pr_figure_has_bars(const pr_figure *figure);
/* A new array of borrowed strings. */
GPtrArray *pr_figure_panel_titles(const pr_figure *figure);

static inline void pr_vertices_add(GArray *samples, pr_vertex sample) {
    g_array_append_val(samples, sample);
}

static inline pr_legend_entry *pr_figure_key(const pr_figure *figure, size_t key) {
    return &g_array_index(figure->keys, pr_legend_entry, key);
}

static inline pr_series *pr_panel_series(const pr_panel *panel, size_t index) {
    return &g_array_index(panel->series, pr_series, index);
}

static inline pr_vertex *pr_series_vertex(const pr_series *series, size_t index) {
    return &g_array_index(series->samples, pr_vertex, index);
}

#endif
