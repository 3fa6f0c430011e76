#include "diff_report/json_points.h"

#include "base/append.h"
#include "base/parallel.h"
#include "diff/blocks.h"
#include <math.h>

/* A line's rows are written in pieces that fit a core's cache. */
enum { PIECE_ROWS = 2048 };

typedef struct {
    const pr_diff *diff;
    const pr_diff_chart *chart;
    const pr_diff_line *line;
    pr_json_out *json;
    FILE *file;
    GString *head; /* what each point starts with, from the comma after the one before */
    GMutex lock;
    GCond has_turned;
    size_t turn; /* the piece that is next to join the text */
} job;

static void put_why(pr_json_out *json, const char *why) {
    g_auto(GStrv) clauses = why ? g_strsplit(why, "\n", -1) : NULL;
    pr_json_put_texts(json, "why", clauses ? clauses : (char *[]){NULL});
}

/* Ends the object that the head began. */
static void put_point(pr_json_out *json, const job *work, size_t row) {
    const pr_diff_point *point = &work->line->points[row];
    const pr_diff_detail *detail = pr_diff_point_detail(point);
    pr_json_put_x(json, "x", work->chart->frame, row);
    pr_json_put_number(json, "old", point->y[PR_OLD]);
    pr_json_put_number(json, "new", point->y[PR_NEW]);
    pr_json_put_number(json, "ratio", pr_diff_ratio(point));
    pr_json_put_text(json, "verdict", pr_verdict_name(point->verdict));
    pr_json_put_number(json, "noise", round(expm1(point->noise) * 1e5) / 1e5);
    if (work->diff->is_paired) {
        pr_json_put_number(json, "low", detail->low);
        pr_json_put_number(json, "high", detail->high);
        pr_json_put_int(json, "pairs", (int64_t)detail->pairs);
    }
    if (point->verdict == PR_BROKEN) {
        pr_json_put_text(json, "status", pr_status_name(point->status));
    }
    if (detail->reason && *detail->reason) {
        pr_json_put_text(json, "reason", detail->reason);
    }
    put_why(json, detail->why);
    pr_json_end_object(json);
}

/* The array's first point has no comma before it. */
static void join(pr_json_out *json, FILE *file, const GString *piece) {
    size_t skipped = piece->len && !json->has_member;
    json->has_member |= piece->len > 0;
    if (!file) {
        pr_append_bytes(json->out, piece->str + skipped, piece->len - skipped);
        return;
    }
    fwrite(json->out->str, 1, json->out->len, file);
    g_string_truncate(json->out, 0);
    fwrite(piece->str + skipped, 1, piece->len - skipped, file);
}

static void put_piece(size_t index, void *data) {
    job *work = data;
    size_t end = MIN((index + 1) * PIECE_ROWS, work->chart->frame->row_count);
    g_autoptr(GString) piece = g_string_sized_new((end - index * PIECE_ROWS) * 250);
    for (size_t row = index * PIECE_ROWS; row < end; row++) {
        if (work->line->points[row].verdict != PR_ABSENT) {
            pr_append_bytes(piece, work->head->str, work->head->len);
            put_point(&(pr_json_out){piece, work->json->broken_depth, work->json->depth + 1, true},
                      work, row);
        }
    }
    g_mutex_lock(&work->lock);
    while (work->turn != index) {
        g_cond_wait(&work->has_turned, &work->lock);
    }
    join(work->json, work->file, piece);
    work->turn++;
    g_cond_broadcast(&work->has_turned);
    g_mutex_unlock(&work->lock);
}

static void put_line(job *work) {
    pr_json_out head = {g_string_truncate(work->head, 0), work->json->broken_depth,
                        work->json->depth, true};
    pr_json_begin_object(&head, NULL);
    pr_json_put_text(&head, "benchmark", work->chart->name);
    pr_json_put_text(&head, "measure", pr_diff_measure_name(work->chart));
    pr_json_put_text(&head, "line", work->line->name);
    size_t rows = work->chart->frame->row_count;
    work->turn = 0;
    pr_parallel((rows + PIECE_ROWS - 1) / PIECE_ROWS, rows > PR_BLOCK ? PR_MOST_THREADS : 1,
                put_piece, work);
}

void pr_diff_json_points(pr_json_out *json, const pr_diff *diff, FILE *file) {
    g_autoptr(GString) head = g_string_new(NULL);
    job work = {diff, .json = json, .file = file, .head = head};
    g_mutex_init(&work.lock);
    g_cond_init(&work.has_turned);
    pr_json_begin_array(json, "points");
    for (guint i = 0; i < diff->charts->len; i++) {
        work.chart = diff->charts->pdata[i];
        for (size_t line = 0; line < work.chart->line_count; line++) {
            work.line = &work.chart->lines[line];
            put_line(&work);
        }
    }
    pr_json_end_array(json);
    g_cond_clear(&work.has_turned);
    g_mutex_clear(&work.lock);
}
