/* One case for each rule that the grammar states, and one misspelling for each member. */
#include "cases.h"

#include "generate/flaws.h"
#include "generate/mishaps.h"

static const struct {
    const char *topic, *name, *level;
} flaw_names[] = {
    [DOTXSI_FLAW_WRONG_TYPE] = {"types", "of wrong type", "layout"},
    [DOTXSI_FLAW_FRACTION] = {"types", "fraction", "layout"},
    [DOTXSI_FLAW_NON_FINITE] = {"types", "not finite", "layout"},
    [DOTXSI_FLAW_QUOTED] = {"types", "quoted", "layout"},
    [DOTXSI_FLAW_SPELLED_REAL] = {"types", "spelled as real", "layout"},
    [DOTXSI_FLAW_DECIMAL_COMMA] = {"types", "decimal comma", "layout"},
    [DOTXSI_FLAW_INNER_QUOTE] = {"types", "inner quote", "layout"},
    [DOTXSI_FLAW_SEPARATOR] = {"separators", "wrong separator", "layout"},
    [DOTXSI_FLAW_NEGATIVE_COUNT] = {"counts", "negative", "layout"},
    [DOTXSI_FLAW_MISCOUNT] = {"counts", "one too high", "layout"},
    [DOTXSI_FLAW_NO_COUNT] = {"counts", "missing", "layout"},
    [DOTXSI_FLAW_LAST_MISSING] = {"lengths", "last value missing", "layout"},
    [DOTXSI_FLAW_SURPLUS] = {"lengths", "surplus value", "layout"},
    [DOTXSI_FLAW_TOO_LOW] = {"ranges", "too low", "rules"},
    [DOTXSI_FLAW_TOO_HIGH] = {"ranges", "too high", "rules"},
    [DOTXSI_FLAW_ZEROS] = {"ranges", "all zeros", "rules"},
    [DOTXSI_FLAW_FALLING] = {"sequences", "falls", "rules"},
    [DOTXSI_FLAW_TWICE] = {"sequences", "repeats", "rules"},
    [DOTXSI_FLAW_UNKNOWN] = {"enums", "is no", "rules"},
    [DOTXSI_FLAW_ODD_CHOICE] = {"enums", "is", "rules"},
    [DOTXSI_FLAW_NO_PREFIX] = {"references", "without prefix", "rules"},
    [DOTXSI_FLAW_CHECK] = {"checks", "", "rules"},
    [DOTXSI_FLAW_NO_NAME] = {"names", "without name", "rules"},
    [DOTXSI_FLAW_NO_CHILD] = {"children", "without", "rules"},
    [DOTXSI_FLAW_SAME_NAME] = {"names", "same name twice", "rules"},
    [DOTXSI_FLAW_SAME_VALUE] = {"sequences", "same in two blocks", "rules"},
    [DOTXSI_FLAW_REPEATED] = {"children", "twice", "rules"},
    [DOTXSI_FLAW_TOO_EARLY] = {"versions", "too early", "rules"},
    [DOTXSI_FLAW_TOO_LATE] = {"versions", "too late", "rules"},
    [DOTXSI_FLAW_MISPLACED] = {"parents", "misplaced", "rules"},
    [DOTXSI_FLAW_INHERENT] = {"parents", "at top", "rules"},
};

enum {
    LONGEST_CHECK_NAME = 48
};

/* The first words of a check's message. */
static const char *check_name(dotxsi_drafting *file, const char *message)
{
    size_t length = strlen(message);

    if (length > LONGEST_CHECK_NAME)
        for (length = LONGEST_CHECK_NAME; message[length] != ' ';)
            length--;
    return dotxsi_draft_text(file, "check %.*s", (int)length, message);
}

/* What tells the flaw from others of its kind in the same member or template. */
static const char *detail_of_flaw(dotxsi_drafting *file, const dotxsi_planted_flaw *flaw)
{
    const dotxsi_constraint *rule = flaw->rule;

    if (flaw->choice)
        return choice_name(flaw->choice);
    if (flaw->need)
        return dotxsi_templates[flaw->need->children.ids[0]].name;
    if (flaw->kind == DOTXSI_FLAW_REPEATED)
        return flaw->placement->condition
                   ? file->marks.items->draft->block.name
                   : dotxsi_draft_text(file, "in %s", parent_name(flaw->placement));
    if (rule && flaw->kind == DOTXSI_FLAW_UNKNOWN)
        return rule->enumeration ? rule->enumeration->name
                                 : dotxsi_templates[rule->targets.ids[0]].name;
    if (flaw->kind == DOTXSI_FLAW_TOO_EARLY || flaw->kind == DOTXSI_FLAW_TOO_LATE ||
        (rule && rule->condition))
        return dotxsi_draft_text(file, "in %s", file->version->name);
    return "";
}

static const char *describe_flaw(dotxsi_drafting *file, const dotxsi_planted_flaw *flaw)
{
    if (flaw->kind == DOTXSI_FLAW_CHECK)
        return check_name(file, flaw->member->name);
    const char *detail = detail_of_flaw(file, flaw);
    return dotxsi_draft_text(file, "%s %s %s%s%s", flaw->tag ? choice_name(flaw->tag) : "",
                             flaw->member ? flaw->member->name : "", flaw_names[flaw->kind].name,
                             *detail ? " " : "", detail);
}

/* For a fault of version, the nearest wrong one. */
static const dotxsi_format_version *version_for_flaw(const dotxsi_planted_flaw *flaw, size_t index)
{
    return flaw->kind == DOTXSI_FLAW_TOO_LATE ? &dotxsi_versions[index]
           : flaw->kind == DOTXSI_FLAW_TOO_EARLY
               ? &dotxsi_versions[DOTXSI_VERSION_COUNT - 1 - index]
               : version_by_preference(index);
}

static bool add_flawed_case(corpus *cases, const dotxsi_planted_flaw *flaw)
{
    dotxsi_drafting *file = &cases->file;
    const char *topic = flaw_names[flaw->kind].topic, *level = flaw_names[flaw->kind].level;

    if (flaw->rule && flaw->rule->kind == DOTXSI_CONSTRAINT_REFERS)
        topic = "references";
    if (flaw->rule && flaw->rule->kind == DOTXSI_CONSTRAINT_BELOW)
        topic = "indices";
    if (flaw->kind == DOTXSI_FLAW_UNKNOWN && flaw->member->governs)
        level = "layout";
    if (flaw->code == DOTXSI_CODE_CHILD_COUNT_MISMATCH) {
        topic = "children";
        level = "rules";
    }
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++) {
        if (dotxsi_draft_flaw(file, version_for_flaw(flaw, i), flaw->id, flaw, false)) {
            add_case(cases, topic, flaw->id, describe_flaw(file, flaw), level);
            return true;
        }
    }
    return false;
}

static bool is_misspelling(const dotxsi_planted_flaw *flaw)
{
    return flaw->kind <= DOTXSI_FLAW_NO_COUNT && flaw->kind != DOTXSI_FLAW_MISCOUNT;
}

/* A member's flaws stand together. They take turns, so that each kind meets many members. */
static void add_one_misspelling(corpus *cases, const dotxsi_planted_flaw *flaws, size_t count,
                                size_t turn)
{
    size_t kinds = 0;

    while (kinds < count && flaws[kinds].kind <= DOTXSI_FLAW_NO_COUNT &&
           flaws[kinds].member == flaws->member && flaws[kinds].tag == flaws->tag)
        kinds++;
    for (size_t i = 0; i < kinds; i++) {
        const dotxsi_planted_flaw *flaw = &flaws[(turn + i) % kinds];
        if (is_misspelling(flaw) && add_flawed_case(cases, flaw))
            return;
    }
}

/* Of the parents that take a block once, in one role, the first stands for the rule. */
static bool has_same_role(const dotxsi_planted_flaw *flaw, const dotxsi_planted_flaw *other)
{
    return flaw->kind == DOTXSI_FLAW_REPEATED && other && other->kind == flaw->kind &&
           other->placement->role == flaw->placement->role;
}

/* Those that are of one value, and so have a known line. */
static void add_mishap_cases(corpus *cases, unsigned id)
{
    dotxsi_drafting *file = &cases->file;
    const dotxsi_mishap *mishap;

    for (size_t i = 0; (mishap = dotxsi_mishap_at(i)); i++) {
        for (size_t j = 0; mishap->id == id && mishap->leaf && version_by_preference(j); j++) {
            if (dotxsi_draft_mishap(file, version_by_preference(j), id, mishap)) {
                add_case(cases,
                         mishap->code == DOTXSI_CODE_INDEX_OUT_OF_RANGE ? "indices" : "checks", id,
                         dotxsi_draft_text(file, "%s %s", mishap->leaf,
                                           dotxsi_codes[mishap->code].rule.code),
                         "rules");
                break;
            }
        }
    }
}

void add_flawed_cases(corpus *cases, unsigned id)
{
    dotxsi_flaw_list flaws = {0};
    size_t turn = id;
    const dotxsi_planted_flaw *latest = NULL;

    dotxsi_list_flaws(&cases->heap, &flaws, id);
    for (size_t i = 0; i < flaws.count; i++) {
        const dotxsi_planted_flaw *flaw = &flaws.items[i];
        if (flaw->kind == DOTXSI_FLAW_WRONG_TYPE)
            add_one_misspelling(cases, flaw, flaws.count - i, turn++);
        if (!is_misspelling(flaw) && !has_same_role(flaw, latest) && add_flawed_case(cases, flaw))
            latest = flaw;
    }
    dotxsi_heap_free(&cases->heap, flaws.items);
    add_mishap_cases(cases, id);
}
