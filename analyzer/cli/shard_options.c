#include "analyzer/cli/shard_options.h"

#include "analyzer/cli/commands.h"
#include "analyzer/engine/pre.h"
#include "core/base/arena.h"

bool read_shard(const Arguments *arguments, Engines engines, Shard *shard, Identity *build)
{
    const char *text = option_value(arguments, RUN_SHARD);
    if (!text) {
        return true;
    }
    bool read = shard_parse(text, shard) ||
                show_error("--shard takes I/N, with I from 1 to N and N at most %d, not '%s'",
                           MAX_SHARDS, text);
    for (size_t i = 0; read && i < engines.count; i++) {
        const Engine *engine = &engines.items[i];
        read = !engine->identify || engine->identify(engine->context, build);
    }
    const char *pre = option_value(arguments, RUN_PRE);
    return read && (!pre || pre_identify(pre, build));
}

/* The exceptions are listed, so that a new option has to match until someone decides otherwise. */
static bool must_match(size_t option)
{
    switch (option) {
    /* They change no row. */
    case RUN_OUTPUT:
    case RUN_JOBS:
    case RUN_SHARD:
    case RUN_CACHE:
    case RUN_CACHE_KEY:
    /* Their effect is recorded, however they were spelled, and so is the selection's. */
    case RUN_TARGET:
    case RUN_SET:
    case RUN_MSL_BIND:
    case RUN_DEVICE: return false;
    default: return !is_selection_option(option);
    }
}

static void describe_option(char **text, const Arguments *arguments, size_t index)
{
    const Option *option = &RUN_COMMAND.options[index];
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if (given->option != index) {
            continue;
        }
        /* Each machine may emit to a folder of its own. */
        if (!option->value || index == RUN_EMIT) {
            append_item(text, " ", "--%s", option->name);
            return;
        }
        append_item(text, " ", "--%s=%s", option->name, given->value);
    }
}

static char *describe_options(const Arguments *arguments, Engines engines)
{
    char *text = NULL;
    for (const Engine *engine = engines.items; engine < engines.items + engines.count; engine++) {
        for (size_t i = 0; i < engine->target_count; i++) {
            append_item(&text, ",", "%s%s", text ? "" : "--target=", engine->targets[i].name);
        }
    }
    for (size_t i = 0; i < RUN_COMMAND.option_count; i++) {
        if (must_match(i)) {
            describe_option(&text, arguments, i);
        }
    }
    return text;
}

static const char *keep(Texts *texts, char *text)
{
    VECTOR_PUSH(texts, text);
    return text;
}

void describe_shard(const Shard *shard, Identity build, const Arguments *arguments, Engines engines,
                    RunInfo *info, Texts *texts)
{
    if (shard->count) {
        info->shard = keep(texts, text_printf("%zu/%zu", shard->number, shard->count));
        info->shard_corpus = keep(texts, text_printf("%s", hash_text(shard->whole_hash).digits));
        info->shard_build = keep(texts, text_printf("%s", hash_text(build.low64).digits));
        info->shard_options = keep(texts, describe_options(arguments, engines));
    }
}
