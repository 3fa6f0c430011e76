#include "report/images.h"

#include "plot/chart.h"
#include "plot/image.h"
#include "plot/layout.h"
#include "plot/text.h"
#include "report/file_names.h"
#include "report/image_notes.h"
#include <math.h>

/* One column of a two-column paper, and the width of its page, in CSS pixels. */
static const double COLUMN_WIDTH = 3.3 * 96;
static const double COLUMN_HEIGHT = 2.1 * 96;
static const double PAGE_WIDTH = 7 * 96;

/* The height at which each row of a long list or heatmap has room for its name, or crowded panels
 * have room for their curves; else 0. */
static double height_needed(const pr_figure *figure) {
    enum { FITTING_ROWS = 24, ROW = 18, ROW_OF_SEVERAL = 24, AROUND = 190 };
    if (figure->arrangement == PR_SIDEWAYS && figure->categories->len > FITTING_ROWS) {
        bool is_single = figure->keys_are_categories || figure->keys->len == 1;
        return AROUND + figure->categories->len * (is_single ? ROW : ROW_OF_SEVERAL);
    }
    if (figure->is_crowded && figure->arrangement == PR_MULTIPLES && figure->panels->len > 3) {
        return figure->panels->len > 8 ? 900 : 720;
    }
    bool has_names = figure->cells && !figure->cells->rows_ascend && figure->panels->len <= 3;
    guint rows = has_names ? figure->cells->rows->len : 0;
    return rows > FITTING_ROWS && rows <= PR_MOST_NAMED_ROWS ? AROUND + rows * ROW : 0;
}

/* The options, with the size and scale that suit this figure where none was asked for. */
static pr_report_options sized_for(const pr_figure *figure, const pr_report_options *options) {
    pr_report_options sized = *options;
    pr_report_options plain = pr_report_defaults();
    bool is_paper = figure->looks.theme == PR_THEME_PAPER;
    if (options->size_text || options->width != plain.width || options->height != plain.height) {
        return sized;
    }
    guint columns = MAX(figure->columns, 1);
    guint rows = figure->parts ? (figure->parts->len + columns - 1) / columns : 1;
    if (is_paper) {
        sized.width = columns > 1 ? PAGE_WIDTH : COLUMN_WIDTH;
        sized.height = COLUMN_HEIGHT + (rows - 1) * 1.7 * 96;
        sized.size_unit = "in";
        sized.scale = options->has_scale ? options->scale : PR_PRINT_SCALE;
    } else if (figure->parts) {
        sized.width = MAX(plain.width, 400.0 * columns);
        sized.height = 120 + 320.0 * rows;
    } else {
        sized.height = MAX(plain.height, height_needed(figure));
        sized.scale = MIN(sized.scale, sqrt(64e6 / (sized.width * sized.height)));
    }
    sized.scale = MIN(sized.scale, 30000 / MAX(sized.width, sized.height));
    return sized;
}

static pr_frame frame_of(const pr_figure *figure, const pr_report_options *options) {
    return (pr_frame){.width = options->width,
                      .height = options->height,
                      .measure = pr_text_width,
                      .is_paper = figure->looks.theme == PR_THEME_PAPER,
                      .may_turn_bars = true,
                      .font_size = figure->looks.font_size,
                      .family = figure->looks.font};
}

static bool encode(const pr_scene *scene, pr_image_kind kind, const pr_report_options *options,
                   GString *out, GError **error) {
    if (kind == PR_SVG) {
        pr_svg_write(scene, options->width, options->height, out);
        return true;
    }
    if (kind == PR_PDF) {
        return pr_pdf_write(scene, options->width, options->height, out, error);
    }
    g_autoptr(GString) png = g_string_new(NULL);
    if (!pr_png_write(scene, (int)lround(options->width * options->scale),
                      (int)lround(options->height * options->scale), png, error)) {
        return false;
    }
    if (options->size_unit) {
        pr_png_set_density(png, 96 * options->scale);
    }
    g_string_append_len(out, png->str, (gssize)png->len);
    return true;
}

bool pr_images_write(const pr_figure *figure, pr_own_files *own, const char *folder,
                     const char *name, const pr_report_options *options, GPtrArray *notes,
                     GError **error) {
    pr_report_options sized = sized_for(figure, options);
    pr_frame frame = frame_of(figure, &sized);
    g_autoptr(pr_scene) scene = pr_layout(figure, &frame);
    pr_laid_out image = {name, figure, &frame, scene, &sized};
    bool fine = pr_image_check_fit(&image, error);
    if (notes && fine) {
        pr_image_add_notes(&image, notes);
    }
    for (unsigned i = 0; 1U << i <= PR_PDF; i++) {
        g_autofree char *path = pr_chart_path(folder, name, pr_chart_endings[i]);
        bool is_wanted = options->images & 1U << i;
        if (is_wanted && fine) {
            g_autoptr(GString) bytes = g_string_new(NULL);
            fine = encode(scene, 1U << i, &sized, bytes, error) &&
                   pr_own_files_write(own, path, bytes->str, bytes->len, error);
        }
        if (!is_wanted || !fine) {
            pr_own_files_remove(own, path, NULL);
        }
    }
    return fine;
}

void pr_images_remove(pr_own_files *own, const char *folder, const char *name) {
    for (unsigned i = 0; 1U << i <= PR_PDF; i++) {
        g_autofree char *path = pr_chart_path(folder, name, pr_chart_endings[i]);
        pr_own_files_remove(own, path, NULL);
    }
}

void pr_images_adopt(pr_own_files *own, const char *folder, const char *name) {
    for (unsigned i = 0; 1U << i <= PR_PDF; i++) {
        g_autofree char *path = pr_chart_path(folder, name, pr_chart_endings[i]);
        pr_own_files_adopt(own, path);
    }
}

bool pr_table_png(const pr_table *table, const pr_report_options *options, GString *out,
                  GError **error) {
    g_autoptr(pr_figure) figure = pr_chart_figure(table, NULL, NULL);
    pr_report_options sized = sized_for(figure, options);
    pr_frame frame = frame_of(figure, &sized);
    g_autoptr(pr_scene) scene = pr_layout(figure, &frame);
    return pr_image_check_fit(&(pr_laid_out){table->plot_name, figure, &frame, scene, &sized},
                              error) &&
           encode(scene, PR_PNG, &sized, out, error);
}
