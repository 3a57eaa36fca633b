/* From the ways in which a file names what is animated, to an object and a channel. */
#include "document/names.h"
#include "document/track.h"
#include "scene/building.h"

enum {
    OF_NODE = 1,
    OF_CAMERA = 2,
    OF_LIGHT = 4
};

static const struct channel_spelling {
    const char *name;    /* in a curve's name */
    const char *letters; /* one for each component; NULL for a single number, and for a matrix */
    unsigned owners;
    const char *word;      /* an SI_FCurve's target in versions 2.0 to 3.6, before any "-X" */
    const char *parameter; /* in an XSI_ template or a path, before any "x" */
    const char *member;    /* the grammar's, which a 1.x parameter track picks by number */
} channel_spellings[] = {
    [DOTXSI_CHANNEL_TRANSLATION] = {"translation", "xyz", OF_NODE, "TRANSLATION", "pos", NULL},
    [DOTXSI_CHANNEL_ROTATION] = {"rotation", "xyz", OF_NODE, "ROTATION", "rot", NULL},
    [DOTXSI_CHANNEL_SCALE] = {"scale", "xyz", OF_NODE, "SCALING", "scl", NULL},
    [DOTXSI_CHANNEL_VISIBILITY] = {"visibility", NULL, OF_NODE, "NODEVIS", "viewvis", NULL},
    [DOTXSI_CHANNEL_QUATERNION] = {"quaternion", "wxyz", OF_NODE, NULL, NULL, NULL},
    [DOTXSI_CHANNEL_MATRIX] = {"matrix", NULL, OF_NODE, NULL, NULL, NULL},
    [DOTXSI_CHANNEL_SHAPE] = {"shape", NULL, OF_NODE, "SHPANIM-1", NULL, NULL},
    [DOTXSI_CHANNEL_POSITION] = {"position", "xyz", OF_CAMERA | OF_LIGHT, "POSITION", NULL,
                                 "position"},
    [DOTXSI_CHANNEL_INTEREST] = {"interest", "xyz", OF_CAMERA | OF_LIGHT, "INTEREST", NULL,
                                 "interest"},
    [DOTXSI_CHANNEL_ORIENTATION] = {"orientation", "xyz", OF_LIGHT, "ORIENTATION", NULL, NULL},
    [DOTXSI_CHANNEL_COLOR] = {"color", "rgb", OF_LIGHT, "COLOR", NULL, "color"},
    [DOTXSI_CHANNEL_ROLL] = {"roll", NULL, OF_CAMERA, "ROLL", NULL, "roll"},
    [DOTXSI_CHANNEL_FIELD_OF_VIEW] = {"fov", NULL, OF_CAMERA, "FOV", "fov", "fieldOfView"},
    [DOTXSI_CHANNEL_NEAR_PLANE] = {"near", NULL, OF_CAMERA, "NEAR", "near", "nearPlane"},
    [DOTXSI_CHANNEL_FAR_PLANE] = {"far", NULL, OF_CAMERA, "FAR", "far", "farPlane"},
    [DOTXSI_CHANNEL_CONE] = {"cone", NULL, OF_LIGHT, "CONE", NULL, "cone"},
    [DOTXSI_CHANNEL_SPREAD] = {"spread", NULL, OF_LIGHT, "SPREAD", NULL, "spread"},
    [DOTXSI_CHANNEL_INTENSITY] = {"intensity", NULL, OF_LIGHT, "INTENSITY", NULL, NULL},
};

bool dotxsi_add_channel_name(dotxsi_text *name, const dotxsi_target *target)
{
    const struct channel_spelling *spelling = &channel_spellings[target->channel];

    if (target->channel == DOTXSI_CHANNEL_OTHER)
        return false;
    dotxsi_text_add_string(name, spelling->name);
    if (spelling->letters) {
        dotxsi_text_add_string(name, ".");
        dotxsi_text_add(name, &spelling->letters[target->component], 1);
    } else if (target->channel == DOTXSI_CHANNEL_MATRIX) {
        dotxsi_text_format(name, ".%u", target->component);
    }
    return true;
}

static dotxsi_target target_of_object(const dotxsi_building *building, const dotxsi_block *object,
                                      const char *parameter)
{
    return (dotxsi_target){.block = object,
                           .node = dotxsi_made_from(building, DOTXSI_MADE_NODE, object),
                           .camera = dotxsi_made_from(building, DOTXSI_MADE_CAMERA, object),
                           .light = dotxsi_made_from(building, DOTXSI_MADE_LIGHT, object),
                           .parameter = parameter};
}

/* An object that was not found, as in a fragment, could be of any kind. */
static unsigned owners_like(const dotxsi_target *target)
{
    return target->node     ? OF_NODE
           : target->camera ? OF_CAMERA
           : target->light  ? OF_LIGHT
           : target->block  ? 0
                            : OF_NODE | OF_CAMERA | OF_LIGHT;
}

/* The component that letter `index` of `named` stands for, or -1. */
static int component_named(const char *letters, const char *named, size_t index)
{
    const char *found = NULL;

    if (index < strlen(letters) && !memchr(named, '\0', index + 1))
        found = strchr(letters, dotxsi_to_lower(named[index]));
    return found ? (int)(found - letters) : -1;
}

/* Which component of the channel is part `index` of a curve for `word`; -1 if it is not that
 * channel. After a bare word, the letters that end the curve's instance name tell. */
static int component_of_word(const struct channel_spelling *spelling, const char *word,
                             const char *instance, size_t index)
{
    const char *rest = spelling->word ? dotxsi_after_prefix(word, spelling->word) : NULL;
    const char *dash = strrchr(instance, '-'), *named = NULL;

    if (rest && *rest == '-')
        named = rest + 1;
    else if (rest && !*rest)
        named = spelling->letters && dash && strlen(dash + 1) <= 3 ? dash + 1 : spelling->letters;
    else if (spelling->parameter)
        named = rest = dotxsi_after_prefix(word, spelling->parameter);
    if (!spelling->letters)
        return rest && !*rest && index == 0 ? 0 : -1;
    if (!named || strspn(named, "xyzrgbXYZRGB") != strlen(named))
        return -1;
    return component_named(spelling->letters, named, index);
}

static void find_channel(dotxsi_target *target, const char *word, const char *instance,
                         size_t index)
{
    for (size_t i = 0; i < DOTXSI_COUNT_OF(channel_spellings); i++) {
        int component = channel_spellings[i].owners & owners_like(target)
                            ? component_of_word(&channel_spellings[i], word, instance, index)
                            : -1;
        if (component >= 0) {
            target->channel = (dotxsi_channel)i;
            target->component = (unsigned)component;
            return;
        }
    }
}

dotxsi_target dotxsi_path_target(dotxsi_building *building, const dotxsi_block *action,
                                 const char *path)
{
    static const char *const infixes[] = {DOTXSI_PATH_TO_TRANSFORM, ".visibility."};
    dotxsi_target target = {.parameter = path};
    const char *parameter = NULL;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(infixes) && !parameter; i++)
        target.block = dotxsi_find_action_target(building->doc, &building->scratch, action, path,
                                                 infixes[i], &parameter);
    if (target.block) {
        target = target_of_object(building, target.block, path);
        find_channel(&target, parameter, "", 0);
    }
    return target;
}

static const dotxsi_block *object_named(const dotxsi_building *building, const char *name,
                                        dotxsi_template_id kind)
{
    return dotxsi_find_named(building->doc, kind, name, DOTXSI_NAME_BARE, NULL);
}

/* A wrapper of version 2.0 stands in its camera or light, or anywhere else. */
static const dotxsi_block *wrapped_object(const dotxsi_building *building,
                                          const dotxsi_block *owner, const char *name,
                                          dotxsi_template_id kind)
{
    return owner->template_id == kind ? owner : object_named(building, name, kind);
}

static const dotxsi_block *any_object_named(const dotxsi_building *building, const char *name)
{
    static const dotxsi_template_id kinds[] = {DOTXSI_TEMPLATE_SI_MODEL, DOTXSI_TEMPLATE_SI_CAMERA,
                                               DOTXSI_TEMPLATE_SI_LIGHT};
    const dotxsi_block *found = NULL;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(kinds) && !found; i++)
        found = object_named(building, name, kinds[i]);
    return found;
}

/* Names need not be unique, so a curve's place says more than the name in it does. */
static const dotxsi_block *object_of_curve(const dotxsi_building *building,
                                           const dotxsi_block *holder, const char *name)
{
    const dotxsi_block *root = &building->doc->root, *owner = holder->parent;

    switch (holder->template_id) {
    case DOTXSI_TEMPLATE_XSI_TRANSFORM:
    case DOTXSI_TEMPLATE_SI_VISIBILITY:
    case DOTXSI_TEMPLATE_SI_LIGHT_INFO:
    case DOTXSI_TEMPLATE_SI_MESH:
    case DOTXSI_TEMPLATE_XSI_MESH:
        return owner == root ? NULL : owner;
    case DOTXSI_TEMPLATE_SI_TRANSFORM_ANIMATION:
        return owner == root ? object_named(building, name, DOTXSI_TEMPLATE_SI_MODEL) : owner;
    case DOTXSI_TEMPLATE_SI_CAMERA_ANIMATION:
        return wrapped_object(building, owner, name, DOTXSI_TEMPLATE_SI_CAMERA);
    case DOTXSI_TEMPLATE_SI_LIGHT_ANIMATION:
        return wrapped_object(building, owner, name, DOTXSI_TEMPLATE_SI_LIGHT);
    default:
        return holder == root ? any_object_named(building, name) : holder;
    }
}

dotxsi_target dotxsi_curve_target(dotxsi_building *building, const dotxsi_block *block,
                                  size_t index)
{
    const dotxsi_si_fcurve_members *curve = block->members;
    const dotxsi_block *holder = block->parent;
    const dotxsi_shape_animation *shapes =
        dotxsi_made_from(building, DOTXSI_MADE_SHAPE_ANIMATION, holder);

    if (holder->template_id == DOTXSI_TEMPLATE_XSI_ACTION)
        return index == 0 ? dotxsi_path_target(building, holder, curve->target)
                          : (dotxsi_target){.parameter = curve->target};
    if (shapes)
        return (dotxsi_target){.block = holder,
                               .node = shapes->mesh ? shapes->mesh->node : NULL,
                               .channel = index == 0 ? DOTXSI_CHANNEL_SHAPE : DOTXSI_CHANNEL_OTHER,
                               .parameter = curve->target};
    dotxsi_target target =
        target_of_object(building, object_of_curve(building, holder, curve->object), curve->target);
    find_channel(&target, curve->target, block->name, index);
    /* A shape curve may also stand outside its animation. */
    if (target.channel == DOTXSI_CHANNEL_SHAPE && target.node) {
        shapes = target.node->mesh ? target.node->mesh->shape_animation : NULL;
        target.block = shapes ? shapes->block : NULL;
    }
    return target;
}

static dotxsi_target parameter_track_target(const dotxsi_building *building,
                                            const dotxsi_block *block, size_t index)
{
    const dotxsi_si_animation_param_key_members *track = block->members;
    dotxsi_target target = target_of_object(
        building, dotxsi_referred_block(building->doc, block, &track->target), "parameter");
    const dotxsi_member *member = target.camera || target.light
                                      ? dotxsi_numbered_member(target.block, track->parameter)
                                      : NULL;

    for (size_t i = 0; member && i < DOTXSI_COUNT_OF(channel_spellings); i++) {
        const struct channel_spelling *spelling = &channel_spellings[i];
        target.parameter = member->name;
        if (spelling->member && strcmp(spelling->member, member->name) == 0 &&
            index < (spelling->letters ? 3U : 1U)) {
            target.channel = (dotxsi_channel)i;
            target.component = (unsigned)index;
        }
    }
    return target;
}

dotxsi_target dotxsi_track_target(const dotxsi_building *building, const dotxsi_block *block,
                                  size_t index)
{
    static const dotxsi_channel channels[] = {
        [DOTXSI_KEY_TYPE_QUATERNION] = DOTXSI_CHANNEL_QUATERNION,
        [DOTXSI_KEY_TYPE_SCALE] = DOTXSI_CHANNEL_SCALE,
        [DOTXSI_KEY_TYPE_TRANSLATION] = DOTXSI_CHANNEL_TRANSLATION,
        [DOTXSI_KEY_TYPE_EULER] = DOTXSI_CHANNEL_ROTATION,
    };
    const dotxsi_animation_members *animation =
        dotxsi_fitted(block->parent, DOTXSI_TEMPLATE_ANIMATION);
    const dotxsi_choice *type = dotxsi_track_of(block).type;

    if (block->template_id == DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY)
        return parameter_track_target(building, block, index);
    dotxsi_target target = target_of_object(
        building,
        animation ? dotxsi_referred_block(building->doc, block->parent, &animation->target) : NULL,
        type->label);
    bool matrices = block->template_id == DOTXSI_TEMPLATE_ANIMATION_KEY &&
                    type->number == DOTXSI_DIRECT_XKEY_TYPE_MATRIX;
    target.channel = matrices ? DOTXSI_CHANNEL_MATRIX : channels[type->number];
    target.component = (unsigned)index;
    return target;
}
