/* Type declarations. */
#include "core/spirv/reader.h"

static void require(const Reader *reader, bool holds, const char *fault)
{
    if (!holds) {
        reader_fail(reader, "%s", fault);
    }
}

static const Type *read_number(const Reader *reader)
{
    const uint32_t bits = reader_word(reader, 2);
    const bool is_float = reader->opcode == SpvOpTypeFloat;
    if (is_float && reader->count > 3) {
        UNSUPPORTED(reader->module, "floats that are not IEEE 754's");
    }
    require(reader, bits == 16 || bits == 32 || bits == 64 || (bits == 8 && !is_float),
            "a number of impossible width");
    const TypeKind kind = is_float ? TYPE_FLOAT : reader_word(reader, 3) ? TYPE_INT : TYPE_UINT;
    return type_scalar(reader->module, kind, bits);
}

static const Type *read_vector_or_matrix(Reader *reader)
{
    const Type *element = reader_type(reader, 2);
    const uint32_t count = reader_word(reader, 3);
    require(reader, count >= 2 && count <= 4, "a vector or matrix must have 2, 3 or 4 parts");
    if (reader->opcode == SpvOpTypeVector) {
        require(reader, type_is_scalar(element), "a vector's components must be scalars");
        return type_vector(reader->module, element, count);
    }
    require(reader, element->kind == TYPE_VECTOR && element->scalar->kind == TYPE_FLOAT,
            "a matrix's columns must be vectors of floats");
    return type_matrix(reader->module, element, count);
}

static const Type *part_type(Reader *reader, uint32_t index)
{
    const Type *type = reader_type(reader, index);
    require(reader, type->kind != TYPE_VOID, "an array or struct holds void");
    return type;
}

static const Type *read_array(Reader *reader, Id *id)
{
    const Type *element = part_type(reader, 2);
    const uint32_t stride = id->annotation ? id->annotation->array_stride : 0;
    id->is_buffer_block = reader_id(reader, 2)->is_buffer_block;
    if (reader->opcode == SpvOpTypeRuntimeArray) {
        return type_array(reader->module, element, 0, stride);
    }
    const uint64_t count = reader_integer(reader, 3);
    Node *length = reader_value(reader, 3);
    if (length->op == OP_SPECIALISED && (count == 0 || count > INT32_MAX)) {
        UNSUPPORTED(reader->module, "an array that has no valid length until it is specialised");
    }
    require(reader, count >= 1 && count <= UINT32_MAX, "an array's length is out of range");
    return length->op == OP_SPECIALISED
               ? type_specialised_array(reader->module, element, length, stride)
               : type_array(reader->module, element, (uint32_t)count, stride);
}

static const Type *read_struct(Reader *reader, Id *id)
{
    const uint32_t count = reader->count - 2;
    Member *members = ARENA_ARRAY(reader->module->arena, Member, count);
    for (uint32_t i = 0; i < count; i++) {
        const Member *annotated = map_find(&reader->members, reader->words[1], i);
        if (annotated) {
            members[i] = *annotated;
        }
        members[i].type = part_type(reader, 2 + i);
    }
    Type *type = type_struct(reader->module, id->name, members, count);
    if (id->annotation) {
        type->is_block = id->annotation->decorations.flags & IS_BLOCK;
        id->is_buffer_block = id->annotation->is_buffer_block;
    }
    return type;
}

static Space read_space(const Reader *reader, bool is_buffer_block)
{
    switch (reader_word(reader, 2)) {
    case SpvStorageClassFunction: return SPACE_FUNCTION;
    case SpvStorageClassPrivate: return SPACE_PRIVATE;
    case SpvStorageClassInput: return SPACE_INPUT;
    case SpvStorageClassOutput: return SPACE_OUTPUT;
    case SpvStorageClassUniformConstant: return SPACE_HANDLE;
    case SpvStorageClassUniform: return is_buffer_block ? SPACE_STORAGE : SPACE_UNIFORM;
    case SpvStorageClassPushConstant: return SPACE_PUSH_CONSTANT;
    case SpvStorageClassShaderRecordBufferKHR: return SPACE_SHADER_RECORD;
    case SpvStorageClassStorageBuffer: return SPACE_STORAGE;
    case SpvStorageClassPhysicalStorageBuffer: return SPACE_PHYSICAL;
    case SpvStorageClassImage: return SPACE_IMAGE;
    case SpvStorageClassWorkgroup: return SPACE_WORKGROUP;
    case SpvStorageClassTaskPayloadWorkgroupEXT: return SPACE_TASK_PAYLOAD;
    case SpvStorageClassRayPayloadKHR: return SPACE_RAY_PAYLOAD;
    case SpvStorageClassIncomingRayPayloadKHR: return SPACE_INCOMING_RAY_PAYLOAD;
    case SpvStorageClassCallableDataKHR: return SPACE_CALLABLE_DATA;
    case SpvStorageClassIncomingCallableDataKHR: return SPACE_INCOMING_CALLABLE_DATA;
    case SpvStorageClassHitAttributeKHR: return SPACE_HIT_ATTRIBUTE;
    case SpvStorageClassAtomicCounter: UNSUPPORTED(reader->module, "OpenGL's atomic counters");
    default:
        require(reader, reader->binary->has_extensions, "a storage class that Vulkan lacks");
        UNSUPPORTED(reader->module, "storage class %u", reader->words[2]);
    }
}

static const Type *read_pointer(Reader *reader, Id *id)
{
    Module *module = reader->module;
    if (reader->opcode == SPV_OP_TYPE_UNTYPED_POINTER) {
        return type_pointer(module, read_space(reader, false), module->void_type);
    }
    const Type *pointee = reader_type(reader, 3);
    const Space space = read_space(reader, reader_id(reader, 3)->is_buffer_block);
    if (id->kind != ID_FORWARD_POINTER) {
        return type_pointer(module, space, pointee);
    }
    require(reader, space == SPACE_PHYSICAL && pointee->kind == TYPE_STRUCT,
            "a forward pointer must be the buffer address of a struct");
    type_complete_pointer(id->forward_pointer, pointee);
    id->kind = ID_UNDEFINED;
    return id->type;
}

static const Type *read_image(Reader *reader)
{
    const Type *texel = reader_type(reader, 2);
    const uint32_t format = reader_word(reader, 8);
    const uint32_t *words = reader->words;
    require(reader, type_is_scalar(texel) && texel->kind != TYPE_BOOL,
            "an image's texels must be numbers");
    if (words[3] > SpvDimSubpassData && reader->binary->has_extensions) {
        UNSUPPORTED(reader->module, "images of dimensionality %u", words[3]);
    }
    require(reader, words[3] <= SpvDimSubpassData && format <= SpvImageFormatR64i,
            "an image of unknown dimensionality or format");
    const ImageShape shape = {.dim = (SpvDim)words[3],
                              .depth = words[4] == 1,
                              .arrayed = words[5],
                              .multisampled = words[6],
                              .storage = words[7] == 2,
                              .format = (SpvImageFormat)format};
    return type_image(reader->module, texel, shape);
}

/* Returns NULL for any other instruction. */
static const Type *make_type(Reader *reader)
{
    Module *module = reader->module;
    switch (reader->opcode) {
    case SpvOpTypeVoid: return module->void_type;
    case SpvOpTypeBool: return type_bool(module);
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return read_number(reader);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return read_vector_or_matrix(reader);
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: return read_array(reader, reader_id(reader, 1));
    case SpvOpTypeStruct: return read_struct(reader, reader_id(reader, 1));
    case SpvOpTypePointer:
    case SPV_OP_TYPE_UNTYPED_POINTER: return read_pointer(reader, reader_id(reader, 1));
    case SpvOpTypeImage: return read_image(reader);
    case SpvOpTypeSampler: return type_simple(module, TYPE_SAMPLER);
    case SpvOpTypeSampledImage:
        require(reader, reader_type(reader, 2)->kind == TYPE_IMAGE, "a sampled image of no image");
        return type_wrapping(module, TYPE_SAMPLED_IMAGE, reader_type(reader, 2));
    case SpvOpTypeAccelerationStructureKHR: return type_simple(module, TYPE_ACCELERATION_STRUCTURE);
    case SpvOpTypeRayQueryKHR: return type_simple(module, TYPE_RAY_QUERY);
    case SPV_OP_TYPE_BUFFER: return type_simple(module, TYPE_BUFFER_DESCRIPTOR);
    default: return NULL;
    }
}

bool read_type(Reader *reader)
{
    if (reader->opcode == SpvOpTypeFunction) {
        reader_define(reader, 1, ID_OTHER);
        return true;
    }
    if (reader->opcode == SpvOpTypeForwardPointer) {
        /* Some producers repeat this, or write it after the pointer. */
        if (reader_id(reader, 1)->kind == ID_UNDEFINED) {
            reader_define(reader, 1, ID_FORWARD_POINTER)->forward_pointer =
                type_forward_pointer(reader->module);
        }
        return true;
    }
    const Type *type = make_type(reader);
    if (type) {
        reader_define(reader, 1, ID_TYPE)->type = type;
        reader->has_wide_integers |= type_is_integer(type) && type->bits == 64;
    }
    return type != NULL;
}
