#include "plot/categories.h"

#include "plot/lettering.h"
#include <math.h>
#include <string.h>

enum { MOST_LINES = 3, MOST_WRAPPED = 64, GAP = 5, WIDEST_THINNED = 170, WIDEST_HEAD = 44 };

static const pr_font head_font = {12, true, PR_INK_TEXT};

/* A line for each column, and more where its words do not fit on one. */
static GPtrArray *wrap(const pr_draft *draft, const char *name, double most) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) columns = g_strsplit(name, "\t", -1);
    for (char **column = columns; *column; column++) {
        g_auto(GStrv) words = g_strsplit(*column, " ", 2 * MOST_LINES + 2);
        g_autofree char *line = g_strdup(words[0] ? words[0] : "");
        for (guint i = 1; words[0] && words[i]; i++) {
            g_autofree char *before = line;
            line = g_strconcat(before, " ", words[i], NULL);
            if (pr_draft_width(draft, line, pr_tick_font) > most) {
                g_ptr_array_add(lines, g_steal_pointer(&before));
                g_free(line);
                line = g_strdup(words[i]);
            }
        }
        g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    return lines;
}

guint pr_category_lines(const pr_draft *draft, const GPtrArray *names, double width) {
    if (names->len == 0 || names->len > MOST_WRAPPED) {
        return 0;
    }
    double most = width / names->len - GAP;
    guint needed = 1;
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GPtrArray) lines = wrap(draft, names->pdata[i], most);
        for (guint k = 0; k < lines->len; k++) {
            if (pr_draft_width(draft, lines->pdata[k], pr_tick_font) > most) {
                return 0;
            }
        }
        needed = MAX(needed, lines->len);
    }
    return needed <= MOST_LINES ? needed : 0;
}

static char *on_one_line(const char *name) {
    return g_strdelimit(g_strdup(name), "\t", '/');
}

static void thin(const pr_draft *draft, pr_category_labels *labels, double pitch) {
    const GPtrArray *names = labels->names;
    double gap = draft->frame->is_paper ? GAP : 10;
    for (guint stride = (guint)ceil(MAX(names->len, 1.0) / PR_MOST_TICKS);;
         stride += 1 + stride / 8) {
        double widest = 0;
        for (guint back = 0; back < names->len; back += stride) {
            g_autofree char *name = on_one_line(names->pdata[names->len - 1 - back]);
            widest = MAX(widest, pr_draft_width(draft, name, pr_tick_font));
        }
        labels->stride = stride;
        labels->room = stride * pitch - (stride > 1 ? 2.2 : 1) * gap;
        if (labels->room >= MIN(widest, WIDEST_THINNED) || stride >= names->len) {
            return;
        }
    }
}

pr_category_labels pr_category_labels_of(const pr_draft *draft, const GPtrArray *names, guint lines,
                                         double width) {
    double count = MAX(names->len, 1);
    pr_category_labels labels = {names,
                                 lines,
                                 1,
                                 width / count - GAP,
                                 {.kind = PR_CATEGORY, .low = -0.5, .high = count - 0.5}};
    if (lines == 0) {
        thin(draft, &labels, width / count);
    }
    for (guint i = names->len ? (names->len - 1) % MAX(labels.stride, 1) : 0;
         i < names->len && labels.ticks.count < PR_MOST_TICKS; i += labels.stride) {
        labels.ticks.values[labels.ticks.count++] = i;
    }
    return labels;
}

static void add_wrapped(pr_draft *draft, const pr_category_labels *labels, const pr_scale *scale,
                        double y) {
    for (guint i = 0; i < labels->names->len; i++) {
        g_autoptr(GPtrArray) lines = wrap(draft, labels->names->pdata[i], labels->room);
        for (guint k = 0; k < MIN(lines->len, labels->lines); k++) {
            pr_xy at = {pr_scale_place(scale, i), y + k * pr_font_height(pr_tick_font)};
            pr_draft_text(draft, lines->pdata[k], pr_tick_font, at, PR_MIDDLE, labels->room);
        }
    }
}

void pr_draft_categories(pr_draft *draft, const pr_category_labels *labels, const pr_scale *scale,
                         pr_box bounds) {
    double y = bounds.top + draft->space->tick_drop;
    if (labels->lines) {
        add_wrapped(draft, labels, scale, y);
        return;
    }
    double limit = bounds.right;
    double room = MIN(labels->room, bounds.right - bounds.left);
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < labels->ticks.count; i++) {
        g_ptr_array_add(shown, on_one_line(labels->names->pdata[(size_t)labels->ticks.values[i]]));
    }
    draft->neighbours = shown;
    for (int i = labels->ticks.count; i-- > 0;) {
        const char *name = shown->pdata[i];
        double half = MIN(pr_draft_width(draft, name, pr_tick_font), room) / 2;
        double tick = pr_scale_place(scale, labels->ticks.values[i]);
        double middle = MAX(bounds.left + half, MIN(tick, bounds.right - half));
        if (middle + half <= limit + 0.01) {
            pr_draft_text(draft, name, pr_tick_font, (pr_xy){middle, y}, PR_MIDDLE, room);
            limit = middle - half - (GAP - 1);
        }
    }
    draft->neighbours = NULL;
}

double pr_category_heads_width(const pr_draft *draft, guint lines) {
    const char *label = draft->figure->x.label;
    g_auto(GStrv) names = g_strsplit(label ? label : "", "\t", -1);
    double widest = 0;
    for (guint i = 0; lines > 1 && g_strv_length(names) == lines && i < lines; i++) {
        widest = MAX(widest, pr_draft_width(draft, names[i], head_font));
    }
    return widest <= WIDEST_HEAD ? widest : 0;
}

void pr_draft_category_heads(pr_draft *draft, pr_xy corner) {
    g_auto(GStrv) names = g_strsplit(draft->figure->x.label, "\t", -1);
    for (guint i = 0; names[i]; i++) {
        pr_xy at = {corner.x - draft->space->tick_gap,
                    corner.y + draft->space->tick_drop + i * pr_font_height(pr_tick_font)};
        pr_draft_text(draft, names[i], head_font, at, PR_END, INFINITY);
    }
}
