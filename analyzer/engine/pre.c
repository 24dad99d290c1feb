#include "analyzer/engine/pre.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/command_line.h"
#include "analyzer/base/files.h"
#include "analyzer/base/launcher.h"
#include "analyzer/base/scratch_folder.h"
#include "analyzer/corpus/decoder.h"

enum { INPUT, OUTPUT, CORPUS, PLACEHOLDER_COUNT };
static const char *const PLACEHOLDERS[] = {"{input}", "{output}", "{corpus}", NULL};

typedef struct {
    CommandLine line;
    double timeout;
    Launcher *launcher;
    Decoder decoder;
    Buffer module;
} Pre;

/* As bytes: three strings, each with its NUL, and then a module's file. */
typedef struct {
    const char *root;
    const char *source; /* its path from the root; empty for a module */
    ShaderFile file;
} Order;

void pre_write_order(Buffer *order, const ShaderFile *file, InputPlace place)
{
    const char *source = place.is_source ? file->name + place.prefix_length : "";
    order->size = 0;
    buffer_append_string(order, place.root);
    buffer_append_string(order, source);
    buffer_append_string(order, file->name);
    buffer_append(order, file->bytes, place.is_source ? 0 : file->size);
}

static Order read_order(const char *bytes, size_t size)
{
    const char *source = strchr(bytes, '\0') + 1;
    const char *name = strchr(source, '\0') + 1;
    const char *contents = strchr(name, '\0') + 1;
    return (Order){bytes,
                   source,
                   {.name = name, .bytes = contents, .size = size - (size_t)(contents - bytes)}};
}

static bool write_module(Pre *pre, const ShaderFile *file, const char *path, Verdict *verdict)
{
    BinaryModule module;
    return decode_module(&pre->decoder, file, &module, verdict) &&
           (write_whole_file(path, module.bytes, module.size) ||
            refuse(verdict, STATUS_FAILED, "cannot write a temporary file: %s", strerror(errno)));
}

static bool run_command(Pre *pre, const char *const *values, Verdict *verdict)
{
    /* An archive's folder, or a checkout, is another in every run. */
    char *corpus = text_printf("%s/", values[CORPUS]);
    Texts words = {0};
    const Launch launch = {
        .words = &words,
        .input = command_line_uses(&pre->line, INPUT) ? NULL : values[INPUT],
        .output = command_line_uses(&pre->line, OUTPUT) ? NULL : values[OUTPUT],
        .timeout = pre->timeout,
        .hidden = *corpus == '/' ? corpus : NULL,
        .label = "pre: ", /* or the rows would seem to speak of their targets */
        .from_first_error = true,
    };
    Usage usage;
    const bool ran = command_line_fill(&pre->line, values, &words, verdict) &&
                     launcher_run(pre->launcher, &launch, &usage, verdict);
    texts_free(&words);
    free(corpus);
    return ran;
}

static bool refuse_output(const Pre *pre, const char *cause, Verdict *verdict)
{
    launcher_refuse(pre->launcher, cause, verdict);
    verdict->status = STATUS_INVALID;
    return false;
}

static bool read_module(Pre *pre, const char *output, Verdict *verdict)
{
    char *extension = command_line_extension(&pre->line, OUTPUT);
    char *path = text_printf("%s%s", output, extension);
    const int error = read_whole_file(path, MAX_MODULE_BYTES, &pre->module) ? 0 : errno;
    free(path);
    free(extension);
    if (error == EFBIG) {
        return check_size(SIZE_MAX, verdict);
    }
    if (error) {
        return launcher_refuse(pre->launcher, "it wrote no {output}", verdict);
    }
    return has_spirv_magic(pre->module.bytes, pre->module.size) ||
           refuse_output(
               pre, pre->module.size ? "its output is not a SPIR-V binary" : "its output is empty",
               verdict);
}

static bool load(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict)
{
    Pre *pre = context;
    const Order order = read_order(bytes, size);
    *entry_count = 0;
    const char *folder = launcher_begin(pre->launcher, verdict);
    if (!folder) {
        return false;
    }
    char *input = *order.source ? text_printf("%s/%s", order.root, order.source)
                                : text_printf("%s/input.spv", folder);
    char *output = text_printf("%s/output.spv", folder);
    const char *const values[PLACEHOLDER_COUNT] = {input, output, order.root};
    const bool made = (*order.source || write_module(pre, &order.file, input, verdict)) &&
                      run_command(pre, values, verdict) && read_module(pre, output, verdict);
    /* Debug information names files, and would give the module another hash in every run. */
    if (made) {
        launcher_hide_folder(pre->launcher, &pre->module);
    }
    if (made && is_in_scratch_folder(order.root)) {
        hide_folder(order.root, &pre->module);
    }
    free(input);
    free(output);
    return made;
}

static void measure(void *context, size_t entry, size_t target, Result *result)
{
    (void)entry, (void)target;
    const Pre *pre = context;
    result->text = pre->module.bytes;
    result->text_size = pre->module.size;
}

static void close_pre(void *context)
{
    Pre *pre = context;
    launcher_free(pre->launcher);
    command_line_free(&pre->line);
    decoder_free(&pre->decoder);
    buffer_free(&pre->module);
    free(pre);
}

bool pre_engine_new(Engine *engine, const char *command, double timeout)
{
    static const EngineTarget target = {"pre", ""};
    Pre *pre = allocated(malloc(sizeof *pre));
    *pre = (Pre){.timeout = timeout, .decoder = decoder_new()};
    *engine = (Engine){.targets = &target,
                       .target_count = 1,
                       .context = pre,
                       .load = load,
                       .measure = measure,
                       .close = close_pre,
                       .takes_any_bytes = true};
    if (command_line_parse(&pre->line, command, PLACEHOLDERS, "--pre")) {
        pre->launcher = launcher_new();
    }
    return pre->launcher != NULL;
}

bool pre_identify(const char *command, Identity *identity)
{
    CommandLine line = {0};
    bool identified = command_line_parse(&line, command, PLACEHOLDERS, "--pre");
    if (identified) {
        VECTOR_PUSH(&line.words, NULL);
        identified = identity_add_command(identity, (const char *const *)line.words.items);
    }
    command_line_free(&line);
    return identified;
}

bool pre_engine_reads_modules(const Engine *engine)
{
    const Pre *pre = engine->context;
    return starts_with(basename(pre->line.words.items[0]), "spirv-");
}
