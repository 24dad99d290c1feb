#include "core/ir/constant.h"
#include "core/model/selector.h"

Operand sized(Operand operand, DataKind kind, uint32_t bytes)
{
    operand.kind = (uint8_t)kind;
    operand.bytes = (uint8_t)bytes;
    operand.slots = bytes > SLOT_BYTES ? 2 : 1;
    return operand;
}

Operand typed(Operand operand, const Type *type)
{
    const DataKind kind = type->kind == TYPE_FLOAT ? DATA_FLOAT
                          : type->kind == TYPE_INT ? DATA_SIGNED
                                                   : DATA_UNSIGNED;
    return sized(operand, kind, leaf_bytes(type));
}

Operand immediate(uint64_t bits, uint32_t bytes)
{
    const Operand operand = {.file = FILE_IMMEDIATE,
                             .bits = bits & (UINT64_MAX >> (64 - 8 * bytes))};
    return sized(operand, DATA_UNSIGNED, bytes);
}

Operand slot_of(Operand operand, uint32_t slot)
{
    if (operand.file == FILE_IMMEDIATE) {
        return immediate(slot ? operand.bits >> 32 : operand.bits, SLOT_BYTES);
    }
    operand.offset += slot * SLOT_BYTES;
    return sized(operand, DATA_UNSIGNED, SLOT_BYTES);
}

Operand new_register(Selector *selector, Operand model)
{
    Program *program = selector->program;
    LIST_PUSH(program->arena, &program->registers, ((Register){.slots = model.slots}));
    return (Operand){.file = FILE_VIRTUAL,
                     .kind = model.kind,
                     .bytes = model.bytes,
                     .slots = model.slots,
                     .index = program->registers.count - 1};
}

Instruction *emit(Selector *selector, Opcode opcode, Operand destination, uint32_t count,
                  const Operand *sources)
{
    Program *program = selector->program;
    const size_t size = count * sizeof *sources;
    const Instruction instruction = {.opcode = (uint8_t)opcode,
                                     .count = count,
                                     .destination = destination,
                                     .sources = arena_copy(program->arena, sources, size, size)};
    LIST_PUSH(program->arena, &program->code, instruction);
    return &program->code.items[program->code.count - 1];
}

Operand emit_binary(Selector *selector, Opcode opcode, Operand first, Operand second)
{
    return EMIT(selector, opcode, new_register(selector, first), first, second)->destination;
}

Operand *define(Selector *selector, const Node *node, uint32_t count)
{
    Operand *leaves = ARENA_ARRAY(selector->program->arena, Operand, count);
    selector->selected[node->id].leaves = leaves;
    return leaves;
}

static uint64_t first_leaf(const Type *type, uint32_t part)
{
    if (type->kind != TYPE_STRUCT) {
        return part * type->element->leaves;
    }
    uint64_t leaves = 0;
    for (uint32_t i = 0; i < part; i++) {
        leaves += type->members[i].type->leaves;
    }
    return leaves;
}

/* Goes down to the operand of a construction or composite constant that holds the leaf. */
static const Node *find_leaf(const Node *node, uint32_t *index)
{
    while (node->op == OP_CONSTRUCT || node->op == OP_COMPOSITE) {
        Node *const *part = node->args;
        for (; *index >= (*part)->type->leaves; part++) {
            *index -= (uint32_t)(*part)->type->leaves;
        }
        node = *part;
    }
    return node;
}

Operand leaf_of(Selector *selector, const Node *node, uint32_t index)
{
    node = find_leaf(node, &index);
    const Selected *selected = &selector->selected[node->id];
    if (selected->is_place || node->op == OP_VARIABLE) {
        return pack_place(selector, node);
    }
    if (selected->leaves) {
        return selected->leaves[index];
    }
    /* What is left is a constant, and zero will do for one that is undefined. */
    const Type *type = node->type;
    while (type_is_composite(type) && type->count) {
        type = type_part(type, 0);
    }
    const uint64_t bits = node->op == OP_CONSTANT ? node->bits : 0;
    return typed(immediate(type->kind == TYPE_BOOL ? 0 - bits : bits, leaf_bytes(type)), type);
}

void select_extract(Selector *selector, const Node *node)
{
    Operand *whole = selector->selected[node->args[0]->id].leaves;
    if (whole) {
        selector->selected[node->id].leaves =
            whole + first_leaf(node->args[0]->type, node->literal);
    }
}

void payload_add(Selector *selector, Payload *payload, Operand operand)
{
    if (payload->count == MAX_MESSAGE_VALUES) {
        UNSUPPORTED(selector->module, "an operation on more than the limit of %d values",
                    MAX_MESSAGE_VALUES);
    }
    payload->items[payload->count++] = operand;
}

void payload_add_value(Selector *selector, Payload *payload, const Node *node)
{
    for (uint32_t i = 0; i < node->type->leaves; i++) {
        payload_add(selector, payload, leaf_of(selector, node, i));
    }
}

Operand gather(Selector *selector, const Payload *payload)
{
    if (payload->count == 0) {
        return NO_OPERAND;
    }
    /* Values that already lie side by side, as a message's results do, need no copy. */
    Operand whole = payload->items[0];
    bool is_in_place = whole.file == FILE_VIRTUAL;
    for (uint32_t i = 1; i < payload->count; i++) {
        const Operand *item = &payload->items[i];
        is_in_place &= item->file == FILE_VIRTUAL && item->index == whole.index &&
                       item->offset == whole.offset + whole.slots * SLOT_BYTES;
        whole.slots += item->slots;
        whole.kind = DATA_UNSIGNED;
        whole.bytes = SLOT_BYTES;
    }
    if (is_in_place) {
        return whole;
    }
    whole = new_register(selector, whole);
    if (selector->vector_writes == VECTOR_WRITES_WHOLE && payload->count > 1) {
        return emit(selector, M_GATHER, whole, payload->count, payload->items)->destination;
    }
    Operand part = whole;
    for (uint32_t i = 0; i < payload->count; i++) {
        const Operand *item = &payload->items[i];
        EMIT(selector, M_MOV, sized(part, item->kind, item->bytes),
             sized(*item, item->kind, item->bytes));
        part.offset += item->slots * SLOT_BYTES;
    }
    return whole;
}
