/* Instance names, and the references to them. */
#include "rules/rules.h"

enum {
    LONGEST_PORTABLE_NAME = 255,
    BLOCKS_SEARCHED_FOR_HINTS = 1 << 20
};

static void check_spelling_of_name(dotxsi_reading *reading, dotxsi_block *block)
{
    const char *hazard = NULL, *at = block->name;

    for (; *at; at++) {
        if ((unsigned char)*at < ' ' && *at != '\t') {
            DOTXSI_REPORT(reading, DOTXSI_CODE_INVALID_BYTE, block, NULL,
                          "the name '%.80s' holds a control byte; the file is probably damaged",
                          block->name);
            return;
        }
        if (!hazard && (*at == ' ' || *at == '\t' || *at == ',' || *at == ';'))
            hazard = at;
    }
    if (hazard)
        DOTXSI_REPORT(reading, DOTXSI_CODE_FRAGILE_NAME, block, NULL,
                      "some readers stop at the %s in the name '%.80s'",
                      *hazard == ','   ? "comma"
                      : *hazard == ';' ? "semicolon"
                                       : "space",
                      block->name);
    else if (at - block->name > LONGEST_PORTABLE_NAME)
        DOTXSI_REPORT(reading, DOTXSI_CODE_FRAGILE_NAME, block, NULL,
                      "the name has %td bytes, and some readers have room for %d", at - block->name,
                      LONGEST_PORTABLE_NAME);
}

void dotxsi_check_name(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const dotxsi_template *template = dotxsi_template_of(block);

    check_spelling_of_name(reading, block);
    if (template && !*block->name && template->name_code != DOTXSI_NO_CODE)
        DOTXSI_REPORT(reading, template->name_code, block, NULL, "this %s has no name",
                      block->type);
    if (!template || !*block->name || !template->name_space ||
        !dotxsi_applies(template->unique_condition, &(dotxsi_scope){.block = block}))
        return;
    dotxsi_block *earlier = dotxsi_register_name(reading->doc, block);
    if (!earlier)
        return;
    earlier->shadows = true;
    if (template->unique_code != DOTXSI_NO_CODE)
        DOTXSI_REPORT(reading, template->unique_code, block, NULL,
                      "the %s on line %zu is also called '%.80s'%s", earlier->type,
                      dotxsi_line_at(reading, earlier->offset, NULL), block->name,
                      earlier->named_elsewhere ? ", and is referred to by that name" : "");
}

static bool resolve_reference(dotxsi_reading *reading, const dotxsi_pending_reference *reference)
{
    const dotxsi_constraint *constraint = reference->constraint;
    const char *name = *reference->name;
    dotxsi_block *target = dotxsi_find_target(reading->doc, reference->block, constraint, name);

    if (!target)
        return false;
    if (constraint->spelling == DOTXSI_NAME_LOOSE && strcmp(target->name, name) != 0)
        DOTXSI_REPORT(reading, DOTXSI_CODE_REFERENCE_WITHOUT_PREFIX, reference->block,
                      reference->name, "'%s' should be the whole name '%.80s'",
                      reference->leaf->name, target->name);
    /* Where the duplicate is an error, that says it all. */
    else if (target->shadows && !target->named_elsewhere &&
             dotxsi_templates[target->template_id].unique_code != DOTXSI_CODE_CONFLICTING_NAME)
        DOTXSI_REPORT(reading, DOTXSI_CODE_AMBIGUOUS_REFERENCE, reference->block, reference->name,
                      "more than one %s is called '%.80s', so readers may take the wrong one",
                      target->type, target->name);
    target->named_elsewhere = true;
    return true;
}

void dotxsi_check_reference(dotxsi_checker *checker, const dotxsi_pending_reference *reference)
{
    if (resolve_reference(checker->reading, reference))
        return;
    DOTXSI_PUSH(checker->reading->scratch, checker->references, *reference);
    /* Finding the reference's place will walk the block's arrays. */
    checker->holds++;
}

/* A name that differs from the reference only by its prefix or by letter case; or NULL. */
static const char *likely_target(dotxsi_reading *reading, const dotxsi_pending_reference *reference,
                                 size_t *budget)
{
    const char *name = *reference->name;

    for (const dotxsi_block *block = reading->doc->root.first_child; block && *budget;
         block = dotxsi_block_following(block), --*budget)
        if (*block->name &&
            dotxsi_template_listed(&reference->constraint->targets, block->template_id) &&
            strcmp(block->name, name) != 0 &&
            (dotxsi_equal_ignoring_case(block->name, name) ||
             dotxsi_equal_ignoring_case(dotxsi_block_bare_name(block), name)))
            return reference->constraint->spelling == DOTXSI_NAME_BARE
                       ? dotxsi_block_bare_name(block)
                       : block->name;
    return NULL;
}

static void report_undefined(dotxsi_reading *reading, const dotxsi_pending_reference *reference,
                             const char *likely)
{
    dotxsi_fault fault = {
        .code = reference->constraint->code, .block = reference->block, .value = reference->name};
    dotxsi_token token;
    dotxsi_edit edit;

    /* The name that was meant is a better repair than dropping the block. */
    if (likely && !strchr(likely, '\\') &&
        dotxsi_locate(reading, fault.block, fault.value, &token)) {
        edit = (dotxsi_edit){dotxsi_offset_of(reading, token.text),
                             (size_t)(token.text_end - token.text), likely};
        fault = dotxsi_mended_by(fault, &edit);
        fault.mendable = DOTXSI_MENDABLE_LOSSY;
    }
    dotxsi_report(reading, &fault, "'%s' names '%.80s', but there is no %s of that name%s",
                  reference->leaf->name, *reference->name,
                  dotxsi_list_templates(reading, &reference->constraint->targets),
                  likely ? dotxsi_phrase(reading, "; did you mean '%.80s'?", likely) : "");
}

void dotxsi_check_pending_references(dotxsi_checker *checker)
{
    dotxsi_reading *reading = checker->reading;
    size_t budget = BLOCKS_SEARCHED_FOR_HINTS;

    for (size_t i = 0; i < checker->references.count; i++) {
        const dotxsi_pending_reference *reference = &checker->references.items[i];
        const dotxsi_constraint *constraint = reference->constraint;
        if (resolve_reference(reading, reference) || reading->doc->fragment || reading->cut ||
            (constraint->provided != DOTXSI_UNKNOWN_TEMPLATE &&
             !checker->seen[constraint->provided]))
            continue;
        dotxsi_arena mark = reading->work;
        report_undefined(reading, reference, likely_target(reading, reference, &budget));
        dotxsi_arena_rewind(&reading->work, &mark);
    }
}
