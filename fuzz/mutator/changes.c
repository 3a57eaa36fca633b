#include "mutator.h"

#include "generate/fill.h"
#include "generate/setting.h"
#include "generate/specimen.h"

#include <math.h>

enum {
    TRIES_AT_A_LEAF = 8
};

typedef void change(mutation *work, dotxsi_draft *draft);

/* Any block below `root`, each as likely as another; NULL when there is none. */
static dotxsi_block *pick_block(dotxsi_drafting *file, const dotxsi_block *root)
{
    size_t count = 0;
    dotxsi_block *block = root->first_child;

    for (const dotxsi_block *at = block; at; at = dotxsi_next_within(at, root))
        count++;
    for (size_t left = count ? dotxsi_roll(file, 0, count - 1) : 0; left; left--)
        block = dotxsi_next_within(block, root);
    return block;
}

/* A count, or an array of sizes that a check adds up. */
static bool is_size(const dotxsi_member_list *members, const dotxsi_member *leaf)
{
    for (size_t i = 0; i < members->count; i++) {
        const dotxsi_expression *condition = members->items[i]->condition;
        if (dotxsi_mentions(condition, DOTXSI_OP_SUM, NULL) &&
            dotxsi_mentions(condition, DOTXSI_OP_MEMBER, leaf))
            return true;
    }
    return leaf->type == DOTXSI_TYPE_COUNT;
}

/* A leaf that has values, among the sizes or among the others; or NULL. */
static const dotxsi_member *pick_leaf(dotxsi_drafting *file, const dotxsi_draft *draft, bool size)
{
    const dotxsi_template *template = dotxsi_template_of(&draft->block);
    dotxsi_member_list members =
        dotxsi_list_members(template ? template->members : &dotxsi_raw_layout);
    const dotxsi_member *picked = NULL;
    size_t seen = 0;

    for (size_t i = 0; i < members.count; i++) {
        const dotxsi_member *leaf = members.items[i];
        if (leaf->form == DOTXSI_FORM_LEAF && is_size(&members, leaf) == size &&
            (!template || leaf != template->child_counter) &&
            dotxsi_filled_values(file, &draft->block, leaf).count && dotxsi_one_in(file, ++seen))
            picked = leaf;
    }
    return picked;
}

/* The same, from other blocks if *draft has none. */
static const dotxsi_member *find_leaf(dotxsi_drafting *file, dotxsi_draft **draft, bool size)
{
    const dotxsi_member *leaf = pick_leaf(file, *draft, size);

    for (int left = TRIES_AT_A_LEAF; left && !leaf; left--) {
        *draft = dotxsi_draft_of(pick_block(file, &file->top->block));
        leaf = pick_leaf(file, *draft, size);
    }
    return leaf;
}

static double other_number(dotxsi_drafting *file, const dotxsi_member *leaf, double number)
{
    static const double edges[] = {0,   1,   -1,    2,     0.5,    100,    180,  255,
                                   256, 360, 32767, 65536, 0x1p24, 1e-300, 1e38, 1e300};
    dotxsi_interval sound = dotxsi_sound_interval(leaf, NULL);
    double edge = edges[dotxsi_roll(file, 0, DOTXSI_COUNT_OF(edges) - 1)];
    double random = dotxsi_roll_real(file, -8, 8);
    const double others[] = {edge,       -edge,   random,    number + 1, number - 1,
                             number / 2, -number, sound.low, sound.high};

    number = others[dotxsi_roll(file, 0, DOTXSI_COUNT_OF(others) - 1)];
    if (leaf->constraints)
        number = fmin(fmax(number, sound.low), sound.high);
    return leaf->type < DOTXSI_TYPE_REAL ? floor(number) : number;
}

/* Mostly a name from the file, so that references change their targets. */
static const char *other_text(dotxsi_drafting *file, const char *text)
{
    const dotxsi_block *block = pick_block(file, &file->top->block);

    switch (dotxsi_roll(file, 0, 7)) {
    case 0:
        return "";
    case 1:
        return dotxsi_draft_text(file, "%s%0300d", text, 1);
    case 2:
        return dotxsi_draft_text(file, "%s.%s", dotxsi_block_bare_name(block), text);
    case 3:
        return dotxsi_draft_text(file, "%s.kine.local.posx", dotxsi_block_bare_name(block));
    case 4:
    case 5:
        return dotxsi_block_bare_name(block);
    default:
        return block->name;
    }
}

/* One of the leaf's choices or, for a list of names, several. */
static dotxsi_value other_choice(dotxsi_drafting *file, const dotxsi_constraint *rule)
{
    const dotxsi_choice *choice =
        &rule->enumeration->choices[dotxsi_roll(file, 0, rule->enumeration->count - 1)];
    dotxsi_value value = dotxsi_choice_value(file, choice, dotxsi_roll(file, 0, 1));

    if (rule->kind == DOTXSI_CONSTRAINT_NAMES && dotxsi_one_in(file, 2))
        value.text = dotxsi_draft_text(file, "%s|%s", other_choice(file, rule).text, value.text);
    return value;
}

static dotxsi_value other_value(dotxsi_drafting *file, const dotxsi_member *leaf,
                                dotxsi_value value)
{
    const dotxsi_constraint *choices = NULL;
    size_t seen = 0;

    for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
        if (rule->enumeration && dotxsi_one_in(file, ++seen))
            choices = rule;
    if (choices)
        return other_choice(file, choices);
    if (value.kind <= DOTXSI_VALUE_REAL)
        value.number = other_number(file, leaf, value.number);
    else
        value.text = other_text(file, value.text);
    return value;
}

static void change_value(mutation *work, dotxsi_draft *draft)
{
    dotxsi_drafting *file = &work->file;
    const dotxsi_member *leaf = find_leaf(file, &draft, false);

    if (!leaf)
        return;
    dotxsi_values old = dotxsi_filled_values(file, &draft->block, leaf);
    dotxsi_value *values = (dotxsi_value *)old.data;
    size_t first = dotxsi_roll(file, 0, old.count - 1);
    size_t last = dotxsi_one_in(file, 4) ? old.count - 1 : first;
    for (size_t i = first; i <= last; i++)
        values[i] = other_value(file, leaf, values[i]);
    dotxsi_refill_with(file, draft, leaf, old);
}

/* Often just around the size of a buffer that a reader may have. */
static double other_size(dotxsi_drafting *file, double size)
{
    if (!dotxsi_one_in(file, 3))
        return (double)dotxsi_roll(file, 0, 2 * (size_t)fmin(fmax(size, 0), 1000) + 2);
    size_t buffer = (size_t)1 << dotxsi_roll(file, 2, 8);
    return (double)dotxsi_roll(file, buffer - 1, buffer + 1);
}

/* An array that grows repeats its values. Where they must differ, they are invented afresh. */
static void forget_distinct_values(dotxsi_draft *draft, const dotxsi_member *members,
                                   const dotxsi_member *count, bool within)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        bool grows = within || dotxsi_mentions(member->dimensions[0], DOTXSI_OP_MEMBER, count);
        dotxsi_given *given =
            grows && dotxsi_must_differ(member) ? dotxsi_find_given(draft, member->name) : NULL;
        if (given)
            given->count = 0;
        forget_distinct_values(draft, member->first, count, grows);
    }
}

/* In 1.x, a mesh's normals, colours and texture coordinates repeat its faces' number and sizes. */
static void pass_sizes_down(dotxsi_drafting *file, dotxsi_draft *draft, const dotxsi_member *leaf,
                            dotxsi_values sizes)
{
    DOTXSI_EACH_CHILD (child, &draft->block) {
        const dotxsi_member *own = dotxsi_member_named(child, leaf->name);
        if (own && own->type == DOTXSI_TYPE_COUNT && !child->raw) {
            forget_distinct_values(dotxsi_draft_of(child), dotxsi_template_of(child)->members, own,
                                   false);
            dotxsi_give_values(file, dotxsi_draft_of(child), leaf->name, sizes.data, sizes.count);
        }
    }
}

static void change_size(mutation *work, dotxsi_draft *draft)
{
    dotxsi_drafting *file = &work->file;
    const dotxsi_member *leaf = find_leaf(file, &draft, true);

    if (!leaf)
        return;
    dotxsi_values counts = dotxsi_filled_values(file, &draft->block, leaf);
    dotxsi_value *count = (dotxsi_value *)&counts.data[dotxsi_roll(file, 0, counts.count - 1)];
    double size = other_size(file, count->number);
    bool grows = size > count->number;
    count->number = fmax(size, dotxsi_sound_interval(leaf, NULL).low);
    if (grows)
        forget_distinct_values(draft, dotxsi_template_of(&draft->block)->members, leaf, false);
    pass_sizes_down(file, draft, leaf, counts);
    dotxsi_refill_with(file, draft, leaf, counts);
}

static void change_name(mutation *work, dotxsi_draft *draft)
{
    draft->block.name = other_text(&work->file, draft->block.name);
}

static void change_form(mutation *work, dotxsi_draft *draft)
{
    draft->other_separators = dotxsi_one_in(&work->file, 2);
    draft->optional = (unsigned)dotxsi_roll(&work->file, 0, 2);
    draft->optional_pinned = true;
    dotxsi_unfill(draft);
}

static bool takes_child(const dotxsi_draft *parent, unsigned id)
{
    const dotxsi_placement *placement =
        id < DOTXSI_UNKNOWN_TEMPLATE
            ? dotxsi_find_placement(&dotxsi_templates[id], parent->block.template_id, NULL)
            : NULL;

    return placement && !placement->unusual && !(placement->role && dotxsi_draft_child(parent, id));
}

/* The nearest block, from `draft` outwards, that has room for the template; or NULL. */
static dotxsi_draft *find_room(dotxsi_draft *draft, unsigned id)
{
    while (draft && !takes_child(draft, id))
        draft = dotxsi_draft_parent(draft);
    return draft;
}

static void add_block(mutation *work, dotxsi_draft *draft)
{
    dotxsi_drafting *file = &work->file;
    unsigned id;

    do
        id = (unsigned)dotxsi_roll(file, 0, DOTXSI_UNKNOWN_TEMPLATE - 1);
    while (!dotxsi_has_template(file, id) || !dotxsi_usual_placement(file, id));
    dotxsi_draft *parent = find_room(draft, id);
    file->manner = (dotxsi_manner)dotxsi_roll(file, 0, DOTXSI_MANNER_HIGHEST);
    if (parent)
        dotxsi_add_specimen(file, parent, id);
    else
        dotxsi_make_home(file, id);
}

static void remove_block(mutation *work, dotxsi_draft *draft)
{
    if (draft->block.parent != &work->file.top->block || draft->previous || draft->block.next)
        dotxsi_move_draft(draft, NULL);
}

static void move_to_end(mutation *work, dotxsi_draft *draft)
{
    (void)work;
    dotxsi_move_draft(draft, dotxsi_draft_parent(draft));
}

/* From this input or from the other one. Now and then it lands where it does not belong. */
static void graft_block(mutation *work, dotxsi_draft *draft)
{
    dotxsi_drafting *file = &work->file;
    bool foreign = work->donor && dotxsi_one_in(file, 2);
    const dotxsi_block *source = pick_block(file, foreign ? &work->donor->root : &file->top->block);
    dotxsi_draft *parent = source ? find_room(draft, source->template_id) : NULL;

    if (parent || (source && dotxsi_one_in(file, 8)))
        copy_blocks(file, parent ? parent : draft, source);
}

void change_something(mutation *work)
{
    static change *const changes[] = {
        change_value, change_value, change_value, change_value, change_value, change_size,
        change_size,  change_size,  change_name,  change_form,  add_block,    add_block,
        remove_block, move_to_end,  graft_block,  graft_block,
    };
    dotxsi_drafting *file = &work->file;
    dotxsi_draft *draft = dotxsi_draft_of(pick_block(file, &file->top->block));
    change *chosen = changes[dotxsi_roll(file, 0, DOTXSI_COUNT_OF(changes) - 1)];

    (draft ? chosen : add_block)(work, draft ? draft : file->top);
    dotxsi_settle(file, file->top);
}
