/* Transforms and instances. */
#include "rules/rules.h"

#include <math.h>

void dotxsi_check_matrix(dotxsi_checker *checker, dotxsi_block *block)
{
    const double *m =
        dotxsi_column_of(dotxsi_templates[block->template_id].members, block->members).data;
    double volume = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                    m[2] * (m[4] * m[9] - m[5] * m[8]);
    double squares = 1;

    for (size_t row = 0; row < 4; row++) {
        const double *values = &m[4 * row];
        if (fabs(values[3] - (row == 3)) > 1e-4) {
            DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNUSUAL_MATRIX, block, &values[3],
                          "the last column of the matrix is not 0, 0, 0, 1; the translation "
                          "belongs in the last row");
            return;
        }
        squares *=
            row < 3 ? values[0] * values[0] + values[1] * values[1] + values[2] * values[2] : 1;
    }
    /* Against the lengths of the axes, so that a small scale is not mistaken for none. */
    if (volume * volume <= 1e-12 * squares && squares < HUGE_VAL)
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNUSUAL_MATRIX, block, m,
                      "the matrix is singular: it flattens its object, as a scale of zero does");
}

/* A model leads to its children, and through an instance to that instance's master. */
void dotxsi_check_instances(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    dotxsi_block *root = &reading->doc->root;
    dotxsi_edges edges = {0};

    /* The first instance checks them all. */
    if (dotxsi_name_map_add(&checker->facts, root, "instances", block))
        return;
    for (block = root->first_child; block; block = dotxsi_next_within(block, root)) {
        const dotxsi_si_instance_members *instance =
            dotxsi_fitted(block, DOTXSI_TEMPLATE_SI_INSTANCE);
        const dotxsi_block *master =
            instance ? dotxsi_referred_block(reading->doc, block, &instance->master) : NULL;
        if (master)
            DOTXSI_PUSH(reading->scratch, edges,
                        (dotxsi_edge){block->parent, master, block, &instance->master});
        else if (block->template_id == DOTXSI_TEMPLATE_SI_MODEL ||
                 block->template_id == DOTXSI_TEMPLATE_XSI_MESH)
            DOTXSI_PUSH(reading->scratch, edges, (dotxsi_edge){.from = block->parent, .to = block});
    }
    dotxsi_report_cycles(checker, &edges, DOTXSI_CODE_INSTANCE_CYCLE,
                         "contains this instance of it");
}
