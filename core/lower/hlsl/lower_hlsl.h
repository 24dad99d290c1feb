/* The lowerings for HLSL's own rules. Each raises OUTCOME_UNSUPPORTED, naming the feature, for what
 * HLSL cannot say. docs/reference/languages.md describes what they mean for the host program. */
#ifndef CORE_LOWER_HLSL_LOWER_HLSL_H
#define CORE_LOWER_HLSL_LOWER_HLSL_H

#include "core/lower/interface.h"

/* Refuses execution modes, kinds of variable and pointers that HLSL lacks. */
void hlsl_check_features(Module *module);

/* lower_specialised_values, with every size fixed at its default. */
void hlsl_lower_specialised_values(Module *module);

/* Hides the constants that a compiler would refuse, or fold wrongly. */
void hlsl_lower_constants(Module *module);

/* Leaves atomics relaxed, with barriers beside them, and turns their decrements and subtractions
 * into additions. Also does all that sharing.h offers. */
void hlsl_lower_effects(Module *module);

/* Splits combined samplers. A storage image of one 32- or 64-bit channel gets scalar texels. */
void hlsl_lower_textures(Module *module);

/* See memory.h. */
void hlsl_lower_buffers(Module *module);

/* lower_interface, after which only the entry point uses what it is passed. What comes once for
 * each vertex or primitive is gathered into arrays of structs, and so are the outputs of geometry
 * and hull shaders. entry.interface also lists the payload and attributes that a stage is passed.
 */
void hlsl_lower_interface(Module *module);

/* Whether the payload or attributes in a space are a parameter of the stage, and no global. */
bool hlsl_is_passed(Stage stage, Space space);

typedef enum {
    SYSTEM_SEMANTIC, /* `spelling` is the semantic of a parameter */
    SYSTEM_RECENT,   /* the same, for one that glslang 12 takes for an input like any other */
    SYSTEM_CALL,     /* `spelling` is a call */
} SystemKind;

typedef struct {
    SpvBuiltIn builtin;
    SystemKind kind;
    const char *spelling;
    TypeKind scalar;
    uint32_t count; /* of components; 0 to keep the declared type */
    const char *name;
} SystemValue;

/* NULL for a built-in that HLSL lacks. */
const SystemValue *hlsl_system_value(SpvBuiltIn builtin);
/* Where a variable of the flat interface stands in a signature: 0 for all but built-ins. */
size_t hlsl_rank(const Node *variable);
/* For InterfaceRules. */
BuiltinUse hlsl_type_builtin(Module *module, Builtin *builtin);
/* An array of tessellation levels, or NULL for the inner ones of isolines. */
const Type *hlsl_level_type(Module *module, SpvBuiltIn builtin);

/* Triangles, Quads or Isolines. A control shader that does not say is given one. */
SpvExecutionMode hlsl_domain(const Entry *entry);

/* For interface.c: gives a control shader its domain, and refuses one that cannot be split into
 * HLSL's two functions. The second needs the flat interface. */
void hlsl_infer_domain(Module *module);
void hlsl_check_hull(Module *module);

/* How often the patch's function must run the shader for each control point. */
uint32_t hlsl_hull_rounds(Module *module);

/* An execution mode's number, unless it is absent or 0. */
uint32_t hlsl_mode_value(const Entry *entry, SpvExecutionMode mode, uint32_t otherwise);

static inline bool hlsl_is_level(const Node *node)
{
    return ir_is_builtin(node, SpvBuiltInTessLevelOuter) ||
           ir_is_builtin(node, SpvBuiltInTessLevelInner);
}

static inline bool hlsl_has_scalar_texels(const Type *image)
{
    const SpvImageFormat format = image->image.format;
    return image->image.storage && (format == SpvImageFormatR32ui || format == SpvImageFormatR32i ||
                                    format == SpvImageFormatR32f || format == SpvImageFormatR64ui ||
                                    format == SpvImageFormatR64i);
}

#endif
