#include "document/track.h"

#include "document/expression.h"

#define RETURN_TRACK(members_type, id, enumeration)                                                \
    do {                                                                                           \
        const members_type *track = dotxsi_fitted(block, id);                                      \
        if (track)                                                                                 \
            return (dotxsi_track){                                                                 \
                &track->key_type,                                                                  \
                dotxsi_choice_of_number(&dotxsi_enumerations[enumeration], track->key_type),       \
                track->keys.frame, track->keys.size, track->keys.values.data};                     \
    } while (0)

dotxsi_track dotxsi_track_of(const dotxsi_block *block)
{
    RETURN_TRACK(dotxsi_si_animation_key_members, DOTXSI_TEMPLATE_SI_ANIMATION_KEY,
                 DOTXSI_ENUM_KEY_TYPE);
    RETURN_TRACK(dotxsi_animation_key_members, DOTXSI_TEMPLATE_ANIMATION_KEY,
                 DOTXSI_ENUM_DIRECT_XKEY_TYPE);
    RETURN_TRACK(dotxsi_si_animation_param_key_members, DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY,
                 DOTXSI_ENUM_PARAM_KEY_TYPE);
    return (dotxsi_track){0};
}

/* Counts `*position` down along the members that the block has. */
static const dotxsi_member *leaf_at(const dotxsi_member *members, const void *base,
                                    int64_t *position)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        const dotxsi_member *inner =
            member->form == DOTXSI_FORM_BRANCH && dotxsi_branch_taken(member, base)
                ? leaf_at(member->first, base, position)
                : NULL;
        if (inner || (member->form == DOTXSI_FORM_LEAF && (*position)-- == 0))
            return inner ? inner : member;
    }
    return NULL;
}

const dotxsi_member *dotxsi_numbered_member(const dotxsi_block *target, int64_t parameter)
{
    return leaf_at(dotxsi_templates[target->template_id].members, target->members, &parameter);
}
