/* Finds values that pass a template's checks, or that fail exactly one of them.
 *
 * A check speaks of a few members. An equality says what its member must be; for the others, one
 * or two members are tried with the values next to those that the block has. */
#include "generate/fill.h"
#include "generate/specimen.h"

#include <math.h>

enum {
    MOST_CHANGED_MEMBERS = 2,
    MOST_EQUALITIES = 4,
    MOST_OPTIONAL_PARTS = 2
};

/* One thing to try: a value for a leaf, a name, or else a number of optional parts. */
typedef struct trial_change {
    const dotxsi_member *leaf;
    dotxsi_value value;
    const char *name;
    unsigned optional;
} trial_change;

typedef struct check_search {
    dotxsi_drafting *file;
    dotxsi_draft *draft;
    DOTXSI_VECTOR(trial_change) changes;
} check_search;

static bool may_change(const dotxsi_draft *draft, const dotxsi_member *leaf)
{
    const dotxsi_given *given = dotxsi_find_given(draft, leaf->name);
    return !given || !given->pinned;
}

static bool is_sound_number(const dotxsi_member *leaf, double number)
{
    dotxsi_interval span = dotxsi_sound_interval(leaf, NULL);
    return number >= span.low && number <= span.high;
}

static bool fill_with_equalities(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_filling filling = dotxsi_fill(file, draft);

    for (int left = MOST_EQUALITIES;
         left && filling.unequal && may_change(draft, filling.unequal) &&
         is_sound_number(filling.unequal, filling.equal);
         left--) {
        DOTXSI_GIVE(file, draft, filling.unequal->name, filling.equal);
        filling = dotxsi_fill(file, draft);
    }
    return filling.failed == draft->violation && filling.failures <= 1;
}

static void propose_value(check_search *search, const dotxsi_member *leaf, dotxsi_value value)
{
    if (value.kind == DOTXSI_VALUE_STRING || is_sound_number(leaf, value.number))
        DOTXSI_PUSH(search->file->heap, search->changes,
                    (trial_change){.leaf = leaf, .value = value});
}

static void propose_neighbours(check_search *search, const dotxsi_member *leaf,
                               const dotxsi_expression *expression)
{
    dotxsi_value nearby = dotxsi_number_value(expression->number);

    if (expression->op == DOTXSI_OP_NUMBER ||
        (expression->op == DOTXSI_OP_MEMBER &&
         dotxsi_block_value(&search->draft->block, expression->member->name, &nearby) &&
         nearby.kind <= DOTXSI_VALUE_REAL)) {
        for (int step = 1; step >= -1; step--)
            propose_value(search, leaf, dotxsi_number_value(floor(nearby.number) + step));
    } else if (expression->left) {
        propose_neighbours(search, leaf, expression->left);
        if (expression->right)
            propose_neighbours(search, leaf, expression->right);
    }
}

static void propose_for_leaf(check_search *search, const dotxsi_member *leaf,
                             const dotxsi_member *check)
{
    const dotxsi_enumeration *choices = leaf->enumeration;

    for (size_t i = 0; choices && i < choices->count; i++)
        if (dotxsi_is_sound_choice(search->file, &choices->choices[i]))
            propose_value(search, leaf, dotxsi_choice_value(search->file, &choices->choices[i], 0));
    if (!choices && leaf->type <= DOTXSI_TYPE_REAL)
        propose_neighbours(search, leaf, check->condition);
    else if (!choices && !leaf->constraints)
        propose_value(search, leaf, dotxsi_text_value("other"));
}

static void propose_for_check(check_search *search, const dotxsi_member_list *members,
                              const dotxsi_member *check)
{
    dotxsi_drafting *file = search->file;
    const dotxsi_draft *draft = search->draft;
    const dotxsi_block *block = &draft->block;

    for (size_t i = 0; i < members->count; i++)
        if (dotxsi_mentions(check->condition, DOTXSI_OP_MEMBER, members->items[i]) &&
            may_change(draft, members->items[i]))
            propose_for_leaf(search, members->items[i], check);
    for (unsigned parts = 0; parts <= MOST_OPTIONAL_PARTS && !draft->optional_pinned; parts++)
        if (dotxsi_mentions(check->condition, DOTXSI_OP_HAS, NULL))
            DOTXSI_PUSH(file->heap, search->changes, (trial_change){.optional = parts});
    /* Something may refer to the name, so only a draft that is meant to fail is renamed. */
    bool bare = dotxsi_mentions(check->condition, DOTXSI_OP_OBJECT_NAME, NULL);
    int prefix = bare ? (int)(dotxsi_block_bare_name(block) - block->name) : 0;
    if (check == draft->violation &&
        (bare || dotxsi_mentions(check->condition, DOTXSI_OP_INSTANCE_NAME, NULL)))
        DOTXSI_PUSH(
            file->heap, search->changes,
            (trial_change){.name = dotxsi_draft_text(file, "%.*sother", prefix, block->name)});
}

static bool try_changes_from(check_search *search, size_t first, int depth)
{
    dotxsi_draft *draft = search->draft;
    const dotxsi_draft before = *draft;

    for (size_t i = first; i < search->changes.count; i++) {
        const trial_change *change = &search->changes.items[i];
        if (change->leaf) {
            dotxsi_give_values(search->file, draft, change->leaf->name, &change->value, 1);
            draft->givens->pinned = true;
        } else if (change->name) {
            draft->block.name = change->name;
        } else {
            draft->optional = change->optional;
        }
        if (depth > 1 ? try_changes_from(search, i + 1, depth - 1)
                      : fill_with_equalities(search->file, draft))
            return true;
        draft->givens = before.givens;
        draft->block.name = before.block.name;
        draft->optional = before.optional;
    }
    return false;
}

bool dotxsi_solve(dotxsi_drafting *file, dotxsi_draft *draft)
{
    bool solved = fill_with_equalities(file, draft);

    if (solved)
        return true;
    check_search search = {.file = file, .draft = draft};
    dotxsi_member_list members = dotxsi_list_members(dotxsi_template_of(&draft->block)->members);
    const dotxsi_member *failed = dotxsi_fill(file, draft).failed;
    for (size_t i = 0; i < members.count; i++)
        if (members.items[i] == draft->violation || members.items[i] == failed)
            propose_for_check(&search, &members, members.items[i]);
    /* Only a violation is worth a wide search. */
    for (int depth = 1; depth <= (draft->violation ? MOST_CHANGED_MEMBERS : 1) && !solved; depth++)
        solved = try_changes_from(&search, 0, depth);
    dotxsi_heap_free(file->heap, search.changes.items);
    if (!solved)
        dotxsi_fill(file, draft);
    return solved;
}

bool dotxsi_settle(dotxsi_drafting *file, dotxsi_draft *draft)
{
    bool solved = true, again = true;

    /* A reference may add its target where the walk has already been. */
    while (again) {
        again = false;
        for (dotxsi_block *block = &draft->block; block;
             block = dotxsi_next_within(block, &draft->block)) {
            if (!dotxsi_draft_of(block)->filled) {
                again = true;
                dotxsi_furnish(file, dotxsi_draft_of(block));
                solved &= dotxsi_solve(file, dotxsi_draft_of(block));
            }
        }
    }
    return solved;
}
