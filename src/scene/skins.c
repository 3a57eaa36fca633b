/* Envelopes, gathered by the mesh that they deform. */
#include "document/names.h"
#include "scene/building.h"

typedef struct found_envelope {
    dotxsi_mesh *mesh;
    dotxsi_envelope envelope;
} found_envelope;

/* Without a mesh unless the block is a sound envelope of one, with its bone and its vertices. */
static found_envelope find_envelope(const dotxsi_building *building, const dotxsi_block *block)
{
    const dotxsi_si_envelope_members *members = dotxsi_as_si_envelope(block);

    if (!members)
        return (found_envelope){0};
    const dotxsi_node *skin = dotxsi_made_from(
        building, DOTXSI_MADE_NODE, dotxsi_referred_block(building->doc, block, &members->mesh));
    dotxsi_envelope envelope = {
        .block = block,
        .bone = dotxsi_made_from(building, DOTXSI_MADE_NODE,
                                 dotxsi_referred_block(building->doc, block, &members->deformer)),
        .count = members->weights.vertex.count,
        .vertices = members->weights.vertex.data,
        .weights = members->weights.weight.data,
    };
    const dotxsi_mesh *mesh = skin && envelope.bone ? skin->mesh : NULL;
    /* The rules pass over a mesh whose name is ambiguous. */
    for (size_t i = 0; mesh && i < envelope.count; i++)
        mesh = (size_t)envelope.vertices[i] < mesh->positions->count ? mesh : NULL;
    return (found_envelope){(dotxsi_mesh *)mesh, envelope};
}

void dotxsi_build_skins(dotxsi_building *building)
{
    found_envelope *found = DOTXSI_NEW(&building->work, found_envelope,
                                       building->block_counts[DOTXSI_TEMPLATE_SI_ENVELOPE]);
    size_t count = 0;

    DOTXSI_EACH_BLOCK (block, building) {
        found_envelope next = find_envelope(building, block);
        if (next.mesh) {
            next.mesh->envelope_count++;
            found[count++] = next;
        }
    }
    for (size_t i = 0; i < count; i++) {
        dotxsi_mesh *mesh = found[i].mesh;
        if (!mesh->envelopes) {
            mesh->envelopes = DOTXSI_NEW(&building->kept, dotxsi_envelope, mesh->envelope_count);
            mesh->envelope_count = 0;
        }
        ((dotxsi_envelope *)mesh->envelopes)[mesh->envelope_count++] = found[i].envelope;
    }
}
