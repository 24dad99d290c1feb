/* A load can see only the latest store before it in program order if that store's region is still
 * open, and no loop that was entered since has a store further on. Variables for which this holds
 * at every load need no phi. The others stay as their author wrote them. */
#include "core/ir/evaluate.h"
#include "core/ir/promote.h"
#include "core/ir/split.h"
#include "core/lower/locals/locals.h"

/* How many scalars of a constant may be written out again in place of a name. */
#define MAX_REPEATED_LEAVES 12
/* The most that a constant has which is put together from stores of its parts. */
#define MAX_TABLE_LEAVES 128

/* What a variable holds from one whole store to the next. */
typedef struct {
    const Node *value;
    const Region *region;
    uint32_t depth; /* of loops around the store */
    uint32_t reads; /* one in a further loop counts twice */
    bool is_pieced; /* put together by stores of its parts */
    bool has_computed_parts, has_part_reads, has_dynamic_reads;
} Version;

typedef struct {
    Node *variable, *value;
    Version version;
    const Label *reading_loop; /* the end of the last loop that read a version from before it */
    uint32_t names;            /* that its versions would need */
    uint32_t stores;
    bool goes, escapes, is_read, must_stay, copies_parameter;
    bool is_pieced_in_loop; /* so a later store would show through in the next iteration */
} Slot;

typedef struct {
    Module *module;
    Slot *slots;       /* of the function at hand; the first stands for all that has none */
    uint32_t *numbers; /* of slots, by node id, for variables and the chains from them */
    uint32_t node_count;
    bool *is_open; /* by label id: a region's start, or a loop's end */
    LIST(const Label *) loops;
} Forwarder;

static uint32_t number_of(const Forwarder *forwarder, const Node *node)
{
    return node->id < forwarder->node_count ? forwarder->numbers[node->id] : 0;
}

/* Whether a value can be written out at each of its uses. */
static bool is_free(const Node *value, uint32_t uses)
{
    while (value->op == OP_EXTRACT || value->op == OP_SHUFFLE) {
        value = value->args[0];
    }
    if (ir_is_constant(value) && value->op != OP_COMPOSITE) {
        return value->type->leaves <= MAX_REPEATED_LEAVES;
    }
    /* A table is declared once, as a constant. */
    if (value->op == OP_COMPOSITE && value->type->kind != TYPE_ARRAY) {
        return value->type->leaves * (uses - 1) <= MAX_REPEATED_LEAVES;
    }
    return !value->parent || (value->op == OP_LOAD && ir_is_repeatable_load(value));
}

/* Later passes take the parts of such a value straight from where they came, and each of those
 * could need a name. */
static bool comes_apart(const Version *version)
{
    const Node *value = version->value;
    if (!value->type->scalar) {
        return version->has_part_reads || value->op == OP_LOAD;
    }
    return version->has_part_reads && (version->is_pieced || value->op == OP_CONSTRUCT ||
                                       value->op == OP_INSERT || value->op == OP_SHUFFLE);
}

static void close_version(Slot *slot)
{
    const Version *version = &slot->version;
    if ((version->reads < 2) & !version->has_dynamic_reads & !version->is_pieced) {
        return;
    }
    const Type *type = version->value->type;
    const bool is_table = !version->has_computed_parts && type->kind == TYPE_ARRAY;
    const bool is_repeatable =
        version->is_pieced ? is_table : is_free(version->value, version->reads);
    const uint32_t most_leaves = version->has_computed_parts ? MAX_REBUILT_PARTS : MAX_TABLE_LEAVES;
    slot->must_stay |= (version->has_dynamic_reads && !is_repeatable) ||
                       (version->is_pieced && type->leaves > most_leaves);
    if (version->reads > 1 && !is_repeatable) {
        slot->names++;
        /* In most languages the copy of a parameter costs no declaration, but a new name does. */
        slot->must_stay |= slot->copies_parameter || comes_apart(version) ||
                           (ir_is_constant(version->value) && !version->has_computed_parts);
    }
}

/* Few variables are read or partly written before they have a value. */
static void need_value(const Forwarder *forwarder, Slot *slot)
{
    if (!slot->version.value) {
        slot->version.value = slot->value = ir_undef(forwarder->module, ir_pointee(slot->variable));
    }
}

static void note_read(const Forwarder *forwarder, Slot *slot, const Node *pointer)
{
    Version *version = &slot->version;
    need_value(forwarder, slot);
    slot->is_read = true;
    slot->must_stay |= !forwarder->is_open[version->region->start.id];
    version->reads++;
    if (forwarder->loops.count > version->depth) {
        slot->reading_loop = forwarder->loops.items[version->depth];
        version->reads++;
    }
    if (ir_is_step(pointer)) {
        version->has_part_reads = true;
        version->has_dynamic_reads |= !is_fixed_chain(pointer);
    }
}

static void note_write(const Forwarder *forwarder, Slot *slot, const Node *store)
{
    Version *version = &slot->version;
    const Node *pointer = store->args[0];
    const bool is_first = slot->stores++ == 0;
    slot->must_stay |= slot->reading_loop && forwarder->is_open[slot->reading_loop->id];
    if (!ir_is_step(pointer)) {
        slot->must_stay |= slot->is_pieced_in_loop;
        slot->copies_parameter |= is_first && store->args[1]->op == OP_PARAMETER;
        close_version(slot);
        *version = (Version){store->args[1], store->parent, .depth = forwarder->loops.count};
        return;
    }
    need_value(forwarder, slot);
    if (is_first) {
        version->region = store->parent;
        version->depth = forwarder->loops.count;
        slot->is_pieced_in_loop = version->depth > 0;
    }
    version->is_pieced = true;
    version->has_computed_parts |= !ir_is_constant(store->args[1]);
    slot->must_stay |= version->reads || version->region != store->parent ||
                       !ir_is_constant(version->value) || !is_fixed_chain(pointer);
}

/* Of a node whose first operand has a slot. */
static void note_use(const Forwarder *forwarder, uint32_t number, const Node *node)
{
    Slot *slot = &forwarder->slots[number];
    if (!ir_is_plain_access(node, 0) || (node->flags & NODE_VOLATILE)) {
        slot->escapes = true;
    } else if (node->op == OP_LOAD) {
        note_read(forwarder, slot, node->args[0]);
    } else if (node->op == OP_STORE) {
        note_write(forwarder, slot, node);
    } else {
        forwarder->numbers[node->id] = number;
    }
}

/* The last operand, which may be the first, takes no branch on the count. */
static void note_uses(const Forwarder *forwarder, const Node *node)
{
    const uint32_t first = number_of(forwarder, node->args[0]);
    const uint32_t last = number_of(forwarder, node->args[node->count - 1]);
    if (first) {
        note_use(forwarder, first, node);
    }
    if ((last != 0) & (node->count > 1)) {
        forwarder->slots[last].escapes = true;
    }
    for (uint32_t i = 2; i < node->count; i++) {
        forwarder->slots[number_of(forwarder, node->args[i - 1])].escapes = true;
    }
}

static void survey_region(Forwarder *forwarder, const Region *region);

static void survey_construct(Forwarder *forwarder, const Node *node)
{
    const Label *end = &node->construct->end;
    if (node->op == OP_LOOP) {
        LIST_PUSH(forwarder->module->scratch, &forwarder->loops, end);
    }
    forwarder->is_open[end->id] = true;
    for (uint32_t i = 0; i < node->construct->count; i++) {
        survey_region(forwarder, ir_region(node, i));
    }
    forwarder->is_open[end->id] = false;
    forwarder->loops.count -= node->op == OP_LOOP;
}

static void survey_region(Forwarder *forwarder, const Region *region)
{
    forwarder->is_open[region->start.id] = true;
    FOR_EACH_NODE (node, region) {
        if (node->count) {
            note_uses(forwarder, node);
        }
        if (ir_is(node, OP_NESTS)) {
            survey_construct(forwarder, node);
        }
    }
    forwarder->is_open[region->start.id] = false;
}

/* The value now stands for the variable, should it need a name. */
static void hand_over(const Node *variable, Node *value)
{
    if (accesses_whole_local(value, OP_LOAD) && !value->args[0]->name) {
        value->args[0]->name = variable->name;
    }
    const bool is_computed = value->parent || value->op == OP_PHI;
    if (is_computed && !(value->flags & NODE_AUTHORED && value->name)) {
        value->name = variable->name ? variable->name : value->name;
        value->flags |= is_authors(variable) ? NODE_AUTHORED : 0;
    } else if (value->op == OP_COMPOSITE && !value->name) {
        value->name = variable->name;
    }
}

/* A constant with a constant put into it, at any depth, is a constant. */
static Node *folded(Module *module, Node *value)
{
    if (value->op != OP_INSERT || !ir_is_constant(value->args[0])) {
        return value;
    }
    Node *const args[] = {value->args[0], folded(module, value->args[1])};
    Node *constant = ir_is_constant(args[1]) ? ir_evaluate(module, value, args) : NULL;
    return constant ? constant : value;
}

static void forward_access(const Builder *builder, Slot *slot, Node *node)
{
    Node *pointer = node->args[0];
    if (node->op == OP_LOAD) {
        locals_replace(node, ir_is_step(pointer) ? ir_read_chain(builder, pointer, slot->value)
                                                 : slot->value);
        return;
    }
    if (node->op == OP_STORE && slot->is_read) {
        slot->value = ir_is_step(pointer)
                          ? folded(builder->module,
                                   ir_write_chain(builder, pointer, slot->value, node->args[1]))
                          : node->args[1];
        hand_over(slot->variable, slot->value);
    }
    ir_remove(node);
}

static void forward_region(const Forwarder *forwarder, Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (node->count) {
            ir_update_args(node);
            const Node *first = node->args[0];
            Slot *slot = &forwarder->slots[number_of(forwarder, first)];
            if (slot->goes) {
                forward_access(&(Builder){forwarder->module, region->function, region, node}, slot,
                               node);
            } else if (first->op == OP_CONSTRUCT && node->op == OP_EXTRACT &&
                       first->type->kind == TYPE_STRUCT) {
                ir_replace(node, first->args[node->literal]);
            }
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            forward_region(forwarder, ir_region(node, i));
        }
    }
}

static void forward_function(Forwarder *forwarder, Function *function)
{
    NodeList *locals = &function->locals;
    const uint32_t count = locals->count;
    for (uint32_t i = 0; i < count; i++) {
        Node *variable = locals->items[i];
        forwarder->slots[i + 1] =
            (Slot){variable, .version.region = function->body,
                   .escapes = !is_plain_data(ir_pointee(variable)) ||
                              (variable->variable->decorations.flags & IS_VOLATILE)};
        forwarder->numbers[variable->id] = i + 1;
    }
    survey_region(forwarder, function->body);
    locals->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Slot *slot = &forwarder->slots[i + 1];
        close_version(slot);
        slot->goes = !slot->escapes && (!slot->is_read || (!slot->must_stay && slot->names <= 1));
        locals->items[locals->count] = slot->variable;
        locals->count += !slot->goes;
    }
    if (locals->count < count) {
        forward_region(forwarder, function->body);
    }
}

void locals_forward_stores(Module *module)
{
    uint32_t most_locals = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const uint32_t count = module->functions.items[i]->locals.count;
        most_locals = count > most_locals ? count : most_locals;
    }
    if (!most_locals) {
        return;
    }
    Forwarder forwarder = {
        .module = module,
        .slots = ARENA_ARRAY(module->scratch, Slot, most_locals + 1),
        .numbers = ARENA_ARRAY(module->scratch, uint32_t, module->node_count),
        .node_count = module->node_count,
        .is_open = ARENA_ARRAY(module->scratch, bool, module->label_count),
    };
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (module->functions.items[i]->locals.count) {
            forward_function(&forwarder, module->functions.items[i]);
        }
    }
}
