/* Finding blocks by name. Where two have one name, the first is found. */
#ifndef DOTXSI_DOCUMENT_NAMES_H
#define DOTXSI_DOCUMENT_NAMES_H

#include "document/document.h"

/* Registers a named block whose template has a name space. Returns an earlier block of the same
 * name, or NULL. */
dotxsi_block *dotxsi_register_name(dotxsi_doc *doc, dotxsi_block *block);

/* The block with that template and name, or NULL. A template with local names is looked for
 * among the children of `from`, and then of each block around that. */
dotxsi_block *dotxsi_find_named(const dotxsi_doc *doc, dotxsi_template_id id, const char *name,
                                dotxsi_name_spelling spelling, const dotxsi_block *from);

/* What `name`, in `block`, refers to under a `refers` constraint; or NULL. */
dotxsi_block *dotxsi_find_target(const dotxsi_doc *doc, const dotxsi_block *block,
                                 const dotxsi_constraint *constraint, const char *name);

/* What a stored string among the block's own members, not those of its rows or branches, refers
 * to; or NULL. */
dotxsi_block *dotxsi_referred_block(const dotxsi_doc *doc, const dotxsi_block *block,
                                    const char *const *name);

/* What follows the model's name in a parameter path. */
#define DOTXSI_PATH_TO_TRANSFORM ".kine.local."
#define DOTXSI_PATH_TO_CLUSTER ".polymsh.cls."

/* The model of a parameter path such as "arm.kine.local.rotx", in `action` of a mixer, or NULL.
 * *parameter is set to what follows `infix`, here "rotx", or to NULL when the path lacks that.
 * `work` is where scratch memory comes from. */
dotxsi_block *dotxsi_find_action_target(const dotxsi_doc *doc, dotxsi_heap *work,
                                        const dotxsi_block *action, const char *path,
                                        const char *infix, const char **parameter);

#endif
