#include <dotxsi/generate.h>

#include "generate/print.h"
#include "generate/random_scene.h"

typedef struct generation {
    dotxsi_generate_options options;
    const dotxsi_format_version *version;
    const dotxsi_sink *sink;
    dotxsi_heap heap;
} generation;

static void generate_file(void *context)
{
    generation *job = context;
    dotxsi_drafting file = {.heap = &job->heap};

    dotxsi_start_drafting(&file, job->version, job->options.seed);
    dotxsi_add_random_scene(&file, job->options.content, job->options.size);
    dotxsi_print_file(&file, job->sink);
}

dotxsi_status dotxsi_generate(const dotxsi_generate_options *options, const dotxsi_sink *sink)
{
    generation job = {.options = options ? *options : (dotxsi_generate_options){0}, .sink = sink};

    job.version = job.options.version ? dotxsi_version_find(job.options.version)
                                      : &dotxsi_versions[DOTXSI_VERSION_COUNT - 1];
    if (!job.options.size)
        job.options.size = DOTXSI_DEFAULT_GENERATED_BYTES;
    if (!job.version || (unsigned)job.options.content > DOTXSI_CONTENT_BLOCKS || job.options.fault)
        return DOTXSI_BAD_ARGUMENT;
    if (job.options.size > DOTXSI_MOST_GENERATED_BYTES)
        return DOTXSI_TOO_LARGE;
    job.heap = dotxsi_heap_make(job.options.allocator);
    dotxsi_status status = dotxsi_heap_run(&job.heap, generate_file, &job);
    dotxsi_heap_release(&job.heap);
    return status;
}
