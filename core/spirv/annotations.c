/* The instructions before the types: imports, execution modes, names and decorations. */
#include "core/base/text.h"
#include "core/spirv/reader.h"

static Annotation *annotation_of(Reader *reader, uint32_t index)
{
    Id *id = reader_id(reader, index);
    if (!id->annotation) {
        id->annotation = ARENA_NEW(reader->module->arena, Annotation);
    }
    return id->annotation;
}

/* Takes the index of a struct's id, which the member's number follows. */
static Member *member_of(Reader *reader, uint32_t index)
{
    Arena *arena = reader->module->arena;
    reader_id(reader, index);
    void **slot =
        map_slot(arena, &reader->members, reader->words[index], reader_word(reader, index + 1));
    if (!*slot) {
        *slot = ARENA_NEW(arena, Member);
    }
    return *slot;
}

static uint32_t flag_of(uint32_t decoration)
{
    switch (decoration) {
    case SpvDecorationBuiltIn: return HAS_BUILTIN;
    case SpvDecorationLocation: return HAS_LOCATION;
    case SpvDecorationOffset: return HAS_OFFSET;
    case SpvDecorationBinding: return HAS_BINDING;
    case SpvDecorationFlat: return IS_FLAT;
    case SpvDecorationNoPerspective: return IS_NO_PERSPECTIVE;
    case SpvDecorationCentroid: return IS_CENTROID;
    case SpvDecorationSample: return IS_PER_SAMPLE;
    case SpvDecorationPatch: return IS_PATCH;
    case SpvDecorationPerPrimitiveEXT: return IS_PER_PRIMITIVE;
    case SpvDecorationExplicitInterpAMD:
    case SpvDecorationPerVertexKHR: return IS_PER_VERTEX;
    case SpvDecorationInvariant: return IS_INVARIANT;
    case SpvDecorationRowMajor: return IS_ROW_MAJOR;
    case SpvDecorationNonWritable: return IS_NON_WRITABLE;
    case SpvDecorationNonReadable: return IS_NON_READABLE;
    case SpvDecorationVolatile: return IS_VOLATILE;
    case SpvDecorationCoherent: return IS_COHERENT;
    case SpvDecorationRestrict: return IS_RESTRICT;
    case SpvDecorationBlock:
    case SpvDecorationBufferBlock: return IS_BLOCK;
    default: return 0;
    }
}

static uint32_t *field_of(Decorations *decorations, uint32_t decoration)
{
    switch (decoration) {
    case SpvDecorationLocation: return &decorations->location;
    case SpvDecorationComponent: return &decorations->component;
    case SpvDecorationIndex: return &decorations->index;
    case SpvDecorationDescriptorSet: return &decorations->set;
    case SpvDecorationBinding: return &decorations->binding;
    case SpvDecorationInputAttachmentIndex: return &decorations->attachment;
    case SpvDecorationOffset: return &decorations->offset;
    case SpvDecorationMatrixStride: return &decorations->matrix_stride;
    default: return NULL;
    }
}

/* Whether a decoration says only what is assumed anyway, or what a compiler is free to ignore. */
static bool is_dispensable(uint32_t decoration)
{
    switch (decoration) {
    case SpvDecorationRelaxedPrecision:
    case SpvDecorationNoContraction: /* these two of a member, which is no value */
    case SpvDecorationNonUniform:
    case SpvDecorationColMajor:
    case SpvDecorationGLSLShared:
    case SpvDecorationGLSLPacked:
    case SpvDecorationAliased:
    case SpvDecorationAliasedPointer:
    case SpvDecorationRestrictPointer:
    case SpvDecorationUniform:
    case SpvDecorationAlignment:
    case SpvDecorationMaxByteOffset:
    case SpvDecorationNoSignedWrap:
    case SpvDecorationNoUnsignedWrap:
    case SpvDecorationLinkageAttributes:
    case SpvDecorationXfbBuffer: /* these two need the execution mode, which is refused */
    case SpvDecorationXfbStride:
    case SpvDecorationCounterBuffer:
    case SpvDecorationUserSemantic:
    case SpvDecorationUserTypeGOOGLE: return true;
    default: return false;
    }
}

static const char *feature_of(const Reader *reader, uint32_t decoration)
{
    switch (decoration) {
    case SpvDecorationStream: return "several streams of vertices";
    case SpvDecorationFPRoundingMode: return "conversions with a rounding mode";
    case SpvDecorationFPFastMathMode: return "fast-math flags";
    case SpvDecorationPassthroughNV: return "passthrough geometry shaders";
    case SpvDecorationOverrideCoverageNV: return "overriding coverage";
    case SpvDecorationPerViewNV:
    case SpvDecorationPerTaskNV: return "SPV_NV_mesh_shader";
    case SpvDecorationViewportRelativeNV:
    case SpvDecorationSecondaryViewportRelativeNV: return "layers relative to the viewport";
    default: {
        Text name = {.arena = reader->module->arena};
        text_format(&name, "the decoration %u", decoration);
        return text_string(&name);
    }
    }
}

static void drop_decoration(const Reader *reader, uint32_t index)
{
    const uint32_t decoration = reader->words[index];
    const bool is_first_stream =
        decoration == SpvDecorationStream && reader_word(reader, index + 1) == 0;
    if (!is_dispensable(decoration) && !is_first_stream && !reader->module->dropped_feature) {
        reader->module->dropped_feature = feature_of(reader, decoration);
    }
}

static void decorate(const Reader *reader, Decorations *decorations, uint32_t index)
{
    const uint32_t decoration = reader_word(reader, index);
    const uint32_t flag = flag_of(decoration);
    uint32_t *field = field_of(decorations, decoration);
    decorations->flags |= flag;
    if (field) {
        *field = reader_word(reader, index + 1);
    } else if (decoration == SpvDecorationBuiltIn) {
        decorations->builtin = (SpvBuiltIn)reader_word(reader, index + 1);
    } else if (!flag) {
        drop_decoration(reader, index);
    }
}

static void annotate(const Reader *reader, Annotation *annotation)
{
    switch (reader_word(reader, 2)) {
    case SpvDecorationNonUniform: annotation->node_flags |= NODE_NON_UNIFORM; break;
    case SpvDecorationNoContraction: annotation->node_flags |= NODE_PRECISE; break;
    case SpvDecorationRelaxedPrecision: annotation->node_flags |= NODE_RELAXED; break;
    case SpvDecorationArrayStride: annotation->array_stride = reader_word(reader, 3); break;
    case SpvDecorationSpecId:
        annotation->spec_id = reader_word(reader, 3);
        annotation->has_spec_id = true;
        break;
    default:
        annotation->is_buffer_block |= reader->words[2] == SpvDecorationBufferBlock;
        decorate(reader, &annotation->decorations, 2);
    }
}

/* A decoration may be given only once, so a field that the group sets is zero in the target. */
static void merge_decorations(Decorations *target, const Decorations *group)
{
    target->flags |= group->flags;
    target->builtin |= group->builtin;
    target->location |= group->location;
    target->component |= group->component;
    target->index |= group->index;
    target->set |= group->set;
    target->binding |= group->binding;
    target->attachment |= group->attachment;
    target->offset |= group->offset;
    target->matrix_stride |= group->matrix_stride;
}

static void apply_group(Reader *reader)
{
    const Annotation *group = annotation_of(reader, 1);
    if (reader->opcode == SpvOpGroupMemberDecorate) {
        for (uint32_t i = 2; i < reader->count; i += 2) {
            merge_decorations(&member_of(reader, i)->decorations, &group->decorations);
        }
        return;
    }
    for (uint32_t i = 2; i < reader->count; i++) {
        Annotation *target = annotation_of(reader, i);
        merge_decorations(&target->decorations, &group->decorations);
        target->node_flags |= group->node_flags;
        target->array_stride |= group->array_stride;
        target->spec_id |= group->spec_id;
        target->has_spec_id |= group->has_spec_id;
        target->is_buffer_block |= group->is_buffer_block;
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static IdKind kind_of_set(const char *name)
{
    if (strcmp(name, "GLSL.std.450") == 0) {
        return ID_GLSL_SET;
    }
    if (strcmp(name, "SPV_AMD_shader_trinary_minmax") == 0) {
        return ID_TRINARY_SET;
    }
    const bool is_ignored = starts_with(name, "NonSemantic.") || starts_with(name, "DebugInfo") ||
                            starts_with(name, "OpenCL.DebugInfo");
    return is_ignored ? ID_IGNORED_SET : ID_UNKNOWN_SET;
}

static void import_set(Reader *reader)
{
    const char *name = reader_string(reader, 2);
    reader_define(reader, 1, kind_of_set(name))->name = name;
}

static void read_execution_mode(Reader *reader)
{
    Module *module = reader->module;
    if (!reader->entry || reader_word(reader, 1) != reader->entry->function) {
        return;
    }
    const ExecutionMode mode = {(SpvExecutionMode)reader_word(reader, 2),
                                reader->count > 3 ? reader->words[3] : 0};
    LIST_PUSH(module->arena, &module->entry.modes, mode);
    for (uint32_t i = 0; i < 3; i++) {
        if (mode.mode == SpvExecutionModeLocalSize) {
            module->entry.workgroup_size[i] = ir_u32(module, reader_word(reader, 3 + i));
        } else if (mode.mode == SpvExecutionModeLocalSizeId) {
            reader->size_ids[i] = reader_word(reader, 3 + i);
        }
    }
}

bool read_annotation(Reader *reader)
{
    switch (reader->opcode) {
    case SpvOpMemberName: member_of(reader, 1)->name = reader_name(reader, 3); break;
    case SpvOpDecorate: annotate(reader, annotation_of(reader, 1)); break;
    case SpvOpMemberDecorate: decorate(reader, &member_of(reader, 1)->decorations, 3); break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: apply_group(reader); break;
    case SpvOpExtInstImport: import_set(reader); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: read_execution_mode(reader); break;
    case SpvOpString:
    case SpvOpDecorationGroup: reader_define(reader, 1, ID_OTHER); break;
    case SpvOpCapability:
        if (reader_word(reader, 1) == SpvCapabilityKernel) {
            UNSUPPORTED(reader->module, "OpenCL kernels");
        }
        break;
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
    case SpvOpDecorateId:
    case SPV_OP_MEMBER_DECORATE_ID:
    case SpvOpDecorateString:
    case SpvOpMemberDecorateString: break;
    default: return false;
    }
    return true;
}
