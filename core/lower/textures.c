#include "core/lower/textures.h"

#include "core/lower/lower.h"

typedef enum { SIDE_TEXTURE, SIDE_SAMPLER, SIDE_COUNT } Side;

/* One side of a variable or parameter. */
typedef struct {
    bool is_compared, is_filtered, is_coherent;
    uint8_t access;
    const Type *type; /* of the texture or sampler, once it is known */
    Node *node;       /* what takes its place */
} Half;

typedef struct {
    Module *module;
    const TextureRules *rules;
    Map halves; /* by node id and side */
    Node *position;
    bool has_conflict;
} Textures;

/* What a type holds, behind any pointer and arrays. */
static const Type *leaf_of(const Type *type)
{
    const bool is_pointer = type->kind == TYPE_POINTER && type->space == SPACE_HANDLE;
    return type_without_arrays(is_pointer ? type->element : type);
}

static bool has_side(const Node *value, Side side)
{
    const TypeKind kind = leaf_of(value->type)->kind;
    return kind == TYPE_SAMPLED_IMAGE || kind == (side == SIDE_TEXTURE ? TYPE_IMAGE : TYPE_SAMPLER);
}

static bool is_replaced(const Node *value)
{
    return has_side(value, SIDE_TEXTURE) || has_side(value, SIDE_SAMPLER);
}

/* A test without branches, which holds for all that is replaced and for little else. */
static bool may_be_replaced(const Node *value)
{
    const Type *type = value->type;
    return (type->kind >= TYPE_IMAGE) | (type->kind == TYPE_ARRAY) | (type->space == SPACE_HANDLE);
}

/* The operand from which a handle, or a pointer to one, has its texture or its sampler. */
static const Node *source_of(const Module *module, const Node *handle, Side side)
{
    const bool is_followed = handle->op == OP_SAMPLED_IMAGE || handle->op == OP_IMAGE_OF ||
                             handle->op == OP_LOAD || handle->op == OP_ELEMENT;
    const Node *source =
        is_followed ? handle->args[handle->op == OP_SAMPLED_IMAGE ? side : 0] : NULL;
    if (!source || !has_side(source, side)) {
        UNSUPPORTED(module, "textures or samplers that are chosen or stored at run time");
    }
    return source;
}

static bool is_declared(const Node *handle)
{
    return handle->op == OP_VARIABLE || handle->op == OP_PARAMETER;
}

static const Node *root_of(const Module *module, const Node *handle, Side side)
{
    while (!is_declared(handle)) {
        handle = source_of(module, handle, side);
    }
    return handle;
}

static Half *half_of(Textures *textures, const Node *handle, Side side)
{
    handle = root_of(textures->module, handle, side);
    Arena *arena = textures->module->scratch;
    void **half = map_slot(arena, &textures->halves, handle->id, side);
    return *half = *half ? *half : ARENA_NEW(arena, Half);
}

static void add_usage(Textures *textures, const Node *handle, Side side, Half usage)
{
    if (has_side(handle, side)) {
        Half *half = half_of(textures, handle, side);
        half->is_compared |= usage.is_compared;
        half->is_filtered |= usage.is_filtered;
        half->is_coherent |= usage.is_coherent ||
                             (root_of(textures->module, handle, side)->variable->decorations.flags &
                              (IS_COHERENT | IS_VOLATILE));
        half->access |= usage.access;
    }
}

/* Callees come first, so all that they do with a parameter is known at each call. */
static Node *note_usage(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    Textures *textures = context;
    if (ir_takes_image(node)) {
        const bool is_access = ir_is(node, OP_IMAGE);
        const bool is_atomic = node->op == OP_TEXEL_POINTER;
        Half usage = {.is_compared = is_access && (node->literal >> IMAGE_REFERENCE & 1)};
        usage.is_filtered = is_access && !usage.is_compared;
        usage.is_coherent = node->flags & (NODE_COHERENT | NODE_VOLATILE);
        usage.access |= node->op == OP_IMAGE_READ || is_atomic ? ACCESS_READ : 0;
        usage.access |= node->op == OP_IMAGE_WRITE || is_atomic ? ACCESS_WRITE : 0;
        add_usage(textures, node->args[0], SIDE_TEXTURE, usage);
        add_usage(textures, node->args[0], SIDE_SAMPLER, usage);
    }
    for (uint32_t i = 0; node->op == OP_CALL && i < node->count; i++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const Node *parameter = node->callee->parameters.items[i];
            if (has_side(parameter, side)) {
                add_usage(textures, node->args[i], side, *half_of(textures, parameter, side));
            }
        }
    }
    return NULL;
}

static const Type *texture_type(const Textures *textures, const Node *declared, const Half *half)
{
    const Type *image = leaf_of(declared->type);
    image = image->kind == TYPE_SAMPLED_IMAGE ? image->element : image;
    ImageShape shape = image->image;
    shape.depth = half->is_compared;
    if (shape.dim == SpvDimSubpassData && (shape.arrayed || !shape.storage)) {
        UNSUPPORTED(textures->module, "input attachments that have layers or are sampled");
    }
    if (shape.dim == SpvDimSubpassData && textures->rules->fetches_attachments) {
        shape = (ImageShape){.dim = SpvDim2D, .multisampled = shape.multisampled};
    }
    const bool declared_read_only = declared->variable->decorations.flags & IS_NON_WRITABLE;
    const uint8_t unused_access = declared_read_only ? ACCESS_READ : ACCESS_WRITE;
    shape.access = !shape.storage ? 0 : half->access ? half->access : unused_access;
    shape.coherent = shape.storage && textures->rules->declares_coherence && half->is_coherent;
    if (shape.depth && image->element->kind != TYPE_FLOAT) {
        INVALID(textures->module, "an image's format or use does not suit its texel type");
    }
    return textures->rules->image_type(textures->module, image->element, shape);
}

static const Type *sampler_type(const Textures *textures, const Half *half)
{
    const bool compares = textures->rules->has_comparison_samplers && half->is_compared;
    if (compares && half->is_filtered) {
        UNSUPPORTED(textures->module, "a sampler that is used both to compare and to sample");
    }
    return compares ? type_comparison_sampler(textures->module)
                    : type_simple(textures->module, TYPE_SAMPLER);
}

/* A parameter that a call has given a type keeps it. */
static const Type *type_of(Textures *textures, const Node *handle, Side side)
{
    handle = root_of(textures->module, handle, side);
    Half *half = half_of(textures, handle, side);
    if (!half->type) {
        half->type = side == SIDE_TEXTURE ? texture_type(textures, handle, half)
                                          : sampler_type(textures, half);
    }
    return half->type;
}

static Node *pass_types(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    Textures *textures = context;
    for (uint32_t i = 0; i < node->count; i++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (has_side(node->args[i], side)) {
                const Type *given = type_of(textures, node->args[i], side);
                Half *half = half_of(textures, node->callee->parameters.items[i], side);
                textures->has_conflict |= half->type && half->type != given;
                half->type = given;
            }
        }
    }
    return NULL;
}

static void find_types(Textures *textures)
{
    Module *module = textures->module;
    OpSet ops = image_ops();
    op_set_add(&ops, OP_CALL);
    ir_rewrite_ops(module, ops, note_usage, textures);
    NodeSearch calls;
    ir_start_search(&calls, module, OPS(OP_CALL));
    /* The first function calls no other. */
    for (uint32_t i = module->functions.count; i-- > 1;) {
        ir_search(&calls, module->functions.items[i]);
        ir_rewrite_found(&calls, module->functions.items[i], pass_types, textures);
    }
}

static const Type *with_leaf(Module *module, const Type *type, const Type *leaf)
{
    if (type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY) {
        return leaf;
    }
    const Type *element = with_leaf(module, type->element, leaf);
    return type->kind == TYPE_POINTER ? type_pointer(module, type->space, element)
           : type->length             ? type_specialised_array(module, element, type->length, 0)
                                      : type_array(module, element, type->count, 0);
}

/* Declares the halves of a global, or of a parameter of `function`. */
static void declare_halves(Textures *textures, Function *function, const Node *old)
{
    Module *module = textures->module;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!has_side(old, side)) {
            continue;
        }
        const Type *type = with_leaf(module, old->type, type_of(textures, old, side));
        const bool is_split = side == SIDE_SAMPLER && has_side(old, SIDE_TEXTURE) && old->name;
        const char *name =
            is_split ? arena_concat(module->arena, old->name, "_sampler") : old->name;
        Node *node = function ? ir_new_parameter(module, function, type, name)
                              : ir_new_global(module, SPACE_HANDLE, type->element, name);
        node->variable->decorations = old->variable->decorations;
        half_of(textures, old, side)->node = node;
    }
}

static void declare_parameters(Textures *textures, Function *function)
{
    const NodeList old = function->parameters;
    function->parameters = (NodeList){0};
    for (uint32_t i = 0; i < old.count; i++) {
        if (is_replaced(old.items[i])) {
            declare_halves(textures, function, old.items[i]);
        } else {
            old.items[i]->variable->index = function->parameters.count;
            LIST_PUSH(textures->module->arena, &function->parameters, old.items[i]);
        }
    }
}

/* One side of a handle, or of a pointer to one, reached by the same steps. */
static Node *rebuild(const Builder *builder, Textures *textures, const Node *handle, Side side)
{
    if (is_declared(handle)) {
        return half_of(textures, handle, side)->node;
    }
    Node *half = rebuild(builder, textures, source_of(builder->module, handle, side), side);
    if (handle->op == OP_LOAD) {
        half = build_load(builder, half);
    } else if (handle->op == OP_ELEMENT) {
        half = build_element(builder, half, handle->args[1]);
    }
    half->flags |= half->parent ? handle->flags & NODE_NON_UNIFORM : 0;
    return half;
}

static void lower_arguments(const Builder *builder, Textures *textures, Node *call)
{
    const uint32_t count = call->count;
    Node *const *old = call->args;
    call->args = ARENA_ARRAY(builder->module->arena, Node *, call->callee->parameters.count);
    call->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_replaced(old[i])) {
            call->args[call->count++] = old[i];
        }
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (has_side(old[i], side)) {
                call->args[call->count++] = rebuild(builder, textures, old[i], side);
            }
        }
    }
}

static Node *lower_use(const Builder *builder, Node *node, void *context)
{
    Textures *textures = context;
    Module *module = builder->module;
    if (node->op == OP_CALL) {
        lower_arguments(builder, textures, node);
    } else if (is_replaced(node) && node->count) {
        /* What leads to an old handle goes now, since its parameters have gone. */
        ir_remove(node);
    } else if (ir_takes_image(node)) {
        const Node *old = node->args[0];
        Node *handle = rebuild(builder, textures, old, SIDE_TEXTURE);
        if (old->type->kind == TYPE_SAMPLED_IMAGE) {
            const Type *type = type_wrapping(module, TYPE_SAMPLED_IMAGE, handle->type);
            handle = BUILD(builder, OP_SAMPLED_IMAGE, type, handle,
                           rebuild(builder, textures, old, SIDE_SAMPLER));
            handle->flags = old->flags & NODE_NON_UNIFORM;
        }
        if (ir_is(node, OP_IMAGE)) {
            return lower_image_access(builder, textures->rules, node, handle, &textures->position);
        }
        node->args[0] = handle;
        return NULL;
    }
    for (uint32_t i = 0; node->parent && node->op != OP_CALL && i < node->count; i++) {
        if (is_replaced(node->args[i])) {
            UNSUPPORTED(module, "textures or samplers that are chosen or stored at run time");
        }
    }
    return NULL;
}

void lower_textures(Module *module, const TextureRules *rules)
{
    if (!module->space_counts[SPACE_HANDLE] && module->entry.function) {
        return;
    }
    Textures textures = {.module = module, .rules = rules};
    find_types(&textures);
    if (textures.has_conflict) {
        lower_reference_arguments(module);
        textures = (Textures){.module = module, .rules = rules};
        find_types(&textures);
    }
    for (uint32_t i = 0, count = module->globals.count; i < count; i++) {
        declare_halves(&textures, NULL, module->globals.items[i]);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        declare_parameters(&textures, module->functions.items[i]);
    }
    ir_rewrite_users(module, NO_OPS, may_be_replaced, lower_use, &textures);
}
