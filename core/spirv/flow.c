#include "core/spirv/flow.h"

static bool ends_block(uint32_t opcode)
{
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
           opcode == SpvOpTerminateInvocation || opcode == SpvOpIgnoreIntersectionKHR ||
           opcode == SpvOpTerminateRayKHR || opcode == SpvOpEmitMeshTasksEXT;
}

/* Labels are used before they are defined, so a block is made when it is first named. It lasts
 * only while its function is read. */
Block *flow_block(Reader *reader, uint32_t index)
{
    Id *id = reader_id(reader, index);
    if (id->kind == ID_UNDEFINED) {
        id->kind = ID_BLOCK;
        id->block = ARENA_NEW(reader->module->scratch, Block);
        id->owner = reader->current->source->start;
    }
    if (id->kind != ID_BLOCK || id->owner != reader->current->source->start) {
        reader_fail(reader, "%%%u is not a block of this function", reader->words[index]);
    }
    return id->block;
}

static uint32_t literal_words(Reader *reader)
{
    const Id *selector = reader_id(reader, 1);
    const bool is_known = selector->kind == ID_VALUE;
    return (is_known ? selector->value->type->bits == 64 : selector->is_wide) ? 2 : 1;
}

/* A switch's targets cannot be found without its selector's width, which is not read yet. */
static void note_wide_result(Reader *reader)
{
    if (reader->count < 3 || reader->words[1] - 1 >= reader->binary->bound - 1) {
        return;
    }
    const Id *type = reader_id(reader, 1);
    if (type->kind == ID_TYPE && type->type->bits == 64) {
        reader_id(reader, 2)->is_wide = true;
    }
}

static void add_successor(Reader *reader, Block *block, uint32_t index)
{
    Block *successor = flow_block(reader, index);
    if (successor->last_seen_from != block) {
        successor->last_seen_from = block;
        LIST_PUSH(reader->module->scratch, &block->successors, successor);
    }
}

static void note_terminator(Reader *reader, Block *block)
{
    block->terminator = reader->position;
    if (reader->opcode == SpvOpBranch) {
        add_successor(reader, block, 1);
    } else if (reader->opcode == SpvOpBranchConditional) {
        add_successor(reader, block, 2);
        add_successor(reader, block, 3);
    } else if (reader->opcode == SpvOpSwitch) {
        const uint32_t width = literal_words(reader);
        for (uint32_t i = 3; i < reader->count; i += width + 1) {
            add_successor(reader, block, i + width);
        }
        add_successor(reader, block, 2);
        block->literal_words = width;
    }
}

static void note_instruction(Reader *reader, Block *block)
{
    if (reader->opcode == SpvOpPhi) {
        block->phi_count++;
    } else if (reader->opcode == SpvOpSelectionMerge) {
        block->merge = flow_block(reader, 1);
    } else if (reader->opcode == SpvOpLoopMerge) {
        block->merge = flow_block(reader, 1);
        block->continuing = flow_block(reader, 2);
        block->loop_control = reader->count > 3 ? reader->words[3] : 0;
    } else if (reader->opcode == SpvOpLabel) {
        reader_fail(reader, "a block does not end with a branch");
    }
    if (reader->has_wide_integers) {
        note_wide_result(reader);
    }
}

/* The position of the next instruction that may bear on control flow, or of the last. */
static uint32_t skip_straight_code(const uint32_t *words, uint32_t at, uint32_t end)
{
    while ((words[at] & SpvOpCodeMask) < SpvOpPhi && at + (words[at] >> SpvWordCountShift) < end) {
        at += words[at] >> SpvWordCountShift;
    }
    return at;
}

static Block *find_blocks(Reader *reader, uint32_t start, uint32_t end)
{
    Block *first = NULL;
    Block *block = NULL;
    for (uint32_t at = start; at < end; at += reader->count) {
        if (block && !reader->has_wide_integers) {
            at = skip_straight_code(reader->binary->words, at, end);
        }
        reader_seek(reader, at);
        if (block && ends_block(reader->opcode)) {
            note_terminator(reader, block);
            block = NULL;
        } else if (block) {
            note_instruction(reader, block);
        } else if (reader->opcode == SpvOpLabel && !flow_block(reader, 1)->start) {
            block = flow_block(reader, 1);
            block->start = at + reader->count;
            first = first ? first : block;
        } else if (reader->opcode != SpvOpLine && reader->opcode != SpvOpNoLine &&
                   reader->opcode != SpvOpExtInst) {
            reader_fail(reader, "an instruction in no block, or a label defined twice");
        }
    }
    if (block || !first) {
        reader_fail(reader, "a function's last block does not end");
    }
    return first;
}

/* The blocks that can be reached, in postorder. */
static BlockList postorder(Reader *reader, Block *first)
{
    Arena *arena = reader->module->scratch;
    BlockList stack = {0};
    BlockList done = {0};
    LIST_PUSH(arena, &stack, first);
    first->order = 1; /* for now, one more than the successors visited */
    while (stack.count) {
        Block *block = stack.items[stack.count - 1];
        if (!block->start) {
            reader_fail(reader, "a branch to a block that does not exist");
        }
        if (block->order > block->successors.count) {
            LIST_PUSH(arena, &done, block);
            stack.count--;
            continue;
        }
        Block *next = block->successors.items[block->successors.count - block->order++];
        if (!next->order) {
            next->order = 1;
            LIST_PUSH(arena, &stack, next);
        }
    }
    for (uint32_t i = 0; i < done.count; i++) {
        done.items[i]->order = done.count - i;
    }
    return done;
}

static void link_dominators(Reader *reader, Block *block)
{
    ancestry_attach(&block->tree, block->dominator);
    for (uint32_t i = 0; i < block->successors.count; i++) {
        Block *next = block->successors.items[i];
        if (next->order > block->order) {
            next->dominator = ancestry_common(next->dominator, &block->tree);
            next->predecessors++;
        } else if (!next->continuing || next->order == 1 ||
                   !ancestry_contains(&next->tree, &block->tree)) {
            reader_seek(reader, block->terminator);
            reader_fail(reader, "a branch goes back to a block that does not head its loop");
        }
    }
}

static void claim(const Block *header, Block *block)
{
    if (block && block != header && block->order && !block->claimed_by &&
        ancestry_contains(&header->tree, &block->tree)) {
        block->claimed_by = header;
    }
}

static void claim_targets(Block *header)
{
    claim(header, header->continuing);
    /* When one path alone reaches the end of an `if`, what follows simply goes on from it. */
    const bool is_if = !header->continuing && !header->literal_words;
    if (header->merge && !(is_if && header->merge->predecessors == 1)) {
        claim(header, header->merge);
    }
    for (uint32_t i = 0; header->literal_words && i < header->successors.count; i++) {
        Block *target = header->successors.items[i];
        if (!target->claimed_by && target->dominator == &header->tree) {
            target->case_of = header;
        }
    }
}

static void note_fallthrough(Reader *reader, const Block *block, Block *target)
{
    Block *from = (Block *)ancestry_at_depth(&block->tree, target->tree.depth);
    if (from->case_of != target->case_of || from->claimed_by ||
        (from->falls_to && from->falls_to != target) ||
        (target->fallen_from && target->fallen_from != from)) {
        reader_seek(reader, block->terminator);
        reader_fail(reader, "cases of a switch fall through in a way that is not structured");
    }
    from->falls_to = target;
    target->fallen_from = from;
}

static void note_joins(Reader *reader, Block *block)
{
    for (uint32_t i = 0; i < block->successors.count; i++) {
        Block *next = block->successors.items[i];
        if (next->case_of && next->case_of != block && next->order > block->order) {
            note_fallthrough(reader, block, next);
        }
    }
    /* A join that no header claims, as where arms meet early, belongs to its dominator. */
    const bool is_free_join = !block->claimed_by && !block->case_of && block->predecessors > 1;
    Block *owner = is_free_join ? (Block *)block->dominator : (Block *)block->claimed_by;
    if (owner && (is_free_join || !owner->continuing)) {
        LIST_PUSH(reader->module->scratch, &owner->joins, block);
    }
}

/* A function has more words than blocks, so its position keeps its numbers from all others'. */
static void number_blocks(const BlockList *blocks, uint32_t start)
{
    for (uint32_t i = 0; i < blocks->count; i++) {
        Block *block = blocks->items[i];
        block->scope.count++;
        if (block->dominator) {
            ((Block *)block->dominator)->scope.count += block->scope.count;
        }
    }
    for (uint32_t i = blocks->count; i-- > 0;) {
        Block *block = blocks->items[i];
        uint32_t *next = block->dominator ? &((Block *)block->dominator)->next_number : &start;
        block->scope.first = *next;
        block->next_number = *next + 1;
        *next += block->scope.count;
    }
}

Block *flow_analyse(Reader *reader, uint32_t start, uint32_t end)
{
    Block *first = find_blocks(reader, start, end);
    const BlockList blocks = postorder(reader, first);
    for (uint32_t i = blocks.count; i-- > 0;) {
        link_dominators(reader, blocks.items[i]);
    }
    for (uint32_t i = blocks.count; i-- > 0;) {
        claim_targets(blocks.items[i]);
    }
    for (uint32_t i = blocks.count; i-- > 0;) {
        note_joins(reader, blocks.items[i]);
    }
    number_blocks(&blocks, start);
    return first;
}
