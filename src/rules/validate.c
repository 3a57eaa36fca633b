/* dotxsi_parse: reads a text, and applies each rule at the earliest time that it can. */
#include "rules/rules.h"

#include "mend/mend.h"
#include "read/parser.h"

#include <dotxsi/input.h>

enum {
    DIAGNOSIS_PASSES = 24, /* over the whole input, and on top of that: */
    DIAGNOSIS_BYTES = 32 << 20
};

typedef struct template_rules {
    dotxsi_block_rule *opened, *closed, *at_end;
    bool keeps_arrays;     /* they are read at the end of the file */
    bool finishes_arrays;  /* after it closes, nothing reads those of it and its descendants */
    bool finishes_members; /* after it closes, nothing reads them */
} template_rules;

static const template_rules rules_of_template[DOTXSI_UNKNOWN_TEMPLATE + 1] = {
    [DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM] = {.opened = dotxsi_note_handedness},
    [DOTXSI_TEMPLATE_FRAME_TRANSFORM_MATRIX] = {.opened = dotxsi_check_matrix,
                                                .finishes_members = true},
    [DOTXSI_TEMPLATE_SI_FRAME_BASE_POSE_MATRIX] = {.opened = dotxsi_check_matrix,
                                                   .finishes_members = true},
    [DOTXSI_TEMPLATE_SI_TRANSFORM] = {.finishes_members = true},
    [DOTXSI_TEMPLATE_XSI_TRANSFORM] = {.finishes_members = true},
    [DOTXSI_TEMPLATE_MESH] = {.closed = dotxsi_check_mesh, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_SI_MESH] = {.closed = dotxsi_check_mesh, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_XSI_MESH] = {.closed = dotxsi_check_mesh, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION] = {.closed = dotxsi_check_shape_animation},
    [DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION] = {.closed = dotxsi_check_shape_animation},
    [DOTXSI_TEMPLATE_SI_CLUSTER] = {.at_end = dotxsi_check_cluster, .keeps_arrays = true},
    [DOTXSI_TEMPLATE_SI_ENVELOPE] = {.keeps_arrays = true},
    [DOTXSI_TEMPLATE_SI_ENVELOPE_LIST] = {.at_end = dotxsi_check_envelopes},
    [DOTXSI_TEMPLATE_SI_IK_ROOT] = {.at_end = dotxsi_check_chain},
    [DOTXSI_TEMPLATE_SI_INSTANCE] = {.at_end = dotxsi_check_instances},
    [DOTXSI_TEMPLATE_ANIMATION] = {.closed = dotxsi_check_animation},
    [DOTXSI_TEMPLATE_ANIMATION_KEY] = {.opened = dotxsi_check_track, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_SI_ANIMATION_KEY] = {.opened = dotxsi_check_track, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY] = {.opened = dotxsi_check_track,
                                                .at_end = dotxsi_check_parameter_track,
                                                .keeps_arrays = true},
    [DOTXSI_TEMPLATE_SI_FCURVE] = {.closed = dotxsi_check_curve, .finishes_arrays = true},
    [DOTXSI_TEMPLATE_XSI_ACTION] = {.at_end = dotxsi_check_action},
    [DOTXSI_TEMPLATE_XSI_MATERIAL] = {.closed = dotxsi_check_ports,
                                      .at_end = dotxsi_check_shader_graph},
    [DOTXSI_TEMPLATE_XSI_SHADER] = {.closed = dotxsi_check_ports},
    [DOTXSI_TEMPLATE_XSI_CUSTOM_PSET] = {.closed = dotxsi_check_custom_set},
    [DOTXSI_TEMPLATE_SI_ELEMENT_USER_DATA] = {.at_end = dotxsi_check_user_data},
    [DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_VERTEX] = {.at_end = dotxsi_check_user_data},
    [DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_POLYGON] = {.at_end = dotxsi_check_user_data},
    [DOTXSI_UNKNOWN_TEMPLATE] = {.closed = dotxsi_check_unknown},
};

static void check_opened(void *context, dotxsi_block *block, const dotxsi_spelling *spelling,
                         const dotxsi_placement *placement, const dotxsi_marks *marks)
{
    dotxsi_checker *checker = context;
    const template_rules *rules = &rules_of_template[block->template_id];

    dotxsi_check_placement(checker, block, spelling, placement);
    DOTXSI_PUSH(checker->reading->scratch, checker->open,
                (dotxsi_open_block){.marks = *marks, .holds = checker->holds});
    checker->seen[block->template_id] = true;
    checker->holds += rules->keeps_arrays;
    dotxsi_check_name(checker, block);
    if (block->raw)
        return;
    if (rules->opened)
        rules->opened(checker, block);
    if (!dotxsi_templates[block->template_id].child_counter)
        dotxsi_check_values(checker, block, true);
    if (rules->at_end)
        DOTXSI_PUSH(checker->reading->scratch, checker->waiting, block);
}

/* Touching fresh memory costs as much as parsing, so a mere check uses it again. */
static void reuse_memory(dotxsi_reading *reading, dotxsi_block *block, const dotxsi_marks *marks)
{
    const template_rules *rules = &rules_of_template[block->template_id];

    if (rules->finishes_arrays)
        dotxsi_arena_rewind(&reading->bulk, &marks->bulk);
    if (rules->finishes_members && !block->first_child) {
        dotxsi_arena_rewind(reading->fixed, &marks->fixed);
        dotxsi_forget_members(block);
    }
}

static void check_closed(void *context, dotxsi_block *block)
{
    dotxsi_checker *checker = context;
    const template_rules *rules = &rules_of_template[block->template_id];
    const dotxsi_template *template = dotxsi_template_of(block);
    const dotxsi_open_block *open = &checker->open.items[checker->open.count - 1];
    bool counter_known = template && !block->cut && dotxsi_check_children(checker, block);

    if (template && template->child_counter && !block->raw)
        dotxsi_check_values(checker, block, counter_known);
    if (open->has_exclusive_children)
        dotxsi_check_exclusive_values(checker, block);
    if (open->curves > 1)
        dotxsi_check_curves_apart(checker, block);
    if (rules->closed && !block->cut)
        rules->closed(checker, block);
    /* Its indices have not been checked against its children, or theirs against each other. */
    if (block->cut)
        block->faulty = true;
    if (checker->reading->options.check_only && open->holds == checker->holds)
        reuse_memory(checker->reading, block, &open->marks);
    checker->open.count--;
}

typedef struct parse_job {
    const char *text;
    size_t size;
    dotxsi_options options;
    const dotxsi_observer *observer;
    dotxsi_kernel *kernel;
    dotxsi_heap scratch;
    dotxsi_doc *doc;
    dotxsi_arena fixed;
    dotxsi_reading reading;
    dotxsi_plan plan;
    bool probing; /* only counts errors, so seeks no causes */
    bool complete;
    dotxsi_status status;
} parse_job;

static dotxsi_status run_job(parse_job *job, dotxsi_doc **doc);

static size_t count_errors_with(dotxsi_reading *reading, const dotxsi_edit *edit)
{
    dotxsi_text text = {.heap = reading->scratch};
    dotxsi_doc *doc;

    /* With its rules, a pass costs several times what a trial of as many bytes does. */
    dotxsi_spend_on_diagnosis(reading, 4 * reading->lines.size);
    dotxsi_add_edited(&text, reading->lines.text, 0, reading->lines.size, edit, 1);
    parse_job probe = {
        .text = text.items, .size = text.count, .options = reading->options, .probing = true};
    probe.options.check_only = true;
    if (run_job(&probe, &doc) != DOTXSI_OK)
        dotxsi_heap_fail(reading->scratch, DOTXSI_NO_MEMORY);
    size_t errors = doc->totals[DOTXSI_ERROR];
    dotxsi_doc_free(doc);
    dotxsi_heap_free(reading->scratch, text.items);
    return errors;
}

static void start_reading(parse_job *job)
{
    dotxsi_doc *doc = job->doc;
    /* What a mere check reads is not kept. */
    dotxsi_heap *tree = job->options.check_only ? &job->scratch : &doc->heap;

    for (size_t i = 0; i < DOTXSI_NAMESPACE_COUNT; i++)
        doc->names[i].heap = tree;
    job->fixed = (dotxsi_arena){.heap = tree};
    job->reading = (dotxsi_reading){
        .doc = doc,
        .options = job->options,
        .observer = job->observer,
        .judge = dotxsi_judge_mendable,
        .count_errors_with = count_errors_with,
        .text = job->text,
        .limit = job->text + job->size,
        .lines = {.text = job->text, .size = job->size},
        .scratch = &job->scratch,
        .work.heap = &job->scratch,
        .fixed = &job->fixed,
        .bulk.heap = tree,
        .kernel = job->kernel,
        .diagnosis_budget = job->probing ? 0
                            : job->size < SIZE_MAX / 2 / DIAGNOSIS_PASSES
                                ? DIAGNOSIS_PASSES * job->size + DIAGNOSIS_BYTES
                                : SIZE_MAX,
        .message.heap = &job->scratch,
        .printable.heap = &job->scratch,
    };
    job->reading.batch = dotxsi_heap_resize(&job->scratch, NULL, 1, sizeof(dotxsi_batch));
}

static void read_and_check(void *context)
{
    parse_job *job = context;
    dotxsi_reading *reading = &job->reading;
    dotxsi_checker checker = {.reading = reading,
                              .mesh = dotxsi_mesh_parts_make(&job->scratch),
                              .set.heap = &job->scratch,
                              .facts.heap = &job->scratch};

    start_reading(job);
    job->complete = true;
    if (job->size > job->options.max_bytes)
        dotxsi_refuse(reading, &(dotxsi_fault){.code = DOTXSI_CODE_LIMIT_EXCEEDED},
                      "the file has %zu bytes, and the limit is %zu (max-bytes)", job->size,
                      job->options.max_bytes);
    DOTXSI_PUSH(&job->scratch, checker.open, (dotxsi_open_block){0});
    job->complete = dotxsi_read_blocks(
        reading, &(dotxsi_block_hooks){check_opened, check_closed, &checker}, &job->plan);
    if (!job->complete)
        return;
    dotxsi_check_pending_references(&checker);
    for (size_t i = 0; i < checker.waiting.count; i++) {
        dotxsi_block *block = checker.waiting.items[i];
        rules_of_template[block->template_id].at_end(&checker, block);
    }
    if (job->observer)
        job->observer->finish(job->observer->context, reading);
}

/* Either heap can fail. This runs inside the document's, and starts the other's. */
static void fill_document(void *context)
{
    parse_job *job = context;
    dotxsi_doc *doc = job->doc;

    job->status = dotxsi_heap_run(&job->scratch, read_and_check, job);
    if (job->status == DOTXSI_TOO_LARGE)
        job->status = DOTXSI_OK;
    if (job->status == DOTXSI_OK)
        dotxsi_finish_report(&job->reading);
    /* A file that was given up on has blocks whose indices were never checked. */
    if (job->options.check_only || doc->unsupported) {
        doc->root.first_child = NULL;
        doc->comments.count = 0;
        memset(doc->names, 0, sizeof doc->names);
    }
}

static dotxsi_status read_once(parse_job *job)
{
    /* The heap is the document's first member. */
    dotxsi_doc *doc = job->doc =
        (dotxsi_doc *)dotxsi_heap_house(job->options.allocator, sizeof *doc, 0);

    if (!doc)
        return DOTXSI_NO_MEMORY;
    doc->arena.heap = &doc->heap;
    doc->root = (dotxsi_block){.type = "", .name = "", .template_id = DOTXSI_TOP};
    doc->float_bits = 32;
    doc->fragment = job->options.fragment;
    doc->max_diagnostics = job->options.max_diagnostics;
    dotxsi_status status = dotxsi_heap_run(&doc->heap, fill_document, job);
    return status != DOTXSI_OK ? status : job->status;
}

static size_t limit_or(size_t limit, size_t usual)
{
    return limit ? limit : usual;
}

static dotxsi_options with_defaults(const dotxsi_options *given)
{
    dotxsi_options options = given ? *given : (dotxsi_options){0};

    if (!options.max_bytes || options.max_bytes > DOTXSI_DEFAULT_MAX_BYTES)
        options.max_bytes = DOTXSI_DEFAULT_MAX_BYTES;
    options.max_depth = limit_or(options.max_depth, DOTXSI_DEFAULT_MAX_DEPTH);
    options.max_token_bytes = limit_or(options.max_token_bytes, DOTXSI_DEFAULT_MAX_TOKEN_BYTES);
    options.max_diagnostics = limit_or(options.max_diagnostics, DOTXSI_DEFAULT_MAX_DIAGNOSTICS);
    if (!options.fragment_version)
        options.fragment_version = dotxsi_versions[DOTXSI_VERSION_COUNT - 1].number;
    return options;
}

static dotxsi_status run_job(parse_job *job, dotxsi_doc **doc)
{
    *doc = NULL;
    if (!dotxsi_kernel_select(job->options.kernel, &job->kernel) ||
        !dotxsi_version_find(job->options.fragment_version))
        return DOTXSI_BAD_ARGUMENT;
    if (job->options.max_token_bytes < DOTXSI_LONGEST_KERNEL_TOKEN)
        job->kernel = NULL;
    job->scratch = dotxsi_heap_make(job->options.allocator);
    dotxsi_status status = read_once(job);
    if (status == DOTXSI_OK && !job->complete) {
        dotxsi_doc_free(job->doc);
        if (job->observer)
            job->observer->restart(job->observer->context);
        status = read_once(job);
    }
    dotxsi_heap_release(&job->scratch);
    if (status == DOTXSI_OK)
        *doc = job->doc;
    else
        dotxsi_doc_free(job->doc);
    return status;
}

dotxsi_status dotxsi_parse_observed(const void *data, size_t size, const dotxsi_options *options,
                                    const dotxsi_observer *observer, dotxsi_doc **doc)
{
    parse_job job = {.text = size ? data : "",
                     .size = size,
                     .options = with_defaults(options),
                     .observer = observer};

    return run_job(&job, doc);
}

dotxsi_status dotxsi_parse(const void *data, size_t size, const dotxsi_options *options,
                           dotxsi_doc **doc)
{
    return dotxsi_parse_observed(data, size, options, NULL, doc);
}

dotxsi_status dotxsi_parse_file(const char *path, const dotxsi_options *options, dotxsi_doc **doc)
{
    dotxsi_options filled = with_defaults(options);
    dotxsi_input input;
    dotxsi_status status = dotxsi_input_open(&input, path, filled.max_bytes, filled.allocator);

    *doc = NULL;
    if (status == DOTXSI_OK)
        status = dotxsi_parse(input.data, input.size, options, doc);
    dotxsi_input_close(&input);
    return status;
}
