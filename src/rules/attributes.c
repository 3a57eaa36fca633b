/* Which pools a mesh has, and which of them its lists name. From version 2.0 on. */
#include "rules/rules.h"

#include <stdlib.h>

/* The number that ends a name such as TEX_COORD_UV2; 0 when there is none. */
static unsigned long long final_number(const char *name)
{
    return strtoull(name + strcspn(name, "0123456789"), NULL, 10);
}

static void check_si_pools(dotxsi_reading *reading, const dotxsi_mesh_parts *mesh)
{
    const dotxsi_pool *highest = NULL;
    size_t uv_sets = 0, highest_number = 0;
    bool has_normals = false;

    for (size_t i = 0; i < mesh->pools.count; i++) {
        const dotxsi_pool *pool = &mesh->pools.items[i];
        has_normals |= pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL;
        if (pool->semantic != DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD)
            continue;
        uv_sets++;
        if (!highest || final_number(pool->name) > highest_number) {
            highest = pool;
            highest_number = final_number(pool->name);
        }
    }
    if (!has_normals)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, mesh->shape, NULL,
                      "the shape has no NORMAL, which readers may take for granted");
    if (highest && highest_number >= uv_sets)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, mesh->shape, highest->declared,
                      "UV sets should be numbered from 0 without gaps, but %.80s is one of %zu",
                      highest->name, uv_sets);
}

static bool is_per_vertex(const dotxsi_pool *pool)
{
    return pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_POSITION ||
           pool->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_WEIGHTMAP;
}

/* Normals, then colours, then UV sets by their numbers. */
static bool comes_before(const dotxsi_pool *left, const dotxsi_pool *right)
{
    if (left->semantic == right->semantic)
        return final_number(left->name) < final_number(right->name);
    return left->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL ||
           right->semantic == DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD;
}

/* `block` has the names: for a strip, that is its parent. False after an error. */
static bool check_pools_exist(dotxsi_reading *reading, dotxsi_block *block,
                              const dotxsi_binding *bindings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!bindings[i].pool) {
            DOTXSI_REPORT(reading, DOTXSI_CODE_MISSING_ATTRIBUTE, block, bindings[i].stored_name,
                          "the list names \"%.80s\", but the mesh's shape has no such attribute",
                          bindings[i].name);
            return false;
        }
    }
    return true;
}

static void check_planar_names(dotxsi_checker *checker, dotxsi_block *block,
                               const dotxsi_face_list *list)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_binding *disordered = NULL;

    dotxsi_name_map_reset(&checker->set, list->binding_count);
    for (size_t i = 0; i < list->binding_count; i++) {
        const dotxsi_binding *binding = &list->bindings[i];
        if (is_per_vertex(binding->pool) ||
            dotxsi_name_map_add(&checker->set, NULL, binding->name, binding)) {
            DOTXSI_REPORT(
                reading, DOTXSI_CODE_DUPLICATE_VALUE, block, binding->stored_name,
                "the list has two blocks of indices for %.80s%s", binding->name,
                is_per_vertex(binding->pool) ? ", which always comes first and is not named" : "");
            return;
        }
        if (i && !disordered && !comes_before(binding[-1].pool, binding->pool))
            disordered = binding;
    }
    if (disordered)
        DOTXSI_REPORT(
            reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, block, disordered->stored_name,
            "%.80s should come before %.80s; some readers assume that order and ignore the names",
            disordered->name, disordered[-1].name);
}

static void check_list_names(dotxsi_checker *checker, const dotxsi_face_list *list)
{
    bool is_strip = list->block->template_id == DOTXSI_TEMPLATE_SI_TRI_STRIP;
    dotxsi_block *block = is_strip ? list->block->parent : list->block;
    /* The strips of a list share its names. */
    bool done = is_strip && list > checker->mesh.lists.items && list[-1].block->parent == block &&
                list[-1].binding_count;

    if (block->faulty || done ||
        !check_pools_exist(checker->reading, block, list->bindings, list->binding_count))
        return;
    if (checker->mesh.block->template_id == DOTXSI_TEMPLATE_SI_MESH) {
        check_planar_names(checker, block, list);
        return;
    }
    for (size_t i = 0; i < list->binding_count; i++)
        if (is_per_vertex(list->bindings[i].pool))
            DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, block,
                          list->bindings[i].stored_name,
                          "\"%.80s\" belongs to vertices, so the vertex list should name it and "
                          "not this list",
                          list->bindings[i].name);
}

static void check_vertex_list(dotxsi_reading *reading, const dotxsi_mesh_parts *mesh)
{
    const dotxsi_xsi_vertex_list_members *list = dotxsi_as_xsi_vertex_list(mesh->vertex_list);

    if (!list || !check_pools_exist(reading, mesh->vertex_list, mesh->vertex_bindings,
                                    mesh->vertex_binding_count))
        return;
    if (!mesh->position_binding)
        DOTXSI_REPORT(reading, DOTXSI_CODE_MISSING_ATTRIBUTE, mesh->vertex_list,
                      list->attributes.data, "the vertex list names no list of positions");
    else if (mesh->position_binding != mesh->vertex_bindings)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, mesh->vertex_list,
                      mesh->position_binding->stored_name,
                      "the positions should be the first attribute of the vertex list");
    else if (mesh->vertex_count != mesh->positions->count)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_ATTRIBUTES, mesh->vertex_list,
                      &list->vertex_count,
                      "there are %zu vertices but %zu positions; readers may assume one for each",
                      mesh->vertex_count, mesh->positions->count);
}

/* False when the shape has an error that would explain whatever is missing from it. */
static bool shape_is_reliable(const dotxsi_mesh_parts *mesh)
{
    for (size_t i = 0; i < mesh->pools.count; i++)
        if (mesh->pools.items[i].block->faulty && !mesh->pools.items[i].block->patched)
            return false;
    return mesh->pools_known && mesh->shape && (!mesh->shape->faulty || mesh->shape->patched);
}

void dotxsi_check_mesh_attributes(dotxsi_checker *checker)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_mesh_parts *mesh = &checker->mesh;
    bool interleaved = mesh->block->template_id == DOTXSI_TEMPLATE_XSI_MESH;

    if (interleaved && (mesh->shape ? mesh->lists.count && !mesh->vertex_list
                                    : mesh->lists.count || mesh->vertex_list))
        DOTXSI_REPORT(reading, DOTXSI_CODE_MISSING_CHILD, mesh->block, NULL,
                      "%s has indices, but no %s", dotxsi_label(reading, mesh->block),
                      mesh->shape ? "XSI_VertexList" : "XSI_Shape");
    if (!shape_is_reliable(mesh))
        return;
    if (!mesh->positions) {
        DOTXSI_REPORT(reading, DOTXSI_CODE_MISSING_ATTRIBUTE, mesh->shape, NULL,
                      "the shape has no POSITION");
        return;
    }
    if (interleaved)
        check_vertex_list(reading, mesh);
    else
        check_si_pools(reading, mesh);
    for (size_t i = 0; i < mesh->lists.count; i++)
        check_list_names(checker, &mesh->lists.items[i]);
}
