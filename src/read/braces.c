/* Balances braces by a shortest path through the file.
 *
 * A state is one way to have read the braces so far. Of the states that have made the same net
 * number of insertions, and so are at the same depth, only the cheapest goes on. */
#include "read/structure.h"

enum {
    SPARE_CHANGES = 2,    /* beyond those that the count of braces demands, in each direction */
    MOST_STEPS = 4 << 20, /* braces times states */
    COST_OF_INDENTATION = 1,
    COST_OF_LATE_PART = 2, /* a node's own parts usually come before the nodes below it */
    COST_OF_ODD_PARENT = 4,
    COST_OF_SECOND = 16 /* a second child where one is the rule */
};

#define COST_OF_CHANGE ((uint64_t)1 << 26)
#define COST_OF_MISPLACEMENT (COST_OF_CHANGE * 3)
#define UNREACHED UINT64_MAX

/* What a block's children so far say about the next. */
typedef struct siblings_seen {
    uint64_t roles; /* role 0 stands for a child of the parent's own template */
    uint32_t indent;
} siblings_seen;

/* The blocks that are open and the changes made, as lists that states share. */
typedef struct brace_link {
    const struct brace_link *earlier;
    uint64_t roles; /* taken among an open block and its siblings */
    uint32_t brace;
    bool deleted;
} brace_link;

typedef struct brace_state {
    uint64_t cost;
    const brace_link *open, *changes;
    siblings_seen seen;
} brace_state;

typedef struct brace_search {
    dotxsi_arena links;
    const dotxsi_brace *braces;
    brace_state *states; /* by net insertions, from the lowest */
    size_t width;
} brace_search;

static const brace_link *add_link(brace_search *search, brace_link link)
{
    return dotxsi_arena_copy(&search->links, &link, sizeof link);
}

static void add_change(brace_search *search, brace_state *state, size_t index, bool deleted)
{
    state->cost += COST_OF_CHANGE;
    state->changes = add_link(search, (brace_link){state->changes, 0, (uint32_t)index, deleted});
}

static void close_block(const brace_search *search, brace_state *state)
{
    state->seen = (siblings_seen){state->open->roles, search->braces[state->open->brace].indent};
    state->open = state->open->earlier;
}

static bool both_indented(const dotxsi_brace *left, const dotxsi_brace *right)
{
    return left->indent != DOTXSI_NO_INDENT && right->indent != DOTXSI_NO_INDENT;
}

/* Whether a brace is indented as if the block that `opening` started were still open. */
static bool looks_inside(const dotxsi_brace *brace, const dotxsi_brace *opening)
{
    return both_indented(brace, opening) && brace->indent &&
           brace->indent + brace->closes > opening->indent;
}

/* Also adds the role that the block takes. */
static uint64_t cost_of_opening(const dotxsi_brace *brace, const dotxsi_brace *parent,
                                siblings_seen *seen)
{
    unsigned parent_id = parent->template_id;
    bool outdented = both_indented(brace, parent) && parent->indent &&
                     brace->indent <= parent->indent && brace->indent != seen->indent;
    uint64_t cost = outdented ? COST_OF_INDENTATION : 0;

    if (brace->template_id == DOTXSI_UNKNOWN_TEMPLATE || parent_id == DOTXSI_UNKNOWN_TEMPLATE)
        return cost;
    const dotxsi_placement *placement =
        dotxsi_find_placement(&dotxsi_templates[brace->template_id], parent_id, NULL);
    if (!placement)
        return cost + COST_OF_MISPLACEMENT;
    /* A role that depends on the block's name or on the version cannot be told from here. */
    if (placement->role && !placement->condition) {
        uint64_t role = (uint64_t)2 << placement->role % 63;
        cost += seen->roles & role ? COST_OF_SECOND : 0;
        cost += seen->roles & 1 ? COST_OF_LATE_PART : 0;
        seen->roles |= role;
    }
    seen->roles |= brace->template_id == parent_id;
    return cost + (placement->unusual ? COST_OF_ODD_PARENT : 0);
}

/* On a tie the later change wins, so that a block keeps all that it can hold. */
static void insert_before(brace_search *search, size_t index)
{
    for (size_t i = 0; i + 1 < search->width; i++) {
        brace_state state = search->states[i];
        if (state.cost == UNREACHED || !state.open)
            continue;
        state.cost += looks_inside(&search->braces[index], &search->braces[state.open->brace]);
        if (state.cost + COST_OF_CHANGE > search->states[i + 1].cost)
            continue;
        add_change(search, &state, index, false);
        close_block(search, &state);
        search->states[i + 1] = state;
    }
}

static void pass_opening(brace_search *search, size_t index)
{
    static const dotxsi_brace top = {.indent = DOTXSI_NO_INDENT, .template_id = DOTXSI_TOP};

    for (brace_state *state = search->states; state < search->states + search->width; state++) {
        if (state->cost == UNREACHED)
            continue;
        state->cost +=
            cost_of_opening(&search->braces[index],
                            state->open ? &search->braces[state->open->brace] : &top, &state->seen);
        state->open =
            add_link(search, (brace_link){state->open, state->seen.roles, (uint32_t)index, false});
        state->seen = (siblings_seen){0, DOTXSI_NO_INDENT};
    }
}

static void pass_closing(brace_search *search, size_t index)
{
    const dotxsi_brace *brace = &search->braces[index];

    for (size_t i = 0; i < search->width; i++) {
        brace_state *state = &search->states[i];

        if (state->cost != UNREACHED && state->open) {
            const dotxsi_brace *opening = &search->braces[state->open->brace];
            state->cost += (both_indented(brace, opening) && brace->indent != opening->indent) +
                           (brace->among_values ? COST_OF_CHANGE / 2 : 0);
            close_block(search, state);
        } else {
            state->cost = UNREACHED;
        }
        if (i + 1 < search->width && state[1].cost != UNREACHED &&
            state[1].cost + COST_OF_CHANGE <= state->cost) {
            *state = state[1];
            add_change(search, state, index, true);
        }
    }
}

/* Blocks that are still open at the end cost a change each, but the parser closes those itself. */
static brace_state cheapest_reading(brace_search *search, size_t count, ptrdiff_t lowest,
                                    ptrdiff_t excess)
{
    brace_state best = {.cost = UNREACHED};

    for (size_t i = 0; i < search->width; i++)
        search->states[i] = (brace_state){.cost = (ptrdiff_t)i == -lowest ? 0 : UNREACHED};
    for (size_t index = 0; index < count; index++) {
        insert_before(search, index);
        (search->braces[index].closes ? pass_closing : pass_opening)(search, index);
    }
    for (size_t i = 0; i < search->width; i++) {
        brace_state state = search->states[i];
        if (state.cost == UNREACHED)
            continue;
        state.cost += (uint64_t)(excess - lowest - (ptrdiff_t)i) * COST_OF_CHANGE;
        best = state.cost < best.cost ? state : best;
    }
    return best;
}

void dotxsi_balance_braces(dotxsi_reading *reading, const dotxsi_brace *braces, size_t count,
                           dotxsi_plan *plan)
{
    brace_search search = {.links.heap = reading->scratch, .braces = braces, .width = 1};
    ptrdiff_t excess = 0;

    for (size_t i = 0; i < count; i++)
        excess += braces[i].closes ? -1 : 1;
    ptrdiff_t lowest = (excess < 0 ? excess : 0) - SPARE_CHANGES;
    size_t width = (size_t)(excess < 0 ? -excess : excess) + 2 * (size_t)SPARE_CHANGES + 1;
    if (count > MOST_STEPS / width)
        return;
    search.states = dotxsi_arena_zeroed(&search.links, width, sizeof *search.states);
    brace_state unchanged =
        excess ? (brace_state){.cost = UNREACHED} : cheapest_reading(&search, count, 0, 0);
    search.width = width;
    brace_state best = cheapest_reading(&search, count, lowest, excess);
    /* Braces that balance are moved only if the indentation is for it too. Otherwise it is the
     * block that is out of place. */
    if (unchanged.cost != UNREACHED &&
        unchanged.cost % (COST_OF_CHANGE / 2) <= best.cost % (COST_OF_CHANGE / 2))
        best = unchanged;
    for (const brace_link *change = best.changes; change; change = change->earlier)
        DOTXSI_PUSH(reading->scratch, plan->flaws,
                    (dotxsi_flaw){change->deleted ? DOTXSI_SURPLUS_BRACE : DOTXSI_MISSING_CLOSE,
                                  braces[change->brace].offset});
    dotxsi_arena_rewind(&search.links, &(dotxsi_arena){.heap = reading->scratch});
}
