/* What the two files of locals_coalesce share. A web is a variable, or a value that would need a
 * name, which some copy relates to another. Related webs are put in batches of at most 64, so that
 * a set of them is one word. */
#ifndef CORE_LOWER_LOCALS_WEBS_H
#define CORE_LOWER_LOCALS_WEBS_H

#include "core/lower/locals/locals.h"

#define BATCH_SIZE 64

typedef struct Web Web;

typedef struct {
    uint32_t count;
    uint32_t number;      /* in the order of their first events */
    uint32_t first, last; /* the events that name its webs */
    bool is_analysed;     /* only then are the conflicts complete */
    uint64_t carried;     /* the webs that are live at the start of some loop's body */
} Batch;

struct Web {
    Node *node;
    Web *family; /* towards the one that stands for all that are related; NULL in that one */
    uint32_t family_size;
    Batch *batch;
    uint64_t bit, conflicts;
    Web *merged; /* towards the one that stands for all that share a variable; NULL in that one */
    uint64_t members;
    const char *name;
    Node *variable;  /* the one that they share */
    Node *store;     /* of a value, into that */
    uint32_t writes; /* the position of the latest so far */
};

/* False only if neither a node nor any of its operands has a web. It does not branch on few. */
static inline bool touches_web(Web *const *webs, const Node *node)
{
    if (!node->count) {
        return webs[node->id] != NULL;
    }
    return (node->count > 3) | (webs[node->id] != NULL) | (webs[node->args[0]->id] != NULL) |
           (webs[node->args[node->count / 2]->id] != NULL) |
           (webs[node->args[node->count - 1]->id] != NULL);
}

/* Sets `conflicts` in each web: those that are live where it is written, but for the source of a
 * copy. `webs` is by node id. */
void webs_find_conflicts(Module *module, const Function *function, Web *const *webs,
                         uint32_t *positions, uint64_t *live);

#endif
