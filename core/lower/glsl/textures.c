/* A combined sampler's type says whether it compares, and its texture cannot be taken from it. A
 * separate texture is given its sampler's type where it is used, and needs nothing here. */
#include "core/lower/textures.h"
#include "core/ir/effects.h"
#include "core/lower/glsl/lower_glsl.h"

typedef enum { VIEW_AS_IS, VIEW_COLOUR, VIEW_SHADOW, VIEW_TEXTURE } View;

/* The load of a combined sampler that a handle comes from, or NULL. */
static Node *combined_source(Node *handle)
{
    handle = handle->op == OP_IMAGE_OF ? handle->args[0] : handle;
    return handle->type->kind == TYPE_SAMPLED_IMAGE && handle->op != OP_SAMPLED_IMAGE ? handle
                                                                                      : NULL;
}

/* The type that a node needs the combined sampler of its first operand to have. */
static View view_for(const Node *node)
{
    const bool accesses = ir_is(node, OP_IMAGE);
    const Node *source =
        accesses || node->op == OP_SAMPLED_IMAGE ? combined_source(node->args[0]) : NULL;
    if (!source) {
        return VIEW_AS_IS;
    }
    if (!accesses) {
        return VIEW_TEXTURE;
    }
    const bool compares = ir_image_operands(node).at[IMAGE_REFERENCE];
    return compares == ir_image_type(source)->image.depth ? VIEW_AS_IS
           : compares                                     ? VIEW_SHADOW
                                                          : VIEW_COLOUR;
}

static const Type *viewed_type(Module *module, const Type *type, View view)
{
    if (type->kind == TYPE_ARRAY) {
        const Type *element = viewed_type(module, type->element, view);
        return type->length ? type_specialised_array(module, element, type->length, 0)
                            : type_array(module, element, type->count, 0);
    }
    ImageShape shape = type->element->image;
    shape.depth = view == VIEW_TEXTURE ? shape.depth : view == VIEW_SHADOW;
    const Type *image = type_image(module, type->element->element, shape);
    return view == VIEW_TEXTURE ? image : type_wrapping(module, TYPE_SAMPLED_IMAGE, image);
}

/* The same load or step, from the variable that shows the descriptor as that type. */
static Node *build_view(const Builder *builder, Map *twins, const Node *node, View view)
{
    Module *module = builder->module;
    if (node->op == OP_VARIABLE) {
        Node *twin = map_find(twins, node->id, view);
        if (!twin) {
            twin = ir_new_global(module, SPACE_HANDLE, viewed_type(module, ir_pointee(node), view),
                                 node->name);
            twin->variable->decorations = node->variable->decorations;
            *map_slot(module->scratch, twins, node->id, view) = twin;
        }
        return twin;
    }
    if (node->op != OP_LOAD && node->op != OP_ELEMENT) {
        UNSUPPORTED(module, "choosing between pointers or handles");
    }
    Node *base = build_view(builder, twins, node->args[0], view);
    Node *copy = node->op == OP_LOAD ? build_load(builder, base)
                                     : build_element(builder, base, node->args[1]);
    copy->flags = node->flags;
    return copy;
}

static void lower_handle(const Builder *builder, Map *twins, Node *node)
{
    Node **handle = &node->args[0];
    if ((*handle)->op == OP_IMAGE_OF && (*handle)->args[0]->op == OP_SAMPLED_IMAGE) {
        *handle = (*handle)->args[0]->args[0];
    }
    const View view = view_for(node);
    if (view != VIEW_AS_IS) {
        Node *viewed = build_view(builder, twins, combined_source(*handle), view);
        viewed->flags |= (*handle)->flags;
        *handle = node->op == OP_FETCH ? BUILD(builder, OP_IMAGE_OF, viewed->type->element, viewed)
                                       : viewed;
    }
}

static Node *as_int(const Builder *builder, Node *value)
{
    if (!value || value->type->kind == TYPE_ARRAY || !type_is_integer(value->type)) {
        return value;
    }
    if (value->type->bits != 32) {
        UNSUPPORTED(builder->module, "image operands that are not 32 bits wide");
    }
    return build_with_sign(builder, value, TYPE_INT);
}

static void lower_coordinate(const Builder *builder, Node *node, Node **at)
{
    const ImageShape shape = ir_image_type(node->args[0])->image;
    const bool is_sampling = node->args[0]->type->kind == TYPE_SAMPLED_IMAGE;
    const bool is_projective = node->flags & NODE_PROJECTIVE;
    const uint32_t count =
        image_dimensions(shape) + (shape.arrayed && (is_sampling || shape.dim != SpvDimCube));
    if (is_sampling && (at[IMAGE_COORDINATE]->type->bits != 32 ||
                        (at[IMAGE_REFERENCE] && at[IMAGE_REFERENCE]->type->bits != 32))) {
        UNSUPPORTED(builder->module, "image operands that are not 32 bits wide");
    }
    /* GLSL has no projective form of some of these, and another order of components in the rest. */
    if (is_projective &&
        (at[IMAGE_REFERENCE] || at[IMAGE_MIN_LEVEL] || (node->flags & NODE_SPARSE))) {
        build_projection(builder, count, at);
        node->flags &= ~(uint32_t)NODE_PROJECTIVE;
    } else {
        at[IMAGE_COORDINATE] = build_prefix(builder, at[IMAGE_COORDINATE], count + is_projective);
    }
}

static void add_offset(const Builder *builder, Node **at)
{
    const Type *type = at[IMAGE_COORDINATE]->type;
    Node *offset = at[IMAGE_OFFSET];
    if (offset->type != type) {
        offset = BUILD(builder, OP_CONSTRUCT, type, offset, ir_zero(builder->module, type->scalar));
    }
    at[IMAGE_COORDINATE] = BUILD(builder, OP_ADD, type, at[IMAGE_COORDINATE], offset);
    at[IMAGE_OFFSET] = NULL;
}

static Node *lower_access(const Builder *builder, Node *node)
{
    Module *module = builder->module;
    const Type *image = ir_image_type(node->args[0]);
    ImageOperands operands = ir_image_operands(node);
    Node **at = operands.at;
    lower_coordinate(builder, node, at);
    for (ImageOperand i = IMAGE_COORDINATE; i < IMAGE_OPERAND_COUNT; i++) {
        at[i] = i == IMAGE_TEXEL ? at[i] : as_int(builder, at[i]);
    }
    if (at[IMAGE_TEXEL]) {
        at[IMAGE_TEXEL] = build_whole_texel(builder, at[IMAGE_TEXEL], image->element);
    }
    if (node->op == OP_FETCH && at[IMAGE_OFFSET] &&
        (image->image.multisampled || !ir_is_constant(at[IMAGE_OFFSET]))) {
        add_offset(builder, at);
    }
    if (node->op == OP_IMAGE_WRITE || (node->flags & NODE_SPARSE)) {
        ir_set_image_operands(module, node, &operands);
        return NULL;
    }
    return build_whole_access(builder, node, node->op, image, &operands, node->flags);
}

static Node *lower_node(const Builder *builder, Node *node, void *twins)
{
    lower_handle(builder, twins, node);
    if (node->op == OP_IMAGE_LOD) {
        const uint32_t count = image_dimensions(ir_image_type(node->args[0])->image);
        node->args[1] = build_prefix(builder, node->args[1], count);
    }
    return ir_is(node, OP_IMAGE) ? lower_access(builder, node) : NULL;
}

void glsl_lower_textures(Module *module)
{
    Map twins = {0};
    if (module->space_counts[SPACE_HANDLE]) {
        ir_rewrite_ops(module, image_ops(), lower_node, &twins);
    }
}

/* A storage image would have to repeat its qualifiers, and a sampler that is constructed can only
 * be used on the spot. */
static bool can_be_passed(const Node *argument)
{
    const Node *pointer = argument->op == OP_LOAD ? argument->args[0] : argument;
    if (pointer->op == OP_PARAMETER && type_is_handle(pointer->type)) {
        return !pointer->type->image.storage;
    }
    const Type *type = pointer->type->space == SPACE_HANDLE ? ir_pointee(pointer) : NULL;
    const Op root = ir_pointer_root(pointer)->op;
    return type && type_is_handle(type) && !type->image.storage &&
           (root == OP_VARIABLE || root == OP_PARAMETER);
}

static bool needs_view(const Module *module, const Node *node)
{
    (void)module;
    return view_for(node) != VIEW_AS_IS;
}

static bool is_divergent_parameter(const Module *module, const Node *node)
{
    (void)module;
    if (!(node->flags & NODE_NON_UNIFORM) || !type_is_reference(node->type)) {
        return false;
    }
    while (node->count && type_is_reference(node->args[0]->type)) {
        node = node->args[0];
    }
    return node->op == OP_PARAMETER;
}

/* Whether a handle is used in a way that only its variable's declaration can allow. */
static bool has_special_use(Module *module)
{
    NodeSearch views;
    ir_start_search(&views, module, OPS_AND(OP_IMAGE, OP_SAMPLED_IMAGE));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (function == module->entry.function) {
            continue;
        }
        ir_search(&views, function);
        const bool may_diverge =
            (module->node_flags & NODE_NON_UNIFORM) && takes_references(function);
        if (search_has(&views, needs_view) ||
            (may_diverge && ir_has_node(module, function, is_divergent_parameter))) {
            return true;
        }
    }
    return false;
}

void glsl_lower_arguments(Module *module)
{
    if (passes_references(module)) {
        const bool binds_all = module->space_counts[SPACE_HANDLE] && has_special_use(module);
        lower_reference_arguments_except(module, binds_all ? NULL : can_be_passed);
    }
}
