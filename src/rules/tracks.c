/* The keys of version 1.x. */
#include "rules/rules.h"

#include "base/real_text.h"
#include "document/track.h"

#include <math.h>

static bool check_key_sizes(dotxsi_reading *reading, dotxsi_block *block, const dotxsi_track *track)
{
    const int32_t *sizes = track->sizes.data;
    size_t wrong = 0, first = 0, changes = 0;

    for (size_t i = 0; i < track->sizes.count; i++) {
        first = sizes[i] == track->type->width || wrong++ ? first : i;
        changes += i && sizes[i] != sizes[i - 1];
    }
    if (!wrong)
        return true;
    dotxsi_fault fault = {.code = DOTXSI_CODE_KEY_SIZE_MISMATCH,
                          .block = block,
                          .value = changes ? (const void *)&sizes[first] : track->stored_type};
    dotxsi_report(reading, &fault,
                  "%zu of the %zu keys %s %d value%s, but key type %d (%s) needs %d%s", wrong,
                  track->sizes.count, wrong == 1 ? "has" : "have", sizes[first],
                  dotxsi_plural((size_t)sizes[first]), track->type->number, track->type->label,
                  track->type->width,
                  changes == 0   ? "; the key type is probably wrong"
                  : changes == 1 ? "; two tracks were probably run together in one block"
                                 : "");
    return false;
}

void dotxsi_check_track(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_track track = dotxsi_track_of(block);
    dotxsi_fault fault = {.code = DOTXSI_CODE_QUATERNION_LENGTH, .block = block};
    double length = 0;

    if (!track.type || !check_key_sizes(checker->reading, block, &track) ||
        block->template_id == DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY ||
        track.type->number != DOTXSI_KEY_TYPE_QUATERNION)
        return;
    for (size_t i = 0; i < track.sizes.count; i++) {
        const double *q = &track.values[4 * i];
        double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
        if (dotxsi_is_off_unit(square) && dotxsi_add_place(&fault, q))
            length = sqrt(square);
    }
    if (fault.value)
        dotxsi_report(checker->reading, &fault,
                      "this quaternion has the length %s, and should have 1",
                      dotxsi_real(round(length * 1000) / 1000).text);
}

void dotxsi_check_animation(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_animation_members *animation = dotxsi_fitted(block, DOTXSI_TEMPLATE_ANIMATION);
    const dotxsi_block *frame =
        animation ? dotxsi_referred_block(reading->doc, block, &animation->target) : NULL;
    const dotxsi_block *tracks[DOTXSI_KEY_TYPE_EULER + 1] = {0};
    const dotxsi_block *earlier =
        frame && !frame->shadows ? dotxsi_name_map_add(&checker->facts, frame, "animation", block)
                                 : NULL;

    if (earlier)
        DOTXSI_REPORT(reading, DOTXSI_CODE_CONFLICTING_ANIMATION, block, &animation->target,
                      "the Animation on line %zu also drives %.80s",
                      dotxsi_line_at(reading, earlier->offset, NULL), frame->name);
    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_choice *type = dotxsi_track_of(child).type;
        if (!type || child->faulty || child->template_id == DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY)
            continue;
        bool euler = type->number == DOTXSI_KEY_TYPE_EULER &&
                     child->template_id == DOTXSI_TEMPLATE_SI_ANIMATION_KEY;
        int part = euler ? DOTXSI_KEY_TYPE_QUATERNION : type->number;
        if (tracks[part])
            DOTXSI_REPORT(reading, DOTXSI_CODE_CONFLICTING_ANIMATION, child, NULL,
                          "the track on line %zu already drives the frame's %s",
                          dotxsi_line_at(reading, tracks[part]->offset, NULL),
                          part == DOTXSI_KEY_TYPE_QUATERNION ? "rotation" : type->label);
        tracks[part] = child;
    }
}

/* The numbering of a mesh's vertices as parameters is not confirmed, so only cameras and lights. */
void dotxsi_check_parameter_track(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_si_animation_param_key_members *keys = dotxsi_as_si_animation_param_key(block);
    const dotxsi_block *target =
        keys ? dotxsi_referred_block(reading->doc, block, &keys->target) : NULL;

    if (!keys || (!dotxsi_fitted(target, DOTXSI_TEMPLATE_SI_CAMERA) &&
                  !dotxsi_fitted(target, DOTXSI_TEMPLATE_SI_LIGHT)))
        return;
    const dotxsi_member *leaf = dotxsi_numbered_member(target, keys->parameter);
    const dotxsi_choice *type = dotxsi_track_of(block).type;
    if (!leaf)
        DOTXSI_REPORT(reading, DOTXSI_CODE_INDEX_OUT_OF_RANGE, block, &keys->parameter,
                      "parameter %lld is past the last member of %s", (long long)keys->parameter,
                      dotxsi_label(reading, target));
    else if (dotxsi_column_of(leaf, target->members).count != (size_t)type->width)
        DOTXSI_REPORT(reading, DOTXSI_CODE_KEY_SIZE_MISMATCH, block, &keys->key_type,
                      "key type %d (%s) does not suit '%s' of %s", type->number, type->label,
                      leaf->name, dotxsi_label(reading, target));
}
