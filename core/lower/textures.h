/* Textures for languages that have no combined samplers, and that declare what SPIR-V leaves to
 * each use: whether a texture holds depth, a sampler compares, and an image is read or written.
 *
 * Afterwards a variable or parameter is a texture, a sampler, or an array of either. The two halves
 * of a combined sampler both keep its decorations. An operation that samples takes an
 * OP_SAMPLED_IMAGE of the two, and none is projective. A coordinate has no spare components, a
 * fetch has no offset, and texels have four components of the texture's own type. */
#ifndef CORE_LOWER_TEXTURES_H
#define CORE_LOWER_TEXTURES_H

#include "core/ir/image.h"
#include "core/ir/rewrite.h"

typedef struct {
    /* The type to declare, or raises. `shape` has `depth` and `access` as the texture is used. */
    const Type *(*image_type)(Module *module, const Type *texel, ImageShape shape);
    /* Sees each access first, with its new handle. It may change the operands, or raise. */
    void (*adapt)(const Builder *builder, const Node *node, const Type *image, Node **operands);
    bool has_comparison_samplers; /* as a type, so that one sampler cannot serve both ways */
    bool separates_layer;         /* as IMAGE_LAYER, an integer */
    bool fetches_attachments;     /* as 2D textures, at the fragment's position: a new input */
    bool declares_coherence;      /* in the type of a storage image */
} TextureRules;

/* Where one parameter is given textures that are used in different ways, its function is copied
 * by lower_reference_arguments. Leaves the old variables as dead code. */
void lower_textures(Module *module, const TextureRules *rules);

/* Whether the first operand is an image or a sampled image, or for a texel's pointer points at one.
 */
static inline bool ir_takes_image(const Node *node)
{
    return ir_is(node, OP_IMAGE) || (node->op >= OP_TEXEL_POINTER && node->op <= OP_IMAGE_LOD);
}

/* Those ops, and the one that makes a sampled image. */
static inline OpSet image_ops(void)
{
    return OPS_AND(OP_IMAGE, OP_SAMPLED_IMAGE, OP_TEXEL_POINTER, OP_IMAGE_SIZE, OP_IMAGE_LEVEL_SIZE,
                   OP_IMAGE_LEVELS, OP_IMAGE_SAMPLES, OP_IMAGE_LOD);
}

/* Divides the coordinate and the reference among these operands by the component after them. */
void build_projection(const Builder *builder, uint32_t dimensions, Node **at);
/* A texel with four components of this sign. */
Node *build_whole_texel(const Builder *builder, Node *texel, const Type *scalar);
/* An access that gives the image's own type of texel, and from that the value of `node`. */
Node *build_whole_access(const Builder *builder, const Node *node, Op op, const Type *image,
                         const ImageOperands *operands, uint32_t flags);

/* For textures.c: the access that takes the place of `node`, given its new handle. `position`
 * holds the input that attachments need, once there is one. */
Node *lower_image_access(const Builder *builder, const TextureRules *rules, const Node *node,
                         Node *handle, Node **position);

#endif
