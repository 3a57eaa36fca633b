/* Repairs of the lists that go with a mesh. */
#include "mend/mend.h"

#include <math.h>

/* The table that ends a block, if its rows start with the polygon or the vertex that they are for.
 */
static const dotxsi_member *table_of_targets(const dotxsi_block *block)
{
    const dotxsi_member *table =
        block->raw || block->patched ? NULL : dotxsi_templates[block->template_id].members;

    while (table && table->form != DOTXSI_FORM_TABLE)
        table = table->next;
    return table && (table->first->type == DOTXSI_TYPE_INDEX ||
                     table->first->type == DOTXSI_TYPE_WHOLE)
               ? table
               : NULL;
}

/* Rows for polygons or vertices that the mesh does not have describe nothing. */
dotxsi_mendable dotxsi_mend_stray_rows(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_block *block = fault->block;
    const dotxsi_member *table = table_of_targets(block);
    bool by_size = fault->code == DOTXSI_CODE_CORNER_COUNT_MISMATCH;
    size_t kept = 0;

    if (!table)
        return DOTXSI_NOT_MENDABLE;
    dotxsi_column column = dotxsi_column_of(table->first, block->members);
    const int32_t *targets = column.data;
    if (!by_size && (!fault->number || (uintptr_t)fault->value - (uintptr_t)targets >=
                                           column.count * sizeof *targets))
        return DOTXSI_NOT_MENDABLE;
    if (!mender->edits)
        return DOTXSI_MENDABLE_LOSSY;
    uint32_t *rows = dotxsi_arena_zeroed(&mender->work, column.count, sizeof *rows);
    const int32_t *sizes = dotxsi_column_of(table->first->next, block->members).data;
    for (size_t i = 0; i < column.count; i++)
        if (by_size ? sizes[i] == ((const int32_t *)fault->detail)[targets[i]]
                    : (size_t)targets[i] < fault->number)
            rows[kept++] = (uint32_t)i;
    if (!kept && block->template_id != DOTXSI_TEMPLATE_SI_ENVELOPE)
        return dotxsi_drop_block(mender, block, "which was made for another mesh");
    dotxsi_keep_rows(mender, block, rows, kept);
    mender->summary =
        dotxsi_phrase(mender->reading, "dropped %zu row%s whose %s the mesh does not have",
                      column.count - kept, dotxsi_plural(column.count - kept), table->first->name);
    return DOTXSI_MENDABLE_LOSSY;
}

/* The values of a MeshMaterialList before its entries. */
enum {
    LIST_FACE_COUNT = 1,
    LIST_HEAD
};

static void resize_material_list(dotxsi_mender *mender, const dotxsi_block *block, size_t present,
                                 size_t wanted)
{
    dotxsi_reading *reading = mender->reading;
    size_t total;
    const dotxsi_span *spans = dotxsi_spans_of(mender, block, &total);
    const dotxsi_span *last = &spans[total - 1];

    dotxsi_replace_integer(mender, spans[LIST_FACE_COUNT], wanted);
    if (!wanted) {
        dotxsi_replace(mender, spans[LIST_FACE_COUNT].separator_end, last->separator_end, "");
    } else if (wanted < present) {
        dotxsi_replace(mender, spans[LIST_HEAD + wanted - 1].end, last->end, "");
    } else {
        const char *line = dotxsi_new_line_like(reading, reading->text + last->start);
        dotxsi_text entries = {.heap = reading->scratch};
        /* A long indentation, repeated for each face, could be far more than the file. */
        line = strlen(line) > 256 ? " " : line;
        for (size_t i = present; i < wanted; i++)
            dotxsi_text_format(&entries, "%s%s0",
                               i || block->styles == DOTXSI_COMMA_STYLE ? "," : ";", line);
        dotxsi_replace(mender, last->end, last->end, entries.items);
    }
}

/* With one material there is no doubt which each face has. With more, a list can only be cut. */
dotxsi_mendable dotxsi_mend_material_list(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_mesh_material_list_members *list =
        dotxsi_fitted(fault->block, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST);
    const dotxsi_mesh_members *mesh = dotxsi_fitted(fault->block->parent, DOTXSI_TEMPLATE_MESH);

    if (!list || !mesh || fault->block->patched || fault->block->cut)
        return DOTXSI_NOT_MENDABLE;
    /* A count that is wrong is mended first, and may turn out to be more than one. */
    const dotxsi_block *first = fault->block->first_child;
    bool single = list->material_count == 1 && first && !first->next;
    if (!single && list->face_count < mesh->face_count)
        return DOTXSI_NOT_MENDABLE;
    if (mender->edits) {
        resize_material_list(mender, fault->block, (size_t)list->face_count,
                             (size_t)mesh->face_count);
        mender->summary =
            dotxsi_phrase(mender->reading, "gave the material list %lld entr%s, one for each face",
                          (long long)mesh->face_count, mesh->face_count == 1 ? "y" : "ies");
    }
    return single ? DOTXSI_MENDABLE : DOTXSI_MENDABLE_LOSSY;
}

/* In the lists of an XSI_Mesh this count sizes nothing, so the faces decide. */
dotxsi_mendable dotxsi_mend_corner_count(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_xsi_polygon_list_members *polygons =
        dotxsi_fitted(fault->block, DOTXSI_TEMPLATE_XSI_POLYGON_LIST);
    const dotxsi_xsi_triangle_strip_list_members *strips =
        dotxsi_fitted(fault->block, DOTXSI_TEMPLATE_XSI_TRIANGLE_STRIP_LIST);
    dotxsi_reading *reading = mender->reading;
    dotxsi_token token;

    if ((!polygons && !strips) || fault->block->patched)
        return DOTXSI_NOT_MENDABLE;
    if (mender->edits && dotxsi_locate(reading, fault->block, fault->value, &token)) {
        size_t corners = polygons ? polygons->faces.corners.count / (1 + polygons->attributes.count)
                                  : strips->faces.corners.count / (1 + strips->attributes.count);
        dotxsi_replace(mender, dotxsi_offset_of(reading, token.start),
                       dotxsi_offset_of(reading, token.end),
                       dotxsi_phrase(reading, "%zu", corners));
        mender->summary = dotxsi_phrase(reading, "changed the corner count to %zu", corners);
    }
    return DOTXSI_MENDABLE;
}

/* The values of an SI_Envelope before its weights. */
enum {
    ENVELOPE_HEAD = 3
};

dotxsi_mendable dotxsi_mend_weights(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    const dotxsi_weight_totals *totals = fault->detail;
    size_t total;

    /* A vertex without any weight cannot be given one. */
    if (!totals)
        return DOTXSI_NOT_MENDABLE;
    for (size_t i = 0; mender->edits && i < totals->envelopes.count; i++) {
        const dotxsi_si_envelope_members *envelope = totals->envelopes.items[i]->members;
        const dotxsi_span *spans = dotxsi_spans_of(mender, totals->envelopes.items[i], &total);
        for (size_t row = 0; row < envelope->weights.vertex.count; row++) {
            double sum = totals->weights[envelope->weights.vertex.data[row]];
            if (sum > DOTXSI_WEIGHT_TOLERANCE && fabs(sum - 100) > DOTXSI_WEIGHT_TOLERANCE)
                dotxsi_replace_real(
                    mender, spans[ENVELOPE_HEAD + 2 * row + 1],
                    fmin(fmax(envelope->weights.weight.data[row], 0) * 100 / sum, 100));
        }
    }
    mender->summary = "scaled the weights of each weighted vertex to add up to 100";
    return DOTXSI_MENDABLE_LOSSY;
}
