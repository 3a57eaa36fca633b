#include <dotxsi/scene.h>

#include "cli/csv.h"
#include "cli/output.h"
#include "cli/plot.h"
#include "cli/reading.h"
#include "cli/table.h"
#include "cli/values.h"

#include <math.h>
#include <string.h>

#define MOST_SAMPLES 10000000

typedef DOTXSI_VECTOR(cli_named_curve) named_curves;
typedef DOTXSI_VECTOR(double) numbers;

static struct {
    const char *select, *output, *sample, *svg, *keys, *type, *interpolation, *extrapolation;
    cli_strings at;
} settings;

static const char *type_at(size_t index)
{
    static const dotxsi_fcurve_type types[] = {DOTXSI_FCURVE_STANDARD, DOTXSI_FCURVE_BOOLEAN,
                                               DOTXSI_FCURVE_INTEGER, DOTXSI_FCURVE_RAW,
                                               DOTXSI_FCURVE_DEFAULT};
    return index < DOTXSI_COUNT_OF(types) ? dotxsi_fcurve_type_name(types[index]) : NULL;
}

static const char *interpolation_at(size_t index)
{
    return dotxsi_interpolation_name((dotxsi_interpolation)index);
}

static const char *extrapolation_at(size_t index)
{
    return dotxsi_extrapolation_name((dotxsi_extrapolation)index);
}

static const cli_option options[] = {
    {"select", 's', "GLOB", "Only the curves whose name matches, such as 'arm.rotation.*'.",
     .text = &settings.select},
    {"at", 0, "F,F,...", "Print the values at these frames, as CSV.", .list = &settings.at},
    {"sample", 0, "FROM:TO:STEP",
     "Print the values at even steps, as CSV; at most ten million for each curve. With --svg, plot "
     "these frames too.",
     .text = &settings.sample},
    {"output", 'o', "OUT", "Write the list or the CSV here, and not to standard output.",
     .text = &settings.output},
    {"svg", 0, "OUT",
     "Plot the curves with their keys and handles. A segment whose handles overreach is drawn as "
     "repaired, in red.",
     .text = &settings.svg},
    {"keys", 0, "KEYS",
     "Instead of reading a file, make a curve as Softimage's AddFCurve does. A key is FRAME,VALUE, "
     "or those and the time and value of its left and its right tangent. Put ; between keys, and "
     "leave a field empty for Empty, which makes its tangent automatic.",
     .text = &settings.keys},
    {"type", 0, "T", "The type of that curve. The default is standard.", .text = &settings.type,
     .words = type_at},
    {"interpolation", 0, "I", "Its interpolation. The default is cubic, which needs tangents.",
     .text = &settings.interpolation, .words = interpolation_at},
    {"extrapolation", 0, "E", "What it does beyond its keys. The default is constant.",
     .text = &settings.extrapolation, .words = extrapolation_at},
    {0},
};

static int check_usage(cli_job *job, bool has_file)
{
    if (has_file == (settings.keys != NULL))
        return cli_usage_error(job, has_file ? "give either a FILE or --keys, not both"
                                             : "curve needs a FILE or --keys");
    if (has_file && (settings.type || settings.interpolation || settings.extrapolation))
        return cli_usage_error(job, "--type, --interpolation and --extrapolation need --keys");
    if (settings.at.count && settings.sample)
        return cli_usage_error(job, "give either --at or --sample, not both");
    bool has_values = settings.at.count || settings.sample;
    if (settings.svg && settings.output && !has_values)
        return cli_usage_error(job, "--svg names the plot's file; --output needs --at or --sample");
    if (settings.svg && has_values &&
        strcmp(settings.svg, settings.output ? settings.output : "-") == 0)
        return cli_usage_error(job, "the plot and the values cannot both go to %s",
                               cli_is_standard_stream(settings.svg) ? "standard output"
                                                                    : settings.svg);
    return CLI_OK;
}

static int parse_at(cli_job *job, numbers *frames)
{
    for (size_t i = 0; i < settings.at.count; i++) {
        const char *text = settings.at.items[i];
        double frame = 0;
        if (!cli_parse_real(text, strlen(text), &frame))
            return cli_usage_error(job, "--at takes frames, and '%s' is not a finite number", text);
        DOTXSI_PUSH(&job->heap, *frames, frame);
    }
    return CLI_OK;
}

/* A power of ten that makes both numbers whole, so that steps of 0.1 pass 0.3 exactly; or 1. */
static double decimal_scale(double from, double step)
{
    for (int digits = 0; digits <= 9; digits++) {
        double scale = pow(10, digits);
        if (round(from * scale) / scale == from && round(step * scale) / scale == step)
            return scale;
    }
    return 1;
}

/* `range` receives FROM, TO and STEP. */
static int parse_sample(cli_job *job, double range[3], numbers *frames)
{
    const char *text = settings.sample;

    for (int i = 0; i < 3; i++) {
        size_t length = strcspn(text, ":");
        if (!cli_parse_real(text, length, &range[i]) || (text[length] == ':') != (i < 2))
            return cli_usage_error(job, "--sample takes FROM:TO:STEP, such as 1:100:0.5");
        text += length + (i < 2);
    }
    double from = range[0], to = range[1], step = range[2], scale = decimal_scale(from, step);
    if (step <= 0 || to < from)
        return cli_usage_error(job, "--sample needs a STEP above 0, and a TO not below FROM");
    if (scale > 1) {
        from = round(from * scale);
        step = round(step * scale);
    }
    double steps = floor((to * scale - from) / step + 1e-8);
    if (!(steps < MOST_SAMPLES))
        return cli_usage_error(job, "--sample takes at most %d frames", MOST_SAMPLES);
    for (size_t i = 0; i <= (size_t)steps; i++)
        DOTXSI_PUSH(&job->heap, *frames, fmin((from + (double)i * step) / scale, to));
    return CLI_OK;
}

/* Appends one key's fields, and moves *text past it. */
static int parse_key(cli_job *job, const char **text, size_t key, numbers *fields, bool *empty)
{
    for (char end = ','; end == ',';) {
        size_t length = strcspn(*text, ",;");
        double number = 0;
        empty[fields->count] = strspn(*text, " \t\r\n") == length;
        if (!empty[fields->count] && !cli_parse_real(*text, length, &number))
            return cli_fail(job, NULL, "--keys: key %zu: '%.*s' is not a finite number", key,
                            (int)length, *text);
        DOTXSI_PUSH(&job->heap, *fields, number);
        end = (*text)[length];
        *text += length + (end != '\0');
    }
    return CLI_OK;
}

static int parse_keys(cli_job *job, dotxsi_fcurve_options *made)
{
    const char *text = settings.keys;
    bool *empty = dotxsi_heap_zeroed(&job->heap, strlen(text) + 1, sizeof *empty);
    numbers fields = {0};

    for (size_t key = 0; text[strspn(text, " \t\r\n")]; key++) {
        size_t before = fields.count;
        if (parse_key(job, &text, key, &fields, empty) != CLI_OK)
            return CLI_TROUBLE;
        size_t width = fields.count - before;
        if (key && width != made->key_width)
            return cli_fail(job, NULL, "--keys: key %zu: it has %zu field%s, but key 0 has %zu",
                            key, width, dotxsi_plural(width), made->key_width);
        made->key_width = width;
    }
    made->numbers = fields.items;
    made->number_count = fields.count;
    made->empty = empty;
    return CLI_OK;
}

/* So that the curve ends with the job. */
static void *resize_on_job(void *job, void *block, size_t size)
{
    dotxsi_heap *heap = &((cli_job *)job)->heap;

    if (size)
        return dotxsi_heap_resize(heap, block, size, 1);
    dotxsi_heap_free(heap, block);
    return NULL;
}

static int curve_from_keys(cli_job *job, named_curves *curves)
{
    dotxsi_fcurve_options made = {.allocator = &(dotxsi_allocator){resize_on_job, job}};
    dotxsi_fcurve_error error;
    dotxsi_fcurve *curve = NULL;

    if (parse_keys(job, &made) != CLI_OK)
        return CLI_TROUBLE;
    (void)dotxsi_fcurve_type_from_name(settings.type ? settings.type : "", &made.type);
    (void)dotxsi_interpolation_from_name(settings.interpolation ? settings.interpolation : "",
                                         &made.interpolation);
    (void)dotxsi_extrapolation_from_name(settings.extrapolation ? settings.extrapolation : "",
                                         &made.extrapolation);
    dotxsi_status status = dotxsi_fcurve_create(&made, &curve, &error);
    if (status == DOTXSI_BAD_ARGUMENT)
        return cli_fail(job, NULL, "--keys: %s", error.message);
    if (cli_glob_matches(settings.select, "keys"))
        DOTXSI_PUSH(&job->heap, *curves, (cli_named_curve){"keys", curve});
    return cli_check(job, status);
}

static int curves_from_file(cli_job *job, named_curves *curves)
{
    const dotxsi_scene *scene = NULL;
    int status = cli_load(job);

    if (status == CLI_TROUBLE || cli_check(job, dotxsi_doc_scene(job->doc, &scene)) != CLI_OK)
        return CLI_TROUBLE;
    for (size_t i = 0; i < scene->curve_count; i++)
        if (cli_glob_matches(settings.select, scene->curves[i].name))
            DOTXSI_PUSH(&job->heap, *curves,
                        (cli_named_curve){scene->curves[i].name, scene->curves[i].fcurve});
    return status;
}

static void add_list_row(cli_job *job, cli_strings *cells, const cli_named_curve *curve)
{
    dotxsi_fcurve_info info = dotxsi_fcurve_describe(curve->fcurve);
    double first = 0, low = INFINITY, high = -INFINITY;
    dotxsi_key key = {0};

    for (size_t i = 0; dotxsi_fcurve_get_key(curve->fcurve, i, &key); i++) {
        first = i ? first : key.frame;
        low = fmin(low, key.value);
        high = fmax(high, key.value);
    }
    const char *row[] = {curve->name, cli_curve_kind(info), cli_format(job, "%zu", info.key_count),
                         info.key_count ? cli_range(job, first, key.frame) : "-",
                         info.key_count ? cli_range(job, low, high) : "-"};
    for (size_t i = 0; i < DOTXSI_COUNT_OF(row); i++)
        DOTXSI_PUSH(&job->heap, *cells, row[i]);
}

static void list_curves(cli_job *job, const named_curves *curves)
{
    static const char *const titles[] = {"curve", "kind", "keys", "frames", "key values"};
    cli_strings cells = {0};

    for (size_t i = 0; i < DOTXSI_COUNT_OF(titles); i++)
        DOTXSI_PUSH(&job->heap, cells, titles[i]);
    for (size_t i = 0; i < curves->count; i++)
        add_list_row(job, &cells, &curves->items[i]);
    cli_add_table(job, &cells, "llrll");
}

static int print_values(cli_job *job, const named_curves *curves, const numbers *frames)
{
    double *values = dotxsi_heap_resize(&job->heap, NULL, frames->count, sizeof *values);
    dotxsi_text row = {.heap = &job->heap}, name = {.heap = &job->heap};

    if (cli_open_output(job, settings.output, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_text_add_string(&row, "curve,frame,value\n");
    for (size_t i = 0; cli_write_text(job, &row) && i < curves->count; i++) {
        name.count = 0;
        cli_add_csv_text(&name, curves->items[i].name);
        dotxsi_fcurve_evaluate_many(curves->items[i].fcurve, frames->items, frames->count, values);
        for (size_t j = 0; j < frames->count && cli_write_text(job, &row); j++) {
            dotxsi_text_add(&row, name.items, name.count);
            dotxsi_text_add(&row, ",", 1);
            cli_add_real(&row, frames->items[j]);
            dotxsi_text_add(&row, ",", 1);
            cli_add_real(&row, values[j]);
            dotxsi_text_add(&row, "\n", 1);
        }
    }
    return cli_commit_output(job, DOTXSI_OK);
}

static int plot(cli_job *job, const named_curves *curves, const double *frames)
{
    if (curves->count == 0)
        return cli_fail(job, job->file.path, "there is no curve to plot");
    if (cli_open_output(job, settings.svg, false) != CLI_OK)
        return CLI_TROUBLE;
    cli_plot_curves(job, curves->items, curves->count, frames);
    return cli_commit_output(job, DOTXSI_OK);
}

static int curve(cli_job *job, const cli_strings *paths)
{
    named_curves curves = {0};
    numbers frames = {0};
    double range[3] = {0};

    if (check_usage(job, paths->count) != CLI_OK ||
        (settings.sample ? parse_sample(job, range, &frames) : parse_at(job, &frames)) != CLI_OK)
        return CLI_TROUBLE;
    int status = (settings.keys ? curve_from_keys : curves_from_file)(job, &curves);
    if (status == CLI_TROUBLE)
        return status;
    if (settings.select && curves.count == 0)
        return cli_fail(job, job->file.path,
                        "no curve matches '%s'; without --select, all are listed", settings.select);
    if (settings.svg && plot(job, &curves, settings.sample ? range : NULL) != CLI_OK)
        return CLI_TROUBLE;
    if (frames.count)
        return cli_worse(status, print_values(job, &curves, &frames));
    if (!settings.svg)
        list_curves(job, &curves);
    return cli_worse(status, cli_redirect_out(job, settings.output));
}

const cli_command cli_command_curve = {
    .name = "curve",
    .operands = "[FILE]",
    .summary = "List, evaluate or plot the function curves of a file, or one given as keys",
    .description =
        "Each component of an SI_FCurve or of a track of 1.x keys is one curve, named after its "
        "object and channel, as in arm.rotation.x, or walk/arm.rotation.x in the action 'walk'. "
        "Times are in frames, and values are in the file's own units.\n\n"
        "The CSV has the header curve,frame,value, the curves in file order, and numbers that read "
        "back exactly. For an invalid file it uses the sound curves, prints the errors, and exits "
        "with 1.",
    .most_operands = 1,
    .options = {options, cli_reading_options},
    .examples =
        {
            {"dotxsi curve walk.xsi", "List the curves."},
            {"dotxsi curve walk.xsi --select 'hip.*' --sample 1:30:0.5", "Sample some of them."},
            {"dotxsi curve walk.xsi --select 'hip.rotation.?' --svg hip.svg", "Plot three."},
            {"dotxsi curve --keys '1,5,,,,;100,6,,,,' --at 25,50",
             "Evaluate two keys with automatic tangents."},
        },
    .run = curve,
};
