#include "document/face_normal.h"

static dotxsi_vector position_of(const dotxsi_mesh_parts *mesh, int32_t vertex)
{
    const dotxsi_binding *rows = mesh->position_binding;
    return dotxsi_element_of(
        mesh->positions, (size_t)(rows ? rows->indices[(size_t)vertex * rows->stride] : vertex));
}

/* Newell's method, which suits concave polygons too. */
static dotxsi_vector direction_of_face(const dotxsi_mesh_parts *mesh, const dotxsi_face_list *list,
                                       size_t first, size_t size)
{
    dotxsi_vector face = {0};
    dotxsi_vector previous = position_of(mesh, list->vertices[(first + size - 1) * list->stride]);

    for (size_t corner = first; corner < first + size; corner++) {
        dotxsi_vector point = position_of(mesh, list->vertices[corner * list->stride]);
        face.x += (previous.y - point.y) * (previous.z + point.z);
        face.y += (previous.z - point.z) * (previous.x + point.x);
        face.z += (previous.x - point.x) * (previous.y + point.y);
        previous = point;
    }
    return face;
}

static const dotxsi_binding *normals_of(const dotxsi_face_list *list, const dotxsi_block *only)
{
    for (size_t i = 0; i < list->binding_count && !list->block->bad_indices && !list->strips; i++) {
        const dotxsi_binding *binding = &list->bindings[i];
        if (binding->pool && binding->pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL &&
            binding->pool->width == 3 && !binding->block->bad_indices &&
            (!only || binding->pool->block == only))
            return binding;
    }
    return NULL;
}

void dotxsi_each_face_with_normals(const dotxsi_mesh_parts *mesh, const dotxsi_block *only,
                                   size_t step, dotxsi_face_listener *listener, void *context)
{
    bool interleaved = mesh->block->template_id == DOTXSI_TEMPLATE_XSI_MESH;

    if (mesh->block->cut || !mesh->positions || mesh->positions->width != 3 ||
        (interleaved && (!mesh->position_binding || mesh->vertex_list->bad_indices)))
        return;
    for (size_t i = 0; i < mesh->lists.count; i++) {
        const dotxsi_face_list *list = &mesh->lists.items[i];
        const dotxsi_binding *normals = normals_of(list, only);
        size_t faces = !normals ? 0 : normals->sizes ? normals->face_count : list->face_count;

        for (size_t face = 0, corner = 0, next = 0; face < faces; face++) {
            size_t size = list->sizes ? (size_t)list->sizes[face] : 3;
            /* Only while the normals' own faces keep step with the mesh's, as in real files. */
            if (normals->polygons && (size_t)normals->polygons[face] != face)
                break;
            if (face == next && size >= 3)
                listener(context, normals, corner, size,
                         direction_of_face(mesh, list, corner, size));
            next += face == next ? step : 0;
            corner += size;
        }
    }
}
