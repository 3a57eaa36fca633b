/* Filled drafts as text, with the twists that their marks ask for. */
#ifndef DOTXSI_GENERATE_PRINT_H
#define DOTXSI_GENERATE_PRINT_H

#include "generate/draft.h"

/* Writes the header and all blocks, and sets the line of each mark. */
void dotxsi_print_file(dotxsi_drafting *file, const dotxsi_sink *sink);

/* The same into a text. */
void dotxsi_print_file_to(dotxsi_drafting *file, dotxsi_text *text);

/* Settles a draft and trades it for its text, which goes after its parent's other children. Then
 * nothing points to the draft, and its memory can be reused. Returns the number of bytes. */
size_t dotxsi_print_away(dotxsi_drafting *file, dotxsi_draft *draft);

/* Whether the block's values are written in the comma style. */
bool dotxsi_draft_has_commas(const dotxsi_drafting *file, const dotxsi_draft *draft);

#endif
