/* A tree that grows at its leaves and answers ancestor queries in logarithmic time, by Myers's
 * skew-binary jump pointers. A dominator tree is built with it in one walk in topological order:
 * each block is attached to the common ancestor of its forward predecessors. */
#ifndef CORE_BASE_ANCESTRY_H
#define CORE_BASE_ANCESTRY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Ancestry {
    const struct Ancestry *parent, *jump;
    uint32_t depth;
} Ancestry;

/* A NULL parent makes a root. */
void ancestry_attach(Ancestry *node, const Ancestry *parent);

/* The ancestor at `depth`, or the node itself if it is no deeper than that. */
const Ancestry *ancestry_at_depth(const Ancestry *node, uint32_t depth);

/* The nearest common ancestor of two nodes of one tree. If `first` is NULL, `second`. */
const Ancestry *ancestry_common(const Ancestry *first, const Ancestry *second);

static inline bool ancestry_contains(const Ancestry *ancestor, const Ancestry *node)
{
    return ancestor == node || ancestry_at_depth(node, ancestor->depth) == ancestor;
}

#endif
