#include "cli/plot.h"

#include "cli/csv.h"
#include "cli/output.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* In pixels. The area is the part of a panel within its axes. */
enum {
    PANEL_WIDTH = 720,
    PANEL_HEIGHT = 260,
    AREA_LEFT = 76,
    AREA_TOP = 30,
    AREA_WIDTH = 620,
    AREA_HEIGHT = 186,
    LONGEST_TITLE = 56,
    SAMPLES = 400
};

static const char style[] =
    "<style>text{font:12px sans-serif;fill:#444}.name{font-weight:bold;fill:#111}"
    ".end{text-anchor:end}.middle{text-anchor:middle}.warning{fill:#c62828}"
    "path{fill:none;stroke-linejoin:round}.grid{stroke:#e4e4e4}.axes{stroke:#777}"
    ".curve{stroke:#1565c0;stroke-width:2}.beyond{stroke:#1565c0;stroke-dasharray:4 3}"
    ".repaired{stroke:#c62828;stroke-width:3}.handles{stroke:#999}"
    ".key{fill:#111}.handle{fill:#fff;stroke:#777}</style>\n";

typedef struct span {
    double low, high;
} span;

typedef struct panel {
    cli_job *job;
    dotxsi_text *svg;
    const dotxsi_fcurve *curve;
    dotxsi_fcurve_info info;
    span keys, frames, values;
} panel;

static dotxsi_key key_at(const panel *plot, size_t index)
{
    dotxsi_key key = {0};

    (void)dotxsi_fcurve_get_key(plot->curve, index, &key);
    return key;
}

/* Zeroed before the first key and after the last. */
static dotxsi_segment segment_at(const panel *plot, size_t index)
{
    dotxsi_segment segment = {0};

    (void)dotxsi_fcurve_get_segment(plot->curve, index, &segment);
    return segment;
}

/* Bounds stay far enough from overflow for their differences and margins. */
static void include(span *range, double number)
{
    number = fmax(fmin(number, DBL_MAX / 16), -DBL_MAX / 16);
    *range = (span){fmin(range->low, number), fmax(range->high, number)};
}

static span with_margin(span range, double fraction)
{
    double size = range.high - range.low, magnitude = fmax(fabs(range.low), fabs(range.high));
    bool flat = size <= fmax(magnitude * 1e-9, 1e-300);
    double margin = flat ? fmax(magnitude / 100, 1) : size * fraction;

    return (span){range.low - margin, range.high + margin};
}

static double sample_frame(span range, int index)
{
    return range.low + (range.high - range.low) / SAMPLES * index;
}

/* A handle shows where it shapes a segment, or the line beyond the end of a cubic curve. */
static bool shows_handle(const panel *plot, size_t key, bool right)
{
    size_t last = plot->info.key_count - 1;

    if (key == (right ? last : 0))
        return plot->info.extrapolation == DOTXSI_EXTRAPOLATION_LINEAR &&
               key_at(plot, key).interpolation == DOTXSI_INTERPOLATION_CUBIC;
    return segment_at(plot, key - !right).interpolation == DOTXSI_INTERPOLATION_CUBIC;
}

static void choose_view(panel *plot, const double *frames)
{
    const span nothing = {INFINITY, -INFINITY};
    bool cycles = plot->info.extrapolation >= DOTXSI_EXTRAPOLATION_PERIODIC;

    plot->keys = plot->frames = plot->values = nothing;
    include(&plot->keys, key_at(plot, 0).frame);
    include(&plot->keys, key_at(plot, plot->info.key_count - 1).frame);
    include(&plot->frames, frames ? frames[0] : plot->keys.low);
    include(&plot->frames, frames ? frames[1] : plot->keys.high);
    plot->frames = with_margin(plot->frames, frames ? 0 : cycles ? 1 : 0.08);
    for (int i = 0; i <= SAMPLES; i++)
        include(&plot->values, dotxsi_fcurve_evaluate(plot->curve, sample_frame(plot->frames, i)));
    for (size_t i = 0; i < plot->info.key_count; i++) {
        dotxsi_key key = key_at(plot, i);
        if (key.frame < plot->frames.low || key.frame > plot->frames.high)
            continue;
        include(&plot->values, key.value);
        include(&plot->values,
                key.left_value + (shows_handle(plot, i, false) ? key.left.value : 0));
        include(&plot->values, key.value + (shows_handle(plot, i, true) ? key.right.value : 0));
    }
    plot->values = with_margin(plot->values, 0.08);
}

/* To a hundredth of a pixel. What lies far outside the area is clipped anyway. */
static double pixels(span range, double number, double size)
{
    double at = (number - range.low) / (range.high - range.low) * size;
    return round(fmin(fmax(at, -1e6), 1e6) * 100) / 100;
}

static double x_of(const panel *plot, double frame)
{
    return pixels(plot->frames, frame, AREA_WIDTH);
}

static double y_of(const panel *plot, double value)
{
    return pixels((span){plot->values.high, plot->values.low}, value, AREA_HEIGHT);
}

/* `pattern` has a # for each of the two numbers. */
static void add_pair(const panel *plot, const char *pattern, double x, double y)
{
    for (int i = 0; i < 2; i++) {
        size_t length = strcspn(pattern, "#");
        dotxsi_text_add(plot->svg, pattern, length);
        cli_add_real(plot->svg, (i ? y : x) + 0.0);
        pattern += length + 1;
    }
    dotxsi_text_add_string(plot->svg, pattern);
    (void)cli_write_text(plot->job, plot->svg);
}

static void add_point(const panel *plot, const char *pattern, double frame, double value)
{
    add_pair(plot, pattern, x_of(plot, frame), y_of(plot, value));
}

/* At most `most` characters, and an ellipsis for the rest. */
static void add_xml_text(const panel *plot, const char *string, size_t most)
{
    dotxsi_text shown = {.heap = plot->svg->heap};

    cli_add_printable(&shown, string);
    for (const char *at = shown.items; *at; at++) {
        if (((unsigned char)*at & 0xC0) != 0x80 && most-- == 0) {
            dotxsi_text_add_string(plot->svg, "&#8230;");
            break;
        }
        /* XML has no way to write U+FFFE and U+FFFF. */
        if (strncmp(at, "\xEF\xBF", 2) == 0 && (unsigned char)at[2] >= 0xBE) {
            dotxsi_text_add_string(plot->svg, "&#xFFFD;");
            at += 2;
        } else if (strchr("<>&", *at)) {
            dotxsi_text_format(plot->svg, "&#%d;", *at);
        } else {
            dotxsi_text_add(plot->svg, at, 1);
        }
    }
    dotxsi_heap_free(shown.heap, shown.items);
}

/* 1, 2 or 5 times a power of ten, which divides the range into at most `parts`. */
static double tick_step(span range, int parts)
{
    double least = (range.high - range.low) / parts, power = pow(10, floor(log10(least)));

    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void add_ticks(const panel *plot, bool of_frames)
{
    span range = of_frames ? plot->frames : plot->values;
    int parts = of_frames ? 10 : 7;
    double step = tick_step(range, parts), first = ceil(range.low / step);

    for (int i = 0; i <= parts && (first + i) * step <= range.high; i++) {
        double tick = (first + i) * step + 0.0, x = x_of(plot, tick), y = y_of(plot, tick);
        if (of_frames) {
            add_pair(plot, "<path class=\"grid\" d=\"M# 0v#\"/>", x, AREA_HEIGHT);
            add_pair(plot, "<text class=\"middle\" x=\"#\" y=\"#\">", x, AREA_HEIGHT + 16);
        } else {
            add_pair(plot, "<path class=\"grid\" d=\"M0 #h#\"/>", y, AREA_WIDTH);
            add_pair(plot, "<text class=\"end\" x=\"#\" y=\"#\" dy=\"4\">", -6, y);
        }
        dotxsi_text_format(plot->svg, "%.*g</text>\n", fabs(tick) < 1e9 ? 11 : 6, tick);
    }
}

static void add_segment(const panel *plot, size_t index)
{
    dotxsi_key from = key_at(plot, index), to = key_at(plot, index + 1);
    dotxsi_segment segment = segment_at(plot, index);

    if (segment.interpolation == DOTXSI_INTERPOLATION_CUBIC) {
        add_point(plot, "C# # ", from.frame + segment.start.frames,
                  from.value + segment.start.value);
        add_point(plot, "# # ", to.frame + segment.end.frames, to.left_value + segment.end.value);
        add_point(plot, "# #", to.frame, to.left_value);
    } else {
        bool held = segment.interpolation == DOTXSI_INTERPOLATION_CONSTANT;
        add_point(plot, "L# #", to.frame, held ? from.value : to.left_value);
    }
    if (segment.interpolation == DOTXSI_INTERPOLATION_CONSTANT || to.left_value != to.value)
        add_point(plot, "L# #", to.frame, to.value);
}

static bool is_in_view(const panel *plot, size_t first_key, size_t last_key)
{
    return key_at(plot, last_key).frame >= plot->frames.low &&
           key_at(plot, first_key).frame <= plot->frames.high;
}

/* Returns how many segments it drew. */
static size_t add_segments(const panel *plot, bool only_repaired)
{
    size_t drawn = 0;

    for (size_t i = 0; i + 1 < plot->info.key_count; i++) {
        if (!is_in_view(plot, i, i + 1) || (only_repaired && !segment_at(plot, i).repaired))
            continue;
        if (drawn == 0)
            dotxsi_text_format(plot->svg, "<path class=\"%s\" d=\"",
                               only_repaired ? "repaired" : "curve");
        if (drawn++ == 0 || only_repaired)
            add_point(plot, "M# #", key_at(plot, i).frame, key_at(plot, i).value);
        add_segment(plot, i);
    }
    dotxsi_text_add_string(plot->svg, drawn ? "\"/>\n" : "");
    return drawn;
}

/* Beyond the keys the curve is sampled, and dashed. */
static void add_extrapolation(const panel *plot, span frames)
{
    int stride = plot->info.extrapolation < DOTXSI_EXTRAPOLATION_PERIODIC ? SAMPLES : 1;

    if (frames.low >= frames.high)
        return;
    for (int i = 0; i <= SAMPLES; i += stride) {
        double frame = sample_frame(frames, i);
        add_point(plot, i ? "L# #" : "<path class=\"beyond\" d=\"M# #", frame,
                  dotxsi_fcurve_evaluate(plot->curve, frame));
    }
    dotxsi_text_add_string(plot->svg, "\"/>\n");
}

static void add_handle(const panel *plot, double frame, double value, dotxsi_handle handle)
{
    add_point(plot, "<path class=\"handles\" d=\"M# #", frame, value);
    add_point(plot, "L# #\"/>", frame + handle.frames, value + handle.value);
    add_point(plot, "<circle class=\"handle\" cx=\"#\" cy=\"#\" r=\"2.5\"/>\n",
              frame + handle.frames, value + handle.value);
}

static void add_keys(const panel *plot)
{
    bool crowded = plot->info.key_count > AREA_WIDTH / 8;

    for (size_t i = 0; i < plot->info.key_count; i++) {
        dotxsi_key key = key_at(plot, i);
        if (!is_in_view(plot, i, i))
            continue;
        if (shows_handle(plot, i, false))
            add_handle(plot, key.frame, key.left_value, key.left);
        if (shows_handle(plot, i, true))
            add_handle(plot, key.frame, key.value, key.right);
        add_point(plot, "<circle class=\"key\" cx=\"#\" cy=\"#\"", key.frame, key.value);
        dotxsi_text_format(plot->svg, " r=\"%s\"/>\n", crowded ? "1.5" : "3.5");
    }
}

/* The origin is the top left corner of the area. */
static void add_panel(panel *plot, const char *name)
{
    size_t keys = plot->info.key_count;

    add_ticks(plot, true);
    add_ticks(plot, false);
    add_pair(plot, "<path class=\"axes\" d=\"M0 0v#h#\"/>\n", AREA_HEIGHT, AREA_WIDTH);
    add_pair(plot, "<text class=\"middle\" x=\"#\" y=\"#\">frame</text>\n", AREA_WIDTH / 2.0,
             AREA_HEIGHT + 32);
    dotxsi_text_add_string(plot->svg, "<g clip-path=\"url(#area)\">\n");
    add_extrapolation(plot, (span){plot->frames.low, fmin(plot->keys.low, plot->frames.high)});
    add_extrapolation(plot, (span){fmax(plot->keys.high, plot->frames.low), plot->frames.high});
    (void)add_segments(plot, false);
    size_t repaired = add_segments(plot, true);
    add_keys(plot);
    dotxsi_text_add_string(plot->svg, "</g>\n<text class=\"name\" y=\"-10\">");
    add_xml_text(plot, name, LONGEST_TITLE);
    dotxsi_text_format(plot->svg,
                       "</text>\n<text class=\"end\" x=\"%d\" y=\"-10\">%s, %zu key%s</text>\n",
                       AREA_WIDTH, cli_curve_kind(plot->info), keys, dotxsi_plural(keys));
    if (repaired)
        dotxsi_text_format(
            plot->svg,
            "<text class=\"end warning\" x=\"%d\" y=\"%d\">red: %zu repaired segment%s</text>\n",
            AREA_WIDTH, AREA_HEIGHT + 32, repaired, dotxsi_plural(repaired));
}

const char *cli_curve_kind(dotxsi_fcurve_info info)
{
    return info.type == DOTXSI_FCURVE_STANDARD ? dotxsi_interpolation_name(info.interpolation)
                                               : dotxsi_fcurve_type_name(info.type);
}

void cli_plot_curves(cli_job *job, const cli_named_curve *curves, size_t count,
                     const double *frames)
{
    dotxsi_text svg = {.heap = &job->heap};
    /* One column for a few curves, and a roughly square sheet for many. */
    size_t columns = (size_t)ceil(sqrt((double)count / 4));
    size_t width = columns * PANEL_WIDTH, height = (count + columns - 1) / columns * PANEL_HEIGHT;

    dotxsi_text_format(
        &svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" viewBox=\"0 0 %zu "
        "%zu\">\n%s"
        "<clipPath id=\"area\"><rect x=\"-4\" y=\"-4\" width=\"%d\" height=\"%d\"/></clipPath>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        width, height, width, height, style, AREA_WIDTH + 8, AREA_HEIGHT + 8);
    for (size_t i = 0; i < count; i++) {
        panel plot = {.job = job,
                      .svg = &svg,
                      .curve = curves[i].fcurve,
                      .info = dotxsi_fcurve_describe(curves[i].fcurve)};
        choose_view(&plot, frames);
        dotxsi_text_format(&svg, "<g transform=\"translate(%zu %zu)\">\n",
                           i % columns * PANEL_WIDTH + AREA_LEFT,
                           i / columns * PANEL_HEIGHT + AREA_TOP);
        add_panel(&plot, curves[i].name);
        dotxsi_text_add_string(&svg, "</g>\n");
    }
    dotxsi_text_add_string(&svg, "</svg>\n");
    (void)cli_write_text(job, &svg);
}
