#include "analyzer/engine/builtin.h"

#include <stdlib.h>
#include <xxhash.h>

#include "analyzer/engine/choices.h"
#include "reports/text.h"

typedef struct {
    Compiler *compiler;
    Settings settings;
    bool keep_text;
    Target targets[TARGET_COUNT];
    EngineTarget described[TARGET_COUNT];
    HashText output_hash;
    Output output;         /* the last */
    size_t variants_given; /* of its wider ones */
} Builtin;

Status outcome_status(Outcome outcome)
{
    static const Status statuses[] = {
        [OUTCOME_OK] = STATUS_OK,
        [OUTCOME_UNSUPPORTED] = STATUS_UNSUPPORTED,
        [OUTCOME_INVALID] = STATUS_INVALID,
        [OUTCOME_FAILED] = STATUS_FAILED,
    };
    return statuses[outcome];
}

static EntryPoint entry_point(void *context, size_t index)
{
    return compiler_entry(((const Builtin *)context)->compiler, index);
}

static bool load(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict)
{
    Builtin *builtin = context;
    const Outcome outcome = compiler_load(builtin->compiler, bytes, size);
    if (outcome != OUTCOME_OK) {
        return refuse(verdict, outcome_status(outcome), "%s", compiler_message(builtin->compiler));
    }
    *entry_count = compiler_entry_count(builtin->compiler);
    return true;
}

static void set_metric(Row *row, Metric metric, int64_t value)
{
    row->measured[metric] = true;
    row->values[metric] = value;
}

static void count_language(Row *row, const Output *output)
{
    const LanguageCounts *counts = &output->language;
    set_metric(row, METRIC_BYTES, (int64_t)output->size);
    set_metric(row, METRIC_TOKENS, counts->tokens);
    set_metric(row, METRIC_LOCALS, counts->locals);
    set_metric(row, METRIC_TEMPORARIES, counts->temporaries);
    set_metric(row, METRIC_TEMPORARIES_AVOIDED, counts->temporaries_avoided);
    set_metric(row, METRIC_SCOPE_SPILLS, counts->scope_spills);
    set_metric(row, METRIC_SPILLS_AVOIDED, counts->spills_avoided);
}

static void count_model(Row *row, const ModelCounts *counts)
{
    set_metric(row, METRIC_REGISTERS, counts->registers);
    set_metric(row, METRIC_SSA_REGISTERS, counts->ssa_registers);
    set_metric(row, METRIC_INSTRUCTIONS, counts->instructions);
    set_metric(row, METRIC_SENDS, counts->sends);
    set_metric(row, METRIC_LOOPS, counts->loops);
    set_metric(row, METRIC_CYCLES, (int64_t)counts->cycles);
    set_metric(row, METRIC_MAX_LIVE, counts->max_live);
    set_metric(row, METRIC_SPILLS, counts->spills);
    set_metric(row, METRIC_FILLS, counts->fills);
}

static void set_output(Builtin *builtin, Result *result, uint64_t hash, const char *text,
                       size_t size)
{
    builtin->output_hash = hash_text(hash);
    result->row.output_hash = builtin->output_hash.digits;
    if (builtin->keep_text) {
        result->text = text;
        result->text_size = size;
    }
}

static void measure(void *context, size_t entry, size_t index, Result *result)
{
    Builtin *builtin = context;
    const Target target = builtin->targets[index];
    Row *row = &result->row;
    Output *output = &builtin->output;
    builtin->variants_given = 0;
    row->status = outcome_status(
        compiler_compile(builtin->compiler, entry, target, &builtin->settings, output));
    if (row->status != STATUS_OK) {
        row->message = compiler_message(builtin->compiler);
        result->transient = row->status == STATUS_FAILED; /* it may have been short of memory */
        if (builtin->settings.list_after) {
            result->text = output->text;
            result->text_size = output->size;
        }
    } else if (target_info(target)->kind == TARGET_KIND_MODEL) {
        count_model(row, &output->model);
        set_output(builtin, result, output->model_hash, output->text, output->size);
    } else {
        count_language(row, output);
        set_output(builtin, result, XXH3_64bits(output->text, output->size), output->text,
                   output->size);
    }
}

static bool next_variant(void *context, Result *result)
{
    static const char *const names[MODEL_WIDTHS - 1] = {"simd16", "simd32"};
    Builtin *builtin = context;
    if (builtin->variants_given >= builtin->output.wider_count) {
        return false;
    }
    const ModelVariant *variant = &builtin->output.wider[builtin->variants_given];
    result->row.variant = names[builtin->variants_given++];
    count_model(&result->row, &variant->counts);
    set_output(builtin, result, variant->hash, variant->text, variant->size);
    return true;
}

static bool identify(void *context, Identity *identity)
{
    const Builtin *builtin = context;
    char *settings = describe_settings(&builtin->settings);
    identity_add_text(identity, settings);
    free(settings);
    const bool flags[] = {builtin->settings.verify, builtin->keep_text};
    identity_add(identity, flags, sizeof flags);
    return true;
}

static void close_builtin(void *context)
{
    Builtin *builtin = context;
    compiler_free(builtin->compiler);
    free(builtin);
}

Engine builtin_engine_new(const BuiltinOptions *options)
{
    Builtin *builtin = allocated(malloc(sizeof *builtin));
    *builtin = (Builtin){
        .compiler = allocated(compiler_new()),
        .settings = options->settings,
        .keep_text = options->keep_text,
    };
    builtin->settings.listing = options->keep_text;
    size_t count = 0;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        if (options->targets[target]) {
            const TargetInfo *info = target_info(target);
            builtin->targets[count] = target;
            builtin->described[count++] = (EngineTarget){info->name, info->variant};
        }
    }
    return (Engine){.targets = builtin->described,
                    .target_count = count,
                    .context = builtin,
                    .load = load,
                    .entry = entry_point,
                    .measure = measure,
                    .next_variant = next_variant,
                    .identify = identify,
                    .close = close_builtin};
}
