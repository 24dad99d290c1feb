/* Reads a function's blocks into a tree of regions.
 *
 * Each block is read once. A block at which paths meet gets a label from the construct that it
 * follows, and a branch to it becomes an exit. Any other block goes on where its one branch is.
 * Most functions here return the block with which their region goes on, or NULL if it has ended. */
#include "core/ir/verify.h"
#include "core/spirv/flow.h"

static void read_region(Reader *reader, Region *region, Block *block, uint32_t depth);

static void add_edge(Reader *reader, Block *from, Block *to, Node *exit, Node **values)
{
    if (!to->phi_count) {
        to->edges.count++;
        return;
    }
    Arena *arena = reader->module->arena;
    values = values ? values : ARENA_ARRAY(arena, Node *, to->phi_count);
    LIST_PUSH(arena, &to->edges, ((Edge){from, exit, values}));
}

static Block *read_branch(Reader *reader, Block *from, Block *to)
{
    if (to->label) {
        Node *exit = ir_new_node(reader->module, OP_EXIT, reader->module->void_type, to->phi_count);
        exit->target = to->label;
        ir_append(reader->builder.region, exit);
        add_edge(reader, from, to, exit, exit->args);
        return NULL;
    }
    if (to->is_read || to->predecessors > 1 || to->claimed_by) {
        reader_seek(reader, from->terminator);
        reader_fail(reader, "a branch leaves its construct in a way that is not structured");
    }
    add_edge(reader, from, to, NULL, NULL);
    return to;
}

/* Goes on after a construct with the block at its end, if anything reaches that. */
static Block *resume(Reader *reader, Block *end)
{
    if (end && end->edges.count) {
        return end;
    }
    reader_expect(reader, !end); /* or else it is reached, but from outside the construct */
    reader_add(reader, OP_UNREACHABLE, reader->module->void_type, 0);
    return NULL;
}

/* Seeks the first phi at or after a position. The block's count says that there is one. */
static uint32_t seek_phi(Reader *reader, uint32_t at)
{
    for (reader_seek(reader, at); reader->opcode != SpvOpPhi; reader_seek(reader, at)) {
        at += reader->count;
    }
    return at + reader->count;
}

/* Gives each of the block's edges its values for the block's phis. */
static void fill_edges(Reader *reader, const Block *block)
{
    for (uint32_t i = 0; i < block->edges.count; i++) {
        block->edges.items[i].from->awaited = block->edges.items[i].values;
    }
    for (uint32_t phi = 0, at = block->start; phi < block->phi_count; phi++) {
        at = seek_phi(reader, at);
        for (uint32_t i = 3; i < reader->count; i += 2) {
            const Block *from = flow_block(reader, i + 1);
            if (from->awaited) {
                reader->scope = from->scope;
                from->awaited[phi] = reader_value(reader, i);
            }
        }
        for (uint32_t i = 0; i < block->edges.count; i++) {
            const Node *value = block->edges.items[i].values[phi];
            if (!value || !type_equal(value->type, reader_type(reader, 1))) {
                reader_fail(reader, "a phi lacks a value of its type for one of its branches");
            }
        }
    }
    for (uint32_t i = 0; i < block->edges.count; i++) {
        block->edges.items[i].from->awaited = NULL;
    }
}

/* The values of the block's phis as it is entered from before. One edge needs no phi. */
static Node **entry_values(Reader *reader, const Block *block)
{
    if (!block->edges.count) {
        reader_fail(reader, "a phi in a function's first block");
    }
    fill_edges(reader, block);
    const Edge *first = &block->edges.items[0];
    if (block->edges.count == 1) {
        if (first->exit) {
            first->exit->count = 0;
        }
        return first->values;
    }
    for (uint32_t i = 0; i < block->phi_count; i++) {
        ir_new_phi(reader->module, block->label, first->values[i]->type);
    }
    return block->label->phis.items;
}

static void define_phis(Reader *reader, const Block *block, Node *const *values)
{
    for (uint32_t i = 0, at = block->start; i < block->phi_count; i++) {
        at = seek_phi(reader, at);
        reader_define_value(reader, values[i]);
    }
}

static void read_arm(Reader *reader, Region *region, Block *from, Block *to, uint32_t depth)
{
    Region *outer = reader->builder.region;
    reader->builder.region = region;
    read_region(reader, region, read_branch(reader, from, to), depth + 1);
    reader->builder.region = outer;
}

/* Of an `if` whose arms never meet, the arm to put after it and not inside, or -1 for neither. */
static int flattened_arm(const Block *block)
{
    Block *const *arms = block->successors.items;
    const Block *merge = block->continuing ? NULL : block->merge;
    if (!arms[REGION_THEN]->label && merge && merge->order &&
        ancestry_contains(&arms[REGION_THEN]->tree, &merge->tree)) {
        return REGION_THEN;
    }
    return !arms[REGION_ELSE]->label ? REGION_ELSE : !arms[REGION_THEN]->label ? REGION_THEN : -1;
}

static Block *read_if(Reader *reader, Block *block, Block *join, uint32_t depth)
{
    Node *node = build_insert(&reader->builder, ir_new_construct(reader->module, OP_IF, 1, 2));
    node->args[0] = reader_value(reader, 1);
    reader_expect(reader, node->args[0]->type->kind == TYPE_BOOL);
    const int flattened = join ? -1 : flattened_arm(block);
    if (join) {
        join->label = &node->construct->end;
    }
    for (uint32_t i = 0; i < 2; i++) {
        if ((int)i == flattened) {
            const Builder arm = builder_at_end(&reader->builder, ir_region(node, i));
            build_exit(&arm, &node->construct->end);
        } else {
            read_arm(reader, ir_region(node, i), block, block->successors.items[i], depth);
        }
    }
    return flattened < 0 ? resume(reader, join)
                         : read_branch(reader, block, block->successors.items[flattened]);
}

static bool is_fallen_into(const Block *header, const Block *target)
{
    return target->case_of == header && target->fallen_from;
}

/* The switch's targets, each case straight after the one that falls into it. */
static Block **order_cases(Reader *reader, const Block *header)
{
    Block **cases = ARENA_ARRAY(reader->module->arena, Block *, header->successors.count);
    for (uint32_t i = 0, count = 0; i < header->successors.count; i++) {
        Block *target = header->successors.items[i];
        if (is_fallen_into(header, target)) {
            continue;
        }
        for (; target; target = target->case_of == header ? target->falls_to : NULL) {
            cases[count++] = target;
        }
    }
    return cases;
}

static void read_case_values(Reader *reader, const Block *header, const Node *node)
{
    Arena *arena = reader->module->arena;
    const Type *type = node->args[0]->type;
    const uint32_t width = type->bits == 64 ? 2 : 1;
    if (!type_is_integer(type) || width != header->literal_words) {
        reader_fail(reader, "a switch's selector is not an integer");
    }
    flow_block(reader, 2)->case_region->is_default = true;
    for (uint32_t i = 3; i < reader->count; i += width + 1) {
        Region *region = flow_block(reader, i + width)->case_region;
        const uint64_t high = width == 2 ? reader->words[i + 1] : 0;
        const uint64_t value = (high << 32 | reader->words[i]) & (UINT64_MAX >> (64 - type->bits));
        void **seen = map_slot(arena, &reader->case_values, node->id, value);
        if (*seen) {
            reader_fail(reader, "a switch has two cases for one value");
        }
        *seen = region;
        LIST_PUSH(arena, &region->values, value);
    }
}

static Block *read_switch(Reader *reader, Block *header, Block *join, uint32_t depth)
{
    const uint32_t count = header->successors.count;
    Block **cases = order_cases(reader, header);
    uint32_t operands = 1;
    for (uint32_t i = 0; i < count; i++) {
        operands += is_fallen_into(header, cases[i]) ? cases[i]->phi_count : 0;
    }
    Node *node = ir_new_construct(reader->module, OP_SWITCH, operands, count);
    build_insert(&reader->builder, node)->args[0] = reader_value(reader, 1);
    for (uint32_t i = 0; i < count; i++) {
        cases[i]->case_region = ir_region(node, i);
    }
    read_case_values(reader, header, node);
    reader_expect(reader, type_is_scalar(node->args[0]->type));
    if (join) {
        join->label = &node->construct->end;
    }
    Node **values = node->args + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count && is_fallen_into(header, cases[i + 1])) {
            cases[i + 1]->label = &ir_region(node, i + 1)->start;
        }
        if (is_fallen_into(header, cases[i])) {
            reader->in_doubt = true;
            add_edge(reader, header, cases[i], NULL, values);
            values += cases[i]->phi_count;
            read_region(reader, ir_region(node, i), cases[i], depth + 1);
        } else {
            read_arm(reader, ir_region(node, i), header, cases[i], depth);
        }
    }
    return resume(reader, join);
}

/* Reads a terminator that goes to no other block. */
static void read_last_instruction(Reader *reader)
{
    read_instruction(reader);
    const Node *last = reader->builder.region->last;
    if (last->op == OP_RETURN) {
        const Type *type = last->count ? last->args[0]->type : reader->module->void_type;
        reader_expect(reader,
                      last->count <= 1 && type_equal(type, reader->builder.function->result));
    } else {
        reader_expect(reader, !ir_check_types(last));
    }
}

/* Reads a block's terminator inside a construct for each of its first `joins` joins. */
static Block *read_terminator(Reader *reader, Block *block, uint32_t joins, uint32_t depth)
{
    Block *join = joins ? block->joins.items[joins - 1] : NULL;
    ir_check_nesting(reader->module, depth);
    reader_seek(reader, block->terminator);
    if (block->successors.count > 1 && joins <= 1) {
        return block->literal_words ? read_switch(reader, block, join, depth)
                                    : read_if(reader, block, join, depth);
    }
    if (join) {
        Region *outer = reader->builder.region;
        Node *node =
            build_insert(&reader->builder, ir_new_construct(reader->module, OP_BLOCK, 0, 1));
        join->label = &node->construct->end;
        reader->builder.region = ir_region(node, REGION_BODY);
        Block *next = read_terminator(reader, block, joins - 1, depth + 1);
        read_region(reader, ir_region(node, REGION_BODY), next, depth + 1);
        reader->builder.region = outer;
        return resume(reader, join);
    }
    if (block->successors.count) {
        return read_branch(reader, block, block->successors.items[0]);
    }
    read_last_instruction(reader);
    return NULL;
}

static Block *read_contents(Reader *reader, Block *block, uint32_t depth)
{
    read_straight_code(reader, block->start, block->terminator);
    return read_terminator(reader, block, block->joins.count, depth);
}

/* Gives a block that the loop has claimed its label. Returns it, or else NULL. */
static Block *open_claimed(const Block *header, Block *block, Label *label)
{
    if (block->claimed_by != header || block->label) {
        return NULL;
    }
    block->label = label;
    return block;
}

static Block *read_loop(Reader *reader, Block *header, Node *const *values, uint32_t depth)
{
    Region *outer = reader->builder.region;
    Node *loop = ir_new_construct(reader->module, OP_LOOP, header->phi_count, 2);
    loop->flags = (header->loop_control & SpvLoopControlUnrollMask ? NODE_UNROLL : 0) |
                  (header->loop_control & SpvLoopControlDontUnrollMask ? NODE_DONT_UNROLL : 0);
    build_insert(&reader->builder, loop);
    Region *body = ir_region(loop, REGION_BODY);
    Region *continuing = ir_region(loop, REGION_CONTINUING);
    for (uint32_t i = 0; i < header->phi_count; i++) {
        loop->args[i] = values[i];
        ir_new_phi(reader->module, &body->start, values[i]->type);
    }
    define_phis(reader, header, body->start.phis.items);
    header->label = &body->start;
    header->edges.count = 0;
    Block *end = open_claimed(header, header->merge, &loop->construct->end);
    Block *step = open_claimed(header, header->continuing, &continuing->start);

    reader->builder.region = body;
    read_region(reader, body, read_contents(reader, header, depth + 1), depth + 1);
    reader_expect(reader, !step || !header->edges.count); /* no back edge goes round it */
    reader->builder.region = continuing;
    read_region(reader, continuing, resume(reader, step), depth + 1);
    reader->builder.region = outer;
    header->label = NULL;
    if (header->phi_count) {
        fill_edges(reader, header);
    }
    return resume(reader, end);
}

static void read_region(Reader *reader, Region *region, Block *block, uint32_t depth)
{
    Region *outer = reader->builder.region;
    ir_check_nesting(reader->module, depth);
    reader->builder.region = region;
    while (block) {
        Node **values = block->phi_count ? entry_values(reader, block) : NULL;
        reader->scope = block->scope;
        block->is_read = true;
        block->label = NULL;
        if (block->continuing) {
            block = read_loop(reader, block, values, depth);
        } else {
            define_phis(reader, block, values);
            block = read_contents(reader, block, depth);
        }
    }
    reader->builder.region = outer;
}

void read_body(Reader *reader, uint32_t start, uint32_t end)
{
    read_region(reader, reader->builder.function->body, flow_analyse(reader, start, end), 0);
}
