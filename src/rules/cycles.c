/* A depth-first search that keeps its own stack, since a file decides how deep it goes. */
#include "rules/rules.h"

typedef struct graph_node {
    size_t next_edge; /* the next to follow, counted from 1; 0 when none is left */
    size_t blamed;    /* the latest edge on the way here that can be at fault, from 1 */
    struct graph_node *caller;
    bool entered, left;
} graph_node;

static graph_node *node_for(dotxsi_checker *checker, dotxsi_arena *nodes, const dotxsi_block *block)
{
    graph_node *node = (graph_node *)dotxsi_name_map_find(&checker->set, block, "");

    if (!node) {
        node = dotxsi_arena_zeroed(nodes, 1, sizeof *node);
        dotxsi_name_map_add(&checker->set, block, "", node);
    }
    return node;
}

void dotxsi_report_cycles(dotxsi_checker *checker, dotxsi_edges *edges, dotxsi_code code,
                          const char *consequence)
{
    dotxsi_heap *heap = checker->reading->scratch;
    dotxsi_arena nodes = {.heap = heap};

    if (!edges->count)
        return;
    size_t *later_edge = dotxsi_arena_zeroed(&nodes, edges->count, sizeof *later_edge);
    dotxsi_name_map_reset(&checker->set, edges->count);
    for (size_t i = edges->count; i--;) {
        graph_node *from = node_for(checker, &nodes, edges->items[i].from);
        later_edge[i] = from->next_edge;
        from->next_edge = i + 1;
    }
    for (size_t start = 0; start < edges->count; start++) {
        for (graph_node *node = node_for(checker, &nodes, edges->items[start].from);
             node && !node->left;) {
            size_t number = node->next_edge;
            node->entered = true;
            if (!number) {
                node->left = true;
                node = node->caller;
                continue;
            }
            node->next_edge = later_edge[number - 1];
            graph_node *to = node_for(checker, &nodes, edges->items[number - 1].to);
            size_t blamed = edges->items[number - 1].owner ? number : node->blamed;
            if (!to->entered) {
                to->caller = node;
                to->blamed = blamed;
                node = to;
            } else if (!to->left) {
                const dotxsi_edge *edge = &edges->items[blamed - 1];
                DOTXSI_REPORT(checker->reading, code, edge->owner, edge->name, "'%.80s' %s",
                              *edge->name, consequence);
            }
        }
    }
    dotxsi_arena_rewind(&nodes, &(dotxsi_arena){.heap = heap});
    dotxsi_heap_free(heap, edges->items);
}
