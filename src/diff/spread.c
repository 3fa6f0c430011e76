#include "diff/spread.h"

#include <math.h>

double pr_normal_limit(double chance) {
    double low = 0;
    double high = 10;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        *(erfc(middle / M_SQRT2) > chance ? &low : &high) = middle;
    }
    return high;
}

/* Inverts the approximation z = (8n + 1) / (8n + 3) * sqrt(n * log(1 + t^2 / n)). */
double pr_spread_margin(pr_spread spread, double limit) {
    if (!(spread.doubt > 0)) {
        return limit * sqrt(spread.variance);
    }
    double freedom = spread.variance * spread.variance / spread.doubt;
    double z = limit * (8 * freedom + 3) / (8 * freedom + 1);
    return sqrt(spread.variance * freedom * expm1(z * z / freedom));
}

double pr_spread_chance(pr_spread spread, double size) {
    double z = size / sqrt(spread.variance);
    if (spread.doubt > 0) {
        double freedom = spread.variance * spread.variance / spread.doubt;
        z = (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(z * z / freedom));
    }
    return erfc(z / M_SQRT2);
}
