/* A block of any template, in the smallest context that makes it valid. */
#ifndef DOTXSI_GENERATE_SPECIMEN_H
#define DOTXSI_GENERATE_SPECIMEN_H

#include "generate/draft.h"

/* Appends a block with a name that suits it. Settling adds what else it needs. */
dotxsi_draft *dotxsi_add_specimen(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id);

/* The same, for a block that is there only for another's sake and so is minimal. */
dotxsi_draft *dotxsi_add_prop(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id);

/* The first child with the template, which is added as a prop if there is none. */
dotxsi_draft *dotxsi_ensure_child(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id);

/* Whether the file can have the template somewhere without a diagnostic. */
bool dotxsi_can_stand(const dotxsi_drafting *file, unsigned id);

/* The first clause that is usual and has such a parent, or NULL. */
const dotxsi_placement *dotxsi_usual_placement(const dotxsi_drafting *file, unsigned id);

/* A new block of the template, in its usual place; or the file's only one, if it can have only
 * one. DOTXSI_TOP and DOTXSI_ANYWHERE give the top. */
dotxsi_draft *dotxsi_make_home(dotxsi_drafting *file, unsigned id);

/* A new frame or model, whichever the version has. */
dotxsi_draft *dotxsi_make_node(dotxsi_drafting *file);

/* The name by which `draft` satisfies a rule of reference. Adds a target if it must. */
const char *dotxsi_name_a_target(dotxsi_drafting *file, dotxsi_draft *draft,
                                 const dotxsi_constraint *rule);

/* Gives a bare draft the children that it needs, and the values that the rules between blocks ask
 * for. What it has been given already stays. */
void dotxsi_furnish(dotxsi_drafting *file, dotxsi_draft *draft);

/* The part of furnishing that the grammar does not state. */
void dotxsi_follow_recipe(dotxsi_drafting *file, dotxsi_draft *draft);

/* Adds the version's kind of base pose to a node. */
dotxsi_draft *dotxsi_add_base_pose(dotxsi_drafting *file, dotxsi_draft *node);

/* The template of a mesh in the file's version. */
unsigned dotxsi_mesh_template(const dotxsi_drafting *file);

/* The kind of the first UV set of an SI_Shape in the file's version. */
const char *dotxsi_uv_kind(dotxsi_drafting *file);

#endif
