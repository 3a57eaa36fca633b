#include "document/document.h"

#include "base/text.h"
#include "document/expression.h"

void dotxsi_doc_free(dotxsi_doc *doc)
{
    if (doc)
        dotxsi_heap_release(&doc->heap);
}

dotxsi_verdict dotxsi_doc_verdict(const dotxsi_doc *doc)
{
    if (doc->unsupported)
        return DOTXSI_UNSUPPORTED;
    return doc->totals[DOTXSI_ERROR] ? DOTXSI_INVALID : DOTXSI_VALID;
}

int dotxsi_doc_format_version(const dotxsi_doc *doc)
{
    return doc->version ? doc->version->number : 0;
}

int dotxsi_doc_float_bits(const dotxsi_doc *doc)
{
    return doc->float_bits;
}

const dotxsi_comment *dotxsi_doc_comments(const dotxsi_doc *doc, size_t *count)
{
    *count = doc->comments.count;
    return doc->comments.items;
}

const char *dotxsi_severity_name(dotxsi_severity severity)
{
    return severity == DOTXSI_ERROR ? "error" : severity == DOTXSI_WARNING ? "warning" : "note";
}

size_t dotxsi_doc_diagnostic_count(const dotxsi_doc *doc)
{
    return doc->diagnostics.count;
}

const dotxsi_diagnostic *dotxsi_doc_diagnostic(const dotxsi_doc *doc, size_t index)
{
    return index < doc->diagnostics.count ? &doc->diagnostics.items[index] : NULL;
}

size_t dotxsi_doc_diagnostic_total(const dotxsi_doc *doc, dotxsi_severity severity)
{
    return (size_t)severity < DOTXSI_COUNT_OF(doc->totals) ? doc->totals[severity] : 0;
}

bool dotxsi_doc_truncated(const dotxsi_doc *doc)
{
    return doc->totals[DOTXSI_NOTE] + doc->totals[DOTXSI_WARNING] + doc->totals[DOTXSI_ERROR] >
           doc->diagnostics.count;
}

const dotxsi_block *dotxsi_doc_first_block(const dotxsi_doc *doc)
{
    return doc->root.first_child;
}

const dotxsi_block *dotxsi_block_parent(const dotxsi_block *block)
{
    return block->parent->parent ? block->parent : NULL;
}

const dotxsi_block *dotxsi_block_first_child(const dotxsi_block *block)
{
    return block->first_child;
}

const dotxsi_block *dotxsi_block_next_sibling(const dotxsi_block *block)
{
    return block->next;
}

dotxsi_block *dotxsi_next_within(const dotxsi_block *block, const dotxsi_block *top)
{
    if (block->first_child)
        return block->first_child;
    for (; block != top; block = block->parent)
        if (block->next)
            return block->next;
    return NULL;
}

const dotxsi_block *dotxsi_block_following(const dotxsi_block *block)
{
    return dotxsi_next_within(block, NULL);
}

const dotxsi_block *dotxsi_block_child(const dotxsi_block *block, dotxsi_template_id id)
{
    const dotxsi_block *child = block ? block->first_child : NULL;

    while (child && child->template_id != id)
        child = child->next;
    return child;
}

bool dotxsi_has_child_among(const dotxsi_block *block, const dotxsi_template_list *list)
{
    DOTXSI_EACH_CHILD (child, block)
        if (dotxsi_template_listed(list, child->template_id))
            return true;
    return false;
}

const char *dotxsi_block_type(const dotxsi_block *block)
{
    return block->type;
}

const char *dotxsi_block_name(const dotxsi_block *block)
{
    return block->name;
}

const char *dotxsi_block_bare_name(const dotxsi_block *block)
{
    const dotxsi_template *template = dotxsi_template_of(block);

    for (size_t i = 0; template && template->prefixes[i]; i++) {
        const char *rest = dotxsi_after_prefix(block->name, template->prefixes[i]);
        if (rest)
            return rest;
    }
    return block->name;
}

size_t dotxsi_block_offset(const dotxsi_block *block)
{
    return block->offset;
}

size_t dotxsi_block_end(const dotxsi_block *block)
{
    return block->end;
}

bool dotxsi_block_is_sound(const dotxsi_block *block)
{
    return !block->raw && !block->faulty;
}

bool dotxsi_block_is_raw(const dotxsi_block *block)
{
    return block->raw;
}

unsigned dotxsi_block_separator_styles(const dotxsi_block *block)
{
    return block->styles;
}

dotxsi_template_id dotxsi_block_template(const dotxsi_block *block)
{
    return block ? (dotxsi_template_id)block->template_id : DOTXSI_UNKNOWN_TEMPLATE;
}

const void *dotxsi_block_members(const dotxsi_block *block, dotxsi_template_id id)
{
    return block && !block->faulty ? dotxsi_fitted(block, id) : NULL;
}

const dotxsi_placement *dotxsi_find_placement(const dotxsi_template *child, unsigned parent_id,
                                              const dotxsi_block *block)
{
    for (size_t i = 0; i < child->placement_count; i++) {
        const dotxsi_placement *placement = &child->placements[i];
        if ((placement->parent == parent_id || placement->parent == DOTXSI_ANYWHERE) &&
            (!block || dotxsi_applies(placement->condition, &(dotxsi_scope){.block = block})))
            return placement;
    }
    return NULL;
}

bool dotxsi_is_base_pose(const dotxsi_block *block)
{
    const dotxsi_template *template = dotxsi_template_of(block);
    const dotxsi_placement *placement =
        template ? dotxsi_find_placement(template, block->parent->template_id, block) : NULL;

    return placement &&
           placement->role == dotxsi_templates[DOTXSI_TEMPLATE_XSI_BASE_POSE].placements->role;
}
