/* Tokens and locals in text that another compiler wrote. */
#include <glob.h>
#include <stdlib.h>

#include "analyzer/engine/source_counts.h"
#include "core/shaderstat.h"
#include "tests/support/sandbox.h"

static SourceCounts counts_of(const char *text, const char *path)
{
    SourceCounts counts = {-1, -1};
    count_source(text, path, &counts);
    return counts;
}

static int64_t locals_in(const char *body)
{
    return counts_of(sandbox_text("void f(int a, int b) { %s } int g;", body), ".metal").locals;
}

static void tokens_leave_out_comments_and_directives(void **state)
{
    (void)state;
    assert_int_equal(
        counts_of("#define A \\\r\n 1\r\n\tx += 1.5e-3f; // y\n/* z\n*/", ".glsl").tokens, 5);
    assert_int_equal(counts_of("\xef\xbb\xbf .5 0x1e+2 0x1p-2 gr\xc3\xb6\xc3\x9f", ".hlsl").tokens,
                     6);
    assert_int_equal(counts_of("/* /* */ a */ b", ".wgsl").tokens, 1);
    assert_int_equal(counts_of("/* /* */ a */ b", ".glsl").tokens, 4);
}

static void every_form_of_declaration_counts(void **state)
{
    (void)state;
    assert_int_equal(locals_in("float x = 1, y[2] = { a, b }, z = f<a, b, c>(a, b);"), 3);
    assert_int_equal(locals_in("const device T* p; thread auto& r = a; T t { a * b };"), 3);
    assert_int_equal(locals_in("metal::array<float2, 4> v; vec4[2] w; ::x = 1; T u(1);"), 3);
    assert_int_equal(locals_in("[loop] for (int i = 0, j; i < a; i++, j++) { int k; }"), 3);
    assert_int_equal(
        locals_in("switch (a) { case 1: int x; default: int y; } do int z; while (a);"), 3);
    assert_int_equal(locals_in("if (a < b) a = T{ a * b, b }; else a *= b; a <<= b; return a;"), 0);
}

static void only_function_bodies_have_locals(void **state)
{
    (void)state;
    const char *text =
        "layout(std430) buffer B { int a; } b; cbuffer C : register(b0) { int c; }\n"
        "static const T t[1] = { f(1) }; int proto(int p);\n"
        "struct S { int m [[id(0)]]; T& operator[](int i) const { int x; } int n; };\n"
        "float4 main(In i) : SV_Target { float4 y; }";
    assert_int_equal(counts_of(text, "").locals, 2);
    assert_int_equal(
        counts_of("var<private> g: u32; fn f() { let a = 1; for (var i = 0;;) {} }", "").locals, 2);
}

static void other_text_is_not_counted(void **state)
{
    (void)state;
    assert_int_equal(counts_of("", "output").tokens, -1);
    assert_int_equal(counts_of("mov r0, r1\n", "output.s").tokens, -1);
    assert_int_equal(counts_of("; SPIR-V\nOpSource \"\n#version 450\nvoid main() {}\"", "").tokens,
                     -1);
    assert_int_equal(counts_of("{\"source\": \"fn main() {}\"}", "").tokens, -1);
}

static void text_may_end_anywhere(void **state)
{
    (void)state;
    const char *text = "void f() { for (a<b; ; ) { case x: T<u, v> w[1]; ) ] /* c */ } } # \\\n";
    int64_t last = 0;
    for (int length = 0; length <= (int)strlen(text); length++) {
        const SourceCounts counts = counts_of(sandbox_text("%.*s", length, text), ".hlsl");
        assert_in_range(counts.locals, 0, 1);
        last = counts.locals;
    }
    assert_int_equal(last, 1);
}

static size_t check_module(Compiler *compiler, const char *path)
{
    size_t size = 0;
    const char *bytes = read_file(path, &size);
    assert_int_equal(compiler_load(compiler, bytes, size), OUTCOME_OK);
    size_t checked = 0;
    for (Target target = TARGET_WGSL; target <= TARGET_HLSL; target++) {
        Output output;
        if (compiler_compile(compiler, 0, target, &(Settings){0}, &output) == OUTCOME_OK) {
            const SourceCounts counts = counts_of(output.text, "");
            assert_int_equal(counts.tokens, output.language.tokens);
            assert_int_equal(counts.locals, output.language.locals);
            checked++;
        }
    }
    return checked;
}

static void the_counts_are_our_printers_on_the_sample_corpus(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(sandbox_text("%s/*/*.spv", samples_path()), 0, NULL, &found), 0);
    Compiler *compiler = compiler_new();
    size_t checked = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        checked += check_module(compiler, found.gl_pathv[i]);
    }
    assert_true(checked > 3 * found.gl_pathc);
    compiler_free(compiler);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(tokens_leave_out_comments_and_directives),
        SANDBOX_TEST(every_form_of_declaration_counts),
        SANDBOX_TEST(only_function_bodies_have_locals),
        SANDBOX_TEST(other_text_is_not_counted),
        SANDBOX_TEST(text_may_end_anywhere),
        SANDBOX_TEST(the_counts_are_our_printers_on_the_sample_corpus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
