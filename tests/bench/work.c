/* What the benchmark times besides the program itself: bench_work MODE FILE. */
#include <dotxsi/dotxsi.h>

#include "base/text.h"
#include "read/scanner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Prints the file's numbers, as they are spelled, as one compact JSON array. */
static int print_json(const dotxsi_input *input)
{
    dotxsi_scanner scanner = {
        .begin = input->data, .cursor = input->data, .limit = input->data + input->size};
    const char *separator = "";
    dotxsi_token token;

    scanner.cursor = dotxsi_scan_header(&scanner).end;
    (void)putchar('[');
    while (dotxsi_scan(&scanner, &token), token.kind != DOTXSI_TOKEN_END) {
        if (token.kind == DOTXSI_TOKEN_NUMBER) {
            (void)printf("%s%.*s", separator, (int)(token.end - token.start), token.start);
            separator = ",";
        }
    }
    return puts("]") < 0;
}

/* The file must end with something that is no part of a number. */
static int convert_with_strtod(const dotxsi_input *input)
{
    double sum = 0;

    for (const char *at = input->data; at < input->data + input->size; at++) {
        char *end = NULL;
        if (dotxsi_is_digit(*at) || *at == '-') {
            sum += strtod(at, &end);
            at = end > at ? end : at;
        }
    }
    return printf("%g\n", sum) < 0;
}

static void print_run(void *context, const dotxsi_run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_run_value(run, i);
        if (value.kind <= DOTXSI_VALUE_REAL)
            (void)fprintf(context, "%f,", value.number);
    }
}

/* Prints the seconds that printf alone takes over the document's numbers. */
static int time_printf(const dotxsi_doc *doc)
{
    FILE *nowhere = fopen("/dev/null", "w");
    double start = seconds();

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block && nowhere;
         block = dotxsi_block_following(block))
        dotxsi_block_visit(block, &(dotxsi_visitor){.run = print_run, .context = nowhere});
    return printf("%f\n", seconds() - start) < 0 || !nowhere || fclose(nowhere);
}

static double bezier(double a, double b, double c, double d, double u)
{
    double v = 1 - u;
    return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

/* A binary search for the segment, then 50 steps of bisection. Keys have six numbers. */
static double sample_plainly(const double *keys, size_t count, double time)
{
    size_t low = 0, high = count - 1;
    double from = 0, to = 1;

    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keys[6 * middle] <= time ? &low : &high) = middle;
    }
    const double *a = &keys[6 * low], *b = &keys[6 * high];
    for (int step = 0; step < 50; step++) {
        double u = (from + to) / 2;
        *(bezier(a[0], a[0] + a[4], b[0] + b[2], b[0], u) < time ? &from : &to) = u;
    }
    return bezier(a[1], a[1] + a[5], b[1] + b[3], b[1], from);
}

/* Prints the seconds of that and of the library, on a curve whose handles are not thirds. */
static int time_sampling(void)
{
    enum {
        KEYS = 1000,
        SAMPLES = 200000
    };
    static double keys[6 * KEYS], times[SAMPLES], ours[SAMPLES], plain[SAMPLES];
    dotxsi_fcurve *curve = NULL;
    double worst = 0;

    for (size_t i = 0; i < KEYS; i++) {
        double at = (double)i;
        memcpy(&keys[6 * i],
               (double[]){10 * at, sin(at), -3 - 2 * sin(7 * at), cos(at), 4 + 3 * cos(5 * at),
                          -cos(at)},
               6 * sizeof *keys);
    }
    for (size_t i = 0; i < SAMPLES; i++)
        times[i] = 10.0 * (KEYS - 1) * (double)i / SAMPLES;
    if (dotxsi_fcurve_create(&(dotxsi_fcurve_options){.numbers = keys,
                                                      .number_count = DOTXSI_COUNT_OF(keys),
                                                      .key_width = 6},
                             &curve, NULL))
        return EXIT_FAILURE;
    memset(ours, 0, sizeof ours);
    double start = seconds();
    for (size_t i = 0; i < SAMPLES; i++)
        plain[i] = sample_plainly(keys, KEYS, times[i]);
    double middle = seconds();
    dotxsi_fcurve_evaluate_many(curve, times, SAMPLES, ours);
    (void)printf("%f %f\n", middle - start, seconds() - middle);
    for (size_t i = 0; i < SAMPLES; i++)
        worst = fmax(worst, fabs(ours[i] - plain[i]));
    dotxsi_fcurve_free(curve);
    return worst > 1e-9;
}

static int work_on_document(const char *mode, const char *path)
{
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL;

    if (dotxsi_parse_file(path, NULL, &doc) != DOTXSI_OK)
        return EXIT_FAILURE;
    int status = strcmp(mode, "printf") == 0  ? time_printf(doc)
                 : strcmp(mode, "scene") == 0 ? dotxsi_doc_scene(doc, &scene) != DOTXSI_OK
                                              : strcmp(mode, "load") != 0;
    dotxsi_doc_free(doc);
    return status;
}

int main(int argc, char **argv)
{
    dotxsi_input input;

    if (argc == 2 && strcmp(argv[1], "sample") == 0)
        return time_sampling();
    if (argc != 3) {
        (void)fputs("usage: bench_work json|strtod|load|scene|printf FILE, or bench_work sample\n",
                    stderr);
        return EXIT_FAILURE;
    }
    if (strcmp(argv[1], "json") != 0 && strcmp(argv[1], "strtod") != 0)
        return work_on_document(argv[1], argv[2]);
    if (dotxsi_input_open(&input, argv[2], 0, NULL) != DOTXSI_OK)
        return EXIT_FAILURE;
    int status = strcmp(argv[1], "json") == 0 ? print_json(&input) : convert_with_strtod(&input);
    dotxsi_input_close(&input);
    return status;
}
