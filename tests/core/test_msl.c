/* What running kernels cannot show: interfaces, textures, indices, address spaces and refusals. */
#include "tests/support/translation.h"

#define FRAGMENT "layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;\n"
#define EXTENSION(name) "#extension GL_" name " : require\n"

static const char *msl_from_glsl(const char *extension, const char *source)
{
    return accepted(compile_source(TARGET_MSL, extension, source, (Settings){0})).text;
}

static void stages_have_one_struct_each_way_sorted_by_location(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "vert", "struct S { vec2 a; int b[2]; }; layout(location = 3) in mat2 m;"
                "layout(location = 0) in vec4 p; layout(location = 4) out S s;"
                "layout(location = 1, component = 2) out float c; invariant gl_Position;"
                "void main() { s.a = m[gl_VertexIndex]; s.b[1] = gl_BaseInstance; c = 1;"
                "gl_Position = p; gl_ClipDistance[1] = 2; }");
    assert_in_order(text, "struct Input", "p [[attribute(0)]]", "m_0 [[attribute(3)]]",
                    "m_1 [[attribute(4)]]", "struct Output", "c [[user(locn1_2)]]",
                    "a [[user(locn4)]]", "b_0 [[user(locn5)]]", "b_1 [[user(locn6)]]");
    assert_contains(text, "[[position, invariant]]");
    assert_contains(text, "float gl_ClipDistance [[clip_distance]] [2];");
    assert_contains(text, "uint gl_VertexIndex [[vertex_id]]");
    assert_in_order(text, "vertex Output main0(", "Input in [[stage_in]]",
                    "float2x2(in.m_0, in.m_1)");
}

static void fragment_attributes_follow_the_decorations(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "frag",
        "layout(location = 0) flat in int k; layout(location = 2) in vec2 v;"
        "layout(location = 1) noperspective centroid in vec2 q;"
        "layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;"
        "layout(depth_less) out float gl_FragDepth;"
        "void main() { a = b = vec4(q + v, interpolateAtOffset(v, q)); gl_FragDepth = k; }");
    assert_in_order(text, "[[user(locn0), flat]]", "[[user(locn1), centroid_no_perspective]]",
                    "interpolant<float2, interpolation::perspective> v [[user(locn2)]]",
                    "[[color(0), index(0)]]", "[[color(0), index(1)]]", "[[depth(less)]]");
    assert_contains(text, "in.v.interpolate_at_center()");
    assert_contains(text, "in.v.interpolate_at_offset(float2(in.q) + 0.5f)");
}

static void a_sample_has_its_own_position_and_coverage(void **state)
{
    (void)state;
    const char *body = "void main() { o = p + gl_FragCoord * gl_SampleMaskIn[0]; }";
    const char *text = msl_from_glsl(
        "frag", sandbox_text("%s%s", replace_text(FRAGMENT, "in vec4", "sample in vec4"), body));
    assert_in_order(text, "uint sample_id [[sample_id]]", "+ get_sample_position(sample_id);",
                    "gl_SampleMaskIn &= 1u << sample_id;");
    assert_lacks(msl_from_glsl("frag", sandbox_text(FRAGMENT "%s", body)), "sample_id");
}

static void globals_reach_only_the_functions_that_use_them(void **state)
{
    (void)state;
    const Output output = accepted(compile_source(
        TARGET_MSL, "comp",
        "layout(binding = 0) buffer B { uint n; } b; layout(binding = 1) uniform U { uint k; } u;"
        "shared uint s; uint count;"
        "void inner() { count += u.k; s = count; } void outer() { inner(); b.n = s; }"
        "uint alone(uint x) { return x * x; }"
        "void main() { count = alone(gl_LocalInvocationIndex); outer(); outer(); }",
        (Settings){0}));
    assert_contains(output.text, "uint alone(uint x)");
    assert_contains(output.text,
                    "void inner(thread uint& count, threadgroup uint& s, constant U& u)");
    assert_in_order(output.text, "void outer(", "device B& b", "inner(count, s, u);");
    assert_in_order(output.text, "kernel void main0(", "    uint count;\n",
                    "    threadgroup uint s;\n");
    assert_int_equal(output.language.locals, 2);
}

static void inputs_and_outputs_are_used_in_place(void **state)
{
    (void)state;
    const Output output = accepted(compile_source(
        TARGET_MSL, "frag",
        FRAGMENT "void f() { if (p.x > 0) discard; o = p; } void main() { f(); f(); }",
        (Settings){0}));
    assert_in_order(output.text, "discard_fragment();", "return;", "out.o = in.p;",
                    "Output out = {};", "if (killed)");
    assert_int_equal(output.language.locals, 2);
}

static void buffers_keep_their_layout(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "comp", "layout(binding = 0) uniform U { vec3 a; float b; vec3 c; float d[2];"
                "layout(offset = 80, row_major) mat2x4 m; layout(offset = 160) int e; } u;"
                "layout(binding = 1) buffer B { vec3 v; vec4 r[]; } b;"
                "void main() { b.v = u.a + u.c * u.d[u.e]; b.r[0] = u.m[1] * b.r.length(); }");
    assert_in_order(text, "struct Padded {\n    float value;\n    char padding1[12];",
                    "packed_float3 a;\n    float b;\n    float3 c;",
                    "array<Padded, 2> d;\n    char padding1[16];",
                    "m;\n    char padding2[16];\n    int e;");
    /* A store of a float3 may write all of its 16 bytes. */
    assert_contains(text, "packed_float3 v;\n    float4 r[1];");
    assert_contains(text, "float3(u.a) + u.c * u.d[u.e].value");
    assert_contains(text, "u.m[0].value.y, u.m[1].value.y");
    assert_contains(text, "(sizes[1] - 16u) / 16u");
}

static void addresses_are_device_pointers(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "comp",
        EXTENSION("EXT_buffer_reference") EXTENSION(
            "EXT_scalar_block_layout") "layout(buffer_reference) buffer N;"
                                       "layout(buffer_reference, scalar, buffer_reference_align = "
                                       "4) buffer N { N next; uvec4 c; };"
                                       "layout(push_constant) uniform P { N head; }; N at; void "
                                       "advance() { at = at.next; }"
                                       "void main() { at = head; advance(); advance(); "
                                       "atomicAdd(at.c.y, 1); at.next.c = at.c; }");
    assert_in_order(text, "struct N;", "struct N {\n    device N* next;\n    packed_uint4 c;");
    assert_contains(text, "void advance(device N* thread& at)");
    assert_contains(text, "(device atomic_uint*)&at->c + 1");
}

static void buffers_at_one_binding_are_one_argument(void **state)
{
    (void)state;
    const char *text = msl_from_glsl("comp", "layout(binding = 2) readonly buffer A { uint u; } a; "
                                             "layout(binding = 2) buffer B { float f; } b;"
                                             "void main() { b.f = a.u; }");
    assert_int_equal(occurrences(text, "[[buffer("), 1);
    assert_contains(text, "reinterpret_cast<device ");
    assert_lacks(text, "const ");
}

static void signed_scalars_wrap(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "comp",
        EXTENSION("EXT_shader_explicit_arithmetic_types_int16") "layout(binding = 0) buffer B { "
                                                                "int a, b, c; uint16_t h; };"
                                                                "void main() { for (int i = 0; i < "
                                                                "a; i++) b ^= i; for (int j = 0; j "
                                                                "<= a; j++) c ^= j;"
                                                                "c = (a + 1) / 2; b = -2147483648; "
                                                                "h = h * h / h; }");
    assert_contains(text, "i++)");
    assert_contains(text, "j += 1u)");
    assert_contains(text, "int(b.a + 1u) / 2");
    assert_contains(text, "(-2147483647 - 1)");
    assert_contains(text, "ushort(ushort(uint(b.h) * b.h) / b.h)");
}

static void a_swizzle_is_not_multiplied_in_place(void **state)
{
    (void)state;
    const char *text =
        msl_from_glsl("frag", FRAGMENT "void main() { o = p; o.yz *= mat2(p); o.zw += p.xy; }");
    assert_in_order(text, ".yz = ", ".yz * float2x2(", ".zw += ");
}

static void fast_math_is_turned_off_where_it_would_show(void **state)
{
    (void)state;
    assert_lacks(msl_from_glsl("frag", FRAGMENT "void main() { o = p * p + p; }"), "#pragma");
    assert_contains(msl_from_glsl("frag", FRAGMENT "void main() { o = vec4(isnan(p)); }"),
                    "#pragma METAL fp math_mode(safe)\nusing");
    assert_contains(msl_from_glsl("frag", FRAGMENT "precise o; void main() { o = p * p + p; }"),
                    "#pragma METAL fp contract(off)");
}

static void textures_are_typed_by_use_and_passed_with_their_samplers(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "frag", FRAGMENT
        "layout(binding = 0) uniform sampler2DArrayShadow s; layout(binding = 1) uniform sampler2D "
        "t[2];"
        "layout(binding = 2, rgba8) uniform imageCube c; layout(binding = 3, r32ui) uniform "
        "uimage2DArray n;"
        "vec4 get(sampler2D x) { return textureProj(x, p.xyz) + textureGather(x, p.xy, 2); }"
        "void main() { o = get(t[0]) + get(t[1]) + texture(s, p) + imageLoad(c, ivec3(p));"
        "imageStore(c, ivec3(1), p); imageAtomicAdd(n, ivec3(p), 1u); }");
    assert_contains(text, "// Needs MSL 3.1.");
    assert_int_equal(occurrences(text, "float4 get"), 1);
    assert_contains(text, "x.sample(x_sampler, in.p.xy / in.p.z");
    assert_contains(text, "x.gather(x_sampler, in.p.xy, int2(0), component::z)");
    assert_contains(text, "get(t[1], t_sampler[1], in)");
    assert_contains(text, "depth2d_array<float> s [[texture(0)]]");
    assert_contains(text,
                    "s.sample_compare(s_sampler, in.p.xy, max(int(rint(in.p.z)), 0), in.p.w)");
    assert_in_order(text, "a.write(b, c.xy, c.z);", "a.fence();");
    assert_contains(text, "a.atomic_fetch_add(b.xy, b.z, uint4(c)).x");
}

static void a_function_given_depth_and_colour_is_copied(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "frag", FRAGMENT
        "layout(binding = 0) uniform texture2D d; layout(binding = 1) uniform texture2D c;"
        "layout(binding = 2) uniform sampler s; layout(binding = 3) uniform samplerShadow z;"
        "vec4 get(texture2D x) { return texture(sampler2D(x, s), p.xy); }"
        "void main() { o = get(d) + get(c) + texture(sampler2DShadow(d, z), p.xyz); }");
    assert_contains(text, "float4(d.sample(s, in.p.xy), 0.0f, 0.0f, 1.0f)");
    assert_contains(text, "return c.sample(s, in.p.xy);");
}

static void ordering_becomes_fences(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "comp",
        EXTENSION(
            "KHR_memory_scope_semantics") "struct S { uint a, b; };"
                                          "layout(binding = 0) coherent buffer B { uint flag; uint "
                                          "data; volatile S s; S t; };"
                                          "void main() { memoryBarrierShared(); barrier(); data = "
                                          "1; t = s;"
                                          "atomicStore(flag, 1u, gl_ScopeDevice, "
                                          "gl_StorageSemanticsBuffer, gl_SemanticsRelease); }");
    assert_in_order(
        text, "// Needs MSL 3.2.", "coherent(device) device B& b",
        "threadgroup_barrier(mem_flags::mem_threadgroup);", "(volatile device uint*)&b.s.a",
        "(volatile device uint*)&b.s.b",
        "atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst, thread_scope_device);",
        "atomic_store_explicit(");
    assert_int_equal(occurrences(text, "atomic_thread_fence"), 1);
}

static void interlock_orders_what_is_written(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "frag",
        EXTENSION("ARB_fragment_shader_interlock") "layout(pixel_interlock_ordered) in;"
                                                   "layout(binding = 0) buffer B { uint n; }; "
                                                   "layout(binding = 1) uniform U { uint k; };"
                                                   "void main() { beginInvocationInterlockARB(); n "
                                                   "+= k; endInvocationInterlockARB(); }");
    assert_in_order(text, "[[buffer(0), raster_order_group(0)]]", "[[buffer(1)]]");
}

static void specialisation_gives_function_constants_but_for_sizes(void **state)
{
    (void)state;
    const char *text =
        msl_from_glsl("comp", "layout(local_size_x = 4, local_size_y_id = 1) in; "
                              "layout(constant_id = 7) const float scale = 2;"
                              "layout(constant_id = 8) const int n = 3; shared float s[n]; "
                              "layout(binding = 0) buffer B { float f; };"
                              "void main() { s[1] = scale; f = s[int(f)] + n; }");
    assert_contains(text, "constant float scale_value [[function_constant(7)]];");
    assert_contains(text, "is_function_constant_defined(scale_value) ? scale_value : 2.0f;");
    assert_in_order(text, "// Threads per threadgroup: 4, 1, 1",
                    "In y, that is the default of function constant 1");
    assert_contains(text, "threadgroup array<float, 3> s;");
    assert_lacks(text, "function_constant(8)");
}

static void reserved_and_hiding_names_are_changed(void **state)
{
    (void)state;
    const char *text = msl_from_glsl(
        "comp", "struct Light { float device; }; layout(binding = 0) buffer B { "
                "Light Light; float M_PI_F; } kernel;"
                "float saturate(float level) { return level * level; }"
                "void main() { kernel.M_PI_F = saturate(saturate(kernel.Light.device)); }");
    assert_contains(text, "float saturate_1(float level_1)");
    assert_contains(text,
                    "kernel_1.xM_PI_F_1 = saturate_1(saturate_1(kernel_1.Light_1.device_1));");
}

#define RESOURCES                                                                                  \
    EXTENSION("EXT_nonuniform_qualifier")                                                          \
    FRAGMENT "layout(set = 1, binding = 9) uniform U { vec4 v; } u; layout(binding = 9) buffer B " \
             "{ vec4 v[]; } b;"                                                                    \
             "layout(binding = 3) uniform sampler2D few[4]; layout(binding = 4) uniform "          \
             "sampler2D many[];"                                                                   \
             "layout(binding = 5) uniform sampler2D one; layout(push_constant) uniform P { int "   \
             "k; } pc;"                                                                            \
             "void main() { o = u.v * b.v.length() + texture(few[pc.k], p.xy) + "                  \
             "texture(many[pc.k], p.xy) + texture(one, p.xy); }"

static void indices_are_assigned_without_collisions(void **state)
{
    (void)state;
    assert_string_equal(accepted(compile_source(TARGET_MSL, "frag", RESOURCES,
                                                (Settings){.lists_msl_bindings = true}))
                            .text,
                        "resource,kind,index,count,form,name\n"
                        "0.3,texture,1,4,direct,few\n"
                        "0.3,sampler,1,4,direct,few_sampler\n"
                        "0.4,buffer,0,1,table,many\n"
                        "0.4,sampler-buffer,1,1,table,many_sampler\n"
                        "0.5,texture,0,1,direct,one\n"
                        "0.5,sampler,0,1,direct,one_sampler\n"
                        "0.9,buffer,2,1,direct,b\n"
                        "1.9,buffer,3,1,direct,u\n"
                        "push,buffer,4,1,direct,pc\n"
                        "sizes,buffer,5,1,direct,sizes\n");
    const char *text = msl_from_glsl("frag", RESOURCES);
    assert_contains(text, "const device Descriptor<texture2d<float>>* many [[buffer(0)]]");
    assert_contains(text, "many[pc.k].value.sample(many_sampler[pc.k].value, ");
    assert_contains(text, "sizes[2] / 16u");
}

static Finished translate_mapped(const char *options)
{
    return run_shaderstat("translate shader.spv --target msl %s", options);
}

static void the_users_indices_win(void **state)
{
    (void)state;
    compile_glsl("frag", RESOURCES);
    const char *options =
        "--msl-bind 1.9=buffer:0,push=buffer:1 --msl-bind 0.3=Texture:0 --msl-bind 7.7=sampler:0";
    const Finished mapping = translate_mapped(sandbox_text("%s --msl-mapping", options));
    assert_int_equal(mapping.status, 0);
    assert_in_order(mapping.out, "0.3,texture,0,4", "0.4,buffer,2,", "0.5,texture,4,",
                    "0.5,sampler,0,", "1.9,buffer,0,", "push,buffer,1,");
    assert_contains(translate_mapped(options).out, "constant U& u [[buffer(0)]]");

    const Finished run = run_shaderstat("run shader.spv --target msl --emit out %s", options);
    assert_contains(run.out, "msl-bind=1.9=buffer:0 msl-bind=push=buffer:1 msl-bind=0.3=texture:0");
    assert_shell("grep -rqF 'constant U& u [[buffer(0)]]' out");
}

static void bad_mappings_are_explained(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {
        {"--msl-bind 0.9=buffer", 2, "takes RESOURCE=KIND:INDEX"},
        {"--msl-bind 0.9=buffer:-1", 2, "takes RESOURCE=KIND:INDEX"},
        {"--msl-bind 4294967296.0=buffer:1", 2, "takes RESOURCE=KIND:INDEX"},
        {"--msl-bind 0.9=buffer:31", 2, "buffer indices end at 30"},
        {"--msl-bind push=texture:0", 2, "push is a buffer"},
        {"--msl-bind 0.9=buffer:1,0.4=sampler-buffer:1", 2, "collides with 0.9=buffer:1"},
        {"--msl-bind 0.9=buffer:1 --msl-bind 0.9=buffer:2", 2, "one index of a kind"},
        {"--msl-mapping --target wgsl", 2, "need --target msl"},
        {"--msl-bind 0.3=texture:0,0.5=texture:2", 1, "run into another's"},
        {"--msl-bind 0.3=sampler:14", 1, "past the last"},
        {"--msl-bind 0.9=texture:0", 1, "it needs a buffer index"},
    };
    compile_glsl("frag", RESOURCES);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Finished finished = translate_mapped(cases[i].options);
        assert_contains(finished.err, cases[i].message);
        assert_int_equal(finished.status, cases[i].status);
    }
}

static void what_finds_no_slot_goes_into_argument_buffers(void **state)
{
    (void)state;
    const char *declarations = FRAGMENT "layout(set = 2, binding = 0) uniform sampler2D wide[20];";
    const char *body = "o = texture(wide[1], p.xy);";
    for (int i = 0; i < 32; i++) {
        declarations = sandbox_text("%s layout(binding = %d) buffer B%d { vec4 v; } b%d;",
                                    declarations, i, i, i);
        body = sandbox_text("%s o += b%d.v;", body, i);
    }
    const char *text =
        msl_from_glsl("frag", sandbox_text("%s void main() { %s }", declarations, body));
    assert_in_order(text, "struct Arguments {", "device B30* b30 [[id(0)]];",
                    "device B31* b31 [[id(1)]];",
                    "const device Descriptor<sampler>* wide_sampler [[id(2)]];",
                    "constant Arguments& arguments [[buffer(0)]]", "b29 [[buffer(30)]]",
                    "array<texture2d<float>, 20> wide [[texture(0)]]",
                    "arguments.wide_sampler[1].value", "(*arguments.b31).v");
}

static void what_metal_lacks_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}",
         "the geometry stage"},
        {"frag", FRAGMENT "void main() { o.x = float(double(p.x) * double(p.y)); }",
         "64-bit floats"},
        {"frag", FRAGMENT "void main() { o.x = float(double(p.x) < double(p.y)); }",
         "64-bit floats"},
        {"vert", "void main() { gl_Position.x = gl_DrawID; }", "DrawIndex"},
        {"vert", "void main() { gl_CullDistance[0] = 1; }", "CullDistance"},
        {"comp",
         "layout(binding = 0) buffer B { uint n; uint v[]; } b[2]; void main() { b[0].n = "
         "b[1].v.length(); }",
         "the length of an array in an array of buffers"},
        {"comp",
         EXTENSION("KHR_shader_subgroup_arithmetic") "layout(binding = 0) buffer B { uint n; };"
                                                     "void main() { n = subgroupInclusiveMin(n); }",
         "subgroup scans"},
        {"comp",
         "layout(binding = 0, r32f) uniform image2DMS m; void main() { imageStore(m, ivec2(0), 0, "
         "vec4(0)); }",
         "writing multisampled images"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(compile_source(TARGET_MSL, cases[i][0], cases[i][1], (Settings){0}),
                       OUTCOME_UNSUPPORTED, cases[i][2]);
    }
}

static void a_module_without_entry_points_is_translated_whole(void **state)
{
    (void)state;
    const char *library =
        "OpCapability Shader\nOpCapability Linkage\nOpCapability VariablePointers\n"
        "OpMemoryModel Logical GLSL450\nOpName %get \"get\"\nOpName %p \"p\"\n"
        "%u32 = OpTypeInt 32 0\n%ptr = OpTypePointer Function %u32\n%fn = OpTypeFunction %u32 "
        "%ptr\n"
        "%get = OpFunction %u32 None %fn\n%p = OpFunctionParameter %ptr\n%start = OpLabel\n"
        "%old = OpLoad %u32 %p\n%twice = OpIAdd %u32 %old %old\nOpStore %p %twice\n"
        "OpReturnValue %old\nOpFunctionEnd\n";
    assert_contains(accepted(compile_text(library, TARGET_MSL, (Settings){0})).text,
                    "uint get(thread uint& p)");
    assert_refused(compile_text(replace_text(library, "Pointer Function", "Pointer StorageBuffer"),
                                TARGET_MSL, (Settings){0}),
                   OUTCOME_UNSUPPORTED, "parameters that point into buffers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(stages_have_one_struct_each_way_sorted_by_location),
        SANDBOX_TEST(fragment_attributes_follow_the_decorations),
        SANDBOX_TEST(a_sample_has_its_own_position_and_coverage),
        SANDBOX_TEST(globals_reach_only_the_functions_that_use_them),
        SANDBOX_TEST(inputs_and_outputs_are_used_in_place),
        SANDBOX_TEST(buffers_keep_their_layout),
        SANDBOX_TEST(addresses_are_device_pointers),
        SANDBOX_TEST(buffers_at_one_binding_are_one_argument),
        SANDBOX_TEST(signed_scalars_wrap),
        SANDBOX_TEST(a_swizzle_is_not_multiplied_in_place),
        SANDBOX_TEST(fast_math_is_turned_off_where_it_would_show),
        SANDBOX_TEST(textures_are_typed_by_use_and_passed_with_their_samplers),
        SANDBOX_TEST(a_function_given_depth_and_colour_is_copied),
        SANDBOX_TEST(ordering_becomes_fences),
        SANDBOX_TEST(interlock_orders_what_is_written),
        SANDBOX_TEST(specialisation_gives_function_constants_but_for_sizes),
        SANDBOX_TEST(reserved_and_hiding_names_are_changed),
        SANDBOX_TEST(indices_are_assigned_without_collisions),
        SANDBOX_TEST(the_users_indices_win),
        SANDBOX_TEST(bad_mappings_are_explained),
        SANDBOX_TEST(what_finds_no_slot_goes_into_argument_buffers),
        SANDBOX_TEST(what_metal_lacks_is_named),
        SANDBOX_TEST(a_module_without_entry_points_is_translated_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
