/* Envelopes against the meshes that they deform, and chains against their bones. */
#include "rules/rules.h"

#include "base/real_text.h"
#include "mend/mend.h"

#include <math.h>

typedef struct skin_totals {
    struct skin_totals *next;
    dotxsi_block *node, *geometry, *first_envelope;
    size_t points;
    dotxsi_weight_totals totals; /* without weights when the points are not known */
    bool incomplete;             /* an envelope is at fault, so the totals mean nothing */
} skin_totals;

static skin_totals *start_skin(dotxsi_checker *checker, dotxsi_block *node, dotxsi_block *envelope)
{
    dotxsi_reading *reading = checker->reading;
    skin_totals *skin = dotxsi_arena_zeroed(&reading->work, 1, sizeof *skin);
    const dotxsi_si_envelope_members *members = envelope->members;

    *skin = (skin_totals){
        .node = node, .geometry = dotxsi_geometry_of(checker, node), .first_envelope = envelope};
    /* Of two nodes with one name, the envelope may mean the other. */
    if (node->shadows)
        return skin;
    skin->points = skin->geometry ? dotxsi_count_points(checker, skin->geometry) : SIZE_MAX;
    if (skin->points != SIZE_MAX)
        skin->totals.weights =
            dotxsi_arena_zeroed(&reading->work, skin->points, sizeof *skin->totals.weights);
    /* Softimage can deform a lattice, which has no template. */
    if (!skin->geometry)
        DOTXSI_REPORT(reading,
                      node->template_id == DOTXSI_TEMPLATE_FRAME ? DOTXSI_CODE_ENVELOPE_WITHOUT_MESH
                                                                 : DOTXSI_CODE_UNRESOLVED_REFERENCE,
                      envelope, &members->mesh, "the envelope deforms %s, which has no geometry",
                      dotxsi_label(reading, node));
    return skin;
}

static void add_weights(dotxsi_reading *reading, skin_totals *skin, dotxsi_block *block)
{
    const dotxsi_si_envelope_members *envelope = block->members;
    const dotxsi_integers *vertices = &envelope->weights.vertex;
    dotxsi_fault fault = {.code = DOTXSI_CODE_INDEX_OUT_OF_RANGE, .block = block};

    if (dotxsi_find_too_large(&fault, vertices->data, vertices->count, 1, skin->points))
        dotxsi_report(reading, &fault, "vertex %d is out of range: %s has %zu (line %zu)",
                      *(const int32_t *)fault.value, dotxsi_label(reading, skin->geometry),
                      skin->points, dotxsi_line_at(reading, skin->geometry->offset, NULL));
    DOTXSI_PUSH(reading->scratch, skin->totals.envelopes, block);
    for (size_t i = 0; i < vertices->count && !block->faulty; i++)
        skin->totals.weights[vertices->data[i]] += envelope->weights.weight.data[i];
}

static bool has_base_pose(const dotxsi_block *model)
{
    DOTXSI_EACH_CHILD (child, model)
        if (dotxsi_is_base_pose(child))
            return true;
    return false;
}

static void check_base_pose(dotxsi_checker *checker, dotxsi_block *model)
{
    if (model->template_id == DOTXSI_TEMPLATE_SI_MODEL &&
        !dotxsi_name_map_add(&checker->facts, model, "pose", model) && !has_base_pose(model))
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_MISSING_BASE_POSE, model, NULL,
                      "%s is part of a skin, but has no base pose",
                      dotxsi_label(checker->reading, model));
}

/* In 1.x a vertex without any weight counts too: a game then leaves it behind. */
static void check_totals(dotxsi_reading *reading, const skin_totals *skin)
{
    bool all_count = skin->node->template_id == DOTXSI_TEMPLATE_FRAME;
    size_t wrong = 0, weighted = 0, first = 0;
    double least = HUGE_VAL, most = 0;

    for (size_t i = 0; i < skin->points; i++) {
        double total = skin->totals.weights[i];
        weighted += total != 0;
        if (fabs(total - 100) > DOTXSI_WEIGHT_TOLERANCE && (total != 0 || all_count)) {
            first = wrong++ ? first : i;
            least = fmin(least, round(total * 100) / 100);
            most = fmax(most, round(total * 100) / 100);
        }
    }
    if (wrong && weighted)
        dotxsi_report(
            reading,
            &(dotxsi_fault){.code = DOTXSI_CODE_WEIGHT_SUM,
                            .block = skin->first_envelope,
                            .detail = most > DOTXSI_WEIGHT_TOLERANCE ? &skin->totals : NULL},
            "the weights of %zu of the %zu vertices of %.80s do not add up to 100, but "
            "to %s%s%s%s; "
            "the first is vertex %zu",
            wrong, skin->points, skin->node->name, least < most ? "between " : "",
            dotxsi_real(least).text, least < most ? " and " : "",
            least < most ? dotxsi_real(most).text : "", first);
}

static void add_envelope(dotxsi_checker *checker, skin_totals *skin, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_si_envelope_members *envelope = block->members;
    dotxsi_block *deformer = dotxsi_referred_block(reading->doc, block, &envelope->deformer);
    const dotxsi_block *twin =
        deformer ? dotxsi_name_map_add(&checker->facts, skin, deformer->name, block) : NULL;

    if (twin && !deformer->shadows && !skin->node->shadows)
        DOTXSI_REPORT(reading, DOTXSI_CODE_REPEATED_ENVELOPE, block, &envelope->deformer,
                      "the envelope on line %zu also binds %.80s to %.80s",
                      dotxsi_line_at(reading, twin->offset, NULL), skin->node->name,
                      deformer->name);
    if (skin->totals.weights)
        add_weights(reading, skin, block);
    skin->incomplete |= block->faulty;
    if (skin->geometry && deformer) {
        check_base_pose(checker, skin->node);
        check_base_pose(checker, deformer);
    }
}

void dotxsi_check_envelopes(dotxsi_checker *checker, dotxsi_block *list)
{
    dotxsi_reading *reading = checker->reading;
    skin_totals *skins = NULL;
    bool all_known = !reading->cut;

    DOTXSI_EACH_CHILD (block, list) {
        const dotxsi_si_envelope_members *envelope =
            dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_ENVELOPE);
        dotxsi_block *node =
            envelope ? dotxsi_referred_block(reading->doc, block, &envelope->mesh) : NULL;
        if (!node) {
            all_known &= block->template_id != DOTXSI_TEMPLATE_SI_ENVELOPE;
            continue;
        }
        skin_totals *skin = (skin_totals *)dotxsi_name_map_find(&checker->facts, node, "skin");
        if (!skin) {
            skin = start_skin(checker, node, block);
            skin->next = skins;
            skins = skin;
            dotxsi_name_map_add(&checker->facts, node, "skin", skin);
        }
        add_envelope(checker, skin, block);
        all_known &= skin->geometry != NULL;
    }
    for (; skins && all_known; skins = skins->next)
        if (skins->totals.weights && !skins->incomplete)
            check_totals(reading, skins);
}

static void check_link(dotxsi_checker *checker, dotxsi_block *root, const char *const *name,
                       dotxsi_template_id id)
{
    const dotxsi_block *model = dotxsi_referred_block(checker->reading->doc, root, name);

    if (model && !model->shadows && !model->cut && !dotxsi_remembered_child(checker, model, id))
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_BROKEN_CHAIN, root, name, "%s has no %s",
                      dotxsi_label(checker->reading, model), dotxsi_templates[id].name);
}

void dotxsi_check_chain(dotxsi_checker *checker, dotxsi_block *block)
{
    const dotxsi_si_ik_root_members *root = block->members;

    for (size_t i = 0; i < root->joints.count; i++)
        check_link(checker, block, &root->joints.data[i], DOTXSI_TEMPLATE_SI_IK_JOINT);
    check_link(checker, block, &root->effector, DOTXSI_TEMPLATE_SI_IK_EFFECTOR);
}
