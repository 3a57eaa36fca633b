#include "generate/draft.h"

#include <math.h>

void dotxsi_start_drafting(dotxsi_drafting *file, const dotxsi_format_version *version,
                           uint64_t seed)
{
    dotxsi_arena_rewind(&file->arena, &(dotxsi_arena){.heap = file->heap});
    file->random.state = seed;
    file->version = version;
    file->manner = DOTXSI_MANNER_MINIMAL;
    file->names = 0;
    file->header = NULL;
    file->marks.count = 0;
    file->effort = HUGE_VAL;
    file->top = dotxsi_arena_zeroed(&file->arena, 1, sizeof *file->top);
    file->top->block = (dotxsi_block){.type = "", .name = "", .template_id = DOTXSI_TOP};
    file->top->filled = true;
}

const char *dotxsi_draft_text(dotxsi_drafting *file, const char *format, ...)
{
    dotxsi_text text = {.heap = file->heap};
    va_list arguments;

    va_start(arguments, format);
    dotxsi_text_vformat(&text, format, arguments);
    va_end(arguments);
    dotxsi_arena_adopt(&file->arena, text.items);
    return text.items;
}

const char *dotxsi_fresh_name(dotxsi_drafting *file, const char *stem)
{
    return dotxsi_draft_text(file, "%s%u", stem, ++file->names);
}

static bool is_counted_child(const dotxsi_draft *draft)
{
    const dotxsi_block *block = &draft->block;
    const dotxsi_template *template = dotxsi_template_of(block);
    const dotxsi_placement *placement =
        template ? dotxsi_find_placement(template, block->parent->template_id, NULL) : NULL;

    return placement && placement->counter;
}

void dotxsi_move_draft(dotxsi_draft *draft, dotxsi_draft *parent)
{
    dotxsi_draft *old = dotxsi_draft_parent(draft), *next = dotxsi_draft_of(draft->block.next);

    if (old) {
        old->counted -= is_counted_child(draft);
        *(draft->previous ? &draft->previous->block.next : &old->block.first_child) =
            draft->block.next;
        *(next ? &next->previous : &old->last_child) = draft->previous;
    }
    draft->block.next = NULL;
    draft->block.parent = (dotxsi_block *)parent;
    if (!parent)
        return;
    draft->previous = parent->last_child;
    *(draft->previous ? &draft->previous->block.next : &parent->block.first_child) = &draft->block;
    parent->last_child = draft;
    parent->counted += is_counted_child(draft);
}

static const char *prefixed_name(dotxsi_drafting *file, const char *prefix, const char *name)
{
    if (!name || !prefix)
        return name ? name : "";
    size_t start = strlen(prefix), size = strlen(name) + 1;
    char *whole = dotxsi_arena_take(&file->arena, start + size);
    memcpy(whole, prefix, start + 1);
    memcpy(whole + start, name, size);
    return whole;
}

dotxsi_draft *dotxsi_add_draft(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id,
                               const char *bare_name)
{
    dotxsi_draft *draft = dotxsi_arena_zeroed(&file->arena, 1, sizeof *draft);
    dotxsi_block *block = &draft->block;

    block->template_id = id & 0xFFFU;
    block->version_index = (unsigned)(file->version - dotxsi_versions) & 0x3FU;
    const dotxsi_template *template = dotxsi_template_of(block);
    block->raw = !template;
    block->type = template ? template->name : "";
    block->name = prefixed_name(file, template ? template->prefixes[0] : NULL, bare_name);
    draft->manner = file->manner;
    draft->seed = dotxsi_random_next(&file->random);
    dotxsi_move_draft(draft, parent);
    return draft;
}

dotxsi_draft *dotxsi_draft_child(const dotxsi_draft *parent, unsigned id)
{
    DOTXSI_EACH_CHILD (child, &parent->block)
        if (child->template_id == id)
            return dotxsi_draft_of(child);
    return NULL;
}

static dotxsi_given *add_given(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                               size_t count)
{
    dotxsi_given *given = dotxsi_arena_take(&file->arena, sizeof *given);

    *given = (dotxsi_given){.name = leaf, .count = count, .next = draft->givens};
    return draft->givens = given;
}

double *dotxsi_give_array(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                          size_t count)
{
    double *numbers = dotxsi_arena_zeroed(&file->arena, count, sizeof *numbers);

    add_given(file, draft, leaf, count)->numbers = numbers;
    return numbers;
}

void dotxsi_give_numbers(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                         const double *numbers, size_t count)
{
    memcpy(dotxsi_give_array(file, draft, leaf, count), numbers, count * sizeof *numbers);
}

void dotxsi_give_texts(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                       const char *const *texts, size_t count)
{
    dotxsi_value *values = dotxsi_arena_zeroed(&file->arena, count, sizeof *values);

    for (size_t i = 0; i < count; i++)
        values[i] = dotxsi_text_value(texts[i]);
    add_given(file, draft, leaf, count)->values = values;
}

void dotxsi_give_values(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                        const dotxsi_value *values, size_t count)
{
    const dotxsi_value *copy = dotxsi_arena_copy(&file->arena, values, count * sizeof *values);
    add_given(file, draft, leaf, count)->values = copy;
}

dotxsi_given *dotxsi_find_given(const dotxsi_draft *draft, const char *leaf)
{
    for (dotxsi_given *given = draft->givens; given; given = given->next)
        if (*given->name == *leaf && strcmp(given->name, leaf) == 0)
            return given->count ? given : NULL;
    return NULL;
}

dotxsi_mark *dotxsi_add_mark(dotxsi_drafting *file, dotxsi_code code, const dotxsi_draft *draft,
                             const dotxsi_member *leaf)
{
    DOTXSI_PUSH(file->heap, file->marks, (dotxsi_mark){.code = code, .draft = draft, .leaf = leaf});
    return &file->marks.items[file->marks.count - 1];
}

static void gather_members(dotxsi_member_list *list, const dotxsi_member *members)
{
    for (; members && list->count < DOTXSI_COUNT_OF(list->items); members = members->next) {
        list->items[list->count++] = members;
        gather_members(list, members->first);
    }
}

dotxsi_member_list dotxsi_list_members(const dotxsi_member *members)
{
    dotxsi_member_list list;

    list.count = 0;
    gather_members(&list, members);
    return list;
}

static const dotxsi_member *member_named_among(const dotxsi_member *members, const char *name)
{
    const dotxsi_member *found = NULL;

    for (; members && !found; members = members->next)
        found = members->name && strcmp(members->name, name) == 0
                    ? members
                    : member_named_among(members->first, name);
    return found;
}

const dotxsi_member *dotxsi_member_named(const dotxsi_block *block, const char *name)
{
    return member_named_among(dotxsi_layout_of(block), name);
}

dotxsi_value dotxsi_choice_value(dotxsi_drafting *file, const dotxsi_choice *choice, size_t number)
{
    if (!choice->text)
        return dotxsi_number_value(choice->number);
    int stem = (int)strcspn(choice->text, "#");
    return dotxsi_text_value(choice->text[stem]
                                 ? dotxsi_draft_text(file, "%.*s%zu", stem, choice->text, number)
                                 : choice->text);
}

double dotxsi_six_decimals(double number)
{
    return floor(number * 1e6 + 0.5) / 1e6;
}
