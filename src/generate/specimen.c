#include "generate/specimen.h"

#include "generate/fill.h"

/* "XSI_TextureLayer" gives "layer". */
static const char *stem_of_template(dotxsi_drafting *file, const dotxsi_template *template)
{
    const char *word = template->name;

    for (const char *at = word; *at; at++)
        word = dotxsi_to_lower(*at) != *at ? at : word;
    return dotxsi_draft_text(file, "%c%s", dotxsi_to_lower(*word), word + 1);
}

static bool is_named_after_parent(const dotxsi_template *template)
{
    for (const dotxsi_member *member = template->members; member; member = member->next)
        if (dotxsi_mentions(member->condition, DOTXSI_OP_OBJECT_NAME, NULL))
            return true;
    return false;
}

static const char *suitable_name(dotxsi_drafting *file, const dotxsi_draft *parent, unsigned id)
{
    const dotxsi_template *template = &dotxsi_templates[id];

    if (id == DOTXSI_TEMPLATE_XSI_EXTRAPOLATION)
        return "Before";
    /* The first parameter of a set is invented with this name. */
    if (id == DOTXSI_TEMPLATE_XSI_CUSTOM_PARAM_INFO)
        return "name0";
    if (id == DOTXSI_TEMPLATE_SI_SHAPE || id == DOTXSI_TEMPLATE_XSI_SHAPE)
        return dotxsi_draft_text(file, "shape-%zu", parent->counted);
    /* A shape key changes the list of the base shape that has the same name. */
    if (id == DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST && parent->block.parent &&
        parent->block.parent->template_id == DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION)
        return "position";
    if (is_named_after_parent(template) && *parent->block.name)
        return dotxsi_block_bare_name(&parent->block);
    if (template->name_code != DOTXSI_NO_CODE || template->name_space || template->prefixes[0])
        return dotxsi_fresh_name(file, stem_of_template(file, template));
    return NULL;
}

dotxsi_draft *dotxsi_add_specimen(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id)
{
    dotxsi_draft *draft = dotxsi_add_draft(file, parent, id, suitable_name(file, parent, id));

    if (dotxsi_templates[id].tagged)
        draft->block.type =
            dotxsi_draft_text(file, "%s_%s", draft->block.type, dotxsi_fresh_name(file, "tag"));
    draft->bare = true;
    return draft;
}

dotxsi_draft *dotxsi_add_prop(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id)
{
    dotxsi_draft *draft = dotxsi_add_specimen(file, parent, id);

    draft->manner = DOTXSI_MANNER_MINIMAL;
    return draft;
}

dotxsi_draft *dotxsi_ensure_child(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id)
{
    dotxsi_draft *child = dotxsi_draft_child(parent, id);
    return child ? child : dotxsi_add_prop(file, parent, id);
}

static bool is_sound_template(const dotxsi_drafting *file, unsigned id)
{
    return dotxsi_has_template(file, id) && dotxsi_templates[id].warning == DOTXSI_NO_CODE;
}

bool dotxsi_can_stand(const dotxsi_drafting *file, unsigned id)
{
    return id >= DOTXSI_TOP || (is_sound_template(file, id) && dotxsi_usual_placement(file, id));
}

const dotxsi_placement *dotxsi_usual_placement(const dotxsi_drafting *file, unsigned id)
{
    const dotxsi_template *template = &dotxsi_templates[id];

    for (size_t i = 0; i < template->placement_count; i++) {
        const dotxsi_placement *placement = &template->placements[i];
        if (!placement->unusual && placement->parent != id &&
            dotxsi_can_stand(file, placement->parent))
            return placement;
    }
    return NULL;
}

dotxsi_draft *dotxsi_make_home(dotxsi_drafting *file, unsigned id)
{
    if (id >= DOTXSI_TOP)
        return file->top;
    const dotxsi_placement *placement = dotxsi_usual_placement(file, id);
    dotxsi_draft *parent = dotxsi_make_home(file, placement->parent);
    dotxsi_draft *only = placement->role ? dotxsi_draft_child(parent, id) : NULL;

    /* There is one root frame, but it has room for others. */
    if (only && dotxsi_find_placement(&dotxsi_templates[id], id, NULL))
        return dotxsi_add_prop(file, only, id);
    return only ? only : dotxsi_add_prop(file, parent, id);
}

dotxsi_draft *dotxsi_make_node(dotxsi_drafting *file)
{
    return dotxsi_make_home(file, dotxsi_has_template(file, DOTXSI_TEMPLATE_SI_MODEL)
                                      ? DOTXSI_TEMPLATE_SI_MODEL
                                      : DOTXSI_TEMPLATE_FRAME);
}

/* The first of the list that the version has, or else just the first. */
static unsigned first_sound_template(const dotxsi_drafting *file, const dotxsi_template_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (is_sound_template(file, list->ids[i]))
            return list->ids[i];
    return list->ids[0];
}

static dotxsi_draft *add_target(dotxsi_drafting *file, dotxsi_draft *draft,
                                const dotxsi_constraint *rule)
{
    unsigned id = first_sound_template(file, &rule->targets);
    const dotxsi_template *template = &dotxsi_templates[id];

    /* A local name is found only from within the block that holds it. */
    for (dotxsi_draft *around = draft; template->local && around;
         around = dotxsi_draft_parent(around))
        if (dotxsi_find_placement(template, around->block.template_id, NULL))
            return dotxsi_add_prop(file, around, id);
    if (template->local)
        dotxsi_add_mark(file, rule->code, draft, NULL);
    return dotxsi_usual_placement(file, id) ? dotxsi_make_home(file, id)
                                            : dotxsi_add_prop(file, file->top, id);
}

const char *dotxsi_name_a_target(dotxsi_drafting *file, dotxsi_draft *draft,
                                 const dotxsi_constraint *rule)
{
    dotxsi_draft *target = dotxsi_draft_parent(draft);

    while (target && !dotxsi_template_listed(&rule->targets, target->block.template_id))
        target = dotxsi_draft_parent(target);
    if (!target && !draft->target)
        draft->target = add_target(file, draft, rule);
    const dotxsi_block *block = target ? &target->block : &draft->target->block;
    return rule->spelling == DOTXSI_NAME_BARE ? dotxsi_block_bare_name(block) : block->name;
}

void dotxsi_furnish(dotxsi_drafting *file, dotxsi_draft *draft)
{
    if (!draft->bare)
        return;
    const dotxsi_template *template = dotxsi_template_of(&draft->block);
    dotxsi_given *wishes = draft->givens;

    draft->bare = false;
    dotxsi_follow_recipe(file, draft);
    for (size_t i = 0; i < template->need_count; i++)
        if (!dotxsi_has_child_among(&draft->block, &template->needs[i].children))
            dotxsi_add_prop(file, draft, first_sound_template(file, &template->needs[i].children));
    /* The earlier wishes go in front again, where they count. */
    for (; wishes; wishes = wishes->next) {
        dotxsi_given *copy = dotxsi_arena_copy(&file->arena, wishes, sizeof *wishes);
        copy->next = draft->givens;
        draft->givens = copy;
    }
}

dotxsi_draft *dotxsi_add_base_pose(dotxsi_drafting *file, dotxsi_draft *node)
{
    unsigned id = dotxsi_has_template(file, DOTXSI_TEMPLATE_XSI_BASE_POSE)
                      ? DOTXSI_TEMPLATE_XSI_BASE_POSE
                  : node->block.template_id == DOTXSI_TEMPLATE_FRAME
                      ? DOTXSI_TEMPLATE_SI_FRAME_BASE_POSE_MATRIX
                      : DOTXSI_TEMPLATE_SI_TRANSFORM;
    dotxsi_draft *pose = dotxsi_add_prop(file, node, id);

    if (id == DOTXSI_TEMPLATE_SI_TRANSFORM)
        pose->block.name = dotxsi_draft_text(file, "%s%s", dotxsi_templates[id].prefixes[1],
                                             dotxsi_block_bare_name(&node->block));
    return pose;
}

unsigned dotxsi_mesh_template(const dotxsi_drafting *file)
{
    return dotxsi_has_template(file, DOTXSI_TEMPLATE_XSI_MESH)  ? DOTXSI_TEMPLATE_XSI_MESH
           : dotxsi_has_template(file, DOTXSI_TEMPLATE_SI_MESH) ? DOTXSI_TEMPLATE_SI_MESH
                                                                : DOTXSI_TEMPLATE_MESH;
}

const char *dotxsi_uv_kind(dotxsi_drafting *file)
{
    const dotxsi_choice *kinds = dotxsi_enumerations[DOTXSI_ENUM_SHAPE_KIND].choices;
    const dotxsi_choice *plain = &kinds[DOTXSI_SHAPE_KIND_UV];

    return dotxsi_choice_value(
               file,
               dotxsi_is_sound_choice(file, plain) ? plain : &kinds[DOTXSI_SHAPE_KIND_NUMBERED_UV],
               0)
        .text;
}
