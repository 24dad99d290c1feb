/* Every operation of the IR, with its type rule and its effects. The reader, the verifier,
 * placement and the passes all work from this table; op.h explains the columns. */
#ifndef CORE_IR_OP_TABLE_H
#define CORE_IR_OP_TABLE_H

/* clang-format off */

/* X(name, signature, flags): operations that the reader builds with code of their own. */
#define IR_OWN_OPS(X) \
    /* Values that stand in no region. */ \
    X(CONSTANT,    "d:",      0) /* a scalar: `bits`, zero-extended */ \
    X(COMPOSITE,   "d:*",     0) /* a constant with one constant for each part */ \
    X(ZERO,        "d:",      0) /* a composite or pointer that is all zero */ \
    X(UNDEF,       "d:",      0) \
    X(SPECIALISED, "d:r?r",   0) /* default; then its expression, or else `literal` is its id */ \
    X(VARIABLE,    "p:",      0) /* `variable` */ \
    X(PARAMETER,   "d:",      0) /* `variable`, for its decorations and index */ \
    X(PHI,         "d:",      0) /* listed by its label, and set by the exits to it */ \
    /* Control flow: see ir.h, which takes the constructs for a range. */ \
    X(BLOCK,       "v:",      OP_NESTS) \
    X(IF,          "v:B",     OP_NESTS) \
    X(LOOP,        "v:*",     OP_NESTS) \
    X(SWITCH,      "v:I*",    OP_NESTS) \
    X(EXIT,        "v:*",     OP_ENDS) \
    X(RETURN,      "v:?d",    OP_ENDS) \
    X(CALL,        "a:*",     0) /* `callee`, whose summary gives the effects */ \
    /* Memory. Access chains take one step a node. */ \
    X(MEMBER,      "p:p",     0) /* of a struct: `literal` */ \
    X(ELEMENT,     "p:pI",    0) /* of an array, matrix or vector */ \
    X(OFFSET,      "p:rI",    0) /* the pointer moved by index times `literal` bytes */ \
    X(RETYPE,      "p:p",     0) /* the same address with another pointee */ \
    X(ARRAY_LENGTH, "I:p",    0) /* of the run-time array pointed at */ \
    X(POINTER_DIFFERENCE, "I:p0", 0) /* in elements of `literal` bytes */ \
    X(LOAD,        "d:p",     OP_READS) /* `literal` is the stated alignment, or 0 */ \
    X(STORE,       "v:pd",    OP_WRITES) \
    /* Composites, one step a node. */ \
    X(EXTRACT,     "d:d",     0) /* part `literal` */ \
    X(INSERT,      "d:rd",    0) /* the composite with part `literal` replaced */ \
    X(SHUFFLE,     "d:d?d",   0) /* `lanes` index the vectors laid end to end */ \
    /* Images: image.h reads their operands. */ \
    X(SAMPLE,      "d:h*",    OP_IMAGE | OP_CONVERGENT) /* at an implicit level */ \
    X(SAMPLE_LEVEL, "d:h*",   OP_IMAGE) /* with a level or gradients */ \
    X(GATHER,      "d:h*",    OP_IMAGE) \
    X(FETCH,       "d:h*",    OP_IMAGE) \
    X(IMAGE_READ,  "d:h*",    OP_IMAGE | OP_READS) \
    X(IMAGE_WRITE, "v:h*",    OP_IMAGE | OP_WRITES) \
    /* Made by lowering. */ \
    X(SPLAT,       "s:e",     0) /* the scalar in every component */ \
    X(OPAQUE,      "d:r",     0) /* the operand, hidden from a compiler's constant evaluation */

/* X(name, opcode, signature, flags): operations that are one SPIR-V instruction each. */
#define IR_SPIRV_OPS(X) \
    X(KILL,        SpvOpKill,                   "v:",    OP_ENDS | OP_DISCARDS) \
    X(UNREACHABLE, SpvOpUnreachable,            "v:",    OP_ENDS) \
    X(DEMOTE,      SpvOpDemoteToHelperInvocation, "v:",  OP_FENCE | OP_DISCARDS) \
    X(IS_HELPER,   SpvOpIsHelperInvocationEXT,  "B:",    OP_ORDERED) \
    X(CONSTRUCT,   SpvOpCompositeConstruct,     "d:*",   0) /* a vector may be made of vectors */ \
    X(COPY_LOGICAL, SpvOpCopyLogical,           "d:d",   0) /* `literal`: a language's own = will do */ \
    X(EXTRACT_DYNAMIC, SpvOpVectorExtractDynamic, "d:dI", 0) \
    X(INSERT_DYNAMIC, SpvOpVectorInsertDynamic, "d:reI", 0) \
    X(SELECT,      SpvOpSelect,                 "d:trr", OP_LAZY) \
    X(POINTER_EQUAL, SpvOpPtrEqual,             "B:p0",  0) \
    X(POINTER_NOT_EQUAL, SpvOpPtrNotEqual,      "B:p0",  0) \
    X(BUFFER_POINTER, SPV_OP_BUFFER_POINTER,    "p:p",   0) /* from a descriptor in a heap */ \
    /* Conversions. */ \
    X(BITCAST,     SpvOpBitcast,                "d:d",   0) \
    X(F_TO_U,      SpvOpConvertFToU,            "i:f",   OP_UNSIGNED) \
    X(F_TO_S,      SpvOpConvertFToS,            "i:f",   OP_SIGNED) \
    X(S_TO_F,      SpvOpConvertSToF,            "f:i",   OP_SIGNED) \
    X(U_TO_F,      SpvOpConvertUToF,            "f:i",   OP_UNSIGNED) \
    X(U_CONVERT,   SpvOpUConvert,               "i:i",   OP_UNSIGNED) \
    X(S_CONVERT,   SpvOpSConvert,               "i:i",   OP_SIGNED) \
    X(F_CONVERT,   SpvOpFConvert,               "f:f",   0) \
    X(QUANTIZE,    SpvOpQuantizeToF16,          "f:r",   0) \
    X(POINTER_TO_U, SpvOpConvertPtrToU,         "I:p",   0) \
    X(U_TO_POINTER, SpvOpConvertUToPtr,         "p:I",   0) \
    /* Integers. Signedness belongs to the operation: an operand may have either. */ \
    X(NEGATE,      SpvOpSNegate,                "i:w",   OP_SIGNED) \
    X(ADD,         SpvOpIAdd,                   "i:ww",  OP_COMMUTES) \
    X(SUB,         SpvOpISub,                   "i:ww",  0) \
    X(MUL,         SpvOpIMul,                   "i:ww",  OP_COMMUTES) \
    X(U_DIV,       SpvOpUDiv,                   "i:ww",  OP_UNSIGNED) \
    X(S_DIV,       SpvOpSDiv,                   "i:ww",  OP_SIGNED) \
    X(U_MOD,       SpvOpUMod,                   "i:ww",  OP_UNSIGNED) \
    X(S_REM,       SpvOpSRem,                   "i:ww",  OP_SIGNED) \
    X(S_MOD,       SpvOpSMod,                   "i:ww",  OP_SIGNED) \
    X(ADD_CARRY,   SpvOpIAddCarry,              "d:n0",  0) \
    X(SUB_BORROW,  SpvOpISubBorrow,             "d:n0",  0) \
    X(U_MUL_EXTENDED, SpvOpUMulExtended,        "d:n0",  0) \
    X(S_MUL_EXTENDED, SpvOpSMulExtended,        "d:n0",  0) \
    X(SHIFT_LEFT,  SpvOpShiftLeftLogical,       "i:wi",  0) \
    X(U_SHIFT_RIGHT, SpvOpShiftRightLogical,    "i:wi",  OP_UNSIGNED) \
    X(S_SHIFT_RIGHT, SpvOpShiftRightArithmetic, "i:wi",  OP_SIGNED) \
    X(OR,          SpvOpBitwiseOr,              "i:ww",  OP_COMMUTES) \
    X(XOR,         SpvOpBitwiseXor,             "i:ww",  OP_COMMUTES) \
    X(AND,         SpvOpBitwiseAnd,             "i:ww",  OP_COMMUTES) \
    X(NOT,         SpvOpNot,                    "i:w",   0) \
    X(BITS_INSERT, SpvOpBitFieldInsert,         "i:wwII", 0) \
    X(S_BITS_EXTRACT, SpvOpBitFieldSExtract,    "i:wII", OP_SIGNED) \
    X(U_BITS_EXTRACT, SpvOpBitFieldUExtract,    "i:wII", OP_UNSIGNED) \
    X(BIT_REVERSE, SpvOpBitReverse,             "i:w",   0) \
    X(BIT_COUNT,   SpvOpBitCount,               "i:i",   0) \
    X(S_DOT,       SpvOpSDot,                   "I:nj?l", 0) /* scalars hold four bytes */ \
    X(U_DOT,       SpvOpUDot,                   "I:nj?l", 0) \
    X(SU_DOT,      SpvOpSUDot,                  "I:nj?l", 0) \
    X(S_DOT_ADD_SAT, SpvOpSDotAccSat,           "I:njr?l", 0) \
    X(U_DOT_ADD_SAT, SpvOpUDotAccSat,           "I:njr?l", 0) \
    X(SU_DOT_ADD_SAT, SpvOpSUDotAccSat,         "I:njr?l", 0) \
    /* Floats and matrices. */ \
    X(F_NEGATE,    SpvOpFNegate,                "f:r",   0) \
    X(F_ADD,       SpvOpFAdd,                   "f:rr",  OP_COMMUTES) \
    X(F_SUB,       SpvOpFSub,                   "f:rr",  0) \
    X(F_MUL,       SpvOpFMul,                   "f:rr",  OP_COMMUTES) \
    X(F_DIV,       SpvOpFDiv,                   "f:rr",  0) \
    X(F_REM,       SpvOpFRem,                   "f:rr",  0) \
    X(F_MOD,       SpvOpFMod,                   "f:rr",  0) \
    X(VECTOR_TIMES_SCALAR, SpvOpVectorTimesScalar, "f:re", 0) \
    X(MATRIX_TIMES_SCALAR, SpvOpMatrixTimesScalar, "m:re", 0) \
    X(VECTOR_TIMES_MATRIX, SpvOpVectorTimesMatrix, "f:xm", 0) \
    X(MATRIX_TIMES_VECTOR, SpvOpMatrixTimesVector, "f:mx", 0) \
    X(MATRIX_TIMES_MATRIX, SpvOpMatrixTimesMatrix, "m:mm", 0) \
    X(OUTER_PRODUCT, SpvOpOuterProduct,         "m:xx",  0) \
    X(TRANSPOSE,   SpvOpTranspose,              "m:m",   0) \
    X(DOT,         SpvOpDot,                    "F:x0",  OP_COMMUTES) \
    /* Tests. Of the float comparisons, the unordered ones (FU_) are true on NaN. */ \
    X(ANY,         SpvOpAny,                    "B:t",   0) \
    X(ALL,         SpvOpAll,                    "B:t",   0) \
    X(IS_NAN,      SpvOpIsNan,                  "b:f",   0) \
    X(IS_INF,      SpvOpIsInf,                  "b:f",   0) \
    X(LOGICAL_EQUAL, SpvOpLogicalEqual,         "b:rr",  OP_COMMUTES) \
    X(LOGICAL_NOT_EQUAL, SpvOpLogicalNotEqual,  "b:rr",  OP_COMMUTES) \
    X(LOGICAL_OR,  SpvOpLogicalOr,              "b:rr",  OP_COMMUTES | OP_LAZY) \
    X(LOGICAL_AND, SpvOpLogicalAnd,             "b:rr",  OP_COMMUTES | OP_LAZY) \
    X(LOGICAL_NOT, SpvOpLogicalNot,             "b:r",   0) \
    X(EQUAL,       SpvOpIEqual,                 "b:ij",  OP_COMMUTES) \
    X(NOT_EQUAL,   SpvOpINotEqual,              "b:ij",  OP_COMMUTES) \
    X(U_GREATER,   SpvOpUGreaterThan,           "b:ij",  OP_UNSIGNED) \
    X(S_GREATER,   SpvOpSGreaterThan,           "b:ij",  OP_SIGNED) \
    X(U_GREATER_EQUAL, SpvOpUGreaterThanEqual,  "b:ij",  OP_UNSIGNED) \
    X(S_GREATER_EQUAL, SpvOpSGreaterThanEqual,  "b:ij",  OP_SIGNED) \
    X(U_LESS,      SpvOpULessThan,              "b:ij",  OP_UNSIGNED) \
    X(S_LESS,      SpvOpSLessThan,              "b:ij",  OP_SIGNED) \
    X(U_LESS_EQUAL, SpvOpULessThanEqual,        "b:ij",  OP_UNSIGNED) \
    X(S_LESS_EQUAL, SpvOpSLessThanEqual,        "b:ij",  OP_SIGNED) \
    X(F_EQUAL,     SpvOpFOrdEqual,              "b:f0",  OP_COMMUTES) \
    X(FU_EQUAL,    SpvOpFUnordEqual,            "b:f0",  OP_COMMUTES) \
    X(F_NOT_EQUAL, SpvOpFOrdNotEqual,           "b:f0",  OP_COMMUTES) \
    X(FU_NOT_EQUAL, SpvOpFUnordNotEqual,        "b:f0",  OP_COMMUTES) \
    X(F_LESS,      SpvOpFOrdLessThan,           "b:f0",  0) \
    X(FU_LESS,     SpvOpFUnordLessThan,         "b:f0",  0) \
    X(F_GREATER,   SpvOpFOrdGreaterThan,        "b:f0",  0) \
    X(FU_GREATER,  SpvOpFUnordGreaterThan,      "b:f0",  0) \
    X(F_LESS_EQUAL, SpvOpFOrdLessThanEqual,     "b:f0",  0) \
    X(FU_LESS_EQUAL, SpvOpFUnordLessThanEqual,  "b:f0",  0) \
    X(F_GREATER_EQUAL, SpvOpFOrdGreaterThanEqual, "b:f0", 0) \
    X(FU_GREATER_EQUAL, SpvOpFUnordGreaterThanEqual, "b:f0", 0) \
    /* Derivatives. */ \
    X(DPDX,        SpvOpDPdx,                   "f:r",   OP_CONVERGENT) \
    X(DPDY,        SpvOpDPdy,                   "f:r",   OP_CONVERGENT) \
    X(FWIDTH,      SpvOpFwidth,                 "f:r",   OP_CONVERGENT) \
    X(DPDX_FINE,   SpvOpDPdxFine,               "f:r",   OP_CONVERGENT) \
    X(DPDY_FINE,   SpvOpDPdyFine,               "f:r",   OP_CONVERGENT) \
    X(FWIDTH_FINE, SpvOpFwidthFine,             "f:r",   OP_CONVERGENT) \
    X(DPDX_COARSE, SpvOpDPdxCoarse,             "f:r",   OP_CONVERGENT) \
    X(DPDY_COARSE, SpvOpDPdyCoarse,             "f:r",   OP_CONVERGENT) \
    X(FWIDTH_COARSE, SpvOpFwidthCoarse,         "f:r",   OP_CONVERGENT) \
    /* Images. */ \
    X(SAMPLED_IMAGE, SpvOpSampledImage,         "h:hh",  0) \
    X(IMAGE_OF,    SpvOpImage,                  "h:h",   0) \
    X(TEXEL_POINTER, SpvOpImageTexelPointer,    "p:pnI", 0) /* image, coordinate, sample */ \
    X(IMAGE_SIZE,  SpvOpImageQuerySize,         "i:h",   0) \
    X(IMAGE_LEVEL_SIZE, SpvOpImageQuerySizeLod, "i:hI",  0) \
    X(IMAGE_LEVELS, SpvOpImageQueryLevels,      "I:h",   0) \
    X(IMAGE_SAMPLES, SpvOpImageQuerySamples,    "I:h",   0) \
    X(IMAGE_LOD,   SpvOpImageQueryLod,          "f:hx",  OP_CONVERGENT) \
    X(TEXELS_RESIDENT, SpvOpImageSparseTexelsResident, "B:I", 0) \
    /* Atomics, whose modes are scope and semantics; barriers. */ \
    X(ATOMIC_LOAD, SpvOpAtomicLoad,             "d:pcc",   OP_ATOMIC | OP_READS) \
    X(ATOMIC_STORE, SpvOpAtomicStore,           "v:pccd",  OP_ATOMIC | OP_WRITES) \
    X(ATOMIC_EXCHANGE, SpvOpAtomicExchange,     "d:pccr",  OP_UPDATES) \
    X(ATOMIC_COMPARE_EXCHANGE, SpvOpAtomicCompareExchange, "I:pcccrr", OP_UPDATES) /* new, old */ \
    X(ATOMIC_INCREMENT, SpvOpAtomicIIncrement,  "I:pcc",   OP_UPDATES) \
    X(ATOMIC_DECREMENT, SpvOpAtomicIDecrement,  "I:pcc",   OP_UPDATES) \
    X(ATOMIC_ADD,  SpvOpAtomicIAdd,             "I:pccr",  OP_UPDATES) \
    X(ATOMIC_SUB,  SpvOpAtomicISub,             "I:pccr",  OP_UPDATES) \
    X(ATOMIC_S_MIN, SpvOpAtomicSMin,            "I:pccr",  OP_UPDATES | OP_SIGNED) \
    X(ATOMIC_U_MIN, SpvOpAtomicUMin,            "I:pccr",  OP_UPDATES | OP_UNSIGNED) \
    X(ATOMIC_S_MAX, SpvOpAtomicSMax,            "I:pccr",  OP_UPDATES | OP_SIGNED) \
    X(ATOMIC_U_MAX, SpvOpAtomicUMax,            "I:pccr",  OP_UPDATES | OP_UNSIGNED) \
    X(ATOMIC_AND,  SpvOpAtomicAnd,              "I:pccr",  OP_UPDATES) \
    X(ATOMIC_OR,   SpvOpAtomicOr,               "I:pccr",  OP_UPDATES) \
    X(ATOMIC_XOR,  SpvOpAtomicXor,              "I:pccr",  OP_UPDATES) \
    X(ATOMIC_F_ADD, SpvOpAtomicFAddEXT,         "f:pccr",  OP_UPDATES) \
    X(ATOMIC_F_MIN, SpvOpAtomicFMinEXT,         "f:pccr",  OP_UPDATES) \
    X(ATOMIC_F_MAX, SpvOpAtomicFMaxEXT,         "f:pccr",  OP_UPDATES) \
    X(CONTROL_BARRIER, SpvOpControlBarrier,     "v:ccc", OP_FENCE | OP_CONVERGENT) \
    X(MEMORY_BARRIER, SpvOpMemoryBarrier,       "v:cc",  OP_FENCE) \
    X(BEGIN_INTERLOCK, SpvOpBeginInvocationInterlockEXT, "v:", OP_FENCE) \
    X(END_INTERLOCK, SpvOpEndInvocationInterlockEXT, "v:", OP_FENCE) \
    X(READ_CLOCK,  SpvOpReadClockKHR,           "i:c",   OP_ORDERED) \
    /* Subgroups. The modes are the scope and, for a reduction, its SpvGroupOperation. */ \
    X(ELECT,       SpvOpGroupNonUniformElect,   "B:c",   OP_SUBGROUP) \
    X(GROUP_ALL,   SpvOpGroupNonUniformAll,     "B:cB",  OP_SUBGROUP) \
    X(GROUP_ANY,   SpvOpGroupNonUniformAny,     "B:cB",  OP_SUBGROUP) \
    X(GROUP_ALL_EQUAL, SpvOpGroupNonUniformAllEqual, "B:cs", OP_SUBGROUP) \
    X(BROADCAST,   SpvOpGroupNonUniformBroadcast, "s:crI", OP_SUBGROUP) \
    X(BROADCAST_FIRST, SpvOpGroupNonUniformBroadcastFirst, "s:cr", OP_SUBGROUP) \
    X(BALLOT,      SpvOpGroupNonUniformBallot,  "i:cB",  OP_SUBGROUP) \
    X(INVERSE_BALLOT, SpvOpGroupNonUniformInverseBallot, "B:cn", OP_SUBGROUP) \
    X(BALLOT_BIT,  SpvOpGroupNonUniformBallotBitExtract, "B:cnI", OP_SUBGROUP) \
    X(BALLOT_COUNT, SpvOpGroupNonUniformBallotBitCount, "I:cln", OP_SUBGROUP) \
    X(BALLOT_LSB,  SpvOpGroupNonUniformBallotFindLSB, "I:cn", OP_SUBGROUP) \
    X(BALLOT_MSB,  SpvOpGroupNonUniformBallotFindMSB, "I:cn", OP_SUBGROUP) \
    X(GROUP_SHUFFLE, SpvOpGroupNonUniformShuffle, "s:crI", OP_SUBGROUP) \
    X(GROUP_SHUFFLE_XOR, SpvOpGroupNonUniformShuffleXor, "s:crI", OP_SUBGROUP) \
    X(GROUP_SHUFFLE_UP, SpvOpGroupNonUniformShuffleUp, "s:crI", OP_SUBGROUP) \
    X(GROUP_SHUFFLE_DOWN, SpvOpGroupNonUniformShuffleDown, "s:crI", OP_SUBGROUP) \
    X(GROUP_ROTATE, SpvOpGroupNonUniformRotateKHR, "s:crI?I", OP_SUBGROUP) \
    X(QUAD_BROADCAST, SpvOpGroupNonUniformQuadBroadcast, "s:crI", OP_SUBGROUP) \
    X(QUAD_SWAP,   SpvOpGroupNonUniformQuadSwap, "s:crc", OP_SUBGROUP) \
    X(GROUP_ADD,   SpvOpGroupNonUniformIAdd,    "i:clr?I", OP_REDUCES) \
    X(GROUP_F_ADD, SpvOpGroupNonUniformFAdd,    "f:clr?I", OP_REDUCES) \
    X(GROUP_MUL,   SpvOpGroupNonUniformIMul,    "i:clr?I", OP_REDUCES) \
    X(GROUP_F_MUL, SpvOpGroupNonUniformFMul,    "f:clr?I", OP_REDUCES) \
    X(GROUP_S_MIN, SpvOpGroupNonUniformSMin,    "i:clw?I", OP_REDUCES | OP_SIGNED) \
    X(GROUP_U_MIN, SpvOpGroupNonUniformUMin,    "i:clw?I", OP_REDUCES | OP_UNSIGNED) \
    X(GROUP_F_MIN, SpvOpGroupNonUniformFMin,    "f:clr?I", OP_REDUCES) \
    X(GROUP_S_MAX, SpvOpGroupNonUniformSMax,    "i:clw?I", OP_REDUCES | OP_SIGNED) \
    X(GROUP_U_MAX, SpvOpGroupNonUniformUMax,    "i:clw?I", OP_REDUCES | OP_UNSIGNED) \
    X(GROUP_F_MAX, SpvOpGroupNonUniformFMax,    "f:clr?I", OP_REDUCES) \
    X(GROUP_AND,   SpvOpGroupNonUniformBitwiseAnd, "i:clr?I", OP_REDUCES) \
    X(GROUP_OR,    SpvOpGroupNonUniformBitwiseOr, "i:clr?I", OP_REDUCES) \
    X(GROUP_XOR,   SpvOpGroupNonUniformBitwiseXor, "i:clr?I", OP_REDUCES) \
    X(GROUP_LOGICAL_AND, SpvOpGroupNonUniformLogicalAnd, "b:clr?I", OP_REDUCES) \
    X(GROUP_LOGICAL_OR, SpvOpGroupNonUniformLogicalOr, "b:clr?I", OP_REDUCES) \
    X(GROUP_LOGICAL_XOR, SpvOpGroupNonUniformLogicalXor, "b:clr?I", OP_REDUCES) \
    /* Geometry and mesh stages. */ \
    X(EMIT_VERTEX, SpvOpEmitVertex,             "v:",    OP_FENCE) \
    X(END_PRIMITIVE, SpvOpEndPrimitive,         "v:",    OP_FENCE) \
    X(EMIT_STREAM_VERTEX, SpvOpEmitStreamVertex, "v:c",  OP_FENCE) \
    X(END_STREAM_PRIMITIVE, SpvOpEndStreamPrimitive, "v:c", OP_FENCE) \
    X(SET_MESH_OUTPUTS, SpvOpSetMeshOutputsEXT, "v:II",  OP_FENCE) \
    X(EMIT_MESH_TASKS, SpvOpEmitMeshTasksEXT,   "v:III?p", OP_ENDS | OP_FENCE | OP_DISCARDS) \
    X(WRITE_PACKED_INDICES, SpvOpWritePackedPrimitiveIndices4x8NV, "v:II", OP_FENCE) \
    /* Ray tracing. The last operand of a trace or callable is its payload's pointer. */ \
    X(TRACE_RAY,   SpvOpTraceRayKHR,            "v:hIIIIIxFxFp", OP_FENCE | OP_READS | OP_WRITES) \
    X(EXECUTE_CALLABLE, SpvOpExecuteCallableKHR, "v:Ip", OP_FENCE | OP_READS | OP_WRITES) \
    X(REPORT_INTERSECTION, SpvOpReportIntersectionKHR, "B:FI", OP_FENCE | OP_DISCARDS) \
    X(IGNORE_INTERSECTION, SpvOpIgnoreIntersectionKHR, "v:", OP_ENDS | OP_FENCE | OP_DISCARDS) \
    X(TERMINATE_RAY, SpvOpTerminateRayKHR,      "v:",    OP_ENDS | OP_FENCE | OP_DISCARDS) \
    X(U_TO_ACCELERATION_STRUCTURE, SpvOpConvertUToAccelerationStructureKHR, "h:n", 0) \
    /* Ray queries. The mode is 1 for the committed intersection, and 0 for the candidate. */ \
    X(QUERY_INITIALIZE, SpvOpRayQueryInitializeKHR, "v:phIIxFxF", OP_QUERY | OP_WRITES) \
    X(QUERY_TERMINATE, SpvOpRayQueryTerminateKHR, "v:p", OP_QUERY | OP_WRITES) \
    X(QUERY_GENERATE, SpvOpRayQueryGenerateIntersectionKHR, "v:pF", OP_QUERY | OP_WRITES) \
    X(QUERY_CONFIRM, SpvOpRayQueryConfirmIntersectionKHR, "v:p", OP_QUERY | OP_WRITES) \
    X(QUERY_PROCEED, SpvOpRayQueryProceedKHR,   "B:p",   OP_QUERY | OP_WRITES) \
    X(QUERY_T_MIN, SpvOpRayQueryGetRayTMinKHR,  "F:p",   OP_QUERY) \
    X(QUERY_FLAGS, SpvOpRayQueryGetRayFlagsKHR, "I:p",   OP_QUERY) \
    X(QUERY_AABB_OPAQUE, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, "B:p", OP_QUERY) \
    X(QUERY_WORLD_DIRECTION, SpvOpRayQueryGetWorldRayDirectionKHR, "f:p", OP_QUERY) \
    X(QUERY_WORLD_ORIGIN, SpvOpRayQueryGetWorldRayOriginKHR, "f:p", OP_QUERY) \
    X(QUERY_TYPE,  SpvOpRayQueryGetIntersectionTypeKHR, "I:pc", OP_QUERY) \
    X(QUERY_T,     SpvOpRayQueryGetIntersectionTKHR, "F:pc", OP_QUERY) \
    X(QUERY_CUSTOM_INDEX, SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, "I:pc", OP_QUERY) \
    X(QUERY_INSTANCE, SpvOpRayQueryGetIntersectionInstanceIdKHR, "I:pc", OP_QUERY) \
    X(QUERY_RECORD_OFFSET, SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, \
      "I:pc", OP_QUERY) \
    X(QUERY_GEOMETRY, SpvOpRayQueryGetIntersectionGeometryIndexKHR, "I:pc", OP_QUERY) \
    X(QUERY_PRIMITIVE, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, "I:pc", OP_QUERY) \
    X(QUERY_BARYCENTRICS, SpvOpRayQueryGetIntersectionBarycentricsKHR, "f:pc", OP_QUERY) \
    X(QUERY_FRONT_FACE, SpvOpRayQueryGetIntersectionFrontFaceKHR, "B:pc", OP_QUERY) \
    X(QUERY_OBJECT_DIRECTION, SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, "f:pc", OP_QUERY) \
    X(QUERY_OBJECT_ORIGIN, SpvOpRayQueryGetIntersectionObjectRayOriginKHR, "f:pc", OP_QUERY) \
    X(QUERY_OBJECT_TO_WORLD, SpvOpRayQueryGetIntersectionObjectToWorldKHR, "m:pc", OP_QUERY) \
    X(QUERY_WORLD_TO_OBJECT, SpvOpRayQueryGetIntersectionWorldToObjectKHR, "m:pc", OP_QUERY) \
    X(QUERY_POSITIONS, SPV_OP_RAY_QUERY_POSITIONS, "d:pc", OP_QUERY)

/* X(name, number, signature, flags): the instructions of GLSL.std.450. */
#define IR_GLSL_OPS(X) \
    X(ROUND,       Round,        "f:r",   0) \
    X(ROUND_EVEN,  RoundEven,    "f:r",   0) \
    X(TRUNC,       Trunc,        "f:r",   0) \
    X(F_ABS,       FAbs,         "f:r",   0) \
    X(S_ABS,       SAbs,         "i:w",   OP_SIGNED) \
    X(F_SIGN,      FSign,        "f:r",   0) \
    X(S_SIGN,      SSign,        "i:w",   OP_SIGNED) \
    X(FLOOR,       Floor,        "f:r",   0) \
    X(CEIL,        Ceil,         "f:r",   0) \
    X(FRACT,       Fract,        "f:r",   0) \
    X(RADIANS,     Radians,      "f:r",   0) \
    X(DEGREES,     Degrees,      "f:r",   0) \
    X(SIN,         Sin,          "f:r",   0) \
    X(COS,         Cos,          "f:r",   0) \
    X(TAN,         Tan,          "f:r",   0) \
    X(ASIN,        Asin,         "f:r",   0) \
    X(ACOS,        Acos,         "f:r",   0) \
    X(ATAN,        Atan,         "f:r",   0) \
    X(SINH,        Sinh,         "f:r",   0) \
    X(COSH,        Cosh,         "f:r",   0) \
    X(TANH,        Tanh,         "f:r",   0) \
    X(ASINH,       Asinh,        "f:r",   0) \
    X(ACOSH,       Acosh,        "f:r",   0) \
    X(ATANH,       Atanh,        "f:r",   0) \
    X(ATAN2,       Atan2,        "f:rr",  0) \
    X(POW,         Pow,          "f:rr",  0) \
    X(EXP,         Exp,          "f:r",   0) \
    X(LOG,         Log,          "f:r",   0) \
    X(EXP2,        Exp2,         "f:r",   0) \
    X(LOG2,        Log2,         "f:r",   0) \
    X(SQRT,        Sqrt,         "f:r",   0) \
    X(INVERSE_SQRT, InverseSqrt, "f:r",   0) \
    X(DETERMINANT, Determinant,  "F:m",   0) \
    X(INVERSE,     MatrixInverse, "m:r",  0) \
    X(MODF,        ModfStruct,   "d:x",   0) /* a struct of the fraction and the whole part */ \
    X(FREXP,       FrexpStruct,  "d:x",   0) /* a struct of the fraction and the exponent */ \
    X(LDEXP,       Ldexp,        "f:ri",  0) \
    X(F_MIN,       FMin,         "f:rr",  0) \
    X(U_MIN,       UMin,         "i:ww",  OP_UNSIGNED | OP_COMMUTES) \
    X(S_MIN,       SMin,         "i:ww",  OP_SIGNED | OP_COMMUTES) \
    X(N_MIN,       NMin,         "f:rr",  0) \
    X(F_MAX,       FMax,         "f:rr",  0) \
    X(U_MAX,       UMax,         "i:ww",  OP_UNSIGNED | OP_COMMUTES) \
    X(S_MAX,       SMax,         "i:ww",  OP_SIGNED | OP_COMMUTES) \
    X(N_MAX,       NMax,         "f:rr",  0) \
    X(F_CLAMP,     FClamp,       "f:rrr", 0) \
    X(U_CLAMP,     UClamp,       "i:www", OP_UNSIGNED) \
    X(S_CLAMP,     SClamp,       "i:www", OP_SIGNED) \
    X(N_CLAMP,     NClamp,       "f:rrr", 0) \
    X(MIX,         FMix,         "f:rrr", 0) \
    X(STEP,        Step,         "f:rr",  0) \
    X(SMOOTH_STEP, SmoothStep,   "f:rrr", 0) \
    X(FMA,         Fma,          "f:rrr", 0) \
    X(PACK_SNORM_4X8, PackSnorm4x8,   "I:x", 0) \
    X(PACK_UNORM_4X8, PackUnorm4x8,   "I:x", 0) \
    X(PACK_SNORM_2X16, PackSnorm2x16, "I:x", 0) \
    X(PACK_UNORM_2X16, PackUnorm2x16, "I:x", 0) \
    X(PACK_HALF_2X16, PackHalf2x16,   "I:x", 0) \
    X(PACK_DOUBLE, PackDouble2x32,    "F:n", 0) \
    X(UNPACK_SNORM_4X8, UnpackSnorm4x8,   "f:I", 0) \
    X(UNPACK_UNORM_4X8, UnpackUnorm4x8,   "f:I", 0) \
    X(UNPACK_SNORM_2X16, UnpackSnorm2x16, "f:I", 0) \
    X(UNPACK_UNORM_2X16, UnpackUnorm2x16, "f:I", 0) \
    X(UNPACK_HALF_2X16, UnpackHalf2x16,   "f:I", 0) \
    X(UNPACK_DOUBLE, UnpackDouble2x32,    "i:F", 0) \
    X(LENGTH,      Length,       "F:x",   0) \
    X(DISTANCE,    Distance,     "F:x0",  0) \
    X(CROSS,       Cross,        "f:rr",  0) \
    X(NORMALIZE,   Normalize,    "f:r",   0) \
    X(FACE_FORWARD, FaceForward, "f:rrr", 0) \
    X(REFLECT,     Reflect,      "f:rr",  0) \
    X(REFRACT,     Refract,      "f:rrF", 0) \
    X(FIND_LSB,    FindILsb,     "i:w",   0) \
    X(S_FIND_MSB,  FindSMsb,     "i:w",   OP_SIGNED) \
    X(U_FIND_MSB,  FindUMsb,     "i:w",   OP_UNSIGNED) \
    X(AT_CENTROID, InterpolateAtCentroid, "f:p",  OP_CONVERGENT) \
    X(AT_SAMPLE,   InterpolateAtSample,   "f:pI", OP_CONVERGENT) \
    X(AT_OFFSET,   InterpolateAtOffset,   "f:px", OP_CONVERGENT)

/* clang-format on */

#endif
