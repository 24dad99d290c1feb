#include "core/base/ancestry.h"

#include <stddef.h>

void ancestry_attach(Ancestry *node, const Ancestry *parent)
{
    if (!parent) {
        *node = (Ancestry){NULL, node, 0};
        return;
    }
    const Ancestry *jump = parent->jump;
    const bool equal_spans = parent->depth - jump->depth == jump->depth - jump->jump->depth;
    *node = (Ancestry){parent, equal_spans ? jump->jump : parent, parent->depth + 1};
}

const Ancestry *ancestry_at_depth(const Ancestry *node, uint32_t depth)
{
    while (node->depth > depth) {
        node = node->jump->depth >= depth ? node->jump : node->parent;
    }
    return node;
}

const Ancestry *ancestry_common(const Ancestry *first, const Ancestry *second)
{
    if (!first) {
        return second;
    }
    first = ancestry_at_depth(first, second->depth);
    second = ancestry_at_depth(second, first->depth);
    while (first != second) {
        const bool far = first->jump != second->jump;
        first = far ? first->jump : first->parent;
        second = far ? second->jump : second->parent;
    }
    return first;
}
