#include "document/names.h"

#include "base/text.h"
#include "document/expression.h"

/* The addresses of these keep the spellings of a global name apart. */
static const char bare_names, last_parts;

/* Each path of an action is looked up with its model's name in front, so that must be short. */
enum {
    LONGEST_QUALIFIER = 1024
};

dotxsi_block *dotxsi_register_name(dotxsi_doc *doc, dotxsi_block *block)
{
    const dotxsi_template *template = dotxsi_template_of(block);
    dotxsi_name_map *map = &doc->names[template->name_space];

    if (template->prefixes[0] && !template->local) {
        const char *bare = dotxsi_block_bare_name(block);
        const char *dot = strrchr(bare, '.');
        dotxsi_name_map_add(map, &bare_names, bare, block);
        if (dot)
            dotxsi_name_map_add(map, &last_parts, dot + 1, block);
    }
    return (dotxsi_block *)dotxsi_name_map_add(map, template->local ? block->parent : NULL,
                                               block->name, block);
}

dotxsi_block *dotxsi_find_named(const dotxsi_doc *doc, dotxsi_template_id id, const char *name,
                                dotxsi_name_spelling spelling, const dotxsi_block *from)
{
    const dotxsi_template *template = &dotxsi_templates[id];
    const dotxsi_name_map *map = &doc->names[template->name_space];
    const void *found = NULL;

    if (template->local) {
        for (; from && !found; from = from->parent)
            found = dotxsi_name_map_find(map, from, name);
        return (dotxsi_block *)found;
    }
    if (spelling == DOTXSI_NAME_BARE)
        found = dotxsi_name_map_find(map, &bare_names, name);
    if (!found)
        found = dotxsi_name_map_find(map, NULL, name);
    if (!found && spelling != DOTXSI_NAME_WHOLE)
        found = dotxsi_name_map_find(map, spelling == DOTXSI_NAME_BARE ? &last_parts : &bare_names,
                                     name);
    return (dotxsi_block *)found;
}

dotxsi_block *dotxsi_find_target(const dotxsi_doc *doc, const dotxsi_block *block,
                                 const dotxsi_constraint *constraint, const char *name)
{
    dotxsi_block *target = NULL;

    for (size_t i = 0; i < constraint->targets.count && !target; i++)
        target =
            dotxsi_find_named(doc, constraint->targets.ids[i], name, constraint->spelling, block);
    return target;
}

dotxsi_block *dotxsi_referred_block(const dotxsi_doc *doc, const dotxsi_block *block,
                                    const char *const *name)
{
    const dotxsi_scope scope = {.block = block, .base = block->members};

    for (const dotxsi_member *leaf = dotxsi_templates[block->template_id].members; leaf;
         leaf = leaf->next) {
        if (leaf->form != DOTXSI_FORM_LEAF || leaf->storage != DOTXSI_STORE_TEXT)
            continue;
        dotxsi_column names = dotxsi_column_of(leaf, block->members);
        if ((uintptr_t)name - (uintptr_t)names.data >= names.count * sizeof *name)
            continue;
        for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
            if (rule->kind == DOTXSI_CONSTRAINT_REFERS && dotxsi_applies(rule->condition, &scope))
                return dotxsi_find_target(doc, block, rule, *name);
    }
    return NULL;
}

dotxsi_block *dotxsi_find_action_target(const dotxsi_doc *doc, dotxsi_heap *work,
                                        const dotxsi_block *action, const char *path,
                                        const char *infix, const char **parameter)
{
    const char *end = strstr(path, infix);
    const dotxsi_block *owner = action;
    dotxsi_text name = {.heap = work};

    *parameter = end ? end + strlen(infix) : NULL;
    if (!end)
        return NULL;
    for (int level = 0; level < 2 && owner->parent; level++)
        owner = owner->parent;
    /* The path is relative to the mixer's model, whose name may qualify those below it. */
    const char *bare = dotxsi_block_bare_name(owner);
    dotxsi_text_add_string(&name, memchr(bare, '\0', LONGEST_QUALIFIER + 1) ? bare : "");
    dotxsi_text_add_string(&name, ".");
    size_t qualifier = name.count;
    dotxsi_text_add(&name, path, (size_t)(end - path));
    dotxsi_block *model = NULL;
    for (size_t skip = 0; !model && skip <= qualifier; skip += qualifier)
        model = dotxsi_find_named(doc, DOTXSI_TEMPLATE_SI_MODEL, name.items + skip,
                                  DOTXSI_NAME_BARE, NULL);
    dotxsi_heap_free(work, name.items);
    return model;
}
