/* A scene is a few blocks of settings, and then objects under one root until it is large enough.
 * Each object becomes text as soon as it is made, which tells how much room is left. */
#include "generate/random_scene.h"

#include "generate/fill.h"
#include "generate/motion.h"
#include "generate/print.h"
#include "generate/specimen.h"
#include "generate/torus.h"

#include <math.h>

enum {
    SCENE_MATERIALS = 2,
    BYTES_FOR_A_SPECIMEN = 2048,
    MOST_SPECIMENS = 200,
    /* Generous, so that an object does not overshoot. */
    BYTES_FOR_A_NODE = 700,
    BYTES_FOR_A_VERTEX = 330,
    BYTES_FOR_A_KEY = 60,
    MOST_SEGMENTS = 48,
    MOST_KEYS = 400
};

typedef struct scene_maker {
    dotxsi_drafting *file;
    dotxsi_draft *root, *animations, *envelopes; /* the last two may be NULL */
    const char *materials[SCENE_MATERIALS];
    double room; /* bytes */
} scene_maker;

static bool count_bytes(void *total, const void *bytes, size_t size)
{
    (void)bytes;
    *(double *)total += (double)size;
    return true;
}

/* From `least` up to `most`, or to what `room` allows. */
static size_t roll_within(dotxsi_drafting *file, size_t least, size_t most, double room)
{
    return dotxsi_roll(file, least, (size_t)fmax((double)least, fmin((double)most, room)));
}

static void add_random_specimen(dotxsi_drafting *file)
{
    unsigned id;

    do
        id = (unsigned)dotxsi_roll(file, 0, DOTXSI_UNKNOWN_TEMPLATE - 1);
    while (!dotxsi_can_stand(file, id));
    dotxsi_draft *draft = dotxsi_make_home(file, id);
    if (!draft->filled)
        draft->manner = file->manner;
}

static dotxsi_draft *ensure_at_top(dotxsi_drafting *file, unsigned id)
{
    return dotxsi_has_template(file, id) ? dotxsi_ensure_child(file, file->top, id) : NULL;
}

static void add_scene_materials(scene_maker *scene, dotxsi_draft *library)
{
    dotxsi_drafting *file = scene->file;

    for (size_t i = 0; i < SCENE_MATERIALS; i++) {
        bool graph = i && dotxsi_has_template(file, DOTXSI_TEMPLATE_XSI_MATERIAL);
        dotxsi_draft *material = dotxsi_add_specimen(
            file, library, graph ? DOTXSI_TEMPLATE_XSI_MATERIAL : DOTXSI_TEMPLATE_SI_MATERIAL);
        if (graph)
            dotxsi_add_specimen(file, material, DOTXSI_TEMPLATE_XSI_SHADER);
        scene->materials[i] = material->block.name;
    }
}

/* These go first, in this order, as Softimage writes them. */
static void add_scene_settings(scene_maker *scene, dotxsi_content content)
{
    static const unsigned settings[] = {DOTXSI_TEMPLATE_SI_FILE_INFO, DOTXSI_TEMPLATE_SI_SCENE,
                                        DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM,
                                        DOTXSI_TEMPLATE_SI_ANGLE,
                                        DOTXSI_TEMPLATE_SI_MATERIAL_LIBRARY};
    dotxsi_drafting *file = scene->file;
    dotxsi_draft *first = NULL;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(settings); i++) {
        dotxsi_draft *draft = ensure_at_top(file, settings[i]);
        if (draft)
            dotxsi_move_draft(draft, file->top);
        first = first ? first : draft;
    }
    if (dotxsi_has_template(file, DOTXSI_TEMPLATE_SI_MATERIAL_LIBRARY))
        add_scene_materials(scene, file->top->last_child);
    if (content == DOTXSI_CONTENT_SCENE) {
        dotxsi_add_specimen(file, file->top, DOTXSI_TEMPLATE_SI_CAMERA);
        dotxsi_add_specimen(file, file->top, DOTXSI_TEMPLATE_SI_LIGHT);
    }
    for (dotxsi_block *block;
         (block = file->top->block.first_child) && dotxsi_draft_of(block) != first;)
        dotxsi_move_draft(dotxsi_draft_of(block), file->top);
}

static dotxsi_draft *add_scene_node(dotxsi_drafting *file, dotxsi_draft *parent, const char *stem)
{
    dotxsi_draft *node =
        dotxsi_add_draft(file, parent, parent->block.template_id, dotxsi_fresh_name(file, stem));

    dotxsi_add_random_transform(file, node);
    return node;
}

static void add_scene_envelope(const scene_maker *scene, const dotxsi_draft *node,
                               const dotxsi_draft *bone, const dotxsi_torus *torus, bool first)
{
    dotxsi_drafting *file = scene->file;
    dotxsi_draft *envelope =
        dotxsi_add_draft(file, scene->envelopes, DOTXSI_TEMPLATE_SI_ENVELOPE, NULL);
    size_t vertices = torus->rings * torus->sides;
    double *weights = dotxsi_give_array(file, envelope, "weight", vertices);

    DOTXSI_GIVE_TEXT(file, envelope, "mesh", node->block.name);
    DOTXSI_GIVE_TEXT(file, envelope, "deformer", bone->block.name);
    DOTXSI_GIVE(file, envelope, "weightCount", (double)vertices);
    for (size_t i = 0; i < vertices; i++) {
        size_t ring = i / torus->sides;
        double lean = 50 * dotxsi_cosine_of_turns((double)ring / (double)torus->rings);
        weights[i] = dotxsi_six_decimals(first ? 50 + lean : 50 - lean);
    }
}

static void add_scene_skin(const scene_maker *scene, dotxsi_draft *node, const dotxsi_torus *torus)
{
    dotxsi_draft *bone = node;

    dotxsi_add_base_pose(scene->file, node);
    for (int i = 0; i < 2; i++) {
        bone = add_scene_node(scene->file, bone, "bone");
        dotxsi_add_base_pose(scene->file, bone);
        add_scene_envelope(scene, node, bone, torus, i == 0);
    }
}

static void add_scene_mesh(const scene_maker *scene, dotxsi_draft *node, double room)
{
    dotxsi_drafting *file = scene->file;
    dotxsi_torus torus = {.materials = {scene->materials[0], scene->materials[1]}};
    double segments = sqrt(room / BYTES_FOR_A_VERTEX);

    torus.rings = roll_within(file, DOTXSI_FEWEST_SEGMENTS, MOST_SEGMENTS, segments);
    torus.sides = roll_within(file, DOTXSI_FEWEST_SEGMENTS, MOST_SEGMENTS, segments);
    torus.polygon_rings = dotxsi_roll(file, 0, torus.rings);
    torus.uvs = !dotxsi_one_in(file, 4);
    torus.colors = dotxsi_one_in(file, 3);
    torus.shape_keys = dotxsi_one_in(file, 3) ? dotxsi_roll(file, 1, 3) : 0;
    dotxsi_add_torus(file, node, &torus);
    if (dotxsi_one_in(file, 2))
        add_scene_skin(scene, node, &torus);
}

/* A chain of nodes, which share a part of the room. */
static void add_scene_object(const scene_maker *scene, dotxsi_draft *node)
{
    dotxsi_drafting *file = scene->file;
    double room = fmax(scene->room, 0) / 2;
    double smallest_mesh = DOTXSI_FEWEST_SEGMENTS * DOTXSI_FEWEST_SEGMENTS * BYTES_FOR_A_VERTEX;

    /* The first object always has a mesh. */
    if (!scene->root->printed || (room > smallest_mesh / 2 && !dotxsi_one_in(file, 5)))
        add_scene_mesh(scene, node, room);
    for (size_t depth = roll_within(file, 0, 3, room / (4 * BYTES_FOR_A_NODE)); depth; depth--) {
        size_t channels = roll_within(file, 1, 9, room / (4 * BYTES_FOR_A_NODE));
        size_t keys = roll_within(file, 2, 12, room / (30 * BYTES_FOR_A_KEY));
        dotxsi_animate_node(file, node, scene->animations, channels, keys);
        node = add_scene_node(file, node, "null");
    }
}

static void add_scene_curves(const scene_maker *scene, dotxsi_draft *node)
{
    double room = fmin(MOST_KEYS, fmax(scene->room, 0) / (9 * BYTES_FOR_A_KEY));
    size_t channels = room < 2 ? 1 : 9;

    dotxsi_animate_node(scene->file, node, scene->animations, channels,
                        roll_within(scene->file, 2 + (size_t)room / 2, MOST_KEYS, room));
}

static void add_scene_blocks(const scene_maker *scene, dotxsi_draft *node)
{
    static const unsigned small[] = {DOTXSI_TEMPLATE_SI_FRAME_BASE_POSE_MATRIX,
                                     DOTXSI_TEMPLATE_SI_VISIBILITY, DOTXSI_TEMPLATE_SI_NULL};

    for (size_t i = 0; i < DOTXSI_COUNT_OF(small); i++)
        if (dotxsi_has_template(scene->file, small[i]))
            dotxsi_add_draft(scene->file, node, small[i], NULL);
}

/* Turns what a maker adds into text, and returns its size. */
static double add_printed_node(scene_maker *scene, const char *stem,
                               void (*make)(const scene_maker *, dotxsi_draft *))
{
    dotxsi_drafting *file = scene->file;
    dotxsi_draft *const holders[] = {scene->root, scene->animations, scene->envelopes};
    const dotxsi_draft *kept[DOTXSI_COUNT_OF(holders)] = {scene->root->last_child};
    double size = 0;

    /* A fresh chunk, which the next objects then use again. */
    if (file->arena.room < 1 << 14)
        dotxsi_arena_add_chunk(&file->arena, 1 << 16);
    dotxsi_arena mark = file->arena;
    for (size_t i = 1; i < DOTXSI_COUNT_OF(holders); i++)
        kept[i] = holders[i] ? holders[i]->last_child : NULL;
    make(scene, add_scene_node(file, scene->root, stem));
    for (size_t i = 0; i < DOTXSI_COUNT_OF(holders); i++)
        while (holders[i] && holders[i]->last_child != kept[i])
            size += (double)dotxsi_print_away(
                file,
                dotxsi_draft_of(kept[i] ? kept[i]->block.next : holders[i]->block.first_child));
    dotxsi_arena_rewind(&file->arena, &mark);
    return size;
}

static dotxsi_draft *add_plain_torus(const scene_maker *scene, double vertices)
{
    size_t sides = (size_t)fmax(DOTXSI_FEWEST_SEGMENTS, sqrt(fmax(vertices, 0) / 2));
    size_t rings = (size_t)fmax(DOTXSI_FEWEST_SEGMENTS, vertices / (double)sides + 0.5);
    dotxsi_draft *node = add_scene_node(scene->file, scene->root, "torus");

    dotxsi_add_torus(scene->file, node,
                     &(dotxsi_torus){.rings = rings,
                                     .sides = sides,
                                     .uvs = true,
                                     .materials = {scene->materials[0], scene->materials[1]}});
    return node;
}

static double mean_digits_below(double bound)
{
    double digits = 1;

    for (uint64_t power = 10; (double)power < bound; power *= 10)
        digits += 1 - (double)power / bound;
    return digits;
}

static double measure_plain_torus(const scene_maker *scene, double vertices)
{
    dotxsi_text *printed = scene->root->printed;

    scene->root->printed = NULL;
    size_t size = dotxsi_print_away(scene->file, add_plain_torus(scene, vertices));
    scene->root->printed = printed;
    return (double)size / vertices;
}

/* The bytes for a vertex grow with the digits of an index. Two small meshes show by how much. */
static void add_large_mesh(const scene_maker *scene)
{
    const double few = 450, many = 4050;
    double for_few = measure_plain_torus(scene, few);
    double for_a_digit = (measure_plain_torus(scene, many) - for_few) /
                         (mean_digits_below(many) - mean_digits_below(few));
    double vertices = many;

    for (int i = 0; i < 4; i++)
        vertices = scene->room /
                   (for_few + for_a_digit * (mean_digits_below(vertices) - mean_digits_below(few)));
    add_plain_torus(scene, vertices);
}

static void start_scene(scene_maker *scene, dotxsi_content content)
{
    dotxsi_drafting *file = scene->file;
    bool all = content == DOTXSI_CONTENT_SCENE;

    add_scene_settings(scene, content);
    for (size_t left =
             all ? roll_within(file, 0, MOST_SPECIMENS, scene->room / BYTES_FOR_A_SPECIMEN) : 0;
         left; left--)
        add_random_specimen(file);
    scene->root = dotxsi_make_node(file);
    if (all || content == DOTXSI_CONTENT_CURVES)
        scene->animations = ensure_at_top(file, DOTXSI_TEMPLATE_ANIMATION_SET);
    if (all)
        scene->envelopes = ensure_at_top(file, DOTXSI_TEMPLATE_SI_ENVELOPE_LIST);
    dotxsi_settle(file, file->top);
    /* Some readers look a name up as soon as they meet it. */
    if (scene->envelopes)
        dotxsi_move_draft(scene->envelopes, file->top);
    if (scene->animations)
        dotxsi_move_draft(scene->animations, file->top);
}

void dotxsi_add_random_scene(dotxsi_drafting *file, dotxsi_content content, uint64_t size)
{
    scene_maker scene = {.file = file, .room = (double)size};
    double used = 0;

    file->manner = DOTXSI_MANNER_FULL;
    start_scene(&scene, content);
    dotxsi_print_file(file, &(dotxsi_sink){count_bytes, &used});
    scene.room -= used;
    if (content == DOTXSI_CONTENT_MESH) {
        add_large_mesh(&scene);
        dotxsi_settle(file, file->top);
        return;
    }
    do
        scene.room -= add_printed_node(&scene, "object",
                                       content == DOTXSI_CONTENT_SCENE    ? add_scene_object
                                       : content == DOTXSI_CONTENT_CURVES ? add_scene_curves
                                                                          : add_scene_blocks);
    while (scene.room > BYTES_FOR_A_NODE / 4.0);
}
