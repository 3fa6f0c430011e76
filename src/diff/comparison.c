#include "diff/comparison.h"

#include "base/file_name.h"
#include "results/names.h"
#include <math.h>
#include <string.h>

const char *pr_evidence_name(pr_evidence evidence) {
    static const char *const names[] = {"neighbours", "bands", "rounds",  "processes",
                                        "runs",       "pairs", "counting"};
    return names[evidence];
}

static const pr_diff_detail no_detail = {.low = NAN, .high = NAN};

const pr_diff_detail *pr_diff_point_detail(const pr_diff_point *point) {
    return point->detail ? point->detail : &no_detail;
}

pr_diff_detail *pr_diff_point_edit(pr_diff_point *point) {
    if (!point->detail) {
        point->detail = g_memdup2(&no_detail, sizeof no_detail);
    }
    return point->detail;
}

double pr_diff_ratio(const pr_diff_point *point) {
    double ratio = point->y[PR_NEW] == point->y[PR_OLD] ? 1 : point->y[PR_NEW] / point->y[PR_OLD];
    return isnormal(ratio) && ratio > 0 ? ratio : NAN;
}

size_t pr_diff_shared(const pr_diff *diff) {
    size_t count = 0;
    for (pr_verdict verdict = 0; verdict < PR_ABSENT; verdict++) {
        count += verdict == PR_ADDED || verdict == PR_REMOVED ? 0 : diff->counts[verdict];
    }
    return count;
}

bool pr_diff_has_measures(const pr_diff *diff) {
    for (guint i = 0; i < diff->charts->len; i++) {
        if (((const pr_diff_chart *)diff->charts->pdata[i])->measure) {
            return true;
        }
    }
    return false;
}

const char *pr_name_past_stem(const char *name, const pr_diff_run *run) {
    if (!run->is_file || run->is_label) {
        return name;
    }
    g_autofree char *stem = pr_file_stem(run->name);
    bool is_named_so =
        g_str_has_prefix(name, stem) && strchr("-" PR_NAME_JOINT, name[strlen(stem)]);
    return is_named_so ? name + strlen(stem) : name;
}
