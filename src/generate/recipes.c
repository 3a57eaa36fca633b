/* What a specimen needs beyond its layout: the meaning that src/rules/ checks.
 *
 * The mesh of a minimal file is one triangle. Any other has a square of two, with attributes. */
#include "generate/fill.h"
#include "generate/specimen.h"

typedef void specimen_recipe(dotxsi_drafting *file, dotxsi_draft *draft);

static const double square_points[] = {0, 0, 0, 2, 0, 0, 2, 1.5, 0, 0, 1.5, 0};
static const double square_corners[] = {0, 1, 2, 0, 2, 3};

static bool has_square(const dotxsi_drafting *file)
{
    return file->manner != DOTXSI_MANNER_MINIMAL;
}

static double specimen_faces(const dotxsi_drafting *file)
{
    return has_square(file) ? 2 : 1;
}

static bool stands_in(const dotxsi_draft *draft, unsigned id)
{
    return draft->block.parent->template_id == id;
}

/* The first value that is wished of a leaf, or `usual`. */
static dotxsi_value wish_or(const dotxsi_draft *draft, const char *leaf, dotxsi_value usual)
{
    const dotxsi_given *given = dotxsi_find_given(draft, leaf);
    return !given ? usual : given->values ? *given->values : dotxsi_number_value(*given->numbers);
}

static bool is_wished(const dotxsi_draft *draft, const char *leaf, const char *text)
{
    return strcmp(wish_or(draft, leaf, dotxsi_text_value("")).text, text) == 0;
}

static void give_square_points(dotxsi_drafting *file, dotxsi_draft *draft, const char *count,
                               const char *leaf)
{
    DOTXSI_GIVE(file, draft, count, specimen_faces(file) + 2);
    dotxsi_give_numbers(file, draft, leaf, square_points, DOTXSI_COUNT_OF(square_points));
}

/* Each template has one of these counts. */
static void furnish_faces(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "faceCount", specimen_faces(file));
    DOTXSI_GIVE(file, draft, "triangleCount", specimen_faces(file));
    DOTXSI_GIVE(file, draft, "polygonCount", specimen_faces(file));
    DOTXSI_GIVE(file, draft, "size", 3);
    DOTXSI_GIVE(file, draft, "sizes", 3);
}

static void furnish_mesh(dotxsi_drafting *file, dotxsi_draft *draft)
{
    furnish_faces(file, draft);
    give_square_points(file, draft, "vertexCount", "vertices");
    dotxsi_give_numbers(file, draft, "corners", square_corners, DOTXSI_COUNT_OF(square_corners));
}

static void furnish_items(dotxsi_drafting *file, dotxsi_draft *draft)
{
    furnish_faces(file, draft);
    DOTXSI_GIVE(file, draft, "itemCount", specimen_faces(file));
}

static void furnish_normals(dotxsi_drafting *file, dotxsi_draft *draft)
{
    furnish_items(file, draft);
    DOTXSI_GIVE(file, draft, "items", 0, 0, 1, 0, 0.6, 0.8);
}

static void furnish_material_list(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (!draft->counted)
        dotxsi_add_prop(file, draft, DOTXSI_TEMPLATE_SI_MATERIAL);
}

static void furnish_si_shape(dotxsi_drafting *file, dotxsi_draft *draft)
{
    static const double attributes[] = {0, 0, 1, 1, 0.5, 0.25, 1, 0.125, 0.75};
    size_t points = 3 * ((size_t)specimen_faces(file) + 2);

    if (!stands_in(draft, DOTXSI_TEMPLATE_SI_MESH))
        return;
    DOTXSI_GIVE(file, draft, "poolCount", 2 * specimen_faces(file));
    DOTXSI_GIVE_TEXT(file, draft, "kind", "POSITION", "NORMAL", "COLOR", dotxsi_uv_kind(file));
    DOTXSI_GIVE(file, draft, "elementCount", specimen_faces(file) + 2, 1, 1, 1);
    double *values = dotxsi_give_array(file, draft, "values", points + DOTXSI_COUNT_OF(attributes));
    memcpy(values, square_points, points * sizeof *values);
    memcpy(values + points, attributes, sizeof attributes);
    dotxsi_give_numbers(file, draft, "value", values, points + DOTXSI_COUNT_OF(attributes));
}

static void furnish_si_list(dotxsi_drafting *file, dotxsi_draft *draft)
{
    furnish_faces(file, draft);
    if (has_square(file))
        DOTXSI_GIVE_TEXT(file, draft, "attributes",
                         dotxsi_draft_text(file, "NORMAL|COLOR|%s", dotxsi_uv_kind(file)));
    dotxsi_give_numbers(file, draft, "positions", square_corners, DOTXSI_COUNT_OF(square_corners));
    DOTXSI_GIVE(file, draft, "attributeIndices", 0);
    if (draft->block.template_id == DOTXSI_TEMPLATE_SI_TRI_STRIP_LIST)
        dotxsi_ensure_child(file, draft, DOTXSI_TEMPLATE_SI_TRI_STRIP);
}

static void furnish_xsi_mesh(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_draft *others = dotxsi_draft_of(draft->block.first_child);
    dotxsi_draft *shape = dotxsi_ensure_child(file, draft, DOTXSI_TEMPLATE_XSI_SHAPE);
    dotxsi_draft *vertices = dotxsi_ensure_child(file, draft, DOTXSI_TEMPLATE_XSI_VERTEX_LIST);

    /* Softimage writes the shape first, and then the vertices. */
    dotxsi_move_draft(shape, draft);
    dotxsi_move_draft(vertices, draft);
    while (others && draft->block.first_child != &shape->block)
        dotxsi_move_draft(dotxsi_draft_of(draft->block.first_child), draft);
}

static dotxsi_draft *add_attribute_prop(dotxsi_drafting *file, dotxsi_draft *shape,
                                        const char *name)
{
    dotxsi_draft *list =
        dotxsi_add_prop(file, shape, DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST);

    list->block.name = name;
    return list;
}

static void furnish_xsi_shape(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_draft *other = dotxsi_draft_of(draft->block.first_child);

    if (!stands_in(draft, DOTXSI_TEMPLATE_XSI_MESH))
        return;
    give_square_points(file, add_attribute_prop(file, draft, "position"), "elementCount", "values");
    if (has_square(file)) {
        dotxsi_draft *normals = add_attribute_prop(file, draft, "normal");
        DOTXSI_GIVE_TEXT(file, normals, "semantic", "NORMAL");
        DOTXSI_GIVE(file, normals, "elementCount", 1);
        DOTXSI_GIVE(file, normals, "values", 0, 0, 1);
    }
    /* The first list of positions is the one that counts. */
    while (other && strcmp(draft->block.first_child->name, "position") != 0)
        dotxsi_move_draft(dotxsi_draft_of(draft->block.first_child), draft);
}

/* A shape key changes the positions or, when its rows are that wide, colours. */
static void furnish_attribute_list(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_block *animation = draft->block.parent->parent;

    if (!animation || animation->template_id != DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION)
        return;
    if (is_wished(draft, "type", "FLOAT5")) {
        draft->block.name = "color";
        dotxsi_draft *base = add_attribute_prop(
            file, dotxsi_draft_child(dotxsi_draft_of(animation->parent), DOTXSI_TEMPLATE_XSI_SHAPE),
            "color");
        DOTXSI_GIVE_TEXT(file, base, "semantic", "COLOR");
        DOTXSI_GIVE_TEXT(file, base, "type", "FLOAT4");
        DOTXSI_GIVE(file, base, "elementCount", 2);
    }
    DOTXSI_GIVE_TEXT(file, draft, "type", "FLOAT4");
}

static void furnish_vertex_list(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "attributeCount", 1);
    DOTXSI_GIVE_TEXT(file, draft, "attributes", "position");
    DOTXSI_GIVE(file, draft, "vertexCount", specimen_faces(file) + 2);
}

static void furnish_xsi_list(dotxsi_drafting *file, dotxsi_draft *draft)
{
    double wished = wish_or(draft, "attributeCount", dotxsi_number_value(has_square(file))).number;
    size_t row = 1 + (size_t)wished, count = DOTXSI_COUNT_OF(square_corners);
    double *corners = dotxsi_give_array(file, draft, "corners", count * row);

    furnish_faces(file, draft);
    DOTXSI_GIVE(file, draft, "attributeCount", wished);
    DOTXSI_GIVE_TEXT(file, draft, "attributes", "normal");
    for (size_t i = 0; i < count; i++)
        corners[i * row] = square_corners[i];
}

static void furnish_shape_animation(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (!draft->counted)
        dotxsi_add_prop(file, draft,
                        draft->block.template_id == DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION
                            ? DOTXSI_TEMPLATE_SI_SHAPE
                            : DOTXSI_TEMPLATE_XSI_SHAPE);
}

static void furnish_curve(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_block *owner = draft->block.parent;
    bool shows_shapes = stands_in(draft, DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION) ||
                        stands_in(draft, DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION);

    while (owner->parent && !*owner->name)
        owner = owner->parent;
    DOTXSI_GIVE_TEXT(file, draft, "object", dotxsi_block_bare_name(owner));
    if (stands_in(draft, DOTXSI_TEMPLATE_XSI_CUSTOM_PSET))
        DOTXSI_GIVE_TEXT(file, draft, "target", "name0");
    DOTXSI_GIVE(file, draft, "componentCount",
                draft->manner == DOTXSI_MANNER_MINIMAL || shows_shapes ? 1 : 3);
    if (shows_shapes)
        DOTXSI_GIVE(file, draft, "values", 0);
    else if (is_wished(draft, "interpolation", "CUBIC"))
        DOTXSI_GIVE(file, draft, "values", 2.5, -0.25, -0.5, 0.25, 0.5);
}

static void furnish_track(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_enumeration *types = dotxsi_member_named(&draft->block, "keyType")->enumeration;
    double wished =
        wish_or(draft, "keyType", dotxsi_number_value(DOTXSI_KEY_TYPE_TRANSLATION)).number;
    const dotxsi_choice *type = dotxsi_choice_of_number(types, (int64_t)wished);
    int width = type ? type->width : 3;

    DOTXSI_GIVE(file, draft, "keyType", wished);
    DOTXSI_GIVE(file, draft, "size", width);
    if (width == 4)
        DOTXSI_GIVE(file, draft, "values", 0.8, 0, 0.6, 0);
    /* A camera's position and its roll. It has nothing of four values. */
    DOTXSI_GIVE(file, draft, "parameter", width == 3 ? 0 : 2);
    if (width == 4 && draft->block.template_id == DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY)
        DOTXSI_GIVE_TEXT(file, draft, "target", dotxsi_make_node(file)->block.name);
}

static void furnish_action(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (dotxsi_draft_child(draft, DOTXSI_TEMPLATE_SI_FCURVE))
        DOTXSI_GIVE(file, draft, "type", DOTXSI_ACTION_TYPE_CURVES);
    if (dotxsi_draft_child(draft, DOTXSI_TEMPLATE_XSI_STATIC_VALUES))
        DOTXSI_GIVE(file, draft, "type", DOTXSI_ACTION_TYPE_STATIC_VALUES);
    if (dotxsi_draft_child(draft, DOTXSI_TEMPLATE_XSI_SHAPE_REFERENCE))
        DOTXSI_GIVE(file, draft, "type", DOTXSI_ACTION_TYPE_SHAPE_KEY);
}

static void furnish_instance(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE_TEXT(file, draft, "master", dotxsi_block_bare_name(&dotxsi_make_node(file)->block));
}

/* Ports are invented as port0, port1 and so on. */
static void furnish_port(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE_TEXT(file, draft, "inputPort", "port0");
}

static void furnish_shader_material(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const char *shaders[2];
    size_t count = 0;

    if (dotxsi_draft_child(draft, DOTXSI_TEMPLATE_XSI_SHADER_MULTI_PORT_CONNECTION))
        dotxsi_ensure_child(file, draft, DOTXSI_TEMPLATE_XSI_SHADER);
    DOTXSI_EACH_CHILD (child, &draft->block)
        if (child->template_id == DOTXSI_TEMPLATE_XSI_SHADER && count < DOTXSI_COUNT_OF(shaders))
            shaders[count++] = child->name;
    if (count) {
        DOTXSI_GIVE(file, draft, "connectionCount", (double)count);
        dotxsi_give_texts(file, draft, "shader", shaders, count);
    }
}

static void furnish_shader(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_draft *source = NULL;
    bool fed = is_wished(draft, "kind", "SHADER") ||
               dotxsi_draft_child(draft, DOTXSI_TEMPLATE_XSI_SHADER_MULTI_PORT_CONNECTION);

    if (dotxsi_draft_child(draft, DOTXSI_TEMPLATE_XSI_SHADER_INSTANCE_DATA) && has_square(file))
        DOTXSI_GIVE(file, draft, "parameterCount", 2);
    /* Its check is one of each connection. */
    if (draft->violation)
        DOTXSI_GIVE(file, draft, "connectionCount", 1);
    if (fed)
        source = dotxsi_add_prop(file, dotxsi_draft_parent(draft), DOTXSI_TEMPLATE_XSI_SHADER);
    else if (is_wished(draft, "kind", "IMAGE") &&
             dotxsi_has_template(file, DOTXSI_TEMPLATE_XSI_IMAGE))
        source = dotxsi_make_home(file, DOTXSI_TEMPLATE_XSI_IMAGE);
    if (!fed && !is_wished(draft, "kind", "IMAGE"))
        return;
    DOTXSI_GIVE(file, draft, "connectionCount", 1);
    DOTXSI_GIVE_TEXT(file, draft, "port", "port0");
    DOTXSI_GIVE_TEXT(file, draft, "source", source ? source->block.name : "picture");
    DOTXSI_GIVE_TEXT(file, draft, "kind", "SHADER");
}

static const char *make_posed_node(dotxsi_drafting *file, bool with_mesh)
{
    dotxsi_draft *node = dotxsi_make_node(file);

    if (node->block.template_id == DOTXSI_TEMPLATE_SI_MODEL)
        dotxsi_add_base_pose(file, node);
    if (with_mesh)
        dotxsi_add_prop(file, node, dotxsi_mesh_template(file));
    return node->block.name;
}

static void furnish_envelope(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const char *mesh = make_posed_node(file, true);

    DOTXSI_GIVE_TEXT(file, draft, "mesh", mesh);
    DOTXSI_GIVE_TEXT(file, draft, "deformer", mesh);
    DOTXSI_GIVE(file, draft, "weightCount", has_square(file) ? 4 : 0);
    DOTXSI_GIVE(file, draft, "weight", 100);
}

static void furnish_chain(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_draft *joint = dotxsi_make_node(file), *effector = dotxsi_make_node(file);

    dotxsi_add_prop(file, joint, DOTXSI_TEMPLATE_SI_IK_JOINT);
    dotxsi_add_prop(file, effector, DOTXSI_TEMPLATE_SI_IK_EFFECTOR);
    DOTXSI_GIVE(file, draft, "jointCount", 1);
    DOTXSI_GIVE_TEXT(file, draft, "joints", dotxsi_block_bare_name(&joint->block));
    DOTXSI_GIVE_TEXT(file, draft, "effector", dotxsi_block_bare_name(&effector->block));
}

static void furnish_spline(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "pointCount", 2);
    DOTXSI_GIVE(file, draft, "uCount", 2);
    DOTXSI_GIVE(file, draft, "vCount", 2);
}

static void furnish_limit(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "minimumActive", 1);
}

static void furnish_custom_set(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (!draft->block.first_child)
        return;
    DOTXSI_GIVE(file, draft, "parameterCount", 1);
    DOTXSI_GIVE_TEXT(file, draft, "type", "Floating Point Number");
}

static void furnish_parameter_info(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "minimum", -10);
    DOTXSI_GIVE(file, draft, "maximum", 10);
}

static void furnish_user_data(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (wish_or(draft, "format", dotxsi_number_value(0)).number ==
            DOTXSI_PAYLOAD_FORMAT_FORMATTED &&
        dotxsi_has_template(file, DOTXSI_TEMPLATE_SI_USER_DATA_FORMAT))
        dotxsi_make_home(file, DOTXSI_TEMPLATE_SI_USER_DATA_FORMAT)->block.name =
            strrchr(draft->block.type, '_') + 1;
}

static specimen_recipe *const specimen_recipes[DOTXSI_UNKNOWN_TEMPLATE] = {
    [DOTXSI_TEMPLATE_MESH] = furnish_mesh,
    [DOTXSI_TEMPLATE_MESH_NORMALS] = furnish_normals,
    [DOTXSI_TEMPLATE_XSIMESH_NORMALS] = furnish_normals,
    [DOTXSI_TEMPLATE_SI_MESH_NORMALS] = furnish_normals,
    [DOTXSI_TEMPLATE_SI_MESH_TEXTURE_COORDS] = furnish_items,
    [DOTXSI_TEMPLATE_SI_MESH_VERTEX_COLORS] = furnish_items,
    [DOTXSI_TEMPLATE_MESH_MATERIAL_LIST] = furnish_material_list,
    [DOTXSI_TEMPLATE_SI_SHAPE] = furnish_si_shape,
    [DOTXSI_TEMPLATE_SI_TRIANGLE_LIST] = furnish_si_list,
    [DOTXSI_TEMPLATE_SI_POLYGON_LIST] = furnish_si_list,
    [DOTXSI_TEMPLATE_SI_TRI_STRIP_LIST] = furnish_si_list,
    [DOTXSI_TEMPLATE_SI_TRI_STRIP] = furnish_si_list,
    [DOTXSI_TEMPLATE_XSI_MESH] = furnish_xsi_mesh,
    [DOTXSI_TEMPLATE_XSI_SHAPE] = furnish_xsi_shape,
    [DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST] = furnish_attribute_list,
    [DOTXSI_TEMPLATE_XSI_VERTEX_LIST] = furnish_vertex_list,
    [DOTXSI_TEMPLATE_XSI_TRIANGLE_LIST] = furnish_xsi_list,
    [DOTXSI_TEMPLATE_XSI_POLYGON_LIST] = furnish_xsi_list,
    [DOTXSI_TEMPLATE_XSI_TRIANGLE_STRIP_LIST] = furnish_xsi_list,
    [DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION] = furnish_shape_animation,
    [DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION] = furnish_shape_animation,
    [DOTXSI_TEMPLATE_SI_FCURVE] = furnish_curve,
    [DOTXSI_TEMPLATE_ANIMATION_KEY] = furnish_track,
    [DOTXSI_TEMPLATE_SI_ANIMATION_KEY] = furnish_track,
    [DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY] = furnish_track,
    [DOTXSI_TEMPLATE_XSI_ACTION] = furnish_action,
    [DOTXSI_TEMPLATE_SI_INSTANCE] = furnish_instance,
    [DOTXSI_TEMPLATE_XSI_MATERIAL] = furnish_shader_material,
    [DOTXSI_TEMPLATE_XSI_SHADER] = furnish_shader,
    [DOTXSI_TEMPLATE_XSI_SHADER_MULTI_PORT_CONNECTION] = furnish_port,
    [DOTXSI_TEMPLATE_SI_ENVELOPE] = furnish_envelope,
    [DOTXSI_TEMPLATE_SI_IK_ROOT] = furnish_chain,
    [DOTXSI_TEMPLATE_SI_NURBS_CURVE] = furnish_spline,
    [DOTXSI_TEMPLATE_SI_NURBS_SURFACE] = furnish_spline,
    [DOTXSI_TEMPLATE_SI_PATCH_SURFACE] = furnish_spline,
    [DOTXSI_TEMPLATE_XSI_LIMIT] = furnish_limit,
    [DOTXSI_TEMPLATE_XSI_CUSTOM_PSET] = furnish_custom_set,
    [DOTXSI_TEMPLATE_XSI_CUSTOM_PARAM_INFO] = furnish_parameter_info,
    [DOTXSI_TEMPLATE_SI_ELEMENT_USER_DATA] = furnish_user_data,
    [DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_VERTEX] = furnish_user_data,
    [DOTXSI_TEMPLATE_SI_SUBELEMENT_USER_DATA_POLYGON] = furnish_user_data,
};

void dotxsi_follow_recipe(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (specimen_recipes[draft->block.template_id])
        specimen_recipes[draft->block.template_id](file, draft);
}
