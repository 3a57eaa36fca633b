/* Repairs that drop a block. */
#include "mend/mend.h"

dotxsi_mendable dotxsi_drop_block(dotxsi_mender *mender, const dotxsi_block *block,
                                  const char *reason)
{
    dotxsi_reading *reading = mender->reading;

    if (mender->edits) {
        dotxsi_edit edit =
            dotxsi_deletion(reading, reading->text + block->offset, reading->text + block->end);
        dotxsi_replace(mender, edit.offset, edit.offset + edit.length, "");
        mender->summary =
            dotxsi_phrase(reading, "dropped %s, %s", dotxsi_label(reading, block), reason);
    }
    return DOTXSI_MENDABLE_LOSSY;
}

/* Animation and weights for an object that is not there have no effect. */
dotxsi_mendable dotxsi_mend_dangling(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    unsigned id = fault->block->template_id;

    if (id != DOTXSI_TEMPLATE_ANIMATION && id != DOTXSI_TEMPLATE_SI_ENVELOPE &&
        id != DOTXSI_TEMPLATE_SI_ANIMATION_PARAM_KEY)
        return DOTXSI_NOT_MENDABLE;
    return dotxsi_drop_block(mender, fault->block, "whose target is not in the file");
}

/* Where the last thing ends that is surely whole; 0 if the block's own values are not. */
static size_t end_of_whole_part(dotxsi_mender *mender, const dotxsi_block *block)
{
    dotxsi_scanner scanner = dotxsi_quiet_scanner(mender->reading, block->body);
    dotxsi_token first;
    size_t end = 0, count;

    DOTXSI_EACH_CHILD (child, block)
        end = child->end;
    if (end)
        return end;
    if (!block->raw && !block->patched) {
        const dotxsi_span *spans = dotxsi_spans_of(mender, block, &count);
        /* A number without its separator may have lost digits. */
        if (!count || spans[count - 1].separator_end > spans[count - 1].end)
            return count ? spans[count - 1].separator_end : block->body;
    }
    /* The name of the image is all of a texture that games read, and is a form of its own. */
    dotxsi_scan(&scanner, &first);
    if (block->template_id == DOTXSI_TEMPLATE_SI_TEXTURE2D && first.kind == DOTXSI_TOKEN_STRING)
        return dotxsi_offset_of(mender->reading, first.separator_end);
    return 0;
}

/* Whether a block that is still open can stand without what it has lost, `dropped` included. */
static bool can_stand(const dotxsi_block *block, const dotxsi_block *dropped)
{
    const dotxsi_mesh_material_list_members *list =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_MESH_MATERIAL_LIST);
    const dotxsi_template *template = dotxsi_template_of(block);
    int64_t children = 0;

    DOTXSI_EACH_CHILD (child, block)
        children += child != dropped;
    if (list)
        return children >= list->material_count;
    for (size_t i = 0; template && i < template->need_count; i++)
        if (!children && dotxsi_codes[template->needs[i].code].rule.severity == DOTXSI_ERROR)
            return false;
    return true;
}

/* Cuts the file back to what is whole, and closes the blocks that are then open. */
dotxsi_mendable dotxsi_mend_early_end(dotxsi_mender *mender, const dotxsi_fault *fault)
{
    dotxsi_reading *reading = mender->reading;
    dotxsi_text braces = {.heap = reading->scratch};

    if (!mender->edits)
        return DOTXSI_MENDABLE_LOSSY;
    size_t end = end_of_whole_part(mender, fault->block);
    const dotxsi_block *dropped = end ? NULL : fault->block;
    for (const dotxsi_block *block = fault->block; block->parent; block = block->parent)
        if (!can_stand(block, dropped))
            dropped = block;
    if (dropped)
        for (end = dropped->offset; end && dotxsi_is_space(reading->lines.text[end - 1]);)
            end--;
    const char *line = "\n";
    dotxsi_text_add_string(&braces, "");
    for (const dotxsi_block *block = dropped ? dropped->parent : fault->block;
         block && block->parent; block = block->parent) {
        line = dotxsi_new_line_like(reading, reading->text + block->offset);
        dotxsi_text_format(&braces, "%s}", line = *line == ' ' ? "\n" : line);
    }
    dotxsi_text_add(&braces, line, strspn(line, "\r\n"));
    dotxsi_replace(mender, end, dotxsi_offset_of(reading, reading->limit), braces.items);
    mender->summary = dotxsi_phrase(reading, "dropped %s%s, and closed the blocks that were open",
                                    dropped ? "the incomplete " : "what was incomplete of ",
                                    dotxsi_label(reading, dropped ? dropped : fault->block));
    return DOTXSI_MENDABLE_LOSSY;
}
