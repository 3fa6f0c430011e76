#include "checks/verify.h"

#include "checks/compare.h"

typedef struct {
    pr_output outputs[PR_DATA_SETS];
    pr_magnitudes magnitudes;
    size_t measured;     /* the sets of data that the magnitudes are of */
    bool is_untouched;   /* it is inout, and the reference left it as it was */
    GHashTable *earlier; /* a line's case -> the checksum of its output on the first data */
} answer;

struct pr_answers {
    const pr_case *reference;
    pr_call_results *results; /* the reference's, if it has no params; or NULL */
    GArray *each;             /* answer */
    size_t sets;
    uint64_t checksums[PR_DATA_SETS];
};

unsigned char pr_verify_poison(bool is_reference, size_t line) {
    return is_reference ? 0x7A : (unsigned char)(0xFA - line % 64);
}

static uint64_t hash_layout(const pr_param *param) {
    uint64_t hash = pr_random(g_str_hash(param->name), (pr_bits)param->repeat);
    hash = pr_random(hash, g_str_hash(param->dtype->name));
    for (size_t dim = 0; dim < param->shape.count; dim++) {
        hash = pr_random(hash, (pr_bits)param->shape.values[dim]);
        hash = pr_random(hash, (pr_bits)param->strides.values[dim]);
    }
    return hash;
}

/* An output, in its set. */
typedef struct {
    const pr_buffers *set;
    const pr_buffer *buffer;
} compared;

static GArray *list_compared(const pr_instance *instance) {
    const pr_buffers *sets[] = {instance->results ? &instance->results->set : instance->buffers,
                                &instance->arguments.returned};
    GArray *list = g_array_new(FALSE, FALSE, sizeof(compared));
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        for (size_t j = 0; j < sets[i]->count; j++) {
            compared each = {sets[i], &sets[i]->buffers[j]};
            if (pr_param_is_compared(each.buffer->param)) {
                g_array_append_val(list, each);
            }
        }
    }
    return list;
}

GArray *pr_outputs_list(const pr_instance *instance, unsigned char poison) {
    g_autoptr(GArray) list = list_compared(instance);
    GArray *outputs = g_array_new(FALSE, FALSE, sizeof(pr_output));
    g_array_set_clear_func(outputs, (GDestroyNotify)pr_output_clear);
    for (guint i = 0; i < list->len; i++) {
        compared each = g_array_index(list, compared, i);
        pr_output output = pr_output_of(each.set, each.buffer, poison);
        g_array_append_val(outputs, output);
    }
    return outputs;
}

bool pr_outputs_take(const pr_instance *instance, unsigned char poison, pr_outputs *outputs,
                     GError **error) {
    g_autoptr(GArray) list = list_compared(instance);
    *outputs = (pr_outputs){instance, poison, 0};
    for (guint i = 0; i < list->len; i++) {
        const pr_buffers *set = g_array_index(list, compared, i).set;
        const pr_buffer *buffer = g_array_index(list, compared, i).buffer;
        uint64_t sum = 0;
        if (!set->device->ops->checksum(set->device, pr_buffer_at(buffer, set->used),
                                        buffer->param->bytes, &sum, error)) {
            return false;
        }
        outputs->checksum += pr_random(hash_layout(buffer->param), sum);
    }
    return true;
}

static bool sum_buffer(const pr_buffers *set, const pr_buffer *buffer, const void *memory,
                       uint64_t *sum, GError **error) {
    return set->device->ops->checksum(set->device, memory, buffer->param->bytes, sum, error);
}

/* Finds whether a call on the first data left an inout buffer bit for bit as it was. */
static bool find_untouched(const pr_buffers *set, const pr_buffer *buffer, bool *is_untouched,
                           GError **error) {
    *is_untouched = false;
    if (!buffer->pristine) {
        return true;
    }
    uint64_t before = 0;
    uint64_t after = 0;
    if (!sum_buffer(set, buffer, buffer->pristine, &before, error)) {
        return false;
    }
    if (!sum_buffer(set, buffer, pr_buffer_at(buffer, set->used), &after, error)) {
        return false;
    }
    *is_untouched = before == after;
    return true;
}

static bool answer_take(answer *each, pr_data_set data, const pr_buffers *set,
                        const pr_buffer *buffer, unsigned char poison, GError **error) {
    each->outputs[data] = pr_output_of(set, buffer, poison);
    if (!pr_output_keep(&each->outputs[data], error)) {
        return false;
    }
    if (data == PR_NEW_DATA) {
        return true;
    }
    each->earlier = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return find_untouched(set, buffer, &each->is_untouched, error);
}

static void answer_clear(void *pointer) {
    g_clear_pointer(&((answer *)pointer)->earlier, g_hash_table_unref);
    for (size_t i = 0; i < PR_DATA_SETS; i++) {
        pr_output_clear(&((answer *)pointer)->outputs[i]);
    }
}

pr_answers *pr_answers_new(const pr_case *reference) {
    pr_answers *answers = g_new(pr_answers, 1);
    *answers =
        (pr_answers){.reference = reference, .each = g_array_new(FALSE, TRUE, sizeof(answer))};
    g_array_set_clear_func(answers->each, answer_clear);
    return answers;
}

void pr_answers_free(pr_answers *answers) {
    if (answers) {
        g_array_unref(answers->each);
        pr_call_results_release(answers->results);
        g_free(answers);
    }
}

bool pr_answers_add(pr_answers *answers, pr_data_set data, const pr_outputs *outputs,
                    GError **error) {
    g_assert(data == answers->sets);
    g_autoptr(GArray) list = list_compared(outputs->instance);
    if (outputs->instance->results) {
        answers->results = pr_call_results_share(outputs->instance->results);
    }
    g_array_set_size(answers->each, MAX(answers->each->len, list->len));
    for (guint i = 0; i < list->len; i++) {
        compared each = g_array_index(list, compared, i);
        if (!answer_take(&g_array_index(answers->each, answer, i), data, each.set, each.buffer,
                         outputs->poison, error)) {
            return false;
        }
    }
    answers->checksums[answers->sets++] = outputs->checksum;
    return true;
}

bool pr_answers_ignore_data(const pr_answers *answers) {
    return answers->sets == PR_DATA_SETS &&
           answers->checksums[PR_FIRST_DATA] == answers->checksums[PR_NEW_DATA];
}

static pr_pairing pair(const pr_answers *answers, const answer *each, const pr_case *test_case) {
    const pr_param *wanted = each->outputs[PR_FIRST_DATA].param;
    const pr_param *own = answers->results ? wanted : pr_verify_find_partner(test_case, wanted);
    return (pr_pairing){test_case, answers->reference, own, wanted};
}

bool pr_answers_prove_nothing(const pr_answers *answers, const pr_case *test_case) {
    for (guint i = 0; i < answers->each->len; i++) {
        const answer *each = &g_array_index(answers->each, answer, i);
        pr_pairing pairing = pair(answers, each, test_case);
        double atol = pr_tolerance_for(&pairing, NULL).atol;
        int64_t excused = pr_most_differing(&pairing);
        for (int64_t j = 0; j < pairing.wanted->elements; j++) {
            excused -= fabsl(pr_output_value(&each->outputs[PR_FIRST_DATA], j).exact) > atol;
            if (excused < 0) {
                return false;
            }
        }
    }
    return true;
}

void pr_judgement_clear(pr_judgement *judgement) {
    g_clear_pointer(&judgement->mismatch, g_free);
}

static pr_tolerance tolerance_of(const pr_answers *answers, answer *each, pr_data_set data,
                                 const pr_pairing *pairing) {
    bool is_needed = pr_tolerance_follows_values(pairing) ||
                     (data == PR_NEW_DATA && pr_dtype_is_float(pairing->wanted->dtype));
    if (is_needed && each->measured != answers->sets) {
        each->magnitudes = pr_magnitudes_of(each->outputs, answers->sets);
        each->measured = answers->sets;
    }
    pr_tolerance tolerance = pr_tolerance_for(pairing, &each->magnitudes);
    return data == PR_NEW_DATA ? pr_tolerance_widen(tolerance, pairing, &each->magnitudes)
                               : tolerance;
}

static void append_line(pr_judgement *judgement, const char *text) {
    g_autofree char *earlier = judgement->mismatch;
    judgement->mismatch = earlier ? g_strconcat(earlier, "\n", text, NULL) : g_strdup(text);
}

static void add_mismatch(pr_judgement *judgement, const char *text) {
    if (!judgement->has_idle_output) {
        append_line(judgement, text);
    }
}

/* It is most likely an input. Each line has then read its own marker in place of data, so other
 * differences mean nothing and are left out. */
static void add_idle_output(pr_judgement *judgement, const pr_param *param) {
    if (!judgement->has_idle_output) {
        g_clear_pointer(&judgement->mismatch, g_free);
    }
    judgement->has_idle_output = true;
    g_autofree char *text = g_strdup_printf(
        "'%s' has role: output, but neither this line nor the reference writes it; if they only "
        "read it, give it role: input%s",
        param->name,
        pr_dtype_is_float(param->dtype) ? "" : " and an init, such as {uniform: [LOW, HIGH]}");
    append_line(judgement, text);
}

/* For outputs that differ: finds whether both may be nothing but rounding error. */
static bool compare_as_noise(pr_output *own, const pr_output *wanted, const pr_pairing *pairing,
                             pr_tolerance tolerance, bool *is_noise, GError **error) {
    *is_noise = false;
    if (tolerance.noise == 0) {
        return true;
    }
    pr_differences found;
    tolerance.atol = tolerance.noise;
    if (!pr_differences_find(own, wanted, tolerance, &found, error)) {
        return false;
    }
    bool are_alike = false;
    if (!pr_outputs_correlate(own, wanted, &are_alike, error)) {
        return false;
    }
    *is_noise = pr_differences_pass(&found, pairing, tolerance) && !are_alike;
    return true;
}

static void append_remedy(GString *out, const pr_differences *found, const answer *each,
                          const pr_pairing *pairing, pr_tolerance tolerance) {
    double error = found->excess + tolerance.atol;
    if (found->worst_wanted.is_unwritten) {
        g_string_append_printf(out,
                               "\nIf '%s' is meant to be only partly written, give it role: inout.",
                               pairing->own->name);
    } else if (pr_tolerance_follows_values(pairing) &&
               pr_error_may_be_rounding(error, pairing, &each->magnitudes)) {
        /* One digit, and room for the next call to round worse. */
        double step = pow(10, floor(log10(2 * error)));
        g_string_append_printf(out,
                               "\nThe error is small beside the values, which are about %.2g. If "
                               "it is only rounding, as in a long sum, atol: %g would pass.",
                               each->magnitudes.median, ceil(2 * error / step) * step);
    }
}

static bool judge_values(pr_output *own, const answer *each, pr_data_set data,
                         const pr_pairing *pairing, pr_tolerance tolerance, pr_judgement *judgement,
                         GError **error) {
    const pr_output *wanted = &each->outputs[data];
    pr_differences found;
    if (!pr_differences_find(own, wanted, tolerance, &found, error)) {
        return false;
    }
    if (pr_differences_pass(&found, pairing, tolerance)) {
        return true;
    }
    if (found.idle == own->param->elements) {
        add_idle_output(judgement, own->param);
        return true;
    }
    bool is_noise = false;
    if (!compare_as_noise(own, wanted, pairing, tolerance, &is_noise, error)) {
        return false;
    }
    judgement->is_doubtful |= is_noise;
    if (!is_noise) {
        g_autoptr(GString) out = g_string_new(NULL);
        pr_differences_describe(&found, pairing, tolerance, out);
        append_remedy(out, &found, each, pairing, tolerance);
        add_mismatch(judgement, out->str);
        judgement->has_unwritten |= found.unwritten > 0;
    }
    return true;
}

/* A float sum over a permutation changes in one line by rounding alone, and not in another. */
static bool is_only_reordered(const pr_pairing *pairing) {
    const pr_workload *workload = &pairing->reference->workload;
    bool has_new_values = false;
    for (guint i = 0; i < workload->params->len; i++) {
        const pr_param *param = pr_workload_param(workload, i);
        has_new_values |= pr_param_is_read(param) && pr_init_is_random(&param->init) &&
                          param->init.kind != PR_INIT_PERMUTATION;
    }
    return !has_new_values && pr_dtype_is_float(pairing->wanted->dtype);
}

/* A line's output, and the reference's answer to hold it to. */
typedef struct {
    const pr_buffers *set;
    const pr_buffer *buffer;
    unsigned char poison;
    answer *answer;
    pr_pairing pairing;
} trial;

/* However small the reference's change to an inout buffer, the line must make one too. */
static bool judge_untouched(const trial *self, pr_output *own, pr_judgement *judgement,
                            int64_t *changes, GError **error) {
    bool is_untouched = false;
    if (!find_untouched(self->set, self->buffer, &is_untouched, error)) {
        return false;
    }
    if (!is_untouched || self->answer->is_untouched) {
        return true;
    }
    pr_differences found;
    if (!pr_differences_find(own, &self->answer->outputs[PR_FIRST_DATA],
                             pr_tolerance_of_storing(&self->pairing), &found, error)) {
        return false;
    }
    if (found.differing > pr_most_differing(&self->pairing)) {
        *changes = found.differing;
        g_autofree char *text = g_strdup_printf(
            "it leaves '%s' as it was, where the reference changes %" G_GINT64_FORMAT
            " of %" G_GINT64_FORMAT " elements",
            own->param->name, *changes, own->param->elements);
        add_mismatch(judgement, text);
    }
    return true;
}

/* However small the change that new data makes to the reference's output, the line's must change.
 */
static bool judge_kept(const trial *self, pr_tolerance tolerance, pr_judgement *judgement,
                       int64_t *changes, GError **error) {
    const pr_pairing *pairing = &self->pairing;
    const uint64_t *earlier = g_hash_table_lookup(self->answer->earlier, pairing->test_case);
    uint64_t sum = 0;
    if (!sum_buffer(self->set, self->buffer, pr_buffer_at(self->buffer, self->set->used), &sum,
                    error)) {
        return false;
    }
    if (!earlier || *earlier != sum) {
        return true;
    }
    pr_output *answers = self->answer->outputs;
    pr_differences found;
    /* Where the reference may change by its own rounding alone, only a gross change counts. */
    if (is_only_reordered(pairing) || tolerance.noise > 0) {
        tolerance.atol = fmax(tolerance.atol, tolerance.noise);
    } else {
        tolerance = pr_tolerance_of_storing(pairing);
    }
    if (!pr_differences_find(&answers[PR_FIRST_DATA], &answers[PR_NEW_DATA], tolerance, &found,
                             error)) {
        return false;
    }
    if (found.differing > pr_most_differing(pairing)) {
        *changes = found.differing;
        g_autofree char *text = g_strdup_printf(
            "'%s' is bit for bit what it was, where %" G_GINT64_FORMAT " of the reference's "
            "%" G_GINT64_FORMAT " elements changed",
            pairing->own->name, *changes, pairing->own->elements);
        add_mismatch(judgement, text);
        judgement->is_kept = true;
    }
    return true;
}

static bool remember(const trial *self, GError **error) {
    uint64_t *sum = g_new0(uint64_t, 1);
    g_hash_table_insert(self->answer->earlier, (void *)self->pairing.test_case, sum);
    return sum_buffer(self->set, self->buffer, pr_buffer_at(self->buffer, self->set->used), sum,
                      error);
}

static bool judge_one(const pr_answers *answers, const trial *self, pr_data_set data,
                      pr_judgement *judgement, GError **error) {
    g_auto(pr_output) own = pr_output_of(self->set, self->buffer, self->poison);
    pr_tolerance tolerance = tolerance_of(answers, self->answer, data, &self->pairing);
    int64_t changes = 0;
    if (!(data == PR_FIRST_DATA ? judge_untouched(self, &own, judgement, &changes, error)
                                : judge_kept(self, tolerance, judgement, &changes, error))) {
        return false;
    }
    return changes > 0 ||
           judge_values(&own, self->answer, data, &self->pairing, tolerance, judgement, error);
}

bool pr_answers_judge(pr_answers *answers, pr_data_set data, const pr_outputs *outputs,
                      pr_judgement *judgement, GError **error) {
    g_assert(data < answers->sets);
    *judgement = (pr_judgement){0};
    if (answers->results) {
        judgement->mismatch =
            pr_call_results_contrast(outputs->instance->results, answers->results);
    }
    if (judgement->mismatch) {
        return true;
    }
    bool is_identical = outputs->checksum == answers->checksums[data];
    g_autoptr(GArray) list = list_compared(outputs->instance);
    for (guint i = 0; i < answers->each->len; i++) {
        answer *each = &g_array_index(answers->each, answer, i);
        pr_pairing pairing = pair(answers, each, outputs->instance->test_case);
        for (guint j = 0; j < list->len; j++) {
            const pr_buffers *set = g_array_index(list, compared, j).set;
            const pr_buffer *buffer = g_array_index(list, compared, j).buffer;
            if (!pr_params_are_paired(buffer->param, pairing.wanted)) {
                continue;
            }
            pairing.own = buffer->param;
            trial self = {set, buffer, outputs->poison, each, pairing};
            if (data == PR_FIRST_DATA && !remember(&self, error)) {
                return false;
            }
            if (!is_identical && !judge_one(answers, &self, data, judgement, error)) {
                return false;
            }
        }
    }
    return true;
}
