/* Writes the other stage of a graphics pipeline, so that linking takes nothing from the shader.
 *
 * A vertex partner gives each scalar a different hash of the vertex's index, so that none is
 * constant, uniform or a copy of another, and it needs no attributes. A fragment partner hashes
 * every scalar into its colour, starting from the pixel's position, so that a driver cannot move
 * the work into the vertex shader. */
#include "analyzer/corpus/spirv_tools.h"
#include "analyzer/reflect/survey.h"
#include "core/base/text.h"

#define HASH_FACTOR 2654435761U

/* An id in the text, which is never 0. */
typedef uint32_t Name;

typedef struct {
    Module *module;
    bool is_vertex;
    Text capabilities, extensions, interface, annotations, declarations, body;
    Map types, constants; /* their names, by IR id and by value */
    Name last_name;
    Name hash; /* so far */
    bool has_16_bits;
} Partner;

static Name type_name(Partner *partner, const Type *type);

/* Starts an instruction that has a result. Its operands must have their names already. */
static Name start(Partner *partner, Text *section)
{
    text_format(section, "\n%%%u = ", ++partner->last_name);
    return partner->last_name;
}

static Name *remembered(Partner *partner, Map *map, uint32_t key)
{
    void **slot = map_slot(partner->module->arena, map, key, 0);
    if (!*slot) {
        *slot = ARENA_NEW(partner->module->arena, Name);
    }
    return *slot;
}

static Name constant(Partner *partner, uint32_t value)
{
    Name *name = remembered(partner, &partner->constants, value);
    if (!*name) {
        const Name word = type_name(partner, type_u32(partner->module));
        *name = start(partner, &partner->declarations);
        text_format(&partner->declarations, "OpConstant %%%u %u", word, value);
    }
    return *name;
}

/* `target` is the start of an OpDecorate or OpMemberDecorate. */
static void decorate(Partner *partner, const char *target, const Decorations *decorations)
{
    Text *text = &partner->annotations;
    if (decorations->flags & HAS_LOCATION) {
        text_format(text, "\n%s Location %u", target, decorations->location);
    }
    if (decorations->component) {
        text_format(text, "\n%s Component %u", target, decorations->component);
    }
    if (decorations->flags & HAS_BUILTIN) {
        text_format(text, "\n%s BuiltIn !%u", target, decorations->builtin);
    }
    /* Drivers pack varyings by how they are interpolated. */
    if (decorations->flags & (IS_FLAT | IS_NO_PERSPECTIVE)) {
        text_format(text, "\n%s %s", target,
                    decorations->flags & IS_FLAT ? "Flat" : "NoPerspective");
    }
    if (decorations->flags & IS_CENTROID) {
        text_format(text, "\n%s Centroid", target);
    }
}

static Name declare_scalar(Partner *partner, const Type *type)
{
    const bool is_float = type->kind == TYPE_FLOAT;
    if (type->bits == 64) {
        text_add(&partner->capabilities,
                 is_float ? "\nOpCapability Float64" : "\nOpCapability Int64");
    }
    partner->has_16_bits |= type->bits == 16;
    const Name name = start(partner, &partner->declarations);
    if (is_float) {
        text_format(&partner->declarations, "OpTypeFloat %u", type->bits);
    } else {
        text_format(&partner->declarations, "OpTypeInt %u %d", type->bits, type->kind == TYPE_INT);
    }
    return name;
}

static Name declare_struct(Partner *partner, const Type *type)
{
    Text members = {.arena = partner->module->arena};
    for (uint32_t i = 0; i < type->count; i++) {
        text_format(&members, " %%%u", type_name(partner, type->members[i].type));
    }
    const Name name = start(partner, &partner->declarations);
    text_format(&partner->declarations, "OpTypeStruct%s", text_string(&members));
    if (type->is_block) {
        text_format(&partner->annotations, "\nOpDecorate %%%u Block", name);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        Text target = {.arena = partner->module->arena};
        text_format(&target, "OpMemberDecorate %%%u %u", name, i);
        decorate(partner, text_string(&target), &type->members[i].decorations);
    }
    return name;
}

static Name declare_type(Partner *partner, const Type *type)
{
    if (type_is_scalar(type)) {
        return declare_scalar(partner, type);
    }
    if (type->kind == TYPE_STRUCT) {
        return declare_struct(partner, type);
    }
    const Name element = type_name(partner, type->element);
    const Name length = type->kind == TYPE_ARRAY ? constant(partner, type->count) : 0;
    Text *text = &partner->declarations;
    const Name name = start(partner, text);
    if (type->kind == TYPE_POINTER) {
        text_format(text, "OpTypePointer %s %%%u", type->space == SPACE_INPUT ? "Input" : "Output",
                    element);
    } else if (type->kind == TYPE_ARRAY) {
        text_format(text, "OpTypeArray %%%u %%%u", element, length);
    } else {
        text_format(text, "%s %%%u %u", type->kind == TYPE_VECTOR ? "OpTypeVector" : "OpTypeMatrix",
                    element, type->count);
    }
    return name;
}

static Name type_name(Partner *partner, const Type *type)
{
    Name *name = remembered(partner, &partner->types, type->id);
    if (!*name) {
        *name = declare_type(partner, type);
    }
    return *name;
}

/* A scalar, vector or array in a variable. */
typedef struct {
    Name variable;
    Space space;
    const Type *type;
    const uint32_t *path;
    uint32_t depth;
} Place;

static Place declare_variable(Partner *partner, Space space, const Type *type,
                              const Decorations *decorations)
{
    const Name pointer = type_name(partner, type_pointer(partner->module, space, type));
    const Name name = start(partner, &partner->declarations);
    text_format(&partner->declarations, "OpVariable %%%u %s", pointer,
                space == SPACE_INPUT ? "Input" : "Output");
    text_format(&partner->interface, " %%%u", name);
    Text target = {.arena = partner->module->arena};
    text_format(&target, "OpDecorate %%%u", name);
    decorate(partner, text_string(&target), decorations);
    return (Place){name, space, type, NULL, 0};
}

static Place declare_builtin(Partner *partner, Space space, const Type *type, SpvBuiltIn builtin)
{
    return declare_variable(partner, space, type,
                            &(Decorations){.flags = HAS_BUILTIN, .builtin = builtin});
}

/* `second` may be 0. */
static Name compute(Partner *partner, const char *opcode, const Type *type, Name first, Name second)
{
    const Name result_type = type_name(partner, type);
    const Name name = start(partner, &partner->body);
    text_format(&partner->body, "%s %%%u %%%u", opcode, result_type, first);
    if (second) {
        text_format(&partner->body, " %%%u", second);
    }
    return name;
}

static Name reinterpret(Partner *partner, Name value, const Type *from, const Type *to)
{
    return from == to ? value : compute(partner, "OpBitcast", to, value, 0);
}

/* Between 16 and 32 bits: all that may be done with halves without a capability of their own. */
static Name resize(Partner *partner, Name value, const Type *to)
{
    const char *opcode = to->kind == TYPE_FLOAT ? "OpFConvert"
                         : to->kind == TYPE_INT ? "OpSConvert"
                                                : "OpUConvert";
    return compute(partner, opcode, to, value, 0);
}

static Name mix(Partner *partner, Name value)
{
    const Type *word = type_u32(partner->module);
    const Name mixed = compute(partner, "OpBitwiseXor", word, partner->hash, value);
    partner->hash = compute(partner, "OpIMul", word, mixed, constant(partner, HASH_FACTOR));
    return partner->hash;
}

static Name next_word(Partner *partner)
{
    return mix(partner, constant(partner, partner->last_name));
}

static Name next_value(Partner *partner, const Type *scalar)
{
    const Type *word = type_u32(partner->module);
    const Name low = next_word(partner);
    if (scalar->bits == 64) {
        const Type *pair = type_vector(partner->module, word, 2);
        const Name both = compute(partner, "OpCompositeConstruct", pair, low, next_word(partner));
        return reinterpret(partner, both, pair, scalar);
    }
    const Type *wide = type_scalar(partner->module, scalar->kind, 32);
    const Name value = reinterpret(partner, low, word, wide);
    return scalar == wide ? value : resize(partner, value, scalar);
}

static void absorb(Partner *partner, Name value, const Type *scalar)
{
    const Type *word = type_u32(partner->module);
    if (scalar->bits == 64) {
        const Name pair =
            reinterpret(partner, value, scalar, type_vector(partner->module, word, 2));
        for (uint32_t i = 0; i < 2; i++) {
            const Name index = constant(partner, i);
            mix(partner, compute(partner, "OpVectorExtractDynamic", word, pair, index));
        }
        return;
    }
    const Type *wide = type_scalar(partner->module, scalar->kind, 32);
    const Name widened = scalar == wide ? value : resize(partner, value, wide);
    mix(partner, reinterpret(partner, widened, wide, word));
}

static const Type *scalar_at(const Place *place)
{
    return type_is_scalar(place->type) ? place->type : place->type->element;
}

static Name point_at(Partner *partner, const Place *place, uint32_t index)
{
    const bool is_scalar = type_is_scalar(place->type);
    if (is_scalar && !place->depth) {
        return place->variable;
    }
    const Type *pointer = type_pointer(partner->module, place->space, scalar_at(place));
    const Name name = compute(partner, "OpAccessChain", pointer, place->variable, 0);
    for (uint32_t i = 0; i < place->depth + !is_scalar; i++) {
        text_format(&partner->body, " %%%u",
                    constant(partner, i < place->depth ? place->path[i] : index));
    }
    return name;
}

static Name load(Partner *partner, const Place *place, uint32_t index)
{
    return compute(partner, "OpLoad", scalar_at(place), point_at(partner, place, index), 0);
}

/* Writes every scalar of an output, or reads every scalar of an input. */
static void keep_alive(Partner *partner, Place place)
{
    for (uint32_t i = 0; i < place.type->count; i++) {
        if (place.space == SPACE_INPUT) {
            absorb(partner, load(partner, &place, i), scalar_at(&place));
        } else {
            const Name value = next_value(partner, scalar_at(&place));
            const Name pointer = point_at(partner, &place, i);
            text_format(&partner->body, "\nOpStore %%%u %%%u", pointer, value);
        }
    }
}

/* A vertex shader need not say that integers and doubles are flat, but a fragment shader must. */
static bool lacks_flat(const Leaf *leaf)
{
    return (type_is_integer(leaf->type) || leaf->type->bits == 64) && !(leaf->flags & IS_FLAT);
}

static void mirror_varyings(Partner *partner, const LeafList *leaves)
{
    for (uint32_t first = 0, end = 0; first < leaves->count; first = end) {
        const Node *variable = leaves->items[first].variable;
        Decorations decorations = variable->variable->decorations;
        for (; end < leaves->count && leaves->items[end].variable == variable; end++) {
            decorations.flags |= lacks_flat(&leaves->items[end]) ? IS_FLAT : 0;
        }
        const Place whole =
            declare_variable(partner, partner->is_vertex ? SPACE_OUTPUT : SPACE_INPUT,
                             varying_type(variable), &decorations);
        if (variable->flags & NODE_RELAXED) {
            text_format(&partner->annotations, "\nOpDecorate %%%u RelaxedPrecision",
                        whole.variable);
        }
        for (const Leaf *leaf = &leaves->items[first]; leaf < &leaves->items[end]; leaf++) {
            keep_alive(partner,
                       (Place){whole.variable, whole.space, leaf->type, leaf->path, leaf->depth});
        }
    }
}

static void feed_builtin(Partner *partner, const Type *type, SpvBuiltIn builtin)
{
    keep_alive(partner, declare_builtin(partner, SPACE_OUTPUT, type, builtin));
}

static void feed_distances(Partner *partner, const Survey *survey, SpvBuiltIn builtin,
                           const char *name)
{
    const Type *type = used_builtin(survey, builtin);
    if (!type) {
        return;
    }
    if (type->kind != TYPE_ARRAY || type->element != type_f32(partner->module) || !type->count ||
        type->count > MAX_LOCATIONS) {
        INVALID(partner->module, "%s is not a short array of floats", name);
    }
    text_format(&partner->capabilities, "\nOpCapability %s", name);
    feed_builtin(partner, type, builtin);
}

/* Unless the vertex stage writes these, a driver knows what the fragment shader reads. */
static void feed_builtins(Partner *partner, const Survey *survey)
{
    const uint32_t needs = survey->reflection->needs;
    if (needs & NEEDS_POINTS) {
        feed_builtin(partner, type_f32(partner->module), SpvBuiltInPointSize);
    }
    feed_distances(partner, survey, SpvBuiltInClipDistance, "ClipDistance");
    feed_distances(partner, survey, SpvBuiltInCullDistance, "CullDistance");
    /* With multiview, the layer may not be written. */
    const bool has_layer = used_builtin(survey, SpvBuiltInLayer) && !(needs & NEEDS_MULTIVIEW);
    const bool has_viewport = used_builtin(survey, SpvBuiltInViewportIndex);
    if (has_layer) {
        feed_builtin(partner, type_i32(partner->module), SpvBuiltInLayer);
    }
    if (has_viewport) {
        feed_builtin(partner, type_i32(partner->module), SpvBuiltInViewportIndex);
    }
    if (has_layer || has_viewport) {
        text_add(&partner->capabilities, "\nOpCapability ShaderViewportIndexLayerEXT");
        text_add(&partner->extensions, "\nOpExtension \"SPV_EXT_shader_viewport_index_layer\"");
    }
}

static void write_body(Partner *partner, const Survey *survey)
{
    const Type *word = type_u32(partner->module);
    const Type *four = type_vector(partner->module, type_f32(partner->module), 4);
    const Place seed = partner->is_vertex
                           ? declare_builtin(partner, SPACE_INPUT, word, SpvBuiltInVertexIndex)
                           : declare_builtin(partner, SPACE_INPUT, four, SpvBuiltInFragCoord);
    partner->hash = reinterpret(partner, load(partner, &seed, 0), scalar_at(&seed), word);
    mirror_varyings(partner, &survey->varyings);
    if (partner->is_vertex) {
        feed_builtin(partner, four, SpvBuiltInPosition);
        feed_builtins(partner, survey);
    } else {
        const Decorations colour = {.flags = HAS_LOCATION, .location = 0};
        keep_alive(partner, declare_variable(partner, SPACE_OUTPUT, four, &colour));
    }
    if (partner->has_16_bits) {
        text_add(&partner->capabilities, "\nOpCapability StorageInputOutput16");
        text_add(&partner->extensions, "\nOpExtension \"SPV_KHR_16bit_storage\"");
    }
}

static const char *partner_text(const Survey *survey)
{
    const Text empty = {.arena = survey->module->arena};
    Partner partner = {.module = survey->module,
                       .is_vertex = survey->reflection->shader.stage == STAGE_FRAGMENT,
                       .capabilities = empty,
                       .extensions = empty,
                       .interface = empty,
                       .annotations = empty,
                       .declarations = empty,
                       .body = empty};
    write_body(&partner, survey);
    Text text = empty;
    text_format(&text,
                "OpCapability Shader%s%s\n"
                "OpMemoryModel Logical GLSL450\n"
                "OpEntryPoint %s %%main \"main\"%s\n"
                "%s%s%s\n"
                "%%void = OpTypeVoid\n"
                "%%function = OpTypeFunction %%void\n"
                "%%main = OpFunction %%void None %%function\n"
                "%%start = OpLabel%s\n"
                "OpReturn\n"
                "OpFunctionEnd\n",
                text_string(&partner.capabilities), text_string(&partner.extensions),
                partner.is_vertex ? "Vertex" : "Fragment", text_string(&partner.interface),
                partner.is_vertex ? "" : "OpExecutionMode %main OriginUpperLeft",
                text_string(&partner.annotations), text_string(&partner.declarations),
                text_string(&partner.body));
    return text_string(&text);
}

const uint32_t *partner_words(const Survey *survey, size_t *size)
{
    Arena *arena = survey->module->arena;
    const char *text = partner_text(survey);
    /* Taken first, as running out must not leak the assembler's memory. Text has more characters
     * than it gives words. */
    uint32_t *words = arena_take(arena, strlen(text) * sizeof *words);
    spv_context tools = spvContextCreate(SPV_ENV_VULKAN_1_0);
    spv_binary binary = NULL;
    const spv_result_t result = spvTextToBinary(tools, text, strlen(text), &binary, NULL);
    spvContextDestroy(tools);
    if (result != SPV_SUCCESS) {
        failure_raise(arena->failure, OUTCOME_FAILED, "the partner stage does not assemble");
    }
    *size = binary->wordCount * sizeof *words;
    memcpy(words, binary->code, *size);
    spvBinaryDestroy(binary);
    return words;
}
