/* A function's control-flow graph, and which construct each block belongs to. */
#ifndef CORE_SPIRV_FLOW_H
#define CORE_SPIRV_FLOW_H

#include "core/base/ancestry.h"
#include "core/spirv/reader.h"

typedef LIST(Block *) BlockList;

/* A branch that has been read, and the operands that await its values for the target's phis. */
typedef struct {
    Block *from;
    Node *exit; /* NULL for an edge that needs none */
    Node **values;
} Edge;

struct Block {
    Ancestry tree; /* the dominator tree; first, so that a node of it is also its block */
    const Ancestry *dominator;
    Scope scope;
    uint32_t next_number;       /* for the next block of which this is the immediate dominator */
    uint32_t start, terminator; /* in words */
    uint32_t phi_count;
    Block *merge, *continuing; /* as declared; only a loop's header has the latter */
    uint32_t loop_control;     /* SpvLoopControlMask bits */
    uint32_t literal_words;    /* of each case, if it ends with a switch; else 0 */

    BlockList successors;  /* each once; the true arm first, a switch's default last */
    uint32_t order;        /* in reverse postorder, from 1; 0 if the block cannot be reached */
    uint32_t predecessors; /* by forward edges */
    const Block *last_seen_from;
    /* The header whose construct ends or continues here, or of which this is a case. */
    const Block *claimed_by;
    const Block *case_of;
    Block *falls_to, *fallen_from;
    /* Where paths from this block's branch meet again, in order. */
    BlockList joins;

    /* The state of structure.c. */
    Label *label;     /* set while a branch to this block is an exit */
    LIST(Edge) edges; /* only counted, if the block has no phis */
    Node **awaited;   /* the values of this block's edge to the block whose phis are being read */
    Region *case_region;
    bool is_read;
};

/* Analyses the blocks that lie between two positions, and returns the first. */
Block *flow_analyse(Reader *reader, uint32_t start, uint32_t end);

Block *flow_block(Reader *reader, uint32_t index);

#endif
