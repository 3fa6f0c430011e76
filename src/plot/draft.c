#include "plot/draft.h"

pr_item pr_series_item(const pr_draft *draft, size_t index, pr_item_kind kind) {
    const pr_legend_entry *key = pr_figure_key(draft->figure, index);
    bool highlight = key->form == PR_FORM_HIGHLIGHT;
    double radius = draft->space->marker_radius + (key->open ? 1.6 : 0);
    double width = draft->space->line_width * (key->form == PR_FORM_GUIDE ? 0.7 : 1);
    bool is_unmarked = key->look.marker == PR_NO_MARKER;
    return (pr_item){.kind = kind,
                     .rgb = key->look.rgb,
                     .fade = kind == PR_ITEM_FILL && key->form != PR_FORM_BARS ? 0.85 : 0,
                     .key = index + 1,
                     .is_data = true,
                     .size = kind != PR_ITEM_MARKERS ? width : (highlight ? radius + 3.1 : radius),
                     .dash = key->look.dash,
                     .marker = is_unmarked ? PR_CIRCLE : key->look.marker,
                     .open = key->open || highlight || (is_unmarked && draft->figure->is_unjoined)};
}
