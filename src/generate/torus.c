#include "generate/torus.h"

#include "generate/specimen.h"

#include <math.h>

typedef enum torus_pool {
    TORUS_POSITIONS,
    TORUS_NORMALS,
    TORUS_COLORS,
    TORUS_UVS,
    TORUS_POOLS
} torus_pool;

/* What each generation calls a pool. */
static const struct torus_pool_names {
    size_t width;
    unsigned template_id;
    const char *semantic, *name, *type;
} torus_pools[TORUS_POOLS] = {
    {3, DOTXSI_TEMPLATE_MESH, "POSITION", "position", "FLOAT3"},
    {3, DOTXSI_TEMPLATE_SI_MESH_NORMALS, "NORMAL", "normal", "FLOAT3"},
    {4, DOTXSI_TEMPLATE_SI_MESH_VERTEX_COLORS, "COLOR", "color", "FLOAT4"},
    {2, DOTXSI_TEMPLATE_SI_MESH_TEXTURE_COORDS, "TEXCOORD", "uv", "FLOAT2"},
};

typedef struct torus_maker {
    dotxsi_drafting *file;
    const dotxsi_torus *torus;
    const char *name;
    torus_pool pools[TORUS_POOLS]; /* those that it has */
    size_t pool_count;
    double radius, thickness;
} torus_maker;

/* Rings whose faces have one size. */
typedef struct torus_band {
    size_t first_ring, rings, face_size, faces, corners;
} torus_band;

double dotxsi_sine_of_turns(double turns)
{
    double angle = 6.283185307179586 * (turns - floor(turns + 0.5)), sum = 1;

    for (int power = 25; power > 1; power -= 2)
        sum = 1 - sum * (angle * angle) / (power * (power - 1));
    return sum * angle;
}

/* The texture has a seam, and so one more ring and one more side. */
static size_t count_elements(const dotxsi_torus *torus, torus_pool pool)
{
    return (torus->rings + (pool == TORUS_UVS)) * (torus->sides + (pool == TORUS_UVS));
}

static double *compute_pool(const torus_maker *maker, torus_pool pool, double *out)
{
    const dotxsi_torus *torus = maker->torus;
    size_t sides = torus->sides + (pool == TORUS_UVS);
    double *circle = dotxsi_arena_zeroed(&maker->file->arena, 2 * sides, sizeof *circle);

    for (size_t side = 0; side < sides; side++) {
        circle[2 * side] = dotxsi_cosine_of_turns((double)side / (double)torus->sides);
        circle[2 * side + 1] = dotxsi_sine_of_turns((double)side / (double)torus->sides);
    }
    for (size_t ring = 0; ring < torus->rings + (pool == TORUS_UVS); ring++) {
        double u = (double)ring / (double)torus->rings;
        double x = dotxsi_cosine_of_turns(u), z = dotxsi_sine_of_turns(u);
        for (size_t side = 0; side < sides; side++) {
            double outward = circle[2 * side], up = circle[2 * side + 1];
            double reach = maker->radius + maker->thickness * outward;
            const double values[TORUS_POOLS][4] = {
                {reach * x, maker->thickness * up, reach * z},
                {outward * x, up, outward * z},
                {0.5 + x / 2, 0.5 + up / 2, 0.5 + z / 2, 1},
                {u, (double)side / (double)torus->sides},
            };
            for (size_t i = 0; i < torus_pools[pool].width; i++)
                *out++ = dotxsi_six_decimals(values[pool][i]);
        }
    }
    return out;
}

static void give_pool(const torus_maker *maker, dotxsi_draft *draft, torus_pool pool,
                      const char *count_leaf, const char *leaf)
{
    size_t count = count_elements(maker->torus, pool);

    DOTXSI_GIVE(maker->file, draft, count_leaf, (double)count);
    compute_pool(maker, pool,
                 dotxsi_give_array(maker->file, draft, leaf, count * torus_pools[pool].width));
}

static torus_band band_of(const dotxsi_torus *torus, bool triangles)
{
    size_t rings = triangles ? torus->rings - torus->polygon_rings : torus->polygon_rings;
    size_t faces = rings * torus->sides * (triangles ? 2 : 1), size = triangles ? 3 : 4;

    return (torus_band){triangles ? torus->polygon_rings : 0, rings, size, faces, faces * size};
}

/* Writes every `stride`th number of `out`. Corners run counter-clockwise, seen from outside. */
static void compute_corners(const dotxsi_torus *torus, torus_band band, torus_pool pool,
                            double *out, size_t stride)
{
    static const unsigned char steps[][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}, {1, 1}};
    static const unsigned char orders[][6] = {{0, 1, 2, 3}, {0, 1, 2, 4, 5, 3}};
    size_t rings = torus->rings + (pool == TORUS_UVS), sides = torus->sides + (pool == TORUS_UVS);
    bool split = band.face_size == 3;

    for (size_t ring = band.first_ring; ring < band.first_ring + band.rings; ring++) {
        for (size_t side = 0; side < torus->sides; side++) {
            for (size_t i = 0; i < (split ? 6U : 4U); i++, out += stride) {
                const unsigned char *step = steps[orders[split][i]];
                size_t row = ring + step[0], column = side + step[1];
                *out = (double)((row == rings ? 0 : row) * sides + (column == sides ? 0 : column));
            }
        }
    }
}

static void add_legacy_materials(const torus_maker *maker, dotxsi_draft *mesh)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *list = dotxsi_add_draft(file, mesh, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST, NULL);

    for (size_t left = dotxsi_roll(file, 1, 2); left; left--) {
        dotxsi_draft *material = dotxsi_add_draft(file, list, DOTXSI_TEMPLATE_SI_MATERIAL, NULL);
        if (maker->torus->uvs)
            DOTXSI_GIVE_TEXT(file, dotxsi_add_prop(file, material, DOTXSI_TEMPLATE_SI_TEXTURE2D),
                             "image", "texture.pic");
    }
}

static void add_legacy_torus(const torus_maker *maker, dotxsi_draft *node)
{
    dotxsi_drafting *file = maker->file;
    const torus_band polygons = band_of(maker->torus, false),
                     triangles = band_of(maker->torus, true);
    size_t faces = polygons.faces + triangles.faces;
    dotxsi_draft *mesh = dotxsi_add_draft(file, node, DOTXSI_TEMPLATE_MESH, maker->name);

    add_legacy_materials(maker, mesh);
    for (size_t i = 0; i < maker->pool_count; i++) {
        torus_pool pool = maker->pools[i];
        dotxsi_draft *draft =
            i ? dotxsi_add_draft(file, mesh, torus_pools[pool].template_id, NULL) : mesh;
        double *sizes = dotxsi_give_array(file, draft, "size", faces);
        double *corners =
            dotxsi_give_array(file, draft, "corners", polygons.corners + triangles.corners);
        give_pool(maker, draft, pool, i ? "itemCount" : "vertexCount", i ? "items" : "vertices");
        DOTXSI_GIVE(file, draft, "faceCount", (double)faces);
        for (size_t face = 0; face < faces; face++)
            sizes[face] = face < polygons.faces ? 4 : 3;
        compute_corners(maker->torus, polygons, pool, corners, 1);
        compute_corners(maker->torus, triangles, pool, corners + polygons.corners, 1);
    }
}

static const char *kind_of_pool(dotxsi_drafting *file, torus_pool pool)
{
    return pool == TORUS_UVS ? dotxsi_uv_kind(file) : torus_pools[pool].semantic;
}

static void add_si_shape(const torus_maker *maker, dotxsi_draft *mesh)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *shape = dotxsi_add_draft(file, mesh, DOTXSI_TEMPLATE_SI_SHAPE,
                                           dotxsi_draft_text(file, "%s-ORG", maker->name));
    double *counts = dotxsi_give_array(file, shape, "elementCount", maker->pool_count);
    const char *kinds[TORUS_POOLS];
    size_t total = 0;

    for (size_t i = 0; i < maker->pool_count; i++) {
        size_t count = count_elements(maker->torus, maker->pools[i]);
        counts[i] = (double)count;
        kinds[i] = kind_of_pool(file, maker->pools[i]);
        total += count * torus_pools[maker->pools[i]].width;
    }
    DOTXSI_GIVE(file, shape, "poolCount", (double)maker->pool_count);
    dotxsi_give_texts(file, shape, "kind", kinds, maker->pool_count);
    double *values = dotxsi_give_array(file, shape, "values", total);
    for (size_t i = 0; i < maker->pool_count; i++)
        values = compute_pool(maker, maker->pools[i], values);
}

static dotxsi_draft *add_band_list(const torus_maker *maker, dotxsi_draft *mesh, torus_band band,
                                   unsigned id)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *list = dotxsi_add_draft(file, mesh, id, maker->name);

    /* Each of the four templates has some of these. */
    DOTXSI_GIVE(file, list, "triangleCount", (double)band.faces);
    DOTXSI_GIVE(file, list, "polygonCount", (double)band.faces);
    DOTXSI_GIVE(file, list, "faceCount", (double)band.faces);
    DOTXSI_GIVE(file, list, "cornerCount", (double)band.corners);
    DOTXSI_GIVE(file, list, "sizes", (double)band.face_size);
    DOTXSI_GIVE(file, list, "size", (double)band.face_size);
    DOTXSI_GIVE_TEXT(file, list, "material", maker->torus->materials[band.face_size == 3]);
    return list;
}

static void add_si_band(const torus_maker *maker, dotxsi_draft *mesh, torus_band band)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *list = add_band_list(maker, mesh, band,
                                       band.face_size == 3 ? DOTXSI_TEMPLATE_SI_TRIANGLE_LIST
                                                           : DOTXSI_TEMPLATE_SI_POLYGON_LIST);
    double *indices =
        dotxsi_give_array(file, list, "attributeIndices", (maker->pool_count - 1) * band.corners);
    const char *names = "";

    compute_corners(maker->torus, band, TORUS_POSITIONS,
                    dotxsi_give_array(file, list, "positions", band.corners), 1);
    for (size_t i = 1; i < maker->pool_count; i++) {
        names = dotxsi_draft_text(file, "%s%s%s", names, i > 1 ? "|" : "",
                                  kind_of_pool(file, maker->pools[i]));
        compute_corners(maker->torus, band, maker->pools[i], indices + (i - 1) * band.corners, 1);
    }
    DOTXSI_GIVE_TEXT(file, list, "attributes", names);
}

static void add_xsi_shape(const torus_maker *maker, dotxsi_draft *mesh)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *shape = dotxsi_add_draft(file, mesh, DOTXSI_TEMPLATE_XSI_SHAPE,
                                           dotxsi_draft_text(file, "%s-ORG", maker->name));
    dotxsi_draft *vertices = dotxsi_add_draft(file, mesh, DOTXSI_TEMPLATE_XSI_VERTEX_LIST, NULL);

    for (size_t i = 0; i < maker->pool_count; i++) {
        const struct torus_pool_names *names = &torus_pools[maker->pools[i]];
        dotxsi_draft *list = dotxsi_add_draft(
            file, shape, DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST, names->name);
        DOTXSI_GIVE_TEXT(file, list, "semantic", names->semantic);
        DOTXSI_GIVE_TEXT(file, list, "type", names->type);
        give_pool(maker, list, maker->pools[i], "elementCount", "values");
    }
    DOTXSI_GIVE(file, vertices, "attributeCount", 1);
    DOTXSI_GIVE_TEXT(file, vertices, "attributes", torus_pools[TORUS_POSITIONS].name);
    DOTXSI_GIVE(file, vertices, "vertexCount",
                (double)count_elements(maker->torus, TORUS_POSITIONS));
}

static void add_xsi_band(const torus_maker *maker, dotxsi_draft *mesh, torus_band band)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *list = add_band_list(maker, mesh, band,
                                       band.face_size == 3 ? DOTXSI_TEMPLATE_XSI_TRIANGLE_LIST
                                                           : DOTXSI_TEMPLATE_XSI_POLYGON_LIST);
    double *corners = dotxsi_give_array(file, list, "corners", maker->pool_count * band.corners);
    const char *names[TORUS_POOLS];

    for (size_t i = 0; i < maker->pool_count; i++) {
        names[i] = torus_pools[maker->pools[i]].name;
        compute_corners(maker->torus, band, maker->pools[i], corners + i, maker->pool_count);
    }
    DOTXSI_GIVE(file, list, "attributeCount", (double)maker->pool_count - 1);
    dotxsi_give_texts(file, list, "attributes", names + 1, maker->pool_count - 1);
}

/* Each key swells the first ring. An SI_Shape replaces positions, and an XSI_Shape moves them. */
static void add_shape_key(const torus_maker *maker, dotxsi_draft *animation, bool by_offsets)
{
    dotxsi_drafting *file = maker->file;
    size_t sides = maker->torus->sides;
    double swelling = dotxsi_roll_real(file, 0, 0.5) + (by_offsets ? 0 : maker->thickness);
    const char *name = dotxsi_draft_text(file, "%s-%zu", maker->name, animation->counted);
    dotxsi_draft *key = dotxsi_add_draft(
        file, animation, by_offsets ? DOTXSI_TEMPLATE_XSI_SHAPE : DOTXSI_TEMPLATE_SI_SHAPE, name);

    DOTXSI_GIVE_TEXT(file, key, "layout", "INDEXED");
    DOTXSI_GIVE(file, key, "poolCount", 1);
    if (by_offsets)
        key = dotxsi_add_draft(file, key, DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST,
                               torus_pools[TORUS_POSITIONS].name);
    DOTXSI_GIVE_TEXT(file, key, "type", "FLOAT4");
    DOTXSI_GIVE(file, key, "elementCount", (double)sides);
    double *values = dotxsi_give_array(file, key, "value", 3 * sides);
    for (size_t side = 0; side < sides; side++) {
        double turns = (double)side / (double)sides;
        values[3 * side] = dotxsi_six_decimals((by_offsets ? 0 : maker->radius) +
                                               swelling * dotxsi_cosine_of_turns(turns));
        values[3 * side + 1] = dotxsi_six_decimals(swelling * dotxsi_sine_of_turns(turns));
    }
}

static void add_shape_animation(const torus_maker *maker, dotxsi_draft *mesh, bool interleaved)
{
    dotxsi_drafting *file = maker->file;
    dotxsi_draft *animation = dotxsi_add_draft(file, mesh,
                                               interleaved ? DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION
                                                           : DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION,
                                               maker->name);

    animation->manner = DOTXSI_MANNER_MINIMAL;
    for (size_t i = 0; i < maker->torus->shape_keys; i++)
        add_shape_key(maker, animation, interleaved);
    dotxsi_draft *curve = dotxsi_add_draft(file, animation, DOTXSI_TEMPLATE_SI_FCURVE, NULL);
    DOTXSI_GIVE_TEXT(file, curve, "object", maker->name);
    DOTXSI_GIVE_TEXT(file, curve, "target", "SHPANIM-1");
    DOTXSI_GIVE(file, curve, "componentCount", 1);
    DOTXSI_GIVE(file, curve, "time", 1, 100);
    DOTXSI_GIVE(file, curve, "values", 0, (double)maker->torus->shape_keys - 1);
}

void dotxsi_add_torus(dotxsi_drafting *file, dotxsi_draft *node, const dotxsi_torus *torus)
{
    torus_maker maker = {
        .file = file, .torus = torus, .name = dotxsi_block_bare_name(&node->block)};
    unsigned id = dotxsi_mesh_template(file);
    bool interleaved = id == DOTXSI_TEMPLATE_XSI_MESH;

    maker.radius = dotxsi_roll_real(file, 2, 6);
    maker.thickness = dotxsi_roll_real(file, 0.5, 1);
    for (int pool = 0; pool < TORUS_POOLS; pool++)
        if ((pool != TORUS_COLORS || torus->colors) && (pool != TORUS_UVS || torus->uvs))
            maker.pools[maker.pool_count++] = (torus_pool)pool;
    if (id == DOTXSI_TEMPLATE_MESH) {
        add_legacy_torus(&maker, node);
        return;
    }
    dotxsi_draft *mesh = dotxsi_add_draft(file, node, id, maker.name);
    (interleaved ? add_xsi_shape : add_si_shape)(&maker, mesh);
    for (int triangles = 0; triangles < 2; triangles++)
        if (band_of(torus, triangles).rings)
            (interleaved ? add_xsi_band : add_si_band)(&maker, mesh, band_of(torus, triangles));
    if (torus->shape_keys)
        add_shape_animation(&maker, mesh, interleaved);
}
