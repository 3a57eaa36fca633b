/* The rules. What the grammar can state is checked from its tables (values.c, placement.c,
 * references.c). The other files hold the meaning that a layout cannot express.
 *
 * A rule is silent about whatever is unreadable or already at fault, so that faults do not cascade.
 * A real may be NaN, so a comparison is written to be true only for a fault. */
#ifndef DOTXSI_RULES_RULES_H
#define DOTXSI_RULES_RULES_H

#include "document/expression.h"
#include "document/face_normal.h"
#include "document/names.h"
#include "read/members.h"

typedef struct dotxsi_pending_reference {
    dotxsi_block *block;
    const dotxsi_member *leaf;
    const dotxsi_constraint *constraint;
    const char *const *name;
} dotxsi_pending_reference;

/* What is known about a block that is still open. */
typedef struct dotxsi_open_block {
    dotxsi_marks marks;
    size_t holds; /* the checker's, when the block opened */
    size_t counted, curves;
    bool has_exclusive_children, has_nameless_child;
    uint64_t roles[DOTXSI_ROLE_COUNT / 64 + 1];
} dotxsi_open_block;

typedef struct dotxsi_checker {
    dotxsi_reading *reading;
    DOTXSI_VECTOR(dotxsi_open_block) open; /* the root comes first */
    DOTXSI_VECTOR(dotxsi_pending_reference) references;
    DOTXSI_VECTOR(dotxsi_block *) waiting; /* for a rule that needs the whole file */
    size_t holds; /* how often the arrays read so far were found to be needed later */
    bool seen[DOTXSI_UNKNOWN_TEMPLATE + 1];
    bool left_handed;
    dotxsi_mesh_parts mesh;
    dotxsi_pools key_pools;
    dotxsi_name_map set;           /* for a rule's own use, while it runs */
    dotxsi_name_map facts;         /* what rules remember about blocks; the scope is the block */
    DOTXSI_VECTOR(uint64_t) words; /* for a rule's own use, while it runs */
} dotxsi_checker;

typedef void dotxsi_block_rule(dotxsi_checker *checker, dotxsi_block *block);

/* Reads and checks a text, as dotxsi_parse does, and tells `observer` (or nobody) each fault. */
dotxsi_status dotxsi_parse_observed(const void *data, size_t size, const dotxsi_options *options,
                                    const dotxsi_observer *observer, dotxsi_doc **doc);

/* From the grammar's tables. `counter_known` is false when the count of children is wrong. */
void dotxsi_check_values(dotxsi_checker *checker, dotxsi_block *block, bool counter_known);
void dotxsi_check_exclusive_values(dotxsi_checker *checker, dotxsi_block *parent);
void dotxsi_check_placement(dotxsi_checker *checker, dotxsi_block *block,
                            const dotxsi_spelling *spelling, const dotxsi_placement *placement);
bool dotxsi_check_children(dotxsi_checker *checker, dotxsi_block *block);
dotxsi_block_rule dotxsi_check_unknown, dotxsi_check_name;
void dotxsi_check_reference(dotxsi_checker *checker, const dotxsi_pending_reference *reference);
void dotxsi_check_pending_references(dotxsi_checker *checker);

/* When the members have been read. */
dotxsi_block_rule dotxsi_check_matrix, dotxsi_check_track, dotxsi_note_handedness;

/* When the children have been read. */
dotxsi_block_rule dotxsi_check_mesh, dotxsi_check_animation, dotxsi_check_curve,
    dotxsi_check_curves_apart, dotxsi_check_shape_animation, dotxsi_check_custom_set,
    dotxsi_check_ports;

/* When the file has been read. */
dotxsi_block_rule dotxsi_check_parameter_track, dotxsi_check_action, dotxsi_check_envelopes,
    dotxsi_check_cluster, dotxsi_check_chain, dotxsi_check_shader_graph, dotxsi_check_instances,
    dotxsi_check_user_data;

/* Parts of dotxsi_check_mesh, on the checker's `mesh`. */
void dotxsi_check_mesh_attributes(dotxsi_checker *checker);
void dotxsi_check_normals(dotxsi_checker *checker);
void dotxsi_check_shape_keys(dotxsi_checker *checker);

/* Counts one more place of a fault, and keeps the first. True for that one. */
static inline bool dotxsi_add_place(dotxsi_fault *fault, const void *value)
{
    if (fault->value) {
        fault->more++;
        return false;
    }
    fault->value = value;
    return true;
}

/* Whether any of `count` integers is negative or not below its bound; `bounds` repeats. */
bool dotxsi_any_outside(const int32_t *values, size_t count, const int32_t *bounds, size_t period);

/* Adds to the fault each of `count` integers, `stride` apart, that is not below `bound`. */
bool dotxsi_find_too_large(dotxsi_fault *fault, const int32_t *values, size_t count, size_t stride,
                           size_t bound);

/* The number of points of a mesh, a curve or a surface; SIZE_MAX when that is not known. */
size_t dotxsi_count_points(dotxsi_checker *checker, dotxsi_block *geometry);

/* The child of a model or a frame that has its points, or NULL. */
dotxsi_block *dotxsi_geometry_of(dotxsi_checker *checker, const dotxsi_block *node);

/* dotxsi_block_child, in constant time after the first call for a block. */
dotxsi_block *dotxsi_remembered_child(dotxsi_checker *checker, const dotxsi_block *block,
                                      dotxsi_template_id id);

/* "A", "A or B", "A, B or C". */
const char *dotxsi_list_templates(dotxsi_reading *reading, const dotxsi_template_list *list);

/* Which blocks lead to which, for finding cycles. */
typedef struct dotxsi_edge {
    const dotxsi_block *from, *to;
    dotxsi_block *owner; /* where to report it; NULL for an edge that cannot be at fault */
    const char *const *name;
} dotxsi_edge;

typedef DOTXSI_VECTOR(dotxsi_edge) dotxsi_edges;

/* Reports one edge of each cycle found, as "NAME `consequence`". Frees the edges. */
void dotxsi_report_cycles(dotxsi_checker *checker, dotxsi_edges *edges, dotxsi_code code,
                          const char *consequence);

#endif
