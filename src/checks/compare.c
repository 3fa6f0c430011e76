#include "checks/compare.h"

#include "base/number.h"
#include <string.h>

/* Blocks in which every element is plainly right are passed over by a quick loop. */
enum { BLOCK = 256, LEAST_FOR_A_SHAPE = 16 };

static bool floats_agree(const float *a, const float *b, pr_tolerance tolerance) {
    /* A little less, so that rounding here passes nothing that the exact test would not. */
    float atol = (float)fmin(0.999 * tolerance.atol, 1e30);
    float rtol = (float)fmin(0.999 * tolerance.rtol, 1e6);
    int agreeing = 0;
    for (int i = 0; i < BLOCK; i++) {
        agreeing += (fabsf(a[i] - b[i]) <= atol + rtol * fabsf(b[i])) & (fabsf(b[i]) < 1e30F);
    }
    return agreeing == BLOCK;
}

static bool doubles_agree(const double *a, const double *b, pr_tolerance tolerance) {
    int agreeing = 0;
    for (int i = 0; i < BLOCK; i++) {
        agreeing += (fabs(a[i] - b[i]) <= tolerance.atol + tolerance.rtol * fabs(b[i])) &
                    (fabs(b[i]) < 1e30);
    }
    return agreeing == BLOCK;
}

static bool lie_alike(const pr_output *a, const pr_output *b) {
    return a->param->dtype == b->param->dtype && !a->layout.dims && !b->layout.dims;
}

static bool block_agrees(const pr_output *own, const pr_output *wanted, int64_t first,
                         pr_tolerance tolerance) {
    const pr_dtype *dtype = own->param->dtype;
    const void *a = pr_output_at(own, first);
    const void *b = pr_output_at(wanted, first);
    if (memcmp(a, b, BLOCK * dtype->size) == 0) {
        return true;
    }
    if (!pr_dtype_is_float(dtype) || dtype->size < sizeof(float)) {
        return false;
    }
    return dtype->size == sizeof(float) ? floats_agree(a, b, tolerance)
                                        : doubles_agree(a, b, tolerance);
}

typedef struct {
    const pr_output *own, *wanted;
    pr_tolerance tolerance;
    pr_differences *found;
} comparison;

static void compare_element(comparison *self, int64_t index) {
    pr_element_value a = pr_output_value(self->own, index);
    pr_element_value b = pr_output_value(self->wanted, index);
    if (a.exact == b.exact || (isnan(a.exact) && isnan(b.exact))) {
        return;
    }
    long double allowed = self->tolerance.atol + self->tolerance.rtol * fabsl(b.exact);
    double excess = (double)(fabsl(a.exact - b.exact) - allowed);
    excess = isnan(excess) || (a.is_unwritten && b.is_unwritten) ? INFINITY : excess;
    if (excess <= 0) {
        return;
    }
    pr_differences *found = self->found;
    found->differing++;
    /* A narrow integer is too likely to be the poison by chance. */
    const pr_dtype *dtype = self->own->param->dtype;
    bool is_telling = dtype->size >= (pr_dtype_is_float(dtype) ? 2 : 4);
    found->unwritten += is_telling && a.is_unwritten && !b.is_unwritten;
    found->idle += a.is_unwritten && b.is_unwritten;
    if (excess > found->excess) {
        found->excess = excess;
        found->worst = index;
        found->worst_own = a;
        found->worst_wanted = b;
    }
}

static void compare_fetched(comparison *self) {
    const pr_output *own = self->own;
    bool are_alike = lie_alike(own, self->wanted);
    bool are_halves = are_alike && own->param->dtype->size == sizeof(uint16_t);
    for (int64_t first = own->first; first < own->end; first += BLOCK) {
        int64_t end = MIN(first + BLOCK, own->end);
        if (are_alike && end - first == BLOCK &&
            block_agrees(own, self->wanted, first, self->tolerance)) {
            continue;
        }
        for (int64_t i = first; i < end; i++) {
            if (!are_halves ||
                memcmp(pr_output_at(own, i), pr_output_at(self->wanted, i), 2) != 0) {
                compare_element(self, i);
            }
        }
    }
}

bool pr_differences_find(pr_output *own, const pr_output *wanted, pr_tolerance tolerance,
                         pr_differences *found, GError **error) {
    *found = (pr_differences){0};
    comparison self = {own, wanted, tolerance, found};
    for (int64_t first = 0; first < own->param->elements; first = own->end) {
        if (!pr_output_fetch(own, first, error)) {
            return false;
        }
        compare_fetched(&self);
    }
    return true;
}

bool pr_outputs_correlate(pr_output *own, const pr_output *wanted, bool *are_alike,
                          GError **error) {
    long double a = 0;
    long double b = 0;
    long double aa = 0;
    long double bb = 0;
    long double ab = 0;
    int64_t count = 0;
    for (int64_t i = 0; i < own->param->elements; i++) {
        if (!pr_output_fetch(own, i, error)) {
            return false;
        }
        long double x = pr_output_value(own, i).exact;
        long double y = pr_output_value(wanted, i).exact;
        if (isfinite(x) && isfinite(y) && y != 0) {
            a += x;
            b += y;
            aa += x * x;
            bb += y * y;
            ab += x * y;
            count++;
        }
    }
    long double n = (long double)count;
    long double spread = (n * aa - a * a) * (n * bb - b * b);
    /* A correlation above 0.95, of values that vary by more than rounding would leave. */
    *are_alike = count >= LEAST_FOR_A_SHAPE && spread > 1e-9L * n * aa * n * bb &&
                 n * ab - a * b > 0.95L * sqrtl(spread);
    return true;
}

static void append_value(GString *out, const pr_dtype *dtype, pr_element_value value) {
    char digits[PR_NUMBER_SIZE];
    if (value.is_unwritten) {
        g_string_append(out, "unwritten");
    } else if (pr_dtype_is_float(dtype)) {
        const char *format = dtype->size == 8 ? "%.17g" : "%.9g";
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, format, (double)value.exact));
    } else {
        g_string_append_printf(out, "%.0Lf", value.exact);
    }
}

static void append_index(GString *out, const pr_param *param, int64_t index) {
    g_string_append_printf(out, "%s[", param->name);
    int64_t period = param->elements;
    for (size_t i = 0; i < param->shape.count; i++) {
        period /= param->shape.values[i];
        g_string_append_printf(out, "%s%" G_GINT64_FORMAT, i ? ", " : "",
                               index / period % param->shape.values[i]);
    }
    g_string_append_c(out, ']');
}

void pr_differences_describe(const pr_differences *found, const pr_pairing *pairing,
                             pr_tolerance tolerance, GString *out) {
    const pr_param *own = pairing->own;
    if (own->kind == PR_PARAM_RETURN) {
        g_string_append_printf(out, "it returned %s = ", own->name);
        append_value(out, own->dtype, found->worst_own);
        g_string_append(out, " where the reference's is ");
        append_value(out, pairing->wanted->dtype, found->worst_wanted);
        return;
    }
    g_string_append_printf(out,
                           "%" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " elements of '%s' differ "
                           "(atol %.3g, rtol %.3g",
                           found->differing, own->elements, own->name, tolerance.atol,
                           tolerance.rtol);
    double matched = pairing->test_case->verify.matched;
    if (matched < 1 && found->unwritten) {
        g_string_append_printf(
            out, ", and %" G_GINT64_FORMAT " unwritten, which matched does not excuse",
            found->unwritten);
    } else if (matched < 1) {
        g_string_append_printf(out, ", matched %.10g%%", 100 * matched);
    }
    g_string_append(out, "); the worst, ");
    append_index(out, own, found->worst);
    g_string_append(out, ", is ");
    append_value(out, own->dtype, found->worst_own);
    g_string_append(out, " where the reference's is ");
    append_value(out, pairing->wanted->dtype, found->worst_wanted);
}

int64_t pr_most_differing(const pr_pairing *pairing) {
    /* The small term keeps 1% of 100 elements from rounding down to none. */
    double share = 1 - pairing->test_case->verify.matched;
    return (int64_t)(share * (1 + 1e-9) * (double)pairing->wanted->elements);
}

bool pr_differences_pass(const pr_differences *found, const pr_pairing *pairing,
                         pr_tolerance tolerance) {
    return found->differing <= pr_most_differing(pairing) + tolerance.outliers &&
           found->unwritten == 0;
}
