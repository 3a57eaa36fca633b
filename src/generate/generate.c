#include <dotxsi/generate.h>

#include "generate/flaws.h"
#include "generate/mishaps.h"
#include "generate/print.h"
#include "generate/random_scene.h"

typedef struct generation {
    dotxsi_generate_options options;
    const dotxsi_format_version *version;
    const dotxsi_sink *sink; /* NULL only to learn whether the fault can be made */
    dotxsi_heap heap;
} generation;

static dotxsi_code code_called(const char *name)
{
    int code = 0;

    while (code < DOTXSI_NO_CODE && strcmp(dotxsi_codes[code].rule.code, name) != 0)
        code++;
    return (dotxsi_code)code;
}

/* Tries the ways to get the code in turn, from a random one on. */
static bool draft_any_fault(const generation *job, dotxsi_drafting *file, dotxsi_code code)
{
    dotxsi_random random = {job->options.seed};
    dotxsi_flaw_list flaws = {0};
    DOTXSI_VECTOR(size_t) ways = {0}; /* flaws, and after them mishaps */

    for (unsigned id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++)
        dotxsi_list_flaws(file->heap, &flaws, id);
    for (size_t i = 0; i < flaws.count || dotxsi_mishap_at(i - flaws.count); i++)
        if (code ==
            (i < flaws.count ? flaws.items[i].code : dotxsi_mishap_at(i - flaws.count)->code))
            DOTXSI_PUSH(file->heap, ways, i);
    while (ways.count) {
        size_t *chosen = &ways.items[dotxsi_random_below(&random, ways.count)], way = *chosen;
        if (way < flaws.count
                ? dotxsi_draft_flaw(file, job->version, random.state, &flaws.items[way], true)
                : dotxsi_draft_mishap(file, job->version, random.state,
                                      dotxsi_mishap_at(way - flaws.count)))
            return true;
        *chosen = ways.items[--ways.count];
    }
    return false;
}

/* The text is ASCII. */
static bool write_as_utf16(void *context, const void *bytes, size_t size)
{
    const dotxsi_sink *sink = context;
    bool written = true;

    for (size_t i = 0; i < size && written; i++)
        written = sink->write(sink->context, (const char[]){((const char *)bytes)[i], 0}, 2);
    return written;
}

static void generate_file(void *context)
{
    generation *job = context;
    dotxsi_drafting file = {.heap = &job->heap};
    dotxsi_code code = job->options.fault ? code_called(job->options.fault) : DOTXSI_NO_CODE;
    bool wide = code == DOTXSI_CODE_UTF16_ENCODING;

    dotxsi_start_drafting(&file, job->version, job->options.seed);
    if (job->options.fault && !draft_any_fault(job, &file, code))
        dotxsi_heap_fail(&job->heap, DOTXSI_BAD_ARGUMENT);
    if (!job->sink || code == DOTXSI_CODE_EMPTY_FILE)
        return;
    dotxsi_add_random_scene(&file, job->options.content, job->options.size / (wide ? 2 : 1));
    if (wide && !job->sink->write(job->sink->context, "\xFF\xFE", 2))
        dotxsi_heap_fail(&job->heap, DOTXSI_IO_ERROR);
    dotxsi_print_file(&file, wide ? &(dotxsi_sink){write_as_utf16, (void *)job->sink} : job->sink);
}

dotxsi_status dotxsi_generate(const dotxsi_generate_options *options, const dotxsi_sink *sink)
{
    generation job = {.options = options ? *options : (dotxsi_generate_options){0}, .sink = sink};

    job.version = job.options.version ? dotxsi_version_find(job.options.version)
                                      : &dotxsi_versions[DOTXSI_VERSION_COUNT - 1];
    if (!job.options.size)
        job.options.size = DOTXSI_DEFAULT_GENERATED_BYTES;
    if (!job.version || (unsigned)job.options.content > DOTXSI_CONTENT_BLOCKS)
        return DOTXSI_BAD_ARGUMENT;
    if (job.options.size > DOTXSI_MOST_GENERATED_BYTES)
        return DOTXSI_TOO_LARGE;
    job.heap = dotxsi_heap_make(job.options.allocator);
    dotxsi_status status = dotxsi_heap_run(&job.heap, generate_file, &job);
    dotxsi_heap_release(&job.heap);
    return status;
}
