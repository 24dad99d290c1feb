#include "core/ir/effects.h"
#include "core/ir/split.h"
#include "core/lower/layout.h"
#include "core/lower/lower.h"

/* Where a value is stored. */
typedef struct {
    Node *pointer;
    const Layout *layout;
    Node *column; /* set for one column of the row-major matrix at `pointer` */
} Place;

typedef struct {
    Atomics atomics;
    bool is_written;
} Usage;

typedef struct {
    Layouts layouts;
    Map usages;     /* by variable id */
    Map places;     /* by pointer id, where the pointee is not stored as itself */
    Map misaligned; /* by type id: what addresses point at with less than its own alignment */
} Buffers;

static Usage *usage_of(Buffers *buffers, const Node *variable)
{
    Arena *arena = buffers->layouts.module->scratch;
    void **usage = map_slot(arena, &buffers->usages, variable->id, 0);
    return *usage = *usage ? *usage : ARENA_NEW(arena, Usage);
}

static void note_atomic(Buffers *buffers, Usage *usage, Node *pointer)
{
    while (pointer->op == OP_ELEMENT) {
        pointer = pointer->args[0];
    }
    usage->atomics = pointer->op == OP_MEMBER ? ATOMICS_IN_MEMBERS : ATOMICS_HERE;
    if (pointer->op == OP_MEMBER) {
        *map_slot(buffers->layouts.module->scratch, &buffers->layouts.atomic_members,
                  ir_pointee(pointer->args[0])->id, pointer->literal) = pointer;
    }
}

static bool is_shared(const Node *pointer)
{
    return pointer->type->space == SPACE_STORAGE || pointer->type->space == SPACE_WORKGROUP;
}

static void note_alignment(Buffers *buffers, const Node *access)
{
    const Type *accessed = ir_pointee(access->args[0]);
    const Layout *layout = layout_of(&buffers->layouts, accessed, (LayoutRequest){0});
    if (access->literal < layout->align) {
        const Type *whole = ir_pointee(ir_pointer_root(access->args[0]));
        *map_slot(buffers->layouts.module->scratch, &buffers->misaligned, whole->id, 0) = buffers;
    }
}

static Node *note_usage(const Builder *builder, Node *node, void *context)
{
    Buffers *buffers = context;
    if ((node->op == OP_LOAD || node->op == OP_STORE) && type_is_address(node->args[0]->type)) {
        note_alignment(buffers, node);
    }
    const bool is_atomic = ir_is(node, OP_IS_ATOMIC);
    const bool is_declared = is_atomic && buffers->layouts.rules->has_atomic_types;
    if (is_declared && (!is_shared(node->args[0]) || !type_is_scalar(ir_pointee(node->args[0])))) {
        UNSUPPORTED(builder->module, "atomics on other than scalars in buffers and workgroups");
    }
    if (is_atomic || (node->op == OP_STORE && is_shared(node->args[0]))) {
        Usage *usage = usage_of(buffers, ir_pointer_root(node->args[0]));
        usage->is_written = true;
        if (is_declared) {
            note_atomic(buffers, usage, node->args[0]);
        }
    }
    return NULL;
}

static void set_access(const Layouts *layouts, Node *variable, const Usage *usage)
{
    const Type *type = type_without_arrays(ir_pointee(variable));
    uint32_t *flags = &variable->variable->decorations.flags;
    uint32_t common = IS_NON_WRITABLE;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        common &= type->members[i].decorations.flags;
    }
    *flags |= common;
    *flags &= usage->is_written ? ~(uint32_t)IS_NON_WRITABLE : UINT32_MAX;
    if (layouts->rules->check_storage) {
        layouts->rules->check_storage(layouts->module, variable, usage->is_written);
    }
}

static void set_place(Buffers *buffers, const Node *pointer, Place place)
{
    Arena *arena = buffers->layouts.module->scratch;
    *map_slot(arena, &buffers->places, pointer->id, 0) =
        arena_copy(arena, &place, sizeof place, sizeof place);
}

static void lay_out_variable(Buffers *buffers, Node *variable)
{
    Module *module = buffers->layouts.module;
    const Space space = variable->type->space;
    const Usage *usage = usage_of(buffers, variable);
    if (space == SPACE_STORAGE) {
        set_access(&buffers->layouts, variable, usage);
    } else if (space != SPACE_UNIFORM && space != SPACE_PUSH_CONSTANT && !usage->atomics) {
        return;
    } else if (type_without_arrays(ir_pointee(variable))->leaves >= UNSIZED_LEAVES) {
        UNSUPPORTED(module, "arrays of run-time length outside storage buffers");
    }
    const LayoutRequest request = {.atomics = usage->atomics,
                                   .is_exact =
                                       usage->is_written && buffers->layouts.rules->stores_padding};
    const Layout *layout = layout_of(&buffers->layouts, ir_pointee(variable), request);
    variable->variable->decorations.flags |= layout->is_tight ? IS_TIGHT : 0;
    if (layout->kind != LAYOUT_SAME) {
        variable->type = type_pointer(module, space, layout->stored);
        set_place(buffers, variable, (Place){variable, layout, NULL});
    }
}

/* Whether one load or store of the pointer does. */
static bool is_plain(Place place)
{
    return !place.layout || place.layout->kind == LAYOUT_SAME ||
           place.layout->kind == LAYOUT_PACKED;
}

static Place element_place(const Builder *builder, Place place, Node *index)
{
    const Layout *layout = place.layout;
    if (place.column) {
        const Place row =
            element_place(builder, (Place){place.pointer, layout->element, NULL}, index);
        return element_place(builder, row, place.column);
    }
    if (layout && layout->kind == LAYOUT_TRANSPOSED) {
        return (Place){place.pointer, layout, index};
    }
    Node *pointer = build_element(builder, place.pointer, index);
    if (!layout || is_plain(place)) {
        return (Place){pointer, NULL, NULL};
    }
    return (Place){layout->is_wrapped ? build_part_pointer(builder, pointer, 0) : pointer,
                   layout->element, NULL};
}

static Place part_place(const Builder *builder, Place place, uint32_t index)
{
    if (place.layout->kind != LAYOUT_STRUCT) {
        return element_place(builder, place, ir_u32(builder->module, index));
    }
    const LayoutMember member = place.layout->members[index];
    return (Place){build_part_pointer(builder, place.pointer, member.index), member.layout, NULL};
}

static Node *load_from(const Builder *builder, Place place, uint32_t flags)
{
    if (is_plain(place)) {
        Node *load = build_load(builder, place.pointer);
        load->flags = flags;
        return load;
    }
    const Layout *layout = place.layout;
    const Type *type = place.column ? layout->type->element : layout->type;
    if (layout->kind == LAYOUT_ATOMIC) {
        return BUILD(builder, OP_ATOMIC_LOAD, type, place.pointer);
    }
    if (layout->kind == LAYOUT_TRANSPOSED && !place.column) {
        return BUILD(builder, OP_TRANSPOSE, type,
                     load_from(builder, (Place){place.pointer, layout->element, NULL}, flags));
    }
    if (is_copied_in_loop(type)) {
        Node *variable = build_temporary(builder, type, "loaded", REASON_PIECEWISE);
        Builder body;
        Node *index = build_counted_loop(builder, type->count, &body);
        Node *element = load_from(&body, element_place(&body, place, index), flags);
        build_store(&body, build_element(&body, variable, index), element);
        return build_load(builder, variable);
    }
    check_split(builder->module, type);
    Node *value = ir_new_node(builder->module, OP_CONSTRUCT, type, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        value->args[i] = load_from(builder, part_place(builder, place, i), flags);
    }
    return build_insert(builder, value);
}

static void store_to(const Builder *builder, Place place, Node *value, uint32_t flags)
{
    const Layout *layout = place.layout;
    const Type *type = value->type;
    if (is_plain(place)) {
        build_store(builder, place.pointer, value)->flags = flags;
    } else if (layout->kind == LAYOUT_ATOMIC) {
        BUILD(builder, OP_ATOMIC_STORE, builder->module->void_type, place.pointer, value);
    } else if (layout->kind == LAYOUT_TRANSPOSED && !place.column) {
        store_to(builder, (Place){place.pointer, layout->element, NULL},
                 BUILD(builder, OP_TRANSPOSE, layout->element->type, value), flags);
    } else if (is_copied_in_loop(type)) {
        Builder body;
        Node *index = build_counted_loop(builder, type->count, &body);
        Node *element = BUILD(&body, OP_EXTRACT_DYNAMIC, type->element, value, index);
        store_to(&body, element_place(&body, place, index), element, flags);
    } else {
        check_split(builder->module, type);
        for (uint32_t i = 0; i < type->count; i++) {
            Node *part = build_extract(builder, value, i);
            store_to(builder, part_place(builder, place, i), part, flags);
        }
    }
}

static Node *lower_step(const Builder *builder, Buffers *buffers, Node *node, Place base)
{
    const Place place = node->op == OP_MEMBER ? part_place(builder, base, node->literal)
                                              : element_place(builder, base, node->args[1]);
    if (is_plain(place) && place.pointer->type == node->type) {
        return place.pointer;
    }
    set_place(buffers, node, place);
    ir_remove(node);
    return NULL;
}

static const Place *place_of(const Buffers *buffers, const Node *value)
{
    return value->type->kind == TYPE_POINTER ? map_find(&buffers->places, value->id, 0) : NULL;
}

static const Layout *addressed_layout(Buffers *buffers, const Type *pointee)
{
    const LayoutRequest request = {.is_packed = map_find(&buffers->misaligned, pointee->id, 0),
                                   .is_exact = buffers->layouts.rules->stores_padding};
    return layout_of(&buffers->layouts, pointee, request);
}

/* Where a node's first operand points. It has no layout if all there is stored as itself. */
static Place operand_place(const Builder *builder, Buffers *buffers, const Node *node)
{
    Node *pointer = node->args[0];
    const Place *known = place_of(buffers, pointer);
    if (known || !type_is_address(pointer->type) || ir_is_step(pointer)) {
        return known ? *known : (Place){pointer, NULL, NULL};
    }
    const Layout *layout = addressed_layout(buffers, ir_pointee(pointer));
    if (layout->kind == LAYOUT_SAME) {
        return (Place){pointer, NULL, NULL};
    }
    ((Type *)layout->type)->stored = layout->stored;
    const Type *type = type_pointer(builder->module, SPACE_PHYSICAL, layout->stored);
    return (Place){BUILD(builder, OP_RETYPE, type, pointer), layout, NULL};
}

/* An address that is kept, and not followed, has the type that it always had. */
static void restore_addresses(const Builder *builder, const Buffers *buffers, Node *node,
                              uint32_t first)
{
    for (uint32_t i = first; i < node->count; i++) {
        const Place *place = place_of(buffers, node->args[i]);
        if (place && (!type_is_address(node->args[i]->type) || place->column ||
                      type_without_arrays(ir_pointee(node->args[i]))->kind == TYPE_MATRIX)) {
            UNSUPPORTED(builder->module, "a pointer kept to a part of a buffer with this layout");
        }
        if (place) {
            node->args[i] = BUILD(builder, OP_RETYPE, node->args[i]->type, place->pointer);
        }
    }
}

static Node *lower_access(const Builder *builder, Node *node, void *context)
{
    Buffers *buffers = context;
    const bool follows = ir_follows_pointer(node, 0);
    restore_addresses(builder, buffers, node, follows);
    const Place place = follows ? operand_place(builder, buffers, node) : (Place){0};
    if (!place.layout) {
        return NULL;
    }
    if (ir_is_step(node)) {
        return lower_step(builder, buffers, node, place);
    }
    if (node->op == OP_LOAD) {
        return load_from(builder, place, node->flags);
    }
    if (node->op == OP_STORE) {
        store_to(builder, place, node->args[1], node->flags);
        ir_remove(node);
    } else {
        node->args[0] = place.pointer;
    }
    return NULL;
}

void lower_buffers(Module *module, const LayoutRules *rules)
{
    Buffers buffers = {.layouts = {.module = module, .rules = rules}};
    if (module->space_counts[SPACE_STORAGE] || module->space_counts[SPACE_WORKGROUP] ||
        rules->has_addresses) {
        ir_rewrite_ops(module, OPS_AND(OP_IS_ATOMIC, OP_LOAD, OP_STORE), note_usage, &buffers);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        lay_out_variable(&buffers, module->globals.items[i]);
    }
    if (buffers.places.count || rules->has_addresses) {
        ir_rewrite_users(module, NO_OPS, points_outside, lower_access, &buffers);
    }
}
