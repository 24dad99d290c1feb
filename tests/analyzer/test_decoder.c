#include "tests/support/shader_files.h"

#include "analyzer/corpus/decoder.h"

#define UNKNOWN_CAPABILITY "OpCapability !60000\n"
#define UNKNOWN_EXTENSION "OpExtension \"SPV_EXT_from_the_future\"\n"
#define KNOWN_EXTENSION "OpExtension \"SPV_KHR_multiview\"\n"
#define UNKNOWN_INSTRUCTION "!0x0001ea60\nOpReturn"

/* Decodes a file into decoded.spv, and validates it if asked. */
static Verdict examine(const char *path, bool validated)
{
    ShaderFile file = {.name = path};
    file.bytes = read_file(path, &file.size);
    Decoder decoder = decoder_new();
    BinaryModule module;
    Verdict verdict = {0};
    if (decode_module(&decoder, &file, &module, &verdict)) {
        write_bytes("decoded.spv", module.bytes, module.size);
        if (validated) {
            validate_module(decoder.tools, &module, &verdict);
        }
    }
    decoder_free(&decoder);
    return verdict;
}

static Verdict examine_text(const char *text)
{
    write_file("text.spvasm", text);
    return examine("text.spvasm", true);
}

static void assert_verdict(Verdict verdict, Status status, const char *part)
{
    assert_contains(verdict.message, part);
    assert_string_equal(status_name(verdict.status), status_name(status));
}

static void assert_decodes_to(const char *path, const char *binary)
{
    assert_string_equal(examine(path, false).message, "");
    assert_shell("cmp decoded.spv %s", binary);
}

static void text_reads_the_same_however_it_was_saved(void **state)
{
    (void)state;
    const char *text =
        replace_text(shader_text(1, ""), "GLSL 450", "GLSL 450\nOpSourceExtension \"two\nlines\"");
    write_assembled("clean.spv", text);
    const char *const forms[] = {
        replace_text(text, "\n", "\r\n"),
        replace_text(text, "\n", "\r"),
        sandbox_text("\xef\xbb\xbf%s", text),
        replace_text(text, "; Version: ", "\n; A title\n\n  ;VERSION:\t"),
        sandbox_text("%.*s", (int)strlen(text) - 1, text),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("form.SPVASM", forms[i]);
        assert_decodes_to("form.SPVASM", "clean.spv");
    }
    assert_shell("iconv -f UTF-8 -t UTF-16 form.SPVASM >wide.spvasm");
    assert_verdict(examine("wide.spvasm", false), STATUS_INVALID, "UTF-16; save it as UTF-8");
}

static uint32_t decoded_version(void)
{
    return ((const uint32_t *)read_file("decoded.spv", NULL))[VERSION_WORD];
}

static void the_version_comes_from_the_comment(void **state)
{
    (void)state;
    const char *text = shader_text(1, "");
    assert_verdict(examine_text(replace_text(text, "1.3", "1.0")), STATUS_OK, "");
    assert_int_equal(decoded_version(), 0x10000);
    assert_verdict(examine_text(strchr(text, '\n')), STATUS_OK, "");
    assert_int_equal(decoded_version(), 0x10600);
    assert_verdict(examine_text(replace_text(text, "1.3", "1.9")), STATUS_UNSUPPORTED,
                   "SPIR-V 1.9");
}

static void text_with_no_version_may_be_of_an_old_one(void **state)
{
    (void)state;
    const char *old =
        replace_text(shader_text(1, ""), "%void = OpTypeVoid",
                     "OpDecorate %s BufferBlock\n%s = OpTypeStruct\n%void = OpTypeVoid");
    assert_verdict(examine_text(strchr(old, '\n')), STATUS_OK, "");
    assert_verdict(examine_text(replace_text(old, "1.3", "1.6")), STATUS_INVALID, "BufferBlock");
}

static void bad_text_is_invalid(void **state)
{
    (void)state;
    const char *text = shader_text(1, KNOWN_EXTENSION);
    assert_verdict(examine_text(replace_text(text, "OpReturn", "OpRetrun")), STATUS_INVALID,
                   "line 12: ");
    assert_verdict(examine_text(""), STATUS_INVALID, "empty");
    assert_verdict(examine_text("; only a comment\n"), STATUS_INVALID, "no instructions");
    assert_verdict(examine_text("OpExtension !7 !0\nOpBad"), STATUS_INVALID, "line 2: ");
    write_bytes("nul.spvasm", text, strlen(text) + 1);
    assert_verdict(examine("nul.spvasm", false), STATUS_INVALID, "holds a NUL byte");
}

static void text_that_is_too_new_is_unsupported(void **state)
{
    (void)state;
    assert_verdict(examine_text(shader_text(1, "OpCapability TimeTravelKHR\n")), STATUS_UNSUPPORTED,
                   "capability 'TimeTravelKHR'");
    const char *text = shader_text(1, KNOWN_EXTENSION UNKNOWN_EXTENSION);
    assert_verdict(examine_text(replace_text(text, "OpReturn", "OpFutureEXT")), STATUS_UNSUPPORTED,
                   "extension SPV_EXT_from_the_future");
}

static Verdict examine_binary(const char *text)
{
    write_assembled("binary.spv", text);
    return examine("binary.spv", true);
}

static void a_new_source_language_is_no_obstacle(void **state)
{
    (void)state;
    assert_verdict(examine_text(replace_text(shader_text(1, ""), "GLSL 450", "Futura 1")),
                   STATUS_OK, "");
    assert_verdict(examine_binary(replace_text(shader_text(1, ""), "GLSL 450", "!99 1")), STATUS_OK,
                   "");
}

static void validation_tells_invalid_from_too_new(void **state)
{
    (void)state;
    assert_verdict(examine_binary(shader_text(1, UNKNOWN_EXTENSION)), STATUS_OK, "");
    assert_verdict(examine_binary(shader_text(1, UNKNOWN_CAPABILITY)), STATUS_UNSUPPORTED, "60000");
    assert_verdict(examine_binary(replace_text(shader_text(1, UNKNOWN_EXTENSION), "OpReturn",
                                               UNKNOWN_INSTRUCTION)),
                   STATUS_UNSUPPORTED, "too new");
    assert_verdict(examine_binary(replace_text(shader_text(1, KNOWN_EXTENSION), "OpReturn",
                                               UNKNOWN_INSTRUCTION)),
                   STATUS_INVALID, "60000");
    const Verdict verdict =
        examine_binary(replace_text(shader_text(1, ""), "GLCompute", "Fragment"));
    assert_verdict(verdict, STATUS_INVALID, "OriginUpperLeft");
    assert_lacks(verdict.message, "\n");

    write_assembled("new.spv", shader_text(1, UNKNOWN_CAPABILITY));
    assert_shell("head -c 44 new.spv >cut.spv && head -c 45 new.spv >odd.spv");
    assert_verdict(examine("cut.spv", true), STATUS_INVALID, "past the end");
    assert_verdict(examine("odd.spv", true), STATUS_INVALID, "45 bytes");
}

static void big_endian_strings_are_read_rightly(void **state)
{
    (void)state;
    write_assembled("big.spv", shader_text(1, "%glsl = OpExtInstImport \"GLSL.std.450\"\n"));
    swap_byte_order("big.spv");
    assert_verdict(examine("big.spv", true), STATUS_OK, "");
}

static void compressed_modules_are_checked_and_bounded(void **state)
{
    (void)state;
    write_shader("a.spv", 1);
    assert_shell("zstd -q --long=31 <a.spv >a.spv.zst && head -c -1 a.spv.zst >cut.spv.zst && "
                 "head -c 70M /dev/zero | zstd -q >bomb.spv.zst");
    assert_decodes_to("a.spv.zst", "a.spv");
    assert_verdict(examine("cut.spv.zst", false), STATUS_INVALID, "truncated");
    assert_verdict(examine("bomb.spv.zst", false), STATUS_UNSUPPORTED, "limit of 64 MB");
}

static void other_contents_are_named(void **state)
{
    (void)state;
    write_file("lfs.spv", "version https://git-lfs.example/spec/v1\n");
    assert_verdict(examine("lfs.spv", false), STATUS_INVALID, "Git LFS");
    write_file("text.spv", shader_text(1, ""));
    assert_verdict(examine("text.spv", false), STATUS_INVALID, "magic number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(text_reads_the_same_however_it_was_saved),
        SANDBOX_TEST(the_version_comes_from_the_comment),
        SANDBOX_TEST(text_with_no_version_may_be_of_an_old_one),
        SANDBOX_TEST(bad_text_is_invalid),
        SANDBOX_TEST(text_that_is_too_new_is_unsupported),
        SANDBOX_TEST(a_new_source_language_is_no_obstacle),
        SANDBOX_TEST(validation_tells_invalid_from_too_new),
        SANDBOX_TEST(big_endian_strings_are_read_rightly),
        SANDBOX_TEST(compressed_modules_are_checked_and_bounded),
        SANDBOX_TEST(other_contents_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
