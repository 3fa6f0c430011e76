#include "base/stats.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static int compare(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void pr_sort(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare);
}

double pr_quantile(const double *sorted, size_t count, double q) {
    double position = q * (double)(count - 1);
    size_t below = (size_t)position;
    if (below + 1 >= count) {
        return sorted[count - 1];
    }
    double fraction = position - (double)below;
    double step = sorted[below + 1] - sorted[below];
    /* Stepping from the nearer end is monotonic, and rounds as numpy does. */
    return fraction < 0.5 ? sorted[below] + step * fraction
                          : sorted[below + 1] - step * (1 - fraction);
}

double pr_quantile_margin(const double *sorted, size_t count, double q) {
    /* The floor gives the extremes, whose binomial spread is zero, their nearest neighbours. */
    double reach = fmax(1.96 * sqrt(q * (1 - q) / (double)count), 2.0 / (double)count);
    double low = pr_quantile(sorted, count, fmax(q - reach, 0));
    double high = pr_quantile(sorted, count, fmin(q + reach, 1));
    return (high - low) / 2;
}

double pr_median(const double *samples, size_t count) {
    g_autofree double *sorted = g_memdup2(samples, count * sizeof *samples);
    pr_sort(sorted, count);
    return pr_quantile(sorted, count, 0.5);
}

double pr_mean(const double *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += samples[i];
    }
    return sum / (double)count;
}

double pr_deviation(const double *samples, size_t count) {
    double mean = pr_mean(samples, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (samples[i] - mean) * (samples[i] - mean);
    }
    return count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
}

double pr_robust_deviation(const double *samples, size_t count) {
    double middle = pr_median(samples, count);
    g_autofree double *distances = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        distances[i] = fabs(samples[i] - middle);
    }
    return 1.4826 * pr_median(distances, count);
}
