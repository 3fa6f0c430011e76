#include "sheet/repetitions.h"

#include "base/stats.h"
#include <math.h>

static void add_reading(pr_readings **readings, const pr_reading *next) {
    pr_reading *reading = (pr_reading *)pr_readings_find(*readings, next->name);
    if (!reading) {
        pr_readings_add_copy(readings, next);
        return;
    }
    if (!reading->rounds) {
        reading->rounds = g_array_new(FALSE, FALSE, sizeof(double));
        g_array_append_val(reading->rounds, reading->value);
    }
    g_array_append_val(reading->rounds, next->value);
    reading->low = fmin(fmin(reading->low, reading->value), fmin(next->low, next->value));
    reading->high = fmax(fmax(reading->high, reading->value), fmax(next->high, next->value));
}

static void add_figure(pr_point *point, const pr_point *next) {
    pr_detail *detail = pr_point_edit(point);
    if (detail->round_count == 0) {
        detail->rounds = g_renew(double, detail->rounds, 1);
        detail->rounds[detail->round_count++] = point->y;
    }
    detail->rounds =
        g_renew(double, detail->rounds, (size_t)1 << g_bit_storage(detail->round_count));
    detail->rounds[detail->round_count++] = next->y;
    point->y_min = fmin(fmin(point->y_min, point->y), fmin(next->y_min, next->y));
    point->y_max = fmax(fmax(point->y_max, point->y), fmax(next->y_max, next->y));
    const pr_readings *readings = pr_point_detail(next)->readings;
    for (size_t i = 0; i < pr_readings_count(readings); i++) {
        add_reading(&detail->readings, pr_readings_at(readings, i));
    }
}

static int weight_of(pr_status status) {
    if (pr_is_failure(status)) {
        return 3;
    }
    return status == PR_OK ? 2 : status != PR_PENDING;
}

bool pr_repetition_add(pr_point *point, pr_point *next) {
    if (point->status == PR_OK && next->status == PR_OK) {
        add_figure(point, next);
        return true;
    }
    if (weight_of(next->status) > weight_of(point->status)) {
        pr_point_clear(point);
        *point = *next;
        *next = pr_point_empty(PR_PENDING);
    }
    return false;
}

void pr_repetitions_finish(pr_point *point) {
    if (point->status != PR_OK) {
        return;
    }
    pr_detail *detail = point->detail;
    point->y = pr_median(detail->rounds, detail->round_count);
    detail->samples = (int64_t)detail->round_count;
    for (size_t i = 0; i < pr_readings_count(detail->readings); i++) {
        pr_reading *reading = &g_array_index(detail->readings, pr_reading, i);
        if (reading->rounds) {
            reading->value = pr_median((double *)reading->rounds->data, reading->rounds->len);
        }
    }
}
