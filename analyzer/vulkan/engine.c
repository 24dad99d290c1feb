#include "analyzer/vulkan/engine.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/engine/builtin.h"
#include "analyzer/engine/choices.h"
#include "analyzer/vulkan/executables.h"
#include "analyzer/vulkan/limits.h"
#include "analyzer/vulkan/survey.h"

typedef struct {
    uint32_t index;
    DeviceInfo chosen;
    char *driver_text, *variables;
    bool keep_text;
    Engine lister; /* a built-in one without targets, so that rows have the same keys as its own */
    Reflector *reflector;

    /* In a worker. */
    Vulkan vk;
    Device device;
    const void *bytes;
    size_t size;
    Verdict verdict;
    Executables executables;
    size_t given; /* of those */
} Driver;

/* The run's provenance must be true of every worker, whatever is installed or plugged in meanwhile.
 */
static bool start(void *context, Verdict *verdict)
{
    Driver *driver = context;
    if (!vulkan_open(&driver->vk, verdict)) {
        return false;
    }
    if (driver->index < driver->vk.device_count) {
        device_query(&driver->device, &driver->vk, driver->index);
    }
    const DeviceInfo found = device_info(&driver->device);
    if (strcmp(found.name, driver->chosen.name) != 0 ||
        strcmp(found.build, driver->chosen.build) != 0) {
        return refuse(verdict, STATUS_FAILED,
                      "the Vulkan device or its driver changed during the run");
    }
    return device_create(&driver->device, verdict);
}

static bool load(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict)
{
    Driver *driver = context;
    driver->bytes = bytes;
    driver->size = size;
    return driver->lister.load(driver->lister.context, bytes, size, entry_count, verdict);
}

static EntryPoint entry_point(void *context, size_t index)
{
    const Engine *lister = &((const Driver *)context)->lister;
    return lister->entry(lister->context, index);
}

static bool next_variant(void *context, Result *result)
{
    Driver *driver = context;
    if (driver->given == driver->executables.count) {
        return false;
    }
    const DriverCode *code = &driver->executables.items[driver->given++];
    result->row.variant = code->variant;
    result->row.output_hash = code->hash.digits;
    result->row.counters = counters_of(&code->counters);
    result->text = code->listing.bytes;
    result->text_size = code->listing.size;
    return true;
}

static bool fit_pipeline(Driver *driver, size_t entry, Reflection *reflection)
{
    const Outcome outcome =
        reflect(driver->reflector, driver->bytes, driver->size, entry, reflection);
    return outcome == OUTCOME_OK
               ? device_takes_pipeline(&driver->device, reflection, &driver->verdict)
               : refuse(&driver->verdict, outcome_status(outcome), "%s",
                        reflector_message(driver->reflector));
}

static void measure(void *context, size_t entry, size_t target, Result *result)
{
    (void)target;
    Driver *driver = context;
    Verdict *verdict = &driver->verdict;
    *verdict = (Verdict){0};
    executables_free(&driver->executables);
    driver->given = 0;
    Reflection reflection;
    Pipeline pipeline = {
        .device = &driver->device, .reflection = &reflection, .keeps_listings = driver->keep_text};
    if (fit_pipeline(driver, entry, &reflection) && pipeline_create(&pipeline, verdict) &&
        executables_read(&driver->executables, &pipeline, verdict)) {
        next_variant(driver, result);
        result->row.measured[METRIC_TIME_NS] = true;
        result->row.values[METRIC_TIME_NS] = pipeline.time_ns;
    }
    pipeline_destroy(&pipeline);
    result->row.status = verdict->status;
    result->row.message = verdict->message;
    result->transient = verdict->status == STATUS_FAILED; /* it may have been short of memory */
}

static bool identify(void *context, Identity *identity)
{
    /* More than a run file records, since these are only hashed. */
    static const char *const prefixes[] = {"AMD_", "INTEL_", "MESA_", "PAN_", "TU_", "__GL_", NULL};
    const Driver *driver = context;
    identity_add_variables(identity, prefixes);
    identity_add_text(identity, driver->chosen.name);
    identity_add_text(identity, driver->driver_text);
    identity_add_text(identity, driver->variables);
    identity_add(identity, &driver->keep_text, sizeof driver->keep_text);
    Survey survey;
    return survey_devices(&survey, identity);
}

static void close_driver(void *context)
{
    Driver *driver = context;
    driver->lister.close(driver->lister.context);
    reflector_free(driver->reflector);
    free(driver->driver_text);
    free(driver->variables);
    free(driver);
}

bool vulkan_engine_new(Engine *engine, const char *device, bool keep_text)
{
    static const EngineTarget target = {VULKAN_TARGET, ""};
    Survey survey;
    uint32_t index = 0;
    if (!survey_devices(&survey, NULL) || !survey_choose(&survey, device, &index)) {
        return false;
    }
    const DeviceInfo *chosen = &survey.devices[index];
    Driver *driver = allocated(malloc(sizeof *driver));
    *driver = (Driver){
        .index = index,
        .chosen = *chosen,
        .driver_text = text_printf("%s, build %s", chosen->driver, chosen->build),
        .variables = driver_variables(),
        .keep_text = keep_text,
        .lister = builtin_engine_new(&(BuiltinOptions){.keep_text = false}),
        .reflector = allocated(reflector_new()),
    };
    *engine = (Engine){.targets = &target,
                       .target_count = 1,
                       .context = driver,
                       .start = start,
                       .load = load,
                       .entry = entry_point,
                       .measure = measure,
                       .next_variant = next_variant,
                       .identify = identify,
                       .close = close_driver,
                       .times_itself = true};
    return true;
}

void vulkan_engine_describe(const Engine *engine, RunInfo *info)
{
    const Driver *driver = engine->context;
    info->driver = driver->driver_text;
    info->device = driver->chosen.name;
    info->driver_variables = driver->variables;
}
