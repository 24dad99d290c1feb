#include "core/ir/effects.h"

#include "core/ir/split.h"

/* The bits of a MemorySet. Each output and each private variable has one of a range, which they
 * share when there are many, so that a call that writes one does not disturb loads of another. */
enum { FIRST_OUTPUT_BIT = 4, OUTPUT_BITS = 12, FIRST_PRIVATE_BIT = 16, PRIVATE_BITS = 48 };
#define MEMORY_LOCAL ((MemorySet)1)
#define MEMORY_DEVICE ((MemorySet)2)
#define MEMORY_WORKGROUP ((MemorySet)4)
#define MEMORY_STAGE ((MemorySet)8) /* payloads, and the built-in inputs that change */
#define MEMORY_PRIVATE (~(MemorySet)0 << FIRST_PRIVATE_BIT)
#define MEMORY_OUTPUT ((~(MemorySet)0 << FIRST_OUTPUT_BIT) & ~MEMORY_PRIVATE)
#define MEMORY_SHARED (MEMORY_DEVICE | MEMORY_WORKGROUP | MEMORY_STAGE | MEMORY_OUTPUT)

#define SUMMARY_FLAGS (OP_ORDERED | OP_DISCARDS | OP_CONVERGENT)

bool ir_same_pointer(const Node *first, const Node *second)
{
    while (first != second && ir_is_step(first) && first->op == second->op &&
           (first->op == OP_MEMBER ? first->literal == second->literal
                                   : first->args[1] == second->args[1])) {
        first = first->args[0];
        second = second->args[0];
    }
    return first == second;
}

uint32_t ir_pointer_flags(const Node *pointer)
{
    uint32_t flags = 0;
    for (; ir_is_step(pointer); pointer = pointer->args[0]) {
        if (pointer->op == OP_MEMBER) {
            flags |= ir_pointee(pointer->args[0])->members[pointer->literal].decorations.flags;
        }
    }
    const bool is_declared = pointer->op == OP_VARIABLE || pointer->op == OP_PARAMETER;
    return is_declared ? flags | pointer->variable->decorations.flags : flags;
}

static bool is_changing_input(const Node *root)
{
    if (root->op != OP_VARIABLE) {
        return true;
    }
    const Decorations *decorations = &root->variable->decorations;
    return (decorations->flags & HAS_BUILTIN) &&
           (decorations->builtin == SpvBuiltInHelperInvocation ||
            decorations->builtin == SpvBuiltInRayTmaxKHR);
}

static MemorySet variable_bit(const Node *pointer, MemorySet range, uint32_t first, uint32_t count)
{
    const Node *root = ir_pointer_root(pointer);
    return root->op == OP_VARIABLE ? (MemorySet)1 << (first + root->variable->index % count)
                                   : range;
}

/* The memory behind a pointer or an image. */
static MemorySet memory_of(const Node *pointer)
{
    if (pointer->type->kind != TYPE_POINTER) {
        return MEMORY_DEVICE;
    }
    switch (pointer->type->space) {
    case SPACE_FUNCTION: return MEMORY_LOCAL;
    case SPACE_PRIVATE:
        return variable_bit(pointer, MEMORY_PRIVATE, FIRST_PRIVATE_BIT, PRIVATE_BITS);
    case SPACE_OUTPUT: return variable_bit(pointer, MEMORY_OUTPUT, FIRST_OUTPUT_BIT, OUTPUT_BITS);
    case SPACE_INPUT: return is_changing_input(ir_pointer_root(pointer)) ? MEMORY_STAGE : 0;
    case SPACE_HANDLE:
    case SPACE_UNIFORM:
    case SPACE_PUSH_CONSTANT:
    case SPACE_SHADER_RECORD: return 0;
    case SPACE_STORAGE:
    case SPACE_PHYSICAL:
    case SPACE_IMAGE: return MEMORY_DEVICE;
    case SPACE_WORKGROUP: return MEMORY_WORKGROUP;
    default: return MEMORY_STAGE;
    }
}

/* Whether the node reads (OP_READS) or writes (OP_WRITES) through this operand. */
static bool goes_through(const Node *node, uint32_t index, OpFlag access)
{
    const bool is_pointer = node->args[index]->type->kind == TYPE_POINTER;
    if (node->op == OP_CALL) {
        const Function *callee = node->callee;
        const uint64_t mask =
            access == OP_READS ? callee->parameters_read : callee->parameters_written;
        return is_pointer && (mask & parameter_bit(index));
    }
    if (node->op == OP_STORE || ir_is(node, OP_IMAGE)) {
        return index == 0 && ir_is(node, access);
    }
    return is_pointer && ir_is(node, access);
}

static bool is_volatile(const Node *node)
{
    const Node *target = node->args[0];
    const Node *pointer = ir_is(node, OP_IMAGE) && target->op == OP_LOAD ? target->args[0] : target;
    return (node->flags & NODE_VOLATILE) ||
           (!type_is_handle(node->type) && (ir_pointer_flags(pointer) & IS_VOLATILE));
}

Effects ir_effects(const Node *node)
{
    /* Loads and stores are most of the questions. */
    if (node->op == OP_LOAD) {
        return (Effects){memory_of(node->args[0]), 0, is_volatile(node) ? OP_ORDERED : 0};
    }
    if (node->op == OP_STORE) {
        return (Effects){0, memory_of(node->args[0]), 0};
    }
    const uint32_t flags = op_info[node->op].flags;
    Effects effects =
        node->op == OP_CALL ? node->callee->effects : (Effects){.flags = flags & SUMMARY_FLAGS};
    if (flags & OP_FENCE) {
        effects.reads = effects.writes = MEMORY_SHARED;
    }
    if (!(flags & (OP_READS | OP_WRITES)) && node->op != OP_CALL) {
        return effects;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (goes_through(node, i, OP_READS)) {
            effects.reads |= memory_of(node->args[i]);
        }
        if (goes_through(node, i, OP_WRITES)) {
            effects.writes |= memory_of(node->args[i]);
        }
    }
    if (node->op == OP_IMAGE_READ && is_volatile(node)) {
        effects.flags |= OP_ORDERED;
    }
    return effects;
}

static uint32_t chain_length(const Node *pointer)
{
    uint32_t length = 0;
    for (; ir_is_step(pointer); pointer = pointer->args[0]) {
        length++;
    }
    return length;
}

static bool steps_differ(const Node *first, const Node *second)
{
    if (first->op == OP_MEMBER) {
        return first->literal != second->literal;
    }
    return first->args[1]->op == OP_CONSTANT && second->args[1]->op == OP_CONSTANT &&
           first->args[1]->bits != second->args[1]->bits;
}

/* For two chains from one root: whether they take different turns at some level. */
static bool chains_part(const Node *first, const Node *second)
{
    uint32_t first_length = chain_length(first);
    for (uint32_t length = chain_length(second); length > first_length; length--) {
        second = second->args[0];
    }
    for (uint32_t length = chain_length(second); first_length > length; first_length--) {
        first = first->args[0];
    }
    for (; first != second && ir_is_step(first); first = first->args[0], second = second->args[0]) {
        /* Two elements of an array of descriptors may be one buffer. */
        const Type *part = ir_pointee(first);
        if (!part->is_block && first->op == second->op && steps_differ(first, second)) {
            return true;
        }
    }
    return false;
}

static bool may_alias(const Node *first, const Node *second)
{
    if (!(memory_of(first) & memory_of(second))) {
        return false;
    }
    const Node *first_root = ir_pointer_root(first);
    const Node *second_root = ir_pointer_root(second);
    if (first_root == second_root) {
        return !chains_part(first, second);
    }
    if (memory_of(first) == MEMORY_DEVICE) {
        return true;
    }
    const bool first_declared = first_root->op == OP_VARIABLE;
    const bool second_declared = second_root->op == OP_VARIABLE;
    if (first_declared && second_declared) {
        /* Workgroup variables that are blocks all start at one address. */
        return first->type->space == SPACE_WORKGROUP && ir_pointee(first_root)->is_block;
    }
    /* A caller cannot point at its callee's locals. */
    return first->type->space != SPACE_FUNCTION ||
           !((first_declared && second_root->op == OP_PARAMETER) ||
             (second_declared && first_root->op == OP_PARAMETER));
}

/* The memory that a node touches other than through its operands. */
static Effects ambient_effects(const Node *node)
{
    const MemorySet fenced = ir_is(node, OP_FENCE) ? MEMORY_SHARED : 0;
    return node->op == OP_CALL ? node->callee->effects : (Effects){fenced, fenced, 0};
}

bool ir_may_clobber(const Node *writer, const Node *reader)
{
    if (writer->op == OP_STORE && reader->op == OP_LOAD) {
        return may_alias(writer->args[0], reader->args[0]);
    }
    if ((ambient_effects(writer).writes & ir_effects(reader).reads) ||
        (ambient_effects(reader).reads & ir_effects(writer).writes)) {
        return true;
    }
    for (uint32_t w = 0; w < writer->count; w++) {
        for (uint32_t r = 0; r < reader->count && goes_through(writer, w, OP_WRITES); r++) {
            if (goes_through(reader, r, OP_READS) && may_alias(writer->args[w], reader->args[r])) {
                return true;
            }
        }
    }
    return false;
}

bool ir_stores_other_part(const Node *writer, const Node *pointer, uint32_t part)
{
    if (writer->op != OP_STORE) {
        return false;
    }
    const Node *step = writer->args[0];
    while (ir_is_step(step) && !ir_same_pointer(step->args[0], pointer)) {
        step = step->args[0];
    }
    return ir_is_step(step) && ir_step_index(step) >= 0 && ir_step_index(step) != part;
}

Effects ir_load_effects(const Node *load, bool *is_repeatable)
{
    const Node *pointer = load->args[0];
    const uint32_t flags = ir_pointer_flags(pointer);
    const MemorySet memory = memory_of(pointer);
    /* Another invocation may write these between the two loads. */
    const bool is_contended =
        (memory & (MEMORY_DEVICE | MEMORY_WORKGROUP)) && !(flags & IS_NON_WRITABLE);
    const bool is_marked =
        (load->flags & (NODE_VOLATILE | NODE_COHERENT)) || (flags & (IS_VOLATILE | IS_COHERENT));
    *is_repeatable = !is_marked && !is_contended;
    return (Effects){memory, 0, is_marked && is_volatile(load) ? OP_ORDERED : 0};
}

bool ir_is_repeatable_load(const Node *load)
{
    bool is_repeatable = false;
    ir_load_effects(load, &is_repeatable);
    return is_repeatable;
}

static void note_parameter(const Node *pointer, uint64_t *mask)
{
    const Node *root = ir_pointer_root(pointer);
    if (root->op == OP_PARAMETER) {
        *mask |= parameter_bit(root->variable->index);
    } else if (root->op != OP_VARIABLE && root->type->kind == TYPE_POINTER) {
        *mask = UINT64_MAX;
    }
}

void ir_clear_summary(Function *function)
{
    function->effects = (Effects){0};
    function->parameters_read = function->parameters_written = 0;
}

void ir_add_to_summary(Function *function, const Node *node, Effects effects)
{
    function->effects.reads |= effects.reads & ~MEMORY_LOCAL;
    function->effects.writes |= effects.writes & ~MEMORY_LOCAL;
    function->effects.flags |= effects.flags;
    if ((node->op == OP_LOAD || node->op == OP_STORE) && node->args[0]->op == OP_VARIABLE) {
        return;
    }
    for (uint32_t i = 0; (effects.reads | effects.writes) && i < node->count; i++) {
        if (goes_through(node, i, OP_READS)) {
            note_parameter(node->args[i], &function->parameters_read);
        }
        if (goes_through(node, i, OP_WRITES)) {
            note_parameter(node->args[i], &function->parameters_written);
        }
    }
}

/* Most accesses are of this kind, which no caller can notice. */
static bool is_own_affair(const Node *node)
{
    if (node->op != OP_LOAD && node->op != OP_STORE) {
        return false;
    }
    const Node *pointer = node->args[0];
    return pointer->op == OP_VARIABLE && pointer->type->space == SPACE_FUNCTION &&
           !(node->flags & NODE_VOLATILE) && !(pointer->variable->decorations.flags & IS_VOLATILE);
}

static void start_search(NodeSearch *search, Module *module)
{
    ir_start_search(search, module, OPS_AND(OP_HAS_EFFECTS, OP_CALL));
}

/* From what a search has found in the function. */
static void summarise(const NodeSearch *search, Function *function)
{
    ir_clear_summary(function);
    for (uint32_t i = 0; i < search->count; i++) {
        if (!is_own_affair(search->items[i])) {
            ir_add_to_summary(function, search->items[i], ir_effects(search->items[i]));
        }
    }
}

void ir_summarise(Module *module)
{
    /* Nothing calls the entry point. */
    if (module->entry.function && module->functions.count == 1) {
        return;
    }
    NodeSearch search;
    start_search(&search, module);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (function != module->entry.function) {
            ir_search(&search, function);
            summarise(&search, function);
        }
    }
}

/* Calls can go deeper than the stack. A function waits in the list until its callees are done. */
void ir_summarise_callee(Summaries *summaries, Function *callee)
{
    Module *module = summaries->module;
    NodeSearch *search = &summaries->search;
    if (!summaries->is_done) {
        summaries->is_done = ARENA_ARRAY(module->arena, bool, module->function_count);
        start_search(search, module);
    }
    if (summaries->is_done[callee->id]) {
        return;
    }
    LIST(Function *) waiting = {0};
    LIST_PUSH(module->arena, &waiting, callee);
    while (waiting.count) {
        const uint32_t count = waiting.count;
        Function *function = waiting.items[count - 1];
        if (summaries->is_done[function->id]) {
            waiting.count--;
            continue;
        }
        ir_search(search, function);
        for (uint32_t i = 0; i < search->count; i++) {
            const Node *node = search->items[i];
            if (node->op == OP_CALL && !summaries->is_done[node->callee->id]) {
                LIST_PUSH(module->arena, &waiting, node->callee);
            }
        }
        if (waiting.count == count) {
            summarise(search, function);
            summaries->is_done[function->id] = true;
        }
    }
}
