#include "plot/lettering.h"

#include "plot/shorten.h"
#include <string.h>

/* No chart has room for more, and shaping takes time. */
enum { MOST_LETTERS = 600 };

/* True for most labels, which then need no copy. */
static bool is_plain(const char *text) {
    size_t length = 0;
    while (text && g_ascii_isprint(text[length])) {
        length++;
    }
    return length > 0 && length < MOST_LETTERS && !text[length] && text[0] != ' ' &&
           text[length - 1] != ' ';
}

static char *printable(const char *text) {
    if (is_plain(text)) {
        return g_strdup(text);
    }
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    GString *out = g_string_sized_new(32);
    size_t count = 0;
    for (const char *c = valid; *c && count < MOST_LETTERS; c = g_utf8_next_char(c), count++) {
        gunichar letter = g_utf8_get_char(c);
        bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0) ||
                       (letter >= 0x2028 && letter <= 0x202E) || (letter | 1) == 0xFFFF;
        g_string_append_unichar(out, control ? ' ' : letter);
    }
    return g_strstrip(g_string_free(out, FALSE));
}

/* On paper all text has one size, and full contrast. Only titles are bold. */
static pr_font themed(const pr_draft *draft, pr_font font) {
    if (!draft->frame->is_paper) {
        return font;
    }
    return (pr_font){pr_tick_font.size, font.bold && font.size > pr_caption_font.size,
                     font.ink == PR_INK_MUTED ? PR_INK_TEXT : font.ink};
}

static double measure(const pr_draft *draft, const char *text, pr_font font) {
    font = themed(draft, font);
    return *text ? draft->frame->measure(text, draft->frame->family, font.size, font.bold) : 0;
}

double pr_draft_width(const pr_draft *draft, const char *text, pr_font font) {
    g_autofree char *shown = is_plain(text) ? NULL : printable(text);
    return measure(draft, shown ? shown : text, font);
}

/* Takes `text`. */
static char *shorten(const pr_draft *draft, char *text, pr_font font, double most, double *width) {
    *width = measure(draft, text, font);
    if (*width <= most + 0.01) {
        return text;
    }
    g_autofree char *whole = text;
    long length = g_utf8_strlen(whole, -1);
    g_autoptr(GArray) telling = pr_telling_letters(whole, draft->neighbours);
    for (long keep = length; keep > 1;) {
        keep = CLAMP((long)(keep * most / *width), 1, keep - 1);
        char *cut = pr_shortened(whole, keep, telling);
        *width = measure(draft, cut, font);
        if (*width <= most) {
            return cut;
        }
        g_free(cut);
    }
    return g_strdup("");
}

pr_item *pr_draft_text(pr_draft *draft, const char *text, pr_font font, pr_xy at, pr_anchor anchor,
                       double most) {
    double width = 0;
    char *whole = printable(text);
    bool is_shortened = measure(draft, whole, font) > most + 0.01;
    char *shown = shorten(draft, whole, font, MAX(most, 0), &width);
    font = themed(draft, font);
    if (!*shown) {
        g_free(shown);
        return NULL;
    }
    double left = at.x - width * anchor / 2;
    double half = pr_font_height(font) / 2;
    pr_scene_add(draft->scene, (pr_item){.kind = PR_ITEM_TEXT,
                                         .ink = font.ink,
                                         .size = font.size,
                                         .bold = font.bold,
                                         .is_shortened = is_shortened,
                                         .text = shown,
                                         .anchor = anchor,
                                         .box = {left, at.y - half, left + width, at.y + half}});
    return &g_array_index(draft->scene->items, pr_item, draft->scene->items->len - 1);
}

pr_item *pr_draft_turned_text(pr_draft *draft, const char *text, pr_font font, pr_xy at,
                              pr_anchor anchor, double most) {
    pr_item *item = pr_draft_text(draft, text, font, (pr_xy){-at.y, at.x}, anchor, most);
    if (item) {
        item->is_turned = true;
        item->box = (pr_box){item->box.top, -item->box.right, item->box.bottom, -item->box.left};
    }
    return item;
}

/* Where a line of at most `length` bytes should end: between phrases, else between words. */
static size_t line_end(const char *text, size_t length) {
    static const char *const breaks[] = {" · ", " "};
    for (size_t i = 0; i < G_N_ELEMENTS(breaks); i++) {
        const char *found = g_strrstr_len(text, (gssize)length, breaks[i]);
        if (found && (size_t)(found - text) > length / 2) {
            return (size_t)(found - text);
        }
    }
    return length;
}

static char *first_line(const pr_draft *draft, const char *text, pr_font font, double most) {
    char *line = g_strdup(text);
    for (;;) {
        double width = measure(draft, line, font);
        long length = g_utf8_strlen(line, -1);
        if (width <= most || length == 1) {
            return line;
        }
        long keep = CLAMP((long)(length * most / width), 1, length - 1);
        line[line_end(line, (size_t)(g_utf8_offset_to_pointer(line, keep) - line))] = '\0';
    }
}

void pr_draft_paragraph(pr_draft *draft, const char *text, pr_font font, guint most_lines,
                        bool at_bottom) {
    double most = draft->room.right - draft->room.left;
    g_autofree char *whole = printable(text);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (const char *rest = whole; *rest;) {
        bool last = lines->len + 1 == most_lines;
        char *line = last ? g_strdup(rest) : first_line(draft, rest, font, most);
        g_ptr_array_add(lines, line);
        rest += strlen(line);
        rest += g_str_has_prefix(rest, " · ") ? strlen(" · ") : strspn(rest, " ");
    }
    double pitch = draft->frame->is_paper ? 15 : 1.42 * font.size;
    double top = at_bottom ? draft->room.bottom - pitch * lines->len : draft->room.top;
    for (guint i = 0; i < lines->len; i++) {
        pr_xy at = {draft->room.left, top + pitch * (i + 0.5)};
        pr_draft_text(draft, lines->pdata[i], font, at, PR_START, most);
    }
    if (at_bottom) {
        draft->room.bottom = top;
    } else {
        draft->room.top = top + pitch * lines->len;
    }
}
