#include "generate/mishaps.h"

#include "generate/fill.h"
#include "generate/setting.h"
#include "generate/specimen.h"

static dotxsi_draft *add_sibling(dotxsi_drafting *file, const dotxsi_draft *draft)
{
    return dotxsi_add_prop(file, dotxsi_draft_parent(draft), draft->block.template_id);
}

static const char *first_text(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf)
{
    dotxsi_value value = {0};

    dotxsi_settle(file, file->top);
    dotxsi_block_value(&draft->block, leaf, &value);
    return value.text;
}

static bool add_like_sibling(dotxsi_drafting *file, dotxsi_draft *draft)
{
    draft->manner = DOTXSI_MANNER_MINIMAL;
    add_sibling(file, draft);
    return true;
}

static bool stretch_quaternions(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "keyType", DOTXSI_KEY_TYPE_QUATERNION);
    DOTXSI_GIVE(file, draft, "values", 1, 0, 1, 0);
    return true;
}

static bool mistype_track(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "size", 4);
    return true;
}

static bool give_handles(dotxsi_drafting *file, dotxsi_draft *draft, double reach)
{
    DOTXSI_GIVE_TEXT(file, draft, "interpolation", "CUBIC");
    DOTXSI_GIVE(file, draft, "values", 1, -reach, 0, reach, 0);
    return true;
}

static bool reverse_handles(dotxsi_drafting *file, dotxsi_draft *draft)
{
    return give_handles(file, draft, -0.25);
}

static bool lengthen_handles(dotxsi_drafting *file, dotxsi_draft *draft)
{
    return give_handles(file, draft, 3);
}

static bool mistype_action(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, dotxsi_draft_parent(draft), "type", DOTXSI_ACTION_TYPE_CURVES);
    return true;
}

static bool feed_shader_itself(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "connectionCount", 1);
    DOTXSI_GIVE_TEXT(file, draft, "source", draft->block.name);
    DOTXSI_GIVE_TEXT(file, draft, "kind", "SHADER");
    draft->bare = false;
    return true;
}

static bool disconnect_shader(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, dotxsi_draft_parent(draft), "connectionCount", 0);
    return true;
}

static bool enlarge_faces(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "size", 3, 4);
    return true;
}

static bool name_absent_pool(dotxsi_drafting *file, dotxsi_draft *draft)
{
    file->manner = draft->manner = DOTXSI_MANNER_MINIMAL;
    DOTXSI_GIVE_TEXT(file, draft, "attributes", "COLOR");
    return true;
}

static bool name_two_pools(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "attributeCount", 2);
    DOTXSI_GIVE(file, draft, "vertices", 0, 0, 1, 1, 2, 2, 3, 3);
    return true;
}

static bool disorder_pools(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE_TEXT(file, draft, "attributes", "COLOR|NORMAL");
    return true;
}

static bool wind_backwards(dotxsi_drafting *file, dotxsi_draft *draft)
{
    /* In a left-handed file the other winding is no fault. */
    DOTXSI_GIVE(file, dotxsi_ensure_child(file, file->top, DOTXSI_TEMPLATE_SI_COORDINATE_SYSTEM),
                "hand", DOTXSI_HAND_RIGHT);
    /* Each of the two templates has one of these. */
    DOTXSI_GIVE(file, draft, "items", 0, 0, -1);
    DOTXSI_GIVE(file, draft, "positions", 0, 2, 1, 0, 3, 2);
    return true;
}

static bool flatten_matrix(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_give_array(file, draft, "matrix", 16)[15] = 1;
    return true;
}

static bool deform_a_null(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_draft *node = dotxsi_make_node(file);

    DOTXSI_GIVE_TEXT(file, draft, "mesh", node->block.name);
    return node->block.template_id == DOTXSI_TEMPLATE_FRAME;
}

static bool lose_weight(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "weight", 100, 60);
    return true;
}

static bool split_a_weight(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE(file, draft, "weightCount", 5);
    DOTXSI_GIVE(file, draft, "weight", 100, 100, 100, 50, 50);
    return true;
}

static bool repeat_envelope(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const char *mesh = first_text(file, draft, "mesh");
    dotxsi_draft *twin = add_sibling(file, draft);

    twin->bare = false;
    DOTXSI_GIVE_TEXT(file, twin, "mesh", mesh);
    DOTXSI_GIVE_TEXT(file, twin, "deformer", mesh);
    return true;
}

static bool bind_unposed_bone(dotxsi_drafting *file, dotxsi_draft *draft)
{
    const dotxsi_draft *bone = dotxsi_make_node(file);

    DOTXSI_GIVE_TEXT(file, draft, "deformer", bone->block.name);
    return bone->block.template_id == DOTXSI_TEMPLATE_SI_MODEL;
}

static bool end_chain_at_root(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE_TEXT(file, draft, "effector", dotxsi_block_bare_name(draft->block.parent));
    return true;
}

static bool instance_own_model(dotxsi_drafting *file, dotxsi_draft *draft)
{
    DOTXSI_GIVE_TEXT(file, draft, "master", dotxsi_block_bare_name(draft->block.parent));
    return true;
}

static bool put_space_in_name(dotxsi_drafting *file, dotxsi_draft *draft)
{
    draft->block.name = dotxsi_draft_text(file, "%s copy", draft->block.name);
    return true;
}

static bool put_control_in_name(dotxsi_drafting *file, dotxsi_draft *draft)
{
    draft->block.name = dotxsi_draft_text(file, "%s\001x", draft->block.name);
    return true;
}

static bool leave_unclosed(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_add_mark(file, DOTXSI_CODE_MISSING_BRACE, draft, NULL)->twist = DOTXSI_TWIST_UNCLOSED;
    add_sibling(file, draft);
    return true;
}

static bool end_file_with(dotxsi_drafting *file, dotxsi_code code, const char *text)
{
    dotxsi_mark *mark = dotxsi_add_mark(file, code, file->top, NULL);

    mark->twist = DOTXSI_TWIST_FOLLOW;
    mark->text = text;
    return true;
}

static bool end_inside_block(dotxsi_drafting *file, dotxsi_draft *draft)
{
    return end_file_with(file, DOTXSI_CODE_UNEXPECTED_END,
                         dotxsi_draft_text(file, "%s {", draft->block.type));
}

static bool lose_a_quote(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_mark *mark = dotxsi_add_mark(file, DOTXSI_CODE_UNTERMINATED_STRING, draft,
                                        dotxsi_member_named(&draft->block, "image"));

    mark->twist = DOTXSI_TWIST_REPLACE;
    mark->text = "\"image.pic";
    return true;
}

static bool end_with_mark(dotxsi_drafting *file, dotxsi_draft *draft)
{
    (void)draft;
    return end_file_with(file, DOTXSI_CODE_END_OF_FILE_MARK, "\x1A");
}

static bool nest_too_deep(dotxsi_drafting *file, dotxsi_draft *draft)
{
    draft = dotxsi_make_node(file);
    for (size_t i = 0; i < DOTXSI_DEFAULT_MAX_DEPTH; i++)
        draft = dotxsi_add_prop(file, draft, draft->block.template_id);
    return true;
}

#define MISHAP(code, id, ...)                                                                      \
    {                                                                                              \
        DOTXSI_CODE_##code, DOTXSI_TEMPLATE_##id, __VA_ARGS__                                      \
    }

static const dotxsi_mishap known_mishaps[] = {
    MISHAP(INDEX_OUT_OF_RANGE, SI_TRIANGLE_LIST, .leaf = "positions", .number = 4),
    MISHAP(INDEX_OUT_OF_RANGE, SI_TRIANGLE_LIST, .leaf = "attributeIndices", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, SI_POLYGON_LIST, .leaf = "positions", .number = 4),
    MISHAP(INDEX_OUT_OF_RANGE, SI_POLYGON_LIST, .leaf = "attributeIndices", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, SI_TRI_STRIP, .leaf = "positions", .number = 4),
    MISHAP(INDEX_OUT_OF_RANGE, SI_TRI_STRIP, .leaf = "attributeIndices", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, SI_SHAPE, .leaf = "element", .number = 4,
           .parent = DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION),
    MISHAP(INDEX_OUT_OF_RANGE, XSI_VERTEX_LIST, .leaf = "vertices", .number = 4),
    MISHAP(INDEX_OUT_OF_RANGE, XSI_TRIANGLE_LIST, .leaf = "corners", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, XSI_POLYGON_LIST, .leaf = "corners", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, XSI_TRIANGLE_STRIP_LIST, .leaf = "corners", .number = 1),
    MISHAP(INDEX_OUT_OF_RANGE, SI_ENVELOPE, .leaf = "vertex", .number = 4),
    MISHAP(INDEX_OUT_OF_RANGE, SI_ANIMATION_PARAM_KEY, .leaf = "parameter", .number = 6),
    MISHAP(DEGENERATE_FACE, MESH, .leaf = "corners", .number = 2),
    MISHAP(DEGENERATE_FACE, SI_TRIANGLE_LIST, .leaf = "positions", .number = 2),
    MISHAP(REPEATED_VALUE, SI_ENVELOPE, .leaf = "vertex", .number = 3, .arrange = split_a_weight),
    MISHAP(REPEATED_VALUE, XSI_VERTEX_LIST, .leaf = "attributes", .text = "position",
           .arrange = name_two_pools),
    MISHAP(REPEATED_VALUE, XSI_TRIANGLE_LIST, .leaf = "attributes", .text = "normal",
           .arrange = name_two_pools),
    MISHAP(REPEATED_VALUE, XSI_POLYGON_LIST, .leaf = "attributes", .text = "normal",
           .arrange = name_two_pools),
    MISHAP(REPEATED_VALUE, XSI_TRIANGLE_STRIP_LIST, .leaf = "attributes", .text = "normal",
           .arrange = name_two_pools),
    MISHAP(SHAPE_OUT_OF_RANGE, SI_FCURVE, .leaf = "values", .number = 1,
           .parent = DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION),
    MISHAP(SHAPE_KEY_MISMATCH, XSI_SUB_COMPONENT_ATTRIBUTE_LIST, .leaf = "element", .number = 4),
    MISHAP(INCONSISTENT_INDEX_LISTS, XSI_INDEX_LIST, .leaf = "polygons", .number = 2),
    MISHAP(NORMAL_LENGTH, SI_MESH_NORMALS, .leaf = "items", .number = 2),
    MISHAP(UNUSUAL_MATRIX, FRAME_TRANSFORM_MATRIX, .leaf = "matrix", .number = 2),
    MISHAP(UNKNOWN_PARAMETER, XSI_SHADER_INSTANCE_DATA, .leaf = "name", .text = "absent"),
    MISHAP(MISSING_ATTRIBUTE, XSI_TRIANGLE_LIST, .leaf = "attributes", .text = "absent"),
    MISHAP(MISSING_ATTRIBUTE, SI_TRIANGLE_LIST, .arrange = name_absent_pool),
    MISHAP(UNUSUAL_ATTRIBUTES, SI_POLYGON_LIST, .arrange = disorder_pools),
    MISHAP(UNUSUAL_MATRIX, SI_FRAME_BASE_POSE_MATRIX, .arrange = flatten_matrix),
    MISHAP(CORNER_COUNT_MISMATCH, SI_MESH_TEXTURE_COORDS, .arrange = enlarge_faces),
    MISHAP(NORMALS_DISAGREE, SI_MESH_NORMALS, .arrange = wind_backwards),
    MISHAP(NORMALS_DISAGREE, SI_TRIANGLE_LIST, .arrange = wind_backwards),
    MISHAP(QUATERNION_LENGTH, SI_ANIMATION_KEY, .arrange = stretch_quaternions),
    MISHAP(KEY_SIZE_MISMATCH, SI_ANIMATION_KEY, .arrange = mistype_track),
    MISHAP(CONFLICTING_ANIMATION, SI_ANIMATION_KEY, .arrange = add_like_sibling),
    MISHAP(CONFLICTING_ANIMATION, SI_FCURVE, .arrange = add_like_sibling),
    MISHAP(HANDLE_DIRECTION, SI_FCURVE, .arrange = reverse_handles),
    MISHAP(HANDLE_OVERREACH, SI_FCURVE, .arrange = lengthen_handles),
    MISHAP(ACTION_TYPE_MISMATCH, XSI_STATIC_VALUES, .arrange = mistype_action),
    MISHAP(SHADER_CYCLE, XSI_SHADER, .arrange = feed_shader_itself),
    MISHAP(UNUSED_SHADER, XSI_SHADER, .arrange = disconnect_shader),
    MISHAP(ENVELOPE_WITHOUT_MESH, SI_ENVELOPE, .arrange = deform_a_null),
    MISHAP(WEIGHT_SUM, SI_ENVELOPE, .arrange = lose_weight),
    MISHAP(REPEATED_ENVELOPE, SI_ENVELOPE, .arrange = repeat_envelope),
    MISHAP(MISSING_BASE_POSE, SI_ENVELOPE, .arrange = bind_unposed_bone),
    MISHAP(BROKEN_CHAIN, SI_IK_ROOT, .arrange = end_chain_at_root),
    MISHAP(INSTANCE_CYCLE, SI_INSTANCE, .arrange = instance_own_model),
    MISHAP(FRAGILE_NAME, SI_CAMERA, .arrange = put_space_in_name),
    MISHAP(INVALID_BYTE, SI_CAMERA, .arrange = put_control_in_name),
    MISHAP(MISSING_BRACE, SI_CAMERA, .arrange = leave_unclosed),
    MISHAP(UNEXPECTED_END, SI_CAMERA, .arrange = end_inside_block),
    MISHAP(UNTERMINATED_STRING, SI_TEXTURE2D, .arrange = lose_a_quote),
    MISHAP(END_OF_FILE_MARK, SI_CAMERA, .arrange = end_with_mark),
    MISHAP(LIMIT_EXCEEDED, SI_CAMERA, .arrange = nest_too_deep),
    MISHAP(HASH_COMMENT, SI_CAMERA, .text = "# a comment"),
    MISHAP(BLOCK_COMMENT, SI_CAMERA, .text = "/* a comment */"),
    MISHAP(SURPLUS_BRACE, SI_CAMERA, .text = "}"),
    MISHAP(MISSING_TEMPLATE_NAME, SI_CAMERA, .text = "{\n\t1,\n}"),
    MISHAP(STRAY_VALUE, SI_CAMERA, .text = "7,"),
    MISHAP(STRAY_SEPARATOR, SI_CAMERA, .text = ";"),
    MISHAP(DIRECTX_DECLARATION, SI_CAMERA, .text = "template Weight {\n\tFLOAT weight;\n}"),
    MISHAP(UNKNOWN_TEMPLATE, SI_CAMERA, .text = "Studio_Notes {\n\t1,\n}"),
    MISHAP(MISSING_HEADER, SI_CAMERA, .header = ""),
    MISHAP(MALFORMED_HEADER, SI_CAMERA, .header = "xsi %04d txt 0032"),
    MISHAP(TEXT_BEFORE_HEADER, SI_CAMERA, .header = "// a comment\nxsi %04dtxt 0032"),
    MISHAP(BYTE_ORDER_MARK, SI_CAMERA, .header = "\xEF\xBB\xBFxsi %04dtxt 0032"),
    MISHAP(BINARY_ENCODING, SI_CAMERA, .header = "xsi %04dbin 0032"),
    MISHAP(UNKNOWN_VERSION, SI_CAMERA, .header = "xsi 0999txt 0032"),
    /* These two are made as the file is written. */
    MISHAP(UTF16_ENCODING, SI_CAMERA, .parent = 0),
    MISHAP(EMPTY_FILE, SI_CAMERA, .parent = 0),
};

const dotxsi_mishap *dotxsi_mishap_at(size_t index)
{
    return index < DOTXSI_COUNT_OF(known_mishaps) ? &known_mishaps[index] : NULL;
}

static bool change_last_value(dotxsi_drafting *file, dotxsi_draft *draft,
                              const dotxsi_mishap *mishap)
{
    const dotxsi_member *leaf = dotxsi_member_named(&draft->block, mishap->leaf);
    dotxsi_values values = dotxsi_filled_values(file, &draft->block, leaf);

    if (!values.count)
        return false;
    ((dotxsi_value *)values.data)[values.count - 1] =
        mishap->text ? dotxsi_text_value(mishap->text) : dotxsi_number_value(mishap->number);
    dotxsi_refill_with(file, draft, leaf, values);
    dotxsi_add_mark(file, mishap->code, draft, leaf)->index = values.count - 1;
    return dotxsi_settle(file, draft);
}

static const char *header_of_mishap(dotxsi_drafting *file, const char *pattern)
{
    static const char digits[] = "%04d";
    const char *at = strstr(pattern, digits);

    return at ? dotxsi_draft_text(file, "%.*s%04d%s", (int)(at - pattern), pattern,
                                  file->version->number, at + strlen(digits))
              : pattern;
}

static bool try_mishap(dotxsi_drafting *file, const dotxsi_setting *setting, void *context)
{
    const dotxsi_mishap *mishap = *(const dotxsi_mishap **)context;
    dotxsi_draft *draft = dotxsi_set_up(file, setting);

    if (!draft || (mishap->arrange && !mishap->arrange(file, draft)) ||
        !dotxsi_settle(file, file->top))
        return false;
    if (mishap->leaf)
        return change_last_value(file, draft, mishap);
    if (mishap->header)
        file->header = header_of_mishap(file, mishap->header);
    if (mishap->text) {
        dotxsi_mark *mark = dotxsi_add_mark(file, mishap->code, draft, NULL);
        mark->twist = DOTXSI_TWIST_FOLLOW;
        mark->text = mishap->text;
    }
    return true;
}

bool dotxsi_draft_mishap(dotxsi_drafting *file, const dotxsi_format_version *version, uint64_t seed,
                         const dotxsi_mishap *mishap)
{
    const dotxsi_template *template = &dotxsi_templates[mishap->id];
    const dotxsi_setting setting = {
        .version = version,
        .seed = seed,
        .id = mishap->id,
        .manner = DOTXSI_MANNER_FULL,
        .placement = mishap->parent ? dotxsi_find_placement(template, mishap->parent, NULL) : NULL};

    return dotxsi_version_within(version->number, template->versions) &&
           dotxsi_try_settings(file, setting, try_mishap, &mishap);
}
