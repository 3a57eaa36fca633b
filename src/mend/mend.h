/* Repairs for the faults that rules find. Those that the reader finds come with their own.
 *
 * One function both says whether a fault can be mended and makes the edits, so that `validate`
 * never promises what `fix` does not do. */
#ifndef DOTXSI_MEND_MEND_H
#define DOTXSI_MEND_MEND_H

#include "document/mesh_parts.h"
#include "read/report.h"

typedef struct dotxsi_mender {
    dotxsi_reading *reading;
    /* NULL when the question is only whether. Edits are asked for once the whole document has
     * been loaded, and may be added in any order. */
    dotxsi_edits *edits;
    const char *summary; /* what the edits do */
    dotxsi_arena work;
} dotxsi_mender;

typedef dotxsi_mendable dotxsi_repairer(dotxsi_mender *mender, const dotxsi_fault *fault);

dotxsi_repairer dotxsi_mend;

/* For dotxsi_reading.judge. */
dotxsi_mendable dotxsi_judge_mendable(dotxsi_reading *reading, const dotxsi_fault *fault);

/* A fault's `detail` for DOTXSI_CODE_WEIGHT_SUM. */
typedef struct dotxsi_weight_totals {
    DOTXSI_VECTOR(dotxsi_block *) envelopes;
    double *weights; /* for each vertex */
} dotxsi_weight_totals;

/* In per cent. Softimage's own totals are within 0.003, and two decimals stay within this. */
#define DOTXSI_WEIGHT_TOLERANCE 0.1

/* A fault's `number` for DOTXSI_CODE_NORMALS_DISAGREE. */
enum {
    DOTXSI_NORMALS_BACKWARD,
    DOTXSI_NORMALS_Z_UP,
    DOTXSI_NORMALS_Y_UP
};

dotxsi_repairer dotxsi_mend_key_sizes, dotxsi_mend_key_order, dotxsi_mend_stray_rows,
    dotxsi_mend_material_list, dotxsi_mend_corner_count, dotxsi_mend_dangling,
    dotxsi_mend_early_end, dotxsi_mend_weights, dotxsi_mend_normals;

/* Where a value and its separators are in the text. */
typedef struct dotxsi_span {
    uint32_t start, end, separator_end;
} dotxsi_span;

/* The values of a block that was not patched, in file order, on the mender's arena. */
const dotxsi_span *dotxsi_spans_of(dotxsi_mender *mender, const dotxsi_block *block, size_t *count);

/* Adds an edit, unless the text is already so. `text` must outlive the reading. */
void dotxsi_replace(dotxsi_mender *mender, size_t from, size_t to, const char *text);

void dotxsi_replace_integer(dotxsi_mender *mender, dotxsi_span span, size_t value);
void dotxsi_replace_real(dotxsi_mender *mender, dotxsi_span span, double value);

/* `reason` follows the block's name in the summary. */
dotxsi_mendable dotxsi_drop_block(dotxsi_mender *mender, const dotxsi_block *block,
                                  const char *reason);

/* Leaves only the given rows, in that order, of the table that ends a block, and sets its count. */
void dotxsi_keep_rows(dotxsi_mender *mender, const dotxsi_block *block, const uint32_t *rows,
                      size_t count);

#endif
