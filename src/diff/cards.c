#include "diff/cards.h"

#include "diff/timers.h"
#include <math.h>

/* A card's standard deviation at a point, in seconds. */
static const double CARD_OFFSET = 0.08e-6;

static const char *card_of(const pr_member *member) {
    return pr_map_text(member->table->device, "uuid");
}

bool pr_cards_differ(const pr_match *match) {
    g_autoptr(GHashTable) new_cards = NULL;
    bool differ = false;
    for (guint i = 0; i < match->members->len; i++) {
        const pr_member *member = pr_match_member(match, i);
        const char *card = card_of(member);
        if (card && member->side == PR_NEW) {
            new_cards = new_cards ? new_cards : g_hash_table_new(g_str_hash, g_str_equal);
            g_hash_table_add(new_cards, (char *)card);
        } else if (card && new_cards) {
            if (g_hash_table_contains(new_cards, card) && !g_str_equal(card, PR_SEVERAL_CARDS)) {
                return false;
            }
            differ = true;
        }
    }
    return differ;
}

void pr_cards_widen(pr_change *changes, size_t count, const pr_match *match, size_t line) {
    for (pr_change *change = changes; change < changes + count; change++) {
        double seconds = 0;
        for (guint i = 0; i < match->members->len; i++) {
            const pr_member *member = pr_match_member(match, i);
            const pr_point *point = pr_member_whole_point(member, change->row, line);
            if (point && match->timed_by == PR_BY_TIMER &&
                !pr_timer_noise_at(match, member, change->row, line)->is_host) {
                seconds = fmax(seconds, pr_point_detail(point)->seconds);
            }
        }
        if (seconds > 0) {
            pr_spread cards = pr_spread_of(2 * pow(CARD_OFFSET / seconds, 2), PR_ASSUMED_FREEDOM);
            change->own = pr_spread_add(change->own, cards);
            change->alone = pr_spread_add(change->alone, cards);
        }
    }
}
