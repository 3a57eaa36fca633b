/* Runs a profile, and gives it what every profile needs. */
#include "profiles/profiles.h"

#include "base/arena.h"
#include "base/name_map.h"

static const dotxsi_profile *const own_profiles[] = {&dotxsi_battlezone2_profile,
                                                     &dotxsi_jedi_academy_profile};

typedef struct inspection_state {
    dotxsi_inspection public_part; /* first, so that its address is this struct's */
    const dotxsi_profile *profile;
    dotxsi_heap heap;
    dotxsi_arena arena;
    dotxsi_text message;
    dotxsi_name_map names;
    DOTXSI_VECTOR(dotxsi_finding) findings;
} inspection_state;

const dotxsi_profile *dotxsi_profile_at(size_t index)
{
    return index < DOTXSI_COUNT_OF(own_profiles) ? own_profiles[index] : NULL;
}

const dotxsi_profile *dotxsi_profile_find(const char *name)
{
    for (size_t i = 0; i < DOTXSI_COUNT_OF(own_profiles); i++)
        if (strcmp(own_profiles[i]->name, name) == 0)
            return own_profiles[i];
    return NULL;
}

static void run_profile(void *context)
{
    inspection_state *state = context;
    state->profile->check(&state->public_part);
}

dotxsi_status dotxsi_profile_check(const dotxsi_profile *profile, dotxsi_doc *doc, const void *data,
                                   size_t size, const char *file_name,
                                   const dotxsi_options *options)
{
    inspection_state state = {.public_part = {doc, NULL, data, size, file_name ? file_name : ""},
                              .profile = profile,
                              .heap = dotxsi_heap_make(options ? options->allocator : NULL)};

    if (dotxsi_doc_verdict(doc) == DOTXSI_UNSUPPORTED || !dotxsi_doc_format_version(doc))
        return DOTXSI_OK;
    state.arena.heap = state.message.heap = state.names.heap = &state.heap;
    dotxsi_status status = dotxsi_doc_scene(doc, &state.public_part.scene);
    if (status == DOTXSI_OK)
        status = dotxsi_heap_run(&state.heap, run_profile, &state);
    if (status == DOTXSI_OK)
        status = dotxsi_doc_add_findings(doc, data, size, options, state.findings.items,
                                         state.findings.count);
    dotxsi_heap_release(&state.heap);
    return status;
}

void dotxsi_inspection_report(dotxsi_inspection *inspection, size_t rule, const dotxsi_block *block,
                              const char *format, ...)
{
    inspection_state *state = (inspection_state *)inspection;
    va_list list;

    state->message.count = 0;
    va_start(list, format);
    dotxsi_text_vformat(&state->message, format, list);
    va_end(list);
    DOTXSI_PUSH(&state->heap, state->findings,
                (dotxsi_finding){
                    &state->profile->rules[rule], block,
                    dotxsi_arena_text(&state->arena, state->message.items, state->message.count)});
}

void *dotxsi_inspection_memory(dotxsi_inspection *inspection, size_t count, size_t item_size)
{
    return dotxsi_arena_zeroed(&((inspection_state *)inspection)->arena, count, item_size);
}

const void *dotxsi_inspection_remember(dotxsi_inspection *inspection, const void *set,
                                       const char *name, const void *item)
{
    inspection_state *state = (inspection_state *)inspection;
    const char *lower =
        dotxsi_make_lower_case(dotxsi_arena_text(&state->arena, name, strlen(name)));

    return item ? dotxsi_name_map_add(&state->names, set, lower, item)
                : dotxsi_name_map_find(&state->names, set, lower);
}

const uint32_t *dotxsi_inspection_influences(dotxsi_inspection *inspection, const dotxsi_mesh *mesh,
                                             double least)
{
    uint32_t *counts = dotxsi_inspection_memory(inspection, mesh->positions->count, sizeof *counts);

    for (size_t i = 0; i < mesh->envelope_count; i++)
        for (size_t j = 0; j < mesh->envelopes[i].count; j++)
            counts[mesh->envelopes[i].vertices[j]] += mesh->envelopes[i].weights[j] >= least;
    return counts;
}

const dotxsi_node *dotxsi_demand_one_root(dotxsi_inspection *inspection, size_t rule)
{
    const dotxsi_scene *scene = inspection->scene;
    const dotxsi_node *second = NULL;
    size_t roots = 0;

    for (size_t i = 0; i < scene->node_count; i++)
        if (!scene->nodes[i].parent && ++roots == 2)
            second = &scene->nodes[i];
    if (roots != 1)
        dotxsi_inspection_report(inspection, rule, second ? second->block : NULL,
                                 "the file has %zu root objects, and must have exactly 1", roots);
    return roots ? scene->nodes : NULL;
}

size_t dotxsi_count_above(const uint32_t *influences, size_t count, uint32_t limit, uint32_t *most)
{
    size_t above = 0;

    *most = 0;
    for (size_t i = 0; i < count; i++) {
        above += influences[i] > limit;
        *most = influences[i] > *most ? influences[i] : *most;
    }
    return above;
}

void dotxsi_key_range(const dotxsi_curve *curve, double *least, double *most)
{
    dotxsi_key key;

    *least = HUGE_VAL;
    *most = -HUGE_VAL;
    for (size_t i = 0; dotxsi_fcurve_get_key(curve->fcurve, i, &key); i++) {
        *least = fmin(*least, key.value);
        *most = fmax(*most, key.value);
    }
}

dotxsi_real_text dotxsi_grouped(size_t count)
{
    dotxsi_real_text digits = dotxsi_real((double)count), grouped = {{0}};
    size_t length = strlen(digits.text), at = 0;

    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            grouped.text[at++] = ',';
        grouped.text[at++] = digits.text[i];
    }
    return grouped;
}
