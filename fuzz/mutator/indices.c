/* Keeps indices within arrays whose sizes have changed. */
#include "mutator.h"

#include "document/mesh_parts.h"
#include "generate/fill.h"

static void wrap_indices(const int32_t *indices, size_t count, size_t stride, size_t bound)
{
    for (size_t i = 0; i < count && bound; i++)
        ((int32_t *)indices)[i * stride] = (int32_t)((uint32_t)indices[i * stride] % bound);
}

/* The bounds that the grammar states. */
static void fit_run(void *context, const dotxsi_run *run)
{
    const dotxsi_block *block = context;
    const dotxsi_constraint *rule = dotxsi_constraint_of(run->member, DOTXSI_CONSTRAINT_BELOW);

    if (!rule || !rule->bound || run->storage != DOTXSI_STORE_INT32)
        return;
    double bound =
        dotxsi_evaluate(rule->bound, &(dotxsi_scope){.block = block, .base = block->members});
    wrap_indices(run->data, run->count, 1, bound > 0 ? (size_t)bound : 0);
}

static void fit_bindings(const dotxsi_binding *bindings, size_t count, size_t rows)
{
    for (size_t i = 0; i < count; i++)
        if (bindings[i].pool)
            wrap_indices(bindings[i].indices, rows, bindings[i].stride, bindings[i].pool->count);
}

static void fit_mesh(const dotxsi_mesh_parts *mesh)
{
    fit_bindings(mesh->vertex_bindings, mesh->vertex_binding_count, mesh->vertex_count);
    for (size_t i = 0; i < mesh->lists.count; i++) {
        const dotxsi_face_list *list = &mesh->lists.items[i];
        wrap_indices(list->vertices, list->corner_count, list->stride, mesh->vertex_count);
        fit_bindings(list->bindings, list->binding_count, list->corner_count);
    }
}

void fit_indices(dotxsi_drafting *file)
{
    dotxsi_mesh_parts mesh = dotxsi_mesh_parts_make(file->heap);
    const dotxsi_block *top = &file->top->block;

    for (dotxsi_block *block = top->first_child; block; block = dotxsi_next_within(block, top)) {
        dotxsi_block_visit(block, &(dotxsi_visitor){.run = fit_run, .context = block});
        if (block->template_id == DOTXSI_TEMPLATE_SI_MESH ||
            block->template_id == DOTXSI_TEMPLATE_XSI_MESH) {
            dotxsi_find_mesh_parts(&mesh, block);
            fit_mesh(&mesh);
        }
    }
}
