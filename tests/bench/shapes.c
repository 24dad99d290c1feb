#include "tests/bench/shapes.h"

#include "analyzer/base/message.h"
#include "core/base/arena.h"
#include "tests/bench/bench.h"

/* A body starts in the block %b0, with the value %v0, and may use %in, %out, %x and %c. */
static const char DECLARATIONS[] = "OpCapability Shader\n"
                                   "OpMemoryModel Logical GLSL450\n"
                                   "OpEntryPoint GLCompute %main \"main\"\n"
                                   "OpExecutionMode %main LocalSize 1 1 1\n"
                                   "OpDecorate %words ArrayStride 4\n"
                                   "OpMemberDecorate %Data 0 Offset 0\n"
                                   "OpDecorate %Data Block\n"
                                   "OpDecorate %data DescriptorSet 0\n"
                                   "OpDecorate %data Binding 0\n"
                                   "%void = OpTypeVoid\n"
                                   "%function = OpTypeFunction %void\n"
                                   "%bool = OpTypeBool\n"
                                   "%uint = OpTypeInt 32 0\n"
                                   "%words = OpTypeRuntimeArray %uint\n"
                                   "%Data = OpTypeStruct %words\n"
                                   "%to_data = OpTypePointer StorageBuffer %Data\n"
                                   "%to_word = OpTypePointer StorageBuffer %uint\n"
                                   "%to_local = OpTypePointer Function %uint\n"
                                   "%data = OpVariable %to_data StorageBuffer\n"
                                   "%zero = OpConstant %uint 0\n";
static const char FUNCTION[] = "%main = OpFunction %void None %function\n"
                               "%b0 = OpLabel\n";
static const char OPENING[] = "%in = OpAccessChain %to_word %data %zero %zero\n"
                              "%x = OpLoad %uint %in\n"
                              "%out = OpAccessChain %to_word %data %zero %x\n"
                              "%v0 = OpIMul %uint %x %mark\n"
                              "%c = OpULessThan %bool %x %v0\n";

/* Writes a text for each number from `first` up to `end`, or down to it. In the text, # stands for
 * the number and + for the next. */
static void repeat(FILE *stream, unsigned first, unsigned end, const char *text)
{
    for (unsigned done = 0; done < (first < end ? end - first : first - end); done++) {
        const unsigned number = first < end ? first + done : first - done - 1;
        for (const char *at = text; *at; at++) {
            if (*at == '#' || *at == '+') {
                fprintf(stream, "%u", number + (*at == '+'));
            } else {
                putc(*at, stream);
            }
        }
    }
}

static void once(FILE *stream, unsigned number, const char *text)
{
    repeat(stream, number, number + 1, text);
}

static void straight_code(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    repeat(stream, 0, count, "%a# = OpIMul %uint %v# %x\n%v+ = OpBitwiseXor %uint %a# %v0\n");
    once(stream, count, "OpStore %out %v#\n");
}

static void many_branches(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    repeat(stream, 0, count,
           "%c# = OpULessThan %bool %v# %x\n"
           "OpSelectionMerge %b+ None\nOpBranchConditional %c# %t# %b+\n"
           "%t# = OpLabel\n%a# = OpIAdd %uint %v# %x\nOpStore %out %a#\nOpBranch %b+\n"
           "%b+ = OpLabel\n%v+ = OpPhi %uint %v# %b# %a# %t#\n");
    once(stream, count, "OpStore %out %v#\n");
}

/* So that the few levels which WGSL allows take enough time and memory to measure. */
#define TIMES_4(text) text text text text
#define FILLING TIMES_4(TIMES_4(TIMES_4("OpStore %out %v+\nOpStore %in %x\n")))

static void nested_branches(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    repeat(stream, 0, count,
           "%v+ = OpLoad %uint %in\n%c# = OpULessThan %bool %v# %v+\n"
           "OpSelectionMerge %m# None\nOpBranchConditional %c# %b+ %m#\n"
           "%b+ = OpLabel\nOpStore %out %v#\n" FILLING);
    repeat(stream, count, 0, "OpBranch %m#\n%m# = OpLabel\nOpStore %in %v+\n");
}

static void nested_loops(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    repeat(stream, 0, count,
           "OpBranch %h#\n%h# = OpLabel\n%v+ = OpPhi %uint %v# %b# %a# %k#\n"
           "%c# = OpULessThan %bool %v+ %x\n"
           "OpLoopMerge %m# %k# None\nOpBranchConditional %c# %b+ %m#\n"
           "%b+ = OpLabel\n" FILLING);
    repeat(stream, count, 0,
           "OpBranch %k#\n%k# = OpLabel\n%a# = OpIAdd %uint %v+ %v0\nOpBranch %h#\n"
           "%m# = OpLabel\n");
}

static void load_many(FILE *stream, unsigned count)
{
    repeat(stream, 0, count, "%l# = OpLoad %uint %in\nOpStore %out %x\n");
}

static void live_values(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    load_many(stream, count);
    repeat(stream, 0, count, "OpStore %out %l#\n");
}

static void values_live_across_branches(FILE *stream, unsigned count)
{
    fputs(OPENING, stream);
    load_many(stream, count);
    repeat(stream, 0, count,
           "%c# = OpULessThan %bool %l# %x\n"
           "OpSelectionMerge %b+ None\nOpBranchConditional %c# %t# %b+\n"
           "%t# = OpLabel\nOpStore %out %l#\nOpBranch %b+\n%b+ = OpLabel\n");
}

static void many_variables(FILE *stream, unsigned count)
{
    repeat(stream, 0, count, "%p# = OpVariable %to_local Function\n");
    fputs(OPENING, stream);
    repeat(stream, 0, count,
           "%l# = OpLoad %uint %in\nOpStore %p# %l#\n%c# = OpULessThan %bool %l# %x\n"
           "OpSelectionMerge %b+ None\nOpBranchConditional %c# %t# %b+\n"
           "%t# = OpLabel\nOpStore %out %l#\nOpStore %p# %x\nOpBranch %b+\n%b+ = OpLabel\n");
    repeat(stream, 0, count, "%r# = OpLoad %uint %p#\nOpStore %out %r#\n");
}

const Shape SHAPES[] = {
    {"straight code", straight_code, 5000},
    {"many branches", many_branches, 1000},
    {"nested branches", nested_branches, 0},
    {"nested loops", nested_loops, 0},
    {"live values", live_values, 2000},
    {"live across branches", values_live_across_branches, 500},
    {"many variables", many_variables, 500},
};
const size_t SHAPE_COUNT = COUNT_OF(SHAPES);

void shape_assemble(const Shape *shape, unsigned count, const char *path)
{
    FILE *stream = create_file("shape.spvasm");
    fprintf(stream, "%s%%mark = OpConstant %%uint %u\n%s", DECLARATIONS, SHAPE_MARK, FUNCTION);
    shape->write_body(stream, count);
    fputs("OpReturn\nOpFunctionEnd\n", stream);
    close_file(stream);
    measure(&(Usage){0}, EXIT_DONE,
            WORDS("spirv-as", "--target-env", "spv1.3", "shape.spvasm", "-o", path));
}
