/* From blocks to the drafts that would give them again. */
#include "mutator.h"

#include "generate/fill.h"
#include "generate/setting.h"

#include <math.h>

static void copy_leaf(dotxsi_drafting *file, dotxsi_draft *draft, const dotxsi_block *block,
                      const dotxsi_member *leaf)
{
    dotxsi_values found = dotxsi_filled_values(file, block, leaf);
    dotxsi_value *values = (dotxsi_value *)found.data;

    for (size_t i = 0; i < found.count; i++)
        if (values[i].kind <= DOTXSI_VALUE_REAL && isnan(values[i].number))
            values[i].number = 0;
    if (found.count)
        dotxsi_give_values(file, draft, leaf->name, values, found.count);
}

/* Values that do not fit a known template are dropped, and the block gets typical ones. */
static void copy_values(dotxsi_drafting *file, dotxsi_draft *draft, const dotxsi_block *block)
{
    const dotxsi_template *template = dotxsi_template_of(block);

    if (!template)
        copy_leaf(file, draft, block, &dotxsi_raw_layout);
    if (block->raw)
        return;
    dotxsi_member_list members = dotxsi_list_members(template->members);
    for (size_t i = 0; i < members.count; i++) {
        const dotxsi_member *member = members.items[i];
        if (member->form == DOTXSI_FORM_LEAF && member != template->child_counter)
            copy_leaf(file, draft, block, member);
        else if (dotxsi_looks_ahead(member) && member->condition->op != DOTXSI_OP_NOT)
            draft->optional += dotxsi_branch_taken(member, block->members);
    }
}

static dotxsi_draft *copy_block(dotxsi_drafting *file, dotxsi_draft *parent,
                                const dotxsi_block *block)
{
    dotxsi_draft *draft = dotxsi_add_draft(file, parent, block->template_id, NULL);

    draft->block.type = *block->type ? block->type : "Unknown";
    draft->block.name = block->name;
    copy_values(file, draft, block);
    return draft;
}

dotxsi_draft *copy_blocks(dotxsi_drafting *file, dotxsi_draft *parent, const dotxsi_block *top)
{
    /* It joins its parent last, since that may lie within `top`. */
    dotxsi_draft *first = copy_block(file, NULL, top), *draft = first;

    for (const dotxsi_block *block = top, *next; (next = dotxsi_next_within(block, top));
         block = next) {
        for (; block != next->parent; block = block->parent)
            draft = dotxsi_draft_parent(draft);
        draft = copy_block(file, draft, next);
    }
    dotxsi_move_draft(first, parent);
    return first;
}
