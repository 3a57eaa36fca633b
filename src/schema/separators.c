/* The semicolon style: each member ends with `;`, and the elements of an array are joined by `,`.
 * A tuple or a row is a structure, whose own members keep their `;`. */
#include "schema/schema.h"

#include "numbers/kernel.h"

dotxsi_punctuation dotxsi_leaf_punctuation(const dotxsi_member *leaf)
{
    unsigned char own = leaf->tuple ? DOTXSI_SEPARATOR_SEMICOLON : DOTXSI_SEPARATOR_NONE;
    unsigned char box = leaf->boxed ? DOTXSI_SEPARATOR_SEMICOLON : own;

    if (leaf->type == DOTXSI_TYPE_REFERENCE)
        return (dotxsi_punctuation){0};
    return (dotxsi_punctuation){
        .between_values = leaf->tuple ? own : DOTXSI_SEPARATOR_COMMA,
        .between_rows = dotxsi_end_of_row(own, false),
        .after = dotxsi_end_of_row(box, true),
    };
}

unsigned char dotxsi_end_of_row(unsigned char separator, bool last_row)
{
    unsigned longer = separator + (last_row ? 2U : 1U);
    return (unsigned char)(longer < DOTXSI_SEPARATOR_IRREGULAR ? longer
                                                               : DOTXSI_SEPARATOR_IRREGULAR);
}

bool dotxsi_separator_suits(const dotxsi_member *leaf, unsigned expected, unsigned found)
{
    return found == expected ||
           ((found | expected) < DOTXSI_SEPARATOR_IRREGULAR &&
            leaf->tolerated >> (expected * DOTXSI_SEPARATOR_IRREGULAR + found) & 1);
}

const char *dotxsi_separator_text(unsigned separator)
{
    static const char *const runs[] = {"", ",", ";", ";,", ";;", ";;,", ";;;", ";;;,", ";;;;"};
    return runs[separator];
}
