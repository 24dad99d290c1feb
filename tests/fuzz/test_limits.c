/* Input past each limit of docs/reference/running.md is refused by name, and input that merely
 * describes something huge costs little. Given a corpus, as by `make test-limits`, each run must
 * also take under a second of CPU time in 1 GB of address space, and the costly inputs are tried
 * too. */
#include "tests/support/shader_files.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <zlib.h>

#include "analyzer/base/buffer.h"
#include "core/ir/ir.h"
#include "core/spirv/binary.h"
#include "tests/support/compile.h"

#define CAP "ulimit -v 1000000 && "

enum { BOUND_WORD = 3, MEGABYTE = 1 << 20 };

static const char *const TARGETS[] = {"wgsl", "glsl", "msl", "hlsl", "model"};
static const char *corpus; /* NULL unless the runs are timed */
static unsigned faults;

/* Time on the clock would say more about the machine's load. */
static double children_seconds(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

/* The run must say `cause`, in a row or as its error. Without one, any answer but a fault serves.
 */
static void expect_of(const char *path, const char *target, const char *cause)
{
    const double before = children_seconds();
    const Finished run = run_shell("%sexec \"$SHADERSTAT\" run %s -j1 --timeout 20 --target %s",
                                   corpus ? CAP : "", path, target);
    const double seconds = children_seconds() - before;
    const char *said = run.status == 0 ? strchr(run.out, '\n') + 1 : run.err;
    const bool sound = (cause ? run.status <= 2 && strstr(said, cause)
                              : run.status == 0 && !strstr(said, ",invalid,")) &&
                       !strstr(said, ",failed,") && !strstr(said, ",crashed,") &&
                       !strstr(said, ",timeout,") && (!corpus || seconds < 1);
    if (corpus || !sound) {
        print_message("%-28s %-6s %5.2f s %.200s\n", path, target, seconds,
                      sound ? "" : sandbox_text("FAULT %.*s", (int)strcspn(said, "\n"), said));
    }
    faults += !sound;
}

static void expect(const char *path, const char *cause)
{
    for (size_t i = 0; corpus && i < COUNT_OF(TARGETS); i++) {
        expect_of(path, TARGETS[i], cause);
    }
    if (!corpus) {
        expect_of(path, "wgsl,glsl,msl,hlsl,model", cause);
    }
}

/* One fault does not hide the figures after it. */
static void assert_no_faults(void)
{
    const unsigned count = faults;
    faults = 0;
    assert_int_equal(count, 0);
}

/* A text for each number from 0 up to `count`, or from there down if it is negative. In the text,
 * # stands for the number and + for the next. */
static char *repeated(int count, const char *text)
{
    char *all = NULL;
    FILE *stream = open_memstream(&all, &(size_t){0});
    for (int i = 0; i < abs(count); i++) {
        for (const char *at = text; *at; at++) {
            if (*at == '#' || *at == '+') {
                fprintf(stream, "%d", (count > 0 ? i : -count - 1 - i) + (*at == '+'));
            } else {
                putc(*at, stream);
            }
        }
    }
    fclose(stream);
    char *owned = sandbox_text("%s", all);
    free(all);
    return owned;
}

static const char *module(const char *name, const char *annotations, const char *declarations,
                          const char *body)
{
    const char *path = sandbox_text("%s.spv", name);
    write_assembled(
        path, sandbox_text("; Version: 1.3\n%s", compute_shader(annotations, declarations, body)));
    return path;
}

static void size_and_id_bound(void **state)
{
    (void)state;
    size_t size = 0;
    uint32_t *words = (uint32_t *)read_file(module("large", "", "", ""), &size);
    words[BOUND_WORD] = MAX_ID_BOUND;
    write_bytes("at-bound.spv", words, size);
    expect("at-bound.spv", ",ok,");
    words[BOUND_WORD] = UINT32_MAX;
    write_bytes("past-bound.spv", words, size);
    expect("past-bound.spv", "past the limit");
    assert_shell("truncate -s 100G large.spv");
    expect("large.spv", "limit of 64 MB");

    const char *entries = repeated(MAX_ENTRY_POINTS, "OpEntryPoint GLCompute %main \"e#\"\n");
    write_assembled("entries.spv", shader_text(0, entries));
    expect("entries.spv", "more than 4096");
    assert_no_faults();
}

/* The last store of a module, that many times. */
static const char *stores(size_t count)
{
    const char *path = module(sandbox_text("stores-%zu", count), "", "", "OpStore %w0 %c1");
    size_t size = 0;
    const char *bytes = read_file(path, &size);
    enum { STORE_BYTES = 12, END_BYTES = 8 };
    Buffer longer = {0};
    buffer_append(&longer, bytes, size - END_BYTES);
    for (size_t i = 1; i < count; i++) {
        buffer_append(&longer, bytes + size - END_BYTES - STORE_BYTES, STORE_BYTES);
    }
    buffer_append(&longer, bytes + size - END_BYTES, END_BYTES);
    write_bytes(path, longer.bytes, longer.size);
    buffer_free(&longer);
    return path;
}

static void instructions(void **state)
{
    (void)state;
    expect(stores(MAX_INSTRUCTIONS), "limit of 2000000 instructions");
    if (corpus) {
        expect(stores(MAX_MODULE_BYTES / 12 - 1000), "limit of 2000000 instructions");
        expect(stores(MAX_INSTRUCTIONS - 1000), NULL);
    }
    assert_no_faults();
}

static void nest(int depth)
{
    const char *ifs = sandbox_text(
        "%s%s",
        repeated(depth, "OpSelectionMerge %m# None\n OpBranchConditional %true %b# %m#\n"
                        "%b# = OpLabel\n"),
        repeated(-depth, "OpBranch %m#\n %m# = OpLabel\n"));
    expect(module(sandbox_text("ifs-%d", depth), "", "", ifs), "deeper than the limit");

    const char *loops = sandbox_text(
        "%s%s",
        repeated(depth, "OpBranch %h#\n %h# = OpLabel\n OpLoopMerge %m# %k# None\n"
                        "OpBranchConditional %true %b# %m#\n %b# = OpLabel\n"),
        repeated(-depth, "OpBranch %k#\n %k# = OpLabel\n OpBranch %h#\n %m# = OpLabel\n"));
    expect(module(sandbox_text("loops-%d", depth), "", "", loops), "deeper than the limit");

    const char *types =
        sandbox_text("%%t0 = OpTypeStruct %%u32\n %s %%p = OpTypePointer Private %%t%d\n"
                     "%%v = OpVariable %%p Private",
                     repeated(depth, "%t+ = OpTypeArray %t# %c1\n"), depth);
    expect(module(sandbox_text("types-%d", depth), "", types, "%x = OpCopyObject %p %v"),
           "limit of 512");

    const char *sums = sandbox_text("%%s0 = OpSpecConstant %%u32 1\n %s",
                                    repeated(depth, "%s+ = OpSpecConstantOp %u32 IAdd %s# %s#\n"));
    expect(module(sandbox_text("constants-%d", depth), "OpDecorate %s0 SpecId 0", sums,
                  sandbox_text("OpStore %%w0 %%s%d", depth)),
           "limit of 1000");
}

static void nesting(void **state)
{
    (void)state;
    nest(MAX_NESTING + 1);
    if (corpus) {
        nest(30000);
    }
    assert_no_faults();
}

/* Function n + 1 has the body, in which it calls function n. The innermost stores through %p0. */
static const char *calls(const char *name, int depth, const char *pointer, const char *body)
{
    const char *each = sandbox_text("%%g+ = OpFunction %%void None %%takes\n"
                                    "%%p+ = OpFunctionParameter %s\n %%l+ = OpLabel\n"
                                    "%s OpReturn\n OpFunctionEnd\n",
                                    pointer, body);
    const char *functions = sandbox_text(
        "%%takes = OpTypeFunction %%void %s\n %%own = OpVariable %%private_ptr Private\n"
        "%%g0 = OpFunction %%void None %%takes\n %%p0 = OpFunctionParameter %s\n"
        "%%l0 = OpLabel\n OpStore %%p0 %%c1\n OpReturn\n OpFunctionEnd\n %s",
        pointer, pointer, repeated(depth, each));
    const bool is_buffer = strcmp(pointer, "%word_ptr") == 0;
    return module(name, "", functions,
                  sandbox_text("%%call = OpFunctionCall %%void %%g%d %s\n"
                               "%%x = OpLoad %%u32 %%own\n OpStore %%w1 %%x",
                               depth, is_buffer ? "%w0" : "%own"));
}

static void inlining(void **state)
{
    (void)state;
    const char *once = "%a# = OpFunctionCall %void %g# %p+\n";
    const char *twice = sandbox_text("%s %%b# = OpFunctionCall %%void %%g# %%p+\n", once);
    const char *tree = calls("call-tree", 60, "%private_ptr", twice);
    expect_of(tree, "model", "limit of 2000000 operations");
    if (corpus) {
        expect(tree, NULL);
        expect(calls("call-tree-buffer", 60, "%word_ptr", twice), NULL);
        const char *locals =
            sandbox_text("%s%s", repeated(200, "%v#_@ = OpVariable %local_ptr Function\n"), twice);
        expect(calls("call-tree-locals", 60, "%private_ptr", replace_text(locals, "@", "#")), NULL);
        expect(calls("call-chain", 20000, "%private_ptr", once), NULL);
        expect(calls("call-chain-buffer", 20000, "%word_ptr", once), NULL);
    }
    assert_no_faults();
}

/* The declarations give %huge, and %value of that type. */
static void use_huge_type(const char *name, const char *layout, const char *declarations)
{
    static const char *const uses[][4] = {
        {"private", "Private", "", "OpStore %a %value\n OpCopyMemory %b %a"},
        {"shared", "Workgroup", "", "%x = OpLoad %huge %a\n OpStore %b %x"},
        {"phi", "Private", "",
         "%x = OpLoad %huge %a\n %n = OpLoad %u32 %w0\n %c = OpIEqual %bool %n %c1\n"
         "OpSelectionMerge %m None\n OpBranchConditional %c %t %m\n %t = OpLabel\n OpBranch %m\n"
         "%m = OpLabel\n %y = OpPhi %huge %x %entry %value %t\n OpStore %b %y"},
        {"buffer", "StorageBuffer",
         "OpDecorate %huge Block\n OpDecorate %a DescriptorSet 0\n OpDecorate %a Binding 1\n"
         "OpDecorate %b DescriptorSet 0\n OpDecorate %b Binding 2",
         "%x = OpLoad %huge %a\n OpStore %a %value\n OpStore %b %x"},
    };
    for (size_t i = corpus ? 0 : COUNT_OF(uses) - 1; i < COUNT_OF(uses); i++) {
        const char *const *use = uses[i];
        expect(module(sandbox_text("%s-%s", name, use[0]),
                      *use[2] ? sandbox_text("%s\n%s", use[2], layout) : "",
                      sandbox_text("%s\n %%p = OpTypePointer %s %%huge\n %%a = OpVariable %%p %s\n"
                                   "%%b = OpVariable %%p %s",
                                   declarations, use[1], use[1], use[1]),
                      use[3]),
               NULL);
    }
}

static void use_huge_array(const char *length)
{
    use_huge_type(sandbox_text("array-%s", length),
                  "OpDecorate %array ArrayStride 4\n OpMemberDecorate %huge 0 Offset 0",
                  sandbox_text("%%length = OpConstant %%u32 %s\n"
                               "%%array = OpTypeArray %%u32 %%length\n"
                               "%%huge = OpTypeStruct %%array\n %%value = OpConstantNull %%huge",
                               length));
}

/* Each struct holds the one before twice. */
static void use_doubling_struct(int depth, bool is_zero)
{
    const char *layout = "OpMemberDecorate %huge 0 Offset 0\n OpMemberDecorate %t0 0 Offset 0\n";
    for (int i = 0; i < depth; i++) {
        layout = sandbox_text("%sOpMemberDecorate %%t%d 0 Offset 0\n"
                              "OpMemberDecorate %%t%d 1 Offset %u\n",
                              layout, i + 1, i + 1, 4U << i % 29);
    }
    use_huge_type(
        sandbox_text("%s-%d", is_zero ? "zeros" : "structs", depth), layout,
        sandbox_text("%%t0 = OpTypeStruct %%u32\n %%k0 = OpConstantComposite %%t0 %%c1\n %s"
                     "%%huge = OpTypeStruct %%t%d\n %%value = %s",
                     repeated(depth, "%t+ = OpTypeStruct %t# %t#\n"
                                     "%k+ = OpConstantComposite %t+ %k# %k#\n"),
                     depth,
                     is_zero ? "OpConstantNull %huge"
                             : sandbox_text("OpConstantComposite %%huge %%k%d", depth)));
}

static void huge_types(void **state)
{
    (void)state;
    use_huge_array("4294967295");
    use_doubling_struct(26, false);
    if (corpus) {
        use_huge_array("100000000");
        use_doubling_struct(38, false);
        use_doubling_struct(26, true);
    }
    assert_no_faults();
}

#define OTHER_LIMIT "limit of 128 MB plus 500 times"
#define TOTAL_LIMIT "limit of 128 MB plus 10,000 times"

/* Compressed frames and members may follow each other, so a bomb takes no time to make. */
static void double_file(const char *path, int times)
{
    assert_shell("for i in $(seq %d); do cat %s %s >more && mv more %s; done", times, path, path,
                 path);
}

/* A member that states a size, and then the file of compressed zeros. */
static const char *write_member(const char *compressor, const char *size)
{
    const char *path = sandbox_text("%s.tar.%.*s", size, (int)strcspn(compressor, " "), compressor);
    assert_shell("truncate -s %s big.spv && tar -cf - big.spv | head -c 512 | %s | cat - zeros >%s",
                 size, compressor, path);
    return path;
}

static void write_bombs(const char *compressor)
{
    const char *cause = "expands past the limit of 128 MB";
    assert_shell("head -c 16M /dev/zero | %s >zeros", compressor);
    const char *members = write_member(compressor, "16M");
    double_file("zeros", 6);
    expect_of(write_member(compressor, "7G"), "glsl", "limit of 1 GB");
    expect_of(write_member(compressor, "1G"), "glsl", cause);
    if (corpus || strcmp(compressor, "zstd") == 0) {
        double_file(members, 9);
        expect_of(sandbox_text("%s --name none", members), "glsl", cause);
        assert_shell("tar -cf - a.spv | %s | cat - zeros zeros >padding", compressor);
        expect_of("padding", "glsl", cause);
    }
}

static void tar_bombs(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    write_bombs("gzip");
    write_bombs("xz -0");
    write_bombs("bzip2");
    write_bombs("zstd");
    assert_shell("mv zeros bomb.spv.zst");
    expect("bomb.spv.zst", "limit of 64 MB");
    if (corpus) {
        assert_shell("tar -cf - a.spv | zstd --long=31 >window.tar.zst && "
                     "zstd --long=31 <a.spv >window.spv.zst");
        expect_of("window.tar.zst", "glsl", "not enough memory for its zstd window");
        expect_of("window.spv.zst", "glsl", ",ok,");
    }
    assert_no_faults();
}

static void bombs_in_layers(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    assert_shell("tar -cf - a.spv | xz >a.xz && head -c 16M /dev/zero | xz -0 >zeros");
    double_file("zeros", 10);
    assert_shell("cat a.xz zeros | xz >inner && xz <a.xz | cat - zeros >between");
    expect_of("inner", "glsl", "expands past the limit");
    expect_of("between", "glsl", "more padding than the limit of 64 MB");
    assert_shell("xz <inner >thrice");
    expect_of("thrice", "glsl", "than the limit of 2");
    assert_no_faults();
}

/* Archives of one member that is repeated. They are read with --name, which leaves the clash of
 * names aside. */
static void write_repeated(const char *path, const char *member, int doublings)
{
    assert_shell("tar -b1 -cf - %s | zstd >%s", member, path);
    double_file(path, doublings);
}

static void bombs_of_shaders(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    assert_shell("truncate -s 8M a.spv && head -c 64M /dev/zero | zstd >b.spv.zst");
    write_repeated("modules.tar.zst", "a.spv", 10);
    expect_of("modules.tar.zst --name none", "glsl", TOTAL_LIMIT);
    write_repeated("compressed.tar.zst", "b.spv.zst", 10);
    expect_of("compressed.tar.zst --name none", "glsl", "expands past the limit");
    assert_no_faults();
}

/* 200 MB at several thousand to one, and a link, for which it is read twice. */
static void copies_are_no_bomb(void **state)
{
    (void)state;
    assert_shell(
        "mkdir c && cp %s c/0.spv && cd c && for i in $(seq 200); do ln 0.spv $i.spv; done "
        "&& ln -s 0.spv link.spv && tar --hard-dereference -cf - . | zstd >../c.tar.zst && "
        "test $(wc -c <../c.tar.zst) -lt 100000",
        stores(MEGABYTE / 12));
    assert_contains(assert_shaderstat("inspect c.tar.zst --name link.spv").err, "1 of 202 shaders");
}

static void other_files_are_no_bomb(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    assert_shell("truncate -s 300M blank.raw && tar -cf - blank.raw a.spv | zstd >blank.tar.zst");
    assert_contains(assert_shaderstat("run blank.tar.zst --target glsl").out, "a.spv,.,main,");
    write_repeated("blanks.tar.zst", "blank.raw", 5);
    expect_of("blanks.tar.zst", "glsl", "expands past the limit");
    assert_shell("truncate -s 12M a.spv");
    write_repeated("large.tar.zst", "a.spv", 5);
    expect_of("large.tar.zst --name none", "glsl", "chooses none");
    assert_no_faults();
}

static Buffer deflated_zeros(int megabytes)
{
    static unsigned char zeros[MEGABYTE];
    unsigned char block[MEGABYTE / 512];
    z_stream zlib = {
        .next_in = zeros, .avail_in = sizeof zeros, .next_out = block, .avail_out = sizeof block};
    deflateInit2(&zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&zlib, Z_FULL_FLUSH), Z_OK);
    Buffer data = {0};
    for (int i = 0; i < megabytes; i++) {
        buffer_append(&data, block, zlib.total_out);
    }
    buffer_append(&data, "\3\0", 2);
    deflateEnd(&zlib);
    return data;
}

static void put(FILE *file, size_t number, size_t bytes)
{
    fwrite(&(uint64_t){htole64(number)}, bytes, 1, file);
}

/* Compressed, with no checksum of Fossilize's own. */
static void write_foz(const char *path, const Buffer *data, size_t stated_size, int entries)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "\201FOSSILIZEDB%c%c%c\6", 0, 0, 0);
    for (int i = 0; i < entries; i++) {
        fprintf(file, "%024x%016x", 1, i);
        put(file, data->size + 6, 4);
        put(file, 2, 8);
        put(file, stated_size, 4);
        fputs("\x78\x9c", file);
        fwrite(data->bytes, data->size, 1, file);
        put(file, htobe32((uint32_t)(stated_size % 65521 << 16 | 1)), 4); /* Adler-32 of zeros */
    }
    fclose(file);
}

/* What a member's own header and its entry in the directory share. */
static void put_zip_fields(FILE *file, const Buffer *data, size_t stated_size)
{
    put(file, 20, 4); /* the version needed, and no flags */
    put(file, Z_DEFLATED, 6);
    put(file, 0, 4); /* the checksum */
    put(file, data->size, 4);
    put(file, stated_size, 4);
    put(file, strlen("a.spv"), 4);
}

static void write_zip(const char *path, const Buffer *data, size_t stated_size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs("PK\3\4", file);
    put_zip_fields(file, data, stated_size);
    fputs("a.spv", file);
    fwrite(data->bytes, data->size, 1, file);
    const long directory = ftell(file);
    fputs("PK\1\2\24\3", file);
    put_zip_fields(file, data, stated_size);
    put(file, 0, 6);
    put(file, 0, 8);
    fputs("a.spv", file);
    const long end = ftell(file);
    fputs("PK\5\6", file);
    put(file, 0, 4);
    put(file, 0x10001, 4); /* one member */
    put(file, (size_t)(end - directory), 4);
    put(file, (size_t)directory, 6);
    fclose(file);
}

static void zip_and_fossilize_bombs(void **state)
{
    (void)state;
    Buffer data = deflated_zeros(3072);
    write_zip("honest.zip", &data, (size_t)3072 * MEGABYTE);
    write_zip("lying.zip", &data, 100);
    write_foz("honest.foz", &data, (size_t)3072 * MEGABYTE, 1);
    write_foz("lying.foz", &data, (size_t)(corpus ? 128 : 1) * MEGABYTE, 1);
    buffer_free(&data);
    data = deflated_zeros(1024);
    write_zip("smaller.zip", &data, (size_t)1024 * MEGABYTE);
    buffer_free(&data);
    expect_of("smaller.zip", "glsl", OTHER_LIMIT);
    data = deflated_zeros(100);
    write_foz("many.foz", &data, (size_t)100 * MEGABYTE, 100);
    buffer_free(&data);
    expect_of("many.foz", "glsl", OTHER_LIMIT);
    expect_of("honest.zip", "glsl", "limit of 1 GB");
    expect_of("lying.zip", "glsl", "larger than its header says");
    expect_of("honest.foz", "glsl", "limit of 128 MB");
    expect_of("lying.foz", "glsl", "does not fit its lengths");
    assert_no_faults();
}

static void the_cap_changes_no_result(void **state)
{
    (void)state;
    assert_shell("\"$SHADERSTAT\" run '%s' --reproducible -o free.csv && " CAP
                 "\"$SHADERSTAT\" run '%s' --reproducible -o capped.csv && cmp free.csv capped.csv "
                 "&& \"$SHADERSTAT\" compare free.csv capped.csv --fail-on 'bytes>0' -o page.html",
                 corpus, corpus);
}

int main(int count, char **words)
{
    corpus = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(size_and_id_bound),
        SANDBOX_TEST(instructions),
        SANDBOX_TEST(nesting),
        SANDBOX_TEST(inlining),
        SANDBOX_TEST(huge_types),
        SANDBOX_TEST(tar_bombs),
        SANDBOX_TEST(bombs_in_layers),
        SANDBOX_TEST(bombs_of_shaders),
        SANDBOX_TEST(copies_are_no_bomb),
        SANDBOX_TEST(other_files_are_no_bomb),
        SANDBOX_TEST(zip_and_fossilize_bombs),
    };
    const struct CMUnitTest capped[] = {SANDBOX_TEST(the_cap_changes_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL) +
           (corpus ? cmocka_run_group_tests(capped, NULL, NULL) : 0);
}
