/* The real CUPTI knows each metric that --profile asks for, and its refusals are explained. */
#include "device/cuda_files.h"
#include "device/gpu/counters.h"
#include "profile/gpu_counters.h"
#include "results/profile_measures.h"
#include "support/test.h"

static const char *chip;
static size_t asked, known;

/* Starting it fails without a card, but loads it. */
static void load_profiler(void) {
    static gpu card;
    gpu_profiler_start(&card, NULL);
    ck_assert(gpu_profiler.cuptiProfilerHostInitialize != NULL);
}

static bool set_tracing(pr_device *device G_GNUC_UNUSED, bool on, GError **error G_GNUC_UNUSED) {
    return !on;
}

static bool only_plan(pr_device *device G_GNUC_UNUSED, const pr_counted_call *call G_GNUC_UNUSED,
                      pr_metric *metrics, size_t count, GError **error) {
    const gpu_counter_plan *plan = gpu_plan_counters(chip, metrics, count, error);
    asked = count;
    known = plan && plan->image->len ? plan->names->len : 0;
    return plan != NULL;
}

static const char *const chips[] = {"TU102", "GA100", "AD102", "GH100"};

START_TEST(every_chip_has_our_metrics_and_a_misspelt_one_is_left_out) {
    load_profiler();
    chip = chips[_i];
    g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(pr_counter));
    pr_counter misspelt = {.name = "reads", .metric = "dram__bites.sum"};
    g_array_append_val(counters, misspelt);
    for (const pr_profile_measure *each = pr_profile_measures; each->name; each++) {
        g_array_append_vals(counters, &(pr_counter){.name = each->name},
                            each->is_counter && each->on_gpu);
    }
    pr_device device = {.gpu = &(pr_gpu_ops){.set_tracing = set_tracing, .count = only_plan}};
    g_auto(pr_result) result = {0};
    pr_gpu_evidence evidence;
    ck_assert(pr_count_on_gpu(&device, &(pr_subject){.result = &result}, (pr_watcher){0}, counters,
                              false, &evidence, NULL));
    ck_assert_uint_gt(asked, counters->len);
    ck_assert_uint_eq(known, asked - 1);
}
END_TEST

START_TEST(a_refusal_names_the_call_and_its_code_and_says_what_to_do) {
    load_profiler();
    g_autoptr(GError) error = NULL;
    ck_assert(!gpu_profiler_check(CUPTI_ERROR_INSUFFICIENT_PRIVILEGES, "cuptiStart", &error));
    ck_assert_int_eq(error->code, PR_ERROR_UNAVAILABLE);
    ck_assert_contains(error->message, "cuptiStart gave CUPTI_ERROR_INSUFFICIENT_PRIVILEGES (35)");
    ck_assert_contains(error->message, "NVreg_RestrictProfilingToAdminUsers=0");
}
END_TEST

static void find_cupti(void) {
    gpu_use_files(pr_cuda_files_find(CUDART_VERSION / 1000, false));
}

void pr_test_cases(TCase *cases) {
    tcase_add_checked_fixture(cases, find_cupti, NULL);
    tcase_add_loop_test(cases, every_chip_has_our_metrics_and_a_misspelt_one_is_left_out, 0,
                        G_N_ELEMENTS(chips));
    tcase_add_test(cases, a_refusal_names_the_call_and_its_code_and_says_what_to_do);
}
