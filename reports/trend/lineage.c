#include "reports/trend/lineage.h"

#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

typedef VECTOR(uint32_t) Commits;

/* What is worked out for each of the history's commits. */
typedef struct {
    bool listed, left_out;
    uint32_t piece;     /* leads to the commit that stands for all that are linked to this one */
    int64_t piece_date; /* of such a commit: the earliest recorded in its piece */
    size_t depth;       /* along first parents */
    size_t rank;        /* in `order` */
    size_t place;       /* in the trend, or NO_BASE */
    size_t seen, older; /* the number of the last search that met it, in each of its two parts */
} Node;

typedef struct {
    const KnownCommit *known;
    size_t count;
    Node *nodes;
    Commits order; /* parents first */
    size_t search;
} Graph;

/* Lists a commit after its ancestors, those by its first parent first. */
static void list_with_ancestors(Graph *graph, uint32_t tip)
{
    Commits stack = {0};
    VECTOR_PUSH(&stack, tip);
    graph->nodes[tip].listed = true;
    while (stack.count) {
        const uint32_t commit = stack.items[stack.count - 1];
        const KnownCommit *known = &graph->known[commit];
        size_t next = 0;
        while (next < known->parents.count && graph->nodes[known->parents.items[next]].listed) {
            next++;
        }
        if (next < known->parents.count) {
            graph->nodes[known->parents.items[next]].listed = true;
            VECTOR_PUSH(&stack, known->parents.items[next]);
            continue;
        }
        graph->nodes[commit].depth = next ? graph->nodes[known->parents.items[0]].depth + 1 : 0;
        graph->nodes[commit].rank = graph->order.count;
        VECTOR_PUSH(&graph->order, commit);
        stack.count--;
    }
    free(stack.items);
}

static void list_all(Graph *graph, const Commits *tips)
{
    graph->order.count = 0;
    for (size_t i = 0; i < graph->count; i++) {
        graph->nodes[i].listed = false;
    }
    for (size_t i = 0; i < tips->count; i++) {
        if (!graph->nodes[tips->items[i]].listed) {
            list_with_ancestors(graph, tips->items[i]);
        }
    }
}

static uint32_t piece_of(Graph *graph, uint32_t commit)
{
    Node *nodes = graph->nodes;
    while (nodes[commit].piece != commit) {
        commit = nodes[commit].piece = nodes[nodes[commit].piece].piece;
    }
    return commit;
}

/* Shallow clones may have left the graph in pieces. */
static void find_pieces(Graph *graph)
{
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].piece = i;
        graph->nodes[i].piece_date = INT64_MAX;
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        for (size_t p = 0; p < graph->known[i].parents.count; p++) {
            const uint32_t piece = piece_of(graph, graph->known[i].parents.items[p]);
            graph->nodes[piece_of(graph, i)].piece = piece;
        }
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        Node *piece = &graph->nodes[piece_of(graph, i)];
        if (graph->known[i].run != NO_RUN) {
            piece->piece_date = MIN(piece->piece_date, graph->known[i].commit_date);
        }
    }
}

static int tip_order(const void *first, const void *second, void *context)
{
    Graph *graph = context;
    const uint32_t a = *(const uint32_t *)first;
    const uint32_t b = *(const uint32_t *)second;
    const uint32_t piece_a = piece_of(graph, a);
    const uint32_t piece_b = piece_of(graph, b);
    int order = ORDER(graph->nodes[piece_a].piece_date, graph->nodes[piece_b].piece_date);
    order = order ? order : ORDER(piece_a, piece_b);
    order = order ? order : ORDER(graph->nodes[a].depth, graph->nodes[b].depth);
    order = order ? order : ORDER(graph->known[a].commit_date, graph->known[b].commit_date);
    return order ? order : strcmp(graph->known[a].hash, graph->known[b].hash);
}

/* Marks the ancestors of these commits as `older`, down to a rank. */
static void mark_older(Graph *graph, const Commits *commits, size_t lowest_rank)
{
    Commits stack = {0};
    for (size_t i = 0; i < commits->count; i++) {
        VECTOR_PUSH(&stack, commits->items[i]);
    }
    while (stack.count) {
        const KnownCommit *known = &graph->known[stack.items[--stack.count]];
        for (size_t p = 0; p < known->parents.count; p++) {
            Node *parent = &graph->nodes[known->parents.items[p]];
            if (parent->older != graph->search && parent->rank >= lowest_rank) {
                parent->older = graph->search;
                VECTOR_PUSH(&stack, known->parents.items[p]);
            }
        }
    }
    free(stack.items);
}

static bool is_older(const Graph *graph, uint32_t commit)
{
    return graph->nodes[commit].older == graph->search;
}

/* Lists the branches from their tips, the longest last. */
static void put_in_order(Graph *graph, uint32_t only_tip)
{
    Commits recorded = {0};
    Commits tips = {0};
    for (uint32_t i = 0; i < graph->count; i++) {
        if (only_tip == NO_COMMIT ? graph->known[i].run != NO_RUN : i == only_tip) {
            VECTOR_PUSH(&recorded, i);
        }
    }
    list_all(graph, &recorded);
    graph->search++;
    mark_older(graph, &recorded, 0);
    for (size_t i = 0; i < recorded.count; i++) {
        if (!is_older(graph, recorded.items[i])) {
            VECTOR_PUSH(&tips, recorded.items[i]);
        }
    }
    VECTOR_SORT(&tips, tip_order, graph);
    list_all(graph, &tips);
    free(recorded.items);
    free(tips.items);
}

static void keep_range(Graph *graph, CommitRange range)
{
    graph->search++;
    if (range.from != NO_COMMIT) {
        mark_older(graph, &(Commits){&range.from, 1, 1}, 0);
    }
    size_t kept = 0;
    for (size_t i = graph->order.count; i--;) {
        const uint32_t commit = graph->order.items[i];
        graph->nodes[commit].left_out = kept == range.last || is_older(graph, commit);
        kept += !graph->nodes[commit].left_out && graph->known[commit].run != NO_RUN;
    }
}

/* Walks back through unrecorded commits, and returns the lowest rank that it meets. */
static size_t walk_back(Graph *graph, uint32_t start, Commits *recorded, Commits *between)
{
    size_t lowest_rank = graph->nodes[start].rank;
    Commits stack = {0};
    VECTOR_PUSH(&stack, start);
    while (stack.count) {
        const uint32_t commit = stack.items[--stack.count];
        const KnownCommit *known = &graph->known[commit];
        Node *node = &graph->nodes[commit];
        if (node->seen == graph->search || node->left_out) {
            continue;
        }
        node->seen = graph->search;
        lowest_rank = MIN(lowest_rank, node->rank);
        if (node->place != NO_BASE) {
            VECTOR_PUSH(recorded, commit);
            continue;
        }
        VECTOR_PUSH(between, commit);
        for (size_t p = known->parents.count; p--;) {
            VECTOR_PUSH(&stack, known->parents.items[p]);
        }
    }
    free(stack.items);
    return lowest_rank;
}

/* Fills in the parents, and returns how many unrecorded commits are new since those. */
static size_t find_parents(Graph *graph, uint32_t commit, Ancestry *ancestry, bool *is_cut_off)
{
    Commits recorded = {0};
    Commits between = {0};
    graph->search++;
    const size_t lowest_rank = walk_back(graph, commit, &recorded, &between);
    mark_older(graph, &recorded, lowest_rank);
    for (size_t i = 0; i < recorded.count; i++) {
        if (!is_older(graph, recorded.items[i])) {
            VECTOR_PUSH(&ancestry->parents, graph->nodes[recorded.items[i]].place);
        }
    }
    size_t unrecorded = 0;
    for (size_t i = 1; i < between.count; i++) {
        const KnownCommit *known = &graph->known[between.items[i]];
        if (!is_older(graph, between.items[i])) {
            unrecorded++;
            *is_cut_off |= !known->parents.count && !known->commit_date;
        }
    }
    free(recorded.items);
    free(between.items);
    return unrecorded;
}

/* The last commit that both descend from, or NO_BASE. */
static size_t fork_of(const Lineage *lineage, size_t first, size_t second)
{
    enum { OF_FIRST = 1, OF_SECOND = 2 };
    const size_t count = MAX(first, second) + 1;
    uint8_t *sides = allocated(calloc(count, 1));
    sides[first] = OF_FIRST;
    sides[second] = OF_SECOND;
    size_t place = count - 1;
    for (; place != NO_BASE && sides[place] != (OF_FIRST | OF_SECOND); place--) {
        for (size_t p = 0; p < lineage->items[place].parents.count; p++) {
            sides[lineage->items[place].parents.items[p]] |= sides[place];
        }
    }
    free(sides);
    return place;
}

static void find_merged(const Lineage *lineage, Ancestry *ancestry)
{
    for (size_t p = 1; p < ancestry->parents.count; p++) {
        const size_t tip = ancestry->parents.items[p];
        const size_t fork = fork_of(lineage, ancestry->parents.items[0], tip);
        if (fork != NO_BASE) {
            VECTOR_PUSH(&ancestry->merged, (Branch){tip, fork});
        }
    }
}

static const char *keep_date(Trend *trend, int64_t seconds)
{
    char text[64] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){seconds}, &parts)) {
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    }
    VECTOR_PUSH(&trend->dates, allocated(strdup(text)));
    return trend->dates.items[trend->dates.count - 1];
}

/* Returns whether its base was chosen by date. */
static bool add_commit(Graph *graph, const History *history, uint32_t commit, Lineage *lineage,
                       Trend *trend)
{
    const KnownCommit *known = &graph->known[commit];
    const size_t place = lineage->count;
    Ancestry ancestry = {.run = &history->runs.items[known->run]};
    bool is_cut_off = false;
    const size_t unrecorded = find_parents(graph, commit, &ancestry, &is_cut_off);
    const bool by_date =
        place && is_cut_off && !ancestry.parents.count &&
        piece_of(graph, commit) != piece_of(graph, lineage->items[place - 1].run->commit);
    if (by_date) {
        VECTOR_PUSH(&ancestry.parents, place - 1);
    }
    find_merged(lineage, &ancestry);
    const size_t base = ancestry.parents.count ? ancestry.parents.items[0] : NO_BASE;
    VECTOR_PUSH(&trend->commits,
                (TrendCommit){known->hash, known->subject, keep_date(trend, known->commit_date),
                              base, is_cut_off || base == NO_BASE ? UNKNOWN_GAP : unrecorded,
                              true});
    VECTOR_PUSH(lineage, ancestry);
    graph->nodes[commit].place = place;
    return by_date;
}

Lineage lineage_of(const History *history, CommitRange range, Trend *trend)
{
    Graph graph = {.known = history->commits.items,
                   .count = history->commits.count,
                   .nodes = allocated(calloc(history->commits.count, sizeof(Node)))};
    for (size_t i = 0; i < graph.count; i++) {
        graph.nodes[i].place = NO_BASE;
    }
    find_pieces(&graph);
    put_in_order(&graph, range.to);
    keep_range(&graph, range);
    Lineage lineage = {0};
    VECTOR_RESERVE(&lineage, history->runs.count);
    size_t by_date = 0;
    for (size_t i = 0; i < graph.order.count; i++) {
        const uint32_t commit = graph.order.items[i];
        if (!graph.nodes[commit].left_out && graph.known[commit].run != NO_RUN) {
            by_date += add_commit(&graph, history, commit, &lineage, trend);
        }
    }
    for (size_t place = lineage.count - 1; place != NO_BASE;) {
        trend->commits.items[place].side = false;
        place = trend->commits.items[place].base;
    }
    if (by_date) {
        VECTOR_PUSH(&trend->notes,
                    text_printf("the history knows no recorded ancestor of %zu commit%s, as after "
                                "a shallow clone; there the order goes by date",
                                by_date, plural(by_date)));
    }
    free(graph.nodes);
    free(graph.order.items);
    return lineage;
}

void lineage_free(Lineage *lineage)
{
    for (size_t i = 0; i < lineage->count; i++) {
        free(lineage->items[i].parents.items);
        free(lineage->items[i].merged.items);
    }
    free(lineage->items);
}
