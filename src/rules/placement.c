/* The grammar's clauses on versions, parents and children. */
#include "rules/rules.h"

static const char *join_word(dotxsi_reading *reading, const char *list, const char *word, bool last)
{
    return dotxsi_phrase(reading, "%s%s%s", list, !*list ? "" : last ? " or " : ", ", word);
}

const char *dotxsi_list_templates(dotxsi_reading *reading, const dotxsi_template_list *list)
{
    const char *names = "";

    for (size_t i = 0; i < list->count; i++)
        names =
            join_word(reading, names, dotxsi_templates[list->ids[i]].name, i + 1 == list->count);
    return names;
}

static const char *usual_parents(dotxsi_reading *reading, const dotxsi_template *template)
{
    const char *parents[6], *list = "";
    size_t count = 0;

    for (size_t i = 0; i < template->placement_count && count < DOTXSI_COUNT_OF(parents); i++) {
        unsigned id = template->placements[i].parent;
        const char *name =
            id < DOTXSI_UNKNOWN_TEMPLATE ? dotxsi_templates[id].name : "the file itself";
        if (!template->placements[i].unusual && (!count || parents[count - 1] != name))
            parents[count++] = name;
    }
    for (size_t i = 0; i < count; i++)
        list = join_word(reading, list, parents[i], i + 1 == count);
    return list;
}

static void check_version(dotxsi_reading *reading, dotxsi_block *block,
                          const dotxsi_spelling *spelling)
{
    const dotxsi_template *template = &dotxsi_templates[block->template_id];
    dotxsi_version_range range = template->versions;
    int version = dotxsi_version_of(block);

    if (spelling->until)
        range.until = (short)spelling->until;
    if (!dotxsi_version_within(version, range))
        DOTXSI_REPORT(reading, DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION, block, NULL,
                      "%.80s %s version %s, but the header says %s", block->type,
                      version < range.since ? "came with" : "was last used in",
                      dotxsi_format_version_name(version < range.since ? range.since : range.until),
                      dotxsi_format_version_name(version));
    else if (template->warning != DOTXSI_NO_CODE)
        DOTXSI_REPORT(reading, template->warning, block, NULL, "%s: %s", block->type,
                      dotxsi_codes[template->warning].rule.summary);
}

static const dotxsi_block *first_in_role(const dotxsi_block *block, unsigned role)
{
    const dotxsi_block *first = block->parent->first_child;

    for (; first != block; first = first->next) {
        const dotxsi_template *template = dotxsi_template_of(first);
        const dotxsi_placement *placement =
            template ? dotxsi_find_placement(template, block->parent->template_id, first) : NULL;
        if (placement && placement->role == role)
            break;
    }
    return first;
}

static void report_second(dotxsi_reading *reading, dotxsi_block *block,
                          const dotxsi_placement *placement)
{
    /* The searches of a file that repeats this fault must not add up. */
    if (reading->diagnosis_budget < block->offset - block->parent->offset) {
        DOTXSI_REPORT(reading, placement->code, block, NULL,
                      "%s already has a block like this %.80s",
                      dotxsi_label(reading, block->parent), block->type);
        return;
    }
    const dotxsi_block *first = first_in_role(block, placement->role);
    dotxsi_spend_on_diagnosis(reading, first->offset - block->parent->offset);
    DOTXSI_REPORT(reading, placement->code, block, NULL,
                  "%s already has the %.80s on line %zu, and can have only one%s",
                  dotxsi_label(reading, block->parent), first->type,
                  dotxsi_line_at(reading, first->offset, NULL),
                  first->template_id == block->template_id ? "" : " of the two");
}

static void take_role(dotxsi_reading *reading, dotxsi_open_block *parent, dotxsi_block *block,
                      const dotxsi_placement *placement)
{
    uint64_t *roles = &parent->roles[placement->role / 64],
             bit = (uint64_t)1 << placement->role % 64;

    if (*roles & bit && placement->code == DOTXSI_CODE_MULTIPLE_ROOTS)
        DOTXSI_REPORT(reading, placement->code, block, NULL,
                      "%s is a second root, and games expect all frames under one",
                      dotxsi_label(reading, block));
    else if (*roles & bit)
        report_second(reading, block, placement);
    *roles |= bit;
}

void dotxsi_check_placement(dotxsi_checker *checker, dotxsi_block *block,
                            const dotxsi_spelling *spelling, const dotxsi_placement *placement)
{
    dotxsi_reading *reading = checker->reading;
    dotxsi_open_block *parent = &checker->open.items[checker->open.count - 1];
    const dotxsi_template *template = dotxsi_template_of(block);
    bool at_top = !block->parent->parent;

    parent->curves += block->template_id == DOTXSI_TEMPLATE_SI_FCURVE;
    parent->has_nameless_child |= !*block->type;
    if (!template)
        return;
    check_version(reading, block, spelling);
    if (at_top ? reading->doc->fragment : !dotxsi_template_of(block->parent))
        return;
    if (!placement || placement->unusual) {
        dotxsi_arena mark = reading->work;
        const char *parents = usual_parents(reading, template);
        DOTXSI_REPORT(reading,
                      placement ? DOTXSI_CODE_UNUSUAL_PARENT : DOTXSI_CODE_MISPLACED_TEMPLATE,
                      block, NULL, "%.80s %s %s%.80s%s%s", block->type,
                      placement ? "is not known to occur" : "cannot stand",
                      at_top ? "at the top level" : "in ", block->parent->type,
                      *parents ? "; its usual parent is " : "", parents);
        dotxsi_arena_rewind(&reading->work, &mark);
        return;
    }
    parent->counted += placement->counter != NULL;
    if (placement->role)
        take_role(reading, parent, block, placement);
}

static bool picks_child(const dotxsi_block *block, int64_t number)
{
    const dotxsi_mesh_material_list_members *list = dotxsi_as_mesh_material_list(block);

    for (size_t i = 0; list && i < list->face_materials.count; i++)
        if (list->face_materials.data[i] == number)
            return true;
    return false;
}

/* A child whose text is that of the one before it; or NULL. */
static const dotxsi_block *repeated_child(const dotxsi_reading *reading, const dotxsi_block *block)
{
    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_block *next = child->next;
        size_t length = child->end - child->offset;
        if (next && next->end - next->offset == length &&
            memcmp(reading->text + child->offset, reading->text + next->offset, length) == 0)
            return next;
    }
    return NULL;
}

static bool check_child_count(dotxsi_reading *reading, dotxsi_block *block, size_t present)
{
    const dotxsi_member *counter = dotxsi_templates[block->template_id].child_counter;
    int64_t *declared = (int64_t *)((char *)block->members + counter->offset);
    dotxsi_fault fault = {
        .code = DOTXSI_CODE_CHILD_COUNT_MISMATCH, .block = block, .value = declared};
    dotxsi_token token;
    dotxsi_edit edit;

    /* A count that was missing has only a stand-in so far. */
    if (block->patched)
        *declared = (int64_t)present;
    if ((size_t)*declared == present)
        return true;
    /* Equal materials side by side do occur, and an index that picks the last shows it meant. */
    const dotxsi_block *copy = (size_t)*declared + 1 == present && !picks_child(block, *declared)
                                   ? repeated_child(reading, block)
                                   : NULL;
    if (copy) {
        edit = dotxsi_deletion(reading, reading->text + copy->offset, reading->text + copy->end);
        fault = dotxsi_mended_by(fault, &edit);
        fault.mendable = DOTXSI_MENDABLE_LOSSY;
    }
    if (!copy && dotxsi_locate(reading, block, declared, &token)) {
        edit =
            (dotxsi_edit){dotxsi_offset_of(reading, token.start), (size_t)(token.end - token.start),
                          dotxsi_phrase(reading, "%zu", present)};
        fault = dotxsi_mended_by(fault, &edit);
    }
    dotxsi_report(reading, &fault, "the count '%s' is wrong: %lld declared, but %s holds %zu%s",
                  counter->name, (long long)*declared, dotxsi_label(reading, block), present,
                  copy ? dotxsi_phrase(reading, "; a block was probably pasted twice, at line %zu",
                                       dotxsi_line_at(reading, copy->offset, NULL))
                       : "");
    return false;
}

bool dotxsi_check_children(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_template *template = &dotxsi_templates[block->template_id];
    const dotxsi_open_block *open = &checker->open.items[checker->open.count - 1];

    /* A child that lost its template's name may be the one that is wanted. */
    if (open->has_nameless_child)
        return false;
    for (size_t i = 0; i < template->need_count; i++)
        if (!dotxsi_has_child_among(block, &template->needs[i].children))
            DOTXSI_REPORT(reading, template->needs[i].code, block, NULL, "%s has no %s",
                          dotxsi_label(reading, block),
                          dotxsi_list_templates(reading, &template->needs[i].children));
    return !template->child_counter || block->raw ||
           check_child_count(reading, block, open->counted);
}

static const char *likely_template(dotxsi_reading *reading, const char *type)
{
    if (reading->doc->diagnostics.count >= reading->doc->max_diagnostics)
        return "";
    for (size_t i = 0; i < DOTXSI_UNKNOWN_TEMPLATE; i++)
        if (dotxsi_equal_ignoring_case(type, dotxsi_templates[i].name) &&
            !dotxsi_templates[i].tagged)
            return dotxsi_phrase(reading, "; did you mean %s?", dotxsi_templates[i].name);
    return "";
}

void dotxsi_check_unknown(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_block *child = block->first_child;

    if (!*block->type)
        dotxsi_report(reading,
                      &(dotxsi_fault){.code = DOTXSI_CODE_MISSING_TEMPLATE_NAME,
                                      .block = block,
                                      .start = reading->text + block->offset,
                                      .length = 1},
                      "this '{' follows no template name");
    /* An unknown block around it already says that readers skip all this. */
    else if (block->parent->template_id != DOTXSI_UNKNOWN_TEMPLATE)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNKNOWN_TEMPLATE, block, NULL,
                      "the template %.80s is unknown, so readers will skip this block%s%.80s%s%s",
                      block->type, child ? " and the " : "", child ? child->type : "",
                      child ? " inside it" : "", likely_template(reading, block->type));
}
