#include "core/lower/features.h"

/* Newer than the headers of Debian 12. */
enum { SPV_MODE_MAXIMALLY_RECONVERGES = 6023, SPV_MODE_FAST_MATH_DEFAULT = 6028 };

/* Whether each language that has the mode's stage states it, or needs no word for it. Lowering
 * keeps the invocations that run an operation together, so reconvergence is up to the compiler. */
static bool is_common(SpvExecutionMode mode)
{
    switch ((uint32_t)mode) {
    case SpvExecutionModeLocalSizeId:
    case SpvExecutionModeStencilRefReplacingEXT:
    case SpvExecutionModeOutputLinesEXT:
    case SpvExecutionModeOutputTrianglesEXT:
    case SpvExecutionModeOutputPrimitivesEXT:
    case SpvExecutionModeSubgroupUniformControlFlowKHR:
    case SPV_MODE_MAXIMALLY_RECONVERGES: return true;
    default: return mode <= SpvExecutionModeOutputTriangleStrip;
    }
}

static const char *optional_feature(SpvExecutionMode mode)
{
    switch ((uint32_t)mode) {
    case SpvExecutionModeDerivativeGroupQuadsNV:
    case SpvExecutionModeDerivativeGroupLinearNV: return "derivatives outside fragment shaders";
    case SpvExecutionModeEarlyAndLateFragmentTestsAMD: return "early and late fragment tests";
    case SPV_MODE_FAST_MATH_DEFAULT: return "fast-math flags";
    case SpvExecutionModeShadingRateInterlockOrderedEXT:
    case SpvExecutionModeShadingRateInterlockUnorderedEXT: return "interlock by shading rate";
    case SpvExecutionModePostDepthCoverage: return "post-depth coverage";
    case SpvExecutionModeOriginLowerLeft:
    case SpvExecutionModePixelCenterInteger: return "OpenGL's fragment coordinates";
    case SpvExecutionModeXfb: return "transform feedback";
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeDenormFlushToZero:
    case SpvExecutionModeSignedZeroInfNanPreserve:
    case SpvExecutionModeRoundingModeRTE:
    case SpvExecutionModeRoundingModeRTZ: return "float controls";
    default: return is_interlock_by_pixel_or_sample(mode) ? "fragment shader interlock" : NULL;
    }
}

static void check_mode(const Module *module, SpvExecutionMode mode)
{
    const char *feature = optional_feature(mode);
    if (feature) {
        UNSUPPORTED(module, "%s", feature);
    }
    if (!is_common(mode)) {
        UNSUPPORTED(module, "the execution mode %u", (unsigned)mode);
    }
}

void check_nothing_dropped(const Module *module)
{
    if (module->dropped_feature) {
        UNSUPPORTED(module, "%s", module->dropped_feature);
    }
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *input = module->entry.interface.items[i];
        if ((input->variable->decorations.flags & (IS_CENTROID | IS_PER_SAMPLE)) &&
            (ir_is_builtin(input, SpvBuiltInBaryCoordKHR) ||
             ir_is_builtin(input, SpvBuiltInBaryCoordNoPerspKHR))) {
            UNSUPPORTED(module, "barycentrics at the centroid or a sample");
        }
    }
}

void check_features(const Module *module, const Features *features)
{
    const Entry *entry = &module->entry;
    if (!features->has_every_stage && entry->stage != STAGE_VERTEX &&
        entry->stage != STAGE_FRAGMENT && entry->stage != STAGE_COMPUTE) {
        UNSUPPORTED(module, "the %s stage", stage_name(entry->stage));
    }
    for (uint32_t i = 0; i < entry->modes.count; i++) {
        const SpvExecutionMode mode = entry->modes.items[i].mode;
        if (!features->has_mode || !features->has_mode(mode)) {
            check_mode(module, mode);
        }
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const char *missing = features->missing_variable(module, module->globals.items[i]);
        if (missing) {
            UNSUPPORTED(module, "%s", missing);
        }
    }
    check_nothing_dropped(module);
}
