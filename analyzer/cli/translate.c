#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/corpus/decoder.h"
#include "analyzer/engine/builtin.h"
#include "analyzer/engine/choices.h"
#include "core/base/arena.h"
#include "reports/text.h"

enum { TARGET, ENTRY, STAGE, SET, MSL_BIND, MSL_MAPPING, VARIANT, AFTER, WHY, OUTPUT, VERIFY };

static const Option OPTIONS[] = {
    [TARGET] = {"target", 0, "TARGET", "what to translate to"},
    [ENTRY] = {"entry", 0, "NAME", "the entry point, if there are several"},
    [STAGE] = {"stage", 0, "STAGE", "its stage, if several have that name"},
    [SET] = SET_OPTION,
    [MSL_BIND] = MSL_BIND_OPTION,
    [MSL_MAPPING] = {"msl-mapping", 0, NULL,
                     "print where MSL binds each resource, and not the code"},
    [VARIANT] = {"variant", 0, "VARIANT", "list the model's simd16 or simd32 code"},
    [AFTER] = {"after", 0, "PASS", "list the code after this pass, or after `all`"},
    [WHY] = {"why", 0, NULL, "list why each temporary exists, and not the code"},
    [OUTPUT] = {"output", 'o', "FILE", "write here, and not to standard output"},
    [VERIFY] = VERIFY_OPTION,
};

enum { MAX_LISTED_ENTRIES = 100 };

typedef struct {
    const Arguments *arguments;
    const char *path;
    Engine engine;
} Translation;

static ExitCode report(const Translation *translation, Status status, const char *message)
{
    show_error("%s: %s: %s", translation->path, status_name(status), message);
    return status == STATUS_UNSUPPORTED ? EXIT_REJECTED : EXIT_ERROR;
}

static bool matches(const char *wanted, const char *actual)
{
    return !wanted || strcmp(wanted, actual) == 0;
}

static bool explain_entries(const Translation *translation, size_t count, const char *problem)
{
    const Engine *engine = &translation->engine;
    char *list = NULL;
    for (size_t i = 0; i < count && i < MAX_LISTED_ENTRIES; i++) {
        const EntryPoint entry = engine->entry(engine->context, i);
        append_item(&list, ", ", "%s (%s)", entry.name, entry.stage);
    }
    show_error("%s: %s. It has %s%s", translation->path, problem, list ? list : "none",
               count > MAX_LISTED_ENTRIES ? " and more" : "");
    free(list);
    return false;
}

static bool choose_entry(const Translation *translation, size_t count, size_t *chosen)
{
    const Engine *engine = &translation->engine;
    const char *name = option_value(translation->arguments, ENTRY);
    const char *stage = option_value(translation->arguments, STAGE);
    /* A module with none is translated whole. */
    size_t found = count == 0 && matches(name, "") && matches(stage, "");
    *chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const EntryPoint entry = engine->entry(engine->context, i);
        if (matches(name, entry.name) && matches(stage, entry.stage)) {
            *chosen = i;
            found++;
        }
    }
    return found == 1 || explain_entries(translation, count,
                                         found ? "choose one entry point, with --entry or --stage"
                                               : "there is no such entry point");
}

static ExitCode translate_module(const Translation *translation, const BinaryModule *module)
{
    const Engine *engine = &translation->engine;
    Verdict verdict;
    size_t count = 0;
    if (!engine->load(engine->context, module->bytes, module->size, &count, &verdict)) {
        return report(translation, verdict.status, verdict.message);
    }
    size_t entry = 0;
    if (!choose_entry(translation, count, &entry)) {
        return EXIT_ERROR;
    }
    Result result = {.row.variant = engine->targets[0].variant};
    engine->measure(engine->context, entry, 0, &result);
    const Arguments *arguments = translation->arguments;
    if (result.row.status != STATUS_OK) {
        /* The passes before a failure lead to it, but must not replace a whole file. */
        if (result.text && !option_value(arguments, OUTPUT)) {
            fwrite(result.text, 1, result.text_size, stdout);
        }
        return report(translation, result.row.status, result.row.message);
    }
    while (!matches(option_value(arguments, VARIANT), result.row.variant)) {
        if (!engine->next_variant(engine->context, &result)) {
            show_error("%s: there is no variant '%s'; the widest is %s", translation->path,
                       option_value(arguments, VARIANT), result.row.variant);
            return EXIT_ERROR;
        }
    }
    OutputFile output;
    if (!open_result(&output, option_value(arguments, OUTPUT), arguments)) {
        return EXIT_ERROR;
    }
    fwrite(result.text, 1, result.text_size, output.stream);
    return output_commit(&output) ? EXIT_DONE : EXIT_ERROR;
}

static ExitCode translate_contents(const Translation *translation, const Buffer *contents)
{
    const ShaderFile file = {translation->path, contents->bytes, contents->size, NULL};
    Decoder decoder = decoder_new();
    BinaryModule module;
    Verdict verdict;
    const ExitCode code =
        check_size(file.size, &verdict) && decode_module(&decoder, &file, &module, &verdict)
            ? translate_module(translation, &module)
            : report(translation, verdict.status, verdict.message);
    decoder_free(&decoder);
    return code;
}

static bool read_file(const char *path, Buffer *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return cannot_read(path);
    }
    const bool complete =
        read_contents(contents, true, 0, read_descriptor, &descriptor) || cannot_read(path);
    close(descriptor);
    return complete;
}

/* What is to be printed in place of the code. */
static bool read_listing(const Arguments *arguments, Target target, Settings *settings)
{
    settings->lists_msl_bindings = option_value(arguments, MSL_MAPPING) != NULL;
    settings->lists_temporaries = option_value(arguments, WHY) != NULL;
    settings->list_after = option_value(arguments, AFTER);
    if (target != TARGET_MSL && (settings->lists_msl_bindings || settings->msl_binding_count)) {
        return show_error("--msl-bind and --msl-mapping need --target msl");
    }
    if (target != TARGET_MODEL && option_value(arguments, VARIANT)) {
        return show_error("--variant needs --target model");
    }
    if (target_info(target)->kind != TARGET_KIND_LANGUAGE && settings->lists_temporaries) {
        return show_error("--why needs a language as its target");
    }
    if (settings->lists_msl_bindings + settings->lists_temporaries + !!settings->list_after > 1) {
        return show_error("choose one of --after, --why and --msl-mapping");
    }
    return true;
}

static ExitCode translate(const Arguments *arguments)
{
    const char *name = option_value(arguments, TARGET);
    Target target;
    BuiltinOptions options = {.keep_text = true};
    if (!parse_target(name, true, &target) ||
        !read_settings(arguments, SET, MSL_BIND, VERIFY, &options.settings) ||
        !read_listing(arguments, target, &options.settings)) {
        return EXIT_ERROR;
    }
    options.targets[target] = true;
    Translation translation = {arguments, arguments->operands[0], builtin_engine_new(&options)};
    Buffer contents = {0};
    const ExitCode code = read_file(translation.path, &contents)
                              ? translate_contents(&translation, &contents)
                              : EXIT_ERROR;
    buffer_free(&contents);
    translation.engine.close(translation.engine.context);
    return code;
}

static void print_translate_choices(FILE *stream)
{
    print_choices(stream, true);
}

const Command TRANSLATE_COMMAND = {
    .name = "translate",
    .usage = "FILE --target TARGET [OPTION]...",
    .summary = "Print what one shader is translated to",
    .details = "FILE is a module: .spv, .spv.zst or .spvasm. The exit code is 1 if it needs a\n"
               "feature that the target lacks, and 2 if it is invalid.\n\n"
               "Example: shaderstat translate blur.frag.spv --target wgsl\n",
    .print_choices = print_translate_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 1,
    .run = translate,
};
